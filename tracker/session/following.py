"""Following a save from outside, as the players' view does. Nothing is written."""

from pathlib import Path

from tracker.commands.scope import Environment
from tracker.errors import Refused
from tracker.storage.files.disk import Stamp, stamp
from tracker.storage.saves import store
from tracker.storage.saves.savefile import Damaged
from tracker.storage.saves_folder.next_save import Trail
from tracker.views.for_players import players
from tracker.views.for_players.players import PlayersView


class Follower:
    """`tracker watch` makes one. It goes on to the next save when the party or the fight does."""

    def __init__(self, environment: Environment, path: Path) -> None:
        self.environment, self.path = environment, path
        self.view = PlayersView()
        self._seen: Stamp | None = None
        self._trail = Trail(path)
        self.read_again()

    def read_again(self) -> bool:
        """True if there is something new to show."""
        self.path = self._trail.follow()
        seen, shown = stamp(self.path), self.view
        if seen == self._seen:
            return False
        # What is wrong with a save is for the GM's eyes. The last good view stays.
        try:
            encounter, entries = store.read(self.path, self.environment.packs.pack)
            game, _ = self.environment.packs.for_save(encounter.rules, encounter.base)
            self.view = players.view(encounter, game, entries)
        except Damaged:
            pass
        except Refused:
            return False  # Windows refuses a read during a rename, so it is tried again.
        self._seen = seen
        return self.view != shown
