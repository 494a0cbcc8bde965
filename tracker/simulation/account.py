"""What a simulation says of itself: whom it follows, what it assumed, and what it left out."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.model import names
from tracker.model.encounter import side_key
from tracker.simulation import gaps, targets
from tracker.simulation.outset import DYING_GOES_ON_FOR, STALLS_AFTER, distance_counts
from tracker.simulation.policy import A_LIMITED_ONE_PAYS_AT
from tracker.simulation.simulation import Simulation
from tracker.text import marked

_TARGETS = {
    "random": "a foe at random",
    "weakest": "the foe with the least health left",
    "strongest": "the foe with the most health left",
}


class Followed(NamedTuple):
    """A combatant, as the fights begin."""

    id: int
    name: str
    in_party: bool
    is_a_stand_in: bool
    health: int
    is_in_points: bool  # If not, its health is in per cent.

    @property
    def title(self) -> str:
        return marked(self.name, self.is_a_stand_in)


class Account(NamedTuple):
    sides: dict[str, str]  # The name of each, by its key. The party comes first.
    followed: list[Followed]
    knows_death: bool  # Whether the game's rules ever call anyone dead.
    assumed: list[str]
    warnings: list[str]  # What the sheets lack, where that spoils the figures.
    not_played: list[str]
    is_whole: bool  # If not, those two have yet to be looked into.


def of(simulation: Simulation, whole: bool) -> Account:
    """A `whole` one has to try all that each can do, which may take a moment."""
    outset, score = simulation.outset, simulation.runner.game.score
    party_first = sorted(outset.followed, key=lambda who: not who.in_party)
    sides = {side_key(who.side): who.side for who in reversed(party_first)}
    followed = [
        Followed(
            who.id,
            who.name,
            who.in_party,
            is_a_stand_in=who.id in outset.stand_ins,
            health=targets.health_left(score, who),
            is_in_points=score.hit_points(who).now is not None,
        )
        for who in outset.followed
    ]
    found = [*simulation.left_out, *(gaps.of(outset, simulation.policy) if whole else ())]
    return Account(
        {key: sides[key] for key in map(side_key, (who.side for who in party_first))},
        followed,
        simulation.runner.tactics.knows_death,
        list(filter(None, _assumed(simulation))),
        gaps.in_words([each for each in found if each.is_grave]),
        gaps.in_words([each for each in found if not each.is_grave]),
        whole,
    )


def _assumed(simulation: Simulation) -> Iterator[str]:
    outset, policy, tactics = simulation.outset, simulation.policy, simulation.runner.tactics
    start = outset.encounter
    yield (
        f"Each attack is at {_TARGETS[policy.rule]}, with whatever does most. A slot, a breath "
        f"or the like is spent if that does {A_LIMITED_ONE_PAYS_AT - 1:.0%} more. "
        "Reactions are taken, and the fallen healed."
    )
    if acted := [start.by_id[each] for each in sorted(outset.have_acted) if each in start.by_id]:
        yield f"In this turn, {names.of(acted)} {'have' if acted[1:] else 'has'} acted already."
    if any(who.position for who in start.combatants):
        yield "On the map, each attacks those beside it first, or moves into reach."
        yield tactics.about_speed(start)
    elif not distance_counts(simulation.runner.game, start):
        yield "This game's weapons have no reach, so everyone can attack everyone."
    else:
        yield "Off the map, all are in reach, at the last range that was given or the usual one."
    unplaced = (who for who in outset.followed if not who.position)
    if any(policy.has_an_area(each, who) for who in unplaced for each in policy.all_of(who)):
        yield "Off the map, an area catches half of the foes, and at least two."
    yield tactics.ABOUT_STAND_INS if outset.stand_ins else ""
    yield from tactics.assumptions(start)
    yield f"A side loses once none of it stands. After {STALLS_AFTER} rounds it is undecided."
    if tactics.knows_death and start.party:
        yield f"If the party loses, its dying lie {DYING_GOES_ON_FOR} more rounds with no help."
