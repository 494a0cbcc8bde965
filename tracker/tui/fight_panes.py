"""Which pane shows what after a key, and how much room each of them needs."""

from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING, NamedTuple

from tracker.model.picture import Picture
from tracker.tui.arrangement import Contents, Need, Slot
from tracker.tui.cells import View
from tracker.tui.mode import Place
from tracker.tui.panes import battle_map, log, picture, result, rolled_table
from tracker.tui.panes.initiative import InitiativeList
from tracker.tui.panes.sheets import sheet
from tracker.tui.state import ScreenState

if TYPE_CHECKING:
    from tracker.engine.run.resolution import Resolution

_MAP = Need(foremost=7, whole=10, weight=1)
_FOREMOST_OF_A_LIST, _FOREMOST_OF_A_TABLE = 12, 10


class Showing(NamedTuple):
    """As `PaneWidget.show` takes it."""

    view: View
    owner: object = None
    made_of: object = None


class FightPanes:
    """Made after each key. It takes over from the `earlier` one whatever has not changed."""

    def __init__(self, state: ScreenState, is_wide: bool, earlier: "FightPanes | None") -> None:
        self._state, self._now, mode = state, state.fingerprint(), state.mode
        self._needs: dict[Slot, Callable[[int], Need]] = {}
        self.showing = {Slot.MODE: Showing(mode.pane, mode.pane_owner())}
        is_as_it_was = earlier is not None and earlier._now == self._now
        self._list: InitiativeList = (
            earlier._list if earlier and is_as_it_was else InitiativeList(state)
        )
        last, entries = result.last_entry(state.session.log), state.session.log
        is_latest = last is not None and last.id == entries[len(entries) - 1].id
        self.contents = Contents(mode.place, self._needs, last is not None, is_latest)
        if mode.place is Place.PAGE:
            return
        self._add(Slot.LIST, Showing(self._list.pane, made_of=self._now), self._need_of_the_list)
        self._add_drawing(
            has_room_for_a_map=is_wide and mode.place in (Place.NOWHERE, Place.BUILDER)
        )
        self.showing[Slot.LOG] = Showing(partial(log.recent, state), made_of=self._now)
        self.showing[Slot.RESULT] = Showing(
            partial(result.pane, state), last and last.id, self._now
        )
        self.showing[Slot.VERDICT] = Showing(partial(result.verdict_pane, state), made_of=self._now)
        actor, other = sheet.in_view(state)
        self._add_sheet(Slot.ACTOR, actor)
        if other:
            self._add_sheet(Slot.TARGET, other)

    def _add(self, slot: Slot, showing: Showing, need: Callable[[int], Need]) -> None:
        self.showing[slot], self._needs[slot] = showing, cache(need)

    def _need_of_the_list(self, width: int) -> Need:
        rows = self._list.needs(width)
        return Need(min(rows, _FOREMOST_OF_A_LIST), rows, weight=3)

    def _add_sheet(self, slot: Slot, shown: sheet.Shown | None) -> None:
        state, session = self._state, self._state.session

        def need(width: int) -> Need:
            if shown is None:
                return Need(1, 2)
            drawn = sheet.drawn(session.encounter, session.game, shown, width)
            return Need(drawn.foremost, drawn.needs, details=drawn.details)

        made_of = self._now, shown, state.mode is state.main
        self._add(
            slot, Showing(partial(sheet.pane, state, shown), shown and shown.who.id, made_of), need
        )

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
