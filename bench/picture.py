"""`python -m bench.picture`: remakes the README's moving picture, by playing a demo.

A shape that several frames share is written once, and CSS shows it during those frames.
"""

import asyncio
import os
import re
import tempfile
from collections import defaultdict
from html import escape
from pathlib import Path
from random import Random

from bench.drawing import CELL_HEIGHT, CELL_WIDTH, STYLE, Rows, background_of, rows_of, shapes
from tracker.commands.scope import Environment
from tracker.session import demos
from tracker.storage import settings
from tracker.tui.app import TrackerApp
from tracker.tui.gm_screen import GmScreen

PICTURE = Path(__file__).parents[1] / "docs" / "fight.svg"
GAME = "5e"
# Each frame's keys and caption. The first frame is also the picture where nothing may move.
STORY = (
    ("r", "The troll attacks. You see the odds before any die is rolled."),
    ("c 2", "Half cover. The odds follow each key."),
    ("Enter 1 7 Enter", "Type what your dice show…"),
    ("Tab", "…or let the tracker roll the rest."),
    ("n j Space j Space", "The mage is next. Mark Ana and Bo."),
    ("0 l", "Fireball, straight from the stat block."),
    ("Tab 1 6 Enter 9 Enter", "The players call out their saves."),
    ("u", "Anything can be undone, even after a restart."),
    ("Esc a g o b 4", "Reinforcements, from the SRD's monsters."),
    ("Enter", "They roll initiative and join. It is all saved already."),
)
KEY_NAMES = {"Enter": "enter", "Tab": "tab", "Space": "space", "Esc": "escape"}
SECONDS_A_FRAME = 3.5
COLUMNS, ROWS = 120, 32
MARGIN, CAPTION_HEIGHT = 8, 44
WIDTH, HEIGHT = COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT


async def play(folder: Path) -> list[Rows]:
    """The screen after each step of the story."""
    environment = Environment(folder / "home", folder / "saves", Random(1))
    session = demos.saved(demos.demo(environment, GAME))
    app = TrackerApp(GmScreen(environment, session, settings.load(folder / settings.FILE)))
    frames = []
    async with app.run_test(size=(COLUMNS, ROWS)) as pilot:
        for keys, _ in STORY:
            await pilot.press(*(KEY_NAMES.get(key, key) for key in keys.split()))
            await pilot.pause(0.2)
            frames.append(rows_of(app.screen))
    session.close()
    return frames


def caption(keys: str, words: str) -> str:
    typed = re.sub(r"(?<=\b\w) (?=\w\b)", "", keys)
    return (
        f'<text x="{WIDTH // 2}" y="{HEIGHT + CAPTION_HEIGHT - 12}" class="caption">'
        f'<tspan fill="#ffd866" class="bold">{typed}</tspan>'
        f'<tspan dx="20" fill="#fff">{escape(words)}</tspan></text>'
    )


def animation(name: str, shown: tuple[int, ...]) -> str:
    """The CSS that shows a class during these frames."""
    steps = "".join(
        f"{100 * frame / len(STORY):g}%{{opacity:{int(frame in shown)}}}"
        for frame in range(len(STORY))
        if frame == 0 or (frame in shown) != (frame - 1 in shown)
    )
    return f".{name}{{opacity:{int(0 in shown)};animation-name:{name}}}@keyframes {name}{{{steps}}}"


def picture(frames: list[Rows]) -> str:
    background = background_of(frames[0])
    frames_of: dict[tuple[int, str], list[int]] = defaultdict(list)
    for number, (rows, step) in enumerate(zip(frames, STORY, strict=True)):
        for shape in (*shapes(rows, background), (1, caption(*step))):
            frames_of[shape].append(number)
    groups: dict[tuple[int, tuple[int, ...]], list[str]] = defaultdict(list)
    for (layer, drawn), shown in frames_of.items():
        groups[layer, tuple(shown)].append(drawn)
    names = {shown: f"f{number}" for number, (_, shown) in enumerate(groups)}
    width, height = WIDTH + 2 * MARGIN, HEIGHT + CAPTION_HEIGHT + 2 * MARGIN
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-{MARGIN} -{MARGIN} {width} {height}">',
        "<title>Two turns of a fight in the combat tracker</title>",
        f"<style>{STYLE}",
        ".caption{font-size:18px;text-anchor:middle}",
        f"g{{animation:{SECONDS_A_FRAME * len(STORY):g}s step-end infinite}}",
        *(animation(name, shown) for shown, name in names.items()),
        "@media (prefers-reduced-motion){g{animation:none!important}}</style>",
        f'<rect x="-{MARGIN}" y="-{MARGIN}" width="{width}" height="{height}" rx="{MARGIN}"'
        f' fill="{background}"/>',
        *(
            f'<g class="{names[shown]}">{"".join(drawn)}</g>'
            for (_, shown), drawn in sorted(groups.items())
        ),
        "</svg>\n",
    ]
    return "\n".join(lines)


if __name__ == "__main__":
    os.environ.pop("NO_COLOR", None)
    with tempfile.TemporaryDirectory() as scratch:
        PICTURE.write_text(picture(asyncio.run(play(Path(scratch)))), "utf-8")
