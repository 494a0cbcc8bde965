"""Whom a key on the screen is about, and who is credited with what the GM enters by hand."""

from collections.abc import Sequence
from enum import Enum, auto

from tracker.commands.scope import Scope
from tracker.model.encounter import Combatant


class Selection(Enum):
    """Whom a parameter stands for when its command is given by a key."""

    MARKED = auto()  # Or else the selected.
    MARKED_OR_COPIES = auto()  # Or else the selected, with the copies that were added with it.
    MARKED_OR_SIDE = auto()  # Or else all who are on the side of the selected.
    HALF_MARKED = auto()
    SELECTED = auto()
    SELECTED_IF_WAITING = auto()
    ACTOR = auto()
    HARMER = auto()  # Whoever is acting or reacting, if it may well have hurt the marked.
    HEALER = auto()
    POINTED_AT = auto()  # The marked, or else the selected if that is not the actor.


def is_plausible(scope: Scope, actor: Combatant, others: Sequence[Combatant], helps: bool) -> bool:
    """It can act, and the others are all its allies where it `helps`, or else all its foes."""
    if scope.encounter.acting is None or not _can_act(scope, actor):
        return False
    return all(who.id != actor.id and who.allied(actor) == helps for who in others)


def is_one_of_several(scope: Scope, actor: Combatant) -> bool:
    """In a shared turn, any of them may have done it."""
    return sum(_can_act(scope, mate) for mate in scope.encounter.mates(actor)) > 1


def _can_act(scope: Scope, who: Combatant) -> bool:
    return not (who.marker or scope.game.score.is_helpless(who))
