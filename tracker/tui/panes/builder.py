"""The builder: the verdict or the odds first, and under them a block for each step."""

from collections.abc import Callable, Mapping
from enum import IntEnum, auto
from functools import partial
from typing import NamedTuple

from tracker.engine.run import record, verdict
from tracker.engine.run.resolution import Resolution
from tracker.engine.run.steps import OpenStep
from tracker.engine.run.stops import STACK_IS_OPEN, BuilderLine, Option
from tracker.text import marked
from tracker.tui import cells
from tracker.tui.cells import Click, Pane, Row, Viewport
from tracker.tui.odds_thread import Shown
from tracker.tui.panes import builder_lines, odds, steps
from tracker.tui.panes import forecast as forecast_pane
from tracker.tui.panes import verdict as verdict_pane
from tracker.views import results

_LEAST_LINES = 6  # Rows that the odds leave for the lines, however small the pane.


class Controls(NamedTuple):
    """Where the GM is in the builder, and what a click does there."""

    letters: Mapping[str, str]  # By the line's key. There are none once the dice are rolling.
    cursor: int | None
    option: int  # The one picked at a question.
    go_to: Callable[[int], None]  # A line, by its place.
    pick: Callable[[Option], None]
    as_total: bool = False  # How the roll at hand is read.
    is_at_rest: bool = False  # The cursor is where it waits by itself, and shows no options.

    def letter(self, line: BuilderLine) -> str:
        return self.letters.get(line.key, " ") if line.setting else " "


class _Fold(IntEnum):
    """What gives way where room is short."""

    NOTHING = auto()
    ZEROS = auto()
    OTHERS_TOO = auto()  # The steps that are not the actor's.


class _FoldedSteps:
    """A folded step is laid out once for a frame, however many layouts are tried."""

    def __init__(self, resolution: Resolution, controls: Controls, width: int) -> None:
        self.resolution, self.controls, self.width = resolution, controls, width
        self._made: dict[int, list[Row]] = {}

    def rows_of(self, step: OpenStep) -> list[Row]:
        if id(step) not in self._made:
            self._made[id(step)] = self._laid_out(step)
        return self._made[id(step)]

    def _laid_out(self, step: OpenStep) -> list[Row]:
        """As its row in the result will be, with the letter of each line that can still be set."""
        head = results.row_of(record.of_step(self.resolution, step))
        if (summed := step.sum) and step.total is None:
            total = "?" if summed.unknown else str(summed.value)
            head = head._replace(total=marked(total, summed.stand_in))
        is_open = bool(self.controls.letters) and not step.interrupts
        notable = (x for x in step.lines if is_open and builder_lines.shows_when_folded(x))
        lines = [builder_lines.in_a_fold(line, self.controls.letter(line)) for line in notable]
        if not (head.total or head.outcome or lines):
            return []
        rows = steps.of_step(head._replace(notes=[]) if is_open else head, lines, self.width - 1)
        return [((" ", ""), *row) for row in rows]


