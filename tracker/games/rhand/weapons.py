"""What each weapon on a sheet is for, and how the sheet shows it."""

from typing import Any

from attrs import asdict, evolve

from tracker.engine.facade import Combatant, Field, Pack, Record, Refused, is_number, key_of, parse

_NAMES_OF_BOWS = ("bow", "sling")


class ImpactField(Field):
    """A weapon's ID. A whole number stays one in saves and JSON, and dice are kept as text."""

    @classmethod
    def like(cls, field: Field) -> "ImpactField":
        return evolve(cls(**asdict(field, recurse=False)), kind="int")

    def read(self, value: object) -> Any:
        return str(parse(str(value))) if _is_dice(value) else super().read(value)

    def fits(self, value: object) -> bool:
        return _is_dice(value) or super().fits(value)

    @property
    def wants(self) -> str:
        return "dice, or a whole number"


def _is_dice(value: object) -> bool:
    if not isinstance(value, str) or is_number(value):
        return False
    try:
        return bool(parse(value).terms)
    except Refused:
        return False


def with_dice_for_id(pack: Pack) -> Pack:
    field = pack.sheet["weapons"]
    columns = tuple(ImpactField.like(c) if c.name == "id" else c for c in field.columns)
    return evolve(pack, sheet={**pack.sheet, "weapons": evolve(field, columns=columns)})


def filled_in(pack: Pack, weapon: Record) -> Record:
    """With whatever the pack's table says of it, and its own record does not."""
    rows = (row for row in pack.tables["weapons"].rows if row.name == weapon["name"])
    return next((dict(row.data) for row in rows), {}) | weapon


def on_the_sheet(pack: Pack, who: Combatant) -> list[Record]:
    return [filled_in(pack, weapon) for weapon in pack.value(who, "weapons") or []]


def is_bow(weapon: Record) -> bool:
    by_name = any(word in weapon.get("name", "").casefold() for word in _NAMES_OF_BOWS)
    return not weapon.get("thrown") and (by_name or bool(weapon.get("reload")))


def is_missile(weapon: Record) -> bool:
    return bool(weapon.get("thrown")) or is_bow(weapon)


def _usable(pack: Pack, who: Combatant) -> list[Record]:
    """Those that are neither lost nor used up."""
    used_up = {key_of(name) for each in who.counters if not each.now for name in each.spent_by}
    held = (weapon for weapon in on_the_sheet(pack, who) if not who.has_lost(weapon["name"]))
    return [weapon for weapon in held if key_of(weapon["name"]) not in used_up]


def was_last_shot(pack: Pack, who: Combatant, weapon: Record) -> bool:
    """The GM's word for a missile weapon that its figures do not give away."""
    if who.last_stack is None or who.last_stack.action != "shoot":
        return False
    listed = on_the_sheet(pack, who)
    # A shot that named none took the first weapon only for want of a true missile.
    unnamed = listed[0]["name"] if listed and not any(map(is_missile, listed)) else None
    return bool(who.last_stack.values.get("weapon", unnamed) == weapon["name"])


def to_shoot(pack: Pack, who: Combatant) -> list[Record]:
    """What it could shoot or throw, once that is ready."""
    held = _usable(pack, who)
    return [weapon for weapon in held if is_missile(weapon) or was_last_shot(pack, who, weapon)]


def to_strike_with(pack: Pack, who: Combatant) -> list[Record]:
    """Those that are for nothing else come first."""
    held = (weapon for weapon in _usable(pack, who) if not is_bow(weapon))
    return sorted(held, key=is_missile)
