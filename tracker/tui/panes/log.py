"""The log's latest entries, a line for each."""

from itertools import islice

from tracker.model.log import Entry, latest_first
from tracker.tui import cells
from tracker.tui.cells import Pane, Row, Viewport
from tracker.tui.state import ScreenState
from tracker.views import entries, results

_MOST_RECENT = 60
_MOST_UNSAID = 4


def entry_row(entry: Entry, width: int, lead: str, style: str = "") -> Row:
    """One line, however much it has to say. `lead` stands before it."""
    fate = f"({entries.fate(entry)}) " if entries.fate(entry) else ""
    style = "dim struck" if entry.undone or entry.erased else style
    return cells.fit(((lead, "dim"), (fate + results.in_a_line(entry), style)), width)


def recent(state: ScreenState, view: Viewport) -> Pane:
    rows: list[Row] = []
    for entry in islice(latest_first(state.session.log), _MOST_RECENT):
        if rows and (entry.only_passes_the_turn or entry.kind in ("place", "face")):
            continue  # These would crowd out what happened.
        rows.insert(0, entry_row(entry, view.width, _round_of(entry), "dim" if rows else ""))
        if len(rows) >= view.height:
            break
    note = f"{state.keymap.key('log')}: open" if rows else ""
    return Pane("Log", rows, note, click_elsewhere=state.click("log"))


def left_unsaid(state: ScreenState, line_width: int, width: int) -> list[Row]:
    """What neither the latest entry's line nor its result shows. It stands above the prompt."""
    log = state.session.log
    if not len(log) or (entry := log[len(log) - 1]).undone:
        return []
    is_whole = (
        cells.plain(entry_row(entry, line_width, _round_of(entry))).rstrip().endswith(entry.story)
    )
    text = entry.hints if is_whole or (entry.verdict and entry.actor_name) else entry.text
    rows = cells.wrapped(text, width - 1, indent=1) if text else []
    if len(rows) > _MOST_UNSAID:
        rows[_MOST_UNSAID - 1 :] = [cells.text(f" … {state.keymap.key('log')} has it all.", "dim")]
    return [cells.fit(row, width) for row in rows]


def _round_of(entry: Entry) -> str:
    return f"{entry.round:<3}"
