"""The log's latest lines."""

from itertools import islice

from tracker.model.log import Entry, latest_first
from tracker.tui import cells
from tracker.tui.cells import Pane, Row, Viewport
from tracker.tui.state import ScreenState
from tracker.views import entries

_MOST_RECENT = 60


def entry_rows(entry: Entry, width: int, style: str = "", lead: str = "") -> list[Row]:
    """`lead` stands before the first row. By default it is the round."""
    lead = lead or f"{entry.round:<3}"
    if entry.undone or entry.erased:
        style = "dim struck"
    first, *rest = cells.wrap(entries.text_with_fate(entry), width - len(lead))
    margin = (" " * len(lead), "dim")
    return [((lead, "dim"), (first, style)), *((margin, (line, style)) for line in rest)]


def recent(state: ScreenState, view: Viewport) -> Pane:
    rows: list[Row] = []
    note = ""
    for entry in islice(latest_first(state.session.log), _MOST_RECENT):
        if rows and (entry.only_passes_the_turn or entry.kind in ("place", "face")):
            continue  # These would crowd out what happened.
        own = entry_rows(entry, view.width, "dim" if rows else "")
        if not rows and len(own) > view.height:
            note, own = f"{state.keymap.key('log')}: more", own[: view.height]
        rows[:0] = own
        if len(rows) >= view.height:
            break
    return Pane("Log", rows[-view.height :], note, click_elsewhere=state.click("log"))
