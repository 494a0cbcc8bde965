"""Conditions that run out. A timer holds a deadline, so re-sorting has nothing to tick."""

from collections.abc import Collection

from attrs import evolve

from tracker.model.encounter import (
    Combatant,
    Condition,
    Edge,
    Encounter,
    Lapsed,
    Place,
    Rank,
    Timer,
)


def timer(encounter: Encounter, rounds: int, anchor: Combatant | None, edge: Edge) -> Timer:
    """To the start or end of the anchor's turn, the `rounds`th time that it comes from now."""
    if anchor is None or edge == "round":
        return Timer(max(encounter.round, 1) + rounds - 1)
    now = _place_of_the_turn(encounter)
    still_to_come = now is not None and anchor.place.rank > now.rank
    first = encounter.round if still_to_come else encounter.round + 1
    return Timer(first + rounds - 1, edge, anchor=anchor.id)


def _place_of_the_turn(encounter: Encounter) -> Place | None:
    if acting := encounter.acting:
        return acting.place
    return encounter.ended_at if encounter.over else None


def _place(encounter: Encounter, ends: Timer) -> Place | None:
    anchor = None if ends.anchor is None else encounter.by_id.get(ends.anchor)
    return anchor.place if anchor else ends.place


def _passed(encounter: Encounter, ends: Timer, place: Place | None) -> bool:
    now = _place_of_the_turn(encounter)
    if ends.round != encounter.round or place is None or now is None:
        return ends.round < encounter.round
    if place.rank == now.rank:
        return ends.edge == "start"
    return place.rank < now.rank


def outlasts(encounter: Encounter, one: Timer | None, other: Timer | None) -> bool:
    """No timer at all outlasts any."""
    if one is None or other is None:
        return one is None and other is not None

    def moment(ends: Timer) -> tuple[int, bool, Rank, bool]:
        place = _place(encounter, ends)
        return ends.round, place is None, (place or Place()).rank, ends.edge == "end"

    return moment(one) > moment(other)


def rounds_left(encounter: Encounter, ends: Timer) -> int:
    now = max(encounter.round, 1)
    begun = _passed(encounter, ends._replace(round=now, edge="start"), _place(encounter, ends))
    return max(1, ends.round - now if begun else ends.round - now + 1)


def describe(encounter: Encounter, ends: Timer) -> str:
    if ends.edge == "round":
        return f"to the end of round {ends.round}"
    anchor = encounter.by_id.get(ends.anchor or 0)
    whose = f"{anchor.name}'s turn" if anchor else "a vacated turn"
    return f"to the {ends.edge} of {whose} in round {ends.round}"


def expire(encounter: Encounter) -> tuple[Encounter, list[Lapsed]]:
    """Take off each condition whose deadline the turn has now passed."""
    lapsed: list[Lapsed] = []
    changed: list[Combatant] = []
    for combatant in (each for each in encounter.combatants if each.conditions):
        kept: list[Condition] = []
        for condition in combatant.conditions:
            place = _place(encounter, condition.ends) if condition.ends else None
            if condition.ends and _passed(encounter, condition.ends, place):
                lapsed.append(
                    Lapsed(encounter.next_id + len(lapsed), combatant.id, condition, place)
                )
            else:
                kept.append(condition)
        if len(kept) < len(combatant.conditions):
            changed.append(evolve(combatant, conditions=tuple(kept)))
    if not lapsed:
        return encounter, []
    all_lapsed, next_id = (*encounter.lapsed, *lapsed), encounter.next_id + len(lapsed)
    return evolve(encounter.put(*changed), lapsed=all_lapsed, next_id=next_id), lapsed


def restore(encounter: Encounter) -> tuple[Encounter, list[Lapsed]]:
    """Put back each lapsed condition whose deadline lies ahead again."""
    due = [
        gone
        for gone in encounter.lapsed
        if gone.condition.ends and not _passed(encounter, gone.condition.ends, gone.place)
    ]
    if not due:
        return encounter, []
    present = encounter.by_id
    back = [g for g in due if g.bearer in present and not present[g.bearer].has(g.condition.name)]
    for gone in back:
        who, condition = encounter.by_id[gone.bearer], gone.condition
        if condition.ends and condition.ends.anchor not in present:
            condition = condition._replace(ends=condition.ends._replace(place=gone.place))
        encounter = encounter.put(evolve(who, conditions=(*who.conditions, condition)))
    return evolve(encounter, lapsed=tuple(g for g in encounter.lapsed if g not in due)), back


def without(encounter: Encounter, leavers: Collection[int]) -> Encounter:
    """With these gone. A timer that waited for one of them waits for where its turn was."""

    def kept(condition: Condition) -> Condition:
        ends = condition.ends
        if ends is None or ends.anchor not in leavers:
            return condition
        return condition._replace(ends=ends._replace(anchor=None, place=_place(encounter, ends)))

    staying = []
    for combatant in encounter.combatants:
        if combatant.id not in leavers:
            conditions = tuple(map(kept, combatant.conditions))
            same = conditions == combatant.conditions
            staying.append(combatant if same else evolve(combatant, conditions=conditions))
    return evolve(encounter, combatants=tuple(staying))
