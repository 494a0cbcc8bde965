"""A resolution that is only tried: it plays the real rules, asks nobody, and words nothing."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from random import Random
from typing import Any

from attrs import Factory, define

from tracker.dice import rolling
from tracker.dice.notation import Dice
from tracker.dice.rolling import DiceResult
from tracker.engine.odds.query import Query
from tracker.engine.run.events import Event, Harmed
from tracker.engine.run.steps import OpenStep, Steps
from tracker.engine.run.stops import Alike, BuilderLine, Pending, Stop
from tracker.engine.run.undertaking import GoingOff
from tracker.engine.run.unworded import Unworded
from tracker.model.encounter import Combatant
from tracker.model.request import Draft
from tracker.model.steps import LoggedRoll
from tracker.packs.fields import Field
from tracker.packs.tables import TableFigure

# What a trial does, in units of some 20 microseconds. No clock is read, so the same action is
# counted, or is too long to count, on every machine.
WORK_OF_A_PLAY, _WORK_OF_A_STEP, _WORK_OF_A_CHANGE = 4, 2, 3
_DICE_IN_A_UNIT = 20
_NAMED = re.compile("#([0-9]+)")  # In the key of a roll: the id of whom it concerns.

Asked = tuple[tuple[str, int], ...]  # How often each key has come up, of those that the GM gave.


@define
class Findings:
    """What any of the plays of one forecast has come upon."""

    has_harmed: bool = False  # Or has tried to.
    assumed: dict[str, None] = Factory(dict)  # In the order that they came up.
    victims: dict[int, None] = Factory(dict)  # Those who were met `one_by_one`, by id.
    left_to_gm: set[int] = Factory(set)  # Those whose harm no sheet takes, by id.


class _NoSteps(Steps):
    """The rules fill in steps as they go, and none is kept."""

    def __init__(self, trial: "Trial") -> None:
        super().__init__()
        self._trial = trial

    def begin(self, name: str, who: Combatant | None = None, is_later: bool = False) -> OpenStep:
        self._trial.work += _WORK_OF_A_STEP
        self.in_hand = OpenStep(name, who)
        return self.in_hand

    def play(
        self, name: str, who: Combatant | None = None, at: Combatant | None = None
    ) -> OpenStep:
        self.in_hand = OpenStep(name, who)
        return self.in_hand

    def spend(self, line: BuilderLine) -> None:
        pass


class Trial(Unworded):
    """Plays one action again and again, with the tracker's dice. It lasts for one forecast.

    The rolls that the GM has made stand, and questions take their defaults. Where someone could be
    asked for what a sheet lacks, it stops rather than assume it.
    """

    def __init__(self, query: Query, between_plays: Callable[[], None]) -> None:
        super().__init__(query.start, query.games, query.rules, Random(0), query.draft, query.pace)
        self.query, self.findings, self.work = query, Findings(), 0
        self.harmed: frozenset[int] = frozenset()
        self.asked: Asked = ()
        self._between_plays = between_plays
        self._go_by(query.draft)

    def _go_by(self, draft: Draft) -> None:
        self.draft = draft
        self._last_given = _last_numbers([*draft.values, *draft.overrides])
        self._last_rolled = _last_numbers(draft.rolls)

    @property
    def may_harm(self) -> bool:
        return self.could_harm or self.findings.has_harmed

    def start_afresh(self) -> None:
        self.encounter = self._falls_checked_in = self.start
        self.harmed, self.asked = frozenset(), ()
        if isinstance(blast := self.query.undertaking, GoingOff):
            self.actor = blast.actor
            self.asked = tuple(sorted(x for x in blast.times_asked.items() if self._last_for(x[0])))
        self.begin_a_play()

    def begin_a_play(self) -> None:
        """Of the action, or of one of its stages."""
        self._between_plays()
        self.work += WORK_OF_A_PLAY
        self.steps, self.events, self.triggers_under_way = _NoSteps(self), [], []
        self.results = {}
        self.rolls = [LoggedRoll("", "", 0, 0)]  # The wording may quote the latest.

    @contextmanager
    def outside_the_action(self) -> Iterator[None]:
        """For what comes later by itself, with nobody acting and nothing given."""
        during = self.actor, self.targets
        self.actor, self.targets = None, ()
        self._go_by(Draft())
        try:
            yield
        finally:
            self.actor, self.targets = during
            self._go_by(self.query.draft)

    def put(self, *combatants: Combatant) -> None:
        self.work += _WORK_OF_A_CHANGE
        super().put(*combatants)

    def fire(self, event: Event) -> None:
        if isinstance(event, Harmed):
            self.findings.has_harmed = True
            victim = self.encounter.by_id[event.who]
            # A wound that the GM has named need not come to any amount.
            is_wounded = victim.sheet != self.start.by_id[victim.id].sheet
            if event.harm.amount or (is_wounded and not self.game.score.takes_points):
                self.harmed |= {victim.id}
        super().fire(event)

    def leave_open(self, who: Combatant) -> None:
        self.findings.has_harmed = True
        self.findings.left_to_gm.add(who.id)

    def assume(self, words: str) -> None:
        if words:
            self.findings.assumed[words] = None

    # What the GM has given

    def _last_for(self, key: str) -> int:
        """The number of the last value or roll that is given for it, or 0."""
        return self._last_given.get(key) or self._last_rolled.get(key) or 0

    def _numbered(self, key: str) -> str:
        """Counting stops past the last that is given, so that plays do not differ by it."""
        if not (last := self._last_for(key)):
            return key
        times = dict(self.asked)
        number = times.get(key, 0) + 1
        if number <= last:
            self.asked = tuple(sorted((times | {key: number}).items()))
        return key if number == 1 else f"{key}#{number}"

    def is_still_given(self, key: str) -> bool:
        """Whether anything that the GM gave for this key has yet to be used."""
        return dict(self.asked).get(key, 0) < self._last_for(key)

    @property
    def has_rolls_to_use(self) -> bool:
        """Whether any is left of those that the GM has made."""
        times = dict(self.asked) if self._last_rolled else {}
        return any(times.get(key, 0) < last for key, last in self._last_rolled.items())

    def pass_over_rolls_of(self, others: Collection[int]) -> None:
        """Those that the GM has made for any of these count as used."""
        named = ((key, _NAMED.search(key)) for key in self._last_rolled)
        used = {key: self._last_rolled[key] for key, x in named if x and int(x[1]) in others}
        self.asked = tuple(sorted((dict(self.asked) | used).items()))

    def _answer(self, stop: Stop, must: bool) -> str:
        if (key := self._numbered(stop.key)) in self.draft.values:
            return self.draft.values[key]
        if stop.default is None:
            raise Pending(stop)
        self.assume(stop.assuming)
        return stop.default

    def answer_to_an_offer(self, stop: Stop) -> str:
        return self._answer(stop, must=False)

    def ask_afresh(self) -> None:
        self.asked = ()

    def begin_an_attack(self) -> None:
        pass

    def ask_for_sheet(self, field: Field, is_kept: bool) -> Any:
        if field.name not in self.draft.values:
            raise Pending(Stop("sheet", field.name, field.title))
        return field.read(self.draft.values[field.name])

    def _result_for(self, stop: Stop, at_once: bool) -> DiceResult:
        if (made := self.draft.rolls.get(stop.key)) is not None:
            return made.with_bonus(stop.dice.bonus)
        return self._throw(stop.dice, stop.alike)

    def roll(self, label: str, dice: Dice, **how: Any) -> DiceResult:
        if self.has_rolls_to_use or rolling.is_calculated(dice):
            return super().roll(label, dice, **how)
        return self._throw(dice, how.get("alike"))

    def _throw(self, dice: Dice, alike: Alike | None) -> DiceResult:
        self.work += sum(term.number for term in dice.terms) // _DICE_IN_A_UNIT
        return rolling.roll(dice, self.random)

    def rule(
        self,
        field: Field,
        value: Any,
        *,
        stand_in: bool = False,
        waits: bool = True,
        of: str = "",
        figure: TableFigure | None = None,
    ) -> Any:
        if field.name not in self._last_given:
            return value
        typed = self.draft.overrides.get(self._numbered(field.name))
        return value if typed is None else field.read(typed)

    def outcome(self, name: str, value: bool, of: str = "") -> bool:
        return super().outcome(name, value) if name in self._last_given else value

    def pause(self, stop: Stop) -> None:
        pass

    def show(self, *lines: BuilderLine) -> None:
        pass


def _last_numbers(keys: Collection[str]) -> dict[str, int]:
    """`hit` and `hit#3` give 3 for `hit`."""
    last: dict[str, int] = {}
    for key in keys:
        name, _, number = key.rpartition("#")
        name, times = (name, int(number)) if name and number.isdecimal() else (key, 1)
        last[name] = max(last.get(name, 0), times)
    return last
