"""An encounter as it was prepared, found by taking back the changes in its log."""

from tracker.errors import Refused
from tracker.model.encounter import Encounter
from tracker.model.log import Change, latest_first
from tracker.storage import changes
from tracker.storage.saves.saved_log import SavedLog


def as_prepared(encounter: Encounter, log: SavedLog) -> Encounter:
    """As it stood just before round 1."""
    if not (encounter.round or encounter.over):
        return encounter
    prepared = (
        _rewound_checking_each_entry(encounter, log) if log.edited else _rewound(encounter, log)
    )
    if prepared is None:
        raise Refused(
            "entries are missing from the log, so how this fight stood before round 1 is not "
            "known: `saveas` copies it as it stands now"
        )
    return prepared


def _rewound(encounter: Encounter, log: SavedLog) -> Encounter | None:
    """Only the round is followed entry by entry. All the changes are then taken back at once."""
    since: list[Change] = []
    rewound = encounter  # Right only in its round, and in whether it is over.
    for changed in log.changes_latest_first():
        since += changed
        if of_the_round := [change for change in changed if change.path in ("round", "over")]:
            rewound = changes.apply(rewound, of_the_round, backwards=True)
        if not (rewound.round or rewound.over):
            return changes.apply(encounter, since, backwards=True)
    return None


def _rewound_checking_each_entry(encounter: Encounter, log: SavedLog) -> Encounter | None:
    """A log that was edited by hand is trusted only if it leads all the way back to nobody."""
    prepared = None
    for entry in (entry for entry in latest_first(log) if entry.happened):
        if not changes.is_as_left_by(encounter, entry.changes):
            return None
        encounter = changes.apply(encounter, entry.changes, backwards=True)
        if prepared is None and not encounter.round and not encounter.over:
            prepared = encounter
    return None if encounter.combatants else prepared
