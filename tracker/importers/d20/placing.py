"""Fitting a monster to a game's sheet: whole where the sheet has stat blocks, and else as text."""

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
from tracker.importers.d20 import class_values
from tracker.importers.d20.abilities import modifier
from tracker.importers.d20.book_wording import (
    CHALLENGES,
    GAME,
    LONG_REST,
    SHORT_REST,
    as_bonus,
    challenge_named,
    joined,
    kind_in,
    with_remarks,
)
from tracker.importers.d20.monster import DEFENCES, SECTIONS, Feature, Monster, Section, Strike
from tracker.importers.json_values import JsonObject, as_text
from tracker.importers.records import with_distinct_names
from tracker.importers.roster_builder import GivenValue, RosterBuilder, lenient_values
from tracker.importers.size_limits import clipped
from tracker.text import MINUSES, signed

_WITH_ITS_ARMOUR = re.compile(r"([0-9]+) ?\(([^()]+)\)")
# Other spellings of what the game reads only in the books' own words.
_COST = re.compile(r"\((?:Cost:? |Costs: )?(?=[2-9] Actions\))", re.IGNORECASE)
_BACK_AT_A_REST = re.compile(
    r"\((?:Recharge(?!s after a )s?:? [a-z ]*?|1/)(?:(?P<short>Short)|Long)\b", re.IGNORECASE
)
_NOTES = {
    "text": "actions not understood, and kept as text",
    "partly": "actions that are rolled, with the rest of their text left to you",
}


def add(monster: Monster, where: str, builder: RosterBuilder) -> None:
    builder.add(where, monster.name, given_values(monster, builder))


def given_values(monster: Monster, builder: RosterBuilder) -> list[GivenValue]:
    bonus = monster.init_bonus
    if is_blank(bonus):
        bonus = modifier(monster.scores.get("dexterity"))
    has_signs = monster.sections or monster.scores or monster.facts.get("challenge")
    if monster.is_of_fifth_edition and has_signs:
        builder.written_for = GAME
    strikes, armour_class = list(monster.strikes), monster.ac
    if has_stat_blocks(builder):
        facts = _facts_as_fields(monster, builder)
        if worn := _WITH_ITS_ARMOUR.fullmatch(as_text(armour_class)):
            armour_class, facts["armour"] = worn[1], _together(worn[2], facts.get("armour"))
    else:
        strikes += _strikes_in_actions(monster, builder)
        facts = _facts_as_text(monster, builder)
        builder.holds_stat_blocks |= monster.is_of_fifth_edition and bool(monster.sections)
    attacks = with_distinct_names([_attack_record(each, builder) for each in strikes])
    figures = [
        GivenValue("hp", monster.hp),
        GivenValue("ac", armour_class),
        GivenValue("init_bonus", bonus),
    ]
    values = [*figures, *monster.given_values, *lenient_values({"attacks": attacks, **facts})]
    if not has_stat_blocks(builder):
        return values
    name = clipped(as_text(monster.name))
    return class_values.fitted(name, values, builder, monster.is_of_fifth_edition)


def _attack_record(strike: Strike, builder: RosterBuilder) -> JsonObject:
    record = {"name": strike.name, "bonus": signed(strike.bonus)}
    if strike.damage:
        record["damage"] = strike.damage
    if strike.kind in builder.kinds_of_damage:
        record["kind"] = strike.kind
    return record


def _strikes_in_actions(monster: Monster, builder: RosterBuilder) -> list[Strike]:
    """Each action that rolls to hit, with the damage that every hit deals."""
    strikes = []
    for feature in monster.sections.get("actions", ()):
        ability = read_ability(feature.name, _played_text(feature))
        if attack := ability.attack:
            dice = "+".join(str(part.dice).translate(MINUSES) for part in attack.damage)
            kinds = {part.kind for part in attack.damage}
            kind = kinds.pop() if len(kinds) == 1 else ""
            strikes.append(Strike(feature.name, attack.bonus, dice, kind))
        _report(_as_such_a_sheet_plays_it(ability), monster, builder)
    return strikes


