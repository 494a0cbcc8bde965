"""A combatant as a caster: its figures, the spells that it knows, and its slots."""

from collections.abc import Iterator

from tracker.engine.facade import Combatant, Counter, Pack, key_of
from tracker.games.fifth_edition import figures
from tracker.games.fifth_edition.reading import stat_block
from tracker.games.fifth_edition.reading.spellcasting import (
    DC_OVER_ATTACK,
    Caster,
    KnownSpell,
    slot_counter,
)
from tracker.games.fifth_edition.srd import classes, data, spells

LISTED, HAS_CAST = "spells", "has_cast"  # Fields of the sheet.
SECTION = "Spells"


def _score_for(pack: Pack, who: Combatant, spell: str) -> str:
    """That of a class with this spell on its list, or of any that casts, or else its best."""
    casting = [x.name for x in classes.on_a_sheet(who.sheet) if classes.casting_score(x.name)]
    suited = [name for name in casting if spells.is_of_class(spell, name)] or casting
    scores = list(map(classes.casting_score, suited)) or ["int", "wis", "cha"]
    return max(scores, key=lambda score: figures.modifier(pack, who, score))


def by_the_sheet(pack: Pack, who: Combatant, spell: str = "", score: str = "") -> Caster:
    """The DC, the attack bonus and the modifier each follow from another, where it lacks one.

    A feature that goes by another `score` than its spells has its own figures.
    """
    usual, level = _score_for(pack, who, spell), pack.value(who, "level") or 0
    score, proficiency = score or usual, figures.proficiency(pack, who)
    needs, bonus = pack.value(who, "spell_dc"), pack.value(who, "spell_attack")
    modifier = figures.modifier(pack, who, score) if score in who.sheet else None
    if modifier is not None and score != usual and casts_by_class(who):
        needs = bonus = None
    if needs is not None and bonus is None:
        bonus = needs - DC_OVER_ATTACK
    elif bonus is None and modifier is not None and classes.on_a_sheet(who.sheet):
        bonus = modifier + proficiency
    if bonus is not None:
        needs = bonus + DC_OVER_ATTACK if needs is None else needs
        modifier = needs - DC_OVER_ATTACK - proficiency if modifier is None and level else modifier
    return Caster(needs, bonus, level, score, modifier)


def casts_by_class(who: Combatant) -> bool:
    return any(classes.casting_score(each.name) for each in classes.on_a_sheet(who.sheet))


def completed(pack: Pack, who: Combatant, known: KnownSpell) -> Caster:
    """A stat block's figures win. An innate caster's cantrips grow with its challenge."""
    own, sheets = known.caster, by_the_sheet(pack, who, known.name, known.caster.score)
    return Caster(
        sheets.needs if own.needs is None else own.needs,
        sheets.bonus if own.bonus is None else own.bonus,
        own.level or sheets.level or int(figures.challenge(pack, who) or 0),
        sheets.score,
        sheets.modifier,
    )


def unlisted(pack: Pack, who: Combatant, name: str) -> KnownSpell:
    """A spell that no trait lists. Its slot is counted if there is such a counter."""
    level = spells.level_of(pack, name)
    caster = next((each.caster for each in stat_block.of(pack, who).spells), Caster())
    return KnownSpell(name, SECTION, caster, slot_counter(level) if level else "", level)


def _named_in(pack: Pack, who: Combatant, field: str) -> Iterator[str]:
    for name in pack.value(who, field) or ():
        spell = data.spell(name)
        yield spell["name"] if spell else name


def known(pack: Pack, who: Combatant) -> list[KnownSpell]:
    """Those of its traits and of its sheet, and then the others that it has cast, in that order."""
    found = stat_block.of(pack, who).spells
    if LISTED not in who.sheet and HAS_CAST not in who.sheet:
        return found
    names = {key_of(x): x for field in (LISTED, HAS_CAST) for x in _named_in(pack, who, field)}
    for each in found:
        names.pop(key_of(each.name), None)
    return [*found, *(unlisted(pack, who, name) for name in names.values())]


def having_cast(pack: Pack, who: Combatant, spell: str) -> list[str] | None:
    """The field `has_cast` with one more. None where the spell is at hand already."""
    if any(key_of(each.name) == key_of(spell) for each in known(pack, who)):
        return None
    return [*_named_in(pack, who, HAS_CAST), spell]


def may_know(pack: Pack, who: Combatant, spell: str) -> KnownSpell | None:
    """Where a sheet lists no spells, any that its class can cast may be among them."""
    if listed := [each for each in known(pack, who) if key_of(each.name) == key_of(spell)]:
        return listed[0]
    block = stat_block.of(pack, who)
    by_name_alone = (key_of(each.name) for each in block.sections["reactions"] if not each.text)
    of_its_class = (
        spells.is_of_class(spell, each.name)
        and classes.highest_spell(each) >= spells.level_of(pack, spell)
        for each in (
            () if block.spells or pack.value(who, LISTED) else classes.on_a_sheet(who.sheet)
        )
    )
    is_likely = key_of(spell) in by_name_alone or any(of_its_class)
    return unlisted(pack, who, spell) if is_likely else None


def slots(who: Combatant, least: int = 1) -> list[tuple[int, Counter]]:
    """Its counters for slots of this level or more, each with its level. A pact's come first."""
    held = {key_of(each.name): each for each in who.counters}
    names = ((n, x(n)) for n in range(least, 10) for x in (classes.pact_counter, slot_counter))
    return [(level, held[key_of(name)]) for level, name in names if key_of(name) in held]


def has_slots_up_to(who: Combatant, level: int) -> bool:
    """False only where its class says how high they go."""
    return not (level and classes.on_a_sheet(who.sheet) and slots(who)) or bool(slots(who, level))


def slots_left(who: Combatant, least: int = 1) -> dict[int, str]:
    """For each level at which one is left, the counter that would pay. The lowest comes first."""
    left = {level: counter.name for level, counter in reversed(slots(who, least)) if counter.now}
    return dict(sorted(left.items()))
