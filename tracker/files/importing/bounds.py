"""Limits on the work that one file can cause, where its size in bytes says too little."""

from tracker import limits
from tracker.errors import Refused

VALUES = 5_000_000  # Cells of a table, or values in JSON.
COLUMNS = 1_000
PROSE = 2**20  # Characters of YAML or of stat blocks, which are slow to read.
FAULTS = 10


class TooLarge(Refused):
    """A fault of the whole file, which ends the reading."""


def check_roster(count: int) -> None:
    if count > limits.ROSTER:
        raise TooLarge(f"too large: a file holds at most {limits.ROSTER:,} creatures")


def check_values(count: int) -> None:
    if count > VALUES:
        raise TooLarge(f"too large: a file holds at most {VALUES:,} cells or values")


def check_fields(count: int) -> None:
    if count > COLUMNS:
        raise Refused(f"too large: a creature has at most {COLUMNS:,} fields, items or actions")


def check_prose(length: int, what: str) -> None:
    if length > PROSE:
        raise TooLarge(f"too large: a file holds at most {PROSE // 2**20} MB of {what}")
