"""TOML in which the caller says where the lines break, which tomli-w decides by itself."""

from datetime import datetime
from functools import lru_cache
from typing import Any

import tomli_w


def line(key: str, value: Any, space: str = " ") -> str:
    """However long it gets. `space` stands within its tables and lists."""
    return f"{_key(key)} = {_inline(value, space)}"


def line_for_each(key: str, items: list[Any]) -> str:
    return "\n".join([f"{_key(key)} = [", *(f"  {_inline(item, ' ')}," for item in items), "]"])


def _inline(value: Any, space: str) -> str:
    if isinstance(value, dict):
        pairs = [f"{_key(key)}{space}={space}{_inline(item, space)}" for key, item in value.items()]
        return "{" + space + f",{space}".join(pairs) + space + "}" if pairs else "{}"
    if isinstance(value, list):
        return "[" + f",{space}".join([_inline(item, space) for item in value]) + "]"
    return value.isoformat() if isinstance(value, datetime) else _scalar(value)


@lru_cache(maxsize=1024, typed=True)
def _scalar(value: object) -> str:
    return tomli_w.dumps({"x": value}).removeprefix("x = ").removesuffix("\n")


@lru_cache(maxsize=1024)
def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")
