"""Placing, moving and turning combatants on the map."""

from tracker.commands.context import CommandContext
from tracker.commands.declaration import Section, Takes, command, screen_command
from tracker.commands.parameters.course import Course, Way
from tracker.commands.parameters.values import Direction, Position
from tracker.commands.parameters.who import Several, Who
from tracker.engine.run.events import Moved
from tracker.engine.run.narration import Part, phrase, public
from tracker.errors import Refused
from tracker.model import space
from tracker.model.encounter import Combatant
from tracker.model.places import Point
from tracker.text import Number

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
    for each in who:
        moved = context.change(
            each, position=position, facing=each.facing if facing is None else facing
        )
        if position is None:
            context.say_to_gm("{who} is off the map.", who=each)
        else:
            arrow = space.ARROWS[moved.facing]
            context.say_to_gm(
                "{who} is at {x}, {y} {arrow}.", who=each, x=position.x, y=position.y, arrow=arrow
            )
        acting = context.encounter.acting
        # Anyone else who is placed is only being put right.
        if each.position and position and acting and each.shares_turn(acting):
            _has_moved(context, each, space.distance(each.position, position))


def _has_moved(context: CommandContext, who: Combatant, distance: Number) -> None:
    if distance and context.encounter.acting:
        context.fire(Moved(who.id, distance))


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
    for each in who:
        start = _position_of(each)
        angle, distance, where = _leg(context, each, course)
        position = space.toward(start, angle, distance)
        if course.direction is None:
            position = Point(*map(space.tenths, position))
        context.change(each, position=position, facing=round(angle / 45) % len(space.COMPASS))
        context.say(
            "{who} moves {distance} {unit} {where}.",
            who=each,
            distance=public("{number}", number=distance),
            unit=scale.unit,
            where=where,
        )
        if stuck := [x.name for x in each.conditions if context.game.pack.speed_of(x) == "0"]:
            context.hint(f"{each.name} is {stuck[0]}, and has no speed of its own.")
        _has_moved(context, each, distance)


def _position_of(who: Combatant) -> Point:
    if who.position is None:
        raise Refused(f"{who.name} is not on the map: place it first")
    return who.position


def _leg(context: CommandContext, who: Combatant, course: Way) -> tuple[float, Number, Part]:
    """Its bearing, its length, and the words for it. Nobody comes closer than one step."""
    other = course.toward or course.away
    if other is None:
        direction = course.direction or 0
        return direction * 45, course.distance or 0, space.COMPASS[direction]
    if other.id == who.id:
        raise Refused(f"{who.name} cannot move toward or away from itself")
    start, there = _position_of(who), _position_of(other)
    angle = space.bearing(start, there)
    if course.away:
        return angle + 180, course.distance or 0, phrase("away from {other}", other=other)
    gap = space.tenths(space.distance(start, there) - context.game.pack.scale.step)
    if gap <= 0:
        raise Refused(f"{who.name} is beside {other.name} already")
    return angle, min(gap, course.distance or gap), phrase("toward {other}", other=other)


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
