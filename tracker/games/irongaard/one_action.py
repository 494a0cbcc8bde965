"""The one action of a round, which may be used as a reaction instead."""

from tracker.engine.facade import ActionContext, Combatant, Pack, Resolution, counter_of, counters

_COUNTER = "action"


def spend(context: ActionContext, who: Combatant) -> None:
    """There are no rounds before the fight starts, and another game's are its own affair."""
    encounter = context.resolution.encounter
    if context.in_own_game and encounter.round and not encounter.over:
        counters.pay(context.resolution, who, _COUNTER, 1)


def is_spent(resolution: Resolution, who: Combatant) -> bool:
    return has_none_left(resolution.game.pack, resolution.now(who))


def has_none_left(pack: Pack, who: Combatant) -> bool:
    counter = counter_of(pack, who, _COUNTER)
    return counter is not None and not counter.now


def forget(resolution: Resolution) -> None:
    """As the fight ends, so that the library keeps no counter that the pack gives anyway."""
    given = [
        rule.counter for rule in resolution.game.pack.counters if rule.counter.name == _COUNTER
    ]
    for who in resolution.encounter.combatants:
        own = tuple(c for c in who.counters if c.most > 1 or c._replace(now=0, most=0) not in given)
        if own != who.counters:
            resolution.change(who, counters=own)


def remind(resolution: Resolution, who: Combatant) -> None:
    """As its turn starts."""
    if is_spent(resolution, who):
        resolution.remind(who, "this round's action is spent already")
