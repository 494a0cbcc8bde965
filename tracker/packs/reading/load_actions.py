"""A pack's actions, from TOML, and the groups of modifiers that belong to them."""

from collections.abc import Collection, Mapping
from typing import Any, get_args

from attrs import evolve

from tracker.errors import Refused
from tracker.model.areas import Template, read_template
from tracker.packs.formula_names import Names
from tracker.packs.pack import Action, TargetKind
from tracker.packs.reading import load_roll_rule
from tracker.packs.reading.checker import Checker, NamedValue
from tracker.packs.reading.load_fields import read_key, with_kinds
from tracker.packs.reading.load_roll_rule import Parts, implied_keys, read_rule
from tracker.packs.tables import Table, roll_table_names

_ACTION_SHAPES = {
    **dict.fromkeys(("procedure", "label", "summary", "targets", "area"), "text"),
    "keys": "table",
    "stacks": "table",
    "outcomes": "words",
    "helps": "flag",
    "reaction": "flag",
}
_ANY_AREA = "any"  # The GM gives its shape.
# The general procedures, which any pack may use, and the settings that each one takes.
_SETTING_SHAPES = {**load_roll_rule.SHAPES, "table": {"table": "text!", "verb": "text"}}
_GENERAL_STACKS = {
    "roll": ("roll", "target", "damage"),
    "area": ("damage", "target"),
    "table": ("roll",),
}
_STACK_LABELS = {
    "roll": "the roll",
    "target": "the number to roll against",
    "damage": "the damage",
}
_GENERAL_OUTCOMES = ("hit", "dealt", "saved", "row")
# Further outcomes, by the setting that brings them.
_FURTHER_OUTCOMES = {"degrees": "degree", "raise_every": "raises", "located": "location"}


def read_actions(
    check: Checker, data: Mapping[str, Any], parts: Parts, procedures: Collection[str]
) -> dict[str, Action]:
    """`procedures` names the actions that the game's own code resolves."""
    actions = {}
    for entry in check.entries(data, "actions"):
        expanded = entry._replace(raw=_expand_like(check, entry, data))
        actions[entry.name] = _read_action(check, expanded, parts, procedures)
    return actions


def attach_group(check: Checker, group: Table, actions: Mapping[str, Action]) -> Table:
    """The group, with its actions checked. If it names none, it belongs to the pack's first."""
    where = f"groups.{group.name}"
    names = group.actions or tuple(actions)[:1]
    if not names:
        check.wrong(where, "there is no action for this group to belong to")
    check.key_name(group.name, where)
    for name in names:
        if check.among(name, f"{where}.actions", "action", actions) and group.stack:
            check.among(group.stack, f"{where}.stack", f"stack of {name}", actions[name].stacks)
    check.one_letter(group.letter, where)
    return evolve(group, actions=names)


def _expand_like(check: Checker, entry: NamedValue, actions: Mapping[str, Any]) -> Any:
    """An action that is `like` another starts from that one's keys and settings."""
    raw = entry.raw
    if not isinstance(raw, dict) or "like" not in raw:
        return raw
    own = {key: value for key, value in raw.items() if key != "like"}
    models = [
        name
        for name, action in actions.items()
        if isinstance(action, dict) and "like" not in action
    ]
    if not check.among(str(raw["like"]), f"{entry.where}.like", "action", models):
        return own
    inherited = {key: value for key, value in actions[raw["like"]].items() if key != "label"}
    expanded = inherited | own
    if isinstance(inherited.get("keys"), dict) and isinstance(own.get("keys"), dict):
        expanded["keys"] = inherited["keys"] | own["keys"]
    return expanded


def _read_action(
    check: Checker, entry: NamedValue, parts: Parts, procedures: Collection[str]
) -> Action:
    where, sheet, tables = entry.where, parts.sheet, parts.tables
    procedure = _read_procedure(check, entry, procedures)
    is_general = procedure not in procedures
    setting_shapes = _SETTING_SHAPES[procedure] if is_general else {}
    data = check.read(entry.raw, where, _ACTION_SHAPES | setting_shapes)
    keys = {
        key.name: read_key(check, key.name, key.raw, key.where, sheet, tables)
        for key in check.entries(data.get("keys", {}), f"{where}.keys")
    }
    keys = {name: with_kinds(key, parts.kinds) for name, key in keys.items()}
    settings = {name: data[name] for name in setting_shapes if name in data}
    _check_roll_tables(check, settings, where, tables)
    rule = None
    if is_general and procedure in load_roll_rule.SHAPES:
        names = Names(sheet, parts.gear, keys)
        rule = read_rule(check, {**settings, "is_area": procedure == "area"}, where, names, parts)
        keys = keys | implied_keys(rule, names, parts)
    targets = data.get("targets", "many" if procedure == "area" else "one")
    check.among(targets, f"{where}.targets", "kind of target", get_args(TargetKind))
    stacks = {stack: str(label) for stack, label in data.get("stacks", {}).items()}
    if is_general and not stacks:
        stacks = _default_stacks(procedure, settings)
    further = (outcome for key, outcome in _FURTHER_OUTCOMES.items() if key in settings)
    default_outcomes = (*_GENERAL_OUTCOMES, *further) if is_general else ()
    is_aimed = targets in ("one", "many") and procedure != "table"
    return Action(
        name=entry.name,
        procedure=procedure,
        label=data.get("label", entry.name.replace("_", " ").capitalize()),
        summary=data.get("summary", ""),
        keys=keys,
        stacks=stacks,
        outcomes=tuple(data.get("outcomes", default_outcomes)),
        targets=targets,
        settings=settings,
        rule=rule,
        helps=data.get("helps", False),
        reaction=data.get("reaction", is_aimed),
        is_an_area=targets == "many" and (procedure == "area" or "area" in data),
        area=_read_area(check, data.get("area", _ANY_AREA), where, targets),
    )


def _read_area(check: Checker, text: str, where: str, targets: str) -> Template | None:
    if text == _ANY_AREA:
        return None
    if targets != "many":
        check.wrong(f"{where}.area", 'an action with an area needs targets = "many"')
    try:
        return read_template(text)
    except Refused as why:
        check.wrong(f"{where}.area", str(why))
        return None


def _read_procedure(check: Checker, entry: NamedValue, procedures: Collection[str]) -> str:
    given = entry.raw if isinstance(entry.raw, dict) else {}
    if entry.name in procedures:
        # A game's own procedure serves only the action of the same name.
        default = entry.name
        allowed = [entry.name]
    else:
        default = "table" if "table" in given else "roll"
        allowed = list(_SETTING_SHAPES)
    procedure = str(given.get("procedure", default))
    if check.among(procedure, f"{entry.where}.procedure", "procedure", allowed):
        return procedure
    return default


def _default_stacks(procedure: str, settings: Mapping[str, Any]) -> dict[str, str]:
    stacks = {stack: _STACK_LABELS[stack] for stack in _GENERAL_STACKS[procedure]}
    if "damage" not in settings:
        stacks.pop("damage", None)
    return stacks


def _check_roll_tables(
    check: Checker, settings: Mapping[str, Any], where: str, tables: Mapping[str, Table]
) -> None:
    roll_tables = roll_table_names(tables)
    for setting in ("table", "on_hit", "on_miss"):
        if setting in settings:
            check.among(settings[setting], f"{where}.{setting}", "roll table", roll_tables)
