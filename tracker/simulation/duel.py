"""A fight cut down to the one or two whom a step concerns, for trying that step by itself."""

from attrs import evolve

from tracker.model.encounter import Combatant, Encounter

ACTOR, TARGET = 1, 2  # Their ids there.
ROUND = 100_000  # So late that a tally which holds a round is known by its size.


def between(fight: Encounter, *these: Combatant) -> Encounter:
    """In the first one's turn, with the fight's scene."""
    placed = (
        evolve(
            who,
            id=number,
            initiative=-number,
            group="",
            turn_started=ROUND if number == ACTOR else 0,
            turn_ended=0,
        )
        for number, who in enumerate(these, ACTOR)
    )
    return Encounter(
        "",
        fight.rules,
        round=ROUND,
        latest_round=ROUND,
        turn=ACTOR,
        next_id=TARGET + 1,
        scene=fight.scene,
        scene_lines=fight.scene_lines,
        combatants=tuple(placed),
    )
