"""What stands around the panes: bars, rows and columns, and how a column shares its height."""

from collections.abc import Sequence
from typing import cast

from textual.geometry import Size
from textual.strip import Strip
from textual.widget import Widget

from tracker.tui import cells
from tracker.tui.widgets.cached import CachedWidget
from tracker.tui.widgets.stage import Stage


class Bar(CachedWidget):
    """Rows across the screen with no border: the header, a notice or the footer."""

    ALLOW_SELECT = False

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self._rows: Sequence[cells.Row] = ()

    def show(self, rows: Sequence[cells.Row]) -> None:
        old, self._rows = self._rows, rows
        if old != rows:
            self.refresh(layout=len(old) != len(rows))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._rows)

    def render_line(self, y: int) -> Strip:
        row = self._rows[y] if y < len(self._rows) else ()
        return cast(Stage, self.screen).strip(cells.fit(row, self.outer_size.width))


class _Group(CachedWidget):
    """Its children cover it."""

    def paint(self, size: Size) -> list[Strip]:
        """None, or Textual would cut each of them up at every frame, only to throw it away."""
        return []


class Row(_Group):
    """Its children stand side by side."""


class Column(_Group):
    """Its children stand one above the other."""


def _shares(room: int, needs: Sequence[int]) -> list[int]:
    """Whoever needs less than an equal share gets just that, unless all have room to spare."""
    given, left = [0] * len(needs), room
    for done, place in enumerate(sorted(range(len(needs)), key=lambda place: needs[place])):
        given[place] = min(needs[place], left // (len(needs) - done))
        left -= given[place]
    spare, odd = divmod(left, len(needs))
    return [height + spare + (1 if place < odd else 0) for place, height in enumerate(given)]


def share_height(room: int, needs: dict[Widget, int]) -> None:
    """Nothing moves unless that would show more, so that the panes keep still from key to key."""
    if len(needs) < 2 or room < 1:
        return
    wanted = _shares(room, list(needs.values()))

    def shown(heights: Sequence[int]) -> list[int]:
        return [min(pair) for pair in zip(heights, needs.values(), strict=True)]

    if shown([widget.outer_size.height for widget in needs]) != shown(wanted):
        for widget, height in zip(needs, wanted, strict=True):
            widget.styles.height = f"{max(height, 1)}fr"
