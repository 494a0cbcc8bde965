"""The library: characters, creatures and parties, in any TOML files under one folder.

Nothing is read until it is first searched. Where two files hold one name, the later one counts.
"""

import heapq
import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import tomli_w

from tracker import games
from tracker.errors import Refused
from tracker.fight.plain import read
from tracker.files import disk
from tracker.files.store import stamp
from tracker.rules.checking import Checker
from tracker.rules.pack import Pack

Creature = Mapping[str, Any]
SHAPES = {"rules": "text", "creature": "rows", "party": "rows"}
_CACHED_FROM = 50_000  # bytes


class Item(NamedTuple):
    name: str
    data: Creature
    path: Path | None  # None for those that come with the game.

    @property
    def members(self) -> list[str] | None:
        """Where it is a party."""
        return self.data.get("members")


def read_file(path: Path) -> dict[str, Any]:
    check, raw = Checker(), disk.read_toml(path)
    data = check.read({key: value for key, value in raw.items() if value != []}, "", SHAPES)
    for number, creature in enumerate(data.get("creature", []), 1):
        name = {key: value for key, value in creature.items() if key in ("name", "members")}
        check.read(name, f"creature[{number}]", {"name": "text!"})
    for number, party in enumerate(data.get("party", []), 1):
        check.read(party, f"party[{number}]", {"name": "text!", "members": "words!"})
    try:
        read(Any, data, "")
    except Refused as why:
        check.wrong("", why)
    if check.mistakes:
        raise Refused("\n".join(f"{path}: {mistake}" for mistake in check.mistakes))
    return data


class Library:
    def __init__(self, home: Path, pack: Pack, bundled_only: bool = False) -> None:
        self.folder, self.cache, self.pack = home / "library", home / "cache", pack
        self.bundled_only = bundled_only
        self.mistakes: list[str] = []

    @cached_property
    def items(self) -> dict[str, Item]:
        bundled = games.folder(self.pack.base) / "creatures.toml"
        paths = () if self.bundled_only else self.folder.rglob("[!.]*.toml")
        own = sorted(paths, key=lambda path: (stamp(path) or (0,), path))
        self.mistakes, found = [], {}
        for path in [bundled] * (self.pack.base in games.names()) + own:
            try:
                data = self._read(path)
            except Refused as why:
                self.mistakes.append(str(why).splitlines()[0])
                continue
            if data.get("rules", self.pack.base) in (self.pack.base, self.pack.name):
                for each in (*data.get("creature", ()), *data.get("party", ())):
                    item = Item(each["name"], each, None if path == bundled else path)
                    found[item.name.casefold()] = item
        return found

    def _read(self, path: Path) -> dict[str, Any]:
        """JSON parses some thirty times as fast as TOML, so a large file is cached as that."""
        seen = stamp(path)
        if seen is None or seen[1] < _CACHED_FROM:
            return read_file(path)
        cache = self.cache / f"library-{crc32(bytes(path)):08x}.json"
        with suppress(OSError, ValueError, TypeError):
            cached_at, data = json.loads(cache.read_bytes())
            if tuple(cached_at) == seen:
                return dict(data)
        data = read_file(path)
        with suppress(Refused):
            disk.write_text(cache, json.dumps([seen, data]))
        return dict(data)

    def get(self, name: str) -> Item | None:
        return self.items.get(name.casefold())

    def search(self, text: str, most: int = 30) -> list[Item]:
        """Those that begin with `text`, then those with a word that does, then the rest."""
        word = text.casefold().strip()
        ranked = (
            (
                0 if key.startswith(word) else 1 if f" {word}" in key else 2,
                len(key) * bool(word),
                key,
            )
            for key in self.items
            if word in key
        )
        return [self.items[key] for _, _, key in heapq.nsmallest(most, ranked)]

    def keep(self, item: Creature) -> Path:
        """In a file of its own, so that no file written by hand is ever rewritten."""
        kind, stem = "party" if "members" in item else "creature", disk.file_stem(item["name"])
        folder = self.folder / disk.file_stem(self.pack.base)
        old = self.get(item["name"])
        ours = old and old.path and old.path.parent == folder and self._alone_in(old.path)
        path = old.path if old and old.path and ours else disk.unused(folder, stem)
        return self._write(path, kind, [item])

    def _alone_in(self, path: Path) -> bool:
        return sum(item.path == path for item in self.items.values()) == 1 and (
            len(found := read_file(path)) == 2 and len(found.get("creature") or found["party"]) == 1
        )

    def add_all(self, source: str, creatures: Iterable[Creature]) -> Path:
        path = disk.unused(self.folder, disk.file_stem(f"{self.pack.base}-{source}"))
        return self._write(path, "creature", creatures)

    def _write(self, path: Path, kind: str, items: Iterable[Creature]) -> Path:
        tables = (tomli_w.dumps({kind: dict(item)}).removeprefix(f"[{kind}]") for item in items)
        head = tomli_w.dumps({"rules": self.pack.base})
        disk.write_text(path, "".join([head, *(f"\n[[{kind}]]{table}" for table in tables)]))
        self._read(path)  # Fills the cache now, rather than at the table.
        self.__dict__.pop("items", None)
        return path
