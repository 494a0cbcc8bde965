"""Conditions, the scene and initiative cards, in the words that a sheet or a list shows."""

from tracker.dice import cards
from tracker.dice.notation import amount
from tracker.model import speeds, timers, zones
from tracker.model.effects import (
    Condition,
    Modifier,
    Ongoing,
    RepeatedSave,
    SaveMoment,
    Until,
    Zone,
    ZoneMoment,
)
from tracker.model.encounter import Combatant, Encounter
from tracker.packs.pack import Pack
from tracker.packs.tables import Table
from tracker.text import Number, figure, in_units, key_of, listed, marked, signed

_MOMENTS = {
    "start": "as its turn starts",
    "end": "as its turn ends",
    "harm": "when it is harmed",
    "fall": "when it falls",
    "short_rest": "at a short rest",
    "long_rest": "at a long rest",
}


_ENDS: dict[Until, str] = {
    "short_rest": "a rest",
    "long_rest": "a long rest",
    "harm": "it is hurt",
    "fall": "it falls",
    "attack": "it attacks",
    "spell": "it casts a spell",
    "reaction": "it reacts",
    "used": "it is used",
}
_ZONE_MOMENTS: dict[ZoneMoment, str] = {
    "enter": "on entering",
    "start": "as a turn starts in it",
    "end": "as a turn ends in it",
    "owner": "as its owner's turn starts",
}
_SAVE_MOMENTS: dict[SaveMoment, str] = {
    "end": _MOMENTS["end"],
    "harm": _MOMENTS["harm"],
    "source": "as its source's turn starts",
}
_GUARDS = {"resist": "resists", "immune": "immune to", "vulnerable": "vulnerable to"}


def what_it_does(pack: Pack, condition: Condition) -> list[str]:
    """Its modifiers, its edges, and any harm or healing that goes on, in a few words each."""
    rule, ongoing = pack.condition(condition.name), condition.ongoing
    said = [*map(modifier_text, condition.modifiers_at_level), condition.edge or rule.edge]
    if against := condition.edge_against or rule.edge_against:
        said.append(f"{against} against it")
    guards = ((verb, getattr(condition, field)) for field, verb in _GUARDS.items())
    said += (f"{verb} {listed(kinds)}" for verb, kinds in guards if kinds)
    said.append(f"maximum {signed(condition.max_hp)}" if condition.max_hp else "")
    said.append(speeds.in_words(condition.speed) if condition.speed else "")
    said += condition.rules
    if ongoing:
        when = _SAVE_MOMENTS["source"] if ongoing.by_its_source else _MOMENTS[ongoing.when]
        said.append(f"{_doings(ongoing)} {when}")
    if save := condition.save:
        said.append(f"{_save_in_words(save)} {listed([_SAVE_MOMENTS[x] for x in save.when], 'or')}")
        said.append(f"until {save.times} are made or failed" if save.times > 1 else "")
    return list(filter(None, [*said, "secret" if condition.secret else ""]))


def _save_in_words(save: RepeatedSave) -> str:
    return f"{save.ability.capitalize()} save against {save.needs}"


def _doings(ongoing: Ongoing) -> str:
    hurts = " ".join(filter(None, (ongoing.hurts, ongoing.kind, "damage")))
    doings = (ongoing.hurts and hurts, ongoing.heals and f"heals {ongoing.heals}")
    return ", ".join(filter(None, (*doings, ongoing.remind and f"“{ongoing.remind}”")))


def until_in_words(condition: Condition) -> str:
    ends = [_ENDS[each] for each in condition.until]
    return f"until {listed(ends, 'or')}" if ends else ""


def source_and_end(encounter: Encounter, condition: Condition) -> list[str]:
    """Where it came from, and all that will end it."""
    source, holder = condition.source, encounter.by_id.get(condition.held_by or 0)
    giver = encounter.by_id.get(source.who) if source else None
    said = []
    using = source.using if source and not condition.keeps else ""
    if using and giver and condition in giver.conditions and holder is None:
        pass  # What it has given itself needs no source.
    elif using and key_of(using) not in map(key_of, (condition.name, condition.note)):
        said.append(f"from {giver.name}'s {using}" if giver else f"from {using}")
    elif giver and giver is not holder and using != (condition.note or None):
        said.append(f"from {giver.name}")
    said.append(f"slot {condition.strength}" if condition.strength else "")
    said.append(f"held by {holder.name}" if holder else "")
    said.append(f"while {condition.part_of} lasts" if condition.part_of else "")
    if condition.ends and not condition.part_of:
        said.append(timers.describe(encounter, condition.ends))
    return list(filter(None, [*said, until_in_words(condition)]))


def what_a_zone_does(encounter: Encounter, pack: Pack, zone: Zone) -> list[str]:
    effect, on = zone.effect, zones.bearer_of(encounter, zone)
    said = [*what_it_does(pack, effect._replace(ongoing=None, save=None)), *zone.gives]
    doings = [_doings(effect.ongoing)] if effect.ongoing else []
    doings += [_save_in_words(effect.save)] if effect.save else []
    if doings and zone.when:
        said.append(f"{', '.join(doings)} {listed([_ZONE_MOMENTS[x] for x in zone.when], 'or')}")
    said.append(effect.note)
    if zone.side:
        said.append(f"only {zone.side}")
    elif zone.spares:
        said.append(f"not {zone.spares}")
    reach = f"{in_units(zone.radius, pack.scale.unit)} " if zone.radius else ""
    if on:
        said.append(f"{reach}around {on.name}")
    elif zone.position:
        said.append(f"{reach}around {figure(zone.position.x)}, {figure(zone.position.y)}")
    elif area := zone.area:
        x, y = map(figure, area.position)
        said.append(f"{area.template.in_words(pack.scale.unit)} at {x},{y}")
    elif reach:
        said.append(f"within {reach.strip()}")
    return list(filter(None, said))


def in_full(encounter: Encounter, pack: Pack, condition: Condition) -> list[str]:
    """All that a condition's row says after its name."""
    if zone := zones.with_id(encounter, condition.zone):
        return [*what_a_zone_does(encounter, pack, zone), *source_and_end(encounter, zone.effect)]
    said = (*what_it_does(pack, condition), condition.note, *source_and_end(encounter, condition))
    return list(filter(None, said))


def speed_now(pack: Pack, who: Combatant) -> str:
    """The sheet's `speed`, as its conditions leave it. Empty where they leave it alone."""
    changes = [pack.speed_of(held) for held in who.conditions_that_count]
    if not any(changes) or (own := who.sheet.get("speed")) is None:
        return ""
    return speeds.changed(str(own), list(filter(None, changes)))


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
    value = amount(row.value)
    return f" {marked(value.signed(), row.stand_in)}" if value.plain else ""


def card_of(pack: Pack, initiative: Number | None) -> int | None:
    card = round((initiative or 0) * 10, 6)
    return int(card) if pack.initiative.cards and card in cards.DECK else None


def of_initiative(pack: Pack, initiative: Number) -> str:
    card = card_of(pack, initiative)
    return cards.name(card) if card else figure(initiative)


def names_its_own_spell(pack: Pack, who: Combatant, held: Condition) -> bool:
    """As `shielded` does. One that the game lists, such as `invisible`, is there for all to see."""
    is_its_own = held.source is not None and held.source.who == who.id and bool(held.source.using)
    return is_its_own and pack.condition_key(held.name) not in pack.conditions
