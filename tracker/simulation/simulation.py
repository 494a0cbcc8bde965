"""Playing numbered fights from one outset. The same number always comes out the same."""

from tracker.commands.scope import Scope
from tracker.simulation import gaps, outset, quick_fight
from tracker.simulation.fight import Fight
from tracker.simulation.memory import NeedsFullPlay
from tracker.simulation.outset import Ending
from tracker.simulation.plan import Plan
from tracker.simulation.policy import Policy
from tracker.simulation.positioning import Positioning
from tracker.simulation.quick_fight import QuickFights
from tracker.simulation.runner import Runner
from tracker.simulation.tally import Tally

_FIGHTS_OF_A_SEED = 2**32
# Memory is given up where it fails for over this share of the fights, or meets so many forms.
_MOST_FAILURES, _TRIES_AT_LEAST, _MOST_FORMS = 0.7, 5, 3_000


class Simulation:
    """Plays the fights of one encounter and one plan, each from memory or else in full.

    Each process makes its own. It grows quicker as it goes, so it is kept until either changes.
    """

    def __init__(self, scope: Scope, plan: Plan) -> None:
        self.plan, self.runner = plan, Runner(scope)
        self.outset = outset.of(scope.encounter, self.runner.tactics, plan.have_acted)
        self.policy = Policy(self.runner, self.outset.encounter, plan.targets)
        self.left_out = gaps.those_to_leave_out(self.outset, self.policy)
        self.outset = self.outset.without([each.who for each in self.left_out])
        self._positioning = Positioning(scope.game)
        self.stoppages: set[str] = set()  # What has kept a turn from passing on.
        self._quick = self._quick_fights()
        self._tries = self._failures = 0

    def _quick_fights(self) -> QuickFights | None:
        if not quick_fight.suits(self.runner, self.outset.encounter):
            return None
        quick = QuickFights(self.outset, self.runner, self.policy)
        return quick if quick.can_begin else None

    def _start_the_tape(self, number: int) -> None:
        self.runner.tape.start(abs(self.plan.seed) * _FIGHTS_OF_A_SEED + number)

    def add_to(self, tally: Tally, number: int) -> None:
        """Play this fight."""
        tally.add(self.play(number))
        if self.runner.assumed or self.stoppages:
            tally.defaults |= self.runner.assumed
            tally.stoppages |= self.stoppages

    def play(self, number: int) -> Ending:
        """From memory where that will do, which is some hundred times quicker."""
        return self.play_from_memory(number) or self.play_in_full(number)

    def play_from_memory(self, number: int) -> Ending | None:
        if (quick := self._quick) is None:
            return None
        self._start_the_tape(number)
        self._tries += 1
        try:
            return quick.play()
        except NeedsFullPlay:
            self._failures += 1
            return None
        finally:
            is_in_vain = self._failures > _TRIES_AT_LEAST + self._tries * _MOST_FAILURES
            if is_in_vain or len(quick.forms) > _MOST_FORMS:
                self._quick = None

    def play_in_full(self, number: int, kind: type[Fight] = Fight) -> Ending:
        self._start_the_tape(number)
        fight = kind(self.outset, self.runner, self.policy, self._positioning)
        ending = fight.play()
        if fight.stopped_by:
            self.stoppages.add(fight.stopped_by)
        return ending
