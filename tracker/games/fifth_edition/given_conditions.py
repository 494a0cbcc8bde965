"""Giving the conditions that an ability brings, and ending those that end by themselves."""

from collections.abc import Sequence

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Condition,
    RepeatedSave,
    Resolution,
    Source,
    Timer,
    Until,
    conditions,
    endings,
    phrase,
    state,
    timers,
)
from tracker.games.fifth_edition import dying, saves, states
from tracker.games.fifth_edition.reading.abilities import Ability, PlannedCondition, Save

_LONGEST_IN_ROUNDS = 10  # What lasts longer is shown as a time.
_SECONDS_IN_A_ROUND = 6
_DRAINED = {True: "drained", False: "withered"}  # By whether a long rest ends it.


def timer_for(resolution: Resolution, rounds: int) -> Timer:
    if rounds > _LONGEST_IN_ROUNDS:
        return conditions.for_time(resolution, rounds * _SECONDS_IN_A_ROUND)
    return conditions.for_rounds(resolution, rounds)


def _timer(context: ActionContext, who: Combatant, planned: PlannedCondition) -> Timer | None:
    resolution, (whose, _, edge) = context.resolution, planned.until.partition(" ")
    if whose:
        anchor = who if whose == "own" else context.actor
        return timers.timer(resolution.encounter, 1, anchor, "start" if edge == "start" else "end")
    return timer_for(resolution, planned.rounds) if planned.rounds else None


def source_of(context: ActionContext, ability: Ability) -> Source | None:
    return (
        Source(context.actor.id, ability.name, ability.slot)
        if context.actor_is_the_source
        else None
    )


def give(
    context: ActionContext,
    who: Combatant,
    ability: Ability,
    inflicted: Sequence[PlannedCondition],
    save: Save | None = None,
) -> None:
    """They come from the actor, which holds a grapple, and any that it concentrates on.

    One that is a part of another has that one's timer, so that going back restores them together.
    """
    resolution, pack = context.resolution, context.fight_game.pack
    for each in inflicted:
        whole = pack.held(resolution.now(who), each.part_of) if each.part_of else None
        if conditions.is_immune(pack, resolution.now(who), each.name):
            resolution.hint(f"{who.name} is immune to being {each.name}.")
        elif whole or not each.part_of:
            condition = _as_given(context, who, ability, each, save)
            condition = condition._replace(ends=whole.ends) if whole else condition
            conditions.afflict_and_announce(resolution, who, condition, is_inflicted=True)


def _as_given(
    context: ActionContext,
    who: Combatant,
    ability: Ability,
    each: PlannedCondition,
    save: Save | None,
) -> Condition:
    pack, source = context.fight_game.pack, source_of(context, ability)
    condition = Condition(
        each.name,
        _timer(context, who, each),
        each.modifiers,
        each.note,
        ongoing=each.ongoing,
        secret=each.secret,
        source=source,
        until=each.ends_at,
        part_of=each.part_of,
        grants=each.grants,
    )
    if pack.condition_key(each.name) == states.EXHAUSTION:
        condition = condition._replace(
            level=pack.level_of(context.resolution.now(who), each.name) + 1
        )
    is_a_spell = (ability.concentration or ability.is_under_way) and context.in_own_game
    if source and not each.part_of and (is_a_spell or each.name in states.GRIPS):
        condition = condition._replace(held_by=source.who)
    if save and each.repeats and context.in_own_game:  # No other game would ever ask for it.
        repeated = RepeatedSave(save.score, save.needs, save.is_magic, each.worsens_to)
        condition = condition._replace(save=repeated)
    return condition


def drain(context: ActionContext, who: Combatant, ability: Ability, points: int) -> None:
    resolution, rule = context.resolution, ability.drain
    if rule is None or not points or not context.fight_game.score.takes_points:
        return
    until: tuple[Until, ...] = ("long_rest",) if rule.until_a_long_rest else ()
    note = "" if until else "until greater restoration, or other magic"
    drained = Condition(_DRAINED[bool(until)], note=note, until=until, max_hp=-points)
    drained = drained._replace(source=source_of(context, ability))
    conditions.afflict_and_announce(resolution, who, drained, is_inflicted=True)
    if rule.heals:
        context.harm_rules.heal(resolution, context.actor, points)


def after_dropping(context: ActionContext, was: Combatant, ability: Ability) -> None:
    """For a poison that leaves its victim stable, if that has just dropped one who `was` up."""
    score, who = context.fight_game.score, context.resolution.now(was)
    if score.health(was) and score.health(who) == 0 and not who.has(dying.DEAD):
        dying.stabilise(context.resolution, who)
        context.resolution.say("{who} is {stable}.", who=who, stable=state(dying.STABLE))
        give(context, who, ability, ability.at_zero)


def cure(resolution: Resolution, who: Combatant, cures: tuple[str, ...]) -> None:
    for held in resolution.now(who).conditions if cures else ():
        if held.name.casefold().startswith(cures) and not (held.part_of or held.zone):
            conditions.end(resolution, who, held)
            endings.follow(resolution)  # Such as a rot, that would keep the healing from it.


def repeat_saves(context: ActionContext) -> None:
    """Poison waits for as long as its bearer is stone."""
    resolution, game = context.resolution, context.fight_game
    for held in context.actor.conditions:
        who = context.actor
        is_suspended = held.name == "poisoned" and game.pack.held(who, "petrified")
        if held.save is None or game.score.skipped(who) or is_suspended:
            continue
        score, needs, is_magic, worsens_to = held.save
        purpose = phrase(" against being {name}", name=state(held.name))
        with resolution.entitled(f"{who.name}: to end being {held.name}"):
            has_saved = saves.asked_by_the_rules(context, score, needs, purpose, is_magic).saved
        if has_saved or worsens_to:
            conditions.end(resolution, who, held)
        if worsens_to and not has_saved:
            worse = Condition(worsens_to, held.ends, source=held.source)
            conditions.afflict_and_announce(resolution, who, worse)
