"""The named paragraphs of a stat block's section, where one cell holds them all."""

import re

from tracker.importers import markup, size_limits
from tracker.importers.d20.monster import Feature

_BOLD_NAME = re.compile(
    r"[ *_]{0,3}?\*\*[*_]{0,3}+(?P<name>[^*]{1,100}+)\*\*[*_.:]{0,4}+"
    r"(?P<limit> \([^()]{1,60}+\)\.)?"
)
_PLAIN_NAME = re.compile(r"(?P<name>(?:[\w'’/-]++ ?){1,5}+(?:\([^()]{1,60}+\))?)\. ")


def paragraphs_in(cell: str) -> tuple[str, list[Feature]]:
    """The introduction and the named paragraphs of a section, in plain text, Markdown or HTML.

    A paragraph with no name continues the one above it.
    """
    marked = markup.without_html(cell, bold="**")
    name_pattern = _BOLD_NAME if "**" in marked else _PLAIN_NAME
    introduction: list[str] = []
    named: list[tuple[str, list[str]]] = []
    lines = introduction
    for paragraph in marked.split("\n"):
        text = " ".join(paragraph.split())
        if found := name_pattern.match(text):
            lines = []
            name = found["name"].strip(" .:_") + (found.groupdict().get("limit") or "").rstrip(".")
            named.append((name, lines))
            size_limits.check_fields(len(named))
            text = text[found.end() :]
        if text := text.replace("*", "").strip():
            lines.append(text)
    features = [Feature(name=name, text="\n".join(lines)) for name, lines in named]
    return "\n".join(introduction), features
