"""Bringing about an effect: what a table's row, a degree or a trigger does to a combatant."""

from collections.abc import Callable
from typing import NamedTuple

from attrs import evolve

from tracker.dice.formula import Formula, Lookup
from tracker.dice.notation import Dice
from tracker.engine.effects import conditions, counters, harm_rules, kinds
from tracker.engine.game.sheet_figures import counters_of
from tracker.engine.run.narration import Written, state
from tracker.engine.stacks.action_context import ActionContext
from tracker.model.encounter import Combatant, Condition, Modifier
from tracker.packs.effects import Effect
from tracker.packs.fields import Field
from tracker.text import as_a_sentence, key_of


class Cause(NamedTuple):
    """What an effect comes from."""

    lookup: Lookup  # For the names in its formulas.
    trigger: str = ""  # The name of its trigger. The dice of one are rolled without a stop.
    condition: str = ""  # Whose level it changes, unless it names another.


def words_of(effect: Effect, text: str) -> Written:
    """The pack's own, which are as secret as the conditions that the effect gives or ends."""
    return state(effect.condition, effect.clear, words=as_a_sentence(text))


def bring_about(context: ActionContext, effect: Effect, cause: Cause) -> None:
    """All but its text, and the table that it leads to."""
    who = context.target if effect.on == "target" else context.actor
    if who is not None:
        for step in _STEPS:
            step(context, context.resolution.now(who), effect, cause)
        return
    parts = {"damage": effect.damage, "heal": effect.heal}
    said = [f"{key} {formula.text}" for key, formula in parts.items() if formula]
    if said := [*said, f"condition {effect.condition}"] if effect.condition else said:
        context.resolution.say_to_gm(
            "For the GM to apply to the target: {what}.", what=", ".join(said)
        )


def _begin_its_own_step(context: ActionContext, label: str, dice: Dice) -> None:
    """Or its roll would take over a stack of this name, such as that of a weapon that missed."""
    if dice != Dice() and context.resolution.steps.waiting(label):
        context.resolution.steps.begin(label)


def _roll(
    context: ActionContext, who: Combatant, label: str, formula: Formula, cause: Cause
) -> int:
    dice, resolution = formula.worked_out(cause.lookup), context.resolution
    if not cause.trigger:
        _begin_its_own_step(context, label, dice)
        return int(resolution.roll(label, dice).total)
    dice = context.fight_game.free_dice(dice)
    return int(resolution.roll(f"{{who}}'s {cause.trigger}", dice, who=who, at_once=True).total)


def _hurt(context: ActionContext, who: Combatant, effect: Effect, cause: Cause) -> None:
    if effect.damage is None:
        return
    resolution = context.resolution
    if not (cause.trigger or effect.pool):
        dice = effect.damage.worked_out(cause.lookup)
        _begin_its_own_step(context, "damage", dice)
        context.roll_damage(who, dice, kind=effect.kind)
        return
    points = max(0, _roll(context, who, effect.pool, effect.damage, cause))
    if effect.kind or not effect.pool:
        points = kinds.let_through(resolution, who, points, effect.kind)
    field = Field(
        "ongoing" if cause.trigger else "dealt", label=cause.trigger or effect.pool, min=0
    )
    harm = context.new_harm(resolution.rule(field, points, of=who.name), kind=effect.kind)
    if effect.pool and not context.in_own_game:
        context.leave_to_gm(who, f"{harm.amount} off its {effect.pool}")
    else:
        harm = evolve(harm, pool=effect.pool, part=context.harm_rules.read_part(""))
        step = None if harm.pool else kinds.step_of_harm(resolution, who, harm.amount)
        change = context.harm_rules.take_damage(resolution, who, harm)
        if step:
            step.change = change


def _heal(context: ActionContext, who: Combatant, effect: Effect, cause: Cause) -> None:
    if effect.heal is None:
        return
    resolution, points = (
        context.resolution,
        max(0, _roll(context, who, "healing", effect.heal, cause)),
    )
    if cause.trigger:
        points = resolution.rule(Field("ongoing", label=cause.trigger, min=0), points, of=who.name)
    if effect.pool and context.in_own_game:
        harm_rules.change_pool(resolution, who, effect.pool, points)
    elif not effect.pool and (context.fight_game.score.takes_points or cause.trigger):
        context.harm_rules.heal(resolution, who, points)
    else:
        context.leave_to_gm(who, f"{points} {effect.pool or 'healed'}")


def _afflict(context: ActionContext, who: Combatant, effect: Effect, cause: Cause) -> None:
    resolution, name = context.resolution, effect.condition
    levels = _roll(context, who, "levels", effect.level, cause) if effect.level else None
    if levels is not None and not (effect.rounds or effect.modifier):
        conditions.change_level(resolution, who, name or cause.condition, levels)
    elif name:
        ends = conditions.for_rounds(resolution, effect.rounds) if effect.rounds else None
        modifiers = () if effect.modifier == "" else (Modifier(name, effect.modifier),)
        level = (
            0 if levels is None else max(context.fight_game.pack.level_of(who, name) + levels, 1)
        )
        condition = conditions.afflict(
            resolution, who, Condition(name, ends, modifiers, level=level)
        )
        conditions.announce(resolution, who, condition)
    if effect.clear:
        conditions.take_off(resolution, who, effect.clear)


def _count(context: ActionContext, who: Combatant, effect: Effect, cause: Cause) -> None:
    if not effect.counter:
        return
    for counter in counters_of(context.fight_game.pack, who):
        if key_of(counter.name) == key_of(effect.counter) and effect.change:
            by = _roll(context, who, counter.name, effect.change, cause)
            counters.change(context.resolution, who, counter, by)


def _remind(context: ActionContext, who: Combatant, effect: Effect, cause: Cause) -> None:
    if effect.remind:
        context.resolution.remind(who, effect.remind)
        context.resolution.hint(f"{who.name}: {as_a_sentence(effect.remind)}")


_STEPS: tuple[Callable[[ActionContext, Combatant, Effect, Cause], None], ...] = (
    *(_hurt, _heal, _afflict, _count, _remind),
)
