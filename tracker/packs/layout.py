"""Where the fields of a sheet stand: a pack's `[layout]`."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tracker.packs.fields import Field


class SideBySide(NamedTuple):
    """Figures that belong together, such as a game's characteristics."""

    fields: tuple[str, ...]


class Grid(NamedTuple):
    """Figures under shared headings, such as six scores with their saves below."""

    headings: tuple[str, ...]
    rows: Mapping[str, tuple[str, ...]]  # The fields of each, by its label.


class Column(NamedTuple):
    """One column of records. To be read, several may share one, as three ranges do."""

    names: tuple[str, ...]
    heading: str = ""


class Records(NamedTuple):
    """A field such as `weapons`, as a table. Where room is short, the last columns give way."""

    field: str
    columns: tuple[Column, ...]


class Body(NamedTuple):
    """A field with a record for each part of the body, drawn as one."""

    field: str


Placed = SideBySide | Grid | Records | Body


class Layout(NamedTuple):
    """The pack loader makes it, and gives every field of the sheet a place.

    Whoever acts is shown from its `offence` on, and a target from its `defence`.
    """

    offence: tuple[Placed, ...] = ()
    defence: tuple[Placed, ...] = ()
    figures: tuple[Placed, ...] = ()
    free: Mapping[str, Field] = {}  # Fields that a form offers, though the pack declares none such.
    counters: tuple[str, ...] = ()  # The names that a form offers for one.


def fields_in(placed: Placed) -> Iterator[str]:
    if isinstance(placed, SideBySide):
        yield from placed.fields
    elif isinstance(placed, Grid):
        yield from (name for row in placed.rows.values() for name in row)
    else:
        yield placed.field
