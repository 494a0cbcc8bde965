"""Monsters as 5e-database and the first version of Open5e hold them."""

from contextlib import suppress

from tracker.games.fifth_edition.for_importers import limit_of, routines_of
from tracker.importers.d20 import data_actions, placing
from tracker.importers.d20.abilities import ABILITIES, ability_named
from tracker.importers.d20.book_wording import bonuses_as_text, guards_as_text, ranges_as_text
from tracker.importers.d20.monster import DEFENCES, SECTIONS, Feature, Monster, Section
from tracker.importers.json_values import (
    JsonObject,
    as_list,
    as_text,
    first_value,
    objects_in,
    value_at,
)
from tracker.importers.roster_builder import RosterBuilder

FORMAT = "5e SRD JSON"

_TELLTALE_KEYS = ("hit_points", "armor_class", "challenge_rating", "index")
_TEXT_FIELDS = ("size", "type", "subtype", "alignment", "languages", "gear")
_SECTIONS: dict[str, Section] = {
    "special_abilities": "traits",
    **{section: section for section in SECTIONS},
    "mythic_actions": "legendary_actions",
}
# The game's own readers of `usage` and `action_options` trust the shape of the SRD's data.
_OF_ANOTHER_SHAPE = (AttributeError, KeyError, TypeError)


def recognises(monster: JsonObject) -> bool:
    telltales = [key for key in _TELLTALE_KEYS if value_at(monster, key) is not None]
    if telltales == ["armor_class", "index"]:  # A piece of armour.
        return False
    return len(telltales) >= 2 and any(
        value_at(monster, key) is not None for key in ("dexterity", "actions", "index")
    )


def read(item: JsonObject, where: str, builder: RosterBuilder) -> None:
    monster = Monster(
        name=value_at(item, "name"),
        hp=value_at(item, "hit_points"),
        init_bonus=value_at(item, "initiative_bonus"),
        scores={ability: value_at(item, ability) for ability in ABILITIES},
        saves={ability: value_at(item, f"{ability}_save") for ability in ABILITIES},
    )
    if monster.init_bonus is None:
        builder.note("the initiative bonus is the Dexterity modifier")
    monster.ac, armour = _armour_class(value_at(item, "armor_class"))
    monster.facts = {
        "hit_dice": as_text(first_value(item, "hit_points_roll", "hit_dice")),
        "armour": armour or as_text(value_at(item, "armor_desc")),
        **{key: as_text(value_at(item, key)) for key in _TEXT_FIELDS},
        **{key: guards_as_text(value_at(item, key)) for key in DEFENCES},
        "speed": ranges_as_text(value_at(item, "speed")),
        "skills": bonuses_as_text(value_at(item, "skills")),
        "senses": ranges_as_text(value_at(item, "senses")),
        "challenge": as_text(value_at(item, "challenge_rating")),
        "xp": as_text(value_at(item, "xp")),
        "legendary": data_actions.legendary_uses(as_text(value_at(item, "legendary_desc"))),
        "description": data_actions.plain(as_text(value_at(item, "desc"))),
    }
    _add_proficiencies(monster, value_at(item, "proficiencies"))
    for key, section in _SECTIONS.items():
        for action in objects_in(value_at(item, key)):
            monster.add_feature(section, _feature(action))
    placing.add(monster, where, builder)


def _feature(action: JsonObject) -> Feature:
    feature = data_actions.feature(action)
    with suppress(*_OF_ANOTHER_SHAPE):
        feature = feature._replace(limit=limit_of(action))
    with suppress(*_OF_ANOTHER_SHAPE):
        feature = feature._replace(uses=routines_of(action))
    return feature


def _add_proficiencies(monster: Monster, proficiencies: object) -> None:
    """Each is named as in `Saving Throw: DEX` or `Skill: Stealth`."""
    skills = {}
    for each in objects_in(proficiencies):
        kind, _, name = as_text(value_at(each, "proficiency") or each).partition(": ")
        if kind == "Skill":
            skills[name] = value_at(each, "value")
        elif ability := ability_named(name):
            monster.saves[ability] = value_at(each, "value")
    if skills:
        monster.facts["skills"] = bonuses_as_text(skills)


def _armour_class(value: object) -> tuple[object, str]:
    """Of several, the one from worn armour, or else the first; and what each comes from."""
    if not (classes := objects_in(value)):
        return next(iter(as_list(value)), None), ""
    chosen = next((each for each in classes if value_at(each, "type") == "armor"), classes[0])
    others = (
        f"{as_text(value_at(each, 'value'))} with {_source(each) or 'other means'}"
        for each in classes
        if each is not chosen
    )
    return value_at(chosen, "value"), "; ".join(filter(None, (_source(chosen), *others)))


def _source(armour_class: JsonObject) -> str:
    named = as_text(first_value(armour_class, "armor", "spell", "condition", "desc")).lower()
    return named or ("natural armor" if value_at(armour_class, "type") == "natural" else "")
