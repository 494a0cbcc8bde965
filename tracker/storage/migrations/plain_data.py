"""A save as it was parsed, of which nothing has been checked yet."""

from collections.abc import Iterator
from typing import Any

Table = dict[str, Any]


def list_in(holder: Table, key: str) -> list[Any]:
    items = holder.get(key)
    return items if isinstance(items, list) else []


def tables_in(holder: Table, key: str) -> Iterator[Table]:
    return (item for item in list_in(holder, key) if isinstance(item, dict))
