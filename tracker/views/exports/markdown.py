"""Markdown in which users' text stays text."""

import re
from collections.abc import Iterable, Sequence

from tracker.text import one_line

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$^={}]|%(?=%)|(?<=%)%|^[-+]|:(?=//|\w+:)|@|(?<=www)\.")
_LIST_NUMBER = re.compile(r"^([0-9]+)([.)] )")


def escaped(text: str) -> str:
    text = _MARKUP.sub(r"\\\g<0>", " ".join(one_line(text).split()))
    return _LIST_NUMBER.sub(r"\1\\\2", text)


def item(text: str) -> str:
    """Each line of a note is a paragraph of the same item."""
    return "- " + "\n\n  ".join(filter(None, map(escaped, text.split("\n"))))


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    lines = [f"| {' | '.join(map(escaped, row))} |" for row in (header, *rows)]
    return [lines[0], "|" + "---|" * len(header), *lines[1:]]
