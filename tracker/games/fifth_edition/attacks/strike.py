"""One attack roll: its stacks, its chance, and its damage."""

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
    figure,
    gm,
    kinds,
    natural_rolls,
    odds,
    phrase,
    reactions,
    stage,
    told_totals,
    weapon_in_brackets,
)
from tracker.games.fifth_edition import advantage, damage, given_conditions, states
from tracker.games.fifth_edition.attacks import fit_targets, landing, riders
from tracker.games.fifth_edition.damage import MAGICAL, SPELL
from tracker.games.fifth_edition.reading import stat_block
from tracker.games.fifth_edition.reading.abilities import Ability, Attack, Damage

_ATTACK = "attack"
_REACH = 5  # Feet.
_HIT_IS_CRITICAL = ("paralyzed", "unconscious")  # From within reach.


class Strike(NamedTuple):
    """All that is known before the roll."""

    ability: Ability
    needs: Number
    d20: Dice
    added: Dice
    damage: Sequence[Damage]
    qualities: tuple[str, ...]
    always_critical: bool
    cover: Number
    is_a_near_blow: bool | None  # None where neither the sheet nor the GM has said.
    reactions: tuple[Reaction, ...]  # The target's, that may turn a hit.
    expected: Number  # What one that has been declared will add to the armour class.
    uses: tuple[endings.Use, ...]
    grapples: bool  # In the place of its damage.

    def hits(self, total: Number, natural: Number | None) -> bool:
        return natural == 20 or (natural != 1 and total >= self.needs)

    def turned_by(self, total: Number, natural: Number | None) -> tuple[Reaction, ...]:
        if not self.hits(total, natural) or natural == 20:
            return ()
        return tuple(each for each in self.reactions if total < self.needs + each.defence)

    def all_that_counts(self, total: Number, natural: Number | None) -> Hashable:
        return self.comes_to(total, natural), self.turned_by(total, natural)

    def turns_on(self, natural: Number, total: Number) -> bool:
        return natural == 20 or self.hits(total, natural) != self.hits(total, None)

    def comes_to(self, total: Number, natural: Number | None) -> tuple[bool, bool]:
        """Whether it hits, and whether a hit is critical."""
        return self.hits(total, natural), natural == 20 or self.always_critical

    @property
    def chance(self) -> float | None:
        return self.chance_against(self.expected)

    def chance_against(self, more_defence: Number) -> float | None:
        return _chance(self.d20, self.added, self.needs + more_defence)


@lru_cache(maxsize=8)  # A multiattack asks for each of its attacks several times.
def _chance(d20: Dice, added: Dice, needs: Number) -> float | None:
    if (faces := odds.spread(d20.terms)) is None:
        return None
    ways_to_hit = Fraction(0)
    for shown, ways in faces.totals():
        natural = shown + d20.bonus
        if (reaches := odds.at_least(added, needs - natural)) is None:
            return None
        ways_to_hit += ways * (natural == 20 if natural in (1, 20) else reaches)
    return round(float(ways_to_hit / sum(faces.ways)), 12)


def build(context: ActionContext, ability: Ability) -> Strike:
    """An ability with no attack stands for figures that are on the sheet, typed, or told."""
    target, attack = context.target, ability.attack
    fit_targets.warn(context, ability)
    number = Stack(context, "target", "Against")
    number.stat("ac", target)
    cover = number.pick("cover").value
    number.extras(defence=1)
    needs, near = number.close("needed").bonus, _is_near(context, attack)
    known = _reactions(context, attack)
    bonus = Stack(context, "roll", ability.name or _ATTACK, dice=True)
    if attack is None:
        bonus.own_stat("bonus")
    elif (given := context.given("bonus")) is not None:
        bonus.add("bonus", "attack bonus", given, source="typed")
    else:
        bonus.add("bonus", "attack bonus", attack.bonus, source="sheet")
    bonus.extras()
    reasons = advantage.on_an_attack(context, target, near)
    if attack and not attack.melee:
        reasons += advantage.on_a_shot(context, _within_reach(context, near))
    elif not ability.is_spell and not (attack and attack.is_spell):
        reasons += advantage.on_a_blow(context.fight_game, context.actor)
    d20, added = advantage.d20(context, reasons), bonus.total
    if (whole := bonus.close("rolls", d20 + added)) != d20 + added:
        d20, added = natural_rolls.apart(whole)
    grapples = bool(ability.may_grapple and context.setting("grapple"))
    has_advantage = d20 == advantage.THE_BETTER_OF_TWO
    parts = [] if grapples else _damage(context, attack, has_advantage)
    qualities = _qualities(context, ability)
    if target:
        damage.show_guards(context, target, parts, qualities)
    is_helpless = target and states.first_of(context.fight_game, target, *_HIT_IS_CRITICAL)
    always_critical = bool(is_helpless and near)
    is_unsaid = attack is None and context.distance() is None and context.given("near") is None
    return Strike(
        *(ability, needs, d20, added, parts, qualities, always_critical, cover),
        is_a_near_blow=None if is_unsaid else near and (attack is None or attack.melee),
        reactions=known,
        expected=reactions.expected_defence(context.resolution, known),
        uses=tuple(endings.uses_of_an_attack(context.fight_game.pack, context.actor, target)),
        grapples=grapples,
    )


def _reactions(context: ActionContext, attack: Attack | None) -> tuple[Reaction, ...]:
    """A parry takes a melee attack, and seeing the attacker."""
    if (target := context.target) is None:
        return ()
    known = reactions.of(context.resolution, target)
    if known and (
        (attack and not attack.melee) or not states.sees(context.fight_game, target, context.actor)
    ):
        known = [each for each in known if not each.melee_only]
    reactions.show_line(context.resolution, target, known)
    return tuple(each for each in known if each.defence)


