"""The figures that a sheet may have, and that a house pack may have given another meaning."""

from typing import Any

from tracker.engine.facade import Combatant, Pack, Record


def has(pack: Pack, who: Combatant, *fields: str) -> bool:
    return all(pack.later_value(who, name) is not None for name in fields)


def column(pack: Pack, item: Record, name: str) -> Any:
    """One of an item's optional columns, or None."""
    field, value = pack.sheet[pack.gear].column(name), item.get(name)
    return value if field.yields and field.fits(value) else None


def is_for(pack: Pack, item: Record, use: str) -> bool:
    return bool(column(pack, item, "use") == use)


def items_in_hand(pack: Pack, who: Combatant) -> list[Record]:
    return [item for item in pack.value(who, pack.gear) or [] if not who.has_lost(item["name"])]
