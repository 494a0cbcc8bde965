"""Rows of text in which each cell that can be typed into knows where it stands."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from rich.cells import cell_len

from tracker.text import marked, one_line
from tracker.tui import cells
from tracker.tui.cells import Row
from tracker.views.sheets.blocks import Cell

_BLANK = "···"  # A cell of a form with nothing in it.


class Piece(NamedTuple):
    text: str
    style: str = ""
    key: str = ""  # Of the cell that it shows.


class Spot(NamedTuple):
    row: int
    column: int


class Cursor(NamedTuple):
    """The cell that is being typed into."""

    key: str
    text: str


def gap(size: int) -> Piece:
    return Piece(" " * size)


def size_of(pieces: Iterable[Piece]) -> int:
    return sum(cell_len(piece.text) for piece in pieces)


class Canvas:
    """Made for one drawing of a page. With a cursor it is a form, and empty cells show."""

    def __init__(self, width: int, cursor: Cursor | None = None) -> None:
        self.width, self.cursor = width, cursor
        self.rows: list[Row] = []
        self.spots: dict[str, Spot] = {}
        self.is_whole = True  # Until something is cut short.
        self.further_rows: set[int] = set()  # Those that give way where room is short.

    def add(self, pieces: Sequence[Piece]) -> None:
        column = 0
        for piece in pieces:
            if piece.key:
                self.spots.setdefault(piece.key, Spot(len(self.rows), column))
            column += cell_len(piece.text)
        self.rows.append(tuple((piece.text, piece.style) for piece in pieces))

    def add_wrapped(self, label: str, value: Piece, indent: int = 0) -> None:
        """A value that is too long for one row."""
        lead = cells.cut(label, self.width // 2)
        first, *rest = cells.wrap(f"{lead} {value.text}", self.width - indent - 1)
        shown = first[len(lead) :]
        self.add([gap(indent), Piece(first[: len(lead)], "dim"), value._replace(text=shown)])
        for line in rest:
            self.add([gap(indent + 1), value._replace(text=line)])

    @contextmanager
    def further(self) -> Iterator[None]:
        """Around the adding of rows that may be left out where room is short."""
        first = len(self.rows)
        yield
        self.further_rows.update(range(first, len(self.rows)))

    def piece(self, cell: Cell, style: str = "bold") -> Piece:
        if self.cursor and cell.key and cell.key == self.cursor.key:
            text = self.cursor.text or cell.implied or _BLANK
            return Piece(one_line(text), "key reverse", cell.key)
        if cell.text:
            text = marked(one_line(cell.text), cell.is_a_stand_in)
            return Piece(text, "warn" if cell.is_a_stand_in else style, cell.key)
        if cell.implied:
            return Piece(cell.implied, "assumed" if self.cursor else "", cell.key)
        return Piece(_BLANK if self.cursor and cell.key else "", "faint", cell.key)

    def cut(self, piece: Piece, size: int) -> Piece:
        self.is_whole = self.is_whole and cell_len(piece.text) <= size
        return piece._replace(text=cells.cut(piece.text, size))
