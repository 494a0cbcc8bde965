"""The figures of a creature from a bestiary, which the file stores as the book prints them."""

import re

from tracker.importers.cells import is_dice
from tracker.importers.d20.abilities import ABILITIES, PATHFINDER_SAVES
from tracker.importers.d20.book_wording import joined, with_remarks
from tracker.importers.d20.monster import Monster, Strike
from tracker.importers.formats.foundry.documents import Item
from tracker.importers.json_paths import members_at, object_at, text_at, texts_at, whole_at
from tracker.importers.json_values import JsonObject
from tracker.importers.roster_builder import GivenValue, RosterBuilder

_ADJUSTMENTS = {"elite": 2, "weak": -2}
# The hit points that an adjustment adds, by the lowest level at which it does.
_HIT_POINTS_ADDED = {
    "elite": {20: 30, 5: 20, 2: 15, -1: 10},
    "weak": {21: -30, 6: -20, 3: -15, 1: -10},
}
_FLAT_DAMAGE = re.compile(r"[0-9]{1,6}")


def adjustment(system: JsonObject) -> int:
    """What being elite or weak adds to its figures. The file stores them without it."""
    return _ADJUSTMENTS.get(text_at(system, "attributes.adjustment"), 0)


def add_figures(
    monster: Monster, system: JsonObject, items: list[Item], builder: RosterBuilder
) -> None:
    shift = adjustment(system)
    if shift:
        line = "elite or weak is applied to the figures, but not within descriptions"
        builder.note(line, monster.name)

    def figure(*paths: str) -> int | None:
        return whole_at(system, *paths) + shift if text_at(system, *paths) else None

    monster.ac = figure("attributes.ac.value")
    monster.init_bonus = figure("perception.mod", "attributes.perception.value")
    monster.facts |= {save: figure(f"saves.{save}.value") for save in PATHFINDER_SAVES}
    monster.facts["skills"] = _skills(system, items, shift)
    for name in ABILITIES:
        if text_at(system, f"abilities.{name[:3]}.mod"):
            monster.scores[name] = 10 + 2 * whole_at(system, f"abilities.{name[:3]}.mod")
    _add_hit_points(monster, system)
    attacks = [item for item in items if item.type == "melee"]  # Ranged ones are `melee` too.
    monster.strikes = [_strike(item, shift, builder) for item in attacks]
    monster.facts["strikes"] = joined((_strike_line(item, shift) for item in attacks), "; ")


def _add_hit_points(monster: Monster, system: JsonObject) -> None:
    level = whole_at(system, "details.level.value")
    added = _HIT_POINTS_ADDED.get(text_at(system, "attributes.adjustment"), {})
    most = whole_at(system, "attributes.hp.max")
    most += next((points for lowest, points in added.items() if level >= lowest), 0)
    if not text_at(system, "attributes.hp.value"):
        monster.hp = most if most > 0 else None
        return
    monster.hp = current = whole_at(system, "attributes.hp.value")
    if current > most > 0:
        monster.hp = most
    elif current < most:
        monster.given_values.append(GivenValue("max_hp", most))


def _skills(system: JsonObject, items: list[Item], shift: int) -> str:
    """Older files hold every skill as a `lore` item."""
    bonuses = {name: whole_at(each, "base") for name, each in object_at(system, "skills").items()}
    bonuses |= {x.name.lower(): whole_at(x.system, "mod.value") for x in items if x.type == "lore"}
    return joined(f"{name} {bonus + shift:+}" for name, bonus in bonuses.items())


def _strike(item: Item, shift: int, builder: RosterBuilder) -> Strike:
    dice, kinds = [], []
    for roll in members_at(item.system, "damageRolls"):
        damage = text_at(roll, "damage").replace(" ", "")
        comes_later = "persistent" in text_at(roll, "category") + text_at(roll, "damageType")
        if comes_later or text_at(roll, "damageType") == "bleed":
            builder.note("persistent damage is under strikes, and is not rolled with a hit")
        elif is_dice(damage) or _FLAT_DAMAGE.fullmatch(damage):
            dice.append(damage)
            kinds.append(text_at(roll, "damageType"))
        elif damage:
            builder.note("damage that is not dice is under strikes, and is not rolled", item.name)
    return Strike(
        name=item.name,
        bonus=whole_at(item.system, "bonus.value") + shift,
        damage="+".join(dice) + (f"{shift:+}" if dice and shift else ""),
        kind=kinds[0] if kinds else "",
    )


def _strike_line(item: Item, shift: int) -> str:
    """All that the book says of it, as in `Jaws +9 (agile) 1d6+1 piercing plus grab`."""
    traits = texts_at(item.system, "traits.value")
    if increment := text_at(item.system, "range.increment"):
        traits.append(f"range increment {increment} feet")
    results = [
        joined((text_at(roll, key) for key in ("damage", "category", "damageType")), " ")
        for roll in members_at(item.system, "damageRolls")
    ]
    results += texts_at(item.system, "attackEffects.value")
    bonus = whole_at(item.system, "bonus.value") + shift
    return joined([with_remarks(f"{item.name} {bonus:+}", *traits), joined(results, " plus ")], " ")
