"""A drawing that goes with a result: marks within rings, or a square of nine cells."""

from typing import NamedTuple

from tracker.model.places import Point
from tracker.text import Number


class Mark(NamedTuple):
    label: str
    position: Point
    glyph: str = ""  # Without one, it gets a letter.
    note: str = ""


class Ring(NamedTuple):
    radius: Number
    label: str
    stand_in: bool = False  # Whether its radius is one.


class Picture(NamedTuple):
    caption: str = ""
    marks: tuple[Mark, ...] = ()
    centre: Point | None = None
    rings: tuple[Ring, ...] = ()
    unit: str = ""  # Of the rings' radii.
    cells: tuple[str, ...] = ()  # Read in rows.
    lit: int | None = None  # The cell that came up.
