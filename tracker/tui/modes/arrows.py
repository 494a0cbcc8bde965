"""Moving a position on the map by the arrow keys."""

from tracker.model import space
from tracker.model.places import Point
from tracker.model.scale import Scale
from tracker.model.space import EAST, NORTH, SOUTH, WEST

_WAYS = {"up": NORTH, "right": EAST, "down": SOUTH, "left": WEST}
_WAYS |= {"k": NORTH, "l": EAST, "j": SOUTH, "h": WEST}
_STEPS_WITH_SHIFT = 5


def stepped(start: Point, key: str, scale: Scale) -> Point | None:
    """Where an arrow takes a position. None for any other key."""
    if (way := _WAYS.get(key.removeprefix("shift+").casefold())) is None:
        return None
    steps = 1 if key in _WAYS else _STEPS_WITH_SHIFT
    start = scale.snapped(start) if scale.measure == "cells" else start
    return space.stepped(start, way, steps * scale.step)
