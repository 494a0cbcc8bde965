"""Printing users' text, which must not steer the terminal."""

import sys
from collections.abc import Iterable, Sequence

from tracker.text import one_line


def warn(*texts: str) -> None:
    for text in filter(None, texts):
        print(f"tracker: {one_line(text)}", file=sys.stderr)


def say(*texts: str) -> None:
    for text in texts:
        print(one_line(text))


def columns(rows: Iterable[Sequence[str]]) -> None:
    from rich.cells import cell_len

    table = [[one_line(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    for row in table:
        cells = zip(row, widths, strict=True)
        print("  ".join(cell + " " * (width - cell_len(cell)) for cell, width in cells).rstrip())
