"""An item of the older data model, which has `actionType`, restated as the newer activities."""

from tracker.importers.formats.foundry.documents import Item
from tracker.importers.json_paths import list_at, raw_at, scalar_text, text_at
from tracker.importers.json_values import JsonObject

_ATTACK_TYPES = {
    "mwak": {"value": "melee", "classification": "weapon"},
    "rwak": {"value": "ranged", "classification": "weapon"},
    "msak": {"value": "melee", "classification": "spell"},
    "rsak": {"value": "ranged", "classification": "spell"},
}


def as_activities(item: Item) -> list[JsonObject]:
    system = item.system
    action_type = text_at(system, "actionType")
    shared = {key: system.get(key) for key in ("activation", "range", "target", "duration")}
    parts = [_part(pair) for pair in list_at(system, "damage.parts") if isinstance(pair, list)]
    activities = []
    if action_type in _ATTACK_TYPES:
        attack = {
            "ability": text_at(system, "ability") or _usual_ability(item, action_type),
            "bonus": text_at(system, "attack.bonus", "attackBonus"),
            "flat": raw_at(system, "attack.flat"),
            "type": _ATTACK_TYPES[action_type],
        }
        activities.append({"type": "attack", "attack": attack, "damage": {"parts": parts}})
        parts = []
    if text_at(system, "save.ability"):
        activities.append({"type": "save", "save": _save(system), "damage": {"parts": parts}})
    return [shared | each for each in activities or [{"damage": {"parts": parts}}]]


def _usual_ability(item: Item, action_type: str) -> str:
    """Empty where the newer model's choice is the same. It differs for natural weapons."""
    if text_at(item.system, "type.value", "weaponType") != "natural" or "fin" in properties(item):
        return ""
    return {"mwak": "str", "rwak": "dex"}.get(action_type, "")


def properties(item: Item) -> list[str]:
    """Such as `fin` for finesse. The older model has a flag for each, and the newer a list."""
    stored = item.system.get("properties")
    if isinstance(stored, dict):
        return [name for name in ("fin", "thr", "rch", "ver") if stored.get(name)]
    return [scalar_text(name) for name in list_at(item.system, "properties")]


def _part(pair: list[object]) -> JsonObject:
    formula, kind, *_ = [*pair, "", ""]
    return {"custom": {"enabled": True, "formula": formula}, "types": [kind]}


def _save(system: JsonObject) -> JsonObject:
    scaling = text_at(system, "save.scaling")
    calculation = {"flat": "", "spell": "spellcasting"}.get(scaling, scaling)
    return {
        "ability": text_at(system, "save.ability"),
        "dc": {"calculation": calculation, "formula": text_at(system, "save.dc")},
    }
