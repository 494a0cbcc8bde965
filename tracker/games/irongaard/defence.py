"""A victim's answer to a hit: perhaps a roll, and then the GM's word on how it went."""

from typing import NamedTuple

from attrs import evolve

from tracker.engine.facade import (
    ActionContext,
    BuilderLine,
    Combatant,
    Dice,
    Field,
    Number,
    Option,
    Refused,
    Setting,
    TableRow,
    amount,
    defences,
    figure,
    key_of,
    odds,
    party_only,
    percent,
    reactions,
    read_choice,
    stage,
    unknown,
)
from tracker.games.irongaard import one_action

_ON_SHEET = "defence_rolls"
_UNDEFENDED = "undefended"
_OTHER_DICE = "roll any dice"
_UNNAMED = "defence"  # What a roll is called on the sheet, where the GM gave only its figures.


class DefenceRoll(NamedTuple):
    """The GM's dice for a Reflex, a Block or the like. Any figure that is None is asked for."""

    name: str
    dice: str | None = None
    needs: Number | None = None


def check_keys(context: ActionContext) -> None:
    """Before the dice, so that a miss does not hide a slip."""
    on_sheets = [roll.name for victim in context.targets for roll in _on_sheet(context, victim)]
    options = [Option(name, name) for name in (defences.NONE, *on_sheets)]
    defences.take_the_declared(context, "defend_with", options)
    name, dice = context.given("defend_with"), context.given("defence_dice")
    rolls = [_roll_given_ahead(context, victim) for victim in context.targets]
    if name and not dice and not any(rolls):
        raise Refused(unknown("defence roll", name, on_sheets))
    if context.given("defence_needs") is not None and not (name or dice):
        raise Refused("defence_needs is for a roll: give defence_dice=… or defend_with=…")


@stage
def resolve(context: ActionContext, victim: Combatant) -> TableRow:
    """Any defence spends the victim's action, even one that fails."""
    roll = _roll_given_ahead(context, victim)
    if roll is None:
        answer, roll = _ask_for_defence(context, victim)
    if roll is not None:
        answer = _ask_how_it_went(context, victim, roll, reached=_roll(context, victim, roll))
        context.resolution.steps.in_hand.outcome = answer
    if roll is not None or answer != _usual_outcome(context):
        one_action.spend(context, victim)
    return context.pack.tables["defence"].named(answer)


# The outcome


def _outcome_said(context: ActionContext) -> str:
    """Empty where there is none yet, or the answer was to roll."""
    field, text = context.keys["defence"], context.resolution.draft.values.get("defence", "")
    return field.read(text) if text and field.accepts(text) else ""


def _usual_outcome(context: ActionContext) -> str:
    """No defence was tried. A house pack's table may have no row of its own for that."""
    table, default = context.pack.tables["defence"], context.keys["defence"].default
    share = table.named(default).data["share"]
    same = (row.name for row in table.rows if row.data["share"] == share)
    return _UNDEFENDED if _UNDEFENDED in same else str(default)


def _likely_outcome(context: ActionContext, reached: bool) -> TableRow:
    pick = min if reached else max
    return pick(context.pack.tables["defence"].rows, key=lambda row: row.data["share"])


def _outcome_given_ahead(context: ActionContext) -> str:
    """It holds for every victim, whereas an answer is for one alone."""
    return "" if "defence" in context.resolution.draft.accepted else _outcome_said(context)


def _outcomes(context: ActionContext) -> list[Option]:
    """No defence comes first."""
    usual, options = _usual_outcome(context), []
    for row in sorted(context.pack.tables["defence"].rows, key=lambda row: row.name != usual):
        label = defences.NONE if row.name == _UNDEFENDED else row.means or row.name
        options.append(Option(row.name, label, f"takes {percent(row.data['share'])}"))
    return options


def show_line(context: ActionContext) -> None:
    """For saying ahead how it goes. Otherwise that is asked once there is a hit."""
    if context.targets and "defence" not in context.resolution.draft.accepted:
        ahead = _outcome_given_ahead(context)
        setting = Setting("choice", ahead)
        line = BuilderLine("defence", "", "after a hit", setting=setting)
        context.resolution.show(defences.line(context, line, _outcomes(context), is_free=False))


