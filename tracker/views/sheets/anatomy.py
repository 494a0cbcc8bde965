"""Where each part of a body goes in a drawing of it, by its name."""

from collections.abc import Sequence

from tracker.views.sheets.blocks import Limb

_LEVELS = (
    ("head", "face", "skull"),
    ("neck",),
    ("arm", "wing", "shoulder", "torso", "chest", "body"),
    ("hand", "belly", "abdomen", "hip", "groin"),
    ("leg",),
)
_ABREAST = 3


def levels_of(limbs: Sequence[Limb]) -> list[list[Limb]]:
    """It faces the viewer, so its right side is on the left. Unknown parts come last."""
    levels: dict[int, list[Limb]] = {}
    for limb in sorted(limbs, key=lambda limb: (_level(limb), _across(limb))):
        levels.setdefault(_level(limb), []).append(limb)
    return [x[n : n + _ABREAST] for x in levels.values() for n in range(0, len(x), _ABREAST)]


def _words(limb: Limb) -> list[str]:
    return limb.name.casefold().replace("-", " ").split()


def _level(limb: Limb) -> int:
    found = (n for n, names in enumerate(_LEVELS) if any(x in names for x in _words(limb)))
    return next(found, len(_LEVELS))


def _across(limb: Limb) -> int:
    return ("left" in _words(limb)) - ("right" in _words(limb))
