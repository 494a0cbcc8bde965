"""Where things are kept."""

import os
import re
from pathlib import Path

from tracker.errors import Refused, nearest, shown
from tracker.files.disk import file_stem, is_reserved, toml_files
from tracker.text import read_name

_APP = "combat-tracker"
_PLAIN_NAME = re.compile(r"\w[\w .'()-]{0,100}(?<![. ])")


def home() -> Path:
    """Packs, the library and settings."""
    if given := os.environ.get("TRACKER_HOME"):
        return path_of(given)
    import platformdirs

    return platformdirs.user_config_path(_APP, appauthor=False)


def saves_folder(given: str | None, setting: str = "") -> Path:
    if chosen := given or os.environ.get("TRACKER_SAVES"):
        return path_of(chosen)
    if setting:
        return home() / path_of(setting)
    if os.path.isdir("saves"):
        return Path("saves")
    import platformdirs

    return platformdirs.user_data_path(_APP, appauthor=False) / "saves"


def path_of(text: str) -> Path:
    if "\0" in text:
        raise Refused(f"{shown(text)} is not a path")
    return Path(os.path.expanduser(text))


def new_save(folder: Path, name: str) -> Path:
    """Where SAVE goes: a path as it is, and a name in the saves folder."""
    if not name.strip():
        raise Refused("a save needs a name")
    if _is_path(name):
        path = path_of(name)
        return path if path.suffix or path.name in ("", "..") else path.with_suffix(".toml")
    safe = _PLAIN_NAME.fullmatch(name) and not is_reserved(name)
    return folder / f"{name if safe else file_stem(name)}.toml"


def title_of(name: str) -> str:
    """The title of the encounter that SAVE makes."""
    return read_name(Path(name).stem or name if _is_path(name) else name)


def _is_path(name: str) -> bool:
    return name.endswith(".toml") or "/" in name or os.sep in name


def find_save(folder: Path, name: str) -> Path:
    for path in (path_of(name), new_save(folder, name), folder / name):
        if os.path.isfile(path):
            return path
    if os.path.isdir(path_of(name)):
        raise Refused(f"{name}: this is a folder, not a save")
    close = nearest(name, (path.stem for path in toml_files(folder.glob("*.toml"))))
    hint = f"did you mean {shown(close)}?" if close else "`tracker new` makes one"
    raise Refused(f"there is no save {new_save(folder, name)}: {hint}")
