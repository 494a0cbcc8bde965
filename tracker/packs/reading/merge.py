"""Laying a house pack over the pack that it extends."""

from typing import Any

from tracker.packs.reading.shapes import is_list_of_tables

Data = dict[str, Any]

_KEYS_THAT_IDENTIFY_A_ROW = ("name", "roll", "up_to", "from")


def extended(parent: Data, child: Data) -> Data:
    """The TOML of the pack `child`, with all that it inherits from `parent`."""
    merged = merge_keys(parent, child)
    for section in ("tables", "groups"):
        child_tables = child.get(section)
        parent_tables = parent.get(section, {})
        if not (isinstance(child_tables, dict) and isinstance(parent_tables, dict)):
            continue
        for name, table in child_tables.items():
            if isinstance(table, dict) and isinstance(parent_tables.get(name), dict):
                merged[section][name] = _merge_table(parent_tables[name], table)
    return merged


def merge_keys(parent: Data, child: Data) -> Data:
    """Merge two TOML tables at every depth. The child's values win."""
    merged = dict(parent)
    if _replaces_stand_in(parent, child):
        del merged["stand_in"]
    for key, value in child.items():
        if isinstance(value, dict) and isinstance(parent.get(key), dict):
            merged[key] = merge_keys(parent[key], value)
        else:
            merged[key] = value
    return merged


def _replaces_stand_in(parent: Data, child: Data) -> bool:
    """A copy of a stand-in is still a stand-in. Once its figures change, they are the GM's."""
    if parent.get("stand_in") is not True:
        return False
    if "rows" in parent:
        return False  # A table's figures are in its rows, which `_merge_table` compares.
    return any(child[key] != parent.get(key) for key in ("dice", "add", "default") if key in child)


def _merge_table(parent: Data, child: Data) -> Data:
    table = merge_keys(parent, child)
    parent_rows = parent.get("rows", [])
    rows = table.get("rows", [])
    if not (is_list_of_tables(rows) and is_list_of_tables(parent_rows)):
        return table  # The loader will report the mistake.
    if list(map(_figures, rows)) != list(map(_figures, parent_rows)):
        table["stand_in"] = child.get("stand_in", False)
    elif "rows" in child and child.get("stand_in") is not False:
        # The rows were copied unchanged, so each keeps the parent's `means` and `stand_in`.
        rows = [parent_row | row for parent_row, row in zip(parent_rows, rows, strict=True)]
        table["rows"] = rows
    if is_list_of_tables(child.get("more")):
        table["rows"] = _with_more(rows, child["more"])
        del table["more"]
    return table


def _with_more(rows: list[Data], more: list[Data]) -> list[Data]:
    """Each row of `more` changes the first row with the same identity, or is added at the end."""
    rows = list(rows)
    index_of: dict[str, int] = {}
    for index, row in enumerate(rows):
        index_of.setdefault(_identity(row), index)
    for row in more:
        found = index_of.pop(_identity(row), None)
        if found is None:
            rows.append({"stand_in": False} | row)
        else:
            rows[found] = _changed_row(rows[found], row)
    return rows


def _changed_row(row: Data, changes: Data) -> Data:
    if _figures(row | changes) == _figures(row):
        return row | changes
    return row | {"stand_in": False} | changes


def _identity(row: Data) -> str:
    for key in _KEYS_THAT_IDENTIFY_A_ROW:
        if key in row:
            return f"{key} {row[key]}"
    return ""


def _figures(row: Data) -> Data:
    """The part of a row that affects play."""
    return {key: value for key, value in row.items() if key not in ("means", "stand_in")}
