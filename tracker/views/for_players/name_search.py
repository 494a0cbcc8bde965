"""Finding a creature's name in words that the GM wrote, such as a title."""

import re
from collections.abc import Iterable

from tracker.text import pattern_for_any

_PLURALS = (("f", "ves"), ("fe", "ves"), ("y", "ies"), ("man", "men"))
_SHORTEST_NOUN = 3


def exactly(names: Iterable[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{pattern_for_any(names)})(?!\w)")


def loosely(names: Iterable[str]) -> re.Pattern[str]:
    """In any letter case, in any of their `spellings`, and before the ending of a plural."""
    words = {spelling for name in names for spelling in (name, *spellings(name))}
    return re.compile(rf"(?<!\w)(?:{pattern_for_any(words)})(?=(?:e?s)?(?!\w))", re.IGNORECASE)


def spellings(name: str) -> set[str]:
    """In lower case. Night Hag gives `hag` too, and `Werewolf, Human Form` gives `werewolves`."""
    name = name.casefold()
    head = re.split(r",| \(", name)[0] or name
    noun = head.rpartition(" ")[2]
    singulars = {name, head, *([noun] if len(noun) >= _SHORTEST_NOUN else [])}
    return singulars | {
        word.removesuffix(ending) + plural
        for word in singulars
        for ending, plural in _PLURALS
        if word.endswith(ending)
    }
