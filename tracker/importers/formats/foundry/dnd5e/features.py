"""An actor's weapons and features, each as a paragraph of a stat block."""

import re

from tracker.games.fifth_edition.for_importers import around_the_attack
from tracker.importers.d20.book_wording import SHORT_REST, joined, recharge
from tracker.importers.d20.monster import Feature, Monster, Section
from tracker.importers.formats.foundry.dnd5e import older_items
from tracker.importers.formats.foundry.dnd5e.activities import Activity, activities_of
from tracker.importers.formats.foundry.dnd5e.actor import Actor
from tracker.importers.formats.foundry.dnd5e.enrichers import Description
from tracker.importers.formats.foundry.dnd5e.resources import (
    DAILY_PERIODS,
    first_recovery,
    period_of,
)
from tracker.importers.formats.foundry.documents import Item
from tracker.importers.json_paths import object_at, text_at

_SECTIONS: dict[str, Section] = {
    "action": "actions",
    "attack": "actions",
    "crew": "actions",
    "bonus": "bonus_actions",
    "reaction": "reactions",
    "reactiondamage": "reactions",
    "reactionmanual": "reactions",
    "legendary": "legendary_actions",
    "mythic": "legendary_actions",
    "lair": "lair_actions",
}
_STATES_AN_ATTACK = re.compile(r"Attack(?: Roll)?: ?[-+−] ?[0-9]", re.IGNORECASE)
_STATES_A_DC = re.compile(r"DC ?[0-9]")
_STATES_A_LIMIT = re.compile(r"recharge|/day", re.IGNORECASE)
# The older compendium ends each attack with a line for the players' chat.
_CHAT_LINE = re.compile(r"\nThe [^\n.]{1,60} attacks with its [^\n.]{1,60}\.\Z")


def add_features(monster: Monster, actor: Actor) -> None:
    for item in actor.items_of_type("weapon", "feat"):
        # This one only says how many there are, and the monster has that among its facts.
        if item.name.casefold() != "legendary actions" or not monster.facts.get("legendary"):
            activities = activities_of(item, actor)
            section = _section(item, activities)
            monster.add_feature(section, _feature(item, activities, section, actor))


def _section(item: Item, activities: list[Activity]) -> Section:
    if item.name.casefold() == "lair actions":
        return "lair_actions"
    if "trait" in older_items.properties(item):
        return "traits"
    activation = text_at(activities[0].stored, "activation.type") if activities else ""
    return _SECTIONS.get(activation, "actions" if item.type == "weapon" else "traits")


def _feature(item: Item, activities: list[Activity], section: Section, actor: Actor) -> Feature:
    markup = text_at(item.system, "description.value")
    text = _CHAT_LINE.sub("", Description(actor, activities, item).plain(markup))
    if not activities:
        return Feature(item.name, text, limit=_limit(item, activities, actor))
    first, name = activities[0], item.name
    attack = next((each for each in activities if each.type == "attack"), None)
    if actor.is_character:
        text = _up_to_date(text, activities, attack)
    if attack and not _STATES_AN_ATTACK.search(text):
        text = joined([attack.as_prose(), text], "\n")
    elif first.type == "save" and first.save_ability and not _STATES_A_DC.search(text):
        text = joined([first.as_prose(), text], "\n")
    cost = actor.total(text_at(first.stored, "activation.value", "activation.cost"))
    if section == "legendary_actions" and cost > 1 and "costs" not in name.casefold():
        name += f" (Costs {cost} Actions)"
    limit = _limit(item, activities, actor)
    return Feature(name, text, limit=limit, strike=attack.as_strike() if attack else None)


def _up_to_date(text: str, activities: list[Activity], attack: Activity | None) -> str:
    """A character's figures grow with its level, while those typed into a description do not."""
    for each in activities:
        if each.type == "save" and text_at(each.stored, "save.dc.calculation"):
            stated = rf"DC ?[0-9]++(?= {re.escape(each.save_ability)} sav)"
            text = re.sub(stated, f"DC {each.save_dc}", text, count=1)
    around = around_the_attack(text) if _STATES_AN_ATTACK.search(text) else None
    if attack is None or around is None:
        return text
    before, after = around
    if not attack.damage:
        return re.sub(r"(?<=:) ?[-+−] ?[0-9]++", f" {attack.attack_bonus:+}", text, count=1)
    joint = "" if after[:1] in ",." else ". "
    sentence = attack.as_prose().removesuffix(".")
    return joined([sentence + joint + (after.strip() or "."), before], "\n")


def _limit(item: Item, activities: list[Activity], actor: Actor) -> str:
    if _STATES_A_LIMIT.search(item.name):
        return ""
    resistances = actor.number("resources.legres.max")
    if resistances and item.name.casefold().startswith("legendary resistance"):
        return f"{resistances}/Day"
    if face := actor.total(text_at(item.system, "recharge.value")):
        return recharge(str(face))
    limit = limit_of_uses(item.system, actor)
    if not limit and len(activities) == 1 and "spellcasting" not in item.name.casefold():
        return limit_of_uses(activities[0].stored, actor)
    return limit


def limit_of_uses(owner: object, actor: Actor) -> str:
    """Such as `3/Day`, for an item or an activity."""
    uses = object_at(owner, "uses")
    period = period_of(uses)
    if period == "recharge":
        return recharge(text_at(first_recovery(uses), "formula"))
    most = actor.total(text_at(uses, "max"))
    if most <= 0:
        return ""
    if period in DAILY_PERIODS:
        return f"{most}/Day"
    if period == "sr":
        return SHORT_REST if most == 1 else f"{most}/Short Rest"
    return f"{most} uses" if most > 1 else "1 use"
