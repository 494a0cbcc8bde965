"""The reactions that a combatant has at hand, by its spells, its stat block and its features."""

from collections.abc import Collection, Iterator

from tracker.engine.facade import (
    Combatant,
    Pack,
    Reaction,
    Score,
    amount,
    hindrance,
    reactions,
)
from tracker.games.fifth_edition import in_force
from tracker.games.fifth_edition.characters import casters, features, repertoire
from tracker.games.fifth_edition.reading import stat_block
from tracker.games.fifth_edition.reading.abilities import Mechanic
from tracker.games.fifth_edition.reading.spellcasting import Caster, KnownSpell
from tracker.games.fifth_edition.srd import spells

SHIELD, SHIELDED = "Shield", "shielded"
_AGAINST_A_BLOW = (Mechanic.HALVES, Mechanic.DEFLECTS)


def spell_at_hand(
    pack: Pack, who: Combatant, name: str, named: Collection[str]
) -> KnownSpell | None:
    """A character's spells need not be on its sheet, so the GM's word is enough for one."""
    is_named = who.in_party and any(reactions.is_meant(word, name) for word in named)
    return casters.may_know(pack, who, name) or (
        casters.unlisted(pack, who, name) if is_named else None
    )


def ways_to_pay(pack: Pack, who: Combatant, spell: KnownSpell) -> dict[int, str]:
    """For each level at which it can cast it, the counter. That is empty where none is kept."""
    level = spells.level_of(pack, spell.name)
    if spell.slot and casters.slots(who):
        return casters.slots_left(who, level)
    if repertoire.is_spent(who, spell.counter):
        return {}
    return {level: "" if spell.slot else spell.counter}


def why_not_cast(score: Score, who: Combatant, spell: KnownSpell) -> str:
    if hindered := in_force.first(score.pack, who, *spells.hindered_by(spell.name)):
        return f"{who.name} {hindered.clause.rule.value}"
    if not ways_to_pay(score.pack, who, spell):
        return f"{who.name} has no slot left"
    return hindrance(score, who, spell.name)


def of_a_feature(score: Score, who: Combatant, mechanic: Mechanic) -> Reaction | None:
    if (found := features.of(score.pack, who).that_does(mechanic)) is None:
        return None
    why_not = hindrance(score, who, found.name)
    if repertoire.is_spent(who, found.counter):
        why_not = f"{who.name} has no {found.counter} left"
    return Reaction(
        found.name,
        times=0.5 if mechanic is Mechanic.HALVES else 1,
        less=found.damage[0].dice if found.damage else amount(0),
        moment=mechanic,
        counter=found.counter,
        hindrance=why_not,
    )


def of(score: Score, who: Combatant, named: Collection[str]) -> Iterator[Reaction]:
    """Those against an attack at itself."""
    pack = score.pack
    if shield := spell_at_hand(pack, who, SHIELD, named):
        why_not = why_not_cast(score, who, shield)
        if who.has(SHIELDED):
            why_not = f"{who.name} is {SHIELDED} already"
        given = spells.ability(pack, SHIELD, Caster()).inflicted
        added = (amount(x.amount).bonus for each in given for x in each.modifiers)
        counter = next(iter(ways_to_pay(pack, who, shield).values()), "")
        yield Reaction(SHIELD, defence=sum(added), counter=counter, hindrance=why_not)
    for each in stat_block.of(pack, who).sections["reactions"]:
        if each.parry:
            why_not = hindrance(score, who, each.name)
            yield Reaction(each.name, defence=each.parry, melee_only=True, hindrance=why_not)
    yield from filter(None, (of_a_feature(score, who, mechanic) for mechanic in _AGAINST_A_BLOW))
