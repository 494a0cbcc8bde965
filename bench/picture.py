"""`python -m bench.picture`: remakes the README's picture, by playing a demo.

It is the whole screen before a roll, over two panes of the screens that follow.
"""

import asyncio
import os
import tempfile
from html import escape
from pathlib import Path
from random import Random
from typing import NamedTuple
from unittest.mock import patch

from rich.segment import Segment
from textual.pilot import Pilot

from bench.drawing import CELL_HEIGHT, CELL_WIDTH, STYLE, Rows, background_of, rows_of, shapes
from tracker.commands.scope import Environment
from tracker.session import demos
from tracker.storage import settings
from tracker.tui.app import TrackerApp
from tracker.tui.gm_screen import GmScreen
from tracker.tui.modes import who_wins

PICTURE = Path(__file__).parents[1] / "docs" / "fight.svg"
GAME, SEED = "5e", 1
TITLE = "A Fireball in the combat tracker: its odds, its result, and who wins from there"
WIDE, NARROW = (128, 34), (80, 24)
FIGHTS = 500  # A fixed number, so that the picture comes out the same each time.
MARGIN, CAPTION_HEIGHT = 10, 40


class View(NamedTuple):
    key: str
    caption: str
    rows: Rows

    @property
    def size(self) -> tuple[int, int]:
        width = Segment.get_line_length(self.rows[0]) * CELL_WIDTH
        return width, CAPTION_HEIGHT + len(self.rows) * CELL_HEIGHT


def text_of(row: list[Segment]) -> str:
    return "".join(segment.text for segment in row)


def pane(rows: Rows, title: str, least_height: int) -> Rows:
    """The pane whose title begins so, less the empty rows at its foot that pass this height."""
    top = next(n for n, row in enumerate(rows) if f"╭─ {title}" in text_of(row))
    left = text_of(rows[top]).index(f"╭─ {title}")
    right = text_of(rows[top]).index("╮", left) + 1
    cut = [list(Segment.divide(row, [left, right]))[1] for row in rows[top:]]
    bottom = next(n for n, row in enumerate(cut) if text_of(row).startswith("╰"))
    last = max(n for n in range(bottom) if text_of(cut[n]).strip("│ "))
    return [*cut[: max(last + 1, least_height - 1)], cut[bottom]]


async def shown(pilot: Pilot[None], keys: str) -> Rows:
    """The screen after these keys, once it has all its figures."""
    await pilot.press(*keys.split())
    while True:
        await pilot.pause(1)
        rows = rows_of(pilot.app.screen)
        if not any("so far" in text_of(row) for row in rows):
            return rows


async def play(folder: Path) -> list[View]:
    environment = Environment(folder / "home", folder / "saves", Random(SEED))
    session = demos.saved(demos.demo(environment, GAME))
    app = TrackerApp(GmScreen(environment, session, settings.load(folder / settings.FILE)))
    async with app.run_test(size=WIDE) as pilot:
        before = await shown(pilot, "r tab n 0 e enter")
        after = await shown(pilot, "tab tab")
        await pilot.resize_terminal(*NARROW)
        await shown(pilot, "equals_sign")
        tried = await shown(pilot, "plus")
    session.close()
    figures = pane(tried, "Who wins", 0)
    return [
        View("", "The wizard aims a Fireball. You see the odds before any die is rolled.", before),
        View("Tab", "rolls the dice for you.", pane(after, "Last", len(figures))),
        View("=", "says who wins from here, and what a second troll would do.", figures),
    ]


def drawn(view: View, x: int, y: int, background: str) -> list[str]:
    key = f'<tspan fill="#ffd866" class="bold">{view.key} </tspan>' if view.key else ""
    return [
        f'<g transform="translate({x} {y + CAPTION_HEIGHT})">',
        f'<text x="{CELL_WIDTH}" y="-10" class="caption">{key}{escape(view.caption)}</text>',
        *(shape for _, shape in sorted(shapes(view.rows, background), key=lambda each: each[0])),
        "</g>",
    ]


def picture(whole: View, left: View, right: View) -> str:
    background = background_of(whole.rows)
    across, down = whole.size
    width, height = across + 2 * MARGIN, down + max(left.size[1], right.size[1]) + 2 * MARGIN
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-{MARGIN} -{MARGIN} {width} {height}">',
        f"<title>{TITLE}</title>",
        f"<style>{STYLE}.caption{{font-size:17px;fill:#fff}}</style>",
        f'<rect x="-{MARGIN}" y="-{MARGIN}" width="{width}" height="{height}" rx="{MARGIN}"'
        f' fill="{background}"/>',
        *drawn(whole, 0, 0, background),
        *drawn(left, 0, down, background),
        *drawn(right, across - right.size[0], down, background),
        "</svg>\n",
    ]
    return "\n".join(lines)


if __name__ == "__main__":
    os.environ.pop("NO_COLOR", None)
    with tempfile.TemporaryDirectory() as scratch, patch.object(who_wins, "FIGHTS", FIGHTS):
        PICTURE.write_text(picture(*asyncio.run(play(Path(scratch)))), "utf-8")
