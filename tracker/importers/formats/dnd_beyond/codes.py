"""What the numbers in a D&D Beyond file stand for."""

from enum import IntEnum

from tracker.importers.d20 import abilities


class Custom(IntEnum):
    """The `typeId` of something that a player has typed over the sheet, in `characterValues`."""

    ARMOUR_CLASS = 1
    ARMOUR_MAGIC_BONUS = 2
    ARMOUR_OTHER_BONUS = 3
    BASE_ARMOUR = 4  # With Dexterity in it.
    PASSIVE_PERCEPTION = 5
    NAME = 8
    DAMAGE_BONUS = 10
    TO_HIT_BONUS = 12
    TO_HIT = 13
    OFF_HAND = 18
    SKILL = 23
    SKILL_OTHER_BONUS = 24
    SKILL_MAGIC_BONUS = 25
    SKILL_TRAINING = 26
    SKILL_ABILITY = 27
    PACT_WEAPON = 28
    HEX_WEAPON = 29
    WEAPON_TRAINING = 33
    SAVE = 38
    SAVE_OTHER_BONUS = 39
    SAVE_MAGIC_BONUS = 40
    SAVE_TRAINING = 41
    DEDICATED_WEAPON = 48


class Training(IntEnum):
    NONE = 1
    HALF = 2
    PROFICIENT = 3
    EXPERT = 4


class Armour(IntEnum):
    LIGHT = 1
    MEDIUM = 2
    HEAVY = 3
    SHIELD = 4


ABILITIES = dict(enumerate(abilities.ABILITIES, 1))
ABILITY_IDS = {ability: number for number, ability in ABILITIES.items()}
_SKILLS = (skill for skills in abilities.SKILLS_BY_ABILITY.values() for skill in skills)
SKILL_IDS = {skill: number for number, skill in enumerate(_SKILLS, 2)}
SENSES = {1: "blindsight", 2: "darkvision", 3: "tremorsense", 4: "truesight"}
MOVEMENTS = {1: "walk", 2: "burrow", 3: "climb", 4: "fly", 5: "swim"}
SIZES = {2: "tiny", 3: "small", 4: "medium", 5: "large", 6: "huge", 7: "gargantuan"}
CREATURE_TYPES = {
    1: "aberration",
    2: "beast",
    3: "celestial",
    4: "construct",
    6: "dragon",
    7: "elemental",
    8: "fey",
    9: "fiend",
    10: "giant",
    11: "humanoid",
    13: "monstrosity",
    14: "ooze",
    15: "plant",
    16: "undead",
}
ALIGNMENTS = {
    1: "lawful good",
    2: "neutral good",
    3: "chaotic good",
    4: "lawful neutral",
    5: "neutral",
    6: "chaotic neutral",
    7: "lawful evil",
    8: "neutral evil",
    9: "chaotic evil",
}
_CONDITIONS = (
    *("blinded", "charmed", "deafened", "exhaustion", "frightened", "grappled", "incapacitated"),
    *("invisible", "paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned"),
    "unconscious",
)
CONDITIONS = dict(enumerate(_CONDITIONS, 1))
_KINDS = (
    *("bludgeoning", "piercing", "slashing", "lightning", "thunder", "poison"),
    *("cold", "radiant", "fire", "necrotic", "acid", "psychic"),
)
# Those that a player can add by hand, each as the type and the subtype of a modifier.
DEFENCES = {
    **{number: ("resistance", kind) for number, kind in enumerate(_KINDS, 1)},
    **{number: ("immunity", kind) for number, kind in enumerate(_KINDS, 17)},
    **{number: ("vulnerability", kind) for number, kind in enumerate(_KINDS, 33)},
    47: ("resistance", "force"),
    48: ("immunity", "force"),
    49: ("vulnerability", "force"),
}
