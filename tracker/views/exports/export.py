"""The log, going out: as a story, or as a ledger in CSV or JSON. Users' text stays text."""

import csv
import io
from collections.abc import Mapping

from tracker.model.encounter import Encounter
from tracker.model.log import Entry
from tracker.storage.saves.saved_log import SavedLog
from tracker.text import marked, one_line
from tracker.views import json_data
from tracker.views.exports import chapters, story
from tracker.views.exports.chapters import Chapter

_GM_COLUMNS = ["kind", "who", "at", "chance", "stack", "rolls"]
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def export(encounter: Encounter, log: SavedLog, form: str, players: bool) -> str:
    chapter = chapters.of_fight(encounter, log, players)
    if form == "md":
        return "\n".join(story.of_chapter(chapter, level=1)) + "\n"
    if form == "csv":
        return csv_of_fights({"": chapter.story}, players)
    return json_data.dumps_with_log(as_json(chapter, players))


def as_json(chapter: Chapter, players: bool) -> dict[str, object]:
    log = [_json(entry, players) for entry in chapter.story]
    return {"title": chapter.title, "rules": chapter.encounter.rules, "log": log}


def _json(entry: Entry, players: bool) -> dict[str, object]:
    if players:
        return {"round": entry.round, "time": entry.time, "text": entry.story}
    return json_data.of_entry(entry) | {"text": entry.story}


def _cell(value: object) -> object:
    """A spreadsheet would run text that begins as a formula does."""
    if not isinstance(value, str):
        return value
    text = one_line(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text


def csv_of_fights(stories: Mapping[str, list[Entry]], players: bool) -> str:
    """By each fight's title, which has a last column unless it is empty."""
    out = io.StringIO()
    header = ["round", "time", "text", *([] if players else _GM_COLUMNS)]
    csv.writer(out, lineterminator="\n").writerow(header if "" in stories else [*header, "fight"])
    writer = csv.writer(out, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    for title, entries in stories.items():
        for entry in entries:
            details = [*([] if players else _gm_cells(entry)), *([title] if title else [])]
            writer.writerow(map(_cell, [entry.round, entry.time, entry.story, *details]))
    return out.getvalue()


def _gm_cells(entry: Entry) -> list[object]:
    stack = (f"{x.label} {marked(str(x.value), x.stand_in)}" for x in entry.stack)
    rolls = (f"{r.label} {r.total}{' (typed)' if r.typed else ''}" for r in entry.rolls)
    chance = "" if entry.chance is None else round(entry.chance, 4)
    targets = ", ".join(entry.target_names)
    return [entry.kind, entry.actor_name, targets, chance, "; ".join(stack), "; ".join(rolls)]
