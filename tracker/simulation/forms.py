"""A combatant less its hit points and its place: all that a step of the rules can go by.

Copies have the same form, and so has one combatant in fight after fight.
"""

from collections.abc import Hashable

from attrs import evolve

from tracker.engine.play.tactics import Use
from tracker.model.effects import Condition
from tracker.model.encounter import Combatant, side_key
from tracker.packs.formula_names import LOST
from tracker.packs.pack import Pack
from tracker.simulation import duel
from tracker.simulation.policy import Policy
from tracker.simulation.runner import Runner


class Form:
    """One state of a combatant, with what a quick fight asks of it worked out ahead.

    `Forms` makes each just once, so it is known by its identity.
    """

    __slots__ = (
        "attacks", "can_act", "health", "idle_in", "is_dead", "is_down", "is_dying", "is_skipped",
        "most", "needs_its_points", "who",
    )  # fmt: skip

    def __init__(self, runner: Runner, who: Combatant, has_an_attack: bool) -> None:
        score = runner.game.score
        self.who, self.health = who, runner.game.pack.health
        self.most = score.hit_points(who).most
        self.is_down, self.is_skipped = score.down(who), score.skipped(who)
        self.is_dead, self.is_dying = score.is_dead(who), self.is_down and score.still_rolls(who)
        self.can_act = runner.tactics.can_act(who)
        self.attacks = self.can_act and has_an_attack
        # Then no step is taken to be the same at other hit points.
        self.needs_its_points = not who.sheet[self.health] or _triggers_read_health(
            runner.game.pack
        )
        self.idle_in: set[object] = set()  # The steps that have proved to do nothing to it.

    def at(self, points: int, like: Combatant | None = None) -> Combatant:
        """With these hit points, and with the id of another if that is given."""
        sheet = self.who.sheet | {self.health: points}
        return evolve(self.who, id=like.id if like else 0, sheet=sheet)


class Forms:
    """Knows every form of one simulation."""

    def __init__(self, runner: Runner, policy: Policy) -> None:
        self._runner, self._policy, self._health = runner, policy, runner.game.pack.health
        self._forms: dict[Hashable, Form | None] = {}
        self._texts: dict[int, tuple[object, str]] = {}  # Holding each thing keeps its id its own.

    def __len__(self) -> int:
        return len(self._forms)

    def of(self, who: Combatant, first: Combatant) -> Form | None:
        """None for one that depends on the rest of its fight. `first` is as it began."""
        points = who.sheet.get(self._health)
        sheet = sorted((x, self._text(y)) for x, y in who.sheet.items() if x != self._health)
        tallies = tuple(sorted(who.tallies.items()))
        key = side_key(who.side), tuple(sheet), not points, who.conditions, who.counters, tallies
        if key not in self._forms:
            bare = Combatant(
                0,
                "",
                who.side,
                sheet=who.sheet,
                tallies=who.tallies,
                conditions=who.conditions,
                counters=who.counters,
            )
            itself = evolve(bare, id=first.id)
            has_a_form = self._stands_alone(who) and self._only_attacks(itself)
            has_an_attack = has_a_form and bool(self._policy.at_hand(itself, Use.ACTION))
            self._forms[key] = Form(self._runner, bare, has_an_attack) if has_a_form else None
        return self._forms[key]

    def _text(self, value: object) -> object:
        if not isinstance(value, list | dict):
            return value
        if id(value) not in self._texts:
            self._texts[id(value)] = value, repr(value)
        return self._texts[id(value)][1]

    def _stands_alone(self, who: Combatant) -> bool:
        """Nothing about it names a round, or another combatant."""
        score = self._runner.game.score
        is_counted = score.hit_points(who).now == who.sheet.get(self._health, "")
        has_a_maximum = who.sheet.get(f"max_{self._health}") == score.hit_points(who).most
        is_tied = any(count >= duel.ROUND or _has_a_digit(x) for x, count in who.tallies.items())
        is_tied |= any(map(_is_tied, who.conditions)) or score.loses_its_turn(who)
        is_plain = not (who.true_form or who.summoned or who.marker or who.is_away)
        is_private = self._runner.tactics.is_self_contained(who)
        return is_counted and has_a_maximum and is_plain and is_private and not is_tied

    def _only_attacks(self, who: Combatant) -> bool:
        """With each of its acts at one foe, at any hit points."""
        policy = self._policy
        if self._runner.game.score.down(who):
            return True
        frail = evolve(who, sheet=who.sheet | {self._health: 1})
        if policy.heals(who) or policy.at_hand(who, Use.BONUS):
            return False
        own = policy.at_hand(who, Use.ACTION)
        is_single = not any(each.spreads or policy.has_an_area(each, who) for each in own)
        return is_single and not policy.tactics.openers(frail)


def _triggers_read_health(pack: Pack) -> bool:
    """One may then go off only between two numbers of points, which no two tries would show."""
    triggers = [*pack.triggers, *(x for rule in pack.conditions.values() for x in rule.triggers)]
    at_harm = (each for each in triggers if each.when == "harm")
    formulas = (x for each in at_harm for x in (each.test, each.needs, *each.effect.formulas()))
    names = {name for formula in formulas if formula for name in formula.names()}
    return LOST in names or any(name.rpartition(".")[2] == pack.health for name in names)


def _has_a_digit(name: str) -> bool:
    """The name of a tally that has one may hold an id or a round."""
    return any(map(str.isdigit, name))


def _is_tied(held: Condition) -> bool:
    return bool(held.ends or held.source_id or held.zone or held.lost_item or held.keeps)
