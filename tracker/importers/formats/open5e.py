"""Open5e's creatures: its data files, and what the second version of its API gives.

Its rows of attacks often have a wrong bonus or kind of damage, so only the prose is read.
"""

from collections import defaultdict

from tracker.importers.d20 import book_wording, data_actions, placing
from tracker.importers.d20.abilities import ABILITIES
from tracker.importers.d20.book_wording import MOVEMENTS, SENSES, bonuses_as_text, ranges_as_text
from tracker.importers.d20.monster import DEFENCES, Feature, Monster, Section
from tracker.importers.formats import srd
from tracker.importers.json_documents import documents_in
from tracker.importers.json_values import (
    JsonObject,
    as_text,
    as_whole,
    first_value,
    objects_in,
    value_at,
)
from tracker.importers.roster_builder import RosterBuilder

FORMAT = "Open5e JSON"
# Beside `Creature.json`, by the key under which the API gives their rows.
COMPANION_FILES = {"actions": "CreatureAction.json", "traits": "CreatureTrait.json"}

_FIRST_VERSION = "api.monster"
_SECTIONS: dict[str, Section] = {
    "BONUS_ACTION": "bonus_actions",
    "REACTION": "reactions",
    "LEGENDARY_ACTION": "legendary_actions",
    "LAIR_ACTION": "lair_actions",
}
_SPEEDS = (*MOVEMENTS, "hover")
_SENSES = (*SENSES, "telepathy")


def recognises(item: JsonObject) -> bool:
    is_of_the_second_version = isinstance(item.get("ability_scores"), dict) and "hit_points" in item
    return is_of_the_second_version or _is_row(item, _FIRST_VERSION)


def is_row_of_a_creature(item: object) -> bool:
    return _is_row(item, "api_v2.creature")


def _is_row(item: object, model: str) -> bool:
    return value_at(item, "model") == model and isinstance(value_at(item, "fields"), dict)


def _unpacked(row: JsonObject) -> JsonObject:
    """A row of `Monster.json` in the shape of the API. It holds each list as JSON in a string."""
    monster: JsonObject = {}
    for key, value in value_at(row, "fields").items():
        if key.endswith("_json") and isinstance(value, str) and value.startswith(("[", "{")):
            value = documents_in(value)[0].value
        monster[key.removesuffix("_json")] = value
    return monster


def with_companions(
    rows: list[JsonObject], companions: dict[str, list[JsonObject]]
) -> list[JsonObject]:
    """The rows of `Creature.json`, with those of the files beside it, in the shape of the API."""
    by_parent: defaultdict[tuple[str, str], list[object]] = defaultdict(list)
    for key, parts in companions.items():
        for part in parts:
            parent = as_text(value_at(part, "fields", "parent"))
            by_parent[parent, key].append(value_at(part, "fields"))
    return [
        _gathered(value_at(row, "fields"))
        | {key: by_parent.pop((as_text(row.get("pk")), key), []) for key in companions}
        for row in rows
    ]


def _gathered(fields: JsonObject) -> JsonObject:
    def starting(prefix: str) -> JsonObject:
        return {key.removeprefix(prefix): v for key, v in fields.items() if key.startswith(prefix)}

    return fields | {
        "hit_points": fields.get("hit_points"),
        "ability_scores": starting("ability_score_"),
        "saving_throws": starting("saving_throw_"),
        "skill_bonuses": starting("skill_bonus_"),
        "speed": {key: fields.get(key) for key in _SPEEDS},
    }


def read(item: JsonObject, where: str, builder: RosterBuilder) -> None:
    if _is_row(item, _FIRST_VERSION):
        srd.read(_unpacked(item), where, builder)
        return
    monster = Monster(
        name=value_at(item, "name"),
        hp=item["hit_points"],
        ac=value_at(item, "armor_class"),
        init_bonus=value_at(item, "initiative_bonus"),
        scores={name: value_at(item, "ability_scores", name) for name in ABILITIES},
        saves={name: value_at(item, "saving_throws", name) for name in ABILITIES},
        facts=_facts(item),
    )
    for trait in data_actions.features(value_at(item, "traits")):
        monster.add_feature("traits", trait)
    for action in sorted(objects_in(value_at(item, "actions")), key=_place_in_the_block):
        section = _SECTIONS.get(as_text(value_at(action, "action_type")), "actions")
        monster.add_feature(section, _feature(action, section))
    if "actions" not in monster.sections:
        builder.note("the file gives no actions for", as_text(monster.name))
    placing.add(monster, where, builder)


def _place_in_the_block(action: JsonObject) -> int:
    return as_whole(first_value(action, "order_in_statblock", "order"), "the order of an action")


def _facts(item: JsonObject) -> dict[str, object]:
    senses = {name: value_at(item, f"{name}_range") for name in _SENSES}
    senses["passive_perception"] = value_at(item, "passive_perception")
    guards = value_at(item, "resistances_and_immunities") or item
    languages = value_at(item, "languages", "as_string") or value_at(item, "languages_desc")
    return {
        **{key: as_text(value_at(item, key)) for key in ("size", "type", "alignment", "hit_dice")},
        **{x: as_text(first_value(guards, f"{x}_display", x)) for x in DEFENCES},
        "armour": as_text(value_at(item, "armor_detail")),
        "speed": ranges_as_text(value_at(item, "speed")),
        "skills": bonuses_as_text(value_at(item, "skill_bonuses")),
        "senses": ranges_as_text(senses),
        "languages": as_text(languages),
        "challenge": as_text(first_value(item, "challenge_rating", "challenge_rating_decimal")),
        "xp": as_text(first_value(item, "experience_points", "experience_points_integer")),
    }


def _feature(action: JsonObject, section: Section) -> Feature:
    feature = data_actions.feature(action)
    name = feature.name
    form = as_text(value_at(action, "limited_to_form"))
    if form and form.casefold() not in name.casefold():
        name += f" ({form})"
    cost = as_whole(first_value(action, "legendary_action_cost", "legendary_cost"), "a cost")
    if section == "legendary_actions" and cost > 1 and "Costs" not in name:
        name += f" (Costs {cost} Actions)"
    return feature._replace(name=name, limit=_limit(action))


def _limit(action: JsonObject) -> str:
    kind = as_text(value_at(action, "usage_limits", "type") or value_at(action, "uses_type"))
    number = as_text(value_at(action, "usage_limits", "param") or value_at(action, "uses_param"))
    if kind == "PER_DAY":
        return f"{number or 1}/Day"
    if kind.startswith("RECHARGE") and number:
        return book_wording.recharge(number)
    return book_wording.SHORT_REST if kind else ""
