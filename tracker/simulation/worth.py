"""How telling an act is, which is found by trying it with the real rules."""

from collections.abc import Hashable
from math import ceil
from random import Random
from typing import NamedTuple

from attrs import evolve

from tracker.engine.game import aiming
from tracker.engine.game.choices import Coverage
from tracker.engine.game.game import GameAction
from tracker.engine.play.tactics import Act
from tracker.engine.run.stops import Blocked
from tracker.errors import Refused
from tracker.model.effects import Condition, Source
from tracker.model.encounter import Combatant, Encounter, side_key
from tracker.model.places import ZERO_POINT, Point
from tracker.model.space import EAST, WEST
from tracker.simulation import duel
from tracker.simulation.duel import ACTOR, TARGET
from tracker.simulation.runner import Objection, Run, Runner
from tracker.text import Number

_TRIES, _ROLLS_SPREAD = 10, 16
# As shares of the target's whole health.
_FOR_A_LOST_TURN, _FOR_A_HINDRANCE, _FOR_A_FAINT_HOPE = 0.3, 0.03, 1e-6
_FOR_OVERKILL, _TURNS_IN_A_ZONE = 0.01, 2
_LEAST_CHANCE = 0.01  # That another is compared with.


def _evenly_spread() -> list[list[float]]:
    """The beginning of each try's tape. Over all the tries, each roll falls evenly."""
    random, evenly = Random(0), [(place + 0.5) / _TRIES for place in range(_TRIES)]
    rolls = [random.sample(evenly, _TRIES) for _ in range(_ROLLS_SPREAD)]
    return [list(each) for each in zip(*rolls, strict=True)]


_TAPES = _evenly_spread()


class Worth(NamedTuple):
    """Of one act against one kind of target, off the map, as shares of that one's health."""

    harm: float = 0
    hindrance: float = 0
    gives: frozenset[str] = frozenset()  # The conditions that the hindrance is for.
    loses_its_weapon: bool = False
    why_not: str = ""  # What the sheets lack for it.
    is_ruled_out: bool = False

    def against(self, target: Combatant, health: float) -> float:
        """`health` is the share that it has left. More than that counts only to break a tie."""
        is_hindered = self.gives and target.conditions and any(map(target.has, self.gives))
        harm = min(self.harm, health) + self.harm * _FOR_OVERKILL
        return harm + (0 if is_hindered else self.hindrance * health)


class Ease(NamedTuple):
    """What a distance on the map does to an act."""

    times: float  # Its chance there, over that off the map. 0 where it does not reach.
    is_a_blow: bool = False


class _Tried(NamedTuple):
    """An act, as far as its dice."""

    refusal: str
    chance: float | None
    is_a_blow: bool


