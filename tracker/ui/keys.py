"""From what the terminal sends to the keys that were pressed."""

import re
from collections.abc import Iterable

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

_SAME_AS = {
    "add": "+",
    "subtract": "-",
    "multiply": "*",
    "divide": "/",
    "decimal": ".",
    "equal": "=",
    "ctrl+j": "enter",
    "ctrl+m": "enter",
    "ctrl+h": "backspace",
    "ctrl+i": "tab",
}
_MODIFIERS = ("shift", "control", "alt", "super", "hyper", "meta", "lock")
_LONE_ESCAPE = re.compile(r"\x1b(?=[^\[O])")
_UNMISTAKABLE_ESCAPE = "\x1b[27u"


def keys_of(event: events.Key) -> list[str]:
    """A printable key as its character, and any other by its name."""
    name = event.key
    if name.startswith("alt+"):  # Esc and a key, so close together that they look like one.
        rest = name[4:].removeprefix("shift+").upper() if "shift+" in name else name[4:]
        return ["escape", *keys_of(events.Key(rest, event.character))]
    if name in _SAME_AS:
        return [_SAME_AS[name]]
    if event.character and event.is_printable and not name.startswith("ctrl+"):
        return list(event.character)
    return [] if "_" in name and name.rpartition("_")[2] in _MODIFIERS else [name]


def keep_escapes() -> None:
    """Where Esc arrives in one read with later keys, Textual drops it, turns it into `^`, or joins
    it to the next, so that Esc and Enter would submit. No command needs Alt, so each Esc that
    starts no sequence is respelt before the parser sees it. There is no public hook for this."""
    feed = XTermParser.feed

    def respelt(parser: XTermParser, data: str) -> Iterable[Message]:
        return feed(parser, _LONE_ESCAPE.sub(_UNMISTAKABLE_ESCAPE, data))

    XTermParser.feed = respelt  # type: ignore[method-assign,assignment]
