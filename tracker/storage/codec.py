"""Between the model and the plain data of a TOML file, strictly.

`"false"` is no flag, 3.9 is no whole number, and a misspelt key is an error that names its place.
"""

from collections.abc import Callable
from functools import cache, partial
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin, get_type_hints

import attrs

from tracker import limits
from tracker.errors import Refused, quoted, unknown
from tracker.storage.saved_keys import NEVER_SAVED, SAVED_KEYS

T = TypeVar("T")
Reader = Callable[[Any], Any]

_REQUIRED = object()
_WORDS = {str: "text", int: "a whole number", float: "a number", bool: "true or false"}


class SavedField(NamedTuple):
    name: str  # In the model.
    hint: Any
    default: Any


@cache
def saved_fields(kind: type) -> dict[str, SavedField]:
    """The fields of one of the model's classes, by saved key, in the order of the class."""
    keys = {name: key for key, name in SAVED_KEYS[kind].items()}
    hints = get_type_hints(kind)
    return {
        keys[name]: SavedField(name, hints[name], default)
        for name, default in _defaults(kind).items()
        if name not in NEVER_SAVED.get(kind, ())
    }


def _defaults(kind: Any) -> dict[str, Any]:
    if not attrs.has(kind):
        return {name: kind._field_defaults.get(name, _REQUIRED) for name in kind._fields}
    return {field.name: _attrs_default(field.default) for field in attrs.fields(kind)}


def _attrs_default(default: Any) -> Any:
    if default is attrs.NOTHING:
        return _REQUIRED
    return default.factory() if hasattr(default, "factory") else default


def to_plain(value: Any) -> Any:
    """Tables, lists and scalars. Fields at their defaults are left out."""
    kind: type = type(value)
    if kind in _WORDS:
        return value
    if kind in SAVED_KEYS:
        return {
            key: to_plain(item)
            for key, field in saved_fields(kind).items()
            if (item := getattr(value, field.name)) != field.default
        }
    if isinstance(value, dict):
        return {key: to_plain(item) for key, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return [to_plain(item) for item in value]
    return value


def from_plain(kind: type[T], data: object, where: str = "") -> T:
    result: T = read(kind, data, where)
    return result


def read(hint: Any, data: Any, where: str) -> Any:
    """`data` as a value of the type `hint`. `where` names its place, for a message."""
    return data if hint is str is type(data) else _read_with(_reader(hint), data, where)


def read_fields(kind: type, table: dict[str, Any], where: str, is_whole: bool) -> dict[str, Any]:
    """The arguments for a class. A table that is not whole may lack required ones."""
    values: dict[str, Any] = _read_with(partial(_fields, kind, is_whole=is_whole), table, where)
    return values


def _read_with(reader: Reader, data: Any, where: str) -> Any:
    try:
        return reader(data)
    except _Misfit as misfit:
        place = (where + misfit.place).removeprefix("" if where else ".")
        raise Refused(f"{place}: {misfit}" if place else str(misfit)) from None


class _Misfit(Exception):
    """Data of the wrong shape. Each table and list around it adds a step to its place."""

    place = ""

    def inside(self, step: str) -> "_Misfit":
        self.place = step + self.place
        return self


@cache
def _reader(hint: Any) -> Reader:
    """A type is looked into once, and not for each value."""
    origin, parts = get_origin(hint), get_args(hint)
    if hint is Any:
        return _anything
    if hint in _WORDS:
        return partial(_scalar, hint)
    if hint in SAVED_KEYS:
        return partial(_record, hint)
    if origin in (UnionType, Union):
        readers = {part: _reader(part) for part in parts if part is not NoneType}
        *_, otherwise = readers.values()
        return lambda data: readers.get(type(data), otherwise)(data)
    if origin is Literal:
        return partial(_one_of, parts)
    if origin is tuple:
        return partial(_list, _reader(parts[0]))
    return partial(_table, _reader(parts[1]))


def _scalar(kind: type, data: Any) -> Any:
    if type(data) is not kind and not (kind is float and type(data) is int):
        raise _wrong(_WORDS[kind], data)
    return data if kind is str else _anything(data)


def _one_of(choices: tuple[str, ...], data: Any) -> Any:
    if data not in choices:
        raise _wrong("one of " + ", ".join(choices), data)
    return data


def _list(read_item: Reader, data: Any) -> tuple[Any, ...]:
    if not isinstance(data, list):
        raise _wrong("a list", data)
    items: list[Any] = []
    for item in data:
        try:
            items.append(read_item(item))
        except _Misfit as misfit:
            name = item.get("name") if isinstance(item, dict) else None
            label = quoted(name) if isinstance(name, str) else len(items) + 1
            raise misfit.inside(f"[{label}]") from None
    return tuple(items)


def _table(read_value: Reader, data: Any) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise _wrong("a table", data)
    table = {}
    for key, value in data.items():
        try:
            table[key] = read_value(value)
        except _Misfit as misfit:
            raise misfit.inside(f".{key}") from None
    return table


@cache
def _layout(kind: type) -> tuple[dict[str, tuple[str, Any, Reader]], list[str]]:
    """The name, type and reader of each field by its saved key, and the keys that are required."""
    fields = saved_fields(kind)
    readers = {key: (field.name, field.hint, _reader(field.hint)) for key, field in fields.items()}
    return readers, [key for key, field in fields.items() if field.default is _REQUIRED]


def _record(kind: type, data: Any) -> Any:
    if not isinstance(data, dict):
        raise _wrong("a table", data)
    return kind(**_fields(kind, data))


def _fields(kind: type, data: dict[str, Any], is_whole: bool = True) -> dict[str, Any]:
    readers, required = _layout(kind)
    if not data.keys() <= readers.keys():
        raise _Misfit(unknown("key", next(key for key in data if key not in readers), readers))
    for key in required if is_whole else ():
        if key not in data:
            raise _Misfit(f"the key '{key}' is missing")
    values = {}
    for key, value in data.items():
        name, hint, read_value = readers[key]
        try:
            values[name] = value if hint is str is type(value) else read_value(value)
        except _Misfit as misfit:
            raise misfit.inside(f".{key}") from None
    return values


def _anything(data: Any) -> Any:
    kind = type(data)
    if kind is int or kind is float:
        if not abs(data) <= limits.NUMBER:
            raise _wrong(f"a number within {limits.NUMBER:,}", data)
    elif isinstance(data, dict):
        return _table(_anything, data)
    elif isinstance(data, list):
        return [_anything(item) for item in data]
    elif kind not in _WORDS:
        raise _wrong("text in quotes, a number, true or false", data)
    return data


def _wrong(wanted: str, data: object) -> _Misfit:
    found = "a table" if isinstance(data, dict) else "a list" if isinstance(data, list) else None
    return _Misfit(f"expected {wanted}, not {found or quoted(data)}")
