"""Beginning the next version of a long save while the GM thinks.

Nearly all of a long save is old log entries, which the next action will not change. So after each
save they are copied to a new file and flushed. The next action then writes only the state in front
of them and the latest entries behind, and renames that file, as it would any temporary one.
"""

import os
from contextlib import suppress
from pathlib import Path
from threading import Timer
from typing import NamedTuple
from zlib import crc32

from tracker.storage.files import disk
from tracker.storage.saves import copies
from tracker.storage.saves.savefile import Parts

_PAUSE = 0.015  # Seconds, in which the frame is sent, or a key that was typed ahead arrives.


class _Copied(NamedTuple):
    """The stretch of the log that the new file holds."""

    offset: int
    length: int
    checksum: int
    stamp: disk.Stamp | None  # Of the new file, once it was flushed.


class HeadStart:
    """The next version of one save, with its old entries in place. A Store has one."""

    def __init__(self, save: Path) -> None:
        self._save = save
        self._path = copies.beside(save, "ahead.tmp")
        self._copier: Timer | None = None
        self._copied: _Copied | None = None

    def begin(self, offset: int, length: int) -> None:
        """Soon, on another thread, copy this stretch of the save to the same place."""
        self._copier = Timer(_PAUSE, self._copy, [offset, length])
        self._copier.start()

    def finish(self, parts: Parts, log_checksum: int) -> bool:
        """Make these parts the save. If it returns False, the caller must write them whole."""
        copied = self._take()
        if copied is None:
            return False
        with suppress(OSError), memoryview(parts.log) as log, log[copied.length :] as latest:
            still_fits = copied.offset == len(parts.state) and copied.length <= len(log)
            same_entries = crc32(latest, copied.checksum) == log_checksum
            if still_fits and same_entries and disk.stamp(self._path) == copied.stamp:
                with disk.replacing(self._save, begun=self._path) as file:
                    file.write(parts.state)
                    file.seek(copied.offset + copied.length)
                    file.writelines([latest, parts.end])
                return True
        self.discard()
        return False

    def discard(self) -> None:
        self._take()
        with suppress(OSError):
            self._path.unlink()

    def _take(self) -> _Copied | None:
        """A copy that has not begun is called off, and one that has is waited for."""
        if self._copier:
            self._copier.cancel()
            self._copier.join()
        copied, self._copier, self._copied = self._copied, None, None
        return copied

    def _copy(self, offset: int, length: int) -> None:
        try:
            with self._save.open("rb") as save, self._path.open("wb") as new:
                save.seek(offset)
                new.seek(offset)
                done = checksum = 0
                for chunk in disk.chunks(save, length):
                    done += new.write(chunk)
                    checksum = crc32(chunk, checksum)
                new.flush()
                os.fsync(new.fileno())
            self._copied = _Copied(offset, done, checksum, disk.stamp(self._path))
        except OSError:
            with suppress(OSError):
                self._path.unlink()  # On a full disk, the save itself needs the room.
