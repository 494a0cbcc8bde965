"""The steps that a save goes through, one format at a time."""

from collections.abc import Callable
from typing import Any

from tracker.storage.migrations import from_1, from_2

# By the format that each one starts from.
_STEPS: dict[int, Callable[[dict[str, Any]], None]] = {1: from_1.upgrade, 2: from_2.upgrade}


def upgrade(save: dict[str, Any], version: int) -> None:
    """Change the data of a save of this format, in place, into the present format's."""
    for step in range(version, len(_STEPS) + 1):
        _STEPS[step](save)
