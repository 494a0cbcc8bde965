"""Positions: distances, and the eight directions."""

from math import atan2, cos, degrees, dist, radians, sin

from tracker.errors import Refused, quoted
from tracker.model.places import Point
from tracker.text import Number, read_choice, read_number, tidy

COMPASS = (
    "north",
    "north-east",
    "east",
    "south-east",
    "south",
    "south-west",
    "west",
    "north-west",
)
NORTH, EAST, SOUTH, WEST = 0, 2, 4, 6  # Places in COMPASS.
_SHORT_COMPASS = ("n", "ne", "e", "se", "s", "sw", "w", "nw")
ARROWS = "↑↗→↘↓↙←↖"
STEPS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))


def tenths(value: float) -> Number:
    return tidy(round(value + 1e-9, 1))


def distance(one: Point, other: Point) -> Number:
    return tenths(dist(one, other))


def bearing(origin: Point, to: Point) -> float:
    """In degrees, clockwise from north."""
    return degrees(atan2(to.x - origin.x, to.y - origin.y))


def toward(origin: Point, angle: float, length: float) -> Point:
    x, y = origin.x + length * sin(radians(angle)), origin.y + length * cos(radians(angle))
    return Point(tidy(round(x, 4)), tidy(round(y, 4)))


def scaled(point: Point, factor: float) -> Point:
    return Point(tidy(round(point.x * factor, 4)), tidy(round(point.y * factor, 4)))


def stepped(origin: Point, direction: int, length: Number) -> Point:
    """So far along a row, a column or a diagonal of the grid."""
    east, north = STEPS[direction % 8]
    return Point(tidy(origin.x + east * length), tidy(origin.y + north * length))


def read_point(text: str) -> Point:
    parts = text.replace(",", " ").split()
    if len(parts) != 2:
        raise Refused(f"a position is east and north, as in 10,-5, not {quoted(text)}")
    return Point(*map(read_number, parts))


def read_direction(text: str) -> int:
    if text.casefold() in _SHORT_COMPASS:
        return _SHORT_COMPASS.index(text.casefold())
    return COMPASS.index(read_choice("direction", text, COMPASS))
