"""Armour class: the best of the ways that a character has to work it out."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.importers.d20.book_wording import joined
from tracker.importers.formats.dnd_beyond.character import Character
from tracker.importers.formats.dnd_beyond.codes import Armour, Custom
from tracker.importers.json_paths import text_at, whole_at
from tracker.importers.json_values import JsonObject

# Older files have only these words, and newer ones may have only the number.
_BY_NAME = {
    "Light Armor": Armour.LIGHT,
    "Medium Armor": Armour.MEDIUM,
    "Heavy Armor": Armour.HEAVY,
    "Shield": Armour.SHIELD,
}
_BODY_ARMOUR = (Armour.LIGHT, Armour.MEDIUM, Armour.HEAVY)
_MOST_DEXTERITY_IN_MEDIUM = 2


class Protection(NamedTuple):
    figure: int
    source: str = ""


def _kind(item: JsonObject) -> int:
    by_name = _BY_NAME.get(text_at(item, "definition.type"), 0)
    return whole_at(item, "definition.armorTypeId") or by_name


def worn(character: Character, *kinds: Armour) -> list[JsonObject]:
    """The equipped armour of those kinds. With none named, any but a shield."""
    return [item for item in character.equipped if _kind(item) in (kinds or _BODY_ARMOUR)]


def armour_class(character: Character) -> Protection:
    if (override := character.custom_number(Custom.ARMOUR_CLASS)) is not None:
        return Protection(override)
    suits, shields = worn(character), worn(character, Armour.SHIELD)
    if len(suits) > 1 or len(shields) > 1:
        character.note("several armours or shields are equipped, and the best counts")
    shield = max((_piece(character, item) for item in shields), default=Protection(0))
    ways = [*(_in_armour(character, item) for item in suits), *_without_armour(character)]
    body = max(ways, key=lambda way: way.figure)
    figure = body.figure + shield.figure + _other_bonuses(character)
    return Protection(figure, joined([body.source, shield.source]))


def _magic_of(character: Character, item: JsonObject) -> int:
    bonuses = character.constant("bonus", "armor-class")
    return sum(character.worth(each) for each in bonuses if each.of_item is item)


def _piece(character: Character, item: JsonObject) -> Protection:
    figure = whole_at(item, "definition.armorClass") + _magic_of(character, item)
    return Protection(figure, character.name_of(item))


def _in_armour(character: Character, item: JsonObject) -> Protection:
    dexterity = character.ability_modifier("dexterity")
    if _kind(item) == Armour.HEAVY:
        dexterity = 0
    elif _kind(item) == Armour.MEDIUM:
        raised = character.modifiers("set", "ac-max-dex-armored-modifier")
        dexterity = min(dexterity, max([_MOST_DEXTERITY_IN_MEDIUM, *(x.number for x in raised)]))
    base = character.custom_number(Custom.BASE_ARMOUR)
    if base is None:
        base = whole_at(item, "definition.armorClass") + dexterity
    # These say in words that they need armour, which is known here.
    bonuses = sum(map(character.worth, character.modifiers("bonus", "armored-armor-class")))
    return Protection(base + _magic_of(character, item) + bonuses, character.name_of(item))


def _without_armour(character: Character) -> Iterator[Protection]:
    """Natural armour also counts under a suit that is worse."""
    dexterity, has_suit = character.ability_modifier("dexterity"), bool(worn(character))
    has_shield = bool(worn(character, Armour.SHIELD))
    bonuses = 0 if has_suit else _unarmoured_bonuses(character, has_shield)
    if (base := character.custom_number(Custom.BASE_ARMOUR)) is not None:
        yield Protection(base + bonuses)
        return
    if not has_suit:
        yield Protection(10 + dexterity + bonuses)
    for each in character.modifiers("set", "unarmored-armor-class"):
        is_natural = each.origin == "race"
        is_a_monks = each.of_class is not None and each.of_class.taken.key == "monk"
        if (is_natural or not has_suit) and not (is_a_monks and has_shield):
            added = _dexterity_in_natural_armour(character) if is_natural else dexterity
            source = "natural armor" if is_natural else each.source
            yield Protection(10 + added + character.worth(each) + bonuses, source)
    for each in character.modifiers("set", "minimum-base-armor"):
        yield Protection(each.number + bonuses, each.source or "natural armor")


def _dexterity_in_natural_armour(character: Character) -> int:
    if character.modifiers("ignore", "unarmored-dex-ac-bonus"):
        return 0
    limits = (each.number for each in character.modifiers("set", "ac-max-dex-modifier"))
    return min([character.ability_modifier("dexterity"), *limits])


def _unarmoured_bonuses(character: Character, has_shield: bool) -> int:
    return sum(
        character.worth(each)
        for each in character.modifiers("bonus", "unarmored-armor-class")
        if not (has_shield and ("shield" in each.restriction or "Bracers" in each.source))
    )


def _other_bonuses(character: Character) -> int:
    """The magic of a suit or a shield goes with that piece."""
    bonuses = character.constant("bonus", "armor-class")
    total = sum(character.worth(x) for x in bonuses if not (x.of_item and _kind(x.of_item)))
    if character.has_off_hand_weapon:
        total += sum(x.number for x in character.modifiers("bonus", "dual-wield-armor-class"))
    return total + character.custom_bonus(Custom.ARMOUR_MAGIC_BONUS, Custom.ARMOUR_OTHER_BONUS)
