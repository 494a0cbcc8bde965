"""The last result: its verdict, and why it came out as it did."""

from contextlib import suppress
from functools import cache
from itertools import islice
from typing import NamedTuple

from tracker.errors import Refused
from tracker.model.log import Entry, Log, latest_first
from tracker.model.picture import Picture
from tracker.model.steps import Verdict
from tracker.packs.tables import Table
from tracker.tui import cells
from tracker.tui.cells import Pane, Row, Viewport
from tracker.tui.panes import picture, rolled_table, steps, verdict
from tracker.tui.panes.steps import Detail
from tracker.tui.state import ScreenState
from tracker.views import entries, results
from tracker.views.entries import Working

_SHOWS_FOR = 12  # entries
_TALLEST_PICTURE = 20
_LEAST_OF_A_TABLE = 3
_ALL_THE_ROOM = 1000


class Rolled(NamedTuple):
    table: Table
    row: str


def last_entry(log: Log) -> Entry | None:
    latest = (entry for entry in islice(latest_first(log), _SHOWS_FOR) if entry.happened)
    return next((x for x in latest if x.actor_name or x.verdict or x.picture or x.stack), None)


def title_of(entry: Entry) -> str:
    said = ", ".join(filter(None, (results.who_at_whom(entry), entry.using)))
    return f"Last: {said}" if said else "Last"


def pane(state: ScreenState, entry: Entry | None, view: Viewport) -> Pane:
    if entry is None:
        return _guide(state, view)
    rows, is_whole = _fitted(entry, _tables_of(state, entry), view.width, view.height)
    note = "" if is_whole else f"{state.keymap.key('result')}: more"
    made = cells.scrolled(title_of(entry), rows, view)._replace(note=note)
    return cells.explaining_stand_ins(made)._replace(click_elsewhere=state.click("result"))


def _fitted(entry: Entry, tables: list[Rolled], width: int, height: int) -> tuple[list[Row], bool]:
    """With as much detail as there is room for. Also whether that is all of it."""
    twists = results.twists_of(entry) if entry.verdict else ""
    told = [(), *cells.wrapped(twists, width)] if twists else []

    @cache
    def rows_at(detail: Detail) -> list[Row]:
        return _summary(entry, width, detail) + (told if detail < Detail.NO_LINES else [])

    for with_picture in (True, False):
        for rows in map(rows_at, Detail):
            room = height - len(rows)
            beneath = _beneath(entry.picture if with_picture else None, tables, width, room)
            if len(beneath) <= room:
                is_cut = tables and beneath != _beneath(entry.picture, tables, width, _ALL_THE_ROOM)
                return rows + beneath, with_picture and not is_cut and rows == rows_at(Detail.ALL)
    return rows_at(max(Detail)), False


def _summary(entry: Entry, width: int, detail: Detail) -> list[Row]:
    """The verdict, and then the steps."""
    if entry.verdict and (table := results.table_of(entry)):
        toll = tuple(filter(None, [results.toll_of(entry, entry.verdict)]))
        if entry.verdict.attempts:  # Its table is by attacker, so this sums it up by victim.
            toll = tuple(results.effects_of(entry.verdict._replace(effects=())))
        head = verdict.rows(
            _noting_an_override(entry, entry.verdict._replace(affected=(), effects=toll)), width
        )
        effects = (row for each in entry.verdict.effects for row in cells.wrapped(each, width))
        parts = [steps.rows(table.shared, "", width, detail), steps.table_rows(table, width)]
        parts += [[*steps.rows(table.further, "", width, detail), *effects]]
        rows = [row for part in parts if part for row in ((), *part)][1:]
    else:
        concerned = entry.target_names or (entry.actor_name,)
        head = _verdict_rows(entry, width)
        rows = steps.rows(entry.steps, concerned[0] if len(concerned) == 1 else "", width, detail)
    return [*head, cells.text("─" * width, "faint"), *rows] if rows else head


