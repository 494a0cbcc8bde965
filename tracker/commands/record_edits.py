"""Changing one record of a field such as `weapons`, or one of its cells."""

from typing import NamedTuple

from tracker.engine.stacks.sheet_access import with_record
from tracker.errors import Refused, quoted
from tracker.model.encounter import Record
from tracker.packs.fields import Field
from tracker.text import key_of, read_name


class Changed(NamedTuple):
    records: list[Record]
    said: str


def changed(field: Field, records: list[Record], path: str, given: str) -> Changed:
    """The path `axe` sets all of one, `axe.bonus` a cell, and `axe.name` adds or renames it.

    With no text, that is taken off.
    """
    held = {key_of(record["name"]): record["name"] for record in records}
    called, column = path, ""
    if "." in path and key_of(path) not in held:  # A record's own name may have a full stop.
        called, _, column = path.rpartition(".")
    called = held.get(key_of(called)) or read_name(called)
    if column and column != "name":
        return _with_cell(field.column(column), records, called, given)
    if not given:
        return Changed([x for x in records if x["name"] != called], f"{called} taken off")
    if column:
        return _named(records, called, read_name(given))
    # A record's text begins with its name. `x` stands in, since a real one may read as columns.
    cells = field.record(f"x{',' if ',' in given else ' '}{given}")
    if cells.pop("name") != "x":
        raise Refused(f"{quoted(given)} does not fit the columns: {field.wants}")
    return Changed(
        with_record(records, called, **cells), field.show_record({"name": called, **cells})
    )


def _with_cell(column: Field, records: list[Record], called: str, given: str) -> Changed:
    value = column.read(given) if given else None
    records = with_record(records, called, **{column.name: value})
    return Changed(
        [{key: cell for key, cell in record.items() if cell is not None} for record in records],
        f"{called}: {column.title} {'cleared' if value is None else column.show(value)}",
    )


def _named(records: list[Record], called: str, name: str) -> Changed:
    if any(x["name"] != called and key_of(x["name"]) == key_of(name) for x in records):
        raise Refused(f"there is one called {quoted(name)} already")
    if all(record["name"] != called for record in records):
        return Changed([*records, {"name": name}], f"{name} added")
    return Changed(with_record(records, called, name=name), f"{called} renamed {name}")
