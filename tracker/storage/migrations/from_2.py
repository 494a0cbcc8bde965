"""From format 2 to 3.

Format 2 did not keep whose a lair is, what anyone used to be called, or where the turn was as the
fight ended. The log has all that. `entries_from_2.py` makes each entry a record of steps.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from tracker.errors import Refused
from tracker.model.log import Entry
from tracker.storage.migrations import entries_from_2
from tracker.storage.migrations.plain_data import Table, list_in, table_in, tables_in
from tracker.storage.migrations.wording_from_2 import Known
from tracker.text import figure

_COMBATANT = re.compile(r"combatants/([0-9]{1,10})(?:/(.*))?", re.DOTALL)
_NO_BELONGINGS = {"body", "ranks", "defence_rolls"}


def upgrade(save: Table, health: str) -> None:
    """`health` is the field that holds hit points."""
    entries = list(_with_other_versions(tables_in(save, "log")))
    sightings = list(_sightings(save, entries))
    _give_lairs_their_owners(entries, sightings)
    for held in _all_conditions(save, entries, sightings):
        _take_its_end_from_its_note(held)
    happened = [
        x for x in tables_in(save, "log") if not x.keys() & {"undone", "erased", "corrects"}
    ]
    if past_names := _past_names(happened):
        save["past_names"] = past_names
    if save.get("over") is True and (place := _place_of_the_last_turn(happened, sightings)):
        save["ended_at"] = place
    for entry in entries:
        request = table_in(entry, "request")
        if request.get("command") == "action":  # A typed line took the game's default range.
            request["draft"] = table_in(request, "draft") | {"assumes_range": True}
        elif not request:
            _derive_blows(entry, health)
        _derive_verdict(entry)


def entries_of(save: Table) -> list[Entry]:
    """The last step. It takes the log out of the save, and reads it."""
    entries = list(_with_other_versions(tables_in(save, "log")))
    sightings = list(_sightings(save, entries))
    known = Known(_belongings(sightings), _conditions(entries, sightings))
    if not isinstance(log := save.pop("log", []), list):
        raise Refused("log: expected a list of [[log]] tables")
    return [entries_from_2.read(old, known, f"log[{n}]") for n, old in enumerate(log, 1)]


def _derive_blows(entry: Table, health: str) -> None:
    """An entry from format 1 kept only what became of the hit points."""
    source = {"source": entry["actor"]} if "actor" in entry else {}
    for who, path, change in _changes_of_combatants([entry]):
        was, now = change.get("was"), change.get("now")
        is_a_loss = type(was) is int and type(now) is int and now < was
        if is_a_loss and path == f"sheet/{health}" and entry.get("kind") != "set":
            blow = {"victim": who, "points": change["was"] - change["now"], **source}
            entry["blows"] = [*list_in(entry, "blows"), blow]


def _derive_verdict(entry: Table) -> None:
    """An entry from format 1 has none, but its outcome tells the most of it."""
    outcome = table_in(entry, "outcome")
    if "hit" in outcome and "verdict" not in entry:
        numbers = (outcome.get(key) for key in ("total", "target"))
        sums = " against ".join(figure(x) for x in numbers if isinstance(x, int | float))
        word = "Hit" if outcome["hit"] else "Miss"
        entry["verdict"] = {"word": word, "success": bool(outcome["hit"]), "sums": sums}


def _with_other_versions(entries: Iterable[Table]) -> Iterator[Table]:
    for entry in entries:
        yield entry
        yield from _with_other_versions(tables_in(entry, "other_versions"))


def _changes_of_combatants(entries: Iterable[Table]) -> Iterator[tuple[int, str, Table]]:
    """Each with the combatant's id, and the rest of its path."""
    for entry in entries:
        for change in tables_in(entry, "changes"):
            if found := _COMBATANT.fullmatch(str(change.get("at"))):
                yield int(found[1]), found[2] or "", change


