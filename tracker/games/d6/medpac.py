"""First aid: one step up the wound ladder."""

from collections.abc import Sequence

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Dice,
    Number,
    Refused,
    Stack,
    TableRow,
    amount,
    phrase,
    pool,
)
from tracker.games.d6 import pools, skill, wounds

USED = "times_treated"  # The sheet's count of medpacs used on it since a long rest.
_LEVELS = {
    "stunned": "very-easy",
    "wounded": "easy",
    "wounded-twice": "easy",
    "incapacitated": "moderate",
    "mortally-wounded": "difficult",
}


def medpac(context: ActionContext) -> None:
    resolution, medic = context.resolution, context.actor
    patient = context.target or medic
    if not context.in_own_game:
        raise Refused(f"{context.fight_game.pack.title} has no wound ladder: use heal instead")
    wound = context.pack.value(patient, "wound")
    used = context.pack.value(patient, USED)
    needed = _difficulty(context, patient, wound, used)
    dice = _medics_dice(context, is_on_itself=patient.id == medic.id)
    does = phrase("{medic} uses a medpac on {patient}", medic=medic, patient=patient)
    succeeds = skill.roll_against(context, "first aid", dice, needed, does)
    resolution.write(patient, **{USED: used + 1})
    if succeeds:
        context.harm_rules.heal(resolution, patient, 1)
    context.result(wound=context.pack.value(resolution.now(patient), "wound"))


def _difficulty(context: ActionContext, patient: Combatant, wound: str, used: int) -> Number:
    if wound == "killed":
        context.block(f"{patient.name} is past help")
    elif wound == wounds.NONE and not (patient.has("unconscious") or patient.placeholder):
        context.block(f"{patient.name} is unhurt: select the patient")
    table, stack = context.pack.tables["difficulty_levels"], Stack(context, "target", "Difficulty")
    place = table.names.index(_LEVELS.get(wound, "very-easy")) + used
    row = _level(table.rows, place)
    line, number = context.line_for("difficulty", row.value, wounds.in_words(wound))
    if context.given("difficulty") is None:
        earlier = f", after {used} more" if used else ""
        line = line._replace(detail=row.name + earlier, stand_in=row.stand_in)
    stack.put(line, number)
    stack.extras()
    return stack.close("total_difficulty").bonus


def _level(rows: Sequence[TableRow], place: int) -> TableRow:
    """Each level past the last adds what lies between the last two, which is a stand-in."""
    if place < len(rows):
        return rows[place]
    last, past = rows[-1], place - len(rows) + 1
    value = last.value + past * (last.value - rows[-2].value)
    return TableRow(f"{past} past {last.name}", {"value": value}, stand_in=True)


def _medics_dice(context: ActionContext, is_on_itself: bool) -> Dice:
    stack, medic = Stack(context, "roll", "First aid", dice=True), context.actor
    known = ((name, pools.skill_of(context, medic, name)) for name in ("first aid", "Technical"))
    name, code = next((each for each in known if each[1]), ("first aid", None))
    line, value = context.line_for("skill", code, "sheet")
    if value is None:
        context.block(f"{medic.name} has no first aid or Technical", give="skill")
    stack.put(line._replace(label=name, detail="", unknown=value is None), amount(value or 0))
    edge = ("on itself", pool(-1)) if is_on_itself else None
    return pools.close_for_actor(context, stack, edge=edge)
