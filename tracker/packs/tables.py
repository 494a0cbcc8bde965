"""Tables: rolled on, looked up by a measure, or picked from as a group of modifiers."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

from attrs import frozen

from tracker.dice.formula import Formula
from tracker.dice.notation import Dice
from tracker.errors import Refused
from tracker.packs.effects import Effect
from tracker.text import Number, figure, is_number, read_choice

ROLL = "roll"
FROM_THE_BOOK = "from_the_book"  # A row's key: the cells that the GM has typed in.


class TableFigure(NamedTuple):
    """Where one figure stands in a table."""

    table: str
    row: int
    column: str  # A key of the row; or with a place in its list, as in `pd 3`.
    at: Number | None = None  # The roll or the measure that it was looked up for.
    sign: int = 1  # With which it was shown.


class TableRow(NamedTuple):
    """One row of a Table. The pack loader makes it, and it lives as long as that table.

    `low` and `high` bound the rolls or measures that it covers. A row that is only ever picked by
    its name has neither.
    """

    name: str
    data: Mapping[str, Any]  # Every key of the row, as written.
    stand_in: bool = False  # Its figures are placeholders, not those of the game's book.
    low: Number | None = None  # Both ends are inclusive, and None is open.
    high: Number | None = None
    effect: Effect = Effect()  # What it does when it is rolled.
    points: Formula | None = None  # For a part of the body: its hit points.

    @property
    def value(self) -> Any:
        return self.data.get("value", 0)

    @property
    def means(self) -> str:
        return str(self.data.get("means", ""))

    def stands_in_for(self, column: str) -> bool:
        """Some cells of a stand-in row may be the book's."""
        return self.stand_in and column not in self.data.get(FROM_THE_BOOK, ())

    def covers(self, measure: Number) -> bool:
        high_enough = self.low is None or self.low <= measure
        low_enough = self.high is None or measure <= self.high
        return high_enough and low_enough


@frozen(repr=False)
class Table:
    """A table from `[tables]`, or a group of modifiers from `[groups]`.

    A row is found by a roll of `dice`, by a measure such as a distance, or by its name. The pack
    loader makes the table, and it lives as long as its Pack.
    """

    name: str
    rows: tuple[TableRow, ...]
    label: str = ""
    dice: Dice | None = None
    unit: str = ""
    stand_in: bool = False
    open_ended: bool = True  # Whether a house pack may add rows of other names.
    # The rest is only for a group, which gets a line in the builder of each of its actions.
    actions: tuple[str, ...] = ()
    stack: str = ""
    letter: str = ""
    default: str = ""
    scene: bool = False  # The chosen row is remembered in the encounter's scene.

    @property
    def title(self) -> str:
        return self.label or self.name.replace("_", " ")

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(row.name for row in self.rows)

    @property
    def measured(self) -> bool:
        """Whether its rows are bands of a measure."""
        if self.dice is not None:
            return False
        return any(row.low is not None or row.high is not None for row in self.rows)

    def named(self, name: str) -> TableRow:
        name = name if name in self.names else read_choice(self.title, name, self.names)
        return self.rows[self.names.index(name)]

    def is_a_measure(self, text: str) -> bool:
        return self.measured and is_number(text)

    def option(self, text: str) -> str:
        """What is kept when this is typed for a group: a measure as it is, or else a row's name."""
        return text if self.is_a_measure(text) else self.named(text).name

    def figure(
        self, row: TableRow, column: str, at: Number | None = None, sign: int = 1
    ) -> TableFigure:
        place = next(place for place, each in enumerate(self.rows) if each.data is row.data)
        return TableFigure(self.name, place, column, at, sign)

    def band(self, measure: Number) -> TableRow | None:
        """The row that a roll or a measure falls in."""
        # Bands that give only their lower ends overlap, so the highest one is tried first.
        has_lower_ends = self.dice is None and any(row.low is not None for row in self.rows)
        rows = reversed(self.rows) if has_lower_ends else self.rows
        for row in rows:
            if row.covers(measure):
                return row
        return None

    def at(self, measure: Number) -> TableRow:
        """Like `band`, but refuses a measure that no row covers."""
        if (row := self.band(measure)) is None:
            raise Refused(f"the table {self.title} has no row for {figure(measure)}")
        return row

    def reach(self, row: TableRow) -> str:
        """A row's rolls or its band, as the book would print it."""
        if self.dice is not None:
            return _show_rolls(row, self.dice)
        if row.high is not None:
            return f"up to {figure(row.high)} {self.unit}".strip()
        if row.low is not None:
            return f"from {figure(row.low)} {self.unit}".strip()
        if not self.measured:
            return ""
        return "less" if row is self.rows[0] else "more"


def _show_rolls(row: TableRow, dice: Dice) -> str:
    width = 2 if dice.terms and dice.terms[0].sides == 100 else 1
    low = "" if row.low is None else figure(row.low).zfill(width)
    high = "" if row.high is None else figure(row.high).zfill(width)
    if low == high:
        return low
    if high:
        return f"{low}–{high}"
    return f"{low}+"


def roll_table_names(tables: Mapping[str, Table]) -> list[str]:
    return [name for name, table in tables.items() if table.dice]
