"""Throwing a grenade: at a point, back where it came from, or as far as it will go.

Off the map, a throw has ground of its own: the thrower at the origin, the aim point straight
ahead, and the marked targets on it. A live grenade carries that ground with it.
"""

from contextlib import suppress
from math import floor

from attrs import evolve

from tracker.dice import odds
from tracker.dice.notation import Dice, amount, parse
from tracker.errors import Refused
from tracker.fight import space
from tracker.fight.model import ORIGIN, Fuse, Point
from tracker.games.d6 import blast, ranges, rolls
from tracker.games.d6.blast import Landing
from tracker.rules.act import Act
from tracker.rules.fields import Field
from tracker.rules.play import gm
from tracker.rules.stack import Stack, ready
from tracker.rules.steps import Option
from tracker.rules.tables import Row
from tracker.text import Number, figure

ROUND_SECONDS = 5
ARMS_REACH = 3


class Throw:
    """What is thrown, from where, and where everyone stands."""

    def __init__(self, act: Act, live: Fuse | None) -> None:
        self.act, self.live, thrower = act, live, act.actor
        self.weapon = (
            _weapon(act, live) if live else act.pack.tables["grenades"].named(act.setting("weapon"))
        )
        self.mapped = live.mapped if live else thrower.at is not None
        self.spots = _spots(act, live, self.mapped)
        lies = _lies(act, live) if live else ORIGIN
        self.source = self.spots.setdefault(thrower.id, lies)
        self.heading = thrower.facing * 45.0 if self.mapped else 0.0
        self.range: Number | None = None
        if live:
            if (away := space.distance(self.source, lies)) > ARMS_REACH:
                act.warn(f"{thrower.name} is {figure(away)} m from the {live.name}")
            self.heading = _number(live, "heading") + 180
        if act.target and (spot := self.spots.get(act.target.id, self.source)) != self.source:
            self.heading = space.bearing(self.source, spot)
            self.range = space.distance(self.source, spot)

    def dice(self) -> Dice:
        stack = Stack(self.act, "roll", "Rolls", dice=True)
        rolls.skill_or_dexterity(self.act, stack, "skill", self.act.actor)
        return rolls.finish(self.act, stack)

    def landing(self, at: Point, total: Number, aim: Point | None) -> Landing:
        first = {c.id: self.spots[c.id] for c in self.act.aimed if c.id in self.spots}
        return Landing(
            self.weapon, at, first | self.spots, total, self.act.actor.id, self.source, aim
        )

    def land(self, landing: Landing, seconds: Number) -> None:
        act, play, live = self.act, self.act.play, self.live
        rolls.count_action(play, act.actor)
        extra = _extra(live) if live else blast.extra_damage(act)
        if live is None and not seconds:
            blast.detonate(act, landing, extra)
            return
        if live is None:
            number = play.new_id()
            due = max(play.encounter.round, 1) + floor(seconds / ROUND_SECONDS)
            name = f"live {self.weapon.name}"
            if any(fuse.name == name for fuse in play.encounter.fuses):
                name += f" {number}"
            live = Fuse(number, name, due, f"{act.pack.name}.grenade")
        on_map = {c.id for c in play.encounter.combatants if self.mapped and c.at}
        data = {"weapon": self.weapon.name, "total": landing.total, "thrower": landing.thrower}
        if extra != Dice():
            data["extra"] = extra.plain
        fuse = evolve(
            live,
            at=act.on_map(landing.at) if self.mapped else landing.at,
            mapped=self.mapped,
            spots={str(who): spot for who, spot in landing.spots.items() if who not in on_map},
            data=data | {"heading": round(self.heading % 360, 2)},
        )
        others = (other for other in play.encounter.fuses if other.id != fuse.id)
        play.update(fuses=tuple(sorted((*others, fuse), key=lambda each: each.id)))
        blast.draw(
            act, landing, blast.distances(landing), f"Goes off at the end of round {fuse.round}"
        )
        act.result(goes_off=fuse.round)
        play.say(
            f"The {fuse.name} is ticking{gm(f' until the end of round {fuse.round}')}.", act.actor
        )


def _number(fuse: Fuse, key: str) -> Number:
    return value if isinstance(value := fuse.data.get(key), int | float) else 0


def _extra(fuse: Fuse) -> Dice:
    with suppress(Refused):
        return amount(str(fuse.data.get("extra", 0)))
    return Dice()


def _weapon(act: Act, fuse: Fuse) -> Row:
    table = act.pack.tables["grenades"]
    with suppress(Refused):
        return table.named(str(fuse.data.get("weapon")))
    act.play.confide(f"These rules lack the {fuse.name}: it counts as a {table.rows[0].name}.")
    return table.rows[0]


def _lies(act: Act, fuse: Fuse) -> Point:
    return act.off_map(fuse.at) if fuse.mapped else fuse.at


def _spots(act: Act, fuse: Fuse | None, mapped: bool) -> dict[int, Point]:
    spots = {}
    for who in act.play.encounter.combatants:
        carried = fuse.spots.get(str(who.id)) if fuse else None
        if spot := (act.position(who) if mapped else None) or carried:
            spots[who.id] = spot
    return spots


