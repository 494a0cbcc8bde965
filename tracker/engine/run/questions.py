"""The questions that a procedure asks the GM, and the rulings that the GM may override."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from tracker.engine.run.steps import Steps
from tracker.engine.run.stops import (
    BuilderLine,
    Option,
    Pending,
    Replay,
    Stop,
    options_of,
)
from tracker.errors import Refused
from tracker.model.request import Draft, Pace
from tracker.packs.fields import Field
from tracker.packs.tables import TableFigure
from tracker.text import Number


class Questions:
    """Answers each question from the draft, or stops the procedure for it.

    It is the base of a `Resolution`, and lasts for that one run. `Dialogue` adds the dice.
    """

    def __init__(self, draft: Draft, pace: Pace, replay: Replay) -> None:
        self.draft, self.pace, self.replay = draft, pace, replay
        self.steps = Steps()
        self.questions: dict[str, Stop] = {}  # By key, but for those about a sheet.
        # Values that the screen found for the GM. The log keeps them as if they had been typed.
        self.taken_as_given: dict[str, str] = {}
        self._values = dict(draft.values)
        self._accepted = set(draft.accepted)
        self._times_asked: Counter[str] = Counter()
        self._for_the_sheets: dict[str, Any] = {}

    @property
    def lines(self) -> list[BuilderLine]:
        """The lines of all its steps, to be read. `show` adds one."""
        return self.steps.lines

    def show(self, *lines: BuilderLine) -> None:
        """Add lines to the step in hand."""
        self.steps.in_hand.lines += lines

    def decide(self, outcome: str, against: str | Number = "", total: Number | None = None) -> None:
        """Say how the step in hand came out, in a word or two."""
        self.steps.in_hand.decide(outcome, against, total)

    def pause(self, stop: Stop) -> None:
        """Stop here if the GM is going step by step, and has not let this stop pass yet."""
        if stop.key not in self._accepted and self.pace is Pace.STEP_BY_STEP:
            raise Pending(stop)
        self._accepted.add(stop.key)

    def _numbered(self, key: str) -> str:
        """The second time that a procedure asks for `hit`, it is `hit#2`."""
        self._times_asked[key] += 1
        numbered = key if self._times_asked[key] == 1 else f"{key}#{self._times_asked[key]}"
        self._come_to(numbered)
        return numbered

    def _come_to(self, key: str) -> None:
        """The roll or question of this key is about to be answered."""

    # Rulings

    def rule(
        self,
        field: Field,
        value: Any,
        *,
        stand_in: bool = False,
        waits: bool = True,
        of: str = "",
        figure: TableFigure | None = None,
    ) -> Any:
        """An outcome or a figure that the GM may override. A stand-in `waits` for the book's."""
        key = self._numbered(field.name)
        label = f"{of}: {field.title}" if of else field.title
        typed = self.draft.overrides.get(key)
        if typed is not None:
            value, stand_in = field.read(typed), False
        elif stand_in and waits and self.draft.asking.stand_ins:
            options, default = options_of(field), field.show(value)
            self.pause(
                Stop("stand-in", key, label, options=options, default=default, figure=figure)
            )
        self.show(
            BuilderLine(
                key,
                label,
                detail=field.show(value),
                kind="ruling",
                stand_in=stand_in,
                overridden=typed is not None,
                figure=figure,
                opposite=field.show(not value) if field.kind == "flag" else "",
            )
        )
        return value

    def outcome(self, name: str, value: bool, of: str = "") -> bool:
        """A ruling of yes or no."""
        return bool(self.rule(Field(name, "flag"), value, of=of))

    def assume(self, words: str) -> None:
        """What the odds to the end take for granted, if they come here. It may be empty."""

    def warn(self, text: str) -> None:
        self.show(BuilderLine("", text, kind="warning"))

    def object_to(self, text: str) -> None:
        """A warning of what the rules do not allow. The GM may go on, and a simulation does not."""
        self.warn(text)

    def is_in_vain(self) -> None:
        """The action can affect none of its targets, as its warnings have said."""

    # Questions. With `must`, rolling the rest still stops for one. With no default it always does.
    # `assuming` is what the odds to the end say as they take its default: `with no soak`.

    def ask(
        self, field: Field, default: Any = None, *, must: bool = False, assuming: str = ""
    ) -> Any:
        value = self._read_answer(
            field, _question(field, default)._replace(assuming=assuming), must
        )
        if value != "":
            self.show_answer(field.name, field.title, field.show(value), is_usual=value == default)
        return value

    def ask_for_sheet(self, field: Field, is_kept: bool) -> Any:
        """A figure that a sheet lacks. It gets no line of its own, since it goes into a stack."""
        if field.name not in self._for_the_sheets:
            stop = _question(field, field.default)
            if is_kept:
                stop = stop._replace(kind="sheet", takes_dice=field.kind in ("dice", "code"))
            self._for_the_sheets[field.name] = self._read_answer(field, stop, must=True)
            del self.questions[field.name]
        return self._for_the_sheets[field.name]

    def ask_text(
        self,
        key: str,
        label: str,
        *,
        wants: str,
        if_blank: str,
        default: str = "",
        must: bool = False,
        assuming: str = "",
    ) -> str:
        stop = Stop("question", key, label, default=default, wants=wants, if_blank=if_blank)
        return self._answer(stop._replace(assuming=assuming), must).strip()

    def ask_option(
        self,
        key: str,
        label: str,
        options: Sequence[Option],
        must: bool = False,
        assuming: str = "",
    ) -> str:
        """The first option is the default. A prompt line may give any text, so check the answer."""
        stop = Stop("question", key, label, options=tuple(options), default=options[0].value)
        return self._answer(stop._replace(assuming=assuming), must)

    def answer_to(self, stop: Stop, must: bool = True) -> str:
        return self._answer(stop, must)

    def answer_to_an_offer(self, stop: Stop) -> str:
        """Only the builder stops for it, even while it rolls the rest. Otherwise it passes."""
        stop = stop._replace(key=self._numbered(stop.key))
        self.questions[stop.key] = stop
        if stop.key not in self._values and self.draft.asking.totals:
            raise Pending(stop)
        return self._values.get(stop.key, stop.default or "")

    def show_answer(self, key: str, label: str, answer: str, is_usual: bool = False) -> None:
        """The log keeps it, unless it `is_usual`."""
        self.show(BuilderLine(key, label, detail=answer, kind="answer", assumed=is_usual))

    def _read_answer(self, field: Field, stop: Stop, must: bool) -> Any:
        text = self._answer(stop, must)
        try:
            return field.read(text)
        except Refused as why:
            raise Refused(f"{field.name.partition('.')[0]}: {why}") from None

    def _answer(self, stop: Stop, must: bool) -> str:
        stop = stop._replace(key=self._numbered(stop.key))
        self.questions[stop.key] = stop
        if stop.key in self._values:
            return self._values[stop.key]
        if self.pace is Pace.UNATTENDED:
            if stop.default is None:
                raise Refused(f"{stop.label}: give {stop.key.partition('.')[0]}=… ({stop.wants})")
        elif self.pace is Pace.STEP_BY_STEP or must or stop.default is None or self.replay.exact:
            raise Pending(stop)
        self._values[stop.key] = stop.default
        self._accepted.add(stop.key)
        return stop.default


def _question(field: Field, default: Any) -> Stop:
    return Stop(
        "question",
        field.name,
        field.title,
        options=options_of(field),
        default=None if default is None else field.show(default),
        wants=", ".join(filter(None, (field.wants, field.means))),
    )
