"""The creatures that a note can name: its own stat blocks, and then the library's."""

from copy import deepcopy
from typing import NamedTuple

from attrs import define

from tracker import limits
from tracker.errors import Refused, quoted
from tracker.importers import size_limits
from tracker.importers.d20 import placing
from tracker.importers.formats.obsidian import inheritance
from tracker.importers.formats.obsidian.links import name_in
from tracker.importers.formats.obsidian.statblock import monster_of
from tracker.importers.json_values import JsonObject, as_list, first_value
from tracker.importers.roster_builder import Creature, RosterBuilder
from tracker.importers.size_limits import clipped
from tracker.text import key_of

NO_FIGURES = "no figures in the note or the library"


class _Inherited(NamedTuple):
    """A stat block with all that it inherits."""

    block: JsonObject
    known: Creature  # What comes from the library. Often empty.


@define(eq=False)
class Statblock:
    """One stat block of a note. `note.read` makes it, and `Bestiary.build` gives it a creature."""

    line: int
    name: str
    block: JsonObject | None  # None if its YAML could not be read.
    aliases: tuple[str, ...] = ()  # The other names of its note.
    whole: _Inherited | None = None
    creature: Creature | None = None  # Stays None if it has a fault.

    @property
    def where(self) -> str:
        return f"line {self.line} ({clipped(self.name)})" if self.name else f"line {self.line}"


class Bestiary:
    """Builds the stat blocks of one note, and finds creatures by name while that note is read."""

    def __init__(self, statblocks: list[Statblock], builder: RosterBuilder) -> None:
        self.statblocks = statblocks
        self.builder = builder
        self._by_name: dict[str, Statblock] = {}
        for statblock in statblocks:
            self._by_name.setdefault(key_of(statblock.name), statblock)
        for statblock in statblocks:
            for alias in statblock.aliases:
                self._by_name.setdefault(key_of(alias), statblock)
        self._ambiguous_names: set[str] = set()
        self._used_names: set[str] = set()
        self._size = 0

    def build(self) -> None:
        for statblock in self.statblocks:
            if statblock.block is not None:
                with self.builder.collecting_faults(statblock.where):
                    statblock.creature = self._creature(statblock)
            if statblock.creature != self._by_name[key_of(statblock.name)].creature:
                self._ambiguous_names.add(key_of(statblock.name))

    def has(self, name: str) -> bool:
        return key_of(name) in self._by_name or self.builder.find_known(name) is not None

    def has_fault(self, name: str) -> bool:
        """Whether the note's stat block of that name is already among the faults."""
        statblock = self._by_name.get(key_of(name)) if name else None
        return statblock is not None and statblock.creature is None

    def find(self, name: str) -> Creature | None:
        """A copy of the creature of that name."""
        if not name or key_of(name) not in self._by_name:
            return self._from_library(name)
        statblock = self._by_name[key_of(name)]
        self._used_names.add(key_of(statblock.name))
        self._check_unambiguous(name)
        return statblock.creature and _copy(statblock.creature)

    def unused_names(self) -> list[str]:
        sound = (item.name for item in self.statblocks if item.creature)
        return [name for name in sound if key_of(name) not in self._used_names]

    def _creature(self, statblock: Statblock) -> Creature | None:
        whole = self._whole(statblock, heirs=())
        faults_before = len(self.builder.faults)
        monster = monster_of(statblock.name, whole.block, self.builder)
        given_values = placing.given_values(monster, self.builder)
        known = deepcopy(whole.known)
        creature = self.builder.build(f"line {statblock.line}", statblock.name, given_values, known)
        inheritance.keep_known_paragraphs(creature, known)
        return creature if len(self.builder.faults) == faults_before else None

    def _whole(self, statblock: Statblock, heirs: tuple[Statblock, ...]) -> _Inherited:
        """`heirs` are the stat blocks that wait for this one."""
        if statblock.whole:
            return statblock.whole
        if statblock.block is None:
            raise Refused(f"the statblock of {quoted(statblock.name)} has a fault")
        if len(heirs) > limits.NESTING:
            raise Refused(f"statblocks extend each other more than {limits.NESTING} deep")
        block: JsonObject = {}
        known: Creature = {}
        for source in _sources(statblock.block):
            parent = self._parent(source, (*heirs, statblock))
            block = inheritance.merged(block, parent.block)
            known = known | parent.known
            self._count(_Inherited(block, known))
        if known:
            inheritance.remove_from_known(known, statblock.block, self.builder)
        statblock.whole = _Inherited(inheritance.merged(block, statblock.block), known)
        return statblock.whole

    def _parent(self, name: str, heirs: tuple[Statblock, ...]) -> _Inherited:
        """A stat block may have its parent's name, and then the parent is the library's."""
        first = self._by_name.get(key_of(name), heirs[-1])
        if first is not heirs[-1]:
            if first in heirs:
                raise Refused(f"{quoted(name)} extends itself")
            self._check_unambiguous(name)
            return self._whole(first, heirs)
        known = self._from_library(name)
        if known is None:
            self.builder.note(NO_FIGURES, name)
        return _Inherited({}, known or {})

    def _count(self, inherited: _Inherited) -> None:
        """Many stat blocks may extend one large one, so the file's size does not bound the work."""
        self._size += len(str(inherited))
        if self._size > 2 * limits.PROSE:
            raise size_limits.TooLarge("too large once its statblocks' parents are written out")

    def _check_unambiguous(self, name: str) -> None:
        if key_of(name) in self._ambiguous_names:
            raise Refused(f"two statblocks are called {quoted(name)}, and they differ")

    def _from_library(self, name: str) -> Creature | None:
        found = self.builder.find_known(name) if name else None
        return None if found is None else _copy(dict(found))


def _sources(block: JsonObject) -> list[str]:
    """The names that a stat block builds on. A later one overrides an earlier."""
    values = [*as_list(block.get("extends")), first_value(block, "monster", "creature")]
    if len(values) > limits.NESTING:
        raise Refused(f"a statblock extends fewer than {limits.NESTING} others")
    return [name for value in values if (name := name_in(value))]


def _copy(creature: Creature) -> Creature:
    return {
        key: deepcopy(value)
        for key, value in creature.items()
        if key not in ("count", "initiative")
    }
