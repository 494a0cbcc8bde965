"""What a creature might do in a simulated fight, by its stat block, its class and its spells."""

import re
from collections.abc import Iterator

from tracker.engine.facade import (
    YES,
    Act,
    Combatant,
    Encounter,
    Number,
    Resolution,
    Stop,
    Tactic,
    Tactics,
    Use,
    names,
    reactions,
)
from tracker.games.fifth_edition import choices, dying, reacting, stand_in, states
from tracker.games.fifth_edition.attacks.on_a_hit import PLUS
from tracker.games.fifth_edition.casting import counterspell
from tracker.games.fifth_edition.characters import casters, features, repertoire
from tracker.games.fifth_edition.reading import routines, stat_block
from tracker.games.fifth_edition.reading.abilities import Ability, Mechanic, Takes
from tracker.games.fifth_edition.reading.spellcasting import Caster, KnownSpell
from tracker.games.fifth_edition.srd import data, spells

_USES = {Takes.ACTION: Use.ACTION, Takes.BONUS_ACTION: Use.BONUS}
_OF_SECTIONS = {
    "actions": Use.ACTION,
    "bonus_actions": Use.BONUS,
    "legendary_actions": Use.AFTER_ANOTHER,
}
_NOT_WEIGHED = {
    Mechanic.SUMMONS,
    Mechanic.SHAPES,
    Mechanic.COUNTERS,
    Mechanic.DISPELS,
    Mechanic.HIDES,
    Mechanic.ESCAPES,
}
_RAGE, _SECOND_WIND, _SURGE = "Rage", "Second Wind", "Action Surge"
_PLAYED_TRAITS = re.compile(
    "regeneration|undead fortitude|legendary resistance|magic resistance|spellcasting"
    "|(magic|angelic|hellish) weapons|evasion|fey ancestry|devil's sight|brute|swarm",
    re.IGNORECASE,
)
_BEARS_ON_A_FIGHT = re.compile("attack|damage|saving throw|hit points|bonus action", re.IGNORECASE)


def _using(name: str, is_for_all: bool = False) -> Act:
    return Act("act", (("with", name),), is_for_all)


def _act_of(ability: Ability) -> Act:
    if ability.attack and not ability.is_a_feature:
        return Act("attack", (("weapon", ability.name),))
    is_a_presence = ability.save is not None and "each creature of" in ability.text.casefold()
    return _using(ability.name, is_for_all=is_a_presence)


def _heals(ability: Ability) -> bool:
    gives_points = bool(ability.healing) or Mechanic.FROM_ITS_COUNTER in ability.does
    return gives_points and not ability.is_for_itself and choices.aim_of(ability) == "wounded"


def _is_hostile(ability: Ability) -> bool:
    is_aimed = choices.aim_of(ability) in ("foe", "pointed at") and not ability.helps
    is_known = not (ability.attack and ability.attack.lacks)
    return is_aimed and is_known and _NOT_WEIGHED.isdisjoint(ability.does)


