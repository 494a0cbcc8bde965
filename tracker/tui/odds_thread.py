"""Counting the odds to the end on another thread, which stands still whenever a key comes."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Event, Thread
from typing import NamedTuple

from tracker.engine.odds import query
from tracker.engine.odds.forecast import Odds, odds_for
from tracker.engine.odds.query import Query
from tracker.engine.run.resolution import Resolution
from tracker.model.log import Forecast
from tracker.session.session import Session


class Shown(NamedTuple):
    """The odds for the builder. While they are counted, only their shape is of any use."""

    odds: Odds
    is_counting: bool = False


class _Cancelled(Exception):
    pass


class _Job:
    """The counting of one action's odds."""

    def __init__(self, wanted: Query, when_done: Callable[[], object]) -> None:
        self.query, self.may_run, self._is_cancelled = wanted, Event(), False
        self.result: Future[Odds] = Future()
        Thread(target=self._count, args=[when_done], name="odds", daemon=True).start()

    def _count(self, when_done: Callable[[], object]) -> None:
        try:
            self.result.set_result(odds_for(self.query, self._between_plays))
        except _Cancelled:
            return
        except Exception as error:  # It is raised again on the screen's own thread.
            self.result.set_exception(error)
        when_done()

    def _between_plays(self) -> None:
        if not self.may_run.is_set():
            self.may_run.wait()
        if self._is_cancelled:
            raise _Cancelled

    def cancel(self) -> None:
        self._is_cancelled = True
        self.may_run.set()


class OddsThread:
    """The screen has one. It counts for the builder, and else for entries that lack their odds.

    `wake` is called on the other thread, and must lead to `collect` on the screen's own.
    """

    def __init__(self, wake: Callable[[], object]) -> None:
        self._wake = wake
        self._job: _Job | None = None
        self._wanted: Query | None = None  # By the builder, as it was last drawn.
        self._latest: tuple[Query, Odds] | None = None

    def for_the_builder(self, session: Session, resolution: Resolution) -> Shown:
        if resolution.finished or (wanted := query.from_here(resolution)) is None:
            return Shown(Odds())
        if (odds := session.odds.known(wanted)) is not None:
            self._latest = wanted, odds
            return Shown(odds)
        self._wanted = wanted
        if self._latest and self._latest[0].undertaking == wanted.undertaking:
            return Shown(self._latest[1], is_counting=True)
        at_risk = resolution.targets if resolution.could_harm else ()
        return Shown(Odds(tuple(Forecast(x.name, 1, 0, 0) for x in at_risk)), is_counting=True)

    def hold(self) -> None:
        """Before a key is acted on. If that leaves the same odds wanted, the work will go on."""
        self._wanted = None
        if self._job:
            self._job.may_run.clear()

    def go_on(self, session: Session) -> None:
        """Once the key's frame has been drawn."""
        wanted = self._wanted or next(iter(session.uncounted.values()), None)
        if self._job and self._job.query != wanted:
            self.cancel()
        if wanted and self._job is None:
            self._job = _Job(wanted, self._wake)
        if self._job:
            self._job.may_run.set()

    @property
    def is_busy(self) -> bool:
        return self._job is not None or self._wanted is not None

    def collect(self, session: Session) -> bool:
        """Whether any odds have come."""
        if self._job is None or not self._job.result.done():
            return False
        job, self._job = self._job, None
        session.odds.keep(job.query, job.result.result())
        session.log_odds()
        self._wanted = None
        return True

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None
