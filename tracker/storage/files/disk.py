"""Reading files within size limits, and writing them so that a crash cannot tear them."""

import errno
import os
import stat
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Timer
from typing import Any, BinaryIO, NamedTuple

from tracker import limits
from tracker.errors import Refused
from tracker.storage.files.text_encoding import decode
from tracker.storage.files.toml_parsing import parse_toml

TOO_LARGE = f"a file holds at most {limits.FILE_BYTES // 2**20} MB"
_CHUNK = 2**16
_WRITABLE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
_SLOW_TO_FREE = 2**21  # Bytes. A smaller file is freed as quickly as a thread is started.


class Stamp(NamedTuple):
    """Enough of a file's status to tell that it may have changed."""

    modified: int
    size: int
    inode: int
    status_changed: int  # Set by any write, even one that puts the time of modification back.


def stamp(path: Path) -> Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return Stamp(status.st_mtime_ns, status.st_size, status.st_ino, status.st_ctime_ns)


def read_bytes(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise Refused(f"{path}: this is a folder, not a file")
        if status.st_size <= most:
            with path.open("rb") as file:
                data = file.read(most + 1)  # A pipe reports no size, and a file may have grown.
            if len(data) <= most:
                return data
    except (OSError, ValueError) as error:
        raise Refused(f"{path}: {reason(error)}") from None
    raise Refused(f"{path}: too large: such a file holds at most {most // 2**20} MB")


def chunks(file: BinaryIO) -> Iterator[bytes]:
    """The file from where it stands, in pieces, so that a long one is never all in memory."""
    while chunk := file.read(_CHUNK):
        yield chunk


def read_toml(path: Path, most: int = limits.FILE_BYTES) -> dict[str, Any]:
    data = read_bytes(path, most)
    try:
        return parse_toml(decode(data))
    except Refused as why:
        raise Refused(f"{path}: {why}") from None


def write_whole(path: Path, parts: Iterable[bytes | bytearray], to_the_drive: bool = False) -> None:
    """After a crash at any moment, `path` holds all of the old bytes or all of the new.

    `to_the_drive` also empties the drive's own cache where that is a separate, slow step.
    """
    old = _status_if_writable(path)
    temporary = path.with_name(f".{path.name}.tmp")
    try:
        with _open_afresh(temporary) as file:
            file.writelines(parts)
            file.flush()
            if old:
                with suppress(OSError):
                    temporary.chmod(stat.S_IMODE(old.st_mode))
            os.fsync(file.fileno())
            if to_the_drive:
                _flush_drive(file.fileno())
        with _freed_later(path, old.st_size if old else 0):
            _replace(temporary, path)
    except OSError:
        with suppress(OSError):
            temporary.unlink()
        raise
    _flush_folder(path.parent)


def _flush_folder(path: Path) -> None:
    """A rename survives a power cut only once its folder is flushed, which Windows cannot do."""
    with suppress(OSError):
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _status_if_writable(path: Path) -> os.stat_result | None:
    """None where there is no file. Raises if the GM has made it read-only."""
    try:
        status = path.stat()
    except OSError:
        return None
    if not (status.st_mode & _WRITABLE and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, "The file is read-only")
    return status


def _open_afresh(temporary: Path) -> BinaryIO:
    try:
        return temporary.open("wb", _CHUNK)
    except PermissionError:
        # A leftover temporary file may be read-only, and Windows will not even delete that.
        with suppress(OSError):
            temporary.chmod(stat.S_IRUSR | stat.S_IWUSR)
        return temporary.open("wb", _CHUNK)


def _flush_drive(descriptor: int) -> None:
    """On macOS, fsync leaves the data in the drive's cache."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # Network and FAT volumes do not have it.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode())


def write_bytes(path: Path, data: bytes, to_the_drive: bool = False) -> None:
    if len(data) > limits.FILE_BYTES:
        raise Refused(f"{path}: too large to write: {TOO_LARGE}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(Path(os.path.realpath(path)), [data], to_the_drive)  # A link stays a link.
    except (OSError, ValueError) as error:
        raise Refused(f"{path}: cannot write it: {reason(error)}") from None


@contextmanager
def _freed_later(path: Path, size: int) -> Iterator[None]:
    """Hold a large file open while it is replaced, and close it later on another thread.

    The system takes milliseconds to free a large file, and does so only when it is last closed.
    This is not done on Windows, which refuses to replace an open file.
    """
    held = None
    with suppress(OSError):
        if os.name == "posix" and size > _SLOW_TO_FREE:
            held = os.open(path, os.O_RDONLY)
    try:
        yield
    finally:
        if held is not None:
            Timer(0.05, os.close, [held]).start()


def _replace(source: Path, target: Path) -> None:
    # On Windows a rename fails for as long as anyone is reading the target.
    for pause in (0.002, 0.01, 0.03, 0.06, 0.15):
        try:
            os.replace(source, target)
            return
        except PermissionError:
            time.sleep(pause)
    os.replace(source, target)


def reason(error: Exception) -> str:
    """The system's words for an error, to follow a colon in a message."""
    text = getattr(error, "strerror", None) or str(error)
    return text[:1].lower() + text[1:]


def is_toml(name: str) -> bool:
    return name.casefold().endswith(".toml")


def toml_files(folder: Path, deep: bool = False) -> list[Path]:
    """Its visible ones, or none if it cannot be read. `deep` takes those of its folders too."""
    with suppress(OSError, ValueError):
        named = (path for path in folder.glob("**/*" if deep else "*") if is_toml(path.name))
        return sorted(x for x in named if not x.name.startswith(".") and os.path.isfile(x))
    return []
