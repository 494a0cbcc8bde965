"""Casting a spell that undoes another: Dispel Magic, and a Counterspell that was not offered."""

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Condition,
    Zone,
    conditions,
    listed,
    zones,
)
from tracker.games.fifth_edition import ability_choice, states
from tracker.games.fifth_edition.casting import beginning, counterspell
from tracker.games.fifth_edition.reading.abilities import Ability
from tracker.games.fifth_edition.srd import spells

_BEYOND_DISPELLING = ("Antimagic Field", "Forcecage", "Wall of Force")


def counter(context: ActionContext, spell: Ability) -> None:
    resolution, target = context.resolution, context.target
    interrupts = counterspell.is_an_interruption(resolution) and target is not None
    level = 0 if interrupts else context.setting("meets")
    beginning.ready_with_no_harm(context)
    if not beginning.begin(context, spell):
        return
    if target and interrupts:
        counterspell.await_the_spell(context, target, spell.slot)
        return
    is_stopped = counterspell.overcomes(context, context.actor, spell.slot, level, spell.name)
    context.say("The spell {fate}.", fate="is countered" if is_stopped else "goes on")
    context.result(countered=is_stopped)
    resolution.show_verdict("Countered" if is_stopped else "Not countered", is_stopped)


def _spell_behind(context: ActionContext, effect: Condition) -> str:
    name = effect.source.using if effect.source else ""
    return name if spells.is_known(context.pack, name) and name not in _BEYOND_DISPELLING else ""


def _spells_on(context: ActionContext, who: Combatant) -> list[Condition | Zone]:
    """The spells on a creature, and the zones that go with it. Its concentration is none."""
    own = (x for x in who.conditions if not (x.zone or x.part_of or x.name == states.CONCENTRATING))
    around = (zone for zone in context.resolution.encounter.zones if zone.on == who.id)
    these: list[Condition | Zone] = [*own, *around]
    return [each for each in these if _spell_behind(context, _effect_of(each))]


def _effect_of(each: Condition | Zone) -> Condition:
    return each.effect if isinstance(each, Zone) else each


def dispel(context: ActionContext, spell: Ability) -> None:
    """All that is on its target, or else one zone."""
    resolution, who = context.resolution, context.target or context.actor
    choices = {f"all on {who.name}": _spells_on(context, who)}
    for number, zone in enumerate(resolution.encounter.zones, 1):
        if _spell_behind(context, zone.effect) and zone.on != who.id:
            choices[f"{zone.name} {number}" if zone.name in choices else zone.name] = [zone]
    likeliest_first = sorted(choices, key=lambda name: not choices[name])
    these = choices[ability_choice.one_of(context, "option", likeliest_first)]
    if not these:
        context.warn(f"no spell is on {who.name}")
    beginning.ready_with_no_harm(context)
    if beginning.begin(context, spell):
        _end_each(context, spell, who, these)


def _end_each(
    context: ActionContext, spell: Ability, who: Combatant, these: list[Condition | Zone]
) -> None:
    """One check for each casting."""
    resolution, ended = context.resolution, []
    for source in dict.fromkeys(filter(None, (_effect_of(each).source for each in these))):
        if not counterspell.overcomes(
            context, context.actor, spell.slot, source.strength, spell.name
        ):
            continue
        ended.append(source.using)
        for each in (x for x in these if _effect_of(x).source == source):
            if isinstance(each, Zone):
                zones.end(resolution, each)
            else:
                conditions.end(resolution, who, each)
    if not ended:
        context.say("Nothing is dispelled.")
    context.result(dispelled=ended)
    resolution.show_verdict("Dispelled" if ended else "No effect", bool(ended), listed(ended))
