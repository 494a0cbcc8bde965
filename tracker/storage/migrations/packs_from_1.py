"""House packs that release 1.0's `rules copy` wrote.

It wrote out Irongaard's stand-ins, to be typed over, and the game's own figures are known since.
One that the GM has left as it was is no house rule, and must not hide them.
"""

from typing import Any

_STAND_INS = {
    ("options", "columns"): ["1", "2", "3", "4", "5", "6"],
    ("tables", "movements"): {
        "rows": [{"name": "stationary", "column": 1}, {"name": "run", "column": 3}]
    },
}
_INITIATIVE = {"dice": "d10", "add": ["init_bonus"]}


def upgrade(pack: dict[str, Any]) -> None:
    """Change a pack's unchecked data in place. Its file stays as it is."""
    if pack.get("extends") != "irongaard":
        return
    untouched = [
        (section, key)
        for (section, key), stand_in in _STAND_INS.items()
        if isinstance(pack.get(section), dict) and pack[section].get(key) == stand_in
    ]
    has_its_initiative = pack.get("initiative") == _INITIATIVE
    if len(untouched) + has_its_initiative < 2:  # One alone may be the GM's own choice.
        return
    for section, key in untouched:
        del pack[section][key]
    if has_its_initiative:
        del pack["initiative"]
