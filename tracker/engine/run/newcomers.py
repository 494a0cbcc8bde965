"""When a foe that was added in play reaches the players.

Until then the GM can still hide it, disguise it, or make it a later wave. One who is hidden from
the start is unrevealed too, until it is first shown.
"""

from attrs import evolve

from tracker.engine.run.events import Harmed
from tracker.engine.run.resolution import Resolution
from tracker.model.encounter import Combatant


def settle(resolution: Resolution) -> None:
    """At the end of a finished resolution."""
    before, after = resolution.start, resolution.encounter
    if not after.round:
        return
    joined = [who for who in after.combatants if who.id not in before.by_id]
    waiting = [who for who in after.combatants if who.unrevealed and not who.hidden]
    if not before.round:
        _mark(resolution, [x for x in after.combatants if x.hidden and not x.in_party], True)
    if after.turn is not None and (after.round, after.turn) != (before.round, before.turn):
        _mark(resolution, waiting, unrevealed=False)
    elif joined:  # Whoever has added something, such as its lair, has not acted yet.
        _mark(resolution, [who for who in joined if not who.in_party], unrevealed=True)
    elif waiting:
        met = _involved(resolution)
        _mark(resolution, [who for who in waiting if who.id in met], unrevealed=False)


def _involved(resolution: Resolution) -> set[int]:
    """Those who have acted, have been acted on, or have been brought into view."""
    before, after = resolution.start, resolution.encounter
    in_the_action = {who.id for who in (resolution.actor, *resolution.targets) if who}
    harmed = {event.who for event in resolution.events if isinstance(event, Harmed)}
    shown = {who.id for who in after.combatants if before.by_id[who.id].hidden and not who.hidden}
    owners = {who.owner for who in after.combatants if who.owner and who.id in in_the_action}
    return in_the_action | harmed | shown | owners


def _mark(resolution: Resolution, these: list[Combatant], unrevealed: bool) -> None:
    if these:
        resolution.put(*(evolve(who, unrevealed=unrevealed) for who in these))
