"""`python -m bench.odds`: a change in the builder, and the odds to the end that follow it."""

import argparse
import re
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

from bench import fights
from bench.heavy import opened
from bench.terminal import Terminal
from bench.timing import FLOOR, install, press, ready
from tracker import games
from tracker.commands.scope import Environment
from tracker.session.session import Session

_BEING_COUNTED = re.compile("unharmed …|… +… +…")
_WITHIN_A_FRAME = 0.001  # Seconds between two pieces of what the terminal is sent.
_QUIET = 0.2
_TWELVE = "j " * 12
_DRAGON = 'add "Ancient Red Dragon" init=20'
# Each has its game, its cast, and the keys that open the builder.
_HEAVIEST = {
    "An ancient dragon's multiattack": (
        "5e",
        [_DRAGON, "add Ana side=party hp=90 ac=19 init=5"],
        "r",
    ),
    "Its breath on twelve": (
        "5e",
        [_DRAGON, "add Hero x12 side=party hp=90 ac=19 dex=14 init=5"],
        f"{_TWELVE}6",
    ),
    "A D6 grenade on twelve": (
        "d6",
        [
            "add Ana side=party dexterity=3D grenade=4D strength=3D",
            "counter Ana grenades 3 for=grenade",
            "add Trooper x12",
            "place Ana 0,0",
            *(f"place t{n + 1} {n % 4 * 2},{12 + n // 4 * 2}" for n in range(12)),
            "initiative 14 8",
        ],
        f"{_TWELVE}r",
    ),
}


class Change(NamedTuple):
    """Milliseconds from a key to the last byte of its own frame, and to that of its odds."""

    frame: float
    odds: float


def _change(app: Terminal, key: str) -> Change:
    """What is drawn is read first and looked at afterwards, since looking takes time."""
    app.text()
    frames: list[tuple[float, int]] = []  # When each ended, and the output's length by then.
    start = time.perf_counter()
    app.send(key)
    drawn: list[tuple[float, bool]] = []
    while not drawn or drawn[-1][1]:
        patience = 30.0
        while app.read(patience):
            now, patience = time.perf_counter(), _QUIET
            if frames and now - frames[-1][0] < _WITHIN_A_FRAME:
                frames.pop()
            frames.append((now, len(app.output)))
        if not frames:
            raise SystemExit(f"{key!r} brought no odds:\n{app.text()}")
        drawn += [(at, bool(_BEING_COUNTED.search(app.text(end)))) for at, end in frames]
        frames = []
    own = max((at for at, is_counting in drawn if is_counting), default=drawn[-1][0])
    return Change((own - start) * 1000, (drawn[-1][0] - start) * 1000)


def _row(name: str, save: Path, keys: str, env: dict[str, str], launches: int) -> str:
    """Each digit of a line of the GM's own gives odds that have not been counted before."""
    floors, changes = [], []
    with Terminal(FLOOR, env) as floor:
        ready(floor, b"pressed 0")
        for _ in range(launches):
            with opened(save, env) as app:
                press(app, keys, _QUIET)
                _change(app, "+")
                for digit in "123456789":
                    floors.append(press(floor, "x"))
                    changes.append(_change(app, digit))
                    _change(app, "\x7f")
    frame, odds = median(x.frame for x in changes), [x.odds for x in changes]
    ratio = frame / median(floors)
    return (
        f"| {name} | {frame:.1f} ms | {ratio:.1f}× | {median(odds):.0f} ms | {max(odds):.0f} ms |"
    )


def _staged(folder: Path, rules: str, cast: list[str]) -> Path:
    environment = Environment(folder / "home", folder / "saves", Random(1))
    session = Session.new(environment, "heavy", rules)
    for line in (*cast, "start"):
        session.run_line(line)
    path = environment.saves / f"heavy-{time.monotonic_ns()}.toml"
    session.save_as(path).close()
    return path


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--launches", type=int, default=3, help="each has nine changes")
    args = parser.parse_args(argv)
    install()
    print("| | The key's frame | Of the floor | The odds | At most |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        env = {"TRACKER_HOME": str(folder / "home"), "TRACKER_SAVES": str(folder / "saves")}
        for rules in games.names():
            save = fights.of_game(folder, rules, 30, 1_000)
            print(_row(rules, save, "r", env, args.launches), flush=True)
        for title, (rules, cast, keys) in _HEAVIEST.items():
            print(_row(title, _staged(folder, rules, cast), keys, env, args.launches), flush=True)


if __name__ == "__main__":
    main()
