"""A weapon's Impact Damage (ID): its own, times the stroke and the Damage Bonus."""

from math import floor

from tracker.engine.facade import (
    ActionContext,
    Dice,
    Number,
    Stack,
    TableRow,
    amount,
    figure,
    outlook,
)

Chances = list[tuple[float, Number]]  # Each ID that it may come to, after the chance of that.


def roll(context: ActionContext, stroke: TableRow | None = None) -> int:
    """A shot has no `stroke`."""
    own = context.resolution.roll("ID", _own(context))
    if own.final:
        return floor(own.total)
    return floor(context.resolution.roll("extra damage", _add_up(context, own.total, stroke)).total)


def chances(trial: ActionContext, stroke: TableRow | None = None) -> Chances:
    """What `roll` would give."""
    return [
        (chance_of_own * chance, total)
        for chance_of_own, own in outlook.totals(_own(trial))
        for chance, total in outlook.totals(_add_up(trial, own, stroke))
    ]


def _own(context: ActionContext) -> Dice:
    return amount(context.stat("id", context.actor).value)


def _add_up(context: ActionContext, own: Number, stroke: TableRow | None) -> Dice:
    stack, stat = Stack(context, "damage", "Impact Damage", dice=True), context.stat
    dice, source = _own(context), stat("id", context.actor).source
    rolled = f"rolled on {dice}" if dice.terms else ""
    so_far = stack.add("id", context.keys["id"].title, own, detail=rolled, source=source).bonus
    if stroke:
        times = stroke.data["times"]
        detail = f"× {figure(times)} makes {figure(so_far * times)}"
        more = so_far * times - so_far
        so_far += stack.add("stroke_id", f"{stroke.name} stroke", more, detail=detail).bonus
    if stroke or stat("thrown", context.actor).value:
        factor = stat("damage_bonus", context.actor).value
        raised = floor(round(so_far * factor, 6))
        detail = f"× {figure(factor)} makes {raised}"
        stack.add("damage_bonus", "Damage Bonus", raised - so_far, detail=detail)
    stack.extras()
    return stack.close("impact")
