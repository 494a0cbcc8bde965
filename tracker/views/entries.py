"""A log entry: why it came out as it did, and what has become of it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tracker.dice.notation import amount
from tracker.model.log import Entry, LoggedRoll, Ruling, StackLine
from tracker.text import figure, percent


class Working(NamedTuple):
    """One row of an entry's sums."""

    label: str
    detail: str
    value: str
    is_total: bool = False
    stand_in: bool = False
    adds_nothing: bool = False


def workings(entry: Entry) -> Iterator[Working]:
    """In the order of play."""
    yield from before_the_dice(entry)
    yield from from_the_dice_on(entry)


def before_the_dice(entry: Entry) -> Iterator[Working]:
    """The stacks, the chance and the odds."""
    yield from _interleaved(list(map(_of_line, entry.stack)), entry.totals, are_totals=True)
    if entry.chance is not None:
        yield Working("Chance", "", percent(entry.chance), is_total=True)
    for each in entry.forecasts:
        chances = (f"{x} {percent(getattr(each, x))}" for x in ("unharmed", "hurt", "down"))
        yield Working(f"Odds for {each.who}", ", ".join(chances), "")


def from_the_dice_on(entry: Entry) -> Iterator[Working]:
    """The rolls and the rulings."""
    return _interleaved(list(map(_of_roll, entry.rolls)), entry.rulings, are_totals=False)


def marked(value: str, stand_in: bool) -> str:
    return f"~{value}" if stand_in else value


def _of_line(line: StackLine) -> Working:
    source = f"({line.source})" if line.source else ""
    notes = (line.detail, source, "overridden" if line.overridden else "")
    value = marked(amount(line.value).signed(), line.stand_in)
    detail, idle = " ".join(filter(None, notes)), line.value == 0 and not line.overridden
    return Working(line.label, detail, value, stand_in=line.stand_in, adds_nothing=idle)


def _of_roll(roll: LoggedRoll) -> Working:
    how = "typed" if roll.typed else "rolled"
    if roll.overridden:
        how = "overridden"
    shown = roll.faces or figure(roll.shown)
    return Working(roll.label, f"{roll.dice} [{shown}] {how}", figure(roll.total))


def _interleaved(
    rows: list[Working], rulings: Iterable[Ruling], are_totals: bool
) -> Iterator[Working]:
    """Each ruling knows how many of the rows came before it."""
    done = 0
    for ruling in rulings:
        yield from rows[done : ruling.after]
        done = max(done, ruling.after)
        detail = "overridden" if ruling.overridden else ""
        value = marked(ruling.value, ruling.stand_in)
        yield Working(ruling.label, detail, value, is_total=are_totals, stand_in=ruling.stand_in)
    yield from rows[done:]


def fate(entry: Entry) -> str:
    """What has become of an entry, if anything has."""
    if entry.undone:
        return "undone"
    if entry.erased:
        return "erased"
    return "" if entry.corrected_by is None else f"corrected by {entry.corrected_by}"


def text_with_fate(entry: Entry) -> str:
    return f"({fate(entry)}) {entry.text}" if fate(entry) else entry.text
