"""The dice of one simulated fight, as a row of numbers that can be read again from any place."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import Any, NamedTuple

from tracker.dice import chances, rolling
from tracker.dice.notation import Dice, Term
from tracker.dice.rolling import DiceResult
from tracker.text import Number, tidy

_MADE_AT_ONCE = 48
_MOST_DICE_SUMMED = 40  # Counting the totals of more takes longer than throwing them.


class Totals(NamedTuple):
    """What some dice can show. A number of the tape picks one: `shown[bisect(bounds, number)]`."""

    bounds: tuple[float, ...]
    shown: tuple[int, ...]


@lru_cache(maxsize=1024)
def totals_of(terms: tuple[Term, ...]) -> Totals | None:
    """None where more than their total may count, or the totals are too many."""
    if any(each.wild or each.deck or each.calculation for each in terms):
        return None
    if sum(each.number for each in terms) > _MOST_DICE_SUMMED:
        return None
    try:
        ways = chances.of_totals(Dice(terms))
    except chances.TooLong:
        return None
    bounds = tuple(accumulate(chance for chance, _ in ways))
    return Totals(bounds[:-1], tuple(int(total) for _, total in ways))


class PreparedDice(NamedTuple):
    """Dice that are thrown in fight after fight, with their totals at hand."""

    dice: Dice
    totals: Totals | None

    @staticmethod
    def of(dice: Dice) -> "PreparedDice":
        return PreparedDice(dice, totals_of(dice.terms) if dice.terms else None)


class Tape(Random):
    """A fight follows from its tape alone, so it comes out the same whichever way it is played."""

    def __init__(self) -> None:
        super().__init__(0)
        self.numbers: list[float] = []  # Each from 0 up to 1.
        self.place = 0  # Of the next that is read.

    def start(self, seed: int, first: Iterable[float] = ()) -> None:
        self.seed(seed)
        self.numbers, self.place = list(first), 0

    def lengthen(self) -> None:
        fresh = super().random
        self.numbers += [fresh() for _ in range(_MADE_AT_ONCE)]

    def random(self) -> float:
        if (place := self.place) == len(self.numbers):
            self.lengthen()
        self.place = place + 1
        return self.numbers[place]

    def peek(self) -> float:
        number = self.random()
        self.place -= 1
        return number

    def randint(self, a: int, b: int) -> int:
        return a + int(self.random() * (b - a + 1))

    def choice(self, seq: Sequence[Any]) -> Any:  # type: ignore[override]
        return seq[int(self.random() * len(seq))]

    def totals(self, these: list[PreparedDice]) -> list[Number]:
        return [
            totals.shown[bisect(totals.bounds, self.random())] + dice.bonus
            if totals
            else rolling.roll(dice, self).total
            for dice, totals in these
        ]

    def roll(self, dice: Dice) -> DiceResult:
        if (totals := totals_of(dice.terms)) is None:
            return rolling.roll(dice, self)
        shown = totals.shown[bisect(totals.bounds, self.random())]
        return DiceResult(shown, tidy(shown + dice.bonus))
