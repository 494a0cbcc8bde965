"""From format 2 to 3.

Format 2 kept the players' version of an entry as one run of text, and did not keep whose a lair
is, what anyone used to be called, or where the turn was as the fight ended. The log has all that.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from tracker.model import belongings
from tracker.storage.codec import to_plain
from tracker.storage.migrations.plain_data import Table, list_in, table_in, tables_in
from tracker.text import figure, pattern_for_any

_COMBATANT = re.compile(r"combatants/([0-9]{1,10})(?:/(.*))?", re.DOTALL)
_WHOSE_TURN = re.compile(r"'s turn(, in round [0-9]+)?\.")
_NO_BELONGINGS = {"body", "ranks", "defence_rolls"}
_SENTENCE_END = r"(?<=[.!?]) "


def upgrade(save: Table, health: str) -> None:
    """`health` is the field that holds hit points."""
    entries = list(_with_other_versions(tables_in(save, "log")))
    sightings = list(_sightings(save, entries))
    _give_lairs_their_owners(entries, sightings)
    happened = [
        x for x in tables_in(save, "log") if not x.keys() & {"undone", "erased", "corrects"}
    ]
    if past_names := _past_names(happened):
        save["past_names"] = past_names
    if save.get("over") is True and (place := _place_of_the_last_turn(happened, sightings)):
        save["ended_at"] = place
    owned, conditions = _belongings(sightings), _conditions(entries, sightings)
    for entry in entries:
        _upgrade_public(entry, owned, conditions)
        request = table_in(entry, "request")
        if request.get("command") == "action":  # A typed line took the game's default range.
            request["draft"] = table_in(request, "draft") | {"assumes_range": True}
        elif not request:
            _derive_blows(entry, health)
        _derive_verdict(entry)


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


def _conditions(entries: list[Table], sightings: list[Table]) -> set[str]:
    """The names of those that have a full stop within them, which ends no sentence."""
    changes = (
        change for _, path, change in _changes_of_combatants(entries) if path == "conditions"
    )
    given = (held for change in changes for held in tables_in(change, "now"))
    held = (*given, *(held for who in sightings for held in tables_in(who, "conditions")))
    return {name for each in held if re.search(_SENTENCE_END, name := str(each.get("name")))}


def _upgrade_public(entry: Table, owned: dict[int, set[str]], conditions: set[str]) -> None:
    about = entry.pop("about", [])
    account = _sentences(list_in(entry, "public_account"), conditions)
    has_an_account = entry.pop("public_account", None) is not None
    if not isinstance(entry.get("public"), list):
        return
    actor = entry["actor"] if type(entry.get("actor")) is int else 0
    sentences = []
    for parts in _sentences(entry["public"], conditions):
        is_upkeep = has_an_account and parts not in account
        if len(parts) > 1 and _WHOSE_TURN.fullmatch(str(parts[-1])):
            continue
        sentence: Table = {"parts": _with_belongings(parts, actor, owned.get(actor, set()))}
        # It is not known whom else each sentence is about, so each is about them all.
        if isinstance(about, list) and (others := [who for who in about if who not in parts]):
            sentence["about"] = others
        sentences.append(sentence | ({"upkeep": True} if is_upkeep else {}))
    entry["public"] = sentences


def _sentences(text: list[Any], unbroken: set[str]) -> list[list[Any]]:
    sentences: list[list[Any]] = [[]]
    for part in text:
        if not isinstance(part, str):
            sentences[-1].append(part)
            continue
        start = 0
        for found in re.finditer(f"(?i:{pattern_for_any(unbroken)})|({_SENTENCE_END})", part):
            if found[1]:
                sentences[-1].append(part[start : found.start()])
                sentences.append([])
                start = found.end()
        sentences[-1].append(part[start:])
    return list(filter(None, ([part for part in each if part != ""] for each in sentences)))


def _with_belongings(parts: list[Any], owner: int, names: set[str]) -> list[Any]:
    owners = {name.lower(): owner for name in names}
    pieces = (
        belongings.marked(part, owners) if isinstance(part, str) else [part] for part in parts
    )
    return [to_plain(piece) for each in pieces for piece in each]
