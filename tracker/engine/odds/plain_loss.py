"""The plain loss of points: blows that leave a combatant the same points do the same.

5 damage at 20 hit points is 7 at 22, so only one of them is played. That holds where no trigger
answers harm, no part of the body is struck, and the rules call for no roll.
"""

from collections.abc import Hashable
from typing import NamedTuple

from tracker.engine.game.game import Game
from tracker.engine.odds.states import State, States
from tracker.engine.run.events import Harm
from tracker.model.encounter import Combatant


class _Victim(NamedTuple):
    points: int
    circumstances: int  # A number for all the rest of the state.


class PlainLosses:
    """Tells which blows are alike, for as long as one count lasts."""

    def __init__(self, game: Game, states: States) -> None:
        self._game, self._states = game, states
        self._victims: dict[tuple[State, int], _Victim | None] = {}

    def kind_of(self, harm: Harm) -> Hashable:
        """All of it but its amount. None where that amount may count for more than it takes."""
        if harm.part or harm.pool or not harm.amount:
            return None
        return harm.kind, harm.source, harm.critical

    def left_by(self, state: State, who: Combatant, amount: int) -> tuple[int, int] | None:
        """The circumstances and the points that are left, which may be below 0."""
        if (state, who.id) not in self._victims:
            self._victims[state, who.id] = self._victim(state, who.id)
        victim = self._victims[state, who.id]
        return victim and (victim.circumstances, victim.points - amount)

    def _victim(self, state: State, victim: int) -> _Victim | None:
        game, who = self._game, state.snapshot.encounter.by_id[victim]
        points = game.score.hit_points(who)
        if not points.now or points.temporary or game.pack.answers_harm(who):
            return None
        others = tuple(number for each, number in state.versions.items() if each != victim)
        own = self._states.changes_to(who, but_for=game.pack.health)
        return _Victim(points.now, self._states.number_for((own, points.most, others, state.rest)))
