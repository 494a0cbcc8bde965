"""Reading a few fields of every entry of a long log, in a small part of the time that all take.

A `SavedLog` holds only what `table_bytes` wrote, so its layout is known. An entry's own keys come
first, each at the start of a line, and then its tables, each after an empty line.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from tracker.model.log import Entry, Log, latest_first
from tracker.storage import disk
from tracker.storage.codec import from_plain
from tracker.storage.saved_keys import SAVED_KEYS
from tracker.storage.saved_log import ENTRY_HEADING, SavedLog

_WHETHER_IT_HAPPENED = ("undone", "erased", "corrects")
_BLANK = {"round": 0, "time": "", "kind": "", "text": ""}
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
        first_table = entry.find(b"\n\n")
        if first_table < 0:
            return b"".join(self._values.findall(entry))
        values = self._values.findall(entry, 0, first_table)
        return b"".join(values + self._tables.findall(entry, first_table))


def skimmed(log: Log, fields: Iterable[str], places: Iterable[int] | None = None) -> list[Entry]:
    """The entries at these places, or all. Only `happened` and these fields may be relied on."""
    places = iter(range(len(log)) if places is None else places)
    if not isinstance(log, SavedLog):
        return [log[place] for place in places]
    sieve, entries = _Sieve([*fields, *_WHETHER_IT_HAPPENED]), []
    while batch := list(islice(places, _PARSED_AT_ONCE)):
        text = b"".join(ENTRY_HEADING + sieve(log.bytes_at(place)) for place in batch)
        tables = disk.parse_toml(text.decode(errors="replace"))["log"]
        for place, table in zip(batch, tables, strict=False):
            entries.append(from_plain(Entry, _BLANK | table, f"log[{place + 1}]"))
    return entries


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
