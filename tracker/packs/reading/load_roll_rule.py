"""The settings of the procedures `roll` and `area`, from TOML, and the keys that they imply."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from tracker.dice import formula
from tracker.dice.formula import Formula
from tracker.errors import Refused
from tracker.packs.effects import Degrees
from tracker.packs.fields import Field
from tracker.packs.formula_names import Names
from tracker.packs.reading.checker import Checker
from tracker.packs.reading.load_effects import read_effect, read_opposition
from tracker.packs.reading.shapes import formula_of
from tracker.packs.roll_rule import KIND, PUSH, Figure, RollRule
from tracker.packs.tables import Table

_OF_BOTH = {
    "dice": "text!",
    "add": "words",
    **dict.fromkeys(("verb", "damage", "kind", "degrees"), "text"),
    "armour": "any",
}
SHAPES = {
    "roll": {
        **_OF_BOTH,
        "against": "any",
        **dict.fromkeys(("under", "doubles", "pool", "located"), "flag"),
        **dict.fromkeys(("always_hits", "always_misses"), "int"),
        **dict.fromkeys(("on_hit", "on_miss", "push"), "text"),
        **dict.fromkeys(("opposed", "if_hit", "if_miss"), "table"),
        "raise_every": "count",
    },
    "area": {**_OF_BOTH, "against": "any!", "damage": "text!"},
}
_FACES = re.compile(r"([0-9]{1,5})(?:\s*(?:-|–|\.\.)\s*([0-9]{1,5}))?")


class Parts(NamedTuple):
    """What a pack has besides its actions, for those to refer to."""

    sheet: Mapping[str, Field]
    tables: Mapping[str, Table]
    degrees: Mapping[str, Degrees]
    kinds: tuple[str, ...]
    gear: str
    locations: str


def read_rule(
    check: Checker, settings: Mapping[str, Any], where: str, names: Names, parts: Parts
) -> RollRule:
    """From settings whose shapes have been checked."""
    values = {"dice": 0, **settings}
    for key in ("dice", "against", "damage", "armour"):
        if key in values:
            values[key] = _read_formula(check, values[key], f"{where}.{key}", names)
    added = settings.get("add", ())
    values["add"] = tuple(_read_formula(check, each, f"{where}.add", names) for each in added)
    for key, read in (
        ("if_hit", read_effect),
        ("if_miss", read_effect),
        ("opposed", read_opposition),
    ):
        if key in values:
            values[key] = read(check, values[key], f"{where}.{key}")
    if "degrees" in values:
        check.among(values["degrees"], f"{where}.degrees", "set of degrees", parts.degrees)
        values["degrees"] = parts.degrees.get(values["degrees"])
    if "push" in values:
        values["push"] = _read_faces(check, values["push"], f"{where}.push")
    rule = RollRule(**values)
    for mistake in _mismatches(rule, parts):
        check.wrong(where, mistake)
    return rule


def _read_formula(check: Checker, written: Any, where: str, names: Names) -> Formula:
    """A key or a field may have a name that no formula could hold, such as `to-hit`."""
    if not isinstance(written, str):
        return formula.of_number(written if check.fits(written, where, "number") else 0)
    if written in names.keys or written in names.sheet:
        return formula.of_name(written)
    try:
        return formula_of(written)
    except Refused as why:
        check.wrong(where, why)
        return formula.of_number(0)


def _read_faces(check: Checker, text: str, where: str) -> range:
    found = _FACES.fullmatch(text.strip())
    faces = range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)
    if not faces:
        check.wrong(where, 'expected the faces that are thrown again, such as "2-5"')
    return faces


def _mismatches(rule: RollRule, parts: Parts) -> Iterator[str]:
    """Settings that cannot go together."""
    opposed, rows = rule.opposed, rule.degrees.rows if rule.degrees else ()
    by_total = opposed is not None and opposed.against is None
    has_naturals = rule.doubles or rule.always_hits is not None or rule.always_misses is not None
    wrong = {
        "the key 'against' is missing": not (
            rule.against or rule.is_area or (opposed and by_total and not opposed.key)
        ),
        "with `degrees`, natural rolls belong in those": rows and has_naturals,
        "with `under`, an opposed roll needs a number of its own: give opposed.against": (
            by_total and rule.under
        ),
        "a degree's share needs a number, so give opposed.against": (
            by_total and any(row.share for row in rows)
        ),
        "a pool is not rolled `under`": rule.pool and rule.under,
        "only a `pool` can be pushed": rule.push and not rule.pool,
        "`located` needs the pack's `locations`": rule.located and not parts.locations,
        "`armour`, `kind` and `located` need `damage`": (
            (rule.armour or rule.kind or rule.located) and not rule.damage
        ),
    }
    return (mistake for mistake, holds in wrong.items() if holds)


def implied_keys(rule: RollRule, names: Names, parts: Parts) -> dict[str, Field]:
    """Each sheet field that a formula names becomes a key, so that the GM can override it."""
    figures = [
        *rule.figures(),
        *(
            Figure(key, each, "actor")
            for key, effect in rule.effects()
            for each in effect.formulas()
        ),
        *(Figure("keys", key.formula, "actor") for key in names.keys.values() if key.formula),
    ]
    sources = (
        names.source(name, figure.side, figure.prefixed)
        for figure in figures
        for name in figure.formula.names()
    )
    keys = {source.key.name: source.key for source in sources if source}
    if rule.opposed and rule.opposed.key:
        label = f"target's {rule.opposed.label}"
        keys[rule.opposed.key] = Field(rule.opposed.key, "flag", label, default=False, letter="o")
    if rule.push:
        keys[PUSH] = Field(PUSH, "flag", default=False)
    if rule.damage and parts.kinds and KIND not in parts.tables:
        keys.setdefault(KIND, Field(KIND, "choice", "kind", choices=parts.kinds, of_damage=True))
    return {name: key for name, key in keys.items() if name not in names.keys}
