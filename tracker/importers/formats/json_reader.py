"""JSON: finding the creatures in it, and the reader for each."""

import re
from collections.abc import Iterator
from contextlib import suppress

from tracker.errors import Refused, quoted
from tracker.importers import size_limits
from tracker.importers.d20.book_wording import with_remarks
from tracker.importers.formats import (
    dnd_beyond,
    five_etools,
    gcs,
    improved_initiative,
    json_parts,
    open5e,
    pathbuilder,
    plain_object,
    srd,
)
from tracker.importers.formats.foundry import dnd5e, opend6, pf2e
from tracker.importers.json_documents import Located, documents_in
from tracker.importers.json_values import JsonObject, as_text, objects_in, value_at
from tracker.importers.roster_builder import NoCreatures, RosterBuilder
from tracker.importers.size_limits import clipped

_START = re.compile(r'(?:\s++|//.*+)*+(\{\s*+("|\}|$)|\[[\s\[]*+([{"\]]|$)|\{\s*+\'?\w+\'?\s*:)')
_BACKUP_KEY = re.compile(
    r"(?:ImprovedInitiative\.)?(?P<store>Creatures|PersistentCharacters|SavedEncounters|Spells)\.."
)
# In the order that they are asked. Each has FORMAT, `recognises` and `read`.
_READERS = (
    *(gcs, pathbuilder, dnd_beyond, dnd5e, pf2e, opend6),
    *(five_etools, open5e, srd, improved_initiative),
)
_WRAPPER_KEYS = ("creatures", "monsters", "actors", "combatants")


def recognises(text: str) -> bool:
    return _START.match(text) is not None


def read(text: str, builder: RosterBuilder) -> str:
    return read_documents(documents_in(text), builder) or "JSON"


def read_documents(documents: list[Located], builder: RosterBuilder) -> str:
    """Of JSON or YAML. Returns the names of the formats among them, if they have any."""
    builder.decimal_mark = "."
    found = (each for document in documents for each in _candidates(document, builder))
    candidates = json_parts.completed(_without_superseded(list(found)), documents, builder)
    size_limits.check_roster(len(candidates))
    if candidates and not any(_is_creature(each.value, builder) for each in candidates):
        raise NoCreatures("JSON, but of no known format: nothing in it has a creature's figures")
    formats: dict[str, None] = {}
    has_modifiers = plain_object.hold_modifiers(objects_in([each.value for each in candidates]))
    for number, candidate in enumerate(candidates, 1):
        where = candidate.where or f"creature {number}"
        name = clipped(as_text(value_at(candidate.value, "name")))
        with builder.collecting_faults(with_remarks(where, name)):
            try:
                item = _as_object(candidate.value)
                formats[_read_one(item, where, builder, has_modifiers)] = None
            except NoCreatures as why:
                builder.note(f"left out, as {why}", name or where)
    return " and ".join(filter(None, formats))


def _read_one(item: JsonObject, where: str, builder: RosterBuilder, has_modifiers: bool) -> str:
    """Returns the name of its format, if it has one."""
    for reader in _READERS:
        if reader.recognises(item):
            reader.read(item, where, builder)
            return str(reader.FORMAT)
    if not plain_object.recognises(item, builder.headings):
        raise NoCreatures("no creature")
    plain_object.read(item, where, builder, has_modifiers)
    return ""


def _is_creature(item: object, builder: RosterBuilder) -> bool:
    if isinstance(item, str):
        return item.lstrip().startswith("{")
    return isinstance(item, dict) and (
        _has_a_reader(item) or plain_object.recognises(item, builder.headings)
    )


def _has_a_reader(item: JsonObject) -> bool:
    return any(reader.recognises(item) for reader in _READERS)


