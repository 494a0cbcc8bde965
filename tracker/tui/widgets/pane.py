"""A framed pane that asks a function for the rows in sight, and repaints those that differ."""

from typing import cast

from rich.cells import cell_len
from rich.segment import Segment
from textual.geometry import Offset, Region, Size
from textual.selection import Selection
from textual.strip import Strip

from tracker.tui import cells, frame
from tracker.tui.cells import Click, Pane, Row, View, Viewport
from tracker.tui.widgets.cached import CachedWidget
from tracker.tui.widgets.stage import Stage

_WHEEL_STEP = 2


class PaneWidget(CachedWidget):
    """It lasts as long as the screen, which gives it a view after each key.

    The view scrolls by whatever suits it, such as whole log entries. `pane.top` counts those, and
    the scrollbar and the wheel move it.
    """

    ALLOW_SELECT = True

    def __init__(self, id: str, takes_keys: bool = False) -> None:
        super().__init__(id=id)
        self.display = False
        self.pane = Pane("", ())
        self._border_ink = "active-border" if takes_keys else "border"
        self._view: View | None = None
        self._owner: object = None
        self._made_of: object = None
        self._drawn_for = Size(0, 0)
        self._size_to_come: Size | None = None
        self._follows_keys = True  # Until the mouse scrolls it.
        self._rows: list[Row] = []  # Those in sight, as wide as the inside.
        self._lines: list[Row] = []  # The same with the frame around them.
        self._strips: dict[Row, Strip] = {}  # For each of the lines.
        self._thumb_held_at = 0  # While it is dragged: the row of the thumb that the mouse holds.

    def show(
        self,
        view: View | None,
        owner: object = None,
        made_of: object = None,
        size: Size | None = None,
    ) -> None:
        """With another `owner`, it starts at the top. With no view, it is not displayed.

        A view that says what it is `made_of` is not asked again until that differs. With the `size`
        that it is about to get, it is drawn only once.
        """
        self._size_to_come = size
        was_made_of, self._made_of = self._made_of, view and made_of and (owner, made_of, size)
        if self._made_of and self._made_of == was_made_of and self._follows_keys:
            return
        if (view is None) != (self._view is None):
            self.display = view is not None
        if owner != self._owner:
            self.pane, self._owner = self.pane._replace(top=0), owner
        self._view, self._follows_keys = view, True
        self._draw(self.pane.top)

    def _draw(self, top: int) -> None:
        size = self._size_to_come or self.outer_size
        is_resized = self._drawn_for != size
        self._drawn_for = size
        if self._view is None or not size.area:
            return
        width, height = max(size.width - 2 * frame.SIDE, 1), max(size.height - frame.ENDS, 1)
        self.pane = self._view(Viewport(width, height, top, self._follows_keys))
        self._rows = [cells.fit(row, width) for row in self.pane.rows[:height]]
        self._rows += [cells.fit((), width)] * (height - len(self._rows))
        old = self._lines
        self._lines = frame.around(self.pane, self._rows, size.width, self._border_ink)
        if is_resized or len(old) != len(self._lines):
            self.refresh()  # Its size may change back before Textual has seen that it changed.
        elif changed := [y for y, line in enumerate(self._lines) if line != old[y]]:
            cast(Stage, self.screen).repaint(self, changed)

    def fit_to_size(self) -> None:
        if self._drawn_for != (self._size_to_come or self.outer_size):
            cast(Stage, self.screen).guarded(self._draw, self.pane.top)

    # The mouse

    def click_at(self, where: Offset) -> Click | None:
        """`where` is on the screen."""
        return self.pane.clicks.get(where.y - self.content_region.y, self.pane.click_elsewhere)

    def has_its_scrollbar_at(self, where: Offset) -> bool:
        inside = self.content_region
        is_beside = where.x == inside.right and where.y in inside.line_range
        return is_beside and self.pane.last_top > 0

    def _scroll_by_mouse(self, top: int) -> None:
        top = max(0, min(top, self.pane.last_top))
        if top != self.pane.top:
            self._follows_keys = False
            cast(Stage, self.screen).guarded(self._draw, top)

    def on_mouse_scroll_down(self) -> None:
        self._scroll_by_mouse(self.pane.top + _WHEEL_STEP)

    def on_mouse_scroll_up(self) -> None:
        self._scroll_by_mouse(self.pane.top - _WHEEL_STEP)

    def grab_the_thumb(self, where: Offset) -> None:
        """Beside the thumb, that brings the thumb's middle to the mouse."""
        thumb, row = frame.thumb_of(self.pane, len(self._rows)), where.y - self.content_region.y
        if row in thumb:
            self._thumb_held_at = row - thumb.start
        else:
            self._thumb_held_at = len(thumb) // 2
            self.drag_the_thumb(where)

    def drag_the_thumb(self, where: Offset) -> None:
        start = where.y - self.content_region.y - self._thumb_held_at
        self._scroll_by_mouse(frame.top_with_thumb_at(self.pane, len(self._rows), start))

    # Painting

    def render_lines(self, crop: Region) -> list[Strip]:
        self.fit_to_size()
        return super().render_lines(crop)

    def paint(self, size: Size) -> list[Strip]:
        stage, known = cast(Stage, self.screen), self._strips
        has_a_frame = size.width > 2 * frame.SIDE and size.height == len(self._lines)
        if not has_a_frame or size != self._drawn_for:
            return stage.paint(size)
        strips = [known.get(line) or stage.strip(line, size.width) for line in self._lines]
        self._strips = dict(zip(self._lines, strips, strict=True))
        if selection := self.text_selection:
            for y, row in enumerate(self._rows):
                if span := selection.get_span(y):
                    strips[y + 1] = self._highlighted(strips[y + 1], cells.plain(row), *span)
        return strips

    def _highlighted(self, line: Strip, text: str, start: int, end: int) -> Strip:
        first, last = cell_len(text[:start]), cell_len(text if end < 0 else text[:end])
        before = line.crop(0, frame.SIDE + first)
        chosen = line.crop(frame.SIDE + first, frame.SIDE + last)
        style = self.screen.get_component_rich_style("screen--selection")
        highlighted = Strip(Segment.apply_style(chosen, post_style=style))
        return Strip.join([before, highlighted, line.crop(frame.SIDE + last)])

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._strips = {}

    def render_line(self, y: int) -> Strip:
        """Only the mouse asks for this, to learn which character it is over."""
        row = self._rows[y] if y < len(self._rows) else ()
        return cast(Stage, self.screen).strip(row).apply_offsets(0, y)

    def get_selection(self, selection: Selection) -> tuple[str, str] | None:
        text = "\n".join(cells.plain(row).rstrip() for row in self._rows)
        return selection.extract(text.rstrip("\n")), "\n"
