"""A label for each token: two columns wide, and like no other."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, product
from string import ascii_lowercase, ascii_uppercase, digits
from unicodedata import east_asian_width

from tracker.model.names import split_number


@lru_cache(maxsize=8)
def for_names(names: tuple[str, ...]) -> tuple[str, ...]:
    """`G2` for Goblin 2, and `Ma` for Mara. Those that come first keep theirs as others join.

    Each kind of copy has a letter of its own, so that Ghoul 2 beside the goblins is `H2`.
    """
    letters: dict[str, str] = {}  # By the kind.
    taken: set[str] = set()
    labels = []
    for name in names:
        kind, number = split_number(name)
        if number is not None and kind not in letters:
            free = (x for x in _capitals(kind) if x not in letters.values())
            letters[kind] = next(free, "")
        wanted = _of_a_name(name) if number is None else _of_a_copy(letters[kind], number)
        label = next((x for x in chain(wanted, _any()) if x.casefold() not in taken), "??")
        taken.add(label.casefold())
        labels.append(label)
    return tuple(labels)


def _is_wide(character: str) -> bool:
    return east_asian_width(character) in "WF"


def _narrow(text: str) -> str:
    return "".join(x for x in text if x.isalnum() and not _is_wide(x))


def _capitals(kind: str) -> Iterator[str]:
    """The first letters of its words, then its other letters, and then any."""
    initials = (word[0] for word in map(_narrow, kind.split()) if word)
    return (each.upper()[0] for each in chain(initials, _narrow(kind), ascii_uppercase))


def _of_a_copy(letter: str, number: int) -> Iterator[str]:
    if number >= 10:
        yield str(number)[-2:]
    elif letter:
        yield f"{letter}{number}"
    yield from (letter + second for second in ascii_lowercase if letter)


def _of_a_name(name: str) -> Iterator[str]:
    words = [word for word in map(_narrow, name.split()) if word]
    if not words or _is_wide(name[0]):
        yield from (each for each in name if each.isalnum() and _is_wide(each))
    if words:
        first = words[0][0].upper()[0]
        yield from (first + word[0].lower()[0] for word in words[1:])
        yield from (first + each.lower()[0] for each in words[0][1:] or " ")
        yield from (first + each for each in ascii_lowercase)


def _any() -> Iterator[str]:
    return map("".join, product(ascii_uppercase + digits, ascii_lowercase + digits))
