"""Taking what changed in play back to the library entry that a combatant came from."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from attrs import evolve

from tracker.commands.context import CommandContext
from tracker.commands.library import fields as library_fields
from tracker.commands.library.fields import Fields, described, differences, title
from tracker.commands.scope import Scope
from tracker.commands.words import quote
from tracker.errors import Refused
from tracker.model import names
from tracker.model.encounter import Combatant, Origin, is_party
from tracker.model.log import LibraryEdit
from tracker.storage.library import writing
from tracker.storage.library.index import LibraryEntry
from tracker.storage.library.schema import name_key
from tracker.text import listed


class Merged(NamedTuple):
    value: Any
    conflict: bool


def merge(held: Any, ours: Any, theirs: Any, ours_wins: bool) -> Merged:
    """A value that was `held`, and is now `ours` in the fight and `theirs` in the file."""
    if ours in (held, theirs):
        return Merged(theirs, conflict=False)
    if theirs == held:
        return Merged(ours, conflict=False)
    held_records, our_records, their_records = map(_by_name, (held or [], ours, theirs))
    if None not in (held_records, our_records, their_records):
        by_name, conflict = merge(held_records, our_records, their_records, ours_wins)
        return Merged(list(by_name.values()), conflict)
    if not all(isinstance(each, dict) for each in (held, ours, theirs)):
        return Merged(ours if ours_wins else theirs, conflict=True)
    parts = {k: merge(held.get(k), ours.get(k), theirs.get(k), ours_wins) for k in theirs | ours}
    table = {key: part.value for key, part in parts.items() if part.value is not None}
    return Merged(table, any(part.conflict for part in parts.values()))


def _by_name(value: Any) -> dict[str, Any] | None:
    if isinstance(value, list) and all(isinstance(r, dict) and "name" in r for r in value):
        return {str(record["name"]): record for record in value}
    return None


def own_entry(scope: Scope, who: Combatant) -> LibraryEntry | None:
    """The entry that it came from, if that still is the one that its name finds."""
    origin, library = who.origin, scope.library
    if origin is None or origin.rules != scope.game.pack.base:
        return None
    entry = library.get(origin.name)
    if entry is None or entry.members is not None or origin.bundled != (entry.path is None):
        return None
    if origin.file in ("", library.file_of(entry)):
        return entry
    if library.in_this_campaign(origin.file) != library.file_of(entry):
        return None
    # Its campaign's folder was renamed or copied, or else the save was moved to another campaign.
    is_the_same = library.campaign_is_gone(origin.file) or _is_as_held(scope, entry, origin)
    return entry if is_the_same else None


def _is_as_held(scope: Scope, entry: LibraryEntry, origin: Origin) -> bool:
    try:
        return not differences(origin.held, library_fields.of_entry(scope, entry.data))
    except Refused:
        return False


def edit_of(scope: Scope, entry: LibraryEntry, changes: Fields) -> tuple[list[LibraryEdit], str]:
    """The edit that makes these changes to one of the GM's entries, and what it replaces."""
    data = library_fields.respelled(scope, entry, changes)
    keys = differences(entry.data, data)
    if not keys:
        return [], ""
    was = {key: entry.data[key] for key in keys if key in entry.data}
    now = {key: data[key] for key in keys if key in data}
    old = library_fields.of_entry(scope, entry.data)
    said = ", ".join(
        f"{title(scope, key)} {described(scope, key, old.get(key))} → "
        f"{described(scope, key, value)}"
        for key, value in changes.items()
    )
    return [LibraryEdit(scope.library.file_of(entry), "creature", entry.name, was, now)], said


def write(context: CommandContext, edits: Sequence[LibraryEdit]) -> None:
    written, notices = writing.write(context.scope.library, edits)
    context.library_writes += written
    for notice in notices:
        context.hint(notice)


def _is_a_character(who: Combatant, origin: Origin) -> bool:
    """A kind of creature that merely fights for the party has no progress to keep."""
    joined_on = (origin.held | origin.given).get("side", "")
    name = who.usual_name
    copy = names.split_number(name)[1] is not None and name != origin.name
    return is_party(str(joined_on)) and not (origin.bundled or origin.rolled or copy)


def _obstacle(scope: Scope, who: Combatant, origin: Origin, entry: LibraryEntry | None) -> str:
    if scope.encounter.demo:
        return "this is a demo"
    if name_key(who.usual_name) != name_key(origin.name):
        return f"its entry is called {origin.name}"
    if entry is None:
        return "the entry that it came from is gone, or another has taken its place"
    return ""


def _take_back(context: CommandContext, who: Combatant, origin: Origin) -> None:
    scope = context.scope
    ours, _ = library_fields.storable(scope, library_fields.of_combatant(scope, who))
    joined_with = {key: v for key, v in (origin.held | origin.given).items() if v != ""}
    changed = {key: ours.get(key) for key in differences(joined_with, ours) if key != "side"}
    entry = own_entry(scope, who)
    if not changed or (entry and not is_party(str(entry.data.get("side", who.side)))):
        return
    if (obstacle := _obstacle(scope, who, origin, entry)) or entry is None:
        remedy = f"`keep {quote(who.name)}` keeps them"
        context.hint(f"{who.name}'s changes stay out of the library: {obstacle}. {remedy}.")
    else:
        _merge_into(context, who, origin, entry, changed)


def _merge_into(
    context: CommandContext, who: Combatant, origin: Origin, entry: LibraryEntry, changed: Fields
) -> None:
    scope = context.scope
    theirs = library_fields.of_entry(scope, entry.data)
    merged, held = dict(theirs), dict(origin.held)
    for key, ours in changed.items():
        value, conflict = merge(held.get(key), ours, theirs.get(key), ours_wins=False)
        if key not in origin.given:
            merged[key] = value
        if conflict or key in origin.given:
            context.hint(
                f"{who.name}'s {title(scope, key)} is {described(scope, key, theirs.get(key))} "
                f"in the library and {described(scope, key, ours)} here: "
                f"the library's stays, unless you `keep {quote(who.name)}`."
            )
        else:
            held[key] = ours
    edits, said = edit_of(scope, entry, differences(theirs, _present(merged)))
    if edits:
        write(context, edits)
        context.hint(f"The library is up to date with {who.name}: {said}.")
    file = origin.file and scope.library.file_of(entry)
    context.change(who, origin=evolve(origin, file=file, held=_present(held)))


def _present(fields: Fields) -> Fields:
    return {key: value for key, value in fields.items() if value is not None}


def take_back(context: CommandContext) -> None:
    """For each character of the party. What goes wrong is said, and stops nothing else."""
    characters = [
        (who, who.origin)
        for who in context.encounter.party
        if who.origin and _is_a_character(who, who.origin)
    ]
    for who, origin in characters:
        try:
            with writing.locked(context.scope.library):
                _take_back(context, who, origin)
        except Refused as why:
            context.hint(f"{who.name}'s changes are not in the library: {why}.")


def mention_namesakes(context: CommandContext) -> None:
    """Those of the party who only share a name with one of the GM's entries."""
    strangers = []
    for who in context.encounter.party:
        entry = None if who.origin else context.scope.library.get(who.name)
        if entry and entry.path:
            strangers.append(who.name)
    if strangers:
        context.hint(
            f"The library is left alone for {listed(strangers)}, who did not come from it."
        )
