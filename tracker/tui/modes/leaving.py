"""Leaving a fight: for the party's next one, or for the list of encounters."""

from tracker.model.request import Request
from tracker.session.session import Session
from tracker.storage.saves_folder import listing
from tracker.text import key_of
from tracker.tui.modes.action.submitting import submit
from tracker.tui.modes.base import on_key
from tracker.tui.modes.prompt import Choice, ListPrompt, filtered
from tracker.tui.state import ScreenState


@on_key("onward")
def pick_the_next_fight(state: ScreenState) -> None:
    session = state.session
    beside = listing.in_folder(session.path.parent) if session.path else []
    prepared = [
        Choice(save.title, _note_for(save), str(save.path))
        for save in sorted(beside, key=lambda save: save.title.casefold())
        if (save.stage, save.rules) == ("prepared", session.encounter.rules)
        and save.path != session.path
    ]

    def choices(text: str) -> list[Choice]:
        new = Choice(text or "A new fight", "with only the party", text)
        return [*filtered(prepared)(text), new]

    def accept(text: str, choice: Choice | None) -> None:
        submit(state, Request("again", {"save": choice.value.strip() if choice else text}))

    hint = "a prepared encounter, or a name for a new one"
    state.mode = ListPrompt(state, "the party goes on to", choices, accept, hint=hint)


def _note_for(save: listing.Listed) -> str:
    """The file's name finds it too."""
    is_alike = key_of(save.path.stem) == key_of(save.title)
    return "prepared" if is_alike else f"prepared, as {save.path.stem}"


@on_key("encounters")
def open_the_list(state: ScreenState) -> None:
    """The fight is closed meanwhile, so that it too can be renamed or put away."""
    from tracker.tui.modes.lobby import Lobby  # Most launches go straight to a fight.

    session = state.session
    session.refuse_to_leave_unsaved()
    session.close()
    state.take_up(Session.blank(session.environment))
    state.mode = Lobby(state, came_from=session.path)
