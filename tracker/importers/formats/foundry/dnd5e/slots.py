"""An actor's spell slots, which Foundry works out from its classes."""

from typing import NamedTuple

from tracker.importers.formats.foundry.dnd5e.actor import Actor
from tracker.importers.json_paths import text_at, whole_at

# For each level of spell, the caster levels at which one more slot is gained.
_SLOTS_GAINED_AT = {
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
_LEVELS_PER_CASTER_LEVEL = {"full": 1, "half": 2, "artificer": 2, "third": 3}


class Slots(NamedTuple):
    level: int
    most: int
    left: int


def regular(actor: Actor) -> list[Slots]:
    """Of each level from 1 to 9, even if it has none of that level."""
    caster_level = _caster_level(actor)
    found = []
    for level, gained_at in _SLOTS_GAINED_AT.items():
        path, most = f"spells.spell{level}", sum(caster_level >= each for each in gained_at)
        if not (most or actor.classes):  # With a class, a stored figure is one left over.
            most = actor.number(f"{path}.max", f"{path}.value")
        found.append(_slots(actor, path, level, most))
    return found


def pact(actor: Actor) -> Slots | None:
    levels = sum(levels for kind, levels in _progressions(actor) if kind == "pact")
    if not levels:
        return None
    most = sum(levels >= gained for gained in _PACT_SLOTS_GAINED_AT)
    return _slots(actor, "spells.pact", min((levels + 1) // 2, _HIGHEST_PACT_SLOT), most)


def _slots(actor: Actor, path: str, level: int, most: int) -> Slots:
    if actor.text(f"{path}.override"):
        most = max(actor.number(f"{path}.override"), 0)
    left = actor.number(f"{path}.value") if actor.text(f"{path}.value") else most
    return Slots(level, most, max(min(left, most), 0))


def monster_caster_level(actor: Actor) -> int:
    return actor.number("attributes.spell.level", "details.spellLevel")


def _progressions(actor: Actor) -> list[tuple[str, int]]:
    """How each class gains slots, with its levels. A subclass's way replaces its class's."""
    return [
        (text_at(actor.spellcasting_of(item), "progression"), whole_at(item.system, "levels"))
        for item in actor.classes
    ]


def _caster_level(actor: Actor) -> int:
    casting = [each for each in _progressions(actor) if each[0] in _LEVELS_PER_CASTER_LEVEL]
    total = 0
    for kind, levels in casting:
        whole, part = divmod(levels, _LEVELS_PER_CASTER_LEVEL[kind])
        always_rounds_up = kind == "artificer" or (kind == "half" and actor.has_2024_rules)
        if part and (always_rounds_up or (whole and len(casting) == 1)):
            whole += 1
        total += whole
    return total or monster_caster_level(actor)
