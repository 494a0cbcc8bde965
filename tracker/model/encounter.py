"""What an encounter is made of. Nothing here changes in place, the dicts included."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple

from attrs import Factory, evolve, frozen

from tracker.model.areas import Blast
from tracker.model.copies import with_fields
from tracker.model.effects import Condition, Modifier, Zone
from tracker.model.places import ZERO_POINT, Place, Point
from tracker.text import Number, key_of, spelling_key

Record = dict[str, Any]  # One item of a field such as `weapons`: its name and its columns.
PARTY = "party"
FOES = "foes"
SHOWN_AS = "shown_as"  # A free field of the sheet, so that the library keeps it as any other.
_PARTY_WORDS = (PARTY, "players", "pc", "pcs")

Reset = Literal["", "turn", "round", "short", "long"]


def is_party(side: str) -> bool:
    return side.casefold() in _PARTY_WORDS


@lru_cache(maxsize=256)
def side_key(side: str) -> str:
    """One spelling for a side: `Foes` is `foes`, and `PCs` is the party."""
    return PARTY if is_party(side) else side.casefold()


class Counter(NamedTuple):
    """Something that is spent, such as arrows or spell slots."""

    name: str
    now: int
    most: int
    reset: Reset = ""  # When it comes back: as its owner's turn starts, each round, or at a rest.
    recharge: int = 0  # If set, it comes back on this or more on a d6, as its owner's turn starts.
    spent_by: tuple[str, ...] = ()  # Weapons and actions, each use of which spends one.


class Reminder(NamedTuple):
    """Words for the GM, which stand for as long as one turn lasts."""

    round: int
    turn: int  # The id of whoever is acting.
    about: int
    text: str


class Cue(NamedTuple):
    """Words for the GM, prepared for the start of a round."""

    round: int
    text: str


class PastName(NamedTuple):
    """What a combatant was called before it was renamed, or as it left hidden or disguised."""

    who: int
    name: str


@frozen
class TrueForm:
    """What a combatant in another shape will be again."""

    sheet: dict[str, Any] = Factory(dict)
    lent_counters: tuple[str, ...] = ()  # The names of those that came with the shape.


@frozen
class SavedStack:
    """An action with the choices that were made for it, to be used again."""

    action: str
    targets: tuple[int, ...] = ()
    values: dict[str, str] = Factory(dict)
    own_lines: tuple[Modifier, ...] = ()
    overrides: dict[str, str] = Factory(dict)


@frozen
class Origin:
    """The library entry that a combatant came from, and what that held at the time."""

    name: str
    rules: str
    file: str = ""  # Within the library's folder. Empty where that is not known.
    bundled: bool = False  # It comes with the game, and has no file of the GM's.
    held: dict[str, Any] = Factory(dict)
    given: dict[str, Any] = Factory(dict)  # What its line, or its party, put on top.
    rolled: dict[str, int] = Factory(dict)  # What the entry's dice gave.


@frozen
class Combatant:
    """Someone in the fight, as they stand at one moment. Each change makes a new value.

    `add` and `import` make one. Its id stays the same for as long as the encounter lasts.
    """

    id: int
    name: str
    side: str = FOES
    initiative: Number | None = None
    tie: Number = 0
    precedence: int = 0
    # Where initiative is rolled each round: its place across the latest round's start.
    other_place: Place | None = None
    group: str = ""  # Those of one group share a turn.
    hidden: bool = False
    unrevealed: bool = False  # The fight has begun, and the players have yet to meet it.
    arrives: int = 0  # The round in which its wave comes. Until then it is hidden, and has no turn.
    delayed: bool = False
    marker: bool = False  # It has a turn, but is no creature: a lair, or a rising tide.
    owner: int | None = None  # Whose it is, for a lair. It comes, hides and goes with that one.
    placeholder: bool = False  # A blank sheet of `tracker resolve`, of which nothing is assumed.
    notes: str = ""
    position: Point | None = None
    facing: int = 0  # In eighths of a turn, clockwise from north.
    sheet: dict[str, Any] = Factory(dict)
    tallies: dict[str, int] = Factory(dict)  # Whatever a game counts, for this fight only.
    conditions: tuple[Condition, ...] = ()
    counters: tuple[Counter, ...] = ()  # Its own, and those of its pack's that it has spent from.
    last_stack: SavedStack | None = None
    origin: Origin | None = None
    own_name: str = ""  # Its `usual_name`, where a foe here had that name.
    joined_as: int | None = None  # Takes the place of its id in `seniority`, after a correction.
    turn_started: int = 0  # The latest round in which its turn has started.
    turn_ended: int = 0
    acted_in: int = 0  # The latest round in which it has acted as one of several.
    summoned: bool = False  # It stays for as long as a condition `keeps` it here.
    true_form: TrueForm | None = None  # While its sheet is that of another shape.

    @property
    def place(self) -> Place:
        return Place(self.initiative, self.tie, self.precedence)

    @property
    def in_party(self) -> bool:
        return is_party(self.side)

    @property
    def usual_name(self) -> str:
        """What it is called outside this fight."""
        return self.own_name or self.name

    @property
    def shown_as(self) -> str:
        """Its disguise, if it has one."""
        return " ".join(str(self.sheet.get(SHOWN_AS) or "").split())

    @property
    def has_fled(self) -> bool:
        return bool(self.conditions) and any(held.absent for held in self.conditions)

    @property
    def is_away(self) -> bool:
        return bool(self.arrives) or self.has_fled

    @property
    def conditions_that_count(self) -> Sequence[Condition]:
        """Of the same effect from several sources, only the strongest does."""
        if len(self.conditions) < 2:
            return self.conditions
        doubled = {held.name for held in self.conditions if held.source or held.zone}
        strongest = {held.name: held for held in sorted(self.conditions, key=_might)}
        return [x for x in self.conditions if x.name not in doubled or x is strongest[x.name]]

    def is_done_early(self, round_number: int) -> bool:
        """Whether it has acted in this round as one of several, and its turn is yet to end."""
        return self.turn_ended < self.acted_in == round_number

    @property
    def as_itself(self) -> "Combatant":
        """Without any shape that it is in."""
        if (form := self.true_form) is None:
            return self
        return evolve(
            self,
            sheet=form.sheet,
            counters=tuple(each for each in self.counters if each.name not in form.lent_counters),
            conditions=tuple(held for held in self.conditions if held.keeps != "shape"),
            true_form=None,
        )

    @property
    def seniority(self) -> int:
        """Lower for one who joined earlier."""
        return self.joined_as or self.id

    def placed(self, place: Place) -> "Combatant":
        return evolve(self, initiative=place.initiative, tie=place.tie, precedence=place.precedence)

    def shares_turn(self, other: "Combatant") -> bool:
        return self.id == other.id or (bool(self.group) and self.group == other.group)

    def allied(self, other: "Combatant") -> bool:
        return self.side == other.side or side_key(self.side) == side_key(other.side)

    def has(self, condition: str) -> bool:
        if not self.conditions:
            return False
        return spelling_key(condition) in [spelling_key(held.name) for held in self.conditions]

    def counter(self, name: str) -> Counter | None:
        """One that it holds, under any spelling."""
        return next((each for each in self.counters if key_of(each.name) == key_of(name)), None)

    def has_lost(self, item: str) -> bool:
        lost = (held.lost_item.casefold() for held in self.conditions if held.lost_item)
        return item.casefold() in lost


class Lapsed(NamedTuple):
    """A condition or a zone that ran out, kept so that going back a turn can restore it."""

    id: int
    bearer: int  # 0 for a zone.
    condition: Condition
    place: Place | None = None
    zone: Zone | None = None
    bearer_was: Combatant | None = None  # Where it kept a summons, or a shape.


@frozen
class Fuse:
    """Something that goes off by itself at the end of a round."""

    id: int
    name: str
    round: int
    action: str  # The `pack.action` that resolves it.
    owner: int | None = None  # While this combatant is hidden, so is the fuse.
    position: Point = ZERO_POINT
    on_map: bool = False  # If not, `position` means something only to the fuse's own game.
    radius: Number = 0  # Of its blast, on the map.
    data: dict[str, Any] = Factory(dict)  # Whatever else that game needs.


@frozen
class Encounter:
    """The whole state of a fight at one moment.

    A resolution makes the next one from it, and the session holds the latest.
    """

    title: str
    rules: str
    base: str = ""  # The bundled pack under a house pack, for a machine that lacks the latter.
    round: int = 0  # 0 until the fight starts.
    turn: int | None = None  # The id of whoever is acting.
    latest_round: int = 0  # Going back does not lower it, so no round's end is played twice.
    over: bool = False
    ended_at: Place | None = None  # Where the turn was as the fight ended. Timers stop there.
    demo: bool = False  # A demo never writes to the library by itself.
    party_from: str = ""  # The title of the fight that the party has come from, if any.
    next_id: int = 1
    left_hidden: tuple[int, ...] = ()  # Those who left while the players did not know of them.
    left_disguised: dict[str, str] = Factory(dict)  # What each who left so was shown as, by name.
    past_names: tuple[PastName, ...] = ()  # So that no title or marker gives one of them away.
    copy_numbers: dict[str, int] = Factory(dict)  # The highest given to each name's copies.
    scene: dict[str, str] = Factory(dict)  # The option that is pinned, for each group.
    scene_lines: tuple[Modifier, ...] = ()
    saved_stacks: dict[str, SavedStack] = Factory(dict)
    ranges: dict[str, str] = Factory(dict)  # The last that was given between each two combatants.
    reminders: tuple[Reminder, ...] = ()  # Earlier ones stay a while, for going back.
    cues: tuple[Cue, ...] = ()  # In the order of their rounds.
    deck: str = ""  # For initiative: the cards that are left, by name. Empty for a whole deck.
    tallies: dict[str, int] = Factory(dict)  # Whatever a game counts for the whole fight.
    combatants: tuple[Combatant, ...] = ()  # Always in turn order.
    fuses: tuple[Fuse, ...] = ()
    zones: tuple[Zone, ...] = ()
    blast: Blast | None = None  # The latest of this turn.
    lapsed: tuple[Lapsed, ...] = ()

    @cached_property
    def by_id(self) -> dict[int, Combatant]:
        return {combatant.id: combatant for combatant in self.combatants}

    @property
    def acting(self) -> Combatant | None:
        return None if self.turn is None else self.by_id.get(self.turn)

    @property
    def party(self) -> list[Combatant]:
        """In the order that they joined, which initiative does not disturb. Not their summons."""
        members = (who for who in self.combatants if who.in_party and not who.summoned)
        return sorted(members, key=lambda who: who.seniority)

    @property
    def creatures(self) -> list[Combatant]:
        """Neither markers, nor those who have yet to arrive."""
        return [who for who in self.combatants if not (who.marker or who.arrives)]

    def sides(self) -> dict[str, list[Combatant]]:
        """Everyone by side, under the spelling that its first member has."""
        by_key: dict[str, list[Combatant]] = {}
        for who in self.creatures:
            by_key.setdefault(side_key(who.side), []).append(who)
        return {members[0].side: members for members in by_key.values()}

    def put(self, *combatants: Combatant) -> "Encounter":
        """With these added, or in place of their older selves."""
        known = self.by_id
        merged = known | {combatant.id: combatant for combatant in combatants}
        if all(x.id in known and _turn_order(x) == _turn_order(known[x.id]) for x in combatants):
            changed = with_fields(self, combatants=tuple(merged.values()))
            object.__setattr__(changed, "by_id", merged)  # Or each of many blows would index anew.
            return changed
        return with_fields(self, combatants=in_order(merged.values()))

    def owned_by(self, owner: Combatant) -> list[Combatant]:
        return [who for who in self.combatants if who.owner == owner.id]

    @property
    def standing_reminders(self) -> list[Reminder]:
        """Those of the present turn."""
        turns = {mate.id for mate in self.mates(self.acting)} if self.acting else {0}
        of_this_turn = (r for r in self.reminders if r.round == self.round and r.turn in turns)
        return [each for each in of_this_turn if each.about in self.by_id]

    def mates(self, combatant: Combatant) -> list[Combatant]:
        """All who share this combatant's turn, itself included."""
        if not combatant.group:
            return [self.by_id[combatant.id]]
        return [other for other in self.combatants if other.group == combatant.group]


def in_order(combatants: Iterable[Combatant]) -> tuple[Combatant, ...]:
    return tuple(sorted(combatants, key=_turn_order))


def _turn_order(who: Combatant) -> tuple[int, bool, Number, Number, str, int]:
    # `Place.rank`, written out: this runs for every combatant at every change.
    unrolled, initiative = who.initiative is None, who.initiative or 0
    return who.precedence, unrolled, -initiative, who.tie, who.group, who.joined_as or who.id


def _might(held: Condition) -> tuple[int, int]:
    return held.strength, len(held.modifiers)
