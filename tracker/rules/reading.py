"""A pack, from its TOML. Bundled packs and house packs are read alike."""

from collections.abc import Collection, Mapping
from typing import Any

from attrs import evolve

from tracker.dice.notation import parse
from tracker.errors import Refused
from tracker.fight.model import Modifier
from tracker.rules.checking import BrokenPack, Checker
from tracker.rules.fields import KINDS, Field
from tracker.rules.pack import Action, Affliction, Initiative, Pack, Scale
from tracker.rules.reading_tables import check_links, read_table
from tracker.rules.tables import Table

# What every combatant has, or the prompt takes, whatever the game.
RESERVED = (
    *("id", "name", "side", "init", "initiative", "group", "hidden", "notes", "count"),
    *("conditions", "at", "facing", "rules"),
)
STACKS = ("roll", "target", "damage", "defence")

_FIXED = ("kind", "field", "choices", "table", "names", "columns", "open", "dice", "health", "like")
_LISTS = ("sheet", "keys", "tables", "groups", "actions", "conditions", "options")
_SECTIONS = ("sheet", "options", "option_values", "conditions", "tables", "groups", "actions")
_PACK = {
    **dict.fromkeys(("name", "extends", "source", "health", "gear", "default_action"), "text"),
    **dict.fromkeys((*_SECTIONS, "initiative", "map"), "table"),
    "summary": "words",
    "point": "positive",
}
_FIELD = {
    **dict.fromkeys(("kind", "label", "table", "unit", "zero"), "text"),
    **dict.fromkeys(("signed", "rolled", "passing", "stand_in"), "flag"),
    "default": "any",
    "min": "number",
    "max": "number",
    "choices": "words",
    "aliases": "words",
    "columns": "table",
}
_KEY = _FIELD | {"letter": "text", "field": "text"}
_ACTION = {
    **dict.fromkeys(("procedure", "label", "summary", "targets"), "text"),
    "keys": "table",
    "stacks": "table",
    "outcomes": "words",
}
_GENERAL: dict[str, dict[str, str]] = {
    "roll": {
        "dice": "text!",
        "against": "any!",
        "add": "words",
        "under": "flag",
        "verb": "text",
        "always_hits": "int",
        "always_misses": "int",
        "doubles": "flag",
        "damage": "text",
        "on_hit": "text",
        "on_miss": "text",
    },
    "area": {"dice": "text!", "against": "any!", "add": "words", "damage": "text!", "verb": "text"},
    "table": {"table": "text!", "verb": "text"},
}
_GENERAL_STACKS = {
    "roll": "the roll",
    "target": "the number to roll against",
    "damage": "the damage",
}


def read_pack(
    name: str,
    base: str,
    raw: Mapping[str, Any],
    procedures: Collection[str],
    where: str,
    original: Mapping[str, Any],
) -> Pack:
    """`procedures` are those of the game's own code, and `original` is the bundled pack that they
    were written for, if this one extends it. Raises BrokenPack with every mistake."""
    check = Checker()
    _check_shape(check, original, raw, "")
    data = check.read(raw, "", _PACK)
    tables = {
        key: read_table(check, key, value, place, section == "groups")
        for section in ("tables", "groups")
        for key, value, place in check.each(data.get(section, {}), section)
    }
    for key in data.get("tables", {}).keys() & data.get("groups", {}).keys():
        check.wrong(f"groups.{key}", "a table has this name too")
    check_links(check, tables)
    health = data.get("health", "hp")
    sheet = _sheet(check, data.get("sheet", {}), health, tables)
    actions = {
        key: _action(
            check,
            key,
            _like(check, value, place, data["actions"]),
            place,
            sheet,
            tables,
            procedures,
        )
        for key, value, place in check.each(data.get("actions", {}), "actions")
    }
    for key in data.get("groups", {}).keys() & tables.keys():
        tables[key] = _group(check, tables[key], actions)
    for key in data.get("summary", ()):
        check.among(key, "summary", "field", sheet)
    if "gear" in data:
        check.among(data["gear"], "gear", "records field", _of_kind(sheet, "records"))
    if "default_action" in data:
        check.among(data["default_action"], "default_action", "action", actions)
    shapes = {"unit": "text", "step": "positive", "metres": "positive"}
    pack = Pack(
        name=name,
        base=base,
        title=data.get("name", name),
        source=data.get("source", ""),
        sheet=sheet,
        options=_options(check, data),
        conditions=_conditions(check, data.get("conditions", {})),
        tables=tables,
        actions=actions,
        initiative=_initiative(check, data.get("initiative", {}), sheet),
        scale=Scale(**check.read(data.get("map", {}), "map", shapes)),
        health=health,
        gear=data.get("gear", ""),
        summary=tuple(data.get("summary", ())),
        point=data.get("point", 5),
        default_action=data.get("default_action", next(iter(actions), "")),
    )
    if check.mistakes:
        raise BrokenPack(where, check.mistakes)
    return pack


