"""JSON text as values, within the limits."""

import json
import re
from typing import Any, NamedTuple

from tracker import limits
from tracker.errors import Refused, quoted
from tracker.importers import size_limits
from tracker.importers.json_values import JsonObject
from tracker.storage.files.toml_parsing import check_nesting

_SPACE = re.compile(r"(?:[\s\ufeff]++|//.*+)*+")


class Located(NamedTuple):
    """A JSON value, with its place in the file."""

    value: object
    where: str = ""  # As messages name it. Empty in a file that is a single document.
    in_series: bool = False  # The file holds several documents, usually one to a line.


def documents_in(text: str) -> list[Located]:
    """The top-level values in the text: usually one, but JSON Lines has many."""
    size_limits.check_values(sum(map(text.count, ",[{")))
    decoder = json.JSONDecoder(
        object_pairs_hook=_object_without_conflicts, parse_constant=_read_constant
    )
    documents: list[Located] = []
    start, end, line = 0, 0, 1
    try:
        while (space := _SPACE.match(text, end)) and space.end() < len(text):
            line += text.count("\n", start, space.end())
            start = space.end()
            value, end = decoder.raw_decode(text, start)
            check_nesting(value)
            documents.append(Located(value, where=f"line {line}", in_series=True))
            size_limits.check_roster(len(documents))
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise Refused(
            f"line {error.lineno}, character {error.colno}: "
            f"not valid JSON: {cause[:1].lower()}{cause[1:]}"
        ) from None
    except RecursionError:
        raise Refused(f"nested more than {limits.NESTING} deep") from None
    except ValueError:
        raise Refused(f"a number is at most {limits.NUMBER:,}") from None
    return [Located(documents[0].value)] if len(documents) == 1 else documents


def _object_without_conflicts(pairs: list[tuple[str, Any]]) -> JsonObject:
    tree = dict(pairs)
    if len(tree) < len(pairs):
        for key, value in pairs:
            if tree[key] != value:
                raise Refused(f"{quoted(key)} is both {quoted(value)} and {quoted(tree[key])}")
    return tree


def _read_constant(word: str) -> str | None:
    return None if word == "NaN" else word
