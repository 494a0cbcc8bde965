"""What the GM has asked for: a command, its arguments, and every answer and die."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Any, NamedTuple, TypeVar

from attrs import Factory, evolve, frozen

from tracker.dice.rolling import DiceResult
from tracker.model.effects import Modifier

_Item = TypeVar("_Item")


class Asking(NamedTuple):
    """What the GM is asked for. As it stands, this is what a line of `tracker do` means."""

    totals: bool = False  # A roll's total, where the actor's sheet lacks what adds to it.
    party_rolls: bool = False  # Even those that the tracker would make without stopping.
    party_totals: bool = False  # A bare number at a roll of the party's is the player's total.
    warnings: bool = False  # Not a question: an unlikely target is pointed out in the entry too.
    stand_ins: bool = True  # The book's figure, in place of each stand-in.


class Interruption(NamedTuple):
    """Another's action, in the middle of a request. Its dice are in that one's draft."""

    at: str  # The key of the stop that it came at, or of the attack that it came in.
    prefix: str  # What its keys begin with there.
    action: str  # As `pack.action`.
    actor: int
    targets: tuple[int, ...] = ()
    own_lines: tuple[Modifier, ...] = ()
    after_the_roll: bool = False  # If not, it may keep the other from acting at all.


def prefixed(prefix: str, table: Mapping[str, _Item]) -> dict[str, _Item]:
    """A part's answers, by the keys that they have in the draft of the whole."""
    return {prefix + key: item for key, item in table.items()}


@frozen
class Draft:
    """All that the GM has said while an action is built and rolled.

    The builder makes a new one for each answer. The last one is kept in the log.
    """

    values: dict[str, str] = Factory(dict)  # For the action's keys, and for its questions.
    overrides: dict[str, str] = Factory(dict)
    own_lines: tuple[Modifier, ...] = ()
    pins: dict[str, bool] = Factory(dict)  # Lines to pin to the scene, or to unpin.
    typed_rolls: tuple[str, ...] = ()  # Given ahead, for whichever rolls come next.
    rolls: dict[str, DiceResult] = Factory(dict)  # Those made so far, by what they were for.
    accepted: frozenset[str] = frozenset()  # Steps that the GM has let pass as they stood.
    assumes_range: bool = False  # The game's default stands for one that is not given or mapped.
    asking: Asking = Factory(Asking)
    interruptions: tuple[Interruption, ...] = ()

    def with_value(self, key: str, text: str) -> "Draft":
        return evolve(self, values=self.values | {key: text})

    def without_value(self, key: str) -> "Draft":
        return evolve(self, values={k: text for k, text in self.values.items() if k != key})

    def with_override(self, key: str, text: str) -> "Draft":
        """Empty text takes the override off."""
        others = {name: value for name, value in self.overrides.items() if name != key}
        return evolve(self, overrides=others | {key: text} if text else others)

    def with_roll(self, key: str, result: DiceResult) -> "Draft":
        return evolve(self, rolls=self.rolls | {key: result})

    def accepting(self, key: str) -> "Draft":
        return evolve(self, accepted=self.accepted | {key})


@frozen
class Request:
    """One thing for the session to do. A key, a click or a prompt line makes it.

    It is plain data, with combatants by id, so the log keeps it and it can be played again.
    """

    command: str
    arguments: dict[str, Any] = Factory(dict)  # By the names of the command's parameters.
    draft: Draft = Draft()
    unattended: bool = False  # In the log: it ran with nobody to ask, and took the defaults.
    based_on: int | None = None  # The session's revision when it was built, if that matters.

    def with_draft(self, draft: Draft) -> "Request":
        return evolve(self, draft=draft)

    def with_asking(self, asking: Asking) -> "Request":
        return self.with_draft(evolve(self.draft, asking=asking))

    def with_arguments(self, **arguments: Any) -> "Request":
        return evolve(self, arguments=self.arguments | arguments)


class Pace(Enum):
    """Where a procedure stops for the GM."""

    STEP_BY_STEP = auto()  # At every roll and choice.
    ROLL_THE_REST = auto()  # Only where the GM must answer. It rolls, and takes defaults.
    UNATTENDED = auto()  # Nowhere, since nobody can be asked.


class Amendment(NamedTuple):
    """What `amend` and `erase` ask of the session."""

    entry_id: int
    replacement: Request | None  # None erases the entry.
    later_rolls: tuple[str, ...] = ()  # For rolls that later entries now need, in order.
    roll_later: bool = False  # Whether the tracker makes any such rolls that are left.
