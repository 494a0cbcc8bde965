"""The save's format: the present state, a `[[log]]` table for each action, and `[end]`.

`[end]` shows that the file was not cut short, and holds a checksum of the log. While that matches,
the log is as the tracker wrote it, and its entries are parsed only when someone looks at them.
"""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import tomli_w
from attrs import evolve

from tracker import limits
from tracker.errors import Refused, quoted
from tracker.model.copies import with_fields
from tracker.model.encounter import Combatant, Encounter, in_order
from tracker.model.log import Entry, next_id
from tracker.packs.pack import Pack
from tracker.storage.codec import from_plain, saved_fields, to_plain
from tracker.storage.files import disk
from tracker.storage.files.text_encoding import decode
from tracker.storage.files.toml_parsing import check_bulk, check_nesting, parse_toml
from tracker.storage.saves import entry_layout
from tracker.storage.saves.saved_log import SavedLog

PackNamed = Callable[[str], Pack]
FORMAT = 3
_END = re.compile(rb'\n\[end\]\nlog_checksum = "([0-9a-f]{8})"\n?')
_LISTS = ("combatants", "fuses", "zones", "lapsed")
_OWN_TABLES = ("sheet", "counts", "last", "origin")  # Of a combatant.
# tomli-w gives each value of a list a line of its own. It never breaks a line within a text.
_LIST_OF_VALUES = re.compile(r"\[\n((?: +[^ \[{\]][^\n]*,\n)+) *\]")


class Damaged(Refused):
    """A save that cannot be read, and for which an earlier copy may stand in."""


class Parts(NamedTuple):
    """The bytes of a save, in the order of the file."""

    state: bytes
    log: bytearray
    end: bytes


def _on_one_line(found: re.Match[str]) -> str:
    values = (line.lstrip(" ") for line in found[1].removesuffix(",\n").split("\n"))
    return f"[{' '.join(values)}]"


def _as_toml(table: dict[str, Any]) -> str:
    return _LIST_OF_VALUES.sub(_on_one_line, tomli_w.dumps(table))


def _table_bytes(name: str, item: object) -> bytes:
    # tomli-w would write a short list of tables on one line, so each is written as a table.
    text = _as_toml({name: to_plain(item)})
    return f"\n[[{name}]]{text.removeprefix(f'[{name}]')}".encode()


class Writer:
    """Keeps the bytes of whatever has not changed since the last save."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[object, bytes]] = {}  # By `id`, which the object keeps taken.
        self._own_tables: dict[tuple[int, str], tuple[object, bytes]] = {}

    def learn(self, encounter: Encounter) -> None:
        self._known = {
            id(item): self._known.get(id(item)) or (item, self._bytes_of(name, item))
            for name in _LISTS
            for item in getattr(encounter, name)
        }

    def _bytes_of(self, name: str, item: object) -> bytes:
        if not isinstance(item, Combatant):
            return _table_bytes(name, item)
        rest = with_fields(item, sheet={}, tallies={}, last_stack=None, origin=None)
        return _table_bytes(name, rest) + b"".join(self._table_of(item, x) for x in _OWN_TABLES)

    def _table_of(self, who: Combatant, key: str) -> bytes:
        """A turn changes two combatants, but neither's sheet."""
        value = getattr(who, saved_fields(Combatant)[key].name)
        known = self._own_tables.get((who.id, key))
        if known is None or known[0] is not value:
            text = "\n" + _as_toml({"combatants": {key: to_plain(value)}}) if value else ""
            known = self._own_tables[who.id, key] = value, text.encode()
        return known[1]

    def parts(self, encounter: Encounter, log: SavedLog) -> Parts:
        top = to_plain(with_fields(encounter, combatants=(), fuses=(), zones=(), lapsed=()))
        party = ", ".join(who.name for who in encounter.party[:12])[: limits.NAME]
        edited = {"log_edited": True} if log.edited else {}
        head = tomli_w.dumps({"format": FORMAT, "party": party, **edited, **top}).encode()
        self.learn(encounter)
        state = head + b"".join(data for _, data in self._known.values())
        if len(state) > limits.TOML_TABLES:
            check_bulk(state.decode())
        data, checksum = log.sealed()
        return Parts(state, data, b'\n[end]\nlog_checksum = "%08x"\n' % checksum)


def load(path: Path) -> tuple[Encounter, SavedLog]:
    return loads(disk.read_bytes(path), path)


def loads(
    data: bytes, path: Path, pack_named: PackNamed | None = None
) -> tuple[Encounter, SavedLog]:
    """`pack_named` lets a migration see the house pack that an older save is played by."""
    try:
        table, log = _sealed(data) or _unsealed(data)
        version = table.pop("format", None)
        if type(version) is not int or version < 1:
            raise Refused(f"format: expected format = {FORMAT}: is this a save?")
        if version <= FORMAT:
            return _read(table, log, version, pack_named)
    except Refused as why:
        raise Damaged(f"{path}: {why}") from None
    raise Refused(
        f"{path}: this save has format {version}, from a newer tracker; "
        f"this one reads up to format {FORMAT}. Update the tracker to open it"
    )


