"""Any skill and characteristic, against a difficulty."""

from attrs import evolve

from tracker.engine.facade import ActionContext, Number, Stack, gm, ready
from tracker.games.age_of_magic import rolls

_OTHER = "other"
_NO_SKILLS = ("co", "st", "pe", "wp", "armour")


def check(context: ActionContext) -> None:
    resolution = context.resolution
    difficulty = Stack(context, "target", "Difficulty")
    difficulty.setting("difficulty")
    difficulty.extras()
    needed = difficulty.close("needed").bonus
    stack = Stack(context, "roll", "Rolls", dice=True)
    skill = _add_skill(context, stack)
    stack.own_stat(context.setting("plus"))
    dice = rolls.against(context, stack, needed, goal="succeed")
    context.result(target=needed)
    ready(context)

    total = rolls.total_of(context, "check", dice)
    passed = resolution.outcome("hit", total >= needed)
    resolution.show_hit(passed, total, needed)
    resolution.show_verdict("Success" if passed else "Failure", passed)
    context.result(total=total, hit=passed)
    context.say(
        "{who} {verb} a check{skill}{sums}.",
        who=context.actor,
        verb="passes" if passed else "fails",
        skill="" if skill == _OTHER else f" of {skill.replace('_', ' ')}",
        sums=gm(": {total} against {needed}", total=total, needed=needed),
    )


def _add_skill(context: ActionContext, stack: Stack) -> str:
    """Any figure on the sheet will do, the GM's own fields included. Returns its name."""
    skills: dict[str, Number] = {
        name: value
        for name, value in context.actor.sheet.items()
        if context.in_own_game and type(value) in (int, float) and name not in _NO_SKILLS
    }
    choices = (_OTHER, *skills)
    context.keys["using"] = evolve(context.keys["using"], kind="choice", choices=choices)
    name: str = context.setting("using", _OTHER)
    stack.setting("skill", skills.get(name), "sheet")
    return name
