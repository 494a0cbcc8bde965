"""What a thing that is carried is for."""

import re

from tracker.engine.facade import Record

_BY_NAME = {
    "shoot": re.compile(r"bow\b|\b(sling|musket|pistol|arquebus)\b", re.I),
    "melee": re.compile(r"sword\b|staff\b|\b(cutlass|rapier|sabre|mace|club|cudgel|pike)\b", re.I),
}


def of(item: Record) -> str:
    """Empty where neither its cell nor its name says. One with a kind of throw is for throwing."""
    if "use" in item or "kind" in item:
        return str(item.get("use", ""))
    return next((use for use, names in _BY_NAME.items() if names.search(item.get("name", ""))), "")
