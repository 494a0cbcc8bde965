"""One damage roll, and a save by each target: for half, or for what its degree says."""

from typing import NamedTuple

from tracker.dice.formula import of_number
from tracker.dice.notation import Dice
from tracker.engine.procedures import blows, figures
from tracker.engine.procedures.consequences import Consequences
from tracker.engine.procedures.figures import Figures
from tracker.engine.procedures.judging import Chances, Judge, Outcome, chance_to_hit
from tracker.engine.run import natural_rolls
from tracker.engine.run.narration import Written, gm
from tracker.engine.run.stages import stage
from tracker.engine.stacks import checks, edges
from tracker.engine.stacks.action_context import ActionContext
from tracker.engine.stacks.ready import ready
from tracker.engine.stacks.stack import Stack
from tracker.model.encounter import Combatant
from tracker.packs.roll_rule import RollRule
from tracker.text import Number, figure


class _Save(NamedTuple):
    who: Combatant
    natural: Dice  # The action's own dice.
    added: Dice
    chances: Chances | None


def area(context: ActionContext) -> None:
    rule = context.rule
    gear = figures.choose_gear(context)
    dice = Figures(context).worked_out(rule.dice)
    planned = blows.build(context, rule, rule.damage or of_number(0), gear)
    judge = Judge(rule, _number_to_save_against(context, rule))
    saves = {who.id: _build_the_save(context, judge, dice, who) for who in context.targets}
    _show_chances(context, judge, list(saves.values()))
    context.result(target=judge.needed)
    ready(context)

    _play(context, judge, planned, saves)


@stage
def _play(
    context: ActionContext, judge: Judge, planned: blows.PlannedDamage, saves: dict[int, _Save]
) -> None:
    resolution, points = context.resolution, blows.roll_points(context, planned.dice)
    resolution.show_verdict(f"{points} damage", sums=f"saves against {figure(judge.needed)}")
    context.say(
        "{actor} {verb} {targets}{sums}.",
        actor=context.actor,
        verb=Written(judge.rule.verb or "catches"),
        targets=context.targets,
        sums=gm(": {points} damage, save against {needed}", points=points, needed=judge.needed),
    )
    with resolution.one_by_one(context.targets) as victims:
        for who in victims:
            _resolve(context.aimed_at(who), judge, planned, saves[who.id], points)
    context.result(damage=points)
    figures.count_the_action(context)


def _number_to_save_against(context: ActionContext, rule: RollRule) -> Number:
    number = Stack(context, "target", "Save against")
    Figures(context).add(number, "against", rule.against.parts() if rule.against else ())
    number.extras()
    return number.close("needed").bonus


def _build_the_save(context: ActionContext, judge: Judge, dice: Dice, who: Combatant) -> _Save:
    stack = Stack(context, "roll", "Save", dice=True, of=who)
    parts = [part for formula in judge.rule.add for part in formula.parts()]
    Figures(context, "target", target=who).add(stack, "add", parts)
    stack.extras()
    dice = edges.rolled_twice(context, dice, edges.of(context, who), f"edge.{who.id}")
    whole = stack.close("saves", dice + stack.total)
    # Added dice are thrown apart only where degrees need to know the natural roll.
    deciding = dice if judge.degrees else whole
    natural, added = natural_rolls.apart(whole, max(len(deciding.terms), 1))
    return _Save(who, natural, added, judge.chances(natural, added))


def _show_chances(context: ActionContext, judge: Judge, saves: list[_Save]) -> None:
    resolution = context.resolution
    if not saves:
        context.block("nobody is in the area: mark or name those who are")
    for save in saves:
        saving = chance_to_hit(save.chances)
        failing = None if saving is None else 1 - saving
        if len(saves) > 1:
            resolution.other_chances_caption = "Fails to save"
            resolution.show_other_chance(save.who.name, failing)
            continue
        resolution.show_chance(failing, "fails to save")
        for title, chance in judge.chance_of_each_degree(save.chances):
            resolution.show_other_chance(title, chance)


def _resolve(
    context: ActionContext, judge: Judge, planned: blows.PlannedDamage, save: _Save, points: int
) -> None:
    outcome, consequences = _roll_the_save(context, judge, save), Consequences(judge, planned)
    blows.land(context, judge.rule, planned, save.who, points, consequences.force_of(outcome))
    consequences.play_effects(context, outcome)


@stage
def _roll_the_save(context: ActionContext, judge: Judge, save: _Save) -> Outcome:
    resolution, who = context.resolution, save.who
    saving = chance_to_hit(save.chances)
    chance = None if saving is None else float(saving)
    total, natural, _ = natural_rolls.throw(
        resolution,
        "{who}'s save",
        save.natural,
        save.added,
        judge.decides,
        who=who,
        by=who,
        chance=chance,
    )
    outcome = judge.ruled_on(resolution, judge.of(judge.margin(total), natural), of=who.name)
    outcome = judge.turned(outcome, resolution.outcome("saved", outcome.hit, of=who.name))
    degree = judge.degree(outcome)
    verdict = "saves" if outcome.hit else "fails to save"
    sums = gm(" ({total}{degree})", total=total, degree=f", {degree.title}" if degree else "")
    resolution.decide(degree.title if degree else checks.SAVED[outcome.hit], judge.needed)
    resolution.say_detail("{who} {verdict}{sums}.", who=who, verdict=verdict, sums=sums)
    if degree and len(resolution.targets) == 1:
        context.result(degree=degree.name)
    return judge.as_used(outcome)
