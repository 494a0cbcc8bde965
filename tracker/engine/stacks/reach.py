"""A blow from out of reach: its warning, and the move that is offered."""

from collections.abc import Iterable

from tracker.engine.run.resolution import Resolution
from tracker.engine.run.undertaking import Approach
from tracker.engine.stacks.action_context import ActionContext
from tracker.model import names, space
from tracker.model.encounter import Combatant
from tracker.text import Number, in_units


def mind(context: ActionContext, reach: Number = 0, whom: Combatant | None = None) -> None:
    """Object if the target is out of `reach`, in the action's own unit. No neighbour is."""
    resolution, actor, target = context.resolution, context.actor, whom or context.target
    if target is None:
        return
    resolution.reach = space.tenths(reach / context.units_in_one_of_the_map)
    if not (offered := _approaches(resolution, [(actor, target)])):
        return
    unit = context.pack.scale.unit
    away, reached = context.distance(target) or 0, max(reach, context.pack.scale.step)
    doubt = f"{target.name} is {in_units(away, unit)} away, out of a reach of {reached:g}"
    if resolution.horde:
        resolution.hint(f"{actor.name}: {doubt}.")
    elif all(each.target != target.id for each in resolution.approaches):
        resolution.approaches += offered
        context.object_to(doubt)
        resolution.hint(f"{doubt}: `move … toward` closes in.")


def mind_a_horde(resolution: Resolution, pairs: Iterable[tuple[Combatant, Combatant]]) -> None:
    """One warning for all who cannot reach their targets, each with the same `reach`."""
    if resolution.reach is not None and (offered := _approaches(resolution, pairs)):
        resolution.approaches += offered
        these = [resolution.encounter.by_id[each.who] for each in offered]
        resolution.warn(f"out of reach: {names.of(these)}")


def _approaches(
    resolution: Resolution, pairs: Iterable[tuple[Combatant, Combatant]]
) -> list[Approach]:
    ground, reach = resolution.game.ground, resolution.reach or 0
    return [
        Approach(who.id, target.id, reach)
        for who, target in pairs
        if not (ground.is_within(reach, who, target) or ground.are_neighbours(who, target))
    ]
