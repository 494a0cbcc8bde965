"""What an entry says: sentences, made of pieces that each know who may read them."""

from collections.abc import Iterable
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple


class Purpose(Enum):
    """What a sentence is for, which decides where it is told."""

    STORY = auto()
    CLASH = auto()  # Of an attack or a blast. The story words that anew, from the verdict.
    TWIST = auto()  # Such as a fumble. The story has it also where it sums up a clash.
    UPKEEP = auto()  # Such as a save, a timer or an override. The story leaves it out.
    NEW_TURN = auto()
    HINT = auto()  # Help for the GM. No export has it.


class Belonging(NamedTuple):
    """Words that name a combatant's weapon or action, which its disguise covers too."""

    owner: int
    words: str
    otherwise: str = ""  # What the players read while the owner is disguised.


class Piece(NamedTuple):
    text: str  # What the GM reads.
    # A number is a combatant's id, and stands for the name that they know it by now.
    for_the_players: str | int | Belonging = ""
    aside: bool = False  # Sums and deadlines, which the story leaves out.


class Sentence(NamedTuple):
    """The players read it while they know of all whom it concerns, and of its conditions."""

    pieces: tuple[Piece, ...]
    purpose: Purpose = Purpose.STORY
    about: tuple[int, ...] = ()  # Besides those whom it names.
    conditions: tuple[str, ...] = ()  # Those that it tells of.

    @classmethod
    def for_the_gm(cls, text: str, purpose: Purpose = Purpose.STORY) -> "Sentence":
        return cls((Piece(text),), purpose)

    @property
    def text(self) -> str:
        return "".join([piece.text for piece in self.pieces])

    @property
    def is_public(self) -> bool:
        return any(piece.for_the_players != "" for piece in self.pieces)

    @property
    def named(self) -> list[int]:
        """Those whom it names to the players."""
        return [x.for_the_players for x in self.pieces if isinstance(x.for_the_players, int)]

    @property
    def concerns(self) -> set[int]:
        return {*self.about, *self.named}


def text_of(sentences: Iterable[Sentence]) -> str:
    return " ".join(filter(None, [sentence.text for sentence in sentences]))


def merged(pieces: Iterable[Piece]) -> tuple[Piece, ...]:
    """With neighbours that everyone reads alike as one piece."""
    made: list[Piece] = []
    for kind, run in groupby((x for x in pieces if x.text or x.for_the_players), _kind_of):
        alike = list(run)
        if kind is None or len(alike) == 1:
            made += alike
        else:
            text = "".join([each.text for each in alike])
            players = "".join([str(each.for_the_players) for each in alike])
            made.append(Piece(text, players, alike[0].aside))
    return tuple(made)


def _kind_of(piece: Piece) -> tuple[bool, bool, bool] | None:
    """None for a name or a belonging, which stays by itself."""
    if not isinstance(piece.for_the_players, str):
        return None
    return bool(piece.text), bool(piece.for_the_players), piece.aside
