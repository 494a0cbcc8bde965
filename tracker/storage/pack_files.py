"""Finding and loading packs: the bundled games, and the GM's house packs."""

from pathlib import Path
from typing import Any, NamedTuple

from attrs import evolve

from tracker import games, limits
from tracker.engine.game import Game
from tracker.errors import Refused, quoted, unknown
from tracker.packs.checker import BrokenPack
from tracker.packs.load import read_pack
from tracker.packs.merge import extended
from tracker.storage import disk
from tracker.storage.migrations import packs_from_1


class _MergedPack(NamedTuple):
    base: str  # The pack at the root of those that it extends.
    raw: dict[str, Any]


class PackFiles:
    """The packs on this machine, and a cache of the games that have been loaded from them.

    The Environment makes one, which lasts until the tracker exits. Each pack is read when it is
    first wanted, so a broken one does not keep the others from being played.
    """

    def __init__(self, home: Path) -> None:
        self.folder = home / "packs"
        own = {path.stem for path in disk.toml_files(self.folder)}
        taken = own.difference(games.OF_THE_FIRST_RELEASE)
        self.bundled = [name for name in games.names() if name not in taken]
        self._loaded: dict[str, Game] = {}

    def house(self) -> dict[str, Path]:
        """The GM's own packs, by name. A file with the name of a pack in `bundled` is left out."""
        paths = disk.toml_files(self.folder)
        return {
            path.stem: path
            for path in paths
            if path.stem not in self.bundled and path.stem.isprintable()
        }

    def names(self) -> list[str]:
        return [*self.bundled, *self.house()]

    def path(self, name: str) -> Path:
        if name in self.bundled:
            return games.folder(name) / "pack.toml"
        if (path := self.house().get(name)) is None:
            raise Refused(unknown("pack", name, self.names()))
        return path

    def game(self, name: str, afresh: bool = False) -> Game:
        if afresh or name not in self._loaded:
            self._loaded[name] = self.read(self.path(name), name)
        return self._loaded[name]

    def is_stale(self, game: Game) -> bool:
        """Whether the pack has been read afresh since this game was loaded."""
        return self._loaded.get(game.pack.name, game) is not game

    def read(self, path: Path, name: str) -> Game:
        base, raw = self._merged(path, [name])
        kind = games.game_class(base) if base in self.bundled else Game
        relied_on = disk.read_toml(self.path(base)) if name != base and kind is not Game else {}
        try:
            pack = read_pack(name, base, raw, kind.procedures, str(path), relied_on)
        except BrokenPack:
            if (parent := raw.get("extends")) in list(self.house()):
                self.read(self.path(parent), parent)  # Its mistakes are told with its own path.
            raise
        is_later = name in self.bundled and name not in games.OF_THE_FIRST_RELEASE
        return kind(evolve(pack, has_bundled_base=base in self.bundled, gives_way=is_later))

    def written(self, name: str) -> dict[str, Any]:
        """A pack's unchecked TOML, laid over that of the packs that it extends."""
        return self._merged(self.path(name), [name]).raw

    def _merged(self, path: Path, chain: list[str]) -> _MergedPack:
        """`chain` names the packs followed so far, ending with the one at `path`."""
        raw = disk.read_toml(path, limits.PACK_BYTES)
        if not raw:
            raise Refused(f"{path}: the file is empty")
        packs_from_1.upgrade(raw)
        parent = raw.get("extends")
        if not isinstance(parent, str):
            return _MergedPack(base=chain[-1], raw=raw)
        if parent in chain:
            circle = " → ".join([*chain, parent])
            raise Refused(f"{path}: extends: these packs extend each other in a circle: {circle}")
        if len(chain) > limits.NESTING:
            raise Refused(f"{path}: extends: packs are laid more than {limits.NESTING} deep")
        if parent not in self.names():
            raise Refused(f"{path}: extends: {unknown('pack', parent, self.names())}")
        base, inherited = self._merged(self.path(parent), [*chain, parent])
        # A pack with no `name` of its own is titled after its file, not after its parent.
        return _MergedPack(base=base, raw=extended(inherited | {"name": chain[-1]}, raw))

    def for_save(self, rules: str, base: str) -> tuple[Game, str]:
        """The game for a save, and a notice if its pack is unusable and another takes its place."""
        try:
            return self.game(rules), ""
        except Refused as why:
            game = self.game(base if base in self.bundled else games.DEFAULT)
            return game, self._fallback_notice(rules, why, game.pack.title)

    def _fallback_notice(self, rules: str, why: Refused, fallback: str) -> str:
        if rules not in self.house():
            return f"The pack {quoted(rules)} is not on this machine: playing by {fallback}."
        first_mistake = why.mistakes[0] if isinstance(why, BrokenPack) else why
        return (
            f"The pack {quoted(rules)} is broken: playing by {fallback}. "
            f"{first_mistake}; see `tracker check {rules}`."
        )
