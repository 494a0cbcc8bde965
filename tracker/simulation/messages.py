"""What passes between the tracker and the processes that play its fights. It goes by pickle."""

from pathlib import Path
from typing import NamedTuple

from tracker.model.encounter import Encounter
from tracker.simulation.account import Account
from tracker.simulation.plan import Plan
from tracker.simulation.tally import Tally


class Job(NamedTuple):
    """The fights that one process is to play. It takes the place of any earlier job."""

    number: int
    home: Path
    saves: Path
    campaign: Path | None
    encounter: Encounter
    plan: Plan
    fights: range  # Their numbers.
    seconds_between_news: float
    gives_the_whole_account: bool


class News(NamedTuple):
    """What a process sends back: the fights that it has played since its last news."""

    job: int
    tally: Tally
    account: Account | None
    is_done: bool = False
    failure: str = ""
