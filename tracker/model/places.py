"""A place on the map, and a place in the order of turns."""

from typing import NamedTuple

from tracker.text import Number

Rank = tuple[int, bool, Number, Number]  # Sorts places from the first turn to the last.


class Point(NamedTuple):
    """East and north, in the game's unit."""

    x: Number
    y: Number


ZERO_POINT = Point(0, 0)


class Place(NamedTuple):
    """Where a turn falls in the round."""

    initiative: Number | None = None
    tie: Number = 0  # Of equal initiatives, the lowest goes first.
    precedence: int = 0  # A lower one goes first, whatever the initiative.

    @property
    def rank(self) -> Rank:
        return self.precedence, self.initiative is None, -(self.initiative or 0), self.tie