def _check_shape(check: Checker, original: Mapping[str, Any], raw: Any, where: str) -> None:
    """A house pack may change a coded game's figures, but not what kind of thing each is."""
    if not original or not isinstance(raw, dict):
        return
    for key, value in raw.items():
        place = f"{where}.{key}" if where else key
        if isinstance(original.get(key), dict) and key != "initiative":
            _check_shape(check, original[key] or {"": ""}, value, place)
        elif key in _FIXED and value != original.get(key) and not where.endswith(_LISTS):
            check.wrong(place, "this game's rules depend on this, so a house pack cannot change it")


def _of_kind(fields: Mapping[str, Field], *kinds: str) -> list[str]:
    return [name for name, field in fields.items() if field.kind in kinds]


def _field(
    check: Checker,
    start: Field,
    raw: object,
    where: str,
    tables: Mapping[str, Table],
    shapes: Mapping[str, str] = _FIELD,
) -> Field:
    data = check.read(raw, where, shapes)
    if "table" in data and check.among(data["table"], f"{where}.table", "table", tables):
        data["choices"] = () if "columns" in data else tables[data["table"]].names
    if data.get("choices"):
        data.setdefault("kind", "choice")
    if "columns" in data:
        data["kind"] = "records"
        plain = {key: shape for key, shape in _FIELD.items() if key != "columns"}
        data["columns"] = tuple(
            _field(check, Field(key), value, place, tables, plain)
            for key, value, place in check.each(data["columns"], f"{where}.columns")
        )
    if "kind" in data and not check.among(data["kind"], f"{where}.kind", "kind", KINDS):
        data["kind"] = "text"
    for key in ("choices", "aliases"):
        if key in data:
            data[key] = tuple(data[key])
    field = evolve(start, **data)
    if field.kind == "choice" and not field.choices:
        check.wrong(where, "the key 'choices' is missing")
    try:
        return field if field.default is None else evolve(field, default=field.read(field.default))
    except Refused as why:
        check.wrong(f"{where}.default", why)
        return field


def _sheet(
    check: Checker, data: Mapping[str, Any], health: str, tables: Mapping[str, Table]
) -> dict[str, Field]:
    sheet: dict[str, Field] = {}
    if health:
        title = "HP" if health == "hp" else health.capitalize()
        aliases = ("hit points", "health") if health == "hp" else ()
        most, temp = (tuple(f"{w} {a}" for a in aliases) for w in ("max", "temporary"))
        sheet[health] = Field(health, "int", title, min=0, aliases=aliases, rolled=True)
        sheet[f"max_{health}"] = Field(f"max_{health}", "int", f"Max {title}", min=0, aliases=most)
        sheet[f"temp_{health}"] = Field(
            f"temp_{health}", "int", f"Temp {title}", 0, min=0, aliases=temp, passing=True
        )
    points = list(sheet)
    for name, raw, where in check.each(data, "sheet"):
        if name in RESERVED:
            check.wrong(where, "every combatant has this already: choose another name")
        sheet[name] = _field(check, sheet.get(name, Field(name)), raw, where, tables)
        if name in points and sheet[name].kind != "int":
            check.wrong(f"{where}.kind", "hit points are whole numbers")
    return sheet


def _options(check: Checker, data: Mapping[str, Any]) -> dict[str, Any]:
    allowed = data.get("option_values", {})
    options = check.read(data.get("options", {}), "options", dict.fromkeys(allowed, "any!"))
    for name, value in options.items():
        if isinstance(allowed[name], list):
            check.among(str(value), f"options.{name}", "value", list(map(str, allowed[name])))
        elif allowed[name] in ("flag", "int", "words"):
            check.fits(value, f"options.{name}", allowed[name])
    return options


def _conditions(check: Checker, data: Mapping[str, Any]) -> dict[str, Affliction]:
    shapes = dict.fromkeys(STACKS, "amount") | {"down": "flag", "rolls": "flag"}
    conditions = {}
    for name, raw in data.items():
        said = check.read(raw, f"conditions.{name}", shapes)
        modifiers = tuple(Modifier(name, said[stack], stack) for stack in STACKS if stack in said)
        conditions[name.casefold()] = Affliction(
            modifiers, said.get("down", False), said.get("rolls", False)
        )
    return conditions


def _initiative(check: Checker, raw: object, sheet: Mapping[str, Field]) -> Initiative:
    shapes = {"dice": "dice", "add": "words", "each_round": "flag", "stand_in": "flag"}
    data = check.read(raw, "initiative", shapes)
    for name in data.get("add", ()):
        check.among(
            name, "initiative.add", "field", _of_kind(sheet, "int", "number", "dice", "code")
        )
    dice, add = parse(str(data.pop("dice", "d20"))), tuple(data.pop("add", ()))
    return Initiative(dice, add, **data)


