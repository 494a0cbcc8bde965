"""A Pathfinder second edition character, as Pathbuilder exports it."""

from tracker.errors import Refused
from tracker.importers import size_limits
from tracker.importers.d20 import placing, strikes
from tracker.importers.d20.abilities import ABILITIES, PATHFINDER_SAVES, modifier
from tracker.importers.d20.book_wording import joined, with_count, with_remarks
from tracker.importers.d20.monster import Feature, Monster, Strike
from tracker.importers.json_values import (
    JsonObject,
    as_list,
    as_text,
    as_whole,
    first_value,
    objects_in,
    value_at,
)
from tracker.importers.roster_builder import IN_THE_PARTY, RosterBuilder
from tracker.text import key_of

FORMAT = "Pathbuilder JSON"

_SKILLS = {
    "acrobatics": "dex",
    "arcana": "int",
    "athletics": "str",
    "crafting": "int",
    "deception": "cha",
    "diplomacy": "cha",
    "intimidation": "cha",
    "medicine": "wis",
    "nature": "wis",
    "occultism": "int",
    "performance": "cha",
    "religion": "wis",
    "society": "int",
    "stealth": "dex",
    "survival": "wis",
    "thievery": "dex",
}
_WEAPON_DICE = {"striking": 2, "greaterstriking": 3, "majorstriking": 4}
_KINDS = {"B": "bludgeoning", "P": "piercing", "S": "slashing"}
_UNSET = ("Not set", "None selected")
_TEXT_KEYS = (
    *("class", "ancestry", "heritage", "background", "alignment", "deity", "gender", "age"),
    *("languages", "rituals", "specials"),
)


def recognises(item: JsonObject) -> bool:
    attributes = value_at(_build(item), "attributes")
    return all(value_at(attributes, key) is not None for key in ("ancestryhp", "classhp"))


def read(item: JsonObject, where: str, builder: RosterBuilder) -> None:
    build = _build(item)
    monster = Monster(
        name=value_at(build, "name"),
        hp=_hit_points(build),
        ac=value_at(build, "acTotal", "acTotal"),
        init_bonus=_check(build, "perception", "wis"),
        scores={ability: value_at(build, "abilities", ability[:3]) for ability in ABILITIES},
        facts=_facts(build),
        given_values=[IN_THE_PARTY],
        is_of_fifth_edition=False,
    )
    builder.note("the initiative bonus is Perception")
    if monster.ac is None:
        builder.note("the export has no armour class", as_text(monster.name))
    for weapon in _objects(build, "weapons"):
        _add_weapon(weapon, monster, builder)
    for caster in _objects(build, "spellCasters"):
        monster.add_feature("traits", _spellcasting(caster))
    if _objects(build, "pets") or _objects(build, "familiars"):
        builder.note("companions and familiars are only named, and are not combatants")
    if value_at(build, "formula"):
        builder.note("crafting formulas are left out")
    placing.add(monster, where, builder)


def _build(item: JsonObject) -> JsonObject:
    build = value_at(item, "build")
    return build if isinstance(build, dict) else item


def _objects(tree: object, key: str) -> list[JsonObject]:
    found = objects_in(value_at(tree, key))
    size_limits.check_fields(len(found))
    return found


def _pairs(build: JsonObject, key: str) -> list[tuple[str, str]]:
    """Feats, lores and equipment are lists such as `["Rope", 2]`."""
    rows = [as_list(row) for row in as_list(value_at(build, key)) if row]
    size_limits.check_fields(len(rows))
    return [(as_text(row[0]), as_text(row[1:2])) for row in rows]


def _whole(tree: object, *path: str) -> int:
    return as_whole(value_at(tree, *path), path[-1])


def _modifier(build: JsonObject, ability: str) -> int:
    return modifier(value_at(build, "abilities", ability), ability) or 0


def _hit_points(build: JsonObject) -> int:
    level = _whole(build, "level")
    if level < 1:
        raise Refused("there is no level, so its hit points cannot be worked out")
    attributes = value_at(build, "attributes")
    once = _whole(attributes, "ancestryhp") + _whole(attributes, "bonushp")
    each_level = _whole(attributes, "classhp") + _whole(attributes, "bonushpPerLevel")
    return once + level * (each_level + _modifier(build, "con"))


def _trained(build: JsonObject, rank: int) -> int:
    """The export gives 2 for trained, up to 8 for legendary. Untrained does not add the level."""
    return rank + _whole(build, "level") if rank else 0


