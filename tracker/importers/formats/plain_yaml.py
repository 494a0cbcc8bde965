"""YAML of no program's own, which is read as the same values in JSON would be."""

import re

from tracker import limits
from tracker.errors import Refused
from tracker.importers import yaml_loader
from tracker.importers.formats import json_reader
from tracker.importers.json_documents import Located
from tracker.importers.roster_builder import NoCreatures, RosterBuilder

_START = re.compile(r"(?:\s++|#.*+|---|%YAML.*+)*+(?:- ++)?[\"']?\w[\w ]{0,40}+[\"']?:\s")
_NAME_KEY = re.compile(r"^[ -]*+\{? ?[\"']?name[\"']?:\s", re.MULTILINE | re.IGNORECASE)
_PLAINLY_YAML = re.compile(r"^[ \t-]*+name:\s[^\n]*+\n[ \t]*+[a-z_]++:\s", re.MULTILINE)
# A section's paragraphs, or D6's pairs, in a stat block that happens to be sound YAML too.
_OF_TEXT = re.compile(
    r"^(?:Actions|Traits):? *+\n++[A-Z]|^[^\n:]++: [^\n]*?\b[0-9]++D\b[^\n]*?\b[0-9]++D\b"
    r"|^(?:Equipment|Weapons|Skills): [^\n]*?[0-9]D\b",
    re.MULTILINE,
)


def documents_in(text: str) -> list[Located]:
    """Empty unless the whole text is YAML with a `name` among its keys.

    Text that was plainly meant to be, but has a mistake, is refused.
    """
    if len(text) > limits.PROSE or not (_START.match(text) and _NAME_KEY.search(text)):
        return []
    if _OF_TEXT.search(text):
        return []
    try:
        documents = [each for each in yaml_loader.load_all(text.replace("\xa0", " "), 1) if each]
    except yaml_loader.NotYaml:
        if _PLAINLY_YAML.search(text) and "\n---" not in text:
            raise
        return []
    except Refused:  # Such as blocks in text, which repeat every key.
        return []
    if any(isinstance(each, str) for each in documents):  # A note's prose, below its front matter.
        return []
    return [Located(yaml_loader.with_constants(each)) for each in documents]


def read(documents: list[Located], builder: RosterBuilder) -> str:
    try:
        formats = json_reader.read_documents(documents, builder)
    except NoCreatures:
        raise NoCreatures("YAML, but nothing in it has a creature's figures") from None
    return f"{formats} in YAML" if formats else "YAML"
