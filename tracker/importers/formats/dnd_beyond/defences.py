"""Resistances, immunities and vulnerabilities."""

from collections import defaultdict

from tracker.importers.d20.book_wording import joined
from tracker.importers.formats.dnd_beyond import codes
from tracker.importers.formats.dnd_beyond.character import Character
from tracker.importers.json_paths import members_at, text_at, whole_at

_HEADINGS = {
    "resistance": "damage_resistances",
    "immunity": "damage_immunities",
    "vulnerability": "damage_vulnerabilities",
}
_OF_A_CONDITION = 1  # The `type` of a defence that the player has added.


def defences_of(character: Character) -> dict[str, object]:
    found: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for kind, against in [*_granted(character), *_added_by_the_player(character)]:
        is_condition = kind == "immunity" and against in codes.CONDITIONS.values()
        found["condition_immunities" if is_condition else _HEADINGS[kind]][against] = None
    return {heading: joined(words, "; ") for heading, words in found.items()}


def _granted(character: Character) -> list[tuple[str, str]]:
    """A rage's resistances come with the game's own Rage."""
    return [
        (kind, each.subtype.replace("-", " "))
        for kind in _HEADINGS
        for each in character.constant(kind)
        if each.source != "Rage"
    ]


def _added_by_the_player(character: Character) -> list[tuple[str, str]]:
    added = []
    for each in members_at(character.tree, "customDefenseAdjustments"):
        number, is_condition = whole_at(each, "adjustmentId"), each.get("type") == _OF_A_CONDITION
        if is_condition and number in codes.CONDITIONS:
            added.append(("immunity", codes.CONDITIONS[number]))
        elif not is_condition and number in codes.DEFENCES:
            added.append(codes.DEFENCES[number])
        else:
            character.note(
                "left out, a defence that the file only numbers", text_at(each, "source")
            )
    return added
