"""Which pane shows what after a key, and how much room each of them needs."""

from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING, NamedTuple

from textual.geometry import Size

from tracker.model.picture import Picture
from tracker.tui.arrangement import WIDE, Contents, Need, Slot
from tracker.tui.cells import Pane, View, Viewport
from tracker.tui.mode import Place
from tracker.tui.panes import log, picture, result, rolled_table
from tracker.tui.panes.initiative import InitiativeList
from tracker.tui.panes.sheets import sheet
from tracker.tui.state import ScreenState

if TYPE_CHECKING:
    from tracker.engine.run.resolution import Resolution

_MAP = Need(foremost=7, whole=10, weight=1)
_FOREMOST_OF_A_LIST, _FOREMOST_OF_A_TABLE = 12, 10
_AROUND_THE_LIST = 8  # Rows: its frame, the bars, and the least of a pane below it.


class Showing(NamedTuple):
    """As `PaneWidget.show` takes it."""

    view: View
    owner: object = None
    made_of: object = None


class _Sheet(NamedTuple):
    shown: sheet.Shown
    at_width: Callable[[int], sheet.Drawn]


class FightPanes:
    """Made after each key. It takes over from the `earlier` one whatever has not changed."""

    def __init__(self, state: ScreenState, terminal: Size, earlier: "FightPanes | None") -> None:
        self._state, mode, session = state, state.mode, state.session
        self._terminal, is_wide = terminal, terminal.width >= WIDE
        self._fight = session, session.revision, session.game
        self._now = self._fight, state.selected_id, dict(state.marks), state.reacting_id
        self._needs: dict[Slot, Callable[[int], Need]] = {}
        self.showing = {Slot.MODE: Showing(mode.pane, mode.pane_owner())}
        earlier = earlier if earlier and earlier._fight == self._fight else None
        self._sheets: dict[Slot, _Sheet] = earlier._sheets if earlier else {}
        self._list: InitiativeList
        if earlier and earlier._now == self._now:
            self._list = earlier._list
        else:
            self._list = InitiativeList(state, earlier._list if earlier else None)
        last = result.last_entry(session.log)
        is_latest = last is not None and last.id == session.log[-1].id
        self.contents = Contents(mode.place, self._needs, last is not None, is_latest)
        if mode.place is Place.PAGE:
            return
        self._add(Slot.LIST, Showing(self._list.pane, made_of=self._now), self._need_of_the_list)
        self._add_drawing(
            has_room_for_a_map=is_wide and mode.place in (Place.NOWHERE, Place.BUILDER)
        )
        self.showing[Slot.LOG] = Showing(partial(log.recent, state), made_of=self._fight)
        for slot, pane in ((Slot.RESULT, result.pane), (Slot.VERDICT, result.verdict_pane)):
            made_of = session.game, last
            self.showing[slot] = Showing(partial(pane, state, last), last and last.id, made_of)
        actor, other = sheet.in_view(state)
        if actor:
            self._add_sheet(Slot.ACTOR, actor)
        else:
            self._add(Slot.ACTOR, Showing(partial(sheet.nobodys_pane, state)), lambda _: Need(1, 2))
        if other:
            self._add_sheet(Slot.TARGET, other)

    def _add(self, slot: Slot, showing: Showing, need: Callable[[int], Need]) -> None:
        self.showing[slot], self._needs[slot] = showing, cache(need)

    def _need_of_the_list(self, width: int) -> Need:
        rows = self._list.needs(width, most=self._terminal.height - _AROUND_THE_LIST)
        return Need(min(rows, _FOREMOST_OF_A_LIST), rows, weight=3)

    def _add_sheet(self, slot: Slot, shown: sheet.Shown) -> None:
        state, session = self._state, self._state.session
        if slot not in self._sheets or self._sheets[slot].shown != shown:
            draw = partial(sheet.drawn, session.encounter, session.game, shown)
            self._sheets[slot] = _Sheet(shown, cache(draw))
        at = self._sheets[slot].at_width

        def need(width: int) -> Need:
            drawn = at(width)
            return Need(drawn.foremost, drawn.needs, details=drawn.details)

        def pane(view: Viewport) -> Pane:
            return sheet.pane(state, shown, at(view.width), view)

        made_of = self._fight, shown, state.mode is state.main, shown.who is state.selected
        self._add(slot, Showing(pane, shown.who.id, made_of), need)

    def _add_drawing(self, has_room_for_a_map: bool) -> None:
        state, under_way = self._state, self._state.mode.resolution()
        drawing = _drawing_of(under_way) if under_way else None
        view: View
        encounter = state.session.encounter
        if under_way and under_way.aiming and under_way.aiming.area and not drawing:
            encounter, has_room_for_a_map = under_way.encounter, True
        if isinstance(drawing, Picture):
            view, need = partial(picture.pane, drawing), Need(*picture.rows_needed(drawing))
        elif drawing:
            view, rows = partial(rolled_table.pane, *drawing), len(drawing.table.rows)
            need = Need(min(rows, _FOREMOST_OF_A_TABLE), rows)
        elif has_room_for_a_map and any(who.position for who in encounter.combatants):
            from tracker.tui.panes import battle_map  # Most tables move real figures.

            view, need = partial(battle_map.small_pane, state, encounter), _MAP
        else:
            return
        made_of = (
            self._now,
            drawing,
            encounter.blast,
            under_way and (under_way.aiming, under_way.using),
        )
        self._add(Slot.DRAWING, Showing(view, made_of=made_of), lambda width: need)


def _drawing_of(under_way: "Resolution") -> Picture | result.Rolled | None:
    """The table that is being rolled on. Once play has gone past it, any picture comes first."""
    steps = under_way.steps
    rolled = [result.Rolled(step.table, step.row) for step in steps.begun if step.table]
    if steps.in_hand.table:
        return rolled[-1]
    return under_way.picture or (rolled[-1] if rolled else None)
