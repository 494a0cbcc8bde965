"""The drawing that goes with a result: marks within rings, or a square of nine cells."""

from itertools import chain, product, repeat
from math import hypot
from string import ascii_uppercase

from tracker.model.picture import Mark, Picture, Ring
from tracker.model.places import ZERO_POINT, Point
from tracker.text import figure, marked
from tracker.tui import cells
from tracker.tui.cells import Pane, Row, Span, Viewport
from tracker.tui.panes.plot import Plot

_SHADES: tuple[Span, ...] = (("▓", "bad"), ("▒", "bad"), ("░", "warn"), ("·", "dim"))
_CENTRE: Span = ("✹", "bad bold")
_TALLEST, _LEAST_OF_A_PLOT, _ROWS_OF_A_SQUARE = 15, 10, 10


def pane(picture: Picture, view: Viewport) -> Pane:
    if picture.cells:
        draw = _square if view.height >= _ROWS_OF_A_SQUARE else _small_square
        return cells.scrolled(picture.caption, draw(picture, view.width), view)
    return cells.scrolled(picture.caption, _rings(picture, view.width, view.height), view)


def rows_needed(picture: Picture) -> tuple[int, int]:
    """At the least, and to be whole."""
    if picture.cells:
        return 3, _ROWS_OF_A_SQUARE
    return _LEAST_OF_A_PLOT, _TALLEST + len(_grouped(picture.marks)) + 1


def rows(picture: Picture, width: int, height: int) -> list[Row]:
    caption = cells.wrapped(picture.caption, width, "title")
    if picture.cells:
        return caption + _square(picture, width)
    return caption + _rings(picture, width, height - len(caption))


def _square(picture: Picture, width: int) -> list[Row]:
    size = max(min((width - 4) // 3, 10), 2)

    def border(left: str, middle: str, right: str) -> Row:
        return cells.text(left + middle.join(["─" * size] * 3) + right, "faint")

    made = [border(*"┌┬┐")]
    for first in (0, 3, 6):
        for line in (0, 1):
            row: Row = (("│", "faint"),)
            for place in range(first, first + 3):
                text, style = _cell_line(picture, place, line)
                row += ((cells.pad(text.center(size), size), style), ("│", "faint"))
            made.append(row)
        made.append(border(*"└┴┘") if first == 6 else border(*"├┼┤"))
    return made


def _small_square(picture: Picture, width: int) -> list[Row]:
    """With no borders, and each cell on one row."""
    spans: list[Span] = []
    for place in range(9):
        (face, style), (words, _) = (_cell_line(picture, place, line) for line in (0, 1))
        spans += [(cells.pad(f"{face.strip('[]')} {words}", (width - 2) // 3), style), (" ", "")]
    return [tuple(spans[first : first + 5]) for first in (0, 6, 12)]


def _cell_line(picture: Picture, place: int, line: int) -> Span:
    lines = picture.cells[place].split("\n") if place < len(picture.cells) else []
    text = lines[line] if line < len(lines) else ""
    if place == picture.lit:
        return f"[{text}]" if line == 0 else text, "selected key"
    return text, "dim" if line else ""


def _rings(picture: Picture, width: int, height: int) -> list[Row]:
    centre = picture.centre or ZERO_POINT
    shaded = list(zip(picture.rings, chain(_SHADES, repeat(_SHADES[-1])), strict=False))
    groups = _grouped(picture.marks)
    keys = ((shade, (_ring_key(ring, picture.unit), "dim")) for ring, shade in shaded)
    legend = cells.flow([(_CENTRE,), *keys], width, gap=1)
    for glyph, marks in groups:
        left = ((f"{glyph} ", "key"), (cells.copies([mark.label for mark in marks]), ""))
        legend.append(cells.spread(left, cells.text(f" {marks[0].note}", "bold"), width))

    reach = max((ring.radius for ring in picture.rings), default=0)
    corners = [Point(centre.x + offset, centre.y + offset) for offset in (-reach, reach)]
    points = [*corners, *(mark.position for mark in picture.marks)]
    plot = Plot(points, width, max(min(height - len(legend), _TALLEST), 7), finest=0.1)
    middle_column, middle_row = plot.cell(centre)
    for column, row in product(range(plot.width), range(plot.height)):
        away = hypot((column - middle_column) / 2, row - middle_row) * plot.scale
        if shade := next((shade for ring, shade in shaded if away <= ring.radius), None):
            plot.ground[column, row] = shade
    plot.label(centre, *_CENTRE)
    for glyph, marks in groups:
        plot.label(marks[0].position, glyph, "key")
    return plot.rows() + legend


def _ring_key(ring: Ring, unit: str) -> str:
    return f"{ring.label} {marked(figure(ring.radius), ring.stand_in)}{unit}"


def _grouped(marks: tuple[Mark, ...]) -> list[tuple[str, list[Mark]]]:
    """Those that stand together and fare alike share a glyph. People come before mere points."""
    together: dict[Mark, list[Mark]] = {}
    for mark in sorted(marks, key=lambda mark: not mark.note):
        together.setdefault(mark._replace(label=""), []).append(mark)
    letters = iter(ascii_uppercase)
    return [(alike.glyph or next(letters, "?"), group) for alike, group in together.items()]
