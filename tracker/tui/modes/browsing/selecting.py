"""Selecting and marking combatants, and quitting."""

from tracker.tui.modes.base import on_key
from tracker.tui.state import ScreenState, Share


@on_key("down")
def select_next(state: ScreenState) -> None:
    state.step_selection(1)


@on_key("up")
def select_previous(state: ScreenState) -> None:
    state.step_selection(-1)


def _toggle(state: ScreenState, share: Share) -> None:
    who = state.someone()
    if state.marks.pop(who.id, None) != share:
        state.marks[who.id] = share


@on_key("mark")
def mark(state: ScreenState) -> None:
    _toggle(state, "full")


@on_key("half")
def mark_for_half(state: ScreenState) -> None:
    _toggle(state, "half")


@on_key("unmark")
def unmark(state: ScreenState) -> None:
    state.marks, state.selected_id, state.reacting_id = {}, state.session.encounter.turn, None


@on_key("quit")
def quit_tracker(state: ScreenState) -> None:
    state.quit()
