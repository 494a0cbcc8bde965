"""A game's rules as data: its sheet, tables, conditions and actions."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple

from attrs import Factory, frozen

from tracker.dice.notation import Dice
from tracker.model.areas import Template
from tracker.model.effects import Advantage, Condition, Modifier, Moment, Until
from tracker.model.encounter import Combatant
from tracker.model.scale import Scale
from tracker.packs.effects import CounterRule, Pool, ReactionRule, Trigger, ZoneRule
from tracker.packs.fields import Field
from tracker.packs.layout import Layout
from tracker.packs.roll_rule import RollRule
from tracker.packs.tables import Table
from tracker.text import Number, spelling_key

LOCATIONS = "locations"  # The sheet's field for what each part of the body has taken.
DYING = "dying"  # In any game, healing ends a condition of this name unless the pack says not.

# And these make their bearer helpless, unless the pack says not.
HELPLESS = ("incapacitated", "paralyzed", "paralysed", "petrified", "unconscious", "asleep")
KEYS_OF_EVERY_ACTION = ("rolls", "mod", "pin", "target")  # So a pack cannot declare these.
TargetKind = Literal["none", "one", "many", "themselves"]  # The last: each of those named does it.


class Initiative(NamedTuple):
    """How a game rolls for the order of turns."""

    dice: Dice
    add: tuple[str, ...] = ()  # The sheet fields that are added to the roll.
    each_round: bool = False
    stand_in: bool = False
    cards: bool = False  # Each is dealt a card, and the dice are not used.
    joker: str = ""  # The condition that a joker gives for the round.


class ConditionRule(NamedTuple):
    """What a pack says of a condition."""

    modifiers: tuple[Modifier, ...] = ()
    down: bool = False  # Out of the fight, so its turn is skipped.
    rolls: bool = False  # Keeps its turn even when down.
    until_healed: bool = False
    means: str = ""
    aliases: tuple[str, ...] = ()
    levels: bool = False  # Whether it has a level even where none is given.
    max_level: int = 0
    down_at: int = 0  # The level at which the bearer is out of the fight.
    edge: Advantage = ""
    edge_against: Advantage = ""
    resist: tuple[str, ...] = ()  # Kinds of damage; `immune` may also name conditions.
    immune: tuple[str, ...] = ()
    vulnerable: tuple[str, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    when: Moment = "start"  # For the damage, healing or reminder that the GM gives it.
    kind: str = ""  # Of that damage.
    helpless: bool = False  # The bearer lets go of all that it holds, and takes no reactions.
    loses_turn: bool = False  # Its turn starts and ends, with no stop.
    no_reactions: bool = False
    no_healing: bool = False
    max_hp: int = 0
    speed: str = ""
    until: tuple[Until, ...] = ()
    grants: tuple[str, ...] = ()  # Actions and reactions that only a bearer has.


@lru_cache(maxsize=256)
def _unlisted_condition(key: str) -> ConditionRule:
    return ConditionRule(until_healed=key == DYING, helpless=key in HELPLESS)


@frozen(repr=False)
class Action:
    """Something that a combatant can do, as its pack describes it under `[actions]`.

    The pack loader makes it, and it lives as long as its Pack. It holds no code: `procedure`
    names the code that resolves it.
    """

    name: str
    procedure: str
    label: str
    summary: str
    keys: Mapping[str, Field]  # What the GM may set, as `name=value`.
    stacks: Mapping[str, str]  # The stacks that the GM may add modifiers to, the main one first.
    outcomes: tuple[str, ...]  # The results that the GM may override.
    targets: TargetKind
    settings: Mapping[str, Any]  # For a general procedure, as the pack has them.
    rule: RollRule | None = None  # The same for `roll` and `area`, with their formulas read.
    helps: bool = False  # It is done for an ally, and not against a foe.
    reaction: bool = False  # Out of turn it is one, as a blow is and a check is not.
    is_an_area: bool = False  # It can be aimed on the map.
    area: Template | None = None  # Its shape, where that is not for the GM to say.


@frozen(repr=False)
class Pack:
    """The rules of one game, checked, and merged with those of any packs that it extends.

    `read_pack` makes it from TOML. It never changes: PackFiles keeps it until the tracker exits,
    or until the file is read afresh into a new Pack.
    """

    name: str
    base: str  # The pack at the root of those that it extends.
    title: str
    source: str
    sheet: Mapping[str, Field]
    options: Mapping[str, Any]
    conditions: Mapping[str, ConditionRule]
    tables: Mapping[str, Table]
    actions: Mapping[str, Action]
    initiative: Initiative
    scale: Scale
    health: str  # The field that holds hit points, if the game has them.
    gear: str  # The records that hold what a combatant fights with.
    summary: tuple[str, ...]  # The sheet fields that sum up a combatant.
    point: Number  # About what one point of a modifier is worth, in per cent.
    default_action: str
    kinds: tuple[str, ...]  # Of damage.
    qualities: tuple[str, ...]  # Of damage, such as `magical`.
    counters: tuple[CounterRule, ...]
    triggers: tuple[Trigger, ...]  # Those that everyone has.
    pools: Mapping[str, Pool]
    locations: str  # The roll table of the parts of a body, if there is one.
    wounds: str  # The condition whose level keeps the score, in a game without hit points.
    round_seconds: Number
    zones: Mapping[str, ZoneRule]
    reactions: Mapping[str, ReactionRule]
    layout: Layout = Factory(Layout)
    has_bundled_base: bool = True
    remarks: tuple[str, ...] = ()  # How its file was read, where that is not as it was written.
    doubts: tuple[str, ...] = ()  # Mistakes that do not keep the pack from being played.

    @cached_property
    def headline(self) -> tuple[str, ...]:
        """The fields that stand above any layout: health, pools, and those of the `summary`."""
        points = [name for name in (self.health, *self.pools) if name]
        names = (prefix + name for name in points for prefix in ("", "max_", "temp_"))
        return tuple(dict.fromkeys([*(x for x in names if x in self.sheet), *self.summary]))

    def condition_key(self, name: str) -> str:
        """The same for every spelling of a condition, unless this pack tells them apart."""
        if name.casefold() in self.conditions:
            return name.casefold()
        key = spelling_key(name)
        return self._conditions_by_spelling.get(key, key)

    @cached_property
    def _conditions_by_spelling(self) -> dict[str, str]:
        rules = list(self.conditions.items())[::-1]  # So that the first of two alike counts.
        aliases = {spelling_key(alias): own for own, rule in rules for alias in rule.aliases}
        return aliases | {spelling_key(own): own for own, _ in rules}

    def condition(self, name: str) -> ConditionRule:
        """The rule for a condition. One that the pack does not list has no modifiers."""
        if name not in self._rules_by_name:
            key = self.condition_key(name)
            self._rules_by_name[name] = self.conditions.get(key) or _unlisted_condition(key)
        return self._rules_by_name[name]

    @cached_property
    def _rules_by_name(self) -> dict[str, ConditionRule]:
        return {}

    def held(self, who: Combatant, name: str) -> Condition | None:
        """A condition that it has, under any spelling."""
        if not who.conditions:
            return None
        key = self.condition_key(name)
        return next((each for each in who.conditions if self.condition_key(each.name) == key), None)

    def level_of(self, who: Combatant, condition: str) -> int:
        held = self.held(who, condition)
        return max(held.level, 1) if held else 0

    def speed_of(self, held: Condition) -> str:
        """What it does to its bearer's speed. Empty where it does nothing."""
        return held.speed or self.condition(held.name).speed

    def granted_by(self, held: Condition) -> tuple[str, ...]:
        return held.grants or self.condition(held.name).grants

    def granted_to(self, who: Combatant) -> list[str]:
        """The names of what it can do by its conditions."""
        return list(dict.fromkeys(x for held in who.conditions for x in self.granted_by(held)))

    def conditions_that_grant(self, name: str) -> list[str]:
        return [condition for condition, rule in self.conditions.items() if name in rule.grants]

    def groups(self, action: str) -> list[Table]:
        """The groups of modifiers that belong to an action."""
        return [table for table in self.tables.values() if action in table.actions]

    def value(self, who: Combatant, name: str) -> Any:
        """A combatant's value for a field, as rules may use it, or else the default."""
        field = self.sheet.get(name)
        if field is None:
            return None
        value = field.usable(who.sheet.get(name))
        return field.default if value is None else value

    def answers_harm(self, who: Combatant, may_gain: Iterable[str] = ()) -> bool:
        """Whether a rule may look at how much harm it takes, also with conditions it `may_gain`."""
        if any(held.rules for held in who.conditions):
            return True
        rules = map(self.condition, (*(held.name for held in who.conditions), *may_gain))
        triggers = [*self.triggers, *(each for rule in rules for each in rule.triggers)]
        ongoing = (held.ongoing for held in who.conditions if held.ongoing)
        return any(x.when == "harm" for x in triggers) or any(x.when == "harm" for x in ongoing)

    def misfits(self, who: Combatant) -> Iterator[tuple[str, Field, object]]:
        """What its sheet holds that no rule can use: each with its title, and its declaration."""
        for name, value in who.sheet.items():
            if (field := self.sheet.get(name)) is None:
                continue
            if not field.fits(value):
                yield field.title, field, value
                continue
            for record in value if field.kind == "records" else ():
                for column in field.misfit_columns(record):
                    yield f"{record['name']} {column.title}", column, record[column.name]
