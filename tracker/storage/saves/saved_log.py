"""The log as the bytes that stand in a save. An entry is parsed only when someone looks at it."""

import re
from array import array
from collections.abc import Collection, Iterable, Iterator
from typing import Any
from zlib import crc32

from tracker.model.log import Change, Entry
from tracker.storage.files import toml_writing
from tracker.storage.saves import entry_layout, skimming
from tracker.storage.saves.entry_layout import HEADING

_MOST_PARSED = 100  # More than the screen looks at.
_NOT_PART_OF_THE_FIGHT = re.compile(rb"\n(?:undone|erased|corrects) = ")


class SavedLog:
    """A session's log. It is made when a save is opened, and written out with each action.

    The first entries stand in one run of bytes, ready to be written. From one that has changed
    onward they are loose, until `sealed` joins them to the others.
    """

    def __init__(self, data: bytes = b"") -> None:
        self.edited = False  # By hand, at any time, so that entries may be missing.
        self._joined = bytearray(data)
        starts = (found.start() for found in re.finditer(re.escape(HEADING), data))
        self._bounds = array("q", [*starts, len(data)])  # Where each starts, and the last ends.
        self._checksums = array("L", [0])  # Of the bytes up to each bound, as far as worked out.
        self._loose: list[bytes] = []  # The latest first.
        self._parsed: dict[int, Entry] = {}
        self._undone_from = len(self)  # All from this place on are undone. Earlier ones may be too.

    def __len__(self) -> int:
        return len(self._bounds) - 1 + len(self._loose)

    def __iter__(self) -> Iterator[Entry]:
        return (self[index] for index in range(len(self)))

    def __getitem__(self, index: int, /) -> Entry:
        index = range(len(self))[index]
        if index not in self._parsed:
            self._remember(index, entry_layout.from_bytes(self._bytes_of(index), _where(index)))
        return self._parsed[index]

    def __setitem__(self, index: int, entry: Entry, /) -> None:
        data = entry_layout.to_bytes(entry)
        while index < len(self._bounds) - 1:
            self._loose.append(self._bytes_of(len(self._bounds) - 2))
            self._bounds.pop()
        del self._checksums[len(self._bounds) :]
        self._loose[len(self) - 1 - index] = data
        self._remember_written(index, entry)

    def append(self, entry: Entry, /, data: bytes = b"") -> None:
        """`data` is its bytes, where the caller has made them already."""
        self._loose.insert(0, data or entry_layout.to_bytes(entry))
        self._join()
        self._remember_written(len(self) - 1, entry)

    def from_entry(self, index: int) -> "SavedLog":
        """Another log, of the entries from this one on."""
        rest = SavedLog(b"".join(map(self._bytes_of, range(index, len(self)))))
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
        self._join()
        for index in range(len(self._checksums) - 1, len(self)):
            self._checksums.append(crc32(self._bytes_of(index), self._checksums[-1]))
        return self._joined, self._checksums[-1]

    def _join(self) -> None:
        if self._loose:
            del self._joined[self._bounds[-1] :]
        while self._loose:
            self._joined += self._loose.pop()
            self._bounds.append(len(self._joined))

    def _bytes_of(self, index: int) -> bytes:
        if index < len(self._bounds) - 1:
            return bytes(self._joined[self._bounds[index] : self._bounds[index + 1]])
        return self._loose[len(self) - 1 - index]

    def _remember_written(self, index: int, entry: Entry) -> None:
        if not entry.undone:
            self._undone_from = max(self._undone_from, index + 1)
        self._remember(index, entry)

    def _remember(self, index: int, entry: Entry) -> None:
        self._parsed.pop(index, None)
        self._parsed[index] = entry
        if len(self._parsed) > _MOST_PARSED:
            del self._parsed[next(iter(self._parsed))]

    # Going through a long log

    def search(self, words: str) -> list[int]:
        """The places of the entries that hold these words, in their text or their weapon's name.

        Where any has them as a phrase, only those count.
        """
        as_written = toml_writing.line("text", words.casefold())[len('text = "') : -1]
        text_of = skimming.text_of
        both = (text_of(x, "text") + b"\n" + text_of(x, "with") for x in self._all_bytes())
        texts = [each.decode().casefold() for each in both]

        def with_all_of(*parts: str) -> list[int]:
            return [place for place, text in enumerate(texts) if all(x in text for x in parts)]

        return with_all_of(as_written) or with_all_of(*as_written.split())

    def holding(self, word: str) -> list[int]:
        """Among these places is that of every entry that has this key, or this value."""
        wanted = word.encode()
        return [place for place, entry in enumerate(self._all_bytes()) if wanted in entry]

    def values(self, keys: Collection[str], places: Iterable[int]) -> Iterator[dict[str, Any]]:
        """These keys alone, of the entries that happened. That is far quicker than all of them."""
        for _, entry in self._that_happened(places):
            yield {k: v for key in keys for k, v in skimming.value_of(entry, key).items()}

    def skimmed(self, changes_with: re.Pattern[bytes]) -> Iterator[Entry]:
        """The entries that happened, to be read and not undone: see `skimming.to_be_read`."""
        for index, entry in self._that_happened(range(len(self))):
            yield skimming.to_be_read(entry, _where(index), changes_with)

    def changes_latest_first(self) -> Iterator[tuple[Change, ...]]:
        """Those of each entry that happened."""
        for index, entry in self._that_happened(reversed(range(len(self)))):
            yield skimming.changes_in(entry, _where(index))

    def _all_bytes(self) -> Iterator[bytes]:
        return map(self._bytes_of, range(len(self)))

    def _that_happened(self, places: Iterable[int]) -> Iterator[tuple[int, bytes]]:
        for index in places:
            if not _NOT_PART_OF_THE_FIGHT.search(entry := self._bytes_of(index)):
                yield index, entry


def _where(index: int) -> str:
    return f"log[{index + 1}]"
