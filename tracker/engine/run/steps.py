"""The steps of a resolution, while the rules fill them in."""

from collections.abc import Callable, Iterable
from itertools import count

from attrs import Factory, define

from tracker.engine.run.stops import BuilderLine
from tracker.model.effects import Condition
from tracker.model.encounter import Combatant
from tracker.packs.tables import Table
from tracker.text import Number, capitalised, tidy

CHOICES = "Choices"  # What the log calls the first step, which has no name in play.
SPENDS = "Spends"  # The step that holds what an action costs.


def worth_of(lines: Iterable[BuilderLine]) -> Number:
    """The sum of these lines, without their dice."""
    return tidy(sum(line.value.bonus for line in lines if line.value is not None))


@define(eq=False)
class OpenStep:
    """One thing that is being decided. A stack begins it, or else a roll does.

    It lasts for one run. The builder shows it as a block, and the log keeps it as a `Step`.
    """

    name: str
    who: Combatant | None = None  # Whose it is, unless it is the actor's.
    place: int = 0  # In the order of play.
    is_later: bool = False  # It counts only if the action gets that far, as damage does.
    is_played: bool = False
    interrupts: bool = False  # It is of another's action, which came in and is done.
    at: Combatant | None = None
    lines: list[BuilderLine] = Factory(list)
    total: Number | None = None
    calculation: str = ""  # Such as `d8!|d6!`, where its rolls are not simply added.
    against: str | Number = ""
    outcome: str = ""
    change: str = ""
    table: Table | None = None  # That it is rolled on.
    row: str = ""
    added_to_the_told: tuple[BuilderLine, ...] | None = None  # Where a player told its total.
    # The one-use conditions that count in it, each with its bearer's id.
    uses: list[tuple[int, Condition]] = Factory(list)

    @property
    def has_counted(self) -> bool:
        """It was played, or is a number that stood. The damage of a miss is neither."""
        has_dice = bool(self.sum and self.sum.value and self.sum.value.terms)
        return self.is_played or not (self.is_later or has_dice)

    def count_on(self, who: Combatant, held: Condition) -> None:
        """If it lasts until it is used, it ends once this step has counted."""
        if "used" in held.until:
            self.uses.append((who.id, held))

    @property
    def title(self) -> str:
        return f"{self.who.name}: {self.name}" if self.who else self.name

    @property
    def sum(self) -> BuilderLine | None:
        """The total of its stack."""
        return next((line for line in reversed(self.lines) if line.kind == "total"), None)

    @property
    def as_shown(self) -> list[BuilderLine]:
        """Its total is its heading, and so comes first."""
        heading = self.sum
        if heading is None:
            return self.lines
        others = (line for line in self.lines if line is not heading)
        return [heading, *(_so_far(x) if x.label == heading.label else x for x in others)]

    @property
    def is_overruled(self) -> bool:
        return any(line.overridden for line in self.lines if line.kind == "ruling")

    def added_by_the_gm(self) -> tuple[BuilderLine, ...]:
        """The numbers that go on top of a total which a player calls. They throw any dice."""
        lines = [line for line in self.lines if line.kind == "line" and line.value is not None]
        if (total := self.sum) is None or total.value is None or total.overridden:
            return ()
        if total.value.bonus != worth_of(lines) or any(x.success for x in total.value.terms):
            return ()  # Its lines count dice, or the like.
        return tuple(line for line in lines if line.by_the_gm and worth_of([line]))

    def decide(self, outcome: str, against: str | Number = "", total: Number | None = None) -> None:
        """`total` is for where more than its own rolls make it up."""
        self.outcome, self.against = outcome, against
        self.total = self.total if total is None else total


class Steps:
    """All the steps of one run, in the order that the builder shows them.

    The first has no name, and holds the choices that come before any stack. A line that belongs to
    no stack goes to the step `in_hand`, which is the latest to be begun or played.
    """

    def __init__(self) -> None:
        self.in_hand = OpenStep("")
        self.begun = [self.in_hand]
        self._places = count(1)

    @property
    def lines(self) -> list[BuilderLine]:
        return [line for step in self.begun for line in step.as_shown]

    def unsorted_lines(self) -> list[BuilderLine]:
        """For a rule that looks for one, which is quicker than arranging them."""
        return [line for step in self.begun for line in step.lines]

    @property
    def actors_latest(self) -> OpenStep:
        """The actor's own roll, where others have rolled since."""
        return self.latest(lambda step: step.who is None)

    def latest(self, wanted: Callable[[OpenStep], bool]) -> OpenStep:
        """Of those that have been played. With none, it is the one in hand."""
        played = (step for step in self.begun if step.is_played and wanted(step))
        return max(played, key=lambda step: step.place, default=self.in_hand)

    def begin(self, name: str, who: Combatant | None = None, is_later: bool = False) -> OpenStep:
        self.in_hand = OpenStep(capitalised(name), who, next(self._places), is_later)
        self.begun.append(self.in_hand)
        return self.in_hand

    def waiting(self, name: str, who: Combatant | None = None) -> OpenStep | None:
        """The latest of this name, if that has its stack and has yet to be played."""
        for step in reversed(self.begun):
            is_theirs = step.who is None or (who is not None and step.who.id == who.id)
            if step.name.casefold() == name.casefold() and is_theirs:
                return None if step.is_played else step
        return None

    def play(
        self, name: str, who: Combatant | None = None, at: Combatant | None = None
    ) -> OpenStep:
        """Go on to the step that is waiting under this name, or else to a new one."""
        step = self.in_hand = self.waiting(name, who) or self.begin(name)
        if any(later.is_played for later in self.begun[self.begun.index(step) :]):
            self.begun.remove(step)  # So that those that are played stand in the order of play.
            self.begun.append(step)
        step.who, step.at, step.is_played, step.place = who, at, True, next(self._places)
        return step

    def take_in(self, others: Iterable[OpenStep]) -> None:
        """Those of a part, which come after all so far."""
        these = list(others)
        for step in sorted(these, key=lambda step: step.place):
            step.place = next(self._places)
        self.begun += these

    def spend(self, line: BuilderLine) -> None:
        """Costs stand together, and interrupt no other step."""
        if (costs := next((step for step in self.begun if step.name == SPENDS), None)) is None:
            self.begun.append(costs := OpenStep(SPENDS))
        costs.lines.append(line)

    def drop(self, unwanted: Callable[[BuilderLine], bool]) -> None:
        for step in self.begun:
            step.lines = [line for line in step.lines if not unwanted(line)]


def _so_far(line: BuilderLine) -> BuilderLine:
    """An earlier total of a stack that has grown since."""
    return line._replace(label="  so far") if line.kind == "total" else line
