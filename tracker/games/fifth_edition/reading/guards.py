"""Resistances, immunities and vulnerabilities, from a stat block's words to a sheet's."""

import re
from typing import NamedTuple

from tracker.games.fifth_edition.reading.phrases import KINDS

# By the name of the sheet's field.
HEADINGS = {
    "resist": "damage_resistances",
    "immune": "damage_immunities",
    "vulnerable": "damage_vulnerabilities",
}
_OF_WEAPONS = ("bludgeoning", "piercing", "slashing")
_METALS = {"silver": "silvered", "adamantine": "adamantine"}
_NOT_MAGICAL = re.compile(r"non-? ?magic|(?:not|n't) magic")
_ONLY_KINDS = re.compile(rf"(?:{KINDS}|damage|and|[,. ])*+")


class Guards(NamedTuple):
    entries: list[str]  # Such as `fire`, and `piercing/slashing unless magical`.
    others: list[str]  # What a sheet cannot express, as it was written.


def read(text: str) -> Guards:
    """From `cold, fire; piercing and slashing from nonmagical attacks`."""
    found = Guards([], [])
    for part in filter(None, map(str.strip, text.split(";"))):
        words = part.casefold().replace("’", "'")
        kinds = list(dict.fromkeys(re.findall(rf"\b(?:{KINDS})\b", words)))
        if _ONLY_KINDS.fullmatch(words):
            found.entries.extend(kinds)
        elif words.rstrip(".") == "damage from spells":
            found.entries.append("all if spell")
        elif _NOT_MAGICAL.search(words) and "stoneskin" not in words:
            # A list that has lost its semicolon still means the proviso for weapons alone.
            of_weapons = [kind for kind in kinds if kind in _OF_WEAPONS] or _OF_WEAPONS
            excepted = ["magical", *(metal for word, metal in _METALS.items() if word in words)]
            found.entries.extend(kind for kind in kinds if kind not in _OF_WEAPONS)
            found.entries.append(f"{'/'.join(of_weapons)} unless {' or '.join(excepted)}")
        else:
            plain = [each for each in words.split(", ") if each in kinds]
            found.entries.extend(kind for kind in plain if kind not in _OF_WEAPONS)
            found.others.append(part)
    return found


def as_trait(heading: str, others: list[str]) -> dict[str, str]:
    return {"name": heading.replace("_", " ").title(), "text": "; ".join(others).capitalize() + "."}
