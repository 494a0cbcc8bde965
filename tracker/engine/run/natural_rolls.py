"""A roll whose own dice can decide by themselves, as a natural 20 does, with others added to it."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from tracker.dice import odds, rolling
from tracker.dice.notation import Dice
from tracker.dice.rolling import DiceResult
from tracker.engine.run.dialogue import Dialogue
from tracker.errors import Refused
from tracker.model.encounter import Combatant
from tracker.text import Number, figure, listed

# Whether what the deciding dice show changes what a total comes to.
Decides = Callable[[Number, Number], bool]


class Throw(NamedTuple):
    total: Number
    natural: Number | None = None  # What the deciding dice show. A total alone may not say.
    fallen: DiceResult | None = None  # Those dice as they fell, unless only a total was given.


def apart(dice: Dice, deciding_terms: int = 1) -> tuple[Dice, Dice]:
    """The deciding dice, which come first, and all that is added to them."""
    return Dice(dice.terms[:deciding_terms]), Dice(dice.terms[deciding_terms:], dice.bonus)


def as_it_is(total: Number, natural: Number) -> Hashable:
    return total, natural


def throw(
    dialogue: Dialogue,
    label: str,
    deciding: Dice,
    added: Dice,
    decides: Decides,
    *,
    who: Combatant | None = None,
    by: Combatant | None = None,
    note: str = "",
    at_once: bool = False,
    chance: float | None = None,
    step: str = "",
    comes_to: Callable[[Number, Number], Hashable] = as_it_is,
) -> Throw:
    """The added dice are a roll of their own, unless a final total holds them already.

    `comes_to` takes a total and a natural roll, and gives the same for those that do the same.
    """
    first = dialogue.roll(
        label,
        deciding + added.bonus,
        who=who,
        by=by,
        note=note,
        at_once=at_once,
        chance=chance,
        alike=None
        if added.terms
        else lambda total: comes_to(total, total - deciding.bonus - added.bonus),
        part_of=deciding + added,
        step=step,
    )
    if first.final and (added.terms or first.overruled):
        return Throw(first.total, _behind(dialogue, first.total, deciding, added, decides))
    extra_label = "{who}'s extra dice" if who else "extra dice"
    begun = dialogue.steps.in_hand if deciding.terms else step or label.removeprefix("{who}'s ")
    extra = dialogue.roll(
        extra_label,
        added.bare,
        who=who,
        by=by,
        at_once=at_once,
        alike=lambda more: comes_to(first.total + more, first.shown),
        step=begun,
    )
    return Throw(first.total + extra.total, first.shown, first)


def _behind(
    dialogue: Dialogue, total: Number, deciding: Dice, added: Dice, decides: Decides
) -> Number | None:
    """What the deciding dice showed. Where the total leaves that open, and it matters, it asks."""
    own, others = odds.spread(deciding.terms), odds.spread(added.terms)
    if own is None or others is None:
        return None
    rest = {shown + added.bonus + deciding.bonus for shown, _ in others.totals()}
    possible = [shown for shown, _ in own.totals() if total - shown in rest]
    if len(possible) == 1:
        return possible[0]
    if not any(decides(shown, total) for shown in possible):
        return None
    label, wants = f"What did the {deciding.bare} show?", listed([*map(figure, possible)], "or")
    text = dialogue.ask_text("natural", label, wants=wants, if_blank="nothing special")
    if not text:
        return None
    if (shown := rolling.read(deciding.bare, text).shown) not in possible:
        raise Refused(f"for a total of {figure(total)} it shows {wants}")
    dialogue.show_answer("natural", label, figure(shown))
    return shown
