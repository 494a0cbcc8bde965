"""A player who says "19, for 11" needs no figures on the sheet: the totals are taken as told."""

from tracker.engine.run.natural_rolls import Throw
from tracker.engine.run.stops import NATURAL_MARK, Stop, Thrower
from tracker.engine.stacks.action_context import ActionContext
from tracker.errors import Refused
from tracker.model.request import Pace
from tracker.text import Number, figure, listed, read_number

_ROLES = ("roll", "damage")


def key_for(role: str) -> str:
    return f"total.{role}"


def may_be_told(context: ActionContext, role: str) -> bool:
    """For a stack that lacks one of the actor's figures. An empty answer has declined to tell."""
    resolution, values = context.resolution, context.resolution.draft.values
    if key_for(role) in values:
        return bool(values[key_for(role)])
    if any(values.get(key_for(other)) for other in _ROLES):
        return True
    return resolution.draft.asking.totals and resolution.pace is Pace.STEP_BY_STEP


def _stop(context: ActionContext, role: str, purpose: str) -> Stop:
    label, wants = f"{context.actor.name}'s {purpose}", listed(context.lacking[role])
    return Stop("total", key_for(role), label, wants=wants, thrower=Thrower(None, purpose))


def ask_with_words(
    context: ActionContext, role: str, label: str, example: str, includes: str = ""
) -> tuple[str, Number] | None:
    """As `ask`, for a total that may have words, like the `example`.

    Returns the text as it was typed, and what the GM's lines add to it.
    """
    if role not in context.lacking:
        return None
    context.resolution.steps.play(label)
    stop = _stop(context, role, label)._replace(sample_words=example)
    stop = stop._replace(label=f"{stop.label}, with {includes}") if includes else stop
    text = context.resolution.answer_to(stop)
    told = text.removeprefix("=")
    return told, context.resolution.take_told(stop.key, stop.label, 0, text, told)


def ask(context: ActionContext, role: str, label: str) -> Number | None:
    """None where the stack is whole, and is to be rolled. `label` is also the name of its step."""
    told = _ask(context, role, label, natural=None, step=label)
    return told.total if told else None


def ask_for_the_roll(
    context: ActionContext, label: str, natural: int | None, step: str = ""
) -> Throw | None:
    """As `ask`, but `25!` also says that the die showed this `natural`, if the game has one."""
    return _ask(context, "roll", label, natural, step or label)


def _ask(
    context: ActionContext, role: str, label: str, natural: int | None, step: str
) -> Throw | None:
    if role not in context.lacking:
        return None
    resolution, stop = context.resolution, _stop(context, role, label)._replace(natural=natural)
    resolution.steps.play(step)
    text = resolution.answer_to(stop)
    try:
        told = read(text.removeprefix("="), natural)
    except Refused as why:
        raise Refused(f"{stop.label}: {why}") from None
    words = figure(told.total) + ("" if told.natural is None else f", a natural {natural}")
    return told._replace(total=resolution.take_told(stop.key, stop.label, told.total, text, words))


def read(text: str, natural: int | None) -> Throw:
    """`natural` is what a mark after the total stands for, in a game that has such a roll."""
    if natural is None or not text.endswith(NATURAL_MARK):
        return Throw(read_number(text))
    if not (total := text.removesuffix(NATURAL_MARK).strip()):
        raise Refused(f"the total comes first, as in 25{NATURAL_MARK}")
    return Throw(read_number(total), natural)
