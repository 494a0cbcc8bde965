"""One simulated combatant's turn: getting ready, helping the fallen, closing in and attacking."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Protocol

from tracker.engine.game.aiming import AIM
from tracker.engine.play.tactics import Act, Tactic, Use
from tracker.model.encounter import Combatant, Encounter
from tracker.model.places import Point
from tracker.model.request import Request
from tracker.simulation import targets
from tracker.simulation.policy import A_LIMITED_ONE_PAYS_AT, Choice, Policy, best_first
from tracker.simulation.positioning import Positioning
from tracker.simulation.runner import Runner
from tracker.text import Number

MOST_ACTIONS = 12  # In one turn, whatever a sheet says.


class FightInPlay(Protocol):
    """Where the turn is played. A `Fight` is one."""

    encounter: Encounter
    runner: Runner
    policy: Policy
    positioning: Positioning

    def attempt(self, request: Request) -> bool: ...


def caught_off_the_map(foes: int) -> int:
    """How many an area catches: half of them, and at least two."""
    return min(foes, max((foes + 1) // 2, 2))


class Turn:
    """Chooses what one combatant does, and sends that to the fight as requests.

    A `Fight` makes one for each turn, and for each action that follows another's turn.
    """

    def __init__(self, fight: FightInPlay, who: Combatant) -> None:
        self._fight, self._id = fight, who.id
        self._policy, self._positioning = fight.policy, fight.positioning
        self._tactics, self._score = fight.runner.tactics, fight.runner.game.score
        self._step = fight.runner.game.pack.scale.step
        self._has_moved = False
        self._used: set[Use] = set()
        self._foes_in: tuple[Encounter | None, list[Combatant]] = None, []

    @property
    def _actor(self) -> Combatant:
        return self._fight.encounter.by_id[self._id]

    def _can_go_on(self) -> bool:
        who = self._fight.encounter.by_id.get(self._id)
        return who is not None and bool(self._foes()) and self._tactics.can_act(who)

    def _foes(self) -> list[Combatant]:
        """Those who stand, in the order of joining."""
        encounter, actor, fights_on = self._fight.encounter, self._actor, self._score.fights_on
        if self._foes_in[0] is not encounter:
            foes = [x for x in encounter.combatants if not x.allied(actor) and fights_on(x)]
            self._foes_in = encounter, sorted(foes, key=lambda who: who.seniority)
        return self._foes_in[1]

    def take(self) -> None:
        if not self._can_go_on():
            return
        self._help_the_fallen()
        if self._can_go_on():
            self._do_the_openers()
        if Use.ACTION not in self._used:
            self._take_actions()
        if Use.BONUS not in self._used and self._can_go_on():
            self._attack(Use.BONUS)

    def _do_the_openers(self) -> None:
        for opener in self._tactics.openers(
            self._actor, has_its_action=Use.ACTION not in self._used
        ):
            if opener.use not in self._used and self._do(opener.acts[0], []):
                self._used |= {opener.use} - {Use.FREE}

    def follow_another(self) -> None:
        self._has_moved = True
        if self._can_go_on():
            self._attack(Use.AFTER_ANOTHER)

    def _take_actions(self) -> None:
        for actions in range(1, MOST_ACTIONS + 1):
            tactic = self._attack(Use.ACTION) if self._can_go_on() else None
            if tactic is None and actions == 1 and self._can_go_on():
                self._make_do()
            if not (tactic and self._can_go_on()):
                return
            if not self._tactics.goes_again(self._actor, tactic, actions):
                return

    def _do(self, act: Act, whom: Sequence[Combatant]) -> bool:
        fight = self._fight
        return fight.attempt(fight.runner.request(fight.encounter, act, self._actor, whom))

    # The fallen

    def _help_the_fallen(self) -> None:
        if not (heals := self._policy.heals(actor := self._actor)):
            return
        allies = (who for who in self._fight.encounter.creatures if who.allied(actor))
        fallen = [x for x in allies if self._score.down(x) and self._tactics.can_be_saved(x)]
        for patient in sorted(fallen, key=lambda who: self._positioning.distance(actor, who) or 0):
            for tactic in heals:
                if self._heal(tactic.acts[0], patient):
                    self._used.add(tactic.use)
                    return

    def _heal(self, act: Act, patient: Combatant) -> bool:
        if self._do(act, [patient]):
            return True
        is_near = self._is_within_a_move(self._positioning.distance(self._actor, patient))
        has_come = is_near and self._close_in(patient) and self._can_go_on()
        return has_come and self._do(act, [patient])

    # Attacking

    def _attack(self, use: Use) -> Tactic | None:
        """Returns the tactic that it has used, if any."""
        if not (at_hand := self._policy.at_hand(self._actor, use)):
            return None
        for target in self._targets(at_hand):
            if self._would_close_in(at_hand, target):
                self._close_in(target)
            if not self._can_go_on():
                return None
            still_there = next((who for who in self._foes() if who.id == target.id), None)
            if still_there is None:
                continue
            for choice in self._choices(at_hand, still_there):
                if self._carry_out(choice.tactic, target):
                    return choice.tactic
        return None

    def _choices(self, at_hand: list[Tactic], target: Combatant) -> list[Choice]:
        policy, actor = self._policy, self._actor
        areas = [each for each in at_hand if policy.has_an_area(each, actor)]
        others = [each for each in at_hand if each not in areas] if areas else at_hand
        distance = self._positioning.distance(actor, target)
        found = policy.ranked(others, actor, target, distance)
        for tactic in areas:
            best = max((each.worth for each in found), default=0)
            found.append(self._with_its_area(tactic, target, distance, to_beat=best))
        return best_first(found) if areas else found

    def _with_its_area(
        self, tactic: Tactic, target: Combatant, distance: Number | None, to_beat: float
    ) -> Choice:
        """It may be a routine, in which a breath takes the place of a bite."""
        policy, actor = self._policy, self._actor
        blows = tuple(act for act in tactic.acts if not policy.is_for_several(act, actor))
        worth = policy.worth(tactic._replace(acts=blows), actor, target, distance)
        acts: list[Act] = []
        for act in tactic.acts:
            if act not in blows:
                aimed = self._aimed(tactic._replace(acts=(act,)), target, to_beat - worth)
                worth += aimed.worth
                acts += aimed.tactic.acts if aimed.worth > 0 else ()
            else:
                acts.append(act)
        return Choice(worth, tactic._replace(acts=tuple(acts)))

    def _aimed(self, tactic: Tactic, target: Combatant, to_beat: float) -> Choice:
        """On the map, its act is given the best aim."""
        policy, actor, foes, act = self._policy, self._actor, self._foes(), tactic.acts[0]
        coverage = None if act.is_for_all else policy.appraiser.coverage(act, actor)
        if not (coverage and coverage.template and actor.position and target.position):
            caught = len(foes) if act.is_for_all else caught_off_the_map(len(foes))
            return Choice(policy.worth(tactic, actor, target) * caught, tactic)
        worths = {who.id: policy.worth(tactic, actor, who) for who in foes}
        if (most := sum(worths.values())) <= to_beat:
            return Choice(0, tactic)
        choices = self._fight.runner.game.choices
        placed = (x for x in self._fight.encounter.creatures if x.position and not x.is_away)
        placing = self._positioning.best_placing(
            actor,
            coverage,
            [x for x in placed if x.id in worths or (x.allied(actor) and choices.is_exposed(x))],
            lambda who: worths.get(who.id, most / len(foes)),
        )
        if placing is None:
            return Choice(0, tactic)
        act = act._replace(values=(*act.values, (AIM, str(placing.aim))))
        return Choice(placing.worth, tactic._replace(acts=(act,)))

    def _carry_out(self, tactic: Tactic, first: Combatant) -> bool:
        """Whether any of it was done. Each attack after the first has its target chosen afresh."""
        is_done, attacked = False, list[int]()
        for act in tactic.acts:
            if not self._can_go_on():
                break
            if AIM in dict(act.values):
                is_done |= self._do(act, [])
            elif self._policy.is_for_several(act, self._actor):
                is_done |= self._do(act, self._several(act, first))
            else:
                open_to_it = self._further_targets(act, tactic, attacked) if attacked else [first]
                victim = next((who for who in open_to_it if self._do(act, [who])), None)
                attacked += [victim.id] if victim else []
        return is_done or bool(attacked)

    def _further_targets(
        self, act: Act, tactic: Tactic, attacked: list[int]
    ) -> Iterator[Combatant]:
        alone = [Tactic(tactic.name, (act,))]
        for who in self._targets(alone):
            if not (tactic.spreads and who.id in attacked):
                if self._would_close_in(alone, who):
                    self._close_in(who)
                if self._can_go_on():
                    yield who

    def _several(self, act: Act, first: Combatant) -> list[Combatant]:
        foes = self._foes()
        if act.is_for_all:
            return foes
        others = self._in_order_of_picking([who for who in foes if who.id != first.id])
        return [first, *(next(others) for _ in range(caught_off_the_map(len(foes)) - 1))]

    # Whom

    def _in_order_of_picking(self, among: list[Combatant]) -> Iterator[Combatant]:
        """By the target rule. Each is picked only once the one before has proved no good."""
        left, tape = partial(targets.health_left, self._score), self._fight.runner.tape
        while among:
            yield (who := targets.pick(self._policy.rule, among, left, tape))
            among = [other for other in among if other is not who]

    def _targets(self, at_hand: list[Tactic]) -> Iterator[Combatant]:
        """Those beside it come first, and one who would strike a blow goes for the nearer."""
        actor, foes = self._actor, self._foes()
        if not actor.position:
            yield from self._in_order_of_picking(foes)
            return
        away = {who.id: self._positioning.distance(actor, who) or 0 for who in foes}
        yield from self._in_order_of_picking([who for who in foes if away[who.id] < 2 * self._step])
        further = (who for who in foes if away[who.id] >= 2 * self._step)
        others = sorted(further, key=lambda who: away[who.id])
        if others and self._would_close_in(at_hand, others[0]):
            near = [who for who in others if self._is_within_a_move(away[who.id])]
            yield from self._in_order_of_picking(near)
            yield from others[len(near) :]
        else:
            yield from self._in_order_of_picking(others)

    # Moving

    def _is_within_a_move(self, distance: Number | None) -> bool:
        if distance is None:
            return False
        return distance <= self._tactics.speed(self._actor, runs=False) + self._step

    def _would_close_in(self, at_hand: list[Tactic], target: Combatant) -> bool:
        """Where nothing reaches from here, or a blow would do clearly more."""
        policy, actor = self._policy, self._actor
        distance = None if self._has_moved else self._positioning.distance(actor, target)
        if distance is None or distance <= self._step or self._is_engaged():
            return False
        singles = [each for each in at_hand if not policy.is_an_area(each, actor)]
        if not (from_here := policy.ranked(singles, actor, target, distance)):
            return bool(policy.ranked(at_hand, actor, target))
        blows = [each for each in singles if policy.is_a_blow(each, actor, target)]
        beside = policy.ranked(blows, actor, target, self._step)
        return bool(beside) and beside[0].worth >= from_here[0].worth * A_LIMITED_ONE_PAYS_AT

    def _is_engaged(self) -> bool:
        """Whether a foe is beside it. Then it stays, and so gives nobody a parting blow."""
        actor, ground = self._actor, self._fight.runner.game.ground
        return any(ground.are_neighbours(actor, foe) for foe in self._foes())

    def _close_in(self, other: Combatant, most: Number | None = None) -> bool:
        if most is None:
            most = 0 if self._has_moved else self._tactics.speed(self._actor, runs=False)
        self._has_moved = True
        move = most and self._positioning.toward(self._fight.encounter, self._actor, other, most)
        return isinstance(move, Request) and self._fight.attempt(move)

    def _make_do(self) -> None:
        """With nobody to attack, it fetches its weapon, breaks free, or runs at the nearest foe."""
        actor, tactics = self._actor, self._tactics
        lost = [held for held in actor.conditions if held.lost_item]
        placed = [who for who in self._foes() if who.position]
        if lost and not self._policy.at_hand(actor, Use.ACTION):
            self._fetch(lost[0].item_position)
        elif act := tactics.last_resort(actor):
            self._do(act, [])
        elif self._has_moved and placed and not self._is_engaged():
            nearest = min(placed, key=lambda who: self._positioning.distance(actor, who) or 0)
            self._close_in(nearest, tactics.speed(actor, True) - tactics.speed(actor, False))

    def _fetch(self, position: Point | None) -> None:
        fight, actor, arrives = self._fight, self._actor, True
        if position and actor.position:
            speed = self._tactics.speed(actor, runs=False)
            move, arrives = self._positioning.to_a_point(fight.encounter, actor, position, speed)
            if speed:
                fight.attempt(move)
        if arrives and self._can_go_on():
            fight.attempt(Request("pickup", {"who": [actor.id]}))
