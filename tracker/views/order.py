"""The initiative list's items: the fallen shrink, and copies that share a turn fold into one."""

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import NamedTuple

from tracker.engine.game.game import Game
from tracker.model.encounter import Combatant, Encounter
from tracker.model.names import split_number
from tracker.views import fight


class Facts(NamedTuple):
    """What the list says that follows from the combatant alone."""

    name: str
    initiative: str
    in_party: bool
    health: float | None
    summary: str
    figures: str  # Those of the pack's `summary`, such as its armour class.
    out: bool
    status: tuple[str, ...]
    is_not_shown_yet: bool  # It has a sign, since a whole wave may be so.
    may_shrink: bool  # A foe who is down, with nothing left to roll.
    copies: tuple[str, str] | None  # The same for those who may fold together.


class Order(NamedTuple):
    items: list[Sequence[Combatant]]  # Each is one combatant, or several that are folded.
    fallen: list[Combatant]  # Those who have no item.


# By the combatant's id. A key changes few of them.
_known: dict[int, tuple[Combatant, Game, Facts]] = {}


def facts_of(game: Game, who: Combatant) -> Facts:
    if (known := _known.get(who.id)) and known[0] is who and known[1] is game:
        return known[2]
    score, (stem, number) = game.score, split_number(who.name)
    status = fight.status_tags(game, who)
    facts = Facts(
        who.name,
        fight.initiative_of(game, who),
        who.in_party,
        score.health(who),
        score.summary(who),
        fight.summary_figures(game, who),
        out=not score.fights_on(who),
        status=tuple(tag for tag in status if tag != fight.NOT_SHOWN),
        is_not_shown_yet=fight.NOT_SHOWN in status,
        may_shrink=score.down(who) and not (who.in_party or who.arrives or score.still_rolls(who)),
        copies=(who.group, stem) if who.group and number and not who.in_party else None,
    )
    _known[who.id] = who, game, facts
    return facts


def apart(
    encounter: Encounter, game: Game, in_place: Collection[int | None]
) -> tuple[list[Combatant], list[Combatant]]:
    """Those who keep their place in the list, and the fallen, who go below them."""
    listed: tuple[list[Combatant], list[Combatant]] = [], []
    for who in encounter.combatants:
        listed[facts_of(game, who).may_shrink and who.id not in in_place].append(who)
    return listed


def of(
    encounter: Encounter, game: Game, in_place: Collection[int | None], opened: Collection[int]
) -> Order:
    """Those who are `opened` have a row of their own, and so have the others of their fold."""
    standing, fallen = apart(encounter, game, in_place)
    items: list[Sequence[Combatant]] = []
    for copies, run in groupby(standing, lambda who: who.group and facts_of(game, who).copies):
        these = list(run)
        if copies and len(these) > 1 and not any(who.id in opened for who in these):
            items.append(
                [x for x in encounter.mates(these[0]) if _is_folded(game, x, these, opened)]
            )
        else:
            items += ([who] for who in these)
    items += ([who] for who in fallen if who.id in opened)
    return Order(items, [who for who in fallen if who.id not in opened])


def _is_folded(game: Game, who: Combatant, run: list[Combatant], opened: Collection[int]) -> bool:
    """A fold counts its fallen too."""
    facts = facts_of(game, who)
    is_a_fallen_copy = facts.may_shrink and facts.copies == facts_of(game, run[0]).copies
    return any(who is each for each in run) or (is_a_fallen_copy and who.id not in opened)
