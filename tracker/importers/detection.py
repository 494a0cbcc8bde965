"""Telling a file's format by positive signs in its content, and handing it to that reader."""

import re

from tracker.errors import Refused
from tracker.importers.formats import (
    fight_club,
    json_reader,
    obsidian,
    own_save,
    plain_yaml,
    stat_block_5e,
    stat_block_d6,
)
from tracker.importers.formats.foundry import yaml_actors
from tracker.importers.formats.tables import delimited, workbook
from tracker.importers.roster_builder import NoCreatures, RosterBuilder
from tracker.storage.files.text_encoding import decoded

UNKNOWN = (
    "cannot tell the format: expected a table with a Name column and figures such as HP, "
    "JSON, YAML or XML of creatures, "
    "a note with a statblock or an encounter, a stat block as text, or a save"
)
# In the order that they are asked. Each has `recognises(text)` and `read(text, builder)`.
_TEXT_READERS = (json_reader, own_save, fight_club, obsidian, yaml_actors)
_NOT_TEXT = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"SQLite format")


def read(data: bytes, builder: RosterBuilder) -> str:
    """Give the file's creatures to `builder`, and return the name of its format."""
    if workbook.recognises(data):
        return workbook.read(data, builder)
    if data.startswith(b"%PDF"):
        raise NoCreatures(
            "a PDF is not read: copy a stat block from it, and paste it on the screen"
        )
    if data.startswith(_NOT_TEXT):
        raise NoCreatures(UNKNOWN)
    try:
        text, other_encoding = decoded(data)
    except Refused as why:
        raise (NoCreatures(why) if b"\0" in data else why) from None
    if other_encoding:
        file_name = builder.path.name if builder.path else ""
        builder.note(f"the encoding was taken as {other_encoding}", file_name)
    return read_text(text, builder)


def read_text(text: str, builder: RosterBuilder) -> str:
    text = _unfenced(text)
    if not text or text.isspace():
        raise NoCreatures("the file is empty")
    for reader in _TEXT_READERS:
        if reader.recognises(text):
            format_name: str = reader.read(text, builder)
            return format_name
    if documents := plain_yaml.documents_in(text):
        return plain_yaml.read(documents, builder)
    # A line of a stat block can pass for a header, so only a certain header outranks stat blocks.
    layout = delimited.find_layout(text, builder.headings)
    if layout is None or not layout.header.certain:
        if stat_block_5e.recognises(text):
            return stat_block_5e.read(text, builder)
        opens_with_a_table = layout and layout.header.is_plain_to_see
        if not opens_with_a_table and stat_block_d6.recognises(text, builder.headings):
            return stat_block_d6.read(text, builder)
    if layout:
        return delimited.read(text, layout, builder)
    raise NoCreatures(UNKNOWN)


def _unfenced(text: str) -> str:
    """Remove the code fence around text copied from a chat, without changing line numbers."""
    opening = re.match(r"(\s*+)```(?:csv|tsv|json\w*|te?xt|xml|ya?ml|markdown|md)?\n", text)
    if not opening or text.count("```") != 2 or not text.rstrip().endswith("```"):
        return text
    return f"{opening[1]}\n{text[opening.end() : text.rindex('```')]}"
