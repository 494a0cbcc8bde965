"""What `add` takes: a creature or a party, by a name that the library may know, and how many."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from tracker.commands.parameters.base import Parameter, Suggestion, Trailing
from tracker.commands.roster.arrivals import Arrival, without
from tracker.commands.scope import Scope
from tracker.commands.words import Word, joined, quote, split
from tracker.errors import Refused, nearest, quoted, unknown
from tracker.model.encounter import PARTY
from tracker.packs.fields import show_value
from tracker.storage.library.index import Library, LibraryEntry
from tracker.text import read_name

_COPIES = re.compile(r"[x×]([0-9]+|[0-9]*d[0-9]+(?:[+-][0-9]+)?)", re.IGNORECASE)
_TAGS_AND_COUNT = re.compile(r"(.+?)(?:\s+[x×]?([0-9]+))?")
_NAME_AND_COUNT = re.compile(r"(.*?[^\s0-9])(?:\s+[x×]?|)([0-9]+)")
_COUNT_AND_NAME = re.compile(r"([0-9]+)[x×]?\s+(.*[^\s0-9])")
_NEARLY_THE_SAME, _LONG_ENOUGH_TO_TELL = 0.8, 5
_BLANK = "not in the library: you fill in its sheet"


class CreatureOrParty(NamedTuple):
    name: str
    is_party: bool
    arrivals: list[Arrival]


class Creature(Parameter):
    """Its argument holds what the library had, so the entry plays again without the library."""

    def read(self, words: Sequence[Word], scope: Scope) -> dict[str, Any]:
        name, library = read_name(joined(words)), scope.library
        if (entry := library.get(name)) is None:
            return {"name": name}
        if entry.members is None:
            return {"name": entry.name, "entry": _stored(library, entry)}
        distinct = [each for n, each in enumerate(entry.members) if each not in entry.members[:n]]
        members = [
            {
                "entry": _stored(library, _member(library, entry, each["name"])),
                "on_top": each,
                "count": entry.members.count(each),
            }
            for each in distinct
        ]
        return {"name": entry.name, "members": members}

    def resolve(self, argument: dict[str, Any], scope: Scope) -> CreatureOrParty:
        name, library = argument["name"], scope.library
        if "members" in argument:
            members = [_member_arrival(library, each) for each in argument["members"]]
            return CreatureOrParty(name, is_party=True, arrivals=members)
        entry = _restored(library, argument["entry"]) if "entry" in argument else None
        arrival = Arrival(entry.data if entry else {"name": name}, entry)
        return CreatureOrParty(name, is_party=False, arrivals=[arrival])

    def spell(self, argument: dict[str, Any], scope: Scope) -> str:
        return quote(argument["name"])

    def complete(self, text: str, scope: Scope) -> list[str]:
        return [entry.name for entry in scope.library.search(text)]

    def suggest(self, text: str, scope: Scope) -> list[Suggestion]:
        """`gob 4` is four of the best match. With fields typed, only a whole name matches first."""
        library, words = scope.library, split(text, unfinished=True)
        fields = next((text[word.start :] for word in words if word.key), "")
        name = joined(word for word in words if not word.key)
        if not library.get(name) and (leading := _COUNT_AND_NAME.fullmatch(name)):
            name = f"{leading[2]} {leading[1]}"
            text = f"{name} {fields}"
        counted = None if library.get(name) else _NAME_AND_COUNT.fullmatch(name)
        note = "new" if fields else _BLANK
        as_typed = Suggestion(name, note, text)
        if tagged := _by_tags(name, fields, scope):
            return [*tagged, as_typed]
        stem, copies = (counted[1], f"x{counted[2]}") if counted else (name, "")
        entries = library.search(stem)
        known = [_suggestion(entry, copies, fields, scope) for entry in entries]
        if not name or library.get(stem):
            return known
        new = [as_typed]
        if counted:
            several = Suggestion(f"{stem} {copies}", note, f"{quote(stem)} {copies} {fields}")
            if several.label == name:
                new = [several]
            elif name[len(stem)] == " ":  # `Bandit 4` is four of them, while `R2` is a name.
                new = [several, as_typed]
            else:
                new = [as_typed, several]
        if entries and not fields and _is_meant(stem, entries[0].name):
            return known + new
        if not (entries or fields):  # It may be in the library under another name.
            alike = library.most_alike(stem)
            known = [_suggestion(x, copies, fields, scope) for x in alike]
            if alike and _is_a_slip_for(stem, alike[0].name):
                return [known[0], *new, *known[1:]]
        return new + known

    def warnings(self, scope: Scope) -> list[str]:
        _ = scope.library.items  # Reading the library is what finds its mistakes.
        return scope.library.mistakes


def _suggestion(entry: LibraryEntry, copies: str, fields: str, scope: Scope) -> Suggestion:
    label, text = f"{entry.name} {copies}".strip(), f"{quote(entry.name)} {copies} {fields}"
    if entry.members is not None or (bestiary := scope.game.bestiary) is None:
        return Suggestion(label, _gist(entry, scope), text)
    gist = " ".join(list(bestiary.tags_of(entry.data))[:2])
    return Suggestion(label, gist, text, partial(bestiary.stat_block, entry.data))


def _by_tags(name: str, fields: str, scope: Scope) -> list[Suggestion]:
    """`undead cr3`, and perhaps how many. Those with the words in their names come first."""
    found, library = _TAGS_AND_COUNT.fullmatch(name), scope.library
    if not (found and (entries := library.search_by_tags(found[1]))):
        return []
    named = library.search(found[1])
    if fields and not library.get(found[1]) and " " not in found[1]:
        return []  # As in `Fey hp=9`, which is a new creature.
    others = [entry for entry in entries if entry not in named]
    copies = f"x{found[2]}" if found[2] else ""
    return [_suggestion(entry, copies, fields, scope) for entry in (*named, *others)]


def _is_meant(typed: str, name: str) -> bool:
    """Whether `typed` begins the name, or from three letters on a later word of it."""
    typed, name = typed.casefold(), name.casefold()
    return name.startswith(typed) or (len(typed) > 2 and f" {typed}" in name)


def _is_a_slip_for(typed: str, name: str) -> bool:
    """A plural, or a letter wrong. A short name is too easily like another."""
    typed, name = typed.casefold(), name.casefold()
    is_alike = nearest(typed, [name], _NEARLY_THE_SAME) is not None
    return typed == f"{name}s" or (is_alike and len(typed) >= _LONG_ENOUGH_TO_TELL)


def _gist(entry: LibraryEntry, scope: Scope) -> str:
    if entry.members is not None:
        return f"party: {', '.join(member['name'] for member in entry.members)}"
    fields = scope.game.pack.sheet
    single = (fields[key] for key in entry.data if key in fields and fields[key].kind != "records")
    return "  ".join(f"{x.title} {show_value(entry.data[x.name])}" for x in islice(single, 5))


def _member(library: Library, party: LibraryEntry, name: str) -> LibraryEntry:
    entry = library.get(name)
    if entry is None or entry.members is not None:
        known = (each.name for each in library.items.values())
        raise Refused(f"the party {quoted(party.name)} has an {unknown('member', name, known)}")
    return entry


def _member_arrival(library: Library, stored: Mapping[str, Any]) -> Arrival:
    entry, on_top = _restored(library, stored["entry"]), stored["on_top"]
    own = without(entry.data, list(on_top))
    return Arrival(
        {"side": PARTY, **own, **on_top, "name": entry.name, "count": stored["count"]}, entry
    )


def _stored(library: Library, entry: LibraryEntry) -> dict[str, Any]:
    shadows = list(map(library.name_of, entry.shadows))
    return {"data": dict(entry.data), "file": library.file_of(entry), "shadows": shadows}


def _restored(library: Library, stored: Mapping[str, Any]) -> LibraryEntry:
    return LibraryEntry(
        name=stored["data"]["name"],
        data=stored["data"],
        path=library.path_of(stored["file"]) if stored["file"] else None,
        shadows=tuple(map(library.path_of, stored["shadows"])),
    )


class Copies(Trailing):
    """`x4`, or dice as in `x2d4`."""

    def fits(self, word: Word) -> bool:
        return not word.quoted and _COPIES.fullmatch(word.text) is not None

    def read(self, words: Sequence[Word], scope: Scope) -> str:
        return joined(words)[1:]

    def spell(self, argument: str, scope: Scope) -> str:
        return f"x{argument}"
