"""Areas on the map: a shape, where it is aimed, and which cells it covers."""

from math import cos, dist, radians, sin, tan
from typing import Literal, NamedTuple, get_args

from tracker.errors import Refused, quoted
from tracker.model import space
from tracker.model.picture import Ring
from tracker.model.places import Point
from tracker.model.scale import Body, Cell, Scale
from tracker.text import Number, figure, is_number, read_number

# A cone and a line start at whoever acts, and `around` is all that is so near to them. The others
# are put down at a point, and a wall runs to either side of it.
Shape = Literal["circle", "cone", "line", "square", "wall", "around"]
SHAPES: tuple[Shape, ...] = get_args(Shape)
_FROM_THE_ACTOR = ("cone", "line", "around")
_OF_A_CONE = {"squares": 0.5, "hexes": tan(radians(30))}  # Half its width, for each of its length.
_ASIDE = {"cone": (0, -27, 27), "line": (0,)}  # Degrees from its heading, to its far end.
_TOLERANCE = 1e-6


class Template(NamedTuple):
    """An area before it is aimed."""

    shape: Shape
    size: Number  # A radius, a length or a side.
    width: Number = 0  # Of a line or a wall. Without one, it is a cell wide.

    @property
    def starts_at_the_actor(self) -> bool:
        return self.shape in _FROM_THE_ACTOR

    def __str__(self) -> str:
        """As `read_template` takes it."""
        return " ".join([self.shape, *map(figure, filter(None, (self.size, self.width)))])

    def in_words(self, unit: str) -> str:
        size = f"{figure(self.size)} {unit}"
        if self.shape == "circle":
            return f"a radius of {size}"
        if self.shape == "around":
            return f"all within {size}"
        return f"a {self.shape} of {size}" + (f" by {figure(self.width)}" if self.width else "")


def read_template(text: str) -> Template:
    words = text.casefold().replace(",", " ").split()
    shapes = [shape for shape in SHAPES if shape in words]
    sizes = [read_number(word) for word in words if is_number(word)]
    most = 2 if shapes in (["line"], ["wall"]) else 1
    if len(shapes) != 1 or not 1 <= len(sizes) == len(words) - 1 <= most or min(sizes) <= 0:
        examples = "circle 20, cone 15, line 100 5, square 20, wall 60 or around 10"
        raise Refused(f"an area is a shape and a size, as in {examples}, not {quoted(text)}")
    return Template(shapes[0], *sizes)


class Area(NamedTuple):
    """A template that has been aimed."""

    shape: Shape
    size: Number
    position: Point  # Its middle, or the cell that it starts from.
    width: Number = 0
    heading: float = 0  # In degrees, clockwise from north.
    across: int = 1  # For `around`: the cells of whoever is in the middle.

    @property
    def template(self) -> Template:
        return Template(self.shape, self.size, self.width)

    def covers(self, scale: Scale, point: Point) -> bool:
        if self.shape == "around":
            return scale.between(Body(self.position, self.across), Body(point)) <= self.size
        if self.shape == "square":
            low, high = scale.corners(Body(self.position, max(round(self.size / scale.step), 1)))
            return all(low[n] <= scale.cell_of(point)[n] <= high[n] for n in (0, 1))
        start, there = scale.on_the_plane(self.position), scale.on_the_plane(point)
        if self.shape == "circle":
            return round(dist(start, there) + _TOLERANCE, 1) <= self.size
        east, north, angle = there.x - start.x, there.y - start.y, radians(self.heading)
        along = round(east * sin(angle) + north * cos(angle), 3)
        aside = round(east * cos(angle) - north * sin(angle), 3)
        if self.shape == "cone":
            half = along * _OF_A_CONE[scale.grid] + 0.01
            return 0 < along <= self.size and abs(aside) <= half
        along += self.size / 2 if self.shape == "wall" else 0
        half = (self.width or scale.step) / 2
        return 0 < along <= self.size and -half < aside <= half

    def covers_cell(self, scale: Scale, cell: Cell) -> bool:
        return self.covers(scale, scale.position_of(cell))

    def extremes(self, scale: Scale) -> list[Point]:
        """Positions that, kept in view, keep about all of it in view."""
        if self.shape in ("cone", "line"):
            ends = [(self.heading + aside, self.size) for aside in _ASIDE[self.shape]]
        elif self.shape == "wall":
            ends = [(self.heading + way, self.size / 2) for way in (0, 180)]
        else:
            reach = self.size / 2 if self.shape == "square" else self.size
            ends = [(way, reach) for way in (0, 90, 180, 270)]
        start = scale.on_the_plane(self.position)
        return [scale.from_the_plane(space.toward(start, *each)) for each in ends]

    def catches(self, scale: Scale, body: Body) -> bool:
        """Any of its cells will do. Where distances are straight, its very place counts."""
        if scale.measure == "straight" and body.across == 1:
            return self.covers(scale, body.position)
        return any(self.covers_cell(scale, cell) for cell in scale.cells_of(body))


def aimed(
    scale: Scale, template: Template, actor: Body, point: Point, heading: float | None = None
) -> Area:
    """Without a `heading`, a wall runs across the way from the actor."""
    shape, size, width = template
    if shape == "around":
        return Area(shape, size, actor.position, across=actor.across)
    if shape in ("circle", "square"):
        return Area(shape, size, point)
    if shape == "wall":
        across_the_way = scale.heading(round(scale.bearing(actor, Body(point)) / 45) + 2)
        return Area(shape, size, point, width, across_the_way if heading is None else heading)
    own = map(scale.position_of, scale.cells_of(actor)) if actor.across > 1 else [actor.position]
    start = min(own, key=lambda each: dist(each, point))
    return Area(shape, size, start, width, round(scale.bearing(Body(start), Body(point)), 4))


class Blast(NamedTuple):
    """The area of an action. It is drawn on the map until the turn ends."""

    name: str
    area: Area
    owner: int | None = None  # The players see it only if they know of this one.
    rings: tuple[Ring, ...] = ()  # Within a circle, from the innermost.
