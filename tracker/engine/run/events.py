"""Things that happen in a fight, to which rules may react. Each is fired once."""

from typing import NamedTuple

from attrs import frozen


@frozen
class Harm:
    """Damage on its way to a combatant, after armour and any defence."""

    amount: int  # In the game's own measure, such as hit points or the margin over resistance.
    kind: str = ""
    part: str = ""  # Of the body.
    source: int | None = None  # The id of whoever dealt it.
    critical: bool = False
    pool: str = ""  # What it comes off in place of health, such as sanity.

    @property
    def kinds(self) -> list[str]:
        """One blow may be of several, as in `piercing and poison`."""
        return self.kind.split(" and ")


@frozen
class TurnStarted:
    who: int


@frozen
class TurnResumed:
    """The GM went back from a turn that had started, and has come to it again."""

    who: int
    gained: tuple[str, ...]  # The conditions that it has got meanwhile, and that missed the start.


@frozen
class TurnEnded:
    who: int


@frozen
class RoundEnded:
    round: int


@frozen
class Harmed:
    who: int
    harm: Harm


@frozen
class Fell:
    """A combatant who was in the fight is now down, for whatever reason."""

    who: int


class Moved(NamedTuple):
    """On the map, while the fight runs."""

    who: int
    distance: float  # In the game's unit.
    is_straight: bool = True  # If not, only where it has ended is known.


class Rested(NamedTuple):
    who: int
    length: str  # `short` or `long`.


class FightEnded(NamedTuple):
    round: int


_OfTime = TurnStarted | TurnResumed | TurnEnded | RoundEnded
Event = _OfTime | Harmed | Fell | Moved | Rested | FightEnded
