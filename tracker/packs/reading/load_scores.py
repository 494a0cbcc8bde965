"""What a pack keeps count of besides hit points, from TOML: counters, pools and locations."""

from collections.abc import Mapping
from typing import Any

from tracker.model.counters import RESETS
from tracker.model.encounter import Counter
from tracker.packs.effects import CounterRule, Pool
from tracker.packs.fields import Field
from tracker.packs.pack import LOCATIONS
from tracker.packs.reading.checker import Checker
from tracker.packs.reading.load_fields import RESERVED
from tracker.packs.reading.shapes import formula_of
from tracker.packs.tables import Table, roll_table_names

_COUNTER_SHAPES = {"max": "formula!", "reset": "text", "recharge": "count", "for": "words"}
_POOL_SHAPES = {"label": "text", "empty": "name"}


def read_counters(check: Checker, data: Mapping[str, Any]) -> tuple[CounterRule, ...]:
    rules = []
    for name, raw, where in check.entries(data, "counters"):
        rule = check.read(raw, where, _COUNTER_SHAPES)
        if "reset" in rule:
            check.among(rule["reset"], f"{where}.reset", "moment", RESETS)
        if rule.get("recharge", 0) > 6:
            check.wrong(f"{where}.recharge", "expected a face of a d6")
        counter = Counter(
            name,
            now=0,
            most=0,
            reset=rule.get("reset", ""),
            recharge=rule.get("recharge", 0),
            spent_by=tuple(rule.get("for", ())),
        )
        rules.append(CounterRule(counter, formula_of(rule.get("max", 0))))
    return tuple(rules)


def read_pools(check: Checker, data: Mapping[str, Any], sheet: dict[str, Field]) -> dict[str, Pool]:
    """Their fields are put on the `sheet`."""
    pools = {}
    for name, raw, where in check.entries(data, "pools"):
        pool = check.read(raw, where, _POOL_SHAPES)
        if {name, f"max_{name}"} & {*sheet, *RESERVED}:
            check.wrong(where, "the sheet has a field of this name: a pool brings its own")
        label = pool.get("label", name.capitalize())
        sheet[name] = Field(name, label=label, min=0, rolled=True)
        sheet[f"max_{name}"] = Field(f"max_{name}", label=f"Max {label}", min=0)
        pools[name] = Pool(name, pool.get("empty", ""))
    return pools


def add_locations(
    check: Checker, name: str, tables: Mapping[str, Table], sheet: dict[str, Field]
) -> None:
    """Where parts of the body have points, the `sheet` gets a field for what each has taken."""
    if not check.among(name, "locations", "roll table", roll_table_names(tables)):
        return
    if not all("name" in row.data for row in tables[name].rows):
        check.wrong(f"tables.{name}.rows", "each part of the body needs a name")
    if any(row.points for row in tables[name].rows):
        if LOCATIONS in sheet:
            check.wrong(f"sheet.{LOCATIONS}", "the pack's `locations` need this name")
        taken = Field("taken", min=0)
        sheet[LOCATIONS] = Field(LOCATIONS, "records", "Locations", columns=(taken,), passing=True)
