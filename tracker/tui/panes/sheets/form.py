"""A form: its blocks with the cursor in one cell, and below them what that cell offers."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from rich.cells import cell_len

from tracker.engine.run.stops import Option
from tracker.tui import cells
from tracker.tui.cells import Pane, Row, Viewport
from tracker.tui.mode import DIGITS
from tracker.tui.panes.sheets import drawing
from tracker.tui.panes.sheets.canvas import Canvas, Cursor, Spot
from tracker.views.sheets.blocks import Block

_MOST_OFFERS = 6  # Rows.


class Offers(NamedTuple):
    options: Sequence[Option] = ()
    picked: int | None = None  # The one that Enter would take.
    are_numbered: bool = False


def drawn(blocks: Sequence[Block], cursor: Cursor, width: int, spaced: bool) -> Canvas:
    canvas = Canvas(width, cursor)
    for block in blocks:
        canvas.rows += [()] if spaced and canvas.rows else []
        drawing.draw(canvas, block)
    return canvas


def pane(
    title: str,
    blocks: Sequence[Block],
    cursor: Cursor,
    offers: Offers,
    go_to: Callable[[Sequence[str]], None],
    view: Viewport,
) -> tuple[Pane, Mapping[str, Spot]]:
    """Also where each cell stands. `go_to` gets the keys of the cells in a row that is clicked."""
    canvas = drawn(blocks, cursor, view.width, spaced=True)
    if len(canvas.rows) + _MOST_OFFERS + 1 > view.height:
        canvas = drawn(blocks, cursor, view.width, spaced=False)
    foot = _offer_rows(offers, view.width, min(_MOST_OFFERS, view.height // 3))
    above = view._replace(height=max(view.height - len(foot), 1))
    row = canvas.spots[cursor.key].row
    above = cells.following(
        above, len(canvas.rows), max(row - 1, 0), min(row + 1, len(canvas.rows) - 1)
    )
    keys: dict[int, list[str]] = {}
    for key, spot in canvas.spots.items():
        keys.setdefault(spot.row, []).append(key)
    made = cells.scrolled(
        title, canvas.rows, above, {y: partial(go_to, x) for y, x in keys.items()}
    )
    return cells.explaining_stand_ins(made._replace(rows=[*made.rows, *foot])), canvas.spots


def _offer_rows(offers: Offers, width: int, most: int) -> list[Row]:
    options, picked = offers.options, offers.picked
    if not options or most < 2:
        return []
    rule = cells.text("─" * width, "faint")
    if not any(each.note for each in options):
        flowed = cells.flow((_label(offers, place, 0) for place in range(len(options))), width)
        if len(flowed) <= most:
            return [rule, *flowed]
    height = most if len(options) <= most else most - 1
    top = cells.window(len(options), height, picked or 0)
    places = range(top, min(top + height, len(options)))
    size = min(max(cell_len(options[place].label) for place in places), width // 2)
    rows = [(*_label(offers, n, size), (f"  {options[n].note}", "dim")) for n in places]
    more = len(options) - len(rows)
    return [
        rule,
        *rows,
        *([cells.text(f"  {more} more: type to narrow them", "dim")] if more else []),
    ]


def _label(offers: Offers, place: int, size: int) -> Row:
    digit = DIGITS[place] if offers.are_numbered and place < len(DIGITS) - 1 else " "
    is_picked, label = place == offers.picked, offers.options[place].label
    sign = "›" if is_picked and not offers.are_numbered else digit
    padded = cells.pad(label, size) if size else label
    return (f"{sign} ", "key"), (padded, "selected" if is_picked else "")
