"""A check of a skill or a score."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Dice,
    Number,
    Resolution,
    Stack,
    checks,
    figure,
    odds,
    party_only,
    phrase,
    ready,
)
from tracker.games.fifth_edition import advantage, figures, in_force, second_chances, told
from tracker.games.fifth_edition.reading.abilities import Ability

_CHECK = "check"
_FOR_ATTACKS_AND_SAVES = ("blessed", "baned")


class PlannedCheck(NamedTuple):
    """A check that is about to be made."""

    who: Combatant
    title: str
    dice: Dice
    is_on_the_sheet: bool  # If not, a player tells the total.
    is_the_actors: bool
    inspiration: second_chances.Inspiration | None

    @property
    def is_known(self) -> bool:
        """Whether its dice give its odds."""
        return self.is_on_the_sheet or not self.who.in_party


def by_an_ability(context: ActionContext, ability: Ability) -> None:
    """It has no DC: the GM sets its total against whatever is hidden."""
    resolution, who = context.resolution, context.actor
    resolution.could_harm = False
    context.filled_stacks.update(("target", "damage"))
    planned = plan_for_the_actor(context, [ability.check])
    ready(context)
    total = make(resolution, planned)
    resolution.show_verdict(f"{figure(total)} {ability.check}")
    context.result(total=total)
    sums = party_only(who, ": {total}", total=total)
    context.say("{who} makes a check ({skill}){sums}.", who=who, skill=ability.check, sums=sums)


def check(context: ActionContext) -> None:
    resolution, who = context.resolution, context.actor
    row = context.pack.tables["skills"].named(context.setting("skill"))
    needs = checks.typed_difficulty(context, "dc", "DC", "needed")
    planned = plan_for_the_actor(context, [row.name])
    resolution.show_chance(odds.at_least(planned.dice, needs), "succeeds")
    ready(context)
    total = make(resolution, planned, needs)
    does = phrase("{who} makes a check ({skill})", who=who, skill=row.name.replace("-", " "))
    checks.judge_and_say(context, does, total, needs, checks.SUCCESS_OR_FAILURE)


def score_of(context: ActionContext, skill: str) -> str:
    """`skill` may be a score, or the beginning of either."""
    table = context.pack.tables["skills"]
    whole = (row for row in table.rows if row.data["score"] == skill == row.name[:3])
    return str((next(whole, None) or table.named(skill)).data["score"])


def _bonus(context: ActionContext, who: Combatant, skill: str) -> int | None:
    """None where the sheet has no figure for it."""
    score = score_of(context, skill)
    trained = None if skill == score else figures.skill_bonus(context.pack, who, skill)
    if trained is None and score in who.sheet:
        return figures.modifier(context.pack, who, score)
    return trained


def _best_of(context: ActionContext, who: Combatant, skills: Sequence[str]) -> str:
    return max(skills, key=lambda skill: _bonus(context, who, skill) or 0)


def _is_the_full_bonus(who: Combatant, bonus: int | None) -> bool:
    """A character's score does not say in which skills it is trained."""
    return bonus is not None and ("class" not in who.sheet or "skills" in who.sheet)


def plan_for_the_actor(
    context: ActionContext,
    skills: Sequence[str],
    reasons: Sequence[advantage.Reason] = (),
    bonus: int | None = None,
) -> PlannedCheck:
    """With the best of these skills, unless it has a `bonus` of its own. The GM's lines count."""
    who, stack = context.actor, Stack(context, "roll", _CHECK, dice=True)
    skill = _best_of(context, who, skills) if skills else ""
    usual = _bonus(context, who, skill) if bonus is None else bonus
    line, value = context.line_for(
        "bonus", usual or 0, "not on the sheet" if usual is None else "sheet"
    )
    stack.put(line._replace(label=skill.replace("-", " ") or "bonus", detail=""), value)
    is_known = (
        bonus is not None or context.given("bonus") is not None or _is_the_full_bonus(who, usual)
    )
    return _planned(context, stack, who, skill, reasons)._replace(
        title=_CHECK, is_on_the_sheet=is_known, is_the_actors=True
    )


def plan_for_another(
    context: ActionContext, who: Combatant, skills: Sequence[str], bonus: int | None = None
) -> PlannedCheck:
    """One that is not what the action's keys are for. A `bonus` takes the place of the sheet's."""
    skill = _best_of(context, who, skills)
    usual, title = _bonus(context, who, skill) if bonus is None else bonus, _CHECK
    is_known = bonus is not None or _is_the_full_bonus(who, usual)
    if len(skills) > 1 and not is_known and who.in_party:
        title = " or ".join(skills)
    elif bonus is None:
        title = skill.replace("-", " ")
    stack = Stack(context, "roll", title, dice=True, of=who)
    stack.add(_CHECK, title, usual or 0, source="not on the sheet" if usual is None else "sheet")
    return _planned(context, stack, who, skill, (), is_the_actors=False)._replace(
        title=title, is_on_the_sheet=is_known
    )


def _planned(
    context: ActionContext,
    stack: Stack,
    who: Combatant,
    skill: str,
    reasons: Sequence[advantage.Reason],
    is_the_actors: bool = True,
) -> PlannedCheck:
    game, score = context.fight_game, score_of(context, skill) if skill else ""
    stack.untouched_by = _FOR_ATTACKS_AND_SAVES
    stack.extras()
    clauses = advantage.clauses_on_a_check(game, who, score, skill)
    in_force.add_to(stack, clauses)
    in_force.count_on(stack, clauses)
    all_reasons = [*advantage.on_a_check(game, who, score, skill), *reasons]
    d20 = advantage.d20(context, all_reasons, is_the_actions_own=is_the_actors)
    advantage.count_on_edges(stack, who)
    dice = stack.close("rolls", d20 + stack.total)
    inspiration = second_chances.inspiration_of(context, who)
    return PlannedCheck(who, "", dice, True, is_the_actors, inspiration)


def make(resolution: Resolution, planned: PlannedCheck, needs: Number | None = None) -> Number:
    """Roll the check, or ask its player. Returns its total."""
    who, total, was_asked = planned.who, None, False
    if not planned.is_on_the_sheet:
        total, was_asked = told.total(resolution, who, _CHECK, planned.title, needs)
    if total is None and planned.is_the_actors:
        total = resolution.roll(_CHECK, planned.dice, at_once=was_asked).total
    elif total is None:
        label, by = f"{{who}}'s {planned.title}", None if was_asked else who
        total = resolution.roll(label, planned.dice, who=who, by=by, at_once=was_asked).total
    if needs is None:
        return total
    return second_chances.with_inspiration(resolution, who, planned.inspiration, total, needs)