def _live(act: Act) -> Fuse | None:
    fuses = {fuse.name: fuse for fuse in act.play.encounter.fuses if "weapon" in fuse.data}
    if not fuses:
        return None
    act.keys["live"] = evolve(act.keys["live"], kind="choice", choices=tuple(fuses))
    return fuses[act.setting("live", next(iter(fuses)))]


def grenade(act: Act) -> None:
    _at_a_point(act, Throw(act, None))


def throw_back(act: Act) -> None:
    if (live := _live(act)) is None:
        raise Refused("there is no live grenade to throw back")
    _at_a_point(act, Throw(act, live))


def _at_a_point(act: Act, throw: Throw) -> None:
    play, thrower = act.play, act.actor
    seconds = 0 if throw.live else act.setting("fuse")
    metres = act.setting("range", throw.range, "map" if throw.mapped else "last throw")
    if metres is None:
        act.problem("the range to the aim point, in metres, is missing", give="range")
    metres = space.tenths(metres or 0)
    band = ranges.band(act, throw.weapon.data["ranges"], metres)
    difficulty = Stack(act, "target", "Difficulty")
    ranges.level(act, difficulty, band)
    _unseen(act, difficulty)
    difficulty.extras()
    needed = difficulty.close("total_difficulty").bonus
    dice = throw.dice()
    play.show_chance(odds.at_least(dice, needed))
    act.result(band=band.name, target=needed)
    aim = space.toward(throw.source, throw.heading, metres)
    for target in act.targets:
        if target.id != thrower.id and not (throw.mapped and target.at):
            throw.spots[target.id] = aim
    on_target = throw.landing(aim, 0, aim)
    if not act.obstacle:
        blast.draw(act, on_target, blast.distances(on_target), "If it lands on the aim point")
    ready(act)

    total = rolls.roll(play, "throw", dice, thrower)
    hit = play.outcome("hit", total >= needed)
    act.result(total=total, hit=hit)
    what = f"the {throw.live.name} back" if throw.live else f"a {throw.weapon.name}"
    sums = gm(f": {figure(total)} against {figure(needed)}")
    play.say(f"{thrower.name} throws {what} {figure(metres)} m{sums}.", thrower)
    at, how = aim, "on the aim point"
    if not hit:
        way = play.roll_on(act.pack.tables["direction"])
        stray = play.roll("deviation", parse(str(band.data["deviates"]))).total
        at = space.toward(aim, throw.heading + way.data["degrees"], stray)
        act.result(direction=way.name, deviation=stray)
        how = f"{figure(stray)} m {'~' * way.stand_in}{way.name}"
    act.result(lands=space.distance(throw.source, at))
    play.say(f"It lands {how}.", thrower)
    throw.land(throw.landing(at, total, aim), seconds)


def _unseen(act: Act, difficulty: Stack) -> None:
    line, points = act.line_for("unseen")
    if 0 < points < 5:
        act.problem(f"an unseen point adds 5 to 10, not {points}")
    if line.input:  # One arrow key goes from a point that is seen to the usual 5.
        steps = (Option("0", "seen"), *(Option(str(n), str(n)) for n in range(5, 11)))
        line = line._replace(input=line.input._replace(options=steps))
    difficulty.put(line._replace(detail="" if points else "seen; else 5 to 10"), points)


def toss(act: Act) -> None:
    play, thrower, throw = act.play, act.actor, Throw(act, _live(act))
    seconds = 0 if throw.live else act.setting("fuse")
    dice, bands = throw.dice(), act.pack.tables["bands"]
    for row in bands.rows[1:]:
        chance = odds.at_least(dice, row.data["least"])
        play.show_odds(row.name, chance)
    play.show_chance(play.odds[-1][1], f"reaches {bands.rows[-1].name} range")
    ready(act)

    total = rolls.roll(play, "throw", dice, thrower)
    reached = [row for row in bands.rows if total >= row.data["least"]] or [bands.rows[0]]
    band = play.rule(Field("band", "choice", choices=bands.names), reached[-1].name)
    nearest, furthest = ranges.span(throw.weapon.data["ranges"], band)
    metres = space.tenths(act.question("lands", nearest))
    if ranges.band(act, throw.weapon.data["ranges"], metres).name != band or metres > furthest:
        raise Refused(f"{band} range is {figure(nearest)} to {figure(furthest)} m, not {metres}")
    act.result(total=total, band=band, lands=metres)
    what = f"the {throw.live.name}" if throw.live else f"a {throw.weapon.name}"
    sums = gm(f" ({figure(total)}: {band} range)")
    play.say(f"{thrower.name} hurls {what} {figure(metres)} m away{sums}.", thrower)
    at = space.toward(throw.source, throw.heading, metres)
    throw.land(throw.landing(at, total, None), seconds)


def go_off(act: Act, fuse: Fuse) -> None:
    act.play.title = f"The {fuse.name} goes off"
    act.play.say(f"The {fuse.name} goes off.")
    at, spots = _lies(act, fuse), _spots(act, fuse, fuse.mapped)
    thrower = int(_number(fuse, "thrower"))
    source = spots.get(thrower, ORIGIN)
    landing = Landing(_weapon(act, fuse), at, spots, _number(fuse, "total"), thrower, source)
    blast.detonate(act, landing, _extra(fuse))
