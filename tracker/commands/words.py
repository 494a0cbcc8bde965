"""A prompt line, as words and `key=value` pairs."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tracker.errors import Refused, quoted
from tracker.model import names
from tracker.model.encounter import Combatant, Encounter

_CLOSING_QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’"}
_MOST_WORDS_IN_A_NAME = 8
_END_OF_A_RUN = re.compile(r"(?<=[0-9])[-–][0-9]+$")  # As in `Goblin 2-4`.


class Word(NamedTuple):
    text: str
    key: str = ""  # Where it was written `key=text`.
    quoted: bool = False
    start: int = 0  # Its place in the line.


def split(line: str, unfinished: bool = False) -> list[Word]:
    """Quotes open a word or a value, and are doubled inside. There are no backslash escapes."""
    words: list[Word] = []
    place = 0
    while place < len(line):
        if line[place].isspace():
            place += 1
        else:
            word, place = _word_at(line, place, unfinished)
            words.append(word)
    return words


def _word_at(line: str, start: int, unfinished: bool) -> tuple[Word, int]:
    """The word, and the place after it."""
    place, key, text, has_quotes = start, "", "", False
    while place < len(line) and not line[place].isspace():
        character = line[place]
        # Within a word a quote opens only in a list or a path: a,"b c" or attacks."Great axe".
        within = character == '"' and text.endswith((",", "."))
        if character in _CLOSING_QUOTES and (not text or within):
            inner, place = _in_quotes(line, place, unfinished)
            text, has_quotes = text + inner, True
            continue
        if character == "=" and text and not key:
            key, text, has_quotes = text, "", False
        else:
            text += character
        place += 1
    return Word(text, key=key, quoted=has_quotes, start=start), place


def _in_quotes(line: str, opening: int, unfinished: bool) -> tuple[str, int]:
    closer, text, place = _CLOSING_QUOTES[line[opening]], "", opening + 1
    while place < len(line):
        if line.startswith(closer * 2, place):
            text, place = text + closer, place + 2
        elif line[place] == closer:
            return text, place + 1
        else:
            text, place = text + line[place], place + 1
    if not unfinished:
        raise Refused(f"the quote at {quoted(line[opening:])} is never closed")
    return text, place


def running_on(words: Iterable[Word]) -> list[Word]:
    """With each value taking the words that follow it, up to the next key."""
    found: list[Word] = []
    for word in words:
        if found and found[-1].key and not found[-1].quoted and not word.key:
            found[-1] = found[-1]._replace(text=f"{found[-1].text} {word.text}")
        else:
            found.append(word)
    return found


def joined(words: Iterable[Word]) -> str:
    return " ".join(word.text for word in words)


def quote(text: str) -> str:
    """In quotes, if `split` would not give it back as one word without."""
    special = any(character.isspace() or character in '="' for character in text)
    if text and not special and text[0] not in _CLOSING_QUOTES:
        return text
    return '"' + text.replace('"', '""') + '"'


def name_length(encounter: Encounter, words: Sequence[Word], spare: int = 0) -> int:
    """How many words the first name has, leaving at least `spare`. A whole name needs no quotes."""
    known = {who.name.casefold() for who in encounter.combatants}
    known |= {many for who in encounter.combatants for many in names.plurals_of(who.name)}
    known |= {who.group.casefold() for who in encounter.combatants}
    for length in range(min(len(words) - spare, _MOST_WORDS_IN_A_NAME), 1, -1):
        first = words[:length]
        name = joined(first).casefold()
        is_known = name in known or _END_OF_A_RUN.sub("", name) in known
        if is_known and not any(word.quoted for word in first):
            return length
    return min(len(words), 1)


def everyone(encounter: Encounter, words: Sequence[Word]) -> list[Combatant]:
    """All whom these words name."""
    found: dict[int, Combatant] = {}
    while words:
        length = name_length(encounter, words)
        found |= {who.id: who for who in names.find_many(encounter, joined(words[:length]))}
        words = words[length:]
    return list(found.values())
