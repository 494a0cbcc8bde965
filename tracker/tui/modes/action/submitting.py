"""Giving the session a request, and going on with one that was left half finished."""

from tracker.commands.context import CommandContext
from tracker.errors import Refused
from tracker.model.request import Pace, Request
from tracker.session.builder import Builder
from tracker.session.unfinished import Unfinished
from tracker.storage import places
from tracker.tui.modes.action import correcting
from tracker.tui.modes.action.builder import BuilderMode
from tracker.tui.modes.base import A_SHEETS_FORM, THE_SUMMARY, on_key
from tracker.tui.state import ScreenState


def submit(state: ScreenState, request: Request, pace: Pace = Pace.STEP_BY_STEP) -> None:
    """A new request, from a key or from a line."""
    _carry_on(state, request.with_asking(state.asking(building=pace is Pace.STEP_BY_STEP)), pace)


def _open_builder(state: ScreenState, builder: Builder) -> BuilderMode:
    def finish(request: Request, pace: Pace) -> None:
        _carry_on(state, request, pace, rehearsed=mode.builder.context)

    mode = state.mode = BuilderMode(state, builder, finish)
    return mode


def _carry_on(
    state: ScreenState, request: Request, pace: Pace, rehearsed: CommandContext | None = None
) -> None:
    session = state.session
    was_over = session.encounter.over
    outcome = session.submit(request, pace, rehearsed=rehearsed)
    if outcome.unfinished:
        begun, context = outcome.unfinished
        _open_builder(state, Builder(session.rehearse, session.stamped(begun), context))
    elif outcome.correction:
        correcting.work_out(state, outcome.correction)
    elif outcome.entry is None:  # Otherwise the log shows what happened.
        state.say(outcome.message)
    elif session.encounter.over and not was_over:
        state.invoke(THE_SUMMARY, of_the_library=outcome.entry.hints)
    elif was_over and outcome.entry.kind.rpartition(".")[2] == state.step_from_the_summary:
        state.invoke(THE_SUMMARY, just_done=outcome.entry.text)
    else:
        state.step_from_the_summary = ""


def resume(state: ScreenState, left: Unfinished) -> None:
    undo, what = state.keymap.key("undo"), "action" if left.cell is None else "sheet"
    one = "An action" if left.cell is None else "A sheet"
    if left.dropped or left.outdated:
        state.dropped = left._replace(dropped=True)
        why = "the fight has moved on since" if left.outdated else "it was dropped"
        state.say(f"{one} was left unfinished, but {why}: {undo} brings it back.", "warn")
        return
    try:
        _go_on(state, left)
        said = f"This {what} was left unfinished. Esc drops it."
        if _has_shared(state, left):
            said += f" {state.keymap.key('share')} shares the fight again."
        state.say(said)
    except Refused as why:
        state.say(f"{one} was left unfinished, and cannot go on: {why}", "warn")


def _has_shared(state: ScreenState, left: Unfinished) -> bool:
    """On this machine, at some time."""
    is_kept = (state.session.environment.home / places.SHARE_SECRET).exists()
    return is_kept and left.cell is None and state.sharing is None


@on_key("undo")
def undo(state: ScreenState) -> None:
    """Esc is taken back before anything else is."""
    if take_back := state.taking_back:
        state.taking_back = None
        take_back()
        return
    if (dropped := state.dropped) is None:
        submit(state, Request("undo"))
        return
    state.dropped = None
    _go_on(state, dropped)


def _go_on(state: ScreenState, action: Unfinished) -> None:
    session = state.session
    *earlier, request = map(session.stamped, action.steps)
    try:
        if action.cell is not None:
            state.invoke(A_SHEETS_FORM, left=action)
            return
        if action.amends is None:
            context = session.rehearse(request, action.pace)
            mode = _open_builder(state, Builder(session.rehearse, request, context, earlier))
        else:
            mode = correcting.open_builder(state, action.amends, request, earlier)
    except (LookupError, TypeError, ValueError, AttributeError):
        raise Refused("its file cannot be read") from None
    mode.take_up(action)
