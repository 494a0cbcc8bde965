"""What the foes are worth: how hard the fight is, and the XP at its end."""

from typing import Any

from tracker.engine.facade import Combatant, Encounter, Pack, Resolution, Score, secrets
from tracker.games.fifth_edition import dying, figures

_RATINGS = ("low", "moderate", "high")
_OF_THE_REMOVED = "XP of the removed"


def worth(pack: Pack, who: Combatant) -> int:
    """Its own figure, or that of its challenge."""
    if who.in_party or who.summoned:
        return 0
    who = who.as_itself
    if (own := pack.value(who, "xp")) is not None:
        return int(own)
    challenge = figures.challenge_named(str(pack.value(who, "cr")))
    rows = (row for row in pack.tables["challenges"].rows if row.name == challenge)
    return next((int(row.data["xp"]) for row in rows), 0)


def _characters(encounter: Encounter) -> list[Combatant]:
    return list(filter(dying.is_a_character, encounter.party))


def budgets(pack: Pack, encounter: Encounter) -> dict[str, int]:
    """The most XP for each rating. There are none unless each of the party has a level."""
    levels = [pack.value(who.as_itself, "level") for who in _characters(encounter)]
    if not (levels and all(levels)):
        return {}
    rows = [pack.tables["budgets"].at(level).data for level in levels]
    return {rating: sum(row[rating] for row in rows) for rating in _RATINGS}


def difficulty(pack: Pack, encounter: Encounter) -> dict[str, Any]:
    xp, limits = sum(worth(pack, who) for who in encounter.combatants), budgets(pack, encounter)
    within = (rating for rating, most in limits.items() if xp <= most)
    return {"xp": xp, "rating": next(within, "beyond") if limits else None}


def note_the_removed(resolution: Resolution) -> None:
    """The beaten count, even once the GM has taken them off the list."""
    game, encounter = resolution.game, resolution.encounter
    gone = (who for who in resolution.start.combatants if who.id not in encounter.by_id)
    if xp := sum(worth(game.pack, who) for who in gone if not game.score.fights_on(who)):
        so_far = encounter.tallies.get(_OF_THE_REMOVED, 0)
        resolution.update(tallies=encounter.tallies | {_OF_THE_REMOVED: so_far + xp})


def earned(score: Score, encounter: Encounter) -> str:
    """For the foes who are down or have fled."""
    beaten = (who for who in encounter.creatures if not score.fights_on(who))
    xp = sum(worth(score.pack, who) for who in beaten) + encounter.tallies.get(_OF_THE_REMOVED, 0)
    sharing = len(_characters(encounter))
    each = f", or {xp // sharing:,} each" if sharing > 1 else ""
    return f"{xp:,} XP{each}" if xp else ""


def would_tell_a_secret(encounter: Encounter) -> bool:
    """The XP of a foe who is hidden or disguised would tell the players what it is."""
    if any(secrets.is_a_secret(encounter, who) for who in encounter.creatures):
        return True
    return _OF_THE_REMOVED in encounter.tallies and bool(secrets.names_of_the_gone(encounter))
