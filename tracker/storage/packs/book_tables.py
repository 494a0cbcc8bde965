"""Writing the rows of one table into the GM's house pack, and leaving the rest of it as it is."""

import os
from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

import tomli_w
import tomlkit
from tomlkit.exceptions import TOMLKitError

from tracker import limits
from tracker.errors import Refused
from tracker.storage.files import disk
from tracker.storage.files.text_encoding import decode
from tracker.storage.files.toml_parsing import parse_toml
from tracker.storage.packs.pack_copy import toml_value
from tracker.storage.packs.pack_files import PackFiles

_COPIES = "pack-copies"
_TOP = """\
# The figures that you have typed in from the book. Every fight of this game plays by them.
# Delete this file to go back to the tracker's own.
"""


class Written(NamedTuple):
    """Enough to take one writing back."""

    path: Path
    before: bytes | None  # None where there was no file.
    after: bytes


def write(packs: PackFiles, pack: str, table: str, rows: Sequence[Mapping[str, Any]]) -> Written:
    """A bundled game gets a house pack of its own name, which then stands in its place."""
    path = packs.house().get(pack) or packs.folder / f"{pack}.toml"
    before = disk.read_bytes(path, limits.PACK_BYTES) if os.path.exists(path) else None
    head = tomli_w.dumps({"name": packs.pack(pack).title, "extends": pack})
    section = "groups" if table in packs.written(pack).get("groups", {}) else "tables"
    try:
        text = _with_rows(_TOP + head if before is None else decode(before), section, table, rows)
    except TOMLKitError as why:
        raise Refused(f"{path}: it cannot be changed from here ({why}): edit the file") from None
    taken = packs.read(path, instead=parse_toml(text)).pack.tables[table]
    if [row.stand_in for row in taken.rows] != [row["stand_in"] for row in rows]:
        raise Refused(f"{path}: it has another table of that name: edit the file")
    copy = packs.folder.with_name(_COPIES) / f"{path.stem}-{date.today():%Y%m%d}.toml"
    if before is not None and not os.path.exists(copy):
        disk.write_bytes(copy, before)
    disk.write_bytes(path, text.encode())
    packs.forget()
    return Written(path, before, text.encode())


def _with_rows(text: str, section: str, name: str, rows: Sequence[Mapping[str, Any]]) -> str:
    document = tomlkit.parse(text)
    if section not in document:
        document[section] = tomlkit.table(is_super_table=True)
    tables: Any = document[section]
    if name not in tables:
        tables[name] = {}
    is_ours = any(row["stand_in"] for row in rows)
    lines = [{k: v for k, v in row.items() if (k, v) != ("stand_in", is_ours)} for row in rows]
    for key in ("more", "rows"):
        tables[name].pop(key, None)
    tables[name]["stand_in"] = is_ours
    tables[name]["rows"] = tomlkit.array(
        "[\n" + "".join(f"  {toml_value(x)},\n" for x in lines) + "]"
    )
    return tomlkit.dumps(document)


def take_back(packs: PackFiles, written: Written) -> None:
    if disk.read_bytes(written.path, limits.PACK_BYTES) != written.after:
        raise Refused(f"{written.path} has been changed since, and is left as it is")
    if written.before is not None:
        disk.write_bytes(written.path, written.before)
    else:
        try:
            written.path.unlink()
        except OSError as error:
            raise Refused(f"{written.path}: {disk.reason(error)}") from None
    packs.forget()
