"""Telling a 5etools creature from other JSON, and putting its parts together."""

import re

from tracker.errors import Refused
from tracker.importers.d20 import placing
from tracker.importers.d20.abilities import ABILITIES, ability_named, modifier
from tracker.importers.d20.book_wording import joined
from tracker.importers.d20.monster import Feature, Monster, Section
from tracker.importers.formats.five_etools import copies, head
from tracker.importers.formats.five_etools.entries import plain, plain_spellcasting
from tracker.importers.json_paths import list_at, object_at, raw_at, text_at, texts_at, whole_at
from tracker.importers.json_values import JsonObject, objects_in
from tracker.importers.roster_builder import RosterBuilder
from tracker.importers.size_limits import clipped

FORMAT = "5etools JSON"

_SECTIONS: dict[str, Section] = {
    "trait": "traits",
    "action": "actions",
    "bonus": "bonus_actions",
    "reaction": "reactions",
    "legendary": "legendary_actions",
    "mythic": "legendary_actions",
}
_LEFT_OUT = {
    "legendaryGroup": "left out, the lair actions and regional effects that are in another file",
    "variant": "left out, the optional variants",
    "_versions": "left out, the other versions",
    "skill.other": "left out, a choice of skills",
}
# Spells, items, classes and the like can be copies too.
_KEYS_OF_OTHER_THINGS = ("entries", "images", "school", "rarity", "className", "lairActions")
_LEADING_NUMBER = re.compile(r"[0-9]{1,6}\b")
_USUAL_LEGENDARY_ACTIONS = 3


def recognises(item: JsonObject) -> bool:
    if text_at(item, "_copy.name"):
        return not any(key in item for key in _KEYS_OF_OTHER_THINGS)
    if text_at(item, "hp.average", "hp.formula", "hp.special"):
        return isinstance(item.get("ac"), list) or "dex" in item or "source" in item
    if "source" in item and isinstance(item.get("size"), list) and item.get("isNpc"):
        return True  # A person of an adventure, who may have no figures at all.
    has_entries = any("entries" in each for each in objects_in(item.get("action")))
    return "dex" in item and (
        has_entries or (isinstance(item.get("ac"), list) and "source" in item)
    )


def read(item: JsonObject, where: str, builder: RosterBuilder) -> None:
    if "_copy" in item:
        raise Refused(text_at(item, copies.FAULT) or "it is a copy of a creature that is not here")
    name = clipped(text_at(item, "name"))
    monster = Monster(
        name=item.get("name"),
        init_bonus=_initiative(item),
        scores={ability: text_at(item, ability[:3]) for ability in ABILITIES},
        facts=head.facts_of(item),
    )
    _add_hit_points(monster, item, builder)
    _add_armour_class(monster, item, builder)
    _add_saves(monster, item, builder)
    _add_features(monster, item)
    for path, line in _LEFT_OUT.items():
        if raw_at(item, path):
            builder.note(line, name)
    for change in texts_at(item, copies.NOT_APPLIED):
        builder.note("a copy's change is not applied", f"{name} ({clipped(change)})")
    placing.add(monster, where, builder)


def _initiative(item: JsonObject) -> object:
    if stated := text_at(item, "initiative", "initiative.initiative"):
        return stated
    dexterity = modifier(text_at(item, "dex"))
    if dexterity is None:
        return None
    return dexterity + whole_at(item, "initiative.proficiency") * head.proficiency_of(item)


def _from_words(words: str, what: str, monster: Monster, builder: RosterBuilder) -> str | None:
    """The number that begins words such as `40 + 10 for each spell level above 4`."""
    number = _LEADING_NUMBER.match(words)
    if number is None or number[0] != words:
        monster.facts[f"{what}_in_words"] = words
        outcome = "its first number counts" if number else "it has no figure"
        builder.note(f"{what.upper()} is given in words, so {outcome}", monster.name)
    return number[0] if number else None


def _add_hit_points(monster: Monster, item: JsonObject, builder: RosterBuilder) -> None:
    monster.facts["hit_dice"] = text_at(item, "hp.formula").replace(" ", "")
    if "hp" not in item:
        builder.note("the file gives no hit points", monster.name)
    elif special := plain(raw_at(item, "hp.special")):
        monster.hp = _from_words(special, "hp", monster, builder)
    else:
        monster.hp = text_at(item, "hp.average", "hp") or None


def _add_armour_class(monster: Monster, item: JsonObject, builder: RosterBuilder) -> None:
    """The first counts, and the others are kept as text."""
    first, *others = list_at(item, "ac") or [None]
    monster.facts["armour"] = joined(
        map(plain, [*list_at(first, "from"), raw_at(first, "condition")])
    )
    monster.facts["other_ac"] = joined(map(_other_armour_class, others), "; ")
    if special := plain(raw_at(first, "special")):
        monster.ac = _from_words(special, "ac", monster, builder)
    else:
        monster.ac = text_at(first, "ac") or plain(first) or None


def _other_armour_class(entry: object) -> str:
    value = plain(text_at(entry, "ac", "special") or entry)
    source = joined(map(plain, list_at(entry, "from")))
    return joined([value, f"({source})" if source else "", plain(raw_at(entry, "condition"))], " ")


def _add_saves(monster: Monster, item: JsonObject, builder: RosterBuilder) -> None:
    """A summoned creature's may be in words, such as `+2 plus PB`."""
    in_words = []
    for key, value in object_at(item, "save").items():
        ability, bonus = ability_named(key), plain(value)
        if ability and re.fullmatch(r"[-+−]?[0-9]{1,3}", bonus):
            monster.saves[ability] = bonus
        else:
            in_words.append(f"{key} {bonus}")
            builder.note("a save given in words is kept as a note", monster.name)
    monster.facts["saves_note"] = joined(in_words)


def _add_features(monster: Monster, item: JsonObject) -> None:
    for key, section in _SECTIONS.items():
        if header := plain(item.get(f"{key}Header")) or plain(item.get(f"{key}Note")):
            monster.add_feature("traits", Feature(f"About its {key} entries", header))
        for entry in list_at(item, key):
            name = plain(raw_at(entry, "name")) or key.title()
            text = plain(raw_at(entry, "entries") or raw_at(entry, "text") or entry)
            limit = "Mythic" if key == "mythic" else ""
            monster.add_feature(section, Feature(name, text, limit=limit))
    for block in objects_in(list_at(item, "spellcasting")):
        feature = Feature(plain(block.get("name")) or "Spellcasting", plain_spellcasting(block))
        monster.add_feature(_SECTIONS.get(text_at(block, "displayAs"), "traits"), feature)
    if "legendary_actions" in monster.sections:
        monster.facts["legendary"] = whole_at(item, "legendaryActions") or _USUAL_LEGENDARY_ACTIONS
