"""The last result: its verdict, and why it came out as it did."""

from collections.abc import Iterable
from itertools import islice

from tracker.model.log import Entry, Log, latest_first
from tracker.tui import cells
from tracker.tui.cells import Pane, Row, Viewport
from tracker.tui.panes import picture, verdict
from tracker.tui.state import ScreenState
from tracker.views import entries
from tracker.views.entries import Working

_SHOWS_FOR = 12  # entries
_TALLEST_PICTURE = 20


def last_entry(log: Log) -> Entry | None:
    latest = (entry for entry in islice(latest_first(log), _SHOWS_FOR) if entry.happened)
    return next((e for e in latest if e.actor_name or e.stack or e.picture or e.verdict), None)


def title_of(entry: Entry) -> str:
    if entry.actor_name in entry.target_names[:1]:  # As when each of several does it for itself.
        return f"Last: {cells.copies(entry.target_names)}"
    whom = f" → {cells.copies(entry.target_names)}" if entry.target_names else ""
    return f"Last: {entry.actor_name}{whom}" if entry.actor_name else "Last"


def pane(state: ScreenState, view: Viewport) -> Pane:
    if (entry := last_entry(state.session.log)) is None:
        return _guide(state, view)
    rows = _verdict_rows(entry, view.width)
    below = _workings(entry, view.width, fold=False)
    if len(rows) + len(below) > view.height:
        below = _workings(entry, view.width, fold=True)
    if len(rows) + len(below) > view.height and not entry.picture:
        sums = _folded(entries.before_the_dice(entry), view.width)
        if len(sums) > view.height // 2:  # As for a multiattack: the dice would be out of sight.
            below = [*_folded(entries.from_the_dice_on(entry), view.width), (), *sums]
    rows += [cells.text("─" * view.width, "faint"), *below] if below else []
    made = cells.scrolled(title_of(entry), rows, view)
    return made._replace(click_elsewhere=state.click("result"))


def verdict_pane(state: ScreenState, view: Viewport) -> Pane:
    """For a screen with no room for the sums."""
    entry = last_entry(state.session.log)
    rows = _verdict_rows(entry, view.width) if entry else []
    more = "more" if len(rows) > view.height else "why"
    note = f"{state.keymap.key('result')}: {more}"
    return Pane(title_of(entry) if entry else "", rows, note, click_elsewhere=state.click("result"))


def whole(entry: Entry, width: int) -> list[Row]:
    """For a page of its own."""
    told = entry.verdict
    head = [*verdict.rows(told, width), ()] if told else []
    return [*head, *cells.wrapped(entry.text, width), (), *_workings(entry, width, fold=False)]


def _verdict_rows(entry: Entry, width: int) -> list[Row]:
    told = entry.verdict
    return verdict.rows(told, width) if told else cells.wrapped(entry.story, width, "bold")


def _workings(entry: Entry, width: int, fold: bool) -> list[Row]:
    rows = [*picture.rows(entry.picture, width, _TALLEST_PICTURE), ()] if entry.picture else []
    if fold:
        return rows + _folded(entries.workings(entry), width)
    return rows + [row for each in entries.workings(entry) for row in _working_rows(each, width)]


def _folded(workings: Iterable[Working], width: int) -> list[Row]:
    return [row for x in workings if not x.adds_nothing for row in _working_rows(x, width)]


def _working_rows(working: Working, width: int) -> list[Row]:
    label = (f"{working.label:<13} ", "bold" if working.is_total else "")
    detail = (working.detail, "dim")
    value = cells.text(f" {working.value}".rstrip(), "warn" if working.stand_in else "bold")
    if cells.width((label, detail, *value)) <= width:
        return [cells.spread((label, detail), value, width)]
    below = cells.wrapped(working.detail, width, "dim", indent=2) if working.detail else []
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
