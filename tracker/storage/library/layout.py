"""Changing one entry in the text of a library file, with the GM's comments and layout kept."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT

from tracker.errors import Refused
from tracker.storage.files.toml_parsing import parse_toml

_HEADING = re.compile(r"^[ \t]*\[\[[ \t]*(?P<kind>creature|party)[ \t]*\]\]", re.MULTILINE)


def with_entry(text: str, kind: str, index: int, entry: Mapping[str, Any]) -> str:
    """`text`, with the creature or party at `index` changed into `entry`."""
    expected = parse_toml(text)
    expected[kind][index] = dict(entry)
    # tomlkit can garble an unusual layout, so a result counts only if it parses as expected.
    for change in (_change_in_block, _change_in_document):
        with suppress(TOMLKitError, Refused, LookupError):
            changed = change(text, kind, index, entry)
            if parse_toml(changed) == expected:
                return changed
    raise Refused("its layout cannot be changed safely: edit it by hand")


def _change_in_block(text: str, kind: str, index: int, entry: Mapping[str, Any]) -> str:
    """Give tomlkit only the entry's own lines: it is slow, and reorders creatures and parties."""
    headings = list(_HEADING.finditer(text))
    start = [found.start() for found in headings if found["kind"] == kind][index]
    end = next((found.start() for found in headings if found.start() > start), len(text))
    lines = text[start:end].splitlines(keepends=True)
    # Comments at the end of a block belong to the next entry.
    while _is_blank_or_comment(lines[-1]):
        lines.pop()
    block = "".join(lines)
    changed = _change_in_document(block.removesuffix("\n") + "\n", kind, 0, entry)
    return text[:start] + changed + text[start + len(block) :]


def _is_blank_or_comment(line: str) -> bool:
    return not line.strip() or line.lstrip().startswith("#")


def _change_in_document(text: str, kind: str, index: int, entry: Mapping[str, Any]) -> str:
    document: Any = tomlkit.parse(text)
    _change_table(document[kind][index], entry)
    return tomlkit.dumps(document)


def _change_table(table: Any, wanted: Mapping[str, Any]) -> None:
    present = table.unwrap()
    for key in present.keys() - wanted.keys():
        del table[key]
    for key, value in wanted.items():
        if present.get(key) == value:
            continue
        if isinstance(value, list) and isinstance(present.get(key), list):
            _change_list(table[key], value)
        else:
            table[key] = _inline(value)


def _change_list(array: Any, wanted: list[Any]) -> None:
    """Items that remain are changed in place, so that the comments around them are kept."""
    identities = [_identity(item) for item in wanted]
    for index, item in reversed(list(enumerate(array.unwrap()))):
        if _identity(item) not in identities:
            del array[index]
    for index, item in enumerate(wanted):
        present = array.unwrap()
        if index == len(present) or _identity(present[index]) != identities[index]:
            array.insert(index, item if isinstance(array, AoT) else _inline(item))
        elif isinstance(item, dict) and isinstance(present[index], dict):
            _change_table(array[index], item)
        elif present[index] != item:
            array[index] = _inline(item)
    while len(array) > len(wanted):
        del array[len(array) - 1]


def _identity(item: Any) -> Any:
    return item.get("name") if isinstance(item, dict) else item


def _inline(value: Any) -> Any:
    """For tomlkit. Tables become `{ … }`, which may stand anywhere among an entry's keys."""
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(item) for key, item in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    return value
