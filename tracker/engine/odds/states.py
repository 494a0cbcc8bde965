"""The states that a fight may be in while an action is counted, and telling which are equal."""

from collections.abc import Hashable, Mapping
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple

from attrs import fields

from tracker.engine.game.score import Score
from tracker.model.encounter import Combatant, Encounter

_OF_A_COMBATANT = attrgetter(*(each.name for each in fields(Combatant) if each.name != "sheet"))
_OF_THE_FIGHT = attrgetter(*(each.name for each in fields(Encounter) if each.name != "combatants"))
_SIMPLE = frozenset((int, float, str, bool, type(None)))


class Snapshot(NamedTuple):
    """All that a play carries from one stage to the next."""

    encounter: Encounter
    falls_checked_in: Encounter
    harmed: frozenset[int]


class State:
    """A snapshot that stands for all that are equal to it. `States` makes each just once."""

    def __init__(self, snapshot: Snapshot, versions: dict[int, int], rest: Hashable) -> None:
        self.snapshot = snapshot
        self.versions = versions  # A number for each combatant that has changed, by its id.
        self.rest = rest  # All else that tells it from another.

    @cached_property
    def alone(self) -> "Mix":
        return Mix({self: 1.0})


class Mix:
    """The states that the fight may be in, each with its chance. They add up to 1."""

    def __init__(self, chances: dict[State, float]) -> None:
        self.chances = chances
        self._versions: dict[int, set[int | None]] = {}

    @staticmethod
    def of(weights: Mapping[State, float]) -> "Mix":
        if len(weights) == 1:
            return next(iter(weights)).alone
        whole = sum(weights.values())
        return Mix({state: weight / whole for state, weight in weights.items()})

    def versions_of(self, combatant_id: int) -> set[int | None]:
        if combatant_id not in self._versions:
            found = {state.versions.get(combatant_id) for state in self.chances}
            self._versions[combatant_id] = found
        return self._versions[combatant_id]


def bears_on_others(before: Mix, after: Mix, watched: int) -> bool:
    """Whether anyone else has been changed or harmed."""
    changed = {who for state in after.chances for who in state.versions} - {watched}
    if any(after.versions_of(who) - before.versions_of(who) for who in changed):
        return True
    was, now = ({who for x in mix.chances for who in x.snapshot.harmed} for mix in (before, after))
    return bool(now - was - {watched})


class States:
    """Knows every state of one count, and gives anything a key that is equal where the thing is."""

    def __init__(self, start: Encounter, score: Score) -> None:
        self._start, self._score = start, score
        self._states: dict[Hashable, State] = {}
        self._numbers: dict[Hashable, int] = {}
        self._known: dict[int, tuple[object, int]] = {}  # Holding each thing keeps its id its own.

    def of(self, snapshot: Snapshot) -> State:
        encounter, checked, harmed = snapshot
        first = self._start.by_id
        changed = [who for who in encounter.combatants if who is not first.get(who.id)]
        versions = {who.id: self._number_of(who) for who in changed}
        were_down = (
            (who.id, self._score.down(who))
            for who in (() if checked is encounter else changed)
            if self._score.down(checked.by_id.get(who.id, who)) != self._score.down(who)
        )
        others = self._differences(_OF_THE_FIGHT(encounter), _OF_THE_FIGHT(self._start))
        rest = (harmed, others, tuple(were_down), len(encounter.combatants))
        if (key := (tuple(versions.values()), rest)) not in self._states:
            self._states[key] = State(snapshot, versions, rest)
        return self._states[key]

    def key_of(self, thing: Any) -> Hashable:
        """A list or a dict counts by what it holds now. What cannot be compared is only itself."""
        if type(thing) in _SIMPLE:
            return thing  # type: ignore[no-any-return]
        if isinstance(thing, list) or type(thing) is tuple:
            return tuple(map(self.key_of, thing))
        if isinstance(thing, dict):
            return tuple((name, self.key_of(value)) for name, value in thing.items())
        return (self._number_of(thing),)

    def _number_of(self, thing: object) -> int:
        if id(thing) not in self._known:
            self._known[id(thing)] = thing, self.number_for(self._described(thing))
        return self._known[id(thing)][1]

    def number_for(self, description: Hashable) -> int:
        """The same for equal descriptions, and quicker to compare than they are."""
        return self._numbers.setdefault(description, len(self._numbers))

    def _described(self, thing: object) -> Hashable:
        if isinstance(thing, Combatant):
            return self.changes_to(thing)
        try:
            hash(thing)
        except TypeError:
            if isinstance(thing, tuple):
                return type(thing).__name__, self.key_of(list(thing))
            if declared := getattr(thing, "__attrs_attrs__", ()):
                return type(thing).__name__, self.key_of(
                    [getattr(thing, x.name) for x in declared if x.eq]
                )
            return id(thing)
        return type(thing).__name__, thing

    def changes_to(self, who: Combatant, but_for: str = "") -> Hashable:
        """How it differs from its first self, `but_for` one field of its sheet."""
        first = self._start.by_id.get(who.id) or Combatant(who.id, "")
        sheet = []
        if (was := first.sheet) is not (now := who.sheet):
            differing = (x for x in now.keys() | was.keys() if now.get(x) != was.get(x))
            sheet = [(x, self.key_of(now.get(x))) for x in sorted(differing) if x != but_for]
        return who.id, tuple(sheet), self._differences(_OF_A_COMBATANT(who), _OF_A_COMBATANT(first))

    def _differences(self, now: tuple[object, ...], was: tuple[object, ...]) -> Hashable:
        if now == was:
            return ()
        pairs = enumerate(zip(now, was, strict=True))
        return tuple((place, self.key_of(new)) for place, (new, old) in pairs if new != old)
