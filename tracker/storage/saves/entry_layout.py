"""A log entry as a save spells it: first what a GM would read, and then what the tracker needs.

`actor` and `marks` say whom its names stand for, and which words the players get. `undo` has what
it changed, and the request that a correction plays again. Each key has a line of its own.
"""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import Any

from attrs import evolve

from tracker.errors import Refused
from tracker.model.log import Entry
from tracker.storage import codec
from tracker.storage.files import toml_writing
from tracker.storage.files.toml_parsing import parse_toml
from tracker.storage.saves import marks, step_layout

Table = dict[str, Any]

HEADING = b"\n[[log]]\n"
_WORDS = tuple[str, ...]
_TO_READ = (
    *("id", "round", "time", "undone", "redo", "erased", "corrected_by", "corrects", "kind"),
    *("who", "at", "with", "text", "verdict", "chance", "steps", "outcome", "forecasts"),
    *("assuming", "picture", "actor"),
)
_MARKS = ("targets", "blows", "fallen", "wording", "words")
_PASSING_THE_TURN = ("next", "start", "back")
_OF_A_THROW = ("typed", "complication", "final", "overruled")
_OF_A_BLOW = ("victim", "points", "source")


def to_bytes(entry: Entry) -> bytes:
    return _bytes_of(to_table(entry))


def to_checked_bytes(entry: Entry) -> bytes:
    """It refuses what could not be read back."""
    from_table(table := to_table(entry), "")
    return _bytes_of(table)


def from_bytes(data: bytes, where: str) -> Entry:
    return from_table(parse_toml(data.removeprefix(HEADING).decode(errors="replace")), where)


def _bytes_of(table: Table) -> bytes:
    return HEADING + "".join(f"{_line(*pair)}\n" for pair in table.items()).encode()


def _line(key: str, value: Any) -> str:
    if key == "steps":
        return toml_writing.line_for_each(key, value)
    return toml_writing.line(key, value, space=" " if key in _TO_READ else "")


def to_table(entry: Entry) -> Table:
    plain: Table = codec.to_plain(
        evolve(entry, other_versions=()) if entry.other_versions else entry
    )
    text = entry.text
    plain |= {"time": _as_a_time(entry.time), "text": text}
    if entry.sentences != marks.unmarked(text):
        plain["wording"], words = marks.write(text, entry.sentences)
        plain |= {"words": words} if words else {}
    if entry.other_versions:
        plain["other_versions"] = list(map(to_table, entry.other_versions))
    for key, shortened in _SHORTENED.items():
        if key in plain:
            plain[key] = [shortened(item) for item in plain[key]]
    if "request" in plain:
        plain["request"] = _shortened_request(plain["request"], plain)

    if entry.verdict and entry.verdict.sums == _usual_sums(plain):
        plain["verdict"].pop("sums", None)
    elif entry.verdict:
        plain["verdict"].setdefault("sums", "")

    apart = {"marks": _taken(plain, _MARKS), "undo": {}}
    if entry.kind in _PASSING_THE_TURN and entry.verdict is None:  # Its text says all that matters.
        apart["marks"] |= _taken(plain, ("kind",))
        apart["undo"] |= _taken(plain, ("steps", "outcome"))
    to_read = _taken(plain, _TO_READ)
    apart["undo"] = plain | apart["undo"]
    return to_read | {key: table for key, table in apart.items() if table}


def _taken(table: Table, keys: tuple[str, ...]) -> Table:
    return {key: table.pop(key) for key in keys if key in table}


def from_table(table: Any, where: str) -> Entry:
    """It is read as strictly as the rest of a save is, since it may have been mended by hand."""
    if not isinstance(table, dict):
        return codec.from_plain(Entry, table, where)
    return Entry(**fields_of(table, where))


def fields_of(table: Table, where: str, is_whole: bool = True) -> dict[str, Any]:
    """The arguments for an `Entry`. A table that is not whole may lack any key."""
    plain = _lengthened(table, where)
    text = codec.read(str, plain.pop("text", ""), f"{where}.text")
    wording = codec.read(str, plain.pop("wording", ""), f"{where}.marks.wording")
    words = codec.read(_WORDS, plain.pop("words", []), f"{where}.marks.words")
    if not isinstance(versions := plain.pop("other_versions", []), list):
        raise Refused(f"{where}.undo.other_versions: expected a list")
    fields = codec.read_fields(Entry, plain, where, is_whole)
    if text or wording:
        fields["sentences"] = marks.read(text, wording, words)
    if versions:
        where = f"{where}.undo.other_versions"
        fields["other_versions"] = tuple(from_table(each, where) for each in versions)
    return fields


