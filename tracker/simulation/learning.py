"""Finding out what a step does, by playing it with the real rules between its two combatants.

Hit points would make the lessons many. So a step is played at both ends of a range of them, with
the same dice, and if both come to the same, that holds for all between. The ranges are the points
that outlast the step, and those that do not. A step that goes by the points in any other way, as a
swarm's bite does, is learnt for each number of them.
"""

from bisect import bisect
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from attrs import evolve, frozen

from tracker import limits
from tracker.engine.play.tactics import Act
from tracker.engine.run.events import Event, Fell, RoundEnded, TurnEnded, TurnStarted
from tracker.engine.run.stops import Stop
from tracker.model.encounter import Combatant, Encounter
from tracker.model.request import Request
from tracker.simulation import duel
from tracker.simulation.duel import ACTOR, TARGET
from tracker.simulation.forms import Form, Forms
from tracker.simulation.runner import NEXT, Run, Runner
from tracker.simulation.tape import totals_of

START, END, ROUND_ENDS, ALONE = "start", "end", "round ends", "a round alone"
_EVENTS: dict[object, Event] = {
    START: TurnStarted(ACTOR),
    END: TurnEnded(ACTOR),
    ROUND_ENDS: RoundEnded(duel.ROUND),
}
StepKind = Act | str  # An action at a foe, or one of the four moments above.
_MORE_THAN_ANY = limits.NUMBER + 1


class Points(Enum):
    TOO_FEW = auto()  # To outlast the step.


class Fighter:
    """A combatant in a fight that is played from memory. It changes in place."""

    __slots__ = ("first", "form", "has_fallen", "is_in_its_turn", "points", "side")

    def __init__(self, first: Combatant, side: str, form: Form, points: int) -> None:
        self.first, self.side, self.form, self.points = first, side, form, points
        self.has_fallen, self.is_in_its_turn = form.is_down, False


@frozen
class Outcome:
    """What a step has done to its actor, and to its target."""

    own_form: Form
    own_loss: int
    own_fall: bool
    form: Form
    loss: int
    fall: bool
    moves_anyone: bool  # Down, or up again.
    left: int | None = None  # The target's points, where that is what holds, and not its `loss`.
    # The target's points for which it holds. As they stand, it holds for none.
    least: int = _MORE_THAN_ANY
    most: int = _MORE_THAN_ANY


class Roll(NamedTuple):
    bounds: tuple[float, ...]
    alike: tuple[int, ...]  # The places of the totals that do the same as the one that came.


class Lesson(NamedTuple):
    """One way for the dice of a step to fall, and what came of that."""

    rolls: list[Roll]
    outcome: Outcome
    is_reusable: bool = True  # If not, it has gone beyond its two combatants.

    def holding(self, least: int, most: int = _MORE_THAN_ANY) -> "Lesson":
        if not self.is_reusable:
            return self
        return self._replace(outcome=evolve(self.outcome, least=least, most=most))

    def is_idle(self, form: Form) -> bool:
        outcome = self.outcome
        is_the_same = outcome.own_form is outcome.form is form and not outcome.own_loss
        return is_the_same and outcome.least <= 1 and not self.rolls


