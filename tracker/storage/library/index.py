"""Finding a name in the library.

Nothing is read until the first search. Where two files hold the same name, one of the campaign's
wins, then one in the game's own folder, and otherwise the file that was changed last.
"""

import heapq
import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from tracker import games, limits
from tracker.engine.game.bestiary import Bestiary
from tracker.engine.game.game import Game
from tracker.errors import Refused, unknown
from tracker.packs.pack import Pack
from tracker.storage.files import disk
from tracker.storage.files.disk import Stamp, stamp
from tracker.storage.files.file_names import file_stem, unused
from tracker.storage.files.toml_parsing import check_bulk
from tracker.storage.library import schema
from tracker.storage.library.schema import FaultyEntries, name_key
from tracker.storage.migrations.own_names import renamed_creature
from tracker.storage.packs.pack_files import PackFiles
from tracker.storage.saves_folder import campaigns

_CACHED_FROM_BYTES = 50_000
_OF_A_CAMPAIGN = "/campaign/"


def _campaign_and_rest(name: str) -> tuple[str, str]:
    """`Fen` and `mara.toml`, of `/campaign/Fen/mara.toml`."""
    campaign, _, rest = name.removeprefix(_OF_A_CAMPAIGN).partition("/")
    return campaign, rest


class LibraryEntry(NamedTuple):
    """A creature or a party, as its file has it."""

    name: str
    data: Mapping[str, Any]
    path: Path | None  # None for those that come with the game.
    members: list[dict[str, Any]] | None = None  # None for a creature.
    shadows: tuple[Path, ...] = ()  # The GM's other files with this name, which this entry hides.


class _LoadedFile(NamedTuple):
    stamp: Stamp | None  # Taken before it was read.
    content: dict[str, Any] | Refused  # Its data, or why it could not be read.


def _entries_in(data: Mapping[str, Any], path: Path | None) -> Iterator[LibraryEntry]:
    for creature in data.get("creature", ()):
        yield LibraryEntry(name=creature["name"], data=creature, path=path)
    for party in data.get("party", ()):
        members = schema.members_of(party)
        yield LibraryEntry(name=party["name"], data=party, path=path, members=members)


def _are_conflict_copies(one: Path, other: Path) -> bool:
    """Sync clients name their copies `mara (conflicted copy).toml`, `mara 2.toml` and the like."""
    alike = one.stem.startswith(other.stem) or other.stem.startswith(one.stem)
    return alike and one.parent == other.parent


