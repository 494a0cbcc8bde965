"""The folders of one run of the program, and one state of an encounter within it."""

from collections.abc import Callable
from datetime import datetime
from functools import cached_property
from pathlib import Path
from random import Random
from typing import NamedTuple

from attrs import define, field

from tracker.engine.game.game import Game, Games
from tracker.model.encounter import Combatant, Encounter
from tracker.storage import places
from tracker.storage.files import disk
from tracker.storage.library.index import Library
from tracker.storage.packs.pack_files import PackFiles


def _now() -> str:
    return datetime.now().isoformat(timespec="seconds")


@define(slots=False, eq=False, repr=False)
class Environment:
    """The folders, dice and clock of one run of the program. Tests bring their own."""

    home: Path
    saves: Path
    random: Random = field(factory=Random)
    clock: Callable[[], str] = _now

    @cached_property
    def packs(self) -> PackFiles:
        return PackFiles(self.home)


class Scope(NamedTuple):
    """One state of an encounter, with its rules and its library. Names are read against this."""

    environment: Environment
    encounter: Encounter
    games: Games
    library: Library
    subjects: tuple[Combatant, ...] = ()  # Those whom a prompt on the screen is about.

    @property
    def game(self) -> Game:
        return self.games.own

    @property
    def saves_folder(self) -> Path:
        """Where a save that is given by name is: in this one's campaign, if it has one."""
        return self.library.campaign or self.environment.saves

    def at(self, encounter: Encounter) -> "Scope":
        """For another state of the same encounter, which may be under other rules."""
        if encounter.rules == self.encounter.rules:
            return self._replace(encounter=encounter)
        return scope_for(self.environment, encounter, self.library.campaign)[0]

    def new_save(self, name: str) -> Path:
        """A name goes beside this save, while `Fen/crypt` goes in the campaign Fen."""
        anywhere = places.new_save(self.environment.saves, name)
        is_a_bare_name = anywhere.parent == self.environment.saves and not disk.is_toml(name)
        return places.new_save(self.saves_folder, name) if is_a_bare_name else anywhere


def scope_for(
    environment: Environment, encounter: Encounter, campaign: Path | None = None
) -> tuple[Scope, str]:
    """With a notice, where the encounter's own pack cannot be used."""
    game, notice = environment.packs.for_save(encounter.rules, encounter.base)
    games = Games(game, [encounter.rules], environment.packs.game)
    library = Library(environment.home, game.pack, campaign=campaign)
    return Scope(environment, encounter, games, library), notice
