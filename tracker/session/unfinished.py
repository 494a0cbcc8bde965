"""An action or a form that is half done, kept on disk so that no quit or kill loses it."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from attrs import evolve

from tracker import limits
from tracker.errors import Refused
from tracker.model.log import index_of, next_id
from tracker.model.request import Asking, Pace, Request
from tracker.session.open_encounter import OpenEncounter
from tracker.storage.codec import from_plain, read, to_plain
from tracker.storage.saves import copies


class Unfinished(NamedTuple):
    steps: Sequence[Request]  # The last is the present one, and Backspace goes to the others.
    pace: Pace = Pace.STEP_BY_STEP
    typed: str = ""  # At the present step, and not yet entered.
    amends: int | None = None  # The id of the entry that it is to replace.
    dropped: bool = False  # By Esc, which can still be taken back.
    cell: str | None = None  # For a sheet's form: the key of the cell under the cursor.
    outdated: bool = False  # The fight has moved on since, by `tracker do`.


class _Journal:
    """A file beside the save, to whose end each record is added as one line of JSON.

    That is quick enough for every key, and a kill can cut off only the last line. Nothing here ever
    stops the tracker: the save itself is the record of the fight.
    """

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


class UnfinishedRecord:
    """Follows the builder of one save, and writes down only the steps that are new."""

    def __init__(self, session: OpenEncounter) -> None:
        self._session, self.path = session, session.path
        self._journal = _Journal(self.path) if self.path else None
        self._kept: Unfinished | None = None
        self._holds_an_older_one = False  # From the last run of the tracker.

    def keep(self, action: Unfinished | None) -> None:
        kept, self._kept = self._kept, action
        if self._journal is None or (action == kept and not self._holds_an_older_one):
            return
        self._holds_an_older_one = False
        self._session.finish_saving()  # The dice stay in the journal until their entry is on disk.
        if action is None or kept is None:
            self._journal.clear()
        if action is not None:
            same = _steps_in_common(kept.steps if kept else (), action.steps)
            first = min(same, len(action.steps) - 1)
            depths = range(first, len(action.steps))
            self._journal.add(*(self._record(action, depth) for depth in depths))

    def _record(self, action: Unfinished, depth: int) -> dict[str, Any]:
        request = action.steps[depth]
        return {
            "depth": depth,
            "request": to_plain(request),
            "accepted": sorted(request.draft.accepted),
            "typed_rolls": request.draft.typed_rolls,
            "asking": request.draft.asking._asdict(),
            "pace": action.pace.name,
            "typed": action.typed,
            "amends": action.amends,
            "dropped": action.dropped,
            "cell": action.cell,
            "moment": self._moment(),
        }

    def _moment(self) -> list[int | None]:
        encounter = self._session.encounter
        return [next_id(self._session.log), encounter.round, encounter.turn]

    def recover(self) -> Unfinished | None:
        """What the last run of the tracker left. A journal that cannot be read holds nothing."""
        records = self._journal.read() if self._journal else []
        self._holds_an_older_one = bool(records)
        try:
            return self._read(records)
        except (Refused, LookupError, TypeError, ValueError, AttributeError):
            return None

    def _read(self, records: list[Any]) -> Unfinished | None:
        steps: list[Request] = []
        for record in records:
            request = from_plain(Request, record["request"])
            draft = evolve(
                request.draft,
                accepted=frozenset(read(tuple[str, ...], record["accepted"], "")),
                typed_rolls=read(tuple[str, ...], record["typed_rolls"], ""),
                asking=Asking(**{k: v for k, v in record["asking"].items() if k in Asking._fields}),
            )
            steps[record["depth"] :] = [request.with_draft(draft)]
        if not steps or self._was_logged(steps[-1], records[-1]):
            return None
        last = records[-1]
        return Unfinished(
            steps,
            pace=Pace[last["pace"]],
            typed=str(last["typed"]),
            amends=None if last["amends"] is None else int(last["amends"]),
            dropped=bool(last["dropped"]),
            cell=None if last.get("cell") is None else str(last["cell"]),
            outdated=last["moment"] != self._moment(),
        )

    def _was_logged(self, request: Request, record: dict[str, Any]) -> bool:
        """The tracker may have been killed after saving the entry, and before clearing this."""
        log, (entry_id, *_) = self._session.log, record["moment"]
        if entry_id >= next_id(log):
            return False
        entry = log[index_of(log, entry_id)]
        if record["amends"] is not None:
            return bool(entry.corrects == record["amends"])
        logged = entry.request
        if logged is None or logged.unattended:
            return False
        return (logged.command, logged.arguments) == (request.command, request.arguments)


def _steps_in_common(one: Sequence[Request], other: Sequence[Request]) -> int:
    differing = (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a is not b)
    return next(differing, min(len(one), len(other)))
