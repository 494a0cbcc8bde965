"""The record of a resolution: its steps, in the order of play, and its verdict."""

from typing import NamedTuple

from tracker.text import Number

NO_HARM = "no harm done"  # An effect, where there could have been some.


class StackLine(NamedTuple):
    label: str
    value: str | Number
    stack: str = ""
    detail: str = ""
    source: str = ""
    stand_in: bool = False
    overridden: bool = False


class LoggedRoll(NamedTuple):
    label: str
    dice: str
    shown: Number
    total: Number
    typed: bool = False
    faces: str = ""
    overridden: bool = False


class Ruling(NamedTuple):
    """Something that the GM has chosen or overruled, or that stands in for the book's word."""

    label: str
    value: str
    stand_in: bool = False
    overridden: bool = False


class Step(NamedTuple):
    """One thing decided, such as a difficulty, a roll to hit, or what gets past armour.

    A finished resolution makes it, for its entry. Names are those of that moment.
    """

    name: str
    who: str = ""  # Whose it is, unless it is the actor's.
    at: str = ""  # Against whom, where the entry has several targets.
    rolls: tuple[LoggedRoll, ...] = ()  # In the order thrown. Mostly they add up to its total.
    total: Number | None = None
    against: str | Number = ""
    outcome: str = ""
    change: str = ""  # To the health of whoever it befalls, as `28 → 17`.
    table: str = ""  # That it was rolled on, with the name of the row.
    row: str = ""
    lines: tuple[StackLine, ...] = ()
    sum: str = ""  # Of its lines or its rolls, where that is neither its dice nor its total.
    stand_in: bool = False  # These two are said of the sum.
    overridden: bool = False
    rulings: tuple[Ruling, ...] = ()

    @property
    def stack_total(self) -> str:
        """What its lines come to, before any die. Empty where it has no stack."""
        if self.sum or not self.lines:
            return self.sum
        if self.rolls:
            return self.rolls[0].dice
        return "" if self.total is None else str(self.total)

    @property
    def is_overruled(self) -> bool:
        """Whether the GM, and not the dice, said how it came out."""
        return any(x.overridden for x in self.rolls) or any(x.overridden for x in self.rulings)


class Affected(NamedTuple):
    """What an action has done to one combatant."""

    id: int
    name: str
    took: int = 0  # In a game that keeps score in points.
    was: str = ""  # Its health, if that has changed.
    now: str = ""
    gained: tuple[str, ...] = ()  # Conditions.
    down: bool = False  # It was not before.


class Attempt(NamedTuple):
    """How it went for one of several who have acted together."""

    id: int
    name: str
    at: str = ""
    word: str = ""
    success: bool | None = None
    sums: str = ""
    affected: tuple[Affected, ...] = ()
    hits: int = 0
    attacks: int = 0


class Verdict(NamedTuple):
    """How an action came out, in the fewest words."""

    word: str  # Such as Hit.
    success: bool | None = None  # For the actor. None where it is neither.
    sums: str = ""  # The two numbers that decided it.
    affected: tuple[Affected, ...] = ()
    effects: tuple[str, ...] = ()  # What else it did, that no sheet shows.
    attempts: tuple[Attempt, ...] = ()  # Of a horde.
