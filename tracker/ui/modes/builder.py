"""The builder's keys. It keeps a draft, and runs the procedure anew with each change to it."""

from contextlib import suppress
from string import ascii_lowercase
from typing import TYPE_CHECKING

from attrs import evolve

from tracker.commands.session import Job
from tracker.dice import rolling
from tracker.errors import Refused
from tracker.rules.play import Play
from tracker.rules.steps import FORM, Blocked, Draft, Input, Line, Pace, Step
from tracker.text import figure, is_number, read_choice
from tracker.ui import cells
from tracker.ui.cells import Pane, Row
from tracker.ui.editor import Editor
from tracker.ui.modes import line_edits
from tracker.ui.modes.base import Keys, Mode, key_name
from tracker.ui.panes import builder, picture

if TYPE_CHECKING:
    from tracker.ui.desk import Desk


class Builder(Mode):
    needs_room = True

    def __init__(self, desk: "Desk", job: Job, play: Play) -> None:
        super().__init__(desk)
        # A line from the prompt that cannot go ahead stays in the prompt, with its reason.
        if play.refusal and not (isinstance(play.refusal, Blocked) and play.pace is Pace.WALK):
            raise play.refusal
        self.job, self.pace = job, play.pace
        self.earlier: list[Draft] = []
        self.cursor: int | None = None
        self.number = ""  # What has been typed on a measured line.
        self._adopt(play)
        if job.amends:
            steps = [n for n, line in enumerate(play.lines) if line.kind in ("ruling", "roll")]
            self.cursor = next(
                (n for n in steps if play.lines[n].kind == "ruling"), min(steps, default=None)
            )

    # The draft

    def _adopt(self, play: Play) -> None:
        self.play, self.draft = play, play.answered()
        self.editor, self.option, self.typing = Editor(), 0, self.step is not None
        if (step := self.step) is not None:
            values = [option.value for option in step.options]
            self.option = values.index(step.default) if step.default in values else 0
            self.cursor = None
        elif self.cursor is not None and self.cursor >= len(play.lines):
            self.cursor = None
        if self.cursor is None and play.refusal:
            # Go to what is missing.
            empty = (n for n, x in enumerate(play.lines) if x.input and not x.input.current)
            self.cursor = next(empty, None)

    @property
    def step(self) -> Step | None:
        """The roll or question at hand. None while the stack is open, or all is done."""
        return self.play.pending if self.play.pending != FORM else None

    @property
    def line(self) -> Line | None:
        return None if self.cursor is None else self.play.lines[self.cursor]

    def attempt(self, draft: Draft, pace: Pace = Pace.WALK) -> Play:
        play = self.desk.session.attempt(self.job, pace, draft)
        if play.refusal and not isinstance(play.refusal, Blocked):
            raise play.refusal
        return play

    def change(self, draft: Draft, onward: bool = False) -> None:
        """Take up a changed draft, or refuse it and keep the old one."""
        play, held = self.attempt(draft, self.pace), self.line
        if play.finished and onward and not (self.job.amends and self.step):
            self.desk.commit(self.job, play)
            return
        if play.refusal:
            play = self.attempt(evolve(draft, passed=draft.passed - {FORM.key}))
            self.pace = Pace.WALK
        self.earlier.append(self.draft)
        keys = [line.key for line in play.lines]
        self.cursor = keys.index(held.key) if held and held.key in keys else None
        self._adopt(play)

    def set_line(self, line: Line, text: str) -> None:
        draft = self.draft.with_key(line.key, text)
        if line.input and line.input.scene:
            draft = evolve(draft, pins=draft.pins | {line.key: True})
        self.change(draft)

    def letters(self) -> dict[str, str]:
        """For each line that takes one, by key: the pack's letter if it is free, or another."""
        inputs = [(line, line.input) for line in self.play.lines if line.input and not self.step]
        given: dict[str, str] = {}
        for line, entry in sorted(inputs, key=lambda pair: not pair[1].letter):
            wanted = entry.letter + line.label.lower() + ascii_lowercase + ascii_lowercase.upper()
            free = (c for c in wanted if c.isascii() and c.isalpha() and c not in given.values())
            given[line.key] = next(free, " ")
        return given

    # Keys

    def key(self, key: str) -> None:
        if key == "escape":
            self.close()
            self.desk.say("Dropped: nothing has changed.")
        elif key == "backspace" and not self.editor.text and not self.number:
            self._back()
        elif key in ("up", "down") and not (self.step and self.step.options):
            self._move(1 if key == "down" else -1)
        elif key == "=" and (self.line or not self.step):
            line_edits.override(self)
        elif self.step:
            self._step_key(self.step, key)
        else:
            self._stack_key(key)

    def paste(self, text: str) -> None:
        if self.step is None:
            super().paste(text)
        self.editor.insert(text.strip())

    def _back(self) -> None:
        if not self.earlier:
            raise Refused("this is the first step: Esc drops the action")
        self.pace = Pace.WALK
        self._adopt(self.attempt(self.earlier.pop()))

    def _move(self, step: int) -> None:
        stops = [n for n, line in enumerate(self.play.lines) if line.kind != "warning"]
        if not stops:
            raise Refused("there is no line to go to yet")
        at = stops.index(self.cursor) + step if self.cursor in stops else min(step, 0)
        self.cursor, self.number = stops[at % len(stops)], ""

    def _onward(self, pace: Pace) -> None:
        if self.play.refusal:
            raise self.play.refusal
        if self.number and self.line and self.draft.keys.get(self.line.key) != self.number:
            self.set_line(self.line, self.number)  # Says what is wrong with it.
        self.pace, self.number = pace, ""
        self.change(self.draft.past(FORM.key), onward=True)

    def _stack_key(self, key: str) -> None:
        line = self.line
        entry = line.input if line else None
        by_letter = {letter: name for name, letter in self.letters().items()}
        if key in ("enter", "tab"):
            self._onward(Pace.RUN if key == "tab" else Pace.WALK)
        elif line and entry and entry.kind == "number" and self._continues_number(key):
            self._type_number(line, key)
        elif key in by_letter:
            self.cursor = next(n for n, x in enumerate(self.play.lines) if x.key == by_letter[key])
            self.number = ""
            if self.line and self.line.input and self.line.input.kind == "text":
                line_edits.by_text(self)
        elif key.isdecimal() and key.isascii():
            self._digit(key, line, entry)
        elif key in ("left", "right"):
            self._cycle(line, entry, 1 if key == "right" else -1)
        elif key in line_edits.KEYS:
            self.number = ""
            line_edits.KEYS[key](self)
        else:
            raise Refused(f"no line has the key {key_name(key)}: Enter goes on to the dice")

    def _continues_number(self, key: str) -> bool:
        return key in ("backspace", *"0123456789.") or (key == "-" and not self.number)

    def _type_number(self, line: Line, key: str) -> None:
        started = bool(self.number)
        self.number = self.number[:-1] if key == "backspace" else self.number + key
        if is_number(self.number) or not self.number:
            depth = len(self.earlier)
            self.set_line(line, self.number)
            if started and depth:
                del self.earlier[depth:]  # A number is one step back, however many digits it has.

    def _digit(self, key: str, line: Line | None, entry: Input | None) -> None:
        if entry is None and not self.play.finished:
            self._onward(Pace.WALK)  # Where it picks no option, a digit is the start of the roll.
            if self.desk.mode is self and self.step:
                self._step_key(self.step, key)
        elif line is None or entry is None or entry.kind != "choice":
            raise Refused("this line has no options: = types over it, and Enter goes on")
        elif (index := (int(key) - 1) % 10) >= len(entry.options):
            raise Refused(f"{line.label} has options 1 to {len(entry.options)}")
        else:
            self.set_line(line, entry.options[index].value)

    def _cycle(self, line: Line | None, entry: Input | None, step: int) -> None:
        if line is None or entry is None or entry.kind == "text":
            raise Refused("go to a line with options first: ↑ ↓, or its letter")
        self.number, values = "", [option.value for option in entry.options]
        if entry.current in values or not is_number(entry.current or "0"):
            at = values.index(entry.current) + step if entry.current in values else 0
            self.set_line(line, values[at % len(values)])
        else:
            self.set_line(line, figure(float(entry.current.replace("−", "-") or 0) + step))

    def _step_key(self, step: Step, key: str) -> None:
        options, text = step.options, self.editor.text.strip()
        values = [option.value for option in options]
        if key in ("enter", "tab"):
            self._answer(step, text, Pace.RUN if key == "tab" else self.pace)
        elif options and key in ("up", "down", "left", "right"):
            self.option = (self.option + (1 if key in ("down", "right") else -1)) % len(options)
        elif not text and values == ["no", "yes"] and key in ("y", "n"):
            self._answer(step, key, self.pace)
        elif not text and key in tuple("1234567890")[: len(options)]:
            self._answer(step, options[(int(key) - 1) % 10].label, self.pace)
        elif step.kind == "roll" and len(key) == 1 and key not in "0123456789=+-−., /":
            raise Refused(f"{key} is no roll: type what the dice show, or Enter for the tracker's")
        elif not self.editor.key(key):
            raise Refused(f"{key_name(key)} does nothing here: Enter goes on, Backspace goes back")

    def _answer(self, step: Step, text: str, pace: Pace) -> None:
        draft = self.draft
        if step.kind == "roll":
            if text:
                draft = evolve(
                    draft, thrown=draft.thrown | {step.key: rolling.read(step.dice, text)}
                )
        elif step.options:
            by_label = {option.label: option.value for option in step.options}
            text = (
                by_label[read_choice("option", text, by_label)]
                if text
                else step.options[self.option].value
            )
        elif not text and step.default is None:
            raise Refused(f"the sheet lacks this: type {step.hint}")
        if step.kind == "ask":
            draft = draft.with_key(step.key, text or step.default or "")
        elif step.kind == "rule" and text and (text != step.default or not step.options):
            draft = draft.with_override(step.key, text)
        before, self.pace = self.pace, pace
        try:
            self.change(draft.past(step.key), onward=True)
        except Refused:
            self.pace = before
            raise

    # What it shows

    def side(self, width: int, height: int, wide: bool) -> Pane:
        return self.pane(self.play, width, height)

    def pane(self, play: Play, width: int, height: int) -> Pane:
        cursor = self.cursor if play is self.play else None
        made = builder.pane(play, self.letters(), cursor, self.option, width, height)
        return made._replace(title=made.title or self.job.kind.capitalize())

    def aside(self, width: int, height: int) -> Pane | None:
        drawing = self.play.picture
        return (
            Pane("Plot" if drawing.rings else "Square", picture.rows(drawing, width, height))
            if drawing
            else None
        )

    def status(self, width: int) -> list[Row]:
        if (step := self.step) is None:
            if self.play.refusal:
                return cells.wrapped(f"✗ {self.play.refusal}", width - 1, "bad", indent=1)[:3]
            if self.play.finished:
                return cells.wrapped(self.play.text(), width - 1, indent=1)[:3]
            entry = self.line.input if self.line else None
            if entry and entry.kind == "number":
                return [((" type a number ▸ ", "key"), (self.number, "bold"), (" ", "cursor"))]
            return [
                cells.text(
                    " A letter picks a line. Enter goes on to the dice; Tab rolls it all.", "dim"
                )
            ]
        label = f"{step.label} {step.dice}" if step.kind == "roll" else step.label
        label = cells.cut(f" {label}", width * 5 // 8) + " ▸ "
        typed = self.editor.row(width - cells.width(cells.text(label)))
        return [((label, "key"), *typed, (f"  {self._hint(step)}", "dim"))]

    def _hint(self, step: Step) -> str:
        if step.kind != "roll":
            default = step.options[self.option].label if step.options else step.default
            return f"Enter: {default}" if default and not self.editor.text else ""
        with suppress(Refused):
            thrown = rolling.read(step.dice, self.editor.text)
            return f"the dice show {figure(thrown.shown)}, total {figure(thrown.total)}"
        return f"the dice show {rolling.span(step.dice)}"

    def footer(self) -> Keys:
        if self.step:
            enter = "tracker rolls" if self.step.kind == "roll" else "go on"
            total = [("=", "final total")] * (self.step.kind == "roll")
            return [
                ("Enter", enter),
                *total,
                ("Bksp", "back"),
                ("Tab", "roll it all"),
                ("Esc", "drop"),
            ]
        if self.play.finished:
            return [
                ("↑↓", "line"),
                ("=", "override"),
                ("Enter", "log it so"),
                ("Esc", "leave as it was"),
            ]
        return [
            *(("a-z 1-9", "pick"), ("Enter", "dice"), ("+", "own line"), ("=", "override")),
            *(
                ("*", "pin"),
                ("&", "keep"),
                ("Del", "reset"),
                ("Tab", "roll it all"),
                ("Esc", "drop"),
            ),
        ]
