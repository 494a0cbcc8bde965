"""YAML of no program's own, which is read as the same values in JSON would be."""

import re

from tracker import limits
from tracker.importers import json_reader, yaml_loader
from tracker.importers.json_documents import Located
from tracker.importers.roster_builder import NoCreatures, RosterBuilder

# `Name:` with a capital begins stat blocks in text too, which are seldom YAML throughout.
_START = re.compile(r"(?:\s++|#.*+|---|%YAML.*+)*+(?:- ++)?[\"']?\w[\w ]{0,40}+[\"']?:\s")
_NAME_KEY = re.compile(r"^[ -]*+\{? ?[\"']?name[\"']?: ", re.MULTILINE | re.IGNORECASE)
# The labels of a stat block in text, whose lines below them are no keys of a creature.
_OF_TEXT = re.compile(
    r"^(?:Actions|Traits):? *+\n++[A-Z]|^[^\n:]++: [^\n]*?\b[0-9]++D\b[^\n]*?\b[0-9]++D\b"
    r"|^(?:Equipment|Weapons|Skills): [^\n]*?[0-9]D\b",
    re.MULTILINE,
)


def documents_in(text: str) -> list[Located]:
    """Empty unless the whole text is YAML, with a `name` among its keys."""
    if len(text) > limits.PROSE or not (_START.match(text) and _NAME_KEY.search(text)):
        return []
    if _OF_TEXT.search(text):
        return []
    try:
        documents = [each for each in yaml_loader.load_all(text, 1) if each]
    except yaml_loader.NotYaml:
        return []
    if not all(isinstance(each, dict | list) for each in documents):
        return []  # Front matter, above a note's prose.
    return [Located(yaml_loader.with_constants(each)) for each in documents]


def recognises(text: str) -> bool:
    return bool(documents_in(text))


def read(text: str, builder: RosterBuilder) -> str:
    try:
        formats = json_reader.read_documents(documents_in(text), builder)
    except NoCreatures:
        raise NoCreatures("YAML, but nothing in it has a creature's figures") from None
    return f"{formats} in YAML" if formats else "YAML"
