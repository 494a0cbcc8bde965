"""An actor's stored values, and the formulas that refer to them."""

import re
from typing import Any

from tracker import limits
from tracker.errors import Refused
from tracker.games.fifth_edition.for_importers import SRD_CLASSES
from tracker.importers.d20.classes import ClassLevels
from tracker.importers.formats.foundry.dnd5e.formulas import Roll, evaluate
from tracker.importers.formats.foundry.documents import Item, items_of, system_of
from tracker.importers.json_paths import object_at, raw_at, scalar_text, text_at, texts_in, whole_at
from tracker.importers.json_values import JsonObject
from tracker.importers.roster_builder import RosterBuilder
from tracker.importers.size_limits import clipped

_REFERENCE = re.compile(r"@(\w++(?:[.-][a-zA-Z]\w*+)*+)")
_REROLL = re.compile(r"(?<=[0-9])(?:min|rr?[<=]{0,2})[0-9]++")
_SOURCE_PATHS = ("_stats.compendiumSource", "flags.core.sourceId", "flags.dnd5e.sourceId")


def identifier(name: str) -> str:
    return "-".join(clipped(name).lower().replace("'", "").split())


def identifier_of(item: Item) -> str:
    return identifier(text_at(item.system, "identifier") or item.name)


class Actor:
    """One actor while it is read. `reader.read` makes it, and `preparation.prepare` completes it.

    An export holds only what was typed in. What Foundry works out from that goes in `derived`,
    by the path that a formula uses for it, and hides the stored value.
    """

    def __init__(self, document: JsonObject, builder: RosterBuilder) -> None:
        self.document = document
        self.builder = builder
        self.name = text_at(document, "name")[: limits.NAME]
        self.is_character = document.get("type") == "character"
        self.system = system_of(document)
        self.items = items_of(document)
        self.items_by_id = {item.id: item for item in self.items}
        self.names_by_source = {text_at(x.document, *_SOURCE_PATHS): x.name for x in self.items}
        self.classes = self.items_of_type("class")
        self.species = next((item.system for item in self.items_of_type("race")), {})
        self.derived: dict[str, Any] = {"name": self.name}
        systems = [self.system, *(item.system for item in self.classes)]
        self.has_2024_rules = any(text_at(each, "source.rules") == "2024" for each in systems)

    def items_of_type(self, *types: str) -> list[Item]:
        return [item for item in self.items if item.type in types]

    def spellcasting_of(self, class_item: Item) -> JsonObject:
        """That of its subclass, where the subclass casts."""
        for subclass in self._subclasses_of(class_item):
            casting = object_at(subclass.system, "spellcasting")
            if text_at(casting, "progression") not in ("", "none"):
                return casting
        return object_at(class_item.system, "spellcasting")

    def _subclasses_of(self, class_item: Item) -> list[Item]:
        own = identifier_of(class_item)
        subclasses = self.items_of_type("subclass")
        return [each for each in subclasses if text_at(each.system, "classIdentifier") == own]

    def class_levels(self) -> list[ClassLevels]:
        """With the starting class first."""
        original = text_at(self.system, "details.originalClass")
        found = []
        for item in sorted(self.classes, key=lambda item: item.id != original):
            # A translated class keeps its English identifier.
            name = identifier_of(item) if identifier_of(item) in SRD_CLASSES else item.name
            older_subclass = text_at(item.system, "subclass")
            subclass = next((each.name for each in self._subclasses_of(item)), older_subclass)
            found.append(ClassLevels(name, whole_at(item.system, "levels"), subclass))
        return found

    def note(self, line: str, what: str = "") -> None:
        self.builder.note(line, f"{self.name} ({clipped(what)})" if what else self.name)

    def value(self, path: str) -> Any:
        if path in self.derived:
            return self.derived[path]
        return raw_at(self.document if path.startswith("flags.") else self.system, path)

    def text(self, *paths: str) -> str:
        """The text at the first of `paths` that has one."""
        for value in map(self.value, paths):
            # Cut short, since many formulas may each refer to one very long value.
            if text := scalar_text(value[: limits.LINE] if isinstance(value, str) else value):
                return text
        return ""

    def texts(self, path: str) -> list[str]:
        return texts_in(self.value(path))

    def number(self, *paths: str) -> int:
        """The worth of the formula at the first of `paths` that has one, or else 0."""
        return self.total(self.text(*paths))

    def has_flag(self, name: str) -> bool:
        return self.value(f"flags.dnd5e.{name}") in (True, "true", "1")

    def modifier(self, ability: str) -> int:
        return self.number(f"abilities.{ability}.mod")

    @property
    def proficiency(self) -> int:
        return self.number("prof")

    @property
    def casting_ability(self) -> str:
        return self.text("attributes.spellcasting") or "int"

    def total(self, formula: str, modifier: int = 0) -> int:
        roll = self.roll(formula, modifier)
        if roll.dice:
            self.note("dice in a bonus count as their average", formula)
        return roll.average

    def roll(self, formula: str, modifier: int = 0) -> Roll:
        """`modifier` stands for `@mod`."""
        if not formula:
            return Roll()
        plain, rerolls = _REROLL.subn("", self.substituted(formula, modifier))
        if rerolls:
            self.note("a die's minimum or reroll is not applied", formula)
        try:
            return evaluate(plain)
        except Refused:
            self.note("a formula that cannot be worked out counts as 0", formula)
            return Roll()

    def substituted(self, formula: str, modifier: int = 0) -> str:
        def value_of(reference: re.Match[str]) -> str:
            value = str(modifier) if reference[1] == "mod" else self.text(reference[1])
            if not value:
                self.note("a value that the file lacks counts as 0", reference[0])
            short = value[: limits.FORMULA]
            return f"({short})" if " " in value else short or "0"

        # One character too many is kept, so that `evaluate` still refuses what was cut.
        return _REFERENCE.sub(value_of, formula[: limits.FORMULA + 1])
