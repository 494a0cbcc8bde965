"""How many spell slots a character has, and the counters for those that its class does not give."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.games.fifth_edition.for_importers import pact_counter, slot_counter, slots_of_class
from tracker.importers.d20.classes import ClassLevels
from tracker.importers.roster_builder import within
from tracker.model.encounter import Counter, Reset

_SPELL_LEVELS = range(1, 10)
SRD_DIVISORS = {
    **dict.fromkeys(("bard", "cleric", "druid", "sorcerer", "wizard"), 1),
    **dict.fromkeys(("paladin", "ranger"), 2),
}


class Caster(NamedTuple):
    """A class that has ordinary slots."""

    levels: int
    divisor: int  # How many of its levels make one caster level.
    always_rounds_up: bool = False


class Slots(NamedTuple):
    level: int
    most: int
    left: int


def caster_level(casters: list[Caster]) -> int:
    """A class rounds up where it is the only one that casts. A paladin 1 does not cast yet."""
    casting = [each for each in casters if each.always_rounds_up or each.levels >= each.divisor]
    total = 0
    for caster in casting:
        whole, part = divmod(caster.levels, caster.divisor)
        if part and (caster.always_rounds_up or len(casting) == 1):
            whole += 1
        total += whole
    return total


def slots_at(level: int) -> dict[int, int]:
    """How many a caster of that level has of each level of spell, even if none."""
    return dict.fromkeys(_SPELL_LEVELS, 0) | slots_of_class("wizard", level)


def full_pact_slots(warlock_level: int) -> Slots:
    """A warlock's are all of one level."""
    level, most = max(slots_of_class("warlock", warlock_level).items(), default=(0, 0))
    return Slots(level, most, left=most)


def regular_counters(regular: list[Slots], classes: list[ClassLevels]) -> Iterator[Counter]:
    """For the slots that are partly spent, or are not as the SRD's classes have them."""
    casters = [Caster(x.levels, SRD_DIVISORS[x.key]) for x in classes if x.key in SRD_DIVISORS]
    usual = slots_at(caster_level(casters))
    for slots in regular:
        if slots.most and (slots.left < slots.most or slots.most != usual[slots.level]):
            yield _counter(slot_counter(slots.level), slots, "long")


def counter_of_a_pact(pact: Slots, regular: list[Slots]) -> Counter:
    named = pact_counter if any(each.most for each in regular) else slot_counter
    return _counter(named(pact.level), pact, "short")


def _counter(name: str, slots: Slots, reset: Reset) -> Counter:
    return Counter(name, within(slots.left, slots.most), slots.most, reset)
