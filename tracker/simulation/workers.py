"""The tracker's end of the processes that play its fights. No call waits for them."""

import os
import pickle
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from subprocess import Popen
from typing import IO

from tracker import processes
from tracker.commands.scope import Scope
from tracker.errors import Refused
from tracker.simulation.account import Account
from tracker.simulation.messages import Job, News
from tracker.simulation.plan import Plan
from tracker.simulation.report import Report
from tracker.simulation.tally import Tally
from tracker.storage.files import disk

_MOST_WORKERS = 8
_ANY_JOB = 0
_NEWS_IN_A_SECOND = 8  # From all of them together.


def cores() -> int:
    own = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
    return min(len(own) or os.cpu_count() or 1, _MOST_WORKERS)


class Workers:
    """A process for each core, until `close`. `wake` is called from another thread at news."""

    def __init__(self, wake: Callable[[], object], niceness: int = 0) -> None:
        self._wake, self._news = wake, SimpleQueue[News]()
        self._sending = ThreadPoolExecutor(1, "simulation")
        self._job, self._busy, self._is_closed = 0, 0, False
        self._tally = Tally()
        self._account: Account | None = None
        self.failure = ""
        self._processes: list[Popen[bytes]] = []
        try:
            for _ in range(cores()):
                process = processes.start("tracker.simulation.worker", niceness)
                self._processes.append(process)
                threading.Thread(target=self._read, args=(process.stdout,), daemon=True).start()
        except OSError as error:
            self.close()
            raise Refused(f"cannot start the simulation: {disk.reason(error)}") from None

    def begin(self, scope: Scope, plan: Plan, fights: range) -> None:
        """In the place of whatever they were playing."""
        count, environment = len(self._processes), scope.environment
        self._job, self._busy = self._job + 1, count
        self._tally, self._account, self.failure = Tally(), None, ""
        for place, process in enumerate(self._processes):
            job = Job(
                *(self._job, environment.home.absolute(), environment.saves.absolute()),
                campaign=scope.library.campaign and scope.library.campaign.absolute(),
                encounter=scope.encounter,
                plan=plan,
                fights=fights[place::count],
                seconds_between_news=count / _NEWS_IN_A_SECOND,
                gives_the_whole_account=place == 0,
            )
            self._sending.submit(self._write, process.stdin, job)

    @property
    def is_done(self) -> bool:
        return not self._busy

    def report(self) -> Report | None:
        """With all the news so far. None until there is a first fight."""
        while not self._news.empty():
            self._take(self._news.get())
        return Report(self._account, self._tally) if self._account and self._tally.fights else None

    def _take(self, news: News) -> None:
        if news.job not in (self._job, _ANY_JOB):
            return
        self._tally.take_in(news.tally)
        if news.failure:
            self._busy = 0
        elif news.is_done:
            self._busy = max(self._busy - 1, 0)
        self.failure = self.failure or news.failure
        if news.account and (self._account is None or news.account.is_whole):
            self._account = news.account

    def close(self) -> None:
        self._is_closed = True
        for process in self._processes:
            process.kill()
        self._sending.submit(self._clear_away)
        self._sending.shutdown(wait=False)

    def _clear_away(self) -> None:
        for process in self._processes:
            process.wait()
            with suppress(OSError):
                if process.stdin:
                    process.stdin.close()

    def _write(self, pipe: IO[bytes] | None, job: Job) -> None:
        if pipe and job.number == self._job:
            with suppress(OSError):  # The reader tells of a process that has gone.
                pipe.write(pickle.dumps(job))
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        with suppress(EOFError, OSError, pickle.UnpicklingError), pipe:
            while True:
                self._news.put(pickle.load(pipe))
                self._wake()
        if not self._is_closed:
            self._news.put(News(_ANY_JOB, Tally(), None, True, "one of its processes has stopped"))
            self._wake()
