"""Exact odds, counted in whole numbers of ways."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, product
from math import ceil, comb, floor, lcm, log
from operator import sub
from typing import NamedTuple

from tracker.dice import arithmetic
from tracker.dice.arithmetic import Exact
from tracker.dice.terms import WILD_DROP, Calculation, Dice, Term
from tracker.errors import Refused
from tracker.text import Number

# Roughly the additions that one spread may cost, which take a few hundredths of a second.
_BUDGET = 600_000
_COST_OF_A_CALCULATION = 30  # One step of a formula, as so many additions.
# An exploding die is followed until a further explosion is this unlikely. The remaining chance
# goes to the last total, so the chance of reaching any total below that one is exact.
_NEGLIGIBLE_CHANCE = 1e-15


class Spread(NamedTuple):
    """The distribution of some dice: there are `ways[i]` ways to roll the total `low + i`.

    `spread` makes them, and keeps the most recent in a cache that all callers share.
    """

    low: int
    ways: tuple[int, ...]

    def totals(self) -> Iterator[tuple[int, int]]:
        """Each possible total, with the number of ways to roll it."""
        return ((self.low + i, ways) for i, ways in enumerate(self.ways) if ways)


class _OverBudget(Exception):
    """Counting these dice would take longer than a GM should wait."""


@lru_cache(maxsize=128)
def spread(terms: tuple[Term, ...]) -> Spread | None:
    """Every total of these dice, or None if counting them would take too long."""
    result = Spread(low=0, ways=(1,))
    try:
        for term in terms:
            part = _term_spread(term)
            if term.sign < 0:
                highest = part.low + len(part.ways) - 1
                part = Spread(low=-highest, ways=part.ways[::-1])
            result = _add(result, part)
    except _OverBudget:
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
    ways_below = [0, *accumulate(ours.ways)]  # Item i counts our rolls below `our_totals[i]`.
    all_our_ways = ways_below[-1]
    our_totals = range(ours.low, ours.low + len(ours.ways))
    lead_needed = round(by + other.bonus - dice.bonus, 6)
    wins = 0
    for their_total, their_ways in theirs.totals():
        losing_ways = ways_below[bisect_left(our_totals, their_total + lead_needed)]
        wins += their_ways * (all_our_ways - losing_ways)
    return Fraction(wins, all_our_ways * sum(theirs.ways))


def summed(chances: Sequence[Fraction]) -> Fraction:
    """As `sum`, which is slow for many fractions, since it reduces after each."""
    all_ways = lcm(*{chance.denominator for chance in chances})
    return Fraction(sum(x.numerator * (all_ways // x.denominator) for x in chances), all_ways)


def _check_budget(cost: float) -> None:
    if cost > _BUDGET:
        raise _OverBudget


def _add(one: Spread, other: Spread) -> Spread:
    """The spread of the sum of two independent rolls."""
    _check_budget(len(one.ways) * len(other.ways))
    ways = [0] * (len(one.ways) + len(other.ways) - 1)
    for start, one_ways in enumerate(one.ways):
        for index, other_ways in enumerate(other.ways, start):
            ways[index] += one_ways * other_ways
    return Spread(low=one.low + other.low, ways=tuple(ways))


def _term_spread(term: Term) -> Spread:
    """The spread of one term, without its sign."""
    if term.calculation:
        return _calculated(term.calculation)
    if term.wild:
        return _wild_pool(term)
    if term.keep:
        return _kept_dice(term)
    if term.tens:
        return _with_tens_dice(term.tens)
    if not (term.explode or term.reroll or term.success):
        return _plain_dice(term.number, term.sides, term.low)
    die = result = _one_die(term)
    _check_budget((term.number - 1) * term.number * len(die.ways) ** 2 / 2)
    for _ in range(term.number - 1):
        result = _add(result, die)
    return result


def _of_counts(ways: Counter[int]) -> Spread:
    totals = range(min(ways), max(ways) + 1)
    _check_budget(len(totals))
    return Spread(low=totals.start, ways=tuple(ways[total] for total in totals))


def _one_die(term: Term) -> Spread:
    """Of a term whose dice explode, are rerolled, or count successes."""
    if term.explode:
        die = _exploding_die(term.sides)
    else:
        # Of the ways for two throws, a face that stands has all those of the second.
        standing = term.sides if term.reroll else 1
        faces = range(1, term.sides + 1)
        die = Spread(
            1, tuple(len(term.reroll) + (0 if f in term.reroll else standing) for f in faces)
        )
    if not term.success:
        return die
    successes: Counter[int] = Counter()
    for total, ways in die.totals():
        explosions, last_face = divmod(total - 1, term.sides)
        successes[explosions + (1 if last_face + 1 >= term.success else 0)] += ways
    return _of_counts(successes)


def _with_tens_dice(further: int) -> Spread:
    """With each units die, the ten results are ranked, and the lowest or highest of them counts."""
    count, ways = abs(further) + 1, Counter[int]()
    for units in range(10):
        results = sorted(((10 * tens + units) or 100 for tens in range(10)), reverse=further < 0)
        for place, result in enumerate(results):
            ways[result] = (10 - place) ** count - (9 - place) ** count
    return _of_counts(ways)


def _calculated(calculation: Calculation) -> Spread:
    rounded: Counter[int] = Counter()
    try:
        for result, ways in _results(calculation).items():
            rounded[floor(result)] += ways
    except Refused as why:
        raise Refused(f"{calculation} cannot be rolled: at some rolls, {why}") from None
    return _of_counts(rounded)


def _results(part: Calculation | Dice) -> Counter[Exact]:
    """The ways to come to each result, which need not be whole."""
    if isinstance(part, Dice):
        if (found := spread(part.terms)) is None:
            raise _OverBudget
        bonus = arithmetic.exact(part.bonus)
        return Counter({total + bonus: ways for total, ways in found.totals()})
    results, *others = map(_results, part.operands)
    if part.operator in arithmetic.ROUNDINGS:
        others = [Counter({0: 1})]  # A rounding takes no notice of a second operand.
    for other in others:
        if part.operator in ("min", "max"):
            results = _best(results, other, highest=part.operator == "max")
            continue
        _check_budget(len(results) * len(other) * _COST_OF_A_CALCULATION)
        before, results = results, Counter()
        for (one, ways), (two, other_ways) in product(before.items(), other.items()):
            results[arithmetic.apply(part.operator, (one, two))] += ways * other_ways
    return results


def _best(one: Counter[Exact], other: Counter[Exact], highest: bool) -> Counter[Exact]:
    """The ways to each result of the higher, or the lower, of two rolls.

    Those are the ways for neither roll to beat that result, less the same for the result before.
    """
    results: Counter[Exact] = Counter()
    ours = theirs = 0
    for result in sorted(one.keys() | other.keys(), reverse=not highest):
        before = ours * theirs
        ours, theirs = ours + one[result], theirs + other[result]
        results[result] = ours * theirs - before
    return +results  # The plus drops results that have no ways.


def _plain_dice(number: int, sides: int, low: int = 1) -> Spread:
    _check_budget(number * number * sides / 2)
    ways = [1]
    for _ in range(number):
        # With one more die, each count is the sum of a window of `sides` earlier counts.
        # Subtracting running sums finds all the windows in one pass.
        running = list(accumulate(ways + [0] * (sides - 1)))
        ways = list(map(sub, running, [0] * sides + running))
    return Spread(low=number * low, ways=tuple(ways))


def _exploding_die(sides: int) -> Spread:
    depth = ceil(log(_NEGLIGIBLE_CHANCE) / -log(sides))
    ways: list[int] = []
    for explosions in range(depth):
        ways_per_face = sides ** (depth - explosions - 1)
        ways += [ways_per_face] * (sides - 1)
        ways.append(0)  # The die never stops on its highest face.
    return Spread(low=1, ways=(*ways, 1))


def _kept_dice(term: Term) -> Spread:
    """The spread of the highest dice. That of the lowest is its mirror image."""
    number, sides, kept = term.number, term.sides, abs(term.keep)
    _check_budget(sides**2 * kept**2 * (kept - 1) / 2 + sides * kept * number)
    # Go down the faces, counted from 0, and choose how many dice show each. `states` counts the
    # ways to have placed some dice, fewer than are kept, that add up to some total.
    ways = [0] * (kept * (sides - 1) + 1)
    states = {(0, 0): 1}
    for face in reversed(range(sides)):
        next_states: Counter[tuple[int, int]] = Counter()
        for (placed, total), count in states.items():
            unplaced, wanted = number - placed, kept - placed
            # Take all the ways to roll this face or lower, less those where too few show it.
            ways_to_finish = (face + 1) ** unplaced
            for showing in range(wanted):
                choices = comb(unplaced, showing)
                next_states[placed + showing, total + showing * face] += count * choices
                ways_to_finish -= choices * face ** (unplaced - showing)
            ways[total + wanted * face] += count * ways_to_finish
        states = next_states
    if term.keep < 0:
        ways.reverse()
    return Spread(low=kept * term.low, ways=tuple(ways))


def _wild_pool(term: Term) -> Spread:
    wild_die = _exploding_die(term.sides)
    other_dice = _plain_dice(term.number - 1, term.sides)
    if term.wild != WILD_DROP:
        return _add(wild_die, other_dice)
    ways_to_roll_one = wild_die.ways[0]
    wild_die_above_one = Spread(low=2, ways=wild_die.ways[1:])
    ways = Counter(dict(_add(wild_die_above_one, other_dice).totals()))
    for total, count in _without_highest(term.number - 1, term.sides).items():
        ways[total] += count * ways_to_roll_one
    return _of_counts(ways)


def _without_highest(number: int, sides: int) -> Counter[int]:
    """The ways to roll each total when the highest die is taken away."""
    if not number:
        return Counter({0: 1})
    ways: Counter[int] = Counter()
    all_below: dict[int, int] = {}
    for highest in range(1, sides + 1):
        none_above = dict(_plain_dice(number, highest).totals())
        for total, count in none_above.items():
            ways[total - highest] += count - all_below.get(total, 0)
        all_below = none_above
    return +ways  # The plus drops totals that have no ways.
