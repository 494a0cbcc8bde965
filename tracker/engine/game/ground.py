"""Combatants on the map: what each takes up, how far apart they are, and where there is room."""

from collections.abc import Collection, Iterable
from math import dist, inf

from tracker.engine.game import descriptions
from tracker.engine.game.score import Score
from tracker.engine.game.sheet_rules import SheetRules
from tracker.model import space, speeds, zones
from tracker.model.areas import Area
from tracker.model.effects import Zone
from tracker.model.encounter import Combatant, Encounter
from tracker.model.places import Point
from tracker.model.scale import Body, Cell, cells_around
from tracker.text import Number

_LONGEST_WAY = 500  # Cells. No move on foot is so long.
_LOOKS_ASIDE = 3  # Cells, beyond the sizes of the two, within which a mover looks for room.


class Ground:
    """The role of a game that measures its map. Its Game makes it, from the pack's `[map]`."""

    def __init__(self, score: Score, sheets: SheetRules) -> None:
        self.scale, self._score, self._sheets = score.pack.scale, score, sheets
        self._by_cells = self.scale._replace(measure="cells", diagonal=1)
        self._last_seen: dict[int, tuple[Combatant, int]] = {}  # By id, with its cells across.

    def across(self, who: Combatant) -> int:
        """In cells."""
        if not self.scale.sizes:
            return 1
        seen = self._last_seen.get(who.id)
        if seen is None or seen[0] is not who:
            cells = dict(self.scale.sizes).get(self._sheets.size_of(who), 1)
            seen = self._last_seen[who.id] = who, cells
        return seen[1]

    def speed(self, who: Combatant) -> Number | None:
        """The best that its sheet and its conditions give it, in a game that has speeds."""
        pack = self._score.pack
        own = who.sheet.get("speed", "") if "speed" in pack.sheet else ""
        return max(speeds.figures_in(descriptions.speed_now(pack, who) or str(own)), default=None)

    def body(self, who: Combatant) -> Body | None:
        return Body(who.position, self.across(who)) if who.position else None

    def distance(self, one: Combatant, other: Combatant) -> Number | None:
        """None unless both are on the map."""
        here, there = self.body(one), self.body(other)
        return self.scale.between(here, there) if here and there else None

    def is_within(self, distance: Number, one: Combatant, other: Combatant) -> bool:
        """Off the map, they are taken to be."""
        return (self.distance(one, other) or 0) <= distance

    def are_neighbours(self, one: Combatant, other: Combatant) -> bool:
        """On the map. A square at a corner counts, however that is measured."""
        here, there = self.body(one), self.body(other)
        return bool(here and there and self._by_cells.between(here, there) <= self.scale.step)

    def to_the_nearest_foe(self, encounter: Encounter, who: Combatant) -> float:
        """Infinite where the map does not tell."""
        foes = (x for x in encounter.combatants if not who.allied(x) and self._score.fights_on(x))
        distances = (self.distance(who, foe) for foe in foes) if who.position else ()
        return min((each for each in distances if each is not None), default=inf)

    def within(self, encounter: Encounter, area: Area) -> list[Combatant]:
        bodies = ((who, self.body(who)) for who in _present(encounter))
        return [who for who, body in bodies if body and area.catches(self.scale, body)]

    def is_in(self, encounter: Encounter, zone: Zone, who: Combatant) -> bool | None:
        """None where the map does not say."""
        body, area = self.body(who), zones.area_of(encounter, zone, self.body)
        if body is None or area is None:
            return None
        return area.catches(self.scale, body) and zones.touches(zone, who) and not who.is_away

    def first_step_into(self, area: Area, start: Body, end: Point) -> Point | None:
        """On the straight way to `end`. None if that is clear of the area."""
        scale, angle = self.scale, self.scale.bearing(Body(start.position), Body(end))
        steps = min(int(scale.distance(start.position, end) / scale.step), _LONGEST_WAY)
        way = (scale.ahead(start.position, angle, n * scale.step) for n in range(1, steps))
        return next((each for each in way if area.catches(scale, Body(each, start.across))), None)

    # Room

    def taken(self, these: Iterable[Combatant]) -> set[Cell]:
        bodies = filter(None, map(self.body, these))
        return {cell for body in bodies for cell in self.scale.cells_of(body)}

    def in_the_way_of(self, encounter: Encounter, who: Combatant) -> list[Combatant]:
        """Those who stand in any cell of its own."""
        own = self.taken([who])
        others = (x for x in _present(encounter) if x.id != who.id and not self._score.down(x))
        return [other for other in others if not own.isdisjoint(self.taken([other]))]

    def gathered(
        self, encounter: Encounter, these: Collection[Combatant], around: Point
    ) -> dict[int, Point]:
        """A free position for each of these, by id, as near to one point as there is room."""
        ids = {who.id for who in these}
        taken = self.taken(who for who in _present(encounter) if who.id not in ids)
        found = {}
        for who in these:
            across = self.across(who)
            found[who.id] = self.scale.room_near(Body(around, across), taken)
            taken.update(self.scale.cells_of(Body(found[who.id], across)))
        return found

    def approach(
        self,
        encounter: Encounter,
        who: Combatant,
        other: Combatant,
        reach: Number = 0,
        most: Number | None = None,
    ) -> Point | None:
        """Where a move of at `most` so far ends, that is to bring the other within `reach`.

        It ends where nobody stands, and off the fallen if it can. None if it can get no nearer.
        """
        scale, start, goal = self.scale, self.body(who), self.body(other)
        reach = max(reach, scale.step)
        if not (start and goal) or (gap := scale.between(start, goal)) <= reach:
            return None
        length = min(gap - reach, most or gap)
        direct = scale.ahead(start.position, scale.bearing(start, goal), length)
        direct = Point(*map(space.tenths, direct))
        others = [x for x in _present(encounter) if x.id != who.id]
        standing = self.taken(x for x in others if x.id == other.id or not self._score.down(x))
        anyone = self.taken(others)
        if scale.measure == "straight" and scale.has_room(Body(direct, start.across), anyone):
            return direct
        is_in_cells = scale.measure == "cells" and scale.diagonal == 1
        if is_in_cells and self._is_the_best(start, direct, goal, length, anyone):
            return direct

        def rank(body: Body) -> tuple[Number, bool, Number, float]:
            moved = scale.distance(start.position, body.position)
            left = max(scale.between(body, goal), reach)
            return left, not scale.has_room(body, anyone), moved, dist(body.position, direct)

        near = cells_around(scale.cell_of(direct), _LOOKS_ASIDE + start.across + goal.across)
        bodies = (Body(scale.position_of(cell), start.across) for cell in near)
        free = (x for x in bodies if scale.has_room(x, standing))
        in_range = [x for x in free if scale.distance(start.position, x.position) <= (most or inf)]
        best = min(in_range, key=rank, default=start)
        return best.position if scale.between(best, goal) < gap else None

    def _is_the_best(
        self, start: Body, end: Point, goal: Body, length: Number, taken: set[Cell]
    ) -> bool:
        """Whether it is a free cell, and every step to it has brought the goal a step nearer."""
        scale, there = self.scale, Body(end, start.across)
        gained = scale.between(start, goal) - scale.between(there, goal)
        is_direct = gained == length == scale.distance(start.position, end)
        return is_direct and scale.snapped(end) == end and scale.has_room(there, taken)


def _present(encounter: Encounter) -> list[Combatant]:
    return [who for who in encounter.creatures if who.position and not who.has_fled]
