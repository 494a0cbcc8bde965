"""Giving a save another name or folder, with its earlier copies."""

import os
from contextlib import suppress
from pathlib import Path

from tracker.errors import Refused
from tracker.storage.files import disk
from tracker.storage.saves import copies
from tracker.storage.saves.store import Store
from tracker.storage.saves_folder import sequels

_COMPANIONS = (*range(1, copies.KEPT + 1), "unfinished")


def move(save: Path, target: Path) -> None:
    """It never replaces a file, or moves one that is open. A kill leaves it at one place."""
    only_the_case_differs = os.path.exists(target) and os.path.samefile(save, target)
    if os.path.lexists(target) and not only_the_case_differs:
        raise Refused(f"{target} exists already: choose another name")
    held = Store(save)
    try:
        held.take_lock()
        copies.beside(target, 1).parent.mkdir(parents=True, exist_ok=True)
        os.rename(save, target)
    except OSError as error:
        raise Refused(f"{save}: cannot move it: {disk.reason(error)}") from None
    finally:
        held.close()
    for suffix in _COMPANIONS:
        with suppress(OSError):
            os.replace(copies.beside(save, suffix), copies.beside(target, suffix))
    sequels.note(save, target)
