"""A grenado: a throw at an area, and one roll of damage against everyone in it."""

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Dice,
    Outlook,
    Record,
    Stack,
    forecast,
    outlook,
    phrase,
    ready,
)
from tracker.games.age_of_magic import action_points, damage, pain, rolls, throw


def grenado(context: ActionContext) -> None:
    item = context.gear("with", suits=lambda item: item.get("use") == "grenado")
    needed, size = throw.difficulty(context, item, at_an_area=True)
    dice = rolls.against(context, rolls.with_skill(context, item), needed)
    cause = pain.cause_of(context.pack, item, None)
    action_points.pay_for_attack(context, item)

    def count(trial: ActionContext, who: Combatant) -> Outlook:
        excess = _blast(trial) + -damage.resistance(trial, who)
        caught = damage.outlook_by_excess(trial, who, cause)(excess)
        return caught if trial.given("damage") else outlook.either(chance, caught)

    chance = rolls.to_reach(needed)(dice)
    if context.in_own_game:
        forecast.show(context, count, assuming=damage.assumption(context))
    ready(context)

    what = f"the {item['name']}" if item else "a grenado"
    aim = phrase(" at {targets}", targets=context.targets) if context.targets else ""
    does = phrase("{who} throws {what}{aim}", who=context.actor, what=what, aim=aim)
    hit = throw.roll_to_hit(context, "throw", does, dice, needed, size) is not None
    if context.targets and (hit or context.question("damage")):
        blast = rolls.total_of(context, "damage", _blast(context), role="damage")
        for who in context.targets:
            damage.deal(context, who, blast, damage.resistance(context, who), cause)
    _use_up(context, item)


def _blast(context: ActionContext) -> Dice:
    """The thrower's strength, aim and wounds do nothing for the powder."""
    stack = Stack(context, "damage", "Damage", dice=True)
    stack.own_stat("rating")
    stack.extras(luck_alone=True)
    return damage.close(context, stack)


def _use_up(context: ActionContext, item: Record) -> None:
    """One that no counter counts leaves the sheet."""
    pack, actor = context.pack, context.actor
    if not (context.in_own_game and item.get("use") == "grenado"):
        return
    name = item["name"]
    if any(name.casefold() in map(str.casefold, c.spent_by) for c in context.costs or ()):
        return
    rest = [other for other in pack.value(actor, pack.gear) if other["name"] != name]
    context.resolution.write(actor, **{pack.gear: rest or None})
    context.resolution.hint(f"The {name} is used up.")
