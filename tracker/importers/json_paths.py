"""Picking values by a path such as `attributes.hp.max` out of JSON that a program wrote.

Keys match exactly, so a miss costs nothing. A value of the wrong shape counts as missing.
"""

from typing import Any

from tracker.importers import size_limits
from tracker.importers.json_values import JsonObject, as_list, as_whole


def raw_at(tree: object, path: str) -> Any:
    for key in path.split("."):
        if not isinstance(tree, dict):
            return None
        tree = tree.get(key)
    return tree


def scalar_text(value: object) -> str:
    """A text or a number as text, and anything else as none."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return ""
    return str(value).strip()


def text_at(tree: object, *paths: str) -> str:
    """The text at the first of `paths` that has one."""
    return next((text for path in paths if (text := scalar_text(raw_at(tree, path)))), "")


def whole_at(tree: object, *paths: str) -> int:
    return as_whole(text_at(tree, *paths), paths[0])


def object_at(tree: object, path: str) -> JsonObject:
    value = raw_at(tree, path)
    if not isinstance(value, dict):
        return {}
    size_limits.check_fields(len(value))
    return value


def list_at(tree: object, path: str) -> list[Any]:
    return list_of(raw_at(tree, path))


def list_of(value: object) -> list[Any]:
    """One value by itself counts as a list of one."""
    values = as_list(value)
    size_limits.check_fields(len(values))
    return [each for each in values if each is not None]


def texts_at(tree: object, path: str) -> list[str]:
    return texts_in(raw_at(tree, path))


def texts_in(value: object) -> list[str]:
    return [text for each in list_of(value) if (text := scalar_text(each))]


def members_at(tree: object, path: str) -> list[JsonObject]:
    """The objects of a collection, which may be a list or be keyed by their ids."""
    members = object_at(tree, path).values() or list_at(tree, path)
    return [member for member in members if isinstance(member, dict) and member]
