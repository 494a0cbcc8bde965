"""The keys of a stat block, in any of the Fantasy Statblocks plugin's layouts, as a monster."""

from tracker.importers import size_limits
from tracker.importers.cells import is_blank, is_dice
from tracker.importers.d20 import class_text, class_values, data_actions
from tracker.importers.d20.abilities import ABILITIES, ability_named
from tracker.importers.d20.monster import SECTIONS, Feature, Monster, Section
from tracker.importers.formats.obsidian import pathfinder
from tracker.importers.formats.obsidian.values import bonuses, is_nested, paragraphs, text_of
from tracker.importers.json_values import JsonObject
from tracker.importers.roster_builder import GivenValue, RosterBuilder

ALLY = GivenValue("side", "allies")
ALLY_WORDS = ("ally", "friend", "friendly")
SOURCE_KEYS = ("monster", "creature", "extends")
SECTION_OF: dict[str, Section] = {section: section for section in SECTIONS} | {
    "special_abilities": "traits",
    "abilities_top": "traits",
    "abilities_mid": "traits",
    "abilities_bot": "actions",
}

BONUS_KEYS = ("modifier", "mod", "init_bonus", "ini", "initiative", "init")
_RENAMED_KEYS = {
    "cr": "challenge",
    "monster_cr": "challenge",
    "monster_xp": "xp",
    "pf1e_stats": "stats",
    "ac_class": "armour",
    "desc_short": "description",
}
_PICTURE_KEYS = ("image", "token")
_LAYOUT_KEYS = (
    *("layout", "columns", "columnwidth", "columnheight", "forcecolumns"),
    *("dice", "render", "statblock", "bestiary"),
)


def normalised(content: JsonObject) -> JsonObject:
    """The same with one spelling for each key, so that one stat block can override another."""
    size_limits.check_fields(len(content))
    block = {key.strip().casefold(): value for key, value in content.items()}
    renamed = dict(_RENAMED_KEYS)
    if is_dice(block.get("hd")):
        renamed["hd"] = "hit_dice"
    if not is_nested(block.get("health")):
        renamed["health"] = "hp"
    for old, new in renamed.items():
        if old in block and is_blank(block.get(new)):
            block[new] = block.pop(old)
    return block


def monster_of(name: str, block: JsonObject, builder: RosterBuilder) -> Monster:
    """Each step takes its keys out of a copy of `block`. What is left is kept as text."""
    block = {key: value for key, value in block.items() if not is_blank(value)}
    monster = Monster(name, hp=_figure(block.pop("hp", None)), ac=_figure(block.pop("ac", None)))
    monster.is_of_fifth_edition = not pathfinder.shows_in(block)
    _take_initiative(block, monster)
    _take_place_in_fight(block, monster)
    _take_scores(block, monster)
    _take_bonuses(block, monster)
    pathfinder.take_second_edition(block, monster, builder)
    pathfinder.take_resistances(block, monster)
    pathfinder.take_attacks(block, monster, builder)
    _take_sections(block, monster)
    for key, value in block.items():
        if key in _PICTURE_KEYS:
            builder.note("pictures are left out")
        elif class_values.names_classes(key):
            monster.facts[key] = text_of(class_text.flattened(value))
        elif key not in ("name", *SOURCE_KEYS, *_LAYOUT_KEYS):
            monster.facts[key] = text_of(value, key)
    monster.facts = {key: text for key, text in monster.facts.items() if text}
    return monster


def _figure(value: object) -> object:
    return text_of(value) if isinstance(value, str) else value


def _take_initiative(block: JsonObject, monster: Monster) -> None:
    """Of several keys for the bonus the first counts, and another that differs is kept as text."""
    given = [text_of(block.pop(key)) for key in BONUS_KEYS if key in block]
    if given:
        monster.init_bonus = given[0]
    others = [text for text in given if text.lstrip("+") != given[0].lstrip("+")]
    monster.facts["other_initiative"] = ", ".join(others)


def _take_place_in_fight(block: JsonObject, monster: Monster) -> None:
    for key in ("hidden", "count"):
        if key in block:
            monster.given_values.append(GivenValue(key, block.pop(key)))
    for key in ALLY_WORDS:
        if str(block.pop(key, "")).casefold() in ("true", "yes"):
            monster.given_values.append(ALLY)


def _take_scores(block: JsonObject, monster: Monster) -> None:
    stats = block.get("stats")
    if isinstance(stats, list) and len(stats) == len(ABILITIES) and not is_nested(stats):
        # The undead have no Constitution.
        scores = zip(ABILITIES, block.pop("stats"), strict=True)
        monster.scores = {name: score for name, score in scores if score != "None"}


def _take_bonuses(block: JsonObject, monster: Monster) -> None:
    if is_nested(block.get("saves")):
        others = []
        for name, bonus in bonuses(block.pop("saves")).items():
            if ability := ability_named(name):
                monster.saves[ability] = bonus
            else:
                others.append(f"{name} {bonus}")
        monster.facts["other_saves" if monster.saves else "saves"] = ", ".join(others)
    if "skillsaves" in block:
        skills = bonuses(block.pop("skillsaves"))
        listed = [f"{name} {bonus}".strip() for name, bonus in skills.items()]
        listed.append(text_of(block.pop("skills", None), "skills"))
        monster.facts["skills"] = ", ".join(filter(None, listed))


def _take_sections(block: JsonObject, monster: Monster) -> None:
    for key, section in SECTION_OF.items():
        if is_nested(block.get(key)):
            for feature in data_actions.features(_named(paragraphs(block.pop(key)), key)):
                monster.add_feature(section, feature)
    if spells := text_of(block.pop("spells", None), between="\n"):
        monster.add_feature("traits", Feature("Spellcasting", spells))
    # Plain text under a section's key is a fact like any other, unless that key is now taken.
    for section in list(monster.sections):
        if section in block:
            monster.add_feature(section, Feature(_title(section), text_of(block.pop(section))))


def _named(items: list[JsonObject], key: str) -> list[JsonObject]:
    """A paragraph with no name continues the one before it."""
    named: list[JsonObject] = []
    for item in items:
        if item["name"] or not named:
            named.append(item | {"name": item["name"] or _title(key)})
        else:
            named[-1]["desc"] += f" {item['desc']}"
    return [item | {"desc": item["desc"].strip()} for item in named]


def _title(key: str) -> str:
    return key.replace("_", " ").capitalize()
