"""The list of saved encounters, read from the first lines of each."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple

import tomli_w

from tracker.errors import Refused
from tracker.storage.files import disk
from tracker.storage.files.text_encoding import decode
from tracker.storage.files.toml_parsing import parse_toml
from tracker.storage.saves import copies
from tracker.storage.saves_folder import campaigns

_MOST_REMEMBERED = 50
_HEAD_BYTES = 8192
_SUMMARY_LINE = re.compile(r"\s*(title|rules|round|over|party|demo)\s*=")


Stage = Literal["running", "prepared", "ended"]


class Listed(NamedTuple):
    """What the list of saves shows of one file."""

    path: Path
    changed: float  # The file's time of modification.
    title: str
    rules: str  # Empty where the file cannot be read.
    round: int = 0
    over: bool = False
    party: str = ""
    demo: bool = False

    @property
    def stage(self) -> Stage:
        if self.over:
            return "ended"
        return "running" if self.round else "prepared"

    @property
    def is_put_away(self) -> bool:
        return self.path.parent.name == campaigns.PUT_AWAY


def _remembered_paths(home: Path) -> list[str]:
    """The saves outside the saves folder that have been opened, the newest first."""
    try:
        paths = disk.read_toml(home / "recent.toml").get("saves")
    except Refused:
        return []
    if not isinstance(paths, list):
        return []
    return [path for path in paths if isinstance(path, str)]


def remember(home: Path, folder: Path, path: Path) -> None:
    """Note a save that is outside the saves folder, so that it is listed. A failure is ignored."""
    real_path = os.path.realpath(path)
    known = _remembered_paths(home)
    in_the_folder = campaigns.shelf_of(Path(real_path)) == Path(os.path.realpath(folder))
    if real_path not in known and not (in_the_folder or campaigns.folder_of(folder, path)):
        with suppress(Refused, ValueError):
            recent = tomli_w.dumps({"saves": [real_path, *known][:_MOST_REMEMBERED]})
            disk.write_text(home / "recent.toml", recent)


def saves(home: Path, folder: Path) -> list[Listed]:
    """Those in `folder` and its campaigns, and those remembered from elsewhere. Latest first.

    A file in another folder than `folder` itself is listed only if it looks like a save.
    """
    here = Path(os.path.realpath(folder))
    shelves = [here, *campaigns.folders(here)]
    inner = (*shelves[1:], *(shelf / campaigns.PUT_AWAY for shelf in shelves))
    certain = {*disk.toml_files(here), *map(Path, _remembered_paths(home))}
    others = {path for shelf in inner for path in disk.toml_files(shelf)}
    return [save for save in _summaries(certain | others) if save.rules or save.path in certain]


def in_folder(folder: Path) -> list[Listed]:
    """The saves of one campaign, the last changed first. No version that was set aside counts."""
    paths = (path for path in disk.toml_files(folder) if not copies.is_set_aside(path))
    return [save for save in _summaries(paths) if save.rules]


def _summaries(paths: Iterable[Path]) -> list[Listed]:
    found = []
    for path in paths:
        with suppress(OSError, ValueError):
            if path.is_file():
                found.append(_read_summary(path))
    return sorted(found, key=lambda save: (-save.changed, save.path))


def title_in(path: Path) -> str | None:
    with suppress(OSError, ValueError):
        return _read_summary(path).title
    return None


def _read_summary(path: Path) -> Listed:
    with path.open("rb") as file:
        changed = os.fstat(file.fileno()).st_mtime
        data = file.read(_HEAD_BYTES)
    head = _parse_head(data)
    title = head.get("title")
    rules = head.get("rules")
    round_number = head.get("round", 0)
    if not (isinstance(title, str) and isinstance(rules, str) and isinstance(round_number, int)):
        return Listed(path=path, changed=changed, title=path.stem, rules="")
    return Listed(
        path=path,
        changed=changed,
        title=title,
        rules=rules,
        round=round_number,
        over=head.get("over") is True,
        party=str(head.get("party", "")),
        demo=head.get("demo") is True,
    )


def _parse_head(data: bytes) -> dict[str, Any]:
    """The summary keys among the first bytes of a save. Empty if they cannot be read."""
    # The read may have stopped inside a character, so drop the last line. That would itself split
    # a character in UTF-16, which its zero bytes give away.
    if len(data) == _HEAD_BYTES and 0 not in data:
        data, _, _ = data.rpartition(b"\n")
    try:
        before_tables, _, _ = decode(data).partition("\n[")
        lines = [line for line in before_tables.split("\n") if _SUMMARY_LINE.match(line)]
        return parse_toml("\n".join(lines))
    except Refused:
        return {}
