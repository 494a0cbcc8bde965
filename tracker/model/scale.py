"""A game's map: its unit, its squares or hexes, and how far one place is from another.

A position is east and north. On hexes that is a column and a row, and each odd row lies half a
hex further east. `on_the_plane` gives where a position really is, for angles and for circles.
"""

from collections.abc import Container, Iterator
from itertools import count
from math import cos, dist, floor, radians, sin, sqrt
from typing import Literal, NamedTuple

from tracker.model import space
from tracker.model.places import Point
from tracker.text import Number, tidy

GridKind = Literal["squares", "hexes"]
Measure = Literal["straight", "cells"]
Cell = tuple[int, int]  # Its column and its row.
HEX_ROW = sqrt(3) / 2  # From one row of hexes to the next, in hexes.
_HEX_HEADINGS = (0, 30, 90, 150, 180, 210, 270, 330)  # For the eight directions.
_TOLERANCE = 1e-6
_HALF = 0.5 + _TOLERANCE  # Halves round up, whatever the float.


class Body(NamedTuple):
    """What someone takes up. An even number of squares reaches further east and north."""

    position: Point
    across: int = 1  # In cells.


def _nearest(value: float) -> int:
    return floor(value + _HALF)


class Scale(NamedTuple):
    """What a pack says under `[map]`. It lives as long as its Pack."""

    unit: str = "ft"
    step: Number = 5  # From one cell to the next.
    metres: Number = 0.3048  # In one unit.
    grid: GridKind = "squares"
    measure: Measure = "straight"
    diagonal: Number = 1  # What a step across a corner counts, where cells are counted.
    sizes: tuple[tuple[str, int], ...] = ()  # Cells across, by the `size` on a sheet.
    facing: bool = False  # Whether any rule goes by the way that someone faces.

    # Cells

    def cell_of(self, point: Point) -> Cell:
        return floor(point.x / self.step + _HALF), floor(point.y / self.step + _HALF)

    def position_of(self, cell: Cell) -> Point:
        return space.scaled(Point(*cell), self.step)

    def snapped(self, point: Point) -> Point:
        return self.position_of(self.cell_of(point))

    def corners(self, body: Body) -> tuple[Cell, Cell]:
        """The south-west and the north-east cell of the block that holds it."""
        if body.across == 1:
            return (cell := self.cell_of(body.position)), cell
        if self.grid == "hexes":
            (column, row), rings = self.cell_of(body.position), body.across // 2
            return (column - rings, row - rings), (column + rings, row + rings)
        back = (body.across - 1) / 2
        column, row = (_nearest(each / self.step - back) for each in body.position)
        return (column, row), (column + body.across - 1, row + body.across - 1)

    def cells_of(self, body: Body) -> list[Cell]:
        """On hexes, a large one takes whole rings around its own."""
        if body.across == 1:
            return [self.cell_of(body.position)]
        block = list(cells_between(*self.corners(body)))
        if self.grid == "squares":
            return block
        middle = self.cell_of(body.position)
        return [cell for cell in block if _hexes_between(middle, cell) <= body.across // 2]

    def has_room(self, body: Body, taken: Container[Cell]) -> bool:
        return not any(cell in taken for cell in self.cells_of(body))

    def room_near(self, wanted: Body, taken: Container[Cell]) -> Point:
        """The nearest position at which it is clear of these cells."""
        if self.has_room(wanted, taken):
            return wanted.position
        middle, own = self.on_the_plane(wanted.position), self.cell_of(wanted.position)
        for rings in count(1):
            near = (
                self.position_of(cell) for cell in cells_around(own, rings) if cell not in taken
            )
            if free := [each for each in near if self.has_room(Body(each, wanted.across), taken)]:
                break
        return min(free, key=lambda x: (round(dist(self.on_the_plane(x), middle), 4), -x.x, -x.y))

    # The plane

    def on_the_plane(self, point: Point) -> Point:
        if self.grid == "squares":
            return point
        return Point(point.x + self._shift_of_row(point.y), point.y * HEX_ROW)

    def from_the_plane(self, point: Point) -> Point:
        if self.grid == "squares":
            return point
        north = point.y / HEX_ROW
        return space.scaled(Point(point.x - self._shift_of_row(north), north), 1)

    def _shift_of_row(self, north: float) -> float:
        return _nearest(north / self.step) % 2 * self.step / 2

    def middle_of(self, body: Body) -> Point:
        """On the plane."""
        if body.across == 1 or self.grid == "hexes":
            return self.on_the_plane(body.position)
        (west, south), (east, north) = self.corners(body)
        return Point((west + east) * self.step / 2, (south + north) * self.step / 2)

    def bearing(self, one: Body, other: Body) -> float:
        return space.bearing(self.middle_of(one), self.middle_of(other))

    def heading(self, direction: int) -> float:
        """Of one of the eight directions, in degrees. On hexes, north-east is the next hex."""
        return _HEX_HEADINGS[direction % 8] if self.grid == "hexes" else direction % 8 * 45

    # Distances

    def between(self, one: Body, other: Body) -> Number:
        """From the nearest cell of the one to the nearest of the other."""
        if self.measure == "straight":
            bulk = (one.across + other.across - 2) * self.step / 2
            return space.tenths(max(dist(self.middle_of(one), self.middle_of(other)) - bulk, 0))
        if self.grid == "hexes":
            hexes = _hexes_between(self.cell_of(one.position), self.cell_of(other.position))
            return space.tenths(max(hexes - one.across // 2 - other.across // 2, 0) * self.step)
        (low, high), (other_low, other_high) = self.corners(one), self.corners(other)
        east = max(other_low[0] - high[0], low[0] - other_high[0], 0)
        north = max(other_low[1] - high[1], low[1] - other_high[1], 0)
        return space.tenths(floor(self._count(east, north) + _TOLERANCE) * self.step)

    def distance(self, one: Point, other: Point) -> Number:
        return self.between(Body(one), Body(other))

    def _count(self, east: float, north: float) -> float:
        """What a line on the plane counts as."""
        east, north = abs(east), abs(north)
        if self.measure == "straight":
            return dist((east, north), (0, 0))
        if self.grid == "hexes":
            rows = north / HEX_ROW
            return max(rows, east + rows / 2)
        return max(east, north) + (self.diagonal - 1) * min(east, north)

    def ahead(self, start: Point, angle: float, length: Number) -> Point:
        """Where so long a move ends. Whole steps from the middle of a cell end in the middle."""
        stretch = self._count(sin(radians(angle)), cos(radians(angle)))
        end = self.from_the_plane(space.toward(self.on_the_plane(start), angle, length / stretch))
        is_in_steps = self.snapped(start) == start and tidy(round(length / self.step, 6)) % 1 == 0
        if self.measure == "cells" and (is_in_steps or self.grid == "hexes"):
            return self.snapped(end)
        return end


def cells_between(low: Cell, high: Cell) -> Iterator[Cell]:
    """All of a block, given its south-west and its north-east cell."""
    for row in range(low[1], high[1] + 1):
        for column in range(low[0], high[0] + 1):
            yield column, row


def cells_around(middle: Cell, rings: int) -> Iterator[Cell]:
    column, row = middle
    return cells_between((column - rings, row - rings), (column + rings, row + rings))


def _hexes_between(one: Cell, other: Cell) -> int:
    rows = other[1] - one[1]
    slanting = (other[0] - other[1] // 2) - (one[0] - one[1] // 2)
    return max(abs(rows), abs(slanting), abs(rows + slanting))
