"""The keys of any form: Enter goes on to the next cell, Tab finishes, and Esc drops it."""

from collections.abc import Mapping, Sequence

from tracker.engine.run.stops import Option, options_of
from tracker.errors import Refused
from tracker.text import key_of, one_line
from tracker.tui import cells
from tracker.tui.cells import Pane, Row, Viewport
from tracker.tui.mode import (
    DIGITS,
    NEW_LINE,
    Editor,
    FooterKeys,
    HintedPrompt,
    Mode,
    Place,
    PromptRow,
    does_nothing,
)
from tracker.tui.modes.base import ClosingMode
from tracker.tui.modes.help import open_help_from
from tracker.tui.panes.sheets import form as form_pane
from tracker.tui.panes.sheets.canvas import Cursor, Spot
from tracker.tui.panes.sheets.form import Offers
from tracker.tui.state import ScreenState
from tracker.views.sheets.blocks import Block, Cell, cells_to_type

_ACROSS = {"right": 1, "left": -1, "shift+tab": -1}
_DOWN = {"down": 1, "up": -1, "pagedown": 10, "pageup": -10}


class CellForm(ClosingMode):
    """The cell under the cursor is typed in the prompt's line, and shows in its place as well."""

    place = Place.FORM

    def __init__(self, state: ScreenState, key: str, back: Mode | None = None) -> None:
        super().__init__(state, back)
        self._spots: Mapping[str, Spot] = {}
        self.open(key)

    # What a kind of form says

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def blocks(self) -> Sequence[Block]:
        raise NotImplementedError

    def take(self, text: str, option: Option | None) -> str:
        """Put it in the cell under the cursor, or refuse it. Returns the key that this then has."""
        raise NotImplementedError

    def finish(self) -> None:
        raise NotImplementedError

    def drop(self) -> None:
        raise NotImplementedError

    def options(self) -> Sequence[Option]:
        """For the cell under the cursor. A text that names none of them may still be taken."""
        field = self.cell.field
        return options_of(field) or [Option(word, word, note) for word, note in field.notes]

    def is_assumed(self, option: Option) -> bool:
        """Whether its first letters are enough, with no arrow."""
        return True

    # The cursor

    @property
    def keys(self) -> list[str]:
        return [cell.key for cell in cells_to_type(self.blocks)]

    def open(self, key: str) -> None:
        """The first cell, if there is none of this key."""
        every = cells_to_type(self.blocks)
        self.cell: Cell = next((cell for cell in every if cell.key == key), every[0])
        self.editor, self._picked = Editor(self.cell.text, replace=True), 0

    @property
    def is_untouched(self) -> bool:
        return self.editor.text == self.cell.text and self.editor.is_all_selected

    def keep(self) -> None:
        """What is refused stays in the prompt, with the reason."""
        if self.is_untouched:
            return
        offers, place = self._offers(), self.keys.index(self.cell.key)
        option = None if offers.picked is None else offers.options[offers.picked]
        try:
            key = self.take(option.value if option else self.editor.text.strip(), option)
        except Refused:
            self.editor.select_all()  # So that the next digits are not added to the refused ones.
            raise
        self.open(key if key in self.keys else self.keys[min(place, len(self.keys) - 1)])

    def step(self, by: int) -> None:
        keys = self.keys
        self.open(keys[max(min(keys.index(self.cell.key) + by, len(keys) - 1), 0)])

    def go_on(self) -> None:
        """After the last cell, it is finished."""
        self.keep()
        if self.cell.key == self.keys[-1]:
            self.finish()
        else:
            self.step_on()

    def step_on(self) -> None:
        self.step(1)

    def _step_down(self, by: int, here: Spot) -> None:
        """To the nearest cell of the next row that has any."""
        spots = {key: spot for key, spot in self._spots.items() if key in self.keys}
        rows = sorted({here.row, *(spot.row for spot in spots.values())})
        row = rows[max(min(rows.index(here.row) + by, len(rows) - 1), 0)]
        if row != here.row:
            abreast = (key for key, spot in spots.items() if spot.row == row)
            self.open(min(abreast, key=lambda key: abs(spots[key].column - here.column)))

    def _click(self, keys: Sequence[str]) -> None:
        """Again, for the next cell of that row."""
        self.keep()
        place = keys.index(self.cell.key) + 1 if self.cell.key in keys else 0
        self.open(keys[place % len(keys)])

    # Keys

    def key(self, key: str) -> None:
        offers = self._offers()
        if key == "escape":
            self.drop()
        elif key == "enter":
            self.go_on()
        elif key == "tab":
            self.keep()
            self.finish()
        elif key == "?" and self.is_untouched:
            open_help_from(self.state, self, "In a form")
        elif key in ("up", "down") and len(offers.options) > 1 and not offers.are_numbered:
            self._picked = (self._picked + _DOWN[key]) % len(offers.options)
        elif key in _DOWN:
            here = self._spots.get(self.cell.key, Spot(0, 0))
            self.keep()
            self._step_down(_DOWN[key], here)
        elif key in _ACROSS and self._leaves_the_cell(key):
            self.keep()
            self.step(_ACROSS[key])
        else:
            self._edit(key)

    def _leaves_the_cell(self, key: str) -> bool:
        """Within a text that is being edited, an arrow moves there."""
        edge = len(self.editor.text) if _ACROSS[key] > 0 else 0
        return (
            self.is_untouched or key == "shift+tab" or tuple(self.editor.selection) == (edge, edge)
        )

    def _edit(self, key: str) -> None:
        self._picked = 0
        if key == NEW_LINE and self._takes_lines:
            self.state.typing.type_into(self.editor, "\n")
        elif not self.state.typing.edit(self.editor, key):
            raise does_nothing(key, "here: Enter goes on, Tab finishes, and Esc drops it")

    @property
    def _takes_lines(self) -> bool:
        return self.cell.key == "notes"

    def paste(self, text: str) -> None:
        self.state.typing.type_into(
            self.editor, text if self._takes_lines else one_line(text).strip()
        )

    def _offers(self) -> Offers:
        """A digit picks an option, and so do its first letters."""
        options, text = self.options(), self.editor.text.strip()
        if self.is_untouched or not text or not options:
            return Offers(options, are_numbered=True)
        held = [each for each in options if key_of(text) in key_of(each.label)]
        if named := [each for each in held if key_of(each.label) == key_of(text)]:
            return Offers(named, 0)
        if text in DIGITS[: min(len(options), len(DIGITS) - 1)]:
            return Offers(options, DIGITS.index(text), are_numbered=True)
        assumed = filter(self.is_assumed, held)
        begun = [each for each in assumed if key_of(each.label).startswith(key_of(text))]
        own = [Option(text, text, "as typed")] if self.cell.field.kind == "text" else []
        fitting = [*begun, *own, *(each for each in held if each not in begun)]
        return Offers(fitting, self._picked) if fitting else Offers(options, are_numbered=True)

    # What it shows

    def pane(self, view: Viewport) -> Pane:
        cursor = Cursor(self.cell.key, self.editor.text)
        made, self._spots = form_pane.pane(
            self.title, self.blocks, cursor, self._offers(), self._click, view
        )
        return made

    def _label(self, width: int) -> Row:
        return cells.text(
            f" {cells.cut_within(self.cell.label or self.cell.field.title, width // 2)} ▸ ", "key"
        )

    def hint(self) -> str:
        field = self.cell.field
        wants = "" if field.kind in ("text", "choice", "flag") else field.wants
        if field.rolled:
            wants = "a number, or dice"
        unit = f"in {field.unit}" if field.unit else ""
        usual = f"{self.cell.implied} unless you say" if self.cell.implied else ""
        return "; ".join(filter(None, (field.means, unit or wants, usual)))

    def _hinted(self, width: int) -> HintedPrompt:
        return HintedPrompt(self._label(width), self.editor, self.hint(), gap=3)

    def prompt(self, width: int) -> PromptRow:
        return self._hinted(width).row(width)

    def notice(self, width: int) -> list[Row]:
        return self._hinted(width).rows_above(width)

    def own_keys(self) -> FooterKeys:
        return []

    def footer(self) -> FooterKeys:
        keys = [("Enter", "next cell"), ("arrows", "move"), *self.own_keys()]
        keys += [(NEW_LINE, "new line")] if self._takes_lines else []
        return [*keys, ("End", "edit"), ("?", "help"), ("Tab", "done"), ("Esc", "drop")]
