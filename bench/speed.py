"""`python -m bench.speed`: the app against a bare Textual app, in turn, in a 120×36 pty."""

import argparse
import os
import platform
import shutil
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from bench import fights, heavy
from bench.terminal import Terminal
from bench.timing import FLOOR, TRACKER, Samples, install, press, ready, spread
from tracker import games
from tracker.dice import odds
from tracker.dice.notation import parse
from tracker.storage.saves_folder import listing


def _memory(terminal: Terminal) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(terminal.pid)])) / 1024


class Entrant(NamedTuple):
    """A tracker that is measured, with a fight that it has saved."""

    name: str
    program: str
    save: Path


def _keys(apps: Mapping[str, Terminal], floor: Terminal, rounds: int) -> Samples:
    samples: Samples = defaultdict(list)

    def timed(what: str, key: str) -> None:
        for name, app in apps.items():
            samples["floor"].append(press(floor, "x"))
            samples[f"{what} {name}"].append(press(app, key))

    def untimed(keys: str) -> None:
        for app in apps.values():
            press(app, keys)

    for _ in range(rounds):
        timed("next turn", "n")
        timed("select", "j")
        untimed("d7")
        timed("damage", "\r")
        timed("undo", "u")
    untimed("rc")
    for number in range(rounds):
        timed("builder change", "23"[number % 2])
    untimed("\x1b")
    return samples


def _launches(what: str, entrants: Sequence[Entrant], env: dict[str, str], launches: int) -> str:
    """Each is held against the floor's just before it, since the machine's speed drifts."""
    times: Samples = defaultdict(list)
    ratios: Samples = defaultdict(list)
    for name, program, save in [*entrants] * launches:
        with Terminal(FLOOR, env) as floor:
            times["floor"].append(ready(floor, b"pressed 0"))
        with Terminal([program, str(save)], env) as app:
            times[name].append(ready(app, b"Initiative"))
        ratios[name].append(times[name][-1] / times["floor"][-1])
    cells = (f"{median(times[name]):.0f} ms, {median(ratios[name]):.2f}×" for name in ratios)
    return f"| {what} | {median(times['floor']):.0f} ms | {' | '.join(cells)} |"


def _fight(entrants: Sequence[Entrant], env: dict[str, str], rounds: int, launches: int) -> None:
    launch = _launches("launch", entrants, env, launches)
    with ExitStack() as running:
        ready(floor := running.enter_context(Terminal(FLOOR, env)), b"pressed 0")
        apps = {
            x.name: running.enter_context(heavy.opened(x.save, env, x.program)) for x in entrants
        }
        samples, ours = _keys(apps, floor, rounds), apps[entrants[0].name]
        written = len(ours.output)
        ours.settle(5)
        idle = len(ours.output) - written
        least, memory = _memory(floor), [_memory(app) for app in apps.values()]
    print(f"| | Floor | {' | '.join(apps)} |\n|---|---|{'---|' * len(apps)}")
    floors = median(samples["floor"])
    for what in ("next turn", "damage", "undo", "select", "builder change"):
        cells = (_with_its_spread(samples[f"{what} {name}"], floors) for name in apps)
        print(f"| {what} | {floors:.1f} ms | {' | '.join(cells)} |")
    print(launch)
    cells = (f"{each:.0f} MiB, {each / least:.2f}×" for each in memory)
    print(f"| memory | {least:.0f} MiB | {' | '.join(cells)} |")
    print(f"\nBytes drawn in 5 idle seconds: {idle}\n")


def _with_its_spread(times: list[float], floor: float) -> str:
    return f"{median(times):.1f} ms, {median(times) / floor:.2f}× ({spread(times)})"


def _made_by(program: str, save: Path, lines: list[str], env: dict[str, str]) -> Entrant:
    """The same fight, in the format of another release."""
    run = partial(subprocess.run, env=os.environ | env, check=True, capture_output=True, text=True)
    run([program, "new", str(save), "--no-open"])
    run([program, "do", str(save), "-", "--seed", "1"], input="\n".join(lines))
    return Entrant(run([program, "--version"]).stdout.strip(), program, save)


