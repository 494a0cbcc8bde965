"""The log as the bytes that stand in a save. An entry is parsed only when someone looks at it."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Any
from zlib import crc32

import tomli_w

from tracker.model.log import Entry
from tracker.storage.codec import from_plain, to_plain
from tracker.storage.files.toml_parsing import parse_toml

ENTRY_HEADING = b"\n[[log]]\n"
_MOST_PARSED = 2000
_UNSETTLED = 64  # So many of the latest entries are likely to be marked by undo.


# tomli-w gives each value of a list a line of its own. It never breaks a line within a text.
_LIST_OF_VALUES = re.compile(r"\[\n((?: +[^ \[{\]][^\n]*,\n)+) *\]")


def _on_one_line(found: re.Match[str]) -> str:
    """The whole save is written after each action, so its size is time."""
    values = (line.lstrip(" ") for line in found[1].removesuffix(",\n").split("\n"))
    return f"[{' '.join(values)}]"


def table_bytes(name: str, item: object) -> bytes:
    # tomli-w would write a short list of tables on one line, so each is written as a table.
    text = _LIST_OF_VALUES.sub(_on_one_line, tomli_w.dumps({name: to_plain(item)}))
    return f"\n[[{name}]]{text.removeprefix(f'[{name}]')}".encode()


class SavedLog:
    """A session's log. It is made when a save is opened, and written out with each action."""

    def __init__(self, data: bytes | bytearray | memoryview = b"") -> None:
        self.data = bytearray(data)
        self.edited = False  # By hand, at any time, so that entries may be missing.
        self._starts = [found.start() for found in re.finditer(re.escape(ENTRY_HEADING), self.data)]
        self._parsed: dict[int, Entry] = {}
        self._summed_length = self._summed_checksum = 0

    def __len__(self) -> int:
        return len(self._starts)

    def __iter__(self) -> Iterator[Entry]:
        return (self[index] for index in range(len(self)))

    def __getitem__(self, index: int, /) -> Entry:
        index = range(len(self))[index]
        if index not in self._parsed:
            self._remember(index, from_plain(Entry, self._table_at(index), f"log[{index + 1}]"))
        return self._parsed[index]

    def __setitem__(self, index: int, entry: Entry, /) -> None:
        before = len(self.data)
        if self._starts[index] < self._summed_length:
            self._summed_length = self._summed_checksum = 0
        self.data[self._span(index)] = table_bytes("log", entry)
        grown = len(self.data) - before
        self._starts[index + 1 :] = [start + grown for start in self._starts[index + 1 :]]
        self._remember(index, entry)

    def append(self, entry: Entry, /) -> None:
        self._starts.append(len(self.data))
        self.data += table_bytes("log", entry)
        self._remember(len(self) - 1, entry)

    def copy(self) -> "SavedLog":
        log = SavedLog(self.data)
        log.edited = self.edited
        return log

    def from_entry(self, index: int) -> "SavedLog":
        """A log of the entries from this one on."""
        rest = SavedLog(self.data[self._starts[index] :] if index < len(self) else b"")
        rest.edited = True
        return rest

    def tables(self) -> list[dict[str, Any]]:
        """Each entry as plain data, which may be of an earlier format."""
        return [self._table_at(index) for index in range(len(self))]

    @property
    def settled_length(self) -> int:
        """The bytes before the latest entries, which few actions change."""
        return self._starts[max(0, len(self) - _UNSETTLED)] if self._starts else 0

    def checksum(self) -> int:
        """Only the latest entries are summed anew each time."""
        settled = self.settled_length
        with memoryview(self.data) as data:
            if settled > self._summed_length:
                part = data[self._summed_length : settled]
                self._summed_length = settled
                self._summed_checksum = crc32(part, self._summed_checksum)
                part.release()
            return crc32(data[self._summed_length :], self._summed_checksum)

    def search(self, words: str) -> list[int]:
        """The places of the entries whose text holds these words, found without parsing any."""
        as_written = (
            tomli_w.dumps({"x": words.casefold()}).removeprefix('x = "').removesuffix('"\n')
        )
        found = []
        for index in range(len(self)):
            _, _, rest = self.bytes_at(index).partition(b"\ntext = ")
            text, _, _ = rest.partition(b"\n")
            if as_written in text.decode().casefold():
                found.append(index)
        return found

    def bytes_at(self, index: int) -> bytearray:
        return self.data[self._span(index)]

    def place_of(self, offset: int) -> int:
        """The index of the entry that this byte belongs to."""
        return bisect_right(self._starts, offset) - 1

    def _span(self, index: int) -> slice:
        end = self._starts[index + 1] if index + 1 < len(self) else None
        return slice(self._starts[index], end)

    def _table_at(self, index: int) -> dict[str, Any]:
        text = self.bytes_at(index).decode(errors="replace")
        table: dict[str, Any] = parse_toml(text)["log"][0]
        return table

    def _remember(self, index: int, entry: Entry) -> None:
        if len(self._parsed) > _MOST_PARSED:
            self._parsed.clear()
        self._parsed[index] = entry
