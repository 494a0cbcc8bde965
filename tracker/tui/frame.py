"""The border and the scrollbar around a pane's rows.

They are rows of text like any other. Textual's own scrollbar is a widget that comes three frames
late, and its borders are slow to paint.
"""

from collections.abc import Sequence

from tracker.text import one_line
from tracker.tui import cells
from tracker.tui.cells import Pane, Row

SIDE = 2  # The columns on each side of the rows: the border, and a space or the scrollbar.
ENDS = 2  # The rows that the border takes.
_AROUND_A_TITLE = len("╭─  ─╮")

_NO_SCROLLBAR, _TRACK, _THUMB = (" ", ""), (" ", "scrollbar"), ("█", "scrollbar")


def around(pane: Pane, rows: Sequence[Row], width: int, ink: str) -> list[Row]:
    """`rows` fill the inside of a pane that is `width` wide with its frame."""
    thumb = thumb_of(pane, len(rows))
    track = _TRACK if thumb else _NO_SCROLLBAR
    between = [
        (("│", ink), (" ", ""), *row, _THUMB if y in thumb else track, ("│", ink))
        for y, row in enumerate(rows)
    ]
    title, after_it = _label(pane.title, width)
    note, before_it = _label(pane.note, width)
    caption = f" {one_line(pane.caption)} " if pane.caption else ""
    spare = len(after_it) - cells.width(cells.text(caption)) - 1
    upper: Row = (("╭─", ink), (title, "title"), (f"{after_it}╮", ink))
    if caption and spare > 0:
        upper = (*upper[:2], ("─" * spare, ink), (caption, "dim"), ("─╮", ink))
    lower = ((f"╰{before_it}", ink), (note, "dim"), ("─╯", ink))
    return [upper, *between, lower]


def _label(words: str, width: int) -> tuple[str, str]:
    """The words as they stand on a border, and the line that fills the rest of it."""
    words = cells.cut(one_line(words), width - _AROUND_A_TITLE)
    label = f" {words} " if words else ""
    return label, "─" * (width - len("╭─╮") - cells.width(cells.text(label)))


def thumb_of(pane: Pane, height: int) -> range:
    """The rows that it covers, if the pane scrolls. It touches an end only at that end."""
    if not pane.last_top:
        return range(0)
    length = max(1, min(height * height // (height + pane.last_top), height - 2))
    travel = height - length
    start = round(travel * min(pane.top, pane.last_top) / pane.last_top)
    if 0 < pane.top < pane.last_top and travel > 1:
        start = max(1, min(start, travel - 1))
    return range(start, start + length)


def top_with_thumb_at(pane: Pane, height: int, start: int) -> int:
    travel = max(height - len(thumb_of(pane, height)), 1)
    return round(pane.last_top * max(0, min(start, travel)) / travel)
