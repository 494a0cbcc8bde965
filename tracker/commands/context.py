"""What a command's parameters and its handler can reach."""

from collections.abc import Callable
from datetime import datetime
from functools import cached_property
from pathlib import Path
from random import Random
from typing import NamedTuple, Protocol

from attrs import define, field

from tracker.engine.game import Game, Games
from tracker.engine.play import play_of
from tracker.engine.resolution import Resolution
from tracker.engine.steps import Pace, Replay
from tracker.model.encounter import Combatant, Encounter
from tracker.model.log import LibraryWrite
from tracker.model.request import Draft, Request
from tracker.storage import disk, places
from tracker.storage.library.index import Library
from tracker.storage.pack_files import PackFiles
from tracker.storage.saved_log import SavedLog


def _now() -> str:
    return datetime.now().isoformat(timespec="seconds")


@define(slots=False)
class Environment:
    """The folders, dice and clock of one run of the program. Tests bring their own."""

    home: Path
    saves: Path
    random: Random = field(factory=Random)
    clock: Callable[[], str] = _now

    @cached_property
    def packs(self) -> PackFiles:
        return PackFiles(self.home)


class Scope(NamedTuple):
    """One state of an encounter, with its rules and its library. Names are read against this."""

    environment: Environment
    encounter: Encounter
    games: Games
    library: Library
    subjects: tuple[Combatant, ...] = ()  # Those whom a prompt on the screen is about.

    @property
    def game(self) -> Game:
        return self.games.own

    @property
    def saves_folder(self) -> Path:
        """Where a save that is given by name is: in this one's campaign, if it has one."""
        return self.library.campaign or self.environment.saves

    def new_save(self, name: str) -> Path:
        """A name goes beside this save, while `Fen/crypt` goes in the campaign Fen."""
        anywhere = places.new_save(self.environment.saves, name)
        is_a_bare_name = anywhere.parent == self.environment.saves and not disk.is_toml(name)
        return places.new_save(self.saves_folder, name) if is_a_bare_name else anywhere


class CommandContext(Resolution):
    """What the handler of a logged command is given: a resolution, and the scope it started in."""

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


class Amendment(NamedTuple):
    """What `amend` and `erase` ask of the session."""

    entry_id: int
    replacement: Request | None  # None erases the entry.
    later_rolls: tuple[str, ...] = ()  # For rolls that later entries now need, in order.
    roll_later: bool = False  # Whether the tracker makes any such rolls that are left.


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
