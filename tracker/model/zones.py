"""Who is in which zone, and finding one by what the GM typed."""

from collections import Counter
from collections.abc import Callable

from attrs import evolve

from tracker.errors import Refused
from tracker.model.areas import Area
from tracker.model.effects import Zone
from tracker.model.encounter import Combatant, Encounter, side_key
from tracker.model.scale import Body
from tracker.text import read_choice

BodyOf = Callable[[Combatant], Body | None]


def title(encounter: Encounter, zone: Zone) -> str:
    """Its name, with whose it is where another has that name too."""
    namesakes = [x for x in encounter.zones if x.name.casefold() == zone.name.casefold()]
    if len(namesakes) < 2 or zone not in namesakes:
        return zone.name
    owner = encounter.by_id.get(zone.effect.source_id or 0)
    is_its_only_one = sum(x.effect.source_id == zone.effect.source_id for x in namesakes) == 1
    if owner and is_its_only_one:
        return f"{zone.name} of {owner.name}"
    return f"{zone.name} {namesakes.index(zone) + 1}"


def by_title(encounter: Encounter) -> dict[str, Zone]:
    counts = Counter(zone.name.casefold() for zone in encounter.zones)
    return {
        title(encounter, zone) if counts[zone.name.casefold()] > 1 else zone.name: zone
        for zone in encounter.zones
    }


def find(encounter: Encounter, text: str) -> Zone:
    if not (known := by_title(encounter)):
        raise Refused("there is no zone yet: `zone NAME` makes one")
    return known[read_choice("zone", text, known)]


def with_id(encounter: Encounter, zone_id: int | None) -> Zone | None:
    return next((x for x in encounter.zones if x.id == zone_id), None) if zone_id else None


def is_in(who: Combatant, zone: Zone) -> bool:
    return any(held.zone == zone.id for held in who.conditions)


def members(encounter: Encounter) -> dict[int, list[Combatant]]:
    """By the id of the zone."""
    found: dict[int, list[Combatant]] = {zone.id: [] for zone in encounter.zones}
    for who in encounter.combatants if found else ():
        for held in who.conditions:
            if held.zone in found:
                found[held.zone].append(who)
    return found


def touches(zone: Zone, who: Combatant) -> bool:
    """Whether it could be in it at all."""
    if who.marker or who.id == zone.on:
        return False
    side = side_key(who.side)
    return side == side_key(zone.side or side) and side != side_key(zone.spares)


def bearer_of(encounter: Encounter, zone: Zone) -> Combatant | None:
    """Whom it follows, if that is someone in the fight."""
    return encounter.by_id.get(zone.on or 0)


def area_of(encounter: Encounter, zone: Zone, body_of: BodyOf) -> Area | None:
    """None for one that is not on the map. One that follows someone reaches from their edge."""
    if bearer := bearer_of(encounter, zone):
        body = body_of(bearer) if zone.radius else None
        return body and Area("around", zone.radius, body.position, across=body.across)
    if zone.position and zone.radius:
        return Area("circle", zone.radius, zone.position)
    return zone.area


def put(encounter: Encounter, zone: Zone) -> Encounter:
    """With this added, or in the place of its older self."""
    by_id = {each.id: each for each in encounter.zones} | {zone.id: zone}
    return evolve(encounter, zones=tuple(by_id.values()))
