"""Who is credited with damage or healing that the GM enters by hand."""

from collections.abc import Sequence

from tracker.commands.context import Scope
from tracker.model.encounter import Combatant

_HELPLESS = ("incapacitated", "paralyzed", "petrified", "stunned", "unconscious", "asleep")


def is_plausible(scope: Scope, actor: Combatant, others: Sequence[Combatant], helps: bool) -> bool:
    """It can act, and the others are all its allies where it `helps`, or else all its foes."""
    if scope.encounter.acting is None or not _can_act(scope, actor):
        return False
    return all(who.id != actor.id and who.allied(actor) == helps for who in others)


def is_one_of_several(scope: Scope, actor: Combatant) -> bool:
    """In a shared turn, any of them may have done it."""
    return sum(_can_act(scope, mate) for mate in scope.encounter.mates(actor)) > 1


def _can_act(scope: Scope, who: Combatant) -> bool:
    return scope.game.score.fights_on(who) and not any(map(who.has, _HELPLESS))
