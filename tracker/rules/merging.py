"""Laying a house pack over the pack that it extends."""

from typing import Any

Data = dict[str, Any]


def extended(parent: Data, child: Data) -> Data:
    merged = _merged(parent, child)
    for section in ("tables", "groups"):
        ours, theirs = child.get(section), parent.get(section, {})
        if isinstance(ours, dict) and isinstance(theirs, dict):
            for name, table in ours.items():
                if isinstance(table, dict) and isinstance(theirs.get(name), dict):
                    merged[section][name] = _table(theirs[name], table)
    return merged


def _merged(parent: Data, child: Data) -> Data:
    merged = dict(parent)
    for key, value in child.items():
        both = isinstance(value, dict) and isinstance(parent.get(key), dict)
        merged[key] = _merged(parent[key], value) if both else value
    return merged


def _table(parent: Data, child: Data) -> Data:
    table = _merged(parent, child)
    # A copy of a stand-in is still a stand-in. Once its figures change, they are the GM's.
    if "rows" in child and _figures(child["rows"]) != _figures(parent.get("rows")):
        table["stand_in"] = child.get("stand_in", False)
    rows, more = table.get("rows"), child.get("more")
    if isinstance(rows, list) and isinstance(more, list) and _all_tables(rows + more):
        named = {str(row.get("name", n)): row for n, row in enumerate(rows)}
        for n, row in enumerate(more, len(rows)):
            key = str(row.get("name", n))
            old = named.get(key, {})
            own = not old or _figures([old | row]) != _figures([old])
            named[key] = old | ({"stand_in": False} if own else {}) | row
        table["rows"] = list(named.values())
        del table["more"]
    return table


def _all_tables(rows: list[Any]) -> bool:
    return all(isinstance(row, dict) for row in rows)


def _figures(rows: object) -> object:
    if not isinstance(rows, list) or not _all_tables(rows):
        return rows
    return [{k: v for k, v in row.items() if k not in ("means", "stand_in")} for row in rows]
