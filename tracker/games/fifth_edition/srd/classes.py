"""A character's classes, and what the SRD's tables give for them."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from tracker.engine.facade import Counter, Dice, parse
from tracker.games.fifth_edition.reading.spellcasting import slot_counter
from tracker.games.fifth_edition.srd import data

NAMES = (
    *("barbarian", "bard", "cleric", "druid", "fighter", "monk"),
    *("paladin", "ranger", "rogue", "sorcerer", "warlock", "wizard"),
)
HIGHEST_LEVEL = 20
_ONE_CLASS = re.compile(r"(?:[^,;/+&()]|\([^()]*\))+")
_SUBCLASS = re.compile(r"\(([^()]*)\)")
_LEVEL = re.compile(r"(?<![0-9])[0-9]{1,2}(?![0-9])")
_HALF_CASTERS = ("paladin", "ranger")
_PACT = "warlock"
_EXTRA_ATTACK_AT = 5
_WITH_EXTRA_ATTACK = ("barbarian", "monk", "paladin", "ranger")


class Levels(NamedTuple):
    """So many in one class."""

    name: str
    level: int = 0  # 0 where it is not given.
    subclass: str = ""

    @property
    def row(self) -> data.Data:
        return data.class_levels(self.name)[self.level - 1]


@lru_cache(maxsize=512)
def read(text: str) -> tuple[Levels, ...]:
    """From `paladin 2, sorcerer 5 (draconic)`. A class that is not the SRD's keeps its words."""
    found = []
    for part in filter(None, map(str.strip, _ONE_CLASS.findall(text.casefold()[:400]))):
        bare, subclass = _SUBCLASS.sub(" ", part), " ".join(_SUBCLASS.findall(part))
        words, level = re.findall(r"[^\W\d]+", bare), _LEVEL.search(bare)
        name = next((word for word in words if word in NAMES), " ".join(words))
        found.append(Levels(name, int(level[0]) if level else 0, subclass))
    return tuple(found)


def on_a_sheet(sheet: Mapping[str, Any]) -> tuple[Levels, ...]:
    """The SRD's classes whose level is known. One that has none takes what is left of `level`."""
    text, level = sheet.get("class"), sheet.get("level")
    return _known(text, level if type(level) is int else 0) if isinstance(text, str) else ()


@lru_cache(maxsize=512)
def _known(text: str, level: int) -> tuple[Levels, ...]:
    named = [each for each in read(text) if each.name in NAMES]
    if sum(1 for each in named if not each.level) == 1:
        left = level - sum(each.level for each in read(text))
        named = [each._replace(level=each.level or left) for each in named]
    by_name = {each.name: each for each in named if 1 <= each.level <= HIGHEST_LEVEL}
    return tuple(by_name.values())


def total_level(text: str) -> int:
    """0 unless the text gives it whole."""
    found = read(text)
    is_whole = all(each.level for each in found if each.name in NAMES)
    return sum(each.level for each in found) if is_whole else 0


def at_level(text: str, level: int) -> str:
    """With another number, if it names just one."""
    return _LEVEL.sub(str(level), text) if len(_LEVEL.findall(text)) == 1 else text


def saves(classes: Sequence[Levels]) -> list[str]:
    """Those of the class that it started in."""
    first = data.character_class(classes[0].name)["saving_throws"] if classes else []
    return [each["index"] for each in first]


def hit_dice(classes: Sequence[Levels]) -> Dice:
    sides = {each: data.character_class(each.name)["hit_die"] for each in classes}
    largest_first = sorted(classes, key=lambda each: -sides[each])
    return sum((parse(f"{each.level}d{sides[each]}") for each in largest_first), Dice())


def casting_score(name: str) -> str:
    casting = data.character_class(name).get("spellcasting", {})
    return str(casting.get("spellcasting_ability", {}).get("index", ""))


def attacks(classes: Sequence[Levels]) -> int:
    """In one Attack action. Those of several classes do not add up."""
    more = [each.row["class_specific"].get("extra_attacks", 0) for each in classes]
    more += (1 for x in classes if x.name in _WITH_EXTRA_ATTACK and x.level >= _EXTRA_ATTACK_AT)
    return 1 + int(max(more, default=0))


def own_figures(levels: Levels) -> dict[str, str]:
    """The further columns of its table, such as `rage_count` and `sneak_attack`."""
    found = {}
    for name, value in levels.row["class_specific"].items():
        if isinstance(value, dict):
            found[name] = f"{value['dice_count']}d{value['dice_value']}"
        elif not isinstance(value, list):
            found[name] = str(value)
    return found


def _slots_in(levels: Levels) -> dict[int, int]:
    casting = levels.row.get("spellcasting", {})
    return {n: most for n in range(1, 10) if (most := casting.get(f"spell_slots_level_{n}"))}


def slots_of_class(name: str, level: int) -> dict[int, int]:
    """How many it has of each level of spell, for one of the SRD's classes at any level."""
    return _slots_in(Levels(name, min(level, HIGHEST_LEVEL))) if level > 0 else {}


def highest_spell(levels: Levels) -> int:
    return max(_slots_in(levels), default=0)


def pact_counter(level: int) -> str:
    return f"pact {slot_counter(level)}"


def slots(classes: Sequence[Levels]) -> list[Counter]:
    """Several classes cast as one wizard. A warlock's slots stand apart from theirs."""
    casters = [each for each in classes if each.name != _PACT and _slots_in(each)]
    if len(casters) > 1:
        level = sum(x.level // 2 if x.name in _HALF_CASTERS else x.level for x in casters)
        casters = [Levels("wizard", min(level, HIGHEST_LEVEL))]
    usual = _slots_in(casters[0]) if casters else {}
    found = []
    for pact in (each for each in classes if each.name == _PACT):
        named = pact_counter if usual else slot_counter
        found += [Counter(named(n), most, most, "short") for n, most in _slots_in(pact).items()]
        arcana = (
            n for n in range(6, 10) if pact.row["class_specific"][f"mystic_arcanum_level_{n}"]
        )
        usual = usual | {n: usual.get(n, 0) + 1 for n in arcana}
    ordinary = [Counter(slot_counter(n), most, most, "long") for n, most in usual.items()]
    return sorted([*ordinary, *found], key=lambda counter: counter.name[-1])
