"""A combatant's weapons, and the game's list of them, which fills in what a sheet leaves out."""

import re
from contextlib import suppress

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Counter,
    Dice,
    Option,
    Pack,
    Record,
    Refused,
    Stack,
    amount,
    counters,
    key_of,
    pool,
    read_choice,
)
from tracker.games.d6 import points, pools
from tracker.games.d6.bands import BANDS

REACH = 2  # Metres. It chooses the usual action and draws a warning, and forbids nothing.
STRENGTH = "STR"
BRAWLING: Record = {
    "name": "brawling",
    "skill": "brawling",
    "difficulty": "very-easy",
    "damage": STRENGTH,
}
_MELEE_SKILLS = ("melee", "melee_combat", "brawling", "lightsaber")
_MELEE_WORDS = re.compile(r"\b(axe?|sword|blade|knife|club|staff|spear|pike|baton|claws?)\b", re.I)
_ENERGY_WORDS = re.compile(r"blaster|lightsaber|laser|bowcaster", re.I)


def of_the_list(pack: Pack) -> dict[str, Record]:
    found = {row.name: dict(row.data) for row in pack.tables["listed_blasters"].rows}
    for row in pack.tables["listed_melee_weapons"].rows:
        damage = row.data.get("damage") or f"{STRENGTH}+{row.data.get('adds', 0)}"
        found[row.name] = {**row.data, "damage": damage}
    return found


def filled_in(pack: Pack, record: Record) -> Record:
    """A blaster that has its own damage on the sheet does not count the list's shots."""
    listed = {key_of(name): each for name, each in of_the_list(pack).items()}
    known = listed.get(key_of(record.get("name", "")), {})
    left_out = {"shots"} if "damage" in record else set()
    if any(band in record for band in BANDS):  # Its own ranges are not mixed with the list's.
        left_out.update(BANDS)
    return {key: value for key, value in known.items() if key not in left_out} | record


def is_for_melee(record: Record) -> bool:
    """Of a record that is filled in."""
    if "difficulty" in record or str(record.get("damage", "")).startswith(STRENGTH):
        return not is_thrown(record)
    named = bool(_MELEE_WORDS.search(record.get("name", ""))) and "short" not in record
    return named or key_of(record.get("skill", "")) in _MELEE_SKILLS


def is_thrown(record: Record) -> bool:
    return "thrown" in record.get("skill", "").casefold()


def is_energy(record: Record) -> bool:
    usual = "" if is_for_melee(record) else "blaster"
    return bool(_ENERGY_WORDS.search(f"{record.get('name', '')} {record.get('skill', usual)}"))


def melee_weapon_of(context: ActionContext, who: Combatant) -> Record:
    """The first that it has in hand, or else its fists."""
    own = (filled_in(context.pack, each) for each in context.sheets.records(who, "weapons"))
    return next((x for x in own if is_for_melee(x) and not who.has_lost(x["name"])), BRAWLING)


def choose(context: ActionContext, for_melee: bool) -> Record:
    """The actor's, with its line. The GM may also name one from the list that it does not carry."""
    pack, typed = context.pack, context.resolution.draft.values.get("weapon", "")
    own = [each["name"] for each in context.sheets.records(context.actor, "weapons")]
    others = {name: x for name, x in of_the_list(pack).items() if is_for_melee(x) == for_melee}
    others = ({"brawling": BRAWLING} if for_melee else {}) | others
    is_own = any(key_of(name).startswith(key_of(typed)) for name in own)
    chosen: Record = {}
    if typed and not is_own:
        with suppress(Refused):  # The message about its own weapons is the better one.
            chosen = others[read_choice("weapon", typed, others)]
    elif for_melee and not typed and melee_weapon_of(context, context.actor) is BRAWLING:
        chosen = BRAWLING
    unheld = list(others) if for_melee else []
    if chosen and not for_melee:
        unheld.append(chosen["name"])
    offered = [Option(name, name, "not on the sheet") for name in unheld if name not in own]
    if chosen:
        options = [*(Option(name, name) for name in own), *offered]
        context.show_weapon("weapon", "weapon", chosen["name"], options)
        return chosen | {"not_carried": True}
    record = context.gear(
        "weapon", lambda each: is_for_melee(filled_in(pack, each)) == for_melee, offered
    )
    return filled_in(pack, record)


def count_shots(context: ActionContext, weapon: Record) -> None:
    """A blaster from the list gets its counter as it is first fired, unless it has one."""
    resolution, who = context.resolution, context.actor
    if "shots" in weapon and "not_carried" not in weapon and not magazines(who, weapon):
        name, shots = weapon["name"], weapon["shots"]
        counters.give(resolution, who, Counter(f"{name} shots", shots, shots, spent_by=(name,)))


def magazines(who: Combatant, weapon: Record) -> list[Counter]:
    name = key_of(weapon.get("name", ""))
    return [counter for counter in who.counters if name in map(key_of, counter.spent_by)]


def damage_dice(context: ActionContext, weapon: Record) -> Dice:
    stack, who = Stack(context, "damage", "Damage", dice=True), context.actor
    code, source = _damage_code(context, weapon)
    if code.startswith(STRENGTH):
        _add_strength(context, stack, code, weapon)
    else:
        stack.add("damage", "damage", amount(code), source=source)
    if target := context.target:
        pools.add_scale(context, stack, larger=who, smaller=target)
    stack.extras()
    return pools.close(context, stack, "damage_dice")


def _damage_code(context: ActionContext, weapon: Record) -> tuple[str, str]:
    given = context.given("damage")
    if "not_carried" in weapon:
        return (str(given), "typed") if given else (str(weapon["damage"]), "list")
    if "damage" in weapon and given is None and context.lacks("damage", context.actor):
        return str(weapon["damage"]), "list"
    stat = context.stat("damage", context.actor)
    return str(stat.value), stat.source


def _add_strength(context: ActionContext, stack: Stack, code: str, weapon: Record) -> None:
    who = context.actor
    held = context.sheets.get(who, "strength")
    stat = context.stat("own_strength", who) if "own_strength" in context.keys else None
    own = amount(stat.value if stat else held or context.keys["strength"].default)
    own = stack.add("own_strength", "Strength", own, source=stat.source if stat else "sheet")
    if adds := code.removeprefix(STRENGTH).removeprefix("+"):
        stack.add("damage", weapon.get("name", "damage"), amount(adds))
    points.add_force(context.resolution, stack, who, own)
    if "most" in weapon and pools.pips(stack.total) > pools.pips(most := amount(weapon["most"])):
        excess = pool(most.pool - stack.total.pool) + (most.bonus - stack.total.bonus)
        stack.add("most", f"at most {most}", excess)


def of(pack: Pack, who: Combatant) -> list[Record]:
    return [filled_in(pack, weapon) for weapon in pack.value(who, "weapons") or []]
