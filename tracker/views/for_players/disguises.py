"""The names by which the players know the combatants, and the fight."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from string import ascii_uppercase
from typing import Any

from tracker.model import names, secrets
from tracker.model.encounter import Combatant, Encounter
from tracker.views.for_players import name_search

_UNTITLED = "A fight"


def _kind(name: str) -> str:
    return names.split_number(name)[0]


def _kind_key(name: str) -> str:
    return _kind(name).casefold()


class Disguises:
    """Made for one view of the fight. It learns the ids of those who have left as they are met."""

    def __init__(self, encounter: Encounter) -> None:
        self._encounter = encounter
        self.unknown = secrets.unknown_ids(encounter)  # The ids of those who are not shown at all.
        creatures = [who for who in encounter.combatants if not who.marker]
        in_view = [who for who in creatures if who.id not in self.unknown]
        openly = [who for who in in_view if not who.shown_as]
        disguised = [who for who in in_view if who.shown_as]

        # A word that fits someone whom the players know for what it is gives nothing away.
        harmless = {_kind_key(name) for name in self._true_names(openly)}
        covers = encounter.left_disguised | {
            name: who.shown_as for who in disguised for name in self._true_names([who])
        }
        self._covers = {
            _kind(name): shown
            for name, shown in covers.items()
            if _kind_key(name) not in harmless and _kind(name) not in shown
        }
        self._in_a_sentence = name_search.exactly(self._covers)
        self._untold = name_search.loosely(
            kind
            for kind in map(_kind, self._names_of_the_unknown())
            if kind.casefold() not in harmless and kind not in self._covers
        )

        self._masks = _numbered_disguises(encounter, disguised, openly)
        self._disguised = {who.id for who in disguised}
        self._names = {who.id: self._masks[who.name] for who in disguised}
        self._names |= _open_names(encounter, openly)
        for marker in (who for who in encounter.combatants if who.marker):
            self._meet_marker(marker.id, marker.name, marker.owner, marker.shown_as)

    def _true_names(self, these: Iterable[Combatant]) -> list[str]:
        return [name for who in these for name in secrets.true_names(self._encounter, who)]

    def _names_of_the_unknown(self) -> list[str]:
        """With those of anyone who has left as a secret."""
        encounter = self._encounter
        here = [who for who in encounter.combatants if who.id in self.unknown and not who.marker]
        return [*self._true_names(here), *secrets.names_of_the_gone(encounter)]

    def meet(self, combatant_id: int, saved: Mapping[str, Any]) -> None:
        """One who has left, as a save spells it. The first meeting counts."""
        name, owner = str(saved.get("name", "")), saved.get("owner")
        if combatant_id in self._names:
            return
        if name in self._encounter.left_disguised:
            self._names[combatant_id] = self._masks[name]
            self._disguised.add(combatant_id)
        elif saved.get("marker"):
            self._meet_marker(combatant_id, name, owner if isinstance(owner, int) else None)
        else:
            self._names[combatant_id] = name

    def _meet_marker(self, marker: int, name: str, owner: int | None, shown_as: str = "") -> None:
        """It may be named after one of the others."""
        if shown_as or owner in self._disguised:
            self._disguised.add(marker)
        if owner in self.unknown or (self._untold.search(name) and not (shown_as or owner)):
            self.unknown.add(marker)
        self._names[marker] = shown_as or self._named_after(owner, name) or self._marker_name(name)

    def _named_after(self, owner: int | None, name: str) -> str:
        """`Lair of Mage 2`, by the name that the players have for that very mage."""
        encounter = self._encounter
        true_names = [each.name for each in encounter.past_names if each.who == owner]
        true_names += [who.name for who in encounter.combatants if who.id == owner]
        found = re.search(f"(?:{name_search.exactly(true_names).pattern})(?: [0-9]+)?$", name)
        return name[: found.start()] + self.name_of(owner) if found and owner else ""

    def name_of(self, combatant_id: int) -> str:
        return self._names.get(combatant_id, "Someone")

    def is_disguised(self, combatant_id: int | None) -> bool:
        return combatant_id in self._disguised

    def covering(self, text: str) -> str:
        """For a sentence. Letter case counts, or a disguised Guard would change `on guard`."""
        if not self._covers:
            return text
        return self._in_a_sentence.sub(lambda found: self._covers[found[0]], text)

    def _marker_name(self, text: str) -> str:
        """With the disguise for each true name, which the GM may have spelt freely."""
        covers = {
            spelling: shown
            for name, shown in self._covers.items()
            for spelling in name_search.spellings(name)
            if not name_search.loosely([name]).search(shown)
        }
        return name_search.loosely(self._covers).sub(
            lambda found: covers.get(found[0].casefold(), found[0]), text
        )

    def if_harmless(self, text: str) -> str:
        """For a few words that were not written for them. Empty if they name anything secret."""
        if not text or self.gives_away(text) or self._secret_effects.search(text):
            return ""
        return self.covering(text)

    @cached_property
    def _secret_effects(self) -> re.Pattern[str]:
        held = (each for who in self._encounter.combatants for each in who.conditions)
        effects = (*held, *(zone.effect for zone in self._encounter.zones))
        return name_search.loosely(each.name for each in effects if each.secret)

    def gives_away(self, text: str) -> bool:
        """Whether it names a kind of foe that the players have not seen."""
        return bool(self._untold.search(text))

    @property
    def title(self) -> str:
        """It is held back until the fight begins, and while it names a foe who is a secret."""
        title = self._encounter.title
        is_a_secret = self.gives_away(title) or self._marker_name(title) != title
        return _UNTITLED if is_a_secret or not self._encounter.round else title


def _numbered_disguises(
    encounter: Encounter, disguised: list[Combatant], openly: list[Combatant]
) -> dict[str, str]:
    """By true name. They are numbered among their like: a true number would tell of a twin."""
    alike: dict[str, list[str]] = defaultdict(list)
    for name, shown in (encounter.left_disguised | {x.name: x.shown_as for x in disguised}).items():
        alike[shown].append(name)
    masks = {}
    for shown, true_names in alike.items():
        real = (names.split_number(x.name)[1] for x in openly if _kind(x.name) == shown)
        highest = max(filter(None, real), default=0)
        is_numbered = (highest or len(true_names) > 1) and shown == _kind(shown)
        in_order = sorted(true_names, key=lambda name: (_kind(name), len(name), name))
        for number, name in enumerate(in_order, highest + 1):
            masks[name] = f"{shown} {number}" if is_numbered else shown
    return masks


def _open_names(encounter: Encounter, openly: list[Combatant]) -> dict[int, str]:
    """One whose copies are all secrets has no number, which would tell of them."""
    open_ids = {who.id for who in openly}
    gone = secrets.names_of_the_gone(encounter)
    here = (who.name for who in encounter.combatants if who.id not in open_ids)
    numbers = {(_kind_key(x), names.split_number(x)[1] or 1) for x in (*here, *gone)}
    secret = Counter(kind for kind, _ in numbers)
    shown = Counter(_kind_key(who.name) for who in openly)

    def name_of(who: Combatant) -> str:
        kind = _kind_key(who.name)
        is_alone = shown[kind] == 1 == encounter.copy_numbers.get(kind, 0) - secret[kind]
        return _kind(who.name) if is_alone and secret[kind] else who.name

    return _lettered(encounter, openly) | {
        who.id: name for who in openly if (name := name_of(who)) != who.name
    }


def _lettered(encounter: Encounter, openly: list[Combatant]) -> dict[int, str]:
    """Copies get letters where a gap in their numbers would tell of one that nobody has met."""
    known = {who.id: who.name for who in openly}
    unmet = [who for who in encounter.combatants if who.unrevealed and who.id not in known]
    for kind in {_kind_key(who.name) for who in unmet}:
        lowest = min(_number(who) for who in unmet if _kind_key(who.name) == kind)
        copies = sorted((who for who in openly if _kind_key(who.name) == kind), key=_number)
        if copies and _number(copies[-1]) > lowest:
            known |= {x.id: f"{_kind(x.name)} {_letters(n)}" for n, x in enumerate(copies)}
    return known


def _number(who: Combatant) -> int:
    return names.split_number(who.name)[1] or 1


def _letters(place: int) -> str:
    """A to Z, and then AA to ZZ."""
    again, letter = divmod(place, len(ascii_uppercase))
    return ascii_uppercase[letter] * (again + 1)
