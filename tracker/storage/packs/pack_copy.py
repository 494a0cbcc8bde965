"""Starting a house pack: a commented file that extends another, with its stand-ins to overwrite."""

import re
from pathlib import Path
from typing import Any

import tomli_w

from tracker import games
from tracker.engine.game.game import Game
from tracker.errors import Refused
from tracker.packs.pack import Pack
from tracker.packs.reading.shapes import SHAPES
from tracker.packs.tables import Table, TableRow
from tracker.storage.files import disk
from tracker.storage.files.file_names import file_stem, unused
from tracker.storage.files.text_encoding import decode
from tracker.storage.packs.pack_files import PackFiles
from tracker.text import one_line

_TOP = """\
# A house pack. Whatever it does not say comes from the pack that it extends.
# Check it with `tracker check`, and switch an open encounter to it with `:rules {name}`.
{head}"""
_WHOLE = """
# All of that pack follows, to be changed. To take something out of the game, also delete the line
# `extends` above: this is then a game of its own, with no demo and no creatures.
"""
_STAND_INS = """
# The tables below are stand-ins, shown with ~. Type the book's figures over them, or delete those
# that you leave alone. A table loses its ~ once you change it; while it is half done, keep the
# mark with a line `stand_in = true` under its heading.
"""
_EXAMPLES = """
# A condition, which may carry a modifier for `roll`, `damage` or `defence`:
# [conditions]
# winded = {{ roll = -1 }}

# A field for the sheet:
# [sheet]
# morale = {{ label = "Morale", default = 0 }}

# A group of modifiers, which gets a line in the builder:
# [groups.footing]
# actions = ["{action}"]
# stack = "roll"
# rows = [{{ name = "firm", value = 0 }}, {{ name = "slippery", value = -2 }}]
"""


def start(packs: PackFiles, parent: str, name: str | None) -> Path:
    """Write a new house pack that extends `parent`, and return its path."""
    pack = packs.game(parent).pack
    if name is None:
        path = unused(packs.folder, f"{parent}-house")
    else:
        path = packs.folder / f"{file_stem(name)}.toml"
        if path.stem in packs.names():
            raise Refused(f"there is a pack {path.stem} already")
    head = tomli_w.dumps({"name": f"{pack.title} (house rules)", "extends": pack.name})
    if parent in packs.bundled and parent != games.DEFAULT and type(packs.game(parent)) is Game:
        # A family is there to be changed, so all of it is written out.
        whole = decode(disk.read_bytes(packs.path(pack.name)))
        body = _WHOLE + re.sub(r"\Aname = .*\n", "", whole)
    else:
        body = _what_to_change(pack, packs.written(parent).get("option_values", {}))
    disk.write_text(path, _TOP.format(name=path.stem, head=head) + body)
    return path


def _what_to_change(pack: Pack, option_values: dict[str, Any]) -> str:
    parts = []
    if pack.options:
        parts.append(_options_section(pack, option_values))
    if pack.initiative.stand_in:
        parts.append(_initiative_section(pack))
    if any(map(_has_stand_ins, pack.tables.values())):
        parts.append(_STAND_INS)
    for table in pack.tables.values():
        if _has_stand_ins(table):
            parts.append(_stand_in_section(table))
        elif table.dice is None and not table.measured and table.open_ended:
            parts.append(_example_of_adding_rows(table))
    parts.append(_EXAMPLES.format(action=pack.default_action))
    return "".join(parts)


def _options_section(pack: Pack, option_values: dict[str, Any]) -> str:
    text = "\n# The options, as they stand.\n[options]\n"
    for key, value in pack.options.items():
        allowed = _describe_allowed(option_values[key])
        text += f"{_toml_key(key)} = {toml_value(value)}  # {allowed}\n"
    return text


def _initiative_section(pack: Pack) -> str:
    return (
        "\n# A stand-in, until you change it.\n[initiative]\n"
        f"dice = {toml_value(str(pack.initiative.dice))}\n"
        f"add = {toml_value(list(pack.initiative.add))}\n"
    )


def _has_stand_ins(table: Table) -> bool:
    return any(row.stand_in for row in table.rows)


def _stand_in_section(table: Table) -> str:
    rows = "".join(f"  {_toml_row(row)},\n" for row in table.rows)
    return f"\n# {_comment(table.title)}\n{_heading(table)}\nrows = [\n{rows}]\n"


def _example_of_adding_rows(table: Table) -> str:
    return (
        f"\n# To add to {_comment(table.title)}, or change one row by its name:\n"
        f"# {_heading(table)}\n# more = [{_toml_row(table.rows[-1])}]\n"
    )


def _heading(table: Table) -> str:
    section = "groups" if table.actions else "tables"
    return f"[{section}.{_toml_key(table.name)}]"


def _describe_allowed(allowed: list[Any] | str) -> str:
    """`allowed` is a list of an option's values, or the name of their shape."""
    if isinstance(allowed, list):
        return _comment(f"One of {', '.join(map(str, allowed))}.")
    return f"{SHAPES[allowed].description.capitalize()}."


def _comment(text: str) -> str:
    return " ".join(one_line(text).split())


def _toml_key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else toml_value(key)


def _toml_row(row: TableRow) -> str:
    return toml_value({key: value for key, value in row.data.items() if key != "stand_in"})


def toml_value(value: Any) -> str:
    """A value as TOML on one line. tomli_w would spread lists and tables over several."""
    if isinstance(value, dict):
        pairs = [f"{_toml_key(key)} = {toml_value(item)}" for key, item in value.items()]
        return "{ " + ", ".join(pairs) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml_value, value)) + "]"
    return tomli_w.dumps({"x": value}).removeprefix("x = ").strip()
