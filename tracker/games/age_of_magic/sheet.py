"""The figures and the items that a sheet may have."""

from tracker.engine.facade import Combatant, Pack, Record


def has(pack: Pack, who: Combatant, *fields: str) -> bool:
    return all(pack.value(who, name) is not None for name in fields)


def items_in_hand(pack: Pack, who: Combatant) -> list[Record]:
    return [item for item in pack.value(who, pack.gear) or [] if not who.has_lost(item["name"])]
