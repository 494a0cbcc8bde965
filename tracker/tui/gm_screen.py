"""The GM's screen: its widgets, and which of them show what after each key."""

import asyncio
import gc
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.geometry import Offset, Size
from textual.message import Message

from tracker.commands.scope import Environment
from tracker.session.session import Session
from tracker.storage.settings import Settings
from tracker.tui import arrangement
from tracker.tui.arrangement import Regions, Slot
from tracker.tui.fight_panes import FightPanes
from tracker.tui.modes.main import load_handlers
from tracker.tui.panes import chrome, log
from tracker.tui.router import Router
from tracker.tui.widgets.layout import Bar, Board
from tracker.tui.widgets.pane import PaneWidget
from tracker.tui.widgets.prompt_line import PromptLine
from tracker.tui.widgets.stage import Stage

_PUBLISH_AFTER = 0.015  # Seconds, in which the GM's own screen is drawn first.
_COUNT_AFTER_A_FRAME = 0.001  # Seconds, in which another thread sends it to the terminal.
_COUNT_AFTER_NO_FRAME = 0.03  # Seconds, after which a key is taken to have drawn nothing.
_GET_READY_AFTER = 0.2  # Seconds: after the first frame, and before the GM's first key.
_PROMPT_AND_FOOTER = 2  # Rows.
_IDS = {Slot.LIST: "initiative", Slot.DRAWING: "map"}


