"""A line to type, perhaps with a list to pick from. What is refused stays, with the reason."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice, zip_longest
from typing import Any, NamedTuple

from rich.cells import cell_len

from tracker.engine.game.bestiary import Article
from tracker.engine.run.resolution import Resolution
from tracker.errors import Refused
from tracker.tui import cells
from tracker.tui.cells import Pane, Row, Viewport
from tracker.tui.editor import Editor, PromptRow
from tracker.tui.mode import FooterKeys, Mode, Place, key_name
from tracker.tui.modes.base import ClosingMode
from tracker.tui.panes import article
from tracker.tui.state import ScreenState

NEW_LINE = "ctrl+n"
_NOTE_ROWS = 2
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


def choice_pane(
    title: str, choices: Sequence[Choice], cursor: int, view: Viewport, pick: Callable[[int], None]
) -> Pane:
    """Only the rows in sight are made. A note that is cut is given whole at the foot."""
    if not choices:
        return Pane(title, [cells.text("Nothing fits that.", "dim")])
    width, height = view.width, max(view.height - _NOTE_ROWS - 1, 1)
    top = cells.following(view._replace(height=height), len(choices), cursor).top
    shown = choices[top : top + height]
    label_width = width - 2
    if any(choice.note for choice in shown):
        most = width * 2 // 3 if choices[cursor].article else width // 2
        label_width = min(max(cell_len(choice.label) for choice in shown), most) + 2
    rows = []
    for place, choice in enumerate(shown, top):
        label = cells.pad(cells.cut(choice.label, label_width - 1), label_width)
        rows.append(cells.cursor_row(((label, ""), (choice.note, "dim")), width, place == cursor))
    clicks = {row: partial(pick, top + row) for row in range(len(rows))}
    if 2 + label_width + cell_len(choices[cursor].note) > width:
        whole = cells.wrapped(" ".join(choices[cursor].note.split()), width, "dim")[:_NOTE_ROWS]
        rows += [*[()] * (view.height - len(rows) - len(whole)), *whole]
    return Pane(title, rows, top=top, last_top=max(len(choices) - height, 0), clicks=clicks)


def _with_article(listed: Pane, text: list[Row], view: Viewport, list_width: int) -> Pane:
    rule = cells.text(" │ ", "faint")
    pairs = islice(zip_longest(listed.rows, text, fillvalue=()), view.height)
    rows = [(*cells.fit(left, list_width), *rule, *right) for left, right in pairs]
    return listed._replace(rows=rows, note="PgDn: more" if len(text) > view.height else "")


class Prompt(ClosingMode):
    def __init__(
        self,
        state: ScreenState,
        label: str,
        accept: Callable[[str, Choice | None], None],
        *,
        hint: str | Callable[[str], str] = "",
        choices: Callable[[str], Sequence[Choice]] | None = None,
        editor: Editor | None = None,
        back: Mode | None = None,
        takes_lines: bool = False,
        takes_stat_block: bool = False,
    ) -> None:
        """`takes_lines` says whether the text may have line breaks.

        With `takes_stat_block`, several pasted lines go to the mode behind it.
        """
        super().__init__(state, back)
        self._takes_stat_block = takes_stat_block
        self.label, self.hint, self.editor = label, hint, editor or Editor()
        self._accept, self._choices_for, self._takes_lines = accept, choices, takes_lines
        self.place = self.back.place
        if choices and self.place is not Place.PAGE:
            self.place = Place.ACROSS
        self.refresh()
        self._has_articles = any(choice.article for choice in self.choices)
        if self._has_articles:
            self.place = Place.PAGE

    def refresh(self) -> None:
        """After the text has changed."""
        self.choices = self._choices_for(self.editor.text) if self._choices_for else ()
        self.cursor = self._pages_read = 0

    def key(self, key: str) -> None:
        before = self.editor.text
        if key == "escape":
            self.close()
        elif key == "enter":
            self.submit()
        elif key in _PAGES and self._has_articles:
            self._pages_read = max(self._pages_read + _PAGES[key], 0)
        elif key in _LIST_STEPS and self.choices:
            self._pages_read = 0
            self.cursor = (self.cursor + _LIST_STEPS[key]) % len(self.choices)
        elif key == NEW_LINE and self._takes_lines:
            self.state.typing.type_into(self.editor, "\n")
        elif not self.state.typing.edit(self.editor, key):
            raise Refused(f"{key_name(key)} does nothing here: Enter does it, and Esc drops it")
        elif self.editor.text != before:
            self.refresh()

    def paste(self, text: str) -> None:
        text = text.strip("\r\n")
        if len(text.splitlines()) > 1 and self._takes_stat_block:
            self.back.paste(text)
            return
        if len(text.splitlines()) > 1 and not self._takes_lines:
            raise Refused("that is several lines, and this takes one: paste commands after :")
        self.state.typing.type_into(self.editor, text)
        self.refresh()

    def submit(self) -> None:
        self.close()
        try:
            self._accept(
                self.editor.text.strip(), self.choices[self.cursor] if self.choices else None
            )
        except Refused:
            self.state.mode = self
            raise

    def _click(self, place: int) -> None:
        self.cursor = place
        self.submit()

    # What it shows

    def _hint_text(self) -> str:
        return self.hint if isinstance(self.hint, str) else self.hint(self.editor.text)

    def _label_row(self, width: int) -> Row:
        label = cells.cut(f" {self.label}", width // 2) + ("" if self.label == ":" else " ▸ ")
        return cells.text(label, "key")

    def _room_after_text(self, width: int) -> int:
        return width - cells.width(self._label_row(width)) - cell_len(self.editor.text) - 4

    def prompt(self, width: int) -> PromptRow:
        hint = self._hint_text()
        beside = (
            cells.text(f"   {hint}", "dim") if len(hint) <= self._room_after_text(width) else ()
        )
        return PromptRow(self._label_row(width), self.editor, beside)

    def notice(self, width: int) -> list[Row]:
        """Paragraphs as they will read, and a hint that has no room beside the text."""
        text, hint, room, rows = (
            self.editor.text,
            self._hint_text(),
            self._room_after_text(width),
            [],
        )
        if self._takes_lines and ("\n" in text or room < 0):
            rows = cells.wrapped(text, width - 2, indent=1)[-_MOST_PREVIEWED:]
        if hint and len(hint) > room:
            rows += cells.wrapped(hint, width - 1, "dim", indent=1)[:3]
        return rows

    def pane(self, view: Viewport) -> Pane:
        if self._has_articles and self.choices:
            return self._pane_with_article(view)
        if self._choices_for:
            return choice_pane(self.label, self.choices, self.cursor, view, self._click)
        return self.back.pane(view)._replace(clicks={})

    def _pane_with_article(self, view: Viewport) -> Pane:
        width, read = min(view.width * 2 // 5, _WIDEST_LIST), self.choices[self.cursor].article
        narrow = view._replace(width=width)
        listed = choice_pane(self.label, self.choices, self.cursor, narrow, self._click)
        text = article.rows(read(), view.width - width - 3) if read else []
        page = max(view.height - 1, 1)
        self._pages_read = min(self._pages_read, max(len(text) - 2, 0) // page)
        return _with_article(listed, text[self._pages_read * page :], view, width)

    def pane_owner(self) -> Mode:
        return self if self._choices_for else self.back.pane_owner()

    def resolution(self) -> Resolution | None:
        return self.back.resolution()

    def footer(self) -> FooterKeys:
        keys = [("↑↓", "choose")] if self._choices_for else []
        keys += [(NEW_LINE, "new line")] if self._takes_lines else []
        return [*keys, ("Enter", "do it"), ("Esc", "drop it")]


def picker(
    state: ScreenState,
    label: str,
    choices: Sequence[Choice],
    then: Callable[[Choice], None],
    back: Mode | None = None,
) -> Prompt:
    """A prompt that takes nothing but one of its choices."""

    def accept(text: str, choice: Choice | None) -> None:
        if choice is None:
            raise Refused("nothing fits that")
        then(choice)

    hint = "type to narrow the list"
    return Prompt(state, label, accept, hint=hint, choices=filtered(choices), back=back)
