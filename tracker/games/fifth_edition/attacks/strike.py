"""One attack before its roll: its stacks, and its chance."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Dice,
    Number,
    Reaction,
    Stack,
    endings,
    natural_rolls,
    odds,
    reactions,
)
from tracker.games.fifth_edition import (
    advantage,
    damage,
    figures,
    in_force,
    second_chances,
    states,
)
from tracker.games.fifth_edition.attacks import (
    blow,
    fit_targets,
    landing,
    on_a_hit,
    ranges,
    softening,
    wards,
)
from tracker.games.fifth_edition.characters import weapons
from tracker.games.fifth_edition.in_force import InForce
from tracker.games.fifth_edition.reading.abilities import Ability, Attack, Mechanic
from tracker.games.fifth_edition.reading.clauses import Rule

ATTACK = "attack"
_HIT_IS_CRITICAL = ("paralyzed", "unconscious")  # From within reach.


class Strike(NamedTuple):
    """One attack, as known before its roll. `build` makes it, and `striking.play` rolls it."""

    ability: Ability
    needs: Number
    d20: Dice
    added: Dice
    hit: landing.Hit
    always_critical: bool
    cover: Number
    is_a_near_blow: bool | None  # None where neither the sheet nor the GM has said.
    reactions: tuple[Reaction, ...]  # The target's, that may turn a hit.
    expected: Number  # What one that has been declared will add to the armour class.
    uses: tuple[endings.Use, ...]
    grapples: bool  # In the place of its damage.
    lacking: tuple[tuple[str, tuple[str, ...]], ...]  # By stack: what a player has to tell.
    additions: tuple[on_a_hit.Addition, ...]
    inspiration: second_chances.Inspiration | None
    wards: wards.Wards

    def hits(self, total: Number, natural: Number | None) -> bool:
        return natural == 20 or (natural != 1 and total >= self.needs)

    def turned_by(self, total: Number, natural: Number | None) -> tuple[Reaction, ...]:
        if not self.hits(total, natural) or natural == 20:
            return ()
        return tuple(each for each in self.reactions if total < self.needs + each.defence)

    def all_that_counts(self, total: Number, natural: Number | None) -> Hashable:
        swings = [figures.highest_total(reaction.less) for _, reaction in self.hit.cutters]
        swings += [self.inspiration.most] if self.inspiration else []
        is_close = bool(swings) and abs(total - self.needs) <= max(swings)
        close = (total, natural in (1, 20)) if is_close else None
        return self.comes_to(total, natural), self.turned_by(total, natural), close

    def turns_on(self, natural: Number, total: Number) -> bool:
        return natural == 20 or self.hits(total, natural) != self.hits(total, None)

    def comes_to(self, total: Number, natural: Number | None) -> tuple[bool, bool]:
        """Whether it hits, and whether a hit is critical."""
        return self.hits(total, natural), natural == 20 or self.always_critical

    @property
    def chance(self) -> float | None:
        return self.chance_against(self.expected)

    def chance_against(self, more_defence: Number) -> float | None:
        chance = _chance(self.d20, self.added, self.needs + more_defence)
        return chance and chance * self.wards.share


@lru_cache(maxsize=8)  # A multiattack asks for each of its attacks several times.
def _chance(d20: Dice, added: Dice, needs: Number) -> float | None:
    if (faces := odds.spread(d20.terms)) is None:
        return None
    ways_to_hit = Fraction(0)
    for shown, ways in faces.totals():
        natural = shown + d20.bonus
        if (reaches := odds.at_least(added, needs - natural)) is None:
            return None
        if natural == 20:
            ways_to_hit += ways
        elif natural != 1:
            ways_to_hit += ways * reaches
    return round(float(ways_to_hit / sum(faces.ways)), 12)


def build(context: ActionContext, ability: Ability) -> Strike:
    """An ability with no attack stands for figures that are on the sheet, typed, or told."""
    ability = ranges.as_it_is_made(context, ability)
    game, actor, target, attack = context.fight_game, context.actor, context.target, ability.attack
    context.lacking = {}
    if attack and attack.lacks:
        context.use_record("attacks", ability.name)
    fit_targets.warn(context, ability)
    in_the_way = wards.of(context, ability, target)
    needs, cover = _armour_class(context, target)
    near, known = _is_near(context, attack), _reactions(context, attack)
    nature = weapons.nature_of(context.pack, actor, ability, near)
    on_the_roll = list(advantage.clauses_on_an_attack(context, nature))
    d20, added = _roll(context, ability, near, nature, on_the_roll)
    grapples = bool(ability.may_grapple and context.setting("grapple"))
    is_told = blow.is_on_no_sheet(context, attack, "damage") and context.lacks("damage", actor)
    additions = on_a_hit.open_to(context, ability, nature, d20, is_told)
    on_the_damage = blow.clauses_on(context, nature)
    extras = blow.extras_of(on_the_damage)
    extras += filter(None, (each.extra for each in on_a_hit.sure_of(context, additions)))
    has_advantage = d20 == advantage.THE_BETTER_OF_TWO
    parts = [] if grapples else blow.parts(context, attack, has_advantage, extras)
    hit = landing.Hit(
        ability=ability,
        damage=parts,
        qualities=blow.qualities(context, ability),
        halved_by=next((x.name for x in on_the_damage if x.clause.rule is Rule.HALF_DAMAGE), ""),
        softened_by=tuple(each for each in known if each.moment),
        cutters=softening.cutters(context),
    )
    if target:
        damage.show_guards(context, target, parts, hit.qualities)
    is_helpless = target and states.first_of(game, target, *_HIT_IS_CRITICAL)
    is_unsaid = attack is None and context.distance() is None and context.given("near") is None
    uses = [*_uses(on_the_roll, False), *_uses(on_the_damage, True)]
    return Strike(
        ability=ability,
        needs=needs,
        d20=d20,
        added=added,
        hit=hit,
        always_critical=bool(is_helpless and near),
        cover=cover,
        is_a_near_blow=None if is_unsaid else near and (attack is None or attack.melee),
        reactions=tuple(each for each in known if each.defence),
        expected=reactions.expected_defence(context.resolution, known),
        uses=(*endings.uses_of_an_attack(game.pack, actor, target), *uses),
        grapples=grapples,
        lacking=tuple((role, tuple(titles)) for role, titles in context.lacking.items()),
        additions=additions,
        inspiration=second_chances.inspiration_of(context, actor),
        wards=in_the_way,
    )


def _uses(these: Sequence[InForce], needs_a_hit: bool) -> list[endings.Use]:
    return [endings.Use(x.bearer.id, x.held, needs_a_hit) for x in these if "used" in x.held.until]


def _armour_class(context: ActionContext, target: Combatant | None) -> tuple[Number, Number]:
    """Returns the number to reach, and how much of that is cover."""
    number = Stack(context, "target", "Against")
    own = number.stat("ac", target).bonus
    if target:
        for each in in_force.of(context.pack, target, Rule.LEAST_AC):
            least = figures.least_armour_class(context.pack, each.bearer, each.clause, own)
            if least > number.total.bonus:
                more = least - number.total.bonus
                number.add(f"{each.name}_defence", each.name, more, source="condition")
    cover = number.pick("cover").value
    number.extras(defence=1)
    return number.close("needed").bonus, cover


def _roll(
    context: ActionContext, ability: Ability, near: bool, nature: set[str], these: list[InForce]
) -> tuple[Dice, Dice]:
    """The d20, and all that is added to it."""
    attack, bonus = ability.attack, Stack(context, "roll", ability.name or ATTACK, dice=True)
    if attack is None or blow.is_on_no_sheet(context, attack, "bonus"):
        bonus.own_stat("bonus")
    elif (given := context.given("bonus")) is not None:
        bonus.add("bonus", "attack bonus", given, source="typed")
    else:
        bonus.add("bonus", "attack bonus", attack.bonus, source="sheet")
    bonus.extras()
    in_force.add_to(bonus, these)
    reasons = advantage.on_an_attack(context, near, nature, these)
    if attack and not attack.melee:
        reasons += ranges.of_a_shot(context, attack)
        reasons += advantage.on_a_shot(context, _within_reach(context, near))
    if target := context.target:
        reasons += advantage.against_its_kind(context.fight_game, target, ability.harder_on)
    d20, added = advantage.d20(context, reasons), bonus.total
    if (whole := bonus.close("rolls", d20 + added)) != d20 + added:
        return natural_rolls.apart(whole)
    return d20, added


def _reactions(context: ActionContext, attack: Attack | None) -> list[Reaction]:
    """A parry and a dodge take seeing the attacker, and a deflection a shot."""
    target = context.target
    if target is None or not (known := reactions.of(context.resolution, target)):
        return []
    sees = states.sees(context.fight_game, target, context.actor)
    is_a_shot = attack and not attack.melee
    is_a_missile = attack is None or (is_a_shot and not attack.is_spell)
    known = [each for each in known if not each.melee_only or (sees and not is_a_shot)]
    known = [each for each in known if each.moment != Mechanic.HALVES or sees]
    known = [each for each in known if each.moment != Mechanic.DEFLECTS or is_a_missile]
    reactions.show_line(context.resolution, target, known)
    return known


def _is_near(context: ActionContext, attack: Attack | None) -> bool:
    """Off the map a blow is struck from 5 feet. It has a line where it matters, or is given."""
    target = context.target
    usual, source = (attack.melee, "weapon") if attack else (True, "")
    is_struck_from_afar = attack is not None and attack.melee and attack.reach is None
    if target and context.distance() is not None and not is_struck_from_afar:
        usual, source = is_beside(context, target), "map"
    depend_on_it = (states.PRONE, *_HIT_IS_CRITICAL)
    matters = target and states.first_of(context.fight_game, target, *depend_on_it)
    if matters or context.given("near") is not None:
        return bool(context.setting("near", usual, source))
    return usual


def is_beside(context: ActionContext, who: Combatant) -> bool:
    return context.fight_game.ground.are_neighbours(context.actor, who)


def _within_reach(context: ActionContext, target_is_near: bool) -> list[Combatant]:
    target = context.target
    placed = context.resolution.encounter.creatures if context.actor.position else []
    others = [who for who in placed if who != target and is_beside(context, who)]
    return [*others, target] if target and target_is_near else others
