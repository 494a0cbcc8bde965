"""The chances that a combatant ends an action unharmed, hurt or down, and how to combine them.

Chances here are floats that are only ever multiplied and added. So what cannot happen stays at
exactly 0, and counting is quick enough to follow each key.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cache, partial
from itertools import pairwise

from tracker.dice import odds
from tracker.dice.notation import Dice
from tracker.engine.run.forecasts import UNHARMED, Outlook
from tracker.packs.tables import Table, TableRow
from tracker.text import Number

Share = Fraction | float
_MOST_FACES = 600  # Of all the dice of one roll. More would keep the GM waiting.
JUST_OVER = 0.001  # Less than any two totals differ by.


class Uncounted(Exception):
    """There is no forecast. The message tells the GM why, and is empty if that needs no telling."""


class TooLong(Uncounted):
    def __init__(self) -> None:
        super().__init__("too many rolls to count")


def known(chance: Share | None) -> Share:
    if chance is None:
        raise TooLong
    return chance


def mixed(parts: Iterable[tuple[Share, Outlook]]) -> Outlook:
    """Each outlook, weighed by its chance."""
    unharmed = hurt = down = 0.0
    for share, outlook in parts:
        chance = float(share)
        unharmed += chance * outlook.unharmed
        hurt += chance * outlook.hurt
        down += chance * outlook.down
    return Outlook(unharmed, hurt, down)


def either(chance: Share | None, if_so: Outlook, otherwise: Outlook = UNHARMED) -> Outlook:
    chance = known(chance)
    return mixed([(chance, if_so), (1 - chance, otherwise)])


def countable(dice: Dice) -> Dice:
    if sum(term.number * term.sides for term in dice.thrown_terms) > _MOST_FACES:
        raise TooLong
    return dice


def totals(dice: Dice) -> list[tuple[float, Number]]:
    """The chance of each total."""
    if (spread := odds.spread(countable(dice).terms)) is None:
        raise TooLong
    all_ways = sum(spread.ways)
    return [(ways / all_ways, total + dice.bonus) for total, ways in spread.totals()]


def over(dice: Dice, outlook_for: Callable[[Number], Outlook]) -> Outlook:
    """Through every total of these dice."""
    return mixed((chance, outlook_for(total)) for chance, total in totals(dice))


def rising(chances: Mapping[int, float], outlook_for: Callable[[int], Outlook]) -> Outlook:
    """Through each of these amounts of harm, where more is never better for the victim.

    So two amounts with the same outlook share it with all between them, which are not looked at.
    """
    amounts, fate_of = sorted(chances), cache(outlook_for)

    def differs_from(fate: Outlook, points: int) -> bool:
        return fate_of(points) != fate

    parts, start = [], 0
    while start < len(amounts):
        fate = fate_of(amounts[start])
        end = bisect_left(amounts, True, start, key=partial(differs_from, fate))
        parts.append((sum(chances[points] for points in amounts[start:end]), fate))
        start = end
    return mixed(parts)


def bands(
    table: Table, at_least: Callable[[Number], Fraction | None], also_from: Number | None = None
) -> Iterator[tuple[Fraction, Number]]:
    """The chance of each stretch of a table's measure, with a figure from within that stretch.

    `at_least` gives the chance of reaching a figure. `also_from` begins one more stretch.
    """
    lows = {row.low for row in table.rows if row.low is not None}
    lows |= {row.high + JUST_OVER for row in table.rows if row.high is not None}
    edges = sorted(lows if also_from is None else lows | {also_from})
    reaching = [Fraction(1), *(Fraction(known(at_least(edge))) for edge in edges), Fraction(0)]
    below_all = edges[0] - JUST_OVER if edges else 0
    for figure, (reached, passed) in zip([below_all, *edges], pairwise(reaching), strict=True):
        if reached > passed:
            yield reached - passed, round(figure, 6)


def rows(table: Table, dice: Dice | None = None) -> Iterator[tuple[Fraction, TableRow]]:
    """The chance of each row of a table that is rolled on."""
    rolled = countable(dice or table.dice or Dice())
    for chance, total in bands(table, lambda edge: odds.at_least(rolled, edge)):
        yield chance, table.at(total)