def _ask_for_defence(context: ActionContext, victim: Combatant) -> tuple[str, DefenceRoll | None]:
    """The answer is an outcome, or else it names a roll."""
    resolution, is_spent = context.resolution, one_action.is_spent(context.resolution, victim)
    label = defences.question_for(victim) + (" (no action left)" if is_spent else "")
    field = evolve(context.keys["defence"], label=label)
    if ahead := _outcome_given_ahead(context):
        return resolution.ask(field, ahead), None
    rolls = {f"roll {roll.name}": roll for roll in _on_sheet(context, victim)}
    rolls[_OTHER_DICE] = DefenceRoll(_UNNAMED)
    offered = {option: roll for option, roll in rolls.items() if option not in field.choices}
    options = [*_outcomes(context), *(Option(x, x, _in_brief(roll)) for x, roll in offered.items())]
    is_free = not is_spent and context.fight_game.score.fights_on(victim)
    must = is_free and defences.is_asked(resolution, victim)
    stop = reactions.question(field.name, victim, label, options, default=options[0].value)
    text = resolution.answer_to(stop._replace(assuming="with no defence"), must)
    answer = read_choice("defence", text, (each.value for each in options))
    resolution.show_answer(field.name, label, answer, is_usual=answer == options[0].value)
    return answer, offered.get(answer)


def _in_brief(roll: DefenceRoll) -> str:
    if roll.dice is None or roll.needs is None:
        return "you give the dice and the number"
    return f"{roll.dice} for {figure(roll.needs)}"


def _ask_how_it_went(
    context: ActionContext, victim: Combatant, roll: DefenceRoll, reached: bool
) -> str:
    default = _outcome_given_ahead(context) or _likely_outcome(context, reached).name
    outcomes = context.keys["defence"].choices
    field = Field(
        f"defence.{victim.id}",
        "choice",
        label=f"how {victim.name}'s {roll.name} went",
        choices=tuple(name for name in outcomes if name != _UNDEFENDED or name == default),
        notes=tuple((each.value, each.note) for each in _outcomes(context)),
    )
    assuming = "" if _outcome_given_ahead(context) else "if a good defence roll avoids it all"
    return str(context.resolution.ask(field, default, assuming=assuming))


# The roll


def _on_sheet(context: ActionContext, victim: Combatant) -> list[DefenceRoll]:
    records = context.sheets.get(victim, _ON_SHEET)
    return [DefenceRoll(r["name"], r.get("dice"), r.get("needs")) for r in records or ()]


def _roll_given_ahead(context: ActionContext, victim: Combatant) -> DefenceRoll | None:
    name, dice = context.given("defend_with"), context.given("defence_dice")
    if not name and dice is None:
        return None
    name, needs = name or _UNNAMED, context.given("defence_needs")
    named = (roll for roll in _on_sheet(context, victim) if key_of(roll.name) == key_of(name))
    held = next(named, None)
    if held is None:
        return None if dice is None else DefenceRoll(name, dice, needs)
    return DefenceRoll(
        held.name, held.dice if dice is None else dice, held.needs if needs is None else needs
    )


def _roll(context: ActionContext, victim: Combatant, roll: DefenceRoll) -> bool:
    """Whether it reaches its number."""
    resolution = context.resolution
    dice, needs = _figures(context, victim, roll)
    chance = odds.at_least(dice, needs)
    note = f" (needs {figure(needs)}" + (")" if chance is None else f", {float(chance):.0%})")
    total = resolution.roll(
        "{who}'s defence", dice, who=victim, by=victim, note=note, alike=lambda x: x >= needs
    ).total
    resolution.decide("", needs)
    context.result(defence_total=total)
    sums = party_only(
        victim, " ({name}: {total} against {needs})", name=roll.name, total=total, needs=needs
    )
    resolution.say_detail("{who} tries to defend{sums}.", who=victim, sums=sums)
    return total >= needs


def _figures(context: ActionContext, victim: Combatant, roll: DefenceRoll) -> tuple[Dice, Number]:
    """Its dice and its number. What the sheet lacks of them goes onto it."""
    dice, needs = roll.dice, roll.needs
    if dice is None:
        label = f"dice for {victim.name}'s {roll.name}"
        dice = context.resolution.ask(Field(f"defence_dice.{victim.id}", "dice", label=label))
    if needs is None:
        label = f"the number that {victim.name} needs"
        needs = context.resolution.ask(Field(f"defence_needs.{victim.id}", "number", label=label))
    if context.in_own_game and amount(dice).terms:  # A plain number is the table's roll, this once.
        for column, value in (("dice", dice), ("needs", needs)):
            if context.sheets.get(victim, f"{_ON_SHEET}.{column}", roll.name) is None:
                context.sheets.put(victim, f"{_ON_SHEET}.{column}", value, roll.name)
    return amount(dice), needs
