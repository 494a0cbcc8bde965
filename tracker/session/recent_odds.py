"""The odds of the latest few actions, so that the log need not count what the builder has."""

from collections import deque

from tracker.engine.odds.forecast import Odds, odds_for
from tracker.engine.odds.query import Query

_MOST_KEPT = 12


class RecentOdds:
    """A session has one."""

    def __init__(self) -> None:
        self._kept: deque[tuple[Query, Odds]] = deque(maxlen=_MOST_KEPT)

    def known(self, query: Query) -> Odds | None:
        return next((odds for asked, odds in self._kept if asked == query), None)

    def keep(self, query: Query, odds: Odds) -> None:
        self._kept.appendleft((query, odds))

    def count(self, query: Query) -> Odds:
        if (odds := self.known(query)) is None:
            self.keep(query, odds := odds_for(query))
        return odds
