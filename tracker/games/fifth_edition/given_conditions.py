"""Giving the conditions that an ability brings, and ending those that end by themselves."""

from collections.abc import Sequence

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Condition,
    RepeatedSave,
    Resolution,
    Timer,
    conditions,
    kinds,
    timers,
)
from tracker.games.fifth_edition import saves
from tracker.games.fifth_edition.abilities import PlannedCondition, Save
from tracker.games.fifth_edition.phrases import WHILE_GRAPPLED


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
    """They come from the actor, which concentrates on them if `is_held`."""
    resolution = context.resolution
    for each in inflicted:
        if kinds.is_immune_to_condition(context.home.pack, resolution.now(who), each.name):
            resolution.hint(f"{who.name} is immune to being {each.name}.")
            continue
        repeated = RepeatedSave(save.score, save.needs) if save and each.repeats else None
        condition = Condition(each.name, _timer(context, who, each), each.modifiers, each.note)
        if context.native:  # No other game would ever ask for that save, or end what is held.
            held_by = context.actor.id if is_held else None
            condition = condition._replace(save=repeated, held_by=held_by)
        conditions.announce(resolution, who, conditions.afflict(resolution, who, condition))


def repeat_saves(context: ActionContext) -> None:
    for held in context.actor.conditions:
        if held.save and not context.home.skipped(context.actor):
            score, needs = held.save
            if saves.asked_by_the_rules(context, score, needs, f" against being {held.name}").saved:
                conditions.take_off(context.resolution, context.actor, held.name)


def settle(resolution: Resolution) -> None:
    for who in resolution.encounter.combatants:
        for held in who.conditions:
            if held.note == WHILE_GRAPPLED and not who.has("grappled"):
                conditions.take_off(resolution, who, held.name)
