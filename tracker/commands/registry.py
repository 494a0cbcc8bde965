"""Every command. Each module in `handlers` declares its own, and none needs listing."""

from importlib import import_module
from pathlib import Path

from tracker.commands.declaration import DECLARED, Command, Section
from tracker.commands.default_keys import DEFAULT_KEYS
from tracker.errors import Refused, quoted

for _path in sorted(Path(__file__).with_name("handlers").glob("[!_]*.py")):
    import_module(f"tracker.commands.handlers.{_path.stem}")


def by_section() -> dict[Section, list[Command]]:
    """In the order of the table of keys, and then by name."""
    in_order = [DECLARED[name] for name in dict.fromkeys([*DEFAULT_KEYS, *sorted(DECLARED)])]
    sections = (section for section in Section if section is not Section.UNLISTED)
    return {s: [each for each in in_order if each.section is s] for s in sections}


def listed_commands() -> dict[str, Command]:
    """Those that a line or a key can give, in the order of the manual."""
    return {each.name: each for commands in by_section().values() for each in commands}


def command_named(name: str) -> Command:
    """For a request, which may come from a log that was edited by hand."""
    if name not in DECLARED:
        raise Refused(f"there is no command {quoted(name)}")
    return DECLARED[name]
