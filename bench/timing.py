"""Timing a program in a terminal: its launch, and each key."""

import subprocess
import time
import venv
from pathlib import Path
from statistics import median, quantiles

from bench.terminal import Terminal

CHECKOUT = Path(__file__).parents[1]
_PLAIN = CHECKOUT / "build" / "plain-install"
TRACKER = str(_PLAIN / "bin" / "tracker")
FLOOR = [str(_PLAIN / "bin" / "python"), str(Path(__file__).with_name("floor.py"))]
QUIET = 0.04  # Longer than Textual's frame, so that a late repaint counts.
Samples = dict[str, list[float]]


def install() -> None:
    """As a GM has it. The packages of the tests would slow the floor, and flatter the ratios."""
    venv.create(_PLAIN, clear=True, with_pip=True)
    subprocess.run([FLOOR[0], "-m", "pip", "install", "--quiet", str(CHECKOUT)], check=True)


def ready(terminal: Terminal, marker: bytes) -> float:
    while marker not in terminal.output:
        if not terminal.read(30):
            raise SystemExit(f"it did not start:\n{terminal.text()}")
    return (terminal.settle(0.15) - terminal.started) * 1000


def press(terminal: Terminal, key: str, quiet: float = QUIET) -> float:
    """Milliseconds from the key to the last byte that it causes."""
    start = time.perf_counter()
    terminal.send(key)
    if not terminal.read(10):
        raise SystemExit(f"{key!r} changed nothing:\n{terminal.text()}")
    return (terminal.settle(quiet) - start) * 1000


def spread(times: list[float]) -> str:
    return f"95th percentile {quantiles(times, n=20)[-1] / median(times):.1f} times that"


def row(name: str, value: float, floor: float, unit: str = "ms", more: str = "") -> None:
    print(f"| {name} | {value:.1f} {unit} | {floor:.1f} {unit} | {value / floor:.1f}× | {more} |")
