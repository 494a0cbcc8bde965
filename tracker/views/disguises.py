"""The names by which the players know the combatants."""

import re
from collections.abc import Mapping
from typing import Any

from tracker.model import names
from tracker.model.encounter import SHOWN_AS, Encounter


class Disguises:
    """Made for one view of the fight. It learns the ids of those who have left as they are met."""

    def __init__(self, encounter: Encounter) -> None:
        self._names: dict[int, str] = {}
        self._covers: dict[str, str] = {}  # What is said in place of each true name.
        self._true_names: re.Pattern[str] | None = None
        for name, shown in encounter.left_disguised.items():
            self._cover(name, shown)
        for who in sorted(encounter.combatants, key=lambda who: who.marker):
            # A marker may be named after one of the others.
            self.meet(who.id, self.covering(who.name) if who.marker else who.name, who.sheet)

    def meet(self, combatant_id: int, name: str, sheet: Mapping[str, Any]) -> None:
        """The first meeting counts, so the latest must come first. A copy keeps its number."""
        if combatant_id in self._names:
            return
        shown = " ".join(str(sheet.get(SHOWN_AS) or "").split())
        _, number = names.split_number(name)
        is_numbered = number is not None and names.split_number(shown)[1] is None
        self._names[combatant_id] = f"{shown} {number}" if shown and is_numbered else shown or name
        if shown:
            self._cover(name, shown)

    def _cover(self, name: str, shown: str) -> None:
        true_name, _ = names.split_number(name)
        if true_name not in self._covers and true_name not in shown:
            self._covers[true_name] = shown
            longest_first = sorted(self._covers, key=len, reverse=True)
            words = "|".join(map(re.escape, longest_first))
            self._true_names = re.compile(rf"(?<!\w)(?:{words})(?!\w)")

    def name_of(self, combatant_id: int) -> str:
        return self._names.get(combatant_id, "Someone")

    def covering(self, text: str) -> str:
        """For text that may hold a true name, such as that of a lair or a title."""
        if self._true_names is None:
            return text
        return self._true_names.sub(lambda found: self._covers[found[0]], text)
