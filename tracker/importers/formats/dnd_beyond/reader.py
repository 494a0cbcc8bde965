"""Telling a D&D Beyond character from other JSON, and putting its parts together."""

from tracker.errors import Refused, quoted
from tracker.importers.d20 import placing
from tracker.importers.d20.abilities import ABILITIES
from tracker.importers.d20.monster import Monster
from tracker.importers.formats.dnd_beyond import figures
from tracker.importers.formats.dnd_beyond.armour import armour_class
from tracker.importers.formats.dnd_beyond.character import Character
from tracker.importers.formats.dnd_beyond.defences import defences_of
from tracker.importers.formats.dnd_beyond.facts import facts_of
from tracker.importers.formats.dnd_beyond.resources import counters_of
from tracker.importers.formats.dnd_beyond.spells import spellcasting_of
from tracker.importers.formats.dnd_beyond.weapons import strikes_of
from tracker.importers.json_paths import raw_at, text_at, whole_at
from tracker.importers.json_values import JsonObject
from tracker.importers.roster_builder import (
    IN_THE_PARTY,
    GivenValue,
    RosterBuilder,
    counter_value,
    within,
)

FORMAT = "D&D Beyond JSON"

# The service's answer, its older page, and the proxy of Foundry's importer.
_WRAPPERS = ("data", "character", "data.character", "ddb.character")
_SIGNS = ("baseHitPoints", "removedHitPoints", "overrideStats", "bonusStats", "characterValues")


def recognises(item: JsonObject) -> bool:
    return _character_in(item) is not None or bool(_error_in(item))


def _character_in(item: JsonObject) -> JsonObject | None:
    for tree in (item, *(raw_at(item, path) for path in _WRAPPERS)):
        if isinstance(tree, dict) and sum(key in tree for key in _SIGNS) > 1:
            return tree
    return None


def _error_in(item: JsonObject) -> str:
    return text_at(item, "data.serverMessage") if item.get("success") is False else ""


def read(item: JsonObject, where: str, builder: RosterBuilder) -> None:
    tree = _character_in(item)
    if tree is None:
        raise Refused(
            f"D&D Beyond gave no character, only {quoted(_error_in(item))}: check the character's "
            "number, have its player set its privacy to Public, and save the JSON again"
        )
    character = Character(tree, builder)
    most = figures.most_hit_points(character)
    left = within(most - whole_at(tree, "removedHitPoints"), most)
    figure, armour = armour_class(character)
    monster = Monster(
        name=tree.get("name"),
        hp=left,
        ac=figure,
        init_bonus=figures.initiative(character),
        scores={ability: character.scores[ability] for ability in ABILITIES},
        saves={ability: figures.save(character, ability) for ability in ABILITIES},
        facts={
            "armour": armour,
            **facts_of(character),
            **defences_of(character),
            **spellcasting_of(character),
        },
        strikes=strikes_of(character),
        given_values=[IN_THE_PARTY, *map(counter_value, counters_of(character))],
    )
    if left < most:
        monster.given_values.append(GivenValue("max_hp", most))
    if temporary := whole_at(tree, "temporaryHitPoints"):
        monster.given_values.append(GivenValue("temp_hp", temporary, lenient=True))
    builder.note("features, spells and equipment come in by name, without their descriptions")
    placing.add(monster, where, builder)
