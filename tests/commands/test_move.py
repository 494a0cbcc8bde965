import pytest

from tests.support import Fight
from tracker.commands import parser
from tracker.errors import Refused


@pytest.fixture
def fight(environment):
    return Fight.new(
        environment,
        "generic",
        "add Mara at=0,0",
        "add Orc x2 at=30,40",
        'add "Away Team" at=9,9',
        "add Imp",
    )


@pytest.mark.parametrize(
    ("line", "position", "facing"),
    [
        ("move Mara north 10", (0, 10), 0),
        ("move Mara 10 west", (-10, 0), 6),
        ("move Mara toward Orc 2", (25, 35), 1),
        ("move Mara towards Orc 2 10", (5, 10), 1),
        ("move Mara toward o1 500", (25, 35), 1),
        ("move Mara away from o1 5", (-5, -5), 5),
        ("move Mara away o1 5", (-5, -5), 5),
    ],
)
def test_where_it_ends_up(fight, line, position, facing):
    scope = fight.session.scope
    assert (fight.do(line)["Mara"].position, fight["Mara"].facing) == (position, facing)
    spelt = parser.spell(fight.last.request, scope)
    assert parser.read_line(spelt, scope).arguments == fight.last.request.arguments


def test_a_name_that_begins_with_away_is_still_a_name(fight):
    assert fight.do("move Away Team east 1")["Away Team"].position == (10, 9)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("move Mara toward Imp", "Imp is not on the map"),
        ("move Mara toward Mara", "itself"),
        ("move o1 toward o2", "beside Orc 2 already"),
        ("move Mara away from o1", "say how far"),
        ("move Mara toward o1 -3", "more than 0"),
        ("move Mara north", "a direction and a distance"),
        ("move Mara toward", "a direction and a distance"),
    ],
)
def test_what_is_refused(fight, line, why):
    with pytest.raises(Refused, match=why):
        fight.do(line)