def _sealed(data: bytes) -> tuple[dict[str, Any], bytes] | None:
    end = data.rfind(b"\n[end]\n")
    if end < 0 or not (seal := _END.fullmatch(data, end)):
        return None
    start = data.find(entry_layout.HEADING)
    start = end if start < 0 else start
    log = data[start:end]
    if crc32(log) != int(seal[1], 16):
        return None
    try:
        table = parse_toml(decode(data[:start]))
    except Refused:
        return None  # The whole file gives the better message.
    return None if "log" in table else (table | {"end": {}}, log)


def _unsealed(data: bytes) -> tuple[dict[str, Any], bytes | None]:
    text = decode(data)
    if found := _sealed(text.encode()):  # Only the encoding or the line endings had changed.
        return found
    table = parse_toml(text)
    if "end" not in table and table.get("format") in range(1, FORMAT + 1):
        line = text.count("\n") + 1
        raise Refused(f"line {line}: the file is cut short: it should close with [end]")
    return table, None


def _read(
    table: dict[str, Any], sealed: bytes | None, version: int, pack_named: PackNamed | None
) -> tuple[Encounter, SavedLog]:
    """`sealed` is the log's bytes. Where the seal is broken, the entries are in `table` instead."""
    edited = table.pop("log_edited", False) is True or sealed is None
    if version < FORMAT:
        from tracker.storage.migrations import saves

        if sealed:
            table["log"] = [*map(_parsed_entry, sealed.split(entry_layout.HEADING)[1:])]
        log = _log_of(saves.upgrade(table, version, pack_named))
    elif sealed is None:
        log = _log_of(_read_entries(table.pop("log", [])))
    else:
        log = SavedLog(sealed)
        next(iter(log), None)  # Refuses an older log, where only `format` was changed by hand.
    log.edited = edited
    return _read_encounter(table), log


def _parsed_entry(data: bytes) -> Any:
    """One at a time, since a long log may hold more tables than are parsed at once."""
    return parse_toml((entry_layout.HEADING + data).decode(errors="replace"))["log"][0]


def _read_entries(tables: object) -> list[Entry]:
    if not isinstance(tables, list):
        raise Refused("log: expected a list of [[log]] tables")
    return [entry_layout.from_table(table, f"log[{n}]") for n, table in enumerate(tables, 1)]


def _log_of(entries: list[Entry]) -> SavedLog:
    log = SavedLog()
    for entry in entries:
        # An entry that was added by hand may have no id, or that of the one it was copied from.
        log.append(evolve(entry, id=max(entry.id, next_id(log))))
    if next_id(log) > limits.NUMBER:
        raise Refused(f"log: an id is below {limits.NUMBER:,}")
    return log


def _read_encounter(table: dict[str, Any]) -> Encounter:
    end = table.pop("end")
    if not isinstance(end, dict) or (stray := [key for key in end if key != "log_checksum"]):
        where = f"end.{stray[0]}" if isinstance(end, dict) else "end"
        raise Refused(f"{where}: nothing but the checksum belongs under [end]")
    table.pop("party", None)  # It is there for the list of saves, and follows from the rest.
    if isinstance(everyone := table.get("combatants"), list):
        _check_count(len(everyone))
    encounter = from_plain(Encounter, table)
    try:
        free = [who.sheet for who in encounter.combatants] + [f.data for f in encounter.fuses]
        check_nesting(free, limits.FIELD_NESTING + 1)
    except Refused:
        raise Refused(f"a field is nested more than {limits.FIELD_NESTING} deep") from None
    ids = (item.id for name in _LISTS for item in getattr(encounter, name))
    encounter = evolve(
        encounter,
        combatants=in_order(encounter.combatants),
        fuses=tuple(sorted(encounter.fuses, key=lambda fuse: fuse.id)),
        lapsed=tuple(sorted(encounter.lapsed, key=lambda gone: gone.id)),
        next_id=max(encounter.next_id, max(ids, default=0) + 1),
    )
    check(encounter)
    return encounter


def _check_count(combatants: int) -> None:
    if combatants > limits.COMBATANTS:
        raise Refused(f"a fight holds at most {limits.COMBATANTS:,} combatants")


def check(encounter: Encounter) -> None:
    """What the types alone do not say. Holds for all that is read, and all that is written."""
    _check_count(len(encounter.combatants))
    if len(encounter.by_id) < len(encounter.combatants):
        twin = next(c for c in encounter.combatants if encounter.by_id[c.id] is not c)
        raise Refused(f"combatants[{quoted(twin.name)}].id: another combatant has id {twin.id} too")
    for name in ("fuses", "lapsed"):
        held = getattr(encounter, name)
        if len({item.id for item in held}) < len(held):
            raise Refused(f"{name}: two have the same id")
    if encounter.turn is not None and encounter.acting is None:
        raise Refused(f"turn: no combatant has the id {encounter.turn}")
    if encounter.next_id > limits.NUMBER:
        raise Refused(f"an id is below {limits.NUMBER:,}")
    if encounter.round < 0:
        raise Refused(f"round: expected 0 or more, not {encounter.round}")
    for who in encounter.combatants:
        if not who.name.strip():
            raise Refused(f"combatants: the one with id {who.id} has an empty name")
        if not 0 <= who.facing < 8:
            raise Refused(
                f"combatants[{quoted(who.name)}].facing: expected 0 to 7, not {who.facing}"
            )
