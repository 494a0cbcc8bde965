"""A screen as shapes of SVG. Textual's own screenshots take 150 kB each, and fetch a font."""

import itertools
import re
import unicodedata
from collections.abc import Iterator
from html import escape
from typing import Any

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.screen import Screen

CELL_WIDTH, CELL_HEIGHT, BASELINE = 8, 18, 13
FONT = "13.3px Menlo,Consolas,'DejaVu Sans Mono',monospace"
STYLE = (
    f"text{{font:{FONT}}}.bold{{font-weight:bold}}.heavy{{stroke-width:3;stroke-linecap:square}}"
)

# Bars and borders are drawn as shapes, since in most fonts they would not join up.
SHADES = {"█": 1.0, "▓": 0.75, "▒": 0.5, "░": 0.25}
RUNS = re.compile(r"([─━┄█▓▒░])\1*|[─-╿]|[^ ─-╿█▓▒░]+(?: [^ ─-╿█▓▒░]+)*")

Rows = list[list[Segment]]


def rows_of(screen: Screen[Any]) -> Rows:
    return [list(Segment.simplify(strip)) for strip in screen._compositor.render_strips()]


def background_of(rows: Rows) -> str:
    return colours(rows[len(rows) // 2][0].style)[1]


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
