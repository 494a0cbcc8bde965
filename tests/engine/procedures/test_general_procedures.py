"""What a pack can do from TOML alone: rolling under, and tables with their effects."""

import pytest

from tests.storage.samples import write
from tests.support import Fight

PACK = """
conditions = { dazzled = { roll = -10 }, shielded = { defence = 20 } }
sheet = { skill = {} }

[actions.strike]
dice = "d100"
under = true
against = "skill"
always_hits = 1
always_misses = 100
damage = "d6"

[actions.omen]
table = "omen"

[tables.omen]
dice = "d4"
rows = [
  { roll = 1, name = "burn", damage = "d6+1" },
  { roll = 2, name = "mend", heal = "d4" },
  { roll = 3, name = "smite", damage = 5, on = "target" },
  { roll = 4, name = "calm" },
]
"""


@pytest.fixture
def fight(environment):
    write(environment.packs.folder / "own.toml", PACK)
    return Fight.new(environment, "own", "add Ann hp=10/12 skill=45", "add Orc hp=20 skill=90")


@pytest.mark.parametrize(
    ("before", "keys", "needs", "chance"),
    [
        ("note Nothing.", "", 45, 0.45),
        ("condition Ann dazzled", "", 35, 0.35),
        ("condition Orc shielded", "", 25, 0.25),
        ("note Nothing.", "mod=+5", 50, 0.5),
    ],
)
def test_rolling_under_the_actors_own_figure(fight, before, keys, needs, chance):
    fight.do(before)
    for roll, hit in ((needs, True), (needs + 1, False)):
        made = fight.do(f"strike Ann Orc {keys} rolls={roll}").last
        assert (made.outcome["target"], made.outcome["hit"], made.chance) == (needs, hit, chance)


@pytest.mark.parametrize(
    ("skill", "roll", "hit", "chance"), [(0, 1, True, 0.01), (150, 100, False, 0.99)]
)
def test_natural_results_when_rolling_under(fight, skill, roll, hit, chance):
    made = fight.do(f"strike Ann Orc skill={skill} rolls={roll}").last
    assert (made.outcome["hit"], made.chance) == (hit, chance)


@pytest.mark.parametrize(
    ("keys", "points"),
    [
        ("rolls=1,3", (6, 20)),
        ("rolls=2,1", (11, 20)),
        ("rolls=2,4", (12, 20)),
        ("rolls=3", (10, 15)),
        ("rolls=4", (10, 20)),
        ("rolls=4 row:=smite", (10, 15)),
        ("rolls=3 row:=calm", (10, 20)),
    ],
)
def test_a_row_harms_and_heals_and_the_gm_may_name_another(fight, keys, points):
    fight.do(f"omen Ann Orc {keys}")
    assert (fight["Ann"].sheet["hp"], fight["Orc"].sheet["hp"]) == points
