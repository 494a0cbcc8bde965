"""Playing numbered fights from one outset. The same number always comes out the same."""

from tracker.commands.scope import Scope
from tracker.simulation import gaps, outset, quick_fight
from tracker.simulation.fight import Fight
from tracker.simulation.footing import Footing
from tracker.simulation.memory import Untold
from tracker.simulation.outset import Ending
from tracker.simulation.plan import Plan
from tracker.simulation.policy import Policy
from tracker.simulation.quick_fight import QuickFights
from tracker.simulation.tally import Tally
from tracker.simulation.unseen import Player

_FIGHTS_OF_A_SEED = 2**32
# Memory is given up where it fails for over this share of the fights, or meets so many forms.
_MOST_FAILURES, _TRIES_AT_LEAST, _MOST_FORMS = 0.7, 5, 3_000


class Simulation:
    """It grows quicker as it goes, so one serves for as long as the encounter and the plan do."""

    def __init__(self, scope: Scope, plan: Plan) -> None:
        self.plan, self.player = plan, Player(scope)
        self.outset = outset.of(scope.encounter, self.player.tactics, plan.have_acted)
        self.policy = Policy(self.player, self.outset.encounter, plan.targets)
        self.left_out = gaps.those_to_leave_out(self.outset, self.policy)
        self.outset = self.outset.without([each.who for each in self.left_out])
        self._footing = Footing(scope.game)
        self.stoppages: set[str] = set()  # What has kept a turn from passing on.
        self._quick = self._quick_fights()
        self._tries = self._failures = 0

    def _quick_fights(self) -> QuickFights | None:
        if not quick_fight.suits(self.player, self.outset.encounter):
            return None
        quick = QuickFights(self.outset, self.player, self.policy)
        return quick if quick.can_begin else None

    def load_the_dice(self, number: int) -> None:
        self.player.tape.start(abs(self.plan.seed) * _FIGHTS_OF_A_SEED + number)

    def add_to(self, tally: Tally, number: int) -> None:
        """Play this fight."""
        tally.add(self.play(number))
        if self.player.assumed or self.stoppages:
            tally.defaults |= self.player.assumed
            tally.stoppages |= self.stoppages

    def play(self, number: int) -> Ending:
        """From memory where that will do, which is some hundred times quicker."""
        return self.play_from_memory(number) or self.play_in_full(number)

    def play_from_memory(self, number: int) -> Ending | None:
        if (quick := self._quick) is None:
            return None
        self.load_the_dice(number)
        self._tries += 1
        try:
            return quick.play()
        except Untold:
            self._failures += 1
            return None
        finally:
            is_in_vain = self._failures > _TRIES_AT_LEAST + self._tries * _MOST_FAILURES
            if is_in_vain or len(quick.forms) > _MOST_FORMS:
                self._quick = None

    def play_in_full(self, number: int, kind: type[Fight] = Fight) -> Ending:
        self.load_the_dice(number)
        fight = kind(self.outset, self.player, self.policy, self._footing)
        ending = fight.play()
        if fight.stopped_by:
            self.stoppages.add(fight.stopped_by)
        return ending