def _lengthened(table: Table, where: str) -> Table:
    plain = dict(table)
    for key in ("marks", "undo"):
        if not isinstance(apart := plain.pop(key, {}), dict):
            raise Refused(f"{where}.{key}: expected a table")
        plain |= apart
    if isinstance(plain.get("time"), datetime):
        plain["time"] = plain["time"].isoformat()
    for key, lengthened in _LENGTHENED.items():
        if key in plain and isinstance(plain[key], list):
            plain[key] = [lengthened(item) for item in plain[key]]
    if isinstance(plain.get("verdict"), dict):
        plain["verdict"] = {"sums": _usual_sums(plain)} | plain["verdict"]
    if isinstance(plain.get("request"), dict):
        plain["request"] = _lengthened_request(plain["request"], plain)
    return plain


def _as_a_time(text: str) -> datetime | str:
    with suppress(ValueError):
        if (time := datetime.fromisoformat(text)).isoformat() == text and time.tzinfo is None:
            return time
    return text


def _usual_sums(entry: Table) -> str:
    """A verdict's two numbers are mostly those of the outcome."""
    outcome = entry.get("outcome")
    numbers = [outcome.get(key) for key in ("total", "target")] if isinstance(outcome, dict) else []
    return " against ".join(map(str, numbers)) if numbers and None not in numbers else ""


# A change is `[path, now]` or `[path, was, now]`. Only one that takes something away is a table.


def _shortened_change(change: Table) -> Any:
    return list(change.values()) if "now" in change else change


def _lengthened_change(short: Any) -> Any:
    match short:
        case [at, now]:
            return {"at": at, "now": now}
        case [at, was, now]:
            return {"at": at, "was": was, "now": now}
    return short


def _lengthened_blow(short: Any) -> Any:
    return dict(zip(_OF_A_BLOW, short, strict=False)) if isinstance(short, list) else short


_SHORTENED: dict[str, Callable[[Table], Any]] = {
    "steps": step_layout.shortened,
    "changes": _shortened_change,
    "blows": lambda blow: list(blow.values()),
}
_LENGTHENED = {
    "steps": step_layout.lengthened,
    "changes": _lengthened_change,
    "blows": _lengthened_blow,
}


def _usual_request(entry: Table) -> Table:
    """An action's follows from the entry's kind, actor and targets. Any other's, from its kind."""
    kind = str(entry.get("kind"))
    if "." not in kind:
        return {"command": kind, "arguments": {}}
    arguments = {"action": kind, "actor": entry.get("actor"), "targets": entry.get("targets", [])}
    return {"command": "action", "arguments": arguments}


def _shortened_request(request: Table, entry: Table) -> Table:
    usual = _usual_request(entry)
    draft: Table = request.pop("draft", {})
    if "rolls" in draft:
        draft["rolls"] = {key: _shortened_throw(throw) for key, throw in draft["rolls"].items()}
    request.setdefault("arguments", {})
    return {key: value for key, value in request.items() if usual.get(key) != value} | draft


def _lengthened_request(short: Table, entry: Table) -> Table:
    draft = dict(short)
    request = _usual_request(entry) | _taken(draft, ("command", "arguments", "unattended"))
    if isinstance(rolls := draft.get("rolls"), dict):
        draft["rolls"] = {key: _lengthened_throw(throw) for key, throw in rolls.items()}
    return request | {"draft": draft}


def _shortened_throw(throw: Table) -> Any:
    """What the dice showed, then any faces, then words such as `typed`."""
    if throw["shown"] != throw["total"]:
        return throw
    return [throw["shown"], *throw.get("faces", ()), *(key for key in _OF_A_THROW if key in throw)]


def _lengthened_throw(short: Any) -> Any:
    if not (isinstance(short, list) and short):
        return short
    shown, *rest = short
    flags = {word: True for word in rest if isinstance(word, str)}
    faces = [face for face in rest if not isinstance(face, str)]
    return {"shown": shown, "total": shown, "faces": faces, **flags}
