"""Telling a dnd5e actor from other JSON, and putting its parts together."""

from tracker.importers.d20 import placing
from tracker.importers.d20.abilities import ABILITY_NAMES
from tracker.importers.d20.monster import Monster
from tracker.importers.formats.foundry.dnd5e import figures
from tracker.importers.formats.foundry.dnd5e.actor import Actor
from tracker.importers.formats.foundry.dnd5e.facts import GEAR, facts_of
from tracker.importers.formats.foundry.dnd5e.features import add_features
from tracker.importers.formats.foundry.dnd5e.preparation import prepare
from tracker.importers.formats.foundry.dnd5e.resources import add_resources
from tracker.importers.formats.foundry.dnd5e.spells import add_spells
from tracker.importers.formats.foundry.documents import is_of_another_system, system_of
from tracker.importers.json_paths import raw_at, text_at
from tracker.importers.json_values import JsonObject
from tracker.importers.roster_builder import IN_THE_PARTY, GivenValue, RosterBuilder

FORMAT = "Foundry dnd5e actors"

_SIGNS = (
    "abilities.dex.proficient",
    "attributes.ac.calc",
    "attributes.ac.flat",
    "attributes.ac.value",
    "details.cr",
)
# Other d20 systems have the same abilities and hit points, but also these.
_SIGNS_OF_OTHER_GAMES = ("saves", "attributes.savingThrows", "attributes.fort")
_KNOWN_ITEMS = {*GEAR, "weapon", "feat", "spell", "class", "subclass", "race", "background"}


def recognises(item: JsonObject) -> bool:
    system = system_of(item)
    return (
        isinstance(raw_at(system, "abilities"), dict)
        and isinstance(raw_at(system, "attributes.hp"), dict)
        and bool(text_at(system, *_SIGNS))
        and not any(raw_at(system, path) for path in _SIGNS_OF_OTHER_GAMES)
        and not is_of_another_system(item, "dnd5e")
    )


def read(item: JsonObject, where: str, builder: RosterBuilder) -> None:
    actor = Actor(item, builder)
    prepare(actor)
    armour_class, armour = figures.armour_class(actor)
    most = figures.most_hit_points(actor)
    monster = Monster(
        name=item.get("name"),
        hp=actor.text("attributes.hp.value") or most,
        ac=armour_class,
        init_bonus=figures.initiative(actor),
        scores={name: actor.number(f"abilities.{x}.value") for x, name in ABILITY_NAMES.items()},
        saves=figures.saves(actor),
        facts={"armour": armour, **facts_of(actor)},
    )
    if most and str(most) != str(monster.hp):
        monster.given_values.append(GivenValue("max_hp", most))
    if temporary := actor.number("attributes.hp.temp"):
        monster.given_values.append(GivenValue("temp_hp", temporary, lenient=True))
    if actor.is_character:
        monster.given_values.append(IN_THE_PARTY)
        add_resources(monster, actor)
    add_features(monster, actor)
    add_spells(monster, actor)
    for owned in actor.items:
        if owned.type not in _KNOWN_ITEMS:
            actor.note("left out, as items of an unknown type", owned.name)
    placing.add(monster, where, builder)
