"""Counters for what a character has spent, and for what the game would not give its class."""

from collections.abc import Iterator

from tracker.games.fifth_edition.for_importers import HIT_DICE
from tracker.importers.d20 import spell_slots
from tracker.importers.d20.classes import are_of_the_srd, class_counter
from tracker.importers.d20.spell_slots import SRD_DIVISORS, Caster, Slots
from tracker.importers.formats.dnd_beyond import codes
from tracker.importers.formats.dnd_beyond.character import Character
from tracker.importers.formats.dnd_beyond.spells import casts
from tracker.importers.json_paths import members_at, object_at, text_at, whole_at
from tracker.importers.json_values import JsonObject
from tracker.importers.roster_builder import within
from tracker.importers.size_limits import clipped
from tracker.model.encounter import Counter

_ROUNDS_UP = 2  # A `multiClassSpellSlotRounding`.
_MULTIPLIES = 2  # An `operator`. The other one adds.
_AT_A_SHORT_REST = (1, "1", "Short Rest", "ShortRest")
_CHANGED_IN_2024 = ("Channel Divinity", "Second Wind", "Wild Shape")


def counters_of(character: Character) -> list[Counter]:
    counters = [*_slots(character), *_hit_dice(character), *_uses(character)]
    return list({counter.name: counter for counter in counters}.values())


def _slots(character: Character) -> Iterator[Counter]:
    spent = _spent(character, "spellSlots")
    full = spell_slots.slots_at(spell_slots.caster_level(list(_casters(character))))
    regular = [Slots(level, most, most - spent.get(level, 0)) for level, most in full.items()]
    taken = [own.taken for own in character.classes]
    yield from spell_slots.regular_counters(regular, taken)
    warlock_level = sum(each.levels for each in taken if each.key == "warlock")
    if warlock_level:
        pact = spell_slots.full_pact_slots(warlock_level)
        if used := _spent(character, "pactMagic").get(pact.level):
            yield spell_slots.counter_of_a_pact(pact._replace(left=pact.most - used), regular)


def _spent(character: Character, key: str) -> dict[int, int]:
    return {whole_at(x, "level"): whole_at(x, "used") for x in members_at(character.tree, key)}


def _casters(character: Character) -> Iterator[Caster]:
    for own in character.classes:
        name, rules = own.taken.key, object_at(own.stored, "definition.spellRules")
        if name == "warlock" or not (casts(own) or name in SRD_DIVISORS):
            continue
        divisor = SRD_DIVISORS.get(name) or whole_at(rules, "multiClassSpellSlotDivisor")
        if divisor < 1 or name == "blood hunter":  # Whose one casting order has pact slots.
            character.note("spell slots that cannot be worked out", name)
        else:
            rounds_up = whole_at(rules, "multiClassSpellSlotRounding") == _ROUNDS_UP
            yield Caster(own.taken.levels, divisor, rounds_up)


def _hit_dice(character: Character) -> Iterator[Counter]:
    spent = sum(whole_at(own.stored, "hitDiceUsed") for own in character.classes)
    if spent > 0 or not are_of_the_srd(own.taken for own in character.classes):
        yield Counter(HIT_DICE, within(character.level - spent, character.level), character.level)


def _uses(character: Character) -> Iterator[Counter]:
    is_of_2024 = any(own.is_of_2024 for own in character.classes)
    for origin in ("class", "race", "feat"):
        for action in members_at(character.tree, f"actions.{origin}"):
            uses, name = object_at(action, "limitedUse"), clipped(text_at(action, "name"))
            most, spent = _most_uses(character, uses), whole_at(uses, "numberUsed")
            of_the_game = class_counter(name)
            differs = is_of_2024 and of_the_game in _CHANGED_IN_2024
            if name and most > 0 and (spent > 0 or differs):
                is_short = uses.get("resetType") in _AT_A_SHORT_REST
                left = within(most - spent, most)
                yield Counter(of_the_game or name, left, most, "short" if is_short else "long")


def _most_uses(character: Character, uses: JsonObject) -> int:
    most = whole_at(uses, "maxUses")
    if ability := codes.ABILITIES.get(whole_at(uses, "statModifierUsesId")):
        modifier = character.ability_modifier(ability)
        most = max(_combined(most, modifier, whole_at(uses, "operator")), 1)
    if uses.get("useProficiencyBonus"):
        most = _combined(most, character.proficiency, whole_at(uses, "proficiencyBonusOperator"))
    return most


def _combined(uses: int, figure: int, operator: int) -> int:
    return uses * figure if operator == _MULTIPLIES else uses + figure
