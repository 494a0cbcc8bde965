"""Actors of Foundry's OpenD6 system."""

import re
from collections import defaultdict
from typing import NamedTuple

from tracker.importers import size_limits
from tracker.importers.dice_codes import code_of
from tracker.importers.formats.foundry.documents import Item, items_of, system_of
from tracker.importers.json_values import (
    JsonObject,
    as_text,
    as_whole,
    first_value,
    objects_in,
    value_at,
)
from tracker.importers.roster_builder import GivenValue, RosterBuilder, lenient_values
from tracker.text import is_number, key_of

FORMAT = "Foundry OpenD6 actors"

_ATTRIBUTES = {
    "agi": "dexterity",
    "kno": "knowledge",
    "mec": "mechanical",
    "per": "perception",
    "str": "strength",
    "tec": "technical",
    "met": "metaphysics",
}
_ADD, _OVERRIDE = "2", "5"  # The modes of an active effect.
_CHANGED_PATHS = ("move.value", *(f"attributes.{key}.mod" for key in _ATTRIBUTES))
_CREATURE_TYPES = ("character", "npc", "creature", "")
_OTHER_ACTOR_TYPES = ("vehicle", "starship", "container")
# Foundry stores a weapon's kind as the user's language shows it. These are parts of those words.
_MELEE = (
    *("melee", "mêlée", "mélée", "melé", "corps", "cuerpo", "corpo"),
    *("nahkampf", "mischia", "ближ"),
)
_NOT_MELEE = (
    *("range", "dist", "fern", "даль", "missil", "misil", "míssil", "raket"),
    *("throw", "lanc", "lanz", "arroj", "arremess", "wurf", "мета", "explos", "esplos", "spreng"),
)


class _Change(NamedTuple):
    """What an active effect does to one of the actor's values."""

    effect: str
    path: str
    mode: str
    value: str

    @property
    def is_applied(self) -> bool:
        is_known = self.path in _CHANGED_PATHS and self.mode in (_ADD, _OVERRIDE)
        return is_known and re.fullmatch(r"[-+]?[0-9]{1,3}", self.value) is not None

    def __str__(self) -> str:
        return f"{self.effect} ({self.path} {self.value})" if self.path else self.effect


def recognises(actor: JsonObject) -> bool:
    body = system_of(actor)
    attributes = value_at(body, "attributes")
    if value_at(attributes, "hp") is not None:
        return False  # The d20 systems have it, for their vehicles too.
    if value_at(attributes, "agi") is not None:
        return True
    is_other_actor = as_text(value_at(actor, "type")).casefold() in _OTHER_ACTOR_TYPES
    return is_other_actor and (attributes == {} or value_at(body, "itemtypes") is not None)


def read(actor: JsonObject, where: str, builder: RosterBuilder) -> None:
    body = system_of(actor)
    actor_type = as_text(value_at(actor, "type")).casefold()
    name = as_text(value_at(actor, "name"))
    if actor_type not in _CREATURE_TYPES:
        builder.note("left out, as no character or creature", name)
        return
    builder.note("pips → dice codes, three to a die; agi → dexterity; skills include the attribute")
    changes = _changes_in_force(actor)
    attributes = {key: _attribute_pips(body, key, changes) for key in _ATTRIBUTES}
    items = defaultdict(list)
    for item in items_of(actor):
        items[item.type.casefold()].append(item)
    skills = _skill_pips(items["skill"] + items["specialization"], attributes)

    facts: dict[str, object] = {
        _ATTRIBUTES[key]: code_of(pips) for key, pips in attributes.items() if pips
    }
    for key, pips in skills.items():
        if pips:
            facts.setdefault(key, code_of(pips))
    facts |= _armour(items["armor"], builder)
    facts |= {
        "weapons": [_weapon(item, attributes["str"], skills, builder) for item in items["weapon"]],
        "move": _move(body, changes),
        "type": as_text(value_at(body, "chartype", "content")),
        "species": as_text(value_at(body, "species", "content")),
    }
    side = GivenValue("side", "party" if actor_type == "character" else None)
    if not all(each.is_applied for each in changes):
        builder.note("an active effect is not applied, but listed in the notes of", name)
    told = (f"{'Applied' if each.is_applied else 'Not applied'}: {each}" for each in changes)
    notes = GivenValue("notes", "\n".join(told))
    builder.add(where, value_at(actor, "name"), [side, notes, *lenient_values(facts)])


def _changes_in_force(actor: JsonObject) -> list[_Change]:
    """Those of its active effects. Later versions of Foundry leave effects on their items."""
    in_use = (item.document for item in items_of(actor) if _is_in_use(item))
    of_items = (effect for item in in_use for effect in objects_in(item.get("effects")))
    passed_on = (effect for effect in of_items if _is_on(value_at(effect, "transfer")))
    effects = [*objects_in(value_at(actor, "effects")), *passed_on]
    changes = [
        _Change(
            effect=as_text(first_value(effect, "name", "label")) or "an effect",
            path=as_text(value_at(change, "key")).partition(".")[2],
            mode=as_text(value_at(change, "mode")),
            value=as_text(value_at(change, "value")),
        )
        for effect in effects
        if not _is_on(value_at(effect, "disabled"))
        for change in objects_in(value_at(effect, "changes")) or [{}]
    ]
    size_limits.check_fields(len(changes))
    return list(dict.fromkeys(changes))  # Older versions copy an item's effect to the actor.