class GmScreen(Stage):
    tick_every: ClassVar[float] = 2.0
    AUTO_FOCUS = "PromptLine"

    class Heard(Message):
        """The players' page has news, or a simulation has."""

    class Counted(Message):
        """Odds have come from their thread."""

    def __init__(
        self,
        environment: Environment,
        session: Session | None,
        settings: Settings,
        guiding: bool = False,
    ) -> None:
        super().__init__()
        self.prompt = PromptLine()
        self.router = Router(environment, session, settings, self.prompt)
        self.router.saving_thread = ThreadPoolExecutor(1, "saving")
        self.state = self.router.state
        self.state.guiding = guiding
        self.state.wake = lambda: self.post_message(self.Heard())
        self.state.odds_have_come = lambda: self.post_message(self.Counted())
        self._counting_timer: asyncio.TimerHandle | None = None
        self.wanted_theme = settings.theme
        self._trouble = ""  # With the save, as last shown.
        self._terminal = Size(0, 0)
        self._header, self._notice, self._footer = Bar("header"), Bar("notice"), Bar("footer")
        self._widgets = {
            slot: PaneWidget(_IDS.get(slot, slot.name.lower()), takes_keys=slot is Slot.MODE)
            for slot in Slot
        }
        self._board = Board(*self._widgets.values())
        self._panes: FightPanes | None = None
        self._regions: Regions = {}
        self._with_sheets: Regions = {}  # The last that had any, which a page does not.

    def compose(self) -> ComposeResult:
        yield from (self._header, self._board, self._notice, self.prompt, self._footer)

    def on_mount(self) -> None:
        self.screen_layout_refresh_signal.subscribe(self, self._after_layout, immediate=True)
        self.set_timer(_GET_READY_AFTER, partial(self.guarded, self._get_ready))
        self._show()

    def _get_ready(self) -> None:
        """What the first key needs, and the first frame does not."""
        load_handlers()
        self.state.session.get_ready()
        if not self.app.is_headless:  # What is left now lasts, so later collections are brief.
            gc.collect()
            gc.freeze()
            self.set_interval(self.tick_every, self._collect_garbage)

    def _collect_garbage(self) -> None:
        """Between keys, so that a key seldom has to."""
        gc.collect()

    def on_unmount(self) -> None:
        self.state.stop_sharing()
        self.state.mode.on_leaving()
        self._hold_the_odds()
        if self.state.odds:
            self.state.odds.cancel()

    def on_gm_screen_heard(self) -> None:
        self.guarded(self.router.hear_the_phones)
        self.guarded(self._show)

    def on_gm_screen_counted(self) -> None:
        self.guarded(self._take_the_odds)

    def _take_the_odds(self) -> None:
        if self.state.odds_thread().collect(self.state.session):
            self._show()

    def _hold_the_odds(self) -> None:
        if self._counting_timer:
            self._counting_timer.cancel()
        if self.state.odds:
            self.state.odds.hold()

    def _count_the_odds_in(self, seconds: float) -> None:
        if self._counting_timer:
            self._counting_timer.cancel()
        if self.state.odds or self.state.session.uncounted:
            loop = asyncio.get_running_loop()
            self._counting_timer = loop.call_later(seconds, self.guarded, self._count_the_odds)

    def _count_the_odds(self) -> None:
        self.state.odds_thread().go_on(self.state.session)

    def _publish(self) -> None:
        if self.state.sharing:
            self.state.session.finish_saving()
            self.state.sharing.publish(self.state.session)

    def _after_layout(self, _: object) -> None:
        if self.app.size != self._terminal:
            self.guarded(self._show)

    # Keys and clicks

    def press(self, key: str) -> None:
        self._hold_the_odds()
        if self.selections:
            self.clear_selection()
        self.router.key(key)
        self._show()

    def paste(self, text: str) -> None:
        self.router.run(lambda: self.state.mode.paste(text))
        self._show()

    def click(self, where: Offset) -> None:
        widget = self.widget_at(where)
        if widget is self.prompt:
            self.prompt.click_at(where)
        elif widget is self._footer:
            if key := chrome.footer_key_at(self.state.mode.footer(), self._terminal.width, where.x):
                self.press(key)
        elif isinstance(widget, PaneWidget) and (action := widget.click_at(where)):
            self.router.run(action)
            self._show()

    def copy_selection(self) -> bool:
        if copied := super().copy_selection():
            self.state.say("Copied.")
            self._show_bars()
        return copied

    def before_a_frame(self) -> None:
        """The save is written while the frame is made, but nothing shows before it is on disk."""
        self.state.session.finish_saving()
        if (store := self.state.session.store) and store.problem not in self._trouble:
            self._show_bars()

    def after_a_frame(self) -> None:
        self._count_the_odds_in(_COUNT_AFTER_A_FRAME)

    def tick(self) -> None:
        if self.router.tick() or self.state.trouble() != self._trouble:
            self._show_bars()

    # Showing the state

    def _show(self) -> None:
        self.wanted_theme, self.finished = self.state.settings.theme, self.state.finished
        self._terminal = self.app.size
        self._hold_the_odds()
        self._count_the_odds_in(_COUNT_AFTER_NO_FRAME)
        if self.state.sharing:
            asyncio.get_running_loop().call_later(_PUBLISH_AFTER, self.guarded, self._publish)
        self._panes = FightPanes(self.state, self._terminal, self._panes)
        self._show_bars()

    def _show_bars(self) -> None:
        """The panes get the room that these leave."""
        state, width = self.state, self._terminal.width
        self._trouble = state.trouble()
        header = [chrome.header(state, width), *chrome.alarm(self._trouble, width)]
        notice, prompt = chrome.status(state, width)
        if state.mode is state.main and not state.message.text:
            notice = [*log.left_unsaid(state, arrangement.log_width(width), width), *notice]
        self._header.show(header)
        self._notice.show(notice)
        self.prompt.show(prompt)
        self._footer.show([chrome.footer(state.mode.footer(), width)])
        self._arrange(self._terminal.height - len(header) - len(notice) - _PROMPT_AND_FOOTER)

    def _arrange(self, height: int) -> None:
        if self._panes is None:
            return
        room, before = Size(self._terminal.width, max(height, 0)), self._regions
        self._regions = arrangement.arranged(room, self._panes.contents, self._with_sheets)
        self._with_sheets = self._regions if Slot.ACTOR in self._regions else self._with_sheets
        if self._regions != before:
            self._board.place({self._widgets[slot]: where for slot, where in self._regions.items()})
        for slot, widget in self._widgets.items():
            if slot in self._regions:
                widget.show(*self._panes.showing[slot], size=self._regions[slot].size)
            elif slot in before:
                widget.show(None)
