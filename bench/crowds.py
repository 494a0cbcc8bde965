"""`python -m bench.crowds`: a fight with 20 zones, at 30 combatants and at 300."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import median

from bench import heavy
from bench.terminal import Terminal
from bench.timing import FLOOR, install, press, ready, row
from tracker.commands.scope import Environment
from tracker.session.session import Session
from tracker.views.for_players import players

ZONES, ROUNDS = 20, 60


def crowd(folder: Path, combatants: int, on_the_map: bool = True) -> Session:
    """Each zone hurts as a turn starts in it. On the map, half of them go by that."""
    session = Session.new(
        Environment(folder / "home", folder / "saves", Random(1)), "crowd", "generic"
    )
    sheet = "hp=9000 ac=14"
    lines = [f"add Hero x5 side=party {sheet}", f"add Orc x{combatants - 5} {sheet}", "start"]
    for line in lines:
        session.run_line(line)
    ids = [who.id for who in session.encounter.combatants]
    lines = [f"place #{who} {place % 100 * 5},0" for place, who in enumerate(ids) if on_the_map]
    for number in range(ZONES):
        inside = ",".join(f"#{who}" for who in ids[number::ZONES])
        where = f"at={number * 25},0 radius=20" if on_the_map and number % 2 else f"in={inside}"
        lines.append(f"zone fire{number} 1h -1 hurts=1d6 {where}")
    for line in lines:
        session.run_line(line)
    return session


def _milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def _in_process(session: Session) -> tuple[float, float]:
    """`damage foes`, and the players' view just after it."""
    damage, view = [], []
    for _ in range(15):
        damage.append(_milliseconds(lambda: session.run_line("damage foes 1")))
        view.append(
            _milliseconds(lambda: players.view(session.encounter, session.game, session.log))
        )
    return median(damage), median(view)


def _next_turn(name: str, session: Session, folder: Path) -> None:
    save = folder / "saves" / f"{name}.toml"
    session.save_as(save).close()
    env = {"TRACKER_HOME": str(folder / "home"), "TRACKER_SAVES": str(folder / "saves")}
    with Terminal(FLOOR, env) as floor, heavy.opened(save, env) as app:
        ready(floor, b"pressed 0")
        pairs = [(press(app, "n"), press(floor, "x")) for _ in range(ROUNDS)]
    row(f"next turn, {name}", median(own for own, _ in pairs), median(bare for _, bare in pairs))


def main() -> None:
    install()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _next_turn("off the map", crowd(folder, 300, on_the_map=False), folder)
        _next_turn("on the map", crowd(folder, 300), folder)
        few, many = _in_process(crowd(folder, 30)), _in_process(crowd(folder, 300))
    for what, small, large in zip(("damage foes", "the players' view"), few, many, strict=True):
        print(f"{what}: {small:.1f} ms for 30, {large:.1f} ms for 300, {large / small:.1f} times")


if __name__ == "__main__":
    main()
