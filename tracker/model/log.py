"""The log: one entry for each action, with what was asked, what was said, and what changed."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, Protocol

from attrs import Factory, frozen

from tracker.errors import Refused
from tracker.model.picture import Picture
from tracker.model.request import Request
from tracker.text import Number


class Belonging(NamedTuple):
    """Words that name a combatant's weapon or action, which its disguise covers too."""

    owner: int
    words: str
    otherwise: str = ""  # What the players read while the owner is disguised.


class PublicSentence(NamedTuple):
    """A sentence as the players may read it, for as long as they know of all whom it is about."""

    # A number is a combatant's id, and stands for the name that they know it by now.
    parts: tuple[str | int | Belonging, ...]
    about: tuple[int, ...] = ()  # Besides those whom it names.
    upkeep: bool = False  # An account of the fight leaves it out.

    @property
    def concerns(self) -> set[int]:
        return {*self.about, *(part for part in self.parts if isinstance(part, int))}


class Change(NamedTuple):
    """At a path of saved keys, such as `combatants/3/sheet/hp`. None is absent, or the default."""

    path: str
    was: Any = None
    now: Any = None


class StackLine(NamedTuple):
    label: str
    value: str | Number
    stack: str = ""
    detail: str = ""
    source: str = ""
    stand_in: bool = False
    overridden: bool = False


class LoggedRoll(NamedTuple):
    label: str
    dice: str
    shown: Number
    total: Number
    typed: bool
    faces: str = ""
    overridden: bool = False


class Ruling(NamedTuple):
    """A figure, a choice or an outcome on the way from the dice to the result."""

    label: str
    value: str
    stand_in: bool = False
    overridden: bool = False
    after: int = 0  # How many rolls came before it; for a total, how many lines of the stack.


class LoggedForecast(NamedTuple):
    """What the chances were for one combatant, before any die was rolled. They add up to 1."""

    who: str
    unharmed: float
    hurt: float
    down: float


class Verdict(NamedTuple):
    """How an action came out, in the fewest words."""

    word: str  # Such as Hit.
    success: bool | None = None  # For the actor. None where it is neither.
    sums: str = ""  # The two numbers that decided it.
    effects: tuple[str, ...] = ()  # What it did, and to whom.


class Blow(NamedTuple):
    """Harm that an entry did to one combatant. Both are ids."""

    victim: int
    points: int  # In the game's own measure.
    source: int | None = None


class LibraryEdit(NamedTuple):
    """A change to a creature or a party in the library: the keys that differ, before and after."""

    file: str  # Within the library's folder.
    kind: Literal["creature", "party"]
    name: str
    was: dict[str, Any] | None = None  # None where the library entry is new.
    now: dict[str, Any] | None = None


class LibraryWrite(NamedTuple):
    """What an action did to one file of the library, so that undo can put it back."""

    file: str
    edits: tuple[LibraryEdit, ...]
    copy: str = ""  # The name under which the file's earlier bytes are kept.
    checksum: str = ""  # Of the file as it was written.


@frozen(kw_only=True)
class Entry:
    """One action in the log. The session makes it from a resolution, and it stays for good.

    Undo uses its `changes`, and runs no rules. A correction uses its `request`, and does.
    """

    id: int = 0  # 1, 2, 3 … in the order made.
    round: int
    time: str
    kind: str  # The command, or an action as `pack.action`.

    # What was said
    text: str  # All of it, for the GM.
    without_hints: str | None = None  # None where it has no hints.
    account: str | None = None  # Also without turn changes and bookkeeping; None if the same.
    public: tuple[PublicSentence, ...] = ()
    only_passes_the_turn: bool = False

    # What has become of it
    undone: bool = False
    can_redo: bool = False  # It is undone, and nothing has been done since.
    erased: bool = False
    corrected_by: int | None = None  # The id of the latest correction that changed it.

    # How it was resolved
    actor: int | None = None
    targets: tuple[int, ...] = ()
    actor_name: str = ""
    target_names: tuple[str, ...] = ()
    chance: float | None = None
    forecasts: tuple[LoggedForecast, ...] = ()  # The targets come first.
    verdict: Verdict | None = None
    stack: tuple[StackLine, ...] = ()
    totals: tuple[Ruling, ...] = ()
    rolls: tuple[LoggedRoll, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    outcome: dict[str, Any] = Factory(dict)
    picture: Picture | None = None
    blows: tuple[Blow, ...] = ()

    # For undo, and for playing it again
    changes: tuple[Change, ...] = ()
    library: tuple[LibraryWrite, ...] = ()
    request: Request | None = None  # Without one, it cannot be played again.
    corrects: int | None = None  # For a correction: the id of the entry that was wrong.
    # For a correction: the versions of the entries that it rewrote which are not in force now.
    other_versions: tuple["Entry", ...] = ()

    @property
    def story(self) -> str:
        return self.text if self.without_hints is None else self.without_hints

    @property
    def hints(self) -> str:
        """Those that close its text."""
        return self.text.removeprefix(self.story).strip()

    @property
    def about(self) -> set[int]:
        """The ids of all whom its sentences for the players concern."""
        return {who for sentence in self.public for who in sentence.concerns}

    @property
    def happened(self) -> bool:
        """Whether it is part of the fight as that now stands. A correction itself is not."""
        return not (self.undone or self.erased or self.corrects is not None)


class Log(Protocol):
    """A list of entries will do. A save's own log reads each one only when asked."""

    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> Entry: ...
    def __setitem__(self, index: int, entry: Entry, /) -> None: ...
    def append(self, entry: Entry, /) -> None: ...


def latest_first(log: Log) -> Iterator[Entry]:
    return (log[index] for index in reversed(range(len(log))))


def next_id(log: Log) -> int:
    return log[len(log) - 1].id + 1 if len(log) else 1


def index_of(log: Log, entry_id: int) -> int:
    """Ids rise, but have gaps where entries were deleted from the file."""
    if 0 < entry_id <= len(log) and log[entry_id - 1].id == entry_id:
        return entry_id - 1
    index = bisect_left(range(len(log)), entry_id, key=lambda place: log[place].id)
    if index == len(log) or log[index].id != entry_id:
        latest = f"the latest is {next_id(log) - 1}" if len(log) else "the log is empty"
        raise Refused(f"there is no entry {entry_id}: {latest}")
    return index
