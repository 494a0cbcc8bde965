"""Which of a character's modifiers are in force. The file also lists many that are not."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.importers.formats.dnd_beyond.classes import ClassFeature, OwnClass
from tracker.importers.json_paths import members_at, raw_at, text_at, whole_at
from tracker.importers.json_values import JsonObject


class Modifier(NamedTuple):
    """One thing that a race, class, feat or item gives, such as a `bonus` to `armor-class`."""

    stored: JsonObject
    origin: str  # Such as `race` or `item`.
    source: str = ""  # The name of the class's feature, or of the item.
    of_class: OwnClass | None = None
    of_item: JsonObject | None = None

    @property
    def type(self) -> str:
        return text_at(self.stored, "type").casefold()

    @property
    def subtype(self) -> str:
        return text_at(self.stored, "subType").casefold()

    @property
    def restriction(self) -> str:
        """The circumstance that it needs, in words."""
        return text_at(self.stored, "restriction").casefold()

    @property
    def number(self) -> int:
        return whole_at(self.stored, "value", "fixedValue")

    @property
    def dice(self) -> str:
        return text_at(self.stored, "dice.diceString", "die.diceString")


def is_in_use(item: JsonObject) -> bool:
    """It is equipped, and attuned if it needs that. A potion does nothing until it is drunk."""
    lacks_attunement = raw_at(item, "definition.canAttune") and not item.get("isAttuned")
    is_potion = text_at(item, "definition.filterType") == "Potion"
    return bool(item.get("equipped")) and not lacks_attunement and not is_potion


def in_force(tree: JsonObject, classes: list[OwnClass]) -> Iterator[Modifier]:
    yield from _of_race(tree)
    yield from _of_classes(tree, classes)
    for origin in ("background", "feat"):
        yield from (Modifier(each, origin) for each in members_at(tree, f"modifiers.{origin}"))
    yield from _of_items(tree)


def _of_race(tree: JsonObject) -> Iterator[Modifier]:
    """A background of 2024 raises the scores, in place of an older race."""
    raising_feats = {
        str(number)
        for granted in members_at(tree, "background.definition.grantedFeats")
        if "Ability Score" in text_at(granted, "name") and isinstance(granted.get("featIds"), list)
        for number in granted["featIds"]
    }
    of_feats = members_at(tree, "modifiers.feat")
    is_replaced = any(text_at(each, "componentId") in raising_feats for each in of_feats)
    for stored in members_at(tree, "modifiers.race"):
        modifier = Modifier(stored, "race")
        if not (is_replaced and modifier.type == "bonus" and modifier.subtype.endswith("-score")):
            yield modifier


def _of_classes(tree: JsonObject, classes: list[OwnClass]) -> Iterator[Modifier]:
    """Each comes from a feature, or from an option of one, such as a fighting style."""
    features = {number: (own, x) for own in classes for number, x in own.features.items()}
    feature_of_option = {
        text_at(option, "definition.id"): text_at(option, "componentId")
        for option in members_at(tree, "options.class")
    }
    optional = {text_at(x, "classFeatureId") for x in members_at(tree, "optionalClassFeatures")}
    for stored in members_at(tree, "modifiers.class"):
        number = text_at(stored, "componentId")
        if number not in features:
            number = feature_of_option.get(number, number)
        if number in features:
            own, feature = features[number]
            modifier = Modifier(stored, "class", feature.name, of_class=own)
            if feature.level <= own.taken.levels and not _is_withheld(modifier, own, feature):
                yield modifier
        elif number in optional or not features:
            yield Modifier(stored, "class")


def _is_withheld(modifier: Modifier, own: OwnClass, feature: ClassFeature) -> bool:
    """A class that is taken later gives no saves, and only some of its other proficiencies."""
    if own.is_starting or feature.level > 1 or modifier.type != "proficiency":
        return False
    is_of_the_core = feature.name == "Proficiencies" or feature.name.startswith("Core ")
    is_for_starters = is_of_the_core and modifier.stored.get("availableToMulticlass") is False
    return is_for_starters or modifier.subtype.endswith("-saving-throws")


def _of_items(tree: JsonObject) -> Iterator[Modifier]:
    listed = members_at(tree, "modifiers.item")
    for item in filter(is_in_use, members_at(tree, "inventory")):
        number, name = text_at(item, "definition.id"), text_at(item, "definition.name")
        granted = members_at(item, "definition.grantedModifiers") or [
            each for each in listed if text_at(each, "componentId") == number
        ]
        yield from (Modifier(each, "item", name, of_item=item) for each in granted)
