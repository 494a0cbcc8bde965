"""Printing, with the control characters in users' text kept from reaching the terminal."""

import errno
import sys
from collections.abc import Iterable, Sequence

from tracker.text import one_line


def warn(*texts: str) -> None:
    for text in filter(None, texts):
        print(f"tracker: {one_line(text)}", file=sys.stderr)


def write(text: str) -> None:
    """Print text exactly as it is, and flush it. All standard output goes through here."""
    try:
        print(text, end="", flush=True)
    except OSError as error:
        if error.errno == errno.EINVAL:  # What Windows says of a pipe whose reader has gone.
            raise BrokenPipeError from error
        raise


def say(*texts: str) -> None:
    write("".join(f"{one_line(text)}\n" for text in texts))


def columns(rows: Iterable[Sequence[str]]) -> None:
    """Print rows in aligned columns, allowing for wide characters."""
    from rich.cells import cell_len, set_cell_size

    table = [[one_line(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    for row in table:
        padded = (set_cell_size(cell, width) for cell, width in zip(row, widths, strict=True))
        say("  ".join(padded).rstrip())
