"""What every fight of a simulation starts from, and what is kept of how each has ended."""

from collections.abc import Collection
from typing import NamedTuple

from attrs import evolve

from tracker.engine.game.game import Game
from tracker.engine.play.rounds import FLED
from tracker.engine.play.tactics import Tactics
from tracker.errors import Refused
from tracker.model.encounter import Combatant, Encounter, side_key

STALLS_AFTER = 50  # Rounds, from the start or from the last wave.
DYING_GOES_ON_FOR = 10  # Rounds, once the party has lost.
NOBODY = ""  # In the place of a side, for a fight that is undecided.


class Ending(NamedTuple):
    """How one fight has ended."""

    winner: str  # A side's key.
    rounds: int  # The present one included.
    fallen: Collection[int]  # The ids of all who were down at any time.
    dead: Collection[int]
    left: list[int]  # The health of each who is followed, in their order.


class Outset(NamedTuple):
    """What every fight starts from. A simulation makes one from the encounter as it stands."""

    encounter: Encounter  # With any stand-ins.
    have_acted: frozenset[int]  # In the present turn, by id.
    followed: tuple[Combatant, ...]  # All who may fall, in the order of joining.
    stand_ins: frozenset[int]
    last_round: int

    def rounds_until(self, number: int) -> int:
        return min(number, self.last_round) - max(self.encounter.round, 1) + 1

    def without(self, these: list[Combatant]) -> "Outset":
        """They are as if they had fled."""
        gone = (evolve(who, conditions=(FLED,), position=None, arrives=0) for who in these)
        followed = tuple(who for who in self.followed if who not in these)
        return self._replace(encounter=self.encounter.put(*gone), followed=followed)


def of(encounter: Encounter, tactics: Tactics, have_acted: Collection[int]) -> Outset:
    check(encounter)
    everyone = [tactics.stand_in(who) for who in encounter.combatants]
    stand_ins = frozenset(x.id for x in everyone if x is not encounter.by_id[x.id])
    if not distance_counts(tactics.game, encounter):
        everyone = [evolve(who, position=None) for who in everyone]
    followed = sorted((x for x in everyone if not x.marker), key=lambda who: who.seniority)
    last_round = max(1, encounter.round, *(who.arrives for who in everyone)) + STALLS_AFTER - 1
    start = evolve(encounter, combatants=tuple(everyone))
    return Outset(start, frozenset(have_acted), tuple(followed), stand_ins, last_round)


def check(encounter: Encounter) -> None:
    if encounter.over:
        raise Refused("the fight is over: there is nothing left to play out")
    if len({side_key(who.side) for who in encounter.combatants if not who.marker}) < 2:
        lacking = "a foe" if encounter.party else "the party, with side=party"
        raise Refused(f"a fight takes two sides: add {lacking}")


def distance_counts(game: Game, encounter: Encounter) -> bool:
    """A game without code knows of no reach, so only its ranges and its areas go by the map."""
    pack = game.pack
    has_ranges = any(table.measured and table.actions for table in pack.tables.values())
    has_areas = any(action.area for action in pack.actions.values())
    return bool(game.played_by or encounter.zones or has_ranges or has_areas)
