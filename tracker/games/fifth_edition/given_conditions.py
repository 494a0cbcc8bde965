"""Giving the conditions that an ability brings, and ending those that end by themselves."""

from collections.abc import Sequence

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Condition,
    RepeatedSave,
    Timer,
    conditions,
    phrase,
    state,
    timers,
)
from tracker.games.fifth_edition import saves, states
from tracker.games.fifth_edition.reading.abilities import PlannedCondition, Save


def _timer(context: ActionContext, who: Combatant, planned: PlannedCondition) -> Timer | None:
    resolution, (whose, _, edge) = context.resolution, planned.until.partition(" ")
    if whose:
        anchor = who if whose == "own" else context.actor
        return timers.timer(resolution.encounter, 1, anchor, "start" if edge == "start" else "end")
    return conditions.for_rounds(resolution, planned.rounds) if planned.rounds else None


def give(
    context: ActionContext,
    who: Combatant,
    inflicted: Sequence[PlannedCondition],
    save: Save | None = None,
    is_held: bool = False,
) -> None:
    """They come from the actor, which holds a grapple, and concentrates on them if `is_held`."""
    resolution, pack = context.resolution, context.fight_game.pack
    for each in inflicted:
        if conditions.is_immune(pack, resolution.now(who), each.name):
            resolution.hint(f"{who.name} is immune to being {each.name}.")
            continue
        repeated = None
        if save and each.repeats:
            repeated = RepeatedSave(save.score, save.needs, save.is_magic)
        condition = Condition(each.name, _timer(context, who, each), each.modifiers, each.note)
        if context.in_own_game:  # No other game would ever ask for that save, or end what is held.
            grips = states.is_a_grip(each.name, each.note) and context.actor_is_the_source
            held_by = context.actor.id if is_held or grips else None
            condition = condition._replace(save=repeated, held_by=held_by)
        if pack.condition_key(each.name) == states.EXHAUSTION:
            condition = condition._replace(level=pack.level_of(resolution.now(who), each.name) + 1)
        given = conditions.afflict(resolution, who, condition, is_inflicted=True)
        conditions.announce(resolution, who, given)


def repeat_saves(context: ActionContext) -> None:
    """Poison waits for as long as its bearer is stone."""
    for held in context.actor.conditions:
        game, who = context.fight_game, context.actor
        is_suspended = held.name == "poisoned" and game.pack.held(who, "petrified")
        if held.save and not (game.score.skipped(who) or is_suspended):
            (score, needs, is_magic), purpose = (
                held.save,
                phrase(" against being {name}", name=state(held.name)),
            )
            if saves.asked_by_the_rules(context, score, needs, purpose, is_magic).saved:
                conditions.end(context.resolution, who, held)
