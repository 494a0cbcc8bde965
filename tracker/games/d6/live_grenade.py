"""A grenade that lies ticking, and what its fuse remembers of the throw."""

from collections.abc import Mapping
from contextlib import suppress
from math import isfinite
from typing import Any, Self

from attrs import frozen

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Dice,
    Encounter,
    Fuse,
    Number,
    Point,
    Refused,
    Ring,
    TableRow,
    amount,
    key_of,
    space,
)

ARMS_REACH = 3  # In metres.


@frozen
class LiveGrenade:
    """The `data` of a grenade's fuse. Each throw writes it, and it lasts until the blast."""

    weapon: str
    total: Number  # Of the throw, which a dodge has to beat.
    thrower: int
    extra_damage: Dice
    heading: Number  # Of the throw, in degrees clockwise from north.
    spots: dict[int, Point]  # Where those stand who are not on the map, by id.

    @classmethod
    def of(cls, fuse: Fuse) -> Self:
        """A save may have been edited by hand, so what cannot be read counts as absent."""
        data = fuse.data
        return cls(
            weapon=str(data.get("weapon")),
            total=_number(data.get("total")) or 0,
            thrower=int(_number(data.get("thrower")) or 0),
            extra_damage=_dice(data.get("extra", 0)),
            heading=_number(data.get("heading")) or 0,
            spots=_spots(data.get("spots")),
        )

    def as_data(self) -> dict[str, Any]:
        data: dict[str, Any] = {"weapon": self.weapon, "total": self.total, "thrower": self.thrower}
        if self.extra_damage != Dice():
            data["extra"] = self.extra_damage.plain
        data["heading"] = self.heading
        if self.spots:
            data["spots"] = {str(who): {"x": at.x, "y": at.y} for who, at in self.spots.items()}
        return data


def _number(value: object) -> Number | None:
    if isinstance(value, int) or (isinstance(value, float) and isfinite(value)):
        return value
    return None


def _dice(value: object) -> Dice:
    with suppress(Refused):
        return amount(str(value))
    return Dice()


def _spots(saved: object) -> dict[int, Point]:
    if not isinstance(saved, dict):
        return {}
    spots = {}
    for who, spot in saved.items():
        if str(who).isdecimal() and isinstance(spot, dict):
            x, y = _number(spot.get("x")), _number(spot.get("y"))
            if x is not None and y is not None:
                spots[int(who)] = Point(x, y)
    return spots


def is_grenade(fuse: Fuse) -> bool:
    return "weapon" in fuse.data


def meant(encounter: Encounter, values: Mapping[str, str]) -> Fuse | None:
    """The one on the map that the key `live` names, or else the first."""
    begun = key_of(values.get("live", ""))
    named = (x for x in encounter.fuses if is_grenade(x) and key_of(x.name).startswith(begun))
    return fuse if (fuse := next(named, None)) and fuse.on_map else None


def lies_beside(fuse: Fuse, who: Combatant) -> bool:
    spot = (who.position if fuse.on_map else None) or LiveGrenade.of(fuse).spots.get(who.id)
    near = spot is not None and space.distance(spot, fuse.position) <= ARMS_REACH
    return near and is_grenade(fuse)


def weapon(context: ActionContext, fuse: Fuse) -> TableRow:
    """The rules may have changed since it was thrown."""
    table = context.pack.tables["grenades"]
    with suppress(Refused):
        return table.named(LiveGrenade.of(fuse).weapon)
    usual = table.rows[0]
    context.resolution.say_to_gm(
        "These rules lack the {fuse}: it counts as a {usual}.", fuse=fuse.name, usual=usual.name
    )
    return usual


def rings_of(weapon: TableRow) -> tuple[Ring, ...]:
    """From the innermost, each labelled with its damage."""
    pairs = zip(weapon.data["radii"], weapon.data["damage"], strict=False)
    guessed = weapon.data.get("stand_in_radii", ())
    return tuple(sorted(Ring(radius, code, radius in guessed) for radius, code in pairs))


def position(context: ActionContext, fuse: Fuse) -> Point:
    """Where it lies, in metres."""
    return context.from_map(fuse.position) if fuse.on_map else fuse.position


def spots_around(context: ActionContext, fuse: Fuse) -> dict[int, Point]:
    """Where people stand: by the map if it lies on that, or else as the throw left them."""
    remembered = LiveGrenade.of(fuse).spots
    spots = {}
    for who in context.resolution.encounter.creatures:
        mapped = context.position(who) if fuse.on_map else None
        if spot := mapped or remembered.get(who.id):
            spots[who.id] = spot
    return spots
