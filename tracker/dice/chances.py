"""The ways for dice to fall, each with its chance as a float, for following them all in turn."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import TypeVar

from tracker.dice import odds
from tracker.dice.terms import Dice, Term
from tracker.text import Number, tidy

_Way = TypeVar("_Way")
Totals = tuple[tuple[float, Number], ...]  # From the lowest total, each after its chance.

# Exploding dice have no last total, and many dice have long tails. What is less likely is cut off.
_NEGLIGIBLE = 1e-8
_MOST_PAIRS = 100_000  # Of totals, where two rolls are put together.


class TooLong(Exception):
    """Counting would keep the GM waiting."""


@lru_cache(maxsize=256)
def of_totals(dice: Dice) -> Totals:
    """The chance of each total of these dice."""
    if (spread := odds.spread(dice.terms)) is None:
        raise TooLong
    all_ways = sum(spread.ways)
    found = [(ways / all_ways, tidy(total + dice.bonus)) for total, ways in spread.totals()]
    return _cut_short(found)


@lru_cache(maxsize=64)
def of_margins(ours: tuple[Dice, ...], theirs: tuple[Dice, ...]) -> Totals:
    """By how much the first rolls, added up, pass the others."""
    margins: dict[Number, float] = {0: 1.0}
    for sign, dice in (*((1, each) for each in ours), *((-1, each) for each in theirs)):
        totals, before, margins = of_totals(dice), margins, defaultdict(float)
        if len(totals) * len(before) > _MOST_PAIRS:
            raise TooLong
        for so_far, share in before.items():
            for chance, total in totals:
                margins[so_far + sign * total] += share * chance
    found = [(margins[margin], tidy(margin)) for margin in sorted(margins)]
    return _cut_short(found)


def _cut_short(totals: list[tuple[float, Number]]) -> Totals:
    """At each end, the negligible totals go to the nearest that is not."""
    for _end in ("high", "low"):
        beyond = 0.0
        while beyond + totals[-1][0] < _NEGLIGIBLE:
            beyond += totals.pop()[0]
        totals[-1] = totals[-1][0] + beyond, totals[-1][1]
        totals.reverse()
    return tuple(totals)


def of_faces_among(die: Term, shown: Number, faces: range) -> list[tuple[float, tuple[int, int]]]:
    """Where these dice came to `shown`: how many show one of `faces`, and what those are worth."""
    found = _by_faces_among(die, faces)
    ways = [(count, (among, worth)) for (total, among, worth), count in found if total == shown]
    all_ways = sum(count for count, _ in ways)
    return [(count / all_ways, way) for count, way in ways]


@lru_cache(maxsize=8)
def _by_faces_among(die: Term, faces: range) -> list[tuple[tuple[int, int, int], int]]:
    """The ways to each total, with the number and the worth of the dice that show these faces."""
    ways = {(0, 0, 0): 1}
    for _ in range(die.number):
        if len(ways) * die.sides * die.number > _MOST_PAIRS:
            raise TooLong
        before, ways = ways, defaultdict(int)
        for (total, among, worth), count in before.items():
            for face in range(die.low, die.high + 1):
                value = die.worth_of(face)
                if face in faces:
                    ways[total + value, among + 1, worth + value] += count
                else:
                    ways[total + value, among, worth] += count
    return list(ways.items())


def merged(
    ways: Iterable[tuple[float, _Way]], alike: Callable[[_Way], Hashable] | None
) -> list[tuple[float, _Way]]:
    """The first of those that are `alike` stands for them all."""
    if alike is None:
        return list(ways)
    kinds: dict[Hashable, tuple[float, _Way]] = {}
    for chance, way in ways:
        so_far, first = kinds.get(kind := alike(way), (0.0, way))
        kinds[kind] = so_far + chance, first
    return list(kinds.values())
