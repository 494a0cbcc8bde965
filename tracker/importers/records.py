"""The records of a sheet's field, such as its attacks, each of which needs a name of its own."""

import re
from typing import Any

from tracker import limits
from tracker.importers import size_limits
from tracker.packs.fields import Field

Record = dict[str, Any]
# `2 claws` or `2x claw`, but not `2 handed sword`.
_SEVERAL = re.compile(r"(?P<times>[1-9][0-9]?)(?: ?[x×] | (?=.*s$))(?P<name>.+)", re.IGNORECASE)


def read(field: Field, cell: str) -> list[Record]:
    """From `Bite +4 1d6; 2 claws +4 1d4`, which is three attacks."""
    records = []
    for text in filter(None, map(_tidy, re.split(r"[;\n]", cell))):
        record = field.record(text)
        several = _SEVERAL.fullmatch(record["name"]) if field.name == "attacks" else None
        if several:
            records += [record | {"name": several["name"]}] * int(several["times"])
        else:
            records.append(record)
        size_limits.check_fields(len(records))
    return with_distinct_names(records)


def _tidy(text: str) -> str:
    """`Axe +4 (1d6 + 2)` as `Axe +4 1d6+2`."""
    text = re.sub(r"(?<=[0-9D]) ?([+−-]) (?=[0-9])", r"\1", " ".join(text.split()))
    return re.sub(r"\(([0-9]*d[0-9d+−-]*)\)", r"\1", text, flags=re.IGNORECASE)


def with_distinct_names(records: list[Record]) -> list[Record]:
    """A sheet keeps one record of each name, so a second Bite becomes `Bite 2`."""
    seen: dict[str, int] = {}
    renamed = []
    for record in records:
        name = " ".join(record["name"].split())[: limits.NAME - 10] or "Unnamed"
        times = seen[name.casefold()] = seen.get(name.casefold(), 0) + 1
        renamed.append(record | {"name": f"{name} {times}" if times > 1 else name})
    return renamed
