"""Undo and redo, by what the entries changed. No rule is run."""

from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve

from tracker.errors import Refused
from tracker.model.encounter import Encounter
from tracker.model.log import Entry, Log, index_of
from tracker.storage import changes
from tracker.storage.saves.saved_log import SavedLog


class Reversal(NamedTuple):
    """An undo or a redo that has been worked out, and not yet done."""

    encounter: Encounter
    entry: Entry  # As it is to be marked.
    rewritten: tuple[Entry, ...]  # For a correction: the versions that come back into force.


def redoable(log: SavedLog) -> Iterator[int]:
    """The places of the entries that can be redone, in the order that they would be."""
    return (index for index in range(log.standing, len(log)) if log[index].can_redo)


def undo(encounter: Encounter, log: SavedLog) -> Reversal:
    if not log.standing:
        raise Refused("there is nothing to undo")
    entry = log[log.standing - 1]
    before = changes.apply(encounter, entry.changes, backwards=True)
    return _swapping_versions(log, before, evolve(entry, undone=True, can_redo=True))


def redo(encounter: Encounter, log: SavedLog) -> Reversal:
    if (index := next(redoable(log), None)) is None:
        raise Refused("there is nothing to redo")
    entry = evolve(log[index], undone=False, can_redo=False)
    return _swapping_versions(log, changes.apply(encounter, entry.changes), entry)


def _swapping_versions(log: Log, encounter: Encounter, entry: Entry) -> Reversal:
    """A correction always holds the versions of its entries that the log does not."""
    in_force = tuple(log[index_of(log, other.id)] for other in entry.other_versions)
    return Reversal(encounter, evolve(entry, other_versions=in_force), entry.other_versions)
