"""Conditions, the scene and initiative cards, in the words that a sheet or a list shows."""

from tracker.dice import cards
from tracker.dice.notation import amount
from tracker.model.encounter import Condition, Encounter, Modifier
from tracker.packs.pack import Pack
from tracker.packs.tables import Table
from tracker.text import Number, figure, signed

_MOMENTS = {
    "start": "as its turn starts",
    "end": "as its turn ends",
    "harm": "when it is harmed",
    "fall": "when it falls",
    "short_rest": "at a short rest",
    "long_rest": "at a long rest",
}


def what_it_does(pack: Pack, condition: Condition) -> list[str]:
    """Its modifiers, its edges, and any harm or healing that goes on, in a few words each."""
    rule, ongoing = pack.condition(condition.name), condition.ongoing
    said = [*map(modifier_text, condition.modifiers_at_level), condition.edge or rule.edge]
    if against := condition.edge_against or rule.edge_against:
        said.append(f"{against} against it")
    if ongoing:
        hurts = " ".join(filter(None, (ongoing.hurts, ongoing.kind, "damage")))
        doings = (ongoing.hurts and hurts, ongoing.heals and f"heals {ongoing.heals}")
        reminder = ongoing.remind and f"“{ongoing.remind}”"
        said.append(f"{', '.join(filter(None, (*doings, reminder)))} {_MOMENTS[ongoing.when]}")
    if save := condition.save:
        said.append(f"{save.ability.capitalize()} save against {save.needs} as its turn ends")
    return list(filter(None, [*said, "secret" if condition.secret else ""]))


def modifier_text(modifier: Modifier) -> str:
    value = modifier.amount
    text = value.replace("-", "−") if isinstance(value, str) else signed(value)
    if text[0] not in "+−0":
        text = f"+{text}"
    return text if modifier.stack in ("roll", "target") else f"{text} {modifier.stack}"


def of_the_scene(encounter: Encounter, pack: Pack) -> dict[str, str]:
    """Each line of the scene, by the name that unpins it."""
    options = {
        key: f"{key.rpartition(':')[2]} {option}{_worth(pack.tables.get(key), option)}"
        for key, option in encounter.scene.items()
    }
    return options | {m.label: f"{m.label} {modifier_text(m)}" for m in encounter.scene_lines}


def _worth(group: Table | None, option: str) -> str:
    if group is None or option not in group.names:
        return ""
    row = group.named(option)
    mark = "~" if row.stand_in else ""
    return f" {mark}{amount(row.value).signed()}" if amount(row.value).plain else ""


def card_of(pack: Pack, initiative: Number | None) -> int | None:
    card = round((initiative or 0) * 10, 6)
    return int(card) if pack.initiative.cards and card in cards.DECK else None


def of_initiative(pack: Pack, initiative: Number) -> str:
    card = card_of(pack, initiative)
    return cards.name(card) if card else figure(initiative)
