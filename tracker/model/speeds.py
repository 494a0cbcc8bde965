"""What an effect does to a speed: `half`, `double`, `0`, or a change such as `-10`."""

import re
from collections.abc import Collection
from math import prod

from tracker.errors import Refused, quoted
from tracker.text import MINUSES, Number, figure, is_number, read_number

_TIMES = {"half": 0.5, "double": 2, "0": 0}
_FIGURE = re.compile(r"[0-9]+(?:\.[0-9]+)?")


def read(text: str) -> str:
    word = text.strip().casefold().translate(MINUSES)
    if word in _TIMES or (word[:1] in "+-" and is_number(word)):
        return word
    raise Refused(f"a speed is half, double, 0, or a change such as -10, not {quoted(text)}")


def in_words(change: str) -> str:
    return {"half": "half speed", "double": "double speed", "0": "no speed"}.get(
        change, f"speed {change.replace('-', '−')}"
    )


def changed(speed: str, changes: Collection[str]) -> str:
    """Each figure in a text such as `30 ft., fly 60 ft.`. What is added comes first."""
    added = sum(read_number(each) for each in changes if each not in _TIMES)
    times = prod(_TIMES[each] for each in changes if each in _TIMES)
    return _FIGURE.sub(lambda x: figure(max(read_number(x[0]) + added, 0) * times), speed)


def figures_in(speed: str) -> list[Number]:
    return [read_number(each[:6]) for each in _FIGURE.findall(speed)]
