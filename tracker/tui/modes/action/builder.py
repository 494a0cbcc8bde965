"""The builder's keys."""

from tracker.engine.game.aiming import AIM
from tracker.engine.run.stops import TARGET, BuilderLine, Option
from tracker.engine.stacks import ranges
from tracker.errors import Refused
from tracker.model import names
from tracker.model.encounter import Combatant
from tracker.model.request import Pace
from tracker.text import figure, is_number, one_line, read_number
from tracker.tui.mode import DIGITS, key_name
from tracker.tui.modes.action import aiming, line_editors
from tracker.tui.modes.action.answer import KEEP, Answer
from tracker.tui.modes.action.builder_view import CLOSE_IN, BuilderView, obstacle_text
from tracker.tui.modes.base import A_MOVE_INTO_REACH, AN_INTERRUPTION
from tracker.tui.modes.help import open_help_from

_IN_A_NUMBER = (*DIGITS, ".", " ")


class BuilderMode(BuilderView):
    _stray = ""  # A refused key, and the digits that were typed after it.
    _stray_reason = ""
    _answered_by = ""  # The last key, if that answered a question with no need of Enter.
    has_only_had_digits = False  # Since the fight was at rest: they may be a stray number.

    def key(self, key: str) -> None:
        """The digits after a refused key were meant for it, and so was the Enter after them."""
        stray, self._stray = self._stray, ""
        picked, self._answered_by = self._answered_by, ""
        may_be_stray = self.has_only_had_digits
        self.has_only_had_digits = may_be_stray and key in DIGITS
        if may_be_stray and key == "enter" and not stray and self.builder.needs_no_dice():
            raise Refused("this has no roll: Enter again does it, and Esc drops it")
        if picked and key == "enter" and self.answer:
            raise Refused(f"{picked} was enough, with no Enter: this is the next step")
        if stray and key in _IN_A_NUMBER:
            self._stray = stray + key
            raise Refused(f"{self._stray} is ignored: {self._stray_reason}")
        if (len(stray) > 1 or stray in DIGITS) and key in ("enter", "tab"):
            raise Refused(f"{stray} was ignored: {self._stray_reason}")
        if stray and key == "backspace":
            return
        try:
            self._any_key(key)
        except Refused as why:
            if len(key) == 1 and key not in DIGITS:
                self._stray, self._stray_reason = stray + key, str(why)
            raise

    def after_a_pause(self) -> None:
        self._stray = self._answered_by = ""

    def paste(self, text: str) -> None:
        if self.answer:
            self.state.typing.type_into(self.answer.editor, one_line(text).strip())
        else:
            super().paste(text)

    def go_to(self, place: int) -> None:
        self.cursor, self.number, self.is_at_rest = place, "", False
        if self.answer or (line := self.line) is None:
            return
        if line.key == AIM and self.builder.context.aiming:
            self.state.mode = aiming.AimMode(self)
        elif line.setting and line.setting.kind == "text":
            line_editors.type_setting(self, line)

    def pick(self, option: Option) -> None:
        if self.answer:
            self.answer.pick(self.answer.values.index(option.value))
            self._answer_key(self.answer, "enter")
        else:
            self.change(self.builder.with_setting(self._line_under_cursor(), option.value))

    def point_at(self, who: Combatant) -> None:
        place = self.place_of_key(TARGET)
        if place is not None and not self.answer:
            self.change(self.builder.with_setting(self.lines[place], names.ids([who])))

    def _any_key(self, key: str) -> None:
        answer = self.answer
        typed = answer.editor.text if answer else self.number
        if key == "escape":
            self.drop()
        elif key == "?" and not (answer and typed):
            open_help_from(self.state, self, "In the builder")
        elif key == "!" and not typed:
            self.state.invoke(AN_INTERRUPTION, interrupted=self)
        elif self._is_the_key_that_shares(key) and not typed:
            self.state.invoke("share")
        elif key == "backspace" and not typed:
            self._go_back()
        elif key in ("up", "down") and not (answer and answer.values):
            self._move_cursor(1 if key == "down" else -1)
        elif key == "=" and (self.line or not answer):
            self.number = ""
            line_editors.type_over(self, self._line_under_cursor())
        elif answer:
            self._answer_key(answer, key)
        else:
            self._stack_key(key)

    def _is_the_key_that_shares(self, key: str) -> bool:
        """Unless the GM has moved it to one that means something here."""
        is_free = not key.islower() and key not in (*_IN_A_NUMBER, *self.letters().values())
        return self.state.keymap.command(key) == "share" and (is_free or len(key) > 1)

    def _line_under_cursor(self) -> BuilderLine:
        if self.line is None:
            raise Refused("go to a line first: ↑ ↓, or its letter")
        return self.line

    def _go_back(self) -> None:
        held = self.line
        if not (self.take_back_a_figure() or self.builder.go_back()):
            raise Refused("this is the first step: Esc drops the action")
        self.follow_builder(held)

    def _move_cursor(self, step: int) -> None:
        stops = [place for place, line in enumerate(self.lines) if line.kind != "warning"]
        if not stops:
            raise Refused("there is no line to go to yet")
        was_at_rest, self.is_at_rest = self.is_at_rest, False
        if self.cursor in stops and not was_at_rest:
            self.cursor = stops[(stops.index(self.cursor) + step) % len(stops)]
        else:
            self.cursor = stops[0] if step > 0 else stops[-1]
        self.number = ""

    def _answer_key(self, answer: Answer, key: str) -> None:
        offers, sharing = self.state.offers(), self.state.sharing
        if key == "delete" and sharing and answer.stop.key in offers and not answer.editor.text:
            sharing.turn_down(answer.stop.key)
            return
        if key == KEEP and answer.stop.figure:
            self.keep_figure(answer.stop.figure, answer.text or answer.stop.default or "")
            self._answered_by = key
            return
        if not answer.key(key):
            return
        try:
            self._take_answer(answer, key)
        except Refused:
            answer.editor.select_all()  # So that the next digits are not added to the refused ones.
            raise
        is_a_letter = any(key == option.letter for option in answer.stop.options)
        self._answered_by = key if key in DIGITS or is_a_letter else ""

    def _take_answer(self, answer: Answer, key: str) -> None:
        offers = self.state.offers()
        pace = Pace.ROLL_THE_REST if key == "tab" else self.builder.context.pace
        offer = offers.pop(answer.stop.key, "")
        if offer and not answer.is_given:  # The others stand above the prompt, and go with it.
            request = self.builder.with_answer(answer.stop, offer)
            request = self.builder.with_answers_ahead(request, offers)
        else:
            request = self.builder.with_answer(answer.stop, answer.text, answer.reading)
        if key == "tab" and answer.stop.players_own:
            request = self.builder.without_asking_the_party(request)
        self.builder.take(request, pace)
        self.follow_builder()
        if not (self.reopened and pace is Pace.STEP_BY_STEP):
            self.finish_if_done(pace)

    # While the stack is open

    def _stack_key(self, key: str) -> None:
        line, by_letter = self.line, {letter: name for name, letter in self.letters().items()}
        if key in ("enter", "tab"):
            self._go_on(Pace.ROLL_THE_REST if key == "tab" else Pace.STEP_BY_STEP)
        elif line and line.setting and line.setting.kind == "number" and self._is_for(line, key):
            self._type_number(line, key)
        elif key in by_letter:
            self.go_to(self.place_of_key(by_letter[key]) or 0)
        elif key in DIGITS:
            self._digit(key)
        elif key in ("left", "right"):
            self._step_option(1 if key == "right" else -1)
        else:
            self._edit_key(key)

    def _edit_key(self, key: str) -> None:
        if key in ("+", "-"):
            self.state.mode = line_editors.OwnLineEditor(self, "-" if key == "-" else "")
        elif key == "/":
            if self.line is None and (place := self.place_of_key(TARGET)) is not None:
                self.go_to(place)
            line_editors.type_setting(self, self._line_under_cursor())
        elif key == "*":
            self.change(self.builder.with_pin_toggled(self._line_under_cursor()))
        elif key == "delete":
            self.change(self.builder.with_line_reset(self._line_under_cursor()))
        elif key == KEEP:
            line_editors.keep_stack(self)
        elif key == CLOSE_IN and self.offers_a_move:
            self.state.invoke(A_MOVE_INTO_REACH, view=self)
        else:
            raise Refused(f"no line has the key {key_name(key)}: Enter goes on to the dice")
        self.number = ""

    def _go_on(self, pace: Pace) -> None:
        if refusal := self.builder.context.refusal:
            raise Refused(obstacle_text(refusal))
        line = self.line
        if self.number and line and self.builder.draft.values.get(line.key) != self.number:
            self.change(self.builder.with_setting(line, self.number))  # Says what is wrong with it.
        self.number = ""
        self.builder.go_on(pace)
        self.follow_builder(line)
        self.finish_if_done(pace)

    def _is_for(self, line: BuilderLine, key: str) -> bool:
        """A minus begins a line of the GM's, unless this number may be below 0."""
        may_be_signed = not self.number and line.key not in ranges.KEYS
        return key in ("backspace", *_IN_A_NUMBER) or (key == "-" and may_be_signed)

    def _type_number(self, line: BuilderLine, key: str) -> None:
        begun = bool(self.number)  # A number is one step back, however many digits it has.
        self.number = self.number[:-1] if key == "backspace" else self.number + key
        if is_number(self.number) or not self.number:
            self.change(self.builder.with_setting(line, self.number), same_step=begun)

    def _digit(self, key: str) -> None:
        line = self.line
        if line is None or line.setting is None:
            way = (
                "= types over a line" if self.builder.context.finished else "Enter goes to the dice"
            )
            self._stray, self._stray_reason = key, f"a letter picks a line first, and {way}"
            raise Refused(f"{key} is ignored: {self._stray_reason}")
        if line.setting.kind == "text":
            line_editors.type_setting(self, line)
            self.state.mode.key(key)
        elif (place := DIGITS.index(key)) < len(line.setting.options):
            self.change(self.builder.with_setting(line, line.setting.options[place].value))
        else:
            raise Refused(f"{line.label} has options 1 to {len(line.setting.options)}")

    def _step_option(self, step: int) -> None:
        line = self.line
        if line is None or line.setting is None or line.setting.kind == "text":
            raise Refused("go to a line with options first: ↑ ↓, or its letter")
        current, values = line.setting.current, [option.value for option in line.setting.options]
        if current in values:
            value = values[(values.index(current) + step) % len(values)]
        elif is_number(current or "0"):
            value = figure(read_number(current or "0") + step)
        else:
            value = values[0]
        self.number = ""
        self.change(self.builder.with_setting(line, value))
