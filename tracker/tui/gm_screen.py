"""The GM's screen: its widgets, and which of them show what after each key."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.geometry import Offset
from textual.message import Message
from textual.widget import Widget

from tracker.commands.scope import Environment
from tracker.model.picture import Picture
from tracker.session.session import Session
from tracker.storage.settings import Settings
from tracker.tui import frame
from tracker.tui.cells import Pane, View, Viewport
from tracker.tui.mode import Place
from tracker.tui.modes.main import load_handlers
from tracker.tui.panes import (
    battle_map,
    chrome,
    initiative,
    log,
    picture,
    result,
    rolled_table,
    sheet,
)
from tracker.tui.router import Router
from tracker.tui.state import ScreenState
from tracker.tui.widgets.layout import Bar, Column, Row, share_height
from tracker.tui.widgets.pane import PaneWidget
from tracker.tui.widgets.prompt_line import PromptLine
from tracker.tui.widgets.stage import Stage

if TYPE_CHECKING:
    from tracker.engine.run.resolution import Resolution

Drawing = Picture | result.Rolled

_WIDE = 110
_PUBLISH_AFTER = 0.015  # Seconds, in which the GM's own screen is drawn first.
_COUNT_AFTER_A_FRAME = 0.001  # Seconds, in which another thread sends it to the terminal.
_COUNT_AFTER_NO_FRAME = 0.03  # Seconds, after which a key is taken to have drawn nothing.
_GET_READY_AFTER = 0.2  # Seconds: after the first frame, and before the GM's first key.
_LEAST_MAP = 11
_LEAST_SHEETS = 8  # For the two of them, under a picture.


class GmScreen(Stage):
    tick_every: ClassVar[float] = 2.0
    AUTO_FOCUS = "PromptLine"

    class Heard(Message):
        """The players' page has news."""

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
        self._width = 0

        self._header, self._notice, self._footer = Bar("header"), Bar("notice"), Bar("footer")
        self._initiative, self._map = PaneWidget("initiative"), PaneWidget("map")
        self._actor, self._target = PaneWidget("actor"), PaneWidget("target")
        self._result, self._verdict = PaneWidget("result"), PaneWidget("verdict")
        self._log = PaneWidget("log")
        self._of_the_mode = {
            place: PaneWidget(place.name.lower(), takes_keys=True)
            for place in (Place.BUILDER, Place.ACROSS, Place.PAGE)
        }
        self._order = Column(self._initiative, self._map, id="order")
        self._sheets = Column(self._actor, self._target, id="sheets")
        self._people = Row(self._order, self._sheets, self._of_the_mode[Place.ACROSS], id="people")
        self._table = Column(self._people, self._verdict, self._log, id="table")

    def compose(self) -> ComposeResult:
        builder, page = self._of_the_mode[Place.BUILDER], self._of_the_mode[Place.PAGE]
        yield self._header
        yield Row(self._table, builder, self._result, page, id="body")
        yield from (self._notice, self.prompt, self._footer)

    def on_mount(self) -> None:
        self.screen_layout_refresh_signal.subscribe(self, self._after_layout, immediate=True)
        self.set_timer(_GET_READY_AFTER, partial(self.guarded, self._get_ready))
        self._show()

    def _get_ready(self) -> None:
        """What the first key needs, and the first frame does not."""
        load_handlers()
        self.state.session.get_ready()

    def on_unmount(self) -> None:
        self.state.stop_sharing()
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
        self.guarded(self._show if self.app.size.width != self._width else self._follow_layout)

    def _follow_layout(self) -> None:
        self._show_bars()
        self._share_heights()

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
            if key := chrome.footer_key_at(self.state.mode.footer(), self._width, where.x):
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
        self._width = self.app.size.width
        self._hold_the_odds()
        self._count_the_odds_in(_COUNT_AFTER_NO_FRAME)
        if self.state.sharing:
            asyncio.get_running_loop().call_later(_PUBLISH_AFTER, self.guarded, self._publish)
        mode, wide = self.state.mode, self._width >= _WIDE
        self.set_class(not wide, "-narrow")
        self._show_bars()
        for place, widget in self._of_the_mode.items():
            widget.show(mode.pane if mode.place is place else None, mode.pane_owner())
        _display(self._table, mode.place is not Place.PAGE)
        shows_result = wide and mode.place is Place.NOWHERE
        last = result.last_entry(self.state.session.log)
        now = self.state.fingerprint()
        self._result.show(self._view(result.pane, shows_result), last and last.id, now)
        if mode.place is not Place.PAGE:
            self._show_people(wide, now)
            room_below = wide or mode.place is Place.NOWHERE
            self._verdict.show(self._view(result.verdict_pane, room_below and not wide and last))
            self._log.show(self._view(log.recent, room_below), made_of=now)
            self._share_heights()

    def _show_people(self, wide: bool, now: object) -> None:
        state, place = self.state, self.state.mode.place
        under_way = state.mode.resolution()
        squeezed = place is Place.BUILDER and not wide
        drawing = _drawing_of(under_way) if under_way else None
        if squeezed != self._people.has_class("-stacked"):
            self._people.set_class(squeezed, "-stacked")
            self._order.styles.height = self._sheets.styles.height = None
        _display(self._order, not squeezed or drawing is not None)
        self._initiative.show(self._view(initiative.pane, not squeezed), made_of=now)
        under_the_list = self._under_the_list(drawing, wide and place is not Place.ACROSS)
        self._map.show(under_the_list, made_of=(now, drawing))
        _display(self._sheets, place is not Place.ACROSS)
        if place is not Place.ACROSS:
            actor, other = sheet.in_view(state)
            of_the_actor = partial(sheet.actors_pane, state, actor)
            of_the_other = other and partial(sheet.others_pane, state, other)
            self._actor.show(of_the_actor, actor and actor.id, (now, actor))
            self._target.show(of_the_other, other and other.who.id, (now, other))

    def _under_the_list(self, drawing: Drawing | None, room_for_map: bool) -> View | None:
        if isinstance(drawing, Picture):
            return partial(picture.pane, drawing)
        if drawing:
            return partial(rolled_table.pane, *drawing)
        anyone_placed = any(who.position for who in self.state.session.encounter.combatants)
        return self._view(battle_map.small_pane, room_for_map and anyone_placed)

    def _view(self, pane: Callable[[ScreenState, Viewport], Pane], wanted: object) -> View | None:
        return partial(pane, self.state) if wanted else None

    def _show_bars(self) -> None:
        state, width = self.state, self._width
        self._trouble = state.trouble()
        self._header.show([chrome.header(state, width), *chrome.alarm(self._trouble, width)])
        notice, prompt = chrome.status(state, width)
        if state.mode is state.main and not state.message.text:
            notice = [*log.left_unsaid(state, self._log_width, width), *notice]
        self._notice.show(notice)
        self.prompt.show(prompt)
        self._footer.show([chrome.footer(state.mode.footer(), width)])

    @property
    def _log_width(self) -> int:
        """Within its frame. Before it is laid out, it is taken to have the whole screen."""
        return (self._log.outer_size.width or self._width) - 2 * frame.SIDE

    def _share_heights(self) -> None:
        """No pane is left with room to spare beside one that is cut short."""
        room = self._people.outer_size.height
        if self._people.has_class("-stacked") and self._order.display:
            drawing = min(_needs(self._map), room - _LEAST_SHEETS)
            share_height(room, {self._order: drawing, self._sheets: room - drawing})
        elif self._map.display and self._initiative.display:
            listed = _needs(self._initiative)
            below = max(room - listed, _LEAST_MAP, min(_needs(self._map), room * 2 // 3))
            share_height(room, {self._initiative: room - below, self._map: below})
        if self._target.display:
            needs: dict[Widget, int] = {each: _needs(each) for each in (self._actor, self._target)}
            room = self._sheets.outer_size.height
            left = max(room - self._actor.pane.insists_on - frame.ENDS, _LEAST_SHEETS // 2)
            if self._actor.pane.insists_on:
                needs[self._target] = min(needs[self._target], left)
            share_height(room, needs)


def _drawing_of(under_way: "Resolution") -> Drawing | None:
    """The table that is being rolled on. Once play has gone past it, any picture comes first."""
    steps = under_way.steps
    rolled = [result.Rolled(step.table, step.row) for step in steps.begun if step.table]
    if steps.in_hand.table:
        return rolled[-1]
    return under_way.picture or (rolled[-1] if rolled else None)


def _needs(widget: PaneWidget) -> int:
    widget.fit_to_size()
    return widget.pane.needs + frame.ENDS


def _display(widget: Widget, displayed: bool) -> None:
    if widget.display != displayed:
        widget.display = displayed
