"""A resolution that is only tried, to count what the rest of an action could do."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from attrs import evolve

from tracker.dice.notation import Dice
from tracker.dice.rolling import DiceResult
from tracker.engine.odds import outlook
from tracker.engine.run.resolution import Resolution
from tracker.engine.run.stops import Stop
from tracker.model.request import Asking, Pace
from tracker.text import Number


class PossibleRoll(NamedTuple):
    """One way for a roll to fall."""

    chance: float
    total: Number


class Fork(Exception):
    """A trial has come to a roll that its script lacks."""

    def __init__(self, throws: list[PossibleRoll]) -> None:
        self.throws = throws


class Trial(Resolution):
    """It starts where another resolution stands, and is thrown away afterwards.

    Its questions take their defaults, and its rolls come from a script. Where someone could be
    asked for what a sheet lacks, it stops rather than assume it.
    """

    def __init__(self, real: Resolution, script: Sequence[PossibleRoll] = ()) -> None:
        pace = Pace.UNATTENDED if real.pace is Pace.UNATTENDED else Pace.ROLL_THE_REST
        draft = evolve(real.draft, rolls={}, typed_rolls=(), asking=Asking())
        super().__init__(real.encounter, real.games, real.reactions, real.random, draft, pace)
        self.action, self.action_pack = real.action, real.action_pack
        self.actor, self.targets = real.actor, real.targets
        self._script = list(script)

    def _answer(self, stop: Stop, must: bool) -> str:
        return super()._answer(stop, must=stop.kind == "sheet")

    def _result_for(self, stop: Stop, at_once: bool) -> DiceResult:
        if not self._script:
            raise Fork(_throws(stop.dice, stop.alike))
        total = self._script.pop(0).total
        return DiceResult(shown=total - stop.dice.bonus, total=total)


def _throws(dice: Dice, alike: Callable[[Number], Hashable] | None) -> list[PossibleRoll]:
    """One total stands for all those that are alike."""
    throws: dict[Hashable, PossibleRoll] = {}
    for chance, total in outlook.totals(dice):
        kind = alike(total) if alike else total
        so_far = throws.get(kind, PossibleRoll(0, total))
        throws[kind] = so_far._replace(chance=so_far.chance + chance)
    return list(throws.values())
