"""A pack's sheet fields, and the keys of its actions, from TOML."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve

from tracker.errors import Refused, quoted
from tracker.packs.fields import KINDS, Field, FieldKind
from tracker.packs.formula_names import FIGURE_KINDS
from tracker.packs.reading.checker import Checker, row_place
from tracker.packs.reading.shapes import formula_of
from tracker.packs.tables import Table
from tracker.text import key_of

# No sheet field may have these names: combatants or the prompt use them in every game.
RESERVED = (
    "id",
    "name",
    "side",
    "init",
    "initiative",
    "group",
    "hidden",
    "notes",
    "count",
    "conditions",
    "at",
    "facing",
    "rules",
)

_FIELD_SHAPES = {
    **dict.fromkeys(("kind", "label", "table", "unit", "zero", "plus"), "text"),
    **dict.fromkeys(("means", "pips"), "text"),
    "notes": "table",
    **dict.fromkeys(("signed", "rolled", "passing", "stand_in"), "flag"),
    **dict.fromkeys(("rare", "in_the_form"), "flag"),
    "default": "any",
    "min": "number",
    "max": "number",
    "choices": "words",
    "aliases": "words",
    "columns": "table",
}
_SINGLE_SHAPES = {key: shape for key, shape in _FIELD_SHAPES.items() if key != "columns"}
_COLUMN_SHAPES = _SINGLE_SHAPES | {"of_damage": "flag", "heading": "text", "only": "table"}
_KEY_SHAPES = _FIELD_SHAPES | {"letter": "text", "field": "text", "formula": "formula"}
_KEY_SHAPES |= {"of_damage": "flag"}


def names_of_kind(fields: Mapping[str, Field], *kinds: FieldKind) -> list[str]:
    return [name for name, field in fields.items() if field.kind in kinds]


def _read_field(
    check: Checker,
    start: Field,
    raw: object,
    where: str,
    tables: Mapping[str, Table],
    shapes: Mapping[str, str],
) -> Field:
    """The field `start`, changed by whatever the TOML table `raw` says."""
    data = check.read(raw, where, shapes)
    _read_choices(check, data, where, tables)
    if "columns" in data:
        data["kind"] = "records"
        data["columns"] = _read_columns(check, data["columns"], f"{where}.columns", tables)
    if "kind" in data and not check.among(data["kind"], f"{where}.kind", "kind", KINDS):
        data["kind"] = "text"
    for key in ("choices", "aliases"):
        if key in data:
            data[key] = tuple(data[key])
    if "notes" in data:
        notes = check.read(data["notes"], f"{where}.notes", dict.fromkeys(data["notes"], "text"))
        data["notes"] = tuple(notes.items())
    if "only" in data:
        lists = {key: x if isinstance(x, list) else [x] for key, x in data["only"].items()}
        data["only"] = tuple((key, tuple(values)) for key, values in lists.items())
    if "formula" in data:
        data["formula"] = formula_of(data["formula"])
    field = evolve(start, **data)
    _check_field(check, field, where, tables)
    return _with_stored_default(check, field, where)


def _read_choices(
    check: Checker, data: dict[str, Any], where: str, tables: Mapping[str, Table]
) -> None:
    """Put in `data` the choices that its `table` implies, and the kind that choices imply."""
    if "table" in data and check.among(data["table"], f"{where}.table", "table", tables):
        data["choices"] = () if "columns" in data else tables[data["table"]].names
        data.setdefault("notes", {x.name: x.means for x in tables[data["table"]].rows if x.means})
    for choice in data.get("choices", ()):
        check.fits(choice, f"{where}.choices", "name")
    if data.get("choices"):
        data.setdefault("kind", "choice")


def _read_columns(
    check: Checker, data: Mapping[str, Any], where: str, tables: Mapping[str, Table]
) -> tuple[Field, ...]:
    """Rare ones come last, since a record is typed in the order of its columns."""
    columns = (
        _read_field(check, Field(entry.name), entry.raw, entry.where, tables, _COLUMN_SHAPES)
        for entry in check.entries(data, where)
    )
    return tuple(sorted(columns, key=lambda column: column.rare))


def with_kinds(field: Field, kinds: tuple[str, ...]) -> Field:
    """With the pack's kinds as the choices of any column that holds a kind of damage."""
    if field.of_damage:
        return evolve(field, kind="choice", choices=kinds)
    columns = (with_kinds(column, kinds) for column in field.columns)
    return evolve(field, columns=tuple(columns)) if field.columns else field


def _check_field(check: Checker, field: Field, where: str, tables: Mapping[str, Table]) -> None:
    if field.kind == "choice" and not field.choices:
        check.wrong(where, "the key 'choices' is missing")
    if field.min is not None and field.max is not None and field.min > field.max:
        check.wrong(f"{where}.max", f"{field.max} is less than min, {field.min}")
    if field.kind == "records" and field.table in tables:
        _check_records(check, field, tables[field.table])


