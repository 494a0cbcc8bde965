"""What the GM's screen and the players' screen share."""

import asyncio
from collections.abc import Callable, Iterable
from typing import ClassVar, cast

from rich.console import RenderableType
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.color import Color
from textual.geometry import Offset, Region, Size
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from tracker.tui.cells import Row
from tracker.tui.widgets.cached import CachedWidget
from tracker.tui.widgets.changed_rows import ChangedRows

_INKS = (
    "bold dim faint assumed struck reverse key title party good warn bad band selected paper "
    "border active-border scrollbar underline italic foe zone blast"
)


class Stage(Screen[None], CachedWidget, inherit_bindings=False):
    """The app's one screen. It takes every key, and turns rows of text into Textual's strips."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {f"ink--{name}" for name in _INKS.split()}
    tick_every: ClassVar[float]

    def __init__(self) -> None:
        super().__init__()
        self.wanted_theme = ""
        self.finished = False
        self.failure: Exception | None = None  # Reported once the terminal is itself again.
        self._inks: dict[str, Style] = {}
        self._widgets_on_it: list[CachedWidget] = []
        self._changed_rows: dict[CachedWidget, set[int]] = {}  # Since the last frame.

    def guarded(self, work: Callable[..., object], *arguments: object) -> None:
        """For each key, timer and drawing. A failure ends the app, as quitting does."""
        if self.finished or self.failure:
            return
        try:
            work(*arguments)
        except Exception as error:
            self.failure = error
        if self.finished or self.failure:
            self.app.exit()

    def press(self, key: str) -> None:
        raise NotImplementedError

    def tick(self) -> None:
        raise NotImplementedError

    def repaint(self, widget: CachedWidget, rows: Iterable[int]) -> None:
        """As `widget.refresh`, whose message would pass through three queues on its way here."""
        widget.forget_its_lines()
        if not widget.outer_size.area:
            return  # It is yet to be laid out.
        if not self._changed_rows:  # Keys that were typed ahead share a frame.
            asyncio.get_running_loop().call_soon(self.guarded, self._make_a_frame)
        self._changed_rows.setdefault(widget, set()).update(rows)

    def _make_a_frame(self) -> None:
        changed, self._changed_rows = self._changed_rows, {}
        if self.app._batch_count or any(each.wants_layout for each in self._widgets_on_it):
            for widget, rows in changed.items():  # For the frame that the layout ends in.
                x, top, width, _ = widget.region
                self._compositor._dirty_regions.update(Region(x, top + y, width, 1) for y in rows)
            self.refresh(layout=True, repaint=False)
        elif self.is_current:
            self.app._display(self, cast(RenderableType, ChangedRows(changed, self._compositor)))

    def on_mount(self) -> None:
        self._widgets_on_it = self.walk_children(CachedWidget)
        self.screen_layout_refresh_signal.subscribe(self, self._note_the_layout, immediate=True)

    def _note_the_layout(self, _: object) -> None:
        for each in self._widgets_on_it:
            each.wants_layout = False

    def before_a_frame(self) -> None:
        """Called when a frame has been made, before any of it goes to the terminal."""

    def after_a_frame(self) -> None:
        """Called once it is on its way there."""

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        """It comes only at launch. Textual's own handler would style and send all of it twice."""
        event.prevent_default()
        self.stack_updates += 1

    def paste(self, text: str) -> None:
        pass

    def click(self, where: Offset) -> None:
        pass

    def copy_selection(self) -> bool:
        """False if no text is selected."""
        if text := self.get_selected_text():
            self.app.copy_to_clipboard(text)
        return bool(text)

    def widget_at(self, where: Offset) -> Widget | None:
        return next((widget for widget, _ in self.get_widgets_at(*where)), None)

    # Colours

    def paint(self, size: Size) -> list[Strip]:
        """Bare paper, which shows where no widget covers it."""
        return [Strip.blank(size.width, self.ink(""))] * size.height

    def strip(self, row: Row, width: int | None = None) -> Strip:
        """A `width` that is known already saves measuring it."""
        return Strip([Segment(words, self.ink(names)) for words, names in row], width)

    def ink(self, names: str) -> Style:
        """For a span's names of styles, such as `warn bold`."""
        if names not in self._inks:
            paper = self.styles.background
            style = Style(color=self.styles.color.rich_color, bgcolor=paper.rich_color)
            self._inks[names] = sum((self._one_ink(name, paper) for name in names.split()), style)
        return self._inks[names]

    def _one_ink(self, name: str, paper: Color) -> Style:
        rules = self.get_component_styles(f"ink--{name}")
        colour, background = (
            (paper + value).rich_color if rules.has_rule(rule) else None
            for rule, value in (("color", rules.color), ("background", rules.background))
        )
        return rules.text_style + Style(color=colour, bgcolor=background)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._inks = {}
