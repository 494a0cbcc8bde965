"""Limits on the work that one file can cause, since even a small file can cause a lot."""

from tracker import limits
from tracker.errors import Refused

_LONGEST_IN_A_MESSAGE = 60


class TooLarge(Refused):
    """A fault of the whole file, which ends the reading."""


def clipped(value: object) -> str:
    """A name or a heading from the file, short enough for a note or a fault."""
    return str(value)[:_LONGEST_IN_A_MESSAGE]


def check_roster(count: int) -> None:
    if count > limits.ROSTER:
        raise TooLarge(f"too large: a file holds at most {limits.ROSTER:,} creatures")


def check_values(count: int) -> None:
    if count > limits.VALUES:
        raise TooLarge(f"too large: a file holds at most {limits.VALUES:,} cells or values")


def check_fields(count: int) -> None:
    if count > limits.COLUMNS:
        raise Refused(
            f"too large: a creature has at most {limits.COLUMNS:,} fields, items or actions"
        )


def check_text_length(length: int, what: str) -> None:
    if length > limits.PROSE:
        raise TooLarge(f"too large: a file holds at most {limits.PROSE // 2**20} MB of {what}")
