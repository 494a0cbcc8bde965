"""Healing with time: damage by the day, and blood by the half day."""

from math import ceil, floor
from typing import NamedTuple

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    HarmRules,
    Number,
    Refused,
    Resolution,
    Score,
    Stack,
    counted,
    figure,
    listed,
    ready,
)
from tracker.games.utaemia import blood

ACTION = "recover"
_SHARE_OF_CONSTITUTION = 4
_HOURS_IN_A_DAY = 24
_ODD_HOURS = "hours of rest toward the next day"  # A tally.


class Mending(NamedTuple):
    """The points that come back to one combatant."""

    damage: int
    blood: int


def rate_of(score: Score, who: Combatant) -> int:
    return blood.constitution_of(score.pack, who) // _SHARE_OF_CONSTITUTION


def _has_damage(score: Score, who: Combatant) -> bool:
    points = score.hit_points(who)
    return bool(score.damage_taken(who)) if points.now is None else points.now < points.most


def _has_lost_blood(score: Score, who: Combatant) -> bool:
    held = blood.of(score.pack, who)
    return held is not None and held.lost > 0


def needs_it(score: Score, who: Combatant) -> bool:
    is_hurt = _has_damage(score, who) or _has_lost_blood(score, who)
    return is_hurt and not blood.is_dead(score.pack, who)


def time_it_takes(score: Score, who: Combatant) -> str:
    """Until all of its damage has healed, and its blood is back."""
    if not (rate := rate_of(score, who)):
        return f"needs a Constitution of {_SHARE_OF_CONSTITUTION} or more to heal"
    return f"in {counted(days_it_takes(score, who), 'day')}, at {rate} a day"


def days_it_takes(score: Score, who: Combatant) -> float:
    """0 for one who does not heal."""
    if not (rate := rate_of(score, who)):
        return 0
    held = blood.of(score.pack, who)
    return max(ceil(score.points_lost(who) / rate), ceil((held.lost if held else 0) / rate) / 2)


def for_a_day(resolution: Resolution, rules: HarmRules, who: Combatant) -> None:
    if needs_it(rules.score, who):
        rate = rate_of(rules.score, who)
        _mend(resolution, rules, who, Mending(damage=rate, blood=2 * rate))


def _mend(resolution: Resolution, rules: HarmRules, who: Combatant, mending: Mending) -> None:
    if mending.blood > 0 and _has_lost_blood(rules.score, who):
        rules.heal(resolution, who, mending.blood, blood.PART)
    if mending.damage > 0 and _has_damage(rules.score, who):
        rules.heal(resolution, who, mending.damage)


def recover(context: ActionContext) -> None:
    resolution, score = context.resolution, context.fight_game.score
    if not context.in_own_game:
        raise Refused("recover is for Utaemia's own sheets: use heal")
    days = context.setting("days")
    patients = context.targets or [context.actor]
    due = [(who, _mending(context, score, who, days)) for who in patients if needs_it(score, who)]
    if not due:
        raise Refused(f"{listed([who.name for who in patients])}: unhurt, or past healing")
    ready(context)

    context.result(days=days)
    length = "1 day" if days == 1 else f"{figure(days)} days"
    resolution.show_verdict("Rest", None, length)
    resolution.say("{length} of rest.", *patients, length=length)
    for who, mending in due:
        if mending == (0, 0):
            resolution.say_to_gm("{who} heals nothing in that time.", who=who)
        _mend(resolution, context.harm_rules, who, mending)
        odd_hours = _hours_of_rest(who, days) % _HOURS_IN_A_DAY
        is_still_hurt = needs_it(score, resolution.now(who))
        resolution.tally(who, _ODD_HOURS, odd_hours if odd_hours and is_still_hurt else None)


def _hours_of_rest(who: Combatant, days: Number) -> int:
    """With those of earlier rests that came to no whole day."""
    return who.tallies.get(_ODD_HOURS, 0) + floor(days * _HOURS_IN_A_DAY)


def _mending(context: ActionContext, score: Score, who: Combatant, days: Number) -> Mending:
    if not blood.constitution_of(score.pack, who):
        context.warn(f"{who.name} has no Constitution to heal by")
    rate, damage, blood_points = rate_of(score, who), 0, 0
    hours, half_a_day = _hours_of_rest(who, days), _HOURS_IN_A_DAY // 2
    if _has_damage(score, who):
        damage = _line(context, who, "damage", rate, hours // _HOURS_IN_A_DAY, "day")
    if _has_lost_blood(score, who):
        half_days = hours // half_a_day - _hours_of_rest(who, 0) // half_a_day
        blood_points = _line(context, who, "blood", rate, half_days, "half day")
    return Mending(damage, blood_points)


def _line(
    context: ActionContext, who: Combatant, what: str, rate: int, times: int, period: str
) -> int:
    stack = Stack(context, "healing", "Heals", of=who)
    detail = f"{counted(times, period)} at {rate}, Constitution ÷ {_SHARE_OF_CONSTITUTION}"
    return int(stack.add(what, what, rate * times, detail=detail).bonus)
