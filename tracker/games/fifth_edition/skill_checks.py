"""A check of a skill or a score."""

from tracker.engine.facade import (
    ActionContext,
    Dice,
    Stack,
    TableRow,
    checks,
    figure,
    odds,
    party_only,
    phrase,
    ready,
)
from tracker.games.fifth_edition import (
    advantage,
    figures,
)
from tracker.games.fifth_edition.reading.abilities import (
    Ability,
)


def by_an_ability(context: ActionContext, ability: Ability) -> None:
    """It has no DC: the GM sets its total against whatever is hidden."""
    resolution, who = context.resolution, context.actor
    resolution.could_harm = False
    context.filled_stacks.update(("target", "damage"))
    dice = _dice_of_a_check(context, context.pack.tables["skills"].named(ability.check))
    ready(context)
    total = resolution.roll("check", dice).total
    resolution.show_verdict(f"{figure(total)} {ability.check}")
    context.result(total=total)
    sums = party_only(who, ": {total}", total=total)
    context.say("{who} makes a check ({skill}){sums}.", who=who, skill=ability.check, sums=sums)


def check(context: ActionContext) -> None:
    resolution, who = context.resolution, context.actor
    row = context.pack.tables["skills"].named(context.setting("skill"))
    needs = checks.typed_difficulty(context, "dc", "DC", "needed")
    dice = _dice_of_a_check(context, row)
    resolution.show_chance(odds.at_least(dice, needs), "succeeds")
    ready(context)
    total = resolution.roll("check", dice).total
    does = phrase("{who} makes a check ({skill})", who=who, skill=row.name.replace("-", " "))
    checks.judge_and_say(context, does, total, needs, checks.SUCCESS_OR_FAILURE)


def _dice_of_a_check(context: ActionContext, row: TableRow) -> Dice:
    """`row` is that of its skill."""
    pack, who = context.pack, context.actor
    stack = Stack(context, "roll", "Check", dice=True)
    trained = figures.skill_bonus(pack, who, row.name)
    usual = figures.modifier(pack, who, row.data["score"]) if trained is None else trained
    stack.setting("bonus", usual, "sheet")
    # Bless and Bane are for attacks and saves.
    spell_rows = (each.data for each in pack.tables["spells"].rows)
    stack.untouched_by = {x.get("condition", "") for x in spell_rows if "to_rolls" in x}
    stack.extras()
    d20 = advantage.d20(context, advantage.on_a_check(context.fight_game, who, row.data["score"]))
    advantage.count_on_edges(stack, who)
    return stack.close("rolls", d20 + stack.total)
