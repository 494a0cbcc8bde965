"""What a phone shows of its player's own character, besides its row in the order."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.engine.game.game import Game
from tracker.engine.game.sheet_figures import counters_of
from tracker.model import counters
from tracker.model.encounter import Combatant, Encounter
from tracker.model.log import Entry, index_of
from tracker.model.wording import text_of
from tracker.storage.saves.saved_log import SavedLog
from tracker.views.for_players import results
from tracker.views.for_players.disguises import Disguises


class Character(NamedTuple):
    name: str
    counters: tuple[tuple[str, str], ...]  # The name of each, and what is left of it.
    result: str  # Of the last roll that was its player's.


def of(
    encounter: Encounter, game: Game, log: SavedLog, latest: Sequence[Entry], disguises: Disguises
) -> tuple[Character, ...]:
    """`latest` are the players' versions of the entries, the latest first."""
    known = (who for who in encounter.party if not (who.marker or who.id in disguises.unknown))
    return tuple(
        Character(name, _counters(game, who, disguises), _result(log, latest, who, name))
        for who, name in ((who, disguises.name_of(who.id)) for who in known)
    )


def _counters(game: Game, who: Combatant, disguises: Disguises) -> tuple[tuple[str, str], ...]:
    own = () if disguises.is_disguised(who.id) else counters_of(game.pack, who)
    named = ((disguises.if_harmless(each.name), counters.gauge(each)) for each in own)
    return tuple(each for each in named if each[0])


def _result(log: SavedLog, latest: Sequence[Entry], who: Combatant, name: str) -> str:
    """All of its own action, or what is said of it where it rolled in another's."""
    for theirs in latest:
        if theirs.actor == who.id and theirs.verdict:
            return results.told(theirs)
        if about_it := [x for x in theirs.sentences if name in (each.text for each in x.pieces)]:
            steps = log[index_of(log, theirs.id)].steps
            if any(step.who == who.name and step.total is not None for step in steps):
                return text_of(about_it)
    return ""
