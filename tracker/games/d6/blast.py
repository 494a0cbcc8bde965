"""A grenade goes off: who stands in which ring, who dives clear, and what the rest suffer."""

from typing import NamedTuple

from tracker.engine.facade import (
    SURPRISED,
    ActionContext,
    Area,
    Blast,
    BuilderLine,
    Combatant,
    Dice,
    Mark,
    Number,
    Picture,
    Point,
    Refused,
    Ring,
    Stack,
    TableRow,
    conditions,
    defences,
    figure,
    gm,
    is_number,
    listed,
    marked,
    names,
    parse,
    quoted,
    read_number,
    space,
    stage,
)
from tracker.games.d6 import damage, live_grenade, points, pools, reactions, this_round, wild_die

NO_DAMAGE = "none"
_DRAWN_WITHIN = 1.5  # Times the blast's radius, so that a near miss shows too.


class Landing(NamedTuple):
    """Where a grenade lies, and where people stand, in metres."""

    weapon: TableRow
    position: Point
    spots: dict[int, Point]  # By id.
    total: Number  # Of the throw, which a dodge has to beat.
    thrower: int
    source: Point  # Where it was thrown from.
    aim: Point | None = None
    on_map: bool = False

    @property
    def rings(self) -> tuple[Ring, ...]:
        return live_grenade.rings_of(self.weapon)

    def rests_on_a_stand_in(self, distance: Number) -> bool:
        """Whether the ring at this distance ends at one."""
        return next((ring.stand_in for ring in self.rings if distance <= ring.radius), False)

    def damage_at(self, distance: Number) -> str:
        return next((ring.label for ring in self.rings if distance <= ring.radius), NO_DAMAGE)

    def distances(self) -> dict[int, Number]:
        """How far each one is from the grenade. The thrower comes last."""
        ids = sorted(self.spots, key=lambda who: who == self.thrower)
        return {who: space.distance(self.spots[who], self.position) for who in ids}


def draw(
    context: ActionContext,
    landing: Landing,
    caption: str,
    corrections: dict[int, Number] | None = None,
) -> None:
    resolution, rings = context.resolution, landing.rings
    if resolution.is_a_trial:
        return
    always_drawn = {landing.thrower, *(target.id for target in context.targets)}
    marks = [Mark("aim point", landing.aim, glyph="+")] if landing.aim else []
    for who, distance in (landing.distances() | (corrections or {})).items():
        if who in always_drawn or distance <= _DRAWN_WITHIN * rings[-1].radius:
            marks.append(_mark(landing, resolution.encounter.by_id[who], distance))
    resolution.picture = Picture(
        caption, marks=tuple(marks), centre=landing.position, rings=rings, unit="m"
    )
    if landing.on_map:
        resolution.update(blast=on_the_map(context, landing))


def on_the_map(context: ActionContext, landing: Landing) -> Blast:
    metres = context.units_in_one_of_the_map
    rings = tuple(x._replace(radius=space.tenths(x.radius / metres)) for x in landing.rings)
    area = Area("circle", rings[-1].radius, context.to_map(landing.position))
    return Blast(landing.weapon.name, area, landing.thrower, rings)


def _mark(landing: Landing, who: Combatant, distance: Number) -> Mark:
    centre, spot = landing.position, landing.spots.get(who.id, landing.source)
    if space.distance(spot, centre) != distance:  # The GM has corrected it.
        spot = space.toward(centre, space.bearing(centre, spot), distance)
    code = landing.damage_at(distance)
    fate = "clear" if code == NO_DAMAGE else marked(code, landing.rests_on_a_stand_in(distance))
    note = f"{figure(distance)} m, {fate}"
    return Mark(who.name, spot, glyph="@" if who.id == landing.thrower else "", note=note)


def extra_damage(context: ActionContext) -> Dice:
    """What the thrower's lines add to every ring."""
    stack = Stack(context, "damage", "Damage", dice=True)
    stack.extras()
    return stack.total


class _Caught(NamedTuple):
    """What the blast holds for one who is within it."""

    code: str
    stand_in: bool


@stage
def detonate(context: ActionContext, landing: Landing, extra: Dice) -> None:
    resolution, caught = context.resolution, _find_the_caught(context, landing)
    if not caught:
        # If the players were told this, its absence would betray someone hidden.
        resolution.say_to_gm("The blast catches nobody.")
        resolution.show_effect("the blast catches nobody")
    everyone = [resolution.encounter.by_id[who] for who in caught]
    diving = {who.id for who in _ask_who_dives(context, everyone)}
    with resolution.one_by_one(everyone) as victims:
        divers = (who for who in victims if who.id in diving)
        clear = {who.id for who in divers if _dives_clear(context, who, landing.total)}
        for who in victims:
            if who.id in clear:
                _note_the_damage(context, landing, who.id, NO_DAMAGE)
            _suffer(context, who, None if who.id in clear else caught[who.id], extra)


