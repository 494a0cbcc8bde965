"""Turning the bytes that an editor saved into text, and back."""

from contextlib import suppress
from typing import NamedTuple

from tracker.errors import Refused

_UTF_8 = "utf-8"
# Of the tracker's own files. These are written back, so a wrong guess would spoil names for good.
_OWN_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# What editors and spreadsheets save. Among all that chardet knows, a short roster is too often
# taken for the code page of some old terminal.
_IMPORTED_ENCODINGS = (
    *_OWN_ENCODINGS,
    *("mac_roman", "cp1250", "cp1251", "cp1253", "cp1254"),
    *("cp932", "cp949", "gb18030", "big5"),
)
# Added to chardet's confidence. A roster's one accent fits several code pages about equally well,
# and then these are the likeliest. The first wins a tie between the two.
_HEAD_STARTS = {"Windows-1252": 0.005, "MacRoman": 0.00497}


class Decoded(NamedTuple):
    """The text of a file, with plain line endings."""

    text: str
    other_encoding: str = ""  # Its name, where it is not UTF-8.


def decode(data: bytes) -> str:
    """A save, a library, a pack, the settings or a script."""
    return decoded(data, _OWN_ENCODINGS).text


def decoded(data: bytes, among: tuple[str, ...] = _IMPORTED_ENCODINGS) -> Decoded:
    encoding = _encoding_of(data, among)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refused(f"line {line}: not readable as text: save it as UTF-8") from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise Refused(f"line {line}: not text: it holds a zero byte")
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return Decoded(text, "" if encoding.lower().startswith(_UTF_8) else encoding)


def _encoding_of(data: bytes, among: tuple[str, ...]) -> str:
    if b"\0" not in data and _is_mostly_utf8(data):
        return _UTF_8
    import chardet  # Its import would slow every launch.

    found = chardet.detect_all(
        data, ignore_threshold=True, max_bytes=len(data), include_encodings=among
    )
    best = max(found, key=lambda x: x["confidence"] + _HEAD_STARTS.get(x["encoding"] or "", 0))
    return best["encoding"] or _UTF_8


def _is_mostly_utf8(data: bytes) -> bool:
    """Damaged UTF-8 is to be refused. Some code page would fit it, and garble every accent."""
    with suppress(UnicodeDecodeError):
        data.decode(_UTF_8)
        return True
    sound = data.decode(_UTF_8, "ignore")
    beyond_ascii = len(sound) - len(sound.encode("ascii", "ignore"))
    return beyond_ascii > len(data) - len(sound.encode())


def encode_like(old: bytes, text: str) -> bytes:
    """Encode `text` with the BOM and line endings of `old`, the file that it replaces."""
    encoding = _encoding_of(old, _OWN_ENCODINGS)
    if "\r\n" in old.decode(encoding, "replace"):
        text = text.replace("\n", "\r\n")
    if old.startswith(b"\xef\xbb\xbf"):
        return text.encode("utf-8-sig")
    return text.encode(encoding if encoding.lower() in ("utf-16", "utf-32") else _UTF_8)
