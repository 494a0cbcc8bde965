"""Distances on squares and hexes, and the cells that an area covers."""

from itertools import product
from random import Random

import pytest

from tracker.errors import Refused
from tracker.model import areas
from tracker.model.areas import Template, read_template
from tracker.model.places import Point
from tracker.model.scale import Body, Scale, cells_around

SQUARES = Scale(measure="cells")
BY_HALVES = SQUARES._replace(diagonal=1.5)
HEXES = Scale("hexes", 1, 0.6, "hexes", "cells")
STRAIGHT = Scale("m", 1, 1)


def body(x, y, across=1):
    return Body(Point(x, y), across)


@pytest.mark.parametrize(
    ("scale", "one", "other", "distance"),
    [
        (SQUARES, (0, 0), (5, 5), 5),
        (SQUARES, (0, 0), (-80, 60), 80),
        (SQUARES, (0, 0), (7.4, 0), 5),
        (SQUARES, (0, 0), (7.5, 0), 10),
        (SQUARES, (0, 0, 2), (10, 10), 5),
        (SQUARES, (0, 0, 2), (-10, 0), 10),
        (SQUARES, (2.5, 2.5, 2), (10, 10), 5),
        (SQUARES, (0, 0, 3), (-10, 10), 5),
        (SQUARES, (0, 0, 4), (30, 0, 3), 15),
        (SQUARES, (0, 0, 3), (5, 5), 0),
        (BY_HALVES, (0, 0), (5, 5), 5),
        (BY_HALVES, (0, 0), (10, 10), 15),
        (BY_HALVES, (0, 0), (15, 30), 35),
        (HEXES, (0, 0), (18, 0), 18),
        (HEXES, (0, 0), (0, 8), 8),
        (HEXES, (0, 0), (-1, 1), 1),
        (HEXES, (0, 0), (1, 1), 2),
        (HEXES, (0, 0, 3), (5, 0), 4),
        (STRAIGHT, (0, 0), (1, 1), 1.4),
        (STRAIGHT, (0, 0, 3), (3, 4), 4),
    ],
)
def test_a_distance_runs_between_the_nearest_cells(scale, one, other, distance):
    assert scale.between(body(*one), body(*other)) == distance
    assert scale.between(body(*other), body(*one)) == distance


@pytest.mark.parametrize("middle", [(0, 0), (3, -5)])
def test_hexes_are_counted_as_steps_from_one_to_the_next(middle):
    def touch(one, other):
        (x, y), (east, north) = (HEXES.on_the_plane(Point(*each)) for each in (one, other))
        return round((x - east) ** 2 + (y - north) ** 2, 6) == 1

    seen = ring = {middle}
    for steps in range(1, 6):
        ring = {x for cell in ring for x in cells_around(cell, 1) if touch(cell, x)} - seen
        seen = seen | ring
        assert len(ring) == 6 * steps
        assert {HEXES.distance(Point(*middle), Point(*cell)) for cell in ring} == {steps}


@pytest.mark.parametrize("scale", [SQUARES, HEXES, STRAIGHT])
def test_a_move_is_as_long_as_it_is_said_to_be(scale):
    random = Random(1)
    for _ in range(300):
        start = scale.position_of((random.randint(-9, 9), random.randint(-9, 9)))
        angle, length = scale.heading(random.randrange(8)), random.randint(1, 12) * scale.step
        assert scale.distance(start, scale.ahead(start, angle, length)) == length


def drawn(scale, template, actor, aim):
    area = areas.aimed(scale, read_template(template), actor, Point(*aim))
    return {cell for cell in product(range(-30, 31), repeat=2) if area.covers_cell(scale, cell)}


def test_a_cone_is_as_wide_as_it_is_long():
    east = {(1, 0), *product((2, 3), (-1, 0, 1))}
    assert drawn(SQUARES, "cone 15", body(0, 0), (50, 0)) == east
    assert drawn(SQUARES, "cone 15", body(0, 0), (0, -5)) == {(y, -x) for x, y in east}
    assert drawn(SQUARES, "cone 15", body(0, 0, 3), (50, 0)) == {(x + 1, y) for x, y in east}
    diagonal = {(1, 1), (2, 1), (1, 2), (2, 2), (3, 1), (1, 3)}
    assert drawn(SQUARES, "cone 15", body(0, 0), (5, 5)) == diagonal


@pytest.mark.parametrize(
    ("scale", "template", "cells"),
    [
        (SQUARES, "line 100", 20),
        (SQUARES, "line 60 10", 24),
        (SQUARES, "line 15 15", 9),
        (SQUARES, "square 20", 16),
        (SQUARES, "wall 60", 12),
        (SQUARES, "circle 20", 49),
        (SQUARES, "around 10", 25),
        (HEXES, "circle 2", 19),
        (HEXES, "around 3", 37),
        (HEXES, "cone 2", 4),
    ],
)
def test_how_many_cells_an_area_covers(scale, template, cells):
    assert len(drawn(scale, template, body(0, 0), (5, 0))) == cells


def test_a_template_is_read_back_and_a_wrong_one_is_refused():
    assert read_template("60, 10 Line") == Template("line", 60, 10)
    assert read_template(str(Template("cone", 4.5))) == Template("cone", 4.5)
    for text in ("cone", "20", "cone 0", "circle 5 5", "cone line 5", "cone 15 big", "line -5"):
        with pytest.raises(Refused, match="a shape and a size"):
            read_template(text)