def _candidates(document: Located, builder: RosterBuilder) -> Iterator[Located]:
    """The values that should be creatures: a list's items, a wrapper's, or the document itself."""
    value = document.value
    if isinstance(value, list):
        size_limits.check_roster(len(value))
        for item in (item for item in value if item is not None):
            yield from _unwrapped(document._replace(value=item))
    elif not isinstance(value, dict) or _has_a_reader(value):
        yield document
    elif any(map(_BACKUP_KEY.match, value)):
        yield from _in_backup(value, builder)
    elif wrapped := list(_wrapped(value, builder)):
        yield from (document._replace(value=item) for item in wrapped)
    elif value:
        yield document


def _unwrapped(item: Located) -> Iterator[Located]:
    """The combatants of a saved encounter, or else the item itself."""
    combatants = objects_in(value_at(item.value, "Combatants"))
    yield from [item._replace(value=each) for each in combatants] or [item]


def _wrapped(wrapper: JsonObject, builder: RosterBuilder) -> Iterator[JsonObject]:
    """What `{"name": "Crypt", "monsters": […]}` holds. A creature's own lists hold no creatures."""
    is_named_so = any(objects_in(value_at(wrapper, key)) for key in _WRAPPER_KEYS)
    if not is_named_so and value_at(wrapper, "name") is not None:
        return
    for key, inner in wrapper.items():
        has_figures = (len(item) > 1 and _is_creature(item, builder) for item in objects_in(inner))
        # The other sections of a 5etools file have copies too, which look like creatures.
        is_beside_a_bestiary = key != "monster" and ("monster" in wrapper or key.endswith("Fluff"))
        if key.casefold() in _WRAPPER_KEYS or (not is_beside_a_bestiary and any(has_figures)):
            yield from objects_in(inner)
        elif isinstance(inner, list) and objects_in(inner):
            builder.note("sections left out", f"{clipped(key)} ({len(inner):,})")


def _in_backup(backup: JsonObject, builder: RosterBuilder) -> Iterator[Located]:
    """A player's character is in each encounter that was saved with it, and joins once."""
    players: set[str] = set()
    for key in sorted(backup, key=lambda key: "SavedEncounters." in key):
        value = backup[key]
        stored = _BACKUP_KEY.match(key)
        if stored and stored["store"] == "Spells":
            builder.note("spells left out", key.rpartition(".")[2])
        elif stored and stored["store"] == "SavedEncounters":
            with builder.collecting_faults(quoted(key)):
                encounter = _as_object(value)
                builder.note("saved encounters, all brought in", as_text(encounter))
                combatants = objects_in(value_at(encounter, "Combatants"))
                newcomers = [x for x in combatants if not _players_among([x]) & players]
                players |= _players_among(newcomers)
                yield from (Located(each, where=quoted(key)) for each in newcomers)
        elif stored:
            with suppress(Refused):  # Its fault is reported when it is read.
                players |= _players_among([_as_object(value)])
            yield Located(value, where=quoted(key))


def _players_among(items: list[JsonObject]) -> set[str]:
    return {name for item in items for name in improved_initiative.names_of_a_player(item)}


def _without_superseded(creatures: list[Located]) -> list[Located]:
    """Foundry's packs are logs: a later line replaces or deletes the actor with its id."""
    kept: dict[str | int, Located] = {}
    for number, creature in enumerate(creatures):
        tree = creature.value if isinstance(creature.value, dict) else {}
        actor_id = tree.get("_id")
        if "$$deleted" in tree or "$$indexCreated" in tree:
            kept.pop(str(actor_id), None)
        elif creature.in_series and isinstance(actor_id, str):
            kept[actor_id] = creature
        else:
            kept[number] = creature
    return list(kept.values())


def _as_object(item: object) -> JsonObject:
    """Improved Initiative's backups hold each creature as JSON inside a string."""
    if isinstance(item, str) and item.lstrip().startswith("{"):
        item = documents_in(item)[0].value
    if not isinstance(item, dict):
        raise Refused(f"expected a creature, not {quoted(item)}")
    return item
