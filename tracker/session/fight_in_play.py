"""Which fight the players' page shows, whichever one the GM has open."""

from tracker.model.encounter import Encounter
from tracker.session.open_encounter import OpenEncounter, Update
from tracker.storage.saves_folder.next_save import Trail


def _is_running(encounter: Encounter) -> bool:
    return bool(encounter.round) and not encounter.over


class FightInPlay:
    """It lasts as long as sharing does. Opening, reading or editing another fight moves nothing."""

    def __init__(self, session: OpenEncounter) -> None:
        self._trail: Trail | None = None
        self._is_running = False
        self.move_to(session)

    def move_to(self, session: OpenEncounter) -> None:
        if session.path:
            self._trail, self._is_running = Trail(session.path), _is_running(session.encounter)

    def is_open_in(self, session: OpenEncounter) -> bool:
        """Also once it has been renamed, or is saved elsewhere."""
        return self._trail is not None and session.path == self._trail.follow()

    def initiative_is_asked(self, session: OpenEncounter) -> None:
        """For a fight that is about to begin. The phones must be there to be asked."""
        if not self._is_running:
            self.move_to(session)

    def follow(self, session: OpenEncounter, update: Update) -> None:
        """It moves where the party arrives, where round 1 begins, and where play is taken up."""
        before, after = update.before, update.after
        if update.another_save:
            moves = after.party_from == before.title
        elif update.entry is None or update.entry.undone:
            moves = False
        else:
            turn_passes = after.turn not in (None, before.turn)
            takes_over = not (before.round and self._is_running)
            moves = update.entry.kind == "party" or (turn_passes and takes_over)
        if moves:
            self.move_to(session)
        elif self.is_open_in(session):
            self._is_running = _is_running(after)
