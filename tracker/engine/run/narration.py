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
| `weapon_name(who, …)`   | its name     | its name, unless `who` is disguised   |
| `state(…)`              | its name     | no part of the sentence, if secret    |

The story leaves out what is within `gm(…)` or `aside(…)`. `{points:+}` gives a number its sign, and
`{roll:02}` pads it. Users' text is always a part, and never the template.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise
from string import Formatter
from typing import Literal, NamedTuple, Protocol

from attrs import frozen

from tracker.dice.notation import Dice
from tracker.model import belongings
from tracker.model.encounter import Combatant, Fuse
from tracker.model.wording import Belonging, Piece, Purpose, Sentence, merged
from tracker.text import Number, figure, one_line, signed

_MOST_LISTED = 12


@frozen
class Phrase:
    template: str
    parts: Mapping[str, "Part"]
    shown_to_players: Literal["by type", "all", "nothing"] = "by type"
    is_an_aside: bool = False


class Paragraphs(str):
    """Text whose line breaks are kept. In any other part they become spaces."""


@frozen
class Written:
    """Words from a pack or from the GM, which may hold the name of a weapon."""

    words: str
    conditions: tuple[str, ...] = ()  # Those that they tell of.


Part = str | Number | Dice | Combatant | Phrase | Belonging | Written | Sequence[Combatant | Phrase]


def phrase(template: str, /, **parts: Part) -> Phrase:
    return Phrase(template, parts)


def gm(template: str, /, **parts: Part) -> Phrase:
    return Phrase(template, parts, "nothing", is_an_aside=True)


def public(template: str, /, **parts: Part) -> Phrase:
    return Phrase(template, parts, "all")


def party_only(owner: Combatant, template: str, /, **parts: Part) -> Phrase:
    """The players may read the party's figures, and nobody else's."""
    return Phrase(template, parts, "all" if owner.in_party else "nothing")


def aside(part: Part) -> Phrase:
    return Phrase("{part}", {"part": part}, is_an_aside=True)


def weapon_name(owner: Combatant, name: str, after: str = "", otherwise: str = "weapon") -> Part:
    """Or a spell, or an ability. `after` comes before the name, as ` with the `, if it has one."""
    named = Belonging(owner.id, name, otherwise)
    return phrase("{after}{name}", after=after, name=named) if name else ""


def weapon_in_brackets(owner: Combatant, name: str) -> Part:
    return Belonging(owner.id, f" ({name})") if name else ""


def with_the_weapon(owner: Combatant, name: str) -> Part:
    """A disguise leaves out all three words."""
    return Belonging(owner.id, f" with the {name}") if name else ""


def fuse_name(fuse: Fuse) -> Part:
    return Belonging(fuse.owner, fuse.name, "weapon") if fuse.owner else fuse.name


def state(*conditions: str, words: str | None = None) -> Written:
    """A condition's name, or other `words` that tell of some."""
    return Written(conditions[0] if words is None else words, tuple(filter(None, conditions)))


class Audience(Protocol):
    """What a sentence needs to know of the fight. A `Resolution` is one."""

    def is_hidden(self, combatant_id: int) -> bool: ...
    def owners(self, concerned: Iterable[int]) -> Mapping[str, int]: ...


class _Manner(NamedTuple):
    """What a part takes from the phrases around it."""

    shown: str = "by type"
    aside: bool = False

    def of(self, text: str, for_the_players: str | int | Belonging) -> Piece:
        return Piece(text, "" if self.shown == "nothing" else for_the_players, self.aside)

    def plain(self, text: str) -> Piece:
        return self.of(text, text)


@cache
def _parsed(template: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(template))


