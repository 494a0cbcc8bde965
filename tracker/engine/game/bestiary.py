"""What a game with stat blocks has to look up, and to say of a whole fight."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from tracker.engine.game.score import Score
from tracker.model.encounter import Encounter


class Article(NamedTuple):
    """A condition, a trait, a spell or a whole stat block, to be read."""

    title: str
    gist: str = ""
    paragraphs: Sequence[tuple[str, str]] = ()  # Each with the words that lead it, if any.

    @property
    def text(self) -> str:
        lines = (f"{lead} {text}".strip() for lead, text in self.paragraphs)
        return "\n".join(filter(None, (self.title, self.gist, *lines)))


class Bestiary(ABC):
    """The role of a game whose creatures have stat blocks. Other games have none."""

    def __init__(self, score: Score) -> None:
        self.pack, self.score = score.pack, score

    @abstractmethod
    def creatures(self) -> list[dict[str, Any]]:
        """Library entries that come with the game, beside those in its `creatures.toml`."""

    @abstractmethod
    def tags_of(self, entry: Mapping[str, Any]) -> Collection[str]:
        """Words, other than its name, by which a library entry is found. The chief come first."""

    @abstractmethod
    def stat_block(self, entry: Mapping[str, Any]) -> Article:
        """A library entry, to be read before it is added."""

    @abstractmethod
    def articles(self) -> list[Article]:
        """All that can be looked up, apart from conditions and what is on the sheets."""

    @abstractmethod
    def difficulty(self, encounter: Encounter) -> dict[str, Any]:
        """How hard the fight is, as `show --json` gives it."""

    @abstractmethod
    def budgets(self, encounter: Encounter) -> list[str]:
        """How the game's own method rates the fight, and then the limit of each rating."""

    @abstractmethod
    def about_the_fight(self, encounter: Encounter) -> str:
        """A few words for the GM while it is being prepared."""
