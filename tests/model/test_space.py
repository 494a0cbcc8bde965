import pytest

from tracker.model import space
from tracker.model.places import Point


@pytest.mark.parametrize("way", range(8))
def test_going_along_a_bearing_arrives(way):
    start = Point(3, -2)
    goal = space.stepped(start, way, 7)
    assert space.bearing(start, goal) % 360 == 45 * way
    arrival = space.toward(start, space.bearing(start, goal), space.distance(start, goal))
    assert space.distance(arrival, goal) == 0
