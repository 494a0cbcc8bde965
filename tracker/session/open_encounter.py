"""An encounter with its log, its rules and its file, and the one way in which they change."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from attrs import evolve

from tracker import games
from tracker.commands.scope import Environment, Scope, scope_for
from tracker.engine.game.game import Game
from tracker.errors import Refused, quoted
from tracker.model import names
from tracker.model.encounter import Encounter
from tracker.model.log import Entry, index_of
from tracker.session import history
from tracker.storage.library.index import Library
from tracker.storage.saves import entry_layout, savefile, store
from tracker.storage.saves.saved_log import SavedLog
from tracker.storage.saves.store import Store, TooLarge
from tracker.storage.saves_folder import campaigns, listing, next_save

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from tracker.engine.odds.query import Query
    from tracker.engine.run.events import Event
    from tracker.storage.packs.book_tables import Written

_REMEMBERED_STATES = 20
_MISFITS_TOLD = 3


class Update(NamedTuple):
    """What subscribers hear after each change, once it is saved or on its way to the disk."""

    before: Encounter
    after: Encounter
    entry: Entry | None = None  # The one that was made, undone or redone.
    events: Sequence["Event"] = ()
    another_save: bool = False  # The session has gone on to another encounter.


class OpenEncounter:
    """The half of a `Session` that holds the state, saves it, and tells subscribers."""

    defers_odds = False  # When true, an entry is logged without them, and stands in `uncounted`.

    def __init__(
        self,
        environment: Environment,
        encounter: Encounter,
        log: SavedLog | None = None,
        held: Store | None = None,
        read_from: Path | None = None,
    ) -> None:
        self.environment, self.store, self._read_from = environment, held, read_from
        self.log = SavedLog() if log is None else log
        self.revision = 0  # Rises with each change.
        self.defers_saving = False  # When true, the caller must save before it shows a result.
        # Where saves are written. Whoever sets it must `finish_saving` before it shows a result.
        self.saving_thread: Executor | None = None
        self.uncounted: dict[int, Query] = {}  # By the id of the entry.
        self._subscribers: list[Callable[[Update], None]] = []
        self._unannounced: list[Update] = []
        self._earlier: deque[Scope] = deque(maxlen=_REMEMBERED_STATES)
        self._load_scope(encounter)

    @classmethod
    def open(cls, environment: Environment, path: Path) -> Self:
        """Held against other trackers until it is closed."""
        held = Store(path, environment.packs.pack)
        encounter, log = held.open()
        listing.remember(environment.home, environment.saves, path)
        return cls(environment, encounter, log, held)

    @classmethod
    def read(cls, environment: Environment, path: Path) -> Self:
        """Not held, and never saved."""
        encounter, log = store.read(path, environment.packs.pack)
        return cls(environment, encounter, log, read_from=path)

    @classmethod
    def new(cls, environment: Environment, title: str, rules: str) -> Self:
        """An empty encounter, not yet saved anywhere."""
        base = environment.packs.game(rules).pack.base
        return cls(environment, Encounter(title, rules, base="" if base == rules else base))

    @classmethod
    def blank(cls, environment: Environment) -> Self:
        """What stands behind the list of encounters. No broken pack keeps it from opening."""
        return cls(environment, Encounter("", games.DEFAULT))

    @property
    def encounter(self) -> Encounter:
        return self.scope.encounter

    @property
    def game(self) -> Game:
        return self.scope.game

    @property
    def library(self) -> Library:
        return self.scope.library

    @property
    def path(self) -> Path | None:
        return self.store.path if self.store else None

    def scope_at_revision(self, revision: int) -> Scope | None:
        """None for one that is too long ago, or of another save."""
        back = self.revision - revision
        return self._earlier[-back] if 0 < back <= len(self._earlier) else None

    def subscribe(self, subscriber: Callable[[Update], None]) -> None:
        self._subscribers.append(subscriber)

    # Changing

    def _load_scope(self, encounter: Encounter) -> None:
        self.scope: Scope
        self.scope, notice = scope_for(self.environment, encounter, self._campaign)
        doubts = (f"{self.game.pack.name}: {doubt}." for doubt in self.game.pack.doubts)
        twins = (f"Several are called {name}: rename one." for name in names.twins(encounter))
        said = (notice, *self.game.pack.remarks, *doubts, *twins, *self.misfits()[:_MISFITS_TOLD])
        self.notice = " ".join(filter(None, said))  # To be said when it opens.

    def misfits(self) -> list[str]:
        return [
            f"{who.name}'s {title} should be {field.wants}, not {quoted(value)}: kept as text."
            for who in self.encounter.combatants
            for title, field, value in self.game.pack.misfits(who)
        ]

    @property
    def _campaign(self) -> Path | None:
        return campaigns.folder_of(self.environment.saves, self.path or self._read_from)

    def _append(self, entry: Entry, update: Update, rewritten: Sequence[Entry] = ()) -> None:
        """Log a new entry, after which nothing can be redone."""
        data = entry_layout.to_checked_bytes(entry)
        savefile.check(update.after)
        redoable = (self.log[index] for index in history.redoable(self.log))
        rewritten = [*(evolve(each, can_redo=False) for each in redoable), *rewritten]
        if entry.library:
            self._save_ahead(update.after, rewritten, entry)
        self._rewrite(rewritten)
        self.log.append(entry, data)
        self._change_to(update)

    def _save_ahead(
        self, encounter: Encounter, rewritten: Sequence[Entry], new: Entry | None = None
    ) -> None:
        """For a change that also changes the library: it is refused unless it is on disk."""
        if self.store is None:
            return
        self.finish_saving()
        log = self.log.from_entry(0)
        for entry in rewritten:
            log[index_of(log, entry.id)] = entry
        if new:
            log.append(new)
        self.store.save(encounter, log)
        if problem := self.store.problem:
            why = f"that changes the library, and the fight cannot be saved ({problem})"
            raise Refused(f"{why}: use saveas first")

    def _rewrite(self, entries: Sequence[Entry]) -> None:
        """Every change to the log begins here."""
        self.finish_saving()
        for entry in entries:
            self.log[index_of(self.log, entry.id)] = entry

    def _change_to(self, update: Update, save: bool = True) -> None:
        """Every change to the encounter ends here."""
        self._earlier.append(self.scope)
        if update.another_save:
            self._earlier.clear()
        stale = self.environment.packs.is_stale(self.game)
        if stale or update.another_save or update.after.rules != self.encounter.rules:
            self._load_scope(update.after)
        else:
            self.scope = self.scope._replace(encounter=update.after)
        self.revision += 1
        self._unannounced.append(update)
        if not save:
            self.uncounted = {}  # They are of another log.
            self._tell_subscribers()
        elif not self.defers_saving:
            self.save(self.saving_thread)

    def _tell_subscribers(self) -> None:
        updates, self._unannounced = self._unannounced, []
        for update in updates:
            for subscriber in self._subscribers:
                subscriber(update)

    # The house pack

    def write_table(self, pack: str, table: str, rows: Sequence[Mapping[str, Any]]) -> "Written":
        """Into the GM's house pack. From here on this fight plays by it too."""
        from tracker.storage.packs import book_tables

        self.environment.packs.game(self.encounter.rules)  # It may be broken, or not be here.
        written = book_tables.write(self.environment.packs, pack, table, rows)
        self._load_scope(self.encounter)
        return written

    def take_back_table(self, written: "Written") -> None:
        from tracker.storage.packs import book_tables

        book_tables.take_back(self.environment.packs, written)
        self._load_scope(self.encounter)

    # The file

    def save(self, thread: "Executor | None" = None) -> None:
        """A failure is kept in the store's `problem`."""
        if self.store:
            self.store.save(self.encounter, self.log, thread)
        self._tell_subscribers()

    def finish_saving(self) -> None:
        if self.store:
            self.store.finish_saving()

    def close(self) -> None:
        if self.store:
            self.store.close()

    def save_as(self, path: Path) -> Self:
        """From now on it saves there."""
        self._create_save(path, self.encounter, self.log)
        return self

    def _create_save(self, path: Path, encounter: Encounter, log: SavedLog) -> None:
        if self._unannounced:
            self.save()
        held = Store(path)
        held.create(encounter, log)
        self.close()
        self.store, self.log = held, log
        listing.remember(self.environment.home, self.environment.saves, path)
        if self._campaign != self.library.campaign:
            self._load_scope(self.encounter)

    def move_to(self, path: Path) -> int:
        """As `save_as`, for a fight in play. Returns how many entries did not fit in the file."""
        old_path, left_behind = self.path, 0
        try:
            self.save_as(path)
        except TooLarge:
            left_behind = len(self.log) // 2
            self._create_save(path, self.encounter, self.log.from_entry(left_behind))
        if old_path and self.path:
            next_save.note(old_path, self.path)
        return left_behind

    def refuse_to_leave_unsaved(self) -> None:
        if self._unannounced:
            self.save()
        self.finish_saving()
        if self.store and self.store.problem:
            raise Refused("this fight is not saved, and would be lost: use saveas first")

    def _take_over(self, other: "OpenEncounter") -> None:
        """Leave this save, and go on in the one that `other` holds."""
        self.close()
        self.store, self.log = other.store, other.log
        self._change_to(Update(self.encounter, other.encounter, another_save=True), save=False)

    def continue_in(self, encounter: Encounter, path: Path) -> None:
        """Leave this save as it is, and go on with another encounter in a new one."""
        self.refuse_to_leave_unsaved()
        self._create_save(path, encounter, SavedLog())
        self._change_to(Update(self.encounter, encounter, another_save=True), save=False)

    def reload(self) -> Path:
        """Take up a change from outside. Returns where the state that it replaces is kept."""
        if self.store is None or not self.store.changed_outside:
            raise Refused("the file has not changed from outside")
        self.read(self.environment, self.store.path)  # Refuses before anything is set aside.
        aside = self.store.set_aside(self.encounter, self.log, "before-reload")
        encounter, self.log = self.store.reread()
        self._change_to(Update(self.encounter, encounter), save=False)
        return aside
