"""A pack, from its TOML. Bundled packs and house packs are read alike."""

from collections.abc import Collection, Mapping
from typing import Any, get_args

from attrs import evolve

from tracker.dice.notation import parse
from tracker.model.scale import GridKind, Measure, Scale
from tracker.packs.effects import Trigger
from tracker.packs.fields import Field
from tracker.packs.formula_names import FIGURE_KINDS
from tracker.packs.pack import Action, Initiative, Pack
from tracker.packs.reading.check_effects import ALL_KINDS, EffectChecker
from tracker.packs.reading.check_fixed import check_fixed
from tracker.packs.reading.checker import BrokenPack, Checker
from tracker.packs.reading.load_actions import attach_group, read_actions
from tracker.packs.reading.load_conditions import read_conditions
from tracker.packs.reading.load_effects import read_degrees, read_reaction, read_trigger, read_zones
from tracker.packs.reading.load_fields import names_of_kind, read_sheet, with_kinds
from tracker.packs.reading.load_layout import read_layout
from tracker.packs.reading.load_roll_rule import Parts
from tracker.packs.reading.load_scores import add_locations, read_counters, read_pools
from tracker.packs.reading.load_tables import read_tables

_SECTIONS = ("sheet", "options", "option_values", "conditions", "tables", "groups", "actions")
_SECTIONS_OF_EFFECTS = ("counters", "triggers", "degrees", "pools", "zones", "reactions")
SHAPES = {
    **dict.fromkeys(("name", "extends", "source", "health", "gear", "default_action"), "text"),
    **dict.fromkeys(("locations", "wounds"), "text"),
    **dict.fromkeys((*_SECTIONS, *_SECTIONS_OF_EFFECTS, "initiative", "map", "layout"), "table"),
    **dict.fromkeys(("summary", "kinds", "qualities"), "words"),
    **dict.fromkeys(("point", "round_seconds"), "positive"),
}
_MAP_SHAPES = {
    **dict.fromkeys(("unit", "grid", "measure"), "text"),
    **dict.fromkeys(("step", "metres", "diagonal"), "positive"),
    "sizes": "table",
    "facing": "flag",
}
_MOST_CELLS_ACROSS = 20
_INITIATIVE_SHAPES = {
    "dice": "dice",
    "add": "words",
    **dict.fromkeys(("each_round", "stand_in", "cards"), "flag"),
    "joker": "name",
}


def read_pack(
    name: str,
    base: str,
    raw: Mapping[str, Any],
    procedures: Collection[str],
    where: str,
    original: Mapping[str, Any],
) -> Pack:
    """Make a Pack from merged TOML, or raise BrokenPack with every mistake.

    `procedures` names the actions that the game's own code resolves. `original` is the TOML of
    the bundled pack that this code was written for, if this pack extends it, and otherwise empty.
    `where` is the file's path, for messages.
    """
    check = Checker()
    check_fixed(check, original, raw)
    data = check.read(raw, "", SHAPES)
    health = data.get("health", "hp")
    gear = data.get("gear", "")
    locations = data.get("locations", "")
    kinds = _read_kinds(check, data.get("kinds", ()))
    tables = read_tables(check, data.get("tables", {}), data.get("groups", {}), locations)
    fields = read_sheet(check, data.get("sheet", {}), health, tables)
    sheet = {name: with_kinds(field, kinds) for name, field in fields.items()}
    pools = read_pools(check, data.get("pools", {}), sheet)
    if locations:
        add_locations(check, locations, tables, sheet)
    degrees = {
        entry.name: read_degrees(check, entry.raw, entry.where)
        for entry in check.entries(data.get("degrees", {}), "degrees")
    }
    parts = Parts(sheet, tables, degrees, kinds, gear, locations)
    actions = read_actions(check, data.get("actions", {}), parts, procedures)
    for group in data.get("groups", {}):
        if group in tables:
            tables[group] = attach_group(check, tables[group], actions)
    _check_references(check, data, sheet, actions)
    pack = Pack(
        name=name,
        base=base,
        title=data.get("name", name),
        source=data.get("source", ""),
        sheet=sheet,
        options=_read_options(check, data),
        conditions=read_conditions(check, data.get("conditions", {})),
        tables=tables,
        actions=actions,
        initiative=_read_initiative(check, data.get("initiative", {}), sheet),
        scale=_read_scale(check, data.get("map", {})),
        health=health,
        gear=gear,
        summary=tuple(data.get("summary", ())),
        point=data.get("point", 5),
        default_action=data.get("default_action", next(iter(actions), "")),
        kinds=kinds,
        qualities=tuple(data.get("qualities", ())),
        counters=read_counters(check, data.get("counters", {})),
        triggers=_read_triggers(check, data.get("triggers", {})),
        pools=pools,
        locations=locations,
        wounds=data.get("wounds", "").casefold(),
        round_seconds=data.get("round_seconds", 6),
        zones=read_zones(check, data.get("zones", {})),
        reactions={
            name: read_reaction(check, name, raw, where)
            for name, raw, where in check.entries(data.get("reactions", {}), "reactions")
        },
    )
    _check_wounds(check, pack)
    EffectChecker(check, pack).check_pack()
    layout = read_layout(check, data.get("layout", {}), pack)
    if check.mistakes:
        raise BrokenPack(where, check.mistakes)
    return evolve(pack, layout=layout, doubts=tuple(check.doubts))


