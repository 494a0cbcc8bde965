"""One simulated fight, played request by request on the whole encounter."""

from tracker.engine.run.events import Fell
from tracker.model.encounter import Combatant, side_key
from tracker.model.request import Request
from tracker.simulation import duel, targets
from tracker.simulation.outset import DYING_GOES_ON_FOR, NOBODY, Ending, Outset
from tracker.simulation.policy import Policy
from tracker.simulation.positioning import Positioning
from tracker.simulation.runner import NEXT, Run, Runner
from tracker.simulation.turn import Turn


class Fight:
    """Passes the turn on until one side is left, with a `Turn` for each who acts.

    A `Simulation` makes one for each fight that is played in full, from the start of its tape.
    """

    def __init__(
        self, outset: Outset, runner: Runner, policy: Policy, positioning: Positioning
    ) -> None:
        self.runner, self.policy, self.positioning = runner, policy, positioning
        self.encounter, self._outset, self._score = outset.encounter, outset, runner.game.score
        self._fallen = {who.id for who in outset.followed if self._score.down(who)}
        self.stopped_by = ""  # Why the turn could not pass on, if it could not.

    def attempt(self, request: Request) -> bool:
        run = self.runner.run(self.encounter, request)
        if run.finished:
            self.take(request, run)
        elif request is NEXT:
            self.stopped_by = str(run.refusal)
        return run.finished

    def take(self, request: Request, run: Run) -> None:
        self.encounter = run.encounter
        self._fallen.update(event.who for event in run.events if isinstance(event, Fell))

    def play(self) -> Ending:
        have_acted = self._outset.have_acted
        goes_on = bool(self.encounter.acting) or self.attempt(NEXT)
        while goes_on and self._is_open():
            self._play_the_turn(have_acted)
            have_acted = frozenset()
            goes_on = self._is_open() and self.attempt(NEXT)
        return self._ending()

    def _sides_left(self) -> set[str]:
        """Those with someone standing, or yet to come."""
        everyone = (x for x in self.encounter.combatants if not (x.marker or self._score.down(x)))
        return {side_key(who.side) for who in everyone if not _is_gone_for_good(who)}

    def _is_open(self) -> bool:
        return self.encounter.round <= self._outset.last_round and len(self._sides_left()) > 1

    def _play_the_turn(self, have_acted: frozenset[int]) -> None:
        tactics, acting = self.runner.tactics, self.encounter.acting
        for mate in self.encounter.mates(acting) if acting else ():
            if mate.id not in have_acted and self._has_a_turn(mate):
                Turn(self, mate).take()
        for who in tactics.after_a_turn(self.encounter):
            Turn(self, who).follow_another()
        for act, these in tactics.checks_due(self.encounter):
            self.attempt(self.runner.request(self.encounter, act, these[0], these))

    def _has_a_turn(self, who: Combatant) -> bool:
        """A lair has one while its owner fights on."""
        if not who.marker:
            return not who.is_done_early(self.encounter.round)
        owner = self.encounter.by_id.get(who.owner or 0)
        return owner is not None and self._score.fights_on(owner)

    def _ending(self) -> Ending:
        sides, rounds = self._sides_left(), self._outset.rounds_until(self.encounter.round)
        winner = sides.pop() if len(sides) == 1 else NOBODY
        left = [targets.health_left(self._score, who) for who in self._followed()]
        dead = {who.id for who in self._followed() if self._ends_dead(who, winner)}
        return Ending(winner, rounds, self._fallen, dead & self._fallen, left)

    def _followed(self) -> list[Combatant]:
        """One that was summoned, and has gone, is as it began."""
        return [self.encounter.by_id.get(who.id, who) for who in self._outset.followed]

    def _ends_dead(self, who: Combatant, winner: str) -> bool:
        """The winners tend their own. Each of a party that has lost is left alone for a while."""
        score, is_left = self._score, who.in_party and winner not in (NOBODY, side_key(who.side))
        for _ in range(DYING_GOES_ON_FOR if is_left else 0):
            if score.down(who) and score.still_rolls(who):
                run = self.runner.run(duel.between(self.encounter, who), NEXT)
                who = run.encounter.by_id.get(duel.ACTOR, who) if run.finished else who
        return score.is_dead(who)


def _is_gone_for_good(who: Combatant) -> bool:
    """And not banished for a while."""
    return any(held.absent and not (held.ends or held.held_by) for held in who.conditions)
