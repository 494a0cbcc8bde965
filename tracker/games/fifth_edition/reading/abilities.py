"""What one entry of a stat block, or one spell, comes to once its text has been read."""

from enum import StrEnum
from typing import Literal, NamedTuple

from tracker.engine.facade import Condition, Coverage, Dice, Modifier, Ongoing, Until, ZoneMoment

SCORES = ("str", "dex", "con", "int", "wis", "cha")
BESIDE = 5  # Feet.
ROUNDS_IN = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}

# Whose next turn ends a condition, and at which edge of it.
TurnEdge = Literal["", "own start", "own end", "source start", "source end", "this turn"]
# How the attacks of a multiattack depend on each other.
Tie = Literal["", "each follows a hit", "different targets"]
Automation = Literal["automatic", "partly", "text"]


class Mechanic(StrEnum):
    """What a spell or a feature does beyond dice and conditions, as its row's `does` words it."""

    # Each of these has a procedure of its own.
    BY_HIT_POINTS = "goes by hit points"
    COUNTERS = "counters a spell"
    DISPELS = "dispels"
    ESCAPES = "escapes"
    HIDES = "hides"
    RANDOM_OPTION = "rolls for its option"
    SHAPES = "lends a shape"
    SUMMONS = "summons"
    # These change a roll, or follow it.
    AS_STRONG = "keeps to its target's challenge"
    BARE_HANDED = "strikes unarmed"
    DAMAGE_ALL_THE_SAME = "hurts despite the save"
    DRAINS = "lowers the maximum"
    DUST = "kills at 0"
    ENDS_THE_SPELL = "ends the spell"
    FOR_EACH_SQUARE = "hurts for each square"
    FROM_ITS_COUNTER = "heals from its counter"
    HAS_ITS_CASTER_INSIDE = "has its caster inside"
    HALF_ON_A_MISS = "half on a miss"
    LEAVES_ONE = "leaves 1 hit point"
    LEECHES = "heals its caster by half"
    REVIVES = "revives"
    SHARES_OUT = "shares out its healing"
    SPARES_THE_SAVED = "spares one who has saved"
    TESTS_CONCENTRATION = "tests concentration"
    WAKES = "wakes"
    # Of features.
    EXTRA_ATTACK = "attacks again"
    SNEAKS = "needs an opening"
    SPENDS_A_SLOT = "spends a slot"
    CUTS = "cuts a roll"
    DEFLECTS = "deflects a missile"
    HALVES = "halves a hit"
    REROLLS = "rerolls a save"


class Takes(StrEnum):
    """What using it takes."""

    ACTION = "action"
    BONUS_ACTION = "bonus action"
    REACTION = "reaction"
    NOTHING = "nothing"
    A_HIT = "a hit"  # It is added to one.
    ALWAYS = "always"  # It holds all the time.


class Fitness(NamedTuple):
    """Whom something can affect, in the words of `creature_kinds.py`."""

    only: tuple[str, ...] = ()  # Any one of these will do.
    spares: tuple[str, ...] = ()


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
    changes: Condition = Condition("")  # All else that it does, such as its `rules`.
    fitness: Fitness = Fitness()
    if_saved: bool = False  # It is for one who makes the save, and not for one who fails.


class PlannedZone(NamedTuple):
    """Where an ability's save or damage goes on."""

    when: tuple[ZoneMoment, ...]
    radius: int = 0
    follows: bool = False
    spares_allies: bool = False
    strikes_at_once: bool = False  # Also as it appears.
    needs_its_wits: bool = False  # It does nothing while its source is incapacitated.
    inside: Condition = Condition("")  # What it does to whoever is in it.
    gives: tuple[str, ...] = ()
    spares_foes: bool = False
    most_damage: int = 0  # It ends once it has dealt so much.


class Drain(NamedTuple):
    """The target's maximum falls by the damage that it has taken."""

    kind: str = ""  # Of that damage, if only one kind counts.
    until_a_long_rest: bool = False
    heals: bool = False  # Whoever drains regains as much.


