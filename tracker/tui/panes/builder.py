"""The builder: the verdict or the odds first, and under them the lines that add up to it."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from tracker.engine.run import verdict
from tracker.engine.run.resolution import Resolution
from tracker.engine.run.stops import STACK_IS_OPEN, Option
from tracker.tui import cells
from tracker.tui.cells import Click, Pane, Row, Viewport
from tracker.tui.panes import builder_lines, odds
from tracker.tui.panes import verdict as verdict_pane

_LEAST_LINES = 6  # Rows that the odds leave for the lines, however small the pane.


class Controls(NamedTuple):
    """Where the GM is in the builder, and what a click does there."""

    letters: Mapping[str, str]  # By the line's key.
    cursor: int | None
    option: int  # The one picked at a question.
    go_to: Callable[[int], None]  # A line, by its place.
    pick: Callable[[Option], None]


class _Fold(Enum):
    """What gives way where room is short."""

    NOTHING = auto()
    ZEROS = auto()
    TOTALS_TOO = auto()  # Those that stand above the odds as well.


class _Lines:
    """The rows of all the lines, with those that must be in sight."""

    def __init__(self, resolution: Resolution, controls: Controls, width: int, fold: _Fold) -> None:
        self.rows: list[Row] = []
        self.clicks: dict[int, Click] = {}
        self.in_sight: tuple[int, int] | None = None
        self._controls, self._width = controls, width
        folded: list[Row] = []
        for place, line in enumerate(resolution.lines):
            letter = controls.letters.get(line.key, " ") if line.setting else " "
            may_go = fold is not _Fold.NOTHING and place != controls.cursor
            is_repeated = fold is _Fold.TOTALS_TOO and line in odds.totals_in_view(resolution)
            if may_go and builder_lines.can_fold(line):
                folded.append(builder_lines.folded(line, letter))
            elif line.kind != "warning" and not (may_go and is_repeated and not line.overridden):
                self._add_line(resolution, place, letter)
        if controls.letters:  # Once the dice are rolling, these can no longer be set.
            self.rows += [((" ", ""), *row) for row in cells.flow(folded, width - 1)]
        if (stop := resolution.pending) and stop != STACK_IS_OPEN:
            self.rows += builder_lines.stop_rows(stop, width)
            self._add_options(builder_lines.option_rows(stop.options, controls.option, True, width))

    def _add_line(self, resolution: Resolution, place: int, letter: str) -> None:
        line, start, controls = resolution.lines[place], len(self.rows), self._controls
        for row in builder_lines.line_rows(line, letter, place == controls.cursor, self._width):
            self.clicks[len(self.rows)] = partial(controls.go_to, place)
            self.rows.append(row)
        if place == controls.cursor:
            if line.setting and controls.letters:
                self._add_options(builder_lines.setting_rows(line.setting, self._width))
            self.in_sight = start, len(self.rows) - 1

    def _add_options(self, options: list[tuple[Row, Option | None]]) -> None:
        for row, option in options:
            if option:
                self.clicks[len(self.rows)] = partial(self._controls.pick, option)
            self.rows.append(row)


def pane(resolution: Resolution, controls: Controls, view: Viewport) -> Pane:
    """Where room is short, lines worth 0 fold away first, and then chances that are a side help."""
    head = _head(resolution, view, with_others=True)
    lines = _Lines(resolution, controls, view.width, _Fold.NOTHING)
    if len(head) + len(lines.rows) > view.height:
        lines = _Lines(resolution, controls, view.width, _Fold.ZEROS)
    if len(head) + len(lines.rows) > view.height and resolution.other_chances_key:
        line = None if controls.cursor is None else resolution.lines[controls.cursor]
        helping = line is not None and line.key == resolution.other_chances_key
        head = _head(resolution, view, with_others=helping)
    if len(head) + len(lines.rows) > view.height and resolution.verdict is None:
        lines = _Lines(resolution, controls, view.width, _Fold.TOTALS_TOO)
    view = view._replace(height=max(view.height - len(head), 1))
    building = controls.letters and not resolution.finished
    last = len(lines.rows) - 1
    first, last = lines.in_sight or ((0, 0) if building else (last, last))
    view = cells.following(view, len(lines.rows), first, last)
    below = cells.scrolled(resolution.title, lines.rows, view, lines.clicks)
    clicks = {row + len(head): click for row, click in below.clicks.items() if row >= 0}
    return below._replace(rows=[*head, *below.rows], clicks=clicks)


def _head(resolution: Resolution, view: Viewport, with_others: bool) -> list[Row]:
    width = view.width
    warnings = (line.label for line in resolution.lines if line.kind == "warning")
    alerts = [row for text in warnings for row in cells.wrapped(f"! {text}", width, "warn bold")]
    forecast = odds.forecast_rows(resolution, width)
    if decided := verdict.so_far(resolution):
        rows = [*verdict_pane.rows(decided, width), *alerts, *forecast]
    else:
        rows = [*alerts, *odds.rows(resolution, width, with_others), *forecast]
    rule = [cells.text("─" * width, "faint")] if rows else []
    return rows[: max(view.height - _LEAST_LINES - 1, 3)] + rule
