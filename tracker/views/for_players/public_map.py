"""The map as the players may see it. It is laid out as if nothing secret were on it."""

from collections.abc import Collection

from tracker.engine.game.game import Game
from tracker.model import zones
from tracker.model.effects import Zone
from tracker.model.encounter import Combatant, Encounter, Fuse
from tracker.model.scale import Body
from tracker.views.for_players.disguises import Disguises
from tracker.views.map import scene
from tracker.views.map.scene import Scene, Tint, Token

_COVERED_FUSE, _A_BLAST, _COVERED_ZONE = "something thrown", "the last blast", "something"


def labels(encounter: Encounter, disguises: Disguises) -> dict[int, str]:
    known = (who for who in encounter.combatants if who.id not in disguises.unknown)
    named = [(x, disguises.name_of(x.id)) for x in known if x.position or not x.marker]
    return scene.labelled(named)


def name_of_a_fuse(fuse: Fuse, disguises: Disguises) -> str:
    return _COVERED_FUSE if disguises.is_disguised(fuse.owner) else fuse.name


def of(encounter: Encounter, game: Game, disguises: Disguises, acting: Collection[int]) -> Scene:
    """One who is disguised takes a single cell, since its size could give it away."""

    def body_of(who: Combatant) -> Body | None:
        if who.id in disguises.unknown or who.position is None:
            return None
        return Body(who.position, 1 if disguises.is_disguised(who.id) else game.ground.across(who))

    bodies = [(who, body) for who in encounter.combatants if (body := body_of(who))]
    label_of = labels(encounter, disguises) if bodies else {}
    tokens = [
        Token(
            *(who.id, label_of[who.id], disguises.name_of(who.id), body, body, who.in_party),
            down=not (who.marker or game.score.fights_on(who)),
            acting=who.id in acting,
            facing=who.facing,
        )
        for who, body in bodies
    ]
    fuses = [x for x in encounter.fuses if x.on_map and x.owner not in disguises.unknown]
    tokens += [scene.thing(scene.FUSE, name_of_a_fuse(x, disguises), x.position) for x in fuses]
    tints = scene.of_zones(
        (_name_of_a_zone(zone, disguises), area)
        for zone in encounter.zones
        if _is_in_the_open(encounter, zone, disguises)
        if (area := zones.area_of(encounter, zone, body_of))
    )
    tints += [scene.of_a_fuse(x) for x in fuses if x.radius and not disguises.is_disguised(x.owner)]
    if (blast := encounter.blast) and encounter.round and blast.owner not in disguises.unknown:
        tints.append(Tint("blast", _A_BLAST, blast.area))
    return scene.laid_out(game.ground.scale, tokens, tints)


def _is_in_the_open(encounter: Encounter, zone: Zone, disguises: Disguises) -> bool:
    """An aura that comes with a foe is a part of its sheet, until one of the party is in it."""
    effect, owners = zone.effect, (zone.on, zone.effect.source_id)
    if effect.secret or not encounter.round or not disguises.unknown.isdisjoint(owners):
        return False
    if disguises.gives_away(zone.name):
        return False
    bearer = zones.bearer_of(encounter, zone)
    is_a_trait = effect.source and effect.source.using and not (effect.ends or effect.held_by)
    if bearer and is_a_trait and not bearer.in_party:
        is_met = any(zones.is_in(who, zone) for who in encounter.party)
        return is_met and not disguises.is_disguised(bearer.id)
    return True


def _name_of_a_zone(zone: Zone, disguises: Disguises) -> str:
    is_covered = any(map(disguises.is_disguised, (zone.on, zone.effect.source_id)))
    return _COVERED_ZONE if is_covered else disguises.covering(zone.name)
