"""The builder on the screen: its cursor, its letters, and what it shows."""

from collections.abc import Callable
from itertools import chain
from string import ascii_letters
from typing import TYPE_CHECKING

from tracker.commands.context import CommandContext
from tracker.engine.game.aiming import AIM
from tracker.engine.run.stops import TARGET, Blocked, BuilderLine, Option
from tracker.engine.stacks import ranges
from tracker.errors import Refused
from tracker.model.request import Pace, Request
from tracker.packs import table_edits
from tracker.packs.tables import TableFigure
from tracker.session import closing_in
from tracker.session.builder import Builder
from tracker.session.unfinished import Unfinished
from tracker.tui import cells
from tracker.tui.cells import Pane, Row, Viewport
from tracker.tui.mode import Awaited, Editor, FooterKeys, Place, PromptRow
from tracker.tui.modes.action.answer import Answer
from tracker.tui.modes.base import THE_SUMMARY, ClosingMode
from tracker.tui.panes import builder as builder_pane
from tracker.tui.state import ScreenState

if TYPE_CHECKING:
    from tracker.storage.packs.book_tables import Written

# A line of one of these keys has this letter unless its pack gives another. No other line gets one.
USUAL_LETTERS = {"weapon": "w", "range": "r", "distance": "r", "size": "s", "motion": "m"}
_DEFENCE, _AIM, CLOSE_IN = "x", "A", ">"
_SAME_IN_EVERY_GAME = {"t", _DEFENCE, _AIM, *USUAL_LETTERS.values()}
_BUILDING = [
    ("a-z 1-9", "pick"),
    ("Enter", "dice"),
    ("+", "own line"),
    ("=", "override"),
    ("*", "pin"),
    ("&", "keep"),
    ("Del", "reset"),
    ("!", "interrupt"),
    ("?", "help"),
    ("Tab", "roll it all"),
    ("Esc", "drop"),
]
_WITHOUT_A_ROLL = [
    ("a-z 1-9", "pick"),
    ("=", "override"),
    ("Del", "reset"),
    ("!", "interrupt"),
    ("?", "help"),
    ("Tab", "do it"),
    ("Esc", "drop"),
]
_REVIEWING = [
    ("a-z 1-9", "pick"),
    ("+", "own line"),
    ("=", "override"),
    ("Enter", "log it so"),
    ("Esc", "leave it"),
]


def obstacle_text(refusal: Refused) -> str:
    """With the way out as the screen has it, rather than as a prompt line does."""
    if not isinstance(refusal, Blocked):
        return str(refusal)
    give = ": type it on its line" if refusal.give else ""
    override = ", unless you override the line with =" if refusal.override else ""
    return refusal.reason + give + override


