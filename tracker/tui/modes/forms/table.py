"""The game's tables: reading them, and typing the book's figures over one."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from tracker.commands.forms.table_form import TableForm
from tracker.engine.run.stops import Option
from tracker.errors import Refused
from tracker.packs.tables import Table
from tracker.text import capitalised, counted
from tracker.tui.mode import FooterKeys
from tracker.tui.modes.base import on_key
from tracker.tui.modes.forms.cell_form import CellForm
from tracker.tui.modes.prompt import Choice, picker
from tracker.tui.modes.reader import Reader, page_rows
from tracker.tui.state import ScreenState
from tracker.views import rulebook
from tracker.views.sheets.blocks import Block

if TYPE_CHECKING:
    from tracker.storage.packs.book_tables import Written


@on_key("tables")
def open_tables(state: ScreenState) -> None:
    state.mode = _TablesPage(state, "Tables", page_rows(rulebook.page(state.session.game.pack)))


class _TablesPage(Reader):
    def key(self, key: str) -> None:
        if self.state.keymap.command(key) == "set":
            _pick_a_table(self.state)
        else:
            super().key(key)

    def footer(self) -> FooterKeys:
        return [(self.state.keymap.key("set"), "type in the book's figures"), *super().footer()]


def _pick_a_table(state: ScreenState) -> None:
    """Those with stand-ins come first."""
    if not (tables := state.session.game.pack.tables.values()):
        raise Refused("this game has no tables")
    ours = {table.name: sum(row.stand_in for row in table.rows) for table in tables}
    choices = [
        Choice(
            table.title,
            f"~ {counted(ours[table.name], 'row')}" if ours[table.name] else "",
            table,
        )
        for table in sorted(tables, key=lambda table: not ours[table.name])
    ]

    def open_it(choice: Choice) -> None:
        state.mode = TableMode(state, choice.value)

    state.mode = picker(state, "table to fill in", choices, open_it)


class TableMode(CellForm):
    def __init__(self, state: ScreenState, table: Table) -> None:
        self._form = TableForm(table)
        self._was_dropped = False  # After a second Esc with nothing typed, undo goes further.
        super().__init__(state, self._form.first_figure())

    @property
    def title(self) -> str:
        return f"{capitalised(self._form.table.title)}, as your book has it"

    @property
    def blocks(self) -> Sequence[Block]:
        return self._form.blocks

    def hint(self) -> str:
        if self.cell.is_a_stand_in:
            return "a stand-in: type the book's, even if it is the same"
        return super().hint()

    def take(self, text: str, option: Option | None) -> str:
        return self._form.take(self.cell, text)

    def step_on(self) -> None:
        """From figure to figure, so that a column of them is typed with nothing in between."""
        self.step(1)
        while not self._form.is_a_figure(self.cell) and self.cell.key != self.keys[-1]:
            self.step(1)

    def finish(self) -> None:
        state, session = self.state, self.state.session
        if self._form.has_work:
            written = session.write_table(
                session.game.pack.name, self._form.table.name, self._form.rows
            )
            state.taking_back = partial(self._take_back, written)
            state.say(f"Kept in {written.path}. {state.keymap.key('undo')} takes that back.")
        self.close()

    def _take_back(self, written: "Written") -> None:
        self.state.session.take_back_table(written)
        self._bring_back()
        self.state.say("Taken back. Tab keeps it again, and Esc drops it.")

    def _bring_back(self) -> None:
        self.state.mode = self

    def drop(self) -> None:
        self.close()
        has_work = self._form.has_work or not self.is_untouched
        self.state.drop_for_now(self._bring_back if has_work and not self._was_dropped else None)
        self._was_dropped = True

    def keep(self) -> None:
        self._was_dropped = self._was_dropped and self.is_untouched
        super().keep()
