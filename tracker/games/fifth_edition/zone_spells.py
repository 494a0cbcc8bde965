"""Spells and auras that last in a place: making the zone, and what it does to whoever is in it."""

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Condition,
    HarmRules,
    Ongoing,
    Pack,
    RepeatedSave,
    Resolution,
    Source,
    Timer,
    Zone,
    amount,
    conditions,
    outside_any_action,
    play_ongoing,
    zones,
)
from tracker.games.fifth_edition import effects, saves, states
from tracker.games.fifth_edition.reading import stat_block
from tracker.games.fifth_edition.reading.abilities import Ability, Damage, PlannedZone, Save
from tracker.games.fifth_edition.reading.spellcasting import Caster
from tracker.games.fifth_edition.srd import spells


def _zone(source: Combatant, ability: Ability, planned: PlannedZone, ends: Timer | None) -> Zone:
    """It keeps the DC and the dice that it was made with."""
    save, parts = ability.save, (ability.save or ability).damage
    effect = Condition(
        ability.name,
        ends,
        ongoing=Ongoing(hurts=str(parts[0].dice), kind=parts[0].kind) if parts else None,
        held_by=source.id if ability.concentration else None,
        save=save and RepeatedSave(save.score, save.needs, save.is_magic),
        source=Source(source.id, ability.name, ability.slot),
        until=() if ability.is_spell else ("fall",),
        speed=planned.speed,
    )
    return Zone(
        0,
        effect,
        planned.when,
        spares=source.side if planned.spares_allies else "",
        on=source.id if planned.follows else None,
        radius=planned.radius,
    )


def make(context: ActionContext, spell: Ability, planned: PlannedZone) -> None:
    """With the targets in it. It ends with the concentration that has just begun."""
    held = context.fight_game.pack.held(context.actor, states.CONCENTRATING)
    zone = _zone(context.actor, spell, planned, held.ends if held else None)
    zones.make(context.resolution, zone, context.targets)


def raise_auras(resolution: Resolution) -> None:
    """Those of anyone who has just joined the fight, or has got up again."""
    first, game = resolution.start.by_id, resolution.game
    for who in resolution.encounter.combatants:
        was = first.get(who.id)
        if was is who or "traits" not in who.sheet or game.score.down(who):
            continue
        if was is None or game.score.down(was):
            own = {zone.name for zone in resolution.encounter.zones if zone.on == who.id}
            for trait in stat_block.of(game.pack, who).sections["traits"]:
                if trait.zone and trait.name not in own:
                    zones.make(resolution, _zone(who, trait, trait.zone, None), in_the_open=False)


def _ability_of(pack: Pack, zone: Zone, source: Combatant | None) -> Ability:
    """One that does nothing, for a zone of the GM's own."""
    effect, plain = zone.effect, Ability(zone.name)
    if source is None or effect.source is None or not effect.source.using:
        return plain
    if effect.strength:
        spell = spells.ability(pack, effect.source.using, Caster(), effect.strength)
        return spell._replace(is_spell=True, slot=effect.strength, unread="")
    return stat_block.of(pack, source.as_itself).trait(effect.source.using) or plain


def acts(resolution: Resolution, rules: HarmRules, zone: Zone, who: Combatant) -> None:
    effect = zone.effect
    source = conditions.source_of(resolution, effect)
    ability = _ability_of(rules.pack, zone, source)
    if source and ability.zone and ability.zone.needs_its_wits and rules.score.is_helpless(source):
        return
    if effect.save is None:
        play_ongoing(resolution, rules, who, effect)
        return
    context = outside_any_action(resolution, rules, source or who, who)
    context.actor_is_the_source = source is not None
    if effects.has_faced(context, ability, who):
        return
    score, needs, is_magic, _ = effect.save
    save = (ability.save or Save("", 0, half=True))._replace(
        score=score, needs=needs, is_magic=is_magic, is_spell=ability.is_spell, damage=_damage(zone)
    )
    if not save.damage and save.inflicted and _has_all_from(who, save, effect):
        return
    results = dict(resolution.results)
    with resolution.because_of(zone.name if effect.secret else ""):
        resolution.say("{zone}:", who, source, zone=conditions.name_of_a_zone(effect))
        effects.resolve(context, ability, save, [saves.build(context, who, score, needs, is_magic)])
    resolution.results = results


def _damage(zone: Zone) -> tuple[Damage, ...]:
    ongoing = zone.effect.ongoing
    return (Damage(amount(ongoing.hurts), ongoing.kind),) if ongoing and ongoing.hurts else ()


def _has_all_from(who: Combatant, save: Save, effect: Condition) -> bool:
    """One who is caught in a web already has nothing to save against."""
    held = {each.name for each in who.conditions if each.source == effect.source and each.part_of}
    return all(each.name in held for each in save.inflicted)
