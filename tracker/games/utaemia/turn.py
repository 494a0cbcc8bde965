"""What a turn allows: so many spaces, and so many attacks. Going over draws a warning."""

from tracker.engine.facade import (
    ActionContext,
    BuilderLine,
    Combatant,
    Pack,
    Resolution,
    counted,
    figure,
    stage,
)

NO_ATTACKS = "out of attacks"
_ATTACKS_MADE = "attacks made"
_TENTHS_MOVED = "tenths of a space moved"  # A tally is a whole number.
_COORDINATION_FOR_A_SPACE = 5
_WHEN_FLYING = 3


def begin_afresh(resolution: Resolution) -> None:
    for who in resolution.encounter.combatants:
        for name in who.tallies.keys() & {_ATTACKS_MADE, _TENTHS_MOVED}:
            resolution.tally(who, name, None)


def worked_out(pack: Pack, who: Combatant) -> list[tuple[str, str]]:
    shown = []
    if (move := move_of(pack, who)) is not None:
        moved = who.tallies.get(_TENTHS_MOVED, 0) / 10
        left = f"{figure(round(max(0, move - moved), 1))} of " if moved else ""
        shown.append(("Move", f"{left}{move}"))
    if attacks_of(pack, who):
        shown.append(("Attacks left", str(attacks_left(pack, who))))
    return shown


# The move


def move_of(pack: Pack, who: Combatant) -> int | None:
    """In spaces. None unless the sheet has both Coordination and height."""
    coordination, height = pack.value(who, "coordination"), pack.value(who, "height")
    if coordination is None or height is None:
        return None
    on_foot = max(0, int(coordination) // _COORDINATION_FOR_A_SPACE + int(height))
    return on_foot * _WHEN_FLYING if who.has("flying") else on_foot


def count_move(resolution: Resolution, who: Combatant, spaces: float) -> None:
    if (move := move_of(resolution.game.pack, who)) is None:
        return
    tenths = who.tallies.get(_TENTHS_MOVED, 0) + round(10 * spaces)
    resolution.tally(who, _TENTHS_MOVED, tenths)
    if tenths > 10 * move:
        moved = figure(tenths / 10)
        resolution.hint(f"{who.name} has gone {moved} spaces this turn, and its move is {move}.")


# Attacks


def attacks_of(pack: Pack, who: Combatant) -> int:
    """0 where the sheet does not say."""
    return max(0, int(pack.value(who, "attacks") or 0))


def has_no_attack_left(pack: Pack, who: Combatant) -> bool:
    """Where the sheet does not say how many it has, only the condition takes them away."""
    return who.has(NO_ATTACKS) or bool(attacks_of(pack, who) and not attacks_left(pack, who))


def attacks_left(pack: Pack, who: Combatant) -> int:
    if who.has(NO_ATTACKS):
        return 0
    return max(0, attacks_of(pack, who) - who.tallies.get(_ATTACKS_MADE, 0))


def _are_counted(context: ActionContext) -> bool:
    is_running = context.resolution.encounter.acting is not None
    return context.in_own_game and is_running and attacks_of(context.pack, context.actor) > 0


def show_attack(context: ActionContext) -> None:
    """Before `ready`: which of the turn's attacks this is."""
    who, is_counted = context.actor, _are_counted(context)
    if is_counted:
        which = f"{who.tallies.get(_ATTACKS_MADE, 0) + 1} of {attacks_of(context.pack, who)}"
        context.resolution.show(BuilderLine("", "attack", f"{which} this turn"))
    if who.has(NO_ATTACKS) or (is_counted and has_no_attack_left(context.pack, who)):
        context.object_to(f"{who.name} has no more attacks this turn")


@stage
def count_attack(context: ActionContext) -> None:
    """Once it is over, since a fumble may have ended the turn's attacks."""
    if not _are_counted(context):
        return
    resolution, allowed = context.resolution, attacks_of(context.pack, context.actor)
    made = context.actor.tallies.get(_ATTACKS_MADE, 0) + 1
    resolution.tally(context.actor, _ATTACKS_MADE, made)
    left = attacks_left(context.pack, context.actor)
    context.result(attacks_left=left)
    if made > allowed:
        resolution.hint(f"That was attack {made} this turn, and it has only {allowed}.")
    elif left and resolution.game.score.fights_on(context.actor):
        resolution.hint(f"{context.actor.name} has {counted(left, 'attack')} left.")
