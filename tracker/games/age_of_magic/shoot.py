"""A shot: the throw's difficulties over longer ranges, as a snapshot or as aimed fire."""

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Condition,
    Number,
    Record,
    Resolution,
    Stack,
    conditions,
    figure,
    gm,
    ranges,
    ready,
)
from tracker.games.age_of_magic import action_points, damage, mark, pain, rolls, throw

AIMING = "set and aiming"


def take_aim(context: ActionContext) -> None:
    action_points.pay(context, context.actor, "aim")
    aiming = Condition(AIMING, note="defends with 0")
    conditions.afflict(context.resolution, context.actor, aiming)
    context.say("{who} is set and aiming.", who=context.actor)


def stop_aiming(resolution: Resolution, who: Combatant) -> None:
    conditions.take_off(resolution, who, AIMING)


def shoot(context: ActionContext) -> None:
    target, is_set = context.target, context.actor.has(AIMING)
    item = context.gear("with", suits=lambda item: item.get("use") == "shoot")
    aimed = context.setting("fire", "aimed" if is_set else None, "condition") == "aimed"
    part = context.setting("at")
    needed, size, distance = _difficulty(context)
    stack = rolls.with_skill(context, item, "pe" if aimed else "co")
    rolls.add_from_item(context, stack, "bonus", item, "bonus")
    _add_falling_off(context, stack, item, distance)
    dice = rolls.against(context, stack, needed)
    context.result(target=needed)
    aiming_now = action_points.cost_of(context.pack, "aim")[0] if aimed and not is_set else 0
    action_points.pay_for_attack(context, item, more=aiming_now)
    cause = pain.cause_of(context.pack, item, part)
    damage.show_odds(context, item, cause, margin=dice + -needed)
    ready(context)

    total = rolls.total_of(context, "shot", dice)
    hit = throw.judge(context, total, needed)
    context.say(
        "{shooter} shoots{item}{aim}{sums}.",
        shooter=context.actor,
        item=f" the {item['name']}" if item else "",
        aim=throw.aimed_at(target, part),
        sums=gm(": {total} against {needed}", total=total, needed=needed),
    )
    if hit:
        context.say("Hit.")
        damage.follow_hit(context, item, cause, margin=max(0, total - needed))
    else:
        throw.miss(context, size, shortfall=max(0, needed - total))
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


def _add_falling_off(context: ActionContext, stack: Stack, item: Record, distance: Number) -> None:
    """Each whole metre past the weapon's effective range."""
    on_sheet = item.get("effective")
    line, effective = context.line_for("effective", on_sheet, "sheet")
    stack.put(line, 0 if effective is None else -int(max(0, distance - effective)))
