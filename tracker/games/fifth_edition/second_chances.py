"""What a creature may do about a roll that has fallen short: add its inspiration, or roll again."""

from typing import NamedTuple

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Condition,
    Dice,
    Number,
    Resolution,
    conditions,
    counters,
    figure,
    reactions,
    weapon_name,
)
from tracker.games.fifth_edition import figures, in_force
from tracker.games.fifth_edition.characters import features
from tracker.games.fifth_edition.reading.abilities import Mechanic
from tracker.games.fifth_edition.reading.clauses import Rule

_INSPIRATION = "Inspiration"


class Inspiration(NamedTuple):
    held: Condition
    die: Dice

    @property
    def most(self) -> int:
        return figures.highest_total(self.die)


def inspiration_of(context: ActionContext, who: Combatant) -> Inspiration | None:
    if (found := in_force.first(context.pack, who, Rule.INSPIRED)) is None:
        return None
    reactions.know_of(context.resolution, _INSPIRATION)
    return Inspiration(found.held, found.clause.dice)


def with_inspiration(
    resolution: Resolution, who: Combatant, own: Inspiration | None, total: Number, needs: Number
) -> Number:
    """The total, with the die if that could reach and is used. It goes into the step in hand."""
    if own is None or not total < needs <= total + own.most:
        return total
    situation = f"{who.name}: {figure(total)} against {figure(needs)}"
    if not reactions.choose(
        resolution, who, situation, {_INSPIRATION: f"adds {own.die}"}, reactions.FALLS_SHORT
    ):
        return total
    step = resolution.steps.in_hand
    more = resolution.roll("{who}'s inspiration", own.die, who=who, by=who, step=step).total
    conditions.end(resolution, who, own.held)
    return total + more


class Reroll(NamedTuple):
    """A feature such as Indomitable."""

    name: str
    counter: str


def reroll_of(context: ActionContext, who: Combatant) -> Reroll | None:
    if (found := features.of(context.pack, who).that_does(Mechanic.REROLLS)) is None:
        return None
    reactions.know_of(context.resolution, found.name)
    return Reroll(found.name, found.counter)


def rolls_again(resolution: Resolution, who: Combatant, reroll: Reroll | None) -> bool:
    if reroll is None:
        return False
    name, counter = reroll.name, counters.find(resolution, who, reroll.counter)
    if counter and not counter.now:
        return False
    if not reactions.choose(
        resolution, who, f"{who.name} fails the save", {name: "rolls again"}, reactions.FALLS_SHORT
    ):
        return False
    resolution.decide("failed")
    said = weapon_name(who, name, otherwise="something")
    resolution.say_twist("{who} uses {name}, and rolls again.", who=who, name=said)
    if counter:
        counters.change(resolution, who, counter, -1)
    return True
