"""Any skill and characteristic, against a difficulty."""

from attrs import evolve

from tracker.engine.facade import ActionContext, Number, Stack, checks, ready
from tracker.games.age_of_magic import rolls

_OTHER = "other"
_NO_SKILLS = ("co", "st", "pe", "wp", "armour")


def check(context: ActionContext) -> None:
    needed = checks.typed_difficulty(context, "difficulty", "Difficulty", "needed")
    stack = Stack(context, "roll", "Check", dice=True)
    skill = _add_skill(context, stack)
    stack.own_stat(context.setting("plus"))
    dice = rolls.against(context, stack, needed, goal="succeed")
    ready(context)

    total = rolls.total_of(context, "check", dice)
    passed = checks.judge(context, total, needed, checks.SUCCESS_OR_FAILURE)
    context.say(
        "{who} {verb} a check{skill}{sums}.",
        who=context.actor,
        verb="passes" if passed else "fails",
        skill="" if skill == _OTHER else f" of {skill.replace('_', ' ')}",
        sums=checks.sums(total, needed),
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
