"""What a resolution has set out to do, and the points at which the GM may step into that."""

from collections.abc import Mapping
from typing import NamedTuple

from attrs import field, frozen

from tracker.engine.game.aiming import Aiming
from tracker.engine.game.game import GameAction
from tracker.model.encounter import Combatant, Encounter, Fuse
from tracker.text import Number


class Undertaking(NamedTuple):
    """An action as it was called for."""

    chosen: GameAction
    actor: Combatant
    targets: tuple[Combatant, ...]
    horde: tuple[Combatant, ...] = ()  # All who do it, the actor first, if they are several.
    aiming: Aiming | None = None  # For an action that has an area, on the map.


class Approach(NamedTuple):
    """A move that would bring a blow's target within reach."""

    who: int
    target: int
    reach: Number  # In the map's unit.


class Opening(NamedTuple):
    """A point of a run at which another action may come in, with how things stood."""

    at: str
    encounter: Encounter
    events: int  # How many there had been.
    rolls: int
    within: str = ""  # The prefix of the part that it is in.


@frozen
class GoingOff:
    """A fuse that has run out, with how things stood at that moment."""

    fuse: Fuse
    encounter: Encounter = field(eq=False)
    actor: Combatant | None
    times_asked: Mapping[str, int]
