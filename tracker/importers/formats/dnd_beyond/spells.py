"""The spells that a character can cast today, and its DC and attack bonus with them."""

from collections.abc import Iterator

from tracker.importers.d20.book_wording import spell_names
from tracker.importers.formats.dnd_beyond import codes
from tracker.importers.formats.dnd_beyond.character import Character
from tracker.importers.formats.dnd_beyond.classes import OwnClass
from tracker.importers.formats.dnd_beyond.modifiers import is_in_use
from tracker.importers.json_paths import members_at, raw_at, text_at, whole_at
from tracker.importers.json_values import JsonObject

_PREPARING = ("artificer", "cleric", "druid", "paladin", "wizard")
_WITH_SUBCLASS_SPELLS = ("artificer", "cleric", "paladin")


def spellcasting_of(character: Character) -> dict[str, object]:
    spells = [*_of_classes(character), *_granted(character)]
    names = sorted(text_at(spell, "definition.name") for spell in spells)
    facts: dict[str, object] = {"spells": spell_names(names)}
    figures = list(dict.fromkeys(_figures_by_source(character, spells)))
    if figures:
        facts["spell_dc"], facts["spell_attack"] = figures[0]
    if len(figures) > 1:
        others = ", ".join(f"DC {dc} and {attack:+}" for dc, attack in figures[1:])
        character.note("a sheet has one spell DC and attack, so these are left to you", others)
    return facts


def casts(own: OwnClass) -> bool:
    return any(
        raw_at(own.stored, f"{x}.canCastSpells") for x in ("definition", "subclassDefinition")
    )


def _of_classes(character: Character) -> Iterator[JsonObject]:
    lists = members_at(character.tree, "classSpells")
    for own in character.classes:
        own_lists = (
            x for x in lists if text_at(x, "characterClassId") == text_at(own.stored, "id")
        )
        spells = [spell for each in own_lists for spell in members_at(each, "spells")]
        prepares = own.taken.key in _PREPARING
        yield from (spell for spell in spells if not prepares or _is_ready(spell))
        lacks_them = not any(spell.get("alwaysPrepared") for spell in spells)
        if own.taken.key in _WITH_SUBCLASS_SPELLS and own.taken.subclass and lacks_them:
            line = "the file may lack the spells that a subclass always has prepared"
            character.note(line, own.taken.subclass)


def _is_ready(spell: JsonObject) -> bool:
    is_cantrip = whole_at(spell, "definition.level") == 0
    return bool(is_cantrip or spell.get("prepared") or spell.get("alwaysPrepared"))


def _granted(character: Character) -> Iterator[JsonObject]:
    for origin in ("race", "class", "background", "feat"):
        yield from members_at(character.tree, f"spells.{origin}")
    in_use = {text_at(item, "definition.id") for item in character.equipped if is_in_use(item)}
    for spell in members_at(character.tree, "spells.item"):
        if text_at(spell, "componentId") in in_use:
            yield spell


def _figures_by_source(character: Character, spells: list[JsonObject]) -> Iterator[tuple[int, int]]:
    """First that of the class with the most levels. Without one, a race or a feat may cast."""
    casters = sorted(filter(casts, character.classes), key=lambda own: -own.taken.levels)
    paths = ("definition.spellCastingAbilityId", "subclassDefinition.spellCastingAbilityId")
    sources = [(whole_at(own.stored, *paths), f"{own.taken.key}-") for own in casters]
    granted = dict.fromkeys((whole_at(spell, "spellCastingAbilityId"), "") for spell in spells)
    for number, prefix in sources or granted:
        if ability := codes.ABILITIES.get(number):
            base = character.proficiency + character.ability_modifier(ability)
            yield (
                8 + base + _bonus(character, "spell-save-dc", prefix),
                base + _bonus(character, "spell-attacks", prefix),
            )


def _bonus(character: Character, subtype: str, prefix: str) -> int:
    total = 0
    for each in character.constant("bonus", subtype, prefix + subtype):
        # It lasts a minute, though the file gives it no restriction.
        if each.source == "Innate Sorcery":
            character.leave_out(each)
        else:
            total += character.worth(each)
    return total
