"""What is asked of a simulation, besides its encounter."""

from typing import NamedTuple

from tracker.model.log import Entry
from tracker.session.open_encounter import OpenEncounter
from tracker.simulation.targets import TargetRule

_FURTHEST_BACK = 200  # Entries, in looking for the start of the turn.


class Plan(NamedTuple):
    targets: TargetRule = "random"
    seed: int = 0
    have_acted: tuple[int, ...] = ()  # In the present turn, by id.


def for_the_fight_in(session: OpenEncounter, targets: TargetRule, seed: int) -> Plan:
    """Whoever has done something to another in its turn, by the log, has had that turn."""
    encounter, log, acted = session.encounter, session.log, set[int]()
    mates = {who.id for who in encounter.mates(encounter.acting)} if encounter.acting else set()
    latest_first = reversed(range(log.standing)[-_FURTHEST_BACK:]) if mates else ()
    for index in latest_first:
        if (entry := log[index]).undone or entry.erased:
            continue
        if any(change.path in ("turn", "round") for change in entry.changes):
            break
        acted |= _doers(entry) & mates
    return Plan(targets, seed, tuple(sorted(acted)))


def _doers(entry: Entry) -> set[int]:
    is_an_action = "." in entry.kind and entry.actor not in entry.targets and entry.targets
    doers = {entry.actor if is_an_action else None, *(blow.source for blow in entry.blows)}
    return set(filter(None, doers))
