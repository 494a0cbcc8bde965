"""Picking values out of JSON or YAML whose shape cannot be trusted.

Keys match in any letter case, as a person may have written them. `json_paths` is for the deep
files that programs write, whose keys are exact.
"""

from collections.abc import Callable
from typing import Any

from tracker.errors import Refused, quoted
from tracker.importers.cells import clean, is_blank
from tracker.packs.fields import show_value
from tracker.text import read_whole

JsonObject = dict[str, Any]


def value_at(tree: object, *path: str) -> Any:
    """What is at the end of `path`, or None. Keys match in any letter case."""
    for key in path:
        if not isinstance(tree, dict):
            return None
        if key not in tree:
            spellings = (name for name in tree if name.strip().casefold() == key.casefold())
            key = next(spellings, key)
        tree = tree.get(key)
    return tree


def first_value(tree: object, *keys: str) -> Any:
    """The value of the first of `keys` that has one."""
    for key in keys:
        value = value_at(tree, key)
        if not is_blank(value):
            return value
    return None


def as_list(value: object) -> list[Any]:
    """A list as it is, and anything else as a list of one."""
    return value if isinstance(value, list) else [value]


def objects_in(value: object) -> list[JsonObject]:
    """The objects in a list. One by itself counts as a list of one."""
    return [item for item in as_list(value) if isinstance(item, dict)]


def with_texts_changed(tree: Any, change: Callable[[str], object]) -> Any:
    """A copy in which each text, at any depth, has been through `change`. Keys stay."""
    if isinstance(tree, list):
        return [with_texts_changed(inner, change) for inner in tree]
    if isinstance(tree, dict):
        return {key: with_texts_changed(inner, change) for key, inner in tree.items()}
    return change(tree) if isinstance(tree, str) else tree


def as_text(value: object) -> str:
    """A value or a list of values as one text. An object stands for its name."""
    names = (value_at(item, "name") if isinstance(item, dict) else item for item in as_list(value))
    return ", ".join(clean(show_value(name)) for name in names if not is_blank(name))


def as_whole(value: object, what: str) -> int:
    """A whole number, even if written as text. One that is missing is 0."""
    value = clean(value) if isinstance(value, str) else value
    if is_blank(value):
        return 0
    try:
        return read_whole(str(value))
    except Refused:
        raise Refused(f"{what} is {quoted(value)}, which is not a whole number") from None
