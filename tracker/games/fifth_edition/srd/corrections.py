"""Putting right the SRD's data where it is wrong, from the table in `corrections.toml`."""

from functools import cache
from pathlib import Path
from typing import Any, Literal

Kind = Literal["monsters", "spells"]


@cache
def table() -> dict[str, dict[str, dict[str, Any]]]:
    """The corrections, by kind and then by index."""
    import tomllib  # Most launches read no monster and no spell.

    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


def corrected(kind: Kind, index: str, data: dict[str, Any]) -> dict[str, Any]:
    """`data` itself is left as it is."""
    return _with_fields(data, table()[kind].get(index, {}))


def _with_fields(data: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    return data | {key: _changed(data.get(key), change) for key, change in changes.items()}


def _changed(old: Any, change: Any) -> Any:
    match old, change:
        case dict(), dict():
            return _with_fields(old, change)
        case str(), dict():
            for wrong, right in change.items():
                old = old.replace(wrong, right)
            return old
        case [dict(), *_], dict():  # Actions or traits, which go by their names.
            return [_with_fields(each, change.get(each["name"], {})) for each in old]
        case list(), dict():  # Paragraphs.
            return [_changed(each, change) for each in old]
        case list(), list():
            return [*old, *(each for each in change if each not in old)]
    return change
