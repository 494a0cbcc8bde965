"""The grenade's actions: at a point, back where it came from, or as far as it will go."""

from typing import NamedTuple

from attrs import evolve

from tracker.engine.facade import (
    ZERO_POINT,
    ActionContext,
    Alike,
    Dice,
    Field,
    Fuse,
    Number,
    Option,
    Part,
    Point,
    Refused,
    Stack,
    TableRow,
    checks,
    figure,
    fuse_name,
    gm,
    marked,
    odds,
    parse,
    phrase,
    public,
    ranges,
    ready,
    space,
    stage,
    weapon_name,
)
from tracker.games.d6 import bands, blast, live_grenade, points, wild_die
from tracker.games.d6.live_grenade import LiveGrenade
from tracker.games.d6.throw import Throw


def grenade(context: ActionContext) -> None:
    _throw_at_a_point(context, Throw(context, live=None))


def throw_back(context: ActionContext) -> None:
    live = _choose_live(context)
    if live is None:
        raise Refused("there is no live grenade to throw back")
    _throw_at_a_point(context, Throw(context, live))


def _choose_live(context: ActionContext) -> Fuse | None:
    ticking = filter(live_grenade.is_grenade, context.resolution.encounter.fuses)
    fuses = {fuse.name: fuse for fuse in ticking}
    if not fuses:
        return None
    context.keys["live"] = evolve(context.keys["live"], kind="choice", choices=tuple(fuses))
    return fuses[context.setting("live", next(iter(fuses)))]


def _throw_at_a_point(context: ActionContext, throw: Throw) -> None:
    resolution = context.resolution
    metres = _range(context, throw)
    band = bands.band(context, throw.weapon.data["ranges"], metres)
    needed = _difficulty(context, band)
    dice = throw.dice()
    with_points = dice + points.given_ahead(context, "points")
    resolution.show_chance(odds.at_least(with_points, needed), "lands on the aim point")
    context.result(band=band.name, target=needed)
    aim = throw.ahead(metres)
    throw.stand_targets_on(aim)
    if not context.obstacle:
        blast.draw(context, throw.landing(aim, 0, aim), "If it lands on the aim point")
    ready(context)
    _let_fly(context, throw, _Aim(aim, metres, band, needed), dice)


class _Aim(NamedTuple):
    point: Point
    metres: Number
    band: TableRow
    needed: Number


@stage
def _let_fly(context: ActionContext, throw: Throw, aim: _Aim, dice: Dice) -> None:
    resolution, needed = context.resolution, aim.needed
    total = _roll(context, throw, dice, needed, lambda total: total >= needed)
    hit = checks.judge(context, total, needed, ("Hit", "Off the aim point"))  # It still goes off.
    resolution.say(
        "{thrower} throws {what} {distance}{sums}.",
        thrower=context.actor,
        what=phrase("{it}{back}", it=_what(context, throw), back=" back" if throw.live else ""),
        distance=public("{metres} m", metres=aim.metres),
        sums=checks.sums(total, needed),
    )
    if hit:
        position = aim.point
        resolution.say("It lands on the aim point.", context.actor)
    else:
        position = _deviate(context, aim.band, aim.point, throw.heading)
    context.result(lands=space.distance(throw.source, position))
    throw.land(throw.landing(position, total, aim.point))


def _roll(context: ActionContext, throw: Throw, dice: Dice, wanted: Number, alike: Alike) -> Number:
    """Character Points are offered below the total that is `wanted`."""
    # One who dives for cover has to beat the total itself.
    someone_dives = not throw.is_timed and (context.given("dodgers") or context.given("dodge"))
    all_dice = [dice, points.given_ahead(context, "points")]
    with context.resolution.by_margin(all_dice, [], None if someone_dives else alike):
        total = wild_die.roll_for_actor(context, "throw", dice)
        falls_short = total < wanted
        return total + points.top_up(
            context, context.actor, "points", points.MOST_ON_A_SKILL, falls_short
        )


def _what(context: ActionContext, throw: Throw) -> Part:
    if throw.live:
        return phrase("the {grenade}", grenade=fuse_name(throw.live))
    return weapon_name(context.actor, throw.weapon.name, "a ")


def _range(context: ActionContext, throw: Throw) -> Number:
    usual = ranges.Range(throw.range, "map" if throw.on_map else "last throw")
    if throw.range is None:
        usual = ranges.usual(context, "range", from_map=False)
    metres = context.setting("range", *usual)
    if metres is None:
        context.block("the range to the aim point, in metres, is missing", give="range")
    return space.tenths(metres or 0)


