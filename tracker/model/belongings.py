"""The names of weapons and actions within a name or a text that the GM wrote, which has no parts.

A disguise covers them, as in the condition `lost knife`.
"""

import re
from collections.abc import Iterable, Iterator, Mapping

from tracker.model.wording import Belonging
from tracker.text import pattern_for_any

_AFTER_AN_ARTICLE = re.compile(r"(?:\b(?:the|a|its)|'s) (?:\w+ )?$", re.IGNORECASE)


def marked(text: str, owners: Mapping[str, int]) -> Iterator[str | Belonging]:
    """`owners` has the id of a combatant for each name, in lower case."""
    lowered = text.lower()
    name = pattern_for_any(name for name in owners if name in lowered)
    start = 0
    for found in re.finditer(rf" \(({name})\)|(?<!\w)({name})(?!\w)", text, re.IGNORECASE):
        if owner := owners.get((found[1] or found[2]).lower()):
            before = text[start : found.start()]
            yield from filter(None, [before])
            yield Belonging(owner, found[0], "" if found[1] else _vague_words_after(before))
            start = found.end()
    yield from filter(None, [text[start:]])


def _vague_words_after(text: str) -> str:
    if text.endswith("casts "):
        return "a spell"
    return "weapon" if _AFTER_AN_ARTICLE.search(text) else "something"


def covered(text: str, names: Iterable[str]) -> str:
    """With none of these names."""
    parts = marked(text, {name.lower(): 1 for name in names})
    return "".join(part if isinstance(part, str) else part.otherwise for part in parts)
