"""An open save: locked against other trackers, written whole after every action."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

from tracker import limits
from tracker.errors import Refused
from tracker.model.encounter import Encounter
from tracker.storage.files import disk
from tracker.storage.files.disk import Stamp, stamp
from tracker.storage.saves import copies, savefile
from tracker.storage.saves.saved_log import SavedLog
from tracker.storage.saves.savefile import Damaged, PackNamed
from tracker.text import one_line

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

_SECONDS_BETWEEN_COPIES = 300


class TooLarge(Refused):
    """The fight has outgrown its file."""


class Restorable(Damaged):
    """A damaged save that has a good earlier copy."""

    def __init__(self, why: Damaged, path: Path, copy: Path) -> None:
        self.path = path
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(copy.stat().st_mtime))
        super().__init__(
            f"{why}. The file is left as it is. Mend it, or go back to the last good copy, "
            f'of {when}, with: tracker restore "{path}"'
        )


class _Fingerprint(NamedTuple):
    """Enough to recognise one part of a save, without keeping its bytes."""

    length: int
    checksum: int


def read(
    path: Path, pack_named: PackNamed | None = None, data: bytes | None = None
) -> tuple[Encounter, SavedLog]:
    """Read a save without locking it. `data` is its bytes, if the caller has them already."""
    try:
        return savefile.loads(disk.read_bytes(path) if data is None else data, path, pack_named)
    except Damaged as why:
        if copy := copies.last_good(Path(os.path.realpath(path))):
            raise Restorable(why, path, copy) from None
        raise


class Store:
    """The file of one open encounter: its lock, its writing, and its earlier copies.

    A Session makes one when it opens or first saves an encounter, and keeps it until `close`. One
    that is made to `restore` a save lasts for that call alone.
    """

    def __init__(self, path: Path, pack_named: PackNamed | None = None) -> None:
        from filelock import FileLock  # It loads asyncio, which reading a save can do without.

        self.path = Path(os.path.realpath(path))
        self.problem = ""  # Why the fight is not on disk.
        self.notice = ""  # A message for the GM, which the screen clears once it has shown it.
        self._pack_named = pack_named
        self._lock = FileLock(copies.beside(self.path, "lock"), blocking=False)
        self._writer = savefile.Writer()
        self._our_stamp: Stamp | None = None  # Of the file as this store last read or wrote it.
        self._outside_stamp: Stamp | None = None  # The latest that was found to hold other bytes.
        self._fingerprints: list[_Fingerprint] = []  # Of the parts of the file, in order.
        self._last_copy_time: float | None = None
        self._written_since_copy = False
        self._under_way: Future[None] | None = None  # A write on another thread.

    def open(self) -> tuple[Encounter, SavedLog]:
        # Where no lock can be made nothing can be saved either, but the fight can go on.
        try:
            self.take_lock()
        except OSError as error:
            self.problem = disk.reason(error)
        try:
            return self.reread()
        except Refused:
            self.close()
            raise

    def reread(self) -> tuple[Encounter, SavedLog]:
        self.finish_saving()
        seen = stamp(self.path)
        data = disk.read_bytes(self.path)
        loaded = read(self.path, self._pack_named, data)
        self._our_stamp = seen
        self._fingerprints = [_Fingerprint(length=len(data), checksum=crc32(data))]
        return loaded

    def create(self, encounter: Encounter, log: SavedLog) -> None:
        """Write a new save. Refuses to replace a file that exists."""
        savefile.check(encounter)
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not os.path.lexists(self.path):
                self.take_lock()
            # Look again, since another tracker may have made it before the lock was taken.
            if os.path.lexists(self.path):
                raise Refused(f"{self.path} exists already: choose another name")
            self._writing(encounter, log)()
        except (OSError, ValueError) as error:
            self.close()
            raise Refused(f"{self.path}: cannot write it: {disk.reason(error)}") from None
        except Refused:
            self.close()
            raise

    def save(self, encounter: Encounter, log: SavedLog, thread: "Executor | None" = None) -> None:
        """A failure is not raised, but kept in `problem` until a later save succeeds.

        With a `thread`, the file is written there. Until `finish_saving` has returned, the log must
        not change, and nothing may show that rests on this save.
        """
        self.finish_saving()
        with self._noting_a_problem():
            if not self.path.parent.is_dir():
                raise Refused("its folder is gone")
            self.take_lock()
            wants_a_copy = self._last_copy_time is None and not self.changed_outside
            if self.changed_outside:
                self._keep_outside_version()
            write = self._writing(encounter, log, copy_first=wants_a_copy)
            if thread is None or self.problem:
                write()
            else:
                self._under_way = thread.submit(write)

    def get_ready(self, encounter: Encounter, log: SavedLog) -> None:
        """Do now what would make the first save slower than the others. Nothing is written."""
        self.finish_saving()
        self._writer.learn(encounter)
        log.sealed()

    def finish_saving(self) -> None:
        """Wait for the write that is under way, if one is."""
        under_way, self._under_way = self._under_way, None
        if under_way:
            with self._noting_a_problem():
                under_way.result()

    @contextmanager
    def _noting_a_problem(self) -> Iterator[None]:
        try:
            yield
            self.problem = ""
        except OSError as error:
            self.problem = disk.reason(error)
        except Refused as why:
            self.problem = str(why)

    def _keep_outside_version(self) -> None:
        aside = copies.set_aside(self.path, "outside", [disk.read_bytes(self.path)])
        self.notice = f"The save was changed from outside. That version is now {aside.name}."
        self._our_stamp = stamp(self.path)

    @property
    def changed_outside(self) -> bool:
        """Whether another program has changed the file.

        A new stamp is not proof, since a sync client may put the same bytes in a new file.
        """
        if self._under_way:
            return False  # It was looked at just before this write began.
        seen = stamp(self.path)
        if seen in (self._our_stamp, None):
            return False
        if seen != self._outside_stamp and self._holds_our_bytes():
            self._our_stamp = seen
            return False
        self._outside_stamp = seen
        return True

    def _holds_our_bytes(self) -> bool:
        try:
            rest = memoryview(disk.read_bytes(self.path))
        except Refused:
            return False
        for length, checksum in self._fingerprints:
            if len(rest) < length or crc32(rest[:length]) != checksum:
                return False
            rest = rest[length:]
        return not rest

    def tend(self, encounter: Encounter, log: SavedLog) -> None:
        """Between keys: try a failed save again, replace a vanished one, and take a copy."""
        self.finish_saving()
        if self.problem or stamp(self.path) is None:
            self.save(encounter, log)
        elif self._copy_is_due and self._worth_copying:
            self._take_copy()

    def set_aside(self, encounter: Encounter, log: SavedLog, why: str) -> Path:
        """Write this version of the encounter next to the save, with `why` in its name."""
        try:
            return copies.set_aside(self.path, why, self._writer.parts(encounter, log))
        except OSError as error:
            raise Refused(f"cannot keep this version: {disk.reason(error)}") from None

    def restore(self) -> Path:
        """Put the last good copy in place. Returns where the file that it replaces is kept."""
        try:
            self.take_lock()
            with suppress(Damaged):
                savefile.load(self.path)
                earlier = copies.beside(self.path, 1).parent
                raise Refused(f"{self.path} is not damaged. Its earlier copies are in {earlier}")
            if (copy := copies.last_good(self.path)) is None:
                raise Refused(f"{self.path}: there is no good earlier copy")
            aside = copies.set_aside(self.path, "damaged", [self.path.read_bytes()])
            disk.write_whole(self.path, [copy.read_bytes()])
        except OSError as error:
            raise Refused(f"{self.path}: cannot restore it: {disk.reason(error)}") from None
        finally:
            self.close()
        return aside

    def close(self) -> None:
        self.finish_saving()
        if self._worth_copying:
            self._take_copy()
        self._lock.release(force=True)

    @property
    def _copy_is_due(self) -> bool:
        return time.monotonic() - (self._last_copy_time or 0) > _SECONDS_BETWEEN_COPIES

    @property
    def _worth_copying(self) -> bool:
        return self._written_since_copy and not self.changed_outside

    def _take_copy(self) -> None:
        copies.take(self.path)
        self._last_copy_time = time.monotonic()
        self._written_since_copy = False

    def _writing(
        self,
        encounter: Encounter,
        log: SavedLog,
        copy_first: bool = False,
    ) -> Callable[[], None]:
        """Makes the bytes now, and returns what writes them."""
        parts = self._writer.parts(encounter, log)
        if sum(map(len, parts)) > limits.FILE_BYTES:
            raise TooLarge(f"{disk.TOO_LARGE}: `saveas` goes on in a new file, with half the log")
        _, log_checksum = log.sealed()
        fingerprints = [
            _Fingerprint(len(parts.state), crc32(parts.state)),
            _Fingerprint(len(parts.log), log_checksum),
            _Fingerprint(len(parts.end), crc32(parts.end)),
        ]

        def write() -> None:
            if copy_first:
                self._take_copy()
            disk.write_whole(self.path, parts)
            self._fingerprints, self._our_stamp = fingerprints, stamp(self.path)
            self._written_since_copy = True

        return write

    def take_lock(self) -> None:
        """Take the lock, unless it is held already. The system frees it if this process dies."""
        from filelock import Timeout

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
            holder.write_text(_describe_this_process(), "utf-8")


def _describe_this_process() -> str:
    from socket import gethostname

    user = os.environ.get("USER") or os.environ.get("USERNAME") or "someone"
    return f"{user} on {gethostname()}, process {os.getpid()}, since {time.strftime('%H:%M')}"
