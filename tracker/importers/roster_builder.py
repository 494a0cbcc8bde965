"""Collecting the creatures, faults and notes that a reader finds in one file."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from tracker import limits
from tracker.engine.effects.kinds import GUARDS
from tracker.errors import Refused, quoted
from tracker.importers import size_limits
from tracker.importers.cells import clean, is_blank, is_dice, read_cell, read_dice, read_free
from tracker.importers.headings import HeadingMatcher, Target
from tracker.importers.size_limits import clipped
from tracker.model import counters
from tracker.model.encounter import Counter
from tracker.packs.fields import Field
from tracker.storage.saves.savefile import PackNamed
from tracker.text import read_name

Creature = dict[str, Any]
# Each line, with all that it is about. A dict with None for its values serves as an ordered set.
Notes = dict[str, dict[str, None]]
_VALUES_IN_A_RECORD = 10  # Roughly, for the limit on a file's values.


class NoCreatures(Refused):
    """The file is of no known format, or holds something else. In a folder it is passed over."""


class GivenValue(NamedTuple):
    """One value of a creature, with the heading or key that the file gives it."""

    heading: str
    value: object
    # A lenient value that does not suit the sheet's field becomes a free field and is not
    # refused: another game's Strength is not a mistake in the file.
    lenient: bool = False
    target: Target | None = None  # Set by a reader that has matched the heading already.


IN_THE_PARTY = GivenValue("side", "party")


def within(left: int, most: int) -> int:
    """What is left of something, kept from 0 to its maximum. A file may say otherwise."""
    return max(min(left, most), 0)


def counter_value(counter: Counter) -> GivenValue:
    key = f"{counters.FIELD}.{counter.name}"
    field = Field(key, kind="text")
    return GivenValue(counter.name, counters.spelt(counter), target=Target(key, field))


def lenient_values(facts: Mapping[str, object]) -> list[GivenValue]:
    return [GivenValue(heading, value, lenient=True) for heading, value in facts.items()]


class _PartialCreature:
    """One creature while `RosterBuilder.build` reads its values."""

    def __init__(self, creature: Creature) -> None:
        self.creature = creature
        self.implied: dict[str, Any] = {}  # Used only for the keys that no given value fills.
        self._heading_of: dict[str, str] = {}

    def put(self, key: str, value: object, heading: str) -> None:
        if key not in self.creature:
            self.creature[key] = value
            self._heading_of[key] = heading
        elif key == "notes":
            self.creature[key] += f"\n{value}"
        elif self.creature[key] != value:
            raise Refused(
                f"{quoted(value)} disagrees with {quoted(self.creature[key])} under "
                f"{quoted(self._heading_of[key])}, and both are {key}: remove or rename one"
            )


class RosterBuilder:
    """Turns the values that a reader finds into creatures, and collects faults and notes.

    One is made for each reading of a file, or of pasted text. In its methods, `where` is a place in
    that file as messages name it, such as `line 4`.
    """

    def __init__(
        self,
        fields: Iterable[Field],
        find_known: Callable[[str], Mapping[str, Any] | None],
        init_is_result: bool,
        path: Path | None = None,
        pack_named: PackNamed | None = None,
    ) -> None:
        self.path, self.pack_named = path, pack_named
        self.headings = HeadingMatcher(fields, init_is_result)
        self.find_known = find_known
        self.decimal_mark = ""  # Empty unless the file shows which mark it uses.
        self.creatures: list[Creature] = []
        self.faults: list[str] = []
        self.left_out: list[str] = []  # The first fault of each creature that has any.
        self._open_blocks = 0  # Of `collecting_faults`.
        self._notes: Notes = {}
        self._free_keys: dict[str, None] = {}
        self._value_count = 0
        self.holds_stat_blocks = False  # Which this sheet could keep only as text.
        self.written_for = ""  # The game, if the file shows it.
        columns = (column for field in self.headings.fields for column in field.columns)
        self.kinds_of_damage = next((each.choices for each in columns if each.of_damage), ())

    def note(self, line: str, *about: object) -> None:
        """Add a note. A repeated `line` is shown once, followed by all that it is `about`."""
        subjects = (str(each)[: limits.NAME] for each in about)
        self._notes.setdefault(line, {}).update(dict.fromkeys(subjects))

    def notes(self) -> Notes:
        return self._notes | ({"kept as fields": self._free_keys} if self._free_keys else {})

    def add_fault(self, where: str, why: object) -> None:
        if isinstance(why, size_limits.TooLarge):
            raise why
        self.faults.append(f"{where}: {why}")
        if not self._open_blocks:
            self.left_out.append(self.faults[-1])
        size_limits.check_roster(len(self.left_out))

    @contextmanager
    def collecting_faults(self, where: str) -> Iterator[None]:
        """Record a refusal inside the block as one fault, and go on after the block.

        A creature that is added in a block with any fault does not stay.
        """
        faults_before, creatures_before = len(self.faults), len(self.creatures)
        self._open_blocks += 1
        try:
            yield
        except Refused as why:
            self.add_fault(where, why)
        finally:
            self._open_blocks -= 1
        if len(self.faults) > faults_before:
            del self.creatures[creatures_before:]
            if not self._open_blocks:
                self.left_out.append(self.faults[faults_before])

    def add(
        self, where: str, name: object, values: Iterable[GivenValue], base: Creature | None = None
    ) -> None:
        """Build a creature and put it in the roster, unless it has a fault."""
        with self.collecting_faults(where):
            self.put(self.build(where, name, values, base))

    def put(self, creature: Creature) -> None:
        size_limits.check_roster(len(self.creatures) + 1)
        # Many creatures may inherit from one large one, so the file's size does not bound this.
        for value in creature.values():
            self._value_count += _VALUES_IN_A_RECORD * len(value) if isinstance(value, list) else 1
        size_limits.check_values(self._value_count)
        if creature.get("count") == 0:
            self.note("left out, with a count of 0", creature["name"])
        else:
            self.creatures.append(creature)

    def build(
        self, where: str, name: object, values: Iterable[GivenValue], base: Creature | None = None
    ) -> Creature:
        """A creature from the given values, which override those of `base`."""
        creature: Creature = {"name": ""}
        with self.collecting_faults(where):
            if isinstance(name, list | dict):
                raise Refused(f"{quoted(name)} is not a name")
            if name is None or not clean(str(name)):
                raise Refused("there is no name")
            creature["name"] = read_name(clean(str(name)))
            where += f" ({creature['name']})"
        partial, most_faults = _PartialCreature(creature), len(self.faults) + limits.IMPORT_FAULTS
        with self.collecting_faults(where):
            for given in values:
                try:
                    self._read_given(partial, given)
                except Refused as why:
                    self.add_fault(f"{where}, {clipped(given.heading)}", why)
                size_limits.check_fields(len(creature))
                if len(self.faults) >= most_faults:
                    break
        for given in lenient_values(partial.implied):
            if self.headings.target(given.heading).key not in creature:
                self._read_given(partial, given)
        return self._completed(creature, base or {})

    def _completed(self, creature: Creature, base: Creature) -> Creature:
        """Add what it inherits, and hit points if it has only their maximum or their dice."""
        inherited = {key: value for key, value in base.items() if key not in creature}
        hp_field = self.headings.target("hp").field
        for field in self.headings.fields:
            max_key = f"max_{field.name}"
            if field.rolled and field.name in creature:
                inherited.pop(max_key, None)
            elif field.rolled and field.fits(creature.get(max_key)):
                creature[field.name] = creature[max_key]
            elif field.rolled and field is hp_field and is_dice(creature.get("hit_dice")):
                creature[field.name] = read_dice(creature["hit_dice"])
        return creature | inherited

    def _read_given(self, partial: _PartialCreature, given: GivenValue) -> None:
        target = given.target or self.headings.target(given.heading)
        field = target.field
        raw = clean(given.value) if isinstance(given.value, str) else given.value
        if is_blank(raw) and not (field and raw in field.choices):
            return
        if target.remark and not given.target:
            self.note(f"{given.heading} → {target.key} ({target.remark})")
        if field is None:
            self._keep_as_free_field(partial, target.key, raw, given.heading)
            return
        try:
            cell = read_cell(field, raw, self.decimal_mark)
        except Refused:
            if str(raw).casefold() == "none":
                return
            if not given.lenient:
                raise
            key = self.headings.free_key(field.name)
            self._keep_as_free_field(partial, key, raw, given.heading)
        else:
            partial.implied.update(cell.implied)
            partial.put(target.key, cell.value, given.heading)

    def _keep_as_free_field(
        self, partial: _PartialCreature, key: str, raw: object, heading: str
    ) -> None:
        value = read_free(raw, self.decimal_mark)
        if not (key in GUARDS and self.kinds_of_damage):  # The rules read those.
            self._free_keys[key] = None
        partial.put(key, value, heading)
