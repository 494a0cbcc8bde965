"""An actor's spells, as the lists of a Spellcasting trait."""

from collections import defaultdict
from typing import Literal

from tracker.importers.d20.abilities import ABILITY_NAMES
from tracker.importers.d20.book_wording import ordinal, spell_level_heading, spell_names
from tracker.importers.d20.monster import Feature, Monster
from tracker.importers.d20.spell_slots import Slots
from tracker.importers.formats.foundry.dnd5e.actor import Actor
from tracker.importers.formats.foundry.dnd5e.features import limit_of_uses
from tracker.importers.formats.foundry.dnd5e.resources import (
    monster_caster_level,
    pact_slots,
    regular_slots,
)
from tracker.importers.formats.foundry.documents import Item
from tracker.importers.json_paths import raw_at, text_at, whole_at


def add_spells(monster: Monster, actor: Actor) -> None:
    """A monster's features usually list its spells, so only the others are added."""
    spells = actor.items_of_type("spell")
    if spells:
        actor.builder.note("spells come in by name, without their descriptions")
    if not actor.is_character:
        features = [each for section in monster.sections.values() for each in section]
        written = " ".join(each.text for each in features).casefold().replace("’", "'")
        spells = [x for x in spells if x.name.casefold().replace("’", "'") not in written]
    if not spells:
        return
    regular, pact = {each.level: each.most for each in regular_slots(actor)}, pact_slots(actor)
    # A class that knows its spells, and prepares none, usually leaves them all unticked.
    prepares = actor.is_character and any(_readiness(spell) == "prepared" for spell in spells)
    lists: dict[str, dict[str, None]] = defaultdict(dict)
    for spell in sorted(spells, key=lambda spell: whole_at(spell.system, "level")):
        is_ready = _is_ready(spell, prepares)
        heading = _heading(spell, actor, regular, pact) if is_ready else "Not prepared"
        lists[heading][spell.name.lower()] = None
    if actor.is_character:
        monster.facts["spells"] = spell_names(x.name for x in spells if _is_ready(x, prepares))
    lines = [f"{heading}: {', '.join(names)}" for heading, names in lists.items()]
    text = "\n".join([_introduction(actor), *lines])
    monster.add_feature("traits", Feature("Spellcasting (spell list)", text))


def _is_ready(spell: Item, prepares: bool) -> bool:
    return not prepares or _readiness(spell) != "unprepared"


def _introduction(actor: Actor) -> str:
    ability = ABILITY_NAMES.get(actor.casting_ability, "intelligence").title()
    bonus = actor.number("attributes.spell.attack") + actor.number("bonuses.rsak.attack")
    sentence = (
        f"Its spellcasting ability is {ability} (spell save DC "
        f"{actor.number('attributes.spell.dc')}, {bonus:+} to hit with spell attacks)."
    )
    level = actor.number("details.level") or monster_caster_level(actor)
    return f"It is a {ordinal(level)}-level spellcaster. {sentence}" if level else sentence


def _heading(spell: Item, actor: Actor, regular: dict[int, int], pact: Slots | None) -> str:
    level = whole_at(spell.system, "level")
    method = text_at(spell.system, "method", "preparation.mode")
    if level == 0:
        return spell_level_heading(0, 0)
    if method in ("atwill", "innate"):
        limit = limit_of_uses(spell.system, actor)
        return f"{limit.lower()} each" if limit else "At will"
    if raw_at(spell.document, "flags.dnd5e.cachedFor"):
        return "From a feature or an item"
    # Beside ordinary slots, pact slots have a counter of their own, which no heading can name.
    if pact and level <= pact.level and not any(regular.values()):
        return spell_level_heading(pact.level, pact.most)
    return spell_level_heading(level, regular.get(level, 0))


def _readiness(spell: Item) -> Literal["prepared", "unprepared", "always"]:
    method = text_at(spell.system, "method", "preparation.mode")
    state = text_at(spell.system, "prepared")
    is_granted = state == "2" or raw_at(spell.document, "flags.dnd5e.cachedFor")
    if method not in ("spell", "prepared") or is_granted or whole_at(spell.system, "level") == 0:
        return "always"
    is_ticked = state == "1" or raw_at(spell.system, "preparation.prepared")
    return "prepared" if is_ticked else "unprepared"
