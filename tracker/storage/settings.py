"""`settings.toml`: keys, themes and the like. A mistake there never stops the tracker."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from tracker import limits
from tracker.errors import Refused, quoted
from tracker.packs.reading.checker import Checker
from tracker.storage.files import disk
from tracker.storage.files.text_encoding import decode
from tracker.storage.files.toml_parsing import parse_toml

FILE = "settings.toml"
SHAPES = {
    "theme": "text",
    "saves": "text",
    "keys": "table",
    "themes": "table",
    "ask_party_rolls": "flag",
    "players_call_totals": "flag",
    "accept_stand_ins": "flag",
    "share_host": "text",
    "share_port": "int",
}
COLOURS = ("primary", "accent", "foreground", "background", "success", "warning", "error")
_THEME_SHAPES = {"like": "text", **dict.fromkeys(COLOURS, "text")}


class Settings(NamedTuple):
    """What the settings file says. `load` reads it at launch. Whatever is not set is empty."""

    theme: str
    saves: str
    keys: dict[str, list[str]]  # The keys that the GM has chosen for each command.
    mistakes: list[str]
    themes: Mapping[str, Mapping[str, str]] = {}  # The GM's own, by name.
    ask_party_rolls: bool = True
    players_call_totals: bool = True
    accept_stand_ins: bool = False
    share_host: str = ""  # Empty for this machine's likeliest address.
    share_port: int = 7531


def load(path: Path) -> Settings:
    check, unset = Checker(), Settings(theme="", saves="", keys={}, mistakes=[])
    data: dict[str, Any] = {}
    try:
        if os.path.exists(path):
            data = check.read(disk.read_toml(path, limits.PACK_BYTES), "", SHAPES)
    except Refused as why:
        return unset._replace(mistakes=[str(why)])
    if not data.get("saves", "").isprintable():
        # In double quotes, TOML reads the backslashes of a Windows path as escapes.
        saves = data.pop("saves")
        check.wrong("saves", f"{quoted(saves)} is not a path: write it in single quotes")
    data["keys"] = _read_keys(check, data.get("keys", {}))
    own = data.get("themes", {})
    data["themes"] = {name: check.read(own[name], f"themes.{name}", _THEME_SHAPES) for name in own}
    return unset._replace(**data, mistakes=[f"{path}: {mistake}" for mistake in check.mistakes])


def _read_keys(check: Checker, data: dict[str, Any]) -> dict[str, list[str]]:
    keys = {}
    for name, given in data.items():
        listed = given if isinstance(given, list) else [given]
        if all(isinstance(key, str) for key in listed):
            keys[name] = [key for key in listed if key]
        else:
            check.wrong(f"keys.{name}", f"expected a key in quotes, or a list, not {quoted(given)}")
    return keys


def remember(path: Path, name: str, value: str | int) -> None:
    """Change only that setting's line, so that the GM's comments stay."""
    import tomlkit  # Importing it would slow every launch.

    text = decode(disk.read_bytes(path)) if os.path.exists(path) else ""
    try:
        parse_toml(text)
    except Refused as why:
        raise Refused(f"{path}: {why}") from None
    document = tomlkit.parse(text)
    document[name] = tomlkit.item(value)
    disk.write_text(path, tomlkit.dumps(document))
