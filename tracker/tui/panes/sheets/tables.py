"""Drawing a table of cells. Those that do not fit go below their line, or in a form below all."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

from tracker.tui import cells
from tracker.tui.panes.sheets.canvas import Canvas, Piece, gap
from tracker.views.sheets.blocks import Table, TableLine

_ALWAYS_SHOWN = 2  # Columns, for which a long name is cut.


class _Column(NamedTuple):
    heading: str
    pieces: Sequence[Piece]  # One for each line.
    size: int
    is_of_figures: bool

    def aligned(self, piece: Piece) -> list[Piece]:
        space = gap(self.size - cell_len(piece.text))
        return [space, piece] if self.is_of_figures else [piece, space]


def draw(canvas: Canvas, table: Table) -> None:
    if not table.lines:
        return
    columns = [_column(canvas, table, place) for place in range(len(table.headings))]
    names = _Names(canvas, table, beside=sum(each.size + 1 for each in columns[:_ALWAYS_SHOWN]))
    room = canvas.width - names.whole_size
    first, *further = _bands([each for each in columns if each.size < room], room)
    texts = [each for each in columns if each.size >= room]
    below = [each for band in further for each in band if canvas.cursor is None]
    canvas.add([*names.title(), *_row(first, None, room)])
    for place in range(len(table.lines)):
        canvas.add([*names.of_line(place), *_row(first, place, room)])
        with canvas.further():
            _add_below(canvas, below, place, indent=names.signs + 1)
            for each in (each for each in texts if each.pieces[place].text):
                canvas.add_wrapped(each.heading, each.pieces[place], indent=names.signs + 1)
    for band in further if canvas.cursor else ():
        canvas.add([gap(names.whole_size), *_row(band, None, room)])
        for place in range(len(table.lines)):
            if any(each.pieces[place].text for each in band):
                canvas.add([*names.again(place), *_row(band, place, room)])


def _add_below(canvas: Canvas, columns: Sequence[_Column], place: int, indent: int) -> None:
    """A line's other cells, each after its heading."""
    held = ((each.heading, each.pieces[place].text) for each in columns)
    items = (((f"{heading} ", "dim"), (text, "")) for heading, text in held if text)
    for row in cells.flow(items, canvas.width - indent):
        canvas.rows.append(((" " * indent, ""), *row))


class _Names:
    """The first column of a table, with the signs before it."""

    def __init__(self, canvas: Canvas, table: Table, beside: int) -> None:
        """A long name is cut, to leave so much room `beside` it."""
        self._canvas, self._table = canvas, table
        self._names = [canvas.piece(line.name, _style_of(line)) for line in table.lines]
        sign = max(cell_len(line.sign) for line in table.lines)
        self.signs = sign and sign + 1
        longest = max(cell_len(text) for text in (table.title, *(x.text for x in self._names)))
        self._size = min(longest, max(canvas.width - self.signs - beside, canvas.width // 2))
        self.whole_size = self.signs + self._size

    def _padded(self, sign: Piece, name: Piece) -> list[Piece]:
        cut = self._canvas.cut(name, self._size)
        if cut != name:  # A copy keeps its number.
            cut = name._replace(text=cells.name(name.text, self._size))
        return [sign, cut, gap(self._size - cell_len(cut.text))]

    def title(self) -> list[Piece]:
        return self._padded(gap(self.signs), Piece(self._table.title, "title"))

    def of_line(self, place: int) -> list[Piece]:
        sign = self._table.lines[place].sign
        return self._padded(Piece(sign.ljust(self.signs), "key"), self._names[place])

    def again(self, place: int) -> list[Piece]:
        return self._padded(gap(self.signs), Piece(self._names[place].text, "dim"))


def _style_of(line: TableLine) -> str:
    if line.is_a_heading:
        return "title"
    return "dim" if line.is_idle or not line.name.key else "bold"


def _column(canvas: Canvas, table: Table, place: int) -> _Column:
    pieces, is_of_figures = [], False
    for line in table.lines:
        cell = line.cells[place] if line.cells else None
        pieces.append(canvas.piece(cell, "dim" if line.is_idle else "") if cell else Piece(""))
        is_of_figures = is_of_figures or (cell is not None and cell.field.kind in ("int", "number"))
    size = max(cell_len(text) for text in (table.headings[place], *(x.text for x in pieces)))
    return _Column(table.headings[place], pieces, size, is_of_figures)


def _bands(columns: Sequence[_Column], room: int) -> list[list[_Column]]:
    """Those that stand side by side. There is always one band, for the names."""
    bands: list[list[_Column]] = [[]]
    for column in columns:
        if sum(each.size + 1 for each in (*bands[-1], column)) > room:
            bands.append([])
        bands[-1].append(column)
    return bands


def _row(band: Sequence[_Column], place: int | None, room: int) -> list[Piece]:
    """Of one line, or else of the headings."""
    between = gap(2 if sum(each.size + 2 for each in band) <= room else 1)
    row = []
    for each in band:
        piece = Piece(each.heading, "dim") if place is None else each.pieces[place]
        row += [between, *each.aligned(piece)]
    return row
