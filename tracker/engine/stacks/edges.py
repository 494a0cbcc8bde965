"""Advantage and disadvantage that come from conditions. Any of the one cancels all of the other."""

from typing import NamedTuple

from tracker.dice.notation import Dice
from tracker.dice.terms import Calculation
from tracker.engine.run.stops import BuilderLine
from tracker.engine.stacks.action_context import ActionContext
from tracker.model.encounter import Combatant
from tracker.packs.reading.load_conditions import EDGES
from tracker.packs.tables import Table


class Edge(NamedTuple):
    name: str  # Empty where they cancel.
    source: str


def of(context: ActionContext, who: Combatant, against: Combatant | None = None) -> Edge | None:
    rule, step = context.fight_game.pack.condition, context.resolution.steps.in_hand
    found = []
    for held in who.conditions:
        if edge := held.edge or rule(held.name).edge:
            found.append((edge, held.name))
            step.count_on(who, held)
    for held in against.conditions if against else ():
        if against and (edge := held.edge_against or rule(held.name).edge_against):
            found.append((edge, f"{held.name} target"))
            step.count_on(against, held)
    names = {name for name, _ in found}
    sources = ", ".join(dict.fromkeys(source for _, source in found))
    if len(names) > 1:
        return Edge("", f"{sources} cancel")
    return Edge(names.pop(), sources) if names else None


def is_group_for_them(table: Table) -> bool:
    return set(EDGES) <= set(table.names)


def has_group(context: ActionContext) -> bool:
    return any(map(is_group_for_them, context.pack.groups(context.action.name)))


def rolled_twice(
    context: ActionContext, dice: Dice, edge: Edge | None, key: str, under: bool = False
) -> Dice:
    """For a roll that no group's line speaks for. Any override of its line takes the edge away."""
    if edge is None or not dice.terms or any(term.calculation for term in dice.terms):
        return dice
    overridden = context.is_overridden(key)
    name = "" if overridden else edge.name
    line = BuilderLine(key, "edge", name or "none", Dice(), stack="roll", source=edge.source)
    context.resolution.show(line._replace(overridden=overridden, explains=True))
    if not name:
        return dice
    operator = "max" if (name == "advantage") != under else "min"
    return Dice((Calculation(operator, (dice.bare, dice.bare)).as_term(),), dice.bonus)
