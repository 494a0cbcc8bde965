"""A log entry: why it came out as it did, and what has become of it."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.model.log import Entry
from tracker.model.steps import LoggedRoll, StackLine, Step
from tracker.text import figure, percent, percents
from tracker.views import results


class Working(NamedTuple):
    """One row of an entry's sums."""

    label: str
    detail: str = ""
    value: str = ""
    is_a_heading: bool = False  # Of a step.


def workings(entry: Entry) -> Iterator[Working]:
    """All that the entry has kept: the odds, and then each step with its lines and its rolls."""
    if entry.chance is not None:
        yield Working("Chance", "", percent(entry.chance), is_a_heading=True)
    if entry.forecasts:
        yield Working("Odds", entry.assuming, is_a_heading=True)
    for each in entry.forecasts:
        shares = zip(each.chances, percents(each.chances.values()), strict=True)
        chances = (f"{fate} {'about ' if each.about else ''}{share}" for fate, share in shares)
        yield Working(each.who, ", ".join(chances))
    for step in entry.steps:
        yield from _of_step(step)


def _of_step(step: Step) -> Iterator[Working]:
    row = results.row_of(step)
    yield Working(row.title, row.outcome, row.total, is_a_heading=True)
    yield from map(_of_line, step.lines)
    yield from map(_of_roll, step.rolls)
    yield from map(Working, row.notes)


def _of_line(line: StackLine) -> Working:
    source = f"({line.source})" if line.source else ""
    notes = (line.detail, source, "overridden" if line.overridden else "")
    return Working(line.label, " ".join(filter(None, notes)), results.value_of(line))


def _of_roll(roll: LoggedRoll) -> Working:
    how = "typed" if roll.typed else "rolled"
    if roll.overridden:
        how = "overridden"
    shown = roll.faces or figure(roll.shown)
    return Working(roll.label, f"{roll.dice} [{shown}] {how}", figure(roll.total))


def fate(entry: Entry) -> str:
    """What has become of an entry, if anything has."""
    if entry.undone:
        return "undone"
    if entry.erased:
        return "erased"
    return "" if entry.corrected_by is None else f"corrected by {entry.corrected_by}"


def text_with_fate(entry: Entry) -> str:
    return f"({fate(entry)}) {entry.text}" if fate(entry) else entry.text
