"""`tracker simulate`: who wins a saved fight. It only reads the save."""

import sys
import threading
from argparse import Namespace
from time import monotonic

from tracker.cli.output import columns, say, warn, write
from tracker.errors import Refused
from tracker.session.session import Session
from tracker.simulation import account, plan, report, workers
from tracker.simulation.report import Report
from tracker.simulation.simulation import Simulation
from tracker.simulation.tally import Tally
from tracker.views import json_data

MOST_FIGHTS = 10_000_000
# Other processes take a moment to start and to learn the fight, so a short run does without them.
_SECONDS_ALONE, _SECONDS_WORTH_SHARING = 2, 6
_SEEDS = 1_000_000


def run(session: Session, args: Namespace) -> None:
    if not 1 <= args.fights <= MOST_FIGHTS:
        raise Refused(f"--fights is from 1 to {MOST_FIGHTS:,}, not {args.fights}")
    seed = args.seed if "seed" in args else session.environment.random.randrange(_SEEDS)
    chosen = plan.for_the_fight_in(session, args.targets, seed)
    simulation = Simulation(session.scope, chosen)
    tally = _played(session, simulation, args.fights)
    found = Report(account.of(simulation, whole=True), tally)
    if args.json:
        write(json_data.dumps(report.as_json(found, chosen)))
        return
    for table in report.as_rows(found):
        columns(table)
        say("")
    if left_out := [*found.warnings(), *found.account.not_played]:
        say("Not played:", *(f"  {each}" for each in left_out))
    say("Assumed:", *(f"  {each}" for each in found.assumed()))


def _played(session: Session, simulation: Simulation, fights: int) -> Tally:
    """Play them here, until the time taken shows that other processes are worth starting."""
    tally, since, done_by_then = Tally(), monotonic(), 0
    for number in range(fights):
        simulation.add_to(tally, number)
        if (seconds := monotonic() - since) < _SECONDS_ALONE:
            continue
        rest = range(tally.fights, fights)
        to_go = len(rest) * seconds / (tally.fights - done_by_then)
        if to_go > _SECONDS_WORTH_SHARING and workers.cores() > 1:
            if sys.stderr.isatty():
                warn(f"{fights:,} fights will take about {to_go / workers.cores():,.0f} s more")
            tally.take_in(_shared_out(session, simulation, rest))
            break
        since, done_by_then = monotonic(), tally.fights
    return tally


def _shared_out(session: Session, simulation: Simulation, fights: range) -> Tally:
    has_news = threading.Event()
    others = workers.Workers(has_news.set)
    try:
        others.begin(session.scope, simulation.plan, fights)
        found = None
        while not others.is_done:
            has_news.wait(1)
            has_news.clear()
            found = others.report()
    finally:
        others.close()
    if others.failure or found is None:
        raise Refused(f"the simulation has stopped: {others.failure}")
    return found.tally
