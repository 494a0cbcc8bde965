"""A table that is being rolled on, with the row that came up lit."""

from tracker.packs.tables import ROLL, Table, TableRow
from tracker.text import capitalised, marked
from tracker.tui import cells
from tracker.tui.cells import Pane, Row, Viewport


def title(table: Table) -> str:
    return capitalised(table.title) + (f", {table.dice}" if table.dice else "")


def pane(table: Table, lit: str, view: Viewport) -> Pane:
    made = cells.scrolled(title(table), rows(table, lit, view.width, view.height), view)
    is_cut = len(rows(table, lit, view.width, view.height + 1)) > view.height
    return made._replace(note=f"more: it has {len(table.rows)} rows" if is_cut else "")


def rows(table: Table, lit: str, width: int, height: int) -> list[Row]:
    """Of one that is too long, those around the row that is lit. That one is shown whole."""
    size = max(len(table.reach(row)) for row in table.rows)
    made: list[Row] = []
    first = last = 0
    for row in table.rows:
        reach, is_lit = f"{table.reach(row):>{size}}  ", row.name == lit
        words = cells.wrap(_words(row), width - len(reach) - 2) if is_lit else [_words(row)]
        first, last = (len(made), len(made) + len(words) - 1) if is_lit else (first, last)
        made.append(cells.cursor_row(((reach, "dim"), (words[0], "")), width, is_lit))
        margin = " " * (len(reach) + 2)
        made += [cells.fit(cells.text(margin + more), width, "selected") for more in words[1:]]
    top = cells.window(len(made), height, first, last, top=max(first - height // 2, 0))
    return made[top : top + height]


def _words(row: TableRow) -> str:
    name = str(row.data.get("name", ""))
    said = ": ".join(filter(None, (name, row.means or str(row.data.get("text", "")))))
    return marked(said or str(row.data.get("value", "")), row.stands_in_for(ROLL))
