"""Writing to the library, and taking that back. No file is changed before a copy of it is kept."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from zlib import crc32

from tracker.errors import Refused, quoted
from tracker.model.log import LibraryEdit, LibraryWrite
from tracker.storage.files import disk
from tracker.storage.files.file_names import unused
from tracker.storage.files.text_encoding import decode, encode_like
from tracker.storage.files.toml_parsing import parse_toml
from tracker.storage.library import schema
from tracker.storage.library.index import Library

COPIES = "library-copies"
_LOCK_WAIT_SECONDS = 5


@contextmanager
def locked(library: Library) -> Iterator[None]:
    """Keep other trackers from writing, and see the library as it is now."""
    from filelock import FileLock, Timeout  # It loads asyncio, which reading can do without.

    lock = FileLock(library.home / "cache" / "library.lock", timeout=_LOCK_WAIT_SECONDS)
    try:
        # Where no lock can be made, writing will fail with a better message.
        with suppress(PermissionError, FileNotFoundError, NotADirectoryError, FileExistsError):
            lock.acquire()
    except Timeout:
        raise Refused("another tracker is writing to the library: try again") from None
    except OSError as error:
        raise Refused(f"cannot write to {library.home}: {disk.reason(error)}") from None
    try:
        library.refresh()
        yield
    finally:
        library.refresh()
        lock.release()


def write(library: Library, edits: Sequence[LibraryEdit]) -> tuple[list[LibraryWrite], list[str]]:
    """Make all of these edits, or none. Returns what was written, and what to tell the GM."""
    done: list[LibraryWrite] = []
    notices: list[str] = []
    try:
        for file in dict.fromkeys(edit.file for edit in edits):
            own = tuple(edit for edit in edits if edit.file == file)
            done.append(_write_file(library, LibraryWrite(file, own), notices))
    except Refused:
        take_back(library, done)
        raise
    return done, notices


def take_back(library: Library, writes: Sequence[LibraryWrite]) -> list[str]:
    """Put each file back as it was. In one edited since, only the tracker's changes go."""
    notices: list[str] = []
    for written in reversed(writes):
        try:
            if _restore(library, written):
                notices.append(f"{_path(library, written.file)} is put back.")
            else:
                reverse = tuple(e._replace(was=e.now, now=e.was) for e in reversed(written.edits))
                _write_file(library, LibraryWrite(written.file, reverse), notices)
        except Refused as why:
            notices.append(f"The library is not put back: {why}.")
    return notices


def _path(library: Library, file: str) -> Path:
    """A save names this file, and a save may come from anyone."""
    if library.campaign_is_gone(file):
        file = library.in_this_campaign(file)
    folder, path = library.folder_and_path_of(file)
    is_inside = not (path.anchor or ".." in path.parts) and library.name_of(folder / path) == file
    if not is_inside or path.suffix.casefold() != ".toml":
        raise Refused(f"{quoted(file)} is not a file of the library")
    return folder / path


def _restore(library: Library, written: LibraryWrite) -> bool:
    """Byte for byte, where the file is still as the tracker left it."""
    path = _path(library, written.file)
    if not path.is_file() or _checksum(disk.read_bytes(path)) != written.checksum:
        return False
    if written.copy:
        copy = library.home / COPIES / Path(written.copy).name
        if not copy.is_file():
            return False
        _replace(library, path, disk.read_bytes(copy))
        return True
    if any(edit.was is not None for edit in written.edits):
        return False
    try:
        path.unlink()
    except OSError as error:
        raise Refused(f"{path}: cannot delete it: {disk.reason(error)}") from None
    return True


def _checksum(data: bytes) -> str:
    return f"{crc32(data):08x}"


def _write_file(library: Library, planned: LibraryWrite, notices: list[str]) -> LibraryWrite:
    path = _path(library, planned.file)
    old = disk.read_bytes(path) if os.path.lexists(path) else b""
    try:
        before = text = decode(old) or schema.heading(library.pack.base)
        for edit in planned.edits:
            text = _edited(text, edit, path, notices)
        new = encode_like(old, text)
    except Refused as why:
        raise Refused(f"{path}: {why}") from None
    if text == before:
        return planned._replace(copy="", checksum="")
    copy = _keep_copy(library, path, old) if old else None
    _replace(library, path, new)
    if copy:
        notices.append(f"{path.name} as it was is kept as {copy}.")
    return planned._replace(copy=copy.name if copy else "", checksum=_checksum(new))


def _edited(text: str, edit: LibraryEdit, path: Path, notices: list[str]) -> str:
    """An edit changes only what still holds the value that it expects."""
    entries = schema.checked(parse_toml(text), path).get(edit.kind, [])
    wanted = schema.name_key(edit.name)
    places = [n for n, each in enumerate(entries) if schema.name_key(each["name"]) == wanted]
    if edit.was is None and edit.now is not None and not places:
        return text + schema.entry_text(edit.kind, edit.now)
    if edit.was is None or edit.now is None or not places:
        notices.append(f"{edit.name} in {path} has changed since, and is left as it is.")
        return text
    entry: dict[str, Any] = dict(entries[places[-1]])
    for key in edit.was | edit.now:
        if entry.get(key) == edit.was.get(key):
            entry[key] = edit.now.get(key)
        elif entry.get(key) != edit.now.get(key):
            notices.append(f"{edit.name}'s {key} in {path} has changed since, and stays.")
    from tracker.storage.library import layout  # Importing tomlkit would slow every launch.

    entry = {key: value for key, value in entry.items() if value is not None}
    return layout.with_entry(text, edit.kind, places[-1], entry)


def _keep_copy(library: Library, path: Path, data: bytes) -> Path:
    copy = unused(library.home / COPIES, f"{path.stem[:60]}-{time.strftime('%Y%m%d')}")
    disk.write_bytes(copy, data, to_the_drive=True)
    return copy


def _replace(library: Library, path: Path, data: bytes) -> None:
    """Of two files with one name the later counts, so those that shadow this one stay later."""
    later = {item.path for item in library.items.values() if item.path and path in item.shadows}
    in_order = sorted(later, key=lambda other: disk.stamp(other) or (0,))
    disk.write_bytes(path, data)
    with suppress(OSError):
        written = path.stat().st_mtime
        for step, other in enumerate(in_order, 1):
            # Some file systems keep times only to two seconds.
            os.utime(other, (time.time(), written + 2 * step))
    library.refresh()
