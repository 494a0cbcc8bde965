"""`python -m bench.contact_sheets FOLDER [GAME…]`: every screen as a picture, many to a sheet."""

import asyncio
import os
import sys
import tempfile
from html import escape
from pathlib import Path
from random import Random

from textual import events

from bench import tour
from bench.drawing import CELL_HEIGHT, CELL_WIDTH, STYLE, Rows, background_of, rows_of, shapes
from tracker import games
from tracker.commands.scope import Environment
from tracker.session import demos
from tracker.storage import settings
from tracker.tui.app import TrackerApp
from tracker.tui.gm_screen import GmScreen

_SHEET_WIDTH, _SHEET_HEIGHT, _GAP = 3300, 2800, 24
_FOR_THE_ODDS = 0.05  # Seconds.
Shot = tuple[str, Rows]


async def shots(folder: Path, rules: str, size: tuple[int, int]) -> list[Shot]:
    environment = Environment(folder / "home", folder / "saves", Random(1))
    session = tour.crowded(demos.demo(environment, rules))
    screen = GmScreen(environment, session, settings.load(folder / settings.FILE))
    async with TrackerApp(screen).run_test(size=size) as pilot:

        async def press(keys: list[str]) -> None:
            for key in keys:
                pilot.app.post_message(events.Key(key, key if len(key) == 1 else None))
            await pilot.pause(_FOR_THE_ODDS)

        taken = [(name, rows_of(screen)) async for name in tour.walk(screen.state, press)]
    session.close()
    return [shot for n, shot in enumerate(taken) if all(shot[1] != x[1] for x in taken[:n])]


def sheets(taken: list[Shot], size: tuple[int, int]) -> list[str]:
    width, height = size[0] * CELL_WIDTH, size[1] * CELL_HEIGHT
    across, down = _SHEET_WIDTH // (width + _GAP), _SHEET_HEIGHT // (height + _GAP)
    pages = []
    for first in range(0, len(taken), across * down):
        drawn = []
        for place, (name, rows) in enumerate(taken[first : first + across * down]):
            row, column = divmod(place, across)
            x, y = column * (width + _GAP), row * (height + _GAP) + _GAP
            paper = background_of(rows)
            drawn += [
                f'<g transform="translate({x} {y})"><text y="-4">{escape(name)}</text>',
                f'<rect width="{width}" height="{height}" fill="{paper}"/>',
                *(shape for _, shape in sorted(shapes(rows, paper), key=lambda each: each[0])),
                "</g>",
            ]
        box = f"0 0 {across * (width + _GAP)} {down * (height + _GAP)}"
        head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}"><style>{STYLE}</style>'
        pages.append("\n".join([head, *drawn, "</svg>\n"]))
    return pages


def main(folder: Path, names: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for rules in names or games.names():
        for size in tour.SIZES:
            with tempfile.TemporaryDirectory() as scratch:
                taken = asyncio.run(shots(Path(scratch), rules, size))
            for number, page in enumerate(sheets(taken, size), 1):
                (folder / f"{rules}-{size[0]}x{size[1]}-{number}.svg").write_text(page, "utf-8")
            print(f"{rules} at {size[0]}x{size[1]}: {len(taken)} screens")


if __name__ == "__main__":
    os.environ.pop("NO_COLOR", None)
    main(Path(sys.argv[1]), sys.argv[2:])
