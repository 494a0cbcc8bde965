"""Turning a user's text into file names that work on every system."""

import os
import re
from collections.abc import Collection
from pathlib import Path

_DEVICE_NAME = re.compile(r"(con|prn|aux|nul|com[0-9]|lpt[0-9])", re.IGNORECASE)
_PLAIN_NAME = re.compile(r"\w[\w .'()-]{0,100}(?<![. ])")


def file_stem(name: str) -> str:
    """A file name for any user's text, harmless on every system."""
    stem = re.sub(r"[\W_]+", "-", name.casefold())[:50].strip("-") or "unnamed"
    return f"{stem}-1" if is_reserved(stem) else stem


def is_plain(name: str) -> bool:
    """Whether it can be a file's name as it is, on every system."""
    return bool(_PLAIN_NAME.fullmatch(name)) and not is_reserved(name)


def is_reserved(name: str) -> bool:
    """Windows keeps these names for devices."""
    return _DEVICE_NAME.fullmatch(name.partition(".")[0]) is not None


def unused(folder: Path, stem: str, suffix: str = ".toml", besides: Collection[Path] = ()) -> Path:
    """A path that does not exist yet and is not in `besides`, numbered if need be."""
    path = folder / f"{stem}{suffix}"
    number = 1
    while os.path.lexists(path) or path in besides:
        number += 1
        path = folder / f"{stem}-{number}{suffix}"
    return path
