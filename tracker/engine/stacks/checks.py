"""A total that has to reach a number, as the procedures of several games share it."""

from tracker.engine.run.narration import Phrase, gm
from tracker.engine.stacks.action_context import ActionContext
from tracker.engine.stacks.stack import Stack
from tracker.text import Number, figure

Verdicts = tuple[str, str]  # The word for reaching the number, and that for falling short.
HIT_OR_MISS, SUCCESS_OR_FAILURE = ("Hit", "Miss"), ("Success", "Failure")
SAVED = {True: "saved", False: "failed"}


def typed_difficulty(context: ActionContext, key: str, label: str, total_key: str) -> Number:
    """The stack of a number that the GM gives."""
    stack = Stack(context, "target", label)
    stack.setting(key)
    stack.extras()
    return stack.close(total_key).bonus


def sums(total: Number, needed: Number) -> Phrase:
    return gm(": {total} against {needed}", total=total, needed=needed)


def judge(
    context: ActionContext, total: Number, needed: Number, verdicts: Verdicts = HIT_OR_MISS
) -> bool:
    """Rule on it, show the verdict, and keep the results. The caller writes the sentence."""
    hit = context.resolution.outcome("hit", total >= needed)
    word = verdicts[0] if hit else verdicts[1]
    context.resolution.steps.actors_latest.decide(word.lower(), needed, total)
    context.resolution.show_verdict(word, hit, f"{figure(total)} against {figure(needed)}")
    context.result(target=needed, total=total, hit=hit)
    return hit


def judge_and_say(
    context: ActionContext,
    does: Phrase,
    total: Number,
    needed: Number,
    verdicts: Verdicts = HIT_OR_MISS,
) -> bool:
    """`does` begins the sentence, as in `Ann shoots at Bo: 14 against 12. Hit.`"""
    hit = judge(context, total, needed, verdicts)
    word = verdicts[0] if hit else verdicts[1]
    context.say("{does}{sums}. {verdict}.", does=does, sums=sums(total, needed), verdict=word)
    return hit
