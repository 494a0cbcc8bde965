"""Shield and Parry, as reactions that are offered against a hit."""

from collections.abc import Collection, Iterator

from tracker.engine.facade import (
    Combatant,
    Pack,
    Reaction,
    Resolution,
    Score,
    amount,
    hindrance,
    key_of,
)
from tracker.games.fifth_edition.reading import stat_block
from tracker.games.fifth_edition.reading.spellcasting import Caster, slot_counter
from tracker.games.fifth_edition.srd import spells

SHIELD, SHIELDED = "Shield", "shielded"
HAS_CAST_IT = "has cast Shield"  # A tally, which goes on into the next fight.


def _knows_shield(pack: Pack, who: Combatant, named: Collection[str]) -> bool:
    """A character's spells need not be on its sheet, so the GM's word is enough for one."""
    block = stat_block.of(pack, who)
    is_listed = any(key_of(each.name) == key_of(SHIELD) for each in block.spells)
    by_name_alone = (each for each in block.sections["reactions"] if not each.text)
    is_a_reaction = any(key_of(each.name) == key_of(SHIELD) for each in by_name_alone)
    is_named = who.in_party and any(key_of(SHIELD).startswith(key_of(word)) for word in named)
    return is_listed or is_a_reaction or is_named or HAS_CAST_IT in who.tallies


def note_the_casting(resolution: Resolution, who: Combatant, spell: str) -> None:
    """From then on it is offered."""
    if spell == SHIELD and who.in_party:
        resolution.tally(who, HAS_CAST_IT, 1)


def counter_for_shield(pack: Pack, who: Combatant) -> str | None:
    """The one that pays for it. Empty where none is needed, and None if all are spent."""
    listed = (x for x in stat_block.of(pack, who).spells if key_of(x.name) == key_of(SHIELD))
    known, held = next(listed, None), {key_of(each.name): each for each in who.counters}
    names = [known.counter] if known and not known.slot else map(slot_counter, range(1, 10))
    counted = [held[key_of(name)] for name in names if key_of(name) in held]
    return next((each.name for each in counted if each.now), None) if counted else ""


def of(score: Score, who: Combatant, named: Collection[str]) -> Iterator[Reaction]:
    pack = score.pack
    if _knows_shield(pack, who, named):
        why_not = hindrance(score, who, SHIELD)
        if who.has(SHIELDED):
            why_not = f"{who.name} is {SHIELDED} already"
        elif counter_for_shield(pack, who) is None:
            why_not = f"{who.name} has no slot left"
        given = spells.ability(pack, SHIELD, Caster()).inflicted
        added = (amount(x.amount).bonus for each in given for x in each.modifiers)
        yield Reaction(SHIELD, defence=sum(added), hindrance=why_not)
    for each in stat_block.of(pack, who).sections["reactions"]:
        if each.parry:
            why_not = hindrance(score, who, each.name)
            yield Reaction(each.name, defence=each.parry, melee_only=True, hindrance=why_not)
