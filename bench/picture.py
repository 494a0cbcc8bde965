"""`python -m bench.picture`: remakes the README's moving picture, by playing a demo.

Textual's own screenshots take 150 kB each and fetch a font, so this draws the frames itself.
A shape that several frames share is written once, and CSS shows it during those frames.
"""

import asyncio
import itertools
import os
import re
import tempfile
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from html import escape
from pathlib import Path
from random import Random

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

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
CELL_WIDTH, CELL_HEIGHT, BASELINE = 8, 18, 13
MARGIN, CAPTION_HEIGHT = 8, 44
WIDTH, HEIGHT = COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT
FONT = "13.3px Menlo,Consolas,'DejaVu Sans Mono',monospace"

# Bars and borders are drawn as shapes, since in most fonts they would not join up.
SHADES = {"█": 1.0, "▓": 0.75, "▒": 0.5, "░": 0.25}
RUNS = re.compile(r"([─━┄█▓▒░])\1*|[─-╿]|[^ ─-╿█▓▒░]+(?: [^ ─-╿█▓▒░]+)*")

Rows = list[list[Segment]]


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
            strips = app.screen._compositor.render_strips()
            frames.append([list(Segment.simplify(strip)) for strip in strips])
    session.close()
    return frames


def colours(style: Style | None) -> tuple[str, str]:
    """Ink and paper."""
    assert style and style.bgcolor
    ink, paper = (style.color or style.bgcolor).get_truecolor(), style.bgcolor.get_truecolor()
    return (paper.hex, ink.hex) if style.reverse else (ink.hex, paper.hex)


def block(x: int, y: int, width: int, colour: str, opacity: float = 1) -> str:
    faded = f' opacity="{opacity}"' if opacity < 1 else ""
    return f'<path d="M{x} {y}h{width}v{CELL_HEIGHT}H{x}" fill="{colour}"{faded}/>'


def border(x: int, y: int, width: int, character: str, colour: str) -> str:
    """A box-drawing character, or a run of a level one. Its Unicode name says where its arms go."""
    name = unicodedata.name(character)
    name = name.replace("HORIZONTAL", "LEFT RIGHT").replace("VERTICAL", "UP DOWN")
    across, down = width // 2, CELL_HEIGHT // 2
    arms = {"LEFT": f"h-{across}", "RIGHT": f"h{across}", "UP": f"v-{down}", "DOWN": f"v{down}"}
    path = "".join(f"M{x + across} {y + down}{arm}" for way, arm in arms.items() if way in name)
    heavy = ' class="heavy"' if "HEAVY" in name else ""
    dashed = ' stroke-dasharray="2"' if "DASH" in name else ""
    return f'<path d="{path}" stroke="{colour}"{heavy}{dashed}/>'


def marks(segment: Segment, left: int, y: int) -> Iterator[str]:
    """A segment's words, bars and borders, each held to its cells whatever the font."""
    ink, _ = colours(segment.style)
    bold = ' class="bold"' if segment.style and segment.style.bold else ""
    for run in RUNS.finditer(segment.text):
        x = left + cell_len(segment.text[: run.start()]) * CELL_WIDTH
        text, width = run[0], cell_len(run[0]) * CELL_WIDTH
        if text[0] in SHADES:
            yield block(x, y, width, ink, SHADES[text[0]])
        elif "─" <= text[0] <= "╿":
            yield border(x, y, width, text[0], ink)
        else:
            place = f'x="{x}" y="{y + BASELINE}" textLength="{width}"'
            yield f'<text {place} fill="{ink}"{bold}>{escape(text, quote=False)}</text>'


def shapes(rows: Rows, background: str) -> Iterator[tuple[int, str]]:
    """One frame's shapes, each with its layer: paper lies under ink."""
    for number, row in enumerate(rows):
        x, y = 0, number * CELL_HEIGHT
        for paper, group in itertools.groupby(row, lambda segment: colours(segment.style)[1]):
            left = x
            for segment in group:
                yield from ((1, mark) for mark in marks(segment, x, y))
                x += segment.cell_length * CELL_WIDTH
            if paper != background:
                yield 0, block(left, y, x - left, paper)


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
    _, background = colours(frames[0][ROWS // 2][0].style)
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
        f"<style>text{{font:{FONT}}}.bold{{font-weight:bold}}",
        ".heavy{stroke-width:3;stroke-linecap:square}",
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
