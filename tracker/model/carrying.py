"""The conditions that go with a combatant into another fight, free of their ties to this one."""

from collections.abc import Iterable, Mapping

from tracker.model import timers
from tracker.model.effects import Condition, Source, Timer
from tracker.model.encounter import Combatant, Encounter


def lasting_conditions(
    encounter: Encounter, who: Combatant, new_ids: Mapping[int, int]
) -> tuple[Condition, ...]:
    """`new_ids` are those of all who go along. What is timed in rounds, or held by others, ends."""
    left_behind = _zones_and_summons(encounter)
    kept = []
    for held in who.conditions:
        is_of_this_fight = held.absent or held.zone or held.keeps == "summons"
        is_over_soon = held.ends and not timers.time_left(encounter, held.ends)
        is_let_go = held.held_by is not None and held.held_by not in new_ids
        if not (is_of_this_fight or is_over_soon or is_let_go or held.source in left_behind):
            ends = held.ends and Timer(
                timers.rounds_left(encounter, held.ends), round_seconds=held.ends.round_seconds
            )
            kept.append(held._replace(ends=ends, item_position=None, item_holder=None))
    wholes = {"", *(held.name for held in kept)}
    return with_new_ids((held for held in kept if held.part_of in wholes), new_ids)


def _zones_and_summons(encounter: Encounter) -> set[Source]:
    """Their sources, which the concentration on one has too."""
    summons = (x for who in encounter.combatants for x in who.conditions if x.keeps == "summons")
    effects = (*summons, *(zone.effect for zone in encounter.zones))
    return {x.source._replace(using=x.source.using or x.name) for x in effects if x.source}


def with_new_ids(held: Iterable[Condition], new_ids: Mapping[int, int]) -> tuple[Condition, ...]:
    """A source who has none is forgotten."""

    def renumbered(source: Source | None) -> Source | None:
        return (
            source._replace(who=new_ids[source.who]) if source and source.who in new_ids else None
        )

    return tuple(
        each._replace(held_by=new_ids.get(each.held_by or 0), source=renumbered(each.source))
        for each in held
    )
