"""How a bare number is read at a roll: as the total that a player calls, or as what the dice show.

A player's total holds all that is on their sheet and their conditions. The GM's own lines, and
those of the scene, are added to it.
"""

from typing import NamedTuple

from tracker.commands.context import CommandContext
from tracker.dice import rolling
from tracker.dice.notation import Dice
from tracker.dice.rolling import DiceResult
from tracker.engine.run.steps import OpenStep, worth_of
from tracker.engine.run.stops import NATURAL_MARK, BuilderLine, Stop
from tracker.errors import Refused
from tracker.model.encounter import Combatant
from tracker.text import figure, is_number, read_number, signed


def thrower_of(context: CommandContext, stop: Stop) -> Combatant | None:
    """A roll that is nobody's in particular is the actor's, unless it befalls someone else."""
    thrower, actor = stop.thrower, context.actor
    if thrower is None:
        return None
    if thrower.who is None and actor:
        befalls_another = thrower.subject not in (None, actor.id) and "{who}'s" in thrower.purpose
        return None if befalls_another else actor
    return context.encounter.by_id.get(thrower.who or 0)


class Reading(NamedTuple):
    """For one roll, or one total that is asked for."""

    dice: Dice
    whole: Dice  # With any dice that would follow these.
    added: tuple[BuilderLine, ...]
    as_total: bool = False
    may_turn: bool = False  # Whether the two readings differ at all.

    def turned(self) -> "Reading":
        if not self.may_turn:
            raise Refused("here the total is what the dice show")
        return self._replace(as_total=not self.as_total)

    @property
    def own(self) -> Dice:
        """What the player rolls, and calls the total of."""
        return self.whole + -worth_of(self.added)

    @property
    def what_is_added(self) -> str:
        return ", ".join(f"{line.label} {signed(worth_of([line]))}" for line in self.added)

    def read(self, text: str) -> DiceResult:
        """Several faces, or `=` and a final total, mean the same either way."""
        number = text.strip().removesuffix(NATURAL_MARK)
        if not (self.as_total and is_number(number)):
            return rolling.read(self.dice, text)
        total = read_number(number) + worth_of(self.added)
        result = rolling.final_total(self.whole, total)
        if result.overruled:
            raise Refused(
                f"{self.own} cannot come to {number}: # reads it as the dice, "
                f"and ={figure(total)} takes it all the same"
            )
        if self.whole != self.dice:
            return result
        if number != text.strip() and result.shown != rolling.bounds(self.dice).high:
            raise Refused(f"by the sheet, {number} is no natural {rolling.bounds(self.dice).high}")
        return rolling.read(self.dice, figure(result.shown))


def reading_of(context: CommandContext, stop: Stop) -> Reading:
    """As it stands before the GM turns it round. The roll may have been made already."""
    step, earlier = _step_of(context, stop)
    added = step.added_by_the_gm() if step and not earlier else ()
    goes_on = stop.label in (line.label for line in earlier)  # Its first dice were not a total.
    whole = stop.dice if goes_on or stop.part_of is None else stop.part_of
    is_counted = rolling.is_card(whole) or any(term.success for term in whole.terms)
    differs = whole != stop.dice or whole.bonus != worth_of(added)
    may_turn = stop.kind == "roll" and differs and not is_counted
    who = thrower_of(context, stop)
    is_called = who is not None and who.in_party and context.draft.asking.party_totals
    return Reading(stop.dice, whole, added, may_turn and is_called, may_turn)


def _step_of(context: CommandContext, stop: Stop) -> tuple[OpenStep | None, list[BuilderLine]]:
    """With the rolls that came before this one in it."""
    steps = context.steps
    step: OpenStep | None = steps.in_hand
    if stop.kind == "total" and stop.players_own and stop.thrower:
        step = steps.waiting(stop.thrower.purpose, thrower_of(context, stop))
    for each in steps.begun:
        rolls = [line for line in each.lines if line.roll]
        if stop.key in (keys := [line.key for line in rolls]):
            return each, rolls[: keys.index(stop.key)]
    return step, [line for line in step.lines if line.roll] if step else []
