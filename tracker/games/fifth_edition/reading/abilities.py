"""What one entry of a stat block, or one spell, comes to once its text has been read."""

from typing import Literal, NamedTuple

from tracker.engine.facade import Dice, Modifier

SCORES = ("str", "dex", "con", "int", "wis", "cha")
LONGEST_TIMER = 100  # Rounds. What lasts longer outlasts any fight, and gets no timer.

# Whose next turn ends a condition, and at which edge of it.
Until = Literal["", "own start", "own end", "source start", "source end"]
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
    until: Until = ""
    note: str = ""
    repeats: bool = False  # The save against it is made again as each of the bearer's turns ends.
    modifiers: tuple[Modifier, ...] = ()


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

    @property
    def does_something(self) -> bool:
        effects = (self.attack, self.save, self.inflicted, self.damage, self.healing)
        return any(effects) or bool(self.routines)

    @property
    def automation(self) -> Automation:
        if not self.does_something:
            return "text"
        return "partly" if self.unread else "automatic"