class Appraiser:
    """Tries each act once for each two kinds of combatant, both unhurt, and remembers it.

    All acts get the same dice, so that the better of two always comes out so.
    """

    def __init__(self, runner: Runner, start: Encounter) -> None:
        self._runner = Runner(runner.scope)  # Its own, so that no fight's tape is moved on.
        self._game, self._start = runner.game, start
        self._kinds: dict[Hashable, Combatant] = {}
        self._by_id: dict[Hashable, Combatant] = {}
        self._worths: dict[Hashable, Worth] = {}
        self._eases: dict[Hashable, Ease] = {}
        self._unplaced: dict[Hashable, _Tried] = {}
        self._areas: dict[Hashable, Coverage | None] = {}

    def kind_of(self, who: Combatant) -> Combatant:
        """The combatant unhurt, with full counters. Copies give the very same object."""
        key = who.id, who.true_form is None, who.summoned and who.name
        if (kind := self._by_id.get(key)) is None:
            first = self._start.by_id.get(who.id, who)
            kind = self._by_id[key] = self._at_its_best(first if who.true_form else first.as_itself)
        return kind

    def _at_its_best(self, who: Combatant) -> Combatant:
        """In whatever shape it has."""
        best = self._game.sheets.at_its_best(evolve(who, true_form=None))
        key = side_key(who.side), who.marker, repr(best.sheet), best.counters
        return self._kinds.setdefault(key, best)

    def worth(self, act: Act, actor: Combatant, target: Combatant) -> Worth:
        """An act that needs a condition, as a stomp needs a prone target, is tried with that."""
        found = self._worth(act, actor, target, ())
        if found.is_ruled_out and target.conditions:
            return self._worth(act, actor, target, _as_seen_by(actor, target))
        return found

    def _granting(self, act: Act, who: Combatant) -> tuple[Condition, ...]:
        """Those of its conditions that let it do this, with no more than that."""
        if not who.conditions:
            return ()
        names, granted_by = {act.action, *dict(act.values).values()}, self._game.pack.granted_by
        return tuple(
            Condition(held.name, grants=held.grants, source=Source(ACTOR, strength=held.strength))
            for held in who.conditions
            if not names.isdisjoint(granted_by(held))
        )

    def _worth(
        self, act: Act, actor: Combatant, target: Combatant, theirs: tuple[Condition, ...]
    ) -> Worth:
        one, other, own = self.kind_of(actor), self.kind_of(target), self._granting(act, actor)
        if (found := self._worths.get(key := (act, id(one), id(other), own, theirs))) is None:
            pair = evolve(one, conditions=own), evolve(other, conditions=theirs)
            found = self._worths[key] = self._tried(act, duel.between(self._start, *pair))
        return found

    def _tried(self, act: Act, world: Encounter) -> Worth:
        runner, tape, score = self._runner, self._runner.tape, self._game.score
        request = runner.request(world, act, world.by_id[ACTOR], [world.by_id[TARGET]])
        harm = hindrance = weapons_lost = 0.0
        gives: set[str] = set()
        for number, first in enumerate(_TAPES):
            tape.start(number, first)
            run = runner.run(world, request)
            if _is_against_the_rules(run.refusal):
                return Worth(is_ruled_out=True)
            if run.refusal or run.left_to_gm:
                why = _reason(run.refusal) or "its damage is not on the sheet"
                return Worth(why_not=why, is_ruled_out=True)
            actor, target = self._as_left_by(run)
            harm += 1 if score.down(target) else _lost(score.health(target))
            harm -= _lost(score.health(actor))
            weight, names = self._hindrance(world.by_id[TARGET], target)
            hindrance += weight
            gives |= names
            weapons_lost += any(held.lost_item for held in actor.conditions)
        hope = _FOR_A_FAINT_HOPE if run.could_harm else 0
        harm, hindrance = max(harm / _TRIES, hope), hindrance / _TRIES
        return Worth(harm, hindrance, frozenset(gives), weapons_lost > _TRIES / 2)

    def _as_left_by(self, run: Run) -> tuple[Combatant, Combatant]:
        """Once any zone that it has made has had its way with the target for a while."""

        def stay(_: Run) -> None:
            for zone in run.encounter.zones * _TURNS_IN_A_ZONE:
                if zone.when and not run.game.score.down(run.encounter.by_id[TARGET]):
                    run.play.zone_acts(run, zone, run.encounter.by_id[TARGET])

        everyone = (run.run(stay) if run.encounter.zones else run).encounter.by_id
        return everyone[ACTOR], everyone[TARGET]

    def _hindrance(self, before: Combatant, after: Combatant) -> tuple[float, set[str]]:
        pack, tactics = self._game.pack, self._runner.tactics
        gained = [held for held in after.conditions if not before.has(held.name)]
        if not gained or self._game.score.down(after):
            return 0, set()
        if not tactics.can_act(after):
            return _FOR_A_LOST_TURN, {held.name for held in gained}
        names = {
            held.name
            for held in gained
            if any(
                each.edge == "disadvantage" or each.edge_against == "advantage"
                for each in (held, pack.condition(held.name))
            )
        }
        return _FOR_A_HINDRANCE if names else 0, names

    def refusal(self, act: Act, actor: Combatant, target: Combatant) -> str:
        """Why it could not come to its dice, off the map. This is quicker than its `worth`."""
        one, other = self.kind_of(actor), self.kind_of(target)
        return self._off_the_map((act, id(one), id(other), ()), act, one, other).refusal

    # On the map

    def ease(self, act: Act, actor: Combatant, target: Combatant, distance: Number) -> Ease:
        one, other = self.kind_of(actor), self.kind_of(target)
        steps = max(ceil(round(distance / self._game.pack.scale.step, 6)), 1)
        own = self._granting(act, actor)
        if (found := self._eases.get(key := (act, id(one), id(other), own, steps))) is None:
            pair = self._set_apart(evolve(one, conditions=own), other, steps)
            found = self._eases[key] = self._eased(
                act, *pair, self._off_the_map(key[:-1], act, *pair)
            )
        return found

    def _set_apart(
        self, one: Combatant, other: Combatant, steps: int
    ) -> tuple[Combatant, Combatant]:
        """Face to face."""
        ground = self._game.ground
        one, step = evolve(one, position=ZERO_POINT, facing=EAST), ground.scale.step
        far = steps + ground.across(one) + ground.across(other)
        beyond = (ground.distance(one, evolve(other, position=Point(far * step, 0))) or 0) / step
        return one, evolve(other, position=Point((far - beyond + steps) * step, 0), facing=WEST)

    def _off_the_map(self, key: Hashable, act: Act, actor: Combatant, target: Combatant) -> _Tried:
        if key not in self._unplaced:
            pair = (evolve(who, position=None) for who in (actor, target))
            self._unplaced[key] = self._rehearsed(act, *pair)
        return self._unplaced[key]

    def _eased(self, act: Act, actor: Combatant, target: Combatant, usual: _Tried) -> Ease:
        there = self._rehearsed(act, actor, target)
        if there.refusal:
            # It may be for a target with some condition. Then the distance is not what is wrong.
            return Ease(float(there.refusal == usual.refusal), there.is_a_blow)
        if there.chance is None or usual.chance in (None, there.chance):
            return Ease(1, there.is_a_blow)
        return Ease(there.chance / max(usual.chance or 0, _LEAST_CHANCE), there.is_a_blow)

    def _rehearsed(self, act: Act, actor: Combatant, target: Combatant) -> _Tried:
        world, runner = duel.between(self._start, actor, target), self._runner
        runner.tape.start(0)
        request = runner.request(world, act, world.by_id[ACTOR], [world.by_id[TARGET]])
        run = runner.up_to_the_dice(world, request)
        return _Tried(_reason(run.refusal), run.chance.value, is_a_blow=run.reach is not None)

    def coverage(self, act: Act, actor: Combatant) -> Coverage | None:
        """None for an act that has no area."""
        kind = self.kind_of(actor)
        if (key := (act, id(kind))) not in self._areas:
            game, action = self._game, self._game.pack.actions[act.action]
            found = game.choices.coverage_of(self._start, kind, action, dict(act.values))
            self._areas[key] = found if aiming.has_the_keys(GameAction(game, action)) else None
        return self._areas[key]


def _is_against_the_rules(refusal: Refused | None) -> bool:
    """And not for want of a figure."""
    return isinstance(refusal, Objection) or (isinstance(refusal, Blocked) and not refusal.give)


def _reason(refusal: Refused | None) -> str:
    """Without the key that a typed line would give."""
    return str(refusal or "").partition(": give ")[0]


def _lost(health: float | None) -> float:
    return 0 if health is None else 1 - health


def _as_seen_by(actor: Combatant, target: Combatant) -> tuple[Condition, ...]:
    """By their names, and by whether the actor holds them."""
    seen = {(held.name, held.held_by == actor.id) for held in target.conditions}
    return tuple(
        Condition(name, held_by=ACTOR if is_held else None) for name, is_held in sorted(seen)
    )
