"""A fight from memory. It comes out just as a `Fight` does with the same tape, or else gives up.

It serves off the map, where each action is between two and nothing lasts by a timer. All that
happens in it has been learnt from the real rules: this only says whose step comes next.
"""

from collections.abc import Hashable
from operator import attrgetter
from typing import NamedTuple

from attrs import evolve

from tracker.engine.play.play import play_of
from tracker.engine.play.tactics import Tactic, Use
from tracker.model import order
from tracker.model.encounter import Combatant, Encounter, in_order, side_key
from tracker.simulation import targets
from tracker.simulation.forms import Forms
from tracker.simulation.learning import ALONE, END, ROUND_ENDS, START, Fighter, Learner
from tracker.simulation.memory import Memory, NeedsFullPlay
from tracker.simulation.outset import DYING_GOES_ON_FOR, NOBODY, Ending, Outset
from tracker.simulation.policy import Policy
from tracker.simulation.runner import Runner
from tracker.simulation.tape import PreparedDice
from tracker.simulation.turn import MOST_ACTIONS

_POINTS = attrgetter("points")


class _Slot(NamedTuple):
    """A turn of the round."""

    places: list[int]  # Of those who share it, among the fighters.
    precedence: int
    initiative: float
    roll: int | None  # Where its initiative is still to be rolled: which of the rolls is its own.


def suits(runner: Runner, start: Encounter) -> bool:
    """Whether the game, and the fight as a whole, leave each action to its two combatants."""
    game, rule = runner.game, runner.game.pack.initiative
    is_private = runner.tactics.has_private_actions or not game.played_by
    if not is_private or rule.each_round or rule.cards:
        return False
    if game.pack.locations:  # Each part that is struck would be a lesson of its own.
        return False
    if start.zones or start.fuses or start.ranges or start.latest_round > start.round:
        return False
    acting = start.acting
    for who in start.combatants:
        has_the_turn = acting is not None and who.shares_turn(acting)
        is_to_come = acting is None or (who.place.rank >= acting.place.rank and not has_the_turn)
        has_begun = who.turn_ended < who.turn_started or who.is_done_early(start.round)
        is_ahead = is_to_come and 0 < start.round <= who.turn_started
        is_unrolled = start.round and who.initiative is None
        is_out_of_order = is_ahead or is_unrolled or (has_begun and not has_the_turn)
        if who.position or who.delayed or is_out_of_order:
            return False
    return bool(acting) or not start.round


