"""A shot: the throw's difficulties over longer ranges, as a snapshot or as aimed fire."""

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Condition,
    Number,
    Resolution,
    Stack,
    conditions,
    figure,
    phrase,
    ranges,
    ready,
    stage,
    state,
    weapon_name,
)
from tracker.games.age_of_magic import action_points, mark, pain, rolls, throw, uses

AIMING = "set and aiming"


def take_aim(context: ActionContext) -> None:
    action_points.pay(context, context.actor, "aim")
    aiming = Condition(AIMING, note="defends with 0")
    conditions.afflict(context.resolution, context.actor, aiming)
    context.say("{who} is {aiming}.", who=context.actor, aiming=state(AIMING))


@stage
def stop_aiming(resolution: Resolution, who: Combatant) -> None:
    conditions.take_off(resolution, who, AIMING)


def shoot(context: ActionContext) -> None:
    target, is_set = context.target, context.actor.has(AIMING)
    item = context.gear("with", suits=lambda item: uses.of(item) == "shoot")
    aimed = context.setting("fire", "aimed" if is_set else None, "condition") == "aimed"
    part = context.setting("at")
    needed, size, distance = _difficulty(context)
    stack = rolls.with_skill(context, "Shot", item, "pe" if aimed else "co")
    stack.setting("bonus", item.get("bonus"), "sheet")
    # It falls off by each whole metre past the weapon's effective range.
    line, effective = context.line_for("effective", item.get("effective"), "sheet")
    lost = 0 if effective is None else int(max(0, distance - effective))
    stack.put(line._replace(by_the_gm=True), -lost)
    dice = rolls.against(context, stack, needed)
    aiming_now = action_points.cost_of(context.pack, "aim")[0] if aimed and not is_set else 0
    action_points.pay_for_attack(context, item, more=aiming_now)
    cause = pain.cause_of(context.pack, item, part)
    ready(context)

    what = weapon_name(context.actor, item.get("name", ""), " the ")
    aim = throw.aimed_at(target, part)
    does = phrase("{who} shoots{what}{aim}", who=context.actor, what=what, aim=aim)
    throw.let_fly(context, throw.Flight("shot", does, dice, needed, size), item, cause)
    stop_aiming(context.resolution, context.actor)


def _difficulty(context: ActionContext) -> tuple[Number, str, Number]:
    """The number that is needed, the size of what is aimed at, and how far off it is."""
    stack = Stack(context, "target", "Difficulty")
    distance = _add_range(context, stack)
    size = mark.add_size(context, stack)
    mark.add_speed_and_weather(context, stack, context.target)
    stack.extras(defence=1)
    return stack.close("difficulty").bonus, size.name, distance


def _add_range(context: ActionContext, stack: Stack) -> Number:
    tables, usual = context.pack.tables, ranges.usual(context, "range")
    line, distance = context.line_for("range", usual.value, usual.source)
    if distance is None:
        if ranges.ask_for(context, "range"):
            stack.put(line._replace(detail="", unknown=True), 0)
            return 0
        line, distance = line._replace(assumed=True), 0
    band = tables["range"].band(distance) or tables["long_shots"].at(distance)
    detail = f"{figure(distance)} m, {band.name}"
    stack.put(line._replace(detail=detail, stand_in=band.stand_in), band.value)
    metres: Number = distance
    return metres
