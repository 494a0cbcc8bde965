"""Reading only part of an entry, for going through a long log.

It relies on the lines being as `entry_layout` writes them, which a log's checksum vouches for.
Most lines recur, so each is read once.
"""

import re
from functools import lru_cache
from typing import Any

from tracker.model.log import Change, Entry
from tracker.model.steps import Step
from tracker.storage import codec
from tracker.storage.files.toml_parsing import parse_toml
from tracker.storage.saves import entry_layout, step_layout

_UNDO = b"\nundo = "
_ID = b"id = "
# In each pair, one line is read with the help of the other.
_THE_WORDS, _THE_RESULT = (b"text = ", b"marks = "), (b"verdict = ", b"outcome = ")
_A_STEP, _AROUND_THE_STEPS = b"  ", (b"steps = [", b"]")


def to_be_read(data: bytes, where: str, changes_with: re.Pattern[bytes]) -> Entry:
    """It lacks its request and its changes, unless their line matches `changes_with`."""
    to_read, _, undo = data.removeprefix(entry_layout.HEADING).partition(_UNDO)
    if changes_with.search(undo) or b"steps=" in undo or b"outcome=" in undo:
        return entry_layout.from_bytes(data, where)
    fields: dict[str, Any] = {}
    words, result, steps = [], [], []
    for line in to_read.split(b"\n"):
        if line.startswith(_ID):
            fields["id"] = int(line.removeprefix(_ID))
        elif line.startswith(_THE_WORDS):
            words.append(line)
        elif line.startswith(_THE_RESULT):
            result.append(line)
        elif line.startswith(_A_STEP):
            steps.append(_step(line))
        elif line not in _AROUND_THE_STEPS:
            fields |= _fields(line)
    fields |= _fields(b"\n".join(words)) | _fields(b"\n".join(result))
    return Entry(**fields, steps=tuple(steps))


def changes_in(data: bytes, where: str) -> tuple[Change, ...]:
    _, key, undo = data.partition(_UNDO)
    table = {"changes": _parsed(key + undo).get("undo", {}).get("changes", [])}
    changes: tuple[Change, ...] = entry_layout.fields_of(table, where, is_whole=False)["changes"]
    return changes


def value_of(data: bytes, key: str) -> dict[str, Any]:
    """A table with that key alone, as it is written. Empty where the entry lacks the key."""
    return _parsed_once(_line_of(data, key))


def text_of(data: bytes, key: str) -> bytes:
    """As it is written between its quotes."""
    return _line_of(data, key)[len(f'{key} = "') : -1]


def _line_of(data: bytes, key: str) -> bytes:
    start = data.find(f"\n{key} = ".encode()) + 1
    return data[start : data.find(b"\n", start)] if start else b""


def _parsed(lines: bytes) -> dict[str, Any]:
    return parse_toml(lines.decode(errors="replace"))


_parsed_once = lru_cache(maxsize=4096)(_parsed)


@lru_cache(maxsize=4096)
def _fields(lines: bytes) -> dict[str, Any]:
    return entry_layout.fields_of(_parsed(lines), "log", is_whole=False)


@lru_cache(maxsize=4096)
def _step(line: bytes) -> Step:
    short = _parsed(b"step = " + line.removesuffix(b","))["step"]
    return codec.from_plain(Step, step_layout.lengthened(short), "log.steps")
