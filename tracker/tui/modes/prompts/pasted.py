"""A pasted stat block, or a dropped file: how it was read, before it comes in."""

import os
from typing import TYPE_CHECKING

from attrs import evolve

from tracker import limits
from tracker.commands.roster import imports
from tracker.errors import Refused
from tracker.model.request import Pace
from tracker.storage import places
from tracker.text import counted
from tracker.tui import cells
from tracker.tui.cells import Pane, Row, Viewport
from tracker.tui.mode import FooterKeys
from tracker.tui.modes.action.submitting import submit
from tracker.tui.modes.reader import Reader
from tracker.tui.panes.sheets import sheet
from tracker.tui.state import ScreenState

if TYPE_CHECKING:
    from tracker.importers import Roster

_MOST_SHOWN = 20
_WIDEST = 100
_STEPS = {"+": 1, "=": 1, "-": -1}


def open_preview(state: ScreenState, text: str) -> None:
    """A terminal pastes the path of a file that is dropped on it."""
    session = state.session
    session.library.refresh()
    if _is_a_path(text.strip()):
        path, options = places.path_of(text.strip()), imports.Options(skip_bad=True)
        found = imports.read(path, session.game, session.library, options)
        state.mode = Preview(state, found, f"in {path.name}", path.stem)
    else:
        found = imports.read_pasted(text, session.game, session.library)
        state.mode = Preview(state, found, "as pasted", found.creatures[0]["name"])


def _is_a_path(text: str) -> bool:
    if not text or "\n" in text or len(text) > limits.LINE:
        return False
    try:
        path = places.path_of(text)
    except Refused:
        return False
    return path.is_absolute() and os.path.exists(path)


class Preview(Reader):
    """It shows the very sheets that Enter would add, from a rehearsal."""

    def __init__(self, state: ScreenState, found: "Roster", where: str, stem: str) -> None:
        super().__init__(state, f"Read as {found.format}", self._page)
        self._found, self._where, self._stem = found, where, stem
        self._copies = 1
        first = evolve(found, creatures=found.creatures[:_MOST_SHOWN])
        self._tried = state.session.rehearse(imports.into_fight(first, where), Pace.UNATTENDED)
        if self._tried.refusal:
            raise self._tried.refusal

    def key(self, key: str) -> None:
        if key == "enter":
            self._add()
        elif key == "l":
            said = imports.into_library(self.state.session.library, self._found, self._stem)
            self.state.say(f"{said.splitlines()[0]} Enter adds to the fight too.")
        elif self._is_one and (key in _STEPS or key in "123456789"):
            self._copies = max(self._copies + _STEPS[key], 1) if key in _STEPS else int(key)
        else:
            super().key(key)

    @property
    def _is_one(self) -> bool:
        return len(self._found.creatures) == 1

    def _add(self) -> None:
        found = self._found
        if self._copies > 1:
            found = evolve(found, creatures=(found.creatures[0] | {"count": self._copies},))
        submit(self.state, imports.into_fight(found, self._where), Pace.ROLL_THE_REST)
        if self.state.mode is self:
            self.close()

    def _page(self, width: int) -> list[Row]:
        width, before = min(width, _WIDEST), self.state.session.encounter
        encounter, game = self._tried.encounter, self.state.session.game
        remarks = imports.remarks(self._found)
        rows = [row for remark in remarks for row in cells.wrapped(remark, width, "warn")]
        newcomers = [who for who in encounter.combatants if who.id not in before.by_id]
        for who in sorted(newcomers, key=lambda who: who.id)[:_MOST_SHOWN]:
            rows += [(), cells.text(cells.cut(who.name, width), "title")]
            rows += sheet.whole(encounter, game, who, width)
        if (more := len(self._found.creatures) - _MOST_SHOWN) > 0:
            rows += [(), cells.text(f"And {more:,} more.", "dim")]
        return rows if rows[0] else rows[1:]

    def pane(self, view: Viewport) -> Pane:
        coming = counted(len(self._found.creatures), "creature")
        if self._copies > 1:
            coming = f"{self._copies} copies"
        return super().pane(view)._replace(title=f"{coming}, read as {self._found.format}")

    def footer(self) -> FooterKeys:
        copies = [("1-9", "copies")] if self._is_one else []
        keys = [("Enter", "into the fight"), ("l", "into the library"), *copies]
        return [*keys, ("j k", "scroll"), ("Esc", "drop it")]
