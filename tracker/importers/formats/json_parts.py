"""Creatures whose parts are elsewhere: in another creature, or in a file beside their own."""

import os

from tracker.errors import Refused
from tracker.importers.formats import five_etools, open5e
from tracker.importers.json_documents import Located, documents_in
from tracker.importers.json_values import JsonObject, as_text, objects_in, value_at
from tracker.importers.roster_builder import RosterBuilder
from tracker.storage.files import disk
from tracker.storage.files.text_encoding import decoded

_MOST_OTHER_BOOKS = 20
_TEMPLATES = "template.json"


def completed(
    candidates: list[Located], documents: list[Located], builder: RosterBuilder
) -> list[Located]:
    rows = objects_in([each.value for each in candidates])
    if any("_copy" in row for row in rows):
        creatures = rows + _originals(rows, builder)
        written_out = iter(
            five_etools.resolved(creatures, _templates(creatures, documents, builder))
        )
        return [
            each._replace(value=next(written_out)) if isinstance(each.value, dict) else each
            for each in candidates
        ]
    if creatures := list(filter(open5e.is_row_of_a_creature, rows)):
        return list(map(Located, open5e.with_companions(creatures, _companions(builder))))
    return candidates


def _originals(rows: list[JsonObject], builder: RosterBuilder) -> list[JsonObject]:
    """5etools keeps each book in a file of its own, and a creature may copy one from another."""
    found: list[JsonObject] = []
    tried = {as_text(row.get("source")).casefold() for row in rows}
    waiting = list(rows)
    while waiting and len(tried) < _MOST_OTHER_BOOKS:
        book = as_text(value_at(waiting.pop(), "_copy", "source")).casefold()
        if book.replace("-", "").isalnum() and book not in tried:
            tried.add(book)
            for document in _beside(f"bestiary-{book}.json", builder) or ():
                monsters = objects_in(document.get("monster"))
                found += monsters
                waiting += monsters
    return found


def _templates(
    creatures: list[JsonObject], documents: list[Located], builder: RosterBuilder
) -> list[JsonObject]:
    """A homebrew file holds its own, and those of the books are all in one file."""
    if not any(map(five_etools.templates_named_by, creatures)):
        return []
    holders = [*(each.value for each in documents), *(_beside(_TEMPLATES, builder) or ())]
    return [each for holder in holders for each in objects_in(value_at(holder, "monsterTemplate"))]


def _companions(builder: RosterBuilder) -> dict[str, list[JsonObject]]:
    """Open5e keeps the actions and the traits of all its creatures in a file each."""
    companions = {}
    for key, name in open5e.COMPANION_FILES.items():
        if (rows := _beside(name, builder)) is None:
            builder.note(f"no {key}, since {name} is not beside it")
        else:
            companions[key] = rows
    return companions


def _beside(name: str, builder: RosterBuilder) -> list[JsonObject] | None:
    """The objects in a file of the same folder. None if there is no such file."""
    if builder.path is None or not os.path.isfile(path := builder.path.with_name(name)):
        return None
    try:
        documents = documents_in(decoded(disk.read_bytes(path)).text)
    except Refused as why:
        raise Refused(f"{name}, beside it: {why}") from None
    builder.note("read with it", name)
    return [row for each in documents for row in objects_in(each.value)]
