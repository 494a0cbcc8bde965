"""A game, and the games that one encounter can use."""

from collections.abc import Callable, Collection
from typing import ClassVar, NamedTuple

from tracker.dice.notation import Dice
from tracker.engine.game.aftermath import Aftermath
from tracker.engine.game.bestiary import Bestiary
from tracker.engine.game.choices import Choices
from tracker.engine.game.ground import Ground
from tracker.engine.game.score import Score
from tracker.engine.game.sheet_rules import SheetRules
from tracker.packs.pack import Action, Pack


class Game:
    """A pack, with the roles that read its sheets. A game with code names its own classes for them.

    One is made when its pack is first loaded, and it holds no state of any fight. All that changes
    a fight is in its `Play`, which is loaded only once something is played.
    """

    score_class: ClassVar[type[Score]] = Score
    sheets_class: ClassVar[type[SheetRules]] = SheetRules
    choices_class: ClassVar[type[Choices]] = Choices
    aftermath_class: ClassVar[type[Aftermath]] = Aftermath
    bestiary_class: ClassVar[type[Bestiary] | None] = None
    played_by: ClassVar[str] = ""  # The module whose `PLAY` is its own class of `Play`.

    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self.score = self.score_class(pack)
        self.sheets = self.sheets_class(pack)
        self.ground = Ground(self.score, self.sheets)
        self.choices = self.choices_class(self.score, self.sheets, self.ground)
        self.aftermath = self.aftermath_class(self.choices)
        self.bestiary = self.bestiary_class(self.score) if self.bestiary_class else None

    def free_dice(self, dice: Dice) -> Dice:
        """Dice as this game rolls them outside any action."""
        return dice


class GameAction(NamedTuple):
    game: Game
    action: Action

    @property
    def name(self) -> str:
        return f"{self.game.pack.name}.{self.action.name}"


class Games:
    """An encounter's own game, and a way to load those that it borrows from."""

    def __init__(
        self, own: Game, also_called: Collection[str], load: Callable[[str], Game]
    ) -> None:
        self.own, self._load = own, load
        self._own_names = {"", own.pack.name, own.pack.base, *also_called}

    def named(self, name: str) -> Game:
        """The encounter's own game answers for the packs that it extends."""
        return self.own if name in self._own_names else self._load(name)
