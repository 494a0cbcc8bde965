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

from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import cache
from itertools import groupby
from string import Formatter
from typing import Literal, NamedTuple

from attrs import frozen

from tracker.dice.notation import Dice
from tracker.model.encounter import Combatant
from tracker.model.log import PublicSentence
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


IsHidden = Callable[[int], bool]  # Of a combatant's id.


class _Piece(NamedTuple):
    for_the_gm: str
    for_the_players: str | int


@cache
def _parsed(template: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(template))


def _pieces(part: Part, spec: str, shown: str, is_hidden: IsHidden) -> Iterator[_Piece]:
    if isinstance(part, Phrase):
        if shown != "nothing" and part.shown_to_players != "by type":
            shown = part.shown_to_players
        for literal, name, inner_spec, _ in _parsed(part.template):
            yield _Piece(literal, "" if shown == "nothing" else literal)
            if name is not None:
                yield from _pieces(part.parts[name], inner_spec or "", shown, is_hidden)
    elif isinstance(part, int | float | Dice):
        text = _figure_text(part, spec)
        yield _Piece(text, text if shown == "all" else "")
    elif isinstance(part, str | Combatant):
        piece = _words(part)
        yield _Piece(piece.for_the_gm, "") if shown == "nothing" else piece
    else:
        yield from _list_pieces(part, shown, is_hidden)


def _words(part: str | Combatant) -> _Piece:
    if isinstance(part, Combatant):
        return _Piece(one_line(part.name), part.id)
    lines = part.splitlines() if isinstance(part, Paragraphs) else [part]
    text = "\n".join(map(one_line, lines))
    return _Piece(text, text)


def _figure_text(value: Number | Dice, spec: str) -> str:
    if isinstance(value, Dice):
        return value.signed() if spec == "+" else str(value)
    if spec == "+":
        return signed(value)
    return format(value, spec) if spec else figure(value)


def _list_pieces(
    items: Sequence[Combatant | Phrase], shown: str, is_hidden: IsHidden
) -> Iterator[_Piece]:
    """The players' list passes over the hidden, unless that leaves nobody."""
    each_item = [list(_pieces(item, "", shown, is_hidden)) for item in items]
    in_view = [pieces for pieces in each_item if not any(map(is_hidden, _named_in(pieces)))]
    yield from (_Piece(piece.for_the_gm, "") for piece in _listed(each_item))
    if shown != "nothing":
        yield from (_Piece("", piece.for_the_players) for piece in _listed(in_view or each_item))


def _listed(items: list[list[_Piece]]) -> Iterator[_Piece]:
    """`A, B and C`, as `text.listed` writes it."""
    if len(items) > _MOST_LISTED:
        items = [*items[:10], [_words(f"{len(items) - 10} more")]]
    for index, pieces in enumerate(items):
        if index:
            yield _words(" and " if index == len(items) - 1 else ", ")
        yield from pieces


def _named_in(pieces: list[_Piece]) -> list[int]:
    return [piece.for_the_players for piece in pieces if isinstance(piece.for_the_players, int)]


class Purpose(Enum):
    STORY = auto()
    HINT = auto()  # Help for the GM. No export has it.
    UPKEEP = auto()  # An account of the fight leaves these three out.
    NEW_TURN = auto()
    NEW_ROUND = auto()


NOT_IN_AN_ACCOUNT = (Purpose.HINT, Purpose.UPKEEP, Purpose.NEW_TURN, Purpose.NEW_ROUND)


class Sentence(NamedTuple):
    pieces: list[_Piece]
    purpose: Purpose
    about: frozenset[int]  # Besides those whom it names.
    secret: bool  # The players get none of it.

    @classmethod
    def of(
        cls, words: Phrase, purpose: Purpose, about: Sequence[int], is_hidden: IsHidden
    ) -> "Sentence":
        pieces = list(_pieces(words, "", "by type", is_hidden))
        named = _named_in(pieces)
        # The players see whose turn it is. In their log, a turn that was left out would be noticed.
        secret = words.shown_to_players == "nothing" or purpose is Purpose.NEW_TURN
        secret = secret or any(map(is_hidden, (*about, *named)))
        return cls(pieces, purpose, frozenset(about).difference(named), secret)

    @property
    def text(self) -> str:
        return "".join(piece.for_the_gm for piece in self.pieces)


class Narration:
    """All that one resolution has said, in order."""

    def __init__(self) -> None:
        self.sentences: list[Sentence] = []

    def text(self, leaving_out: Sequence[Purpose] = ()) -> str:
        return " ".join(each.text for each in self.sentences if each.purpose not in leaving_out)

    def hints(self) -> str:
        return self.text([purpose for purpose in Purpose if purpose is not Purpose.HINT])

    def for_the_players(self, all_is_upkeep: bool) -> tuple[PublicSentence, ...]:
        """A cause, such as `Burning:`, is one sentence with what follows, and is hidden with it."""
        told: list[Sentence] = []
        for sentence in (each for each in self.sentences if not each.secret):
            if told and told[-1].text.endswith(":"):
                cause = told.pop()
                pieces = [*cause.pieces, _words(" "), *sentence.pieces]
                sentence = sentence._replace(pieces=pieces, about=cause.about | sentence.about)
            told.append(sentence)
        return tuple(
            PublicSentence(
                parts=tuple(_public_parts(each.pieces)),
                about=tuple(sorted(each.about.difference(_named_in(each.pieces)))),
                upkeep=all_is_upkeep or each.purpose in NOT_IN_AN_ACCOUNT,
            )
            for each in told
        )


def _public_parts(pieces: list[_Piece]) -> Iterator[str | int]:
    parts = (piece.for_the_players for piece in pieces if piece.for_the_players != "")
    for is_text, run in groupby(parts, key=lambda part: isinstance(part, str)):
        if is_text:
            yield "".join(map(str, run))
        else:
            yield from run
