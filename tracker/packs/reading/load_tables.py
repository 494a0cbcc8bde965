"""A pack's tables and groups, from TOML."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from tracker.dice.notation import ZERO_TO_99, Dice, parse
from tracker.dice.rolling import bounds
from tracker.errors import Refused, quoted
from tracker.packs.effects import Effect
from tracker.packs.reading.check_tables import check_bands, check_links, check_names, check_rolls
from tracker.packs.reading.checker import Checker, NamedValue, row_place
from tracker.packs.reading.load_effects import EFFECT_SHAPES, effect_of
from tracker.packs.reading.shapes import SHAPES, formula_of, is_list_of_tables
from tracker.packs.tables import FROM_THE_BOOK, Table, TableRow
from tracker.text import MINUSES, Number

_TABLE_SHAPES = {
    "rows": "rows!",
    "label": "text",
    "dice": "text",
    "unit": "text",
    "stand_in": "flag",
    "columns": "table",
    "names": "words",
    "open": "flag",
}
_GROUP_SHAPES = _TABLE_SHAPES | {
    "actions": "words",
    "stack": "text",
    "letter": "text",
    "default": "text",
    "scene": "flag",
}
_MODIFIER_SHAPES = {"value": "amount", "dice": "dice"}
# For a shape that the tracker expects, the stricter ones that a column may declare instead.
_NARROWER_SHAPES = {"amount": ("int", "count", "number", "dice"), "dice": ("int", "count")}
_ROW_SHAPES = {"name": "name", "means": "text", "stand_in": "flag", FROM_THE_BOOK: "words"}
_BAND_SHAPES = {"up_to": "number", "from": "number"}
_LOCATION_SHAPES = {"points": "formula", "down": "flag"}
# What a row may do even in a table with `columns`. There, any other key is the table's own.
_EFFECTS_AMONG_COLUMNS = {
    "text": "text",
    "then": "text",
    "on": "text",
    "damage": "dice",
    "heal": "dice",
    "condition": "name",
    "rounds": "count",
    "modifier": "amount",
}
_ROLL_RANGE = re.compile(
    r"\s*(?P<low>-?[0-9]{1,9})\s*(?:(?P<or_more>\+)|-\s*(?P<high>-?[0-9]{1,9}))?\s*"
)


_Role = Literal["table", "group", "locations"]
_USUAL_COLUMNS = {"table": EFFECT_SHAPES, "group": _MODIFIER_SHAPES, "locations": _LOCATION_SHAPES}


class _Range(NamedTuple):
    """The rolls or measures that a row covers. None leaves that end open."""

    low: Number | None
    high: Number | None


def read_tables(
    check: Checker, tables: Mapping[str, Any], groups: Mapping[str, Any], locations: str
) -> dict[str, Table]:
    """The sections `[tables]` and `[groups]` together, since they share one set of names."""
    entries = [*check.entries(tables, "tables"), *check.entries(groups, "groups")]
    complete = [entry for entry in entries if not _is_unmerged_addition(entry)]
    found: dict[str, Table] = {}
    for entry in entries:
        if _is_unmerged_addition(entry):
            _report_addition(check, entry, complete)
        elif entry.name in found:
            why = f"there is a [tables.{entry.name}] too: put both under one heading"
            check.wrong(entry.where, why)
        else:
            role: _Role = "group" if entry.where.startswith("groups") else "table"
            role = "locations" if entry.name == locations else role
            found[entry.name] = _read_table(check, entry, role)
    check_links(check, found)
    return found


def _is_unmerged_addition(entry: NamedValue) -> bool:
    """Merging removes `more` once it has added those rows, so one that remains is a mistake."""
    return isinstance(entry.raw, dict) and "more" in entry.raw


def _report_addition(check: Checker, addition: NamedValue, complete: list[NamedValue]) -> None:
    """Say why `more` could not be merged: it is not rows, or there is no table to add it to."""
    more = addition.raw["more"]
    place = f"{addition.where}.more"
    if not is_list_of_tables(more):
        check.fits(more, place, "rows")
        return
    suggestions = [entry.where for entry in complete if entry.name == addition.name]
    if not suggestions:
        suggestions = [entry.where for entry in complete]
    check.among(addition.where, place, "table to add to", suggestions)


def _read_table(check: Checker, entry: NamedValue, role: _Role) -> Table:
    where = entry.where
    data = check.read(entry.raw, where, _GROUP_SHAPES if role == "group" else _TABLE_SHAPES)
    dice = _read_dice(check, data, where)
    table = Table(
        name=entry.name,
        rows=_read_rows(check, data, where, dice, role),
        label=data.get("label", ""),
        dice=dice,
        unit=data.get("unit", ""),
        stand_in=data.get("stand_in", False),
        open_ended="names" not in data,
        actions=tuple(data.get("actions", ())),
        stack=data.get("stack", ""),
        letter=data.get("letter", ""),
        default=data.get("default", ""),
        scene=data.get("scene", False),
    )
    check_names(check, table, data.get("names", []), where)
    if dice is not None:
        check_rolls(check, table, dice, where)
    elif "dice" not in data and table.rows:
        check_bands(check, table, where, is_open=data.get("open", False))
    return table


def _read_dice(check: Checker, data: Mapping[str, Any], where: str) -> Dice | None:
    if "dice" not in data:
        return None
    if data["dice"].translate(MINUSES) == "00-99":
        return ZERO_TO_99
    if not check.fits(data["dice"], f"{where}.dice", "dice"):
        return None
    return parse(data["dice"])


def _read_rows(
    check: Checker, data: Mapping[str, Any], where: str, dice: Dice | None, role: _Role
) -> tuple[TableRow, ...]:
    shapes = _row_shapes(check, data, where, role)
    effects = _EFFECTS_AMONG_COLUMNS if "columns" in data else EFFECT_SHAPES
    # The key of a row that holds an amount to add to a roll.
    modifier_key = "value" if role == "group" and data.get("stack") != "damage" else "modifier"
    has_modifiers = shapes.get(modifier_key) == "amount"
    has_points = role == "locations" and shapes.get("points") == "formula"
    rows = []
    for number, raw_row in enumerate(data.get("rows", []), 1):
        place = row_place(where, number, raw_row)
        row = check.read(raw_row, place, shapes)
        if has_modifiers and not check.addable(row.get(modifier_key, 0), place):
            del row[modifier_key]
        if "roll" in row:
            covered = _read_roll_range(check, row["roll"], dice, f"{place}.roll")
        else:
            covered = _Range(low=row.get("from"), high=row.get("up_to"))
        rows.append(
            TableRow(
                name=_row_name(row, number),
                data=row,
                stand_in=row.get("stand_in", data.get("stand_in", False)),
                low=covered.low,
                high=covered.high,
                effect=_effect(row, effects) if dice else Effect(),
                points=formula_of(row["points"]) if has_points and "points" in row else None,
            )
        )
    return tuple(rows)


def _effect(row: Mapping[str, Any], keys: Collection[str]) -> Effect:
    with suppress(Refused, TypeError):  # A column of the wrong kind has been reported already.
        return effect_of({key: value for key, value in row.items() if key in keys})
    return Effect()


def _row_name(row: Mapping[str, Any], number: int) -> str:
    """A row with no name is called after its roll, its band, or else its place in the table."""
    if row.get("name"):
        return str(row["name"])
    for key in ("roll", "from", "up_to"):
        if key in row:
            return str(row[key])
    return f"row-{number}"


def _row_shapes(check: Checker, data: Mapping[str, Any], where: str, role: _Role) -> dict[str, str]:
    """The keys that the rows of this table may have."""
    range_shapes = {"roll": "any!"} if "dice" in data else _BAND_SHAPES
    other_shapes = _column_shapes(check, data, where) if "columns" in data else _USUAL_COLUMNS[role]
    return _ROW_SHAPES | range_shapes | other_shapes


def _column_shapes(check: Checker, data: Mapping[str, Any], where: str) -> dict[str, str]:
    # The tracker itself reads these columns, so a table cannot give them another shape.
    built_in = dict(_MODIFIER_SHAPES)
    if "dice" in data:
        built_in |= _EFFECTS_AMONG_COLUMNS
    shapes = {}
    for column, given in data["columns"].items():
        place = f"{where}.columns.{column}"
        shape = str(given).removesuffix("!")
        if column in (*_ROW_SHAPES, *_BAND_SHAPES, "roll"):
            check.wrong(place, "every row may have this already: leave it out here")
        elif check.among(shape, place, "kind", SHAPES):
            shapes[column] = given
            expected = built_in.get(column)
            if expected and shape not in (expected, *_NARROWER_SHAPES.get(expected, ())):
                check.wrong(place, f'expected "{expected}", not {quoted(given)}')
    return shapes


def _read_roll_range(check: Checker, roll: object, dice: Dice | None, where: str) -> _Range:
    found = _ROLL_RANGE.fullmatch(str(roll).translate(MINUSES))
    if not found:
        check.wrong(where, f'expected a roll such as 4, "1-3" or "11+", not {quoted(roll)}')
        return _Range(low=None, high=None)
    low = _read_roll(found["low"], dice)
    if found["or_more"]:
        return _Range(low=low, high=None)
    high = _read_roll(found["high"], dice) if found["high"] else low
    if low > high:
        check.wrong(where, f"{quoted(roll)} runs backwards")
    return _Range(low=low, high=high)


def _read_roll(text: str, dice: Dice | None) -> int:
    """Books print the 100 of percentile dice as 00."""
    if text == "00" and dice is not None and bounds(dice) == (1, 100):
        return 100
    return int(text)
