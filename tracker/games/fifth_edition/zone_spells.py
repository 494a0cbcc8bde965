"""Spells and auras that last in a place: making the zone, and what it does to whoever is in it."""

from attrs import evolve

from tracker.engine.facade import (
    ActionContext,
    Combatant,
    Condition,
    Harmed,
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
from tracker.games.fifth_edition import damage, effects, given_conditions, targeting
from tracker.games.fifth_edition.characters import features
from tracker.games.fifth_edition.reading import stat_block
from tracker.games.fifth_edition.reading.abilities import (
    Ability,
    Damage,
    Mechanic,
    PlannedZone,
    Save,
    Takes,
)
from tracker.games.fifth_edition.reading.spellcasting import Caster
from tracker.games.fifth_edition.srd import spells


def _zone(source: Combatant, ability: Ability, planned: PlannedZone, ends: Timer | None) -> Zone:
    """It keeps the DC and the dice that it was made with."""
    save, parts = ability.save, (ability.save or ability).damage
    effect = planned.inside._replace(
        name=ability.name,
        ends=ends,
        ongoing=Ongoing(hurts=str(parts[0].dice), kind=parts[0].kind) if parts else None,
        held_by=source.id if ability.concentration else None,
        save=save and RepeatedSave(save.score, save.needs, save.is_magic),
        source=Source(source.id, ability.name, ability.slot),
        until=() if ability.is_spell else ("fall",),
    )
    return Zone(
        0,
        effect,
        planned.when,
        planned.gives,
        side=source.side if planned.spares_foes else "",
        spares=source.side if planned.spares_allies else "",
        on=source.id if planned.follows else None,
        radius=planned.radius,
    )


def make(context: ActionContext, spell: Ability, planned: PlannedZone) -> None:
    """With the targets in it. It ends with the concentration that has just begun, if any."""
    resolution, actor = context.resolution, context.actor
    ends = given_conditions.timer_for(resolution, spell.rounds) if spell.rounds else None
    own = [actor] if Mechanic.HAS_ITS_CASTER_INSIDE in spell.does else []
    zone = evolve(
        _zone(actor, spell, planned, ends), area=None if planned.follows else context.area
    )
    zones.make(resolution, zone, [*context.targets, *own])


def _dealt_by(zone: Zone) -> str:
    return f"damage dealt by zone {zone.id}"


def raise_auras(resolution: Resolution) -> None:
    """Those of anyone who has just joined the fight, or has got up again."""
    first, game = resolution.start.by_id, resolution.game
    for who in resolution.encounter.combatants:
        if (was := first.get(who.id)) is who:
            continue
        if who.sheet.keys().isdisjoint(("traits", "class", features.FIELD)) or game.score.down(who):
            continue
        always = features.of(game.pack, who).that_take(Takes.ALWAYS)
        is_new = was is None or game.score.down(was)
        earlier = [] if was is None or is_new else features.of(game.pack, was).abilities
        traits = stat_block.of(game.pack, who).sections["traits"] if is_new else []
        own = {zone.name: zone for zone in resolution.encounter.zones if zone.on == who.id}
        for each in (*traits, *(x for x in always if x.zone not in [old.zone for old in earlier])):
            if each.zone and (each.name not in own or not is_new):
                zone = _zone(who, each, each.zone, None)
                zone = evolve(zone, id=own[each.name].id) if each.name in own else zone
                zones.make(resolution, zone, in_the_open=False)


def _ability_of(pack: Pack, zone: Zone, source: Combatant | None) -> Ability:
    """One that does nothing, for a zone of the GM's own."""
    effect, plain = zone.effect, Ability(zone.name)
    if source is None or effect.source is None or not effect.source.using:
        return plain
    if effect.strength:
        caster = Caster(effect.save.needs if effect.save else None)
        spell = spells.ability(pack, effect.source.using, caster, effect.strength, is_later=True)
        return spell._replace(unread="")
    return stat_block.of(pack, source.as_itself).trait(effect.source.using) or plain


def acts(resolution: Resolution, rules: HarmRules, zone: Zone, who: Combatant) -> None:
    effect = zone.effect
    source = conditions.source_of(resolution, effect)
    ability = _ability_of(rules.pack, zone, source)
    if source and ability.zone and ability.zone.needs_its_wits and rules.score.is_helpless(source):
        return
    if effect.save is None and not (ability.is_spell and _damage(zone)):
        play_ongoing(resolution, rules, who, effect)
        return
    context = outside_any_action(resolution, rules, source or who, who)
    context.actor_is_the_source = source is not None
    if targeting.why_spared(context, ability, who):
        return
    results, events = dict(resolution.results), len(resolution.events)
    with resolution.because_of(zone.name if effect.secret else ""):
        if effect.save:
            _call_for_the_save(context, zone, effect.save, ability, who)
        else:
            _announce(context, zone, who)
            qualities = (damage.MAGICAL, damage.SPELL)
            rolled = damage.roll(context, _damage(zone), [(who, qualities)])
            damage.deal(context, who, rolled, qualities)
    resolution.results = results
    if source and ability.zone and ability.zone.most_damage:
        harms = (x.harm.amount for x in resolution.events[events:] if isinstance(x, Harmed))
        _spend(resolution, zone, source, sum(harms), ability.zone.most_damage)


def _announce(context: ActionContext, zone: Zone, who: Combatant) -> None:
    source = conditions.source_of(context.resolution, zone.effect)
    context.resolution.say("{zone}:", who, source, zone=conditions.name_of_a_zone(zone.effect))


def _call_for_the_save(
    context: ActionContext, zone: Zone, own: RepeatedSave, ability: Ability, who: Combatant
) -> None:
    """One who is caught in it already has no save, and takes any damage all the same."""
    save = (ability.save or Save("", 0, half=True))._replace(
        score=own.ability, needs=own.needs, is_magic=own.magic, damage=_damage(zone)
    )
    is_caught = bool(save.inflicted) and _has_all_from(who, save, zone.effect)
    if is_caught and not save.damage:
        return
    _announce(context, zone, who)
    throw = effects.plan(context, ability, save, who)
    if is_caught and not save.half:
        throw, save = throw._replace(fails_for=save.inflicted[0].name), save._replace(inflicted=())
    effects.resolve(context, ability, save, [throw])


def _spend(resolution: Resolution, zone: Zone, source: Combatant, points: int, most: int) -> None:
    dealt = resolution.now(source).tallies.get(_dealt_by(zone), 0) + points
    resolution.tally(source, _dealt_by(zone), dealt if dealt < most else None)
    if dealt >= most:
        zones.end(resolution, zone)


def _damage(zone: Zone) -> tuple[Damage, ...]:
    ongoing = zone.effect.ongoing
    return (Damage(amount(ongoing.hurts), ongoing.kind),) if ongoing and ongoing.hurts else ()


def _has_all_from(who: Combatant, save: Save, effect: Condition) -> bool:
    """One who is caught in a web already has nothing to save against."""
    held = {each.name for each in who.conditions if each.source == effect.source and each.part_of}
    return all(each.name in held for each in save.inflicted)
