"""What stands around the panes: bars, and what holds several panes."""

from collections.abc import Mapping, Sequence
from typing import cast

from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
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
        if len(old) != len(rows):
            self.refresh(layout=True)
        elif old != rows:
            cast(Stage, self.screen).repaint(self, range(len(rows)))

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


class _AsPlaced(Layout):
    def __init__(self) -> None:
        self.regions: Mapping[Widget, Region] = {}

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        placed = (child for child in children if child in self.regions)
        return [WidgetPlacement(self.regions[x], NULL_OFFSET, NULL_SPACING, x) for x in placed]


class Board(_Group):
    """Its children stand where they are put."""

    def __init__(self, *children: Widget) -> None:
        super().__init__(*children)
        self._as_placed = _AsPlaced()

    @property
    def layout(self) -> Layout:
        return self._as_placed

    def place(self, regions: Mapping[Widget, Region]) -> None:
        self._as_placed.regions = regions
        # Textual forgets how a widget has placed its children only when one of those asks it to.
        self.children[0].refresh(layout=True)
