"""One line of text being typed."""

from rich.cells import cell_len

from tracker import limits
from tracker.text import one_line
from tracker.ui.cells import Row


class Editor:
    def __init__(self, text: str = "", replace: bool = False) -> None:
        """With `replace`, typing starts afresh, while the arrows keep the text to edit it."""
        self.text, self.at, self.replace = text, len(text), replace and bool(text)

    def set(self, text: str) -> None:
        self.text, self.at, self.replace = text, len(text), False

    def insert(self, words: str) -> None:
        if self.replace:
            self.set("")
        words = one_line(words)[: limits.LINE - len(self.text)]
        self.text = self.text[: self.at] + words + self.text[self.at :]
        self.at += len(words)

    def key(self, key: str) -> bool:
        """False if it is no editing key."""
        if len(key) == 1:
            self.insert(key)
            return True
        text, at = self.text, self.at
        word = len(text[:at].rstrip().rpartition(" ")[0]) + (" " in text[:at].rstrip())
        moves = {"left": at - 1, "right": at + 1, "home": 0, "end": len(text)}
        moves |= {"ctrl+a": 0, "ctrl+e": len(text)}
        cuts = {"backspace": (max(at - 1, 0), at), "delete": (at, at + 1), "ctrl+w": (word, at)}
        cuts |= {"ctrl+u": (0, len(text)), "ctrl+k": (at, len(text))}
        if key in moves:
            self.at = min(max(moves[key], 0), len(text))
        elif key in cuts:
            self.at, end = cuts[key]
            self.text = text[: self.at] + text[end:]
        else:
            return False
        self.replace = False
        return True

    def row(self, cells: int) -> Row:
        """With the cursor in sight."""
        before, under = self.text[: self.at][-cells:], self.text[self.at : self.at + 1] or " "
        while before and cell_len(before) > cells - 3:
            before = before[1:]
        style = "selected" if self.replace else "bold"
        return (before, style), (under, "cursor"), (self.text[self.at + 1 :], style)
