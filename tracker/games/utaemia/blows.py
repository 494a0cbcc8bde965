"""The rolls that attacks and fumbles share."""

from fractions import Fraction
from typing import NamedTuple

from attrs import field, frozen

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Dice,
    Phrase,
    Stack,
    figure,
    gm,
    natural_rolls,
    odds,
    parse,
    stage,
    told_totals,
)

D100 = parse("d100")


class Contest(NamedTuple):
    """The dice of an attack, and those of the evasion that opposes it."""

    offense: Dice
    defense: Dice | None  # None for one who cannot evade.


@frozen
class Exchange:
    """How a contest came out."""

    offers_a_fumble: bool  # By what the attacker's d100 shows. A total that is told does not say.
    hit: bool
    totals: str = field(eq=False)  # For the wording.

    @property
    def sums(self) -> Phrase:
        return gm(": {totals}", totals=self.totals)


def contest(context: ActionContext, defender: Combatant | None) -> Contest:
    offense = Stack(context, "roll", "Attack", dice=True)
    offense.own_stat("offense")
    offense.extras()
    attack = offense.close("attack", D100 + offense.total)
    defense = Stack(context, "target", "Evasion", dice=True, by=defender)
    if defender and context.fight_game.score.down(defender):
        defense.add("helpless", "cannot evade", 0, detail=f"{defender.name} is down", explains=True)
        return Contest(attack, None)
    defense.stat("defense", defender)
    defense.extras(defender=defender, defence=1)
    return Contest(attack, defense.close("evasion", D100 + defense.total))


@stage
def exchange(context: ActionContext, dice: Contest, defender: Combatant | None) -> Exchange:
    """Only a higher total evades."""
    resolution, offense = context.resolution, dice.offense
    die, total = None, told_totals.ask(context, "roll", "attack")
    highest = context.pack.options["fumble_on"]
    if total is None:
        # The d100 is rolled apart from any other dice, since its face decides a fumble.
        total, die, _ = natural_rolls.throw(
            resolution, "attack", *natural_rolls.apart(offense), lambda face, _: face <= highest
        )
    offered, step = die is not None and die <= highest, resolution.steps.in_hand
    step.at = defender
    if dice.defense is None:
        hit = resolution.outcome("hit", True)
        step.decide("hit" if hit else "miss")
        return Exchange(offered, hit, f"{figure(total)}, with no evasion")
    evasion = resolution.roll(
        "evasion", dice.defense, by=defender, alike=lambda x: total >= x
    ).total
    hit = resolution.outcome("hit", total >= evasion)
    step.decide("hit" if hit else "evaded", evasion)
    return Exchange(offered, hit, f"{figure(total)} against {figure(evasion)}")


def chance_to_hit(dice: Contest) -> Fraction | None:
    return Fraction(1) if dice.defense is None else odds.beats(dice.offense, dice.defense)


def damage_dice(context: ActionContext) -> Dice:
    stack = Stack(context, "damage", "Damage", dice=True)
    stack.stat("damage", context.actor)
    stack.extras()
    return stack.close("damage_dice")


@stage
def wound(context: ActionContext, victim: Combatant, part: str = "") -> None:
    """Deal the damage of the actor's weapon."""
    context.roll_damage(victim, damage_dice(context), part)


def _check(
    context: ActionContext, who: Combatant, name: str, needed: int, key: str, does: tuple[str, str]
) -> bool:
    """Whether a d100 comes at or under `needed`. `does` words a success and a failure."""
    resolution = context.resolution
    note = f", at or under {needed}"
    total = resolution.roll(
        "{who}'s " + name, D100, who=who, by=who, note=note, alike=lambda x: x <= needed
    ).total
    passed = resolution.outcome(key, total <= needed, of=who.name)
    sums = gm(" ({name}: {total}, needing {needed} or less)", name=name, total=total, needed=needed)
    resolution.decide(does[0] if passed else does[1], f"{needed} or less")
    resolution.say("{who} {does}{sums}.", who=who, does=does[0] if passed else does[1], sums=sums)
    return passed


def aware(context: ActionContext, who: Combatant) -> bool:
    awareness = context.stat("awareness", who).value
    does = "sees it coming", "does not see it coming"
    passed = _check(context, who, "Awareness", awareness, "aware", does)
    context.result(aware=passed)
    return passed


def avoids(context: ActionContext, who: Combatant, *, success: str, failure: str) -> bool:
    """`success` and `failure` say what `who` does in each case."""
    needed = 2 * context.stat("dexterity", who).value
    return _check(context, who, "Dexterity avoidance", needed, "avoids", (success, failure))
