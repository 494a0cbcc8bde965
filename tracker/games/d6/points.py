"""Character Points and Force Points, which are counters."""

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Counter,
    Dice,
    Field,
    Number,
    Refused,
    Resolution,
    Stack,
    Term,
    counters,
    key_of,
    ready,
)
from tracker.games.d6.this_round import FORCE_POINT, POINTS_SPENT

CHARACTER, FORCE = ("character points", "cp"), ("force points", "fp")
MOST_ON_A_SKILL, MOST_ON_A_DEFENCE = 2, 5


def counter_of(resolution: Resolution, who: Combatant, names: tuple[str, ...]) -> Counter | None:
    """A number of that name on the sheet, as a stat block gives it, is a full counter."""
    for name in names:
        if found := counters.find(resolution, who, name):
            return found
    for key, value in resolution.now(who).sheet.items():
        if key_of(key) in map(key_of, names) and type(value) is int and value > 0:
            return Counter(names[0], value, value)
    return None


def add_force(resolution: Resolution, stack: Stack, who: Combatant, own: Dice) -> None:
    """`own` are the character's own dice and pips, before any penalty."""
    if FORCE_POINT in resolution.now(who).tallies:
        stack.add(f"force_{stack.role}", FORCE_POINT, own, detail="doubled")


def _dice(count: int) -> Dice:
    return Dice((Term(count, 6, explode=True),) if count else ())


def given_ahead(context: ActionContext, key: str) -> Dice:
    """The dice that `top_up` is going to roll, whatever the others show."""
    return _dice(context.given(key) or 0) if key in context.keys else Dice()


def top_up(context: ActionContext, who: Combatant, key: str, most: int, needed: bool) -> Number:
    """What Character Points add to a roll that has been seen. They are offered where `needed`."""
    resolution = context.resolution
    counter, given = counter_of(resolution, who, CHARACTER), key in resolution.draft.values
    if key not in context.keys:
        return 0
    if FORCE_POINT in resolution.now(who).tallies:
        if given and context.given(key):
            raise Refused(
                f"{who.name} has used a Force Point this round, and so no Character Points"
            )
        return 0
    if not given and not (needed and counter and counter.now):
        return 0
    most = most if given or counter is None else min(most, counter.now)
    label = f"{who.name}'s Character Points (up to {most})"
    count = resolution.ask(
        Field(key, label=label, min=0, max=most), default=0, assuming="without Character Points"
    )
    if not count:
        return 0
    added = resolution.roll("{who}'s Character Points", _dice(count), who=who, by=who).total
    if counter:
        counters.change(resolution, who, counter, -count)
    if resolution.encounter.round:
        resolution.tally(who, POINTS_SPENT, 1)
    return added


def force_point(context: ActionContext) -> None:
    resolution, who = context.resolution, context.actor
    if FORCE_POINT in who.tallies:
        raise Refused(f"{who.name} has used a Force Point this round already")
    if POINTS_SPENT in who.tallies:
        raise Refused(f"{who.name} has spent Character Points this round, and so no Force Point")
    counter = counter_of(resolution, who, FORCE)
    if counter is None:
        context.warn(f"{who.name} has no counter called {FORCE[0]}")
    ready(context)
    resolution.tally(who, FORCE_POINT, 1)
    context.say("{who} calls on the Force.", who=who)
    if counter:
        counters.change(resolution, who, counter, -1)
