"""A shot that misses only by the cover's dice hits the cover, and may go through it."""

from functools import partial
from typing import NamedTuple

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Dice,
    Number,
    Stack,
    amount,
    figure,
    pool,
    stage,
)
from tracker.games.d6 import attack as attacks
from tracker.games.d6 import weapons, wild_die
from tracker.games.d6.attack import Attack


class Cover(NamedTuple):
    dice: int  # How many of those added to the difficulty are its own.
    strength: Dice | None  # None where nothing gets through.


def choose(context: ActionContext, stack: Stack) -> Cover | None:
    """Gives the cover its lines."""
    if not (dice := amount(stack.pick("cover").value).pool):
        return None
    row = context.pack.tables["cover_strengths"].named(context.setting("protection"))
    strength = row.data.get("strength")
    return Cover(dice, wild_die.for_action(context, amount(strength)) if strength else None)


def _what_gets_through(context: ActionContext, dice: Dice, margin: Number) -> Dice | None:
    less = context.pack.tables["through_cover"].at(margin).data.get("less")
    if less is None or dice.pool <= less:
        return None
    return wild_die.for_action(context, dice + pool(-less))


@stage
def strike(context: ActionContext, cover: Cover, attack: Attack, victim: Combatant) -> None:
    resolution = context.resolution
    context.result(hits_cover=True)
    resolution.show_verdict("Cover", False)
    if cover.strength is None:
        context.say("It hits the cover.")
        return
    dice = weapons.damage_dice(context, attack.weapon)
    with resolution.by_margin([dice], [cover.strength], partial(_what_gets_through, context, dice)):
        dealt = wild_die.roll(resolution, "damage to the cover", dice, step="Damage").total
        step, label = resolution.steps.in_hand, "the cover's strength"
        resisted = wild_die.roll(resolution, label, cover.strength, step="Cover").total
    through = _what_gets_through(context, dice, dealt - resisted)
    step.decide("through the cover" if through else "stopped by the cover", resisted)
    context.say(
        "It hits the cover, {fate}.", fate="and goes through" if through else "which stops it"
    )
    sums = f"{figure(dealt)} against {figure(resisted)}"
    resolution.say_upkeep("The cover takes {sums}.", sums=sums)
    resolution.show_effect(f"{through or 'nothing'} gets through the cover ({sums})")
    if through:
        attacks.wound(context, attack, victim, through)
