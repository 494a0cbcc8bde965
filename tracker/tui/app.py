"""The Textual app: it hands each key to its one screen, in the order that they arrived.

Bindings, focus changes and modals take effect some time after their key, so keys typed ahead would
go to the wrong place. Here there are none: the screen has finished with a key before the next.
"""

import asyncio
import signal
from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from rich.console import RenderableType
from textual import events
from textual.app import App
from textual.binding import BindingType
from textual.geometry import Offset
from textual.screen import Screen
from textual.theme import Theme

from tracker.tui.widgets.pane import PaneWidget
from tracker.tui.widgets.stage import Stage

_SAME_AS = {
    "add": "+",
    "subtract": "-",
    "multiply": "*",
    "divide": "/",
    "decimal": ".",
    "equal": "=",
    "ctrl+j": "enter",
    "ctrl+m": "enter",
    "ctrl+h": "backspace",
    "ctrl+i": "tab",
    "shift+enter": "enter",
    "shift+backspace": "backspace",
    "shift+escape": "escape",
    "alt+b": "alt+left",
    "alt+f": "alt+right",
}
_MODIFIERS = ("shift", "control", "alt", "super", "hyper", "meta", "lock")
_SPACES = "\u00a0\u2007\u202f\u3000"  # Option+Space on a Mac types the first of these.


def _keys_of(event: events.Key) -> list[str]:
    """A printable key as its character, and any other by its name."""
    name, character = event.key, event.character
    if name in _SAME_AS:
        return [_SAME_AS[name]]
    if "_" in name and name.rpartition("_")[2] in _MODIFIERS:
        return []  # Shift, or the like, alone.
    if name.startswith(("ctrl+", "alt+")) or not character:
        return [name]
    if character in _SPACES:
        return [" "]
    # A joiner within an emoji is not printable, but is text.
    return list(character) if character.isprintable() or character == "\u200d" else [name]


class TrackerApp(App[None], inherit_bindings=False, inherit_css=False):
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = []
    TITLE = "Combat tracker"
    CSS_PATH = "app.tcss"

    def __init__(self, stage: Stage, own_themes: Sequence[Theme] = ()) -> None:
        super().__init__()
        self.stage = stage
        self.animation_level = "none"
        self._disable_tooltips = self._disable_notifications = True  # Their styles slow a launch.
        self._pressed_at: Offset | None = None  # Where the mouse's button went down.
        self._dragged: PaneWidget | None = None  # The pane whose scrollbar the mouse holds.
        for theme in own_themes:
            self.register_theme(theme)
        self._follow_theme()

    def get_default_screen(self) -> Stage:
        return self.stage

    def on_mount(self) -> None:
        self.set_interval(self.stage.tick_every, lambda: self.stage.guarded(self.stage.tick))
        if not self.is_headless:
            # The loop's own signal handling loses a signal that arrives amid a burst of keys.
            loop = asyncio.get_running_loop()
            signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(self.exit))

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            for key in _keys_of(event):
                self._act(self.stage.press, key)
        elif isinstance(event, events.Paste):
            self._act(self.stage.paste, event.text)
        elif isinstance(event, events.AppBlur | events.AppFocus):
            pass  # The prompt keeps the focus for good.
        elif not self._took_for_a_scrollbar(event):
            is_new = not event.is_forwarded  # Otherwise it has bubbled back from a widget.
            await super().on_event(event)
            if isinstance(event, events.MouseEvent) and is_new:
                self._follow_mouse(event)

    def _took_for_a_scrollbar(self, event: events.Event) -> bool:
        """Textual must not see a drag of the thumb, or it would select the text that it passes."""
        if not isinstance(event, events.MouseEvent) or event.is_forwarded:
            return False
        where, dragged = event.screen_offset, self._dragged
        self._dragged = None
        if isinstance(event, events.MouseDown):
            under = self.stage.widget_at(where)
            if isinstance(under, PaneWidget) and under.has_its_scrollbar_at(where):
                self._dragged = under
                under.grab_the_thumb(where)
        elif dragged and isinstance(event, events.MouseMove) and event.button:
            self._dragged = dragged
            dragged.drag_the_thumb(where)
        return self._dragged is not None

    def _follow_mouse(self, event: events.MouseEvent) -> None:
        """Textual has scrolled or selected by now. A click goes to the screen, as a key does."""
        if isinstance(event, events.MouseDown):
            self._pressed_at = event.screen_offset
        elif isinstance(event, events.MouseUp):
            pressed_at, self._pressed_at = self._pressed_at, None
            if pressed_at == event.screen_offset:
                self._act(self.stage.click, pressed_at)
            elif pressed_at is not None:
                self._act(self.stage.copy_selection)

    def _act(self, action: Callable[..., object], *arguments: object) -> None:
        self.stage.guarded(action, *arguments)
        self.stage.guarded(self._follow_theme)

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        """Textual's one way to the terminal. It has no public hook between making and sending."""
        self.stage.guarded(self.stage.before_a_frame)
        super()._display(screen, renderable)
        self.stage.guarded(self.stage.after_a_frame)

    def _follow_theme(self) -> None:
        wanted = self.stage.wanted_theme
        if wanted != self.theme and wanted in self.available_themes:
            self.theme = wanted
            self.stage.set_class(self.current_theme.ansi, "-own-colours")
