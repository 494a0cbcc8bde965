"""The prompt that takes any line, with its history and completion."""

from contextlib import suppress
from pathlib import Path

from tracker.commands import parser
from tracker.commands.completion import complete
from tracker.commands.declaration import Runs
from tracker.commands.registry import listed_commands
from tracker.errors import Refused
from tracker.model.request import Pace
from tracker.text import counted
from tracker.tui.mode import Editor, FooterKeys
from tracker.tui.modes.action.submitting import submit
from tracker.tui.modes.base import on_key
from tracker.tui.modes.prompt import Prompt
from tracker.tui.state import ScreenState

_LINES_REMEMBERED = 200
_COMPLETIONS_SHOWN = 8


@on_key("prompt")
def open_command_line(state: ScreenState) -> None:
    text, state.waiting_lines = state.waiting_lines, ""
    state.mode = CommandLine(state, text)


def _earlier_lines(path: Path) -> list[str]:
    with suppress(OSError):
        return path.read_text("utf-8", "replace").splitlines()[-_LINES_REMEMBERED:]
    return []


def _remember(path: Path, line: str) -> None:
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        kept = [*(old for old in _earlier_lines(path) if old != line), line]
        path.write_text("\n".join(kept) + "\n", "utf-8")


class CommandLine(Prompt):
    comes_back_at_undo = False

    def __init__(self, state: ScreenState, text: str) -> None:
        super().__init__(state, ":", self._run_all, self._hint, Editor(text), takes_lines=True)
        self._history_file = state.session.environment.home / "history"
        self._history = [*_earlier_lines(self._history_file), text]
        self._place = len(self._history) - 1
        self._offers: list[str] = []  # Whole lines that Tab goes round.
        state.session.library.refresh()

    def _run_all(self, text: str) -> None:
        """Each pasted line is a command. From a refused one on, they stay in the prompt."""
        state = self.state
        left = [line.strip() for line in text.split("\n") if line.strip()[:1] not in ("", "#")]
        while left and state.mode is state.main:
            if "\n" in text:
                self.editor.set("\n".join(left))
            self._run(left.pop(0))
        if left:
            state.waiting_lines = "\n".join(left)
            key = state.keymap.key("prompt")
            state.say(f"{counted(len(left), 'line')} still to run: press {key} for them.", "warn")

    def _run(self, line: str) -> None:
        request = self.state.session.read_line(line)
        command = listed_commands().get(request.command)
        if command and command.runs is Runs.ON_SCREEN:
            self.state.invoke(command.name, **request.arguments)
        else:
            submit(self.state, request, Pace.ROLL_THE_REST)
        _remember(self._history_file, line)

    def _hint(self, text: str) -> str:
        if "\n" in text:
            return f"Enter runs these {len(text.splitlines())} lines, one by one"
        if not text.strip():
            return "Tab completes; ↑ recalls"
        name, _ = parser.head(text)
        if " " in text.lstrip() and (command := listed_commands().get(name)):
            return f"{name} {command.usage}"
        _, found = (0, []) if self._offers else complete(self.state.scope, text)
        more = " …" if len(found) > _COMPLETIONS_SHOWN else ""
        return "  ".join(found[:_COMPLETIONS_SHOWN]) + more

    def key(self, key: str) -> None:
        if key in ("tab", "shift+tab"):
            self._complete(1 if key == "tab" else -1)
            return
        self._offers = []
        if key in ("up", "down"):
            self._history[self._place] = self.editor.text
            place = self._place + (1 if key == "down" else -1)
            self._place = max(0, min(place, len(self._history) - 1))
            self.editor.set(self._history[self._place])
        else:
            super().key(key)

    def _complete(self, step: int) -> None:
        text = self.editor.text
        if text in self._offers:
            self.editor.set(self._offers[(self._offers.index(text) + step) % len(self._offers)])
            return
        start, found = complete(self.state.scope, text)
        if not found:
            raise Refused("nothing completes that")
        offers = [text[:start] + (word if word.endswith("=") else f"{word} ") for word in found]
        self.editor.set(offers[0])
        self._offers = offers if len(offers) > 1 else []

    def footer(self) -> FooterKeys:
        return [("Tab", "complete"), ("↑↓", "history"), *super().footer()]
