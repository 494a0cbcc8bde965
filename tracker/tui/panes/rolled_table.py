"""A table that is being rolled on, with the row that came up lit."""

from tracker.packs.tables import Table, TableRow
from tracker.tui import cells
from tracker.tui.cells import Pane, Row, Viewport
from tracker.views.results import marked


def title(table: Table) -> str:
    return f"{table.title[:1].upper()}{table.title[1:]}" + (f", {table.dice}" if table.dice else "")


def pane(table: Table, lit: str, view: Viewport) -> Pane:
    made = cells.scrolled(title(table), rows(table, lit, view.width, view.height), view)
    return made._replace(needs=len(table.rows))


def rows(table: Table, lit: str, width: int, height: int) -> list[Row]:
    """Of one that is too long, those around the row that is lit."""
    place = table.names.index(lit) if lit in table.names else 0
    top = max(0, min(place - height // 2, len(table.rows) - height))
    size = max(len(table.reach(row)) for row in table.rows)
    return [
        cells.cursor_row(
            ((f"{table.reach(row):>{size}}  ", "dim"), (_words(row), "")), width, row.name == lit
        )
        for row in table.rows[top : top + height]
    ]


def _words(row: TableRow) -> str:
    name = str(row.data.get("name", ""))
    said = ": ".join(filter(None, (name, row.means or str(row.data.get("text", "")))))
    return marked(said or str(row.data.get("value", "")), row.stand_in)
