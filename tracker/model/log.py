"""The log: one entry for each action, with what was asked, what was said, and what changed."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple, Protocol

from attrs import Factory, evolve, frozen

from tracker.errors import Refused
from tracker.model.picture import Picture
from tracker.model.request import Request
from tracker.model.steps import LoggedRoll, StackLine, Step, Verdict
from tracker.model.wording import Purpose, Sentence, text_of


class Change(NamedTuple):
    """At a path of saved keys, such as `combatants/3/sheet/hp`. None is absent, or the default."""

    path: str
    was: Any = None
    now: Any = None


class Forecast(NamedTuple):
    """The chances of each fate for one combatant. They add up to 1."""

    who: str
    unharmed: float
    hurt: float
    down: float
    about: bool = False  # They come from playing the action many times, and not from counting.

    @property
    def chances(self) -> dict[str, float]:
        return {"unharmed": self.unharmed, "hurt": self.hurt, "down": self.down}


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

    sentences: tuple[Sentence, ...] = ()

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
    using: str = ""  # The weapon, spell or ability.
    chance: float | None = None
    forecasts: tuple[Forecast, ...] = ()  # Before any die was rolled. The targets come first.
    assuming: str = ""  # What those take for granted.
    steps: tuple[Step, ...] = ()
    verdict: Verdict | None = None
    outcome: dict[str, Any] = Factory(dict)
    picture: Picture | None = None
    blows: tuple[Blow, ...] = ()
    fallen: tuple[int, ...] = ()

    # For undo, and for playing it again
    changes: tuple[Change, ...] = ()
    library: tuple[LibraryWrite, ...] = ()
    request: Request | None = None  # Without one, it cannot be played again.
    corrects: int | None = None  # For a correction: the id of the entry that was wrong.
    # For a correction: the versions of the entries that it rewrote which are not in force now.
    other_versions: tuple["Entry", ...] = ()

    @property
    def text(self) -> str:
        """All that it says, for the GM."""
        return text_of(self.sentences)

    @property
    def story(self) -> str:
        """Without its hints."""
        return text_of(each for each in self.sentences if each.purpose is not Purpose.HINT)

    @property
    def hints(self) -> str:
        return text_of(each for each in self.sentences if each.purpose is Purpose.HINT)

    @property
    def only_passes_the_turn(self) -> bool:
        return [each.purpose for each in self.sentences] == [Purpose.NEW_TURN]

    @property
    def about(self) -> set[int]:
        """The ids of all whom its sentences for the players concern."""
        return {who for sentence in self.sentences for who in sentence.concerns}

    @property
    def stack(self) -> tuple[StackLine, ...]:
        return tuple(line for step in self.steps for line in step.lines)

    @property
    def rolls(self) -> tuple[LoggedRoll, ...]:
        return tuple(roll for step in self.steps for roll in step.rolls)

    @property
    def is_overruled(self) -> bool:
        return any(step.is_overruled for step in self.steps)

    @property
    def attacks(self) -> tuple[int, int] | None:
        return attacks_in(self.outcome)

    @property
    def happened(self) -> bool:
        """Whether it is part of the fight as that now stands. A correction itself is not."""
        return not (self.undone or self.erased or self.corrects is not None)


def attacks_in(outcome: Mapping[str, Any]) -> tuple[int, int] | None:
    """How many hit, and how many were made. None unless it says whether it was a hit."""
    hits, made = outcome.get("hits"), outcome.get("attacks")
    if isinstance(hits, int) and isinstance(made, int):
        return hits, made
    return (int(bool(outcome["hit"])), 1) if "hit" in outcome else None


def summed_up(entry: Entry, could_harm: bool) -> Entry:
    """An attack or a blast is marked as a clash, for the story. Any other entry stays as it is."""
    is_on_others = entry.actor is not None and entry.targets and entry.actor not in entry.targets
    is_only_a_table = "row" in entry.outcome and "hit" not in entry.outcome
    is_violent = could_harm or entry.blows
    if not (entry.verdict and is_on_others and is_violent) or is_only_a_table:
        return entry
    if entry.verdict.attempts and entry.attacks is None:  # Several blasts are not one.
        return entry
    return with_purpose(entry, Purpose.CLASH, Purpose.STORY)


def with_purpose(entry: Entry, new: Purpose, *old: Purpose) -> Entry:
    marked = (x._replace(purpose=new) if x.purpose in old else x for x in entry.sentences)
    return evolve(entry, sentences=tuple(marked))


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
