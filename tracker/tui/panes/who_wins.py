"""The panel of who wins: the sides, the party, the foes to try, and what was assumed."""

from itertools import zip_longest
from typing import NamedTuple

from rich.cells import cell_len

from tracker.model.encounter import PARTY
from tracker.simulation import report as figures
from tracker.simulation.outset import NOBODY
from tracker.simulation.report import Fate, Report, Share
from tracker.simulation.tally import Estimate
from tracker.simulation.what_if import WhatIf
from tracker.text import percent
from tracker.tui import cells
from tracker.tui.cells import Row

_GAP = 3
_NARROWEST_FIGURES, _WIDEST_FIGURES, _NARROWEST_WHAT_IF, _WIDEST_WHAT_IF = 44, 64, 26, 40
_LONGEST_SIDE, _MOST_FOES_SHOWN = 16, 8
_SHARE, _LOSS, _WAS = 10, 14, 13  # Cells of a column.
_RISKY, _GRAVE = 0.2, 0.5


class Shown(NamedTuple):
    report: Report | None
    waiting: str  # What stands in its place.
    before: Report | None  # For the fight as it is, while another is tried.
    what_if: WhatIf
    cursor: int
    budgets: list[str]


def rows(shown: Shown, width: int) -> list[Row]:
    right = min(max(width // 3, _NARROWEST_WHAT_IF), _WIDEST_WHAT_IF)
    left = min(width - right - _GAP, _WIDEST_FIGURES)
    if left < _NARROWEST_FIGURES:
        top = [*_figures(shown, width), (), *_what_if(shown, width)]
    else:
        pairs = zip_longest(_figures(shown, left), _what_if(shown, right), fillvalue=())
        top = [(*cells.fit(one, left), (" " * _GAP, ""), *other) for one, other in pairs]
    if shown.report is None:
        return top
    return [
        *top,
        *_notes("Not played", shown.report.account.not_played, width),
        *_notes("Assumed", shown.report.assumed(), width),
    ]


def _figures(shown: Shown, width: int) -> list[Row]:
    if (report := shown.report) is None:
        return cells.wrapped(shown.waiting, width, "dim")
    length = (("Lasts ", ""), (report.length_in_words(), ""))
    warnings = [row for each in report.warnings() for row in cells.wrapped(each, width, "warn")]
    return [*_sides(report, shown.before, width), length, *warnings, (), *_party(report, width)]


def _sides(report: Report, before: Report | None, width: int) -> list[Row]:
    shares = report.shares()
    earlier = {each.key: each for each in before.shares()} if before else {}
    size = min(max(cell_len(each.name) for each in shares), _LONGEST_SIDE)
    found = []
    for key, name, estimate, words in shares:
        style = {PARTY: "party", NOBODY: "dim"}.get(key, "foe")
        lead: Row = (
            (cells.pad(name, size), f"{style} bold"),
            (words.rjust(5), "bold"),
            (f" {figures.margin_of(estimate)}".ljust(5), "dim"),
        )
        was = cells.text(_as_it_was(earlier.get(key)).ljust(_WAS), "dim") if before else ()
        room = max(width - cells.width(lead) - cells.width(was), 0)
        found.append((*lead, *cells.bar(estimate.value, room, style), *was))
    return found


def _as_it_was(share: Share | None) -> str:
    return f" was {share.in_words:>4} {figures.margin_of(share.estimate)}" if share else ""


def _party(report: Report, width: int) -> list[Row]:
    dies, fates = report.tells_of_death(), report.fates_to_show()
    heads = "falls".rjust(6).ljust(_SHARE) + "dies".rjust(6).ljust(_SHARE) * dies + " health lost"
    room = width - _SHARE * (1 + dies) - _LOSS
    size = min(max(cell_len(each.who.title) for each in fates), room)
    return [cells.text(" " * size + heads, "dim"), *(_fate(x, size, dies) for x in fates)]


def _fate(fate: Fate, size: int, dies: bool) -> Row:
    lost, within = figures.loss_in_words(fate)
    return (
        (
            cells.pad(cells.cut_within(fate.who.title, size), size),
            "party bold" if fate.who.in_party else "",
        ),
        *_risk(fate.falls),
        *(_risk(fate.dies) if dies else ()),
        (lost.rjust(4), "bold"),
        (f" {within}", "dim"),
    )


def _risk(share: Estimate) -> Row:
    style = "bad" if share.value >= _GRAVE else "warn" if share.value >= _RISKY else ""
    margin = f" {figures.margin_of(share)}".ljust(_SHARE - 6)
    return (percent(share.value).rjust(6), f"{style} bold".strip()), (margin, "dim")


def _what_if(shown: Shown, width: int) -> list[Row]:
    kinds, changes = shown.what_if.kinds, shown.what_if.changes
    found: list[Row] = [(("What if", "title"), ("  + one more, - one fewer", "dim"))]
    if cells.width(found[0]) > width:
        found = [(("What if", "title"), ("  + more, - fewer", "dim"))]
    first = cells.window(len(kinds), _MOST_FOES_SHOWN, shown.cursor)
    for place in range(len(kinds))[first : first + _MOST_FOES_SHOWN]:
        now, change = kinds[place].standing, changes[place]
        count: Row = ((f"{now} → ", "dim"), (str(now + change), "key")) if change else ()
        row = cells.spread(cells.text(kinds[place].name), count or cells.text(str(now)), width - 2)
        found.append(cells.cursor_row(row, width, place == shown.cursor))
    if more := len(kinds[first + _MOST_FOES_SHOWN :]):
        found.append(cells.text(f"  and {more} more", "dim"))
    if shown.budgets:
        whole, *levels = shown.budgets
        found += [(), *cells.wrapped(whole, width, "bold")]
        found += cells.flow((cells.text(each, "dim") for each in levels), width)
    return found


def _notes(title: str, sentences: list[str], width: int) -> list[Row]:
    if not sentences:
        return []
    found: list[Row] = [(), cells.text(title, "title")]
    for sentence in sentences:
        first, *rest = cells.wrap(sentence, width - 2)
        found += [(("· ", "dim"), (first, "")), *(cells.text(f"  {line}") for line in rest)]
    return found
