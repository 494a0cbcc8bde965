"""The parts of `bench.speed` for the heaviest work: the slowest keys, and long logs."""

import os
import shutil
import subprocess
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import median

from bench import fights
from bench.terminal import Terminal
from bench.timing import FLOOR, TRACKER, Samples, press, ready, row, spread
from tracker.commands.scope import Environment
from tracker.session.session import Session
from tracker.storage.files import disk
from tracker.storage.saves import savefile
from tracker.views import EXPORT_FORMATS

_HEADING = "| | Tracker | Floor | Ratio | |\n|---|---|---|---|---|"
_QUIET = 0.2  # These keys lay the screen out afresh.
_ITS_OWN_FRAME = 0.02  # Where the odds follow in another.


@contextmanager
def opened(save: Path, env: dict[str, str], program: str = TRACKER) -> Iterator[Terminal]:
    """A copy, so that each launch finds the same fight."""
    copy = save.with_name(f"copy-{time.monotonic_ns()}.toml")
    shutil.copy(save, copy)
    with Terminal([program, str(copy)], env) as app:
        ready(app, b"Initiative")
        app.settle(0.5)
        yield app
    copy.unlink()


def slowest_keys(save: Path, folder: Path, env: dict[str, str], launches: int) -> None:
    """Each is timed the first time that it is pressed after a launch."""
    _, log = savefile.load(save)
    wrong = next(log[-back] for back in range(20, 30) if log[-back].kind == "damage")
    amendment = f":amend {wrong.id} damage #{wrong.blows[0].victim} 4"
    fifth_edition = fights.of_game(folder / "5e", "5e", 30, 1_000)
    horde = fights.with_a_horde(folder / "horde", 1_000)
    cases = {
        "opening a horde of twelve": (horde, "", "*"),
        "rolling that horde": (horde, "*", "\t"),
        "`E`": (save, "", "E"),
        "the first `a` in 5e": (fifth_edition, "", "a"),
        f"an amendment {len(log) - wrong.id} entries back": (save, amendment, "\r"),
        "the first `r`": (save, "", "r"),
        "`?`": (save, "", "?"),
        "`l`": (save, "", "l"),
    }
    samples: Samples = defaultdict(list)
    with Terminal(FLOOR, env) as floor:
        ready(floor, b"pressed 0")
        for _ in range(launches):
            for name, (fight, before, key) in cases.items():
                with opened(fight, env) as app:
                    if before:
                        press(app, before, _QUIET)
                    samples["floor"] += [press(floor, "x") for _ in range(3)]
                    samples[name].append(press(app, key, _ITS_OWN_FRAME if key == "*" else _QUIET))
                    if before == amendment and "Enter correct it" not in app.text():
                        raise SystemExit(f"the amendment was not tried:\n{app.text()}")
    print(f"The slowest keys\n\n{_HEADING}")
    for name in cases:
        slowest = f"at most {max(samples[name]):.0f} ms"
        row(name, median(samples[name]), median(samples["floor"]), more=slowest)
    print()


def long_log(save: Path, env: dict[str, str], launches: int) -> None:
    """The commands are whole processes, with their start."""
    samples: Samples = defaultdict(list)
    for number in range(launches):
        with opened(save, env) as app:
            samples["`E`"].append(press(app, "E", _QUIET))
        commands = {f"`export`, {x}": ["export", str(save), "--format", x] for x in EXPORT_FORMATS}
        commands["`export --players`"] = ["export", str(save), "--players"]
        commands["`copy`"] = ["copy", str(save), f"prepared-{number}"]
        for name, words in commands.items():
            start = time.perf_counter()
            subprocess.run([TRACKER, *words], env=os.environ | env, check=True, capture_output=True)
            samples[name].append((time.perf_counter() - start) * 1000)
    print("With that log: " + "; ".join(f"{x} {median(ms):.0f} ms" for x, ms in samples.items()))


def bare_writes(save: Path) -> None:
    """What the disk alone does to the spread of a key's time."""
    data, copy, times = save.read_bytes(), save.with_name("bare-writes"), []
    for _ in range(200):
        start = time.perf_counter()
        disk.write_whole(copy, [data])
        times.append((time.perf_counter() - start) * 1000)
        time.sleep(0.1)
    copy.unlink()
    print(f"Writing that save, and nothing else: {median(times):.1f} ms ({spread(times)})")


def undoing_everything(folder: Path) -> None:
    """In process, and with no save between one undo and the next, as under `tracker do`."""
    environment, times = Environment(folder / "home", folder / "saves", Random(1)), []
    for entries in (400, 4_000):
        session = Session.read(environment, fights.make(folder, f"undo-{entries}", 30, entries))
        start = time.perf_counter()
        for _ in range(entries):
            session.run_line("undo")
        times.append(f"{entries:,} entries in {time.perf_counter() - start:.2f} s")
    print(f"Undoing a whole log: {'; '.join(times)}")
