"""What each step of the real rules has done to each form, for each way that its dice fell.

A step's rolls are the forks of a tree, and the tape leads through that to what came of them.
`learning.py` says how a way through is found.
"""

from bisect import bisect
from collections.abc import Hashable

from tracker.simulation.learning import Fighter, Learner, Lesson, Outcome, Points, StepKind


class NeedsFullPlay(Exception):
    """The step involves more than its two combatants, so the fight has to be played in full."""


class _Fork:
    """A roll. It has a branch for each total, and those that do the same share one."""

    __slots__ = ("bounds", "branches")

    def __init__(self, bounds: tuple[float, ...]) -> None:
        self.bounds = bounds
        self.branches: list[_Fork | Outcome | None] = [None] * (len(bounds) + 1)


class Memory:
    """Recalls the outcome of a step, or has it learnt. It lasts for one simulation."""

    def __init__(self, learner: Learner) -> None:
        self.learner, self._tape = learner, learner.tape
        self._trees: dict[Hashable, _Fork | Outcome] = {}

    def step(self, step: StepKind, actor: Fighter, target: Fighter) -> bool:
        """Do it to the two, and return whether anyone has fallen or got up.

        A step with no target has the actor as its target.
        """
        place = self._tape.place
        outcome = self._recalled(step, actor, target, None, None)
        if not (outcome.own_loss < actor.points and outcome.least <= target.points):
            outcome = self._near_the_end(step, actor, target, place)
        actor.form, actor.points = outcome.own_form, actor.points - outcome.own_loss
        if target is not actor:
            target.form, left = outcome.form, outcome.left
            target.points = target.points - outcome.loss if left is None else left
        if outcome.moves_anyone:
            actor.has_fallen |= outcome.own_fall
            target.has_fallen |= outcome.fall
        return outcome.moves_anyone

    def _near_the_end(self, step: StepKind, actor: Fighter, target: Fighter, place: int) -> Outcome:
        """Where someone would not outlast it. The lessons that hold most widely come first."""
        for theirs in () if target is actor else (Points.TOO_FEW, target.points):
            self._tape.place = place
            outcome = self._recalled(step, actor, target, None, theirs)
            if outcome.own_loss < actor.points and outcome.least <= target.points <= outcome.most:
                return outcome
        self._tape.place = place
        outcome = self._recalled(step, actor, target, actor.points, target.points)
        if not outcome.least <= target.points <= outcome.most:
            raise NeedsFullPlay
        return outcome

    def _recalled(
        self,
        step: StepKind,
        actor: Fighter,
        target: Fighter,
        own: int | None,
        theirs: int | Points | None,
    ) -> Outcome:
        """Points that are None are any that outlast the step."""
        tape, key = self._tape, (step, actor.form, target.form, own, theirs)
        numbers, place, node = tape.numbers, tape.place, self._trees.get(key)
        while type(node) is _Fork:
            if place == len(numbers):
                tape.lengthen()
            node = node.branches[bisect(node.bounds, numbers[place])]
            place += 1
        if type(node) is Outcome:
            tape.place = place
            return node
        lesson = self.learner.lesson(step, actor, target, own, theirs)
        self._remember(key, lesson)
        if lesson.is_idle(actor.form) and (own is None or not actor.points):
            actor.form.idle_in.add(step)
        return lesson.outcome

    def _remember(self, key: Hashable, lesson: Lesson) -> None:
        if not (rolls := lesson.rolls):
            self._trees[key] = lesson.outcome
            return
        fork = self._trees.setdefault(key, _Fork(rolls[0].bounds))
        for roll, following in zip(rolls, [*rolls[1:], None], strict=True):
            assert isinstance(fork, _Fork)
            onward = fork.branches[roll.alike[0]]
            if onward is None:
                onward = _Fork(following.bounds) if following else lesson.outcome
            for place in roll.alike:
                fork.branches[place] = onward
            fork = onward
