"""All that a combatant can use by name: its stat block, its features, and any spell."""

from collections.abc import Mapping

from tracker.engine.facade import Combatant, Dice, Pack, key_of, read_choice
from tracker.games.fifth_edition.characters import casters, features, weapons
from tracker.games.fifth_edition.reading import stat_block
from tracker.games.fifth_edition.reading.abilities import Ability, Mechanic, Takes
from tracker.games.fifth_edition.reading.spellcasting import Caster
from tracker.games.fifth_edition.srd import spells

TOLD = "attacks"  # In a routine, for one whose sheet has no weapon.
_BY_CHOICE = (Takes.ACTION, Takes.BONUS_ACTION, Takes.NOTHING, Takes.REACTION)
_OFFERED = {Mechanic.CUTS, Mechanic.DEFLECTS, Mechanic.HALVES, Mechanic.REROLLS}


def attacks(pack: Pack, who: Combatant) -> list[Ability]:
    """Its weapons, and a monk's bare hands."""
    found = stat_block.of(pack, who).attacks
    flurry = features.of(pack, who).that_does(Mechanic.BARE_HANDED)
    if flurry is None or _unarmed(found):
        return found
    return [*found, weapons.unarmed_strike(pack, who, sum((x.dice for x in flurry.damage), Dice()))]


def _unarmed(among: list[Ability]) -> Ability | None:
    return next((each for each in among if "unarmed" in each.name.casefold()), None)


def usable_features(pack: Pack, who: Combatant) -> list[Ability]:
    """Those that it does by its own choice, and not those that come or are offered."""
    found = []
    for each in features.of(pack, who).abilities:
        if each.takes in _BY_CHOICE and _OFFERED.isdisjoint(each.does):
            found.append(_with_its_routines(pack, who, each))
    return [each for each in found if each.routines or Mechanic.EXTRA_ATTACK not in each.does]


def _with_its_routines(pack: Pack, who: Combatant, feature: Ability) -> Ability:
    """A stat block's own multiattack, as a shape's, leaves no room for Extra Attack."""
    if Mechanic.BARE_HANDED in feature.does:
        fist = _unarmed(attacks(pack, who))
        return feature._replace(
            routines=((fist.name if fist else TOLD,) * feature.times,), damage=(), times=1
        )
    has_its_own = any(each.routines for each in stat_block.of(pack, who).abilities)
    if Mechanic.EXTRA_ATTACK not in feature.does or has_its_own:
        return feature
    count = int(dict(features.of(pack, who).by_name[feature.name].figures.others)["attacks"])
    routines = tuple((name,) * count for name in [x.name for x in attacks(pack, who)] or [TOLD])
    return feature._replace(routines=routines)


def is_spent(who: Combatant, counter: str) -> bool:
    """Whether it holds a counter of this name, with nothing left."""
    held = who.counter(counter) if counter else None
    return held is not None and not held.now


def is_superseded(pack: Pack, who: Combatant, own: Ability) -> bool:
    """An import may bring a feature as text, which the game now plays."""
    return key_of(own.name) in map(key_of, features.of(pack, who).by_name)


def own(pack: Pack, who: Combatant) -> dict[str, Ability]:
    """Those of its stat block, and its features."""
    abilities = (x for x in stat_block.of(pack, who).abilities if not is_superseded(pack, who, x))
    return {each.name: each for each in (*abilities, *usable_features(pack, who))}


def names(pack: Pack, who: Combatant, spells_only: bool) -> tuple[list[str], list[str]]:
    """Those that are at hand, and the others that it may use all the same."""
    known = [each.name for each in casters.known(pack, who)]
    if spells_only:
        return known, spells.names(pack)
    common = (each.row.name for each in features.common(pack).values())
    return [*own(pack, who), *known], [*common, *spells.names(pack)]


def name_meant(what: str, typed: str, at_hand: list[str], others: list[str]) -> str:
    """A beginning is first tried on those at hand. With nothing typed, it is the first of them."""
    if not typed:
        return next(iter(at_hand), "")
    if typed in at_hand:
        return typed
    is_whole = any(key_of(name) == key_of(typed) for name in others)
    is_at_hand = any(key_of(name).startswith(key_of(typed)) for name in at_hand) and not is_whole
    by_key = {key_of(name): name for name in (*(() if is_at_hand else others), *at_hand)}
    return read_choice(what, typed, by_key.values())


def unless_a_spell(pack: Pack, who: Combatant, name: str, option: str = "") -> Ability | None:
    found, feature = own(pack, who).get(name), features.named(pack, who, name)
    return feature.ability(option) if feature and (found is None or found.options) else found


def as_typed(
    pack: Pack, who: Combatant, values: Mapping[str, str], spells_only: bool, may_be_later: bool
) -> Ability:
    """For telling what kind of thing the keys name. A spell lacks its caster's figures."""
    name = name_meant("name", values["with"], *names(pack, who, spells_only))
    option, is_later = values.get("option", ""), may_be_later and name in pack.granted_to(who)
    found = None if spells_only else unless_a_spell(pack, who, name, option)
    slot = values.get("slot", "")
    level = spells.level_of(pack, name)
    usual = next(iter(casters.slots_left(who, level)), level) if level and not found else 0
    cast_with = int(slot) if slot.isdecimal() else usual
    return found or spells.ability(pack, name, Caster(), cast_with, option, is_later)


def multiattack(pack: Pack, who: Combatant) -> Ability | None:
    of_a_class = (x for x in usable_features(pack, who) if Mechanic.EXTRA_ATTACK in x.does)
    return next((x for x in (*stat_block.of(pack, who).abilities, *of_a_class) if x.routines), None)