def _group(check: Checker, group: Table, actions: Mapping[str, Action]) -> Table:
    """A group that names no action is for the first one."""
    where = f"groups.{group.name}"
    names = group.actions or tuple(actions)[:1]
    for name in names:
        if check.among(name, f"{where}.actions", "action", actions) and group.stack:
            check.among(group.stack, f"{where}.stack", f"stack of {name}", actions[name].stacks)
    _check_letter(check, group.letter, where)
    return evolve(group, actions=names)


def _check_letter(check: Checker, letter: str, where: str) -> None:
    if letter and not (len(letter) == 1 and letter.isalpha()):
        check.wrong(f"{where}.letter", "expected one letter")


def _like(check: Checker, raw: Any, where: str, actions: Mapping[str, Any]) -> Any:
    """An action that is `like` another starts from that one's keys and settings."""
    if not isinstance(raw, dict) or "like" not in raw:
        return raw
    own = {key: value for key, value in raw.items() if key != "like"}
    plain = [name for name, a in actions.items() if isinstance(a, dict) and "like" not in a]
    if not check.among(str(raw["like"]), f"{where}.like", "action", plain):
        return own
    model = {key: value for key, value in actions[raw["like"]].items() if key != "label"}
    both = isinstance(model.get("keys"), dict) and isinstance(own.get("keys"), dict)
    return model | own | ({"keys": model["keys"] | own["keys"]} if both else {})


def _action(
    check: Checker,
    name: str,
    raw: object,
    where: str,
    sheet: Mapping[str, Field],
    tables: Mapping[str, Table],
    procedures: Collection[str],
) -> Action:
    given = raw if isinstance(raw, dict) else {}
    guess = name if name in procedures else "table" if "table" in given else "roll"
    procedure = str(given.get("procedure", guess))
    if not check.among(procedure, f"{where}.procedure", "procedure", [*procedures, *_GENERAL]):
        procedure = guess
    general = {} if procedure in procedures else _GENERAL[procedure]
    data = check.read(raw, where, _ACTION | general)
    keys = {
        key: _key(check, key, value, place, sheet, tables)
        for key, value, place in check.each(data.get("keys", {}), f"{where}.keys")
    }
    settings = {key: data[key] for key in general if key in data}
    _check_settings(check, settings, where, keys, sheet, tables)
    targets = data.get("targets", "many" if procedure == "area" else "one")
    check.among(targets, f"{where}.targets", "kind of target", ("none", "one", "many"))
    stacks = {key: str(value) for key, value in data.get("stacks", {}).items()}
    if general and not stacks:
        order = {"area": ("damage", "target"), "table": ("roll",)}.get(procedure, _GENERAL_STACKS)
        harms = "damage" in settings
        stacks = {key: _GENERAL_STACKS[key] for key in order if key != "damage" or harms}
    return Action(
        name=name,
        procedure=procedure,
        label=data.get("label", name.replace("_", " ").capitalize()),
        summary=data.get("summary", ""),
        keys=keys,
        stacks=stacks,
        outcomes=tuple(data.get("outcomes", ("hit", "dealt", "saved", "row") if general else ())),
        targets=targets,
        settings=settings,
    )


def _key(
    check: Checker,
    name: str,
    raw: object,
    where: str,
    sheet: Mapping[str, Field],
    tables: Mapping[str, Table],
) -> Field:
    """A key that a sheet field fills is of that field's kind, unless it says otherwise."""
    start = Field(name)
    path = raw.get("field") if isinstance(raw, dict) else None
    if isinstance(path, str):
        fields = dict(sheet) | {f"{f.name}.{c.name}": c for f in sheet.values() for c in f.columns}
        if check.among(path, f"{where}.field", "field", fields):
            start = evolve(fields[path], name=name, default=None, stand_in=False)
            if start.kind == "records":
                start = Field(name, "text")
    field = _field(check, start, raw, where, tables, _KEY)
    _check_letter(check, field.letter, where)
    return field


def _check_settings(
    check: Checker,
    settings: Mapping[str, Any],
    where: str,
    keys: dict[str, Field],
    sheet: Mapping[str, Field],
    tables: Mapping[str, Table],
) -> None:
    """A general procedure's figures are dice, numbers, keys, or fields, which become keys."""
    rolled = [name for name, table in tables.items() if table.dice]
    for setting in ("table", "on_hit", "on_miss"):
        if setting in settings:
            check.among(settings[setting], f"{where}.{setting}", "roll table", rolled)
    figures = [(key, settings[key]) for key in ("dice", "against", "damage") if key in settings]
    for setting, value in [*figures, *(("add", name) for name in settings.get("add", ()))]:
        kinds = ("int", "number") if setting == "against" else ("int", "number", "dice", "code")
        usable = _of_kind({**sheet, **keys}, *kinds)
        place = f"{where}.{setting}"
        if not isinstance(value, str):
            check.fits(value, place, "number")
        elif value in usable:
            if value not in keys:
                keys[value] = evolve(sheet[value], field=value, default=None)
        elif setting in ("dice", "damage") and any(c.isdigit() or c == "%" for c in value):
            check.fits(value, place, "dice")
        else:
            check.among(value, place, "key or field", usable)
