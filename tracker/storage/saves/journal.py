"""A file of records beside a save, for what is under way and has no log entry yet.

A record is one line of JSON, added at the end. That is quick enough for every key, and a kill can
cut off only the last line. Nothing here ever stops the tracker: the save itself is the record of
the fight.
"""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from tracker import limits
from tracker.storage.saves import copies


class Journal:
    def __init__(self, save: Path) -> None:
        self._path = copies.beside(save, "unfinished")

    def add(self, *records: dict[str, Any]) -> None:
        with suppress(OSError), self._path.open("a", encoding="ascii") as file:
            file.write("".join(f"\n{json.dumps(record)}" for record in records))

    def read(self) -> list[Any]:
        records = []
        with suppress(OSError), self._path.open("rb") as file:
            for line in file.read(limits.FILE_BYTES).splitlines():
                with suppress(ValueError, RecursionError):
                    records.append(json.loads(line))
        return records

    def clear(self) -> None:
        with suppress(OSError):
            self._path.unlink()
