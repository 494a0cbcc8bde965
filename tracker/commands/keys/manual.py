"""The manual's page of keys: `python -m tracker.commands.keys.manual > docs/keys.md`."""

from tracker.commands.keys.fixed_keys import FIXED_KEYS
from tracker.commands.keys.keymap import Keymap
from tracker.commands.registry import by_section

_TOP = """\
# Keys and commands

`?` shows this page in the tracker, with any keys that you have
[changed](library.md#settings). A command's name works at the prompt (`:`), in the palette and,
unless it only moves about the screen, under `tracker do`. Its key applies it to the marked
combatants, or else to the selected one, and asks for whatever else it needs.
"""


def _code(text: str) -> str:
    return "`" + text.replace("|", "\\|") + "`"


def keys_page() -> str:
    keymap, lines = Keymap(), [_TOP]
    for section, commands in by_section().items():
        lines += [f"## {section.value}\n", "| Key | Command | Does |", "|---|---|---|"]
        for command in commands:
            keys = " ".join(map(_code, keymap.keys(command.name)))
            usage = _code(f"{command.name} {command.usage}".strip())
            lines.append(f"| {keys} | {usage} | {command.summary} |")
        lines.append("")
    for place, pairs in FIXED_KEYS.items():
        lines += [f"## {place}\n", *(f"- `{keys}`: {does}" for keys, does in pairs.items()), ""]
    return "\n".join(lines)


if __name__ == "__main__":
    print(keys_page(), end="")
