"""The names by which the players know the combatants."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from tracker.model import names
from tracker.model.encounter import SHOWN_AS, Encounter

_UNTITLED = "A fight"


def _any_of(words: Iterable[str], loosely: bool) -> re.Pattern[str]:
    """`loosely` also finds them in another letter case, and before the ending of a plural."""
    longest_first = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    if loosely:
        return re.compile(rf"(?<!\w)(?:{longest_first})(?=(?:e?s)?(?!\w))", re.IGNORECASE)
    return re.compile(rf"(?<!\w)(?:{longest_first})(?!\w)")


class Disguises:
    """Made for one view of the fight. It learns the ids of those who have left as they are met."""

    def __init__(self, encounter: Encounter) -> None:
        self._encounter = encounter
        self._names: dict[int, str] = {}
        self._covers: dict[str, str] = {}  # What is said in place of each true name.
        self._true_names: re.Pattern[str] | None = None
        for name, shown in encounter.left_disguised.items():
            self._cover(name, shown)
        for who in sorted(encounter.combatants, key=lambda who: who.marker):
            # A marker may be named after one of the others.
            name = self.covering_a_heading(who.name) if who.marker else who.name
            self.meet(who.id, name, who.sheet)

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
            self._true_names = _any_of(self._covers, loosely=False)

    def name_of(self, combatant_id: int) -> str:
        return self._names.get(combatant_id, "Someone")

    def covering(self, text: str) -> str:
        """For a sentence. Letter case counts, or a disguised Guard would change `on guard`."""
        if self._true_names is None:
            return text
        return self._true_names.sub(lambda found: self._covers[found[0]], text)

    def covering_a_heading(self, text: str) -> str:
        """For a title or a marker's name, in which the GM may spell a true name more freely."""
        if not self._covers:
            return text
        covers = {name.casefold(): shown for name, shown in self._covers.items()}
        true_names = _any_of(self._covers, loosely=True)
        return true_names.sub(lambda found: covers.get(found[0].casefold(), "someone"), text)

    @property
    def title(self) -> str:
        """It is held back while it names a kind of foe of which all are hidden."""
        others = [who for who in self._encounter.combatants if not (who.in_party or who.marker)]
        hidden = {names.split_number(who.name)[0] for who in others if who.hidden}
        hidden -= {names.split_number(who.name)[0] for who in others if not who.hidden}
        if hidden and _any_of(hidden, loosely=True).search(self._encounter.title):
            return _UNTITLED
        return self.covering_a_heading(self._encounter.title)
