"""One item of the initiative list as rows, in columns that all its items share."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len

from tracker.tui import cells
from tracker.tui.cells import Row
from tracker.tui.panes.health import health_style, name_style
from tracker.views.order import Facts

LEAD = 7  # The width of the signs for the turn, the selection and a mark, and of initiative.
_BAR = 4
_SHORTEST_NAME, _ROOMY_NAME = 8, 10
_LONGEST_SUMMARY = 12  # In its column. A longer one goes with the conditions.
_MOST_ROWS_OF_TAGS = 2
_UNHURT = "unhurt"


class Columns(NamedTuple):
    width: int
    name: int
    has_bars: bool
    summary: int
    figures: int
    names_may_stand_above: bool  # In a row of their own, where they are too long for the column.


def columns_for(listed: Sequence[Facts], width: int) -> Columns:
    """The bars go before a name is too long."""
    names = {cell_len(each.name) for each in listed}
    summaries = {len(each.summary or _UNHURT) for each in listed}
    summary = max((size for size in summaries if size <= _LONGEST_SUMMARY), default=0)
    figures = max(len(each.figures) for each in listed)
    room = width - LEAD - 1 - summary - (figures and figures + 2)
    with_bars = room - _BAR - 1
    has_bars = max(names) <= with_bars or (max(names) > room and with_bars >= _ROOMY_NAME)
    name = min(max(names), max(with_bars if has_bars else room, _SHORTEST_NAME))
    return Columns(width, name, has_bars, summary, figures, max(names) > name)


@lru_cache(maxsize=128)
def of_one(
    lead: Row, who: Facts, conditions: tuple[str, ...], base: str, columns: Columns
) -> list[Row]:
    tags, health, summary = [*who.status, *conditions], who.health, who.summary
    bar: Row = cells.text(" " * (_BAR + 1)) if columns.has_bars else ()
    if columns.has_bars and "down" in tags:
        tags.remove("down")
        bar = cells.text("down ", "bad")
    elif columns.has_bars and health is not None:
        bar = (*cells.bar(health, _BAR, health_style(health)), (" ", ""))
    style = "dim" if who.out else "" if health in (None, 1) else health_style(health)
    if health == 1 and not (summary or tags):
        summary, style = _UNHURT, "dim"
    if len(summary) > columns.summary:
        summary, tags = "", [summary, *tags]
    summary = summary.rjust(columns.summary) if who.figures else summary
    return _rows(lead, who, (*bar, (summary, style)), tags, base, columns)


@lru_cache(maxsize=64)
def of_a_fold(
    lead: Row, fold: Facts, dots: Row, tags: tuple[str, ...], columns: Columns
) -> list[Row]:
    """It has a dot for each copy, or else a count of those who stand."""
    room = columns.summary + (_BAR + 1) * columns.has_bars
    if len(dots) > room:
        dots = cells.text(f"{sum(dot != '○' for dot, _ in dots)} up")
    padded = (*dots, (" " * (room - cells.width(dots)), "")) if fold.figures else dots
    return _rows(lead, fold, padded, tags, "", columns)


def dot(who: Facts) -> cells.Span:
    if who.out:
        return "○", "dim"
    return ("●", "good") if who.health in (None, 1) else ("◐", "warn")


def _rows(
    lead: Row, who: Facts, health: Row, tags: Sequence[str], base: str, columns: Columns
) -> list[Row]:
    width, name, style = columns.width, who.name, name_style(who.out, who.in_party)
    rows: list[Row] = []
    if cell_len(name) > columns.name and columns.names_may_stand_above:
        rows.append((*lead, (cells.name(name, width - LEAD), style)))
        lead, name = cells.text(" " * LEAD), ""
    row: Row = (*lead, (cells.name(name, columns.name) + " ", style), *health)
    if who.figures and cells.width(row) + len(who.figures) + 2 <= width:
        row += ((f"  {who.figures}".ljust(min(columns.figures + 2, width - cells.width(row))), ""),)
    elif who.figures:
        tags = [who.figures, *tags]
    said = ", ".join(tags)
    joint = "" if cells.plain(row).endswith(" ") else " "
    if cells.width(row) + cell_len(joint + said) <= width or not said:
        rows.append((*row, (joint + said if said else "", "warn")))
    else:
        rows += [row, *cells.wrapped_to(said, width, _MOST_ROWS_OF_TAGS, "warn", LEAD + 1)]
    return [cells.fit(each, width, base) for each in rows]
