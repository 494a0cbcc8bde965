"""The simulation: fights in a CPU-second, the wait for each demo's figures, and the GM's keys.

Usage: python -m bench.simulation
"""

import json
import re
import resource
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from bench import timing
from bench.terminal import Terminal
from tracker import games
from tracker.commands.scope import Environment
from tracker.session.session import Session

_FIGHTS = 10_000
_KNOWN = (  # The side `orcs` wins this share, as worked out apart from the tracker.
    ("4 orcs, 2 ogres", "add Ogre x2", "random", 0.278),
    ("4 orcs, an owlbear", "add Owlbear", "weakest", 0.614),
)
_RUNS, _KEYS, _WATCHED_FOR, _LONGEST_WAIT = 5, 40, 5, 90
_MARGIN = re.compile(r"(?:party|foes|undecided) +\S+% ±([0-9]+)")


def _cpu_seconds(*command: str) -> tuple[float, str]:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    said = subprocess.run([timing.TRACKER, *command], capture_output=True, text=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, said.stdout


def known_fights(environment: Environment) -> None:
    print("| Fight | Won by the orcs | Should be | In a CPU-second | With the command's start |")
    for number, (title, foes, targets, wanted) in enumerate(_KNOWN):
        path = environment.saves / f"known-{number}.toml"
        with closing(Session.new(environment, title, "5e").save_as(path)) as session:
            session.run_line("add Orc x4 side=orcs")
            session.run_line(foes)
        command = ("simulate", str(path), "--targets", targets, "--seed", "1", "--json")
        starts, wholes, said = [], [], ""
        for _ in range(_RUNS):
            starts.append(_cpu_seconds("show", str(path))[0])
            seconds, said = _cpu_seconds(*command, "--fights", str(_FIGHTS))
            wholes.append(seconds)
        won, whole = json.loads(said)["wins"]["orcs"], median(wholes)
        speeds = f"{_FIGHTS / (whole - median(starts)):,.0f} | {_FIGHTS / whole:,.0f}"
        print(f"| {title} | {won:.1%} | {wanted:.1%} | {speeds} |")


def _margin(terminal: Terminal) -> int | None:
    return max(map(int, _MARGIN.findall(terminal.text())), default=None)


def _opened(rules: str, settings: dict[str, str]) -> Terminal:
    terminal = Terminal([timing.TRACKER, "demo", rules], settings)
    terminal.until("quit")
    terminal.settle(0.6)
    return terminal


def demos(settings: dict[str, str]) -> None:
    print("| Demo | First figure | Margin after 5 s | Within 5 points after |")
    for rules in games.names():
        with _opened(rules, settings) as terminal:
            start, first, within, watched = time.perf_counter(), 0.0, 0.0, None
            terminal.send("=")
            while not (within and watched) and (now := time.perf_counter() - start) < _LONGEST_WAIT:
                if not terminal.read(0.05) and now < _WATCHED_FOR:
                    continue
                terminal.settle(0.005)
                now, margin = time.perf_counter() - start, _margin(terminal)
                first = first or (now if margin else 0)
                within = within or (now if margin and margin <= 5 else 0)
                watched = watched or (margin if now >= _WATCHED_FOR else None)
        sharp = f"{within:.1f} s" if within else f"over {_LONGEST_WAIT} s"
        print(f"| `{rules}` | {first:.2f} s | ±{watched} | {sharp} |", flush=True)


def _key_times(terminal: Terminal) -> float:
    """To the first byte, since news may be drawn at any time after it."""
    times = []
    for key in "jk" * (_KEYS // 2):
        terminal.settle(0.03)
        start = time.perf_counter()
        terminal.send(key)
        terminal.read(10)
        times.append((time.perf_counter() - start) * 1000)
    return median(times)


def keys(settings: dict[str, str]) -> None:
    with _opened("pool", settings) as terminal:
        terminal.send("=")
        terminal.until("so far")
        terminal.settle(0.03)
        busy = _key_times(terminal)
        assert "so far" in terminal.text(), "it was done too soon"
        terminal.until(f"{_FIGHTS:,} fights", _LONGEST_WAIT)
        idle = _key_times(terminal)
    print(f"A key in the panel: {busy:.1f} ms while it plays, and {idle:.1f} ms afterwards")


def main() -> None:
    timing.install()
    with tempfile.TemporaryDirectory() as folder:
        environment = Environment(Path(folder), Path(folder) / "saves")
        settings = {"TRACKER_HOME": folder, "TRACKER_SAVES": str(environment.saves)}
        known_fights(environment)
        demos(settings)
        keys(settings)


if __name__ == "__main__":
    main()
