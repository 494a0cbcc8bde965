"""Which key runs which command, with the GM's own choices laid over the defaults."""

import re
from collections.abc import Mapping, Sequence

from tracker.commands.default_keys import DEFAULT_KEYS
from tracker.errors import quoted, unknown

_NAMED = re.compile(
    r"(ctrl\+|shift\+)*(f[0-9]{1,2}|[a-z]|space|tab|enter|escape|backspace|delete|insert"
    r"|home|end|pageup|pagedown|up|down|left|right)"
)
_LABELS = {"space": "Space", "escape": "Esc", "up": "↑", "down": "↓", "left": "←", "right": "→"}
ALWAYS_QUITS = ("ctrl+c", "ctrl+q")


class Keymap:
    """Made from the settings at launch. Its `mistakes` are reported, and stop nothing."""

    def __init__(self, chosen: Mapping[str, Sequence[str]] | None = None) -> None:
        self.mistakes: list[str] = []
        self.commands: dict[str, str] = {}  # By key.
        own = {name: keys for name, keys in (chosen or {}).items() if self._check_command(name)}
        for name, keys in own.items():
            for key in filter(None, (self._read_key(name, key) for key in keys)):
                self._bind(key, name)
        for name, defaults in DEFAULT_KEYS.items():
            none_usable = bool(own.get(name)) and name not in self.commands.values()
            if name not in own or none_usable:
                for key in defaults.split():
                    self.commands.setdefault(key, name)  # The GM's choice of a key wins.
        self._labels: dict[str, list[str]] = {}  # Of each command's keys.
        for key, name in self.commands.items():
            self._labels.setdefault(name, []).append(_LABELS.get(key, key))

    def _check_command(self, name: str) -> bool:
        """Whether there is such a command. If not, note a mistake."""
        from tracker.commands.registry import listed_commands

        commands = listed_commands()
        if name not in commands:
            self.mistakes.append(f"keys.{name}: {unknown('command', name, commands)}")
        return name in commands

    def _read_key(self, name: str, key: str) -> str:
        """Its usual spelling. For one that cannot be used, note a mistake and return nothing."""
        if key == " ":
            key = "space"
        elif len(key) > 1:
            key = key.casefold()
        if key in ALWAYS_QUITS or not (len(key) == 1 or _NAMED.fullmatch(key)):
            why = "always quits" if key in ALWAYS_QUITS else "is not a key: try n, N, f2 or ctrl+n"
            self.mistakes.append(f"keys.{name}: {quoted(key)} {why}")
            return ""
        return key

    def _bind(self, key: str, name: str) -> None:
        if (holder := self.commands.setdefault(key, name)) != name:
            clash = f"{quoted(key)} is both {name} and {holder}, which keeps it"
            self.mistakes.append(f"keys: a clash: {clash}")

    def command(self, key: str) -> str | None:
        return self.commands.get(key)

    def keys(self, name: str) -> list[str]:
        return self._labels.get(name, [])

    def key(self, name: str) -> str:
        """What to press for a command, for a hint."""
        return next(iter(self.keys(name)), f":{name}")
