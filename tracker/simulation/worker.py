"""A process that plays fights, with whatever time the GM's own keys leave.

It reads jobs from the tracker, and sends back news. It ends when the tracker does.
"""

import gc
import os
import pickle
import sys
import threading
from contextlib import suppress
from queue import SimpleQueue
from time import monotonic

if __name__ == "__main__":
    gc.disable()  # Imports make many objects and no garbage.

from tracker.commands.scope import Environment, scope_for
from tracker.errors import Refused
from tracker.simulation import account
from tracker.simulation.messages import Job, News
from tracker.simulation.simulation import Simulation
from tracker.simulation.tally import Tally
from tracker.storage.reports import report

_OBJECTS_BETWEEN_COLLECTIONS = 100_000
_NEWS_BEFORE_THE_WHOLE_ACCOUNT = 2


def _send(news: News) -> None:
    sys.stdout.buffer.write(pickle.dumps(news))
    sys.stdout.buffer.flush()


def _listen(jobs: SimpleQueue[Job]) -> None:
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            jobs.put(pickle.load(sys.stdin.buffer))
    os._exit(0)


def _work_on(job: Job, environment: Environment, later: SimpleQueue[Job]) -> None:
    scope, _ = scope_for(environment, job.encounter, job.campaign)
    simulation, tally, due, sent = Simulation(scope, job.plan), Tally(), 0.0, 0
    for number in job.fights:
        if not later.empty():
            return
        simulation.add_to(tally, number)
        if monotonic() >= due:
            is_whole = job.gives_the_whole_account and sent >= _NEWS_BEFORE_THE_WHOLE_ACCOUNT
            _send(News(job.number, tally, account.of(simulation, is_whole)))
            tally, due, sent = Tally(), monotonic() + job.seconds_between_news, sent + 1
    _send(News(job.number, tally, account.of(simulation, job.gives_the_whole_account), True))


def _serve() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    gc.freeze()
    gc.enable()
    jobs: SimpleQueue[Job] = SimpleQueue()
    threading.Thread(target=_listen, args=(jobs,), daemon=True).start()
    environment = None
    while job := jobs.get():
        environment = environment or Environment(job.home, job.saves)
        try:
            if jobs.empty():
                _work_on(job, environment, jobs)
        except Exception as error:
            why = str(error) if isinstance(error, Refused) else report(error)
            _send(News(job.number, Tally(), None, is_done=True, failure=why))


if __name__ == "__main__":
    _serve()
