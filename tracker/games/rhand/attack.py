"""What a shot and a blow share: the roll of 00–99 at or under the odds, and Impact Damage (ID).

That is the weapon's own, times the stroke and the Damage Bonus.
"""

from math import floor

from tracker.engine.facade import (
    ZERO_TO_99,
    ActionContext,
    Dice,
    Number,
    Record,
    Stack,
    TableRow,
    amount,
    figure,
    marked,
    odds,
    stage,
)
from tracker.games.rhand import weapons

IMPACT = "Impact Damage"  # The name of its step.


def add_skill(context: ActionContext, stack: Stack, weapon: Record) -> None:
    if "skill" in weapon and context.given("skill") is None:
        stack.add("skill", "Skill level", weapon["skill"], detail=weapon["name"])
    else:
        stack.stat("skill", context.actor)


def show_chance(context: ActionContext, number: Number) -> None:
    reach = f"hits on 00–{min(99, floor(number)):02}" if number >= 0 else "cannot hit"
    context.resolution.show_chance(odds.at_most(ZERO_TO_99, number), reach)


def roll_to_hit(context: ActionContext, number: Number, stand_in: bool) -> tuple[bool, Number]:
    """Whether it hits, and what the dice show."""
    total = context.resolution.roll("to hit", ZERO_TO_99, alike=lambda x: x <= number).total
    hits = context.resolution.outcome("hit", total <= number)
    needed = marked(f"{figure(number)} or less", stand_in)
    context.resolution.decide("hit" if hits else "miss", needed)
    context.resolution.show_verdict("Hit" if hits else "Miss", hits, f"{total:02} against {needed}")
    context.result(hit=hits, total=total)
    return hits, total


@stage
def roll_impact(context: ActionContext, stroke: TableRow | None = None) -> int:
    """A shot has no `stroke`."""
    own = context.resolution.roll("ID", _own(context))
    if own.final:
        return floor(own.total)
    dice = _add_up(context, own.total, stroke)
    return floor(context.resolution.roll("extra damage", dice, step=IMPACT).total)


def _own(context: ActionContext) -> Dice:
    return amount(context.stat("id", context.actor).value)


def _adds_the_damage_bonus(context: ActionContext) -> bool:
    """For a missile: whether it is thrown. Nobody is asked that of a bow."""
    held = weapons.on_the_sheet(context.pack, context.actor)
    is_a_bow = any(weapons.is_bow(x) for x in held if x["name"] == context.resolution.using)
    if is_a_bow and context.given("thrown") is None:
        return False
    return bool(context.stat("thrown", context.actor).value)


def _add_up(context: ActionContext, own: Number, stroke: TableRow | None) -> Dice:
    stack, stat = Stack(context, "damage", IMPACT, dice=True), context.stat
    dice, source = _own(context), stat("id", context.actor).source
    rolled = f"rolled on {dice}" if dice.terms else ""
    so_far = stack.add("id", context.keys["id"].title, own, detail=rolled, source=source).bonus
    if stroke:
        times = stroke.data["times"]
        detail = f"× {figure(times)} makes {figure(so_far * times)}"
        more = so_far * times - so_far
        so_far += stack.add("stroke_id", f"{stroke.name} stroke", more, detail=detail).bonus
    if stroke or _adds_the_damage_bonus(context):
        factor = stat("damage_bonus", context.actor).value
        raised = floor(round(so_far * factor, 6))
        detail = f"× {figure(factor)} makes {raised}"
        stack.add("damage_bonus", "Damage Bonus", raised - so_far, detail=detail)
    stack.extras()
    return stack.close("impact")
