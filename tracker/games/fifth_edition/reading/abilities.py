"""What one entry of a stat block, or one spell, comes to once its text has been read."""

from typing import Literal, NamedTuple

from tracker.engine.facade import Dice, Modifier, Ongoing, Until, ZoneMoment

SCORES = ("str", "dex", "con", "int", "wis", "cha")
ROUNDS_IN = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}

# Whose next turn ends a condition, and at which edge of it.
TurnEdge = Literal["", "own start", "own end", "source start", "source end"]
# How the attacks of a multiattack depend on each other.
Tie = Literal["", "each follows a hit", "different targets"]
Automation = Literal["automatic", "partly", "text"]


class Damage(NamedTuple):
    dice: Dice
    kind: str = ""


class PlannedCondition(NamedTuple):
    """A condition that is about to be given."""

    name: str
    rounds: int = 0
    until: TurnEdge = ""
    note: str = ""
    repeats: bool = False  # The save against it is made again as each of the bearer's turns ends.
    modifiers: tuple[Modifier, ...] = ()
    ends_at: tuple[Until, ...] = ()
    part_of: str = ""  # Another of those that are given, or the zone, with which it ends.
    ongoing: Ongoing | None = None
    grants: tuple[str, ...] = ()
    secret: bool = False
    worsens_to: str = ""  # If the save is failed again.
    at_most: int | None = None  # It is only for a save that has come to no more.


class PlannedZone(NamedTuple):
    """Where an ability's save or damage goes on."""

    when: tuple[ZoneMoment, ...]
    radius: int = 0
    follows: bool = False
    spares_allies: bool = False
    speed: str = ""
    strikes_at_once: bool = False  # Also as it appears.
    needs_its_wits: bool = False  # It does nothing while its source is incapacitated.


class Drain(NamedTuple):
    """The target's maximum falls by the damage that it has taken."""

    kind: str = ""  # Of that damage, if only one kind counts.
    until_a_long_rest: bool = False
    heals: bool = False  # Whoever drains regains as much.


class Save(NamedTuple):
    """A saving throw, and what comes of failing it."""

    score: str
    needs: int
    damage: tuple[Damage, ...] = ()
    half: bool = False  # Of the damage, on a success.
    inflicted: tuple[PlannedCondition, ...] = ()
    only_once: bool = False  # Whoever has faced it is immune afterwards.
    is_magic: bool = False
    is_spell: bool = False
    immune_if_saved: bool = False
    immune_to_its_like: bool = False  # To the same from others, unless their DC is higher.
    push: int = 0  # Feet away from the source. Below 0, toward it.


class Attack(NamedTuple):
    bonus: int
    damage: tuple[Damage, ...]
    melee: bool = True
    is_spell: bool = False
    other_damage: tuple[Damage, ...] = ()
    other_when: str = ""  # Such as `used with two hands`.


class Ability(NamedTuple):
    """With an attack, the save and the inflicted conditions are what follows a hit."""

    name: str
    text: str = ""
    attack: Attack | None = None
    proviso: str = ""  # What the target must be, for anything to follow the hit.
    save: Save | None = None
    inflicted: tuple[PlannedCondition, ...] = ()  # Those that allow no save.
    damage: tuple[Damage, ...] = ()  # That needs neither a hit nor a save.
    healing: Dice | None = None
    times: int = 1  # As for a spell's darts or rays.
    routines: tuple[tuple[str, ...], ...] = ()  # A multiattack's choices, as names of actions.
    tie: Tie = ""
    unread: str = ""  # The part of its text that is for the GM to apply.
    helps: bool = False
    counter: str = ""
    cost: int = 1
    is_legendary: bool = False
    concentration: int = 0  # The most rounds for which it is held.
    is_spell: bool = False
    slot: int = 0  # The level at which a spell is cast, if it takes a slot.
    is_under_way: bool = False  # A spell that was cast earlier, and does its harm again.
    zone: PlannedZone | None = None
    again: bool = False  # While it is held, it can be used again without a slot.
    on_itself: tuple[PlannedCondition, ...] = ()
    drain: Drain | None = None
    at_zero: tuple[PlannedCondition, ...] = ()  # For one whom it drops, who is then stable.
    may_grapple: tuple[PlannedCondition, ...] = ()  # In the place of its damage.
    cures: tuple[str, ...] = ()  # Conditions, by how their names begin.
    check: str = ""  # A skill that it rolls.
    parry: int = 0  # As a reaction, added to its armour class against one melee attack.
    burns: tuple[Damage, ...] = ()  # As a trait, for whoever hits it from within 5 feet.
    retches: tuple[int, int] | None = None  # At so much damage from inside, against this DC.

    @property
    def does_something(self) -> bool:
        effects = (self.attack, self.save, self.inflicted, self.damage, self.healing)
        return any(effects) or any((self.routines, self.on_itself, self.check, self.parry))

    @property
    def automation(self) -> Automation:
        if not self.does_something:
            return "text"
        return "partly" if self.unread else "automatic"
