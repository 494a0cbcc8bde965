"""The text of a prompt. Several may be open, and they take turns in the screen's one Input."""

from typing import NamedTuple, Protocol

from tracker.tui.cells import Row

BREAK = "⏎"  # Stands for a line break while it is typed.


class Editor:
    def __init__(self, text: str = "", replace: bool = False) -> None:
        """With `replace` the text is selected: typing starts afresh, and the arrows keep it."""
        self.text = text
        self.selection = (0 if replace else len(text), len(text))

    def select_all(self) -> None:
        self.selection = (0, len(self.text))

    def set(self, text: str) -> None:
        self.text, self.selection = text, (len(text), len(text))


class PromptRow(NamedTuple):
    """What the prompt's line shows. Without an editor it is only a line of text."""

    label: Row
    editor: Editor | None = None
    hint: Row = ()


class Typing(Protocol):
    """The screen's Input, as the modes see it."""

    def edit(self, editor: Editor, key: str) -> bool: ...
    def type_into(self, editor: Editor, text: str) -> None: ...