def _listing(save: Path, folder: Path, env: dict[str, str]) -> None:
    many = folder / "many"
    many.mkdir()
    for number in range(200):
        shutil.copy(save, many / f"fight-{number}.toml")
    start = time.perf_counter()
    found = listing.saves(Path(env["TRACKER_HOME"]), many)
    print(f"Listing {len(found)} saves: {(time.perf_counter() - start) * 1000:.0f} ms")


def _odds() -> None:
    times = []
    for mode in ("complication", "drop"):
        odds.spread.cache_clear()
        dice, start = parse("30D").as_pool(mode), time.perf_counter()
        odds.beats(dice, dice)
        times.append(time.perf_counter() - start)
    print(f"Odds for 30D against 30D, with Wild Dice: {max(times) * 1000:.0f} ms")


def _library(save: Path, folder: Path, env: dict[str, str], launches: int) -> None:
    stocked = env | {"TRACKER_HOME": str(folder / "stocked")}
    roster = folder / "bestiary.csv"
    rows = (f"{kind} {n},{n % 90 + 1},{n % 9 + 10}" for n in range(1250) for kind in _KINDS)
    roster.write_text("\n".join(["name,hp,ac", *rows]))
    command = [TRACKER, "import", "--library", str(roster)]
    subprocess.run(command, env=os.environ | stocked, check=True, capture_output=True)
    samples: Samples = defaultdict(list)
    for _ in range(launches):
        for name, settings in (("empty", env), ("stocked", stocked)):
            with Terminal([TRACKER, str(save)], settings) as app:
                samples[name].append(ready(app, b"Initiative"))
                samples[f"{name} opens"].append(press(app, "a"))
                samples[f"{name} keys"] += [press(app, key) for key in "goblin"]
    ms = {name: f"{median(values):.0f} ms" for name, values in samples.items()}
    print(
        f"With 5,000 creatures in the library: launch {ms['stocked']} ({ms['empty']} with none), "
        f"the first `a` {ms['stocked opens']}, each letter of a search {ms['stocked keys']}"
    )


_KINDS = ("Goblin scout", "Hobgoblin", "Cave bear", "Night hag")


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100, help="presses of each key")
    parser.add_argument("--launches", type=int, default=25)
    parser.add_argument("--folder", help="where to make the saves, to measure that disk")
    parser.add_argument("--beside", help="the `tracker` command of another release, to compare")
    args = parser.parse_args(argv)
    install()
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    with tempfile.TemporaryDirectory(dir=args.folder) as name:
        folder = Path(name)
        env = {"TRACKER_HOME": str(folder / "home"), "TRACKER_SAVES": str(folder / "saves")}
        saves = []
        for combatants, entries in ((30, 1_000), (300, 10_000)):
            saves.append(save := fights.make(folder, f"fight-{combatants}", combatants, entries))
            size = save.stat().st_size / 1e6
            print(f"{combatants} combatants, {entries:,} log entries, {size:.1f} MB\n")
            entrants = [Entrant("This tracker", TRACKER, save)]
            if args.beside:
                theirs, lines = folder / f"beside-{save.name}", fights.lines(combatants, entries)
                entrants.append(_made_by(args.beside, theirs, lines, env))
            _fight(entrants, env, args.rounds, args.launches)
        for rules in games.names():
            save = fights.of_game(folder / "launches", rules, 30, 1_000)
            print(
                _launches(f"launch of {rules}", [Entrant(rules, TRACKER, save)], env, args.launches)
            )
        heavy.long_log(saves[1], env, min(args.launches, 3))
        heavy.bare_writes(saves[1])
        heavy.undoing_everything(folder / "undo")
        heavy.slowest_keys(saves[0], folder, env, min(args.launches, 5))
        _listing(saves[0], folder, env)
        _odds()
        _library(saves[0], folder, env, min(args.launches, 9))


if __name__ == "__main__":
    main()
