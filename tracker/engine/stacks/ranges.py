"""Where a range comes from: the map, the last time between the same two, or else the GM."""

from collections.abc import Collection
from typing import NamedTuple

from tracker.engine.stacks.action_context import ActionContext
from tracker.model import space
from tracker.model.encounter import Combatant, Encounter
from tracker.text import Number, is_number, read_number

KEYS = ("range", "distance", "band")  # A key or a group of one of these names is a range.


class Range(NamedTuple):
    value: Number | str | None = None  # A measure, or the name of a band.
    source: str = ""


def usual(
    context: ActionContext, key: str, names: Collection[str] = (), from_map: bool = True
) -> Range:
    """What a range is unless the GM gives it. `names` are the bands that may stand for one."""
    if from_map and context.aiming and context.aiming.distance:
        return Range(space.tenths(context.aiming.distance * context.units_in_one_of_the_map), "map")
    if from_map and (distance := context.distance()) is not None:
        return Range(distance, "map")
    resolution = context.resolution
    last = resolution.encounter.ranges.get(_between(context, key), "")
    if resolution.draft.assumes_range or not (is_number(last) or last in names):
        return Range()
    resolution.taken_as_given[key] = last
    return Range(read_number(last) if is_number(last) else last, "last time")


def ask_for(context: ActionContext, key: str, title: str = "") -> bool:
    """For a range that nothing gives. True if the action must now wait for it."""
    if context.resolution.draft.assumes_range or context.is_overridden(key):
        return False
    whom = f" to {context.target.name}" if context.target else ""
    context.block(f"the {title or key}{whom} is not known", give=key)
    return True


def remember(context: ActionContext) -> None:
    """Once the action is done, keep a range that the GM gave, for these two next time."""
    resolution = context.resolution
    if context.target is None:
        return
    for line in resolution.steps.unsorted_lines():
        given = resolution.draft.values.get(line.key)
        if given and line.key in KEYS and line.setting:
            ranges = resolution.encounter.ranges | {_between(context, line.key): given}
            resolution.update(ranges=ranges)


def is_remembered(encounter: Encounter, one: Combatant, other: Combatant) -> bool:
    return any(key.startswith(_pair(one, other) + " ") for key in encounter.ranges)


def _pair(one: Combatant, other: Combatant) -> str:
    return "-".join(map(str, sorted((one.id, other.id))))


def _between(context: ActionContext, key: str) -> str:
    """The same whichever of the two acts. Each game measures in its own way."""
    if context.target is None:
        return ""
    return f"{_pair(context.actor, context.target)} {context.pack.base} {key}"
