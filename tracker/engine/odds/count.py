"""A trial that follows every way for the dice to fall, one stage at a time.

A stage is played once for each way that its rolls can go. The ways that return the same go on as
one, with a `Mix` of the states that they leave. Only code that looks at the fight parts them again.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from operator import is_not
from typing import Any, NamedTuple, TypeVar

from tracker.dice import chances
from tracker.dice.chances import TooLong
from tracker.dice.notation import Dice, Term
from tracker.dice.rolling import DiceResult
from tracker.engine.odds.branching import Branch, Ways, branches
from tracker.engine.odds.margin import Margin
from tracker.engine.odds.plain_loss import PlainLosses
from tracker.engine.odds.query import Query
from tracker.engine.odds.states import Mix, Snapshot, State, States, bears_on_others
from tracker.engine.odds.trial import WORK_OF_A_PLAY, Asked, Trial
from tracker.engine.run.events import Harm
from tracker.engine.run.stops import Alike
from tracker.engine.stacks import told_totals
from tracker.model.encounter import Combatant, Encounter
from tracker.text import Number

_Value = TypeVar("_Value")
_STATES_IN_A_UNIT = 10  # Of work, where they are only passed on.
_MOST_WORK = 60_000
_MOST_WORK_IF_HARMLESS = 3_000  # For an action that is not meant to harm, and so far has not.


class Entangled(Exception):
    """What befalls one of several victims bears on another, so they cannot be counted apart."""


class _Ending(NamedTuple):
    """One way for a stage to end."""

    value: Any
    asked: Asked
    mix: Mix


class _Counted(NamedTuple):
    ways: Ways[_Ending]
    has_rolls: bool


class _Endings:
    """Gathers the ways for one stage to end, and merges those that return the same."""

    def __init__(self, states: States) -> None:
        self._states = states
        self._found: dict[Hashable, tuple[Any, Asked, defaultdict[State, float]]] = {}

    def add(self, chance: float, ending: _Ending) -> None:
        key = self._states.key_of(ending.value), ending.asked
        if key not in self._found:
            self._found[key] = ending.value, ending.asked, defaultdict(float)
        weights = self._found[key][2]
        for state, share in ending.mix.chances.items():
            weights[state] += chance * share

    def ways(self) -> Ways[_Ending]:
        return [
            (sum(weights.values()), _Ending(value, asked, Mix.of(weights)))
            for value, asked, weights in self._found.values()
        ]


class Count(Trial):
    """Finds the exact chance of each state that an action can end in.

    `odds_for` makes one for each forecast. It remembers each stage that it has counted.
    """

    def __init__(self, query: Query, between_plays: Callable[[], None]) -> None:
        self._mix: Mix | None = None  # While it is set, the fight is in any of these states.
        self._state: State | None = None  # The latest that it was put in, and may since have left.
        super().__init__(query, between_plays)
        self._states = States(self.start, self.game.score)
        self._plain = PlainLosses(self.game, self._states)
        self._branch = Branch([], 1.0, [])
        self._counted: dict[Hashable, _Counted] = {}
        self._losses: dict[Hashable, Ways[_Ending]] = {}
        self._rolls_met = 0
        self._margin: Margin | None = None

        self._watched: int | None = None
        self._counted_for_the_watched: dict[Hashable, _Counted] = {}
        self._times_narrowed = 0
        self._is_narrowed = False

    def end_states(self, play: Callable[[], None], watched: int | None) -> Mix:
        """Of several victims, only the `watched` is followed. With None, they all are."""
        self._watched, self._counted_for_the_watched = watched, {}
        self._is_narrowed, self._margin = False, None
        self.start_afresh()
        weights: defaultdict[State, float] = defaultdict(float)
        for chance, ending in self._count(play, self._present()):
            for state, share in ending.mix.chances.items():
                weights[state] += chance * share
        return Mix.of(weights)

    # The states

    @property
    def encounter(self) -> Encounter:
        if (mix := self._mix) is not None:
            ways = mix.chances.items()
            self._be_in(self._branch.choose(lambda: [(share, x.alone) for x, share in ways]))
        return self._encounter

    @encounter.setter
    def encounter(self, encounter: Encounter) -> None:
        self._encounter, self._mix = encounter, None

    def now(self, who: Combatant) -> Combatant:
        """One who is the same in all the states tells nothing of which it is."""
        if self._mix is not None and len(self._mix.versions_of(who.id)) == 1:
            return next(iter(self._mix.chances)).snapshot.encounter.by_id[who.id]
        return self.encounter.by_id[who.id]

    def _be_in(self, mix: Mix) -> None:
        self._mix = mix
        if len(mix.chances) == 1:
            self._state = next(iter(mix.chances))
            self.encounter, self._falls_checked_in, self.harmed = self._state.snapshot

    def _present(self) -> Mix:
        if self._mix is not None:
            return self._mix
        snapshot = Snapshot(self._encounter, self._falls_checked_in, self.harmed)
        if self._state is None or any(map(is_not, snapshot, self._state.snapshot)):
            return self._states.of(snapshot).alone
        return self._state.alone

    # Stages

    def play_stage(self, play: Callable[[], _Value], depends_on: object) -> _Value:
        if self.triggers_under_way or self._margin:  # Neither is a part of any state.
            return play()
        value: _Value = self._go_on_from(lambda: self._remembered(play, depends_on))
        return value

    def _go_on_from(self, ways: Callable[[], Ways[_Ending]]) -> Any:
        value, self.asked, mix = self._branch.choose(ways)
        self._be_in(mix)
        return value

    def _remembered(self, play: Callable[[], object], depends_on: object) -> Ways[_Ending]:
        mix = self._present()
        key = self._states.key_of(depends_on), mix, self.asked, self._is_narrowed
        if key in self._counted_for_the_watched:
            self._times_narrowed += 1
            counted = self._counted_for_the_watched[key]
        elif key in self._counted:
            counted = self._counted[key]
        else:
            rolls, narrowed = self._rolls_met, self._times_narrowed
            counted = _Counted(self._count(play, mix), self._rolls_met > rolls)
            is_for_all = self._times_narrowed == narrowed
            (self._counted if is_for_all else self._counted_for_the_watched)[key] = counted
        if counted.has_rolls:
            self._rolls_met += 1
        return counted.ways

    def _count(self, play: Callable[[], object], mix: Mix) -> Ways[_Ending]:
        around, asked = (self._branch, self.results), self.asked
        endings = _Endings(self._states)
        for branch in branches():
            self._branch = branch
            most = _MOST_WORK if self.may_harm else _MOST_WORK_IF_HARMLESS
            if self.work + len(self._branch.untried) * WORK_OF_A_PLAY > most:
                raise TooLong
            self.begin_a_play()
            self._be_in(mix)
            self.asked = asked
            value = play()
            ending = _Ending(value, self.asked, self._present())
            endings.add(self._branch.chance, ending)
            self.work += len(ending.mix.chances) // _STATES_IN_A_UNIT
        (self._branch, self.results), self.asked = around, asked
        return endings.ways()

    def play_harm(self, who: Combatant, harm: Harm, play: Callable[[], str]) -> str:
        if self.triggers_under_way:
            return play()
        self._go_on_from(lambda: self._after_harm(who, harm, play))
        return ""

    def _after_harm(self, who: Combatant, harm: Harm, play: Callable[[], str]) -> Ways[_Ending]:
        endings, kind = _Endings(self._states), self._plain.kind_of(harm)
        states = self._present().chances
        self.work += len(states) // _STATES_IN_A_UNIT
        for state, share in states.items():
            left = self._plain.left_by(state, who, harm.amount) if kind else None
            if (ways := self._losses.get(key := (left, kind, self.asked))) is None:
                self._be_in(state.alone)
                rolls, ways = self._rolls_met, self._remembered(play, (who.id, harm))
                if left and self._rolls_met == rolls:
                    self._losses[key] = ways
            for chance, ending in ways:
                endings.add(share * chance, ending)
        return endings.ways()

    # Several victims

    @contextmanager
    def one_by_one(self, victims: Sequence[Combatant]) -> Iterator[Sequence[Combatant]]:
        if self._watched is None or self._is_narrowed or len(victims) < 2:
            yield victims
            return
        self.findings.victims.update(dict.fromkeys(who.id for who in victims))
        self._times_narrowed += 1
        before, self._is_narrowed = self._present(), True
        self.pass_over_rolls_of({who.id for who in victims} - {self._watched})
        yield [who for who in victims if who.id == self._watched]
        self._is_narrowed = False
        if bears_on_others(before, self._present(), self._watched):
            raise Entangled

    def each_in_turn(self, victims: Sequence[Combatant]) -> Iterator[int]:
        """Those that the GM has begun to roll are played for everyone, or the rolls would shift."""
        begun = 0
        while begun < len(victims) and self.has_rolls_to_use:
            yield begun
            begun += 1
        with self.one_by_one(list({who.id: who for who in victims}.values())) as followed:
            ids = {who.id for who in followed}
            yield from (n for n in range(begun, len(victims)) if victims[n].id in ids)

    def _numbered(self, key: str) -> str:
        """What the GM gave is for the first victim to come to it, unless it names one."""
        if self._is_narrowed and self.is_still_given(key) and not _names_someone(key):
            raise Entangled
        return super()._numbered(key)

    # Dice

    def roll(self, label: str, dice: Dice, **how: Any) -> DiceResult:
        if self._margin is not None and dice.terms:
            return _coming_to(dice, self._margin.total_for(dice))
        if self.has_rolls_to_use:
            return super().roll(label, dice, **how)
        return self._throw(dice, how.get("alike"))

    def _throw(self, dice: Dice, alike: Alike | None) -> DiceResult:
        if not dice.terms:
            return _coming_to(dice, dice.bonus)
        return _coming_to(dice, self._any_of(lambda: chances.of_totals(dice), alike))

    def _any_of(self, totals: Callable[[], chances.Totals], alike: Alike | None) -> Number:
        self._rolls_met += 1
        return self._branch.choose(lambda: chances.merged(totals(), alike))

    @contextmanager
    def by_margin(
        self, ours: Sequence[Dice], theirs: Sequence[Dice], alike: Alike | None = None
    ) -> Iterator[None]:
        margin = Margin(ours, theirs)
        is_told = self.is_still_given(told_totals.key_for("roll"))
        if is_told or self.has_rolls_to_use or not margin.unrolled:
            yield
            return
        margin.whole = self._any_of(lambda: chances.of_margins(tuple(ours), tuple(theirs)), alike)
        self._margin = margin
        yield
        self._margin = None
        margin.check_that_all_were_rolled()

    def faces_among(self, thrown: DiceResult, die: Term, faces: range) -> tuple[int, int] | None:
        if thrown.faces or thrown.typed:
            return super().faces_among(thrown, die, faces)
        return self._branch.choose(lambda: chances.of_faces_among(die, thrown.shown, faces))


def _names_someone(key: str) -> bool:
    """As `soak.3` and `#3's save d20` do."""
    return "#" in key or "." in key


def _coming_to(dice: Dice, total: Number) -> DiceResult:
    return DiceResult(shown=total - dice.bonus, total=total)
