"""Turning the bytes that an editor saved into text, and back."""

import codecs
import re
from typing import NamedTuple

from tracker.errors import Refused
from tracker.storage import code_pages

# The UTF-32 marks come first, because the little-endian one begins with that of UTF-16.
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# Accented, Greek and Cyrillic letters, and signs: what UTF-8 text holds and chance seldom gives.
_USUAL_CHARACTER = re.compile("[\xa0-\u017f\u0391-\u03c9\u0400-\u045f\u2000-\u27ff]")
_SAMPLE_BYTES = 2**22


class Decoded(NamedTuple):
    """The text of a file that another program wrote."""

    text: str
    guess: str  # The everyday name of the encoding, or "" if the encoding is certain.


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, with or without a BOM, with any line ending."""
    encoding = _encoding_from_bom(data) or _utf16_without_bom(data)
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        # A file with any valid UTF-8 beyond ASCII is damaged UTF-8, and not Windows-1252.
        if encoding or not data.decode("utf-8", "ignore").isascii():
            line = data.count(b"\n", 0, error.start) + 1
            raise Refused(f"line {line}: not readable as text: save it as UTF-8") from None
        text = data.decode("cp1252", "replace")
    return _with_plain_lines(text)


def decode_guessing(data: bytes) -> Decoded:
    """As `decode`, but a text that is not Unicode may be in any of the usual code pages."""
    if _is_unicode(data):
        return Decoded(text=decode(data), guess="")
    page = code_pages.guess(_sample(data))
    text = _with_plain_lines(data.decode(page, "replace"))
    return Decoded(text=text, guess=code_pages.NAMES[page])


def _is_unicode(data: bytes) -> bool:
    """True for damaged UTF-8 too. In a code page, a few bytes may be valid UTF-8 by chance."""
    if _encoding_from_bom(data) or _utf16_without_bom(data):
        return True
    valid = data.decode("utf-8", "ignore")
    invalid_bytes = len(data) - len(valid.encode())
    beyond_ascii = len(valid) - len(valid.encode("ascii", "ignore"))
    if not invalid_bytes or beyond_ascii >= 2 * invalid_bytes:
        return True
    return 4 * len(_USUAL_CHARACTER.findall(valid)) >= invalid_bytes


def _sample(data: bytes) -> bytes:
    """The part of a large file where the bytes beyond ASCII begin."""
    first = re.search(rb"[\x80-\xff]", data)
    start = max(first.start() - 40, 0) if first else 0
    return data[start : start + _SAMPLE_BYTES]


def _with_plain_lines(text: str) -> str:
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise Refused(f"line {line}: not text: it holds a zero byte")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def encode_like(old: bytes, text: str) -> bytes:
    """Encode `text` with the BOM and line endings of `old`, the file that it replaces."""
    encoding = _encoding_from_bom(old) or "utf-8"
    if "\r\n" in old.decode(encoding, "replace").replace("\0", ""):
        text = text.replace("\n", "\r\n")
    return text.encode(encoding)


def _encoding_from_bom(data: bytes) -> str | None:
    for bom, encoding in _BOMS:
        if data.startswith(bom):
            return encoding
    return None


def _utf16_without_bom(data: bytes) -> str | None:
    """In UTF-16, one of the two bytes of an ASCII character is zero."""
    first_character = data[:2]
    if 0 not in first_character or first_character == b"\0\0":
        return None
    return "utf-16-be" if data.startswith(b"\0") else "utf-16-le"
