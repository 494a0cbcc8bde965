"""Active effects: the changes that features and worn items make to an actor's values."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker import limits
from tracker.importers import size_limits
from tracker.importers.formats.foundry.dnd5e.actor import Actor
from tracker.importers.formats.foundry.documents import Item
from tracker.importers.json_paths import members_at, raw_at, text_at
from tracker.importers.json_values import JsonObject

# Older files give the number, and newer ones the word. They are applied in this order.
_MODES = {"1": "multiply", "2": "add", "3": "downgrade", "4": "upgrade", "5": "override"}
_ORDER = list(_MODES.values())


class EffectChange(NamedTuple):
    path: str
    mode: str
    value: str


def changes_in_force(actor: Actor) -> list[EffectChange]:
    changes = []
    for effect in _effects_in_force(actor):
        for change in members_at(effect, "changes") or members_at(effect, "system.changes"):
            path = text_at(change, "key").removeprefix("system.").removeprefix("data.")
            mode = text_at(change, "mode", "type")
            mode = _MODES.get(mode, mode)
            value = "true" if change.get("value") is True else text_at(change, "value").strip('"')
            if mode in _ORDER and len(value) <= limits.FORMULA:
                changes.append(EffectChange(path, mode, value))
            else:
                actor.note("an active effect is not applied", text_at(effect, "name", "label"))
        size_limits.check_fields(len(changes))
    return sorted(changes, key=lambda change: _ORDER.index(change.mode))


def apply(change: EffectChange, actor: Actor) -> None:
    old = actor.value(change.path)
    new: object = change.value
    if isinstance(old, list):
        size_limits.check_fields(len(old))
        new = [*old, change.value] if change.mode == "add" else [change.value]
    elif change.mode == "add" and change.value != "true":
        terms = (actor.text(change.path), actor.substituted(change.value))
        new = " + ".join(filter(None, terms))[: limits.FORMULA + 1]
    elif change.mode == "multiply":
        new = actor.total(f"{actor.number(change.path)} * ({change.value})")
    elif change.mode == "upgrade":
        new = max(actor.number(change.path), actor.total(change.value))
    elif change.mode == "downgrade":
        new = min(actor.number(change.path), actor.total(change.value))
    actor.derived[change.path] = new


def _effects_in_force(actor: Actor) -> Iterator[JsonObject]:
    # Older versions copy an item's effects to the actor, and those must not count twice.
    copied_from = set()
    for effect in members_at(actor.document, "effects"):
        origin = actor.items_by_id.get(text_at(effect, "origin").rpartition(".")[2] or "none")
        if origin:
            copied_from.add(origin.id)
        if not effect.get("disabled") and (origin is None or _is_in_use(origin)):
            yield effect
    for item in actor.items:
        if item.id not in copied_from and _is_in_use(item):
            yield from filter(_passes_to_the_owner, members_at(item.document, "effects"))


def _passes_to_the_owner(effect: JsonObject) -> bool:
    is_enchantment = effect.get("type") == "enchantment"
    return bool(effect.get("transfer")) and not effect.get("disabled") and not is_enchantment


def _is_in_use(item: Item) -> bool:
    needs_attunement = text_at(item.system, "attunement") in ("required", "1")
    if needs_attunement and not raw_at(item.system, "attuned"):
        return False
    return raw_at(item.system, "equipped") is not False
