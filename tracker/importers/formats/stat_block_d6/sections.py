"""Dividing a text at its Markdown headings, so that a stat block ends where its section does."""

import re
from collections.abc import Iterator

from attrs import define

from tracker.importers.formats.stat_block_d6.scanner import (
    ATTRIBUTES,
    PROSE_LABELS,
    has_attribute_pair,
)
from tracker.text import MINUSES

_HEADING = re.compile(r"(?P<hashes>#{1,6}) .*|\*\*[^*]++(?<!:)\*\*")
_BOLD_DEPTH = 7  # A line in bold ranks below every heading.
_CODE = re.compile(r"\b[0-9]++d\b", re.IGNORECASE)
# Headings inside a stat block, and what the scanner knows each of them as.
_PARTS = {part: f"{part}:" for part in ("attributes", "skills", "equipment", "weapons", "gear")}
_PARTS["stats"] = "attributes:"


@define
class Section:
    """The lines below a heading, which `divide` collects for one reading of a text."""

    first_line: int
    depth: int  # Of its heading, or 0 if it has none.
    lines: list[str]  # Without Markdown's emphasis and heading marks.

    @property
    def text(self) -> str:
        return "\n".join(self.lines)


def divide(text: str) -> Iterator[Section]:
    """A lower heading with no attributes below it, such as Tactics, is part of the block above."""
    current, *others = _at_headings(text)
    is_block = False
    for following in others:
        has_attributes = has_attribute_pair(following.text)
        if is_block and following.depth > current.depth and not has_attributes:
            current.lines += following.lines
        else:
            yield current
            current, is_block = following, has_attributes
    yield current


def _at_headings(text: str) -> list[Section]:
    parts = [Section(first_line=1, depth=0, lines=[])]
    for number, written in enumerate(text.replace("\xa0", " ").translate(MINUSES).split("\n"), 1):
        line = re.sub(r"[ \t]+", " ", re.sub(r"\*+|^#+ |^```\w*", "", written)).rstrip()
        heading = _HEADING.fullmatch(written.strip())
        title = line.strip(" :").casefold()
        if heading and (part := _PARTS.get(title.partition(" (")[0])):  # As in `Stats (D6)`.
            line = part
        elif heading and (heading["hashes"] or not _CODE.search(line)) and not _is_label(title):
            depth = len(heading["hashes"]) if heading["hashes"] else _BOLD_DEPTH
            parts.append(Section(first_line=number, depth=depth, lines=[]))
        parts[-1].lines.append(line)
    return parts


def _is_label(title: str) -> bool:
    """`Dexterity 3D` or `Special abilities` may be set as a heading, but is no name."""
    if re.fullmatch(PROSE_LABELS, title):
        return True
    return title.partition(" ")[0].rstrip(":") in (*ATTRIBUTES, "move")
