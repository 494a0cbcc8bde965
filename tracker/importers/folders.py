"""The files of a folder that is to be imported."""

import os
from pathlib import Path

from tracker import limits
from tracker.errors import Refused
from tracker.importers.size_limits import TooLarge
from tracker.storage import disk

# An office program's lock, and what a file manager leaves behind.
_NOT_THE_GMS = (".", "~$", "thumbs.db", "desktop.ini", "__macosx")


def files_in(folder: Path) -> list[Path]:
    """At any depth, in the order of their paths. A link to another folder is not followed."""

    def refuse(error: OSError) -> None:
        raise Refused(f"{error.filename}: cannot read it: {disk.reason(error)}")

    found: list[Path] = []
    for parent, inner_folders, names in os.walk(folder, onerror=refuse):
        inner_folders[:] = filter(_is_the_gms, inner_folders)
        found += (Path(parent, name) for name in filter(_is_the_gms, names))
        if len(found) > limits.FOLDER_FILES:
            raise TooLarge(f"too large: a folder holds at most {limits.FOLDER_FILES:,} files")
    return sorted(path for path in found if path.is_file())


def _is_the_gms(name: str) -> bool:
    return not name.casefold().startswith(_NOT_THE_GMS)
