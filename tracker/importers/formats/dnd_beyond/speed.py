"""How fast a character walks, and its other ways of moving."""

from tracker.importers.d20.book_wording import joined
from tracker.importers.formats.dnd_beyond import codes
from tracker.importers.formats.dnd_beyond.armour import worn
from tracker.importers.formats.dnd_beyond.character import Character
from tracker.importers.formats.dnd_beyond.codes import Armour
from tracker.importers.formats.dnd_beyond.modifiers import Modifier
from tracker.importers.json_paths import members_at, text_at, whole_at

# As a modifier's subtype has them. Walking is first, since another speed may equal it.
_GERUNDS = {
    "walk": "walking",
    "burrow": "burrowing",
    "climb": "climbing",
    "fly": "flying",
    "swim": "swimming",
}
_SLOWED_BY_ARMOUR = 10


def speed_of(character: Character) -> str:
    custom = {
        codes.MOVEMENTS.get(whole_at(each, "movementId")): whole_at(each, "distance")
        for each in members_at(character.tree, "customSpeeds")
        if text_at(each, "distance")
    }
    speeds: dict[str, int] = {}
    for how in _GERUNDS:
        speeds[how] = custom.get(how, _speed(character, how, walking=speeds.get("walk", 0)))
    return joined(f"{how} {feet} ft." for how, feet in speeds.items() if feet > 0)


def _speed(character: Character, how: str, walking: int) -> int:
    gerund = _GERUNDS[how]
    innate = _that_apply(character, "set", f"innate-speed-{gerund}", f"speed-{gerund}")
    of_race = whole_at(character.tree, f"race.weightSpeeds.normal.{how}")
    feet = max([of_race, *(each.number for each in innate)])
    if feet:
        bonuses = _that_apply(character, "bonus", "speed", f"speed-{gerund}")
        if not worn(character, *Armour):
            bonuses += character.modifiers("bonus", "unarmored-movement")
        feet += sum(each.number for each in bonuses)
        if _is_too_weak_for_its_armour(character):
            feet -= _SLOWED_BY_ARMOUR
    # One with no figure equals the walking speed.
    return max(feet, walking) if any(not each.number for each in innate) else feet


def _that_apply(character: Character, of_type: str, *subtypes: str) -> list[Modifier]:
    found = []
    for each in character.modifiers(of_type, *subtypes):
        if "heavy armor" in each.restriction:
            barred = [Armour.HEAVY, *([Armour.MEDIUM] if "medium" in each.restriction else [])]
            if not worn(character, *barred):
                found.append(each)
        elif not each.restriction or ("equal" in each.restriction and each.of_class is None):
            found.append(each)
        else:
            character.leave_out(each)
    return found


def _is_too_weak_for_its_armour(character: Character) -> bool:
    needs = (whole_at(item, "definition.strengthRequirement") for item in worn(character))
    is_too_weak = character.scores["strength"] < max(needs, default=0)
    return is_too_weak and not character.has("ignore", "heavy-armor-speed-reduction")
