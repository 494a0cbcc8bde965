"""Dice and a stack against a number or another roll, and then damage, effects or a table."""

from typing import NamedTuple

from tracker.dice.notation import Dice
from tracker.engine.game.reactions import Reaction
from tracker.engine.procedures import attempt as attempts
from tracker.engine.procedures import blows, defence, figures
from tracker.engine.procedures.attempt import Attempt
from tracker.engine.procedures.consequences import Consequences
from tracker.engine.procedures.defence import Defence
from tracker.engine.procedures.figures import Figures
from tracker.engine.procedures.judging import Chances, Judge, Outcome, chance_to_hit
from tracker.engine.run.narration import Part, Written, gm, weapon_in_brackets
from tracker.engine.run.natural_rolls import Throw
from tracker.engine.run.stages import stage
from tracker.engine.stacks import checks, reactions
from tracker.engine.stacks.action_context import ActionContext
from tracker.engine.stacks.ready import ready
from tracker.packs.fields import Field
from tracker.packs.roll_rule import PUSH, RollRule
from tracker.text import Number, counted, figure, tidy


class _Contest(NamedTuple):
    """All that decides the roll."""

    rule: RollRule
    attempt: Attempt
    judge: Judge
    defence: Defence | None
    reactions: tuple[Reaction, ...] = ()  # The target's, that may turn a hit.

    def chances(self, attempt: Attempt, more_defence: Number = 0) -> Chances | None:
        if more_defence:
            harder = Dice(bonus=more_defence if self.rule.under else -more_defence)
            attempt = attempt._replace(added=attempt.added + harder)
        if self.defence is None:
            return self.judge.chances(attempt.natural, attempt.added)
        if self.defence.judge is None:
            return self.judge.chances(attempt.natural, attempt.added, self.defence.dice)
        own = self.judge.chances(attempt.natural, attempt.added)
        return defence.against_its_degree(self.defence, self.judge, own)


def roll(context: ActionContext) -> None:
    rule = context.rule
    gear = figures.choose_gear(context)
    contest = _build(context, rule)
    will_push = bool(rule.push) and context.setting(PUSH)
    blow = blows.build(context, rule, rule.damage, gear) if rule.damage else None
    if context.resolution.wants_chances:
        _show_chances(context, contest, will_push)
    context.result(target=contest.attempt.needed)
    ready(context)
    _play(context, contest, Consequences(contest.judge, blow), gear.get("name", ""))


@stage
def _play(context: ActionContext, contest: _Contest, consequences: Consequences, gear: str) -> None:
    _follow(context, consequences, _decide(context, contest, gear))
    figures.count_the_action(context)


@stage
def _follow(context: ActionContext, consequences: Consequences, outcome: Outcome) -> None:
    consequences.play(context, outcome)


def _build(context: ActionContext, rule: RollRule) -> _Contest:
    dice = Figures(context).worked_out(rule.dice)
    opposed = rule.opposed if defence.is_made(context, rule) else None
    by_total = opposed is not None and opposed.against is None
    attempt = attempts.build(context, rule, dice, opposed.label if opposed and by_total else "")
    loses_ties = by_total and opposed is not None and opposed.ties == "target"
    judge = Judge(rule, attempt.needed, loses_ties)
    if (target := context.target) is None:
        return _Contest(rule, attempt, judge, None)
    known = reactions.of(context.resolution, target) if context.is_hostile else []
    theirs = defence.build(context, rule, opposed, target) if opposed else None
    return _Contest(rule, attempt, judge, theirs, tuple(each for each in known if each.defence))


def _show_chances(context: ActionContext, contest: _Contest, will_push: bool) -> None:
    resolution, rule = context.resolution, contest.rule
    expected = reactions.expected_defence(resolution, contest.reactions)
    chances = contest.chances(contest.attempt, expected)
    for each in () if expected else contest.reactions:
        turned = contest.chances(contest.attempt, each.defence)
        resolution.show_other_chance(f"against {each.name}", chance_to_hit(turned))
    if rule.push:
        pushed = contest.chances(attempts.with_a_push(rule, contest.attempt), expected)
        other, chances = (chances, pushed) if will_push else (pushed, chances)
        resolution.show_other_chance(
            f"{'without' if will_push else 'with'} a push", chance_to_hit(other)
        )
    resolution.show_chance(chance_to_hit(chances), "hits" if rule.damage else "succeeds")
    for title, chance in contest.judge.chance_of_each_degree(chances):
        resolution.show_other_chance(title, chance)


