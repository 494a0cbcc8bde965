"""What a sheet offers the GM: each ability and spell, with its action filled in."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from math import isinf
from string import ascii_lowercase
from typing import NamedTuple

from tracker.engine.facade import (
    MORE,
    Action,
    Aim,
    Article,
    Choices,
    Combatant,
    Coverage,
    Encounter,
    Pack,
    Reaction,
    Refused,
    Score,
    SheetAction,
    names,
    with_keys,
)
from tracker.games.fifth_edition import figures, in_force, states
from tracker.games.fifth_edition import reacting as own_reactions
from tracker.games.fifth_edition.characters import casters, features, repertoire
from tracker.games.fifth_edition.reading import routines, stat_block
from tracker.games.fifth_edition.reading.abilities import Ability, Mechanic, Takes
from tracker.games.fifth_edition.reading.clauses import Rule
from tracker.games.fifth_edition.reading.phrases import GRAPPLED
from tracker.games.fifth_edition.reading.sequels import SWALLOWED
from tracker.games.fifth_edition.reading.spellcasting import Caster, KnownSpell
from tracker.games.fifth_edition.reading.stat_block import SECTIONS
from tracker.games.fifth_edition.srd import spells

_FEATURES, _FOR_NOW = "Features", "For now"
_USUAL_SPEED = 30
_TAKES = {each: each.value for each in Takes} | {Takes.NOTHING: "no action"}


def gist(ability: Ability) -> str:
    if ability.routines:
        return routines.in_words(ability.routines[0]) + (", or…" if ability.routines[1:] else "")
    attack, save = ability.attack, ability.save
    said = [f"{attack.bonus:+}"] if attack and "bonus" not in attack.lacks else []
    said += (str(x.dice) for x in attack.damage if "damage" not in attack.lacks) if attack else ()
    said += [f"heals {ability.healing}"] if ability.is_a_feature and ability.healing else []
    if save:
        said += [
            f"{save.score.capitalize()} {save.needs or 'save'}",
            *(str(x.dice) for x in save.damage),
        ]
    said += [f"AC +{ability.parry}"] if ability.parry else []
    if ability.is_a_feature:
        return " ".join(said) or ("" if ability.takes is Takes.ACTION else _TAKES[ability.takes])
    said += (each.name for each in ability.conditions_given if each.part_of in ("", GRAPPLED))
    return " ".join(said)


def aim_of(ability: Ability) -> Aim:
    if not ability.does_something or ability.check or ability.parry or ability.is_for_itself:
        return "nobody"
    if ability.zone and not ability.zone.strikes_at_once:
        return "pointed at"
    if Mechanic.SUMMONS in ability.does or (ability.on_itself and not ability.attack):
        return "nobody"
    if Mechanic.DISPELS in ability.does or (ability.save and ability.save.spares_the_willing):
        return "friend" if ability.helps else "anyone"
    if not ability.helps:
        return "foe"
    is_for_the_fallen = any(each.name == "stable" for each in ability.inflicted)
    heals = ability.healing or Mechanic.FROM_ITS_COUNTER in ability.does
    return "wounded" if heals or is_for_the_fallen else "friend"


def ability_meant(
    pack: Pack, who: Combatant, action: str, values: Mapping[str, str]
) -> Ability | None:
    """By the keys of `act` or `cast`. None where they do not say, which the builder will tell."""
    if action in ("act", "cast") and values.get("with"):
        with suppress(Refused):
            is_later = values.get("slot") == "0"
            return repertoire.as_typed(pack, who, values, action == "cast", is_later)
    return None


def _of_ability(who: Combatant, section: str, ability: Ability, brief: bool = False) -> SheetAction:
    title = ability.name + (f" ×{ability.cost}" if ability.cost > 1 else "")
    article = Article(title, gist(ability), (("", ability.text),) if ability.text else ())
    offered = SheetAction(who.id, article, "act", {"with": ability.name}, aim_of(ability), section)
    if ability.routines and Mechanic.BARE_HANDED not in ability.does:
        offered = offered._replace(action="multiattack", values={})
    elif ability.attack and not ability.is_a_feature:
        offered = offered._replace(action="attack", values={"weapon": ability.name})
    return offered._replace(counter=ability.counter, brief=brief)


def _of_spell(pack: Pack, who: Combatant, known: KnownSpell) -> SheetAction:
    aim, values = aim_of(spells.ability(pack, known.name, known.caster)), {"with": known.name}
    article = spells.article(pack, known.name)
    counter = "" if known.section == casters.SECTION else known.counter
    return SheetAction(who.id, article, "cast", values, aim, known.section, counter, brief=True)


def _attacks_by_class(pack: Pack, who: Combatant) -> tuple[list[SheetAction], list[SheetAction]]:
    """What comes before the actions of its sheet, and after: Extra Attack, and no weapon at all."""
    section, on_the_sheet = SECTIONS["actions"], stat_block.of(pack, who).attacks
    usable = repertoire.usable_features(pack, who)
    first = [_of_ability(who, section, x) for x in usable if Mechanic.EXTRA_ATTACK in x.does]
    own = repertoire.attacks(pack, who)
    last = [_of_ability(who, section, each) for each in own if each not in on_the_sheet]
    if "class" in who.sheet and not own:
        last.append(SheetAction(who.id, Article("Attack"), "attack", {}, "foe", section))
    return first, last


def _own(pack: Pack, who: Combatant) -> Iterator[SheetAction]:
    block = stat_block.of(pack, who)
    sections = {
        field: [each for each in abilities if not repertoire.is_superseded(pack, who, each)]
        for field, abilities in block.sections.items()
    }
    first, last = _attacks_by_class(pack, who)
    yield from (
        *first,
        *(_of_ability(who, SECTIONS["actions"], x) for x in sections["actions"]),
        *last,
    )
    usable = repertoire.usable_features(pack, who)
    yield from (
        _of_ability(who, _FEATURES, x) for x in usable if Mechanic.EXTRA_ATTACK not in x.does
    )
    for field in ("bonus_actions", "reactions"):
        yield from (_of_ability(who, SECTIONS[field], each) for each in sections[field])
    for field in ("legendary_actions", "lair_actions"):
        yield from (_of_ability(who, SECTIONS[field], x, brief=True) for x in sections[field])
    yield from (_of_spell(pack, who, known) for known in casters.known(pack, who))
    shown = {each.name for each in usable}
    for each in features.of(pack, who).abilities:
        if each.name not in shown and Mechanic.EXTRA_ATTACK not in each.does:
            yield _of_ability(who, SECTIONS["traits"], each, brief=True)._replace(action="")
    for trait in sections["traits"]:
        offered = _of_ability(who, SECTIONS["traits"], trait, brief=True)
        yield offered if trait.does_something else offered._replace(action="")


def legends(score: Score, encounter: Encounter, other_than: Combatant) -> list[Combatant]:
    """Those who could take a legendary action as its turn ends."""
    found = (who for who in encounter.creatures if "legendary_actions" in who.sheet)
    return [who for who in found if not who.shares_turn(other_than) and score.fights_on(who)]


class FromTheStatBlock(Choices):
    """A weapon under `attacks` is read as one of the block's actions."""

    def on_sheet(self, encounter: Encounter, who: Combatant) -> list[SheetAction]:
        """The legendary actions of others have the last letters, so that its own never move."""
        own, acting = list(_own(self.pack, who)), encounter.acting
        is_its_turn = acting is not None and acting.shares_turn(who)
        others = [
            _of_ability(legend, legend.name, each, brief=True)
            for legend in (legends(self.score, encounter, who) if is_its_turn else ())
            for each in stat_block.of(self.pack, legend).sections["legendary_actions"]
        ]
        with_digits = [each for each in own if not each.brief]
        with_digits += [*self.granted(who), *self._called_for(who)]
        keys = [MORE + letter for letter in ascii_lowercase[-len(others) :] if others]
        lettered = [each._replace(key=key) for each, key in zip(others, keys, strict=False)]
        taken = [*keys, *(MORE + letter for letter in features.common(self.pack))]
        listed = with_keys([*with_digits, *(each for each in own if each.brief)], taken)
        return [*listed[: len(with_digits)], *lettered, *listed[len(with_digits) :]]

    def common(self, who: Combatant) -> list[SheetAction]:
        found = []
        if not who.marker:
            for letter, feature in features.common(self.pack).items():
                ability = feature.ability()
                offered = _of_ability(who, "", ability, brief=True)._replace(key=MORE + letter)
                found.append(offered._replace(article=Article(ability.name, ability.text)))
        return found

    def _called_for(self, who: Combatant) -> list[SheetAction]:
        """Breaking free and getting up have a digit, for as long as they are of use."""
        if not who.conditions or self.score.is_helpless(who):
            return []
        is_held, is_prone = bool(states.grips_on(who)), who.has(states.PRONE)
        abilities = (each.ability() for each in features.common(self.pack).values())
        return [
            _of_ability(who, _FOR_NOW, each)._replace(article=Article(each.name))
            for each in abilities
            if (is_held and Mechanic.ESCAPES in each.does)
            or (is_prone and states.PRONE in each.cures)
        ]

    def granted(self, who: Combatant) -> list[SheetAction]:
        """A spell that goes on is used again without a slot."""
        found = super().granted(who)
        for name in (x for x in self.pack.granted_to(who) if x not in self.pack.actions):
            if (spell := spells.ability(self.pack, name, Caster(), is_later=True)).again:
                article = spells.article(self.pack, name)._replace(gist="again")
                values = {"with": name, "slot": "0"}
                aim = aim_of(spell._replace(on_itself=(), zone=None))
                found.append(SheetAction(who.id, article, "cast", values, aim, _FOR_NOW))
        return found

    def reactions(self, who: Combatant, named: Collection[str] = ()) -> list[Reaction]:
        return [*own_reactions.of(self.score, who, named), *super().reactions(who, named)]

    def aim_of(self, who: Combatant, action: Action, values: Mapping[str, str]) -> Aim:
        ability = ability_meant(self.pack, who, action.name, values)
        return aim_of(ability) if ability else super().aim_of(who, action, values)

    def coverage_of(
        self, encounter: Encounter, who: Combatant, action: Action, values: Mapping[str, str]
    ) -> Coverage | None:
        ability = ability_meant(self.pack, who, action.name, values)
        return ability.coverage if ability else super().coverage_of(encounter, who, action, values)

    def is_exposed(self, who: Combatant) -> bool:
        return super().is_exposed(who) and not who.has(SWALLOWED)

    def why_no_action(self, who: Combatant) -> str:
        if not who.conditions:
            return ""
        if found := in_force.first(self.pack, who, Rule.NO_ACTION, Rule.NO_ATTACK):
            return found.name
        return next((x.name for x in who.conditions if self.pack.condition(x.name).helpless), "")

    def by_name(self, who: Combatant) -> SheetAction | None:
        """Anyone may cast what is not on its sheet."""
        article = Article("Any spell", "by its name")
        return SheetAction(who.id, article, "cast", aim="foe", asks="with")

    def usual(
        self, encounter: Encounter, actor: Combatant, targets: int, reacting: bool
    ) -> SheetAction | None:
        """For several, a breath or the like that is ready. Else a multiattack, a cantrip that is
        better than its weapon, or an attack. A character with a weapon goes by habit."""
        actions = stat_block.of(self.pack, actor).sections["actions"]
        ready = [each for each in actions if not repertoire.is_spent(actor, each.counter)]
        areas = [x for x in ready if targets > 1 and x.save and x.save.damage and not x.attack]
        several = [each for each in ready if each.routines and not reacting]
        attacks = [each for each in ready if each.attack and targets < 2]
        feet = self.ground.to_the_nearest_foe(encounter, actor)
        if shots := self._shots_called_for(actor, attacks, feet):
            shooting = {each.name for each in shots}
            several = [x for x in several if any(map(shooting.issuperset, x.routines))]
        extra = repertoire.multiattack(self.pack, actor)
        if extra and extra.is_a_feature and not (reacting or areas):
            return _of_ability(actor, "", extra)
        goes_by_habit = actor.in_party and not actor.sheet.get("actions")
        may_cast = targets < 2 and not (reacting or several)
        if may_cast and (cantrip := _best_cantrip(self.pack, actor, feet)):
            if goes_by_habit:
                has_attacked = actor.last_stack is not None and actor.last_stack.action == "attack"
                casts = not (has_attacked or repertoire.attacks(self.pack, actor))
            else:
                casts = _beats_the_weapons(cantrip.spell, attacks, shots, feet)
            if casts:
                return _of_spell(self.pack, actor, cantrip.known)
        if (found := areas or several or shots or attacks) and not goes_by_habit:
            return _of_ability(actor, "", found[0])
        if actor.marker and not goes_by_habit:
            values = {"by": names.ids([actor])}
            return SheetAction(actor.id, Article("a save"), "save", values, "foe")
        return super().usual(encounter, actor, targets, reacting)

    def _shots_called_for(
        self, actor: Combatant, attacks: list[Ability], feet: float
    ) -> list[Ability]:
        """Those that reach a foe so far off on the map, where no move and a blow would."""
        reach, speed = _longest_reach(attacks), self.ground.speed(actor)
        if reach is None or feet <= reach + (_USUAL_SPEED if speed is None else speed):
            return []
        return [x for x in attacks if x.attack and x.attack.ranges and feet <= x.attack.ranges[-1]]


