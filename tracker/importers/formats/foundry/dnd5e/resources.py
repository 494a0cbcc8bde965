"""What an actor has left to spend: spell slots, hit dice, and the uses of its features."""

from collections.abc import Iterator

from tracker.games.fifth_edition.for_importers import HIT_DICE
from tracker.importers.d20 import spell_slots
from tracker.importers.d20.classes import are_of_the_srd, class_counter
from tracker.importers.d20.monster import Monster
from tracker.importers.d20.spell_slots import Caster, Slots
from tracker.importers.formats.foundry.dnd5e.actor import Actor
from tracker.importers.formats.foundry.documents import Item
from tracker.importers.json_paths import members_at, object_at, text_at, whole_at
from tracker.importers.json_values import JsonObject
from tracker.importers.roster_builder import counter_value, within
from tracker.model.encounter import Counter, Reset

DAILY_PERIODS = ("day", "dawn", "dusk", "lr")
_RESETS: dict[str, Reset] = {"sr": "short", **dict.fromkeys(DAILY_PERIODS, "long")}
_LEVELS_PER_CASTER_LEVEL = {"full": 1, "half": 2, "artificer": 2, "third": 3}


def add_resources(monster: Monster, actor: Actor) -> None:
    classes = sorted(actor.classes, key=_levels, reverse=True)
    monster.facts["hit_dice"] = "+".join(
        f"{_levels(item)}{die}"
        for item in classes
        if (die := text_at(item.system, "hd.denomination", "hitDice"))
    )
    regular, pact = regular_slots(actor), pact_slots(actor)
    counters = [*spell_slots.regular_counters(regular, actor.class_levels()), *_spent_uses(actor)]
    # Given even when full, or the list of spells would make them come back at a long rest only.
    if pact and pact.most:
        counters.append(spell_slots.counter_of_a_pact(pact, regular))
    dice = _hit_dice(classes)
    if dice.now < dice.most or not are_of_the_srd(actor.class_levels()):
        counters.append(dice)
    monster.given_values += map(counter_value, counters)


def _levels(item: Item) -> int:
    return whole_at(item.system, "levels")


def _hit_dice(classes: list[Item]) -> Counter:
    most = sum(map(_levels, classes))
    spent = sum(whole_at(item.system, "hd.spent", "hitDiceUsed") for item in classes)
    return Counter(HIT_DICE, within(most - spent, most), most)


def first_recovery(uses: JsonObject) -> JsonObject:
    return next(iter(members_at(uses, "recovery")), {})


def period_of(uses: JsonObject) -> str:
    """When these uses come back, such as `sr`. The older model has that under `per`."""
    return text_at(first_recovery(uses), "period") or text_at(uses, "per")


def _spent_uses(actor: Actor) -> Iterator[Counter]:
    """The older model stores what is left, and the newer what is spent."""
    for item in {each.name: each for each in actor.items_of_type("feat")}.values():
        uses = object_at(item.system, "uses")
        if reset := _RESETS.get(period_of(uses)):
            most = actor.total(text_at(uses, "max"))
            left = most - whole_at(uses, "spent")
            if text_at(uses, "value") and "spent" not in uses:
                left = whole_at(uses, "value")
            if most > 0 and left < most:
                name = class_counter(item.name) or item.name[:60]
                yield Counter(name, within(left, most), most, reset)


def regular_slots(actor: Actor) -> list[Slots]:
    """Of each level from 1 to 9, even if it has none of that level."""
    found = []
    for level, most in spell_slots.slots_at(_caster_level(actor)).items():
        path = f"spells.spell{level}"
        if not (most or actor.classes):  # With a class, a stored figure is one left over.
            most = actor.number(f"{path}.max", f"{path}.value")
        found.append(_stored_slots(actor, path, level, most))
    return found


def pact_slots(actor: Actor) -> Slots | None:
    levels = sum(levels for kind, levels in _progressions(actor) if kind == "pact")
    if not levels:
        return None
    full = spell_slots.full_pact_slots(levels)
    return _stored_slots(actor, "spells.pact", full.level, full.most)


def _stored_slots(actor: Actor, path: str, level: int, most: int) -> Slots:
    if actor.text(f"{path}.override"):
        most = max(actor.number(f"{path}.override"), 0)
    left = actor.number(f"{path}.value") if actor.text(f"{path}.value") else most
    return Slots(level, most, within(left, most))


def monster_caster_level(actor: Actor) -> int:
    return actor.number("attributes.spell.level", "details.spellLevel")


def _progressions(actor: Actor) -> list[tuple[str, int]]:
    """How each class gains slots, with its levels. A subclass's way replaces its class's."""
    return [
        (text_at(actor.spellcasting_of(item), "progression"), _levels(item))
        for item in actor.classes
    ]


def _caster_level(actor: Actor) -> int:
    rounding_up = ("artificer", "half") if actor.has_2024_rules else ("artificer",)
    casters = [
        Caster(levels, _LEVELS_PER_CASTER_LEVEL[kind], always_rounds_up=kind in rounding_up)
        for kind, levels in _progressions(actor)
        if kind in _LEVELS_PER_CASTER_LEVEL
    ]
    return spell_slots.caster_level(casters) or monster_caster_level(actor)
