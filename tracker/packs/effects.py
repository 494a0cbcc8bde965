"""What a pack says happens: effects, the triggers that bring them about, and degrees of success."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.dice.formula import Formula
from tracker.model.effects import Moment, Until, ZoneMoment
from tracker.model.encounter import Counter
from tracker.text import Number


class Effect(NamedTuple):
    """What a table's row, a degree or a trigger does to one combatant. Each part is optional."""

    on: str = "actor"  # Or `target`. For a trigger, the bearer and whoever has harmed it.
    text: str = ""
    damage: Formula | None = None
    kind: str = ""
    heal: Formula | None = None
    pool: str = ""  # What the damage or healing goes to, in place of health.
    condition: str = ""
    rounds: int = 0
    modifier: str | Number = ""
    level: Formula | None = None  # Added to the condition's.
    clear: str = ""  # A condition to take off.
    counter: str = ""
    change: Formula | None = None  # Added to the counter.
    remind: str = ""
    then: str = ""  # A table to roll on.
    # How its condition, zone, summons or shape ends, besides `rounds`.
    lasts: str = ""  # A time, such as `10m`.
    start: str = ""  # `actor` or `target`: as that one's next turn starts.
    end: str = ""
    until: tuple[Until, ...] = ()
    held: bool = False  # By the actor.
    max_hp: Formula | None = None  # What its condition adds to the bearer's.
    zone: str = ""  # One of the pack's, which the combatant is then in.
    summon: str = ""  # A creature of the library.
    copies: Formula | None = None
    become: str = ""

    def formulas(self) -> Iterator[Formula]:
        return filter(
            None, (self.damage, self.heal, self.level, self.change, self.max_hp, self.copies)
        )


class Trigger(NamedTuple):
    """An effect that comes by itself. With a `test`, only if that reaches `needs`."""

    name: str
    when: Moment
    effect: Effect
    test: Formula | None = None
    needs: Formula | None = None
    under: bool = False
    modified: bool = False  # Whether the bearer's modifiers to rolls count in the test.
    kinds: tuple[str, ...] = ()  # At harm: only these kinds set it off.


class Degree(NamedTuple):
    """One outcome of a roll. It is reached by a margin, by a share, or by what the dice show."""

    name: str
    hit: bool
    margin: Number | None = None  # By at least so much.
    share: Number | None = None  # Of the number rolled against, rounded down.
    natural: Formula | None = None
    natural_from: Formula | None = None
    natural_to: Formula | None = None
    times: Number | None = None  # What the damage is multiplied by.
    extra: Formula | None = None  # Added to the damage.
    effect: Effect = Effect()

    @property
    def title(self) -> str:
        return self.name.replace("-", " ").replace("_", " ")

    @property
    def has_natural(self) -> bool:
        return bool(self.natural or self.natural_from or self.natural_to)

    @property
    def is_natural_alone(self) -> bool:
        return self.has_natural and self.margin is None and self.share is None


class Degrees(NamedTuple):
    rows: tuple[Degree, ...]  # The best first.
    step_up: int | None = None  # A natural roll that makes the result one row better.
    step_down: int | None = None


class Opposition(NamedTuple):
    """The target's roll against an action."""

    label: str
    dice: Formula
    against: Formula | None = None  # If set, each side rolls against its own number, for a degree.
    ties: str = "target"
    key: str = ""  # If set, the target rolls only where this key of the action says yes.
    stands: bool = False  # The roll serves for the rest of the round.


class CounterRule(NamedTuple):
    """A counter that everyone has, if their sheet has what its maximum is made of."""

    counter: Counter
    most: Formula


class Pool(NamedTuple):
    """Points besides health, such as sanity. The sheet has a field for them, and for the most."""

    name: str
    empty: str = ""  # The condition of one who has none left.


class ZoneRule(NamedTuple):
    """What a zone of this name does. The pack's condition of the name is what it gives inside."""

    hurts: str = ""  # A formula.
    kind: str = ""
    heals: str = ""
    remind: str = ""
    when: tuple[ZoneMoment, ...] = ("start",)
    gives: tuple[str, ...] = ()
    radius: Number = 0
    follows: bool = False  # It is on its source.
    only: str = ""  # Its source's `foes`, or `allies`.


class ReactionRule(NamedTuple):
    """One that everyone has whose sheet has its figures, unless a condition grants it."""

    name: str
    defence: Formula | None = None  # Added to the number that a hit had to reach.
    times: Number = 1  # What damage is multiplied by.
    less: Formula | None = None  # Taken off damage.
    needs: Formula | None = None  # Only those have it for whom this is above 0.
    actions: tuple[str, ...] = ()  # Those that it answers. With none, it answers any.
    effect: Effect = Effect()  # On whoever reacts, or on the attacker as its `target`.
