"""Checking that a house pack leaves alone what its game's own code relies on."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from tracker.packs.reading.checker import Checker
from tracker.packs.reading.merge import merge_keys

# The paths into a pack whose values a game's own code relies on.
_FIXED_PATHS = re.compile(
    r"health|gear|locations|wounds|option_values/.*"
    r"|(tables|groups)/[^/]*/(dice|names|open|columns(/.*)?)"
    r"|sheet/[^/]*(/columns/[^/]*)?/(kind|choices|table|columns|min|max|rolled|of_damage)"
    r"|actions/[^/]*/(procedure|like|targets|outcomes)"
    r"|actions/[^/]*/keys/[^/]*/(kind|field|choices|table|columns|min|max|of_damage)"
)


def check_fixed(check: Checker, original: Mapping[str, Any], merged: Mapping[str, Any]) -> None:
    """A house pack may change a coded game's figures, but not what kind of thing each is."""
    if not original:
        return
    for path in _changed_paths(_with_inherited_keys(original), merged):
        if _FIXED_PATHS.fullmatch("/".join(path)):
            why = "this game's rules depend on this, so a house pack cannot change it"
            check.wrong(".".join(path), why)


def _with_inherited_keys(pack: Mapping[str, Any]) -> dict[str, Any]:
    """The pack, with each action given the keys of the action that it is `like`."""
    actions = {}
    for name, action in pack.get("actions", {}).items():
        model = pack["actions"].get(action.get("like"), {})
        actions[name] = merge_keys({"keys": model.get("keys", {})}, action)
    return {"option_values": {}, **pack, "actions": actions}


def _changed_paths(
    old: Mapping[str, Any], new: Mapping[str, Any], path: tuple[str, ...] = ()
) -> Iterator[tuple[str, ...]]:
    for key, value in new.items():
        if isinstance(value, dict) and isinstance(old.get(key), dict):
            yield from _changed_paths(old[key], value, (*path, key))
        elif value != old.get(key):
            yield *path, key
