"""The target's side of an opposed roll."""

from fractions import Fraction
from typing import NamedTuple

from tracker.dice.notation import Dice
from tracker.engine.effects import counters
from tracker.engine.procedures import figures
from tracker.engine.procedures.figures import Figures
from tracker.engine.procedures.judging import Chances, Judge, Outcome
from tracker.engine.run import natural_rolls
from tracker.engine.run.natural_rolls import Throw
from tracker.engine.stacks import defences, edges
from tracker.engine.stacks.action_context import ActionContext
from tracker.engine.stacks.stack import Stack
from tracker.model.encounter import Combatant, Counter
from tracker.packs.effects import Opposition
from tracker.packs.roll_rule import RollRule


class Defence(NamedTuple):
    """A roll that the target is going to make, or one that stands from earlier in the round."""

    who: Combatant
    rule: Opposition
    dice: Dice
    judge: Judge | None  # Where it rolls against a number of its own.
    is_standing: bool
    costs: list[Counter]
    own_terms: int = 1  # Of its dice. Any further ones are what its conditions add.


def is_made(context: ActionContext, rule: RollRule) -> bool:
    """Gives the line that says whether the target defends, where it has the choice."""
    opposed = rule.opposed
    if opposed is None:
        return False
    if context.target is None:
        if not rule.against:
            context.block(f"this needs a target, for its {opposed.label}")
        return False
    if not opposed.key:
        return True
    stands = _standing(context.target, opposed) is not None
    options = defences.yes_or_no(opposed.label, "is rolled against the attack")
    defences.take_the_declared(context, opposed.key, options)
    if is_free := not stands and context.fight_game.score.fights_on(context.target):
        defences.offer_in_a_simulation(context, opposed.key, opposed.label)
    line, defends = context.line_for(opposed.key, True if stands else None, "stands this round")
    context.resolution.show(defences.line(context, line, options, is_free))
    return bool(defends)


def _standing(who: Combatant, opposed: Opposition) -> int | None:
    return who.tallies.get(figures.STANDS + opposed.label) if opposed.stands else None


def build(context: ActionContext, rule: RollRule, opposed: Opposition, who: Combatant) -> Defence:
    """Asking for a defence that stands already rolls a new one."""
    theirs, title = Figures(context, "target", prefixed=True), opposed.label
    is_asked_for = opposed.key and context.given(opposed.key)
    is_new = is_asked_for and not context.resolution.follows_another
    standing = None if is_new else _standing(who, opposed)
    judge = None
    if opposed.against:
        number = Stack(context, "target", f"{title} against", of=who)
        theirs.add(number, "against", opposed.against.parts())
        number.extras(roll=1 if rule.under else 0)
        judge = Judge(rule, number.close("defence_needs").bonus)
    stack = Stack(context, "roll", title, dice=True, of=who)
    if standing is not None:
        stack.add("stands", opposed.label, standing, detail=who.name, source="stands this round")
        return Defence(who, opposed, stack.close("defence"), judge, True, costs=[])
    if rule.under:
        dice = own = theirs.worked_out(opposed.dice)
    else:
        theirs.add(stack, opposed.label, opposed.dice.parts())
        own = stack.total
        stack.extras()
        dice = stack.total
    dice = edges.rolled_twice(context, dice, edges.of(context, who), f"edge.{who.id}", rule.under)
    dice = stack.close("defence", dice)
    uses = [opposed.label, counters.REACTION] if opposed.key else [opposed.label]
    costs = counters.spend_for(context.resolution, who, uses)
    return Defence(who, opposed, dice, judge, False, costs, max(len(own.terms), 1))


def throw(context: ActionContext, defence: Defence) -> Throw:
    resolution, who, label = context.resolution, defence.who, defence.rule.label
    if defence.is_standing:
        return Throw(defence.dice.bonus)
    purpose = f"{{who}}'s {label}"
    if defence.judge is None:
        thrown = Throw(resolution.roll(purpose, defence.dice, who=who, by=who).total)
    else:
        own, added = natural_rolls.apart(defence.dice, defence.own_terms)
        thrown = natural_rolls.throw(
            resolution,
            purpose,
            own,
            added,
            defence.judge.decides,
            who=who,
            by=who,
            comes_to=defence.judge.comes_to,
        )
    counters.spend_as_shown(resolution, who, defence.costs)
    if defence.rule.stands:
        resolution.tally(who, figures.STANDS + label, int(thrown.total))
    return thrown


def stops(defence: Defence, theirs: Outcome, ours: Outcome) -> bool:
    """Where each side has a degree of its own."""
    is_tie = theirs.rank == ours.rank
    return theirs.hit and (theirs.rank < ours.rank or (is_tie and defence.rule.ties == "target"))


def against_its_degree(defence: Defence, judge: Judge, chances: Chances | None) -> Chances | None:
    """The actor's chances, with the hits that the defence stops turned into misses."""
    if defence.judge is None or chances is None:
        return chances
    theirs = defence.judge.chances(*natural_rolls.apart(defence.dice, defence.own_terms))
    if theirs is None:
        return None
    if defence.is_standing:
        theirs = {defence.judge.of(defence.judge.margin(defence.dice.bonus), None): Fraction(1)}
    stopping: dict[int, Fraction] = {}  # By the rank of the actor's degree.
    after: Chances = {}
    for ours, chance in chances.items():
        if ours.rank not in stopping:
            shares = (
                share for each, share in theirs.items() if ours.hit and stops(defence, each, ours)
            )
            stopping[ours.rank] = sum(shares, Fraction(0))
        stopped = stopping[ours.rank]
        for outcome, share in ((ours, 1 - stopped), (judge.turned(ours, False), stopped)):
            if share:
                after[outcome] = after.get(outcome, Fraction(0)) + chance * share
    return after
