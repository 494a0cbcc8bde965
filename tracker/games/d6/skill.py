"""A roll of any skill or attribute against a difficulty."""

from typing import NamedTuple

from attrs import evolve

from tracker.engine.facade import ActionContext, Dice, Number, Stack, figure, gm, odds, ready
from tracker.games.d6 import points, pools, this_round, wild_die

_UNNAMED = "a skill"


class SkillRoll(NamedTuple):
    total: Number
    succeeds: bool
    verdict: str


def roll_against(context: ActionContext, label: str, dice: Dice, needed: Number) -> SkillRoll:
    """The actor's, once its stacks are whole. It counts as one of the round's actions."""
    resolution, who = context.resolution, context.actor
    resolution.show_chance(odds.at_least(dice, needed), "succeeds")
    ready(context)

    total = wild_die.roll_for_actor(context, label, dice)
    total += points.top_up(context, who, "points", points.MOST_ON_A_SKILL, total < needed)
    this_round.count_action(resolution, who)
    hit = resolution.outcome("hit", total >= needed)
    verdict = "Success" if hit else "Failure"
    resolution.show_verdict(verdict, hit, f"{figure(total)} against {figure(needed)}")
    context.result(target=needed, total=total, hit=hit)
    return SkillRoll(total, hit, verdict)


def skill(context: ActionContext) -> None:
    resolution, who = context.resolution, context.actor
    name, code = _choose_skill(context)
    needed = _difficulty(context)
    stack = Stack(context, "roll", "Rolls", dice=True)
    stack.setting("skill", code, "sheet")
    dice = pools.close_for_actor(context, stack)
    rolled = roll_against(context, "skill roll", dice, needed)
    if context.given("skill") and not resolution.draft.values.get("use"):
        name = _UNNAMED  # Typed dice need not be those of the skill that was offered.
    context.say(
        "{who} rolls {skill}{sums}. {verdict}.",
        who=who,
        skill=name.replace("_", " "),
        sums=gm(": {total} against {needed}", total=rolled.total, needed=needed),
        verdict=rolled.verdict,
    )


def _choose_skill(context: ActionContext) -> tuple[str, str | None]:
    """Its name and its dice code. There is no code where the sheet has none to choose from."""
    skills = pools.skills(context, context.actor)
    if not skills:
        return _UNNAMED, None
    context.keys["use"] = evolve(context.keys["use"], kind="choice", choices=tuple(skills))
    name = context.setting("use", next(iter(skills)))
    return name, skills[name]


def _difficulty(context: ActionContext) -> Number:
    stack = Stack(context, "target", "Difficulty")
    stack.setting("difficulty")
    stack.extras()
    return stack.close("total_difficulty").bonus
