"""Foundry's actors as YAML, the form in which a compendium is unpacked."""

import re

from tracker.errors import Refused
from tracker.importers import size_limits, yaml_loader
from tracker.importers.d20.book_wording import with_remarks
from tracker.importers.formats.foundry import dnd5e, pf2e
from tracker.importers.json_paths import text_at
from tracker.importers.json_values import JsonObject, objects_in
from tracker.importers.roster_builder import RosterBuilder
from tracker.importers.size_limits import clipped

_READERS = (dnd5e, pf2e)
_ACTOR_SIGNS = (r"^type: ", r"^(system|data):\r?$", r"^ ++attributes:")
_FOLDER = re.compile(r"^_key: ['\"]?!folders!", re.MULTILINE)


def recognises(text: str) -> bool:
    if "\n```" in text:  # A note, whose fences hold YAML.
        return False
    is_actor = all(re.search(sign, text, re.MULTILINE) for sign in _ACTOR_SIGNS)
    return is_actor or _FOLDER.search(text) is not None


def read(text: str, builder: RosterBuilder) -> str:
    size_limits.check_text_length(len(text), "YAML")
    builder.decimal_mark = "."
    formats: dict[str, None] = {}
    for number, document in enumerate(objects_in(yaml_loader.load_all(text, 1)), 1):
        actor = yaml_loader.with_constants(document)
        name, where = clipped(text_at(actor, "name")), f"actor {number}"
        if text_at(actor, "_key").startswith("!folders!"):
            builder.note("left out, as folders of a compendium", name)
            continue
        with builder.collecting_faults(with_remarks(where, name)):
            formats[_read_actor(actor, where, builder)] = None
    return f"{' and '.join(formats) or 'a Foundry compendium'} in YAML"


def _read_actor(actor: JsonObject, where: str, builder: RosterBuilder) -> str:
    for reader in _READERS:
        if reader.recognises(actor):
            reader.read(actor, where, builder)
            return str(reader.FORMAT)
    raise Refused("not an actor of Foundry's dnd5e or pf2e system")
