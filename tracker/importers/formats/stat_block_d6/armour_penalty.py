"""Heavy armour's `-1D Dexterity`, which a stat block leaves to be taken off its codes."""

import re

from tracker.importers.formats.stat_block_d6.pips import code_of, pips_of
from tracker.importers.formats.stat_block_d6.scanner import LabelledValue
from tracker.importers.roster_builder import GivenValue

_PENALTY = re.compile(
    r"(?<![\w+])-(?P<code>[0-9]d(?: ?\+ ?[12])?|[12])(?: pips?)?(?: penalty)?(?: (?:to|from|on))?"
    r"(?: all)? dex(?:terity)?\b",
    re.IGNORECASE,
)
_IS_COUNTED = re.compile(r"includ|already|factored", re.IGNORECASE)
# A specialisation, such as `blaster: blaster rifle`, begins as its skill does.
_OF_DEXTERITY = re.compile(
    r"(?:dexterity|acrobatics|archaic guns|blasters?(?! repair)|bowcaster|bows|brawling parry|dodge"
    r"|firearms(?! repair)|grenades?|lightsaber(?! repair)|melee(?: combat| parry)?"
    r"|missile weapons|pick pocket|running|thrown weapons|vehicle blasters)\b",
    re.IGNORECASE,
)


def pips_in(gear: list[LabelledValue]) -> int:
    found = (_PENALTY.search(item.text) for item in gear if not _IS_COUNTED.search(item.text))
    return sum(pips_of(each["code"]) for each in found if each)


def applied(given: GivenValue, penalty: int) -> GivenValue:
    if not _OF_DEXTERITY.match(given.heading):
        return given
    return given._replace(value=code_of(pips_of(str(given.value)) - penalty))