def _sightings(save: Table, entries: list[Table]) -> Iterator[Table]:
    """Each table that holds a whole combatant: as it joined, as it left, and as it is now."""
    whole = (change for _, path, change in _changes_of_combatants(entries) if not path)
    in_the_log = (change.get(side) for change in whole for side in ("was", "now"))
    for who in (*in_the_log, *tables_in(save, "combatants")):
        if isinstance(who, dict) and type(who.get("id")) is int:
            yield who


def _give_lairs_their_owners(entries: list[Table], sightings: list[Table]) -> None:
    owners = {
        who: entry["actor"]
        for entry in entries
        if str(entry.get("kind")).endswith(".lair") and "actor" in entry
        for who, path, _ in _changes_of_combatants([entry])
        if not path
    }
    for who in sightings:
        if who.get("marker") and who["id"] in owners:
            who["owner"] = owners[who["id"]]


def _past_names(happened: list[Table]) -> list[Table]:
    past: list[tuple[int, str]] = []
    for who, path, change in _changes_of_combatants(happened):
        was = change.get("was")
        if path == "name":
            past.append((who, str(was)))
        elif not path and isinstance(was, dict):
            own = [name for each, name in past if each == who]
            past = [(each, name) for each, name in past if each != who]
            if not was.get("marker") and (
                was.get("hidden") or table_in(was, "sheet").get("shown_as")
            ):
                names = (was.get("name"), *own, table_in(was, "origin").get("name"))
                past += [(who, str(name)) for name in names if name]
    return [{"who": who, "name": name} for who, name in dict.fromkeys(past)]


def _place_of_the_last_turn(happened: list[Table], sightings: list[Table]) -> Table | None:
    changes = (change for entry in reversed(happened) for change in tables_in(entry, "changes"))
    last = next((change.get("was") for change in changes if change.get("at") == "turn"), None)
    who = next((who for who in reversed(sightings) if who["id"] == last), {})
    return {key: who[key] for key in ("initiative", "tie", "phase") if key in who} or None


def _belongings(sightings: list[Table]) -> dict[int, set[str]]:
    """The names of the weapons and actions on each one's sheet."""
    names: dict[int, set[str]] = defaultdict(set)
    for who in sightings:
        sheet = table_in(who, "sheet")
        fields = sheet.keys() - _NO_BELONGINGS
        for record in (record for field in fields for record in tables_in(sheet, field)):
            name = str(record.get("name", ""))
            names[who["id"]] |= {name, name.partition(" (")[0]} - {""}
    return names


def _all_conditions(save: Table, entries: list[Table], sightings: list[Table]) -> Iterator[Table]:
    """Wherever one stands: on someone, in a change to someone, or among the lapsed."""
    for who in sightings:
        yield from tables_in(who, "conditions")
    for _, path, change in _changes_of_combatants(entries):
        if path == "conditions":
            yield from (*tables_in(change, "was"), *tables_in(change, "now"))
    changes = (change for entry in entries for change in tables_in(entry, "changes"))
    lapses = [x for x in changes if str(x.get("at")).startswith("lapsed/")]
    for gone in (
        *tables_in(save, "lapsed"),
        *(table_in(x, k) for x in lapses for k in ("was", "now")),
    ):
        yield table_in(gone, "condition")


def _take_its_end_from_its_note(held: Table) -> None:
    """A note said what lasts while grappled, and how long a spell of an hour or more does."""
    note = str(held.get("note", ""))
    if note == "while grappled":
        held["part_of"] = "grappled"
        held.pop("held_by", None)
        del held["note"]
    elif hours := re.fullmatch(r"(?:up to |for )?([1-8]) hours?", note):
        held["until"] = ["short_rest" if hours[1] == "1" else "long_rest"]


def _conditions(entries: list[Table], sightings: list[Table]) -> list[str]:
    """The names of all that anyone has had."""
    held = _all_conditions({}, entries, sightings)
    return sorted({str(each["name"]) for each in held if "name" in each})
