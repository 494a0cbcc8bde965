import pytest

from tests.games.reading import each_roll, stack, stand_ins
from tests.support import Fight
from tracker.errors import Refused

SHOT = "rhand.shoot skill=4 weapon=dagger kv=17"
EXAMPLE = f"{SHOT} range=18 motion=along-slow armour=mail"
# fmt: off
RANGE = {
    3: 33, 6: 28, 9: 25, 12: 23, 15: 22, 18: 20, 21: 19, 24: 18, 27: 17, 33: 16, 36: 15, 42: 14,
    48: 13, 57: 12, 66: 11, 75: 10, 90: 9, 105: 8, 120: 7, 135: 6, 150: 5, 165: 4, 195: 3, 225: 2,
    255: 1, 300: 0,
}
FORMATION = {10: 10, 25: 13, 50: 16, 100: 18, 200: 21, 400: 23, 900: 26, 1600: 28}
SIZE = {"standing": 8, "kneeling": 7, "side": 6, "prone": 3, "cover": 1, "head": -2}
MOTION = {"still": 0, "along-slow": -1, "along-fast": -2, "across-slow": -3, "across-fast": -6}
ODDS = {
    -5: 0, 13: 0, 14: 1, 15: 1, 16: 1, 17: 2, 18: 2, 19: 3, 20: 4, 21: 5, 22: 6, 23: 7, 24: 9,
    25: 12, 26: 15, 27: 18, 28: 22, 29: 27, 30: 33, 31: 40, 32: 46, 33: 53, 34: 60, 35: 67, 36: 74,
    37: 80, 38: 86, 39: 90, 40: 94, 41: 96, 42: 98, 43: 99, 70: 99,
}
ARM = [2, 3, 4, 6, 12, 20, 35, 55, 75, 95]
LEG = [2, 4, 5, 7, 9, 11, 13, 16, 18, 20]
BODY = {
    "head": ((0, 14), [40, 100, 200, 500, 1000, 2000, 4000, 6000, 8000, 10000], None),
    "neck": ((15, 19), [15, 40, 60, 120, 500, 1500, 2000, 2500, 4000, 4500], None),
    "shoulder": ((20, 25), [3, 6, 12, 20, 30, 40, 45, 55, 55, 60], 6),
    "chest": ((26, 32), [5, 10, 30, 100, 400, 500, 600, 900, 1000, 1000], None),
    "abdomen": ((33, 54), [5, 15, 40, 70, 150, 300, 500, 700, 900, 1000], None),
    "hip": ((55, 58), [1, 1, 2, 3, 4, 6, 7, 8, 9, 11], 8),
    "left arm": ((59, 67), ARM, 4),
    "right arm": ((68, 76), ARM, 4),
    "left leg": ((77, 87), LEG, 8),
    "right leg": ((88, 99), LEG, 8),
}
# fmt: on


@pytest.fixture
def fight(environment):
    return Fight.demo(environment, "rhand")


def test_both_edges_of_each_range_band(entry):
    for low, high in zip([0, *RANGE], RANGE, strict=False):
        for hexes in (low + 1, high):
            made = entry(f"{SHOT} range={hexes}", 99)
            assert (stack(made)["range"], "range" in stand_ins(made)) == (RANGE[high], hexes != 18)
    with pytest.raises(Refused, match="out of range"):
        entry(f"{SHOT} range=301")


def test_both_edges_of_each_formation_band(entry):
    for low, high in zip(FORMATION, [*list(FORMATION)[1:], 9000], strict=True):
        for area in (low, high - 1):
            made = entry(f"{SHOT} range=300 formation={area}", 99)
            assert made.outcome["eal"] == 4 + FORMATION[low]
            assert "formation" in stand_ins(made)
    with pytest.raises(Refused, match="out of range"):
        entry(f"{SHOT} formation=9")


@pytest.mark.parametrize(
    ("key", "rows", "printed"), [("size", SIZE, "standing"), ("motion", MOTION, "along-slow")]
)
def test_each_size_and_motion(entry, key, rows, printed):
    for name, value in rows.items():
        made = entry(f"{SHOT} {key}={name}", 99)
        assert (stack(made)[key], key in stand_ins(made)) == (value, name != printed)


def test_a_shooter_on_the_move(entry):
    made = entry(f"{EXAMPLE} shooter_moving=yes", 99)
    assert (made.outcome["eal"], "on the move" in stand_ins(made)) == (27, True)


def test_the_odds_of_each_eal(entry):
    for eal, odds in ODDS.items():
        made = entry(f"rhand.shoot skill={eal - 8} range=300 weapon=dagger kv=17", odds)
        assert (made.outcome["target"], made.outcome["hit"]) == (odds, True)
        assert ("Odds" in stand_ins(made)) is (eal != 31)


def test_00_is_0(resolve):
    assert resolve(f"{SHOT} range=300", "00")["hit"] is True


def test_each_location_roll(entry):
    for roll, location in each_roll({rolls: name for name, (rolls, *_) in BODY.items()}):
        made = entry(EXAMPLE, 0, roll)
        assert (made.outcome["location"], "Location" in stand_ins(made)) == (location, roll != 92)


