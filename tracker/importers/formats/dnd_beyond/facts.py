"""The lines of a character's sheet that are words."""

import re
from collections.abc import Iterable

from tracker.importers.d20.book_wording import bonuses_as_text, joined, with_count
from tracker.importers.d20.classes import are_of_the_srd, class_line
from tracker.importers.formats.dnd_beyond import codes, figures
from tracker.importers.formats.dnd_beyond.character import Character
from tracker.importers.formats.dnd_beyond.speed import speed_of
from tracker.importers.json_paths import members_at, raw_at, text_at, whole_at
from tracker.importers.json_values import JsonObject

_A_TYPE = re.compile(rf"\b(?:{'|'.join(codes.CREATURE_TYPES.values())})\b")


def facts_of(character: Character) -> dict[str, object]:
    tree = character.tree
    _note_what_is_left_out(character)
    languages = (x for x in character.modifiers("language") if not x.subtype.startswith("choose"))
    features = (feature.stored for own in character.classes for feature in own.reached())
    return {
        "class": class_line(own.taken for own in character.classes),
        "level": character.level,
        "hit_dice": _hit_dice(character),
        "race": text_at(tree, "race.fullName"),
        "background": text_at(
            tree, "background.definition.name", "background.customBackground.name"
        ),
        "size": _size(character),
        "type": _creature_type(tree),
        "alignment": codes.ALIGNMENTS.get(whole_at(tree, "alignmentId")),
        "speed": speed_of(character),
        "skills": bonuses_as_text(figures.notable_skills(character)),
        "senses": _senses(character),
        "languages": _each_once(text_at(x.stored, "friendlySubtypeName") for x in languages),
        "features": _names([*members_at(tree, "race.racialTraits"), *features]),
        "feats": _names(members_at(tree, "feats")),
        "equipment": _each_once(
            with_count(character.name_of(item), text_at(item, "quantity"))
            for item in members_at(tree, "inventory")
        ),
    }


def _note_what_is_left_out(character: Character) -> None:
    for each in members_at(character.tree, "conditions"):
        character.note("conditions are left out", codes.CONDITIONS.get(whole_at(each, "id"), ""))
    for each in members_at(character.tree, "creatures"):
        character.note("companions are left out", text_at(each, "name", "definition.name"))


def _each_once(names: Iterable[str]) -> str:
    return joined(dict.fromkeys(names))


def _names(entries: list[JsonObject]) -> str:
    """Without those that D&D Beyond's own sheet hides, such as Age and Hit Points."""
    shown = (each for each in entries if not raw_at(each, "definition.hideInSheet"))
    return _each_once(text_at(each, "definition.name") for each in shown)


def _hit_dice(character: Character) -> str:
    """Only where the game cannot tell them from the classes."""
    if are_of_the_srd(own.taken for own in character.classes):
        return ""
    dice = [(x.taken.levels, whole_at(x.stored, "definition.hitDice")) for x in character.classes]
    return joined((f"{count}d{sides}" for count, sides in dice if sides), "+")


def _size(character: Character) -> str:
    """Some races leave it to the player."""
    chosen = (each.subtype for each in character.modifiers("size", *codes.SIZES.values()))
    of_race = codes.SIZES.get(whole_at(character.tree, "race.sizeId"))
    return next(chosen, of_race or text_at(character.tree, "race.size").casefold())


def _creature_type(tree: JsonObject) -> str:
    """Older races have no number for it, and say so in a trait if they are not humanoid."""
    for trait in members_at(tree, "race.racialTraits"):
        is_about_it = text_at(trait, "definition.name") == "Creature Type"
        text = text_at(trait, "definition.description").casefold() if is_about_it else ""
        if found := _A_TYPE.search(text):
            return found[0]
    return codes.CREATURE_TYPES.get(whole_at(tree, "race.creatureTypeId"), "humanoid")


def _senses(character: Character) -> str:
    custom = {
        whole_at(each, "senseId"): whole_at(each, "distance")
        for each in members_at(character.tree, "customSenses")
    }
    senses = []
    for number, name in codes.SENSES.items():
        base = max((each.number for each in character.constant("set-base", name)), default=0)
        feet = custom.get(number) or base + sum(x.number for x in character.constant("sense", name))
        senses.append(f"{name} {feet} ft." if feet else "")
    return joined([*senses, f"passive Perception {figures.passive_perception(character)}"])
