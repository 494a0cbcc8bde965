"""Effects that last: conditions and zones, each with its source, what it changes, and its end."""

from typing import Literal, NamedTuple

from attrs import frozen

from tracker.dice.notation import amount
from tracker.model.areas import Area
from tracker.model.places import Place, Point
from tracker.text import Number, is_number, read_number

Edge = Literal["start", "end", "round"]
# The start or the end of the bearer's turn; or when one of the others befalls it.
Moment = Literal["start", "end", "harm", "fall", "short_rest", "long_rest"]
Advantage = Literal["", "advantage", "disadvantage"]
# What may end a condition: something that befalls its bearer, or that its bearer does.
Until = Literal["short_rest", "long_rest", "harm", "fall", "attack", "spell", "reaction", "used"]
# As someone enters a zone, or a turn starts or ends in it; or as the turn of whom it is on starts.
ZoneMoment = Literal["enter", "start", "end", "owner"]
# When a save is made again: as the bearer's turn ends, when it is hurt, or as its source's starts.
SaveMoment = Literal["end", "harm", "source"]
SURPRISED = "surprised"  # The condition that `surprise` gives.
READIED = "readied"  # The condition of one who holds an action. Its note is the trigger.


class Modifier(NamedTuple):
    """A line for a stack. Its amount is a number, dice, or a share such as `-20%`."""

    label: str
    amount: str | Number
    stack: str = "roll"

    @property
    def share(self) -> Number | None:
        """In per cent, for one such as `-20%`."""
        text = str(self.amount)
        return read_number(text[:-1]) if text.endswith("%") and is_number(text[:-1]) else None

    def times(self, level: int) -> "Modifier":
        if self.share is not None:
            return self._replace(amount=f"{self.share * level}%")
        return self._replace(amount=amount(self.amount).times(level).plain)


class Timer(NamedTuple):
    """The start or the end of a combatant's turn in a round, or the end of that round."""

    round: int
    edge: Edge = "round"
    anchor: int | None = None  # The id of the combatant whose turn it waits for.
    place: Place | None = None  # Where the anchor's turn fell, once it has left the fight.
    round_seconds: Number = 0  # For one that was given as a time, such as 10 minutes.


class Ongoing(NamedTuple):
    """What the GM has said that a condition does, again and again."""

    when: Moment = "start"
    hurts: str = ""  # A formula.
    kind: str = ""  # Of that damage.
    heals: str = ""
    remind: str = ""
    by_its_source: bool = False  # It comes in its source's turn, and not in its bearer's.


class RepeatedSave(NamedTuple):
    """The bearer makes it again and again, and a success ends the condition."""

    ability: str
    needs: int
    magic: bool = False  # Whether what it is made against is magic.
    worsens_to: str = ""  # A condition that takes its place at a failure.
    when: tuple[SaveMoment, ...] = ("end",)
    times: int = 1  # How many successes, or failures, settle it.


class Source(NamedTuple):
    """Where an effect comes from."""

    who: int
    using: str = ""  # The spell, ability or weapon.
    strength: int = 0  # The slot that it was cast with.


class Condition(NamedTuple):
    """Something that holds for a combatant until one of its ends comes, or it is cleared."""

    name: str
    ends: Timer | None = None
    modifiers: tuple[Modifier, ...] = ()
    note: str = ""
    lost_item: str = ""  # A thing that the bearer is without, until it is picked up.
    item_position: Point | None = None
    item_holder: int | None = None  # The id of whoever has the thing on their sheet.
    absent: bool = False  # The bearer has left the fight, and takes no turns.
    level: int = 0  # If it has one, its modifiers count so many times.
    edge: Advantage = ""  # On the bearer's rolls.
    edge_against: Advantage = ""  # On rolls against the bearer.
    ongoing: Ongoing | None = None
    held_by: int | None = None  # The id of whoever holds it, by force or by concentrating.
    save: RepeatedSave | None = None
    secret: bool = False  # The players read nothing of it.
    source: Source | None = None
    until: tuple[Until, ...] = ()
    part_of: str = ""  # It ends with the bearer's condition of this name, from the same source.
    zone: int | None = None  # The id of the zone that the bearer is in.
    keeps: Literal["", "summons", "shape"] = ""  # Its bearer in the fight, or in another shape.
    resist: tuple[str, ...] = ()  # These three are as on a sheet.
    immune: tuple[str, ...] = ()
    vulnerable: tuple[str, ...] = ()
    max_hp: int = 0  # Added to the bearer's.
    speed: str = ""  # `half`, `double`, `0`, or a change such as `-10`.
    grants: tuple[str, ...] = ()  # Actions or spells that the bearer can use meanwhile.
    rules: tuple[str, ...] = ()  # What else it does, in words that its game's code reads.

    @property
    def source_id(self) -> int | None:
        return self.source.who if self.source else self.held_by

    @property
    def strength(self) -> int:
        return self.source.strength if self.source else 0

    @property
    def modifiers_at_level(self) -> list[Modifier]:
        return [each.times(self.level) if self.level > 1 else each for each in self.modifiers]

    @property
    def title(self) -> str:
        return f"{self.name} {self.level}" if self.level else self.name


@frozen
class Zone:
    """A place that lasts. `zone`, a pack or a spell makes it, and it stays until its effect ends.

    Whoever is in it has its effect as a condition, so it needs no list of its own, and no map.
    """

    id: int
    effect: Condition  # Its `ongoing` and its `save` are what the zone does at each `when`.
    when: tuple[ZoneMoment, ...] = ("start",)
    gives: tuple[str, ...] = ()  # Further conditions, for as long as someone is in it.
    side: str = ""  # The only one that it touches.
    spares: str = ""  # A side that it does not.
    on: int | None = None  # The id of whom it follows.
    position: Point | None = None
    radius: Number = 0
    area: Area | None = None  # For one that was aimed on the map, in place of those three.
    struck: tuple[int, ...] = ()  # The ids of those whom it has acted on, in the turn below.
    struck_in: tuple[int, ...] = ()  # A round, and the id of whoever was acting.

    @property
    def name(self) -> str:
        return self.effect.name

    @property
    def owner(self) -> int | None:
        """The id of whom it follows, or else of its source."""
        return self.on or self.effect.source_id
