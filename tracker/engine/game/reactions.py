"""The reactions that a combatant has between a roll and its consequence."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from tracker.dice.notation import Dice
from tracker.engine.game import sheet_figures
from tracker.engine.game.score import Score
from tracker.errors import Refused
from tracker.model.counters import REACTION
from tracker.model.encounter import Combatant
from tracker.text import Number, key_of


class Reaction(NamedTuple):
    """One with its figures worked out, for one combatant as it stands. `Choices` makes it."""

    name: str
    defence: Number = 0  # Added to the number that a hit had to reach.
    times: Number = 1  # What damage is multiplied by.
    less: Dice = Dice()  # Taken off damage.
    actions: tuple[str, ...] = ()  # Those that it answers. With none, it answers any.
    melee_only: bool = False
    moment: str = ""  # For one that only its game's code offers: when, in that game's words.
    counter: str = ""  # What pays for it, besides the reaction.
    hindrance: str = ""  # Why it cannot be taken now, as a sentence without its full stop.

    def answers(self, action: str) -> bool:
        return not self.actions or action in self.actions


def hindrance(score: Score, who: Combatant, name: str) -> str:
    """What keeps it from a reaction of this name: its state, or an empty counter."""
    if state := score.why_no_reaction(who):
        return f"{who.name} is {state}"
    uses = {key_of(name), REACTION}
    for counter in sheet_figures.counters_of(score.pack, who):
        if not counter.now and uses.intersection(map(key_of, counter.spent_by)):
            return f"{who.name} has no {counter.name} left"
    return ""


def of_the_pack(score: Score, who: Combatant) -> Iterator[Reaction]:
    pack = score.pack
    for rule in pack.reactions.values():
        if pack.conditions_that_grant(rule.name) and rule.name not in pack.granted_to(who):
            continue
        if rule.needs and (sheet_figures.figure(pack, who, rule.needs) or 0) <= 0:
            continue
        with suppress(sheet_figures.Lacking, Refused):
            defence, less = (
                formula.worked_out(sheet_figures.lookup(pack, who)) if formula else Dice()
                for formula in (rule.defence, rule.less)
            )
            why_not = hindrance(score, who, rule.name)
            yield Reaction(
                rule.name, defence.bonus, rule.times, less, rule.actions, hindrance=why_not
            )
