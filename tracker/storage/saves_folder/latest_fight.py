"""Which fight a party was in last. A file's time says only when it was last written."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from tracker.errors import Refused
from tracker.model.encounter import Encounter
from tracker.model.log import Entry, Log, latest_first
from tracker.storage import changes
from tracker.storage.saves import savefile
from tracker.storage.saves.saved_log import SavedLog
from tracker.storage.saves_folder import listing
from tracker.storage.saves_folder.listing import Listed

_AFTER_A_FIGHT = ("rest", "heal", "damage")


class LastPlay(NamedTuple):
    """How far play has gone in a save. The later sorts higher, also of two saves of one fight."""

    time: str
    last_change_to_the_party: int  # The id of that entry.


class _Fight(NamedTuple):
    save: Listed
    last_play: LastPlay
    titles: set[str]  # All that it has had.
    party_from: str


def last_play(encounter: Encounter, log: Log) -> LastPlay | None:
    """Play is passing the turn, or resting, healing or hurting the party. Tidying up is not."""
    party, last_change = {who.id for who in encounter.party}, 0
    for entry in (entry for entry in latest_first(log) if entry.happened):
        changed = filter(None, map(changes.combatant_of, entry.changes))
        changes_the_party = any(who in party for who, _ in changed)
        last_change = last_change or (entry.id if changes_the_party else 0)
        if _passes_the_turn(entry) or (changes_the_party and entry.kind in _AFTER_A_FIGHT):
            return LastPlay(entry.time, max(last_change, entry.id))
    return None


def _passes_the_turn(entry: Entry) -> bool:
    return any(change.path in ("turn", "round") and change.now for change in entry.changes)


def earlier_titles(log: SavedLog, after: int = 0) -> list[str]:
    """Each title that an entry after the one with this id replaced, in order."""
    entries = (log[place] for place in log.holding('"title"'))
    later = (change for entry in entries if entry.id > after for change in entry.changes)
    return [str(change.was) for change in later if change.path == "title"]


def latest_fight(path: Path | None, prepared: Encounter) -> Listed | None:
    """Of those of the same game, in the folder of the save at `path`."""
    fights: list[_Fight] = []
    for save in listing.in_folder(path.parent) if path else []:
        written = datetime.fromtimestamp(save.changed).isoformat(timespec="seconds")
        if any(written < fight.last_play.time for fight in fights):
            break  # It was not played after it was written, and the rest were written earlier.
        is_alike = (save.rules, save.demo) == (prepared.rules, prepared.demo)
        if is_alike and save.party and save.path != path and (fight := _read(save, written)):
            fights.append(fight)

    def lateness(fight: _Fight) -> tuple[str, bool, LastPlay]:
        """The clock counts only seconds, but a fight knows where its party came from."""
        is_left = any(other.party_from in fight.titles for other in fights if other is not fight)
        return fight.last_play.time, not is_left, fight.last_play

    return max(fights, key=lateness).save if fights else None


def _read(save: Listed, written: str) -> _Fight | None:
    """None for one that has not been played. A damaged one counts, lest an older be taken."""
    unknown = None if save.stage == "prepared" else LastPlay(written, 0)
    with suppress(Refused):
        encounter, log = savefile.load(save.path)
        if not (encounter.round or encounter.over or encounter.party_from):
            return None
        play = last_play(encounter, log)
        if play is None and unknown and len(log):
            play = LastPlay(log[0].time, 0)
        titles = {encounter.title, *earlier_titles(log)}
        if play:
            return _Fight(save, play, titles, encounter.party_from)
    return _Fight(save, unknown, {save.title}, "") if unknown else None
