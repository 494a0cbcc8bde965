"""The ground of a throw, and what happens when the grenade comes down on it.

Off the map, a throw has ground of its own: the thrower at the origin, the aim point straight
ahead, and the marked targets on it. A live grenade carries that ground with it.
"""

from math import floor

from attrs import evolve

from tracker.engine.facade import (
    ZERO_POINT,
    ActionContext,
    Dice,
    Fuse,
    Number,
    Point,
    Stack,
    figure,
    fuse_name,
    gm,
    space,
)
from tracker.games.d6 import blast, live_grenade, pools, this_round
from tracker.games.d6.blast import Landing
from tracker.games.d6.live_grenade import LiveGrenade

_ROUND_SECONDS = 5
_OF_THE_BLAST = (
    "distances",
    "dodgers",
    "dodge",
    "dodge_points",
    "resist_points",
    "strength",
    "armour",
)
_DEGREES_IN_AN_EIGHTH = 45.0


class Throw:
    """What is thrown, from where, and where everyone stands. It lasts for one run of an action.

    `live` is the fuse of a grenade that is picked up, and None for a fresh one.
    """

    def __init__(self, context: ActionContext, live: Fuse | None) -> None:
        self._context, self.live = context, live
        if live:
            self._pick_up(live)
        else:
            self._take_a_fresh_one()
        context.resolution.using = self.weapon.name
        self.range: Number | None = None  # To the target, where that is known.
        spot = self.spots.get(context.target.id, self.source) if context.target else self.source
        if context.area and self.on_map:
            spot, self.range = context.from_map(context.area.position), 0
        if spot != self.source:
            self.heading: float = space.bearing(self.source, spot)
            self.range = space.distance(self.source, spot)
        self.fuse_seconds: Number = 0 if live else context.setting("fuse")
        self.is_timed = bool(live or self.fuse_seconds)
        if self.is_timed:
            context.point_out_unused(*_OF_THE_BLAST, because="the blast comes with the round's end")

    def _take_a_fresh_one(self) -> None:
        context, thrower = self._context, self._context.actor
        self.weapon = context.pack.tables["grenades"].named(context.setting("weapon"))
        self.on_map = thrower.position is not None
        self.spots: dict[int, Point] = {}
        self.heading = 0.0
        if self.on_map:
            self.heading = thrower.facing * _DEGREES_IN_AN_EIGHTH
            for who in context.resolution.encounter.creatures:
                if spot := context.position(who):
                    self.spots[who.id] = spot
        self.source = self.spots.setdefault(thrower.id, ZERO_POINT)

    def _pick_up(self, live: Fuse) -> None:
        """Without a target, it goes back the way that it came."""
        context, thrower = self._context, self._context.actor
        self.weapon = live_grenade.weapon(context, live)
        context.point_out_unused("weapon", "fuse", because=f"it throws the {live.name}")
        self.on_map = live.on_map
        self.spots = live_grenade.spots_around(context, live)
        self.heading = LiveGrenade.of(live).heading + 180
        lies = live_grenade.position(context, live)
        self.source = self.spots.setdefault(thrower.id, lies)
        if (away := space.distance(self.source, lies)) > live_grenade.ARMS_REACH:
            context.warn(f"{thrower.name} is {figure(away)} m from the {live.name}")

    def dice(self) -> Dice:
        stack = Stack(self._context, "roll", "Throw", dice=True)
        pools.add_skill_or_dexterity(self._context, stack, "skill", self._context.actor)
        return pools.close_for_actor(self._context, stack)

    def ahead(self, metres: Number) -> Point:
        return space.toward(self.source, self.heading, metres)

    def stand_targets_on(self, aim: Point) -> None:
        """Those whom the map does not place are taken to be at the aim point."""
        for target in self._context.targets:
            placed = self.on_map and target.position is not None
            if target.id != self._context.actor.id and not placed:
                self.spots[target.id] = aim

    def landing(self, position: Point, total: Number, aim: Point | None) -> Landing:
        targets = [who.id for who in self._context.targets if who.id in self.spots]
        targets_first = {who: self.spots[who] for who in targets} | self.spots
        thrower = self._context.actor.id
        return Landing(
            self.weapon, position, targets_first, total, thrower, self.source, aim, self.on_map
        )

    def land(self, landing: Landing) -> None:
        context = self._context
        this_round.count_action(context.resolution, context.actor)
        if self.live:
            self._leave_ticking(self.live, landing, LiveGrenade.of(self.live).extra_damage)
            return
        extra_damage = blast.extra_damage(context)
        if self.fuse_seconds:
            self._leave_ticking(self._new_fuse(), landing, extra_damage)
        else:
            blast.detonate(context, landing, extra_damage)

    def _new_fuse(self) -> Fuse:
        resolution = self._context.resolution
        number, name = resolution.new_id(), f"live {self.weapon.name}"
        if any(fuse.name == name for fuse in resolution.encounter.fuses):
            name += f" {number}"
        due = max(resolution.encounter.round, 1) + floor(self.fuse_seconds / _ROUND_SECONDS)
        return Fuse(number, name, round=due, action=f"{self._context.pack.name}.grenade")

    def _leave_ticking(self, fuse: Fuse, landing: Landing, extra_damage: Dice) -> None:
        context, resolution = self._context, self._context.resolution
        # Those on the map may move before it goes off, so the fuse does not remember them.
        mapped = {who.id for who in resolution.encounter.combatants if self.on_map and who.position}
        grenade = LiveGrenade(
            weapon=self.weapon.name,
            total=landing.total,
            thrower=landing.thrower,
            extra_damage=extra_damage,
            heading=round(self.heading % 360, 2),
            spots={who: spot for who, spot in landing.spots.items() if who not in mapped},
        )
        fuse = evolve(
            fuse,
            owner=landing.thrower,
            position=context.to_map(landing.position) if self.on_map else landing.position,
            on_map=self.on_map,
            radius=blast.on_the_map(context, landing).area.size if self.on_map else 0,
            data=grenade.as_data(),
        )
        others = (other for other in resolution.encounter.fuses if other.id != fuse.id)
        resolution.update(fuses=tuple(sorted((*others, fuse), key=lambda each: each.id)))
        blast.draw(context, landing, f"Goes off at the end of round {fuse.round}")
        resolution.update(blast=resolution.start.blast)  # The fuse shows its own.
        context.result(goes_off=fuse.round)
        until = gm(" until the end of round {round}", round=fuse.round)
        resolution.say_twist(
            "The {fuse} is ticking{until}.", context.actor, fuse=fuse_name(fuse), until=until
        )
        resolution.show_effect(f"it goes off at the end of round {fuse.round}")
