"""The six abilities of the d20 games, and the bonuses that follow from them."""

from tracker.importers.cells import is_blank
from tracker.importers.json_values import as_whole

ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
ABILITY_NAMES = {name[:3]: name for name in ABILITIES}
SKILLS_BY_ABILITY = {
    "str": ("athletics",),
    "dex": ("acrobatics", "sleight of hand", "stealth"),
    "int": ("arcana", "history", "investigation", "nature", "religion"),
    "wis": ("animal handling", "insight", "medicine", "perception", "survival"),
    "cha": ("deception", "intimidation", "performance", "persuasion"),
}
ABILITY_OF_SKILL = {skill: code for code, skills in SKILLS_BY_ABILITY.items() for skill in skills}
PATHFINDER_SAVES = {"fortitude": "con", "reflex": "dex", "will": "wis"}


def ability_named(word: str) -> str | None:
    """The name in ABILITIES of `Dex` or `DEXTERITY`."""
    word = word.strip().casefold()
    return word if word in ABILITIES else ABILITY_NAMES.get(word)


def modifier_of_score(score: int) -> int:
    return (score - 10) // 2


def modifier(score: object, ability: str = "Dexterity") -> int | None:
    return None if is_blank(score) else modifier_of_score(as_whole(score, ability))
