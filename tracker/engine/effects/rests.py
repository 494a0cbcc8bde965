"""What a rest ends, before it heals: a short one is an hour, and a long one eight."""

from collections.abc import Sequence
from math import ceil

from attrs import evolve

from tracker.engine.effects import conditions, endings, zones
from tracker.engine.run.resolution import Resolution
from tracker.model import timers
from tracker.model.effects import Condition, Until
from tracker.model.encounter import Combatant, Encounter
from tracker.model.wording import Purpose
from tracker.model.zones import put

_ENDS: dict[str, tuple[Until, ...]] = {
    "short": ("short_rest",),
    "long": ("short_rest", "long_rest"),
}
_SECONDS = {"short": timers.HOUR, "long": 8 * timers.HOUR}


def end_what_it_outlasts(resolution: Resolution, resting: Sequence[Combatant], length: str) -> None:
    """Time passes for those who rest and for their zones; or, with the whole party, for all."""
    rounds = ceil(_SECONDS[length] / resolution.game.pack.round_seconds)
    ids, party = {who.id for who in resting}, resolution.encounter.party
    is_for_all = bool(party) and all(who.id in ids for who in party)
    for zone in resolution.encounter.zones:
        if is_for_all or zone.owner in ids:
            effect = _later(resolution.encounter, zone.effect, rounds)
            if effect and not set(effect.until).intersection(_ENDS[length]):
                resolution.encounter = put(resolution.encounter, evolve(zone, effect=effect))
            else:
                zones.end(resolution, zone)
    for who in resolution.encounter.combatants:
        if is_for_all or who.id in ids:
            _let_pass(resolution, who, rounds)
    for who in resting:
        endings.upon(resolution, resolution.now(who), *_ENDS[length])
        if length == "long":
            _leave_an_untimed_shape(resolution, resolution.now(who))
    endings.follow(resolution)


def _leave_an_untimed_shape(resolution: Resolution, who: Combatant) -> None:
    """Or the night would heal the shape, and leave its wearer as hurt as before."""
    for held in who.conditions:
        if held.keeps == "shape" and held.ends is None:
            conditions.end(resolution, who, held)


def _later(encounter: Encounter, effect: Condition, rounds: int) -> Condition | None:
    """None where it has run out by then."""
    if effect.ends is None:
        return effect
    ends = timers.shortened(encounter, effect.ends, rounds)
    return ends and effect._replace(ends=ends)


def _let_pass(resolution: Resolution, who: Combatant, rounds: int) -> None:
    if any(held.ends for held in who.conditions):
        later = (_later(resolution.encounter, held, rounds) for held in who.conditions)
        left = resolution.change(who, conditions=tuple(filter(None, later)))
        for held in {x.name: x for x in who.conditions if not left.has(x.name)}.values():
            conditions.say_it_has_ended(resolution, who, held, Purpose.UPKEEP)
