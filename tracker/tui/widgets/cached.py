"""A widget that is not painted again until it changes."""

from typing import Self

from textual.filter import ANSIToTruecolor
from textual.geometry import Region, Size
from textual.reactive import reactive
from textual.strip import Strip
from textual.widget import Widget


class CachedWidget(Widget):
    """Whenever any widget changes, Textual asks every widget on the screen for all its lines.

    This one answers with those that it gave last time, until it is refreshed or resized.
    """

    # Textual never scrolls it, so a new size needs no second layout.
    virtual_size = reactive(Size(0, 0), layout=False, repaint=False)

    _painted: tuple[Region, list[Strip]] | None = None
    wants_layout = False  # Since its screen was last laid out.

    def refresh(
        self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False
    ) -> Self:
        self.forget_its_lines()
        self.wants_layout |= layout
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def forget_its_lines(self) -> None:
        self._painted = None

    def render_lines(self, crop: Region) -> list[Strip]:
        whole = self.outer_size.region
        if self._painted is None or self._painted[0] != whole:
            self._painted = whole, self._filtered(self.paint(whole.size))
        if crop == whole:
            return self._painted[1]
        return [strip.crop(crop.x, crop.right) for strip in self._painted[1][crop.y : crop.bottom]]

    def paint(self, size: Size) -> list[Strip]:
        """All its lines, complete with their colours. Textual adds no border or background."""
        return [self.render_line(y) for y in range(size.height)]

    def _filtered(self, strips: list[Strip]) -> list[Strip]:
        """As for NO_COLOR. A theme's colours need no turning into true colours."""
        for each in self.get_line_filters():
            if not isinstance(each, ANSIToTruecolor):
                paper = self.screen.styles.background
                strips = [strip.apply_filter(each, paper) for strip in strips]
        return strips

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self.forget_its_lines()
