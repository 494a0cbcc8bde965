"""Sentences for the log, built from typed parts so that the players' version can be made.

A sentence is a literal template with named parts: `"{who} takes {points} damage."`.

| A part that is          | The GM reads | The players read                      |
| text                    | it           | it                                    |
| a combatant, or several | the names    | the names that they have by then      |
| a number, or dice       | it           | nothing                               |
| `gm(…)`                 | it           | nothing                               |
| `party_only(who, …)`    | it           | all of it if `who` is of the party    |
| `phrase(…)`             | it           | each of its parts, by these rules     |
| `public(…)`             | it           | all of it                             |

`{points:+}` gives a number its sign, and `{roll:02}` pads it. Users' text is always a part, and
never the template.
"""

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import cache
from itertools import groupby
from string import Formatter
from typing import Literal, NamedTuple

from attrs import frozen

from tracker.dice.notation import Dice
from tracker.model.encounter import Combatant
from tracker.model.log import PublicText
from tracker.text import Number, figure, one_line, signed

_MOST_LISTED = 12


@frozen
class Phrase:
    template: str
    parts: Mapping[str, "Part"]
    shown_to_players: Literal["by type", "all", "nothing"] = "by type"


class Paragraphs(str):
    """Text whose line breaks are kept. In any other part they become spaces."""


Part = str | Number | Dice | Combatant | Phrase | Sequence[Combatant | Phrase]


def phrase(template: str, /, **parts: Part) -> Phrase:
    return Phrase(template, parts)


def gm(template: str, /, **parts: Part) -> Phrase:
    return Phrase(template, parts, "nothing")


def public(template: str, /, **parts: Part) -> Phrase:
    return Phrase(template, parts, "all")


def party_only(owner: Combatant, template: str, /, **parts: Part) -> Phrase:
    """The players may read the party's figures, and nobody else's."""
    return Phrase(template, parts, "all" if owner.in_party else "nothing")


class _Piece(NamedTuple):
    text: str
    public: bool
    combatant: int | None = None


@cache
def _parsed(template: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(template))


def _pieces(part: Part, spec: str, shown: str) -> Iterator[_Piece]:
    if isinstance(part, Phrase):
        if shown != "nothing" and part.shown_to_players != "by type":
            shown = part.shown_to_players
        for literal, name, inner_spec, _ in _parsed(part.template):
            yield _Piece(literal, shown != "nothing")
            if name is not None:
                yield from _pieces(part.parts[name], inner_spec or "", shown)
    elif isinstance(part, Paragraphs):
        yield _Piece("\n".join(map(one_line, part.splitlines())), shown != "nothing")
    elif isinstance(part, str):
        yield _Piece(one_line(part), shown != "nothing")
    elif isinstance(part, Combatant):
        yield _Piece(one_line(part.name), shown != "nothing", part.id)
    elif isinstance(part, int | float | Dice):
        yield _Piece(_figure_text(part, spec), shown == "all")
    else:
        yield from _list_pieces(part, shown)


def _figure_text(value: Number | Dice, spec: str) -> str:
    if isinstance(value, Dice):
        return value.signed() if spec == "+" else str(value)
    if spec == "+":
        return signed(value)
    return format(value, spec) if spec else figure(value)


def _list_pieces(items: Sequence[Combatant | Phrase], shown: str) -> Iterator[_Piece]:
    """`A, B and C`, as `text.listed` writes it."""
    if len(items) > _MOST_LISTED:
        items = [*items[:10], public("{count} more", count=len(items) - 10)]
    for index, item in enumerate(items):
        if index:
            yield _Piece(" and " if index == len(items) - 1 else ", ", shown != "nothing")
        yield from _pieces(item, "", shown)


class Purpose(Enum):
    STORY = auto()
    HINT = auto()  # Help for the GM. No export has it.
    UPKEEP = auto()  # An account of the fight leaves these three out.
    NEW_TURN = auto()
    NEW_ROUND = auto()


class Sentence(NamedTuple):
    pieces: list[_Piece]
    purpose: Purpose
    about: frozenset[int]
    secret: bool  # The players get none of it.

    @classmethod
    def of(cls, words: Phrase, purpose: Purpose, about: Sequence[int]) -> "Sentence":
        pieces = list(_pieces(words, "", "by type"))
        named = (piece.combatant for piece in pieces if piece.public and piece.combatant)
        return cls(
            pieces, purpose, frozenset([*about, *named]), words.shown_to_players == "nothing"
        )


class Narration:
    """All that one resolution has said, in order."""

    def __init__(self) -> None:
        self.sentences: list[Sentence] = []

    def text(self, leaving_out: Sequence[Purpose] = ()) -> str:
        told = (each for each in self.sentences if each.purpose not in leaving_out)
        return " ".join("".join(piece.text for piece in each.pieces) for each in told)

    def hints(self) -> str:
        return self.text([purpose for purpose in Purpose if purpose is not Purpose.HINT])

    def about(self) -> tuple[int, ...]:
        return tuple(sorted({who for s in self.sentences if not s.secret for who in s.about}))

    def public(self, leaving_out: Sequence[Purpose] = ()) -> PublicText:
        pieces: list[_Piece] = []
        for sentence in self.sentences:
            if not sentence.secret and sentence.purpose not in leaving_out:
                pieces += [*(piece for piece in sentence.pieces if piece.public), _Piece(" ", True)]
        parts: list[str | int] = []
        for is_name, run in groupby(pieces[:-1], key=lambda piece: piece.combatant is not None):
            if is_name:
                parts += (piece.combatant or 0 for piece in run)
            elif text := "".join(piece.text for piece in run):
                parts.append(text)
        return tuple(parts)