class _Cantrip(NamedTuple):
    known: KnownSpell
    spell: Ability  # At its caster's level.


def _best_cantrip(pack: Pack, who: Combatant, feet: float) -> _Cantrip | None:
    """Of those that do damage: one that reaches so far, then an attack roll, then the strongest."""
    found = []
    for known in casters.known(pack, who):
        if known.slot or known.counter or spells.level_of(pack, known.name):
            continue
        spell = spells.ability(pack, known.name, casters.completed(pack, who, known))
        if spell.takes is Takes.ACTION and _most_damage(spell):
            found.append(_Cantrip(known, spell))

    def merit(cantrip: _Cantrip) -> tuple[bool, bool, int]:
        spell = cantrip.spell
        return _is_in_range(spell, feet), spell.attack is not None, _most_damage(spell)

    return max(found, key=merit, default=None)


def _beats_the_weapons(
    cantrip: Ability, attacks: list[Ability], shots: list[Ability], feet: float
) -> bool:
    """It has to be stronger, with no foe within reach. Off the map, none is known to be."""
    if not attacks:
        return True
    if feet <= (_longest_reach(attacks) or 0) or (shots and not _is_in_range(cantrip, feet)):
        return False
    return _most_damage(cantrip) > _most_damage((shots or attacks)[0])


def _is_in_range(spell: Ability, feet: float) -> bool:
    """`feet` is infinite off the map, where anything is."""
    return isinf(feet) or feet <= spell.range


def _longest_reach(attacks: list[Ability]) -> int | None:
    """None where none of them is a melee attack."""
    return max((x.attack.reach or 0 for x in attacks if x.attack and x.attack.melee), default=None)


def _most_damage(ability: Ability) -> int:
    """If each attack hits, and its target fails any save."""
    rolls = (each for each in (ability.attack, ability.save) if each)
    return ability.times * sum(figures.highest_total(x.dice) for each in rolls for x in each.damage)
