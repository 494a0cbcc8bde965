"""A player who says "19, for 11" needs no figures on the sheet: the totals are taken as told."""

from tracker.engine.action_context import ActionContext
from tracker.engine.steps import Pace, Step, Thrower
from tracker.errors import Refused
from tracker.text import Number, figure, listed, read_number

_ROLES = ("roll", "damage")


def _key(role: str) -> str:
    return f"total.{role}"


def may_be_told(context: ActionContext, role: str) -> bool:
    """For a stack that lacks one of the actor's figures. An empty answer has declined to tell."""
    resolution, values = context.resolution, context.resolution.draft.values
    if _key(role) in values:
        return bool(values[_key(role)])
    if any(values.get(_key(other)) for other in _ROLES):
        return True
    return resolution.draft.asking.totals and resolution.pace is Pace.STEP_BY_STEP


def _step(context: ActionContext, role: str, purpose: str) -> Step:
    label, wants = f"{context.actor.name}'s {purpose}", listed(context.lacking[role])
    return Step("total", _key(role), label, wants=wants, thrower=Thrower(None, purpose))


def ask_with_words(context: ActionContext, role: str, label: str) -> str | None:
    """As `ask`, but as it is typed: `11 slashing`."""
    if role not in context.lacking:
        return None
    step = _step(context, role, label)._replace(takes_words=True)
    told = context.resolution.answer_to(step).removeprefix("=")
    context.resolution.show_answer(step.key, f"{step.label}, as told", told)
    return told


def ask(context: ActionContext, role: str, label: str) -> Number | None:
    """None where the stack is whole, and is to be rolled."""
    if role not in context.lacking:
        return None
    resolution, step = context.resolution, _step(context, role, label)
    try:
        total = read_number(resolution.answer_to(step).removeprefix("="))
    except Refused as why:
        raise Refused(f"{step.label}: {why}") from None
    resolution.show_answer(step.key, f"{step.label}, as told", figure(total))
    return total
