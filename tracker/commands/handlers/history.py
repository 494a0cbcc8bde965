"""Taking back what was done, and correcting it."""

from tracker.commands.context import SessionControl
from tracker.commands.declaration import Runs, Section, command, screen_command
from tracker.commands.parameters.values import RestOfLine, Text, Whole
from tracker.commands.scope import Scope
from tracker.errors import Refused
from tracker.model.request import Amendment, Request

_ENTRY = Whole("entry_id", label="ID", hint="the number of an entry in the log")
_LATER = Text("later", key="later", label="ROLLS")
_BY_THE_TRACKER = "roll"


@command("undo", Section.ENCOUNTER, "take back the last action", runs=Runs.AT_ONCE)
def undo(session: SessionControl, scope: Scope) -> str:
    return session.undo()


@command("redo", Section.ENCOUNTER, "do it again", runs=Runs.AT_ONCE)
def redo(session: SessionControl, scope: Scope) -> str:
    return session.redo()


screen_command("log", Section.ENCOUNTER, "read, search and correct the log")


@command(
    "amend",
    Section.ENCOUNTER,
    "put another line in the place of a past entry",
    _ENTRY,
    _LATER,
    RestOfLine("line", hint="the line as it should have been"),
    runs=Runs.AT_ONCE,
    example="amend 3 damage Bo 5",
)
def amend(
    session: SessionControl, scope: Scope, entry_id: int, line: str, later: str = ""
) -> Amendment:
    then = session.scope_before(entry_id)
    try:
        replacement = session.read_replacement(line, then)
    except Refused as why:
        raise Refused(f"as things stood at entry {entry_id}: {why}") from None
    return _amendment(entry_id, replacement, later)


@command(
    "erase",
    Section.ENCOUNTER,
    "take a past entry out, as if it had never been",
    _ENTRY,
    _LATER,
    runs=Runs.AT_ONCE,
    example="erase 3",
)
def erase(session: SessionControl, scope: Scope, entry_id: int, later: str = "") -> Amendment:
    return _amendment(entry_id, None, later)


def _amendment(entry_id: int, replacement: Request | None, later: str) -> Amendment:
    """`later` has the rolls that later entries turn out to need, or `roll` for the tracker's."""
    rolls = [each.strip() for each in later.split(",") if each.strip()]
    typed = tuple(each for each in rolls if each != _BY_THE_TRACKER)
    return Amendment(entry_id, replacement, later_rolls=typed, roll_later=_BY_THE_TRACKER in rolls)
