"""Reading and searching the log, and picking an entry to correct."""

from collections.abc import Sequence
from functools import partial

from tracker.errors import Refused, quoted
from tracker.model.log import Entry, next_id
from tracker.tui import cells
from tracker.tui.cells import ListedRow, Pane, Viewport
from tracker.tui.mode import FooterKeys, Place, does_nothing, moved
from tracker.tui.modes import reader
from tracker.tui.modes.action import correcting
from tracker.tui.modes.base import ClosingMode, on_key
from tracker.tui.modes.prompt import Prompt
from tracker.tui.panes import log as log_pane
from tracker.tui.state import ScreenState
from tracker.views import entries


@on_key("log")
def open_log(state: ScreenState) -> None:
    if not len(state.session.log):
        raise Refused("the log is empty so far")
    state.mode = LogReader(state)


class LogReader(ClosingMode):
    """It scrolls by entries, and reads from the save only those in sight."""

    place = Place.PAGE

    def __init__(self, state: ScreenState) -> None:
        super().__init__(state)
        self._log = state.session.log
        self._words = ""
        self._page = 0  # In entries.
        self._list(range(len(self._log)))

    def _list(self, indexes: Sequence[int]) -> None:
        self._listed = indexes
        self._cursor = self._bottom = len(indexes) - 1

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

    def _rows(self, place: int, width: int) -> list[ListedRow]:
        entry, digits = self._log[self._listed[place]], len(str(next_id(self._log)))
        lead = f"{entry.id:>{digits}}  r{entry.round:<3}"
        rows = log_pane.entry_rows(entry, width - 2, lead=lead)
        return [ListedRow(place, cells.cursor_row(x, width, place == self._cursor)) for x in rows]

    def _filled(self, places: range, width: int, height: int) -> list[ListedRow]:
        """The rows of the first of these entries that fill the height. The last may stick out."""
        rows: list[ListedRow] = []
        for place in places:
            rows += self._rows(place, width)
            if len(rows) >= height:
                break
        return sorted(rows, key=lambda each: each.place)

    def _rows_around_cursor(self, width: int, height: int) -> list[ListedRow]:
        self._bottom = min(max(self._bottom, self._cursor), self._cursor + height)
        while True:  # Scroll up until all of the entry under the cursor is in sight.
            rows = self._filled(range(self._bottom, -1, -1), width, height)
            first_whole = rows[0].place + 1 if len(rows) > height else rows[0].place
            if self._bottom <= self._cursor or first_whole <= self._cursor:
                return rows[:height] if rows[0].place == self._cursor else rows[-height:]
            self._bottom -= 1

    def pane(self, view: Viewport) -> Pane:
        count = len(self._listed)
        if view.follows_keys:
            rows = self._rows_around_cursor(view.width, view.height)
        else:
            downward = range(min(view.top, count - 1), count)
            rows = self._filled(downward, view.width, view.height)[: view.height]
            self._bottom = rows[-1].place
        top = rows[0].place
        self._page = rows[-1].place - top
        return Pane(
            f"Log: {self._words}" if self._words else "Log",
            [each.row for each in rows],
            note=f"{self._cursor + 1} of {count}",
            top=top,
            last_top=top + count - 1 - rows[-1].place,
            clicks={y: partial(self._click, each.place) for y, each in enumerate(rows)},
        )

    def footer(self) -> FooterKeys:
        return [
            ("j k", "move"),
            ("Enter", "stack and rolls"),
            ("e", "correct"),
            ("x", "erase"),
            ("/", "search"),
            ("Esc", "close"),
        ]