@stage
def _find_the_caught(context: ActionContext, landing: Landing) -> dict[int, _Caught]:
    """By id."""
    draw(context, landing, f"The {landing.weapon.name} lands")
    corrections = _ask_for_corrections(context)
    draw(context, landing, f"The {landing.weapon.name} goes off", corrections)
    context.result(thrower_damage=NO_DAMAGE)
    caught = {}
    for who, distance in (landing.distances() | corrections).items():
        code, combatant = landing.damage_at(distance), context.resolution.encounter.by_id[who]
        _note_the_damage(context, landing, who, code)
        if code != NO_DAMAGE and context.sheets.get(combatant, "wound") != "killed":
            caught[who] = _Caught(code, landing.rests_on_a_stand_in(distance))
    return caught


def _note_the_damage(context: ActionContext, landing: Landing, who: int, code: str) -> None:
    if who == landing.thrower:
        context.result(thrower_damage=code)
    if context.target and context.target.id == who:
        context.result(target_damage=code)


@stage
def _suffer(context: ActionContext, who: Combatant, caught: _Caught | None, extra: Dice) -> None:
    """`caught` is None for one who has dived clear."""
    conditions.take_off(context.resolution, who, SURPRISED)
    if caught:
        dice = wild_die.for_action(context, parse(caught.code) + extra)
        damage.resist(context, who, dice, pools.resistance(context, who), stand_in=caught.stand_in)


@stage
def _dives_clear(context: ActionContext, who: Combatant, throw: Number) -> bool:
    resolution, dice, key = context.resolution, pools.dodge(context, who), "dodge_points"
    with resolution.by_margin([dice, points.given_ahead(context, key)], [], lambda x: x > throw):
        total = wild_die.roll_for(resolution, who, "dodge", dice)
        step = resolution.steps.in_hand
        total += points.top_up(context, who, key, points.MOST_ON_A_DEFENCE, total <= throw)
    this_round.count_action(resolution, who)
    dodged = resolution.outcome("dodged", total > throw, of=who.name)
    step.decide("clear" if dodged else "too late", throw, total)
    if context.target and context.target.id == who.id:
        context.result(dodged=dodged)
    resolution.say_detail(
        "{who} dives clear{sums}." if dodged else "{who} dives too late{sums}.",
        who=who,
        sums=gm(" ({total} against {throw})", total=total, throw=throw),
    )
    return dodged


def _ask_for_corrections(context: ActionContext) -> dict[int, Number]:
    """Distances from the blast that the GM knows better, by id."""
    resolution = context.resolution
    text = resolution.ask_text(
        "distances",
        "distances from the blast",
        wants="correct or add some, as in: t1 4, t2 6.5",
        if_blank="keep them",
    )
    corrections: dict[int, Number] = {}
    for item in filter(str.strip, text.split(",")):
        name, _, metres = item.replace("=", " ").strip().rpartition(" ")
        if not name or not is_number(metres) or read_number(metres) < 0:
            typed = quoted(item.strip())
            raise Refused(f"distances: write a name and metres, as in t1 4, not {typed}")
        for who in names.find_many(resolution.encounter, name.strip()):
            corrections[who.id] = space.tenths(read_number(metres))
    if corrections:
        line = BuilderLine("distances", "distances", detail=text, kind="ruling", overridden=True)
        resolution.show(line)
    return corrections


def _ask_who_dives(context: ActionContext, caught: list[Combatant]) -> list[Combatant]:
    resolution, target = context.resolution, context.target
    able = [who for who in caught if not reactions.why_unable(context, who)]
    if not able:
        return []
    text = resolution.ask_text(
        "dodgers",
        "who dives for cover",
        wants=f"all, or some of {listed([who.name for who in able])}",
        if_blank="nobody",
        must=any(defences.is_asked(resolution, who) for who in able),
        # Dice that are given for a dodge are the target's, and say that it dodges.
        default=names.ids([target]) if target and context.given("dodge") else "",
        assuming="" if target and context.given("dodge") else "if nobody dives for cover",
    )
    if not text:
        return []
    chosen = {who.id for who in names.find_many(resolution.encounter, text)}
    return [who for who in able if who.id in chosen]
