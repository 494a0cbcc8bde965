"""Campaigns. Each is a folder within the saves folder, and nothing else keeps track of it."""

import os
from contextlib import suppress
from pathlib import Path

from tracker.errors import Refused, quoted
from tracker.storage.files.file_names import file_stem, is_plain
from tracker.text import read_name

PUT_AWAY = "put away"  # A folder beside the saves, for those that the list does not show.
LIBRARY = "library"  # In a campaign's folder, for its own characters.


def shelf_of(save: Path) -> Path:
    """The folder that a save belongs to, also while it is put away."""
    return save.parent.parent if save.parent.name == PUT_AWAY else save.parent


def folder_of(saves: Path, save: Path | None) -> Path | None:
    """None for a save that is in no campaign."""
    if save is None:
        return None
    shelf = shelf_of(Path(os.path.realpath(save)))
    return shelf if shelf.parent == Path(os.path.realpath(saves)) else None


def folders(saves: Path) -> list[Path]:
    with suppress(OSError, ValueError):
        inside = (path for path in Path(os.path.realpath(saves)).iterdir() if os.path.isdir(path))
        return sorted(x for x in inside if x.name != PUT_AWAY and not x.name.startswith("."))
    return []


def folder_named(saves: Path, name: str) -> Path:
    """That of the campaign, in any letter case, or where a new one goes."""
    name = read_name(name)
    if name.casefold() == PUT_AWAY:
        raise Refused(f"{quoted(name)} is the tracker's own folder: choose another name")
    spelt = name if is_plain(name) else file_stem(name)
    same = (folder for folder in folders(saves) if folder.name.casefold() == spelt.casefold())
    return next(same, saves / spelt)
