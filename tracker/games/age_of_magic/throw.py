"""The throw: its difficulty, and where a miss goes.

A grenado is a throw at an area, and one roll of damage against everyone in it.
"""

from typing import NamedTuple

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Dice,
    Field,
    Number,
    Part,
    Phrase,
    Record,
    Stack,
    TableRow,
    checks,
    is_counted,
    phrase,
    public,
    ready,
    stage,
    thrown,
    weapon_name,
)
from tracker.games.age_of_magic import action_points, damage, mark, pain, rolls, uses

_FAR = "1m+"
_LEAST_SIZE_OF_A_MISS = 2  # The value of the largest size that a miss can fall within.


class Flight(NamedTuple):
    """Any missile, before the roll."""

    label: str
    does: Phrase
    dice: Dice
    needed: Number
    size: str  # Of what is aimed at.


def throw(context: ActionContext) -> None:
    target = context.target
    item = context.gear("with", suits=lambda item: uses.of(item) in ("", "throw"))
    spot = context.setting("at") if not target or context.given("at") else None
    needed, size = _difficulty(context, item)
    dice = rolls.against(context, rolls.with_skill(context, "Throw", item), needed)
    cause = pain.cause_of(context.pack, item, spot)
    action_points.pay_for_attack(context, item)
    ready(context)

    what, aim = weapon_name(context.actor, item.get("name", ""), " the "), aimed_at(target, spot)
    does = phrase("{who} throws{what}{aim}", who=context.actor, what=what, aim=aim)
    let_fly(context, Flight("throw", does, dice, needed, size), item, cause)
    # A sheet that is for throwing alone has as many of each item as it likes.
    if item and (item.get("use") or rolls.has_figures(context.pack, context.actor, "combat")):
        thrown(context, item["name"])


@stage
def let_fly(context: ActionContext, flight: Flight, item: Record, cause: pain.PainCause) -> None:
    if (margin := _roll_to_hit(context, flight)) is not None:
        damage.follow_hit(context, item, cause, margin)


def _roll_to_hit(context: ActionContext, flight: Flight) -> Number | None:
    """Returns the margin of a hit, or None for a miss."""
    label, does, dice, needed, size = flight
    total = rolls.total_of(context, label, dice)
    hit = checks.judge(context, total, needed)
    context.say("{does}{sums}.", does=does, sums=checks.sums(total, needed))
    if not hit:
        _miss(context, size, shortfall=max(0, needed - total))
        return None
    context.say("Hit.")
    return max(0, total - needed)


def _difficulty(
    context: ActionContext, item: Record, at_an_area: bool = False
) -> tuple[Number, str]:
    """The number that is needed, and the size of what is aimed at."""
    stack = Stack(context, "target", "Difficulty")
    distance = stack.measure("range")
    stack.pick("item", item.get("kind"), "sheet")
    size = mark.add_size(context, stack, at_an_area)
    # The ground keeps still, whoever is fighting on it.
    mark.add_speed_and_weather(context, stack, None if at_an_area else context.target)
    _add_preparation(context, stack, distance, size)
    stack.extras(defence=1)
    return stack.close("difficulty").bonus, size.name


def _add_preparation(
    context: ActionContext, stack: Stack, distance: TableRow, size: TableRow
) -> None:
    """Each way to prepare takes up to 1 off one line."""
    line, choice = context.line_for("prepare")
    eased = {"run-up": ("range", distance), "concentrate": ("size", size)}
    relief: Number = 0
    if choice in eased:
        group, row = eased[choice]
        relief = min(1, max(0, row.value))
        detail = f"{choice}, off the {group}" if relief else f"{choice} does nothing: {group} is 0"
        line = line._replace(detail=detail)
    stack.put(line, -relief)


def aimed_at(target: Combatant | None, spot: str | None) -> Part:
    if target and spot:
        return phrase(" at {target} – {spot}", target=target, spot=spot)
    if target:
        return phrase(" at {target}", target=target)
    return f" at {spot}" if spot else ""


def _miss(context: ActionContext, aimed_size: str, shortfall: Number) -> None:
    """It falls within the smallest size that the roll would have hit."""
    table = context.pack.tables["size"]
    achieved = table.named(aimed_size).value - shortfall
    sizes = [row for row in table.rows if row.value >= _LEAST_SIZE_OF_A_MISS]
    sizes.sort(key=lambda row: row.value)
    within = [row.name for row in sizes if row.value <= achieved]
    choices = (*(row.name for row in sizes), _FAR)
    field = Field("miss", "choice", label="falls within", choices=choices)
    fall = context.resolution.rule(field, within[-1] if within else _FAR)
    context.result(miss=fall)
    if fall == _FAR:
        context.say("Miss, a metre or more out: it may hit anything.")
        context.resolution.show_effect("a metre or more out: it may hit anything")
    else:
        size = fall.replace("cm", " cm")
        context.say("Miss, {reach}.", reach=public("within {size}", size=size))
        context.resolution.show_effect(f"it falls within {size}")


def grenado(context: ActionContext) -> None:
    item = _grenado_in_hand(context)
    needed, size = _difficulty(context, item, at_an_area=True)
    dice = rolls.against(context, rolls.with_skill(context, "Throw", item), needed)
    cause = pain.cause_of(context.pack, item, None)
    action_points.pay_for_attack(context, item)

    ready(context)

    what = weapon_name(context.actor, item.get("name", ""), "the ") or "a grenado"
    aim = phrase(" at {targets}", targets=context.targets) if context.targets else ""
    does = phrase("{who} throws {what}{aim}", who=context.actor, what=what, aim=aim)
    _burst(context, Flight("throw", does, dice, needed, size), cause)
    _use_up(context, item)


def _grenado_in_hand(context: ActionContext) -> Record:
    """Or else a thing with no other use. Never a bow or a sword."""
    gear = context.pack.gear
    held = map(uses.of, context.sheets.records(context.actor, gear))
    wanted = "grenado" if "grenado" in held else ""
    item = context.gear("with", suits=lambda each: uses.of(each) == wanted, or_another=False)
    if not item:
        context.use_record(gear, "grenado")
    return item


@stage
def _burst(context: ActionContext, flight: Flight, cause: pain.PainCause) -> None:
    hit, assuming = _lands(context, flight), "if a miss harms nobody"
    if context.targets and (hit or context.question("damage", assuming=assuming)):
        blast = rolls.total_of(context, "damage", _blast(context), role="damage")
        with context.resolution.one_by_one(context.targets) as victims:
            for who in victims:
                damage.deal(context, who, blast, damage.resistance(context, who), cause)


@stage
def _lands(context: ActionContext, flight: Flight) -> bool:
    return _roll_to_hit(context, flight) is not None


def _blast(context: ActionContext) -> Dice:
    """The thrower's strength, aim and wounds do nothing for the powder."""
    stack = Stack(context, "damage", "Damage", dice=True)
    stack.own_stat("rating")
    stack.extras(luck_alone=True)
    return damage.close(context, stack)


@stage
def _use_up(context: ActionContext, item: Record) -> None:
    """One that no counter counts leaves the sheet."""
    pack, actor = context.pack, context.actor
    if not (context.in_own_game and item.get("use") == "grenado"):
        return
    name = item["name"]
    if is_counted(context, name):
        return
    rest = [other for other in pack.value(actor, pack.gear) if other["name"] != name]
    context.resolution.write(actor, **{pack.gear: rest or None})
    context.resolution.hint(f"The {name} is used up.")