def _check_references(
    check: Checker,
    data: Mapping[str, Any],
    sheet: Mapping[str, Field],
    actions: Mapping[str, Action],
) -> None:
    """Check the top-level keys whose values name a field or an action."""
    for name in data.get("summary", ()):
        check.among(name, "summary", "field", sheet)
    if "gear" in data:
        check.among(data["gear"], "gear", "records field", names_of_kind(sheet, "records"))
    if "default_action" in data:
        check.among(data["default_action"], "default_action", "action", actions)


def _read_options(check: Checker, data: Mapping[str, Any]) -> dict[str, Any]:
    allowed = data.get("option_values", {})
    options = check.read(data.get("options", {}), "options", dict.fromkeys(allowed, "any!"))
    for name, value in options.items():
        if isinstance(allowed[name], list):
            check.among(str(value), f"options.{name}", "value", list(map(str, allowed[name])))
        elif allowed[name] in ("flag", "int", "words"):
            check.fits(value, f"options.{name}", allowed[name])
        else:
            check.wrong(f"option_values.{name}", 'expected a list, "flag", "int" or "words"')
    return options


def _read_kinds(check: Checker, kinds: Collection[str]) -> tuple[str, ...]:
    for kind in kinds:
        if check.one_word(kind, "kinds") and (kind == ALL_KINDS or not kind[0].isalpha()):
            check.wrong("kinds", f"a kind of damage cannot be called '{kind}'")
    return tuple(dict.fromkeys(kinds))


def _read_triggers(check: Checker, data: Mapping[str, Any]) -> tuple[Trigger, ...]:
    entries = check.entries(data, "triggers")
    return tuple(read_trigger(check, name, raw, where) for name, raw, where in entries)


def _check_wounds(check: Checker, pack: Pack) -> None:
    if pack.wounds:
        felling = [name for name, rule in pack.conditions.items() if rule.down_at]
        check.among(pack.wounds, "wounds", "condition with `down_at`", felling)
        if pack.health:
            check.wrong("wounds", 'these take the place of hit points: write health = ""')


def _read_scale(check: Checker, raw: object) -> Scale:
    data = check.read(raw, "map", _MAP_SHAPES)
    for key, kind in (("grid", GridKind), ("measure", Measure)):
        if key in data:
            check.among(data[key], f"map.{key}", key, get_args(kind))
    if not 1 <= data.get("diagonal", 1) <= 2:
        check.wrong("map.diagonal", "expected a number from 1 to 2")
    given = data.get("sizes", {})
    sizes = check.read(given, "map.sizes", dict.fromkeys(given, "count"))
    if any(cells > _MOST_CELLS_ACROSS for cells in sizes.values()):
        check.wrong("map.sizes", f"nothing is more than {_MOST_CELLS_ACROSS} cells across")
    data["sizes"] = tuple((name.casefold(), cells) for name, cells in sizes.items())
    return Scale(**data)


def _read_initiative(check: Checker, raw: object, sheet: Mapping[str, Field]) -> Initiative:
    data = check.read(raw, "initiative", _INITIATIVE_SHAPES)
    for name in data.get("add", ()):
        check.among(name, "initiative.add", "field", names_of_kind(sheet, *FIGURE_KINDS))
    return Initiative(
        dice=parse(str(data.get("dice", "d20"))),
        add=tuple(data.get("add", ())),
        each_round=data.get("each_round", False),
        stand_in=data.get("stand_in", False),
        cards=data.get("cards", False),
        joker=data.get("joker", ""),
    )