class Library:
    """The creatures and parties that one game can use, from its bundled file and the GM's files.

    A Session makes one, and keeps it for as long as its rules stay the same.
    """

    def __init__(
        self, home: Path, pack: Pack, bundled_only: bool = False, campaign: Path | None = None
    ) -> None:
        """A `campaign` may have a library in its own folder, which counts over all the rest."""
        self.home = home
        self.campaign = campaign
        self.campaign_folder = campaign / campaigns.LIBRARY if campaign else None
        self.pack = pack
        self.folder = home / "library"
        self.game_folder = self.folder / file_stem(pack.base)
        self.mistakes: list[str] = []
        self._bundled_only = bundled_only
        self._items: dict[str, LibraryEntry] = {}
        self._files: dict[Path, _LoadedFile] = {}
        self._stale = True

    @cached_property
    def _bestiary(self) -> Bestiary | None:
        kind = games.game_class(self.pack.base) if self.pack.has_bundled_base else Game
        return kind(self.pack).bestiary

    def refresh(self) -> None:
        """Have the next search look at the disk again. Only changed files are read again."""
        self._stale = True

    @property
    def items(self) -> dict[str, LibraryEntry]:
        if self._stale:
            self._scan()
        return self._items

    def get(self, name: str) -> LibraryEntry | None:
        return self.items.get(name_key(name))

    def search(self, text: str, most: int = limits.OFFERED) -> list[LibraryEntry]:
        """Names that hold `text`: first at their start, then at a word's start, then anywhere."""
        word = name_key(text)
        items = self.items

        def rank(key: str) -> tuple[int, int, str]:
            if key.startswith(word):
                tier = 0
            elif f" {word}" in key:
                tier = 1
            else:
                tier = 2
            kind, _, form = key.partition(", ")  # "Vampire, Vampire Form" is the vampire itself.
            return tier, len(kind if form.startswith(kind) else key), key

        matches = (key for key in items if word in key)
        best = heapq.nsmallest(most, matches, key=rank if word else None)
        return [items[key] for key in best]

    def most_alike(self, text: str, most: int = 8) -> list[LibraryEntry]:
        """For a text that no name holds."""
        from difflib import get_close_matches  # Imported late, to keep start-up fast.

        keys = get_close_matches(name_key(text), self.items, most, cutoff=0)
        return [self.items[key] for key in keys]

    def search_by_tags(self, text: str) -> list[LibraryEntry]:
        """Where the game has tags: each word is a tag, as in `undead cr3`, or is in the name."""
        if self._bestiary is None:
            return []
        words, tags_of = set(name_key(text).split()), self._bestiary.tags_of
        found = []
        for key, entry in self.items.items():
            others = words.difference(tags_of(entry.data))
            if others != words and all(word in key for word in others):
                found.append(key)
        return [self.items[key] for key in sorted(found)]

    def file_of(self, item: LibraryEntry) -> str:
        """Empty for one that comes with the game."""
        return self.name_of(item.path) if item.path else ""

    def name_of(self, path: Path) -> str:
        """How a save names a file: within the library's folder, or as `/campaign/Fen/mara.toml`."""
        if self.campaign_folder and path.is_relative_to(self.campaign_folder):
            within = path.relative_to(self.campaign_folder).as_posix()
            return f"{_OF_A_CAMPAIGN}{self.campaign_folder.parent.name}/{within}"
        return path.relative_to(self.folder).as_posix()

    def folder_and_path_of(self, name: str) -> tuple[Path, Path]:
        """The reverse of `name_of`. The file of any campaign is taken for one of this campaign."""
        if not name.startswith(_OF_A_CAMPAIGN):
            return self.folder, Path(name)
        _, within = _campaign_and_rest(name)
        return self.campaign_folder or self.folder, Path(within)

    def in_this_campaign(self, name: str) -> str:
        """The name of the file that lies at the same place in this campaign's library."""
        if self.campaign is None or not name.startswith(_OF_A_CAMPAIGN):
            return name
        _, within = _campaign_and_rest(name)
        return f"{_OF_A_CAMPAIGN}{self.campaign.name}/{within}"

    def campaign_is_gone(self, name: str) -> bool:
        """Whether the file is named after a campaign that has been renamed since."""
        if self.campaign is None or not name.startswith(_OF_A_CAMPAIGN):
            return False
        called, _ = _campaign_and_rest(name)
        return called not in (folder.name for folder in campaigns.folders(self.campaign.parent))

    def path_of(self, name: str) -> Path:
        return Path(*self.folder_and_path_of(name))

    def is_the_campaigns(self, item: LibraryEntry) -> bool:
        return self.file_of(item).startswith(_OF_A_CAMPAIGN)

    def serves_every_game(self, path: Path) -> bool:
        data = self._files[path].content
        return isinstance(data, dict) and "rules" not in data

    def add_file(self, source: str, creatures: Iterable[Mapping[str, Any]]) -> Path:
        """Write a new file, named after where its creatures came from."""
        path = unused(self.folder, file_stem(f"{self.pack.base}-{source}"))
        data = schema.checked({"rules": self.pack.base, "creature": list(creatures)}, path)
        entries = (schema.entry_text("creature", each) for each in data.get("creature", ()))
        text = schema.heading(self.pack.base) + "".join(entries)
        check_bulk(text)
        disk.write_text(path, text)
        self._cache_if_large(path, stamp(path), data)  # Spares the first search in a fight.
        self.refresh()
        return path

    def _scan(self) -> None:
        self._stale = False
        bundled = games.folder(self.pack.base) / "creatures.toml"
        stamps: dict[Path, Stamp | None] = {}
        if self.pack.has_bundled_base:
            stamps[bundled] = stamp(bundled)
        if not self._bundled_only:
            stamps |= self._own_files()
        # These are compared as lists, because the order of the files decides which entry wins.
        previous = [(path, file.stamp) for path, file in self._files.items()]
        if list(stamps.items()) != previous:
            self._files = {path: self._load(path, seen) for path, seen in stamps.items()}
            self._rebuild_index(bundled)

    def _rebuild_index(self, bundled: Path) -> None:
        self._items = {}
        self.mistakes = []
        for entry in _entries_in(self._made_by_the_game, None):
            self._add(entry)
        for path, file in self._files.items():
            if isinstance(file.content, FaultyEntries):
                self.mistakes.append(file.content.mistakes[0])
            elif isinstance(file.content, Refused):
                self.mistakes.append(str(file.content))
            elif self._is_for_this_game(path, file.content):
                for entry in _entries_in(file.content, None if path == bundled else path):
                    self._add(self._renamed(entry))

    def _renamed(self, entry: LibraryEntry) -> LibraryEntry:
        members = entry.members and [dict(renamed_creature(x, self.pack)) for x in entry.members]
        return entry._replace(data=renamed_creature(entry.data, self.pack), members=members)

    @cached_property
    def _made_by_the_game(self) -> dict[str, Any]:
        """The creatures that its code makes, cached for as long as its files are the same."""
        if self._bestiary is None:
            return {}
        folder = games.folder(self.pack.base)
        files = filter(None, map(stamp, [*folder.rglob("*.py"), *folder.glob("*.toml")]))
        newest = max(files, key=lambda each: each.status_changed, default=None)
        if (data := self._read_cache(folder, newest)) is None:
            data = {"creature": self._bestiary.creatures()}
            self._write_cache(folder, newest, data)
        return data

    def _own_files(self) -> dict[Path, Stamp | None]:
        """The GM's files, in order: an entry in a later file hides one in an earlier file."""
        stamps = {path: stamp(path) for path in disk.toml_files(self.folder, deep=True)}
        # A stamp sorts by its time of modification. A file that has just vanished has no stamp.
        paths = sorted(stamps, key=lambda path: stamps[path] or (0,))
        paths.sort(key=lambda path: path.parent == self.game_folder)  # The game's own go last.
        own = disk.toml_files(self.campaign_folder, deep=True) if self.campaign_folder else []
        return {path: stamps[path] for path in paths} | {path: stamp(path) for path in own}

    def _is_for_this_game(self, path: Path, data: dict[str, Any]) -> bool:
        """Also notes a mistake if the file is for a game that does not exist."""
        rules = data.get("rules", self.pack.base)
        if rules in (self.pack.base, self.pack.name):
            return True
        if rules not in (packs := PackFiles(self.home).names()):
            self.mistakes.append(f"{path}: rules: {unknown('pack', rules, packs)}")
        return False

    def _add(self, item: LibraryEntry) -> None:
        key = name_key(item.name)
        old = self._items.get(key)
        if old and old.path and item.path and old.path != item.path:
            conflict = (
                f"{item.path} shadows {old.path.name}: if one is a conflict copy from syncing, "
                "merge the two and delete it"
            )
            if _are_conflict_copies(item.path, old.path) and conflict not in self.mistakes:
                self.mistakes.append(conflict)
            item = item._replace(shadows=(*old.shadows, old.path))
        self._items[key] = item

    def _load(self, path: Path, seen: Stamp | None) -> _LoadedFile:
        """From memory or the cache if the file is unchanged, and otherwise from the file itself."""
        loaded = self._files.get(path)
        if loaded is not None and seen is not None and loaded.stamp == seen:
            return loaded
        data = self._read_cache(path, seen)
        if data is None:
            try:
                data = schema.read_file(path)
            except Refused as why:
                return _LoadedFile(stamp=seen, content=why)
            self._cache_if_large(path, seen, data)
        return _LoadedFile(stamp=seen, content=data)

    def _read_cache(self, path: Path, seen: Stamp | None) -> dict[str, Any] | None:
        with suppress(OSError, ValueError, TypeError):
            cached_stamp, data = json.loads(self._cache_of(path).read_bytes())
            if tuple(cached_stamp) == seen:
                return dict(data)
        return None

    def _cache_of(self, path: Path) -> Path:
        return self.home / "cache" / f"library-{crc32(bytes(path)):08x}.json"

    def _cache_if_large(self, path: Path, seen: Stamp | None, data: dict[str, Any]) -> None:
        """JSON parses some thirty times as fast as TOML, so a large file is cached as that."""
        if seen and seen.size >= _CACHED_FROM_BYTES:
            self._write_cache(path, seen, data)

    def _write_cache(self, path: Path, seen: Stamp | None, data: dict[str, Any]) -> None:
        with suppress(Refused):
            disk.write_text(self._cache_of(path), json.dumps([seen, data]))
