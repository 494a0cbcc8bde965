"""An actor's spells, as the lists of a Spellcasting trait."""

from collections import defaultdict
from typing import Literal

from tracker.importers.d20.book_wording import ordinal, spell_level_heading
from tracker.importers.d20.monster import Feature, Monster
from tracker.importers.foundry_5e.actor import Actor
from tracker.importers.foundry_5e.features import limit_of_uses
from tracker.importers.foundry_5e.preparation import ABILITY_NAMES
from tracker.importers.foundry_documents import Item
from tracker.importers.json_paths import raw_at, text_at, whole_at

# For each level of spell, the caster levels at which one more slot is gained.
_SLOTS_GAINED_AT = {
    1: (1, 1, 2, 3),
    2: (3, 3, 4),
    3: (5, 5, 6),
    4: (7, 8, 9),
    5: (9, 10, 18),
    6: (11, 19),
    7: (13, 20),
    8: (15,),
    9: (17,),
}
_PACT_SLOTS_GAINED_AT = (1, 2, 11, 17)
_HIGHEST_PACT_SLOT = 5
_LEVELS_PER_CASTER_LEVEL = {"full": 1, "half": 2, "artificer": 2, "third": 3}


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
    level = _caster_level(actor)
    pact_level = sum(levels for kind, levels in _progressions(actor) if kind == "pact")
    # A class that knows its spells, and prepares none, usually leaves them all unticked.
    prepares = actor.is_character and any(_readiness(spell) == "prepared" for spell in spells)
    lists: dict[str, dict[str, None]] = defaultdict(dict)
    for spell in sorted(spells, key=lambda spell: whole_at(spell.system, "level")):
        is_idle = prepares and _readiness(spell) == "unprepared"
        heading = "Not prepared" if is_idle else _heading(spell, actor, level, pact_level)
        lists[heading][spell.name.lower()] = None
    lines = [f"{heading}: {', '.join(names)}" for heading, names in lists.items()]
    text = "\n".join([_introduction(actor), *lines])
    monster.add_feature("traits", Feature("Spellcasting (spell list)", text))


def _introduction(actor: Actor) -> str:
    ability = ABILITY_NAMES.get(actor.casting_ability, "intelligence").title()
    bonus = actor.number("attributes.spell.attack") + actor.number("bonuses.rsak.attack")
    sentence = (
        f"Its spellcasting ability is {ability} (spell save DC "
        f"{actor.number('attributes.spell.dc')}, {bonus:+} to hit with spell attacks)."
    )
    level = actor.number("details.level") or _monster_caster_level(actor)
    return f"It is a {ordinal(level)}-level spellcaster. {sentence}" if level else sentence


def _heading(spell: Item, actor: Actor, caster_level: int, pact_level: int) -> str:
    level = whole_at(spell.system, "level")
    method = text_at(spell.system, "method", "preparation.mode")
    if level == 0:
        return spell_level_heading(0, 0)
    if method in ("atwill", "innate"):
        limit = limit_of_uses(spell.system, actor)
        return f"{limit.lower()} each" if limit else "At will"
    if raw_at(spell.document, "flags.dnd5e.cachedFor"):
        return "From a feature or an item"
    if method == "pact" and pact_level:
        slots = sum(pact_level >= gained for gained in _PACT_SLOTS_GAINED_AT)
        return spell_level_heading(min((pact_level + 1) // 2, _HIGHEST_PACT_SLOT), slots)
    by_level = sum(caster_level >= gained for gained in _SLOTS_GAINED_AT.get(level, ()))
    path = f"spells.spell{level}"
    slots = actor.number(f"{path}.override") or by_level
    return spell_level_heading(level, slots or actor.number(f"{path}.max", f"{path}.value"))


def _readiness(spell: Item) -> Literal["prepared", "unprepared", "always"]:
    method = text_at(spell.system, "method", "preparation.mode")
    state = text_at(spell.system, "prepared")
    is_granted = state == "2" or raw_at(spell.document, "flags.dnd5e.cachedFor")
    if method not in ("spell", "prepared") or is_granted or whole_at(spell.system, "level") == 0:
        return "always"
    return (
        "prepared" if state == "1" or raw_at(spell.system, "preparation.prepared") else "unprepared"
    )


def _monster_caster_level(actor: Actor) -> int:
    return actor.number("attributes.spell.level", "details.spellLevel")


def _progressions(actor: Actor) -> list[tuple[str, int]]:
    """How each class or subclass gains slots, with the levels that the actor has in it."""
    progressions = []
    for item in actor.items_of_type("class", "subclass"):
        owner = text_at(item.system, "classIdentifier")
        levels = whole_at(item.system, "levels") or actor.number(f"classes.{owner}.levels")
        progressions.append((text_at(item.system, "spellcasting.progression"), levels))
    return progressions


def _caster_level(actor: Actor) -> int:
    casting = [each for each in _progressions(actor) if each[0] in _LEVELS_PER_CASTER_LEVEL]
    total = 0
    for kind, levels in casting:
        whole, part = divmod(levels, _LEVELS_PER_CASTER_LEVEL[kind])
        always_rounds_up = kind == "artificer" or (kind == "half" and actor.has_2024_rules)
        if part and (always_rounds_up or (whole and len(casting) == 1)):
            whole += 1
        total += whole
    return total or _monster_caster_level(actor)