class _Blocks:
    """The rows of all the steps, with those that must be in sight.

    The step under the cursor is always open.
    """

    def __init__(self, folded: _FoldedSteps, fold: _Fold) -> None:
        self.rows: list[Row] = []
        self.clicks: dict[int, Click] = {}
        self.in_sight: tuple[int, int] | None = None
        resolution, controls, width = folded.resolution, folded.controls, folded.width
        self._resolution, self._controls = resolution, controls
        self._width, self._fold = width, fold
        first = 0
        for step in resolution.steps.begun:
            places = range(first, first + len(step.lines))
            first = places.stop
            if controls.cursor in places or not self._is_folded(step):
                self._add_open(step, places)
            elif step.lines:
                self._add(folded.rows_of(step), places[0])
        if (stop := resolution.pending) and stop != STACK_IS_OPEN:
            self.rows += builder_lines.stop_rows(stop, controls.as_total, width)
            self._add_options(builder_lines.option_rows(stop.options, controls.option, True, width))

    def _is_folded(self, step: OpenStep) -> bool:
        """Before the dice, the later steps are. From then on, all but the one in hand."""
        begun = self._resolution.steps.begun
        if step.interrupts or not step.name:
            return step.interrupts
        if not self._controls.letters:
            return step is not self._resolution.steps.in_hand
        is_one_of_several = sum(other.name == step.name and bool(other.who) for other in begun) > 1
        comes_later = step.is_later and any(other.sum and not other.is_later for other in begun)
        gives_way = step.who is not None and self._fold >= _Fold.OTHERS_TOO
        return comes_later or (step.sum is not None and (is_one_of_several or gives_way))

    def _add_open(self, step: OpenStep, places: range) -> None:
        controls, zeros, heading = self._controls, [], step.sum
        if step.name and step.lines and heading is None:
            self.rows.append(builder_lines.heading_without_a_total(step.title, self._width))
        for place, line in zip(places, step.as_shown, strict=True):
            may_go = self._fold >= _Fold.ZEROS or not controls.letters
            if may_go and place != controls.cursor and builder_lines.can_fold(line):
                zeros.append(builder_lines.folded(line, controls.letter(line)))
            elif line.kind != "warning":
                self._add_line(line, place)
        if controls.letters:  # Once the dice are rolling, these can no longer be set.
            self.rows += [((" ", ""), *row) for row in cells.flow(zeros, self._width - 1)]

    def _add_line(self, line: BuilderLine, place: int) -> None:
        start, controls = len(self.rows), self._controls
        under_cursor = place == controls.cursor
        self._add(
            builder_lines.line_rows(line, controls.letter(line), under_cursor, self._width), place
        )
        if under_cursor:
            if line.setting and controls.letters and not controls.is_at_rest:
                self._add_options(builder_lines.setting_rows(line.setting, self._width))
            self.in_sight = start, len(self.rows) - 1

    def _add(self, rows: list[Row], place: int) -> None:
        for row in rows:
            self.clicks[len(self.rows)] = partial(self._controls.go_to, place)
            self.rows.append(row)

    def _add_options(self, options: list[tuple[Row, Option | None]]) -> None:
        for row, option in options:
            if option:
                self.clicks[len(self.rows)] = partial(self._controls.pick, option)
            self.rows.append(row)


def pane(resolution: Resolution, to_the_end: Shown, controls: Controls, view: Viewport) -> Pane:
    """Where room is short, lines worth 0 fold away first, and then chances that are a side help."""
    head = _head(resolution, to_the_end, view, with_others=True)
    folded = _FoldedSteps(resolution, controls, view.width)
    blocks, note = _Blocks(folded, _Fold.NOTHING), ""
    if len(head) + len(blocks.rows) > view.height:
        blocks = _Blocks(folded, _Fold.ZEROS)
    if len(head) + len(blocks.rows) > view.height and resolution.other_chances_key:
        line = None if controls.cursor is None else resolution.lines[controls.cursor]
        helping = line is not None and line.key == resolution.other_chances_key
        head = _head(resolution, to_the_end, view, with_others=helping)
        letter = controls.letters.get(resolution.other_chances_key)
        note = "" if helping else f"{letter}: more odds" if letter else "no room for more odds"
    if len(head) + len(blocks.rows) > view.height:
        blocks = _Blocks(folded, _Fold.OTHERS_TOO)
    if not blocks.rows and resolution.action:
        blocks.rows += cells.wrapped(resolution.action.summary, view.width, "dim")
    view = view._replace(height=max(view.height - len(head), 1))
    building = controls.letters and not resolution.finished
    last = len(blocks.rows) - 1
    first, last = blocks.in_sight or ((0, 0) if building else (last, last))
    view = cells.following(view, len(blocks.rows), first, last)
    below = cells.scrolled(resolution.aside or resolution.title, blocks.rows, view, blocks.clicks)
    clicks = {row + len(head): click for row, click in below.clicks.items() if row >= 0}
    whole = below._replace(rows=[*head, *below.rows], note=note, clicks=clicks)
    return cells.explaining_stand_ins(whole)


def _head(
    resolution: Resolution, to_the_end: Shown, view: Viewport, with_others: bool
) -> list[Row]:
    width = view.width
    warnings = (line.label for line in resolution.lines if line.kind == "warning")
    alerts = [row for text in warnings for row in cells.wrapped(f"! {text}", width, "warn bold")]
    if decided := verdict.so_far(resolution):
        rows = [*verdict_pane.rows(decided, width), *alerts]
    else:
        rows = [*alerts, *odds.rows(resolution, width, with_others)]
    room = max(view.height - _LEAST_LINES - 1, 3)
    rows += forecast_pane.rows(to_the_end, width, room - len(rows))
    rule = [cells.text("─" * width, "faint")] if rows else []
    if len(rows) > room:
        rule = [cells.text(" no room for more ".center(width, "─"), "faint")]
    return rows[:room] + rule
