"""An open save: held against other trackers, written whole after every action."""

import os
import time
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from tracker import limits
from tracker.errors import Refused
from tracker.fight.model import Encounter
from tracker.files import copies, disk, savefile
from tracker.files.copies import Check
from tracker.files.savefile import Damaged, SavedLog
from tracker.text import one_line

Stamp = tuple[int, int, int]
_COPY_EVERY = 300  # seconds


class Restorable(Damaged):
    def __init__(self, why: Damaged, path: Path, copy: Path) -> None:
        self.path = path
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(copy.stat().st_mtime))
        super().__init__(
            f"{why}. The file is left as it is. Mend it, or go back to the last good copy, "
            f'of {when}, with: tracker restore "{path}"'
        )


def stamp(path: Path) -> Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def _unchecked(encounter: Encounter) -> None:
    pass


def read(path: Path, check: Check = _unchecked) -> tuple[Encounter, SavedLog]:
    """Read a save without holding it."""
    try:
        encounter, log = savefile.load(path)
        check(encounter)
        return encounter, log
    except Damaged as why:
        if copy := copies.last_good(Path(os.path.realpath(path)), check):
            raise Restorable(why, path, copy) from None
        raise


class Store:
    def __init__(self, path: Path, check: Check = _unchecked) -> None:
        self.path, self._check = Path(os.path.realpath(path)), check
        self.problem = ""  # Why the fight is not on disk.
        self.notice = ""
        self._lock = FileLock(copies.beside(self.path, "lock"), blocking=False)
        self._writer = savefile.Writer()
        self._stamp: Stamp | None = None
        self._copied: float | None = None
        self._written = False

    def open(self) -> tuple[Encounter, SavedLog]:
        # Where no lock can be made nothing can be saved either, but the fight can go on.
        try:
            self._hold()
        except OSError as error:
            self.problem = disk.reason(error)
        try:
            return self.reread()
        except Refused:
            self.close()
            raise

    def reread(self) -> tuple[Encounter, SavedLog]:
        seen = stamp(self.path)
        loaded = read(self.path, self._check)
        self._stamp = seen
        return loaded

    def create(self, encounter: Encounter, log: SavedLog) -> None:
        """Never over another file."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not os.path.lexists(self.path):
                self._hold()
            if os.path.lexists(self.path):
                raise Refused(f"{self.path} exists already: choose another name")
            self._write(encounter, log)
        except (OSError, ValueError) as error:
            self.close()
            raise Refused(f"{self.path}: cannot write it: {disk.reason(error)}") from None
        except Refused:
            self.close()
            raise

    def save(self, encounter: Encounter, log: SavedLog) -> None:
        """A failure is kept in `problem`, until a later save succeeds."""
        try:
            if not self.path.parent.is_dir():
                raise Refused("its folder is gone")
            self._hold()
            if self.changed_outside:
                aside = copies.set_aside(self.path, "outside", [disk.read_bytes(self.path)])
                self.notice = (
                    f"The save was changed from outside. That version is now {aside.name}."
                )
                self._stamp = stamp(self.path)
            elif self._copied is None:
                self._copy()
            self._write(encounter, log)
            self.problem = ""
        except OSError as error:
            self.problem = disk.reason(error)
        except Refused as why:
            self.problem = str(why)

    @property
    def changed_outside(self) -> bool:
        return stamp(self.path) not in (self._stamp, None)

    def tend(self, encounter: Encounter, log: SavedLog) -> None:
        """Between keys: try a failed save again, replace a vanished one, and take a copy."""
        if self.problem or stamp(self.path) is None:
            self.save(encounter, log)
        elif time.monotonic() - (self._copied or 0) > _COPY_EVERY and self._worth_copying:
            self._copy()

    def set_aside(self, encounter: Encounter, log: SavedLog, why: str) -> Path:
        try:
            return copies.set_aside(self.path, why, self._writer.parts(encounter, log))
        except OSError as error:
            raise Refused(f"cannot keep this version: {disk.reason(error)}") from None

    def restore(self) -> Path:
        """Put the last good copy in place. Returns where the file that it replaces is kept."""
        try:
            self._hold()
            with suppress(Damaged):
                self._check(savefile.load(self.path)[0])
                earlier = copies.beside(self.path, 1).parent
                raise Refused(f"{self.path} is not damaged. Its earlier copies are in {earlier}")
            if (copy := copies.last_good(self.path, self._check)) is None:
                raise Refused(f"{self.path}: there is no good earlier copy")
            aside = copies.set_aside(self.path, "damaged", [self.path.read_bytes()])
            disk.write_whole(self.path, [copy.read_bytes()])
        except OSError as error:
            raise Refused(f"{self.path}: cannot restore it: {disk.reason(error)}") from None
        finally:
            self.close()
        return aside

    def close(self) -> None:
        if self._worth_copying:
            self._copy()
        self._lock.release(force=True)

    @property
    def _worth_copying(self) -> bool:
        return self._written and not self.changed_outside

    def _copy(self) -> None:
        copies.take(self.path)
        self._copied, self._written = time.monotonic(), False

    def _write(self, encounter: Encounter, log: SavedLog) -> None:
        parts = self._writer.parts(encounter, log)
        if sum(map(len, parts)) > limits.FILE_BYTES:
            raise Refused(f"{disk.TOO_LARGE}: `again` starts a new fight with this party")
        if self.path.exists() and not os.access(self.path, os.W_OK):
            raise Refused("the file is read-only")
        disk.write_whole(self.path, parts)
        self._stamp, self._written = stamp(self.path), True

    def _hold(self) -> None:
        """The system frees the lock when its holder dies, however it dies."""
        if self._lock.is_locked and os.path.exists(self._lock.lock_file):
            return
        self._lock.release(force=True)
        holder = copies.beside(self.path, "holder")
        holder.parent.mkdir(exist_ok=True)
        try:
            self._lock.acquire()
        except Timeout:
            who = "another tracker"
            with suppress(OSError):
                who += f" ({one_line(holder.read_text('utf-8', 'replace')[:200])})"
            raise Refused(f"{self.path} is open in {who}") from None
        with suppress(OSError):
            holder.write_text(_myself(), "utf-8")


def _myself() -> str:
    from socket import gethostname

    user = os.environ.get("USER") or os.environ.get("USERNAME") or "someone"
    return f"{user} on {gethostname()}, process {os.getpid()}, since {time.strftime('%H:%M')}"
