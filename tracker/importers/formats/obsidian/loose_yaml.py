"""Stat blocks that are nearly YAML: bestiaries put prose after a key without quoting it."""

import re
from typing import Any

from tracker.errors import Refused, quoted
from tracker.importers import yaml_loader
from tracker.importers.formats.obsidian.fences import Passage
from tracker.importers.json_values import JsonObject
from tracker.importers.roster_builder import RosterBuilder
from tracker.text import printable

_KEY = re.compile(r"""(?P<indent> *+(?:- ++)?)["']?(?P<key>\w[\w +-]{0,40}+)["']?:(?: ++|$)""")
_ITEM = re.compile(r" *+- ++")
_PAIR = re.compile(r"\[(?P<name>[^,\[\]\"']++),(?P<text>.*)\]")
_QUOTED = re.compile(r"""(?:"(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+')(?: ++#.*)?""")
_PLAIN_LIST = re.compile(r"\[([^\[\]{}\"':]++)\]")
_FLOW = re.compile(r"\[.*\]|\{.*\}")
_BLOCK_SIGN = re.compile(r"[|>][+-]?[0-9]?")
_PROSE_KEYS = ("desc", "description")


def load(passage: Passage) -> JsonObject:
    """The keys and values of a passage that is sound YAML."""
    documents = yaml_loader.load_all(passage.text, first_line=passage.line + 1)
    if len(documents) > 1:
        raise Refused("expected --- on a line by itself")
    content: Any = documents[0] if documents else {}
    if content and not isinstance(content, dict):
        raise Refused(f"expected keys such as name:, not {quoted(content)}")
    return content or {}


def load_mending(passage: Passage, builder: RosterBuilder) -> JsonObject:
    """As `load`, with a second try after quoting its text. A refusal is that of the first try."""
    try:
        return load(passage)
    except yaml_loader.NotYaml as fault:
        try:
            content = load(passage._replace(text=_mended(passage.text)))
        except Refused:
            raise fault from None
        line, _, _ = str(fault).partition(":")
        builder.note("not valid YAML, so unquoted text was read as it stands", line)
        return content


class _Line:
    """A key or a list's dash, with the lines of its value."""

    def __init__(self, head: str, value: str, key: str = "") -> None:
        self.head = head
        self.key = key
        self.values = [value]
        self.column = len(head) - len(head.lstrip(" -")) if key else head.index("-")

    def is_continued_by(self, line: str, following: str) -> bool:
        if not self.values[0]:
            return False
        if not line.strip():
            return True
        key = _KEY.match(line)
        if _indent(line) > self.column:
            return not key or self.key in _PROSE_KEYS or self._is_block()
        if self.key not in _PROSE_KEYS or _ITEM.match(line) or line.lstrip().startswith("#"):
            return False
        return not key or (_indent(line) < self.column and _is_paragraph(key, following))

    def _is_block(self) -> bool:
        return _BLOCK_SIGN.fullmatch(self.values[0]) is not None

    def as_yaml(self) -> str:
        if self._is_block():
            return self.head + "\n".join(self.values)
        value = " ".join(part.strip() for part in self.values if part.strip())
        if not self.key and (pair := _PAIR.fullmatch(value)):
            return f"{self.head}[{_quoted(pair['name'])}, {_quoted(pair['text'].strip())}]"
        if self.key not in _PROSE_KEYS and (items := _PLAIN_LIST.fullmatch(value)):
            quoted_items = (_quoted(item.strip()) for item in items[1].split(","))
            return f"{self.head}[{', '.join(quoted_items)}]"
        is_list = self.key not in _PROSE_KEYS and value.startswith(("[", "{"))
        if not value or (is_list and (_FLOW.fullmatch(value) or "]" not in value)):
            return self.head + value
        return self.head + _quoted(value)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _is_paragraph(key: re.Match[str], following: str) -> bool:
    """Whether a line such as `Fever: save DC 12.` is prose that has lost its indent."""
    text = key.string[key.end() :].strip()
    if not text or _BLOCK_SIGN.fullmatch(text):
        return False
    is_sentence = not key["key"][0].islower() and text.endswith(".") and len(text.split()) > 3
    return is_sentence or (following != "" and _indent(following) != _indent(key.string))


def _following_structure(lines: list[str]) -> list[str]:
    """For each line, the next one that is a list's item or opens a list. Prose does neither."""
    found = []
    following = ""
    for line in reversed(lines):
        found.append(following)
        if _ITEM.match(line) or _KEY.fullmatch(line):
            following = line
    return found[::-1]


def _mended(text: str) -> str:
    lines = printable(text).split("\n")
    mended: list[_Line | str] = []
    for line, following in zip(lines, _following_structure(lines), strict=True):
        last = mended[-1] if mended else ""
        if isinstance(last, _Line) and last.is_continued_by(line, following):
            last.values.append(line)
        elif key := _KEY.match(line):
            mended.append(_Line(key[0], line[key.end() :].strip(), key=key["key"]))
        elif item := _ITEM.match(line):
            mended.append(_Line(item[0], line[item.end() :].strip()))
        else:
            mended.append(line)
    return "\n".join(line if isinstance(line, str) else line.as_yaml() for line in mended)


def _quoted(text: str) -> str:
    if _QUOTED.fullmatch(text):
        return text
    if text.startswith('"') and text.endswith('"'):
        text = text[1:-1]
    return "'" + text.replace("'", "''") + "'"
