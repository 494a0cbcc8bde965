"""Which of its tactics a simulated combatant would try, the most telling first."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from attrs import evolve

from tracker.engine.play.tactics import Act, Tactic, Use
from tracker.model.encounter import Combatant, Encounter
from tracker.simulation.runner import Runner
from tracker.simulation.targets import TargetRule
from tracker.simulation.worth import Appraiser
from tracker.text import Number

A_LIMITED_ONE_PAYS_AT = 1.25  # Times the worth of one that costs nothing.
_PLACES = 9  # Worths are rounded to these, so that no error of floats breaks a tie.


class Choice(NamedTuple):
    worth: float
    tactic: Tactic


class Policy:
    """Lists the tactics of each combatant, and ranks them against a target.

    One lasts for a simulation. It remembers what each can do, and nothing of any one fight.
    """

    def __init__(self, runner: Runner, start: Encounter, rule: TargetRule) -> None:
        self.rule, self.tactics, self.appraiser = rule, runner.tactics, Appraiser(runner, start)
        self._start, self._score, self._pack = start, runner.game.score, runner.game.pack
        self._known: dict[Hashable, list[Tactic]] = {}

    def all_of(self, who: Combatant) -> list[Tactic]:
        kind = self.appraiser.kind_of(who)
        granted = tuple(self._pack.granted_to(who)) if who.conditions else ()
        if (found := self._known.get(key := (id(kind), granted))) is None:
            found = self._known[key] = self.tactics.of(self._start, self._as_granted(kind, who))
        return found

    def _as_granted(self, kind: Combatant, who: Combatant) -> Combatant:
        granting = tuple(held for held in who.conditions if self._pack.granted_by(held))
        return evolve(kind, conditions=granting)

    def at_hand(self, who: Combatant, use: Use) -> list[Tactic]:
        """Its tactics against a foe that it could use now, in this part of a turn."""
        own = (each for each in self.all_of(who) if each.use is use and not each.heals)
        return [each for each in own if self.tactics.is_at_hand(who, each)]

    def heals(self, who: Combatant) -> list[Tactic]:
        """One that leaves it its action comes first."""
        own = (x for x in self.all_of(who) if x.heals and self.tactics.is_at_hand(who, x))
        return sorted(own, key=lambda each: each.use is Use.ACTION)

    def is_for_several(self, act: Act, actor: Combatant) -> bool:
        return act.is_for_all or self.appraiser.coverage(act, actor) is not None

    def has_an_area(self, tactic: Tactic, actor: Combatant) -> bool:
        return any(self.is_for_several(act, actor) for act in tactic.acts)

    def is_an_area(self, tactic: Tactic, actor: Combatant) -> bool:
        return len(tactic.acts) == 1 and self.is_for_several(tactic.acts[0], actor)

    def worth(
        self, tactic: Tactic, actor: Combatant, target: Combatant, distance: Number | None = None
    ) -> float:
        """Against this one alone, less what it uses up. With no `distance`, all is in reach."""
        appraiser, health = self.appraiser, self._score.health(target)
        total, is_limited = 0.0, tactic.is_limited
        for act in tactic.acts:
            found = appraiser.worth(act, actor, target)
            share = found.against(target, 1 if health is None else health)
            if share and distance is not None and not act.is_for_all:
                share *= appraiser.ease(act, actor, target, distance).times
            total, is_limited = total + share, is_limited or found.loses_its_weapon
        if tactic.use is Use.AFTER_ANOTHER:
            total /= max(tactic.cost, 1)
        return round(total / A_LIMITED_ONE_PAYS_AT if is_limited else total, _PLACES)

    def ranked(
        self,
        these: list[Tactic],
        actor: Combatant,
        target: Combatant,
        distance: Number | None = None,
    ) -> list[Choice]:
        """The tactics that are worth anything, the best first."""
        found = (Choice(self.worth(each, actor, target, distance), each) for each in these)
        return best_first(found)

    def is_a_blow(self, tactic: Tactic, actor: Combatant, target: Combatant) -> bool:
        step = self._pack.scale.step
        acts = (act for act in tactic.acts if not act.is_for_all)
        return any(self.appraiser.ease(act, actor, target, step).is_a_blow for act in acts)


def best_first(choices: Iterable[Choice]) -> list[Choice]:
    return sorted((each for each in choices if each.worth > 0), key=lambda each: -each.worth)
