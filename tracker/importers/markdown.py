"""Markdown's marks within a line, which stat blocks and tables both carry."""

import re

from tracker.importers import dice_roller

_PICTURE = re.compile(r"!\[\[[^\[\]\n]*+\]\]|!\[[^\[\]\n]*+\]\([^()\n]*+\)")
_LINK = re.compile(r"\[\[(?:[^\[\]|]*+\|)?([^\[\]]*+)\]\]|\[([^\[\]]*+)\]\([^()]*+\)")
_EMPHASIS = re.compile(r"`|(?<![0-9])\*++|\*++(?![0-9])|__++|(?<!\w)_|_(?!\w)")
_LINE_BREAK = re.compile(r"</?br\b[^<>]*+>", re.IGNORECASE)


def with_line_breaks(text: str) -> str:
    return _LINE_BREAK.sub("\n", text)


def without_pictures(text: str) -> str:
    return _PICTURE.sub("", text)


def without_links(text: str) -> str:
    """A link or a roll becomes the text that it shows."""
    text = without_pictures(dice_roller.as_shown(text))
    return _LINK.sub(lambda link: link[1] or link[2] or "", text)


def without_emphasis(text: str) -> str:
    """The sign in `2*3` stays."""
    return _EMPHASIS.sub("", text)