def _with_stored_default(check: Checker, field: Field, where: str) -> Field:
    """The field, with its default in the form that a sheet stores."""
    if field.default is None:
        return field
    try:
        return evolve(field, default=field.read(field.default))
    except Refused as why:
        check.wrong(f"{where}.default", why)
        return field


def _check_records(check: Checker, field: Field, table: Table) -> None:
    """Every combatant may use the table's rows as records, so they must fit the columns."""
    for number, row in enumerate(table.rows, 1):
        where = row_place(f"tables.{table.name}", number, row.data)
        if "name" not in row.data:
            check.wrong(where, "the key 'name' is missing")
        for column in field.columns:
            value = row.data.get(column.name)
            if value is not None and not (column.fits(value) and column.accepts(value)):
                check.wrong(
                    f"{where}.{column.name}", f"expected {column.wants}, not {quoted(value)}"
                )


def read_sheet(
    check: Checker, data: Mapping[str, Any], health: str, tables: Mapping[str, Table]
) -> dict[str, Field]:
    """The fields of a combatant's sheet. `health` names the one for hit points, if any."""
    _check_not_reserved(check, health, "health")
    health_fields: dict[str, Field] = {}
    if health and check.one_word(health, "health"):
        health_fields = _health_fields(health)
    sheet = dict(health_fields)
    for name, raw, where in check.entries(data, "sheet"):
        _check_not_reserved(check, name, where)
        start = sheet.get(name, Field(name))
        sheet[name] = _read_field(check, start, raw, where, tables, _FIELD_SHAPES)
        if name in health_fields and sheet[name].kind != "int":
            check.wrong(f"{where}.kind", "hit points are whole numbers")
    return sheet


def read_free_fields(
    check: Checker, data: Mapping[str, Any], tables: Mapping[str, Table]
) -> dict[str, Field]:
    fields = {}
    for name, raw, where in check.entries(data, "layout.free"):
        _check_not_reserved(check, name, where)
        fields[name] = _read_field(check, Field(name), raw, where, tables, _SINGLE_SHAPES)
    return fields


def _check_not_reserved(check: Checker, name: str, where: str) -> None:
    if key_of(name) in RESERVED:
        check.wrong(where, "every combatant has this already: choose another name")


def _health_fields(health: str) -> dict[str, Field]:
    """The fields for current, maximum and temporary hit points."""
    label = "HP" if health == "hp" else health.capitalize()
    aliases = ("hit points", "health") if health == "hp" else ()
    current = Field(health, kind="int", label=label, min=0, aliases=aliases, rolled=True)
    maximum = Field(
        f"max_{health}",
        kind="int",
        label=f"Max {label}",
        min=0,
        aliases=tuple(f"max {alias}" for alias in aliases),
    )
    temporary = Field(
        f"temp_{health}",
        kind="int",
        label=f"Temp {label}",
        default=0,
        min=0,
        aliases=tuple(f"temporary {alias}" for alias in aliases),
        passing=True,
    )
    return {field.name: field for field in (current, maximum, temporary)}


def read_key(
    check: Checker,
    name: str,
    raw: object,
    where: str,
    sheet: Mapping[str, Field],
    tables: Mapping[str, Table],
) -> Field:
    """One key of an action."""
    start = _inherited_from_sheet(check, name, raw, where, sheet)
    key = _read_field(check, start, raw, where, tables, _KEY_SHAPES)
    both_are_figures = key.kind in FIGURE_KINDS and start.kind in FIGURE_KINDS
    if key.field and key.kind != start.kind and not both_are_figures:
        check.wrong(where, f"{key.field} fills this key, so its kind is {start.kind}")
    if key.formula and (key.field or key.kind not in FIGURE_KINDS):
        check.wrong(f"{where}.formula", "this goes with a number or dice that no `field` fills")
    check.key_name(name, where)
    check.one_letter(key.letter, where)
    return key


def _inherited_from_sheet(
    check: Checker, name: str, raw: object, where: str, sheet: Mapping[str, Field]
) -> Field:
    """A key that a sheet field fills starts as a copy of that field. Any other starts blank."""
    path = raw.get("field") if isinstance(raw, dict) else None
    if not isinstance(path, str):
        return Field(name)
    by_path = dict(sheet)
    for field in sheet.values():
        for column in field.columns:
            by_path[f"{field.name}.{column.name}"] = column
    if not check.among(path, f"{where}.field", "field", by_path):
        return Field(name)
    if by_path[path].kind == "records":
        return Field(name, kind="text")  # The key holds the name of one record.
    return evolve(by_path[path], name=name, default=None, stand_in=False)
