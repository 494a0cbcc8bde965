"""Stat blocks, saved characters and the combatants of saved encounters from Improved Initiative."""

import re

from tracker.importers.cells import is_blank
from tracker.importers.d20 import class_values, data_actions, placing
from tracker.importers.d20.abilities import ABILITIES, ability_named, modifier
from tracker.importers.d20.book_wording import bonuses_as_text, guards_as_text
from tracker.importers.d20.monster import DEFENCES, Monster, Section
from tracker.importers.json_values import (
    JsonObject,
    as_text,
    as_whole,
    first_value,
    objects_in,
    value_at,
)
from tracker.importers.roster_builder import IN_THE_PARTY, GivenValue, RosterBuilder

FORMAT = "Improved Initiative JSON"

_TEXT_FIELDS = ("Type", "Speed", "Senses", "Languages", "Challenge", "Description")
_SECTIONS: dict[str, Section] = {
    "Traits": "traits",
    "Actions": "actions",
    "BonusActions": "bonus_actions",
    "Reactions": "reactions",
    "LegendaryActions": "legendary_actions",
    "MythicActions": "legendary_actions",
}
_DICE = re.compile(r"[0-9]+d[0-9]+([+-][0-9]+)?")


def recognises(item: JsonObject) -> bool:
    telltale_paths = (("StatBlock",), ("HP", "Value"), ("AC", "Value"), ("Abilities", "Dex"))
    return "InitiativeModifier" in item or any(
        value_at(item, *path) is not None for path in telltale_paths
    )


def names_of_a_player(item: JsonObject) -> list[str]:
    """What a player's character is known by throughout a backup. Empty for any other creature."""
    block = value_at(item, "StatBlock") or item
    if not _is_a_player(block):
        return []
    known_by = (first_value(item, "PersistentCharacterId", "Id"), _name(item, block))
    return [text.casefold() for each in known_by if (text := as_text(each))]


def _is_a_player(block: object) -> bool:
    player = value_at(block, "Player")
    return bool(player) and as_text(player) not in ("", "npc")


def _name(item: JsonObject, block: object) -> object:
    return first_value(item, "Alias", "Name") or value_at(block, "Name")


def read(item: JsonObject, where: str, builder: RosterBuilder) -> None:
    builder.note("the initiative bonus is the Dex modifier plus InitiativeModifier")
    block = value_at(item, "StatBlock") or item
    dexterity = modifier(value_at(block, "Abilities", "Dex")) or 0
    saves = _modifiers(value_at(block, "Saves"))
    monster = Monster(
        name=_name(item, block),
        hp=_stat(block, "HP"),
        ac=_stat(block, "AC"),
        init_bonus=dexterity + as_whole(value_at(block, "InitiativeModifier"), "the modifier"),
        scores={name: value_at(block, "Abilities", name[:3].title()) for name in ABILITIES},
        saves={ability: bonus for name, bonus in saves.items() if (ability := ability_named(name))},
        facts=_facts(block),
    )
    for key, section in _SECTIONS.items():
        for feature in data_actions.features(value_at(block, key)):
            monster.add_feature(section, feature)
    if _is_a_player(block):
        _add_class_and_level(monster)
        monster.given_values.append(IN_THE_PARTY)
    _add_present_state(monster, item)
    placing.add(monster, where, builder)


def _facts(block: object) -> dict[str, object]:
    hit_dice = _DICE.fullmatch(_remark(block, "HP").replace(" ", ""))
    return {
        "hit_dice": hit_dice[0] if hit_dice else None,
        "armour": _remark(block, "AC"),
        **{key.lower(): as_text(value_at(block, key)) for key in _TEXT_FIELDS},
        **{key: guards_as_text(value_at(block, key.title().replace("_", ""))) for key in DEFENCES},
        "skills": bonuses_as_text(_modifiers(value_at(block, "Skills"))),
    }


def _add_class_and_level(monster: Monster) -> None:
    """There is no place for a class, so players write it as the type, or with the level."""
    level = monster.facts["level"] = monster.facts.pop("challenge")
    lines = (class_values.mentioned_in(as_text(x), level) for x in (level, monster.facts["type"]))
    monster.facts["class"] = next(filter(None, lines), "")


def _add_present_state(monster: Monster, item: JsonObject) -> None:
    """What a saved character, or one of a saved encounter, has besides its stat block."""
    current_hp = value_at(item, "CurrentHP")
    if not is_blank(current_hp) and str(current_hp) != str(monster.hp):
        monster.given_values.append(GivenValue("max_hp", monster.hp))
        monster.hp = max(0, as_whole(current_hp, "CurrentHP"))
    tags = (value_at(tag, "Text") for tag in objects_in(value_at(item, "Tags")))
    monster.given_values += [
        GivenValue("temp_hp", as_whole(value_at(item, "TemporaryHP"), "TemporaryHP") or None),
        GivenValue("hidden", value_at(item, "Hidden") or None),
        GivenValue("notes", as_text(first_value(item, "Notes", "CurrentNotes"))),
        GivenValue("notes", as_text(list(tags))),
    ]


def _modifiers(items: object) -> dict[str, object]:
    return {as_text(each): value_at(each, "Modifier") for each in objects_in(items)}


def _stat(block: object, key: str) -> object:
    """A stat is written either bare or as `{"Value": 7, "Notes": "…"}`."""
    stat = value_at(block, key)
    return value_at(stat, "Value") if isinstance(stat, dict) else stat


def _remark(block: object, key: str) -> str:
    return as_text(value_at(block, key, "Notes")).removeprefix("(").removesuffix(")")
