"""Bringing the plain data of an older save up to the present format, one format at a time.

The data has not been checked yet, and may have been edited by hand. So a step passes over whatever
is not as it expects, and leaves that for the reader to refuse by name.
"""

from collections.abc import Callable
from typing import Any

from tracker.storage.migrations import from_1, from_2

# By the format that each one starts from.
_STEPS: dict[int, Callable[[dict[str, Any]], None]] = {1: from_1.upgrade, 2: from_2.upgrade}


def upgrade(save: dict[str, Any], version: int) -> None:
    """Change the data of a save of this format, in place, into the present format's."""
    for step in range(version, len(_STEPS) + 1):
        _STEPS[step](save)
