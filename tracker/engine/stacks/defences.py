"""A target's choice of defence: one line in the builder, and one question for a character.

It is a reaction that the rules have chosen before the dice: see `reactions.py`.
"""

from collections.abc import Sequence

from tracker.engine.run.resolution import Resolution
from tracker.engine.run.stops import BuilderLine, Option, Setting
from tracker.engine.stacks import reactions
from tracker.engine.stacks.action_context import ActionContext
from tracker.model.encounter import Combatant
from tracker.model.request import Pace

NONE = reactions.NONE


def question_for(who: Combatant) -> str:
    return f"{who.name}'s defence"


def yes_or_no(name: str, note: str) -> list[Option]:
    """For a key that is a flag."""
    return [Option("no", NONE, "takes its chances"), Option("yes", name, note)]


def take_the_declared(context: ActionContext, key: str, options: Sequence[Option]) -> None:
    """`react=parry` sets this key, as if the GM had picked that option. Call it first."""
    resolution = context.resolution
    for each in options[1:]:
        resolution.reactions_known.setdefault(each.label, "it was not open to the target")
    meant = (x for x in options if reactions.is_declared(resolution, x.label))
    if (option := next(meant, None)) and key not in resolution.draft.values:
        resolution.draft = resolution.draft.with_value(key, option.value)
    if option and resolution.draft.values[key] == option.value:
        resolution.reactions_known[option.label] = ""


def offer_in_a_simulation(context: ActionContext, key: str, name: str) -> None:
    """For a flag, where the target is free to choose. Call it before the key is read."""
    resolution, who = context.resolution, context.target
    if who and key not in resolution.draft.values and resolution.would_defend(who, key, name):
        resolution.draft = resolution.draft.with_value(key, "yes")


def line(
    context: ActionContext, plain: BuilderLine, options: Sequence[Option], is_free: bool
) -> BuilderLine:
    """The line of the key that holds the choice. No defence is the first of the `options`.

    A character who `is_free` to choose is asked before the dice, unless the GM has set the line.
    """
    current, who = plain.setting.current if plain.setting else "", context.target
    context.resolution.not_to_repeat.add(plain.key)  # It chooses anew at each attack.
    if who and is_free:
        stop = reactions.question(plain.key, who, question_for(who), options, default=current)
        context.defence_to_ask = who, stop
    detail = next((each.label for each in options if each.value == current), plain.detail)
    setting = Setting("choice", current, tuple(options), is_a_defence=True)
    return plain._replace(label="defence", detail=detail, setting=setting)


def is_asked(resolution: Resolution, who: Combatant) -> bool:
    """Whether even rolling the rest stops for its choice. Rolls that are typed ahead go on."""
    return who.in_party and resolution.draft.asking.party_rolls and not resolution.unused_rolls


def ask(context: ActionContext) -> None:
    """Stop for a character's defence. The action then runs again, as if the GM had set it."""
    resolution, draft = context.resolution, context.resolution.draft
    if context.defence_to_ask is None or resolution.is_a_trial or draft.rolls:
        return
    who, stop = context.defence_to_ask
    is_building = who.in_party and draft.asking.totals and resolution.pace is Pace.STEP_BY_STEP
    if stop.key not in draft.values and (is_building or is_asked(resolution, who)):
        resolution.answer_to(stop)
