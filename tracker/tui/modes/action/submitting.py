"""Giving the session a request, and opening whatever that needs next.

Each mode is imported when it is first opened, which spares the launch.
"""

from functools import partial
from typing import TYPE_CHECKING

from tracker.model.request import Pace, Request
from tracker.session.builder import Builder
from tracker.tui.state import ScreenState

if TYPE_CHECKING:
    from tracker.tui.modes.action.builder import BuilderMode


def submit(state: ScreenState, request: Request, pace: Pace = Pace.STEP_BY_STEP) -> None:
    """A new request, from a key or from a line."""
    carry_on(state, request.with_asking(state.asking(building=pace is Pace.STEP_BY_STEP)), pace)


def open_builder(state: ScreenState, builder: Builder) -> "BuilderMode":
    from tracker.tui.modes.action.builder import BuilderMode

    mode = state.mode = BuilderMode(state, builder, partial(carry_on, state))
    return mode


def carry_on(state: ScreenState, request: Request, pace: Pace) -> None:
    session = state.session
    was_over = session.encounter.over
    outcome = session.submit(request, pace)
    if outcome.unfinished:
        begun, context = outcome.unfinished
        open_builder(state, Builder(session.rehearse, session.stamped(begun), context))
    elif outcome.correction:
        from tracker.tui.modes.action import correcting

        correcting.work_out(state, outcome.correction)
    elif outcome.entry is None:  # Otherwise the log shows what happened.
        state.say(outcome.message)
    elif session.encounter.over and not was_over:
        from tracker.tui.modes import reader

        reader.open_closing_summary(state, outcome.entry)
