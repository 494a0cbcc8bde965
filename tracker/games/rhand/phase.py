"""The order of a phase: archery, then movement, then blows."""

from math import inf

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Condition,
    Pack,
    Resolution,
    conditions,
    order,
    timers,
)
from tracker.games.rhand import readying, weapons

RELEASING = "releasing"
_ARCHERY, _BLOWS = 0, 1  # Precedences in the order of turns.
_STRUCK_IN = "struck in phase"  # A tally.


def reach(pack: Pack) -> float:
    return float(pack.tables["blow_figures"].named("reach").value)


def _waits_for_blows(resolution: Resolution, who: Combatant) -> bool:
    """One whose sheet has no weapons, and who has struck no blow, keeps an archer's place."""
    pack = resolution.game.pack
    nearest = resolution.game.ground.to_the_nearest_foe(resolution.encounter, who)
    held = weapons.to_strike_with(pack, who)
    if nearest == inf:
        is_engaged = who.last_stack is not None and who.last_stack.action == "melee"
    else:
        is_engaged = nearest <= reach(pack) and not all(map(weapons.is_missile, held))
    return is_engaged or (bool(held) and not weapons.to_shoot(pack, who))


def put_archers_first(resolution: Resolution, rolled: list[Combatant]) -> None:
    later = []
    for who in map(resolution.now, rolled):
        waits = _waits_for_blows(resolution, who)
        if who.precedence != (precedence := _BLOWS if waits else _ARCHERY):
            resolution.change(who, precedence=precedence)
        if waits and resolution.game.score.fights_on(who):
            later.append(who)
    resolution.encounter = order.regrouped(resolution.encounter)
    if later and _archers(resolution):
        resolution.say_upkeep("After the archery and the movement: {later}.", later=later)


def _archers(resolution: Resolution) -> list[Combatant]:
    standing = filter(resolution.game.score.fights_on, resolution.encounter.combatants)
    return [who for who in standing if who.precedence == _ARCHERY]


def call_for_movement(resolution: Resolution, acting: Combatant) -> None:
    """As the first turn after the archers' starts."""
    standing = filter(resolution.game.score.fights_on, resolution.encounter.combatants)
    first = next((who for who in standing if who.precedence == _BLOWS), None)
    if first and first.id == acting.id and _archers(resolution):
        resolution.remind(acting, "Archery is over: all move, then blows")


def note_blow(context: ActionContext) -> None:
    if context.in_own_game and context.resolution.encounter.round:
        context.resolution.tally(context.actor, _STRUCK_IN, context.resolution.encounter.round)


def warn_if_late(context: ActionContext) -> None:
    """For a shot."""
    encounter = context.resolution.encounter
    if any(who.tallies.get(_STRUCK_IN) == encounter.round for who in encounter.combatants):
        context.warn("archery comes first, and blows have been struck in this phase")


def let_arrow_fly(resolution: Resolution, fallen: Combatant) -> None:
    """One who releases at the same moment as the acting archer keeps its turn, to see it land."""
    acting, encounter = resolution.encounter.acting, resolution.encounter
    is_a_shot = resolution.action is resolution.game.pack.actions["shoot"]
    if not is_a_shot or acting is None or not fallen.precedence == acting.precedence == _ARCHERY:
        return
    together = fallen.initiative == acting.initiative and fallen.place.rank > acting.place.rank
    held = weapons.to_shoot(resolution.game.pack, fallen)
    if together and any(not readying.is_under_way(fallen, weapon) for weapon in held):
        ends = timers.timer(encounter, rounds=1, anchor=None, edge="round")
        conditions.afflict(resolution, fallen, Condition(RELEASING, ends))
        resolution.hint(f"{fallen.name} releases at the same moment, and keeps this phase's shot.")


def end_archery(resolution: Resolution) -> None:
    """Its timer would run out only after the next phase's first turn has been chosen."""
    for who in resolution.encounter.combatants:
        if who.has(RELEASING) and resolution.game.score.down(who):
            conditions.take_off(resolution, who, RELEASING)
