"""Adding a character field by field, for a GM who does not know the game's keys."""

from functools import partial

from rich.cells import cell_len

from tracker.commands.roster.character_form import CharacterForm
from tracker.model.request import Pace
from tracker.tui import cells
from tracker.tui.cells import Pane, Row, Viewport
from tracker.tui.mode import Editor, FooterKeys, Place
from tracker.tui.modes.action.submitting import submit
from tracker.tui.modes.base import on_key
from tracker.tui.modes.prompt import Prompt
from tracker.tui.state import ScreenState


@on_key("character")
def open_form(state: ScreenState) -> None:
    state.mode = FormMode(state)


class FormMode(Prompt):
    def __init__(self, state: ScreenState) -> None:
        self._form, self._at = CharacterForm(state.session.game.pack), 0
        super().__init__(state, "", self._add)
        self.place = Place.ACROSS
        self._open(0)

    def _open(self, place: int) -> None:
        blanks = self._form.blanks()
        self._at = max(min(place, len(blanks) - 1), 0)
        blank = blanks[self._at]
        self.label, self.hint = blank.label.strip(), blank.hint
        self.editor = Editor(self._form.values.get(blank.key, ""), replace=True)

    def _keep(self) -> None:
        """What is refused stays in the prompt, with the reason."""
        form = self._form.filled(self._form.blanks()[self._at].key, self.editor.text.strip())
        if refusal := self.state.session.rehearse(form.request(), Pace.UNATTENDED).refusal:
            raise refusal
        self._form = form

    def _go_to(self, place: int) -> None:
        self._keep()
        self._open(place)

    def _add(self, text: str) -> None:
        self._keep()
        submit(self.state, self._form.request())

    def key(self, key: str) -> None:
        if key in ("enter", "down", "up"):
            self._keep()
            if key == "enter" and self._at == len(self._form.blanks()) - 1:
                self.submit()
            else:
                self._open(self._at + (-1 if key == "up" else 1))
        elif key == "tab":
            self.submit()
        else:
            super().key(key)

    def pane(self, view: Viewport) -> Pane:
        blanks = self._form.blanks()
        label_width = max(cell_len(blank.label) for blank in blanks) + 2
        rows: list[Row] = []
        for place, blank in enumerate(blanks):
            here = place == self._at
            text = self.editor.text if here else self._form.values.get(blank.key, "")
            value = (text, "bold") if text else (blank.hint, "assumed")
            row = ((cells.pad(blank.label, label_width), ""), value)
            rows.append(cells.cursor_row(row, view.width, here))
        clicks = {place: partial(self._go_to, place) for place in range(len(rows))}
        view = cells.following(view, len(rows), self._at, self._at + 1)
        return cells.scrolled("A new character", rows, view, clicks)

    def pane_owner(self) -> "FormMode":
        return self

    def footer(self) -> FooterKeys:
        return [("Enter", "next field"), ("↑↓", "move"), ("Tab", "add now"), ("Esc", "drop it")]
