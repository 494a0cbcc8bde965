"""What an actor has left to spend: spell slots, hit dice, and the uses of its features."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.games.fifth_edition.for_importers import HIT_DICE, slot_counter
from tracker.importers.d20.monster import Monster
from tracker.importers.formats.foundry.dnd5e.actor import Actor
from tracker.importers.formats.foundry.documents import Item
from tracker.importers.json_paths import members_at, object_at, text_at, whole_at
from tracker.importers.roster_builder import counter_value
from tracker.model.encounter import Counter, Reset

DAILY_PERIODS = ("day", "dawn", "dusk", "lr")
_RESETS: dict[str, Reset] = {"sr": "short", **dict.fromkeys(DAILY_PERIODS, "long")}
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


def add_resources(monster: Monster, actor: Actor) -> None:
    classes = sorted(actor.classes, key=_levels, reverse=True)
    monster.facts["hit_dice"] = "+".join(
        f"{_levels(item)}{die}"
        for item in classes
        if (die := text_at(item.system, "hd.denomination", "hitDice"))
    )
    counters = [*_slot_counters(actor), _hit_dice(classes), *_spent_uses(actor)]
    monster.given_values += [counter_value(each) for each in counters if each.most > 0]


def _levels(item: Item) -> int:
    return whole_at(item.system, "levels")


def _slot_counters(actor: Actor) -> Iterator[Counter]:
    """A sheet has one counter for each level, which holds pact slots of that level too."""
    pact = pact_slots(actor)
    for level, most, left in regular_slots(actor):
        if pact and pact.level == level:
            reset: Reset = "long" if most else "short"
            yield Counter(slot_counter(level), left + pact.left, most + pact.most, reset)
        else:
            yield Counter(slot_counter(level), left, most, "long")


def _hit_dice(classes: list[Item]) -> Counter:
    most = sum(map(_levels, classes))
    spent = sum(whole_at(item.system, "hd.spent", "hitDiceUsed") for item in classes)
    return Counter(HIT_DICE, _within(most - spent, most), most)


def _spent_uses(actor: Actor) -> Iterator[Counter]:
    """The older model stores what is left, and the newer what is spent."""
    for item in {each.name: each for each in actor.items_of_type("feat")}.values():
        uses = object_at(item.system, "uses")
        recovery = next(iter(members_at(uses, "recovery")), {})
        if reset := _RESETS.get(text_at(recovery, "period") or text_at(uses, "per")):
            most = actor.total(text_at(uses, "max"))
            left = most - whole_at(uses, "spent")
            if text_at(uses, "value") and "spent" not in uses:
                left = whole_at(uses, "value")
            if left < most:
                yield Counter(item.name[:60], _within(left, most), most, reset)


def _within(left: int, most: int) -> int:
    return max(min(left, most), 0)


class Slots(NamedTuple):
    level: int
    most: int
    left: int


def regular_slots(actor: Actor) -> list[Slots]:
    """Of each level from 1 to 9, even if it has none of that level."""
    caster_level = _caster_level(actor)
    found = []
    for level, gained_at in _SLOTS_GAINED_AT.items():
        path, most = f"spells.spell{level}", sum(caster_level >= each for each in gained_at)
        if not (most or actor.classes):  # With a class, a stored figure is one left over.
            most = actor.number(f"{path}.max", f"{path}.value")
        found.append(_stored_slots(actor, path, level, most))
    return found


def pact_slots(actor: Actor) -> Slots | None:
    levels = sum(levels for kind, levels in _progressions(actor) if kind == "pact")
    if not levels:
        return None
    most = sum(levels >= gained for gained in _PACT_SLOTS_GAINED_AT)
    return _stored_slots(actor, "spells.pact", min((levels + 1) // 2, _HIGHEST_PACT_SLOT), most)


def _stored_slots(actor: Actor, path: str, level: int, most: int) -> Slots:
    if actor.text(f"{path}.override"):
        most = max(actor.number(f"{path}.override"), 0)
    left = actor.number(f"{path}.value") if actor.text(f"{path}.value") else most
    return Slots(level, most, _within(left, most))


def monster_caster_level(actor: Actor) -> int:
    return actor.number("attributes.spell.level", "details.spellLevel")


def _progressions(actor: Actor) -> list[tuple[str, int]]:
    """How each class gains slots, with its levels. A subclass's way replaces its class's."""
    return [
        (text_at(actor.spellcasting_of(item), "progression"), _levels(item))
        for item in actor.classes
    ]


def _caster_level(actor: Actor) -> int:
    casting = [each for each in _progressions(actor) if each[0] in _LEVELS_PER_CASTER_LEVEL]
    total = 0
    for kind, levels in casting:
        whole, part = divmod(levels, _LEVELS_PER_CASTER_LEVEL[kind])
        always_rounds_up = kind == "artificer" or (kind == "half" and actor.has_2024_rules)
        if part and (always_rounds_up or (whole and len(casting) == 1)):
            whole += 1
        total += whole
    return total or monster_caster_level(actor)
