"""`python -m bench.speed`: the app against a bare Textual app, in turn, in a 120×36 pty."""

import argparse
import os
import platform
import shutil
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import median, quantiles

from bench import fights, heavy
from bench.terminal import Terminal
from bench.timing import FLOOR, TRACKER, Samples, install, press, ready, row
from tracker import games
from tracker.dice import odds
from tracker.dice.notation import parse
from tracker.storage.saves_folder import listing


def _memory(terminal: Terminal) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(terminal.pid)])) / 1024


def _keys(app: Terminal, floor: Terminal, rounds: int, samples: Samples) -> None:
    def timed(name: str, key: str) -> None:
        samples["floor"].append(press(floor, "x"))
        samples[name].append(press(app, key))

    for _ in range(rounds):
        timed("next turn", "n")
        timed("select", "j")
        press(app, "d7")
        timed("damage", "\r")
        timed("undo", "u")
    press(app, "rc")
    for number in range(rounds):
        timed("builder change", "23"[number % 2])
    press(app, "\x1b")


def _launches(name: str, save: Path, env: dict[str, str], launches: int) -> str:
    """Each is held against the floor's just before it, since the machine's speed drifts."""
    floors, own = [], []
    for _ in range(launches):
        with Terminal(FLOOR, env) as floor:
            floors.append(ready(floor, b"pressed 0"))
        with Terminal([TRACKER, str(save)], env) as app:
            own.append(ready(app, b"Initiative"))
    ratio = median(ours / floor for ours, floor in zip(own, floors, strict=True))
    return f"| {name} | {median(own):.0f} ms | {median(floors):.0f} ms | {ratio:.2f}× | |"


def _fight(save: Path, env: dict[str, str], rounds: int, launches: int) -> None:
    samples: Samples = defaultdict(list)
    launch = _launches("launch", save, env, launches)
    with Terminal(FLOOR, env) as floor, heavy.opened(save, env) as app:
        ready(floor, b"pressed 0")
        _keys(app, floor, rounds, samples)
        memory = _memory(app), _memory(floor)
        written = len(app.output)
        app.settle(5)
        idle = len(app.output) - written
    print("| | Tracker | Floor | Ratio | 95th percentile |\n|---|---|---|---|---|")
    for name in ("next turn", "damage", "select", "builder change", "undo"):
        middle, slow = median(samples[name]), quantiles(samples[name], n=20)[-1]
        row(name, middle, median(samples["floor"]), more=f"{slow / middle:.1f}× its median")
    print(launch)
    row("memory", *memory, "MiB")
    print(f"\nBytes drawn in 5 idle seconds: {idle}\n")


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
            _fight(save, env, args.rounds, args.launches)
        for rules in games.names():
            save = fights.of_game(folder / "launches", rules, 30, 1_000)
            print(_launches(f"launch of {rules}", save, env, args.launches))
        heavy.long_log(saves[1], env, min(args.launches, 3))
        heavy.undoing_everything(folder / "undo")
        heavy.slowest_keys(saves[0], folder, env, min(args.launches, 5))
        _listing(saves[0], folder, env)
        _odds()
        _library(saves[0], folder, env, min(args.launches, 9))


if __name__ == "__main__":
    main()
