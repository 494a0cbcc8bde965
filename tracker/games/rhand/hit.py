"""What a hit does: its location, and the PD that its Impact Damage (ID) comes to there."""

from contextlib import suppress
from math import floor
from typing import NamedTuple

from tracker.engine.facade import (
    ZERO_TO_99,
    ActionContext,
    Combatant,
    Dice,
    Field,
    Refused,
    Stack,
    TableRow,
    figure,
    gm,
    marked,
    read_choice,
    ready,
    stage,
)
from tracker.games.rhand import wounds
from tracker.games.rhand.attack import IMPACT
from tracker.games.rhand.wounds import Wound


class Reading(NamedTuple):
    """A wound as the tables give it, and its two halves in words, with stand-ins marked."""

    wound: Wound
    where: str
    cost: str


@stage
def strike(context: ActionContext, victim: Combatant | None, impact: int) -> None:
    reading = _read_table(context, victim, impact)
    wound = reading.wound
    context.result(location=wound.location, impact=impact, pd=wound.pd, disabled=wound.disabled)
    context.resolution.say(
        "{who} is struck in the {where}{cost}.",
        who=victim or "The target",
        where=reading.where,
        cost=gm(": {cost}", cost=reading.cost),
    )
    context.resolution.show_effect(f"{reading.cost} in the {reading.where}")
    _apply(context, victim, reading)


def _armour(context: ActionContext, victim: Combatant | None) -> TableRow:
    return context.pack.tables["armour"].named(context.stat("armour", victim).value)


def _column(location: TableRow, impact: int, armour: TableRow) -> int:
    """It is the ID that gets through the armour."""
    return int(min(impact - armour.value, len(location.data["pd"])))


def _pd_in(location: TableRow, column: int) -> int:
    return int(location.data["pd"][column - 1]) if column > 0 else 0


def _locate(context: ActionContext) -> tuple[str, TableRow, bool]:
    """Where it lands, the row that is read for it, and whether that is a stand-in.

    The book may name a location that the stand-in table lacks, so any text will do.
    """
    table = context.pack.tables["location"]
    step = context.resolution.step_on(table)
    total = context.resolution.roll(
        "location", table.dice or ZERO_TO_99, step=step, alike=lambda x: table.at(x).low
    ).total
    row = table.at(total)
    step.row = row.name
    stand_in = row.stands_in_for("roll") and total != row.data.get("printed_roll")
    field, cell = Field("location", "text"), table.figure(row, "name", total)
    name = context.resolution.rule(field, row.name, stand_in=stand_in, figure=cell)
    with suppress(Refused):
        name = read_choice("location", name, dict.fromkeys(table.names))
        if name != row.name:
            row = table.named(name)
    stand_in = stand_in and not context.is_overridden("location")
    step.row = row.name
    step.decide(marked(name, stand_in))
    return name, row, stand_in


def _read_table(context: ActionContext, victim: Combatant | None, impact: int) -> Reading:
    armour = _armour(context, victim)
    location, row, location_stands_in = _locate(context)
    column = _column(row, impact, armour)
    is_printed = column == row.data.get("printed_column")
    stand_in = row.stands_in_for(f"pd {column}") and not is_printed
    is_in_the_table = column > 0 and location == row.name
    cell = context.pack.tables["location"].figure(row, f"pd {column}") if is_in_the_table else None
    label = f"PD (ID {impact} against {armour.name}, column {figure(max(column, 0))})"
    step = context.resolution.steps.play("Wound", victim)
    field = Field("pd", "int", label=label, min=0)
    pd = context.resolution.rule(field, _pd_in(row, column), stand_in=stand_in, figure=cell)

    is_limb = "disabled_from" in row.data
    disabled = is_limb and pd > 0 and column >= row.data["disabled_from"]
    limit_stands_in = row.stands_in_for("disabled_from") and not is_printed
    disabled_stands_in = limit_stands_in and not context.is_overridden("disabled")
    if is_limb or context.is_overridden("disabled"):
        # A stand-in is marked without a stop: the GM has just been asked about the same cell.
        field = Field("disabled", "flag")
        disabled = context.resolution.rule(field, disabled, stand_in=limit_stands_in, waits=False)

    where = marked(location, location_stands_in)
    if disabled:
        where += f", which is {marked('disabled', disabled_stands_in)}"
    cost = marked(f"{pd} PD", stand_in and not context.is_overridden("pd"))
    worn = f" against {armour.name}" if armour.value else ""
    fate = f", {marked('disabled', disabled_stands_in)}" if disabled else ""
    step.decide(f"{cost} from ID {impact}{worn}{fate}")
    return Reading(Wound(location, pd, disabled), where, cost)


def _apply(context: ActionContext, victim: Combatant | None, reading: Reading) -> None:
    resolution, wound = context.resolution, reading.wound
    total_pd = context.stat("pd", victim).value + wound.pd
    conscious = victim is None or context.sheets.get(victim, "conscious") is not False
    if wound.pd and conscious:
        kv = context.stat("kv", victim).value
        conscious = wounds.stays_conscious(resolution, context.pack, victim, total_pd, kv)
    context.result(conscious=conscious)
    if victim is None:
        return
    if context.in_own_game:
        wounds.write_down(resolution, context.pack, victim, wound, total_pd, conscious)
        if wound.pd or wound.disabled:
            resolution.after_harm(victim, context.new_harm(wound.pd, wound.location))
    elif wound.pd:
        context.sheets.put(victim, "pd", total_pd)  # The next knockout roll needs the total.
        fate = "" if conscious else ", knocked out"
        context.leave_to_gm(victim, f"{reading.cost} in the {reading.where}{fate}")


def bare_wound(context: ActionContext) -> None:
    """An ID with no roll to hit, as from a fall. With no target, the one named takes it."""
    resolution, victims = context.resolution, context.targets or [context.actor]
    stack = Stack(context, "damage", IMPACT, dice=True)
    stack.setting("id")
    stack.extras(luck_alone=True)
    dice = stack.close("impact")
    ready(context)

    resolution.show_verdict("Struck")
    _wound_each(context, victims, dice)


@stage
def _wound_each(context: ActionContext, everyone: list[Combatant], dice: Dice) -> None:
    resolution = context.resolution
    with resolution.one_by_one(everyone) as victims:
        for victim in victims:
            impact = floor(resolution.roll("ID", dice, step=IMPACT).total)
            strike(context, resolution.now(victim), impact)
