"""Making a zone, putting someone in it or out of it, and ending it."""

from collections.abc import Sequence

from attrs import evolve

from tracker import limits
from tracker.engine.effects import conditions
from tracker.engine.game import descriptions
from tracker.engine.run.narration import Part, Phrase, gm, phrase, state
from tracker.engine.run.resolution import Resolution
from tracker.errors import Refused
from tracker.model import timers, zones
from tracker.model.effects import Condition, Ongoing, Zone
from tracker.model.encounter import Combatant
from tracker.packs.effects import ZoneRule
from tracker.packs.pack import Pack


def as_the_pack_has_it(pack: Pack, effect: Condition, source: Combatant | None) -> Zone:
    """With no id yet. A name that the pack does not know is a zone that does nothing by itself."""
    rule = pack.zones.get(effect.name.casefold(), ZoneRule())
    if effect.ongoing is None and (rule.hurts or rule.heals or rule.remind):
        effect = effect._replace(
            ongoing=Ongoing("start", rule.hurts, rule.kind, rule.heals, rule.remind)
        )
    zone = Zone(0, effect, rule.when, rule.gives, radius=rule.radius)
    if source is None:
        return zone
    return evolve(
        zone,
        on=source.id if rule.follows else None,
        side=source.side if rule.only == "allies" else "",
        spares=source.side if rule.only == "foes" else "",
    )


def make(
    resolution: Resolution, zone: Zone, inside: Sequence[Combatant] = (), in_the_open: bool = True
) -> Zone:
    """Those who are there as it appears have not entered it. It replaces one with its id."""
    is_new = zones.with_id(resolution.encounter, zone.id) is None
    if is_new and len(resolution.encounter.zones) >= limits.ZONES:
        raise Refused(f"a fight holds at most {limits.ZONES:,} zones")
    earlier = zones.members(resolution.encounter).get(zone.id, [])
    effect = conditions.with_its_rule(resolution.game.pack, zone.effect)
    zone = evolve(zone, id=zone.id or resolution.new_id(), effect=effect)
    _empty(resolution, zone)
    resolution.encounter = zones.put(resolution.encounter, zone)
    _announce(resolution, zone, in_the_open)
    named = {who.id for who in (*earlier, *inside)}
    for who in resolution.encounter.combatants:
        is_inside = resolution.game.ground.is_in(resolution.encounter, zone, who)
        if is_inside is None:  # The map does not say.
            is_inside = who.id in named and zones.touches(zone, who)
        if is_inside:
            put_in(resolution, zone, who)
    return zone


def _announce(resolution: Resolution, zone: Zone, in_the_open: bool) -> None:
    encounter, effect = resolution.encounter, zone.effect
    facts = descriptions.what_a_zone_does(encounter, resolution.game.pack, zone)
    facts += [timers.describe(encounter, effect.ends)] if effect.ends else []
    words = gm(" ({facts})", facts=", ".join(facts)) if facts else ""
    worded = phrase if in_the_open else gm
    _say(resolution, zone, worded("A zone: {zone}{facts}.", zone=_name(zone), facts=words))


def _name(zone: Zone) -> Part:
    return conditions.name_of_a_zone(zone.effect)


def _say(resolution: Resolution, zone: Zone, words: Phrase) -> None:
    """The players hear nothing of a secret one, or of one whose source they cannot see."""
    bearer = zones.bearer_of(resolution.encounter, zone)
    about = [state(zone.name), conditions.source_of(resolution, zone.effect), bearer]
    is_secret = zone.effect.secret or not resolution.encounter.round
    resolution.say_phrase(gm("{words}", words=words) if is_secret else words, about)


def put_in(resolution: Resolution, zone: Zone, who: Combatant) -> None:
    """It gets all of the effect that is not the zone's own doing."""
    effect, pack = zone.effect, resolution.game.pack
    inside = effect._replace(zone=zone.id, ongoing=None, save=None, held_by=None, until=())
    resolution.change(who, conditions=(*resolution.now(who).conditions, inside))
    _say(resolution, zone, phrase("{who} is in {zone}.", who=who, zone=_name(zone)))
    for name in (x for x in zone.gives if not conditions.is_immune(pack, who, x)):
        given = Condition(name, effect.ends, secret=effect.secret, source=effect.source)
        conditions.afflict_and_announce(resolution, who, given._replace(part_of=zone.name))


def take_out(resolution: Resolution, zone: Zone, who: Combatant) -> None:
    for held in resolution.now(who).conditions:
        if held.zone == zone.id:
            conditions.end(resolution, who, held)


def _empty(resolution: Resolution, zone: Zone) -> None:
    """Take everyone out of it, with no sentence."""
    if inside := zones.members(resolution.encounter).get(zone.id):
        kept = ([held for held in who.conditions if held.zone != zone.id] for who in inside)
        emptied = (evolve(who, conditions=tuple(x)) for who, x in zip(inside, kept, strict=True))
        resolution.put(*emptied)


def end(resolution: Resolution, zone: Zone) -> None:
    _empty(resolution, zone)
    resolution.update(zones=tuple(x for x in resolution.encounter.zones if x.id != zone.id))
    say_it_has_ended(resolution, zone)


def say_it_has_ended(resolution: Resolution, zone: Zone) -> None:
    _say(resolution, zone, phrase("The zone of {zone} is gone.", zone=_name(zone)))


def say_it_is_back(resolution: Resolution, zone: Zone) -> None:
    _say(resolution, zone, phrase("The zone of {zone} is back.", zone=_name(zone)))
