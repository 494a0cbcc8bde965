"""A scene as text. A cell is two columns wide, and odd rows of hexes lie one further east."""

from collections.abc import Collection, Iterator
from itertools import cycle, groupby
from typing import NamedTuple

from tracker.model.areas import Area
from tracker.model.scale import Cell, Scale
from tracker.text import figure, marked
from tracker.tui.cells import Row, Span
from tracker.views.map import frames
from tracker.views.map.frames import Frame
from tracker.views.map.scene import Scene, Token

MARK_WIDTH = 2  # Cells, for a label and an arrow at the edge.
_GROUND: Span = ("· ", "faint")
_OF_ZONES = ("≈≈", "##", "::", "%%", "//")
_OF_RINGS = ("▓▓", "▒▒", "░░", "∙∙")
_OF_A_BLAST, _OF_A_FUSE, AIM_POINT = "░░", "!!", "><"


class Shade(NamedTuple):
    """A tint, or one ring of it. Each has a pattern of its own, so that no colour is needed."""

    pattern: str
    ink: str
    words: str
    area: Area


class Lit(NamedTuple):
    """What stands out."""

    selected: int | None = None
    caught: Collection[int] = ()
    aim: Cell | None = None


def shades(scene: Scene) -> list[Shade]:
    """The topmost last."""
    found = []
    for tint in scene.tints:
        if tint.rings:
            for ring, pattern in reversed(list(zip(tint.rings, cycle(_OF_RINGS)))):
                words = f"{ring.label} to {marked(figure(ring.radius), ring.stand_in)}"
                found.append(Shade(pattern, "blast", words, tint.area._replace(size=ring.radius)))
        elif tint.kind == "zone":
            found.append(Shade(_OF_ZONES[tint.number], "zone", tint.name, tint.area))
        else:
            pattern = _OF_A_FUSE if tint.kind == "fuse" else _OF_A_BLAST
            found.append(Shade(pattern, "blast", tint.name, tint.area))
    return found


def columns_in(scale: Scale, width: int) -> int:
    return max((width - (scale.grid == "hexes")) // 2, MARK_WIDTH)


def style_of(token: Token, lit: Lit) -> str:
    """The party's are filled in, the fallen are struck out, and the selected is underlined."""
    if not token.id:
        return "bad bold"
    is_selected = token.id == lit.selected
    if token.down:
        return "selected key underline struck" if is_selected else "dim struck"
    colour = "warn" if token.id in lit.caught else "party" if token.party else "foe"
    if is_selected:
        colour = "key underline" if token.party else "selected key underline"
    weight = "italic" if token.hidden or token.is_displaced else "bold"
    return f"{colour} {weight} reverse" if token.party else f"{colour} {weight}"


def rows(scene: Scene, frame: Frame, lit: Lit) -> list[Row]:
    scale = scene.scale
    grid = [[_GROUND] * frame.columns for _ in range(frame.rows)]
    inks: dict[Cell, str] = {}

    def draw(cell: Cell, span: Span) -> None:
        if frame.holds(cell):
            column, row = frame.place_of(cell)
            grid[row][column] = span

    for shade in shades(scene):
        for cell in frames.covered(scale, shade.area, frame):
            draw(cell, (shade.pattern, shade.ink))
            inks[cell] = shade.ink
    if lit.aim:
        draw(lit.aim, (AIM_POINT, f"{inks.get(lit.aim, '')} key"))
    seen, unseen = frames.in_view(scene, frame)
    for token in seen:
        style = style_of(token, lit)
        for cell, text in _cells_of(scale, frame, token):
            tint = "" if "reverse" in style else inks.get(cell, "")
            is_a_border = token.drawn.across > 1 and not any(map(str.isalnum, text))
            own = style.replace(" underline", "") if is_a_border else style
            aimed_at = " selected underline" if cell == lit.aim else ""
            draw(cell, (text, f"{tint} {own}{aimed_at}"))
    for mark in frames.edge_marks(scale, frame, seen, unseen, MARK_WIDTH):
        column, row = mark.place
        grid[row][column] = _label(mark.token), style_of(mark.token, lit)
        grid[row][column + 1] = f"{mark.arrow} ", "bold"
    return [_row(scale, frame.north - number, spans) for number, spans in enumerate(grid)]


def _label(token: Token) -> str:
    return token.label if token.id else f"{token.label} "


def _cells_of(scale: Scale, frame: Frame, token: Token) -> Iterator[tuple[Cell, str]]:
    """A large one is a box, with its label in the part that is in view."""
    cells = [cell for cell in scale.cells_of(token.drawn) if frame.holds(cell)]
    (west, south), (east, north) = scale.corners(token.drawn)
    middle = (west + east) / 2, (south + north) / 2
    labelled = min(
        cells, key=lambda x: (abs(x[0] - middle[0]) + abs(x[1] - middle[1]), -x[1]), default=None
    )
    if token.drawn.across == 2 and len(cells) == 4 and len(token.label) == 2:
        top = f"┌{token.label}┐"
        yield from (((west, north), top[:2]), ((east, north), top[2:]))
        yield from (((west, south), "└─"), ((east, south), "─┘"))
        return
    for column, row in cells:
        if (column, row) == labelled:
            yield labelled, _label(token)
        elif scale.grid == "hexes":
            yield (column, row), "()"
        else:
            left, between, right = "┌─┐" if row == north else "└─┘" if row == south else "│ │"
            text = (left if column == west else between) + (right if column == east else between)
            yield (column, row), text


def _row(scale: Scale, row: int, spans: list[Span]) -> Row:
    shift = [(" ", "")] if scale.grid == "hexes" and row % 2 else []
    runs = groupby([*shift, *spans], key=lambda span: span[1])
    return tuple(("".join(text for text, _ in run), style) for style, run in runs)
