"""A pack's `[layout]`. Whatever that does not place is placed by what its actions do with it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tracker.errors import unknown
from tracker.packs.fields import Field
from tracker.packs.layout import Body, Column, Grid, Layout, Placed, Records, SideBySide, fields_in
from tracker.packs.pack import LOCATIONS, Pack
from tracker.packs.reading.checker import Checker
from tracker.packs.reading.load_fields import read_free_fields

_PARTS = ("offence", "defence", "figures")
_SHAPES = {**dict.fromkeys(_PARTS, "any"), "free": "table", "counters": "words"}
_GUARDS = {"resist": "Resists", "immune": "Immune to", "vulnerable": "Vulnerable to"}
_WORKED_OUT_COLUMN = "action"  # Any table of weapons may have it.


def read_layout(check: Checker, raw: object, pack: Pack) -> Layout:
    data = check.read(raw, "layout", _SHAPES)
    free = read_free_fields(check, data.get("free", {}), pack.tables)
    if pack.kinds:
        such_as = f"kinds of damage, such as {', '.join(pack.kinds[:2])}"
        free |= {key: Field(key, "text", label, means=such_as) for key, label in _GUARDS.items()}
    free = {name: field for name, field in free.items() if name not in pack.sheet}
    reader = _Reader(check, {**free, **pack.sheet})
    parts = {part: reader.blocks(data.get(part, []), f"layout.{part}") for part in _PARTS}
    placed = {name for blocks in parts.values() for each in blocks for name in fields_in(each)}
    rest = [field for name, field in {**pack.sheet, **free}.items() if name not in placed]
    rest = [field for field in rest if field.name not in pack.headline]
    defending = {*_read_from_a_target(pack), *_GUARDS, LOCATIONS}
    for part in _PARTS:
        parts[part] += _usual_blocks([x for x in rest if _part_for(x, pack, defending) == part])
    offence, defence, figures = (tuple(parts[part]) for part in _PARTS)
    return Layout(offence, defence, figures, free, tuple(data.get("counters", ())))


def _part_for(field: Field, pack: Pack, defending: set[str]) -> str:
    if field.name == pack.gear:
        return "offence"
    return "defence" if field.name in defending else "figures"


def _read_from_a_target(pack: Pack) -> Iterator[str]:
    """The fields that an attack, or the harm that it does, takes from whoever it is aimed at."""
    for action in pack.actions.values():
        for each in action.rule.figures() if action.rule else ():
            for name in each.formula.names():
                side, _, field = name.rpartition(".")
                if (side or each.side) == "target":
                    key = action.keys.get(field)
                    yield key.field if key and key.field else field
    for trigger in pack.triggers:
        if trigger.when == "harm" and trigger.needs:
            yield from trigger.needs.names()


def _usual_blocks(fields: Sequence[Field]) -> list[Placed]:
    single = tuple(field.name for field in fields if field.kind != "records")
    tables = [_table_of(field, []) for field in fields if field.kind == "records"]
    return [SideBySide(single), *tables] if single else tables


def _table_of(field: Field, columns: list[Column]) -> Placed:
    if field.name == LOCATIONS:
        return Body(field.name)
    placed = {name for column in columns for name in column.names}
    rest = (Column((each.name,)) for each in field.columns if each.name not in placed)
    return Records(field.name, (*columns, *rest))


class _Reader:
    """Reads the blocks of one `[layout]`.

    A name that is no field is passed over with a doubt, since a house pack may have dropped it.
    """

    def __init__(self, check: Checker, fields: Mapping[str, Field]) -> None:
        self._check, self._fields = check, fields

    def blocks(self, raw: object, where: str) -> list[Placed]:
        if not isinstance(raw, list):
            self._check.wrong(where, 'expected a list of blocks, such as [["st", "co"], "weapons"]')
            return []
        return [block for n, x in enumerate(raw, 1) for block in self._block(x, f"{where}[{n}]")]

    def _block(self, raw: Any, where: str) -> list[Placed]:
        if isinstance(raw, dict):
            return self._grid(raw, where) if "rows" in raw else self._records(raw, where)
        names = [raw] if isinstance(raw, str) else raw
        if not self._check.fits(names, where, "words"):
            return []
        return _usual_blocks([self._fields[name] for name in names if self._is_known(name, where)])

    def _is_known(self, name: str, where: str) -> bool:
        if name not in self._fields:
            self._check.doubts.append(f"{where}: {unknown('field', name, self._fields)}")
        return name in self._fields

    def _grid(self, raw: Any, where: str) -> list[Placed]:
        data = self._check.read(raw, where, {"headings": "words!", "rows": "table!"})
        headings, rows = tuple(data.get("headings", ())), {}
        for label, names in data.get("rows", {}).items():
            place = f"{where}.rows.{label}"
            if not self._check.fits(names, place, "words"):
                continue
            if len(names) != len(headings):
                self._check.wrong(place, f"expected a field for each of {len(headings)} headings")
            elif all(self._is_known(name, place) for name in names):
                rows[label] = tuple(names)
            if any(self._fields[name].kind == "records" for name in rows.get(label, ())):
                self._check.wrong(place, "records need a table of their own")
        return [Grid(headings, rows)] if rows else []

    def _records(self, raw: Any, where: str) -> list[Placed]:
        key = "body" if "body" in raw else "table"
        data = self._check.read(raw, where, {key: "text!", "columns": "any"})
        if key not in data or not self._is_known(data[key], where):
            return []
        field, columns = self._fields[data[key]], data.get("columns", [])
        if field.kind != "records":
            self._check.wrong(f"{where}.{key}", f"{field.name} has no columns")
        elif key == "body":
            return [Body(field.name)]
        elif not isinstance(columns, list):
            self._check.wrong(f"{where}.columns", "expected a list of columns")
        else:
            read = (self._column(field, each, f"{where}.columns") for each in columns)
            return [_table_of(field, [column for column in read if column])]
        return []

    def _column(self, field: Field, raw: object, where: str) -> Column | None:
        data = {"of": [raw], "heading": ""} if isinstance(raw, str) else raw
        data = self._check.read(data, where, {"of": "words!", "heading": "text!"})
        known = [*(column.name for column in field.columns), _WORKED_OUT_COLUMN]
        if strangers := [name for name in data.get("of", ()) if name not in known]:
            self._check.doubts.append(f"{where}: {unknown('column', strangers[0], known)}")
            return None
        return Column(tuple(data["of"]), data.get("heading", "")) if data.get("of") else None
