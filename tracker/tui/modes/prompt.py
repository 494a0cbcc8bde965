"""A line to type, perhaps with a list to pick from. What is refused stays, with the reason."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice, zip_longest
from typing import Any, NamedTuple

from rich.cells import cell_len

from tracker import limits
from tracker.engine.game.bestiary import Article
from tracker.engine.run.resolution import Resolution
from tracker.errors import Refused
from tracker.tui import cells
from tracker.tui.cells import Pane, Row, Viewport
from tracker.tui.mode import (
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
from tracker.tui.panes.articles import article_rows
from tracker.tui.state import ScreenState

Accept = Callable[[str], None]  # It is given what was typed, and may refuse it.
Hint = str | Callable[[str], str]

_NOTE_ROWS = 2
_HINT_ROWS = 3
_MOST_PREVIEWED = 8
_WIDEST_LIST = 44  # Beside a text.
_PAGES = {"pagedown": 1, "pageup": -1}
_LIST_STEPS = {"down": 1, "tab": 1, "up": -1, "shift+tab": -1, "pagedown": 10, "pageup": -10}


class Choice(NamedTuple):
    label: str
    note: str = ""
    value: Any = None
    article: Callable[[], Article] | None = None  # To be read beside the list.


def filtered(choices: Sequence[Choice]) -> Callable[[str], list[Choice]]:
    """Those whose label begins with the text come first, then those that hold it anywhere."""

    def fitting(text: str) -> list[Choice]:
        word = text.strip().casefold()
        held = [choice for choice in choices if word in f"{choice.label} {choice.note}".casefold()]
        return sorted(held, key=lambda choice: not choice.label.casefold().startswith(word))

    return fitting


class Prompt(ClosingMode):
    comes_back_at_undo = True  # After Esc, if it held several words of prose.

    def __init__(
        self,
        state: ScreenState,
        label: str,
        accept: Accept,
        hint: Hint = "",
        editor: Editor | None = None,
        back: Mode | None = None,
        takes_lines: bool = False,
    ) -> None:
        """`takes_lines` says whether the text may have line breaks."""
        super().__init__(state, back)
        self.label, self.hint, self.editor = label, hint, editor or Editor()
        self._accept, self.takes_lines, self.place = accept, takes_lines, self.back.place
        self._as_dropped = ""
        self.takes_stat_block = False  # Then several pasted lines go to the mode behind it.
        self.refresh()

    def refresh(self) -> None:
        """After the text has changed."""

    def key(self, key: str) -> None:
        before = self.editor.text
        if key == "escape":
            self._drop()
        elif key == "enter":
            self.submit()
        elif key == NEW_LINE and self.takes_lines:
            self.state.typing.type_into(self.editor, "\n")
        elif not self.state.typing.edit(self.editor, key):
            raise does_nothing(key, "here: Enter does it, and Esc drops it")
        elif self.editor.text != before:
            self.refresh()

    def _drop(self) -> None:
        """Undo brings back a text of several words, once."""
        self.close()
        is_prose = self.takes_lines and self.comes_back_at_undo and " " in self.editor.text.strip()
        if is_prose and self.back is self.state.main and self.editor.text != self._as_dropped:
            self._as_dropped = self.editor.text
            self.state.drop_for_now(self._bring_back)

    def _bring_back(self) -> None:
        self.state.mode = self

    def paste(self, text: str) -> None:
        text = text.strip("\r\n")
        if len(text.splitlines()) > 1 and self.takes_stat_block:
            self.back.paste(text)
            return
        if len(text.splitlines()) > 1 and not self.takes_lines:
            raise Refused("that is several lines, and this takes one: paste commands after :")
        self.state.typing.type_into(self.editor, text)
        self.refresh()

    def submit(self) -> None:
        self.close_and(self._accept, self.editor.text.strip())

    # What it shows

    def _hinted(self, width: int) -> HintedPrompt:
        label = cells.cut(f" {self.label}", width // 2) + ("" if self.label == ":" else " ▸ ")
        hint = self.hint if isinstance(self.hint, str) else self.hint(self.editor.text)
        return HintedPrompt(cells.text(label, "key"), self.editor, hint, gap=3)

    def prompt(self, width: int) -> PromptRow:
        return self._hinted(width).row(width)

    def notice(self, width: int) -> list[Row]:
        """Paragraphs as they will read, and a hint that has no room beside the text."""
        hinted, text = self._hinted(width), self.editor.text
        is_too_long = not hinted._replace(hint="").has_room(width)
        rows = []
        if self.takes_lines and ("\n" in text or is_too_long):
            rows = cells.wrapped(text, width - 2, indent=1)[-_MOST_PREVIEWED:]
        return rows + hinted.rows_above(width, _HINT_ROWS)

    def pane(self, view: Viewport) -> Pane:
        return self.back.pane(view)._replace(clicks={})

    def pane_owner(self) -> Mode:
        return self.back.pane_owner()

    def resolution(self) -> Resolution | None:
        return self.back.resolution()

    def footer(self) -> FooterKeys:
        keys = [(NEW_LINE, "new line")] if self.takes_lines else []
        return [*keys, ("Enter", "do it"), ("Esc", "drop it")]


class ListPrompt(Prompt):
    """Its list follows the text. `accept` gets the text, and the choice under the cursor if any."""

    def __init__(
        self,
        state: ScreenState,
        label: str,
        choices: Callable[[str], Sequence[Choice]],
        accept: Callable[[str, Choice | None], None],
        hint: Hint = "",
        back: Mode | None = None,
    ) -> None:
        self._choices_for = choices
        super().__init__(state, label, lambda x: accept(x, self._chosen), hint=hint, back=back)
        self._has_articles = any(choice.article for choice in self.choices)
        self.place = Place.PAGE if self._has_articles or self.place is Place.PAGE else Place.ACROSS

    @property
    def _chosen(self) -> Choice | None:
        return self.choices[self.cursor] if self.choices else None

    def refresh(self) -> None:
        self.choices = self._choices_for(self.editor.text)
        self.cursor = self._pages_read = 0

    def key(self, key: str) -> None:
        if key in _PAGES and self._has_articles:
            self._pages_read = max(self._pages_read + _PAGES[key], 0)
        elif key in _LIST_STEPS and self.choices:
            self._pages_read = 0
            self.cursor = (self.cursor + _LIST_STEPS[key]) % len(self.choices)
        else:
            super().key(key)

    def _click(self, place: int) -> None:
        self.cursor = place
        self.submit()

    def pane(self, view: Viewport) -> Pane:
        if (chosen := self._chosen) is None:
            return Pane(self.label, [cells.text("Nothing fits that.", "dim")])
        if not self._has_articles:
            return self._list(chosen, view)
        width, page = min(view.width * 2 // 5, _WIDEST_LIST), max(view.height - 1, 1)
        listed = self._list(chosen, view._replace(width=width))
        text = article_rows(chosen.article(), view.width - width - 3) if chosen.article else []
        self._pages_read = min(self._pages_read, max(len(text) - 2, 0) // page)
        text = text[self._pages_read * page :]
        pairs = islice(zip_longest(listed.rows, text, fillvalue=()), view.height)
        rows = [(*cells.fit(left, width), (" │ ", "faint"), *right) for left, right in pairs]
        return listed._replace(
            rows=rows, note="PgDn: more" if len(text) > view.height else listed.note
        )

    def _list(self, chosen: Choice, view: Viewport) -> Pane:
        """Only the rows in sight are made. A note that is cut is given whole at the foot."""
        width, height, count = view.width, max(view.height - _NOTE_ROWS - 1, 1), len(self.choices)
        top = cells.following(view._replace(height=height), count, self.cursor).top
        shown = self.choices[top : top + height]
        label_width = width - 2
        if any(choice.note for choice in shown):
            most = width * 2 // 3 if chosen.article else width // 2
            most = max(most, width - 4 - max(cell_len(choice.note) for choice in shown))
            label_width = min(max(cell_len(choice.label) for choice in shown), most) + 2
        rows = []
        for place, choice in enumerate(shown, top):
            label = cells.name(choice.label, label_width - 1) + " "
            row = ((label, ""), (choice.note, "dim"))
            rows.append(cells.cursor_row(row, width, place == self.cursor))
        clicks = {y: partial(self._click, top + y) for y in range(len(rows))}
        if 2 + label_width + cell_len(chosen.note) > width:
            whole = cells.wrapped_to(" ".join(chosen.note.split()), width, _NOTE_ROWS, "dim")
            rows += [*[()] * (view.height - len(rows) - len(whole)), *whole]
        note = "type to find more" if count >= limits.OFFERED else ""
        return Pane(self.label, rows, note, top=top, last_top=max(count - height, 0), clicks=clicks)

    def pane_owner(self) -> Mode:
        return self

    def footer(self) -> FooterKeys:
        return [("↑↓", "choose"), *super().footer()]


def picker(
    state: ScreenState,
    label: str,
    choices: Sequence[Choice],
    then: Callable[[Choice], None],
    back: Mode | None = None,
    rare: Sequence[Choice] = (),
) -> ListPrompt:
    """A prompt that takes nothing but one of its choices. The `rare` show once they are sought."""
    usual, unusual = filtered(choices), filtered(rare)

    def fitting(text: str) -> list[Choice]:
        return usual(text) + (unusual(text) if text.strip() else [])

    def accept(text: str, choice: Choice | None) -> None:
        if choice is None:
            raise Refused("nothing fits that")
        then(choice)

    hint = "type to narrow the list" + (", or to find more" if rare else "")
    return ListPrompt(state, label, fitting, accept, hint, back)
