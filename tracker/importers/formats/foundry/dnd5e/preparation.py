"""The values that Foundry derives when it loads an actor, and that other formulas refer to."""

from tracker.games.fifth_edition.for_importers import proficiency_bonus
from tracker.importers.d20.abilities import (
    ABILITY_NAMES,
    ABILITY_OF_SKILL,
    modifier_of_score,
)
from tracker.importers.d20.book_wording import MOVEMENTS, SENSES
from tracker.importers.formats.foundry.dnd5e import effects
from tracker.importers.formats.foundry.dnd5e.actor import Actor, identifier, identifier_of
from tracker.importers.formats.foundry.documents import Item
from tracker.importers.json_paths import members_at, object_at, text_at, whole_at
from tracker.importers.json_values import as_whole

# The code of any other skill is its first three letters.
_CODES = {
    "intimidation": "itm",
    "perception": "prc",
    "performance": "prf",
    "sleight of hand": "slt",
}
SKILLS = {_CODES.get(name, name[:3]): name for name in sorted(ABILITY_OF_SKILL)}


def prepare(actor: Actor) -> None:
    """Each step may refer to what the steps before it have derived."""
    _derive_levels(actor)
    _derive_speeds_and_senses(actor)
    changes = effects.changes_in_force(actor)
    scores = {f"abilities.{code}.value" for code in ABILITY_NAMES}
    for change in changes:
        if change.path in scores:
            effects.apply(change, actor)
    _derive_modifiers(actor)
    for change in changes:
        if change.path not in scores:
            effects.apply(change, actor)
    _derive_difficulties(actor)
    _derive_skills(actor)


def _derive_levels(actor: Actor) -> None:
    levels = {identifier_of(item): whole_at(item.system, "levels") for item in actor.classes}
    level = sum(levels.values()) or actor.number("details.level", "details.level.value")
    actor.derived |= {f"classes.{name}.levels": each for name, each in levels.items()}
    actor.derived["details.level"] = level
    bonus = proficiency_bonus(max(level, actor.number("details.cr")))
    actor.derived["prof"] = actor.derived["attributes.prof"] = bonus
    for item in actor.items:
        owner = text_at(item.system, "classIdentifier") or identifier_of(item)
        _derive_scales(actor, item, levels.get(owner, level))
    for item in actor.classes:
        if not actor.text("attributes.spellcasting"):
            casting = actor.spellcasting_of(item)
            actor.derived["attributes.spellcasting"] = text_at(casting, "ability")


def _derive_scales(actor: Actor, item: Item, level: int) -> None:
    """Values that grow with the level, such as `@scale.monk.die`."""
    for advancement in members_at(item.system, "advancement"):
        steps = object_at(advancement, "configuration.scale")
        reached = {as_whole(key, "a level"): step for key, step in steps.items()}
        latest = max((each for each in reached if each <= level), default=None)
        name = identifier(text_at(advancement, "configuration.identifier", "title"))
        path = f"scale.{identifier_of(item)}.{name}"
        if latest is None:
            actor.derived[path] = 0
        elif faces := text_at(reached[latest], "faces", "die"):
            number = text_at(reached[latest], "number", "n")
            actor.derived[path] = f"{number}d{faces}"
            actor.derived[f"{path}.die"] = f"d{faces}"
            actor.derived[f"{path}.faces"] = faces
            actor.derived[f"{path}.number"] = number or 1
        else:
            actor.derived[path] = text_at(reached[latest], "value")


def _derive_speeds_and_senses(actor: Actor) -> None:
    """A character has those of its species, unless it has its own."""
    for group, names in (("movement", MOVEMENTS), ("senses", SENSES)):
        for name in names:
            paths = (f"{group}.{name}", f"{group}.ranges.{name}")
            own = text_at(actor.value("attributes"), *paths)
            actor.derived[f"attributes.{group}.{name}"] = own or text_at(actor.species, *paths)
    actor.derived["attributes.movement.speed"] = actor.text("attributes.movement.walk")


def _derive_modifiers(actor: Actor) -> None:
    for code, name in ABILITY_NAMES.items():
        path = f"abilities.{code}.value"
        if path in actor.derived:
            score = actor.number(path)
        else:
            score = as_whole(actor.text(path) or 10, name)
        actor.derived[path] = score
        actor.derived[f"abilities.{code}.mod"] = modifier_of_score(score)


def _derive_difficulties(actor: Actor) -> None:
    base = 8 + actor.proficiency + actor.number("bonuses.spell.dc")
    for code in ABILITY_NAMES:
        actor.derived[f"abilities.{code}.dc"] = base + actor.modifier(code)
    modifier = actor.modifier(actor.casting_ability)
    actor.derived["attributes.spell.dc"] = actor.derived["attributes.spelldc"] = base + modifier
    actor.derived["attributes.spell.mod"] = actor.derived["attributes.spellmod"] = modifier
    actor.derived["attributes.spell.attack"] = actor.proficiency + modifier


def _derive_skills(actor: Actor) -> None:
    for code, name in SKILLS.items():
        ability = actor.text(f"skills.{code}.ability") or ABILITY_OF_SKILL[name]
        training = actor.roll(actor.text(f"skills.{code}.value")).flat
        bonuses = (
            f"skills.{code}.bonuses.check",
            f"abilities.{ability}.bonuses.check",
            "bonuses.abilities.check",
            "bonuses.abilities.skill",
        )
        total = actor.modifier(ability) + int(training * actor.proficiency)
        total += sum(map(actor.number, bonuses))
        actor.derived[f"skills.{code}.total"] = total
        passive_bonus = actor.number(f"skills.{code}.bonuses.passive")
        actor.derived[f"skills.{code}.passive"] = 10 + total + passive_bonus
