"""A grid of characters over the ground, for the map and for a blast."""

from collections.abc import Sequence
from itertools import groupby
from math import floor
from operator import itemgetter

from tracker.model.places import Point
from tracker.tui.cells import Row, Span

_BLANK: Span = (" ", "")


class Plot:
    """Scaled so that all the points fit. A character is twice as tall as it is wide."""

    def __init__(self, points: Sequence[Point], width: int, height: int, finest: float) -> None:
        xs, ys = [point.x for point in points], [point.y for point in points]
        self.width, self.height = max(width, 8), max(height, 3)
        to_fit_height = (max(ys) - min(ys)) / (self.height - 1)
        to_fit_width = 2 * (max(xs) - min(xs)) / (self.width - 5)  # With room for a label.
        self.scale = max(to_fit_height, to_fit_width, finest)  # The ground that one row covers.
        self.centre = Point((max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2)
        self.ground: dict[tuple[int, int], Span] = {}  # By column and row.
        self._labels: dict[tuple[int, int], Span] = {}
        self._places: dict[tuple[int, int], Point] = {}  # Where each of those really is.
        self._full_from: dict[tuple[int, int], int] = {}  # A column, by row and label's length.

    def cell(self, point: Point) -> tuple[int, int]:
        column = (self.width - 2) / 2 + 2 * (point.x - self.centre.x) / self.scale
        row = (self.height - 1) / 2 - (point.y - self.centre.y) / self.scale
        return floor(column + 0.501), floor(row + 0.501)  # Halves round up, whatever the float.

    def label(self, point: Point, text: str, style: str) -> None:
        """Rather than touch another, it moves a row toward where it really is, or to the right.

        So those that are written from west to east stay in that order.
        """
        column, row = self.cell(point)
        if (other := self._in_the_way(column, row, len(text))) and other.y != point.y:
            beside = row + (1 if point.y < other.y else -1)
            if 0 <= beside < self.height and not self._in_the_way(column, beside, len(text)):
                row = beside
        first = column
        while self._in_the_way(column, row, len(text)):
            column += 1
            if column >= self._full_from.get((row, len(text)), self.width):
                self._full_from[row, len(text)] = first
                return
        for offset, character in enumerate(text):
            self._labels[column + offset, row] = character, style
            self._places[column + offset, row] = point

    def _in_the_way(self, column: int, row: int, size: int) -> Point | None:
        gap = size > 1  # Single letters can be told apart side by side.
        taken = (self._places.get((x, row)) for x in range(column - gap, column + size + gap))
        return next((point for point in taken if point is not None), None)

    def rows(self) -> list[Row]:
        grid = self.ground | self._labels
        lines = ([grid.get((x, y), _BLANK) for x in range(self.width)] for y in range(self.height))
        return [_merged(line) for line in lines]


def _merged(characters: list[Span]) -> Row:
    """One span for each run of characters in the same style."""
    runs = groupby(characters, key=itemgetter(1))
    return tuple(("".join(text for text, _ in run), style) for style, run in runs)
