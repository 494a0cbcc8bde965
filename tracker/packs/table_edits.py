"""Putting the book's figures into a table's rows, so that each loses its `~` and no other does."""

from collections.abc import Iterator, Sequence
from typing import Any

from tracker.errors import Refused
from tracker.packs.fields import Field, FieldKind, show_value
from tracker.packs.tables import FROM_THE_BOOK, ROLL, Table, TableFigure, TableRow
from tracker.text import Number, read_choice, read_name, read_number

Data = dict[str, Any]  # A row, as a pack writes it.
BOUNDS = (ROLL, "up_to", "from")
# Keys that a new row does not take over from the row that it is modelled on.
ABOUT_ONE_ROW = ("means", FROM_THE_BOOK, "printed_roll", "printed_column")
_NO_FIGURES = ("name", "stand_in", *ABOUT_ONE_ROW, *BOUNDS)
_STAND_INS_AMONG = "stand_in_"  # Before a column's name: those of its numbers that are stand-ins.


def rows_of(table: Table) -> list[Data]:
    return [{**row.data, "stand_in": row.stand_in} for row in table.rows]


def figure_columns(table: Table) -> list[str]:
    """Lists of one length have a column for each place, such as `pd 3`."""
    keys = dict.fromkeys(key for row in table.rows for key in row.data)
    columns = []
    for key in (
        key for key in keys if key not in _NO_FIGURES and not key.startswith(_STAND_INS_AMONG)
    ):
        values = [row.data.get(key) for row in table.rows]
        lengths = {len(value) if isinstance(value, list) else 0 for value in values}
        if len(lengths) == 1 and (length := lengths.pop()):
            columns += [f"{key} {place}" for place in range(1, length + 1)]
        else:
            columns.append(key)
    return columns


def _key_and_index(column: str) -> tuple[str, int | None]:
    key, _, place = column.partition(" ")
    return key, int(place) - 1 if place else None


def value_in(row: Data, column: str) -> Any:
    key, index = _key_and_index(column)
    return row.get(key) if index is None else row[key][index]


def is_a_stand_in(row: Data, column: str) -> bool:
    key, value = _key_and_index(column)[0], value_in(row, column)
    if value in row.get(_STAND_INS_AMONG + key, ()):
        return True
    return bool(row.get("stand_in")) and column not in row.get(FROM_THE_BOOK, ())


def field_of(table: Table, column: str) -> Field:
    """A field for typing into the column, of the kind that its cells have already."""
    values = (value_in(row, column) for row in rows_of(table))
    kinds: dict[type, FieldKind] = {bool: "flag", int: "number", float: "number", list: "list"}
    found = {kinds.get(type(value), "text") for value in values if value is not None}
    return Field(column, found.pop() if len(found) == 1 and column != ROLL else "text")


def _read(table: Table, column: str, text: str) -> Any:
    field = field_of(table, column)
    if field.kind == "list":
        return [_number_or_text(word) for word in text.replace(",", " ").split()]
    return _number_or_text(text) if field.kind == "text" and column != "name" else field.read(text)


def _number_or_text(text: str) -> Number | str:
    try:
        return read_number(text)
    except Refused:
        return read_name(text.replace("–", "-").replace("−", "-"))


def with_cell(table: Table, row: Data, column: str, text: str) -> Data:
    """The row with this text in that column. Empty text takes the key off."""
    key, index = _key_and_index(column)
    old, value = value_in(row, column), _read(table, column, text) if text else None
    if index is not None and value is None:
        raise Refused("this cell needs a figure")
    if index is not None:
        value = [value if n == index else each for n, each in enumerate(row[key])]
    stand_ins = [each for each in row.get(_STAND_INS_AMONG + key, ()) if each != old]
    changed = row | {key: value, _STAND_INS_AMONG + key: stand_ins or None}
    row = {k: v for k, v in changed.items() if v is not None}
    if column == "name" and table.dice is not None:
        column = ROLL
    return row if column in ("name", "up_to", "from") else _as_the_books(table, row, column)


def _as_the_books(table: Table, row: Data, column: str) -> Data:
    """The row with this cell marked as the book's. Once all are, it is no stand-in any more."""
    typed = list(dict.fromkeys([*row.get(FROM_THE_BOOK, ()), column]))
    figures = (each for each in figure_columns(table) if value_in(row, each) is not None)
    if row["stand_in"] and {*figures, *([ROLL] if table.dice else [])} <= set(typed):
        rest = {key: value for key, value in row.items() if key != FROM_THE_BOOK}
        return rest | {"stand_in": False}
    return row | {FROM_THE_BOOK: typed}


def with_figure(table: Table, figure: TableFigure, text: str) -> list[Data]:
    """One figure that play has asked for. It holds for its own roll or measure, and no other."""
    rows, old = rows_of(table), table.rows[figure.row]
    if figure.column == "name":
        new = _row_called(table, old, text)
        return _split(table, rows, figure, _as_the_books(table, new, ROLL))
    if figure.sign < 0:
        text = show_value(-read_number(text))
    if figure.at is not None:
        return _split(table, rows, figure, with_cell(table, rows[figure.row], figure.column, text))
    return [
        with_cell(table, data, figure.column, text) if row.name == old.name else data
        for row, data in zip(table.rows, rows, strict=True)
    ]


def _row_called(table: Table, rolled: TableRow, text: str) -> Data:
    """A name that the table lacks takes the other cells of the row that came up, as stand-ins."""
    rows = dict(zip(table.names, rows_of(table), strict=True))
    try:
        return rows[read_choice("row", text, rows)]
    except Refused:
        if not table.open_ended:
            raise
    plain = {k: v for k, v in rolled.data.items() if k not in _NO_FIGURES}
    return {"name": read_name(text), **plain, "stand_in": True}


def _split(table: Table, rows: Sequence[Data], figure: TableFigure, new: Data) -> list[Data]:
    """The new row takes one whole number out of an old one. Another measure takes all its band."""
    old, at = rows[figure.row], figure.at
    pieces = [new]
    if isinstance(at, int) and table.dice is not None:
        pieces = list(_of_rolls(table.rows[figure.row], old, new, at))
    elif isinstance(at, int) and "name" not in old and "from" not in old:
        below = table.rows[figure.row - 1].high if figure.row else -1
        before = [_with_bound(old, "up_to", at - 1)] if below is not None and below < at - 1 else []
        pieces = [
            *before,
            _with_bound(new, "up_to", at),
            *([old] if old.get("up_to") != at else []),
        ]
    return [*rows[: figure.row], *pieces, *rows[figure.row + 1 :]]


def _of_rolls(covered: TableRow, old: Data, new: Data, at: int) -> Iterator[Data]:
    low, high = covered.low, covered.high
    if low is not None and low < at:
        yield _with_bound(old, ROLL, f"{low}-{at - 1}" if low < at - 1 else low)
    yield _with_bound(new, ROLL, at)
    if high is None:
        yield _with_bound(old, ROLL, f"{at + 1}+")
    elif high > at:
        yield _with_bound(old, ROLL, f"{at + 1}-{high}" if at + 1 < high else high)


def _with_bound(row: Data, key: str, bound: Number | str) -> Data:
    return {key: bound} | {k: v for k, v in row.items() if k != key}
