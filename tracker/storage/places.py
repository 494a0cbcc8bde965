"""The tracker's home folder and the saves folder.

Other packages also reach the helpers for the names of saves and files through this module.
"""

import os
import sys
from pathlib import Path

from tracker.storage.files.file_names import path_of, unreserved
from tracker.storage.saves_folder.save_names import existing_save, find_save, new_save, title_of

__all__ = [
    "existing_save",
    "find_save",
    "home",
    "new_save",
    "path_of",
    "saves_folder",
    "title_of",
    "unreserved",
]

_APP = "combat-tracker"


def home() -> Path:
    """The folder for house packs, the library and settings."""
    if given := os.environ.get("TRACKER_HOME"):
        return path_of(given)
    import platformdirs

    return _lasting_folder(platformdirs.user_config_path(_APP, appauthor=False))


def _lasting_folder(usual: Path, *inside: str) -> Path:
    """A folder that is in use already, or else one that no update or uninstall takes away.

    Python from the Microsoft Store redirects AppData to a place that is deleted with it. On macOS,
    some versions of platformdirs follow the XDG variables while others do not.
    """
    usual = usual.joinpath(*inside)
    safe_root = _safe_root()
    if safe_root is None:
        return usual
    if os.path.isdir(usual):
        return Path(os.path.realpath(usual))
    return Path(os.path.realpath(safe_root.joinpath(_APP, *inside)))


def _safe_root() -> Path | None:
    """Where to keep files on a system whose usual folder may move or vanish."""
    import platformdirs

    if sys.platform == "win32":
        return platformdirs.user_documents_path()
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Application Support"
    return None


def saves_folder(given: str | None, setting: str = "") -> Path:
    """`given` comes from `--saves`, and `setting` from the settings file."""
    if chosen := given or os.environ.get("TRACKER_SAVES"):
        return path_of(chosen)
    if setting:
        return home() / path_of(setting)
    if os.path.isdir("saves"):
        return Path("saves")
    import platformdirs

    return _lasting_folder(platformdirs.user_data_path(_APP, appauthor=False), "saves")
