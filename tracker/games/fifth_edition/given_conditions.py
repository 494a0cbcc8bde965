"""Giving the conditions that an ability brings, and curing them."""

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
    timers,
)
from tracker.games.fifth_edition import creature_kinds, dying, in_force, states
from tracker.games.fifth_edition.reading.abilities import ROUNDS_IN, Ability, PlannedCondition, Save
from tracker.games.fifth_edition.reading.clauses import Rule
from tracker.games.fifth_edition.reading.row_effects import AT_ONCE

_LONGEST_IN_ROUNDS = 10  # What lasts longer is shown as a time.
_SECONDS_IN_A_ROUND = 6
SENT_AWAY = "sent away"  # To another plane.


def timer_for(resolution: Resolution, rounds: int) -> Timer:
    if rounds > _LONGEST_IN_ROUNDS:
        return conditions.for_time(resolution, rounds * _SECONDS_IN_A_ROUND)
    return conditions.for_rounds(resolution, rounds)


def _timer(context: ActionContext, who: Combatant, planned: PlannedCondition) -> Timer | None:
    resolution, (whose, _, edge) = context.resolution, planned.until.partition(" ")
    if whose == "this":
        encounter = resolution.encounter
        if encounter.acting:
            return Timer(encounter.round, "end", encounter.acting.id)
        return timers.timer(encounter, 1, who, "end")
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
    resolution, game = context.resolution, context.fight_game
    left_out: set[str] = set()
    for each in inflicted:
        bearer = resolution.now(who)
        whole = game.pack.held(bearer, each.part_of) if each.part_of else None
        is_unfit = creature_kinds.why_unfit(game, bearer, each.fitness, context.actor)
        if is_unfit or each.part_of in left_out:
            continue
        if _is_immune(context, bearer, ability, each.name):
            resolution.hint(f"{who.name} is immune to being {each.name}.")
            left_out.add(each.name)
        elif each.name == dying.DEAD:
            dying.slay(resolution, bearer)
        elif each.name == dying.STABLE:
            dying.stabilise_and_announce(resolution, bearer)
        elif whole or not each.part_of:
            condition = _as_given(context, who, ability, each, save)
            condition = condition._replace(ends=whole.ends) if whole else condition
            conditions.afflict_and_announce(resolution, who, condition, is_inflicted=True)
            if condition.save and condition.save.times > 1:
                for tally in tallies_of(condition):
                    resolution.tally(who, tally, None)


def tallies_of(held: Condition) -> tuple[str, str]:
    """For one that several saves settle: those that are made, and those that are failed."""
    return f"saves made against being {held.name}", f"saves failed against being {held.name}"


def _is_immune(context: ActionContext, who: Combatant, ability: Ability, name: str) -> bool:
    game = context.fight_game
    is_magic = ability.is_spell or bool(ability.save and ability.save.is_magic)
    for ward in in_force.of(context.pack, who, Rule.IMMUNE_FROM):
        sources = ward.clause.others
        is_from_one = creature_kinds.first_that_it_is(game, context.actor, sources)
        if name in ward.clause.which and (is_from_one or (is_magic and "magic" in sources)):
            return True
    return conditions.is_immune(game.pack, who, name)


def _as_given(
    context: ActionContext,
    who: Combatant,
    ability: Ability,
    each: PlannedCondition,
    save: Save | None,
) -> Condition:
    pack, source = context.fight_game.pack, source_of(context, ability)
    condition = each.changes._replace(
        name=each.name,
        ends=_timer(context, who, each),
        modifiers=each.modifiers,
        note=each.note,
        absent=each.name == SENT_AWAY,
        save=None,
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
    is_a_spell = ability.concentration and context.in_own_game and each.name not in AT_ONCE
    if source and not each.part_of and (is_a_spell or each.name in states.GRIPS):
        condition = condition._replace(held_by=source.who)
    repeated = each.changes.save or (save and RepeatedSave(save.score, save.needs))
    if repeated and each.repeats and context.in_own_game:  # No other game would ever ask for it.
        needs, is_magic = (
            (save.needs, save.is_magic) if save else (repeated.needs, ability.is_spell)
        )
        repeated = repeated._replace(needs=needs, magic=is_magic, worsens_to=each.worsens_to)
        condition = condition._replace(save=repeated)
    return condition


def sicken(context: ActionContext, who: Combatant, ability: Ability, points: int) -> None:
    """Its maximum is so much lower for an hour, or until the disease is cured."""
    if points and context.fight_game.score.takes_points:
        ends = timer_for(context.resolution, ROUNDS_IN["hour"])
        sick = Condition("diseased", ends, max_hp=-points, source=source_of(context, ability))
        conditions.afflict_and_announce(context.resolution, who, sick, is_inflicted=True)


def drain(context: ActionContext, who: Combatant, ability: Ability, points: int) -> None:
    resolution, rule = context.resolution, ability.drain
    if rule is None or not points or not context.fight_game.score.takes_points:
        return
    until: tuple[Until, ...] = ("long_rest",) if rule.until_a_long_rest else ()
    note = "" if until else "until greater restoration, or other magic"
    drained = Condition("drained" if until else "withered", note=note, until=until, max_hp=-points)
    drained = drained._replace(source=source_of(context, ability))
    conditions.afflict_and_announce(resolution, who, drained, is_inflicted=True)
    if rule.heals:
        context.harm_rules.heal(resolution, context.actor, points)


def after_dropping(context: ActionContext, was: Combatant, ability: Ability) -> None:
    """For a poison that leaves its victim stable, if that has just dropped one who `was` up."""
    score, who = context.fight_game.score, context.resolution.now(was)
    if score.health(was) and score.health(who) == 0 and not who.has(dying.DEAD):
        dying.stabilise_and_announce(context.resolution, who)
        give(context, who, ability, ability.at_zero)


def curable(who: Combatant, cures: tuple[str, ...]) -> list[Condition]:
    """By how their names begin. What is a part of another ends only with that."""
    own = (held for held in who.conditions if not (held.part_of or held.zone))
    return [held for held in own if held.name.casefold().startswith(cures)]


def cure(resolution: Resolution, who: Combatant, cures: tuple[str, ...]) -> None:
    """Of exhaustion, one level."""
    if cures:
        for held in curable(resolution.now(who), cures):
            if held.name == states.EXHAUSTION:
                conditions.change_level(resolution, who, held.name, -1)
            else:
                conditions.end(resolution, who, held)
            endings.follow(resolution)  # Such as a rot, that would keep the healing from it.
