"""Reading a Spellcasting trait: the caster's figures, its slots, and its spells."""

import re
from functools import lru_cache
from typing import NamedTuple

from tracker.engine.facade import Counter

_A_LIST = re.compile(
    r"(?:Cantrips? \(at will\)|(?P<level>[1-9])\w\w[ -]level \((?P<slots>[0-9]{1,2}) slots?\)"
    r"|At will|(?P<daily>[0-9]{1,2})/day(?: each)?): *(?P<spells>[^\n]*?)"
    r"(?=\n|$| [0-9]/day)",
    re.IGNORECASE,
)
_JUST_ONE = re.compile(r"can innately cast (?!the following)([\w ]{1,60}?)(?: ?\(|,|\.)")
_ALSO_AT_WILL = re.compile(r"can cast ([\w ,]{1,200}?) at will")
DC_OVER_ATTACK = 8


class Caster(NamedTuple):
    """The figures that a spell is cast with. None is one that is not known."""

    needs: int | None = None  # The DC of a save against its spells.
    bonus: int | None = None  # To hit.
    level: int = 0  # As a spellcaster. An innate one has none.
    score: str = ""
    modifier: int | None = None  # Of that score, once the sheet has been read for it.


class KnownSpell(NamedTuple):
    name: str
    section: str
    caster: Caster
    counter: str = ""
    slot: int = 0  # The level of the slot that it takes, if it takes one.


class Spellcasting(NamedTuple):
    spells: tuple[KnownSpell, ...] = ()
    counters: tuple[Counter, ...] = ()


def slot_counter(level: int) -> str:
    return f"slot {level}"


def _number(pattern: str, text: str) -> int | None:
    found = re.search(pattern, text)
    return int(found[1]) if found else None


def _caster(text: str) -> Caster:
    needs, bonus = _number(r"save DC ([0-9]{1,2})", text), _number(r"\+([0-9]{1,2}) to hit", text)
    if bonus is None and needs is not None:
        bonus = needs - DC_OVER_ATTACK
    score = re.search(r"(?:ability is|using) (Int|Wis|Cha|Con)", text)
    level = _number(r"([0-9]{1,2})\w\w-level spellcaster", text) or 0
    return Caster(needs, bonus, level, score[1].lower() if score else "")


def _names(listed: str) -> list[str]:
    """Less any remark in brackets, which stays in the trait's text."""
    bare = re.sub(r"\([^()]*\)|[*_]", "", listed)
    return [name.strip(" .")[:60].capitalize() for name in bare.split(",") if name.strip(" .")]


@lru_cache(maxsize=256)
def read(text: str, counter: str) -> Spellcasting:
    """`counter` is the trait's own, as for a creature that can cast one spell once a day."""
    caster, spells, counters = _caster(text), [], []
    for found in _A_LIST.finditer(text.replace("*", "")):
        names = _names(found["spells"])
        if found["level"]:
            level, slots = int(found["level"]), int(found["slots"])
            counters.append(Counter(slot_counter(level), slots, slots, "long"))
            section = f"Level {level}"
            spells += [KnownSpell(x, section, caster, slot_counter(level), level) for x in names]
        elif found["daily"]:
            uses = int(found["daily"])
            counters += [Counter(name, uses, uses, "long") for name in names]
            spells += [KnownSpell(name, "Daily", caster, name) for name in names]
        else:
            spells += [KnownSpell(name, "At will", caster) for name in names]
    if also := _ALSO_AT_WILL.search(text):
        names = _names(also[1].replace(" and ", ","))
        spells[:0] = [KnownSpell(name, "At will", caster) for name in names]
    if one := _JUST_ONE.search(text.replace("_", "")):
        spells += [KnownSpell(name, "Innate", caster, counter) for name in _names(one[1])]
    return Spellcasting(tuple(spells), tuple(each for each in counters if each.most))
