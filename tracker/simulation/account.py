"""What a simulation says of itself: whom it follows, what it assumed, and what it left out."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.engine.play.tactics import Tactic, Use
from tracker.model import names
from tracker.model.encounter import Combatant, side_key
from tracker.simulation import targets
from tracker.simulation.outset import STALLS_AFTER, distance_counts
from tracker.simulation.simulation import Simulation
from tracker.text import marked

_NO_USE = "has nothing that would tell on these foes"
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
    not_played: list[str] | None  # None until that has been looked into.


def of(simulation: Simulation, whole: bool) -> Account:
    """A `whole` one has to try all that each can do, which may take a moment."""
    outset, score = simulation.outset, simulation.player.game.score
    party_first = sorted(outset.followed, key=lambda who: not who.in_party)
    sides = {side_key(who.side): who.side for who in reversed(party_first)}
    followed = [
        Followed(
            *(who.id, who.name, who.in_party, who.id in outset.stand_ins),
            health=targets.health_left(score, who),
            is_in_points=score.hit_points(who).now is not None,
        )
        for who in outset.followed
    ]
    return Account(
        {key: sides[key] for key in map(side_key, (who.side for who in party_first))},
        followed,
        simulation.player.tactics.knows_death,
        list(filter(None, _assumed(simulation))),
        list(_not_played(simulation)) if whole else None,
    )


def _assumed(simulation: Simulation) -> Iterator[str]:
    outset, policy, tactics = simulation.outset, simulation.policy, simulation.player.tactics
    start = outset.encounter
    yield (
        f"Each attack is at {_TARGETS[policy.rule]}, with the most telling action. A limited one "
        "is used where it does a quarter more. Reactions are taken, and the fallen are healed."
    )
    if acted := [start.by_id[each] for each in sorted(outset.have_acted) if each in start.by_id]:
        yield f"In this turn, {names.of(acted)} {'have' if acted[1:] else 'has'} acted already."
    if any(who.position for who in start.combatants):
        yield "On the map, each attacks those beside it first, or moves into reach."
        yield tactics.about_speed(start)
    elif not distance_counts(simulation.player.game, start):
        yield "This game's weapons have no reach, so everyone can attack everyone."
    else:
        yield "Off the map, all are in reach, at the last range that was given or the usual one."
    unplaced = (who for who in outset.followed if not who.position)
    if any(policy.is_an_area(each, who) for who in unplaced for each in policy.all_of(who)):
        yield "Off the map, an area catches half of the foes, and at least two."
    yield tactics.ABOUT_STAND_INS if outset.stand_ins else ""
    yield from tactics.assumptions(start)
    yield f"A side loses once none of it stands. After {STALLS_AFTER} rounds it is undecided."


def _not_played(simulation: Simulation) -> Iterator[str]:
    """Copies with the same to tell share a sentence."""
    by_words: dict[str, list[str]] = {}
    for who in sorted(simulation.outset.followed, key=lambda each: not each.in_party):
        if not (simulation.player.game.score.is_dead(who) or who.has_fled):
            for words in _left_out_for(simulation, who):
                by_words.setdefault(words, []).append(who.name)
    gravest_first = sorted(by_words.items(), key=lambda each: not each[0].startswith("has no"))
    yield from (f"{names.in_a_word(these)}: {words}." for words, these in gravest_first)


def _left_out_for(simulation: Simulation, who: Combatant) -> Iterator[str]:
    policy, game, tactics = simulation.policy, simulation.player.game, simulation.player.tactics
    foes = [other for other in simulation.outset.followed if not other.allied(who)]
    foes = list({id(policy.appraiser.kind_of(other)): other for other in foes}.values())
    hostile = [each for each in policy.all_of(who) if not each.heals]
    useful = [each for each in hostile if _is_of_use(simulation, each, who, foes)]
    if game.score.health(who) is None:
        yield "has no hit points on its sheet, and cannot fall"
    lacking = {
        (tactic.name, why)
        for tactic in hostile
        for act in tactic.acts
        for foe in foes
        if (why := policy.appraiser.worth(act, who, foe).why_not)
    }
    if not any(each.use is not Use.AFTER_ANOTHER for each in useful):
        is_armed = {each.name for each in hostile} - {name for name, _ in lacking}
        yield _NO_USE if is_armed else f"has nothing to attack with{tactics.what_it_lacks(who)}"
    for name, why in sorted(lacking):
        yield f"no {name}, since {why}"
    known = {each.name for each in (*useful, *policy.heals(who))} | {name for name, _ in lacking}
    known |= {name for each in useful for act in each.acts for _, name in act.values}
    unused = (x for x in tactics.names_on_the_sheet(simulation.outset.encounter, who))
    if left := list(
        dict.fromkeys([*(x for x in unused if x not in known), *tactics.not_played(who)])
    ):
        yield ", ".join(left)


def _is_of_use(
    simulation: Simulation, tactic: Tactic, who: Combatant, foes: list[Combatant]
) -> bool:
    """Or may be, against a target in some condition."""
    worths = (simulation.policy.appraiser.worth(x, who, foe) for x in tactic.acts for foe in foes)
    return any(x.harm or x.hindrance or (x.is_ruled_out and not x.why_not) for x in worths)
