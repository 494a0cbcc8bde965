"""Where play has gone on when it leaves a save, so that the players' view can follow."""

import os
from contextlib import suppress
from pathlib import Path

from tracker.storage.files.disk import Stamp, stamp, write_whole
from tracker.storage.saves import copies
from tracker.storage.saves_folder import campaigns


def _note_of(save: Path) -> Path:
    return copies.beside(Path(os.path.realpath(save)), "next")


def note(save: Path, successor: Path) -> None:
    """The party has gone on to `successor`, or the same fight is now saved there."""
    with suppress(OSError):
        _note_of(successor).unlink(missing_ok=True)
        # Another process may read it at any moment, and would follow half a path.
        write_whole(_note_of(save), [os.fsencode(os.path.realpath(successor))])


class Trail:
    """Follows play from one save on. Where play went before the trail was made is passed over."""

    def __init__(self, save: Path) -> None:
        self._save = save
        self._passed_over: Stamp | None = stamp(_note_of(save))
        self._folder: os.stat_result | None = None  # That of the save, when it was last seen.
        self._follow_its_folder()

    def follow(self) -> Path:
        """The save in which play is now."""
        self._follow_its_folder()
        visited = set()
        with suppress(OSError, ValueError):
            while self._save not in visited and stamp(_note_of(self._save)) != self._passed_over:
                visited.add(self._save)
                self._save = Path(os.fsdecode(_note_of(self._save).read_bytes()))
                self._passed_over = None
        return self._save

    def _follow_its_folder(self) -> None:
        """A campaign's folder may be renamed in a file manager, which leaves no note."""
        folder = self._save.absolute().parent
        with suppress(OSError):
            if folder.is_dir():
                self._folder = folder.stat()
            elif seen := self._folder:
                same = (
                    x for x in campaigns.folders(folder.parent) if os.path.samestat(x.stat(), seen)
                )
                self._save = next(same, folder) / self._save.name
