"""One who has been swallowed: its cover, the harm that it does from inside, and coming out."""

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Condition,
    Harm,
    Resolution,
    conditions,
    outside_any_action,
)
from tracker.games.fifth_edition import saves, states
from tracker.games.fifth_edition.reading import stat_block
from tracker.games.fifth_edition.reading.phrases import GRAPPLED
from tracker.games.fifth_edition.reading.sequels import SWALLOWED

_FROM_INSIDE = "damage from inside"  # A tally, for one turn.


def _swallowed(who: Combatant | None) -> Condition | None:
    return next((x for x in who.conditions if x.name == SWALLOWED), None) if who else None


def are_one_within_the_other(one: Combatant, other: Combatant | None) -> bool:
    """So that it does not matter where the map has them."""
    pairs = ((one, other), (other, one)) if other else ()
    return any((held := _swallowed(inner)) and held.held_by == outer.id for inner, outer in pairs)


def warn(context: ActionContext) -> None:
    actor = context.actor
    for who in context.targets:
        if (held := _swallowed(who)) and actor.id not in (held.held_by, who.id):
            context.object_to(f"{who.name} is swallowed, and has total cover")
    if (held := _swallowed(actor)) and context.is_hostile:
        for who in (x for x in context.targets if x.id != held.held_by):
            context.object_to(f"{actor.name} is swallowed, and cannot reach {who.name}")


def after_damage(resolution: Resolution, who: Combatant, harm: Harm) -> None:
    held = _swallowed(resolution.encounter.by_id.get(harm.source or 0))
    if held and held.held_by == who.id:
        resolution.tally(who, _FROM_INSIDE, who.tallies.get(_FROM_INSIDE, 0) + harm.amount)


def end_turn(context: ActionContext) -> None:
    """As the actor's turn ends, whoever has swallowed it may have to bring up all that it holds."""
    resolution, held = context.resolution, _swallowed(context.actor)
    if held is None or (beast := resolution.encounter.by_id.get(held.held_by or 0)) is None:
        return
    resolution.tally(beast, _FROM_INSIDE, None)
    limits = (each.retches for each in stat_block.of(context.pack, beast).abilities)
    enough, needs = next(filter(None, limits), (0, 0))
    if not 0 < enough <= beast.tallies.get(_FROM_INSIDE, 0):
        return
    its_own = outside_any_action(resolution, context.harm_rules, beast)
    if not saves.asked_by_the_rules(its_own, "con", needs, " to keep its prey down").saved:
        for who in resolution.encounter.combatants:
            if (inside := _swallowed(who)) and inside.held_by == beast.id:
                conditions.end(resolution, who, inside)


def settle(resolution: Resolution, who: Combatant) -> None:
    """Being swallowed ends the grapple, and one who comes out is prone."""
    if inside := _swallowed(who):
        for held in who.conditions:
            if held.name == GRAPPLED and held.held_by == inside.held_by:
                conditions.end(resolution, who, held)
    elif _swallowed(resolution.start.by_id.get(who.id)) and not who.has(states.PRONE):
        conditions.afflict_and_announce(resolution, who, Condition(states.PRONE))
