"""A shot that misses only by the cover's dice hits the cover, and may go through it."""

from functools import partial
from typing import NamedTuple

from tracker.engine.facade import (
    UNHARMED,
    ActionContext,
    Combatant,
    Dice,
    Number,
    Outlook,
    Stack,
    amount,
    figure,
    odds,
    outlook,
    pool,
)
from tracker.games.d6 import attack as attacks
from tracker.games.d6 import weapons, wild_die
from tracker.games.d6.attack import Attack, Exchange


class Cover(NamedTuple):
    dice: int  # How many of those added to the difficulty are its own.
    strength: Dice | None  # None where nothing gets through.

    def share_of(self, hindrance: Dice, rolled: Number) -> Number:
        """They were rolled as one, so it takes its part in proportion."""
        count = sum(term.number * term.sign for term in hindrance.terms)
        return (rolled - hindrance.bonus) * min(self.dice, count) // count if count > 0 else 0


def choose(context: ActionContext, stack: Stack) -> Cover | None:
    """Gives the cover its lines."""
    if not (dice := amount(stack.pick("cover").value).pool):
        return None
    row = context.pack.tables["cover_strengths"].named(context.setting("protection"))
    strength = row.data.get("strength")
    return Cover(dice, wild_die.for_action(context, amount(strength)) if strength else None)


def takes_it(cover: Cover, attack: Attack, exchange: Exchange) -> bool:
    share = cover.share_of(attack.hindrance, exchange.hindrance)
    return exchange.against > exchange.total >= exchange.against - share


def _what_gets_through(context: ActionContext, dice: Dice, margin: Number) -> Dice | None:
    less = context.pack.tables["through_cover"].at(margin).data.get("less")
    if less is None or dice.pool <= less:
        return None
    return wild_die.for_action(context, dice + pool(-less))


def strike(context: ActionContext, cover: Cover, attack: Attack, victim: Combatant) -> None:
    resolution = context.resolution
    context.result(hits_cover=True)
    resolution.show_verdict("Cover", False)
    if cover.strength is None:
        context.say("It hits the cover.")
        return
    dice = weapons.damage_dice(context, attack.weapon)
    dealt = wild_die.roll(resolution, "damage to the cover", dice, step="Damage").total
    step = resolution.steps.in_hand
    resisted = wild_die.roll(resolution, "the cover's strength", cover.strength, step="Cover").total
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


def chance_to_hit_it(cover: Cover, attack: Attack) -> float:
    chance = 0.0
    for share, rolled in outlook.totals(attack.hindrance):
        without = attack.chance(rolled - cover.share_of(attack.hindrance, rolled))
        chance += share * float(outlook.known(without) - outlook.known(attack.chance(rolled)))
    return chance


def outlook_for(trial: ActionContext, cover: Cover, attack: Attack, victim: Combatant) -> Outlook:
    """What `strike` would do."""
    if cover.strength is None:
        return UNHARMED
    dice = weapons.damage_dice(trial, attack.weapon)
    reaches = partial(odds.beats, outlook.countable(dice), cover.strength)

    def after(margin: Number) -> Outlook:
        through = _what_gets_through(trial, dice, margin)
        return attacks.outlook_of_wound(trial, attack, victim, through) if through else UNHARMED

    stretches = outlook.bands(trial.pack.tables["through_cover"], reaches)
    return outlook.mixed((chance, after(margin)) for chance, margin in stretches)
