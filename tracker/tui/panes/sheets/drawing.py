"""Drawing blocks of cells at a width: figures in columns, tables, and a body."""

from collections.abc import Sequence
from itertools import groupby, zip_longest

from rich.cells import cell_len

from tracker.tui.panes.health import health_style
from tracker.tui.panes.sheets import tables
from tracker.tui.panes.sheets.canvas import Canvas, Piece, gap, size_of
from tracker.views.sheets.blocks import Block, Body, Cell, Figures, Limb, Table

_BETWEEN = 3
_MOST_ABREAST = 4
_WIDEST_LIMB = 12  # While it is read.
_ABREAST = 3  # Limbs.


def draw(canvas: Canvas, block: Block) -> None:
    if isinstance(block, Figures):
        _figures(canvas, block.cells)
    elif isinstance(block, Table):
        tables.draw(canvas, block)
    elif isinstance(block, Body):
        for level in block.levels:
            _level(canvas, level)


def _figures(canvas: Canvas, cells: Sequence[Cell]) -> None:
    """Where even two do not fit abreast, each of the long ones has rows of its own."""
    pairs = [(cell.field.title, canvas.piece(cell)) for cell in cells]
    if len(pairs) > 1 and _in_columns(canvas, pairs, fewest=2):
        return
    half = (canvas.width - _BETWEEN + 1) // 2
    for is_long, run in groupby(pairs, lambda pair: cell_len(f"{pair[0]} {pair[1].text}") > half):
        these = list(run)
        if is_long or not _in_columns(canvas, these, fewest=1):
            for label, value in these:
                canvas.add_wrapped(label, value)


def _in_columns(canvas: Canvas, pairs: Sequence[tuple[str, Piece]], fewest: int) -> bool:
    """As many abreast as fit, with each label and each value under the one above."""
    for abreast in range(min(len(pairs), _MOST_ABREAST), fewest - 1, -1):
        columns = [pairs[n::abreast] for n in range(abreast)]
        labels = [max(cell_len(label) for label, _ in column) + 1 for column in columns]
        values = [max(cell_len(value.text) for _, value in column) for column in columns]
        spare = canvas.width - sum(labels) - sum(values)
        between = min(spare // max(abreast - 1, 1), _BETWEEN)
        if between < (_BETWEEN - 1 if abreast > 1 else 0):
            continue
        for first in range(0, len(pairs), abreast):
            row: list[Piece] = []
            for n, (label, value) in enumerate(pairs[first : first + abreast]):
                after = gap(values[n] - cell_len(value.text) + between)
                row += [Piece(label, "dim"), gap(labels[n] - cell_len(label)), value, after]
            canvas.add(row[:-1])
        return True
    return False


def _level(canvas: Canvas, limbs: Sequence[Limb]) -> None:
    """One limb has a row in the middle. Several stand abreast, each with its name on top."""
    size = canvas.width // _ABREAST
    size = size if canvas.cursor else min(size, _WIDEST_LIMB)
    whole = size * _ABREAST
    if len(limbs) == 1:
        for line in _flowed(_items(canvas, limbs[0]), whole):
            canvas.add(_centred(line, whole)[:-1])
        return
    size = size if canvas.cursor or len(limbs) == _ABREAST else size + 2
    columns = []
    for limb in limbs:
        name, *others = _items(canvas, limb)
        pairs = (others[n : n + 2] for n in range(0, len(others), 2))
        lines = [line for x in pairs for line in _flowed(x, size - 1)] if canvas.cursor else others
        columns.append([name, *lines])
    for abreast in zip_longest(*columns, fillvalue=list[Piece]()):
        row = [gap((whole - size * len(limbs)) // 2)]
        for line in abreast:
            row += _centred([canvas.cut(piece, size) for piece in line], size)
        canvas.add(row[:-1])


def _items(canvas: Canvas, limb: Limb) -> list[list[Piece]]:
    name = [Piece(limb.name.replace("-", " "), "title" if canvas.cursor else "dim")]
    if canvas.cursor:
        return [name, *([Piece(f"{x.field.title} ", "dim"), canvas.piece(x)] for x in limb.cells)]
    style = "bold" if limb.share_left == 1 else f"{health_style(min(limb.share_left, 0.5))} bold"
    return [name, [Piece(limb.score, style)], *([Piece(worn)] for worn in limb.worn)]


def _flowed(items: Sequence[list[Piece]], width: int) -> list[list[Piece]]:
    lines: list[list[Piece]] = []
    for item in items:
        if lines and size_of(lines[-1]) + 2 + size_of(item) <= width:
            lines[-1] = [*lines[-1], gap(2), *item]
        else:
            lines.append(item)
    return lines


def _centred(pieces: Sequence[Piece], width: int) -> list[Piece]:
    spare = max(width - size_of(pieces), 0)
    return [gap(spare // 2), *pieces, gap(spare - spare // 2)]
