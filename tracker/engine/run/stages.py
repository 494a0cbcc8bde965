"""Stages: the parts of a procedure that the odds to the end count one at a time.

Marking them changes nothing in play, and the odds are right without them. They make counting quick:
a stage is counted once for the same arguments and the same fight, and all the ways for it to return
the same go on as one.
"""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, Protocol, TypeVar

_Arguments = ParamSpec("_Arguments")
_Value = TypeVar("_Value")


class Staging(Protocol):
    """A `Resolution` or an `ActionContext`."""

    def play_stage(self, play: Callable[[], _Value], depends_on: object) -> _Value: ...


_First = TypeVar("_First", bound=Staging)


def stage(
    play: Callable[Concatenate[_First, _Arguments], _Value],
) -> Callable[Concatenate[_First, _Arguments], _Value]:
    """For a function that depends only on its arguments and the encounter, and changes only that.

    The less that it returns, the more is merged. Give a field that serves only the wording
    `eq=False`, and it does not count.
    """

    @wraps(play)
    def staged(first: _First, /, *args: _Arguments.args, **named: _Arguments.kwargs) -> _Value:
        return first.play_stage(lambda: play(first, *args, **named), (play, args, named))

    return staged
