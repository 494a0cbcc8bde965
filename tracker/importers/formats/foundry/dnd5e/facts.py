"""The lines at the head of an actor's stat block."""

import re

from tracker.importers.d20.book_wording import (
    MOVEMENTS,
    SENSES,
    challenge_named,
    joined,
    size_named,
)
from tracker.importers.d20.classes import class_line
from tracker.importers.formats.foundry.dnd5e.actor import Actor
from tracker.importers.formats.foundry.dnd5e.enrichers import Description
from tracker.importers.formats.foundry.dnd5e.preparation import SKILLS
from tracker.importers.formats.foundry.documents import LABEL, name_and_quantity
from tracker.importers.json_paths import text_at

GEAR = ("equipment", "consumable", "tool", "loot", "container", "backpack")
_EMBEDDED_PAGE = re.compile(rf"@[Ee]mbed\[[^\[\]]*+\]{LABEL}")
_PHYSICAL = ("bludgeoning", "piercing", "slashing")
_BYPASSES = {"sil": "silvered", "ada": "adamantine"}
_LANGUAGES = {"deep": "Deep Speech", "cant": "Thieves' Cant", "sign": "Common Sign Language"}


def facts_of(actor: Actor) -> dict[str, object]:
    gear = actor.items_of_type(*GEAR)
    if gear:
        actor.builder.note("equipment other than weapons comes in by name only")
    return {
        "size": size_named(actor.text("traits.size")),
        "type": _creature_type(actor) or text_at(actor.species, "type.value"),
        "subtype": actor.text("details.type.subtype"),
        "alignment": actor.text("details.alignment"),
        "hit_dice": actor.text("attributes.hp.formula").replace(" ", ""),
        "speed": _speed(actor),
        "skills": _skills(actor),
        "senses": _senses(actor),
        "languages": _languages(actor),
        "challenge": challenge_named(actor.text("details.cr")),
        "xp": "" if actor.is_character else actor.text("details.xp.value"),
        "damage_resistances": _damage_kinds(actor, "dr"),
        "damage_immunities": _damage_kinds(actor, "di"),
        "damage_vulnerabilities": _damage_kinds(actor, "dv"),
        "condition_immunities": _damage_kinds(actor, "ci"),
        "legendary": actor.number("resources.legact.max") or None,
        "level": actor.number("details.level") or None,
        "class": class_line(actor.class_levels()),
        "race": _origin(actor, "race"),
        "background": _origin(actor, "background"),
        "equipment": joined(map(name_and_quantity, gear)),
        "description": _biography(actor),
    }


def _origin(actor: Actor, kind: str) -> str:
    """Older files have its name in the details, where newer ones have the id of an item."""
    names = joined(item.name for item in actor.items_of_type(kind))
    return names or (actor.text(f"details.{kind}") if actor.is_character else "")


def _biography(actor: Actor) -> str:
    markup, embedded = _EMBEDDED_PAGE.subn("", text_at(actor.system, "details.biography.value"))
    if embedded:
        actor.note("left out, a page of the biography that is not in the file")
    return Description(actor, []).plain(markup)


def _creature_type(actor: Actor) -> str:
    kind = actor.text("details.type.custom", "details.type.value", "details.type")
    swarm = actor.text("details.type.swarm")
    return f"swarm of {size_named(swarm)} {kind}s" if swarm else kind


def _distances(actor: Actor, group: str, names: tuple[str, ...]) -> list[str]:
    unit = actor.text(f"attributes.{group}.units") or "ft"
    distances = {name: actor.number(f"attributes.{group}.{name}") for name in names}
    return [f"{name} {far} {unit}." for name, far in distances.items() if far]


def _speed(actor: Actor) -> str:
    speeds = _distances(actor, "movement", MOVEMENTS)
    if actor.value("attributes.movement.hover"):
        speeds.append("hover")
    oldest = [actor.text("attributes.speed.value"), actor.text("attributes.speed.special")]
    return joined(speeds or oldest)


def _senses(actor: Actor) -> str:
    special = actor.text("attributes.senses.special", "traits.senses")
    passive = f"passive Perception {actor.number('skills.prc.passive')}"
    return joined([*_distances(actor, "senses", SENSES), special, passive])


def _skills(actor: Actor) -> str:
    return joined(
        f"{name} {actor.number(f'skills.{code}.total'):+}"
        for code, name in SKILLS.items()
        if actor.number(f"skills.{code}.value") or actor.number(f"skills.{code}.bonuses.check")
    )


def _languages(actor: Actor) -> str:
    codes = (code for code in actor.texts("traits.languages.value") if code != "custom")
    names = [_LANGUAGES.get(code, code.title()) for code in codes]
    if telepathy := actor.number("traits.languages.communication.telepathy.value"):
        names.append(f"telepathy {telepathy} ft.")
    return joined([*names, actor.text("traits.languages.custom")])


def _damage_kinds(actor: Actor, trait: str) -> str:
    """As in `cold; bludgeoning, piercing, slashing from nonmagical attacks`."""
    kinds = list(dict.fromkeys(actor.texts(f"traits.{trait}.value")))
    bypasses = actor.texts(f"traits.{trait}.bypasses")
    if "physical" in kinds:  # The oldest word for the three kinds, when not magical.
        kinds.remove("physical")
        kinds += _PHYSICAL
        bypasses.append("mgc")
    physical = joined(kind for kind in _PHYSICAL if kind in kinds and bypasses)
    if physical:
        kinds = [kind for kind in kinds if kind not in _PHYSICAL]
        physical += " from nonmagical attacks" if "mgc" in bypasses else " from attacks"
        if materials := [name for code, name in _BYPASSES.items() if code in bypasses]:
            physical += f" that aren't {' or '.join(materials)}"
    return joined([joined(kinds), physical, actor.text(f"traits.{trait}.custom")], "; ")