class _Wording:
    """Takes the parts of one sentence apart into pieces."""

    def __init__(self, audience: Audience, about: Sequence[int]) -> None:
        self._audience = audience
        self._concerned = list(about)
        self.conditions: list[str] = []

    def pieces(self, part: Part, manner: _Manner, spec: str = "") -> Iterator[Piece]:
        if isinstance(part, Phrase):
            yield from self._of_phrase(part, manner)
        elif isinstance(part, int | float | Dice):
            text = _figure_text(part, spec)
            yield manner.of(text, text if manner.shown == "all" else "")
        elif isinstance(part, Combatant):
            self._concerned.append(part.id)
            yield manner.of(one_line(part.name), part.id)
        elif isinstance(part, Belonging):
            words = one_line(part.words)
            yield manner.of(words, part._replace(words=words))
        elif isinstance(part, Written):
            self.conditions += part.conditions
            for each in belongings.marked(part.words, self._audience.owners(self._concerned)):
                yield from self.pieces(each, manner)
        elif isinstance(part, str):
            lines = part.splitlines() if isinstance(part, Paragraphs) else [part]
            yield manner.plain("\n".join(map(one_line, lines)))
        else:
            yield from self._of_list(part, manner)

    def _of_phrase(self, words: Phrase, around: _Manner) -> Iterator[Piece]:
        keeps_it = around.shown == "nothing" or words.shown_to_players == "by type"
        shown = around.shown if keeps_it else words.shown_to_players
        manner = _Manner(shown, around.aside or words.is_an_aside)
        for literal, name, spec, _ in _parsed(words.template):
            if literal:
                yield manner.plain(literal)
            if name is not None:
                yield from self.pieces(words.parts[name], manner, spec or "")

    def _of_list(self, items: Sequence[Combatant | Phrase], manner: _Manner) -> Iterator[Piece]:
        """The players' list passes over the hidden, unless that leaves nobody."""
        everyone = [tuple(self.pieces(item, manner)) for item in items]
        is_hidden = self._audience.is_hidden
        in_view = [each for each in everyone if not any(map(is_hidden, Sentence(each).named))]
        if len(in_view) in (0, len(everyone)):
            yield from _listed(everyone, manner)
        else:
            yield from (piece._replace(for_the_players="") for piece in _listed(everyone, manner))
            yield from (piece._replace(text="") for piece in _listed(in_view, manner))


def _figure_text(value: Number | Dice, spec: str) -> str:
    if isinstance(value, Dice):
        return value.signed() if spec == "+" else str(value)
    if spec == "+":
        return signed(value)
    return format(value, spec) if spec else figure(value)


def _listed(items: list[tuple[Piece, ...]], manner: _Manner) -> Iterator[Piece]:
    """`A, B and C`, as `text.listed` writes it."""
    if len(items) > _MOST_LISTED:
        items = [*items[:10], (manner.plain(f"{len(items) - 10} more"),)]
    for index, pieces in enumerate(items):
        if index:
            yield manner.plain(" and " if index == len(items) - 1 else ", ")
        yield from pieces


def sentence_of(
    words: Phrase,
    purpose: Purpose,
    audience: Audience,
    about: Sequence[int] = (),
    conditions: Sequence[str] = (),
) -> Sentence:
    """One that concerns someone hidden is for the GM alone, for good."""
    wording = _Wording(audience, about)
    whole = Phrase(words.template, words.parts, words.shown_to_players)  # It is no aside to itself.
    made = Sentence(merged(wording.pieces(whole, _Manner())), purpose)
    named = made.named
    # The players see whose turn it is. In their log, a turn that was left out would be noticed.
    is_secret = purpose is Purpose.NEW_TURN or any(map(audience.is_hidden, (*about, *named)))
    if is_secret or not made.is_public:
        return made._replace(pieces=merged(x._replace(for_the_players="") for x in made.pieces))
    unnamed = tuple(sorted(set(about).difference(named)))
    told_of = tuple(dict.fromkeys([*conditions, *wording.conditions]))
    return Sentence(made.pieces, purpose, unnamed, told_of)


def with_causes_tied(sentences: Sequence[Sentence]) -> list[Sentence]:
    """The players get a cause, such as `Burning:`, and what follows from it, or else neither."""
    tied = list(sentences)
    public_places = [place for place, each in enumerate(tied) if each.is_public]
    for cause, effect in pairwise(public_places):
        if tied[cause].text.endswith(":"):
            concerned = tied[cause].concerns | tied[effect].concerns
            conditions = tuple(dict.fromkeys([*tied[cause].conditions, *tied[effect].conditions]))
            for place in (cause, effect):
                about = tuple(sorted(concerned.difference(tied[place].named)))
                tied[place] = tied[place]._replace(about=about, conditions=conditions)
    return tied
