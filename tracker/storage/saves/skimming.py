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
from tracker.storage.saves import entry_layout, marks, step_layout

_UNDO = b"\nundo = "
_WORDING, _ESCAPE = b'wording="', b"\\"
# The keys whose lines are not read one by one. A step's line begins with a space, and has none.
_READ_APART = frozenset((b"id", b"text", b"marks", b"verdict", b"outcome", b"steps", b"]"))


def to_be_read(data: bytes, where: str, changes_with: re.Pattern[bytes]) -> Entry:
    """It lacks its request and its changes, unless their line matches `changes_with`."""
    to_read, _, undo = data.removeprefix(entry_layout.HEADING).partition(_UNDO)
    if changes_with.search(undo) or b"steps=" in undo or b"outcome=" in undo:
        return entry_layout.from_bytes(data, where)
    fields: dict[str, Any] = {}
    apart, steps = dict.fromkeys(_READ_APART, b""), []
    for line in to_read.splitlines():
        key = line.partition(b" ")[0]
        if key in _READ_APART:
            apart[key] = line
        elif key:
            fields |= _fields(line)
        else:
            steps.append(_step(line))
    # In each pair, one line is read with the help of the other.
    fields |= _fields(apart[b"verdict"] + b"\n" + apart[b"outcome"])
    fields |= _worded(apart[b"text"], apart[b"marks"])
    return Entry(**fields, id=int(apart[b"id"].removeprefix(b"id = ") or 0), steps=tuple(steps))


@lru_cache(maxsize=4096)
def _worded(of_text: bytes, of_marks: bytes) -> dict[str, Any]:
    """The text and its wording seldom recur, so they are cut out of their lines, not parsed."""
    before, _, rest = of_marks.partition(_WORDING)
    wording, _, after = rest.partition(b'"')
    if not wording or _ESCAPE in of_text:
        return _fields(of_text + b"\n" + of_marks)
    other_marks = before + _WORDING + b'"' + after
    words = tuple(_parsed_once(other_marks)["marks"].get("words", ()))
    text = of_text[len('text = "') : -1].decode(errors="replace")
    return _fields(other_marks) | {"sentences": marks.read(text, wording.decode(), words)}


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