def _check(build: JsonObject, name: str, ability: str) -> int:
    """The bonus of a save, a skill or Perception, with what items add to it."""
    extra = sum(as_whole(value, name) for value in _values_of(value_at(build, "mods", name)))
    return _trained(build, _whole(build, "proficiencies", name)) + _modifier(build, ability) + extra


def _facts(build: JsonObject) -> dict[str, object]:
    facts: dict[str, object] = {key: as_text(value_at(build, key)) for key in _TEXT_KEYS}
    speed = _whole(build, "attributes", "speed") + _whole(build, "attributes", "speedBonus")
    armour = [item for item in _objects(build, "armor") if value_at(item, "worn")]
    saves = [f"{x.title()} {_check(build, x, score):+}" for x, score in PATHFINDER_SAVES.items()]
    money = {coin: as_text(value_at(build, "money", coin)) for coin in ("pp", "gp", "sp", "cp")}
    facts |= {
        "dual_class": as_text(value_at(build, "dualClass")),
        "energy_resistance": as_text(value_at(build, "resistances")),
        "level": value_at(build, "level"),
        "size": as_text(value_at(build, "sizeName")),
        "speed": f"{speed} ft." if speed else "",
        "armour": ", ".join(map(_display_name, armour)),
        "saves": ", ".join(saves),
        "skills": _skills(build),
        "feats": ", ".join(with_remarks(*pair) for pair in _pairs(build, "feats")),
        "focus_spells": _focus_spells(value_at(build, "focus")),
        "equipment": ", ".join(with_count(*pair) for pair in _pairs(build, "equipment")),
        "money": ", ".join(f"{n} {coin}" for coin, n in money.items() if n not in ("", "0")),
        "companions": as_text(_objects(build, "pets") + _objects(build, "familiars")),
    }
    return {key: value for key, value in facts.items() if value not in _UNSET}


def _skills(build: JsonObject) -> str:
    skills = [
        f"{name} {_check(build, name, ability):+}"
        for name, ability in _SKILLS.items()
        if _whole(build, "proficiencies", name)
    ]
    for name, rank in _pairs(build, "lores"):
        proficiency = _trained(build, as_whole(rank, "a lore's rank"))
        skills.append(f"{name} lore {proficiency + _modifier(build, 'int'):+}")
    return ", ".join(skills)


def _display_name(item: JsonObject) -> str:
    return as_text(first_value(item, "display", "name"))


def _add_weapon(weapon: JsonObject, monster: Monster, builder: RosterBuilder) -> None:
    name = as_text(first_value(weapon, "name", "display"))[:100] or "Weapon"
    rune = key_of(as_text(value_at(weapon, "str"))).replace("_", "")
    damage = ""
    if die := as_text(value_at(weapon, "die")):
        bonus = _whole(weapon, "damageBonus")
        damage = f"{_WEAPON_DICE.get(rune, 1)}{die}" if die.startswith("d") else die
        damage += f"{bonus:+}" if bonus else ""
    letter = as_text(value_at(weapon, "damageType"))
    parts = [f"{damage} {_KINDS.get(letter, letter)}".strip()]
    parts += [as_text(extra).lstrip("+") for extra in as_list(value_at(weapon, "extraDamage"))]
    text = f"{_display_name(weapon)}: {joined(parts, ' plus ')}"
    monster.add_feature("traits", Feature(name, text))
    if value_at(weapon, "attack") is None:
        builder.note("kept as text, since the export has no bonus to hit", name)
        return
    # Precision damage, such as a sneak attack's, depends on the target.
    certain = [part for part in parts if "precision" not in part.casefold()]
    dice, kind = strikes.read_damage(" plus ".join(certain))
    monster.strikes.append(Strike(name, _whole(weapon, "attack"), damage=dice, kind=kind))


def _spellcasting(caster: JsonObject) -> Feature:
    ranks = [
        f"rank {as_text(value_at(rank, 'spellLevel'))}: {as_text(value_at(rank, 'list'))}"
        for rank in _objects(caster, "prepared") or _objects(caster, "spells")
        if value_at(rank, "list")
    ]
    return Feature(f"{as_text(value_at(caster, 'name'))[:100]} spells".strip(), "; ".join(ranks))


def _focus_spells(traditions: object) -> str:
    """They are listed by tradition, and within that by ability."""
    spells = []
    for abilities in _values_of(traditions):
        for pool in _values_of(abilities):
            spells += [as_text(value_at(pool, key)) for key in ("focusCantrips", "focusSpells")]
    return joined(spells)


def _values_of(tree: object) -> list[object]:
    return list(tree.values()) if isinstance(tree, dict) else []
