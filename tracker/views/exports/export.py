"""The log, going out: as an account in Markdown, as CSV, or as JSON. Users' text stays text."""

import csv
import io
from collections.abc import Mapping
from itertools import groupby

from attrs import evolve

from tracker.model.encounter import Encounter
from tracker.model.log import Entry, Log, latest_first
from tracker.storage import changes
from tracker.storage.saves.skimming import places_that_may_hold, skimmed
from tracker.text import one_line
from tracker.views import entries, json_data
from tracker.views.exports import markdown
from tracker.views.for_players import public_log
from tracker.views.for_players.disguises import Disguises
from tracker.views.for_players.public_log import Told

_GM_COLUMNS = ["kind", "who", "at", "chance", "stack", "rolls"]
_FORMULA_STARTS = tuple("=+-@＝＋－＠")

# A long log is read only as far as each form needs. These are the fields of an entry.
_TOLD = ("round", "text", "without_hints")
_IN_THE_CSV = (*_TOLD, "time", "kind", "actor_name", "target_names", "chance", "stack", "rolls")
_ONLY_IN_JSON = ("id", "forecasts", "totals", "rulings", "outcome", "picture", "corrected_by")
_GM_FIELDS = {"md": (*_TOLD, "account"), "csv": _IN_THE_CSV, "json": _IN_THE_CSV + _ONLY_IN_JSON}


def export(encounter: Encounter, log: Log, form: str, players: bool) -> str:
    disguises = Disguises(encounter) if players else None
    needed = public_log.needed_of(log) if players else skimmed(log, _GM_FIELDS[form])
    story = told(encounter, log, needed, disguises)
    title = disguises.title if disguises else encounter.title
    if form == "md":
        return "\n".join([f"# {markdown.escaped(title)}", *rounds(story, level=2)]) + "\n"
    if form == "csv":
        return csv_of_fights({"": story}, players)
    return json_data.dumps_with_log(as_json(title, encounter.rules, story, players))


def _joinings_of_waves(log: Log) -> list[int]:
    """The places of entries that only add a later wave. An account tells of its arrival instead."""
    delays = skimmed(log, ["changes"], places_that_may_hold(log, '/arrives"'))
    changed = (changes.combatant_of(x) for entry in delays if entry.happened for x in entry.changes)
    in_waves = {who for who, path in filter(None, changed) if path == "arrives"}
    if not in_waves:
        return []
    places = places_that_may_hold(log, 'kind = "(add|import)"')
    return [
        place
        for place, entry in zip(places, skimmed(log, ["kind", "public"], places), strict=True)
        if entry.kind in ("add", "import") and entry.about and in_waves.issuperset(entry.about)
    ]


def told(
    encounter: Encounter, log: Log, read: list[Entry], disguises: Disguises | None
) -> list[Told]:
    """With `disguises`, for the players. What was undone or erased is left out. So are hints.

    `read` has each entry of the log, as far as the caller needs it.
    """
    for place in _joinings_of_waves(log):
        read[place] = evolve(read[place], account="", public=())
    if disguises:
        return [*public_log.entries(encounter, read, disguises)][::-1]
    return [
        Told(entry, entry.story, entry.story if entry.account is None else entry.account)
        for entry in latest_first(read)
        if entry.happened and entry.story
    ][::-1]


def as_json(title: str, rules: str, story: list[Told], players: bool) -> dict[str, object]:
    return {"title": title, "rules": rules, "log": [_json(each, players) for each in story]}


def _json(each: Told, players: bool) -> dict[str, object]:
    if players:
        return {"round": each.entry.round, "time": each.entry.time, "text": each.text}
    return json_data.of_entry(each.entry) | {"text": each.text}


def rounds(story: list[Told], level: int) -> list[str]:
    """Lines of Markdown, with a heading of this level for each round."""
    lines = []
    for number, of_round in groupby(story, key=lambda each: each.entry.round):
        items = [markdown.item(each.account) for each in of_round if each.account]
        if items or number:
            heading = f"Round {number}" if number else "Before the fight"
            lines += ["", f"{'#' * level} {heading}", "", *(items or ["Nothing of note happens."])]
    return lines


def _cell(value: object) -> object:
    """A spreadsheet would run text that begins as a formula does."""
    if not isinstance(value, str):
        return value
    text = one_line(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text


def csv_of_fights(stories: Mapping[str, list[Told]], players: bool) -> str:
    """By each fight's title, which has a last column unless it is empty."""
    out = io.StringIO()
    header = ["round", "time", "text", *([] if players else _GM_COLUMNS)]
    csv.writer(out, lineterminator="\n").writerow(header if "" in stories else [*header, "fight"])
    writer = csv.writer(out, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    for title, story in stories.items():
        for entry, text, _ in story:
            details = [*([] if players else _gm_cells(entry)), *([title] if title else [])]
            writer.writerow(map(_cell, [entry.round, entry.time, text, *details]))
    return out.getvalue()


def _gm_cells(entry: Entry) -> list[object]:
    stack = (f"{x.label} {entries.marked(str(x.value), x.stand_in)}" for x in entry.stack)
    rolls = (f"{r.label} {r.total}{' (typed)' if r.typed else ''}" for r in entry.rolls)
    chance = "" if entry.chance is None else round(entry.chance, 4)
    targets = ", ".join(entry.target_names)
    return [entry.kind, entry.actor_name, targets, chance, "; ".join(stack), "; ".join(rolls)]
