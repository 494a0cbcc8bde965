"""A monster as the fields of fifth edition's sheet, which has room for its whole stat block."""

import re

from tracker.games.fifth_edition.for_importers import (
    GUARD_HEADINGS,
    Ability,
    guard_as_trait,
    read_ability,
    read_guard,
    read_spellcasting,
    read_stat_block,
)
from tracker.importers.cells import is_blank
from tracker.importers.d20.book_wording import (
    CHALLENGES,
    LONG_REST,
    SHORT_REST,
    challenge_named,
    joined,
    kind_in,
)
from tracker.importers.d20.monster import DEFENCES, SECTIONS, Feature, Monster, Section
from tracker.importers.json_values import JsonObject, as_text
from tracker.importers.records import with_distinct_names
from tracker.importers.roster_builder import RosterBuilder
from tracker.importers.size_limits import clipped

# Other spellings of what the game reads only in the books' own words.
_COST = re.compile(r"\((?:Cost:? |Costs: )?(?=[2-9] Actions\))", re.IGNORECASE)
_BACK_AT_A_REST = re.compile(
    r"\((?:Recharge(?!s after a )s?:? [a-z ]*?|1/)(?:(?P<short>Short)|Long)\b", re.IGNORECASE
)
_NOTES = {
    "text": "actions not understood, and kept as text",
    "partly": "actions that are rolled, with the rest of their text left to you",
}


def suits(builder: RosterBuilder) -> bool:
    sheet = {field.name: field for field in builder.headings.fields}
    return all(name in sheet and sheet[name].kind == "records" for name in SECTIONS)


def facts(monster: Monster, builder: RosterBuilder) -> dict[str, object]:
    sections = {
        name: with_distinct_names([_record(feature, name) for feature in features])
        for name, features in monster.sections.items()
    }
    _report_actions(sections, monster, builder)
    for heading in GUARD_HEADINGS.values():
        if others := read_guard(as_text(monster.facts.get(heading))).others:
            traits = [*sections.get("traits", ()), guard_as_trait(heading, others)]
            sections["traits"] = with_distinct_names(traits)
    return {
        **monster.scores,
        **{f"{name[:3]}_save": bonus for name, bonus in monster.saves.items()},
        **_head(monster, builder),
        **guards_of(monster),
        **{str(name): records for name, records in sections.items()},
    }


def _head(monster: Monster, builder: RosterBuilder) -> dict[str, object]:
    head = dict(monster.facts)
    for heading in DEFENCES:
        head.pop(heading, None)
    if not head.get("size"):
        head |= kind_in(as_text(head.get("type")))
    if subtype := as_text(head.pop("subtype", None)):
        head["type"] = f"{as_text(head.get('type'))} ({subtype})".strip()
    head["challenge"] = challenge_named(as_text(head.get("challenge")))
    if head["challenge"] not in CHALLENGES and not is_blank(head["challenge"]):
        builder.note("a challenge that is no rating gives no XP", as_text(monster.name))
    head["speed"] = as_text(head.get("speed")).removeprefix("walk ")
    return head


def guards_of(monster: Monster) -> dict[str, list[str]]:
    """The sheet's `resist`, `immune` and `vulnerable`."""
    found = {
        field: read_guard(as_text(monster.facts.get(heading))).entries
        for field, heading in GUARD_HEADINGS.items()
    }
    conditions = re.split("[,;]", as_text(monster.facts.get("condition_immunities")).casefold())
    found["immune"] += filter(None, map(str.strip, conditions))
    return found


def _record(feature: Feature, section: str) -> JsonObject:
    name = _COST.sub("(Costs ", feature.name)
    limit = feature.limit
    if not limit and (rest := _BACK_AT_A_REST.search(name)):
        limit = SHORT_REST if rest["short"] else LONG_REST
    record = {"name": name, "text": played_text(feature), "limit": limit}
    if section == "actions":
        record["uses"] = feature.uses
    return record


def _report_actions(
    sections: dict[Section, list[JsonObject]], monster: Monster, builder: RosterBuilder
) -> None:
    """By the game's own reading. A trait is meant to be text, so it is not named."""
    block = read_stat_block({str(name): records for name, records in sections.items()}.get)
    for section, abilities in block.sections.items():
        if section == "traits":
            continue
        for ability in abilities:
            is_casting = "spellcasting" in ability.name.casefold()
            if not (is_casting and read_spellcasting(ability.text, ability.counter).spells):
                report(ability, monster, builder)


def played_text(feature: Feature) -> str:
    """Its text, after the file's own figures if the text gives nothing to roll."""
    strike = feature.strike
    if strike is None or "to hit with spell" in feature.text:
        return feature.text
    read = read_ability(feature.name, feature.text)
    lacks_its_damage = strike.damage and read.attack and not (read.attack.damage or read.save)
    if read.does_something and not lacks_its_damage:
        return feature.text
    damage = joined([strike.damage, strike.kind, "damage."], " ") if strike.damage else ""
    return joined([f"Attack: {strike.bonus:+} to hit. Hit:", damage, feature.text], " ")


def report(ability: Ability, monster: Monster, builder: RosterBuilder) -> None:
    """Tell the GM of an action that the tracker cannot play, or can play only in part."""
    if note := _NOTES.get(ability.automation):
        builder.note(note, f"{clipped(ability.name)} ({clipped(as_text(monster.name))})")