class Learner:
    """Plays a step with the real rules, where `Memory` does not know it yet.

    It lasts for one simulation. Each lesson begins at the tape's place, and moves that on.
    """

    def __init__(self, runner: Runner, forms: Forms, start: Encounter) -> None:
        self._runner, self.tape, self._forms, self._start = runner, runner.tape, forms, start
        self.plays = 0  # Of the real rules, so far.

    def lesson(
        self,
        step: StepKind,
        actor: Fighter,
        target: Fighter,
        own: int | None,
        theirs: int | Points | None,
    ) -> Lesson:
        """`own` and `theirs` are the hit points of the two. None is any that outlast the step."""
        if own is not None and isinstance(theirs, int):
            return self._played(step, actor, target, own, theirs).holding(theirs, theirs)
        if actor.form.needs_its_points or (
            target.form.needs_its_points and theirs != target.points
        ):
            return _not_reusable(actor, [])
        if theirs is Points.TOO_FEW:
            return self._for_too_few(step, actor, target)
        place, most = self.tape.place, target.form.most
        high = self._played(
            step, actor, target, actor.form.most, most if theirs is None else theirs
        )
        loss = high.outcome.loss
        if theirs is None and not 0 <= loss < most:
            return high
        fewest = loss + 1 if theirs is None else theirs
        if self._again(place, high, step, actor, target, fewest) != high:
            return high
        return high.holding(fewest) if theirs is None else high.holding(theirs, theirs)

    def _for_too_few(self, step: StepKind, actor: Fighter, target: Fighter) -> Lesson:
        """From 1 point, up to as many as it has just been seen not to outlast."""
        place, most = self.tape.place, target.form.most
        loss = self._played(step, actor, target, actor.form.most, most).outcome.loss
        self.tape.place, most = place, min(max(loss, 1), most)
        low = _by_what_is_left(self._played(step, actor, target, actor.form.most, 1), 1)
        high = self._again(place, low, step, actor, target, most)
        return low.holding(1, most) if high and _by_what_is_left(high, most) == low else low

    def _again(
        self,
        place: int,
        first: Lesson,
        step: StepKind,
        actor: Fighter,
        target: Fighter,
        theirs: int,
    ) -> Lesson | None:
        """With the same dice, and the fewest points that the actor would outlast the first with."""
        if not (first.is_reusable and 0 <= first.outcome.own_loss < actor.form.most):
            return None
        self.tape.place = place
        return self._played(step, actor, target, first.outcome.own_loss + 1, theirs)

    def _played(
        self, step: StepKind, actor: Fighter, target: Fighter, own: int, theirs: int
    ) -> Lesson:
        self.plays += 1
        these = [(actor, own)] if target is actor else [(actor, own), (target, theirs)]
        world = duel.between(self._start, *(who.form.at(points) for who, points in these))
        met: list[Roll | None] = []
        self._runner.watch = lambda stop: met.append(self._roll(stop))
        try:
            run = self._run(step, world)
        finally:
            self._runner.watch = None
        rolls = list(filter(None, takewhile(bool, met)))
        outcome = self._outcome(run, these) if len(rolls) == len(met) else None
        return Lesson(rolls, outcome) if outcome else _not_reusable(actor, rolls)

    def _run(self, step: StepKind, world: Encounter) -> Run:
        runner = self._runner
        if isinstance(step, Act):
            request = runner.request(world, step, world.by_id[ACTOR], [world.by_id[TARGET]])
            return runner.run(world, request)
        if step == ALONE:
            return runner.run(world, NEXT)
        return runner.context(world, Request(step)).run(lambda run: run.fire(_EVENTS[step]))

    def _roll(self, stop: Stop) -> Roll | None:
        """One that is about to be made. None where more than its total may count."""
        if (totals := totals_of(stop.dice.terms)) is None:
            return None
        came = bisect(totals.bounds, self.tape.peek())
        if stop.alike is None:
            return Roll(totals.bounds, (came,))
        kinds = [stop.alike(shown + stop.dice.bonus) for shown in totals.shown]
        return Roll(totals.bounds, tuple(n for n, kind in enumerate(kinds) if kind == kinds[came]))

    def _outcome(self, run: Run, these: list[tuple[Fighter, int]]) -> Outcome | None:
        after = run.encounter
        is_more = after.zones or after.fuses or after.tallies or len(after.by_id) != len(these)
        if is_more or not run.finished:
            return None
        changes, moves_anyone = [], False
        for number, (fighter, points) in enumerate(these, ACTOR):
            who, falls = after.by_id[number], Fell(number) in run.events
            if (form := self._forms.of(who, fighter.first)) is None:
                return None
            changes.append((form, points - who.sheet[form.health], falls))
            moves_anyone |= falls or form.is_down != fighter.form.is_down
        return Outcome(*changes[0], *changes[-1], moves_anyone)


def _not_reusable(who: Fighter, rolls: list[Roll]) -> Lesson:
    return Lesson(rolls, Outcome(who.form, 0, False, who.form, 0, False, False), is_reusable=False)


def _by_what_is_left(lesson: Lesson, points: int) -> Lesson:
    left = points - lesson.outcome.loss
    return lesson._replace(outcome=evolve(lesson.outcome, loss=0, left=left))
