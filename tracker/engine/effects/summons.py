"""Creatures that are in the fight only for as long as an effect lasts."""

from collections.abc import Sequence

from tracker.engine.effects import conditions
from tracker.engine.run.narration import state
from tracker.engine.run.resolution import Resolution
from tracker.model.effects import Condition
from tracker.model.encounter import Combatant

SUMMONED = "summoned"


def bind(resolution: Resolution, creatures: Sequence[Combatant], effect: Condition) -> None:
    """`effect` says whose they are, and how their stay ends."""
    for who in creatures:
        resolution.change(who, summoned=True)
        conditions.afflict(resolution, who, effect._replace(name=SUMMONED, keeps="summons"))
    if creatures and (summoner := conditions.source_of(resolution, effect)):
        _put_beside(resolution, creatures, summoner)
        resolution.say(
            "{who} has {summoned} {creatures}.",
            who=summoner,
            summoned=state(SUMMONED),
            creatures=creatures,
        )


def _put_beside(
    resolution: Resolution, creatures: Sequence[Combatant], summoner: Combatant
) -> None:
    unplaced = [who for who in map(resolution.now, creatures) if who.position is None]
    if summoner.position and not summoner.hidden:  # Or they would show where it is.
        places = resolution.game.ground.gathered(resolution.encounter, unplaced, summoner.position)
        for who in unplaced:
            resolution.change(who, position=places[who.id], facing=summoner.facing)


def is_over(who: Combatant) -> bool:
    return who.summoned and not any(held.keeps == "summons" for held in who.conditions)
