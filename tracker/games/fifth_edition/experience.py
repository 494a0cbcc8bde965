"""What the foes are worth: how hard the fight is, and the XP at its end."""

from collections.abc import Callable
from typing import Any

from tracker.engine.facade import Combatant, Encounter, Pack, Resolution

_RATINGS = ("low", "moderate", "high")
_OF_THE_REMOVED = "XP of the removed"


def worth(pack: Pack, who: Combatant) -> int:
    """Its own figure, or that of its challenge."""
    if who.in_party:
        return 0
    if (own := pack.value(who, "xp")) is not None:
        return int(own)
    rows = (row for row in pack.tables["challenges"].rows if row.name == pack.value(who, "cr"))
    return next((int(row.data["xp"]) for row in rows), 0)


def difficulty(pack: Pack, encounter: Encounter) -> dict[str, Any]:
    """It has no rating unless each of the party has a level."""
    xp = sum(worth(pack, who) for who in encounter.combatants)
    levels = [pack.value(who, "level") for who in encounter.party]
    if not (levels and all(levels)):
        return {"xp": xp, "rating": None}
    rows = [pack.tables["budgets"].at(level).data for level in levels]
    within = (rating for rating in _RATINGS if xp <= sum(row[rating] for row in rows))
    return {"xp": xp, "rating": next(within, "beyond")}


def note_the_removed(resolution: Resolution) -> None:
    """The beaten count, even once the GM has taken them off the list."""
    game, encounter = resolution.game, resolution.encounter
    gone = (who for who in resolution.start.combatants if who.id not in encounter.by_id)
    if xp := sum(worth(game.pack, who) for who in gone if not game.fights_on(who)):
        so_far = encounter.tallies.get(_OF_THE_REMOVED, 0)
        resolution.update(tallies=encounter.tallies | {_OF_THE_REMOVED: so_far + xp})


def earned(pack: Pack, encounter: Encounter, fights_on: Callable[[Combatant], bool]) -> str:
    """For the foes who are down or have fled."""
    beaten = (who for who in encounter.creatures if not fights_on(who))
    xp = sum(worth(pack, who) for who in beaten) + encounter.tallies.get(_OF_THE_REMOVED, 0)
    each = f", or {xp // len(encounter.party):,} each" if len(encounter.party) > 1 else ""
    return f"{xp:,} XP{each}" if xp else ""
