"""A frame of only the rows that a key has changed."""

from collections.abc import Iterable, Mapping

from rich.console import Console
from textual._compositor import Compositor, CompositorUpdate
from textual.geometry import Region
from textual.strip import Strip

from tracker.tui.widgets.cached import CachedWidget


class ChangedRows(CompositorUpdate):
    """The stage makes one for each frame that needs no new layout.

    Textual's own would cut every widget's rows at the edges of the others. Ours never overlap.
    """

    def __init__(self, rows: Mapping[CachedWidget, Iterable[int]], layout: Compositor) -> None:
        self._strips: list[tuple[int, int, Strip]] = []  # Each after its column and row.
        for widget, changed in rows.items():
            if widget in layout.visible_widgets:
                self._add(widget, changed, *layout.visible_widgets[widget])

    def _add(self, widget: CachedWidget, rows: Iterable[int], whole: Region, clip: Region) -> None:
        in_sight = whole.intersection(clip)
        strips = widget.render_lines(in_sight.translate(-whole.offset))
        wanted = {whole.y + row for row in rows}
        placed = zip(in_sight.line_range, strips, strict=False)
        self._strips += [(in_sight.x, y, strip) for y, strip in placed if y in wanted]

    def render_segments(self, console: Console) -> str:
        """Each strip follows the code that moves the cursor to its place."""
        return "".join(
            [f"\x1b[{y + 1};{x + 1}H{strip.render(console)}" for x, y, strip in self._strips]
        )
