"""A caster holds one thing at a time, and all that it holds ends with its concentration."""

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Condition,
    Resolution,
    Timer,
    conditions,
    key_of,
    phrase,
    state,
)
from tracker.games.fifth_edition import saves, states

CONCENTRATING = "concentrating"
_LEAST_TO_KEEP_IT = 10


def begin(resolution: Resolution, who: Combatant, on: str, ends: Timer | None = None) -> None:
    end(resolution, who)
    conditions.afflict(resolution, who, Condition(CONCENTRATING, ends, note=on), if_held="replace")
    what = phrase(" on {on}", on=state(on)) if who.in_party else ""
    resolution.say_detail("{who} is {doing}{what}.", who=who, doing=state(CONCENTRATING), what=what)


def join_or_begin(resolution: Resolution, who: Combatant, condition: str) -> None:
    """The same condition on another target, or the first of a spell, is nothing new."""
    if states.is_a_grip(condition):
        return
    everything = (held for each in resolution.encounter.combatants for held in each.conditions)
    own = (held for held in everything if held.held_by == who.id)
    names = {key_of(held.name) for held in own if states.is_held_by_a_spell(held)}
    is_the_same = not names or key_of(condition) in names
    if not (is_the_same and resolution.game.pack.held(resolution.now(who), CONCENTRATING)):
        begin(resolution, who, condition)


def end(resolution: Resolution, who: Combatant) -> None:
    conditions.take_off(resolution, who, CONCENTRATING)
    _release(resolution, {who.id})


def _release(resolution: Resolution, holders: set[int]) -> None:
    for bearer in resolution.encounter.combatants:
        for held in bearer.conditions:
            if held.held_by in holders and states.is_held_by_a_spell(held):
                conditions.end(resolution, bearer, held)


def after_damage(context: ActionContext, points: int) -> None:
    resolution, who = context.resolution, context.actor
    if not (points and context.fight_game.pack.held(who, CONCENTRATING)):
        return
    needs = max(_LEAST_TO_KEEP_IT, points // 2)
    if _is_broken(resolution, who) or not _keeps_it(context, needs):
        end(resolution, who)


def _is_broken(resolution: Resolution, who: Combatant) -> bool:
    return resolution.game.score.down(who) or bool(states.incapacity_of(resolution.game, who))


def _keeps_it(context: ActionContext, needs: int) -> bool:
    purpose = state(CONCENTRATING, words=" to keep concentrating")
    return saves.asked_by_the_rules(context, "con", needs, purpose, why="concentration").saved


def settle(resolution: Resolution) -> None:
    """For casters who have fallen or left, can no longer act, or were cleared by the GM."""
    game, everyone = resolution.game, [x for x in resolution.encounter.combatants if x.conditions]
    casters = [who for who in everyone if game.pack.held(who, CONCENTRATING)]
    for who in casters:
        if _is_broken(resolution, who):
            end(resolution, who)
    holders = {held.held_by for who in everyone for held in who.conditions if held.held_by}
    _release(resolution, holders - {who.id for who in casters})
