"""What a command's parameters and its handler can reach."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from tracker.commands.scope import Scope
from tracker.engine.play import perform, rounds
from tracker.engine.play.play import play_of
from tracker.engine.run.resolution import Resolution
from tracker.engine.run.stops import Replay
from tracker.model.encounter import Encounter
from tracker.model.log import LibraryWrite
from tracker.model.request import Draft, Interruption, Pace, Request
from tracker.storage.saves.saved_log import SavedLog


class CommandContext(Resolution):
    """What the handler of a logged command is given: a resolution, and the scope it started in.

    A new one is made for each run of a request, rehearsals included.
    """

    def __init__(
        self, scope: Scope, kind: str, draft: Draft, pace: Pace, replay: Replay | None = None
    ) -> None:
        self.scope, self.play = scope, play_of(scope.game)
        random = scope.environment.random
        super().__init__(scope.encounter, scope.games, self.play, random, draft, pace, replay)
        self.kind = kind  # What the log calls its entry.
        # A handler runs many times, so work on other files waits here until the entry is made.
        self.at_commit: Callable[[], None] | None = None
        self.library_writes: list[LibraryWrite] = []
        self.worth_logging = True

    def settle(self) -> None:
        super().settle()
        if not self.is_a_part:
            rounds.dismiss_summons(self)

    def new_part(self, draft: Draft, pace: Pace, replay: Replay) -> Resolution:
        return type(self)(self.scope.at(self.encounter), self.kind, draft, pace, replay)

    def play_interruption(self, interruption: Interruption) -> None:
        perform.interrupt(self, interruption)


class SessionControl(Protocol):
    """What the handler of a command that is not logged may ask of the session."""

    log: SavedLog

    @property
    def path(self) -> Path | None: ...
    def scope_before(self, entry_id: int) -> Scope: ...
    def read_replacement(self, line: str, scope: Scope) -> Request: ...
    def rehearse(self, request: Request, pace: Pace, scope: Scope | None = None) -> Resolution: ...
    def do(self, request: Request) -> str: ...
    def undo(self) -> str: ...
    def redo(self) -> str: ...
    def continue_in(self, encounter: Encounter, path: Path) -> None: ...
    def refuse_to_leave_unsaved(self) -> None: ...
    def go_on_in(self, path: Path, request: Request) -> str: ...
    def move_to(self, path: Path) -> int: ...
    def reload(self) -> Path: ...
