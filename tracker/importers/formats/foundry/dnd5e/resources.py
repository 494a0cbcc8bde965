"""What a character has left to spend: spell slots, hit dice, and the uses of its features."""

from collections.abc import Iterator

from tracker.games.fifth_edition.for_importers import HIT_DICE, slot_counter
from tracker.importers.d20.monster import Monster
from tracker.importers.formats.foundry.dnd5e import slots
from tracker.importers.formats.foundry.dnd5e.actor import Actor
from tracker.importers.formats.foundry.documents import Item
from tracker.importers.json_paths import members_at, object_at, text_at, whole_at
from tracker.importers.roster_builder import counter_value
from tracker.model.encounter import Counter, Reset

_RESETS: dict[str, Reset] = {"sr": "short", "lr": "long", "day": "long", "dawn": "long"}


def add_resources(monster: Monster, actor: Actor) -> None:
    classes = sorted(actor.classes, key=_levels, reverse=True)
    monster.facts["hit_dice"] = "+".join(
        f"{_levels(item)}{die}"
        for item in classes
        if (die := text_at(item.system, "hd.denomination", "hitDice"))
    )
    counters = [*_slots(actor), *_hit_dice(classes), *_spent_uses(actor)]
    monster.given_values += [counter_value(each) for each in counters if each.most > 0]


def _levels(item: Item) -> int:
    return whole_at(item.system, "levels")


def _slots(actor: Actor) -> Iterator[Counter]:
    """A sheet has one counter for each level, which holds pact slots of that level too."""
    pact = slots.pact(actor)
    for level, most, left in slots.regular(actor):
        if pact and pact.level == level:
            reset: Reset = "long" if most else "short"
            yield Counter(slot_counter(level), left + pact.left, most + pact.most, reset)
        else:
            yield Counter(slot_counter(level), left, most, "long")


def _hit_dice(classes: list[Item]) -> Iterator[Counter]:
    most = sum(map(_levels, classes))
    spent = sum(whole_at(item.system, "hd.spent", "hitDiceUsed") for item in classes)
    yield Counter(HIT_DICE, _within(most - spent, most), most)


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
