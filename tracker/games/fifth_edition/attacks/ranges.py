"""How far off an attack's target is on the map, and what comes of that."""

from tracker.engine.facade import (
    ActionContext,
    BuilderLine,
    Combatant,
    Number,
    figure,
    reach,
    read_number,
)
from tracker.games.fifth_edition import advantage, swallowing
from tracker.games.fifth_edition.reading.abilities import BESIDE, Ability, Attack

RANGE = "range"  # The key that overrides what the map says.


def _feet(context: ActionContext) -> Number | None:
    """None where it does not count: off the map, or where the GM says that they are near."""
    if context.is_overridden(RANGE):
        return read_number(context.resolution.draft.overrides[RANGE])
    is_inside = swallowing.are_one_within_the_other(context.actor, context.target)
    return None if context.given("near") or is_inside else context.distance()


def as_it_is_made(context: ActionContext, ability: Ability) -> Ability:
    """What can be thrown is, at one who is out of its reach."""
    attack = ability.attack
    if attack and attack.melee and attack.ranges and (_feet(context) or 0) > (attack.reach or 0):
        return ability._replace(attack=attack._replace(melee=False))
    return ability


def reaches(context: ActionContext, ability: Ability) -> bool:
    """Whether it can be made at the target from where the actor stands."""
    attack, feet = ability.attack, _feet(context)
    if attack is None or feet is None or attack.reach is None:
        return True
    return feet <= max(BESIDE, attack.reach, *attack.ranges) or not (attack.melee or attack.ranges)


def of_a_shot(context: ActionContext, attack: Attack) -> list[advantage.Reason]:
    """Show the range's line. Returns the disadvantage of long range, if it has that."""
    if not attack.ranges or (feet := _feet(context)) is None:
        return []
    normal, long = attack.ranges
    limits = f"{normal}/{long}" if long > normal else str(long)
    line = BuilderLine(RANGE, RANGE, f"{figure(feet)} ft, of {limits}", source="map")
    is_typed = context.is_overridden(RANGE)
    context.resolution.show(line._replace(overridden=is_typed, source="" if is_typed else "map"))
    return [(advantage.DISADVANTAGE, "long range")] if feet > normal else []


def mind_an_attack(context: ActionContext, ability: Ability, target: Combatant | None) -> None:
    """A blow from too far warns, and a shot is refused."""
    if target is None or (feet := _feet(at_it := context.aimed_at(target))) is None:
        return
    attack = as_it_is_made(at_it, ability).attack
    if attack is None or context.is_overridden(RANGE):
        return
    if attack.melee and attack.reach is not None:
        reach.mind(context, attack.reach, target)
    elif attack.ranges and feet > attack.ranges[-1]:
        far = f"{target.name} is {figure(feet)} ft away"
        context.block(f"{far}, and {ability.name} reaches {attack.ranges[-1]}", override=RANGE)


def mind_a_range(context: ActionContext, ability: Ability) -> None:
    """For what is neither an attack nor an area. It only warns."""
    if ability.attack or ability.coverage or ability.is_under_way or ability.is_for_itself:
        return
    if ability.range:
        for who in context.targets:
            if ability.range <= context.pack.scale.step:
                reach.mind(context, ability.range, who)
            elif (feet := context.distance(who) or 0) > ability.range:
                far = f"{who.name} is {figure(feet)} ft away"
                context.point_out(f"{far}, out of a range of {ability.range}")
