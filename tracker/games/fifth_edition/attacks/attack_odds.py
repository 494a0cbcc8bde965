"""The odds of an attack to its end, and of several in one action."""

from collections import defaultdict
from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from attrs import evolve

from tracker.engine.facade import (
    UNHARMED,
    ActionContext,
    Combatant,
    Outlook,
    forecast,
    kinds,
    outlook,
)
from tracker.games.fifth_edition import damage, effects, saves
from tracker.games.fifth_edition.attacks import riders
from tracker.games.fifth_edition.attacks.strike import Strike
from tracker.games.fifth_edition.damage import Spread
from tracker.games.fifth_edition.reading import stat_block
from tracker.games.fifth_edition.reading.abilities import Damage, Tie


class Hit(NamedTuple):
    """A plain hit or a critical one, before any roll."""

    chance: float
    spread: Spread
    parts: Sequence[Damage]
    critical: bool


def _hits_of(trial: ActionContext, strike: Strike, who: Combatant) -> list[Hit]:
    if (chances := strike.chances()) is None:
        raise outlook.TooLong
    rider, save = damage.NOTHING, riders.save_of(trial, strike.ability)
    if save and save.damage and riders.meets(trial, who, strike.ability.proviso) is not False:
        throw = saves.build(trial, who, save.score, save.needs, save.is_magic, strike.cover)
        rider = effects.spread_of(trial, save, throw)
    found = []
    for chance, critical in zip(chances, (False, True), strict=True):
        qualities = (*strike.qualities, kinds.CRITICAL) if critical else strike.qualities
        spread = damage.added(damage.spread_of(trial, who, strike.damage, qualities), rider)
        found.append(Hit(chance, spread, strike.damage, critical))
    return found


def show_for_one(context: ActionContext, strike: Strike) -> None:
    def count(trial: ActionContext, who: Combatant) -> Outlook:
        parts = [
            (hit.chance, damage.outlook_of(trial, who, hit.spread, hit.parts, hit.critical))
            for hit in _hits_of(trial, strike, who)
        ]
        return outlook.mixed([*parts, (max(0, 1 - (strike.chance or 0)), UNHARMED)])

    context.resolution.show_chance(strike.chance)
    if strike.damage:
        forecast.show(context, count, assuming=_assumed_of(context, strike))


def _assumed_of(context: ActionContext, strike: Strike) -> str:
    """A proviso for further damage, which only the GM can judge."""
    ability, who = strike.ability, strike.target
    harms = ability.save and ability.save.damage
    if who and harms and riders.meets(context, who, ability.proviso) is None:
        return f"if it is {ability.proviso}"
    return ""


def show_for_several(context: ActionContext, strikes: Sequence[Strike], tie: Tie) -> None:
    chances = [each.chance for each in strikes if each.chance is not None]
    if len(chances) < len(strikes):
        return
    needs_the_first = tie == "each follows a hit"
    any_hit = chances[0] if needs_the_first else 1 - prod(1 - each for each in chances)
    context.resolution.show_chance(any_hit, "one hits, or more")

    def count(trial: ActionContext, who: Combatant) -> Outlook:
        at_it = (each for each in strikes if each.target and each.target.id == who.id)
        blows = [_hits_of(trial, each, who) for each in at_it]
        if not (needs_the_first and blows and any_hit):
            return _outlook_of(trial, who, blows)
        sure = [hit._replace(chance=hit.chance / any_hit) for hit in blows[0]]
        return outlook.either(any_hit, _outlook_of(trial, who, [sure, *blows[1:]]))

    targets = [each.target for each in strikes if each.target]
    assuming = _assumed_of_several(context, strikes)
    forecast.show(context, count, others=lambda: targets, assuming=assuming)


def _assumed_of_several(context: ActionContext, strikes: Sequence[Strike]) -> str:
    earlier = (each.ability for each in strikes[:-1])
    if any(each.inflicted or (each.save and each.save.inflicted) for each in earlier):
        return "if no hit makes the next one easier"
    return next(filter(None, (_assumed_of(context, x) for x in strikes)), "")


def _spread_of(hits: Sequence[Hit]) -> Spread:
    misses = max(0, 1 - sum(hit.chance for hit in hits))
    return damage.mixed([*((hit.chance, hit.spread) for hit in hits), (misses, damage.NOTHING)])


def _outlook_of(trial: ActionContext, who: Combatant, blows: Sequence[Sequence[Hit]]) -> Outlook:
    may_hold_on = trial.in_own_game and stat_block.of(trial.pack, who).trait("Undead Fortitude")
    is_up = trial.fight_game.score.hit_points(who).now
    if may_hold_on and is_up and trial.harm_rules.harm_is_simple(who):
        return _blow_by_blow(trial, who, blows)
    whole = damage.NOTHING
    for hits in blows:
        whole = damage.added(whole, _spread_of(hits))
    return damage.outlook_of(trial, who, whole)


def _blow_by_blow(trial: ActionContext, who: Combatant, blows: Sequence[Sequence[Hit]]) -> Outlook:
    """For one who may be left standing, with 1 hit point, by each blow that would drop it."""
    points, down = trial.fight_game.score.hit_points(who), 0.0
    standing = {(points.now or 0) + points.temporary: 1.0}  # By what it has left.
    at_its_last = evolve(who, sheet=who.sheet | {"hp": 1, "temp_hp": 0})
    for hits in blows:
        misses = max(0, 1 - sum(hit.chance for hit in hits))
        after = defaultdict(float, {left: share * misses for left, share in standing.items()})
        for hit in hits:
            for amount, chance in hit.spread.items():
                fate = damage.outlook_of(trial, at_its_last, {amount: 1}, hit.parts, hit.critical)
                for left, share in standing.items():
                    whole, falls = share * hit.chance * chance, fate.down if amount >= left else 0
                    after[max(left - amount, 1)] += whole * (1 - falls)
                    down += whole * falls
        standing = dict(after)
    unharmed = prod(_spread_of(hits).get(0, 0) for hits in blows)
    return Outlook(unharmed, max(0, 1 - unharmed - down), down)
