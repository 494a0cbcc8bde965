"""The part of the map that is in view, and marks at its edge for those who are not."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import ceil, dist
from typing import NamedTuple

from tracker.model import space
from tracker.model.areas import Area
from tracker.model.places import Point
from tracker.model.scale import HEX_ROW, Body, Cell, Scale, cells_between
from tracker.views.map.scene import Scene, Token

Block = tuple[Cell, Cell]  # Its south-west and its north-east cell.
_MOST_MARKS = 24
_REACH_WORKED_OUT_WHOLE = 12  # Cells. A smaller area is kept for whatever frame comes next.


class Frame(NamedTuple):
    """A block of cells, from its north-west corner."""

    west: int
    north: int
    columns: int
    rows: int

    @property
    def block(self) -> Block:
        return (self.west, self.north - self.rows + 1), (self.west + self.columns - 1, self.north)

    def holds(self, cell: Cell) -> bool:
        column, row = self.place_of(cell)
        return 0 <= column < self.columns and 0 <= row < self.rows

    def place_of(self, cell: Cell) -> Cell:
        """Counted from the left and from the top."""
        return cell[0] - self.west, self.north - cell[1]

    def moved_to_hold(self, block: Block, margin: int) -> "Frame":
        """No further than it must."""
        (west, south), (east, north) = block
        left = min(max(self.west, east + margin - self.columns + 1), west - margin)
        top = max(min(self.north, south - margin + self.rows - 1), north + margin)
        return self._replace(west=left, north=top)


class EdgeMark(NamedTuple):
    token: Token
    place: Cell  # Of its first cell, from the left and from the top.
    bearing: float  # From the middle of the frame.

    @property
    def arrow(self) -> str:
        return space.ARROWS[round(self.bearing / 45) % len(space.ARROWS)]


def size_of(block: Block) -> tuple[int, int]:
    (west, south), (east, north) = block
    return east - west + 1, north - south + 1


def around(block: Block, columns: int, rows: int) -> Frame:
    wide, tall = size_of(block)
    return Frame(
        block[0][0] - (columns - wide) // 2, block[1][1] + (rows - tall) // 2, columns, rows
    )


def _joined(one: Block, other: Block) -> Block:
    (west, south), (east, north) = one
    low = min(west, other[0][0]), min(south, other[0][1])
    return low, (max(east, other[1][0]), max(north, other[1][1]))


def _grown(block: Block, further: Iterable[Block], columns: int, rows: int) -> Block:
    """With each of these that it has room for."""
    for other in further:
        (west, south), (east, north) = larger = _joined(block, other)
        if east - west < columns and north - south < rows:
            block = larger
    return block


def the_action(
    scene: Scene,
    columns: int,
    rows: int,
    wanted: Sequence[Body] = (),
    edge: tuple[int, int] = (1, 1),
) -> Block:
    """What a frame of this size should hold. The first of `wanted` is always in it.

    Without that it is where the actor meets a foe, or else where most of them stand. If anyone is
    left out, so many columns and rows at each `edge` are left for their marks.
    """
    scale = scene.scale
    blocks = [scale.corners(each.drawn) for each in scene.tokens]
    first = [scale.corners(body) for body in wanted]
    tinted = [scale.corners(Body(x)) for each in scene.tints for x in each.area.extremes(scale)]
    if not (first or blocks or tinted):
        return (0, 0), (0, 0)
    needed = [*first, *blocks] or tinted
    whole = _grown(needed[0], needed, columns, rows)
    if all(_joined(whole, each) == whole for each in needed):
        return _grown(whole, tinted, columns, rows)
    columns, rows = max(columns - 2 * edge[0], 1), max(rows - 2 * edge[1], 1)

    def from_here(start: Block) -> Block:
        nearest = sorted(blocks, key=lambda each: dist(each[0], start[0]))
        return _grown(start, [*first, *nearest, *tinted], columns, rows)

    if first:
        return from_here(first[0])
    standing = [(x, at) for x, at in zip(scene.tokens, blocks, strict=True) if x.id and not x.down]
    for start in [at for token, at in standing if token.acting][:1]:
        block = from_here(start)
        if len({x.party for x, at in standing if _joined(block, at) == block}) > 1:
            return block
    crowd = [at for _, at in standing] or blocks
    from statistics import median  # It is slow to load, and most maps fit.

    middle = [median(at[0][axis] for at in crowd) for axis in (0, 1)]
    return from_here(min(crowd, key=lambda each: dist(each[0], middle)))


def in_view(scene: Scene, frame: Frame) -> tuple[list[Token], list[Token]]:
    """Those of whom any part is, and the others."""
    (west, south), (east, north) = frame.block
    seen, unseen = list[Token](), list[Token]()
    for token in scene.tokens:
        low, high = scene.scale.corners(token.drawn)
        is_in = low[0] <= east and high[0] >= west and low[1] <= north and high[1] >= south
        (seen if is_in else unseen).append(token)
    return seen, unseen


def edge_marks(
    scale: Scale, frame: Frame, seen: Sequence[Token], unseen: Sequence[Token], width: int
) -> list[EdgeMark]:
    """Each is `width` cells wide and covers nobody. The nearest get one, while there is room."""
    if not unseen:
        return []
    taken = {frame.place_of(cell) for each in seen for cell in scale.cells_of(each.drawn)}
    last = frame.columns - width
    slots = {
        (x, y) for x in (*range(0, last - width + 1, width), last) for y in (0, frame.rows - 1)
    }
    slots |= {(x, y) for x in (0, last) for y in range(frame.rows)}
    free = sorted(x for x in slots if all((x[0] + n, x[1]) not in taken for n in range(width)))
    middle = (frame.columns - 1) / 2, (frame.rows - 1) / 2
    places = [(token, frame.place_of(scale.cell_of(token.body.position))) for token in unseen]
    places.sort(key=lambda each: (each[0].down, not each[0].acting, dist(each[1], middle)))
    marks = []
    for token, (column, row) in places[: min(len(free), _MOST_MARKS)]:
        east, south = column - middle[0], row - middle[1]
        share = 1 / max(abs(east) / (middle[0] or 1), abs(south) / (middle[1] or 1), 1)
        on_the_edge = middle[0] + east * share - (width - 1) / 2, middle[1] + south * share
        free.remove(slot := min(free, key=lambda each: dist(each, on_the_edge)))
        marks.append(EdgeMark(token, slot, space.bearing(Point(0, 0), Point(east, -south))))
    return marks


def covered(scale: Scale, area: Area, frame: Frame) -> list[Cell]:
    """Those of its cells that are in view."""
    (west, south), (east, north) = frame.block
    column, row = scale.cell_of(area.position)
    reach = ceil((area.size + area.width) / scale.step / HEX_ROW) + area.across
    low, high = (column - reach, row - reach), (column + reach, row + reach)
    if low[0] > east or high[0] < west or low[1] > north or high[1] < south:
        return []
    if reach > _REACH_WORKED_OUT_WHOLE:
        low = max(west, low[0]), max(south, low[1])
        high = min(east, high[0]), min(north, high[1])
    cells = _cells_within(scale, area, (low, high))
    return [(x, y) for x, y in cells if west <= x <= east and south <= y <= north]


@lru_cache(maxsize=128)
def _cells_within(scale: Scale, area: Area, block: Block) -> tuple[Cell, ...]:
    return tuple(cell for cell in cells_between(*block) if area.covers_cell(scale, cell))
