"""Conditions that run out. A timer holds a deadline, so re-sorting has nothing to tick."""

import re
from collections.abc import Collection
from math import ceil

from attrs import evolve

from tracker.model.effects import Condition, Edge, Timer, Zone
from tracker.model.encounter import Combatant, Encounter, Lapsed
from tracker.model.places import Place, Rank
from tracker.text import Number, read_number, spelling_key

MINUTE, HOUR, DAY = 60, 3600, 86_400  # Seconds.
_UNITS = {
    "s sec secs second seconds": 1,
    "m min mins minute minutes": MINUTE,
    "h hr hrs hour hours": HOUR,
    "day days": DAY,
}
_TIME = re.compile(r"([0-9]{1,4}(?:[.,][0-9]{1,2})?) ?([a-z]+)", re.IGNORECASE)
_LONGEST_IN_HOURS = 48


def timer(encounter: Encounter, rounds: int, anchor: Combatant | None, edge: Edge) -> Timer:
    """To the start or end of the anchor's turn, the `rounds`th time that it comes from now."""
    if anchor is None or edge == "round":
        return Timer(max(encounter.round, 1) + rounds - 1)
    now = _place_of_the_turn(encounter)
    still_to_come = now is not None and anchor.place.rank > now.rank
    first = encounter.round if still_to_come else encounter.round + 1
    return Timer(first + rounds - 1, edge, anchor=anchor.id)


def read_time(text: str) -> Number | None:
    """The seconds in `10m` or `8 hours`. None for what is no time."""
    found = _TIME.fullmatch(text.strip())
    unit = found[2].casefold() if found else ""
    named = (seconds for words, seconds in _UNITS.items() if unit in words.split())
    seconds = next(named, None)
    return read_number(found[1].replace(",", ".")) * seconds if found and seconds else None


def _as_time(seconds: Number) -> str:
    """To the nearest minute, so that a turn back does not make ten of them eleven."""
    hours, minutes = divmod(round(seconds / MINUTE), 60)
    if hours > _LONGEST_IN_HOURS:
        return f"{ceil(seconds / DAY)} days"
    return " ".join(f"{count} {unit}" for count, unit in ((hours, "h"), (minutes, "min")) if count)


def time_left(encounter: Encounter, ends: Timer) -> str:
    """Such as `10 min`. Empty for one that was given in rounds, or is in its last minute."""
    seconds = ends.round_seconds and ends.round_seconds * rounds_left(encounter, ends)
    return _as_time(seconds) if seconds > MINUTE else ""


def shortened(encounter: Encounter, ends: Timer, rounds: int) -> Timer | None:
    """After so many have passed outside the fight. None if it has then run out."""
    has_run_out = rounds_left(encounter, ends) <= rounds
    return None if has_run_out else ends._replace(round=ends.round - rounds)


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
    """The present round counts until the turn comes to the timer's place in it."""
    place, now = _place(encounter, ends), _place_of_the_turn(encounter)
    has_come = bool(encounter.round and place and now and place.rank <= now.rank)
    return max(1, ends.round - max(encounter.round, 1) + (not has_come))


def describe(encounter: Encounter, ends: Timer) -> str:
    if time := time_left(encounter, ends):
        return f"for {time} more"
    if ends.edge == "round":
        return f"to the end of round {ends.round}"
    anchor = encounter.by_id.get(ends.anchor or 0)
    whose = f"{anchor.name}'s turn" if anchor else "a vacated turn"
    return f"to the {ends.edge} of {whose} in round {ends.round}"


def expire(encounter: Encounter) -> tuple[Encounter, list[Lapsed]]:
    """Take off each condition and zone whose deadline the turn has now passed."""
    lapsed: list[Lapsed] = []

    def lasts(held: Condition, bearer: Combatant | None = None, zone: Zone | None = None) -> bool:
        if held.ends is None or held.ends.round > encounter.round:
            return True
        if not _passed(encounter, held.ends, place := _place(encounter, held.ends)):
            return True
        number, was = encounter.next_id + len(lapsed), bearer if held.keeps else None
        lapsed.append(Lapsed(number, bearer.id if bearer else 0, held, place, zone, was))
        return False

    changed: list[Combatant] = []
    for who in (each for each in encounter.combatants if each.conditions):
        kept = [held for held in who.conditions if lasts(held, who)]
        if len(kept) < len(who.conditions):
            changed.append(evolve(who, conditions=tuple(kept)))
    zones = tuple(zone for zone in encounter.zones if lasts(zone.effect, zone=zone))
    if not lapsed:
        return encounter, []
    all_lapsed, next_id = (*encounter.lapsed, *lapsed), encounter.next_id + len(lapsed)
    return evolve(encounter.put(*changed), zones=zones, lapsed=all_lapsed, next_id=next_id), lapsed


def restore(encounter: Encounter) -> tuple[Encounter, list[Lapsed]]:
    """Put back each lapsed condition and zone whose deadline lies ahead again."""
    due = [
        gone
        for gone in encounter.lapsed
        if gone.condition.ends and not _passed(encounter, gone.condition.ends, gone.place)
    ]
    if not due:
        return encounter, []
    back = [gone for gone in due if _may_come_back(encounter, gone)]
    encounter = encounter.put(*filter(None, (_as_it_was(encounter, gone) for gone in back)))
    for gone in back:
        held = gone.condition
        if held.ends and held.ends.anchor not in encounter.by_id:
            held = held._replace(ends=held.ends._replace(place=gone.place))
        if gone.zone:
            zones = (*encounter.zones, evolve(gone.zone, effect=held))
            encounter = evolve(encounter, zones=tuple(sorted(zones, key=lambda zone: zone.id)))
        else:
            who = encounter.by_id[gone.bearer]
            encounter = encounter.put(evolve(who, conditions=(*who.conditions, held)))
    return evolve(encounter, lapsed=tuple(g for g in encounter.lapsed if g not in due)), back


def _may_come_back(encounter: Encounter, gone: Lapsed) -> bool:
    """Not where another of its name has taken its place, or its bearer has been removed."""
    if gone.zone or gone.condition.keeps == "summons":
        return True
    who = encounter.by_id.get(gone.bearer)
    if who is None or (gone.condition.keeps and who.true_form):
        return False
    alike = (held for held in who.conditions if held.source == gone.condition.source)
    return spelling_key(gone.condition.name) not in (spelling_key(held.name) for held in alike)


def _as_it_was(encounter: Encounter, gone: Lapsed) -> Combatant | None:
    """A summons that has left, or one who is no longer in its shape. It lacks that condition."""
    was, now = gone.bearer_was, encounter.by_id.get(gone.bearer)
    if was and now is None:
        return evolve(was, conditions=tuple(x for x in was.conditions if x != gone.condition))
    if not (was and was.true_form and now):
        return None
    lent = (each for each in was.counters if each.name in was.true_form.lent_counters)
    true_form = evolve(was.true_form, sheet=now.sheet)
    return evolve(now, sheet=was.sheet, counters=(*now.counters, *lent), true_form=true_form)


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
    zones = tuple(evolve(zone, effect=kept(zone.effect)) for zone in encounter.zones)
    return evolve(encounter, combatants=tuple(staying), zones=zones)