def _changed(stored: int, path: str, changes: list[_Change]) -> int:
    applied = [each for each in changes if each.path == path and each.is_applied]
    overrides = [int(each.value) for each in applied if each.mode == _OVERRIDE]
    return overrides[-1] if overrides else stored + sum(int(each.value) for each in applied)


def _move(body: object, changes: list[_Change]) -> int | str:
    move = as_text(value_at(body, "move", "value"))
    return _changed(as_whole(move, "move"), "move.value", changes) if move.isdecimal() else move


def _attribute_pips(body: object, key: str, changes: list[_Change]) -> int:
    stat = value_at(body, "attributes", key)
    mod = as_whole(value_at(stat, "mod"), f"the mod of {key}")
    return _pips(stat, key) - mod + _changed(mod, f"attributes.{key}.mod", changes)


def _is_in_use(item: Item) -> bool:
    return _is_on(value_at(item.system, "equipped", "value"), default=True)


def _is_on(value: object, default: bool = False) -> bool:
    return default if value is None else str(value).casefold() in ("true", "1")


def _pips(stat: object, what: str) -> int:
    """Foundry works out `score` on loading, so on disk it is 0 or stale."""
    base = as_whole(first_value(stat, "base", "score"), f"the base of {what}")
    return base + as_whole(value_at(stat, "mod"), f"the mod of {what}")


def _skill_key(name: str) -> str:
    return key_of(name.replace(":", " "))


def _skill_pips(skills: list[Item], attributes: dict[str, int]) -> dict[str, int]:
    """The pips of each skill, which include its attribute's unless it is an advanced skill."""
    totals: dict[str, int] = {}
    for skill in skills:
        attribute = as_text(value_at(skill.system, "attribute")).casefold()
        pips = _pips(skill.system, skill.name)
        if not _is_on(value_at(skill.system, "isAdvancedSkill")):
            pips += attributes.get(attribute, 0)
        key = _skill_key(skill.name)
        totals[key] = max(totals.get(key, 0), pips)
    return totals


def _armour(pieces: list[Item], builder: RosterBuilder) -> dict[str, str]:
    worn = list(filter(_is_in_use, pieces))
    physical = sum(as_whole(value_at(piece.system, "pr"), f"pr of {piece.name}") for piece in worn)
    energy = sum(as_whole(value_at(piece.system, "er"), f"er of {piece.name}") for piece in worn)
    if not physical and not energy:
        return {}
    builder.note("armour is the physical protection of what is worn")
    return {"armour": code_of(physical), "armour_energy": code_of(energy)}


def _weapon(
    weapon: Item, strength: int, skills: dict[str, int], builder: RosterBuilder
) -> JsonObject:
    record: JsonObject = {"name": weapon.name}
    if damage := _damage_code(weapon, strength, builder):
        record["damage"] = damage
    specialization = _skill_key(as_text(value_at(weapon.system, "stats", "specialization")))
    skill = _skill_key(as_text(value_at(weapon.system, "stats", "skill")))
    if specialization and specialization in skills:
        skill = specialization
    if skill:
        record["skill"] = builder.headings.target(skill).key
    return record | _ranges(weapon)


def _ranges(weapon: Item) -> JsonObject:
    ranges = {}
    for band in ("short", "medium", "long"):
        # A thrown weapon's range may be a formula, which only Foundry can work out.
        reach = as_text(value_at(weapon.system, "range", band))
        if is_number(reach) and reach.strip("0."):
            ranges[band] = reach
    return ranges


def _is_melee(weapon: Item, builder: RosterBuilder) -> bool:
    kind = as_text(value_at(weapon.system, "subtype")).casefold()
    if any(word in kind for word in _MELEE):
        return True
    if not kind or any(word in kind for word in _NOT_MELEE):
        return False
    if _ranges(weapon) or _innermost_zone_dice(weapon):
        return False
    builder.note("taken as melee weapons, having an unknown kind and no range", weapon.name)
    return True


def _damage_code(weapon: Item, strength: int, builder: RosterBuilder) -> str | None:
    what = f"the damage of {weapon.name}"
    damage = value_at(weapon.system, "damage")
    pips = as_whole(value_at(damage, "score"), what)
    is_muscle_powered = _is_on(value_at(damage, "muscle"))
    if is_muscle_powered or (
        _is_on(value_at(damage, "str"), default=True) and _is_melee(weapon, builder)
    ):
        builder.note("the damage of melee and muscle-powered weapons includes Strength")
        pips += strength
    elif not pips and (dice := _innermost_zone_dice(weapon)):
        builder.note("innermost blast zone taken as dice", weapon.name)
        pips = 3 * dice
    if not pips:
        return None
    return code_of(pips + as_whole(value_at(weapon.system, "mods", "damage"), what))


def _innermost_zone_dice(weapon: Item) -> int:
    """An explosive has damage by zone, which unlike all else is counted in whole dice."""
    damage = value_at(weapon.system, "blast_radius", "1", "damage")
    return as_whole(damage, f"the damage of {weapon.name}")