@stage
def _decide(context: ActionContext, contest: _Contest, gear: str) -> Outcome:
    resolution, (rule, attempt, judge, opposed, known) = context.resolution, contest
    is_decided_by_it = not (rule.push or known or (opposed and opposed.judge is None))
    throw = attempts.throw(context, attempt, judge, is_decided_by_it)
    step = resolution.steps.in_hand
    theirs: Number = 0
    if opposed and opposed.judge is None:
        theirs = defence.throw(context, opposed).total
    if rule.push:
        failed = not judge.of(judge.margin(throw.total - theirs), throw.natural).hit
        throw = attempts.push(context, rule, attempt, throw, failed)
    theirs += _reaction(context, contest, throw, theirs)
    own = judge.of(tidy(judge.margin(throw.total - theirs)), throw.natural)
    own = judge.ruled_on(resolution, own)
    stopped, answer = _answer(context, opposed, own)
    outcome = judge.turned(own, resolution.outcome("hit", own.hit and not stopped))
    outcome = _with_raises(context, judge, outcome)
    shown = own if stopped and not outcome.hit else outcome
    _note_results(context, contest, throw, outcome, shown, theirs)
    word = _verdict(judge, outcome) if shown is outcome else "Miss"
    sums = f"{figure(throw.total)} against {figure(attempt.needed + theirs)}"
    if judge.is_natural(throw.natural) and not (rule.degrees and throw.natural == throw.total):
        answer = f", a natural {figure(throw.natural or 0)}{answer}"
    step.decide(word.lower(), _against(rule, attempt.needed + theirs), throw.total)
    resolution.show_verdict(word, outcome.hit, sums + (" or less" if rule.under else "") + answer)
    _tell(context, rule, gear, gm(": {sums}{answer}", sums=sums, answer=answer), word)
    return judge.as_used(outcome)


def _reaction(context: ActionContext, contest: _Contest, throw: Throw, theirs: Number) -> Number:
    """What the target adds to the number by reacting, where that turns a hit."""
    judge, sign = contest.judge, -1 if contest.rule.under else 1

    def hits(more: Number) -> bool:
        return judge.of(judge.margin(throw.total - theirs - sign * more), throw.natural).hit

    if not (contest.reactions and hits(0) and context.target):
        return 0
    turning = [each for each in contest.reactions if not hits(each.defence)]
    sums = f"{figure(throw.total)} against {figure(contest.attempt.needed + theirs)}"
    return sign * reactions.against_a_hit(context.resolution, context.target, turning, sums)


def _answer(context: ActionContext, opposed: Defence | None, own: Outcome) -> tuple[bool, str]:
    """Whether a defence with a number of its own stops the hit, and the words for its roll."""
    if opposed is None or opposed.judge is None or not own.hit:
        return False, ""
    judge, throw = opposed.judge, defence.throw(context, opposed)
    theirs = judge.ruled_on(
        context.resolution, judge.of(judge.margin(throw.total), throw.natural), of=opposed.who.name
    )
    degrees = [judge.degree(each) for each in (own, theirs)]
    ours, its = (f", {degree.title}" if degree else "" for degree in degrees)
    sums = f"{figure(throw.total)} against {figure(judge.needed)}"
    result = its.removeprefix(", ") or ("success" if theirs.hit else "failure")
    if not opposed.is_standing:
        context.resolution.decide(result, _against(judge.rule, judge.needed))
    return defence.stops(opposed, theirs, own), f"{ours}; the {opposed.rule.label} {sums}{its}"


def _against(rule: RollRule, needed: Number) -> str | Number:
    return f"{figure(needed)} or less" if rule.under else needed


def _with_raises(context: ActionContext, judge: Judge, outcome: Outcome) -> Outcome:
    """The GM may give another number, which moves the margin, and with that the degree."""
    if not (judge.rule.raise_every and outcome.hit):
        return outcome
    raises = context.resolution.rule(Field("raises", min=0), judge.raises(outcome))
    if raises == judge.raises(outcome):
        return outcome
    return judge.turned(judge.of(raises * judge.rule.raise_every, None), hit=True)


def _note_results(
    context: ActionContext,
    contest: _Contest,
    throw: Throw,
    outcome: Outcome,
    as_rolled: Outcome,
    theirs: Number,
) -> None:
    rule, judge = contest.rule, contest.judge
    context.result(total=throw.total, hit=outcome.hit, critical=outcome.critical)
    context.result(target=contest.attempt.needed + theirs)
    if degree := judge.degree(as_rolled):
        context.result(degree=degree.name, critical=outcome.hit and (degree.times or 0) > 1)
    if rule.raise_every:
        context.result(raises=judge.raises(outcome))
    if any(term.success for term in contest.attempt.natural.terms) or rule.pool:
        context.result(successes=throw.total)


def _verdict(judge: Judge, outcome: Outcome) -> str:
    success, failure = (
        checks.SUCCESS_OR_FAILURE if judge.rule.damage is None else checks.HIT_OR_MISS
    )
    word = success if outcome.hit else failure
    if judge.rule.raise_every:
        raises = judge.raises(outcome)
        return f"{word} with {counted(raises, 'raise')}" if raises else word
    if degree := judge.degree(outcome):
        return word if degree.name in ("success", "failure") else degree.title.capitalize()
    return "Critical hit" if outcome.critical else word


def _tell(context: ActionContext, rule: RollRule, gear: str, sums: Part, verdict: str) -> None:
    label, target = context.action.label.lower(), context.target
    context.say(
        "{actor} {verb}{space}{target}{gear}{sums}. {verdict}.",
        actor=context.actor,
        verb=Written(rule.verb or (f"tries {label} on" if target else f"tries {label}")),
        space=" " if target else "",
        target=target or "",
        gear=weapon_in_brackets(context.actor, gear),
        sums=sums,
        verdict=verdict,
    )
