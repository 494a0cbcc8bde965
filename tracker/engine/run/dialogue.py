"""A procedure's side of the talk with the GM: its rolls, its questions, and its rulings."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any

from attrs import evolve

from tracker.dice import cards, rolling
from tracker.dice.notation import Dice, Term
from tracker.dice.rolling import DiceResult
from tracker.engine.run.steps import OpenStep, Steps, worth_of
from tracker.engine.run.stops import (
    Alike,
    BuilderLine,
    Option,
    Pending,
    Replay,
    Stop,
    Thrower,
    options_of,
)
from tracker.errors import Refused
from tracker.model.encounter import Combatant
from tracker.model.request import Draft, Pace, prefixed
from tracker.model.steps import LoggedRoll
from tracker.packs.fields import Field
from tracker.packs.tables import ROLL, Table, TableFigure, TableRow
from tracker.text import Number, figure, marked, tidy


class Dialogue:
    """Answers each roll and question from a draft, or stops the procedure for it.

    It is the half of a `Resolution` that knows nothing of the encounter.
    """

    def __init__(self, random: Random, draft: Draft, pace: Pace, replay: Replay) -> None:
        self.random, self.draft, self.pace, self.replay = random, draft, pace, replay
        self.steps = Steps()
        self.rolls: list[LoggedRoll] = []
        self.unused_rolls = list(draft.typed_rolls)
        # Values that the screen found for the GM. The log keeps them as if they had been typed.
        self.taken_as_given: dict[str, str] = {}
        self._values, self._results = dict(draft.values), dict(draft.rolls)
        self._accepted = set(draft.accepted)
        self._times_asked: Counter[str] = Counter()
        self._for_the_sheets: dict[str, Any] = {}
        self.rolls_asked: dict[str, Stop] = {}  # By key.
        self.questions: dict[str, Stop] = {}  # By key, but for those about a sheet.

    @property
    def lines(self) -> list[BuilderLine]:
        """Those of all its steps, to be read. `show` adds one."""
        return self.steps.lines

    def show(self, *lines: BuilderLine) -> None:
        """In the step in hand."""
        self.steps.in_hand.lines += lines

    def decide(self, outcome: str, against: str | Number = "", total: Number | None = None) -> None:
        """Say how the step in hand came out, in a word or two."""
        self.steps.in_hand.decide(outcome, against, total)

    def answered(self) -> Draft:
        """The draft, with the rolls made and the defaults taken on this run."""
        return evolve(
            self.draft,
            values=self._values,
            rolls=self._results,
            accepted=frozenset(self._accepted),
            typed_rolls=tuple(self.unused_rolls),
        )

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

    def take_answers_of(self, part: "Dialogue", prefix: str, shared: Draft) -> None:
        """All that was asked and rolled in a part, but for what it `shared` with the whole."""
        own = {key: text for key, text in part._values.items() if shared.values.get(key) != text}
        self._values |= prefixed(prefix, own)
        self._results |= prefixed(prefix, part._results)
        self._accepted.update(prefix + key for key in part._accepted - shared.accepted)
        self.taken_as_given |= prefixed(prefix, part.taken_as_given)
        for ours, theirs in (
            (self.rolls_asked, part.rolls_asked),
            (self.questions, part.questions),
        ):
            ours |= {key: stop._replace(key=key) for key, stop in prefixed(prefix, theirs).items()}
        self.rolls += part.rolls
        self.unused_rolls = part.unused_rolls

    # Rolls

    def roll(
        self,
        label: str,
        dice: Dice,
        *,
        who: Combatant | None = None,
        by: Combatant | None = None,
        note: str = "",
        at_once: bool = False,
        alike: Alike | None = None,
        chance: float | None = None,
        part_of: Dice | None = None,
        step: str | OpenStep = "",
    ) -> DiceResult:
        """A roll is known again by its label, its dice and the id of `who`.

        So a label says `{who}` for a name, and leaves any figure to `note`: a correction may change
        both. With `at_once` the tracker rolls without asking, unless a roll was typed ahead.
        `by` is whose roll it is, if not the actor's: the screen asks for those of the party.
        `alike` gives the same for totals that do the same, which shortens the counting of odds.
        `chance` is that of its success, for a roll that is not the actor's.
        `part_of` is the whole roll, where more dice follow: a final total is that of them all.
        `step` names its step, where the label does not; or it is a step that this roll adds to.
        """
        whole, within = part_of or dice, self._step_for(label, dice, who, by, step)
        so_far = within.total or 0
        if not dice.terms:
            within.total = so_far + dice.bonus
            return DiceResult(shown=0, total=dice.bonus)
        if rolling.is_calculated(dice):
            thrown = []
            for each in rolling.throws_of(dice):
                one = self.roll(
                    label,
                    each,
                    who=who,
                    by=by,
                    note=note,
                    at_once=at_once,
                    part_of=whole,
                    step=within,
                )
                if one.final:
                    return one
                thrown.append(one)
            result = rolling.put_together(dice, thrown)
            within.total, within.calculation = so_far + result.total, str(dice)
            return result
        purpose = label.replace("{who}", f"#{who.id}") if who else label
        key = self._numbered(f"{purpose} {dice.bare}")
        thrower = Thrower(by.id if by else None, label, who.id if who else None, chance)
        label = (label.replace("{who}", who.name) if who else label) + note
        players_own = bool(by and by.in_party)
        stop = Stop(
            "roll",
            key,
            label,
            dice,
            players_own=players_own,
            part_of=part_of,
            alike=alike,
            thrower=thrower,
        )
        self.rolls_asked[key] = stop
        result = self._results[key] = self._result_for(stop, at_once)
        if result.final:
            result = rolling.final_total(whole, result.total)
        logged = LoggedRoll(
            label=label,
            dice=str(whole if result.final else dice),
            shown=result.shown,
            total=result.total,
            typed=result.typed,
            faces=_faces_text(dice, result),
            overridden=result.overruled,
        )
        self.rolls.append(logged)
        within.total = result.total if result.final else tidy(so_far + result.total)
        within.lines.append(
            BuilderLine(
                key, label, value=dice, kind="roll", overridden=result.overruled, roll=logged
            )
        )
        return result

    def _step_for(
        self,
        label: str,
        dice: Dice,
        who: Combatant | None,
        by: Combatant | None,
        step: str | OpenStep,
    ) -> OpenStep:
        """A label such as `{who}'s soak` says whose it is, and `damage to {who}` at whom."""
        if isinstance(step, OpenStep):
            return step
        is_theirs = label.startswith("{who}")
        name, whose = step or label.removeprefix("{who}'s "), who if is_theirs else by
        if not (dice.terms or self.steps.waiting(name, whose)):
            return OpenStep(name)  # With neither dice nor a stack, there is nothing to show.
        return self.steps.play(name, whose, at=None if is_theirs else who)

    def _result_for(self, stop: Stop, at_once: bool) -> DiceResult:
        if stop.key in self._results:
            return self._results[stop.key].with_bonus(stop.dice.bonus)
        if self.unused_rolls:
            try:
                return rolling.read(stop.dice, self.unused_rolls.pop(0))
            except Refused as why:
                raise Refused(f"{stop.label}: {why}") from None
        if stop.key in self.replay.earlier_rolls:
            return self.replay.earlier_rolls[stop.key].with_bonus(stop.dice.bonus)
        must_ask = self.replay.exact or (stop.players_own and self.draft.asking.party_rolls)
        if must_ask and stop.key not in self._accepted:
            raise Pending(stop)
        if not at_once:
            self.pause(stop)
        return rolling.roll(stop.dice, self.random)

    @contextmanager
    def by_margin(
        self, ours: Sequence[Dice], theirs: Sequence[Dice], alike: Alike | None = None
    ) -> Iterator[None]:
        """Around these rolls, where all that counts is by how much ours pass theirs, in all.

        It changes nothing in play. The odds to the end count them as one roll.
        """
        yield

    def faces_among(self, thrown: DiceResult, die: Term, faces: range) -> tuple[int, int] | None:
        """How many dice show one of these, and their worth. None if only their sum was typed."""
        among = [face for face in thrown.faces if face in faces]
        return (len(among), sum(map(die.worth_of, among))) if thrown.faces else None

    def roll_on(self, table: Table, key: str = "", dice: Dice | None = None) -> TableRow:
        """Roll on a table. The GM may name another row, and is asked where it is a stand-in.

        Other `dice` than the table's own stop at its first and last rows.
        """

        def within(total: Number) -> Number:
            if not dice:
                return total
            ends = [end for row in table.rows for end in (row.low, row.high) if end is not None]
            return min(max(int(total), min(ends)), max(ends))

        def row_begins(total: Number) -> Number | None:
            return table.at(within(total)).low

        step = self.step_on(table)
        thrown = self.roll(table.title, dice or table.dice or Dice(), alike=row_begins, step=step)
        total = within(thrown.total)
        rolled = table.at(total)
        stand_in = rolled.stands_in_for(ROLL) and total != rolled.data.get("printed_roll")
        step.row, choices = rolled.name, tuple(dict.fromkeys(table.names))
        field = Field(key or table.name, "choice", label=table.title, choices=choices)
        name = self.rule(
            field,
            rolled.name,
            stand_in=stand_in,
            figure=table.figure(rolled, "name", total) if "name" in rolled.data else None,
        )
        row = rolled._replace(stand_in=stand_in)
        if name != rolled.name:
            row = table.named(name)._replace(stand_in=False)
        step.row = row.name
        step.decide(marked(row.name, row.stand_in) if "name" in row.data else "")
        return row

    def step_on(self, table: Table) -> OpenStep:
        """Go on to a roll on this table, which is in view from here on."""
        step = self.steps.play(table.title)
        step.table = table
        return step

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

    def players_total(self, key: str, label: str, thrower: Thrower) -> str:
        """What a player says that a roll came to. Empty where the dice are to be rolled instead."""
        key = self._numbered(key)
        self.questions[key] = Stop("total", key)
        if key in self._values or self.unused_rolls or self.pace is Pace.UNATTENDED:
            return self._values.get(key, "")
        if self.draft.asking.party_rolls:
            wants = thrower.purpose.removeprefix("{who}'s ")
            raise Pending(Stop("total", key, label, wants=wants, players_own=True, thrower=thrower))
        return ""

    def show_answer(self, key: str, label: str, answer: str, is_usual: bool = False) -> None:
        """The log keeps it, unless it `is_usual`."""
        self.show(BuilderLine(key, label, detail=answer, kind="answer", assumed=is_usual))

    def take_told(self, key: str, label: str, total: Number, text: str, words: str = "") -> Number:
        """A player's own total for the step in hand, which then has no roll.

        The GM's lines are added to it, unless its `text` begins with `=`.
        """
        step = self.steps.in_hand
        step.added_to_the_told = () if text.startswith("=") else step.added_by_the_gm()
        self.show_answer(key, f"{label}, as told", words or figure(total), is_usual=True)
        step.total = tidy(total + worth_of(step.added_to_the_told))
        return step.total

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


def _faces_text(dice: Dice, result: DiceResult) -> str:
    """Empty where the faces say no more than their sum."""
    if rolling.is_card(dice):
        return cards.name(int(result.shown)) if result.shown in cards.DECK else ""
    is_counted = any(term.success for term in dice.terms)
    return " ".join(map(figure, result.faces)) if len(result.faces) > 1 or is_counted else ""


def _question(field: Field, default: Any) -> Stop:
    return Stop(
        "question",
        field.name,
        field.title,
        options=options_of(field),
        default=None if default is None else field.show(default),
        wants=", ".join(filter(None, (field.wants, field.means))),
    )
