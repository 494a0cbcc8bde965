"""A weapon that leaves the hand: thrown, or moved to another sheet."""

from contextlib import suppress

from tracker.engine.effects import conditions
from tracker.engine.run.resolution import Resolution
from tracker.engine.run.stages import stage
from tracker.engine.stacks.action_context import ActionContext
from tracker.engine.stacks.sheet_access import with_record
from tracker.errors import Refused
from tracker.model.effects import Condition
from tracker.model.encounter import Combatant, Record


def is_counted(context: ActionContext, item: str) -> bool:
    """Whether this action spends a counter for it, as for one of several knives."""
    return any(item.casefold() in map(str.casefold, c.spent_by) for c in context.costs or ())


@stage
def thrown(context: ActionContext, item: str) -> None:
    """It lies by the target until it is picked up. One that a counter counts stays in hand.

    Call it after `ready`. A borrowed action, or a thing that is not on the sheet, loses nothing.
    """
    resolution, actor, target = context.resolution, context.actor, context.target
    own = (record["name"] for record in context.pack.value(actor, context.pack.gear) or [])
    stays = is_counted(context, item)
    if context.in_own_game and item in own and not stays and not actor.has_lost(item):
        where = f"thrown at {target.name}" if target else "thrown"
        position = target.position if target else None
        lost = Condition(f"lost {item}", note=where, lost_item=item, item_position=position)
        conditions.afflict(resolution, actor, lost)
        resolution.hint(f"The {item} is gone until it is picked up.")


def hand_over(resolution: Resolution, item: str, giver: Combatant, taker: Combatant) -> None:
    """A taker who has its like already calls it the second."""
    for key, records in _gear_of(resolution, giver).items():
        theirs = _gear_of(resolution, taker).get(key, [])
        name = f"second {item}" if _named(theirs, item) else item
        if record := _named(records, item):
            _move(resolution, key, record, name, giver, taker)


def hand_back(resolution: Resolution, item: str, holder: Combatant, owner: Combatant) -> None:
    for key, records in _gear_of(resolution, holder).items():
        if record := _named(records, f"second {item}") or _named(records, item):
            _move(resolution, key, record, item, holder, owner)


def _named(records: list[Record], name: str) -> Record | None:
    return next((record for record in records if record["name"] == name), None)


def _gear_of(resolution: Resolution, who: Combatant) -> dict[str, list[Record]]:
    """Its weapons, by their key on the sheet: this game's, and those of borrowed actions."""
    found = {}
    for key, value in resolution.now(who).sheet.items():
        game, _, name = key.rpartition(":")
        with suppress(Refused):
            pack = resolution.games.named(game).pack
            if name == pack.gear and pack.sheet[name].fits(value):
                found[key] = value
    return found


def _move(
    resolution: Resolution, key: str, record: Record, name: str, giver: Combatant, taker: Combatant
) -> None:
    theirs = _gear_of(resolution, taker).get(key, [])
    if not theirs and key in resolution.now(taker).sheet:
        return  # The taker has something else under that key, which must not be lost.
    rest = [other for other in resolution.now(giver).sheet[key] if other is not record]
    resolution.write(giver, **{key: rest or None})
    resolution.write(taker, **{key: with_record(theirs, name, **(record | {"name": name}))})
