"""Effects, triggers and degrees, from TOML. `check_effects.py` checks the names that they use."""

from collections.abc import Mapping
from typing import Any, cast, get_args

from tracker.model.effects import Moment, ZoneMoment
from tracker.packs.effects import (
    Degree,
    Degrees,
    Effect,
    Opposition,
    ReactionRule,
    Trigger,
    ZoneRule,
)
from tracker.packs.reading.checker import Checker, row_place
from tracker.packs.reading.shapes import formula_of

EFFECT_SHAPES = {
    **dict.fromkeys(("on", "text", "kind", "pool", "counter", "remind", "then"), "text"),
    **dict.fromkeys(("damage", "heal", "level", "change"), "formula"),
    **dict.fromkeys(("condition", "clear"), "name"),
    "rounds": "count",
    "modifier": "amount",
    **dict.fromkeys(("lasts", "start", "end"), "text"),
    **dict.fromkeys(("zone", "summon", "become"), "name"),
    **dict.fromkeys(("max_hp", "copies"), "formula"),
    "until": "words",
    "held": "flag",
}
_ZONE_SHAPES = {
    **dict.fromkeys(("hurts", "heals"), "formula"),
    **dict.fromkeys(("kind", "remind", "only"), "text"),
    **dict.fromkeys(("when", "gives"), "words"),
    "radius": "positive",
    "follows": "flag",
}
_REACTION_SHAPES = {
    **dict.fromkeys(("defence", "less", "needs"), "formula"),
    "times": "number",
    "actions": "words",
}
_TRIGGER_SHAPES = {
    **dict.fromkeys(("test", "needs"), "formula"),
    **dict.fromkeys(("under", "modified"), "flag"),
    "kinds": "words",
}
_DEGREES_SHAPES = {"rows": "rows!", "step_up": "int", "step_down": "int"}
_DEGREE_SHAPES = {
    "name": "name!",
    "hit": "flag",
    **dict.fromkeys(("margin", "times"), "number"),
    "share": "positive",
    **dict.fromkeys(("natural", "natural_from", "natural_to", "extra"), "formula"),
}
_OPPOSITION_SHAPES = {
    "label": "name",
    "dice": "formula!",
    "against": "formula",
    **dict.fromkeys(("ties", "key"), "text"),
    "stands": "flag",
}
# The keys of a condition that hold its triggers.
MOMENTS: dict[str, Moment] = {
    "at_start": "start",
    "at_end": "end",
    "at_harm": "harm",
    "at_fall": "fall",
    "at_short_rest": "short_rest",
    "at_long_rest": "long_rest",
}


def _values(data: Mapping[str, Any], shapes: Mapping[str, str]) -> dict[str, Any]:
    """Those of these keys, with each formula read and each list made a tuple."""
    values = {key: value for key, value in data.items() if key in shapes}
    for key, value in values.items():
        if shapes[key].startswith("formula"):
            values[key] = formula_of(value)
        elif isinstance(value, list):
            values[key] = tuple(value)
    return values


def effect_of(data: Mapping[str, Any]) -> Effect:
    """From keys whose shapes have been checked."""
    return Effect(**_values(data, EFFECT_SHAPES))


def read_effect(check: Checker, raw: object, where: str) -> Effect:
    return effect_of(check.read(raw, where, EFFECT_SHAPES))


def read_trigger(check: Checker, name: str, raw: object, where: str, when: str = "") -> Trigger:
    """Without `when`, the trigger must say it itself."""
    own_moment = {} if when else {"when": "text!"}
    data = check.read(raw, where, EFFECT_SHAPES | _TRIGGER_SHAPES | own_moment)
    moment = when or data.get("when", "start")
    check.among(moment, f"{where}.when", "moment", get_args(Moment))
    if ("test" in data) != ("needs" in data):
        check.wrong(where, "`test` and `needs` go together")
    return Trigger(name, cast(Moment, moment), effect_of(data), **_values(data, _TRIGGER_SHAPES))


