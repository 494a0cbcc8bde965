"""A fifth edition character's classes, and the one form in which a sheet holds them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from tracker.games.fifth_edition.for_importers import SRD_CLASSES
from tracker.importers.size_limits import clipped
from tracker.importers.translations import unaccented

# For a class that the game must not play, such as Pathfinder's fighter.
UNPLAYED_CLASS = "class_imported"
# The game's name for each counter that a class gives, and what other programs call it.
_COUNTERS = {
    "Rage": ("Rage (Enter)",),
    "Ki": ("Ki Points", "Focus Points", "Monk's Focus"),
    "Channel Divinity": (),
    "Wild Shape": (),
    "Second Wind": (),
    "Action Surge": (),
    "Indomitable": (),
    "Lay on Hands": ("Lay on Hands Pool", "Lay on Hands: Healing Pool"),
    "Bardic Inspiration": (),
    "Sorcery Points": ("Font of Magic", "Font of Magic: Sorcery Points"),
}
_COUNTER_BY_KEY = {
    unaccented(name): counter for counter, names in _COUNTERS.items() for name in (counter, *names)
}
# A book's initials in brackets, and the marks that part one class from the next.
_NOT_OF_A_NAME = re.compile(r"\([^()]*\)|[(),/]")


class ClassLevels(NamedTuple):
    """One class of a character."""

    name: str
    levels: int = 0  # 0 if the file does not say.
    subclass: str = ""

    @property
    def key(self) -> str:
        return _bare(self.name).casefold()


def class_line(classes: Iterable[ClassLevels]) -> str:
    """As in `paladin 2, bard 6 (College of Lore)`. The starting class must come first."""
    return ", ".join(map(_written, classes))


def _written(each: ClassLevels) -> str:
    subclass = _bare(each.subclass)
    parts = (each.key, each.levels, subclass and f"({subclass})")
    return " ".join(str(part) for part in parts if part)


def _bare(name: str) -> str:
    return " ".join(_NOT_OF_A_NAME.sub(" ", clipped(name)).split())


def are_of_the_srd(classes: Iterable[ClassLevels]) -> bool:
    """The game gives hit dice and counters for these alone."""
    return all(each.key in SRD_CLASSES for each in classes)


def class_counter(feature: str) -> str | None:
    """`Ki` for `Ki Points`. None unless a class gives such a counter."""
    return _COUNTER_BY_KEY.get(unaccented(feature))
