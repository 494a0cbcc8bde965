"""Moving a position on the map by the arrow keys."""

from tracker.model import space
from tracker.model.places import Point
from tracker.model.scale import Scale

_NORTH, _EAST, _SOUTH, _WEST = 0, 2, 4, 6
_WAYS = {"up": _NORTH, "right": _EAST, "down": _SOUTH, "left": _WEST}
_WAYS |= {"k": _NORTH, "l": _EAST, "j": _SOUTH, "h": _WEST}
_STEPS_WITH_SHIFT = 5


def stepped(start: Point, key: str, scale: Scale) -> Point | None:
    """Where an arrow takes a position. None for any other key."""
    if (way := _WAYS.get(key.removeprefix("shift+").casefold())) is None:
        return None
    steps = 1 if key in _WAYS else _STEPS_WITH_SHIFT
    start = scale.snapped(start) if scale.measure == "cells" else start
    return space.stepped(start, way, steps * scale.step)
