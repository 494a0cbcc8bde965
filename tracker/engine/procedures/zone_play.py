"""When a zone acts, and following the map for who is in it."""

from collections.abc import Callable

from attrs import evolve

from tracker.engine.effects.zones import put_in, take_out
from tracker.engine.game.ground import Ground
from tracker.engine.run.events import Event, Moved, TurnEnded, TurnResumed, TurnStarted
from tracker.engine.run.resolution import Resolution
from tracker.model import space, zones
from tracker.model.effects import Zone, ZoneMoment
from tracker.model.encounter import Combatant
from tracker.model.request import Pace
from tracker.packs.fields import Field

Acts = Callable[[Resolution, Zone, Combatant], None]  # What a zone does to one who is in it.


def enter(resolution: Resolution, acts: Acts, zone: Zone, who: Combatant) -> None:
    put_in(resolution, zone, who)
    _strike(resolution, acts, zone.id, who, "enter")


def on_event(resolution: Resolution, acts: Acts, event: Event) -> None:
    if isinstance(event, TurnResumed):
        who = resolution.encounter.by_id[event.who]
        for held in (each for each in who.conditions if each.name in event.gained):
            _strike(resolution, acts, held.zone or 0, who, "start")
    if not (resolution.encounter.zones and isinstance(event, TurnStarted | TurnEnded)):
        return
    who, starts = resolution.encounter.by_id[event.who], isinstance(event, TurnStarted)
    for held in sorted(who.conditions, key=lambda each: -each.strength):
        if held.zone:
            _strike(resolution, acts, held.zone, who, "start" if starts else "end")
    for zone in resolution.encounter.zones if starts else ():
        if zone.on == who.id and "owner" in zone.when:
            for other in zones.members(resolution.encounter).get(zone.id, []):
                _strike(resolution, acts, zone.id, other, "owner")


def _strike(
    resolution: Resolution, acts: Acts, zone_id: int, who: Combatant, moment: ZoneMoment
) -> None:
    """At most once in a turn, and the same spell twice counts once. A fallen foe is let be."""
    encounter, who = resolution.encounter, resolution.now(who)
    zone = zones.with_id(encounter, zone_id)
    if zone is None or moment not in zone.when or resolution.game.score.skipped(who):
        return
    bearer = zones.bearer_of(encounter, zone)
    if (bearer and bearer.is_away) or not zones.touches(zone, who):
        return
    if encounter.acting:
        turn = encounter.round, min(mate.id for mate in encounter.mates(encounter.acting))
        alike = (x for x in encounter.zones if x is zone or _are_one_spell(x, zone))
        if any(each.struck_in == turn and who.id in each.struck for each in alike):
            return
        struck = (*zone.struck, who.id) if zone.struck_in == turn else (who.id,)
        zone = evolve(zone, struck=struck, struck_in=turn)
        resolution.encounter = zones.put(encounter, zone)
    said = len(resolution.sentences)
    with resolution.entitled(f"{who.name} in {zone.name}"):
        acts(resolution, zone, who)
    if bearer:  # What it does is as secret as whom it is on.
        resolution.sentences[said:] = [
            each._replace(about=(*each.about, bearer.id))
            if bearer.id not in each.concerns
            else each
            for each in resolution.sentences[said:]
        ]


def _are_one_spell(one: Zone, other: Zone) -> bool:
    return one.name == other.name and bool(one.effect.strength and other.effect.strength)


def follow_the_map(resolution: Resolution, acts: Acts) -> None:
    """Only one who has moved enters: not one whom a zone comes upon, or who is just put down."""
    encounter, first, ground = resolution.encounter, resolution.start.by_id, resolution.game.ground
    mapped = [zone for zone in encounter.zones if zone.radius or zone.area]
    if not mapped:
        return
    for move in [each for each in resolution.events if isinstance(each, Moved)]:
        _cross_zones(resolution, acts, move)
    shifted = [
        who
        for who in resolution.encounter.combatants
        if _has_shifted(ground, first.get(who.id), who)
    ]
    ids, moved = {who.id for who in shifted}, _those_who_moved(resolution)
    for zone in mapped if shifted else ():
        for who in map(resolution.now, encounter.combatants if zone.on in ids else shifted):
            belongs = ground.is_in(resolution.encounter, zone, who)
            if zones.is_in(who, zone):
                if belongs is False or who.has_fled or not zones.touches(zone, who):
                    take_out(resolution, zone, who)
            elif belongs and zones.with_id(resolution.encounter, zone.id):
                put_in(resolution, zone, who)
                if who.id in moved:
                    _strike(resolution, acts, zone.id, who, "enter")


def _cross_zones(resolution: Resolution, acts: Acts, move: Moved) -> None:
    """Those that lie on its way, and hold neither end of that. It stops in one that fells it."""
    encounter, ground = resolution.encounter, resolution.game.ground
    was, who = resolution.start.by_id.get(move.who), encounter.by_id.get(move.who)
    if not (was and who and who.position and (start := ground.body(was))):
        return
    crossed = []
    for zone in (x for x in encounter.zones if "enter" in x.when and zones.touches(x, who)):
        area = zones.area_of(encounter, zone, ground.body)
        is_at_an_end = zones.is_in(who, zone) or ground.is_in(encounter, zone, who)
        if not area or is_at_an_end:
            continue
        if step := ground.first_step_into(area, start, who.position):
            crossed.append((step, zone))
    for step, zone in sorted(crossed, key=lambda each: space.distance(start.position, each[0])):
        if zones.with_id(resolution.encounter, zone.id) and _goes_through(resolution, move, zone):
            enter(resolution, acts, zone, who)
            if _is_stopped(resolution, was):
                resolution.change(who, position=step)
                return
            take_out(resolution, zone, who)


def _goes_through(resolution: Resolution, move: Moved, zone: Zone) -> bool:
    """The GM is asked, since it may have gone round. On a line, only a straight move does."""
    name = resolution.encounter.by_id[move.who].name
    question = Field(
        f"through.{move.who}.{zone.id}", "flag", f"Does {name} go through {zone.name}?"
    )
    usual = move.is_straight or resolution.pace is not Pace.UNATTENDED
    return resolution.outcome("through", resolution.ask(question, usual, must=True), of=name)


def _is_stopped(resolution: Resolution, was: Combatant) -> bool:
    game, who = resolution.game, resolution.now(was)
    gained = (held for held in who.conditions if held not in was.conditions)
    has_fallen = game.score.is_helpless(who) and not game.score.is_helpless(was)
    return has_fallen or "0" in map(game.pack.speed_of, gained)


def _has_shifted(ground: Ground, was: Combatant | None, now: Combatant) -> bool:
    if was is None or was is now:
        return was is None
    return (ground.body(was), was.side, was.is_away) != (ground.body(now), now.side, now.is_away)


def _those_who_moved(resolution: Resolution) -> set[int]:
    return {event.who for event in resolution.events if isinstance(event, Moved)}
