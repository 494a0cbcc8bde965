"""What a shot and a blow share: the dice added to the difficulty, the roll to hit, and damage."""

from fractions import Fraction
from typing import NamedTuple

from tracker.engine.facade import (
    AND_THEN,
    ActionContext,
    Combatant,
    Dice,
    Number,
    Outlook,
    Part,
    Phrase,
    Record,
    Stack,
    Term,
    checks,
    conditions,
    forecast,
    odds,
    phrase,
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

    def chance(self, hindrance: Dice | Number | None = None) -> Fraction | None:
        added = self.hindrance if hindrance is None else hindrance
        return odds.beats(self.dice, self.reaction_dice + added + self.difficulty)


class Exchange(NamedTuple):
    """How the roll came out."""

    hit: bool
    total: Number
    against: Number
    hindrance: Number  # The part of `against` that those dice made.


def close_difficulty(stack: Stack, reaction: Reaction | None) -> Number:
    reactions.add_if_standing(stack, reaction)
    stack.extras(defence=1)
    to_come = f"{AND_THEN}the {reaction.kind}" if reaction and reaction.standing is None else ""
    return stack.close("total_difficulty", detail=to_come).bonus


def close_hindrance(stack: Stack) -> Dice:
    """They add to each other, and are rolled as one, with no Wild Die."""
    stack.extras()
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


def roll_to_hit(
    context: ActionContext, attack: Attack, label: str, verb: Part, joint: str = "at"
) -> Exchange:
    """`verb` is such as `shoots`. Before a target it gets the word `joint`."""
    resolution, actor, reaction = context.resolution, context.actor, attack.reaction
    hindrance = _roll_hindrance(context, attack.hindrance)
    total = wild_die.roll_for_actor(context, label, attack.dice)
    this_round.count_action(resolution, actor)
    against = attack.difficulty + hindrance
    if reaction and reaction.standing is None:
        against += reactions.roll(context, reaction, attack.reaction_dice, to_beat=total - against)
    total += points.top_up(context, actor, "points", points.MOST_ON_A_SKILL, total < against)
    hit = checks.judge_and_say(context, _does(context, verb, joint, reaction), total, against)
    if context.target:
        conditions.take_off(resolution, context.target, reactions.SURPRISED)
    return Exchange(hit, total, against, hindrance)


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


def land(context: ActionContext, attack: Attack, victim: Combatant) -> None:
    """After a hit: the odds from here on, and then the wound."""
    if context.in_own_game:
        forecast.show(context, lambda trial, who: outlook_of_wound(trial, attack, who))
    wound(context, attack, victim)


def wound(
    context: ActionContext, attack: Attack, victim: Combatant, dice: Dice | None = None
) -> None:
    """With the weapon's damage, unless other `dice` are given."""
    dice = dice or weapons.damage_dice(context, attack.weapon)
    resistance = pools.resistance(context, victim, attack.energy)
    damage.resist(context, victim, dice, resistance, attack.stun)


def outlook_of_wound(
    trial: ActionContext, attack: Attack, victim: Combatant, dice: Dice | None = None
) -> Outlook:
    dice = dice or weapons.damage_dice(trial, attack.weapon)
    resistance = pools.resistance(trial, victim, attack.energy)
    return damage.outlook_for(trial, victim, dice, resistance, attack.stun)
