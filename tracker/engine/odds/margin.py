"""Several rolls of which only the margin counts, so that they can be counted as one."""

from collections.abc import Sequence

from tracker.dice.chances import TooLong, of_totals
from tracker.dice.notation import Dice
from tracker.text import Number


class Margin:
    """Gives the rolls totals that make up one margin. It lasts until they have all been made.

    Where the rolls are not those that were announced, nothing is counted, and the action is played.
    """

    def __init__(self, ours: Sequence[Dice], theirs: Sequence[Dice]) -> None:
        sides = [*((dice, 1) for dice in ours), *((dice, -1) for dice in theirs)]
        self.unrolled = [(dice, sign) for dice, sign in sides if dice.terms]
        self.whole: Number = 0
        self._of_the_lowest = sum(_lowest(dice) * sign for dice, sign in sides)
        self._is_begun = False

    def total_for(self, dice: Dice) -> Number:
        """The first roll makes up the margin, and the others are as low as they can be."""
        place = next((n for n, (each, _) in enumerate(self.unrolled) if each == dice), None)
        if place is None:
            raise TooLong
        _, sign = self.unrolled.pop(place)
        more = 0 if self._is_begun else sign * (self.whole - self._of_the_lowest)
        self._is_begun = True
        return _lowest(dice) + more

    def check_that_all_were_rolled(self) -> None:
        if self.unrolled:
            raise TooLong


def _lowest(dice: Dice) -> Number:
    return of_totals(dice)[0][1]
