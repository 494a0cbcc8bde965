"""Reading a few fields of every entry of a long log, in a small part of the time that all take.

A `SavedLog` holds only what `table_bytes` wrote, so its layout is known. An entry's own keys come
first, each at the start of a line, and then its tables, each after an empty line.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from tracker.errors import Refused
from tracker.model.log import Entry, Log, latest_first
from tracker.storage.codec import read_fields
from tracker.storage.files.toml_parsing import parse_toml
from tracker.storage.saved_keys import SAVED_KEYS
from tracker.storage.saves.saved_log import ENTRY_HEADING, SavedLog

_Fields = dict[str, Any]  # Some of an entry's, by name.

_WHETHER_IT_HAPPENED = ("undone", "erased", "corrects")
_BLANK: _Fields = {"round": 0, "time": "", "kind": "", "text": ""}
_PARSED_AT_ONCE = 500
_HIT = re.compile(rb"\n\[log\.outcome\](?:\n.+)*?\nhit = (true|false)")
_NUMBER = re.compile(rb"[0-9]{1,18}")
_CHANGED_PATH = re.compile(rb'\n(?:\[\[log\.changes\]\]\n|    \{ )at = ("(?:[^"\\]|\\.)*")')


class _Sieve:
    """Takes the text of some fields out of an entry's."""

    def __init__(self, fields: Iterable[str]) -> None:
        wanted = set(fields)
        keys = "|".join(key for key, name in SAVED_KEYS[Entry].items() if name in wanted).encode()
        self._values = re.compile(rb"\n(?:%s) = .*(?:\n[ \]].*)*" % keys)
        self._tables = re.compile(rb"\n\n\[\[?log\.(?:%s)[.\]].*(?:\n.+)*" % keys)

    def __call__(self, entry: bytearray) -> bytes:
        return b"".join(self.pieces(entry))

    def pieces(self, entry: bytearray) -> list[bytes]:
        """One for each of the entry's own keys, and one for all of its tables."""
        first_table = entry.find(b"\n\n")
        if first_table < 0:
            return self._values.findall(entry)
        values = self._values.findall(entry, 0, first_table)
        tables = b"".join(self._tables.findall(entry, first_table))
        return [*values, tables] if tables else values


def skimmed(log: Log, fields: Iterable[str], places: Iterable[int] | None = None) -> list[Entry]:
    """The entries at these places, or all. Only `happened` and these fields may be relied on."""
    places = iter(range(len(log)) if places is None else places)
    if not isinstance(log, SavedLog):
        return [log[place] for place in places]
    sieve, entries = _Sieve([*fields, *_WHETHER_IT_HAPPENED]), []
    known: dict[bytes, _Fields] = {}  # Most pieces recur, such as a stack, and are parsed once.
    while batch := {x: sieve.pieces(log.bytes_at(x)) for x in islice(places, _PARSED_AT_ONCE)}:
        new = {x: place for place, pieces in batch.items() for x in pieces if x not in known}
        known |= _parsed(new)
        for pieces in batch.values():
            values = _BLANK.copy()
            for piece in pieces:
                values |= known[piece]
            entries.append(Entry(**values))
    return entries


def _parsed(places: dict[bytes, int]) -> dict[bytes, _Fields]:
    """The fields in each piece. Its place is that of an entry which holds it, for a message."""
    text = b"".join(ENTRY_HEADING + piece for piece in places)
    tables = parse_toml(text.decode(errors="replace")).get("log", [])
    if len(tables) != len(places):
        raise Refused("log: it has its checksum, but is not laid out as the tracker writes it")
    return {
        piece: read_fields(Entry, table, f"log[{place + 1}]")
        for (piece, place), table in zip(places.items(), tables, strict=True)
    }


class Attacks(NamedTuple):
    """Those of one entry: several for a multiattack, and otherwise one."""

    actor: int | None
    hits: int
    made: int


def attacks_in(log: Log) -> Iterator[Attacks]:
    """For each entry that happened, and says whether it was a hit."""
    if not isinstance(log, SavedLog):
        rolled = (x for x in latest_first(log) if x.happened and "hit" in x.outcome)
        yield from (_attacks_of(entry) for entry in rolled)
        return
    of_flags, of_actor = _Sieve(_WHETHER_IT_HAPPENED), _Sieve(["actor"])
    for hit in _HIT.finditer(log.data):
        entry = log.bytes_at(place := log.place_of(hit.start()))
        if of_flags(entry):
            continue
        if b"\nhits = " in entry:
            yield _attacks_of(*skimmed(log, ["actor", "outcome"], [place]))
        else:
            actor = _NUMBER.search(of_actor(entry))
            yield Attacks(int(actor[0]) if actor else None, int(hit[1] == b"true"), made=1)


def _attacks_of(entry: Entry) -> Attacks:
    hits, made = entry.outcome.get("hits"), entry.outcome.get("attacks")
    if isinstance(hits, int) and isinstance(made, int):
        return Attacks(entry.actor, hits, made)
    return Attacks(entry.actor, int(bool(entry.outcome["hit"])), made=1)


def places_that_may_hold(log: Log, pattern: str) -> list[int]:
    """Among them is every entry in whose saved text the regular expression is found."""
    if not isinstance(log, SavedLog):
        return list(range(len(log)))
    return sorted(
        {log.place_of(found.start()) for found in re.finditer(pattern.encode(), log.data)}
    )


def first_to_change_something(log: SavedLog, start: int) -> Iterator[int]:
    """The places, from `start` on, of the entries that happened and changed a path anew."""
    of_changes, of_flags = _Sieve(["changes"]), _Sieve(_WHETHER_IT_HAPPENED)
    seen: set[bytes] = set()
    for place in range(start, len(log)):
        entry = log.bytes_at(place)
        paths = _CHANGED_PATH.findall(of_changes(entry))
        if not seen.issuperset(paths) and not of_flags(entry):
            seen.update(paths)
            yield place