class BuilderView(ClosingMode):
    """`BuilderMode` adds the keys. The editors of single lines need only this much."""

    place = Place.BUILDER

    def __init__(
        self,
        state: ScreenState,
        builder: Builder,
        finish: Callable[[Request, Pace], None],
        amends: int | None = None,
        kept: bool = True,
    ) -> None:
        """One that `amends` an entry is shown whole once more before it is finished.

        One that is not `kept` is a part of something larger, and cannot be resumed by itself.
        """
        super().__init__(state)
        self.builder, self._finish, self._amends, self._kept = builder, finish, amends, kept
        self.reopened = amends is not None
        self._as_taken_up, self._brought_back = builder.request, False
        self._figures_kept: list[tuple[int, Written]] = []  # Each with the step that it was at.
        self.cursor: int | None = None
        self.number = ""  # What has been typed on a measured line.
        self.follow_builder()
        if self.reopened and not self.answer:
            self.cursor = self.place_of(lambda line: line.kind == "ruling")
            if self.cursor is None:
                self.cursor = self.place_of(lambda line: line.kind == "roll")

    @property
    def lines(self) -> list[BuilderLine]:
        return self.builder.context.lines

    @property
    def line(self) -> BuilderLine | None:
        return None if self.cursor is None else self.lines[self.cursor]

    def place_of(self, wanted: Callable[[BuilderLine], bool]) -> int | None:
        return next((place for place, line in enumerate(self.lines) if wanted(line)), None)

    def place_of_key(self, key: str) -> int | None:
        return self.place_of(lambda line: line.key == key)

    def follow_builder(self, held: BuilderLine | None = None) -> None:
        """After the builder has run again. The cursor stays on the `held` line, if it can."""
        stop = self.builder.stop
        reading = stop and self.builder.reading_of(stop)
        self.answer = Answer(stop, reading, self.state.typing) if stop and reading else None
        self.cursor = self.place_of_key(held.key) if held and not stop else None
        if self.cursor is None:
            self.cursor = self.place_of_what_is_missing()
        self.is_at_rest = self.cursor is None and not (stop or self.reopened)
        if self.is_at_rest:  # So that a number means the range, whether or not one is known.
            self.cursor = self.place_of(lambda x: x.setting is not None and x.key in ranges.KEYS)

    def place_of_what_is_missing(self) -> int | None:
        if not isinstance(refusal := self.builder.context.refusal, Blocked):
            return None
        key = TARGET if self.builder.context.has_too_many_targets else refusal.give
        return self.place_of(lambda x: x.setting is not None and x.key == key)

    def change(self, request: Request, same_step: bool = False) -> None:
        held = self.line
        pointed_at = [
            who.id for who in self.state.pointing().pointed_at(self.state.session.encounter)
        ]
        fitted = self.builder.with_a_fitting_target(request, pointed_at)
        self.builder.take(fitted, same_step=same_step)
        self.follow_builder(held)

    def keep_figure(self, figure: TableFigure, text: str) -> None:
        """The book's, in place of a stand-in: in the house pack, and so in this action too."""
        context = self.builder.context
        rows = table_edits.with_figure(context.action_pack.tables[figure.table], figure, text)
        written = self.state.session.write_table(context.action_pack.name, figure.table, rows)
        held, pace = self.line, context.pace
        self.builder.take(self.builder.request, pace, same_step=True)
        self._figures_kept.append((len(self.builder.steps_taken), written))
        self.follow_builder(held)
        if not self.reopened:
            self.finish_if_done(pace)
        where = f", for {figure.at} alone" if isinstance(figure.at, int) else ""
        way_back = "Backspace takes that back" if self.state.mode is self else self._way_to_tables
        self.state.say(f"Kept in {written.path.name}{where}. {way_back}.")

    @property
    def _way_to_tables(self) -> str:
        key = self.state.keymap.key
        return f"{key('tables')} and then {key('set')} changes a table"

    def take_back_a_figure(self) -> bool:
        """The last that was kept, if that was at this step."""
        if not self._figures_kept or self._figures_kept[-1][0] != len(self.builder.steps_taken):
            return False
        self.state.session.take_back_table(self._figures_kept.pop()[1])
        self.builder.take(self.builder.request, self.builder.context.pace, same_step=True)
        self.state.say("That figure is no longer kept.")
        return True

    def finish_if_done(self, pace: Pace) -> None:
        if self.builder.context.finished:
            self.close_and(self._finish, self.builder.request, pace)

    def unfinished(self) -> Unfinished | None:
        if not self._kept:
            return None
        typed = self.answer.editor.text if self.answer else ""
        return Unfinished(self.builder.steps_taken, self.builder.context.pace, typed, self._amends)

    def awaited(self) -> Awaited | None:
        """A correction of the past is the GM's alone."""
        is_asked = self.answer and self._kept and not self.reopened
        return Awaited(self.answer, self.builder) if is_asked else None

    def take_up(self, action: Unfinished) -> None:
        if self.answer:
            self.answer.editor.set(action.typed)
        self._brought_back = action.dropped

    def drop(self) -> None:
        """Undo brings it back. After a second Esc with nothing changed, undo goes further."""
        action, touched = self.unfinished(), self.builder.request is not self._as_taken_up
        has_work = action is not None and (len(action.steps) > 1 or bool(action.typed))
        self.close()
        self.state.drop(action if has_work and (touched or not self._brought_back) else None)
        if self.state.step_from_the_summary and self.state.mode is self.state.main:
            self.state.invoke(THE_SUMMARY)
        if self._figures_kept:
            self.state.say(f"Dropped, but the book's figures stay: {self._way_to_tables}.")

    def letters(self) -> dict[str, str]:
        """For each line that can be set, by key: its pack's letter if that is free, or another."""
        settable = [] if self.answer else [line for line in self.lines if line.setting]
        given: dict[str, str] = {}
        for line in sorted(settable, key=self._claim):
            others = (c for c in line.label.lower() + ascii_letters if c not in _SAME_IN_EVERY_GAME)
            wanted = chain(self._packs_letter(line), others)
            free = (c for c in wanted if c in ascii_letters and c not in given.values())
            given[line.key] = next(free, " ")
        return given

    def _claim(self, line: BuilderLine) -> tuple[bool, bool]:
        """The lowest has the first pick of a letter."""
        return not (line.setting and line.setting.is_a_defence), not self._packs_letter(line)

    def _packs_letter(self, line: BuilderLine) -> str:
        context = self.builder.context
        if line.key == TARGET:
            return "t"
        if line.key == AIM and context.aiming:
            return _AIM
        if line.setting and line.setting.is_a_defence:
            return _DEFENCE
        group = context.action_pack.tables.get(line.key) if line.pinned is not None else None
        declared = group or (context.action.keys.get(line.key) if context.action else None)
        return (declared.letter if declared else "") or USUAL_LETTERS.get(line.key, "")

    # What it shows

    def go_to(self, place: int) -> None:
        raise NotImplementedError

    def pick(self, option: Option) -> None:
        raise NotImplementedError

    def resolution(self) -> CommandContext:
        return self.builder.context

    def pane(self, view: Viewport) -> Pane:
        return self.pane_of(self.builder.context, view)

    def pane_of(self, context: CommandContext, view: Viewport) -> Pane:
        cursor = self.cursor if context is self.builder.context else None
        option = self.answer.option if self.answer else 0
        controls = builder_pane.Controls(self.letters(), cursor, option, self.go_to, self.pick)
        as_total = self.answer is not None and self.answer.reading.as_total
        controls = controls._replace(as_total=as_total, is_at_rest=self.is_at_rest)
        to_the_end = self.state.odds_thread().for_the_builder(self.state.session, context)
        made = builder_pane.pane(context, to_the_end, controls, view)
        made = made._replace(title=made.title or context.kind.capitalize())
        return made if self.state.mode is self else made._replace(clicks={})

    def prompt(self, width: int) -> PromptRow:
        line = self.line
        if self.answer:
            return self.answer.prompt(width, self.state.offers().get(self.answer.stop.key, ""))
        if line and line.setting and line.setting.kind == "number" and not self.reopened:
            label = cells.text(f" {cells.cut(line.label, width // 2)} ▸ ", "key")
            others = "; a letter picks another line" if self.is_at_rest else ""
            hint = cells.text(f"  {line.setting.wants}{others}", "dim")
            return PromptRow(label, Editor(self.number), hint)
        hint_text = " A letter picks a line. Enter goes on to the dice; Tab rolls it all."
        if self._has_no_roll():
            hint_text = " A letter picks a line. There is no roll, so Tab does it."
        return PromptRow(cells.text(hint_text, "dim"))

    def _has_no_roll(self) -> bool:
        has_no_stack = not any(line.kind == "total" for line in self.lines)
        return has_no_stack and not self.reopened and self.builder.needs_no_dice()

    def notice(self, width: int) -> list[Row]:
        context = self.builder.context
        if context.refusal:
            way_out = ": a digit picks one" if context.has_too_many_targets else ""
            said = f"! {obstacle_text(context.refusal)}{way_out}"
            return cells.wrapped_to(said, width - 1, 3, "warn", indent=1)
        if context.finished:
            return cells.wrapped_to(context.text, width - 1, 3, indent=1)
        if self.offers_a_move:
            offer = f"{CLOSE_IN} {closing_in.in_words(self.builder.context)}"
            return cells.wrapped_to(offer, width - 1, 2, "key", indent=1)
        if self.answer is None:
            return []
        return self.answer.notice(width, self.answer.stop.key in self.state.offers())

    @property
    def offers_a_move(self) -> bool:
        """Not in a correction or an interruption, where a move could be no entry of its own."""
        is_open = self._kept and not (self.answer or self.reopened)
        return is_open and bool(self.builder.context.approaches)

    def footer(self) -> FooterKeys:
        if self.answer:
            return self.answer.footer(self.answer.stop.key in self.state.offers())
        if self.builder.context.finished:
            return _REVIEWING
        return _WITHOUT_A_ROLL if self._has_no_roll() else _BUILDING
