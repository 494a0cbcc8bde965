"""Zones: making one, ending it, and saying who is in it."""

from collections.abc import Mapping, Sequence
from typing import Any, get_args

from attrs import evolve

from tracker.commands import effect_keys
from tracker.commands.context import CommandContext
from tracker.commands.declaration import Section, Takes, command
from tracker.commands.parameters.base import Parameter, Trailing
from tracker.commands.parameters.effects import (
    SignedModifier,
    ZoneName,
    refuse_a_bare_secret,
    refuse_stray_figures,
)
from tracker.commands.parameters.values import Direction, Position, SeveralChoices, Text
from tracker.commands.parameters.who import One, Several, Who
from tracker.commands.scope import Scope
from tracker.commands.words import Word, joined
from tracker.engine.effects import zones
from tracker.engine.procedures import zone_play
from tracker.errors import Refused
from tracker.model import names
from tracker.model import zones as where
from tracker.model.areas import Area, Template, read_template
from tracker.model.effects import Zone, ZoneMoment
from tracker.model.encounter import FOES, PARTY, Combatant, side_key
from tracker.model.places import Point
from tracker.text import key_of, read_choice, read_name, read_number

_OFF = "off"
_EAST = 2


class _NewName(Parameter):
    """A zone's name, and then perhaps `off`."""

    def read(self, words: Sequence[Word], scope: Scope) -> str:
        refuse_a_bare_secret(words)
        refuse_stray_figures(words, scope)
        return read_name(joined(words))

    def options(self, scope: Scope) -> list[str]:
        return [*where.by_title(scope.encounter), *scope.game.pack.zones]


class _Off(Trailing):
    def fits(self, word: Word) -> bool:
        return not word.quoted and word.text.casefold() == _OFF


@command(
    "zone",
    Section.COMBATANTS,
    "make a place that lasts, or end it; on the screen, also put the selected in or out",
    _NewName("name", hint="a name, and what it does: flames hurts=1d6, or smoke 3 -2"),
    _Off("off", label=_OFF, optional=True),
    effect_keys.LENGTH,
    SignedModifier("modifier", label="-2", optional=True),
    *effect_keys.OF_ITS_END,
    *effect_keys.OF_ITS_SOURCE,
    *effect_keys.OF_WHAT_IT_CHANGES,
    SeveralChoices("when", lambda scope: get_args(ZoneMoment), key="when", label="enter,start,end"),
    Text("gives", key="gives", listed=False),
    Text("side", key="side", listed=False),
    Position("position", key="at", label="X,Y"),
    One("on", key="on"),
    Text("radius", key="radius", label="N"),
    Text("area", key="area", listed=False),
    Direction("facing", key="facing", listed=False),
    Who("inside", key="in", selection=None, listed=False),
    takes=Takes.ROLLS,
    example="zone flames hurts=1d6",
)
def zone(context: CommandContext, name: str, off: str = "", **keys: Any) -> None:
    """A name that is in use stands for that zone. It is made anew, with the same people in it."""
    if off:
        zones.end(context, where.find(context.encounter, name))
        return
    own = {key: value for key, value in keys.items() if key != "when"}
    effect = effect_keys.read(context, name, own)._replace(secret=keys.get("secret", False))
    source = keys.get("by") or keys.get("held_by") or keys.get("on")
    made = zones.as_the_pack_has_it(context.game.pack, effect, source)
    known = where.by_title(context.encounter)
    if old := next((x for title, x in known.items() if key_of(title) == key_of(name)), None):
        is_only_moved = not keys.keys() - {"position", "on", "radius", "area", "facing"}
        anew = evolve(made, id=old.id, struck=old.struck, struck_in=old.struck_in)
        made = old if is_only_moved else anew
    zones.make(context, _placed(context, made, keys), keys.get("inside", ()))


def _placed(context: CommandContext, zone: Zone, keys: Mapping[str, Any]) -> Zone:
    """With where it is, whom it touches and when, as far as the keys say."""
    on, position = keys.get("on"), keys.get("position")
    if on and position:
        raise Refused("a zone is at= a place or on= someone, not both")
    if "position" in keys or on:
        zone = _moved(zone, on, position)
    if "radius" in keys:
        zone = evolve(zone, radius=read_number(keys["radius"]), position=_middle(zone), area=None)
    if "area" in keys:
        zone = _shaped(context, zone, read_template(keys["area"]), keys.get("facing", _EAST))
    if zone.radius < 0 or (zone.position and not zone.radius):
        raise Refused("a zone on the map needs a radius above 0, as in radius=10")
    if "side" in keys:
        sides = dict.fromkeys([PARTY, FOES, *map(side_key, context.encounter.sides())])
        zone = evolve(zone, side=read_choice("side", side_key(keys["side"]), sides), spares="")
    if "gives" in keys:
        zone = evolve(zone, gives=tuple(map(read_name, keys["gives"].split(","))))
    zone = evolve(zone, when=tuple(keys.get("when", zone.when)))
    if "owner" in zone.when and zone.on is None:
        raise Refused("when=owner is for a zone that is on= someone")
    return zone


def _middle(zone: Zone) -> Point | None:
    return zone.area.position if zone.area else zone.position


def _moved(zone: Zone, on: Combatant | None, position: Point | None) -> Zone:
    """One that was aimed keeps its shape."""
    if zone.area and position:
        return evolve(zone, area=zone.area._replace(position=position))
    return evolve(zone, on=on.id if on else None, position=position, area=None)


def _shaped(context: CommandContext, zone: Zone, template: Template, direction: int) -> Zone:
    if (middle := _middle(zone)) is None:
        raise Refused("a zone with an area= needs a place, as in at=10,-5")
    heading = context.game.pack.scale.heading(direction)
    area = Area(template.shape, template.size, middle, template.width, heading)
    return evolve(zone, area=area, position=None, radius=0)


_ZONE = ZoneName("zone", label="ZONE", hint="a zone")


def _refuse_what_the_map_says(context: CommandContext, zone: Zone, who: Combatant) -> None:
    if (is_in := context.game.ground.is_in(context.encounter, zone, who)) is not None:
        place = "in" if is_in else "outside"
        raise Refused(
            f"the map has {who.name} {place} {zone.name}: move it, or take it off the map"
        )


@command(
    "enter",
    Section.COMBATANTS,
    "go into a zone",
    Several("who"),
    _ZONE,
    takes=Takes.ROLLS,
    example="enter Orc flames",
)
def enter(context: CommandContext, who: list[Combatant], zone: Zone) -> None:
    if not (touched := [each for each in who if where.touches(zone, each)]):
        raise Refused(f"{zone.name} does not touch {names.of(who)}")
    if not (outside := [each for each in touched if not where.is_in(each, zone)]):
        raise Refused(f"{zone.name} has {names.of(touched)} in it already")
    for each in outside:
        _refuse_what_the_map_says(context, zone, each)
        if standing := where.with_id(context.encounter, zone.id):
            zone_play.enter(context, context.play.zone_acts, standing, each)


@command(
    "leave",
    Section.COMBATANTS,
    "go out of a zone",
    Several("who"),
    _ZONE,
    example="leave Orc flames",
)
def leave(context: CommandContext, who: list[Combatant], zone: Zone) -> None:
    if not (inside := [each for each in who if where.is_in(each, zone)]):
        raise Refused(f"{zone.name} does not have {names.of(who)} in it")
    for each in inside:
        _refuse_what_the_map_says(context, zone, each)
        zones.take_out(context, zone, each)