def _difficulty(context: ActionContext, band: TableRow) -> Number:
    stack = Stack(context, "target", "Difficulty")
    bands.add_difficulty(context, stack, band)
    _add_unseen(context, stack)
    stack.extras()
    return stack.close("total_difficulty").bonus


def _add_unseen(context: ActionContext, stack: Stack) -> None:
    line, added = context.line_for("unseen")
    if 0 < added < 5:
        context.block(f"an unseen point adds 5 to 10, not {added}")
    if line.setting:  # The options leave out 1 to 4, which the rule does not allow.
        options = (Option("0", "seen"), *(Option(str(n), str(n)) for n in range(5, 11)))
        line = line._replace(setting=line.setting._replace(options=options))
    stack.put(line._replace(detail="" if added else "seen; else 5 to 10"), added)


@stage
def _deviate(context: ActionContext, band: TableRow, aim: Point, heading: float) -> Point:
    """Where a miss comes down."""
    resolution = context.resolution
    way = resolution.roll_on(context.pack.tables["direction"])
    metres = resolution.roll("deviation", parse(str(band.data["deviates"]))).total
    resolution.decide(f"{figure(metres)} m")
    context.result(direction=way.name, deviation=metres)
    where = f"{figure(metres)} m {marked(way.name, way.stand_in)}"
    resolution.say("It lands {where}.", context.actor, where=where)
    resolution.show_effect(f"it lands {where}")
    return space.toward(aim, heading + way.data["degrees"], metres)


def toss(context: ActionContext) -> None:
    """There is no aim point: the roll says how far it goes."""
    throw = Throw(context, _choose_live(context))
    context.point_out_unused("range", "difficulty", "unseen", because="a toss has no aim")
    context.resolution.could_harm = False  # It is aimed at nobody, whomever it may catch.
    dice = throw.dice()
    _show_reach(context, dice + points.given_ahead(context, "points"))
    ready(context)
    _hurl(context, throw, dice)


@stage
def _hurl(context: ActionContext, throw: Throw, dice: Dice) -> None:
    table = context.pack.tables["bands"]

    def band_for(total: Number) -> str:
        reached = [row for row in table.rows if total >= row.data["least"]]
        return (reached or [table.rows[0]])[-1].name

    total = _roll(context, throw, dice, table.rows[-1].data["least"], band_for)
    band = context.resolution.rule(Field("band", "choice", choices=table.names), band_for(total))
    context.resolution.steps.actors_latest.decide(f"{band} range", total=total)
    metres = _ask_how_far(context, throw, band)
    context.resolution.show_verdict(f"{figure(metres)} m", sums=f"{figure(total)}: {band} range")
    context.result(total=total, band=band, lands=metres)
    context.resolution.say(
        "{thrower} hurls {what} {distance} away{sums}.",
        thrower=context.actor,
        what=_what(context, throw),
        distance=public("{metres} m", metres=metres),
        sums=gm(" ({total}: {band} range)", total=total, band=band),
    )
    throw.land(throw.landing(throw.ahead(metres), total, aim=None))


def _show_reach(context: ActionContext, dice: Dice) -> None:
    resolution, rows = context.resolution, context.pack.tables["bands"].rows
    resolution.other_chances_caption = "Goes at least as far as"
    for band in rows[1:]:
        resolution.show_other_chance(band.name, odds.at_least(dice, band.data["least"]))
    furthest = rows[-1]
    chance = odds.at_least(dice, furthest.data["least"])
    resolution.show_chance(chance, f"reaches {furthest.name} range")


def _ask_how_far(context: ActionContext, throw: Throw, band: str) -> Number:
    limits = throw.weapon.data["ranges"]
    nearest, furthest = bands.span(limits, band)
    metres = space.tenths(
        context.question("lands", nearest, assuming="if it lands at the near end of its range")
    )
    if bands.band(context, limits, metres).name != band or metres > furthest:
        raise Refused(f"{band} range is {figure(nearest)} to {figure(furthest)} m, not {metres}")
    return metres


def go_off(context: ActionContext, fuse: Fuse) -> None:
    context.resolution.title = f"The {fuse.name} goes off"
    context.resolution.say("The {fuse} goes off.", fuse=fuse_name(fuse))
    context.resolution.show_verdict("Blast", sums=f"the {fuse.name} goes off")
    live, spots = LiveGrenade.of(fuse), live_grenade.spots_around(context, fuse)
    landing = blast.Landing(
        weapon=live_grenade.weapon(context, fuse),
        position=live_grenade.position(context, fuse),
        spots=spots,
        total=live.total,
        thrower=live.thrower,
        source=spots.get(live.thrower, ZERO_POINT),
        on_map=fuse.on_map,
    )
    blast.detonate(context, landing, live.extra_damage)
