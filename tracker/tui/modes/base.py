"""What the modes of a fight share, and how a command gets a handler on the screen."""

from collections.abc import Callable

from tracker.errors import Refused
from tracker.session.unfinished import Unfinished
from tracker.tui.mode import Awaited, Mode
from tracker.tui.state import ScreenState

Handler = Callable[..., None]  # It is given the state, and any arguments that a line has.
HANDLERS: dict[str, Handler] = {}
# These are no commands, so no line can give them.
ON_THE_SHEET = "on the sheet"  # What a digit does.
A_SHEETS_FORM = "a sheet's form"  # Opens one that has been begun.
AN_INTERRUPTION = "an interruption"  # Of the action in the builder.
A_MOVE_INTO_REACH = "a move into reach"  # Before the blow in the builder.
THE_SUMMARY = "the summary"  # Of a fight that is over.


def on_key(command: str) -> Callable[[Handler], Handler]:
    """For a command that only moves about the screen, or that wants more than the usual prompt."""

    def register(handler: Handler) -> Handler:
        HANDLERS[command] = handler
        return handler

    return register


class ClosingMode(Mode):
    """One that gives the keys back when it is done: to `back`, or else to the main mode."""

    def __init__(self, state: ScreenState, back: Mode | None = None) -> None:
        self.state, self.back = state, back or state.main

    def unfinished(self) -> Unfinished | None:
        return self.back.unfinished()

    def awaited(self) -> Awaited | None:
        return self.back.awaited()

    def close(self) -> None:
        self.state.mode = self.back

    def close_and(self, action: Callable[..., None], *arguments: object) -> None:
        """If that is refused, this mode is open again as it was."""
        self.close()
        try:
            action(*arguments)
        except Refused:
            self.state.mode = self
            raise
