"""A character's classes, and the features that each has reached."""

from typing import NamedTuple

from tracker.errors import Refused
from tracker.games.fifth_edition.for_importers import HIGHEST_LEVEL
from tracker.importers.d20.classes import ClassLevels
from tracker.importers.json_paths import members_at, text_at, whole_at
from tracker.importers.json_values import JsonObject

_FIRST_ID_OF_2024 = 2_190_875


class ClassFeature(NamedTuple):
    name: str
    level: int
    stored: JsonObject


class OwnClass(NamedTuple):
    """One class of the character."""

    stored: JsonObject
    taken: ClassLevels
    features: dict[str, ClassFeature]  # By id, with those of later levels.
    is_starting: bool

    @property
    def is_of_2024(self) -> bool:
        return whole_at(self.stored, "definition.id") >= _FIRST_ID_OF_2024

    def reached(self) -> list[ClassFeature]:
        return [each for each in self.features.values() if each.level <= self.taken.levels]


def classes_of(tree: JsonObject) -> list[OwnClass]:
    """With the starting class first."""
    stored = sorted(members_at(tree, "classes"), key=lambda each: not each.get("isStartingClass"))
    if not stored:
        raise Refused("the character has no class, so its figures cannot be worked out")
    replaced = {
        text_at(each, "affectedClassFeatureId")
        for each in members_at(tree, "optionalClassFeatures")
    }
    classes = [
        OwnClass(each, _taken(each), _features(each, replaced), is_starting=each is stored[0])
        for each in stored
    ]
    if (level := sum(each.taken.levels for each in classes)) > HIGHEST_LEVEL:
        raise Refused(f"its classes have {level:,} levels, and the most is {HIGHEST_LEVEL}")
    return classes


def _taken(stored: JsonObject) -> ClassLevels:
    name, levels = text_at(stored, "definition.name"), whole_at(stored, "level")
    taken = ClassLevels(name, levels, text_at(stored, "subclassDefinition.name"))
    if not taken.key or levels < 1:
        raise Refused("classes: each needs a definition with a name, and a level of 1 or more")
    return taken


def _features(stored: JsonObject, replaced: set[str]) -> dict[str, ClassFeature]:
    features = {}
    for path in ("definition.classFeatures", "subclassDefinition.classFeatures", "classFeatures"):
        for each in members_at(stored, path):
            number = text_at(each, "definition.id", "id")
            level = whole_at(each, "requiredLevel", "definition.requiredLevel")
            if number and number in replaced:
                level = HIGHEST_LEVEL + 1
            features[number] = ClassFeature(text_at(each, "definition.name", "name"), level, each)
    return features
