"""Telling a pf2e actor from other JSON, and reading what creatures and characters share."""

from collections import defaultdict

from tracker.importers.d20 import placing
from tracker.importers.d20.book_wording import joined, ordinal, size_named
from tracker.importers.d20.monster import Feature, Monster, Section
from tracker.importers.formats.foundry.documents import (
    Item,
    is_of_another_system,
    items_of,
    name_and_quantity,
    system_of,
)
from tracker.importers.formats.foundry.pf2e import character, npc
from tracker.importers.formats.foundry.pf2e.enrichers import plain
from tracker.importers.json_paths import list_at, raw_at, text_at, texts_at, whole_at
from tracker.importers.json_values import JsonObject
from tracker.importers.roster_builder import IN_THE_PARTY, RosterBuilder
from tracker.importers.size_limits import clipped

FORMAT = "Foundry pf2e actors"

_SIGNS = (
    *("saves.fortitude", "details.keyability", "resources.heroPoints", "perception.mod"),
    "master.id",  # Of a familiar.
)
_SECTIONS: dict[str, Section] = {"action": "actions", "free": "actions", "reaction": "reactions"}
_GEAR = ("weapon", "armor", "shield", "equipment", "consumable", "ammo", "treasure", "backpack")
_ORIGINS = ("ancestry", "heritage", "background", "class", "deity")
_KNOWN_ITEMS = {*_GEAR, *_ORIGINS, "melee", "lore", "action", "feat", "spell", "spellcastingEntry"}


def recognises(item: JsonObject) -> bool:
    system = system_of(item)
    return (
        isinstance(raw_at(system, "attributes.hp"), dict)
        and any(raw_at(system, path) is not None for path in _SIGNS)
        and not is_of_another_system(item, "pf2e")
    )


def read(item: JsonObject, where: str, builder: RosterBuilder) -> None:
    system, items = system_of(item), items_of(item)
    name = clipped(text_at(item, "name"))
    facts = _facts(system, items, builder)
    monster = Monster(name=item.get("name"), facts=facts, is_of_fifth_edition=False)
    if item.get("type") == "familiar":
        monster.hp = text_at(system, "attributes.hp.value")
        monster.given_values.append(IN_THE_PARTY)
        builder.note("a familiar's only figure is hit points, since the rest is its master's", name)
    else:
        add_figures = character.add_figures if item.get("type") == "character" else npc.add_figures
        add_figures(monster, system, items, builder)
        builder.note("the initiative bonus is Perception, and a score is 10 + twice the modifier")
    for owned in items:
        if owned.type in ("action", "feat"):
            _add_ability(monster, owned, builder)
        elif owned.type not in _KNOWN_ITEMS:
            line = "left out, as conditions, effects or unknown items"
            builder.note(line, f"{name} ({clipped(owned.name)})")
    _add_spells(monster, items, npc.adjustment(system))
    if any(owned.type in (*_GEAR, "spell") for owned in items):
        builder.note("spells and equipment come in by name, without their descriptions")
    placing.add(monster, where, builder)