@pytest.mark.parametrize("location", BODY)
def test_each_damage_cell(entry, location):
    (roll, _), cells, disables = BODY[location]
    for column, pd in enumerate([0, *cells, cells[-1]]):
        made = entry(f"rhand.shoot skill=4 id={column} kv=17", 0, roll)
        assert made.outcome["pd"] == pd
        assert made.outcome["disabled"] is (disables is not None and column >= disables)
        printed = (location, column) == ("right leg", 1)
        assert f": {'~' * (not printed)}{pd} PD" in made.text


def test_armour_comes_off_the_column(resolve):
    for armour, pd in {"none": 11, "leather": 9, "mail": 7, "brigandine": 5, "plate": 2}.items():
        assert resolve(f"rhand.shoot skill=4 id=6 kv=17 armour={armour}", 0, 80)["pd"] == pd


def test_the_damage_bonus_multiplies_only_what_is_thrown(resolve):
    line = "rhand.shoot skill=4 kv=17 id=5"
    assert resolve(f"{line} thrown=yes damage_bonus=1.5", 0)["impact"] == 7
    assert resolve(f"{line} thrown=yes damage_bonus=0.5", 0)["impact"] == 2
    assert resolve(f"{line} thrown=no damage_bonus=2", 0)["impact"] == 5


@pytest.mark.parametrize(
    ("total", "needs"), [(4, 10), (30, 10), (31, 25), (60, 25), (61, 75), (90, 75), (91, 98)]
)
def test_both_edges_of_each_knockout_band(entry, total, needs):
    line = f"{EXAMPLE} kv=30 pd={total - 2}"
    stays, falls = entry(line, 0, 92, needs), entry(line, 0, 92, needs - 1)
    assert (stays.outcome["knockout_needs"], stays.outcome["conscious"]) == (needs, True)
    assert falls.outcome["conscious"] is False
    assert ("~" in stays.text) is (needs != 10)


@pytest.mark.parametrize("keys", ["kv=30 pd=1", "armour=plate pd=500"])
def test_no_knockout_roll_at_a_tenth_of_kv_or_without_pd(entry, keys):
    made = entry(f"{EXAMPLE} {keys}", 0, 92)
    assert (len(made.rolls), made.outcome["conscious"]) == (2, True)


def test_shields_stop_00_to_59(resolve):
    for roll in range(100):
        made = resolve(f"{SHOT} formation=400 shields=yes", 0, roll)
        assert (made["blocked"], "location" in made) == (roll < 60, roll >= 60)


def test_the_printed_example_has_no_stand_in(entry):
    made = entry(EXAMPLE, 2, 92, 47)
    assert ("~" in made.text, stand_ins(made)) == (False, set())


def test_a_disabled_limb_is_a_stand_in(entry):
    made = entry("rhand.shoot skill=4 id=4 kv=17", 0, 60)
    assert "~left arm, which is ~disabled: ~6 PD" in made.text
    assert [x.outcome for x in made.steps if x.name == "Wound"] == ["~6 PD from ID 4, ~disabled"]


def test_the_books_figures_go_over_the_stand_ins(entry):
    made = entry(f"{SHOT} range=9 range:=26 motion:=0 odds:=70 location:=thigh pd:=9", 70, 80, 50)
    expected = {"eal": 38, "target": 70, "hit": True, "location": "thigh", "pd": 9}
    assert expected.items() <= made.outcome.items()
    assert "~" not in made.text


def test_a_hit_is_written_to_the_sheet(fight):
    fight.do("shoot Ysolde Raider range=9 rolls=0,60,9")
    expected = {"pd": 6, "wounds": ["left arm 6 PD"], "disabled": ["left arm"], "conscious": False}
    assert expected.items() <= fight["Raider"].sheet.items()
    assert not expected.keys() & fight.do("heal Raider 6")["Raider"].sheet.keys()


def test_damage_by_hand_rolls_the_knockout_too(fight):
    assert fight.do("damage Raider 18 hip rolls=24")["Raider"].sheet["conscious"] is False


def test_a_member_of_a_formation_is_struck_at_random_or_by_pick(fight):
    line = "shoot Derek s1 s2 s3 range=9 formation=50"
    fight.do(f"{line} rolls=0,3,80,99", f"{line} member=s1 rolls=0,55,99")
    assert [fight[name].sheet.get("pd") for name in ("s1", "s2", "s3")] == [1, None, 4]
    with pytest.raises(Refused, match="not in the formation"):
        fight.do(f"{line} member=Raider rolls=0")


def test_the_map_gives_the_range_and_a_condition_the_size(fight):
    fight.do("place Derek 0,0", "place Raider 0,18", "condition Raider prone", "shoot Derek Raider")
    assert (stack(fight.last)["range"], stack(fight.last)["size"]) == (20, 3)


def test_a_dagger_takes_two_phases(fight):
    fight.do("shoot Derek Raider range=300 rolls=99")
    for phase, held in ((2, ["readying dagger"]), (3, [])):
        while fight.encounter.round < phase:
            fight.do("next")
        assert fight.conditions("Derek") == held


def test_release_order_is_2d6_and_agility_each_phase(environment):
    fight = Fight.new(
        environment, "rhand", "add A agility=12", "add B agility=9", "start rolls=5,7"
    )
    assert (fight["A"].initiative, fight["B"].initiative) == (17, 16)
    assert fight.do("next", "next rolls=2,12").turn == (2, "B")
