"""Telling the lore or the adventure below a stat block from a further paragraph of its last entry.

Within a quote or a fence, which marks the block's end itself, it takes every sign of lore.
"""

import re
from itertools import takewhile

from tracker.games.fifth_edition.for_importers import CONDITIONS, read_ability
from tracker.importers.formats.stat_block_5e.text_lines import Line

_OF_RULES = re.compile(
    r"\b(?:[0-9]*d[0-9]+|DC [0-9]+|[0-9]+[ -](?:feet|foot|ft|hours?|minutes?)|damage|saving throws?"
    r"|attack rolls?|target|hit points?|its (?:next )?turns?|(?:an|bonus) action|reaction|AC"
    rf"|advantage|disadvantage|at will|(?:short|long) rest|[0-9]/day|grappled|{CONDITIONS})\b",
    re.IGNORECASE,
)
_GOES_ON = re.compile(
    r"(?:If|While|When|Whenever|Until|On a|In addition|Additionally|Instead|At the)\b"
    r"|(?:Hit|Miss|Failure|Success)\b"
    r"|(?:The|A|An|Each|Any|This) (?:\w+ )?(?:target|creature|effect|attack|damage|poison)\b"
)
_LINES_JUDGED = 8  # Of one paragraph, which a PDF has wrapped.


def speaks_of_rules(lines: list[Line], place: int) -> bool:
    """Whether the paragraph that begins there does."""
    below = takewhile(lambda line: not line.after_a_gap, lines[place + 1 : place + _LINES_JUDGED])
    return any(_OF_RULES.search(line.text) for line in (lines[place], *below))


def begins_at(lines: list[Line], place: int, last_entry: str) -> bool:
    line = lines[place]
    if line.is_bullet or _GOES_ON.match(line.text):
        return False
    subject = re.match(r"The (\w+) ", line.text)
    if subject and speaks_of_rules(lines, place) and subject[1] in last_entry:
        return False
    signs = (
        line.after_a_gap,
        not speaks_of_rules(lines, place),
        read_ability("", last_entry).automation == "automatic",  # It is complete as it stands.
    )
    is_within_the_block = line.is_quoted or line.depth > 0
    return all(signs) if is_within_the_block else sum(signs) >= 2