def _as_such_a_sheet_plays_it(ability: Ability) -> Ability:
    """It has attacks alone, with no saves, conditions or choice of damage."""
    attack = ability.attack
    has_more = attack is None or attack.other_damage or ability.save or ability.inflicted
    return Ability(ability.name, attack=attack, unread=ability.text if has_more else ability.unread)


def _facts_as_text(monster: Monster, builder: RosterBuilder) -> dict[str, object]:
    saves = (
        f"{name[:3].title()} {as_bonus(bonus)}"
        for name, bonus in monster.saves.items()
        if not is_blank(bonus)
    )
    facts: dict[str, object] = {"saves": ", ".join(saves), **monster.scores, **monster.facts}
    if "armour" in facts:  # Other games mean protection by that.
        facts["ac_note"] = _together(facts.pop("armour"), facts.get("ac_note"))
    if builder.kinds_of_damage:
        facts |= _guards_of(monster)
    for section, features in monster.sections.items():
        facts[section] = "\n".join(map(_paragraph, features))
    return facts


def _together(*remarks: object) -> str:
    return "; ".join(dict.fromkeys(filter(None, map(as_text, remarks))))


def _paragraph(feature: Feature) -> str:
    return f"{with_remarks(as_text(feature.name), feature.limit)}. {feature.text}".strip()


def has_stat_blocks(builder: RosterBuilder) -> bool:
    """Whether the sheet is fifth edition's."""
    sheet = {field.name: field for field in builder.headings.fields}
    return all(name in sheet and sheet[name].kind == "records" for name in SECTIONS)


def _facts_as_fields(monster: Monster, builder: RosterBuilder) -> dict[str, object]:
    """For fifth edition's sheet, which has room for the whole stat block."""
    sections = {
        name: with_distinct_names([_feature_record(feature, name) for feature in features])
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
        **_guards_of(monster),
        **{str(name): records for name, records in sections.items()},
    }


def _head(monster: Monster, builder: RosterBuilder) -> dict[str, object]:
    head = {key: value for key, value in monster.facts.items() if key not in DEFENCES}
    if not head.get("size"):
        head |= kind_in(as_text(head.get("type")))
    if subtype := as_text(head.pop("subtype", None)):
        head["type"] = f"{as_text(head.get('type'))} ({subtype})".strip()
    head["challenge"] = challenge_named(as_text(head.get("challenge")))
    if head["challenge"] not in CHALLENGES and not is_blank(head["challenge"]):
        builder.note("a challenge that is no rating gives no XP", as_text(monster.name))
    head["speed"] = as_text(head.get("speed")).removeprefix("walk ")
    return head


def _guards_of(monster: Monster) -> dict[str, list[str]]:
    """The sheet's `resist`, `immune` and `vulnerable`."""
    found = {
        field: read_guard(as_text(monster.facts.get(heading))).entries
        for field, heading in GUARD_HEADINGS.items()
    }
    conditions = re.split("[,;]", as_text(monster.facts.get("condition_immunities")).casefold())
    found["immune"] += filter(None, map(str.strip, conditions))
    return found


def _feature_record(feature: Feature, section: str) -> JsonObject:
    name = _COST.sub("(Costs ", feature.name)
    limit = feature.limit
    if not limit and (rest := _BACK_AT_A_REST.search(name)):
        limit = SHORT_REST if rest["short"] else LONG_REST
    record = {"name": name, "text": _played_text(feature), "limit": limit}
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
                _report(ability, monster, builder)


def _played_text(feature: Feature) -> str:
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


def _report(ability: Ability, monster: Monster, builder: RosterBuilder) -> None:
    """Tell the GM of an action that the tracker cannot play, or can play only in part."""
    if note := _NOTES.get(ability.automation):
        builder.note(note, f"{clipped(ability.name)} ({clipped(as_text(monster.name))})")
