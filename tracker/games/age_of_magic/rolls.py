"""The game's one kind of roll: a basic value, and as many dice as the roller cares to risk."""

from collections.abc import Callable
from fractions import Fraction

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Dice,
    Number,
    Pack,
    Record,
    Stack,
    Term,
    odds,
    told_totals,
)

USUAL_DICE = 2
_COST_OF_A_DIE = 3
_MOST_DICE_COMPARED = 6

Chance = Callable[[Dice], Fraction | None]


def risking(count: int, basic: Dice) -> Dice:
    dice = (Term(count, 6),) if count else ()
    return Dice(dice, bonus=-_COST_OF_A_DIE * count) + basic


def close_risking(stack: Stack, key: str, count: int = USUAL_DICE, detail: str = "") -> Dice:
    """For a stack whose dice have no line that the GM sets."""
    stack.add(f"{key}_risked", "dice to risk", risking(count, Dice()), detail=str(count))
    return stack.close(key, detail=detail)


def has_figures(pack: Pack, who: Combatant, *fields: str) -> bool:
    return all(pack.value(who, name) is not None for name in fields)


def to_reach(needed: Number) -> Chance:
    return lambda dice: odds.at_least(dice, needed)


def with_skill(
    context: ActionContext, name: str, item: Record, characteristic: str = "co"
) -> Stack:
    """The actor's stack for the roll of this name, begun."""
    stack = Stack(context, "roll", name, dice=True)
    stack.own_stat("skill")
    if item.get("specialism"):
        stack.add("specialism", "specialism", item["specialism"], detail=item["name"])
    stack.own_stat(characteristic)
    return stack


def close(context: ActionContext, stack: Stack) -> tuple[Dice, Dice]:
    """Ends the actor's stack. Returns its basic value, and the dice to roll."""
    stack.extras()
    basic = stack.total
    line, risked = context.line_for("dice")
    stack.put(line, risking(risked, Dice()))
    return basic, stack.close("rolls")


def show_chances(
    context: ActionContext, basic: Dice, dice: Dice, chance: Chance, goal: str = "hit"
) -> None:
    """With each number of dice too, to help in choosing how many to risk."""
    resolution = context.resolution
    if not resolution.wants_chances:
        return
    resolution.show_chance(chance(dice), of=f"{goal}s")
    resolution.other_chances_caption = f"To {goal}, by the number of dice risked"
    resolution.other_chances_key = "dice"
    for count in range(_MOST_DICE_COMPARED + 1):
        resolution.show_other_chance(str(count), chance(risking(count, basic)))


def against(context: ActionContext, stack: Stack, needed: Number, goal: str = "hit") -> Dice:
    basic, dice = close(context, stack)
    show_chances(context, basic, dice, to_reach(needed), goal)
    context.result(target=needed)
    return dice


def total_of(context: ActionContext, label: str, dice: Dice, role: str = "roll") -> Number:
    """The actor's roll, or the total that its player tells."""
    told = told_totals.ask(context, role, label)
    return context.resolution.roll(label, dice).total if told is None else told


def by_figures(context: ActionContext, who: Combatant, role: str, *fields: str) -> Stack:
    """A stack that the rules call for by themselves: figures of the sheet, wounds, conditions."""
    stack = Stack(context, role, role, dice=True, of=who)
    for name in fields:
        value, label = context.pack.value(who, name) or 0, context.pack.sheet[name].title
        stack.add(f"{role}_{name}", label, value, detail=who.name, source="sheet")
    stack.extras(roll=1)
    return stack
