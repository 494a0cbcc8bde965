"""An entry's sentences as a save has them: the text once, and marks that say who may read what.

The marks are a checksum of the text, and then each sentence after a `|`:

    1f2e07ab|c~2:3#1 12 5@1 4a-

A sentence has its purpose as a letter, `~ID` for each that it is about, `?N` for each condition
that it tells of, a colon, and its pieces. A piece is its length, `a` for an aside, and what the
players read in its place:

    (nothing)  the same        -   nothing              #ID  that combatant's name
    =N         other words     @ID  the same, but `weapon` while that one is disguised

`N` is a place in a list of further words. `@ID=N` has N for `weapon`, and `@ID=N=M` also M for the
same.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from zlib import crc32

from tracker.model.wording import Belonging, Piece, Purpose, Sentence

_LETTERS = {
    Purpose.STORY: "s",
    Purpose.CLASH: "c",
    Purpose.TWIST: "w",
    Purpose.UPKEEP: "u",
    Purpose.NEW_TURN: "t",
    Purpose.HINT: "h",
}
_PURPOSES = {letter: purpose for purpose, letter in _LETTERS.items()}
_PIECE = re.compile(r"(\d+)(a?)(?:(-)|#(\d+)|=(\d+)|@(\d+)(?:=(\d+))?(?:=(\d+))?)?")
_COVERED = "weapon"


def unmarked(text: str) -> tuple[Sentence, ...]:
    """Text with no marks, such as a note, is for the GM alone."""
    return (Sentence.for_the_gm(text),) if text else ()


def _checksum(text: str) -> str:
    return f"{crc32(text.encode(errors='replace')):08x}"


def write(text: str, sentences: Sequence[Sentence]) -> tuple[str, list[str]]:
    """The marks, and the further words."""
    words: dict[str, int] = {}

    def place(word: str) -> int:
        return words.setdefault(word, len(words))

    def of_piece(piece: Piece) -> str:
        mark, players = f"{len(piece.text)}{'a' if piece.aside else ''}", piece.for_the_players
        if isinstance(players, Belonging):
            said = [players.otherwise, *([] if players.words == piece.text else [players.words])]
            places = "" if said == [_COVERED] else "".join(f"={place(each)}" for each in said)
            return f"{mark}@{players.owner}{places}"
        if isinstance(players, int):
            return f"{mark}#{players}"
        if players == piece.text:
            return mark
        return f"{mark}={place(players)}" if players else f"{mark}-"

    def of_sentence(sentence: Sentence) -> str:
        about = "".join(f"~{who}" for who in sentence.about)
        conditions = "".join(f"?{place(name)}" for name in sentence.conditions)
        pieces = " ".join(map(of_piece, sentence.pieces))
        return f"{_LETTERS[sentence.purpose]}{about}{conditions}:{pieces}"

    return "|".join([_checksum(text), *map(of_sentence, sentences)]), list(words)


def read(text: str, marks: str, words: tuple[str, ...]) -> tuple[Sentence, ...]:
    """Once the text has been edited, the marks would point at other words. Then none count."""
    checksum, *sentences = marks.split("|")
    try:
        found = tuple(_sentences(text, sentences, words)) if checksum == _checksum(text) else ()
    except (LookupError, ValueError):
        return unmarked(text)
    return found if " ".join(filter(None, (x.text for x in found))) == text else unmarked(text)


def _sentences(text: str, marks: list[str], words: tuple[str, ...]) -> Iterator[Sentence]:
    start = 0
    for of_sentence in marks:
        head, _, of_pieces = of_sentence.partition(":")
        head, *conditions = head.split("?")
        letter, *about = head.split("~")
        pieces, began = [], start
        for of_piece in of_pieces.split():
            read = text[start : start + _length_of(of_piece)]
            pieces.append(_piece(read, of_piece, words))
            start += len(read)
        start += start > began  # The space between two sentences.
        named = tuple([words[int(place)] for place in conditions])
        yield Sentence(tuple(pieces), _PURPOSES[letter], tuple(map(int, about)), named)


@lru_cache(maxsize=1024)
def _length_of(mark: str) -> int:
    if (found := _PIECE.fullmatch(mark)) is None:
        raise ValueError(mark)
    return int(found[1])


@lru_cache(maxsize=1024)  # Most pieces recur, such as a name or " attacks ".
def _piece(read: str, mark: str, words: tuple[str, ...]) -> Piece:
    _, aside, nothing, who, other, owner, otherwise, own = _PIECE.findall(mark)[0]
    players: str | int | Belonging = read
    if nothing:
        players = ""
    elif who:
        players = int(who)
    elif other:
        players = words[int(other)]
    elif owner:
        covered = words[int(otherwise)] if otherwise else _COVERED
        players = Belonging(int(owner), words[int(own)] if own else read, covered)
    return Piece(read, players, bool(aside))
