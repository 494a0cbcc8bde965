"""Weapon Actions: a counter that strokes and parries spend, and that each phase fills again."""

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Condition,
    Counter,
    Pack,
    Resolution,
    TableRow,
    conditions,
    counters,
    ready,
    state,
    timers,
)
from tracker.games.rhand import weapons

NAME = "Weapon Actions"  # Also of a tally: how many the counter was made for.
DODGING = "dodging"
FIELD = "weapon_actions"
_MOST_SAVED = 1


def in_a_phase(pack: Pack, who: Combatant) -> int:
    own = pack.value(who, FIELD)
    return max(0, int(_usual(pack).value if own is None else own))


def _usual(pack: Pack) -> TableRow:
    return pack.tables["blow_figures"].named("weapon-actions")


def is_stand_in(pack: Pack, who: Combatant) -> bool:
    return pack.value(who, FIELD) is None and _usual(pack).stand_in


def are_wanted(pack: Pack, who: Combatant) -> bool:
    """An archer has no counter for them until someone strikes at it."""
    has_them = NAME in who.tallies or pack.value(who, FIELD) is not None
    return has_them or bool(weapons.to_strike_with(pack, who))


def counter(resolution: Resolution, who: Combatant) -> Counter:
    """It is made when it is first needed, and follows any change to the sheet."""
    who = resolution.now(who)
    held, due = counters.find(resolution, who, NAME), in_a_phase(resolution.game.pack, who)
    if held is None or NAME not in who.tallies:
        return _give(resolution, who, due, due)
    if more := due - who.tallies[NAME]:
        return _give(resolution, who, held.now + more, held.most + more)
    return held


def _give(resolution: Resolution, who: Combatant, now: int, most: int) -> Counter:
    given = Counter(NAME, now=max(0, now), most=max(1, most))
    counters.give(resolution, who, given)
    resolution.tally(who, NAME, in_a_phase(resolution.game.pack, who))
    return given


def _are_counted(context: ActionContext, who: Combatant) -> bool:
    """Another game's fight has no phases to count them in."""
    return context.in_own_game and not who.placeholder


def pay(context: ActionContext, who: Combatant, cost: int) -> None:
    if cost and _are_counted(context, who):
        counter(context.resolution, who)
        counters.pay(context.resolution, who, NAME, cost, is_stand_in(context.pack, who))


def left(context: ActionContext, who: Combatant) -> int | None:
    return counter(context.resolution, who).now if _are_counted(context, who) else None


def begin_phase(resolution: Resolution) -> None:
    pack = resolution.game.pack
    for who in resolution.encounter.combatants:
        if are_wanted(pack, who):
            saves = resolution.game.score.fights_on(who) and not who.has(DODGING)
            saved = min(counter(resolution, who).now, _MOST_SAVED) if saves else 0
            due = in_a_phase(pack, who) + saved
            _give(resolution, who, due, due)


def forget(resolution: Resolution) -> None:
    """They belong to one fight, and must not go to the library."""
    for who in resolution.encounter.combatants:
        if NAME in who.tallies:
            counters.take_away(resolution, who, NAME)
            resolution.tally(who, NAME, None)


def dodge(context: ActionContext) -> None:
    start_dodging(context, context.actor)
    ready(context)
    context.say("{who} dodges for the whole phase.", state(DODGING), who=context.actor)


def start_dodging(context: ActionContext, who: Combatant) -> None:
    resolution = context.resolution
    if who.has(DODGING) or not _are_counted(context, who):
        return
    held = counter(resolution, who)
    if held.now < in_a_phase(context.pack, who):
        context.warn(f"a dodge takes the whole phase, and {who.name} has acted in it")
    pay(context, who, held.now)
    ends = timers.timer(resolution.encounter, rounds=1, anchor=None, edge="round")
    conditions.afflict(resolution, who, Condition(DODGING, ends))


def warn_if_dodging(context: ActionContext) -> None:
    if context.actor.has(DODGING):
        context.object_to(f"{context.actor.name} is dodging, which takes the whole phase")
