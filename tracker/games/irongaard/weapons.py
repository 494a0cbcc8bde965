"""The kinds of weapon on a sheet, and what each means for an aim."""

from typing import NamedTuple

from tracker.engine.facade import Record


class WeaponKind(NamedTuple):
    """What an aim takes from the kind of its weapon, unless the GM says otherwise."""

    table: str | None  # Melee or missile.
    spell: str | None = None  # A value of the action's key `spell`.
    is_thrown: bool = False


# Each has several words, so that `fire spell 1d6` is still read as a weapon called "fire spell".
_FURTHER_KINDS = {
    "spell at range": WeaponKind("missile", spell="yes"),
    "touch spell": WeaponKind("melee", spell="yes"),
    "unmoved spell": WeaponKind("missile", spell="unmoved"),
    "thrown weapon": WeaponKind("missile", is_thrown=True),
}


def kind_of(weapon: Record) -> WeaponKind:
    name = weapon.get("kind")
    return _FURTHER_KINDS.get(name or "", WeaponKind(name))
