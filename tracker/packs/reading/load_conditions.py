"""A pack's conditions, from TOML."""

from collections.abc import Mapping
from typing import Any, get_args

from tracker.errors import Refused
from tracker.model import speeds
from tracker.model.effects import Modifier, Moment
from tracker.packs.pack import DYING, HELPLESS, ConditionRule
from tracker.packs.reading.checker import Checker
from tracker.packs.reading.load_effects import MOMENTS, read_triggers_of_condition

STACKS = ("roll", "target", "damage", "defence")
EDGES = ("advantage", "disadvantage")
_OWN_SHAPES = {
    **dict.fromkeys(("down", "rolls", "until_healed", "levels"), "flag"),
    **dict.fromkeys(("helpless", "loses_turn", "no_reactions", "no_healing"), "flag"),
    **dict.fromkeys(("means", "edge", "edge_against", "when", "kind"), "text"),
    **dict.fromkeys(("aliases", "resist", "immune", "vulnerable", "until", "grants"), "words"),
    "max_hp": "int",
    "speed": "any",
    **dict.fromkeys(("max_level", "down_at"), "count"),
}
_SHAPES = {**dict.fromkeys(STACKS, "amount"), **_OWN_SHAPES, **dict.fromkeys(MOMENTS, "any")}
_CHOICES = {"edge": EDGES, "edge_against": EDGES, "when": get_args(Moment)}


def read_conditions(check: Checker, data: Mapping[str, Any]) -> dict[str, ConditionRule]:
    return {name.casefold(): _read_condition(check, name, raw) for name, raw in data.items()}


def _read_condition(check: Checker, name: str, raw: object) -> ConditionRule:
    where = f"conditions.{name}"
    rule = check.read(raw, where, _SHAPES)
    check.fits(name, "conditions", "name")
    for key, choices in _CHOICES.items():
        if key in rule:
            check.among(rule[key], f"{where}.{key}", "value", choices)
    own: dict[str, Any] = {
        "until_healed": name.casefold() == DYING,
        "helpless": name.casefold() in HELPLESS,
        "levels": "max_level" in rule or "down_at" in rule,
    }
    for key in rule.keys() & _OWN_SHAPES.keys():
        own[key] = tuple(rule[key]) if isinstance(rule[key], list) else rule[key]
    if "speed" in rule:
        try:
            own["speed"] = speeds.read(str(rule["speed"]))
        except Refused as why:
            check.wrong(f"{where}.speed", why)
    return ConditionRule(
        modifiers=_modifiers(check, name, rule),
        triggers=read_triggers_of_condition(check, name.casefold(), rule, where),
        **own,
    )


def _modifiers(check: Checker, name: str, rule: Mapping[str, Any]) -> tuple[Modifier, ...]:
    modifiers = []
    for stack in STACKS:
        if stack not in rule:
            continue
        if stack == "damage" or check.addable(rule[stack], f"conditions.{name}.{stack}"):
            modifiers.append(Modifier(label=name, amount=rule[stack], stack=stack))
    return tuple(modifiers)
