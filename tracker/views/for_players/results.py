"""A result as the players' page leads with it."""

from tracker.model.log import Entry
from tracker.views import clashes

_LONGEST = 200  # Characters. More would not fit a phone or a television.


def is_one(entry: Entry) -> bool:
    """And not only a turn that passes, or the like."""
    return bool(entry.actor or entry.blows or entry.verdict or entry.fallen)


def told(entry: Entry) -> str:
    """Of the players' version. A blast that catches many is summed up."""
    is_too_long = len(entry.text) > _LONGEST and clashes.is_a_clash(entry)
    return clashes.told([entry], []) if is_too_long else entry.text
