"""The parts of a sheet, or of any other page of cells, before they have a width."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tracker.packs.fields import Field


class Cell(NamedTuple):
    """One value, with all that is needed to show it or to type over it."""

    key: str  # What sets it. Empty for one that is worked out, or that does not apply.
    field: Field
    text: str = ""
    implied: str = ""  # What counts while it has no text, such as a default.
    label: str = ""  # For a prompt, where the field's title does not say whose it is.
    is_a_stand_in: bool = False  # Its text is, as in a table of the game's.

    @property
    def shown(self) -> str:
        return self.text or self.implied


class Figures(NamedTuple):
    """Cells that stand side by side, each after its label."""

    cells: Sequence[Cell]


class TableLine(NamedTuple):
    name: Cell
    cells: Sequence[Cell] = ()  # A line for one more record has none.
    sign: str = ""  # What stands before it, such as the digit that uses a weapon.
    is_idle: bool = False
    is_a_heading: bool = False  # Of the lines below it.


class Table(NamedTuple):
    title: str
    headings: Sequence[str]
    lines: Sequence[TableLine]


class Limb(NamedTuple):
    """A part of the body: as it stands, or with cells to be typed."""

    name: str
    score: str
    share_left: float
    worn: Sequence[str]
    cells: Sequence[Cell] = ()


class Body(NamedTuple):
    levels: Sequence[Sequence[Limb]]  # From the head down, each as the viewer sees it.


class Actions(NamedTuple):
    """Where a stat block's actions go. They come from the game's `Choices`."""


Block = Figures | Table | Body | Actions


def cells_to_type(blocks: Iterable[Block]) -> list[Cell]:
    """In the order of reading."""
    return [cell for block in blocks for cell in _cells_of(block) if cell.key]


def _cells_of(block: Block) -> Iterator[Cell]:
    if isinstance(block, Figures):
        yield from block.cells
    elif isinstance(block, Table):
        yield from (cell for line in block.lines for cell in (line.name, *line.cells))
    elif isinstance(block, Body):
        yield from (cell for level in block.levels for limb in level for cell in limb.cells)
