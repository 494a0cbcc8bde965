"""Setting two sides out on the map, face to face."""

from collections.abc import Iterator, Sequence
from math import ceil, sqrt

from attrs import evolve

from tracker.engine.game.ground import Ground
from tracker.errors import Refused
from tracker.model.encounter import Combatant, Encounter
from tracker.model.places import ZERO_POINT, Point
from tracker.model.scale import Body, Cell
from tracker.model.space import EAST, WEST
from tracker.text import Number, in_units, tidy

_LEAST_FRONT = 6  # Cells. A rank is so long before another forms behind it.


def facing_each_other(ground: Ground, encounter: Encounter, distance: Number) -> list[Combatant]:
    """The party in the west and all others in the east, with their front ranks so far apart.

    Without a party, the first side takes its place. Those who have yet to arrive stand behind.
    """
    scale = ground.scale
    present = [who for who in encounter.combatants if not (who.marker or who.has_fled)]
    present.sort(key=lambda who: (bool(who.arrives), who.seniority))
    first = next((who for who in present if who.in_party), next(iter(present), None))
    west = [who for who in present if first and who.allied(first)]
    east = [who for who in present if first and not who.allied(first)]
    if not east:
        raise Refused("that takes two sides: add the other first")
    if distance < scale.step:
        raise Refused(f"the least that they can stand apart is {in_units(scale.step, scale.unit)}")
    placed = [evolve(who, position=at, facing=EAST) for who, at in _ranks(ground, west, -1)]
    others = list(_ranks(ground, east, 1))
    if scale.measure == "cells":
        distance = round(distance / scale.step) * scale.step
    for who, at in others:
        placed.append(evolve(who, position=Point(tidy(at.x + distance), at.y), facing=WEST))
    return placed


def _ranks(
    ground: Ground, side: Sequence[Combatant], backward: int
) -> Iterator[tuple[Combatant, Point]]:
    """The front rank has its foremost cells in column 0. Each rank fills from its middle."""
    scale, taken = ground.scale, set[Cell]()
    front = max(_LEAST_FRONT, ceil(sqrt(2 * sum(ground.across(who) ** 2 for who in side))))
    rows = sorted(range(-(front // 2), front - front // 2), key=abs)
    depth = 0
    for who in side:
        across = ground.across(who)
        low, high = scale.corners(Body(ZERO_POINT, across))
        foremost = (low if backward > 0 else high)[0]
        depth = max(depth - across, 0)
        while True:
            column = backward * depth - foremost
            places = (Body(scale.position_of((column, row)), across) for row in rows)
            if body := next((x for x in places if taken.isdisjoint(scale.cells_of(x))), None):
                break
            depth += 1
        taken.update(scale.cells_of(body))
        yield who, body.position
