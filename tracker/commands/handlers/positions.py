"""Placing, moving and turning combatants on the map."""

from math import isfinite

from tracker.commands.context import CommandContext
from tracker.commands.declaration import Section, Takes, command, screen_command
from tracker.commands.parameters.course import Course, Way
from tracker.commands.parameters.values import Direction, LastNumber, Position
from tracker.commands.parameters.who import Several, Who
from tracker.engine.game import formation
from tracker.engine.run.events import Moved
from tracker.engine.run.narration import Part, phrase, public
from tracker.errors import Refused
from tracker.model import names, space
from tracker.model.effects import Condition
from tracker.model.encounter import Combatant
from tracker.model.places import Point
from tracker.model.scale import Body
from tracker.packs.pack import Pack
from tracker.text import Number, in_units

screen_command("map", Section.MAP, "place, move and turn combatants")


@command(
    "place",
    Section.MAP,
    "put at a position, or take off the map",
    Who("who"),
    Position("position", label="X,Y | off", hint="a position, east and north"),
    Direction("facing", key="facing"),
    takes=Takes.ROLLS,
    example="place Mara 10,-5",
    bookkeeping=True,
)
def place(
    context: CommandContext, who: list[Combatant], position: Point | None, facing: int | None = None
) -> None:
    ground = context.game.ground
    apart = ground.gathered(context.encounter, who, position) if position and len(who) > 1 else {}
    for each in who:
        there = apart.get(each.id, position)
        moved = context.change(
            each, position=there, facing=each.facing if facing is None else facing
        )
        if there is None:
            context.say_to_gm("{who} is off the map.", who=each)
            continue
        arrow = space.ARROWS[moved.facing]
        context.say_to_gm(
            "{who} is at {x}, {y} {arrow}.", who=each, x=there.x, y=there.y, arrow=arrow
        )
        _warn_of_a_shared_place(context, moved)
        acting = context.encounter.acting
        # Anyone else who is placed is only being put right.
        if each.position and acting and each.shares_turn(acting):
            _after_a_move(
                context, each, ground.scale.distance(each.position, there), is_straight=False
            )


def _warn_of_a_shared_place(context: CommandContext, who: Combatant) -> None:
    if others := context.game.ground.in_the_way_of(context.encounter, who):
        context.hint(f"{who.name} shares its place with {names.of(others)}.")


def _after_a_move(
    context: CommandContext, who: Combatant, distance: Number, is_straight: bool = True
) -> None:
    """In a fight, warn if it went too far, and let the rules hear of the move."""
    if not (distance and context.encounter.acting):
        return
    speed, unit = context.game.ground.speed(who), context.game.pack.scale.unit
    if stuck := [x.name for x in who.conditions if _takes_all_speed(context.game.pack, x)]:
        context.hint(f"{who.name} is {stuck[0]}, and has no speed of its own.")
    elif speed is not None and distance > speed:
        context.hint(f"That is further than {who.name}'s speed of {in_units(speed, unit)}.")
    context.fire(Moved(who.id, distance, is_straight))


def _takes_all_speed(pack: Pack, held: Condition) -> bool:
    return pack.speed_of(held) == "0" or pack.condition(held.name).helpless


@command(
    "move",
    Section.MAP,
    "move so far, or toward someone, or away from them",
    Several("who"),
    Course(
        "course",
        label="WAY DISTANCE | toward WHO [DISTANCE] | away from WHO DISTANCE",
        hint="a direction and a distance: north 10, toward g1, or away from g1 10",
    ),
    takes=Takes.ROLLS,
    example="move Mara north 10",
)
def move(context: CommandContext, who: list[Combatant], course: Way) -> None:
    scale = context.game.pack.scale
    for each in _in_the_order_of_moving(context, who, course):
        position, angle, where = _leg(context, each, course)
        distance = scale.distance(_position_of(each), position)
        facing = round(angle / 45) % len(space.COMPASS)
        moved = context.change(each, position=position, facing=facing)
        context.say(
            "{who} moves {distance} {unit} {where}.",
            who=each,
            distance=public("{number}", number=distance),
            unit=scale.unit,
            where=where,
        )
        _warn_of_a_shared_place(context, moved)
        _after_a_move(context, each, distance)


def _in_the_order_of_moving(
    context: CommandContext, who: list[Combatant], course: Way
) -> list[Combatant]:
    """Toward someone the nearest go first, and of several only those who can get nearer."""
    ground, other = context.game.ground, course.toward
    if other is None or len(who) < 2:
        return who
    far = [x for x in who if x.id != other.id and not ground.are_neighbours(x, other)]
    return sorted(far, key=lambda each: ground.distance(each, other) or 0) or who


def _position_of(who: Combatant) -> Point:
    if who.position is None:
        raise Refused(f"{who.name} is not on the map: place it first")
    return who.position


def _leg(context: CommandContext, who: Combatant, course: Way) -> tuple[Point, float, Part]:
    """Where it ends, the way that it then faces, and the words for it."""
    ground, start, other = context.game.ground, _position_of(who), course.toward or course.away
    if other is None:
        angle = ground.scale.heading(direction := course.direction or 0)
        return (
            ground.scale.ahead(start, angle, course.distance or 0),
            angle,
            space.COMPASS[direction],
        )
    if other.id == who.id:
        raise Refused(f"{who.name} cannot move toward or away from itself")
    there = Body(_position_of(other), ground.across(other))
    if course.away:
        angle = ground.scale.bearing(there, Body(start, ground.across(who)))
        end = Point(*map(space.tenths, ground.scale.ahead(start, angle, course.distance or 0)))
        return end, angle, phrase("away from {other}", other=other)
    if (nearer := ground.approach(context.encounter, who, other, most=course.distance)) is None:
        if ground.are_neighbours(who, other):
            raise Refused(f"{who.name} is beside {other.name} already")
        raise Refused(f"{who.name} finds no room nearer to {other.name}")
    angle = ground.scale.bearing(Body(nearer, ground.across(who)), there)
    return nearer, angle, phrase("toward {other}", other=other)


@command(
    "apart",
    Section.MAP,
    "set both sides out, so far from each other",
    LastNumber("distance", hint="how far apart the two sides stand"),
    takes=Takes.ROLLS,
    example="apart 30",
    bookkeeping=True,
)
def apart(context: CommandContext, distance: Number) -> None:
    encounter, ground = context.encounter, context.game.ground
    context.put(*formation.facing_each_other(ground, encounter, distance))
    nearest = min(
        ground.to_the_nearest_foe(context.encounter, x) for x in context.encounter.creatures
    )
    far = in_units(nearest if isfinite(nearest) else distance, ground.scale.unit)
    context.say_to_gm("The sides stand {far} apart.", far=far)


@command(
    "face",
    Section.MAP,
    "turn",
    Several("who"),
    Direction("way"),
    example="face Mara north-east",
    bookkeeping=True,
)
def face(context: CommandContext, who: list[Combatant], way: int) -> None:
    for each in who:
        context.change(each, facing=way)
        context.say_to_gm(
            "{who} faces {way} {arrow}.", who=each, way=space.COMPASS[way], arrow=space.ARROWS[way]
        )
