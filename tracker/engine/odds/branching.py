"""Playing a piece of code once for each way that its choices can go."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

_Choice = TypeVar("_Choice")
Ways = Sequence[tuple[float, _Choice]]  # Each after its chance. They add up to 1.


class Branch:
    """One play. It repeats an earlier one's choices up to some point, and then parts from it."""

    def __init__(self, choices: list[Any], chance: float, untried: list["Branch"]) -> None:
        self.chance, self.untried = chance, untried
        self._choices, self._made = choices, 0

    def choose(self, ways: Callable[[], Ways[_Choice]]) -> _Choice:
        """At a new choice it takes the first way, and leaves the others to later plays."""
        if self._made == len(self._choices):
            (chance, first), *others = ways()
            self.untried += (
                Branch([*self._choices, other], self.chance * share, self.untried)
                for share, other in reversed(others)
            )
            self._choices.append(first)
            self.chance *= chance
        self._made += 1
        chosen: _Choice = self._choices[self._made - 1]
        return chosen


def branches() -> Iterator[Branch]:
    """Play each before taking the next, since it is playing that finds the others."""
    untried: list[Branch] = []
    untried.append(Branch([], 1.0, untried))
    while untried:
        yield untried.pop()
