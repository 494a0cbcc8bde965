"""A procedure's side of the talk with the GM: its rolls, on top of its questions."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random

from attrs import evolve

from tracker.dice import cards, rolling
from tracker.dice.notation import Dice, Term
from tracker.dice.rolling import DiceResult
from tracker.engine.run.questions import Questions
from tracker.engine.run.steps import OpenStep, worth_of
from tracker.engine.run.stops import (
    Alike,
    BuilderLine,
    Pending,
    Replay,
    Stop,
    Thrower,
)
from tracker.errors import Refused
from tracker.model.encounter import Combatant
from tracker.model.request import Draft, Pace, prefixed
from tracker.model.steps import LoggedRoll
from tracker.packs.fields import Field
from tracker.packs.tables import ROLL, Table, TableRow
from tracker.text import Number, figure, marked, tidy


class Dialogue(Questions):
    """Answers each roll from the draft, or stops the procedure for it, as `Questions` does.

    It is the part of a `Resolution` that talks with the GM, and knows nothing of the encounter.
    """

    def __init__(self, random: Random, draft: Draft, pace: Pace, replay: Replay) -> None:
        super().__init__(draft, pace, replay)
        self.random = random
        self.rolls: list[LoggedRoll] = []
        self.unused_rolls = list(draft.typed_rolls)
        self.rolls_asked: dict[str, Stop] = {}  # By key.
        self._results = dict(draft.rolls)

    def answered(self) -> Draft:
        """The draft, with the rolls made and the defaults taken on this run."""
        return evolve(
            self.draft,
            values=self._values,
            rolls=self._results,
            accepted=frozenset(self._accepted),
            typed_rolls=tuple(self.unused_rolls),
        )

    def take_answers_of(self, part: "Dialogue", prefix: str, shared: Draft) -> None:
        """Take over all that a part asked and rolled, but for what it `shared` with the whole."""
        own = {key: text for key, text in part._values.items() if shared.values.get(key) != text}
        self._values |= prefixed(prefix, own)
        self._results |= prefixed(prefix, part._results)
        self._accepted.update(prefix + key for key in part._accepted - shared.accepted)
        self.taken_as_given |= prefixed(prefix, part.taken_as_given)
        self.rolls_asked |= _stops_behind(prefix, part.rolls_asked)
        self.questions |= _stops_behind(prefix, part.questions)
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

    # Totals that a player tells, in place of a roll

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

    def take_told(self, key: str, label: str, total: Number, text: str, words: str = "") -> Number:
        """A player's own total for the step in hand, which then has no roll.

        The GM's lines are added to it, unless its `text` begins with `=`.
        """
        step = self.steps.in_hand
        step.added_to_the_told = () if text.startswith("=") else step.added_by_the_gm()
        self.show_answer(key, f"{label}, as told", words or figure(total), is_usual=True)
        step.total = tidy(total + worth_of(step.added_to_the_told))
        return step.total


def _stops_behind(prefix: str, stops: dict[str, Stop]) -> dict[str, Stop]:
    return {key: stop._replace(key=key) for key, stop in prefixed(prefix, stops).items()}


def _faces_text(dice: Dice, result: DiceResult) -> str:
    """Empty where the faces say no more than their sum."""
    if rolling.is_card(dice):
        return cards.name(int(result.shown)) if result.shown in cards.DECK else ""
    is_counted = any(term.success for term in dice.terms)
    return " ".join(map(figure, result.faces)) if len(result.faces) > 1 or is_counted else ""
