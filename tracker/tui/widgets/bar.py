"""Rows across the screen with no border: the header, notices and the footer."""

from collections.abc import Sequence
from typing import cast

from textual.geometry import Size
from textual.strip import Strip

from tracker.tui import cells
from tracker.tui.cells import Row
from tracker.tui.widgets.cached import CachedWidget
from tracker.tui.widgets.stage import Stage


class Bar(CachedWidget):
    """As tall as its rows."""

    ALLOW_SELECT = False

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self._rows: Sequence[Row] = ()

    def show(self, rows: Sequence[Row]) -> None:
        old, self._rows = self._rows, rows
        if old != rows:
            self.refresh(layout=len(old) != len(rows))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._rows)

    def render_line(self, y: int) -> Strip:
        row = self._rows[y] if y < len(self._rows) else ()
        return cast(Stage, self.screen).strip(cells.fit(row, self.outer_size.width))