class ByStatBlock(Tactics):
    has_private_actions = knows_death = True
    ABOUT_STAND_INS = (
        "~ marks one whose sheet lacks an attack, saves, AC or hit points. It gets those of a "
        "typical character of its level, by The Finished Book."
    )
    SAID_ALREADY = ("with no reaction",)

    def stand_in(self, who: Combatant) -> Combatant:
        if not stand_in.level_of(self.score, who):
            return who
        own = (x.detail for x in self.of(Encounter("", ""), who) if not x.is_limited)
        harms = (x.attack or (x.save and x.save.damage) for x in own if isinstance(x, Ability))
        return stand_in.filled_in(self.score, who, has_an_attack=any(harms))

    def assumptions(self, encounter: Encounter) -> Iterator[str]:
        if attacking := list(filter(stand_in.attacks_as_one, encounter.party)):
            yield (
                f"{names.of(attacking)}: no weapon under Attacks, so "
                f"~{stand_in.ATTACKS_IN_A_ROUND} attacks for d6 + level, "
                f"from up to {stand_in.RANGE} ft, which nothing resists."
            )
        if any(map(self._sneaks, encounter.combatants)):
            yield "Off the map, Sneak Attack finds its opening."

    def _sneaks(self, who: Combatant) -> bool:
        has_it = features.of(self.pack, who).that_does(Mechanic.SNEAKS) is not None
        return has_it and not (who.position or stand_in.attacks_as_one(who))

    def not_played(self, who: Combatant) -> Iterator[str]:
        sections = stat_block.of(self.pack, who).sections
        for each in sections["traits"]:
            is_played = each.zone or each.burns or _PLAYED_TRAITS.search(each.name)
            if not is_played and _BEARS_ON_A_FIGHT.search(each.text):
                yield each.name
        yield from (x.name for x in sections["reactions"] if x.text and not x.parry)
        for each in (x for field in _OF_SECTIONS for x in sections[field]):
            if each.unread and each.does_something:
                yield f"a part of {each.name}"

    def names_on_the_sheet(self, encounter: Encounter, who: Combatant) -> list[str]:
        """A stand-in's damage holds its features."""
        sections = stat_block.of(self.pack, who).sections
        own = [each for field in _OF_SECTIONS for each in sections[field]]
        if not stand_in.attacks_as_one(who):
            own += repertoire.usable_features(self.pack, who)
        known = casters.known(self.pack, who)
        cast = (x for x in known if spells.ability(self.pack, x.name, x.caster).does_something)
        listed = [*(x.name for x in own), *(x.name for x in cast)]
        unseen = {counterspell.NAME, reacting.SHIELD, _RAGE, _SECOND_WIND, _SURGE}
        return [name for name in listed if name not in unseen]

    def what_it_lacks(self, who: Combatant) -> str:
        return ": give it a level, or a weapon" if dying.is_a_character(who) else ""

    def is_self_contained(self, who: Combatant) -> bool:
        counters_spells = casters.may_know(self.pack, who, counterspell.NAME)
        cuts = features.of(self.pack, who).that_does(Mechanic.CUTS)
        return not (counters_spells or cuts or "legendary_actions" in who.sheet)

    # What it can do

    def of(self, encounter: Encounter, who: Combatant) -> list[Tactic]:
        if stand_in.attacks_as_one(who):
            act = Act("attack", (("weapon", stand_in.ATTACK), (PLUS, reactions.NONE)))
            own = [Tactic(stand_in.ATTACK, (act,) * stand_in.ATTACKS_IN_A_ROUND)]
            own += (x for x in self._of_its_abilities(who) if x.heals)
        else:
            own = list(self._of_its_abilities(who))
        return [*own, *self._of_its_spells(who)]

    def _of_its_abilities(self, who: Combatant) -> Iterator[Tactic]:
        sections = stat_block.of(self.pack, who).sections
        usable = repertoire.usable_features(self.pack, who)
        in_the_block = [x for section in sections.values() for x in section]
        listed = [(x, use) for field, use in _OF_SECTIONS.items() for x in sections[field]]
        listed += ((x, _USES[x.takes]) for x in usable if x.takes in _USES)
        listed += (
            (x, Use.ACTION) for x in repertoire.attacks(self.pack, who) if x not in in_the_block
        )
        for ability, use in listed:
            if ability in in_the_block and repertoire.is_superseded(self.pack, who, ability):
                continue
            if ability.routines and Mechanic.BARE_HANDED not in ability.does:
                yield from self._of_routines(who, ability, use)
            elif _heals(ability) or _is_hostile(ability):
                yield self._tactic(who, ability, _act_of(ability), use)

    def _tactic(self, who: Combatant, ability: Ability, act: Act, use: Use) -> Tactic:
        plain = self.tactic(who, ability.name, act, _heals(ability))
        is_limited = plain.is_limited or bool(ability.counter and not ability.is_legendary)
        return plain._replace(use=use, is_limited=is_limited, cost=ability.cost, detail=ability)

    def _of_routines(self, who: Combatant, ability: Ability, use: Use) -> Iterator[Tactic]:
        """Each attack is an act of its own, so that its target is chosen afresh."""
        known = {x.name: x for x in repertoire.attacks(self.pack, who)}
        known |= repertoire.own(self.pack, who)
        for steps in (x for x in ability.routines if repertoire.TOLD not in x):
            acts = tuple(_act_of(known[name]) for name in steps)
            if ability.tie == "each follows a hit" or ability.counter:
                keys = (("with", ability.name), ("routine", routines.in_words(steps)))
                acts = (Act("act", keys),)
            if not any(x.attack and x.attack.lacks for x in map(known.__getitem__, steps)):
                spent = next(filter(None, (known[name].counter for name in steps)), "")
                paid = ability._replace(counter=ability.counter or spent)
                whole = self._tactic(who, paid, acts[0], use)
                yield whole._replace(acts=acts, spreads=ability.tie == "different targets")

    def _of_its_spells(self, who: Combatant) -> Iterator[Tactic]:
        for offered in self.game.choices.granted(who):
            if offered.action == "cast" and offered.aim == "foe":
                spell = spells.ability(self.pack, offered.values["with"], Caster(), is_later=True)
                use = _USES.get(spell.takes, Use.ACTION)
                yield Tactic(spell.name, (Act.of(offered),), use)
        for known in casters.known(self.pack, who):
            spell = spells.ability(self.pack, known.name, known.caster)
            is_counted = not known.slot or casters.slots(who)
            is_for_a_fight = (_heals(spell) or _is_hostile(spell)) and _is_quick(known)
            if spell.takes in _USES and is_counted and is_for_a_fight:
                yield Tactic(
                    known.name,
                    (Act("cast", (("with", known.name),)),),
                    _USES[spell.takes],
                    heals=_heals(spell),
                    is_limited=bool(known.slot or known.counter),
                    detail=spell._replace(slot=known.slot, counter=known.counter),
                )

    def is_at_hand(self, who: Combatant, tactic: Tactic) -> bool:
        if not isinstance(ability := tactic.detail, Ability):
            return True
        if who.conditions:
            is_busy = ability.concentration and who.has(states.CONCENTRATING)
            if is_busy or (tactic.acts[1:] and who.has("lethargic")):
                return False
        if ability.is_spell and ability.slot:
            return bool(casters.slots_left(who, ability.slot))
        return not ability.counter or _left(who, ability.counter, usually=1) >= max(ability.cost, 1)

    def can_act(self, who: Combatant) -> bool:
        is_kept_from_it = who.conditions and self.game.choices.why_no_action(who)
        return not is_kept_from_it and super().can_act(who)

    def openers(self, who: Combatant, has_its_action: bool = True) -> list[Tactic]:
        found = []
        if who.conditions and who.has(states.PRONE) and super().speed(who, runs=False):
            found.append(Tactic("Stand up", (_using("Stand up"),), Use.FREE))
        if "class" in who.sheet and not stand_in.attacks_as_one(who):
            is_due = {
                _RAGE: not who.has("raging"),
                _SECOND_WIND: (self.score.health(who) or 1) <= 0.5,
                _SURGE: has_its_action,
            }
            for name in (name for name, due in is_due.items() if due and _left(who, name)):
                use = Use.FREE if name == _SURGE else Use.BONUS
                found.append(Tactic(name, (_using(name),), use))
        return found

    def last_resort(self, who: Combatant) -> Act | None:
        return _using("Escape") if states.grips_on(who) else None

    def goes_again(self, who: Combatant, tactic: Tactic, actions: int) -> bool:
        return actions == 1 and bool(who.conditions) and who.has("surging")

    def after_a_turn(self, encounter: Encounter) -> list[Combatant]:
        acting = encounter.acting
        found = choices.legends(self.score, encounter, acting) if acting else []
        return found if acting and not acting.marker else []

    def can_be_saved(self, who: Combatant) -> bool:
        return dying.makes_death_saves(who) and not who.is_away

    def speed(self, who: Combatant, runs: bool) -> Number:
        """The frightened come no nearer."""
        return 0 if who.has("frightened") else super().speed(who, runs)

    # Where the GM would be asked

    def answer(self, resolution: Resolution, stop: Stop) -> str | None:
        if stop.key.startswith("legendary."):
            return YES
        answer = super().answer(resolution, stop)
        is_a_cantrip = not spells.level_of(self.pack, resolution.using)
        return None if answer and answer.startswith(counterspell.NAME) and is_a_cantrip else answer


def _left(who: Combatant, counter: str, usually: int = 0) -> int:
    """`usually` is for a counter that it does not have."""
    held = who.counter(counter)
    return held.now if held else usually


def _is_quick(known: KnownSpell) -> bool:
    listed = data.spell(known.name)
    return listed is None or "action" in listed["casting_time"]
