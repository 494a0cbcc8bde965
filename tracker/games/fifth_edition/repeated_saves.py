"""The saves that are made again against a condition: as a turn ends, or at harm."""

from tracker.engine.facade import (
    ActionContext,
    Condition,
    Field,
    RepeatedSave,
    SaveMoment,
    conditions,
    phrase,
    state,
)
from tracker.games.fifth_edition import given_conditions, saves
from tracker.games.fifth_edition.reading import clauses
from tracker.games.fifth_edition.reading.clauses import Rule


def make(context: ActionContext, moment: SaveMoment, source: int | None = None) -> None:
    """Make those of the actor's that are due. Poison waits for as long as its bearer is stone."""
    game = context.fight_game
    for held in context.actor.conditions:
        if (
            held.save is None
            or moment not in held.save.when
            or source not in (None, held.source_id)
        ):
            continue
        who = context.actor
        is_suspended = held.name == "poisoned" and game.pack.held(who, "petrified")
        is_over = game.score.skipped(who) or held not in who.conditions
        if not (is_over or is_suspended) and _is_allowed(context, held):
            _settle(context, held, held.save, _has_saved(context, held, held.save, moment))


def _is_allowed(context: ActionContext, held: Condition) -> bool:
    source = conditions.source_of(context.resolution, held)
    if source is None or not clauses.has(held, Rule.SAVES_OUT_OF_SIGHT):
        return True
    who = context.actor
    question = Field(
        f"out_of_sight.{who.id}", "flag", f"Is {who.name} out of {source.name}'s sight?"
    )
    return bool(context.resolution.ask(question, default=False, must=True))


def _has_saved(
    context: ActionContext, held: Condition, save: RepeatedSave, moment: SaveMoment
) -> bool:
    purpose = phrase(" against being {name}", name=state(held.name))
    threat = saves.Threat((f"being {held.name}", *(["it when hurt"] if moment == "harm" else [])))
    with context.resolution.entitled(f"{context.actor.name}: to end being {held.name}"):
        made = saves.asked_by_the_rules(
            context, save.ability, save.needs, purpose, save.magic, threat=threat
        )
    return made.saved


def _settle(context: ActionContext, held: Condition, save: RepeatedSave, has_saved: bool) -> None:
    """After enough failures it worsens, or else it stays with no more saves."""
    resolution, who = context.resolution, context.actor
    if save.times > 1 and not _is_the_last(context, held, save, has_saved):
        return
    if has_saved or save.worsens_to:
        conditions.end(resolution, who, held)
    if has_saved:
        return
    if save.worsens_to:
        worse = Condition(save.worsens_to, held.ends, held_by=held.held_by, source=held.source)
        worse = worse._replace(note=held.note, absent=worse.name == given_conditions.SENT_AWAY)
        conditions.afflict_and_announce(resolution, who, worse)
    elif save.times > 1:
        lasting = (x._replace(save=None) if x == held else x for x in context.actor.conditions)
        resolution.change(who, conditions=tuple(lasting))


def _is_the_last(
    context: ActionContext, held: Condition, save: RepeatedSave, has_saved: bool
) -> bool:
    resolution, tallies = context.resolution, given_conditions.tallies_of(held)
    name = tallies[0] if has_saved else tallies[1]
    count = context.actor.tallies.get(name, 0) + 1
    resolution.tally(context.actor, name, count)
    made, failed = (context.actor.tallies.get(each, 0) for each in tallies)
    resolution.say_upkeep("That is {made} made and {failed} failed.", made=made, failed=failed)
    if count >= save.times:
        for each in tallies:
            resolution.tally(context.actor, each, None)
    return count >= save.times
