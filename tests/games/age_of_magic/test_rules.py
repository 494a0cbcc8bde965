import pytest

from tests.games.reading import stack, stand_ins
from tests.support import Fight
from tracker.engine.play.play import play_of
from tracker.errors import Refused

THROW = "age-of-magic.throw skill=6 co=0"
GROUPS = {
    "range": {0: 0, 1: 0, 1.1: 2, 5: 2, 5.1: 4, 10: 4, 10.1: 6, 30: 6},
    "item": {"aerodynamic": 0, "heavy": 1, "awkward": 2},
    "size": {"area": 0, "1m": 1, "50cm": 2, "25cm": 4, "10cm": 7, "3cm": 10},
    "speed": {"still": 0, "slow": 1, "normal": 3, "fast": 5, "very-fast": 7},
    "visibility": {"good": 0, "reduced": 2, "poor": 4, "very-poor": 6},
    "wind": {"calm": 0, "windy": 1, "storm": 3},
}
WOUNDS = {
    "none": (-1, 0),
    "scratch": (0.5, 3),
    "light": (3.5, 6),
    "medium": (6.5, 9),
    "serious": (9.5, 12),
    "critical": (12.5, 15),
    "fatal": (15.5, 40),
}


@pytest.fixture
def fight(environment):
    return Fight.demo(environment, "age-of-magic")


@pytest.mark.parametrize("group", GROUPS)
def test_every_row_of_every_group(entry, group):
    for option, value in GROUPS[group].items():
        made = entry(f"{THROW} {group}={option}")
        assert (made.outcome["target"], stand_ins(made)) == (value, set()), option


def test_past_30_m_needs_an_override(resolve):
    with pytest.raises(Refused, match="out of range"):
        resolve(f"{THROW} range=30.1")
    assert resolve(f"{THROW} range=40 range:=8")["target"] == 8


def test_visibility_and_wind_add_up(resolve):
    assert resolve(f"{THROW} visibility=very-poor wind=storm")["target"] == 9


@pytest.mark.parametrize(
    ("keys", "difficulty", "idle"),
    [
        ("range=5 size=1m prepare=run-up", 2, False),
        ("range=5 size=50cm prepare=concentrate", 3, False),
        ("range=1 size=1m prepare=run-up", 1, True),
        ("range=5 size=area prepare=concentrate", 2, True),
    ],
)
def test_preparation_takes_1_but_never_below_0(entry, keys, difficulty, idle):
    made = entry(f"{THROW} {keys}")
    assert made.outcome["target"] == difficulty
    assert any("does nothing" in line.detail for line in made.stack) is idle


def test_each_die_risked_costs_3_and_none_is_no_roll(entry):
    assert entry("age-of-magic.throw skill=-1 co=1.5 dice=4", 14).outcome["total"] == 2.5
    made = entry(f"{THROW} dice=0")
    assert (made.outcome["total"], made.rolls) == (6, ())


@pytest.mark.parametrize(
    ("size", "failures"),
    [
        ("3cm", {0.5: "10cm", 3: "10cm", 3.5: "25cm", 6: "25cm", 7: "50cm", 8: "50cm", 9: "1m+"}),
        ("10cm", {1: "25cm", 3: "25cm", 4: "50cm", 5: "50cm", 5.5: "1m+", 6: "1m+"}),
        ("25cm", {1: "50cm", 2: "50cm", 3: "1m+"}),
        ("50cm", {0.5: "1m+"}),
        ("1m", {1: "1m+"}),
        ("area", {1: "1m+"}),
    ],
)
def test_where_a_miss_goes(resolve, size, failures):
    for by, within in failures.items():
        skill = GROUPS["size"][size] - by
        assert resolve(f"age-of-magic.throw skill={skill} size={size} dice=0")["miss"] == within


@pytest.mark.parametrize("wound", WOUNDS)
def test_both_edges_of_each_wound(resolve, wound):
    for excess in WOUNDS[wound]:
        line = f"age-of-magic.throw skill=0 dice=0 damage_dice=0 rating={excess}"
        assert resolve(line)["wound"] == wound


def test_damage_is_st_rating_and_half_the_margin_against_st_and_armour(fight):
    # The throw is 12 against 9; the damage 8 − 6 + 1 + 4 + 1.5 against 3 + 1.
    fight.do("throw Mara Bosun range=8 size=area speed=still rolls=7,8")
    assert "Damage 8.5 against 4" in fight.last.text
    assert fight["Bosun"].sheet["wounds"] == ["light"]


@pytest.mark.parametrize(("points", "penalty"), [(3, 0), (6, -1), (9, -2), (12, -4), (15, -6)])
def test_each_wound_is_listed_and_the_worst_alone_costs(fight, points, penalty):
    fight.do(f"damage Mara {points}", f"damage Mara {min(points, 4)}", "throw Mara range=0 dice=0")
    assert len(fight["Mara"].sheet["wounds"]) == 2
    assert fight.last.outcome["total"] == 11 + penalty


def test_healing_takes_the_worst_wound_first(fight):
    assert fight.do("damage Tomas 12", "heal Tomas 1")["Tomas"].sheet["wounds"] == ["light"]


def test_a_fatal_wound_is_down(fight):
    assert fight.session.game.score.down(fight.do("damage Bosun 16")["Bosun"])


def test_a_specialism_counts_for_its_item(fight):
    assert fight.do("throw Mara range=0 with=knife dice=0").last.outcome["total"] == 12


def test_the_map_fills_in_the_range(fight):
    fight.do("place Mara 0,0", "place Bosun 6,8", "throw Mara Bosun")
    assert stack(fight.last)["range"] == 4
    assert stack(fight.do("place Bosun 6,9", "throw Mara Bosun").last)["range"] == 6


def test_initiative_is_rolled_again_each_turn(environment):
    fight = Fight.new(environment, "age-of-magic", "add A tactics=4 pe=3", "add B tactics=1 pe=1")
    fight.do("start rolls=7,7")
    assert (fight["A"].initiative, fight["B"].initiative) == (8, 3)
    assert fight.do("next", "next rolls=2,12").turn == (2, "B")


def test_the_wound_penalty_is_in_damage_and_initiative_too(environment):
    fight = Fight.demo(environment, "age-of-magic").do("throw Tomas Bosun range=0 rolls=12,7")
    wounds = [(line.stack, line.value) for line in fight.last.stack if line.source == "wounds"]
    assert wounds == [("roll", -1), ("damage", -1)]
    initiative = play_of(fight.session.game).initiative
    assert str(initiative.dice(fight["Tomas"])) == "2d6"  # 5 + 2 − 1 − 6


@pytest.mark.parametrize(
    ("sheet", "keys", "needed"),
    [("", "", 5), ("size=area", "", 4), ("size=huge", "", 5), ("size=area", "size=25cm", 8)],
)
def test_the_size_comes_from_the_target(environment, sheet, keys, needed):
    fight = Fight.new(environment, "age-of-magic", "add Ana throwing=9", f"add Thug {sheet}")
    assert fight.do(f"throw Ana Thug range=8 {keys}").last.outcome["target"] == needed
