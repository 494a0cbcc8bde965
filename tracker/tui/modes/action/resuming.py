"""Going on with an action that was left half finished, or that Esc dropped."""

from tracker.errors import Refused
from tracker.model.request import Request
from tracker.session.builder import Builder
from tracker.session.unfinished import Unfinished
from tracker.tui.modes.action import correcting
from tracker.tui.modes.action.submitting import open_builder, submit
from tracker.tui.modes.base import on_key
from tracker.tui.state import ScreenState


def at_opening(state: ScreenState, left: Unfinished) -> None:
    undo = state.keymap.key("undo")
    if left.dropped or left.outdated:
        state.dropped = left._replace(dropped=True)
        why = "the fight has moved on since" if left.outdated else "it was dropped"
        state.say(f"An action was left unfinished, but {why}: {undo} brings it back.", "warn")
        return
    try:
        _go_on(state, left)
        state.say("This action was left unfinished. Esc drops it.")
    except Refused as why:
        state.say(f"An action was left unfinished, and cannot go on: {why}", "warn")


@on_key("undo")
def undo(state: ScreenState) -> None:
    """Esc is taken back before anything else is."""
    if (dropped := state.dropped) is None:
        submit(state, Request("undo"))
        return
    state.dropped = None
    _go_on(state, dropped)


def _go_on(state: ScreenState, action: Unfinished) -> None:
    session = state.session
    *earlier, request = map(session.stamped, action.steps)
    try:
        if action.amends is None:
            context = session.rehearse(request, action.pace)
            mode = open_builder(state, Builder(session.rehearse, request, context, earlier))
        else:
            mode = correcting.open_builder(state, action.amends, request, earlier)
    except (LookupError, TypeError, ValueError, AttributeError):
        raise Refused("its file cannot be read") from None
    mode.take_up(action)
