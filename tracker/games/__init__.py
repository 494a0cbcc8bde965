"""The bundled games, with one folder for each.

A folder holds `pack.toml`, `demo.toml` and `creatures.toml`. Any `pack-NAME.toml` is a part of the
pack. Where the rules need code, there is also a `game.py`, whose `GAME` extends
`tracker.engine.facade.Game`.
"""

from importlib import import_module
from pathlib import Path

from tracker.engine.game.game import Game

DEFAULT = "generic"
_HERE = Path(__file__).parent
_FOLDERS = {"5e": "fifth_edition"}  # Where a game's name cannot be a Python package's.


def names() -> list[str]:
    by_folder = {folder: name for name, folder in _FOLDERS.items()}
    folders = (path.parent.name for path in _HERE.glob("*/pack.toml"))
    found = (by_folder.get(each, each.replace("_", "-")) for each in folders)
    return sorted(found)


def folder(name: str) -> Path:
    return _HERE / _FOLDERS.get(name, name.replace("-", "_"))


def game_class(name: str) -> type[Game]:
    """The code of a bundled game. Any other game is played by the general rules."""
    if name not in names() or not (folder(name) / "game.py").exists():
        return Game
    found: type[Game] = import_module(f"{__name__}.{folder(name).name}.game").GAME
    return found
