"""The log as the bytes that stand in a save. An entry is parsed only when someone looks at it."""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from typing import Any
from zlib import crc32

from tracker.model.log import Entry
from tracker.storage.files import toml_writing
from tracker.storage.files.toml_parsing import parse_toml
from tracker.storage.saves import entry_layout
from tracker.storage.saves.entry_layout import HEADING

_MOST_PARSED = 2000


class SavedLog:
    """A session's log. It is made when a save is opened, and written out with each action."""

    def __init__(self, data: bytes = b"") -> None:
        self.edited = False  # By hand, at any time, so that entries may be missing.
        self._entries = data.split(HEADING)[1:]  # Each without its heading.
        self._parsed: dict[int, Entry] = {}
        self._undone_from = len(self)  # All from this place on are undone. Earlier ones may be too.
        # The first entries as one run of bytes, and the length and checksum of that after each.
        self._joined = bytearray()
        self._ends: list[tuple[int, int]] = [(0, 0)]

    def __len__(self) -> int:
        return len(self._entries)

    def __iter__(self) -> Iterator[Entry]:
        return (self[index] for index in range(len(self)))

    def __getitem__(self, index: int, /) -> Entry:
        index = range(len(self))[index]
        if index not in self._parsed:
            table = parse_toml(self._entries[index].decode(errors="replace"))
            self._remember(index, entry_layout.from_table(table, f"log[{index + 1}]"))
        return self._parsed[index]

    def __setitem__(self, index: int, entry: Entry, /) -> None:
        self._entries[index] = entry_layout.to_bytes(entry).removeprefix(HEADING)
        del self._ends[index + 1 :]
        if not entry.undone:
            self._undone_from = max(self._undone_from, index + 1)
        self._remember(index, entry)

    def append(self, entry: Entry, /) -> None:
        self._entries.append(b"")
        self[len(self) - 1] = entry

    def from_entry(self, index: int) -> "SavedLog":
        """Another log, of the entries from this one on."""
        rest = SavedLog(HEADING.join([b"", *self._entries[index:]]))
        rest.edited = self.edited or index > 0
        return rest

    @property
    def standing(self) -> int:
        """How many entries come before those at the end that are undone."""
        while self._undone_from and self[self._undone_from - 1].undone:
            self._undone_from -= 1
        return self._undone_from

    def sealed(self) -> tuple[bytearray, int]:
        """Its bytes, and their checksum. Only what has changed is joined and summed anew."""
        length, checksum = self._ends[-1]
        del self._joined[length:]
        for entry in self._entries[len(self._ends) - 1 :]:
            self._joined += (data := HEADING + entry)
            checksum = crc32(data, checksum)
            self._ends.append((len(self._joined), checksum))
        return self._joined, checksum

    # Going through a long log

    def search(self, words: str) -> list[int]:
        """The places of the entries whose text holds these words, or whose weapon or spell does."""
        as_written = toml_writing.line("text", words.casefold())[len('text = "') : -1]
        texts = (_text_of(x, "text") + b"\n" + _text_of(x, "with") for x in self._entries)
        return [place for place, text in enumerate(texts) if as_written in text.decode().casefold()]

    def holding(self, word: str) -> list[int]:
        """Among these places is that of every entry that has this key, or this value."""
        wanted = word.encode()
        return [place for place, entry in enumerate(self._entries) if wanted in entry]

    def values(self, keys: Collection[str], places: Iterable[int]) -> Iterator[dict[str, Any]]:
        """These keys alone, of the entries that happened. That is far quicker than all of them."""
        for entry in (self._entries[place] for place in places):
            if not any(_line_of(entry, key) for key in ("undone", "erased", "corrects")):
                yield {k: v for key in keys for k, v in _parsed_line(_line_of(entry, key)).items()}

    def _remember(self, index: int, entry: Entry) -> None:
        if len(self._parsed) > _MOST_PARSED:
            self._parsed.clear()
        self._parsed[index] = entry


def _line_of(entry: bytes, key: str) -> bytes:
    """Empty where it lacks the key."""
    start = entry.find(f"\n{key} = ".encode()) + 1  # Only the id has no line before it.
    return entry[start : entry.find(b"\n", start)] if start else b""


def _text_of(entry: bytes, key: str) -> bytes:
    """As it is written between its quotes."""
    return _line_of(entry, key)[len(f'{key} = "') : -1]


@lru_cache(maxsize=4096)  # Most lines recur.
def _parsed_line(line: bytes) -> dict[str, Any]:
    return parse_toml(line.decode(errors="replace"))
