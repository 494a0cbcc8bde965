"""The sum of many fights, and the figures that follow from it, each with its margin."""

from collections import Counter
from math import sqrt
from typing import NamedTuple

from attrs import Factory, define

from tracker.simulation.outset import Ending

_Z = 1.96  # A margin holds the truth 19 times in 20.


class Estimate(NamedTuple):
    value: float
    margin: float


@define
class Tally:
    """The endings of many fights, added up.

    Its sums are of whole numbers, so it is the same however the fights were shared out.
    """

    fights: int = 0
    wins: Counter[str] = Factory(Counter)  # By a side's key.
    rounds: Counter[int] = Factory(Counter)  # How many fights lasted so long.
    falls: Counter[int] = Factory(Counter)  # These two are by id.
    deaths: Counter[int] = Factory(Counter)
    left: Counter[tuple[int, int]] = Factory(Counter)  # By place among the followed, and health.
    defaults: set[str] = Factory(set)  # What the rules' own questions have taken for granted.
    stoppages: set[str] = Factory(set)  # What has kept a turn from passing on.

    def add(self, ending: Ending) -> None:
        self.fights += 1
        self.wins[ending.winner] += 1
        self.rounds[ending.rounds] += 1
        for who in ending.fallen:
            self.falls[who] += 1
        for who in ending.dead:
            self.deaths[who] += 1
        for each in enumerate(ending.left):
            self.left[each] += 1

    def take_in(self, other: "Tally") -> None:
        self.fights += other.fights
        self.wins += other.wins
        self.rounds += other.rounds
        self.falls += other.falls
        self.deaths += other.deaths
        self.left += other.left
        self.defaults |= other.defaults
        self.stoppages |= other.stoppages

    def share(self, count: int) -> Estimate:
        """The margin is to the further end of Wilson's interval, which holds near 0 and 1 too."""
        fights, share = self.fights, count / self.fights
        middle = (count + _Z**2 / 2) / (fights + _Z**2)
        half = _Z * sqrt(count * (1 - share) + _Z**2 / 4) / (fights + _Z**2)
        return Estimate(share, abs(middle - share) + half)

    def length(self) -> Estimate:
        return _mean(self.rounds)

    def usual_lengths(self) -> tuple[int, int]:
        """Between which nine fights in ten end."""
        lengths, left_out = sorted(self.rounds.elements()), self.fights // 20
        return lengths[left_out], lengths[-1 - left_out]

    def losses(self, at_first: list[int]) -> list[Estimate]:
        """Of health, for each who is followed. One who is healed has lost less than none."""
        lost: list[Counter[int]] = [Counter() for _ in at_first]
        for (place, left), count in self.left.items():
            lost[place][at_first[place] - left] = count
        return list(map(_mean, lost))


def _mean(counts: Counter[int]) -> Estimate:
    """With one fight alone, the margin is as large as the figure."""
    fights = counts.total()
    total, squares = (sum(x**power * n for x, n in counts.items()) for power in (1, 2))
    if fights < 2:
        return Estimate(total, abs(total))
    variance = (squares * fights - total**2) / (fights * (fights - 1))
    return Estimate(total / fights, _Z * sqrt(variance / fights))
