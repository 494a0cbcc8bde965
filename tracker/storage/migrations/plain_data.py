"""A save or a pack as it was parsed, of which nothing has been checked yet."""

from collections.abc import Iterator
from typing import Any

Table = dict[str, Any]


def list_in(holder: Table, key: str) -> list[Any]:
    items = holder.get(key)
    return items if isinstance(items, list) else []


def tables_in(holder: Table, key: str) -> Iterator[Table]:
    return (item for item in list_in(holder, key) if isinstance(item, dict))


def table_in(holder: Table, *keys: str) -> Table:
    """The table at the end of these keys, or else an empty one."""
    for key in keys:
        inner = holder.get(key)
        holder = inner if isinstance(inner, dict) else {}
    return holder


def tables_within(value: object) -> Iterator[Table]:
    """At every depth."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    for item in value if isinstance(value, list) else ():
        yield from tables_within(item)
