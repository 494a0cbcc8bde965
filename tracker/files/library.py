"""The library: characters, creatures and parties, in any TOML files under one folder.

Nothing is read until it is first searched. Where two files hold one name, what `keep` wrote counts,
since it has a character's progress, and otherwise the file that was changed last.
"""

import heapq
import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize
from zlib import crc32

import tomli_w

from tracker import games, limits
from tracker.errors import Refused, shown, unknown
from tracker.fight.plain import read
from tracker.files import disk
from tracker.files.packs import Packs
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
    members: list[str] | None = None  # Where it is a party.


def read_file(path: Path) -> dict[str, Any]:
    return _checked(disk.read_toml(path), path)


def _checked(raw: dict[str, Any], path: Path) -> dict[str, Any]:
    check = Checker()
    data = check.read({key: value for key, value in raw.items() if value != []}, "", SHAPES)
    creatures = data.get("creature", [])
    if len(creatures) > limits.ROSTER:
        raise Refused(f"{path}: too large: a file holds at most {limits.ROSTER:,} creatures")
    for number, creature in enumerate(creatures, 1):
        name = {key: value for key, value in creature.items() if key == "name"}
        check.read(name, f"creature[{number}]", {"name": "text!"})
        try:
            disk.check_nesting(creature, limits.FIELD_NESTING)
            read(Any, creature, "")
        except Refused as why:
            check.wrong(f"creature[{shown(creature.get('name', number))}]", why)
    for number, party in enumerate(data.get("party", []), 1):
        check.read(party, f"party[{number}]", {"name": "text!", "members": "words!"})
        if party.get("members") == []:
            check.wrong(f"party[{number}].members", "a party has at least one member")
    if check.mistakes:
        raise Refused("\n".join(f"{path}: {mistake}" for mistake in check.mistakes))
    return data


def _key(name: str) -> str:
    return " ".join(normalize("NFC", name.casefold()).split())


def _items(data: Mapping[str, Any], path: Path | None) -> Iterator[tuple[str, Item]]:
    for creature in data.get("creature", ()):
        yield _key(creature["name"]), Item(creature["name"], creature, path)
    for party in data.get("party", ()):
        yield _key(party["name"]), Item(party["name"], party, path, party["members"])


class Library:
    def __init__(self, home: Path, pack: Pack, bundled_only: bool = False) -> None:
        self.folder, self.cache, self.pack = home / "library", home / "cache", pack
        self.kept = self.folder / disk.file_stem(pack.base)
        self.bundled_only = bundled_only
        self.mistakes: list[str] = []

    @cached_property
    def items(self) -> dict[str, Item]:
        bundled = games.folder(self.pack.base) / "creatures.toml"
        paths = [] if self.bundled_only else disk.toml_files(self.folder.rglob("*.toml"))
        own = sorted(paths, key=lambda path: (path.parent == self.kept, stamp(path) or (0,)))
        self.mistakes, packs = [], Packs(self.folder.parent).names()
        found: dict[str, Item] = {}
        for path in [bundled] * (self.pack.base in games.names()) + own:
            try:
                data = self._read(path)
            except Refused as why:
                self.mistakes.append(str(why).splitlines()[0])
                continue
            rules = data.get("rules", self.pack.base)
            if rules in (self.pack.base, self.pack.name):
                found.update(_items(data, None if path == bundled else path))
            elif rules not in packs:
                self.mistakes.append(f"{path}: rules: {unknown('pack', rules, packs)}")
        return found

    def _read(self, path: Path, known: dict[str, Any] | None = None) -> dict[str, Any]:
        """JSON parses some thirty times as fast as TOML, so a large file is cached as that."""
        seen = stamp(path)
        if seen is None or seen[1] < _CACHED_FROM:
            return known or read_file(path)
        cache = self.cache / f"library-{crc32(bytes(path)):08x}.json"
        with suppress(OSError, ValueError, TypeError):
            cached_at, data = json.loads(cache.read_bytes())
            if tuple(cached_at) == seen:
                return dict(data)
        data = known or read_file(path)
        with suppress(Refused):
            disk.write_text(cache, json.dumps([seen, data]))
        return dict(data)

    def get(self, name: str) -> Item | None:
        return self.items.get(_key(name))

    def search(self, text: str, most: int = 30) -> list[Item]:
        """Those that begin with `text`, then those with a word that does, then the rest."""
        word = _key(text)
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

    def keep(self, item: Creature, kind: str = "creature") -> Path:
        """In a file of its own, so that no file of several creatures is ever rewritten."""
        old = self.get(item["name"])
        path = old.path if old and self._has_own_file(old) else None
        path = path or disk.unused(self.kept, disk.file_stem(item["name"]))
        self.items.update(_items(self._write(path, kind, [item]), path))
        return path

    def _has_own_file(self, item: Item) -> bool:
        if item.path and item.path.parent == self.kept:
            with suppress(Refused):
                held = [key for key, _ in _items(read_file(item.path), None)]
                return held == [_key(item.name)]
        return False

    def add_all(self, source: str, creatures: Iterable[Creature]) -> Path:
        path = disk.unused(self.folder, disk.file_stem(f"{self.pack.base}-{source}"))
        self._write(path, "creature", creatures)
        self.__dict__.pop("items", None)
        return path

    def _write(self, path: Path, kind: str, items: Iterable[Creature]) -> dict[str, Any]:
        data = _checked({"rules": self.pack.base, kind: [dict(item) for item in items]}, path)
        tables = (tomli_w.dumps({kind: item}).removeprefix(f"[{kind}]") for item in data[kind])
        head = tomli_w.dumps({"rules": self.pack.base})
        text = "".join([head, *(f"\n[[{kind}]]{table}" for table in tables)])
        disk.check_bulk(text)
        disk.write_text(path, text)
        return self._read(path, data)  # Fills the cache now, rather than at the table.
