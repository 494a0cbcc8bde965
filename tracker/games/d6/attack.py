"""What a shot and a blow share: the dice added to the difficulty, the roll to hit, and damage."""

from contextlib import nullcontext
from typing import NamedTuple

from tracker.engine.facade import (
    AND_THEN,
    SURPRISED,
    ActionContext,
    Alike,
    Combatant,
    Dice,
    Number,
    Part,
    Phrase,
    Record,
    Stack,
    Term,
    checks,
    conditions,
    odds,
    phrase,
    stage,
)
from tracker.games.d6 import damage, points, pools, reactions, this_round, weapons, wild_die
from tracker.games.d6.reactions import Reaction

_ADDED = "Hindrance"  # The step of the dice that are added to the difficulty.


class Attack(NamedTuple):
    """What an attack's stacks come to, before any die is rolled."""

    weapon: Record
    difficulty: Number
    hindrance: Dice  # Added to the difficulty, as for cover or the dark.
    reaction: Reaction | None
    reaction_dice: Dice
    dice: Dice
    energy: bool
    stun: bool
    cover_dice: int = 0  # How many of the hindrance's dice are those of cover.
    backfires_under: Number | None = None  # A roll below this strikes the wielder.


class Exchange(NamedTuple):
    """How the roll came out."""

    hit: bool
    hits_cover: bool
    backfires: bool


def _opposed_dice(context: ActionContext, attack: Attack) -> tuple[list[Dice], list[Dice]]:
    """The attacker's and the target's, each with any Character Points that were given ahead."""
    ours, reaction = [attack.dice, points.given_ahead(context, "points")], attack.reaction
    if reaction is None or reaction.standing is not None:
        return ours, []
    return ours, [attack.reaction_dice, points.given_ahead(context, reaction.points_key)]


def show_chance(context: ActionContext, attack: Attack) -> None:
    if not context.resolution.wants_chances:
        return
    ours, theirs = _opposed_dice(context, attack)
    against = sum(theirs, attack.hindrance + attack.difficulty)
    context.resolution.show_chance(odds.beats(sum(ours, Dice()), against))


def close_difficulty(stack: Stack, reaction: Reaction | None) -> Number:
    reactions.add_if_standing(stack, reaction)
    stack.shares_defence = True
    stack.extras(defence=1)
    to_come = f"{AND_THEN}the {reaction.kind}" if reaction and reaction.standing is None else ""
    return stack.close("total_difficulty", detail=to_come).bonus


def close_hindrance(stack: Stack) -> Dice:
    """They add to each other, and are rolled as one, with no Wild Die."""
    stack.shares_defence = True
    stack.extras(defence=1)
    total = stack.total if stack.total == Dice() else stack.close("hindrance")
    plain = (Term(term.number, 6, term.sign) if term.code else term for term in total.terms)
    return Dice(tuple(plain), total.bonus)


def hindrance_stack(context: ActionContext) -> Stack:
    return Stack(context, "hindrance", _ADDED, dice=True)


def _roll_hindrance(context: ActionContext, dice: Dice) -> Number:
    """Dice that make it easier are thrown as they lie, and taken off."""
    if dice.terms and all(term.sign < 0 for term in dice.terms):
        return -context.resolution.roll("dice off the difficulty", -dice, step=_ADDED).total
    return context.resolution.roll("dice added to the difficulty", dice, step=_ADDED).total


def _share_of_cover(attack: Attack, hindrance: Number) -> Number:
    """Its dice were rolled as one with the others, so it takes its part in proportion."""
    count = sum(term.number * term.sign for term in attack.hindrance.terms)
    shown = hindrance - attack.hindrance.bonus
    return shown * min(attack.cover_dice, count) // count if count > 0 else 0


@stage
def roll_to_hit(
    context: ActionContext, attack: Attack, label: str, verb: Part, joint: str = "at"
) -> Exchange:
    """`verb` is such as `shoots`. Before a target it gets the word `joint`."""
    hindrance = _roll_hindrance(context, attack.hindrance)
    fixed, cover = attack.difficulty + hindrance, _share_of_cover(attack, hindrance)

    def where_it_goes(margin: Number) -> tuple[bool, bool]:
        """Whether it hits, and whether it misses by no more than the cover adds."""
        return margin >= fixed, fixed > margin >= fixed - cover

    total, reaction = _roll_both(context, attack, label, fixed, where_it_goes)
    does = _does(context, verb, joint, attack.reaction)
    hit = checks.judge_and_say(context, does, total, fixed + reaction)
    if context.target:
        conditions.take_off(context.resolution, context.target, SURPRISED)
    backfires = attack.backfires_under is not None and total < attack.backfires_under
    return Exchange(hit, where_it_goes(total - reaction)[1], backfires)


def _roll_both(
    context: ActionContext, attack: Attack, label: str, fixed: Number, alike: Alike
) -> tuple[Number, Number]:
    """The attack and any reaction. `alike` takes the margin of the one over the other."""
    resolution, actor, reaction = context.resolution, context.actor, attack.reaction
    ours, theirs = _opposed_dice(context, attack)
    has_points = any(each.terms for each in (*ours[1:], *theirs[1:]))
    will_stand = bool(resolution.horde and reaction and reaction.standing is None)  # For the rest.
    total_counts = will_stand or attack.backfires_under is not None
    with nullcontext() if total_counts else resolution.by_margin(ours, theirs, alike):
        total = wild_die.roll_for_actor(context, label, attack.dice)
        against: Number = 0
        this_round.count_action(resolution, actor)
        if reaction and reaction.standing is None:
            for_it = None if has_points or will_stand else lambda rolled: alike(total - rolled)
            against = reactions.roll(context, reaction, attack.reaction_dice, total - fixed, for_it)
        misses = total < fixed + against
        added = points.top_up(context, actor, "points", points.MOST_ON_A_SKILL, misses)
    return total + added, against


def _does(context: ActionContext, verb: Part, joint: str, reaction: Reaction | None) -> Phrase:
    who, target = context.actor, context.target
    if target is None:
        return phrase("{who} {verb}", who=who, verb=verb)
    answer = f", who {reactions.VERBS[reaction.kind]}" if reaction else ""
    return phrase(
        "{who} {verb} {joint} {target}{answer}",
        who=who,
        verb=verb,
        joint=joint,
        target=target,
        answer=answer,
    )


@stage
def wound(
    context: ActionContext, attack: Attack, victim: Combatant, dice: Dice | None = None
) -> None:
    """With the weapon's damage, unless other `dice` are given."""
    dice = dice or weapons.damage_dice(context, attack.weapon)
    resistance = pools.resistance(context, victim, attack.energy)
    damage.resist(context, victim, dice, resistance, attack.stun)
