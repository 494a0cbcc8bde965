"""A caster holds one thing at a time, and all that it holds ends with its concentration."""

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Condition,
    Encounter,
    Resolution,
    Source,
    Timer,
    conditions,
    endings,
    key_of,
    outside_any_action,
    phrase,
    state,
)
from tracker.games.fifth_edition import saves, states
from tracker.games.fifth_edition.reading import clauses
from tracker.games.fifth_edition.reading.clauses import Rule
from tracker.games.fifth_edition.states import CONCENTRATING

_LEAST_TO_KEEP_IT = 10


def begin(
    resolution: Resolution, source: Source, ends: Timer | None = None, grants: tuple[str, ...] = ()
) -> None:
    who, on = resolution.encounter.by_id[source.who], source.using
    end(resolution, who)
    held = Condition(CONCENTRATING, ends, note=on, source=source, grants=grants)
    conditions.afflict(resolution, who, held, if_held="replace")
    what = phrase(" on {on}", on=state(on)) if who.in_party else ""
    resolution.say_detail("{who} is {doing}{what}.", who=who, doing=state(CONCENTRATING), what=what)


def _held_by(encounter: Encounter, who: Combatant) -> list[Condition]:
    effects = [held for each in encounter.combatants for held in each.conditions]
    effects += (zone.effect for zone in encounter.zones)
    return [held for held in effects if held.held_by == who.id and states.is_held_by_a_spell(held)]


def join_or_begin(resolution: Resolution, who: Combatant, effect: Condition) -> None:
    """The same condition on another target, or the first of a spell, is nothing new."""
    if not states.is_held_by_a_spell(effect):
        return
    names = {key_of(held.name) for held in _held_by(resolution.encounter, who)}
    is_the_same = not names or key_of(effect.name) in names
    if not (is_the_same and resolution.game.pack.held(resolution.now(who), CONCENTRATING)):
        using = effect.source.using if effect.source else ""
        is_a_time = effect.ends and effect.ends.round_seconds
        begin(resolution, Source(who.id, using or effect.name), effect.ends if is_a_time else None)


def end(resolution: Resolution, who: Combatant) -> None:
    conditions.take_off(resolution, who, CONCENTRATING)
    endings.follow(resolution)


def after_damage(context: ActionContext, points: int) -> None:
    resolution, who = context.resolution, context.actor
    if not (points and context.fight_game.pack.held(who, CONCENTRATING)):
        return
    needs = max(_LEAST_TO_KEEP_IT, points // 2)
    if resolution.game.score.is_helpless(who) or not _keeps_it(context, needs):
        end(resolution, who)


def call_for_a_save(context: ActionContext, who: Combatant, needs: int) -> None:
    """Against something other than damage."""
    resolution = context.resolution
    its_own = outside_any_action(resolution, context.harm_rules, who)
    is_concentrating = context.fight_game.pack.held(resolution.now(who), CONCENTRATING)
    if is_concentrating and not _keeps_it(its_own, needs):
        end(resolution, who)


def _keeps_it(context: ActionContext, needs: int) -> bool:
    purpose = state(CONCENTRATING, words=" to keep concentrating")
    with context.resolution.entitled(f"{context.actor.name}: concentration"):
        return saves.asked_by_the_rules(context, "con", needs, purpose, why="concentration").saved


def settle(resolution: Resolution) -> None:
    """For casters who can no longer act, and those whose spell has ended on all whom it held."""
    game = resolution.game
    for who in [each for each in resolution.encounter.combatants if each.conditions]:
        held = game.pack.held(who, CONCENTRATING)
        is_unable = held and (
            game.score.is_helpless(who) or clauses.any_has(who, Rule.NO_CONCENTRATION)
        )
        if held and (is_unable or _is_spent(resolution, who, held)):
            end(resolution, who)


def _is_spent(resolution: Resolution, who: Combatant, concentrating: Condition) -> bool:
    was = resolution.start.by_id.get(who.id)
    if was is None or concentrating not in was.conditions or concentrating.grants:
        return False
    if _held_by(resolution.encounter, who):
        return False
    return any(held.source == concentrating.source for held in _held_by(resolution.start, who))
