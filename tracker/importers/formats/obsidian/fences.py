"""Finding the YAML in a note: its fences and its front matter."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tracker.importers import size_limits
from tracker.importers.formats import stat_block_5e
from tracker.text import read_whole

_OPEN = re.compile(
    r"^(?P<indent>[ \t>]*+)(?:`{3,}+|~{3,}+)[ \t]*+"
    r"(?P<language>encounter|statblock)(?:-table)?[ \t]*+$",
    re.I | re.M,
)
_CLOSE = re.compile(r"^[ \t>]*+(`{3}|~{3})", re.M)
_RULE = re.compile(r"^---[ \t]*+$", re.M)
_STATBLOCK_FLAG = re.compile(r"""^statblock: *+["']?(true|inline)["']? *+$""", re.I | re.M)
_HIT_POINTS = re.compile(r"^hp: *+[\"']?[0-9]", re.I | re.M)
_ANY_FENCE = re.compile(r"^[ \t>]*+(?:```|~~~)", re.M)
# A property, a field of Dataview's, or a line in bold.
_INITIATIVE = re.compile(
    r"^[ \t>*_-]*+(?:init(?:iative)?(?:[ _](?:bonus|mod(?:ifier)?))?|modifier)[*_]*+"
    r"(?:::?[*_ ]*+[\"']?(?P<after_a_colon>[-+−]?[0-9]{1,2})| (?P<signed>[-+−][0-9]{1,2}))"
    r"[\"']?(?: \([0-9]++\))? *+$",
    re.I | re.M,
)


class Passage(NamedTuple):
    """One YAML document of a note."""

    line: int  # The line before its first, where its fence opens.
    text: str


class FrontMatter(NamedTuple):
    """Front matter that says the note is a creature's."""

    passage: Passage
    is_inline: bool  # It points to the first statblock fence, which has the figures.


def has_fence(text: str) -> bool:
    return ("```" in text or "~~~" in text) and _OPEN.search(text) is not None


def initiatives_outside(text: str) -> set[int]:
    """The bonuses that the note's properties and prose give."""
    outside = "\n".join(_ANY_FENCE.split(text)[::2])
    return {read_whole(x["after_a_colon"] or x["signed"]) for x in _INITIATIVE.finditer(outside)}


def front_matter(text: str) -> FrontMatter | None:
    """Without the plugin's flag, hit points show a creature, unless the note has more of it."""
    opening = _RULE.match(text)
    closing = _RULE.search(text, opening.end()) if opening else None
    if not opening or not closing:
        return None
    body = text[opening.end() + 1 : closing.start()]
    flag = _STATBLOCK_FLAG.search(body)
    rest = text[closing.end() :]
    if not flag and (not _HIT_POINTS.search(body) or _has_figures(rest)):
        return None
    size_limits.check_text_length(len(body), "YAML")
    passage = Passage(line=1, text=_plain_yaml(body, callout_depth=0))
    return FrontMatter(passage, is_inline=flag is not None and flag[1].casefold() == "inline")


def _has_figures(text: str) -> bool:
    return has_fence(text) or bool(_HIT_POINTS.search(text)) or stat_block_5e.recognises(text)


def passages(text: str) -> dict[str, list[Passage]]:
    """Those in the note's fences, by the fence's language."""
    found: dict[str, list[Passage]] = {"encounter": [], "statblock": []}
    start = end = total_length = 0
    line = 1
    while opening := _OPEN.search(text, end):
        line += text.count("\n", start, opening.start())
        closing = _CLOSE.search(text, opening.end())
        start = opening.start()
        end = closing.start() if closing else len(text)
        total_length += end - start
        size_limits.check_text_length(total_length, "YAML")
        body = _plain_yaml(text[opening.end() + 1 : end], opening["indent"].count(">"))
        language = "encounter" if opening["language"].casefold() == "encounter" else "statblock"
        found[language] += _documents(body, line)
    return found


def _documents(body: str, line: int) -> Iterator[Passage]:
    """The documents of a fence are parsed apart, so that a fault in one spoils no other."""
    for text in re.split(r"(?m)^---(?:\n|\Z)", body):
        if text.strip():
            yield Passage(line, text)
        line += text.count("\n") + 1


def _plain_yaml(body: str, callout_depth: int) -> str:
    """In a callout every line begins with >, and Obsidian indents with tabs, which YAML forbids."""
    callout_marks = re.compile(rf"(?:[ \t]*>){{0,{min(callout_depth, 20)}}}")
    lines = body.replace("\xa0", " ").split("\n")
    lines = [callout_marks.sub("", line, count=1).expandtabs(4) for line in lines]
    return "\n".join("---" if line.strip() == "---" else line for line in lines)
