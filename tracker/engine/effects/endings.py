"""The ends of effects, other than a timer's as the turn moves on.

`follow` may be called at any time, and as often as one likes: it looks only at how things stand.
"""

from collections.abc import Iterable
from typing import NamedTuple

from tracker.engine.effects import conditions, shapes, zones
from tracker.engine.run.events import Event, Fell, Harmed
from tracker.engine.run.resolution import Resolution
from tracker.model.effects import Condition, Until, Zone
from tracker.model.encounter import Combatant
from tracker.model.wording import Purpose
from tracker.model.zones import bearer_of, with_id
from tracker.packs.pack import Pack


def follow(resolution: Resolution) -> None:
    """End all that has lost its holder, its zone or the effect that it is part of."""
    before = None
    while before is not resolution.encounter:  # One end may lead to another.
        before = resolution.encounter
        for zone in before.zones:
            if _has_lost_its_bearer_or_holder(resolution, zone):
                zones.end(resolution, zone)
        standing = {None, *(zone.id for zone in resolution.encounter.zones)}
        for who in resolution.encounter.combatants:
            for held in who.conditions:
                is_tied = held.held_by or held.part_of or held.keeps
                if held.zone not in standing or (is_tied and _is_loose(resolution, who, held)):
                    conditions.end(resolution, who, held)
            if who.true_form and shapes.has_ended(resolution.game.score, resolution.now(who)):
                shapes.drop(resolution, who)
    _keep_within_the_maximum(resolution)


def _is_let_go(resolution: Resolution, effect: Condition) -> bool:
    if effect.held_by is None:
        return False
    holder = resolution.encounter.by_id.get(effect.held_by)
    return holder is None or not resolution.game.score.keeps_hold(holder, effect)


def _is_loose(resolution: Resolution, who: Combatant, held: Condition) -> bool:
    if _is_let_go(resolution, held) or (held.keeps == "shape" and who.true_form is None):
        return True
    if not held.part_of:
        return False
    key = resolution.game.pack.condition_key
    wholes = (x for x in who.conditions if x is not held and key(x.name) == key(held.part_of))
    return not any(not held.source_id or x.source_id in (None, held.source_id) for x in wholes)


def _has_lost_its_bearer_or_holder(resolution: Resolution, zone: Zone) -> bool:
    bearer = bearer_of(resolution.encounter, zone)
    has_lost_its_bearer = zone.on is not None and (bearer is None or bearer.has_fled)
    return has_lost_its_bearer or _is_let_go(resolution, zone.effect)


def _keep_within_the_maximum(resolution: Resolution) -> None:
    """Points above it are lost, whether it has just fallen or a gain has just ended."""
    score, key, first = resolution.game.score, resolution.game.pack.health, resolution.start.by_id
    for who in resolution.encounter.combatants:
        was = first.get(who.id, who)
        if was is not who and (score.change_of_maximum(who) or score.change_of_maximum(was)):
            points = score.points_in(who, key).now
            if points is not None and points > score.maximum(who):
                resolution.write(who, **{key: score.maximum(who)})


def upon(resolution: Resolution, who: Combatant, *moments: Until) -> None:
    """End what it had that lasts until one of these, and any such zone of its own."""
    for held in who.conditions:
        if held.until and any(each in held.until for each in moments):
            conditions.end(resolution, who, held)
    for zone in resolution.start.zones:
        is_its_own = zone.owner == who.id
        is_due = is_its_own and any(each in zone.effect.until for each in moments)
        if is_due and with_id(resolution.encounter, zone.id):
            zones.end(resolution, zone)


def with_the_last_round(resolution: Resolution) -> None:
    """A modifier that lasts to the end of that round does not count in the rolls that follow."""
    encounter = resolution.encounter
    for who in encounter.combatants:
        for held in who.conditions:
            is_over = held.ends and held.ends.edge == "round" and held.ends.round <= encounter.round
            if is_over and held.modifiers and not held.zone:
                conditions.end(resolution, who, held, Purpose.UPKEEP)


def on_event(resolution: Resolution, event: Event) -> None:
    if isinstance(event, Fell) or (isinstance(event, Harmed) and event.harm.amount):
        who = resolution.encounter.by_id[event.who]
        upon(resolution, who, "fall" if isinstance(event, Fell) else "harm")


# What lasts until it is used


def use_up(resolution: Resolution) -> None:
    """End the one-use conditions that have counted in a step."""
    for step in resolution.steps.begun:
        if not (step.uses and step.has_counted):
            continue
        for bearer, held in step.uses:
            if who := resolution.encounter.by_id.get(bearer):
                conditions.end(resolution, who, held)


def after_using(resolution: Resolution, who: Combatant, name: str, as_a_reaction: bool) -> None:
    """An action or a reaction of this name, which a condition may have granted for once."""
    for held in (each for each in who.conditions if "used" in each.until):
        if name in resolution.game.pack.granted_by(held):
            conditions.end(resolution, who, held)
    if as_a_reaction:
        upon(resolution, who, "reaction")


class Use(NamedTuple):
    """A condition that one attack will end."""

    bearer: int
    condition: Condition
    needs_a_hit: bool = False


def uses_of_an_attack(pack: Pack, attacker: Combatant, target: Combatant | None) -> list[Use]:
    """For a game with several attacks in one action, of which only the first may have them."""
    found = []
    for held in (each for each in attacker.conditions if each.until):
        stacks = {each.stack for each in held.modifiers}
        is_for_the_roll = (
            held.edge or pack.condition(held.name).edge or stacks - {"damage", "defence"}
        )
        if "attack" in held.until or ("used" in held.until and is_for_the_roll):
            found.append(Use(attacker.id, held))
        elif "used" in held.until and "damage" in stacks:
            found.append(Use(attacker.id, held, needs_a_hit=True))
    if target is None:
        return found
    for held in (each for each in target.conditions if "used" in each.until):
        has_an_edge = held.edge_against or pack.condition(held.name).edge_against
        if has_an_edge or any(each.stack == "defence" for each in held.modifiers):
            found.append(Use(target.id, held))
    return found


def after_an_attack(resolution: Resolution, uses: Iterable[Use], hit: bool) -> None:
    for bearer, held, needs_a_hit in uses:
        if hit or not needs_a_hit:
            conditions.end(resolution, resolution.encounter.by_id[bearer], held)