class Contest(NamedTuple):
    """A check that has to beat its target's, or to reach a DC."""

    skill: str = ""
    bonus: int = 0  # Where it is no skill of the actor's.
    resisted_by: tuple[str, ...] = ()  # The target takes the best of these.
    needs: int = 0


class Creatures(NamedTuple):
    """What is summoned, or whose shape is lent."""

    must_be: tuple[str, ...] = ()  # All of these.
    named: str = ""  # Where there is no choice.
    each_takes: int = 0  # Of the `most`. With none, how many come goes by their challenge.
    most: int = 1
    keeps: tuple[str, ...] = ()  # Fields of the wearer's own sheet.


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
    eased_by_a_fight: bool = False  # One who is being fought has advantage.
    most_damage_to: tuple[str, ...] = ()  # Kinds of creature.
    spares_the_willing: bool = False  # An ally makes no save.


class Attack(NamedTuple):
    bonus: int
    damage: tuple[Damage, ...]
    melee: bool = True
    is_spell: bool = False
    other_damage: tuple[Damage, ...] = ()
    other_when: str = ""  # Such as `used with two hands`.
    lacks: tuple[str, ...] = ()  # For a weapon: the `bonus` or `damage` that the sheet leaves out.
    reach: int | None = BESIDE  # In melee. None where it is not struck from where its maker stands.
    ranges: tuple[int, ...] = ()  # Its normal and its long range, where it is shot or thrown.


class Ability(NamedTuple):
    """Anything that a creature can use: an entry of its stat block, a weapon, a spell or a feature.

    `prose.read` makes one from a stat block's text, and `row_abilities.read` from a row. It is
    never saved: it is read from the sheet, and cached. `procedures.use` plays it by which of its
    fields are filled. With an attack, the save and the inflicted conditions are what follows a hit.
    """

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

    coverage: Coverage | None = None  # For an area.
    range: int = 0  # In feet, for what is neither that nor an attack. 0 where none is known.
    # The rest is only for a spell or a feature, which is read from a row.
    does: tuple[Mechanic, ...] = ()
    takes: Takes = Takes.ACTION
    is_a_feature: bool = False
    is_for_itself: bool = False
    fitness: Fitness = Fitness()
    most_targets: int = 0
    harder_on: tuple[str, ...] = ()  # Kinds of creature, against whom the d20 favours the actor.
    options: tuple[str, ...] = ()
    rays: tuple["Ability", ...] = ()  # Its options, where a die picks one for each target.
    rounds: int = 0  # For how long its zone, summons or shape lasts.
    temporary: Dice | None = None  # Hit points.
    ends_one: tuple[str, ...] = ()  # As `cures`, but only the first that its target has.
    contest: Contest | None = None
    creatures: Creatures = Creatures()
    as_a_zone: "Ability | None" = None  # What its zone does, once it is there.
    changes: Condition = Condition("")  # What its shape brings, besides a stat block.
    with_attacks: tuple[str, ...] = ()  # What an attack has to be, for it to be added to a hit.
    restores: str = ""  # A counter of its target's, which gets one back.
    says: str = ""  # For the log, where there is nothing to apply.
    push: int = 0  # Where there is no save.
    wants: frozenset[str] = frozenset()  # The figures that it uses, and that were not known.

    @property
    def conditions_given(self) -> tuple[PlannedCondition, ...]:
        """To its target: by its save if it has one, or else without."""
        return (self.save or self).inflicted

    @property
    def does_something(self) -> bool:
        effects = (self.attack, self.save, self.inflicted, self.damage, self.healing)
        others = (self.routines, self.on_itself, self.check, self.parry, self.zone, self.again)
        of_a_row = (self.does, self.temporary, self.cures, self.ends_one, self.contest)
        return any(effects) or any(others) or any(of_a_row) or bool(self.restores)

    @property
    def automation(self) -> Automation:
        if not self.does_something:
            return "text"
        return "partly" if self.unread else "automatic"
