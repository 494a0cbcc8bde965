"""Reading and searching the log, and picking an entry to correct."""

from collections.abc import Sequence
from functools import partial

from tracker.errors import Refused, quoted
from tracker.model.log import Entry, next_id
from tracker.tui import cells
from tracker.tui.cells import Pane, Row, Viewport
from tracker.tui.mode import FooterKeys, Place, does_nothing, moved
from tracker.tui.modes import reader
from tracker.tui.modes.action import correcting
from tracker.tui.modes.base import ClosingMode, on_key
from tracker.tui.modes.prompt import Prompt
from tracker.tui.panes import log as log_pane
from tracker.tui.state import ScreenState
from tracker.views import entries

_ROWS_OF_TEXT = 4


@on_key("log")
def open_log(state: ScreenState) -> None:
    if not len(state.session.log):
        raise Refused("the log is empty so far")
    state.mode = LogReader(state)


class LogReader(ClosingMode):
    """It has a line for each entry, and reads from the save only those in sight."""

    place = Place.PAGE

    def __init__(self, state: ScreenState) -> None:
        super().__init__(state)
        self._log = state.session.log
        self._words = ""
        self._page = 0  # In entries.
        self._list(range(len(self._log)))

    def _list(self, indexes: Sequence[int]) -> None:
        self._listed = indexes
        self._cursor, self._top = len(indexes) - 1, 0

    @property
    def _entry(self) -> Entry:
        return self._log[self._listed[self._cursor]]

    def key(self, key: str) -> None:
        state = self.state
        if key == "/":
            state.mode = Prompt(state, "search", self._search, "Enter alone shows all", back=self)
        elif key == "enter":
            self._open(self._entry)
        elif key == "escape" and self._words:
            self._search("")
        elif key in ("escape", "q") or state.keymap.command(key) == "log":
            self.close()
        elif key == "e":
            correcting.reopen(state, self._entry)
        elif key in ("x", "delete"):
            correcting.erase(state, self._entry)
        elif (cursor := moved(key, self._cursor, len(self._listed), self._page)) is None:
            raise does_nothing(key, "in the log: Esc closes it")
        else:
            self._cursor = cursor

    def _open(self, entry: Entry) -> None:
        facts = (f"Entry {entry.id}", f"round {entry.round}", entry.time.replace("T", " "))
        title = " · ".join(filter(None, (*facts, entries.fate(entry))))
        reader.open_entry(self.state, entry, title, back=self)

    def _search(self, words: str) -> None:
        found = self._log.search(words) if words else range(len(self._log))
        if not found:
            raise Refused(f"no entry holds {quoted(words)}")
        self._words = words
        self._list(found)

    def _click(self, place: int) -> None:
        if self._cursor == place:
            self.key("enter")
        self._cursor = place

    def _row(self, place: int, width: int) -> Row:
        entry, digits = self._log[self._listed[place]], len(str(next_id(self._log)))
        row = log_pane.entry_row(entry, width - 2, f"{entry.id:>{digits}}  r{entry.round:<3}")
        return cells.cursor_row(row, width, place == self._cursor)

    def pane(self, view: Viewport) -> Pane:
        """Under the list stands all that the entry at the cursor says."""
        count, height = len(self._listed), max(view.height - _ROWS_OF_TEXT - 1, 1)
        listing = view._replace(height=height, top=self._top if view.follows_keys else view.top)
        self._top, self._page = cells.following(listing, count, self._cursor).top, height - 1
        places = range(self._top, min(self._top + height, count))
        rows = [self._row(place, view.width) for place in places]
        rows += [()] * (height - len(rows)) + [cells.text("─" * view.width, "faint")]
        text = cells.wrapped(self._entry.text, view.width)
        if len(text) > _ROWS_OF_TEXT:
            text[_ROWS_OF_TEXT - 1 :] = [cells.text("… Enter opens it.", "dim")]
        return Pane(
            f"Log: {self._words}" if self._words else "Log",
            rows + text,
            note=f"{self._cursor + 1} of {count}",
            top=self._top,
            last_top=max(count - height, 0),
            clicks={y: partial(self._click, place) for y, place in enumerate(places)},
        )

    def footer(self) -> FooterKeys:
        return [
            ("j k", "move"),
            ("Enter", "open"),
            ("e", "correct"),
            ("x", "erase"),
            ("/", "search"),
            ("Esc", "close"),
        ]
