"""Exact odds, counted in whole numbers of ways."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import ceil, comb, log
from operator import sub
from typing import NamedTuple

from tracker.dice.notation import Dice, Term
from tracker.text import Number

# Roughly the additions that one spread may cost: a few hundredths of a second.
_BUDGET = 600_000
# An exploding die is followed until what is left is this unlikely. That rest is counted at the
# last total reached, so the chance of reaching any total below it is exact.
_TAIL = 1e-15


class Spread(NamedTuple):
    """`ways[i]` of all the ways to roll make `low + i`."""

    low: int
    ways: tuple[int, ...]

    def totals(self) -> Iterator[tuple[int, int]]:
        return ((self.low + i, ways) for i, ways in enumerate(self.ways) if ways)


class _TooMany(Exception):
    pass


@lru_cache(maxsize=128)
def spread(terms: tuple[Term, ...]) -> Spread | None:
    """Every total of these dice, or None where counting them would make the table wait."""
    result = Spread(0, (1,))
    try:
        for term in terms:
            part = _term(term)
            if term.sign < 0:
                part = Spread(-(part.low + len(part.ways) - 1), part.ways[::-1])
            result = _sum(result, part)
    except _TooMany:
        return None
    return result


def at_least(dice: Dice, target: Number) -> Fraction | None:
    if (found := spread(dice.terms)) is None:
        return None
    first = max(0, ceil(round(target - dice.bonus, 6)) - found.low)
    return Fraction(sum(found.ways[first:]), sum(found.ways))


def at_most(dice: Dice, target: Number) -> Fraction | None:
    return at_least(-dice, -target)


def beats(dice: Dice, other: Dice, by: Number = 0) -> Fraction | None:
    """The chance that `dice` make at least `by` more than `other`."""
    ours, theirs = spread(dice.terms), spread(other.terms)
    if ours is None or theirs is None:
        return None
    below = [0, *accumulate(ours.ways)]
    totals = range(ours.low, ours.low + len(ours.ways))
    gap = round(by + other.bonus - dice.bonus, 6)
    wins = sum(
        ways * (below[-1] - below[bisect_left(totals, total + gap)])
        for total, ways in theirs.totals()
    )
    return Fraction(wins, below[-1] * sum(theirs.ways))


def _afford(cost: float) -> None:
    if cost > _BUDGET:
        raise _TooMany


def _sum(one: Spread, other: Spread) -> Spread:
    _afford(len(one.ways) * len(other.ways))
    ways = [0] * (len(one.ways) + len(other.ways) - 1)
    for i, these in enumerate(one.ways):
        for j, those in enumerate(other.ways, i):
            ways[j] += these * those
    return Spread(one.low + other.low, tuple(ways))


def _term(term: Term) -> Spread:
    if term.wild:
        return _wild(term)
    if term.keep:
        return _kept(term.number, term.sides, term.keep, term.low)
    if not term.explode:
        return _plain(term.number, term.sides, term.low)
    die = result = _exploding(term.sides)
    _afford((term.number - 1) * term.number * len(die.ways) ** 2 / 2)
    for _ in range(term.number - 1):
        result = _sum(result, die)
    return result


def _plain(number: int, sides: int, low: int = 1) -> Spread:
    _afford(number * number * sides / 2)
    ways = [1]
    for _ in range(number):
        running = list(accumulate(ways + [0] * (sides - 1)))
        ways = list(map(sub, running, [0] * sides + running))
    return Spread(number * low, tuple(ways))


def _exploding(sides: int) -> Spread:
    depth = ceil(log(_TAIL) / -log(sides))
    ways: list[int] = []
    for level in range(depth):
        ways += [sides ** (depth - level - 1)] * (sides - 1) + [0]
    return Spread(1, (*ways, 1))


def _kept(number: int, sides: int, keep: int, low: int = 1) -> Spread:
    kept = abs(keep)
    _afford(sides**2 * kept**2 * (kept - 1) / 2 + sides * kept * number)
    # Go down the faces, choosing how many dice show each, until the kept ones are all placed.
    ways = [0] * (kept * (sides - 1) + 1)
    states = {(0, 0): 1}
    for face in reversed(range(sides)):
        following: Counter[tuple[int, int]] = Counter()
        for (placed, total), count in states.items():
            left, wanted = number - placed, kept - placed
            enough = (face + 1) ** left
            for showing in range(wanted):
                choices = comb(left, showing)
                following[placed + showing, total + showing * face] += count * choices
                enough -= choices * face ** (left - showing)
            ways[total + wanted * face] += count * enough
        states = following
    return Spread(kept * low, tuple(ways if keep > 0 else reversed(ways)))


def _wild(term: Term) -> Spread:
    die, others = _exploding(term.sides), term.number - 1
    if term.wild != "drop":
        return _sum(die, _plain(others, term.sides))
    ways: Counter[int] = Counter()
    ways.update(dict(_sum(Spread(2, die.ways[1:]), _plain(others, term.sides)).totals()))
    for total, count in _without_highest(others, term.sides).items():
        ways[total] += count * die.ways[0]
    return Spread(min(ways), tuple(ways[total] for total in range(min(ways), max(ways) + 1)))


def _without_highest(number: int, sides: int) -> Counter[int]:
    if not number:
        return Counter({0: 1})
    ways: Counter[int] = Counter()
    lower: dict[int, int] = {}
    for highest in range(1, sides + 1):
        within = dict(_plain(number, highest).totals())
        for total, count in within.items():
            ways[total - highest] += count - lower.get(total, 0)
        lower = within
    return +ways
