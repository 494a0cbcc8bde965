"""The shapes that a stat block's values take: text, named paragraphs and lists of bonuses."""

from typing import Any

from tracker.importers import size_limits
from tracker.importers.cells import is_blank
from tracker.importers.d20.book_wording import as_bonus
from tracker.importers.formats.obsidian.links import plain
from tracker.importers.json_values import JsonObject, as_list, as_text, first_value

_TEXT_KEYS = ("desc", "description", "text")


def is_nested(value: object) -> bool:
    return any(isinstance(item, dict | list) for item in as_list(value))


def paragraphs(value: object) -> list[JsonObject]:
    """Each item with a plain `name` and `desc`, also from `[name, text]` and `name: text`."""
    items = as_list(value)
    size_limits.check_fields(len(items))
    found = [paragraph for item in items for paragraph in _paragraphs_in(item)]
    size_limits.check_fields(len(found))
    return found


def _paragraphs_in(item: Any) -> list[JsonObject]:
    if isinstance(item, list):
        # YAML has split an unquoted text at its commas.
        return [{"name": text_of(item[:1]), "desc": ", ".join(map(text_of, item[1:]))}]
    if not isinstance(item, dict):
        return [] if is_blank(item) else [{"name": "", "desc": text_of(item)}]
    if not any(key.casefold() in ("name", *_TEXT_KEYS) for key in item):
        return [{"name": plain(name), "desc": text_of(text)} for name, text in item.items()]
    parts = [text_of(first_value(item, *_TEXT_KEYS)), text_of(item.get("traits"))]
    return [item | {"name": text_of(first_value(item, "name")), "desc": " ".join(parts).strip()}]


def text_of(value: object, heading: str = "", between: str = "; ") -> str:
    """Any value as plain text. A paragraph's name is left out if it only repeats `heading`."""
    if not is_nested(value):
        return plain(as_text(value))
    parts = []
    for paragraph in paragraphs(value):
        name, text = paragraph["name"].rstrip(":"), paragraph["desc"].rstrip("; ")
        if name and text and name.casefold() != heading:
            parts.append(f"{name}: {text}")
        else:
            parts.append(text or name)
    return between.join(part for part in parts if part)


def bonuses(value: object) -> dict[str, str]:
    """`{"stealth": "+6"}` from `- stealth: 6`."""
    return {item["name"]: as_bonus(item["desc"]) for item in paragraphs(value)}