def _facts(system: JsonObject, items: list[Item], builder: RosterBuilder) -> dict[str, object]:
    """Where there are two paths, the second is that of older files."""
    ancestry = next((item.system for item in items if item.type == "ancestry"), {})
    walk = text_at(system, "attributes.speed.value") or text_at(ancestry, "speed")
    speeds = {"walk": walk}
    for other in list_at(system, "attributes.speed.otherSpeeds"):
        speeds[text_at(other, "type")] = text_at(other, "value")
    senses = _listed(system, "perception.senses", "traits.senses.value")
    languages = _listed(system, "details.languages.value", "traits.languages.value")
    notes = ("details.publicNotes", "details.privateNotes", "details.biography.backstory")
    return {
        "level": text_at(system, "details.level.value"),
        "size": size_named(text_at(system, "traits.size.value") or text_at(ancestry, "size")),
        "type": _listed(system, "traits.value", "traits.traits.value"),
        "alignment": text_at(system, "details.alignment.value"),
        "speed": joined(f"{how} {feet.split()[0]} ft." for how, feet in speeds.items() if feet),
        "senses": joined([senses, text_at(system, "perception.details")]),
        "languages": joined([languages, text_at(system, "details.languages.details")]),
        "hp_note": text_at(system, "attributes.hp.details"),
        "hardness": text_at(system, "attributes.hardness", "attributes.hardness.value"),
        "ac_note": text_at(system, "attributes.ac.details"),
        "saves_note": text_at(system, "attributes.allSaves.value"),
        "damage_immunities": _listed(system, "attributes.immunities", "traits.di.value"),
        # These subtract or add a number, where those of 5e halve or double.
        "flat_resistances": _listed(system, "attributes.resistances", "traits.dr"),
        "flat_weaknesses": _listed(system, "attributes.weaknesses", "traits.dv"),
        "class": joined(item.name for item in items if item.type in _ORIGINS),
        "equipment": joined(name_and_quantity(item) for item in items if item.type in _GEAR),
        "description": plain(joined((text_at(system, path) for path in notes), "\n"), builder),
    }


def _listed(system: JsonObject, *paths: str) -> str:
    """Words, or objects that read like `fire 5 (except silver)` or `scent imprecise 30`."""
    words = []
    for entry in (entry for path in paths for entry in list_at(system, path)):
        if isinstance(entry, str):
            words.append(entry)
            continue
        parts = [text_at(entry, key) for key in ("type", "acuity", "range", "value")]
        if exceptions := texts_at(entry, "exceptions"):
            parts.append(f"(except {' or '.join(exceptions)})")
        words.append(joined(parts, " "))
    return joined(words)


def _add_ability(monster: Monster, item: Item, builder: RosterBuilder) -> None:
    kind = text_at(item.system, "actionType.value")
    remarks = texts_at(item.system, "traits.value")
    if kind == "free":
        remarks.insert(0, "free action")
    elif kind == "action" and (cost := text_at(item.system, "actions.value")):
        remarks.insert(0, "1 action" if cost == "1" else f"{cost} actions")
    text = plain(text_at(item.system, "description.value"), builder)
    uses, period = text_at(item.system, "frequency.max"), text_at(item.system, "frequency.per")
    feature = Feature(
        item.name,
        joined([f"({joined(remarks)})" if remarks else "", text], " "),
        limit=f"{uses}/Day" if uses and period in ("day", "PT24H") else "",
    )
    monster.add_feature(_SECTIONS.get(kind, "traits"), feature)


def _add_spells(monster: Monster, items: list[Item], shift: int) -> None:
    """One trait for each way of casting, and one for the rituals, which belong to none."""
    sources = {item.id: item for item in items if item.type == "spellcastingEntry"}
    ranks: dict[str | None, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for spell in (item for item in items if item.type == "spell"):
        source = text_at(spell.system, "location.value")
        rank = whole_at(spell.system, "location.heightenedLevel", "level.value")
        if "cantrip" in texts_at(spell.system, "traits.value"):
            rank = 0
        uses = whole_at(spell.system, "location.uses.max")
        name = f"{spell.name} (×{uses})" if uses > 1 else spell.name
        ranks[source if source in sources else None][rank].append(name)
    for source_id, spells in ranks.items():
        lines = [
            f"{f'{ordinal(rank)} rank' if rank else 'Cantrips'}: {joined(spells[rank])}"
            for rank in sorted(spells, reverse=True)
        ]
        title = "Rituals and other spells"
        if source_id is not None:
            title, system = sources[source_id].name, sources[source_id].system
            if dc := whole_at(system, "spelldc.dc"):
                attack = whole_at(system, "spelldc.value") + shift
                lines.insert(0, f"DC {dc + shift}, attack {attack:+}")
        monster.add_feature("traits", Feature(title, "\n".join(lines)))
