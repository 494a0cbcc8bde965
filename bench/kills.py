"""`python -m bench.kills`: end the app at random moments in bursts of keys, and see that each
time the save opens, is not left locked, and holds every result that was shown."""

import argparse
import re
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from random import Random
from typing import NamedTuple

from bench import fights
from bench.bursts import base
from bench.bursts.amendments import Amendments
from bench.bursts.attacks import Attacks
from bench.bursts.base import Burst, Loss
from bench.bursts.hand_over import HandOver
from bench.bursts.library import Ending, Keeping
from bench.bursts.turns import Turns
from bench.terminal import Terminal
from tracker.commands.scope import Environment
from tracker.errors import Refused
from tracker.session.session import Session

WAYS = ("kill", "term", "hang-up")
BURSTS: dict[str, type[Burst]] = {
    "turns": Turns,
    "amend": Amendments,
    "builder": Attacks,
    "keep": Keeping,
    "end": Ending,
    "again": HandOver,
}
_FIGHT = "fight"
_LONGEST_PAUSE = 0.04  # Seconds between two pieces of a burst.


class Tally(NamedTuple):
    checked: Counter[str]  # How many of each thing.
    losses: list[str]


def drawn_by(app: Terminal) -> str:
    """All that it has written, without the colours."""
    return re.sub(r"\x1b\[[0-9;]*m", "", app.output.decode(errors="replace"))


def run(folder: Path, way: str, times: int, seed: int, bursts: Sequence[str] = ()) -> Tally:
    """The bursts take turns: those named, or else all."""
    random, tally = Random(seed), Tally(Counter(), [])
    names = list(bursts or BURSTS)
    for number in range(times):
        name = names[number % len(names)]
        played = folder / f"{way}-{number}"
        shutil.copytree(_prepared(folder, name), played)
        burst = BURSTS[name](random)
        drawn = _play_and_end(played, burst, way, random)
        try:
            tally.checked.update(_check(played, burst, drawn))
        except (Loss, Refused) as why:
            (played / "drawn.txt").write_text(drawn, encoding="utf-8")
            tally.losses.append(f"{name}: {why} (see {played})")
        else:
            shutil.rmtree(played)
    return tally


def _environment(folder: Path) -> Environment:
    return Environment(folder / "home", folder / "saves")


def _save_in(folder: Path) -> Path:
    return _environment(folder).saves / f"{_FIGHT}.toml"


def _prepared(folder: Path, name: str) -> Path:
    """A folder with the saves and the library that this burst starts from. It is made once."""
    common, prepared = folder / "common", folder / f"for-{name}"
    if not common.exists():
        fights.make(common, _FIGHT, base.COMBATANTS, base.ENTRIES)
    if not prepared.exists():
        shutil.copytree(common, prepared)
        with closing(Session.open(_environment(prepared), _save_in(prepared))) as session:
            BURSTS[name].prepare(session)
    return prepared


def _play_and_end(folder: Path, burst: Burst, way: str, random: Random) -> str:
    """Returns what was drawn."""
    environment = _environment(folder)
    env = {"TRACKER_HOME": str(environment.home), "TRACKER_SAVES": str(environment.saves)}
    with Terminal([sys.executable, "-m", "tracker", str(_save_in(folder))], env) as app:
        app.until("Initiative")
        app.send(base.note(1))
        wait_for_a_note(app)  # However slow the machine, there is a result to lose.
        pieces = burst.keys()
        *earlier, last = pieces[: random.randint(1, len(pieces))]
        for piece in earlier:
            app.send(piece)
            app.read(burst.longest_piece)  # On a busy machine, the keys must not run far ahead.
            _read_for(app, random.uniform(0, _LONGEST_PAUSE))
        app.send(last)
        # Early moments are the likelier, since a quick machine has finished by the later ones.
        _read_for(app, burst.longest_piece * random.random() ** 2)
        if random.random() < 0.5:
            app.read(burst.longest_piece)  # Just as something is drawn, a late save has least time.
        if way == "hang-up":
            app.hang_up()
        else:
            app.signal(signal.SIGKILL if way == "kill" else signal.SIGTERM)
        app.wait()
    return drawn_by(app)


def wait_for_a_note(app: Terminal) -> None:
    deadline = time.monotonic() + 60
    while not base.notes_shown(drawn_by(app)):
        if time.monotonic() > deadline:
            raise TimeoutError("the first note was never shown")
        app.read(0.02)


def _read_for(app: Terminal, seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while (left := deadline - time.monotonic()) > 0:
        app.read(left)


def _check(folder: Path, burst: Burst, drawn: str) -> Counter[str]:
    if reports := list((_environment(folder).home / "reports").glob("*")):
        raise Loss(f"the app met an unexpected error, and wrote {reports[0].name}")
    with closing(Session.open(_environment(folder), _save_in(folder))) as session:
        checked = base.check_notes(session, drawn)
        checked.update(base.check_replay(session))
        checked.update(burst.check(session, drawn))
    return checked


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--times", type=int, default=500, help="for each way of ending it")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--burst", action="append", default=[], choices=BURSTS, help="only this")
    parser.add_argument("ways", nargs="*", default=WAYS, help=", ".join(WAYS))
    args = parser.parse_args()
    folder = Path(tempfile.mkdtemp(prefix="kills-"))
    failed = False
    for way in args.ways:
        checked, losses = run(folder, way, args.times, args.seed, args.burst)
        print(f"{way}: {args.times} times, {len(losses)} with a loss")
        for what, count in sorted(checked.items()):
            print(f"{count:>8} {what}")
        for loss in losses:
            print(f"  LOST in {loss}")
        sys.stdout.flush()
        failed = failed or bool(losses)
    if not failed:
        shutil.rmtree(folder)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
