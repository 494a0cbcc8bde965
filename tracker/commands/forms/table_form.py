"""One of the game's tables, while the book's figures are typed over it."""

from math import inf

from attrs import evolve

from tracker.errors import Refused
from tracker.packs import table_edits
from tracker.packs.fields import Field, show_value
from tracker.packs.table_edits import BOUNDS, Data
from tracker.packs.tables import ROLL, Table
from tracker.text import capitalised, is_number, read_number
from tracker.views.sheets import blocks
from tracker.views.sheets.blocks import Block, Cell, TableLine

_NEW = "new"  # In a key, for the line that adds a row.
_MEANS = {
    ROLL: "such as 4, or 20-25",
    "up_to": "the end of its band",
    "from": "where its band begins",
}


class TableForm:
    """The screen keeps one while a table is open. Nothing is written before it is done."""

    def __init__(self, table: Table) -> None:
        self.table, self._as_it_was = table, table_edits.rows_of(table)
        self._rows = dict(enumerate(self._as_it_was))  # By a number that stays with each.
        held = [key for key in (*BOUNDS, "name") if any(key in row for row in self._as_it_was)]
        self._lead, *named = held or ["name"]
        self._columns = [*named, *table_edits.figure_columns(table)]
        self.blocks = self._blocks()

    @property
    def rows(self) -> list[Data]:
        return [self._rows[number] for number in self._in_order()]

    @property
    def has_work(self) -> bool:
        return self.rows != self._as_it_was

    def first_figure(self) -> str:
        cells = blocks.cells_to_type(self.blocks)
        return next(filter(self.is_a_figure, cells), cells[0]).key

    def is_a_figure(self, cell: Cell) -> bool:
        """A row's name and its band are none, but its rolls are."""
        is_a_roll = cell.field.name == ROLL and not cell.key.startswith(_NEW)
        return is_a_roll or cell.field.name not in (*BOUNDS, "name")

    def _in_order(self) -> list[int]:
        if self._lead == "name":
            return list(self._rows)
        return sorted(self._rows, key=self._lowest_bound)

    def _lowest_bound(self, number: int) -> float:
        """The 20 of `20-25`. A row with no bound is the first with `from`, and else the last."""
        bound = str(self._rows[number].get(self._lead, "")).rstrip("+")
        first = bound[:1] + bound[1:].partition("-")[0]  # A leading minus is no dash.
        if is_number(first):
            return read_number(first)
        return -inf if self._lead == "from" else inf

    def _blocks(self) -> list[Block]:
        lines = [self._line(number) for number in self._in_order()]
        if self.table.open_ended:
            lines.append(
                TableLine(
                    Cell(f"{_NEW}.{self._lead}", self._field(self._lead), label="another row")
                )
            )
        headings = [capitalised(x.replace("_", " ")) for x in self._columns]
        short = list(map(_shortened, headings))
        title = " ".join(filter(None, (capitalised(self._lead.replace("_", " ")), self.table.unit)))
        return [blocks.Table(title, short, lines)]

    def _field(self, column: str) -> Field:
        return evolve(table_edits.field_of(self.table, column), means=_MEANS.get(column, ""))

    def _line(self, number: int) -> TableLine:
        row = self._rows[number]
        lead, *cells = (self._cell(number, column) for column in (self._lead, *self._columns))
        if self._lead not in row:
            lead = lead._replace(key="", text="less" if self._lead == "from" else "more")
        return TableLine(lead, cells)

    def _cell(self, number: int, column: str) -> Cell:
        row, field = self._rows[number], self._field(column)
        value = table_edits.value_in(row, column)
        is_fixed = column == "name" and not self.table.open_ended
        is_a_figure = column not in ("name", "up_to", "from") and value is not None
        called = show_value(row.get("name", row.get(self._lead, "the last")))
        return Cell(
            "" if is_fixed else f"{number}.{column}",
            field,
            "" if value is None else show_value(value),
            label=f"{called}: {field.title}",
            is_a_stand_in=is_a_figure and table_edits.is_a_stand_in(row, column),
        )

    def take(self, cell: Cell, text: str) -> str:
        """The same figure again makes it the book's too. Returns the key that the cell then has."""
        whose, _, column = cell.key.partition(".")
        if whose == _NEW and not text:
            return cell.key
        number = max(self._rows) + 1 if whose == _NEW else int(whose)
        if column == self._lead and not text:
            if len(self._rows) == 1 or not self.table.open_ended:
                raise Refused("the game needs this row")
            del self._rows[number]
        else:
            row = self._rows.get(number) or self._like_the_last()
            self._rows[number] = table_edits.with_cell(self.table, row, column, text)
        self.blocks = self._blocks()
        return f"{number}.{column}"

    def _like_the_last(self) -> Data:
        """A new row has stand-ins until its own figures are typed."""
        left_out = table_edits.ABOUT_ONE_ROW
        return {k: v for k, v in self.rows[-1].items() if k not in left_out} | {"stand_in": True}


def _shortened(heading: str) -> str:
    """The columns of a list are headed `Pd 1`, `2`, `3`."""
    is_a_later_place = heading[-1].isdigit() and not heading.endswith(" 1")
    return heading.rpartition(" ")[2] if is_a_later_place else heading
