"""Making a sheet, or editing one, in the layout in which it is read."""

from collections.abc import Sequence

from tracker.commands.forms import sheet_form
from tracker.commands.forms.known_records import Known
from tracker.commands.forms.sheet_form import SheetForm
from tracker.commands.selection import Selection
from tracker.engine.run.stops import Option
from tracker.errors import Refused
from tracker.model.request import Pace, Request
from tracker.session.unfinished import Unfinished
from tracker.tui.mode import FooterKeys
from tracker.tui.modes.action.submitting import submit
from tracker.tui.modes.base import A_SHEETS_FORM, on_key
from tracker.tui.modes.forms.cell_form import CellForm
from tracker.tui.modes.prompt import Choice, ListPrompt, filtered
from tracker.tui.state import ScreenState
from tracker.views.sheets.blocks import Block, cells_to_type
from tracker.views.sheets.sheet import NAME


@on_key("character")
def make(state: ScreenState) -> None:
    state.mode = SheetMode(state, sheet_form.request_to_make(), NAME)


@on_key("set")
def edit(state: ScreenState) -> None:
    state.mode = SheetMode(state, sheet_form.request_to_edit(state.chosen(Selection.MARKED)))


@on_key(A_SHEETS_FORM)
def take_up(state: ScreenState, left: Unfinished) -> None:
    mode = state.mode = SheetMode(state, left.steps[-1], left.cell or "")
    if left.typed and left.typed != mode.cell.text:
        mode.editor.set(left.typed)
    mode.was_brought_back = left.dropped


class SheetMode(CellForm):
    def __init__(self, state: ScreenState, request: Request, key: str = "") -> None:
        session = state.session
        session.library.refresh()
        self._form = SheetForm(
            session.scope, lambda x: session.rehearse(x, Pace.UNATTENDED), request
        )
        self._as_opened, self.was_brought_back = self._form.request, False
        super().__init__(state, key or self._form.first_figure())

    @property
    def title(self) -> str:
        return self._form.title

    @property
    def blocks(self) -> Sequence[Block]:
        return self._form.blocks

    def _known(self) -> dict[Option, Known]:
        return {Option(x.name, x.name, x.note): x for x in self._form.known_for(self.cell)}

    def options(self) -> Sequence[Option]:
        return list(self._known()) or super().options()

    def is_assumed(self, option: Option) -> bool:
        return option not in (known := self._known()) or not known[option].is_an_example

    def take(self, text: str, option: Option | None) -> str:
        if text == self.cell.text:
            return self.cell.key
        known = self._known().get(option) if option else None
        key = self._form.take(self.cell, text, known)
        if known and len(known.record) + bool(known.note) > 1:
            whose = "with an example's figures, not the book's" if known.is_an_example else "in"
            self.state.say(f"Filled {whose}. Type over any, or ↓ goes on to the next row.")
        return key

    def step_on(self) -> None:
        before = self.cell.key
        self.step(1)
        if self._form.is_filled_by(self.cell.key, before):
            self.step(1)

    def key(self, key: str) -> None:
        if key == "/" and self.is_untouched:
            self._find()
        else:
            super().key(key)

    def _find(self) -> None:
        shown = cells_to_type(self.blocks)
        cells = [Choice(x.label or x.field.title, x.text, x.key) for x in shown]
        fitting = filtered([*cells, *(Choice(x.title) for x in self._form.other_fields())])

        def choices(text: str) -> list[Choice]:
            return [
                *fitting(text),
                *([Choice(text, "a field of your own")] if text.strip() else []),
            ]

        def accept(text: str, choice: Choice | None) -> None:
            self.open(
                (choice and choice.value) or self._form.show_field(choice.label if choice else text)
            )

        hint = "a field, or the name of a new one"
        self.state.mode = ListPrompt(self.state, "go to", choices, accept, hint, back=self)

    def finish(self) -> None:
        try:
            request = self._form.finished()
        except Refused:
            self.open(NAME)
            raise
        if self._form.has_work:
            self.close_and(submit, self.state, request)
        else:
            self.close()

    def unfinished(self) -> Unfinished | None:
        if self.is_untouched and not self._form.has_work:
            return None
        return Unfinished([self._form.request], typed=self.editor.text, cell=self.cell.key)

    def drop(self) -> None:
        is_as_it_was = self.was_brought_back and self._form.request is self._as_opened
        self.close()
        self.state.drop(None if is_as_it_was else self.unfinished())

    def own_keys(self) -> FooterKeys:
        return [("/", "find a field")]
