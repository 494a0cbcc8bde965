"""The actor's side of a roll: its stacks, its dice, and throwing them."""

from typing import NamedTuple

from tracker.dice.notation import Dice, parse, with_reroll
from tracker.dice.rolling import DiceResult
from tracker.engine.procedures.figures import Figures
from tracker.engine.procedures.judging import Judge
from tracker.engine.run import natural_rolls
from tracker.engine.run.natural_rolls import Throw
from tracker.engine.run.stops import AND_THEN
from tracker.engine.stacks import edges, told_totals
from tracker.engine.stacks.action_context import ActionContext
from tracker.engine.stacks.stack import Stack
from tracker.errors import Refused
from tracker.model.request import Pace
from tracker.packs.fields import Field
from tracker.packs.roll_rule import PUSH, RollRule
from tracker.text import Number


class Attempt(NamedTuple):
    natural: Dice  # The dice whose faces can decide by themselves.
    added: Dice
    needed: Number


def build(context: ActionContext, rule: RollRule, dice: Dice, opposed_by: str) -> Attempt:
    """`opposed_by` names the target's roll, where that takes the place of the number."""
    number, own = Stack(context, "target", "Against"), Figures(context)
    if rule.against and not opposed_by:
        Figures(context, rule.side_against).add(number, "against", rule.against.parts())
    added = [part for formula in rule.add for part in formula.parts()]
    if rule.under:  # The number is the actor's own, and bonuses raise it.
        own.add(number, "add", added)
        number.extras(roll=1, defence=-1)
    else:
        number.extras(defence=1)
    needed = number.close("needed", detail=opposed_by and f"{AND_THEN}the {opposed_by}").bonus
    context.resolution.steps.begin(context.action.label)
    bonus = Stack(context, "roll", "", dice=not rule.pool)
    if not rule.under:
        own.add(bonus, "add", added, may_be_told=True)
        bonus.extras()
    for row in (*number.picked, *bonus.picked):
        if "dice" in row.data:
            dice = parse(str(row.data["dice"]))
    dice = dice.times(int(bonus.total.bonus)) if rule.pool else dice
    if not edges.has_group(context) and not rule.push:
        edge = edges.of(context, context.actor, context.target)
        dice = edges.rolled_twice(context, dice, edge, "edge", rule.under)
    on_top = Dice(bonus=dice.bonus) + (0 if rule.pool else bonus.total)
    return _closed(context, dice.bare, on_top, needed)


def _closed(context: ActionContext, natural: Dice, added: Dice, needed: Number) -> Attempt:
    whole = Stack(context, "roll", "", dice=True)
    whole.unknown = "roll" in context.lacking
    final = whole.close("rolls", natural + added)
    if final != natural + added:  # The GM has typed over the whole roll.
        natural, added = natural_rolls.apart(final, max(len(natural.terms), 1))
    return Attempt(natural, added, needed)


def throw(context: ActionContext, attempt: Attempt, judge: Judge, is_decided_by_it: bool) -> Throw:
    """Unless the action `is_decided_by_it`, another roll is still to change its total."""
    label, rule = context.action.label.lower(), context.rule
    best_face = rule.degrees.step_up if rule.degrees else rule.always_hits
    return told_totals.ask_for_the_roll(context, label, best_face) or natural_rolls.throw(
        context.resolution,
        label,
        attempt.natural,
        attempt.added,
        judge.decides,
        comes_to=judge.comes_to if is_decided_by_it else natural_rolls.as_it_is,
    )


# Pushing a pool: some of its dice are thrown again, once.


def with_a_push(rule: RollRule, attempt: Attempt) -> Attempt:
    """The same odds as a push that is always made."""
    terms = attempt.natural.terms
    if len(terms) > 1 or not all(term._replace(success=0).is_plain for term in terms):
        raise Refused(f"{attempt.natural} cannot be pushed: that takes plain dice of one kind")
    faces = str(rule.push[0]), str(rule.push[-1])
    return attempt._replace(natural=Dice(tuple(with_reroll(term, *faces) for term in terms)))


def push(
    context: ActionContext, rule: RollRule, attempt: Attempt, stands: Throw, failed: bool
) -> Throw:
    """If the GM has said so beforehand, or says so now that the roll has failed."""
    resolution, first = context.resolution, stands.fallen
    if first is None or not attempt.natural.terms:
        return stands
    if first.faces and not any(face in rule.push for face in first.faces):
        return stands
    wanted = context.given(PUSH)
    if wanted is None and failed:
        question = Field("pushes", "flag", label="Push the roll?")
        wanted = resolution.ask(question, default=False, assuming="without a push")
    if not wanted:
        return stands
    (die,) = attempt.natural.terms
    pushed = resolution.faces_among(first, die, rule.push)
    count, lost = pushed or (_ask_how_many(context, rule, attempt, first), 0)
    again = resolution.roll("push", Dice((die._replace(number=1),)).times(count)).total
    context.result(pushed=True)
    context.say("{who} pushes the roll.", who=context.actor)
    return Throw(stands.total - lost + again, first.shown - lost + again)


def _ask_how_many(
    context: ActionContext, rule: RollRule, attempt: Attempt, first: DiceResult
) -> int:
    """Only the number of successes was typed."""
    (die,) = attempt.natural.terms
    if context.resolution.pace is Pace.UNATTENDED or die.success <= rule.push[-1]:
        raise Refused('to push a roll, give each of its faces, as in rolls="3 1 5"')
    label = f"How many dice show {rule.push[0]} to {rule.push[-1]}?"
    return int(
        context.resolution.ask(Field("pushed", label=label, min=0, max=die.number - first.shown))
    )