def read_triggers_of_condition(
    check: Checker, name: str, rule: Mapping[str, Any], where: str
) -> tuple[Trigger, ...]:
    """Each moment has one trigger, or a list of them."""
    return tuple(
        read_trigger(check, name, raw, f"{where}.{key}", moment)
        for key, moment in MOMENTS.items()
        if key in rule
        for raw in (rule[key] if isinstance(rule[key], list) else [rule[key]])
    )


def read_degrees(check: Checker, raw: object, where: str) -> Degrees:
    data = check.read(raw, where, _DEGREES_SHAPES)
    rows = tuple(
        _read_degree(check, row, row_place(where, number, row))
        for number, row in enumerate(data.pop("rows", []), 1)
    )
    if rows:
        _check_order(check, rows, f"{where}.rows")
    return Degrees(rows, **data)


def _read_degree(check: Checker, raw: object, where: str) -> Degree:
    data = check.read(raw, where, _DEGREE_SHAPES | EFFECT_SHAPES)
    if "margin" in data and "share" in data:
        check.wrong(where, "a degree has a margin or a share, not both")
    if data.get("times", 0) < 0:
        check.wrong(f"{where}.times", "expected 0 or more")
    reached_by_succeeding = "share" in data or data.get("margin", -1) >= 0
    values = _values({"name": "", "hit": reached_by_succeeding, **data}, _DEGREE_SHAPES)
    return Degree(**values, effect=effect_of(data))


def _check_order(check: Checker, rows: tuple[Degree, ...], where: str) -> None:
    names, hits = [row.name for row in rows], [row.hit for row in rows]
    if len(set(names)) < len(names):
        check.wrong(where, "two degrees have the same name")
    if hits != sorted(hits, reverse=True) or len(set(hits)) < 2:
        check.wrong(where, "first come one or more that hit, and then one or more that do not")
    by_sum = [row for row in rows if not row.is_natural_alone]
    open_ended = [row for row in by_sum if row.margin is None and row.share is None]
    if not by_sum or open_ended != by_sum[-1:]:
        check.wrong(where, "the last degree that a sum can reach, alone, has no margin or share")
    margins = [row.margin for row in rows if row.margin is not None]
    if margins != sorted(set(margins), reverse=True):
        check.wrong(where, "the margins must fall from row to row")


def read_opposition(check: Checker, raw: object, where: str) -> Opposition:
    data = {"label": "defence", "dice": 0, **check.read(raw, where, _OPPOSITION_SHAPES)}
    data = _values(data, _OPPOSITION_SHAPES)
    check.among(data.get("ties", "target"), f"{where}.ties", "side", ("actor", "target"))
    if "key" in data and check.one_word(data["key"], f"{where}.key"):
        check.key_name(data["key"], f"{where}.key")
    return Opposition(**data)


def read_zones(check: Checker, data: Mapping[str, Any]) -> dict[str, ZoneRule]:
    """A zone's name, like a condition's, may have several words."""
    return {name.casefold(): _read_zone(check, name, raw) for name, raw in data.items()}


def _read_zone(check: Checker, name: str, raw: object) -> ZoneRule:
    where = f"zones.{name}"
    check.fits(name, "zones", "name")
    data = check.read(raw, where, _ZONE_SHAPES)
    rule = ZoneRule(**_values(data, _ZONE_SHAPES))
    rule = rule._replace(hurts=str(data.get("hurts", "")), heals=str(data.get("heals", "")))
    for moment in rule.when:
        check.among(moment, f"{where}.when", "moment", get_args(ZoneMoment))
    if rule.only:
        check.among(rule.only, f"{where}.only", "side", ("foes", "allies"))
    return rule


def read_reaction(check: Checker, name: str, raw: object, where: str) -> ReactionRule:
    data = check.read(raw, where, _REACTION_SHAPES | EFFECT_SHAPES)
    if ("defence" in data) == ("times" in data or "less" in data):
        check.wrong(where, "a reaction has `defence`, or else `times` or `less`")
    if not 0 <= data.get("times", 0) < 1:
        check.wrong(f"{where}.times", "expected a share of the damage, from 0 to below 1")
    return ReactionRule(name, effect=effect_of(data), **_values(data, _REACTION_SHAPES))