def _is_near(context: ActionContext, attack: Attack | None) -> bool:
    """Off the map a blow is struck from 5 feet. It has a line where it matters, or is given."""
    target = context.target
    usual, source = (attack.melee, "weapon") if attack else (True, "")
    if target and context.distance() is not None:
        usual, source = is_beside(context, target), "map"
    depend_on_it = (states.PRONE, *_HIT_IS_CRITICAL)
    matters = target and states.first_of(context.fight_game, target, *depend_on_it)
    if matters or context.given("near") is not None:
        return bool(context.setting("near", usual, source))
    return usual


def is_beside(context: ActionContext, who: Combatant) -> bool:
    """On the map. The square at a corner counts too."""
    distance = context.distance(who)
    return distance is not None and distance < 2 * _REACH


def _within_reach(context: ActionContext, target_is_near: bool) -> list[Combatant]:
    target = context.target
    placed = context.resolution.encounter.creatures if context.actor.position else []
    others = [who for who in placed if who != target and is_beside(context, who)]
    return [*others, target] if target and target_is_near else others


def _damage(context: ActionContext, attack: Attack | None, has_advantage: bool) -> list[Damage]:
    if attack is None:
        stack = Stack(context, "damage", "Damage", dice=True)
        stack.own_stat("damage")
        stack.extras()
        dice = stack.close("damage_dice")
        return [Damage(dice, context.setting("kind") or "")]
    parts = attack.damage
    if attack.other_damage:
        is_a_swarm = "swarm" in attack.other_when
        is_thinned = is_a_swarm and (context.fight_game.score.health(context.actor) or 1) <= 0.5
        if has_advantage and attack.other_when.casefold().endswith("roll had advantage"):
            line, other = context.line_for("other", True, "edge")
        else:
            line, other = context.line_for("other", is_thinned or None, "hit points")
        label = "half its points" if is_a_swarm else attack.other_when
        context.resolution.show(line._replace(label=label.removeprefix("used with ")))
        parts = attack.other_damage if other else parts
    return damage.with_lines(context, parts, "sheet") if parts else []


def _qualities(context: ActionContext, ability: Ability) -> tuple[str, ...]:
    """Each has a line only where the target has a resistance that names it."""
    if ability.is_spell:
        return MAGICAL, SPELL
    if ability.attack and ability.attack.is_spell:
        return (MAGICAL,)
    block, target = stat_block.of(context.pack, context.actor), context.target
    is_magic = any("weapon attacks are magical" in x.text for x in block.sections["traits"])
    matter = kinds.qualities_that_matter(context.fight_game.pack, target) if target else set()
    return tuple(
        quality
        for quality in context.pack.qualities
        if quality in matter
        and quality in context.keys
        and context.setting(quality, (is_magic and quality == MAGICAL) or None, "trait")
    )


@stage
def play(context: ActionContext, strike: Strike, target: Combatant | None) -> bool:
    """Whether it has hit."""
    hit, critical = _roll_to_hit(context, strike, target)
    endings.after_an_attack(context.resolution, strike.uses, hit)
    if not (hit and target):
        return hit
    if strike.grapples:
        given_conditions.give(context, target, strike.ability, strike.ability.may_grapple)
    else:
        landed = landing.Hit(strike.ability, strike.damage, strike.qualities)
        drained = landing.land(context, landed, target, critical)
        riders.follow_up(context, strike.ability, target, strike.cover, drained)
    if strike.is_a_near_blow is not False:
        riders.burn_the_attacker(context, target, strike.is_a_near_blow)
    return hit


def _roll_to_hit(
    context: ActionContext, strike: Strike, target: Combatant | None
) -> tuple[bool, bool]:
    resolution, name = context.resolution, strike.ability.name
    note, step = f" ({name})" if name else "", name or _ATTACK
    told = told_totals.ask_for_the_roll(context, _ATTACK, natural=20, step=step)
    total, natural, _ = told or natural_rolls.throw(
        resolution,
        _ATTACK,
        strike.d20,
        strike.added,
        strike.turns_on,
        note=note,
        step=step,
        comes_to=strike.all_that_counts,
    )
    if target and (turning := strike.turned_by(total, natural)):
        sums = f"{figure(total)} against {figure(strike.needs)}"
        more = reactions.against_a_hit(resolution, target, turning, sums)
        strike = strike._replace(needs=strike.needs + more)
    hit, critical = strike.comes_to(total, natural)
    hit = resolution.outcome("hit", hit)
    critical = hit and resolution.outcome("critical", critical)
    verdict = "Hit" if hit else "Miss"
    if critical:
        verdict = "Critical hit"
    sums = f"{figure(total)} against {figure(strike.needs)}"
    sums += f", a natural {natural}" if natural in (1, 20) else ""
    resolution.steps.in_hand.at = target
    resolution.decide(verdict.lower(), strike.needs, total)
    resolution.show_verdict(verdict, hit, sums)
    context.result(target=strike.needs, total=total, hit=hit, critical=critical)
    context.say(
        "{actor} attacks{whom}{weapon}{sums}. {verdict}.",
        actor=context.actor,
        whom=phrase(" {target}", target=target) if target else "",
        weapon=weapon_in_brackets(context.actor, name),
        sums=gm(": {sums}", sums=sums),
        verdict=verdict,
    )
    return hit, critical
