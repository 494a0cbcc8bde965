"""What a resolution keeps of the odds to its end."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple


class Outlook(NamedTuple):
    unharmed: float = 0
    hurt: float = 0
    down: float = 0


class Forecast(NamedTuple):
    """One combatant's outlook, or why there is none."""

    who: str
    outlook: Outlook | None
    why_not: str = ""


class Forecasts:
    """The forecasts at one point of a resolution. They are counted only if someone looks."""

    def __init__(self, count: Callable[[], list[Forecast]], rolls_made: int, assuming: str) -> None:
        self._count, self.rolls_made, self.assuming = count, rolls_made, assuming

    @cached_property
    def for_each(self) -> list[Forecast]:
        return self._count()


UNHARMED, HURT, DOWN = Outlook(unharmed=1), Outlook(hurt=1), Outlook(down=1)
