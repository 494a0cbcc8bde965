"""Earlier copies of a save, kept beside it, and putting one back."""

import filecmp
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tracker.errors import Refused
from tracker.storage.files import disk
from tracker.storage.files.file_names import unused
from tracker.storage.saves import savefile

KEPT = 5  # The copies are numbered from 1, the latest, up to this.
_SET_ASIDE = re.compile(r"\.(outside|before-reload|damaged)(-[0-9]+)?$")


def beside(path: Path, suffix: object) -> Path:
    """The path of a save's copy, lock or other companion, in a hidden folder next to it."""
    return path.parent / ".tracker" / f"{path.name}.{suffix}"


def take(path: Path) -> None:
    """Copy the save as it is now, unless the latest copy is the same. A failure is ignored."""
    with suppress(OSError):
        latest = beside(path, 1)
        filecmp.clear_cache()  # It would trust an earlier result for the same size and time.
        if latest.exists() and filecmp.cmp(latest, path, shallow=False):
            return
        fresh = beside(path, "new")
        with path.open("rb") as save:
            disk.write_whole(fresh, disk.chunks(save), to_the_drive=True)
        for number in range(KEPT - 1, 0, -1):
            with suppress(FileNotFoundError):
                os.replace(beside(path, number), beside(path, number + 1))
        os.replace(fresh, latest)


def last_good(path: Path) -> Path | None:
    """The latest copy that loads."""
    for number in range(1, KEPT + 1):
        with suppress(Refused):
            savefile.load(beside(path, number))
            return beside(path, number)
    return None


def set_aside(path: Path, why: str, parts: Iterable[bytes | bytearray]) -> Path:
    """Keep another version of a save next to it, with `why` in its file name."""
    aside = unused(path.parent, f"{path.stem}.{why}")
    disk.write_whole(aside, parts, to_the_drive=True)
    return aside


def is_set_aside(path: Path) -> bool:
    return bool(_SET_ASIDE.search(path.stem))