class QuickFights:
    """Plays one fight after another, and lasts for one simulation."""

    def __init__(self, outset: Outset, runner: Runner, policy: Policy) -> None:
        self._outset, self._runner, self._policy, self._tape = outset, runner, policy, runner.tape
        self.forms = Forms(runner, policy)
        self.memory = Memory(Learner(runner, self.forms, outset.encounter))
        self._firsts = [(who, self.forms.of(who, who)) for who in outset.followed]
        self._plans: dict[Hashable, Tactic] = {}
        self._repeats: dict[Hashable, bool] = {}
        self._initiative_dice: list[PreparedDice] = []
        self._slots = self._slots_of(outset.encounter)
        self._sides = [side_key(who.side) for who in outset.followed]
        self._have_acted = outset.have_acted | {
            who.id for who in outset.followed if who.is_done_early(outset.encounter.round)
        }

        self._fighters: list[Fighter] = []
        self._foes: dict[str, list[Fighter]] = {}  # Those who stand, for each side that does.

    @property
    def can_begin(self) -> bool:
        everyone = self._outset.encounter.combatants
        is_whole = len(self._firsts) == len(everyone) and all(form for _, form in self._firsts)
        groups = {x.group for x in everyone if x.group and x.initiative is None}
        return is_whole and not any(
            x.group in groups and x.initiative is not None for x in everyone
        )

    def _slots_of(self, start: Encounter) -> list[_Slot]:
        """In the order that ties fall in."""
        initiative = play_of(self._runner.game).initiative
        rollers = initiative.rollers([who for who in start.combatants if who.initiative is None])
        self._initiative_dice = [PreparedDice.of(initiative.dice_of(each)) for each in rollers]
        rolls = {who.id: n for n, each in enumerate(rollers) for who in each.members}
        places = {who.id: place for place, who in enumerate(self._outset.followed)}
        tied = in_order(evolve(who, initiative=0) for who in start.combatants if who.id in places)
        slots = order.slots(order.regrouped(evolve(start, combatants=tied)))
        firsts = (start.by_id[slot[0].id] for slot in slots)
        return [
            _Slot([places[x.id] for x in slot], x.precedence, x.initiative or 0, rolls.get(x.id))
            for slot, x in zip(slots, firsts, strict=True)
        ]

    def play(self) -> Ending:
        """From the present place of the tape. Raises `NeedsFullPlay` if memory will not do."""
        start, health = self._outset.encounter, self._runner.game.pack.health
        self._fighters = [
            Fighter(who, side, form, who.sheet[health])
            for (who, form), side in zip(self._firsts, self._sides, strict=True)
            if form
        ]
        self._count_the_standing()
        turns, number = self._turns(), max(start.round, 1)
        to_come = self._finish_the_turn(turns) if start.acting else turns
        while len(self._foes) > 1 and number <= self._outset.last_round:
            for mates in to_come:
                self._take_the_turn(mates)
                if len(self._foes) < 2:
                    return self._ending(number)
            self._end_the_round(turns)
            to_come, number = turns, number + 1
        return self._ending(number)

    def _turns(self) -> list[list[Fighter]]:
        rolled = self._tape.totals(self._initiative_dice)
        slots = sorted(
            self._slots,
            key=lambda x: (x.precedence, -(x.initiative if x.roll is None else rolled[x.roll])),
        )
        return [[self._fighters[place] for place in slot.places] for slot in slots]

    def _count_the_standing(self) -> None:
        standing = [who for who in self._fighters if not who.form.is_down]
        sides = {who.side for who in standing}
        self._foes = {side: [who for who in standing if who.side != side] for side in sides}

    # Whose step comes next

    def _finish_the_turn(self, turns: list[list[Fighter]]) -> list[list[Fighter]]:
        """The one that the outset is in. Returns the rest of the round."""
        turn = self._outset.encounter.turn
        place = next(n for n, mates in enumerate(turns) for x in mates if x.first.id == turn)
        for who in turns[place]:
            if who.first.id not in self._have_acted:
                self._act(who)
        for who in turns[place]:
            if who.first.turn_ended < who.first.turn_started and len(self._foes) > 1:
                self._pass(END, who)
        return turns[place + 1 :]

    def _take_the_turn(self, mates: list[Fighter]) -> None:
        for who in mates:
            who.is_in_its_turn = not who.form.is_skipped
            if who.is_in_its_turn and START not in who.form.idle_in:
                self._pass(START, who)
        for who in mates:
            if who.form.attacks:
                self._act(who)
        for who in mates:
            if who.is_in_its_turn and END not in who.form.idle_in and len(self._foes) > 1:
                self._pass(END, who)

    def _end_the_round(self, turns: list[list[Fighter]]) -> None:
        for mates in turns:
            for who in mates:
                if ROUND_ENDS not in who.form.idle_in:
                    self._pass(ROUND_ENDS, who)

    def _pass(self, moment: str, who: Fighter) -> None:
        if self.memory.step(moment, who, who):
            self._count_the_standing()

    # As a `Turn` would

    def _act(self, who: Fighter) -> None:
        rule, tape, actions = self._policy.rule, self._tape, 0
        while who.form.attacks and (foes := self._foes.get(who.side)):
            target = targets.pick(rule, foes, _POINTS, tape)
            tactic = self._plans.get((who.form, target.form, target.points))
            tactic = tactic or self._tactic_for(who, target)
            for number, act in enumerate(tactic.acts):
                if number:
                    if not (who.form.can_act and (foes := self._foes.get(who.side))):
                        return
                    target = targets.pick(rule, foes, _POINTS, tape)
                if self.memory.step(act, who, target):
                    self._count_the_standing()
            actions += 1
            goes_again = self._repeats.get((who.form, id(tactic), actions))
            if not (self._goes_again(who, tactic, actions) if goes_again is None else goes_again):
                return

    def _tactic_for(self, who: Fighter, target: Fighter) -> Tactic:
        actor = _whole(who)
        at_hand = self._policy.at_hand(actor, Use.ACTION)
        if not (choices := self._policy.ranked(at_hand, actor, _whole(target))):
            raise NeedsFullPlay
        self._plans[who.form, target.form, target.points] = choices[0].tactic
        return choices[0].tactic

    def _goes_again(self, who: Fighter, tactic: Tactic, actions: int) -> bool:
        does = self._policy.tactics.goes_again(_whole(who), tactic, actions)
        self._repeats[who.form, id(tactic), actions] = does and actions < MOST_ACTIONS
        return self._repeats[who.form, id(tactic), actions]

    def _ending(self, number: int) -> Ending:
        winner = next(iter(self._foes)) if len(self._foes) == 1 else NOBODY
        left = [who.points for who in self._fighters]
        fallen = [who for who in self._fighters if who.has_fallen]
        ids = {who.first.id for who in fallen}
        for who in fallen if winner else ():
            if who.form.is_dying and who.side != winner and who.first.in_party:
                self._leave_to_die(who)
        dead = {who.first.id for who in fallen if who.form.is_dead}
        return Ending(winner, self._outset.rounds_until(number), ids, dead, left)

    def _leave_to_die(self, who: Fighter) -> None:
        for _ in range(DYING_GOES_ON_FOR):
            if who.form.is_dying:
                self.memory.step(ALONE, who, who)


def _whole(who: Fighter) -> Combatant:
    return who.form.at(who.points, like=who.first)
