"""The changes that a copy or a template makes to figures, as for a weaker kind of a creature.

A creature shares its values with the one that it copies, so they are replaced, never changed.
"""

import math
import re
from functools import cache
from typing import Any

from tracker import games
from tracker.importers.d20.book_wording import GAME
from tracker.importers.json_paths import object_at, text_at, texts_at, whole_at
from tracker.importers.json_values import JsonObject, with_texts_changed
from tracker.storage.files import disk
from tracker.text import is_number, read_number

MODES = (
    *("scalarAddProp", "scalarMultProp", "scalarAddHit", "scalarAddDc", "scalarMultXp"),
    *("maxSize", "prefixSuffixStringProp"),
)
_TAGS = {"scalarAddHit": "hit", "scalarAddDc": "dc"}
_SIZES = list("TSMLHG")


def apply(creature: JsonObject, key: str, change: Any) -> bool:
    """False for a change that is not understood."""
    mode, prop = change["mode"], text_at(change, "prop")
    if mode == "maxSize":
        return _shrink(creature, text_at(change, "max"))
    if mode == "prefixSuffixStringProp":
        if old := text_at(creature.get(key), prop):
            new = f"{text_at(change, 'prefix')}{old}{text_at(change, 'suffix')}"
            creature[key] = object_at(creature, key) | {prop: new}
        return True
    if not is_number(text_at(change, "scalar")):
        return False
    scalar = read_number(text_at(change, "scalar"))
    if mode == "scalarMultXp":
        challenge = object_at(creature, "cr") or {"cr": text_at(creature, "cr")}
        worth = whole_at(challenge, "xp") or _xp_by_challenge().get(text_at(challenge, "cr"), 0)
        creature["cr"] = challenge | {"xp": int(worth * scalar)}
    elif mode in _TAGS and key in creature:
        creature[key] = _with_tags_shifted(creature[key], _TAGS[mode], int(scalar))
    elif figures := object_at(creature, key):
        names = figures if prop == "*" else figures.keys() & {prop}
        creature[key] = figures | {x: _scaled(figures[x], mode, scalar) for x in names}
    return True


@cache
def _xp_by_challenge() -> dict[str, int]:
    pack = disk.read_toml(games.folder(GAME) / "pack.toml")
    return {row["name"]: row["xp"] for row in pack["tables"]["challenges"]["rows"]}


def _shrink(creature: JsonObject, largest: str) -> bool:
    if largest not in _SIZES:
        return False
    allowed = _SIZES[: _SIZES.index(largest) + 1]
    creature["size"] = [each for each in texts_at(creature, "size") if each in allowed] or [largest]
    return True


def _scaled(figure: object, mode: str, scalar: float) -> object:
    if not is_number(str(figure)):
        return figure
    number = read_number(str(figure))
    scaled = math.floor(number + scalar if mode == "scalarAddProp" else number * scalar)
    return f"{scaled:+}" if isinstance(figure, str) else scaled


def _with_tags_shifted(value: Any, tag: str, shift: int) -> Any:
    pattern = rf"\{{@{tag} ([-+]?[0-9]{{1,3}})(?:\|[^{{}}]*)?\}}"

    def shifted(text: str) -> str:
        return re.sub(pattern, lambda found: f"{{@{tag} {int(found[1]) + shift}}}", text)

    return with_texts_changed(value, shifted)
