"""The sentences of an entry of format 2, which kept up to five versions of its text.

That wording is fixed for good, so here a sentence may be read to learn what it meant.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from tracker.model import belongings
from tracker.model.wording import Belonging, Piece, Purpose, Sentence
from tracker.storage import codec
from tracker.storage.migrations.plain_data import Table
from tracker.text import pattern_for_any

_SENTENCE_END = r"(?<=[.!?]) "
_WHOSE_TURN = re.compile(r"'s turn(, in round [0-9]+)?\.")
_NO_STORY = re.compile(
    r"^Overridden: | (makes|fails) the \w+ save| (saves|fails to save)\b[^.]*\.$"
)
_A_TIMER = " is no longer "

Parts = list[str | int]  # A number is a combatant's id.


class Known(NamedTuple):
    """What the whole save says, of which the players' text may be telling."""

    belongings: Mapping[int, Collection[str]]  # By the id of their owner.
    conditions: Collection[str]


def taken_from(entry: Table, known: Known, where: str) -> list[Sentence]:
    """The GM's, and then the players', which did not stand word for word among them."""
    return [*_for_the_gm(entry, known, where), *_for_the_players(entry, known, where)]


def _for_the_gm(entry: Table, known: Known, where: str) -> Iterator[Sentence]:
    text = codec.read(str, entry.pop("text", ""), f"{where}.text")
    story = codec.read(str, entry.pop("without_hints", text), f"{where}.without_hints")
    account = codec.read(str, entry.pop("account", story), f"{where}.account")
    if entry.pop("quiet", False):
        yield Sentence.for_the_gm(text, Purpose.NEW_TURN)
        return
    for words in (
        [text] if entry.get("kind") == "note" else re.split(_SENTENCE_END + r"(?=\S)", text)
    ):
        purpose = Purpose.HINT
        if story.startswith(words):
            story, purpose = story.removeprefix(words).removeprefix(" "), Purpose.UPKEEP
            if account.startswith(words):
                account = account.removeprefix(words).removeprefix(" ")
                purpose = _purpose_of(words, entry)
        elif story and words.startswith(story):  # A hint followed words that had no full stop.
            yield Sentence.for_the_gm(
                story, _purpose_of(story, entry) if account else Purpose.UPKEEP
            )
            story, words = "", words.removeprefix(f"{story} ")
        yield Sentence.for_the_gm(words, purpose)


def _purpose_of(words: str, entry: Table) -> Purpose:
    if entry.get("kind") == "note":
        return Purpose.STORY
    is_a_timer = entry.get("kind") == "next" and _A_TIMER in words
    return Purpose.UPKEEP if is_a_timer or _NO_STORY.search(words) else Purpose.STORY


def _for_the_players(entry: Table, known: Known, where: str) -> Iterator[Sentence]:
    def parts_of(key: str) -> list[Parts]:
        return _split(
            codec.read(tuple[int | str, ...], entry.pop(key, []), f"{where}.{key}"), known
        )

    about = codec.read(tuple[int, ...], entry.pop("about", []), f"{where}.about")
    has_an_account = "public_account" in entry
    account, actor = parts_of("public_account"), entry.get("actor")
    own = known.belongings.get(actor, ()) if type(actor) is int else ()
    owners = dict.fromkeys((name.lower() for name in own), actor or 0)
    for parts in parts_of("public"):
        if len(parts) > 1 and _WHOSE_TURN.fullmatch(str(parts[-1])):
            continue
        words = "".join(part for part in parts if isinstance(part, str))
        is_upkeep = has_an_account and parts not in account
        yield Sentence(
            pieces=tuple(Piece("", each) for part in parts for each in _marked(part, owners)),
            purpose=Purpose.UPKEEP if is_upkeep else _purpose_of(words, entry),
            # It is not known whom else each sentence is about, so each is about them all.
            about=tuple(who for who in about if who not in parts),
            conditions=tuple(name for name in known.conditions if _holds(words, name)),
        )


def _marked(part: str | int, owners: Mapping[str, int]) -> list[str | int | Belonging]:
    return list(belongings.marked(part, owners)) if isinstance(part, str) else [part]


def _holds(words: str, name: str) -> bool:
    """Whatever the letter case and the punctuation, which a sentence may have changed."""
    plain_words, plain_name = (
        " ".join(re.sub(r"[_.,:;!?]", " ", x.casefold()).split()) for x in (words, name)
    )
    return f" {plain_name} " in f" {plain_words} "


def _split(text: Collection[str | int], known: Known) -> list[Parts]:
    """Into sentences. A full stop within a condition's name ends none."""
    unbroken = pattern_for_any(name for name in known.conditions if re.search(_SENTENCE_END, name))
    sentences: list[Parts] = [[]]
    for part in text:
        if not isinstance(part, str):
            sentences[-1].append(part)
            continue
        start = 0
        for found in re.finditer(f"(?i:{unbroken})|({_SENTENCE_END})", part):
            if found[1]:
                sentences[-1].append(part[start : found.start()])
                sentences.append([])
                start = found.end()
        sentences[-1].append(part[start:])
    return list(filter(None, ([part for part in each if part != ""] for each in sentences)))
