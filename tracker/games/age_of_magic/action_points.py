"""Action points: rolled each round for whoever has Combat, and kept as a counter."""

from math import ceil, floor

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Counter,
    Dice,
    Field,
    Game,
    Number,
    Pack,
    Record,
    Resolution,
    counter_of,
    counters,
    gm,
    party_first,
    party_only,
)
from tracker.games.age_of_magic import rolls, wounds

NAME = "AP"
_ROLLED_IN = "action points rolled in round"
_FEWEST = 3
_METRES_IN_A_MOVE = 2


def roll_for_the_round(resolution: Resolution, game: Game) -> None:
    """Everyone has them from the round's first turn, since a defence may come before its own."""
    encounter = resolution.encounter
    due = [
        who
        for who in party_first(list(encounter.combatants))
        if rolls.has_figures(game.pack, who, "combat")
        and game.score.fights_on(who)
        and who.tallies.get(_ROLLED_IN, 0) < encounter.round
    ]
    results = [
        gm("{who} ({points})", who=who, points=_roll(resolution, game.pack, who)) for who in due
    ]
    if results:
        resolution.say_upkeep("Action points: {results}.", results=results)


def _roll(resolution: Resolution, pack: Pack, who: Combatant) -> int:
    basic = pack.value(who, "combat") + (pack.value(who, "co") or 0) + wounds.penalty(pack, who)
    dice = rolls.risking(rolls.USUAL_DICE, Dice(bonus=basic))
    total = resolution.roll("{who}'s action points", dice, who=who, by=who, at_once=True).total
    field = Field("action_points", "int", min=1)
    points: int = resolution.rule(field, max(_FEWEST, floor(total)), of=who.name)
    resolution.decide(f"{points} {NAME}")
    counters.give(resolution, who, Counter(NAME, points, points, reset="round"))
    resolution.tally(who, _ROLLED_IN, resolution.encounter.round)
    return points


def forget(resolution: Resolution) -> None:
    """They belong to one fight, and are not for the library."""
    for who in resolution.encounter.combatants:
        if _ROLLED_IN in who.tallies:
            counters.take_away(resolution, who, NAME)
            resolution.tally(who, _ROLLED_IN, None)


def held_by(pack: Pack, who: Combatant) -> int | None:
    """None where they are not counted."""
    held = counter_of(pack, who, NAME)
    return held.now if held else None


def left(resolution: Resolution, who: Combatant) -> int | None:
    return held_by(resolution.game.pack, resolution.now(who))


def cost_of(pack: Pack, act: str) -> tuple[int, bool]:
    """The cost, and whether it is a stand-in."""
    row = pack.tables["action_point_costs"].named(act)
    return row.data["points"], row.stand_in


def cost_of_an_attack(pack: Pack, item: Record) -> tuple[int, bool]:
    own = item.get("cost")
    return cost_of(pack, "attack") if own is None else (own, False)


def distance_for(pack: Pack, points: int) -> Number:
    """How far so many take someone."""
    return points // max(cost_of(pack, "move")[0], 1) * _METRES_IN_A_MOVE / pack.scale.metres


def pay(context: ActionContext, who: Combatant, act: str) -> None:
    if context.in_own_game:
        counters.pay(context.resolution, who, NAME, *cost_of(context.pack, act))


def pay_for_attack(context: ActionContext, item: Record, more: int = 0) -> None:
    """`more` is for something that is done as part of it."""
    cost, stand_in = cost_of_an_attack(context.pack, item)
    if context.in_own_game:
        counters.pay(context.resolution, context.actor, NAME, cost + more, stand_in)


def spend(resolution: Resolution, pack: Pack, who: Combatant, act: str, times: int = 1) -> None:
    """For what is done outside a stack: the log tells of it."""
    if counter := counters.find(resolution, who, NAME):
        counters.change(resolution, who, counter, -times * cost_of(pack, act)[0])


def spend_on_move(resolution: Resolution, pack: Pack, who: Combatant, distance: Number) -> None:
    moves = ceil(distance * pack.scale.metres / _METRES_IN_A_MOVE)
    spend(resolution, pack, who, "move", moves)


def lose(resolution: Resolution, who: Combatant, most: int | None) -> None:
    """All of them, where there is no `most`."""
    if (counter := counters.find(resolution, who, NAME)) and counter.now:
        lost = counter.now if most is None else min(most, counter.now)
        counters.give(resolution, who, counter._replace(now=counter.now - lost))
        resolution.say_detail(
            "{loss}", loss=party_only(who, "{who} loses {lost} AP.", who=who, lost=lost)
        )
