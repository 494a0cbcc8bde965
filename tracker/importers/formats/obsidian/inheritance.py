"""A stat block that builds on another, with `monster:` or `extends:`.

Its values replace the other's, but paragraphs go by name: `actions:` replaces those of the same
name and keeps the rest, `actions+:` adds, and `actions-:` removes.
"""

from typing import Any

from tracker.importers.d20.monster import SECTIONS
from tracker.importers.formats.obsidian.statblock import SECTION_OF, SOURCE_KEYS
from tracker.importers.formats.obsidian.values import is_nested, paragraphs
from tracker.importers.json_values import JsonObject, as_list, as_text, objects_in
from tracker.importers.roster_builder import Creature, RosterBuilder
from tracker.importers.size_limits import clipped
from tracker.text import key_of

_BY_NAME = (*SECTION_OF, "attacks")
_NOT_INHERITED = ("name", "count", *SOURCE_KEYS)


def merged(parent: JsonObject, child: JsonObject) -> JsonObject:
    """Both are stat blocks of the note. The result has no keys that end in + or -."""
    block = {key: value for key, value in parent.items() if key not in _NOT_INHERITED}
    for key, names in _removals(child).items():
        if key in block:
            block[key] = _without(paragraphs(block[key]), names)
    for key, value in child.items():
        if key in _BY_NAME and is_nested(value) and is_nested(block.get(key)):
            block[key] = _overlaid(paragraphs(block[key]), paragraphs(value))
        elif not key.endswith(("+", "-")) and (value != "" or key not in block):
            block[key] = value
    for key, value in child.items():
        if key.endswith("+"):
            block[key[:-1]] = [*as_list(block.get(key[:-1], [])), *as_list(value)]
    return block


def _removals(block: JsonObject) -> dict[str, set[str]]:
    """The names that `actions-:` and its like list, under `actions`."""
    return {
        key[:-1]: {key_of((item["name"] or item["desc"]).rstrip(".")) for item in paragraphs(value)}
        for key, value in block.items()
        if key.endswith("-")
    }


def remove_from_known(known: Creature, block: JsonObject, builder: RosterBuilder) -> None:
    """Apply the block's _removals to a creature of the library, which is in the sheet's form."""
    for key, names in _removals(block).items():
        section = SECTION_OF.get(key, key)
        found: set[str] = set()
        for field in (section, "attacks") if section == "actions" else (section,):
            if records := objects_in(known.get(field)):
                found.update(map(_name, records))
                known[field] = _without(records, names)
        if missing := sorted(names - found):
            builder.note(f"{clipped(key)}- names what was not found", *missing)


def keep_known_paragraphs(creature: Creature, known: Creature) -> None:
    """Put back the paragraphs and attacks of the library's creature that its own have hidden."""
    for key in (*SECTIONS, "attacks"):
        inherited, own = known.get(key), creature.get(key)
        if inherited is own:
            continue
        if isinstance(inherited, list) and isinstance(own, list):
            creature[key] = _overlaid(objects_in(inherited), objects_in(own))
        elif isinstance(inherited, str) and isinstance(own, str) and inherited != own:
            creature[key] = f"{inherited}\n{own}"


def _name(record: JsonObject) -> str:
    return key_of(as_text(record.get("name") or record.get("desc")).rstrip("."))


def _without(records: list[JsonObject], names: set[str]) -> list[Any]:
    return [record for record in records if _name(record) not in names]


def _overlaid(inherited: list[JsonObject], own: list[JsonObject]) -> list[Any]:
    return _without(inherited, set(map(_name, own))) + own
