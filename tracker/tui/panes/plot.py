"""A grid of characters over the ground, for the map and for a blast."""

from collections.abc import Sequence
from itertools import groupby
from math import floor
from operator import itemgetter

from tracker.model.encounter import Point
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

    def cell(self, point: Point) -> tuple[int, int]:
        column = (self.width - 2) / 2 + 2 * (point.x - self.centre.x) / self.scale
        row = (self.height - 1) / 2 - (point.y - self.centre.y) / self.scale
        return floor(column + 0.501), floor(row + 0.501)  # Halves round up, whatever the float.

    def label(self, point: Point, text: str, style: str) -> None:
        """It moves to the right rather than cover any part of another label."""
        column, row = self.cell(point)
        while any((column + offset, row) in self._labels for offset in range(len(text))):
            column += 1
        for offset, character in enumerate(text):
            self._labels[column + offset, row] = character, style

    def rows(self) -> list[Row]:
        grid = self.ground | self._labels
        lines = ([grid.get((x, y), _BLANK) for x in range(self.width)] for y in range(self.height))
        return [_merged(line) for line in lines]


def _merged(characters: list[Span]) -> Row:
    """One span for each run of characters in the same style."""
    runs = groupby(characters, key=itemgetter(1))
    return tuple(("".join(text for text, _ in run), style) for style, run in runs)
