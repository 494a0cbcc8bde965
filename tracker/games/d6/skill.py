"""A roll of any skill or attribute against a difficulty."""

from attrs import evolve

from tracker.engine.facade import (
    ActionContext,
    Dice,
    Number,
    Phrase,
    Stack,
    checks,
    odds,
    phrase,
    ready,
)
from tracker.games.d6 import points, pools, this_round, wild_die

_UNNAMED = "a skill"


def roll_against(
    context: ActionContext, label: str, dice: Dice, needed: Number, does: Phrase
) -> bool:
    """The actor's, once its stacks are whole. It counts as one of the round's actions."""
    resolution, who = context.resolution, context.actor
    resolution.show_chance(
        odds.at_least(dice + points.given_ahead(context, "points"), needed), "succeeds"
    )
    ready(context)

    total = wild_die.roll_for_actor(context, label, dice)
    total += points.top_up(context, who, "points", points.MOST_ON_A_SKILL, total < needed)
    this_round.count_action(resolution, who)
    return checks.judge_and_say(context, does, total, needed, checks.SUCCESS_OR_FAILURE)


def skill(context: ActionContext) -> None:
    name, code = _choose_skill(context)
    needed = checks.typed_difficulty(context, "difficulty", "Difficulty", "total_difficulty")
    stack = Stack(context, "roll", "Skill roll", dice=True)
    stack.setting("skill", code, "sheet")
    dice = pools.close_for_actor(context, stack)
    if context.given("skill") and not context.resolution.draft.values.get("use"):
        name = _UNNAMED  # Typed dice need not be those of the skill that was offered.
    does = phrase("{who} rolls {skill}", who=context.actor, skill=name.replace("_", " "))
    roll_against(context, "skill roll", dice, needed, does)


def _choose_skill(context: ActionContext) -> tuple[str, str | None]:
    """Its name and its dice code. There is no code where the sheet has none to choose from."""
    skills = pools.skills(context, context.actor)
    if not skills:
        return _UNNAMED, None
    context.keys["use"] = evolve(context.keys["use"], kind="choice", choices=tuple(skills))
    name = context.setting("use", next(iter(skills)))
    return name, skills[name]
