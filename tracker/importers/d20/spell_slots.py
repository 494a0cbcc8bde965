"""How many spell slots a character has, and the counters for those that its class does not give."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.games.fifth_edition.for_importers import pact_counter, slot_counter
from tracker.importers.d20.classes import ClassLevels
from tracker.importers.roster_builder import within
from tracker.model.encounter import Counter, Reset

# For each level of spell, the caster levels at which one more slot is gained.
_GAINED_AT = {
    1: (1, 1, 2, 3),
    2: (3, 3, 4),
    3: (5, 5, 6),
    4: (7, 8, 9),
    5: (9, 10, 18),
    6: (11, 19),
    7: (13, 20),
    8: (15,),
    9: (17,),
}
_PACT_SLOTS_GAINED_AT = (1, 2, 11, 17)
_HIGHEST_PACT_SLOT = 5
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
    total = 0
    for caster in casters:
        whole, part = divmod(caster.levels, caster.divisor)
        if part and (caster.always_rounds_up or (whole and len(casters) == 1)):
            whole += 1
        total += whole
    return total


def slots_at(level: int) -> dict[int, int]:
    """How many a caster of that level has of each level of spell, even if none."""
    return {spell: sum(level >= each for each in gained) for spell, gained in _GAINED_AT.items()}


def full_pact_slots(warlock_level: int) -> Slots:
    most = sum(warlock_level >= gained for gained in _PACT_SLOTS_GAINED_AT)
    return Slots(min((warlock_level + 1) // 2, _HIGHEST_PACT_SLOT), most, most)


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