def _noting_an_override(entry: Entry, told: Verdict) -> Verdict:
    """Or its numbers would seem to contradict its word."""
    sums = ", ".join(filter(None, (told.sums, "overridden")))
    return told._replace(sums=sums) if entry.is_overruled else told


def _beneath(drawing: Picture | None, tables: list[Rolled], width: int, room: int) -> list[Row]:
    """The first table that was rolled on shows at least its row. The others do where they can."""
    kept_free = _LEAST_OF_A_TABLE + 2 if tables else 0
    height = min(room - kept_free - 1, _TALLEST_PICTURE)
    drawn = [(), *picture.rows(drawing, width, height)] if drawing else []
    rows: list[Row] = []
    for table, lit in tables:
        left = room - len(drawn) - len(rows) - 2
        if left >= _LEAST_OF_A_TABLE or not rows:
            rows += [(), cells.text(rolled_table.title(table), "title")]
            rows += rolled_table.rows(table, lit, width, max(left, _LEAST_OF_A_TABLE))
    return rows + drawn


def _tables_of(state: ScreenState, entry: Entry) -> list[Rolled]:
    """As the pack has them now. One that has lost the row that came up is passed over."""
    rolled = {step.table: step.row for step in entry.steps if step.table}
    with suppress(Refused):
        held = state.scope.games.named(entry.kind.rpartition(".")[0]).pack.tables if rolled else {}
        found = (Rolled(held[name], row) for name, row in rolled.items() if name in held)
        return [each for each in found if each.row in each.table.names]
    return []


def verdict_pane(state: ScreenState, entry: Entry | None, view: Viewport) -> Pane:
    """For a screen with no room for the sums."""
    rows = _verdict_rows(entry, view.width) if entry else []
    more = "more" if len(rows) > view.height else "why"
    note = f"{state.keymap.key('result')}: {more}"
    title = title_of(entry) if entry else ""
    return Pane(title, rows[: view.height], note, click_elsewhere=state.click("result"))


def whole(state: ScreenState, entry: Entry, width: int) -> list[Row]:
    """For a page of its own: as in the pane, and then its words and each line with its source."""
    rows = [*_summary(entry, width, Detail.ALL), ()] if entry.verdict else []
    rows += cells.wrapped(entry.text, width)
    rows += [*_beneath(entry.picture, _tables_of(state, entry), width, _ALL_THE_ROOM), ()]
    return rows + [row for each in entries.workings(entry) for row in _working_rows(each, width)]


def _verdict_rows(entry: Entry, width: int) -> list[Row]:
    if entry.verdict is None:
        return cells.wrapped(entry.story, width, "bold")
    return verdict.rows(_noting_an_override(entry, entry.verdict), width)


def _working_rows(working: Working, width: int) -> list[Row]:
    label = (
        (f"{working.label:<15} ", "title")
        if working.is_a_heading
        else (f"  {working.label:<13} ", "")
    )
    detail = (working.detail, "dim")
    value = cells.text(f" {working.value}".rstrip(), "warn" if "~" in working.value else "bold")
    if cells.width((label, detail, *value)) <= width:
        return [cells.spread((label, detail), value, width)]
    below = cells.wrapped(working.detail, width, "dim", indent=4) if working.detail else []
    return [cells.spread((label,), value, width), *below]


def _guide(state: ScreenState, view: Viewport) -> Pane:
    """Until there is a result: what the game can do."""
    pack, key = state.session.game.pack, state.keymap.key
    rows: list[Row] = []
    for action in pack.actions.values():
        rows.append(cells.text(action.label, "bold"))
        if action.summary:
            rows += cells.wrapped(action.summary, view.width, "dim", indent=2)
    rows.append(())
    clicks = {}
    for command, does in _WAYS_IN.items():
        clicks[len(rows)] = state.click(command)
        rows.append(((f"{key(command)} ", "key"), (does, "")))
    return cells.scrolled(pack.title, rows, view, clicks)


_WAYS_IN = {
    "resolve": "the action that suits whoever is acting",
    "actions": "any other action",
    "tables": "the game's tables",
    "help": "all the keys",
}
