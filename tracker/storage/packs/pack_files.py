"""Finding and loading packs: the bundled games, and the GM's house packs."""

from functools import reduce
from pathlib import Path
from typing import Any, NamedTuple

from attrs import evolve

from tracker import games, limits
from tracker.engine.game.game import Game
from tracker.errors import Refused, quoted, unknown
from tracker.packs.pack import Pack
from tracker.packs.reading.checker import BrokenPack
from tracker.packs.reading.load import read_pack
from tracker.packs.reading.merge import extended, merge_keys
from tracker.storage.files import disk
from tracker.text import listed


class _MergedPack(NamedTuple):
    base: str  # The pack at the root of those that it extends.
    has_bundled_base: bool
    raw: dict[str, Any]
    remarks: tuple[str, ...] = ()


def _bundled_path(name: str) -> Path:
    return games.folder(name) / "pack.toml"


def _read_bundled(path: Path) -> dict[str, Any]:
    """A game may keep a long table in a file of its own, beside its pack."""
    return reduce(merge_keys, map(disk.read_toml, [path, *sorted(path.parent.glob("pack-*.toml"))]))


class PackFiles:
    """The packs on this machine, and a cache of the games that have been loaded from them.

    The Environment makes one, which lasts until the tracker exits. Each pack is read when it is
    first wanted, so a broken one does not keep the others from being played. A house pack replaces
    the bundled game of its name.
    """

    def __init__(self, home: Path) -> None:
        self.folder = home / "packs"
        self._shipped = {_bundled_path(name): name for name in games.names()}
        replaced = self.house()
        self.bundled = [name for name in self._shipped.values() if name not in replaced]
        self._loaded: dict[str, Game] = {}

    def house(self) -> dict[str, Path]:
        """The GM's own packs, by name."""
        return {path.stem: path for path in disk.toml_files(self.folder) if path.stem.isprintable()}

    def names(self) -> list[str]:
        house = self.house()
        return [*(name for name in self._shipped.values() if name not in house), *house]

    def path(self, name: str) -> Path:
        if path := self.house().get(name):
            return path
        if name not in self._shipped.values():
            raise Refused(unknown("pack", name, self.names()))
        return _bundled_path(name)

    def game(self, name: str, afresh: bool = False) -> Game:
        if afresh or name not in self._loaded:
            self._loaded[name] = self.read(self.path(name))
        return self._loaded[name]

    def pack(self, name: str) -> Pack:
        return self.game(name).pack

    def is_stale(self, game: Game) -> bool:
        """Whether the pack has been read afresh since this game was loaded."""
        return self._loaded.get(game.pack.name, game) is not game

    def forget(self) -> None:
        """After a house pack has been written, since others may extend it."""
        self._loaded.clear()

    def read(self, path: Path, instead: dict[str, Any] | None = None) -> Game:
        """`instead` is what its file would hold."""
        name = self._name_of(path)
        base, has_bundled_base, raw, remarks = self._merged([path], instead)
        kind = games.game_class(base) if has_bundled_base else Game
        extends_code = kind is not Game and path != _bundled_path(base)
        relied_on = _read_bundled(_bundled_path(base)) if extends_code else {}
        actions = (relied_on or raw).get("actions", {}) if kind.played_by else {}
        coded = [action for action, keys in actions.items() if "procedure" not in keys]
        try:
            pack = read_pack(name, base, raw, coded, str(path), relied_on)
        except BrokenPack:
            if (parent := raw.get("extends")) != name and parent in list(self.house()):
                self.read(self.path(parent))  # Its mistakes are told with its own path.
            raise
        return kind(evolve(pack, has_bundled_base=has_bundled_base, remarks=remarks))

    def written(self, name: str) -> dict[str, Any]:
        """A pack's unchecked TOML, laid over that of the packs that it extends."""
        return self._merged([self.path(name)]).raw

    def _name_of(self, path: Path) -> str:
        return self._shipped.get(path, path.stem)

    def _merged(self, chain: list[Path], instead: dict[str, Any] | None = None) -> _MergedPack:
        """`chain` holds the packs followed so far, and ends with the one to read."""
        path, name = chain[-1], self._name_of(chain[-1])
        if path in self._shipped:
            return _MergedPack(name, True, instead or _read_bundled(path))
        raw = instead or disk.read_toml(path, limits.PACK_BYTES)
        if not raw:
            raise Refused(f"{path}: the file is empty")
        from tracker.storage.migrations import house_packs

        if not isinstance(parent := raw.get("extends"), str):
            house_packs.upgrade(raw, game="", inherited={})
            replaces = f"Your pack {name} replaces the bundled game of that name."
            is_in_its_place = name in self._shipped.values() and path.parent == self.folder
            return _MergedPack(name, False, raw, (replaces,) if is_in_its_place else ())
        below = self._merged([*chain, self._parent_path(chain, parent)])
        game = below.base if below.has_bundled_base else ""
        remarks = below.remarks
        if renamed := house_packs.upgrade(raw, game, below.raw):
            why = "uses names that its game has too. For the pack's own, write"
            remarks += (f"The pack {name} {why} {listed(renamed)}.",)
        # A pack with no `name` of its own is titled after its file, not after its parent.
        merged = extended(below.raw | {"name": name}, raw)
        return below._replace(raw=merged, remarks=remarks)

    def _parent_path(self, chain: list[Path], parent: str) -> Path:
        """A pack that has a bundled game's name may extend that game."""
        where = f"{chain[-1]}: extends"
        if parent == chain[-1].stem and _bundled_path(parent) in self._shipped:
            return _bundled_path(parent)
        if parent not in self.names():
            raise Refused(f"{where}: {unknown('pack', parent, self.names())}")
        if parent in (followed := [self._name_of(path) for path in chain]):
            circle = " → ".join([*followed, parent])
            raise Refused(f"{where}: these packs extend each other in a circle: {circle}")
        if len(chain) > limits.NESTING:
            raise Refused(f"{where}: packs are laid more than {limits.NESTING} deep")
        return self.path(parent)

    def for_save(self, rules: str, base: str) -> tuple[Game, str]:
        """The game for a save, and a notice if its pack is unusable and another takes its place."""
        try:
            return self.game(rules), ""
        except Refused as why:
            usable = (x for x in (base, rules) if x in self._shipped.values())
            game = self.read(_bundled_path(next(usable, games.DEFAULT)))
            return game, self._fallback_notice(rules, why, game.pack.title)

    def _fallback_notice(self, rules: str, why: Refused, fallback: str) -> str:
        if rules not in self.house():
            return f"The pack {quoted(rules)} is not on this machine: playing by {fallback}."
        first_mistake = why.mistakes[0] if isinstance(why, BrokenPack) else why
        return (
            f"The pack {quoted(rules)} is broken: playing by {fallback}. "
            f"{first_mistake}; see `tracker check {rules}`."
        )
