"""Hit points, initiative, saves and skills."""

from tracker.errors import Refused
from tracker.importers.d20.abilities import ABILITY_NAMES, ABILITY_OF_SKILL
from tracker.importers.formats.dnd_beyond import codes
from tracker.importers.formats.dnd_beyond.character import Character
from tracker.importers.formats.dnd_beyond.codes import Custom, Training
from tracker.importers.json_paths import whole_at

_USUAL_ABILITY = {skill: ABILITY_NAMES[code] for skill, code in ABILITY_OF_SKILL.items()}


def most_hit_points(character: Character) -> int:
    bonus = whole_at(character.tree, "bonusHitPoints")
    if (override := whole_at(character.tree, "overrideHitPoints")) > 0:
        if bonus:
            character.note("a bonus is not added to overridden hit points", f"{bonus:+}")
        return override
    base = whole_at(character.tree, "baseHitPoints")
    if base < 1:
        raise Refused("baseHitPoints: expected a number above 0")
    most = base + bonus + character.level * character.ability_modifier("constitution")
    for each in character.constant("bonus", "hit-points-per-level"):
        levels = each.of_class.taken.levels if each.of_class else character.level
        most += levels * character.worth(each)
    # On an item, this is what it heals.
    lasting = (x for x in character.modifiers("bonus", "hit-points") if not (x.of_item or x.dice))
    return max(most + sum(x.number for x in lasting if not x.restriction), 1)


def initiative(character: Character) -> int:
    names = ("initiative", *_checks_of("dexterity"))
    trained = _training_bonus(character, names, custom=None)
    return character.ability_modifier("dexterity") + trained + character.bonus(*names)


def save(character: Character, ability: str) -> int:
    number, names = codes.ABILITY_IDS[ability], (f"{ability}-saving-throws", "saving-throws")
    if (override := character.custom_number(Custom.SAVE, number)) is not None:
        return override
    return (
        character.ability_modifier(ability)
        + _training_bonus(character, names, character.custom_number(Custom.SAVE_TRAINING, number))
        + character.bonus(*names)
        + character.custom_bonus(Custom.SAVE_OTHER_BONUS, Custom.SAVE_MAGIC_BONUS, about=number)
    )


def skill(character: Character, name: str) -> int:
    number = codes.SKILL_IDS[name]
    if (override := character.custom_number(Custom.SKILL, number)) is not None:
        return override
    chosen = character.custom_number(Custom.SKILL_ABILITY, number) or 0
    ability = codes.ABILITIES.get(chosen, _USUAL_ABILITY[name])
    names = (name.replace(" ", "-"), *_checks_of(ability))
    return (
        character.ability_modifier(ability)
        + _training_bonus(character, names, character.custom_number(Custom.SKILL_TRAINING, number))
        + character.bonus(*names)
        + character.custom_bonus(Custom.SKILL_OTHER_BONUS, Custom.SKILL_MAGIC_BONUS, about=number)
    )


def notable_skills(character: Character) -> dict[str, int]:
    """Those that are not just the modifier of their ability."""
    return {
        name: bonus
        for name, ability in sorted(_USUAL_ABILITY.items())
        if (bonus := skill(character, name)) != character.ability_modifier(ability)
    }


def passive_perception(character: Character) -> int:
    usual = 10 + skill(character, "perception") + character.bonus("passive-perception")
    return character.custom_number(Custom.PASSIVE_PERCEPTION) or usual


def _checks_of(ability: str) -> tuple[str, str]:
    return f"{ability}-ability-checks", "ability-checks"


def _training_bonus(character: Character, names: tuple[str, ...], custom: int | None) -> int:
    whole = character.proficiency
    if custom:
        by_training: dict[int, int] = {
            Training.HALF: whole // 2,
            Training.PROFICIENT: whole,
            Training.EXPERT: 2 * whole,
        }
        return by_training.get(custom, 0)
    by_type = {
        "expertise": 2 * whole,
        "twice-proficiency": 2 * whole,
        "proficiency": whole,
        "half-proficiency-round-up": (whole + 1) // 2,
        "half-proficiency": whole // 2,
    }
    return next((bonus for kind, bonus in by_type.items() if character.has(kind, *names)), 0)
