"""Rhand, on each side of every threshold."""

import pytest

from tests.games.reading import both_ends
from tracker.errors import Refused

SHOOT = "rhand.shoot skill=0 id=0"
EXAMPLE = "rhand.shoot skill=4 range=18 motion=along-slow kv=900"  # EAL 31, and odds 40.
BLOW = "rhand.melee id=0 kv=900"
RANGES = {
    3: 33, 6: 28, 9: 25, 12: 23, 15: 22, 18: 20, 21: 19, 24: 18, 27: 17, 33: 16, 36: 15, 42: 14,
    48: 13, 57: 12, 66: 11, 75: 10, 90: 9, 105: 8, 120: 7, 135: 6, 150: 5, 165: 4, 195: 3, 225: 2,
    255: 1, 300: 0,
}  # fmt: skip
AREAS = {10: 10, 25: 13, 50: 16, 100: 18, 200: 21, 400: 23, 900: 26, 1600: 28}


def test_each_band_of_range_ends_at_its_number(resolve):
    def modifier(hexes):
        return resolve(f"{SHOOT} range={hexes}", 99)["eal"] - 8

    assert {hexes: modifier(hexes) for hexes in RANGES} == RANGES
    assert [modifier(hexes + 1) for hexes in list(RANGES)[:-1]] == list(RANGES.values())[1:]


def test_each_band_of_a_formation_begins_at_its_number(resolve):
    def modifier(area):
        return resolve(f"{SHOOT} range=300 formation={area}", 99)["eal"]

    assert {area: modifier(area) for area in AREAS} == AREAS
    assert [modifier(area - 1) for area in list(AREAS)[1:]] == list(AREAS.values())[:-1]


@pytest.mark.parametrize("keys", ["range=301", "formation=9"])
def test_what_lies_off_the_tables_is_refused(resolve, keys):
    with pytest.raises(Refused, match="out of range"):
        resolve(f"{SHOOT} {keys}")


@pytest.mark.parametrize(
    ("eal", "odds"),
    both_ends(
        {(8, 13): 0, (14, 16): 1, (17, 18): 2, (19, 19): 3, (30, 30): 33, (31, 31): 40}
        | {(32, 32): 46, (42, 42): 98, (43, 60): 99}
    ),
)
def test_the_odds_by_eal(resolve, eal, odds):
    assert resolve(f"rhand.shoot id=0 range=300 skill={eal - 8}")["target"] == odds


@pytest.mark.parametrize(("roll", "hit"), [("00", True), (40, True), (41, False), (99, False)])
def test_the_odds_themselves_hit(resolve, roll, hit):
    assert resolve(f"{EXAMPLE} id=0", roll)["hit"] is hit
    assert resolve(f"{BLOW} skill=0 target_skill=2", roll)["hit"] is hit


@pytest.mark.parametrize(("roll", "blocked"), both_ends({(0, 59): True, (60, 99): False}))
def test_shields_waste_00_to_59(resolve, roll, blocked):
    assert resolve(f"{SHOOT} formation=400 shields=yes", 0, roll)["blocked"] is blocked


@pytest.mark.parametrize(
    ("thrown", "bonus", "impact"), [("yes", 1.3, 3), ("yes", 1.4, 4), ("yes", 2, 6), ("no", 2, 3)]
)
def test_the_damage_bonus_is_for_thrown_weapons_and_rounds_down(resolve, thrown, bonus, impact):
    assert resolve(f"{EXAMPLE} id=3 thrown={thrown} damage_bonus={bonus}", 0)["impact"] == impact


LOCATIONS = {
    (0, 14): "head",
    (15, 19): "neck",
    (20, 25): "shoulder",
    (26, 32): "chest",
    (33, 54): "abdomen",
    (55, 58): "hip",
    (59, 67): "left arm",
    (68, 76): "right arm",
    (77, 87): "left leg",
    (88, 99): "right leg",
}


@pytest.mark.parametrize(("roll", "location"), both_ends(LOCATIONS))
def test_the_location(resolve, roll, location):
    assert resolve("rhand.wound id=0", roll)["location"] == location


@pytest.mark.parametrize(
    ("armour", "figure"),
    [("none", 0), ("leather", 1), ("mail", 2), ("brigandine", 3), ("plate", 5)],
)
def test_no_damage_below_column_1_and_no_more_past_column_10(resolve, armour, figure):
    lines = (f"rhand.wound kv=900 armour={armour} id={figure + x}" for x in (0, 1, 9, 10, 11))
    assert [resolve(line, 92)["pd"] for line in lines] == [0, 2, 18, 20, 20]


@pytest.mark.parametrize(("roll", "column"), [(20, 6), (55, 8), (59, 4), (68, 4), (77, 8), (88, 8)])
def test_a_limb_is_disabled_from_its_column(resolve, roll, column):
    lines = (f"rhand.wound kv=900 id={impact}" for impact in (column - 1, column))
    assert [resolve(line, roll)["disabled"] for line in lines] == [False, True]


KNOCKOUT = {(2, 3): None, (4, 30): 10, (31, 60): 25, (61, 90): 75, (91, 900): 98}


@pytest.mark.parametrize(("total", "needs"), both_ends(KNOCKOUT))
def test_knockout_goes_by_total_pd_that_is_more_than_a_share_of_kv(resolve, total, needs):
    assert resolve(f"rhand.wound id=1 kv=30 pd={total - 2}", 92).get("knockout_needs") == needs


@pytest.mark.parametrize(("roll", "conscious"), [(9, False), (10, True), (11, True)])
def test_the_number_itself_stays_conscious(resolve, roll, conscious):
    assert resolve("rhand.wound id=1 kv=17", 92, roll)["conscious"] is conscious


def test_a_hit_that_does_no_pd_calls_for_no_knockout_roll(resolve):
    assert "knockout_needs" not in resolve("rhand.wound id=2 armour=mail kv=10 pd=90", 92)


@pytest.mark.parametrize(
    ("levels", "defence", "odds"),
    [
        (0, "parry", 50),
        (1, "parry", 55),
        (-1, "parry", 45),
        (0, "none", 80),
        (0, "dodge", 30),
        (9, "parry", 95),
        (10, "parry", 98),
        (10, "dodge", 80),
        (-9, "parry", 5),
        (-10, "parry", 2),
    ],
)
def test_the_odds_of_a_blow_run_from_2_to_98(resolve, levels, defence, odds):
    line = f"{BLOW} skill={10 + levels} target_skill=10 defence={defence}"
    assert resolve(line)["target"] == odds


@pytest.mark.parametrize(
    ("stroke", "bonus", "impact"),
    [("short", 1, 2), ("short", 2, 5), ("normal", 1.5, 7), ("long", 1.5, 15)],
)
def test_a_strokes_id_is_rounded_down_once(resolve, stroke, bonus, impact):
    line = f"rhand.melee skill=0 target_skill=0 kv=900 id=5 stroke={stroke} damage_bonus={bonus}"
    assert resolve(line, 0)["impact"] == impact


DUEL = (
    "rhand",
    "add Ana init=9 skill=0 weapon_actions=4",
    "add Bo init=1 skill=0 weapon_actions=3",
)


@pytest.mark.parametrize(
    ("keys", "left"),
    [
        ("stroke=short defence=none", [3, 3]),
        ("stroke=normal defence=parry", [2, 2]),
        ("stroke=long defence=dodge", [1, 0]),
    ],
)
def test_what_weapon_actions_pay_for(play, keys, left):
    fight = play(*DUEL, "start", f"melee Ana Bo {keys} rolls=99")
    assert [fight[name].counters[0].now for name in ("Ana", "Bo")] == left


@pytest.mark.parametrize(
    ("strokes", "then"), [(["short"], 5), (["long"], 5), (["long", "short"], 4)]
)
def test_one_action_at_most_is_saved_for_the_next_phase(play, strokes, then):
    fight = play(*DUEL, "start", *(f"melee Ana Bo stroke={each} rolls=99" for each in strokes))
    assert fight.do("next", "next")["Ana"].counters[0].now == then


def test_a_bow_may_need_as_much_as_strength_and_skill(play):
    fight = play("rhand", 'add Ana skill=4 strength=10 weapons="bow, 6, no, 0, , 14"')
    assert fight.do("shoot Ana range=300 rolls=99").last.outcome["hit"] is False
    with pytest.raises(Refused, match="needs 14"):
        fight.do("set Ana strength=9", "shoot Ana range=300 rolls=99")


def test_each_band_of_healing_ends_at_its_number(play):
    fight = play("rhand", "add Ana")

    def weeks(keys):
        game, ana = fight.session.scope.game, fight.do(f"set Ana {keys}")["Ana"]
        return dict(game.sheets.worked_out(ana))["Heals in"].rpartition(" ")[0]

    limits = [1, 2, 4, 8, 16, 30, 60, 120, 240, 480, 960, 1920, 3840, 7680, 15360]
    assert [weeks(f"pd={pd}") for pd in limits] == [f"~{n}" for n in range(1, 16)]
    assert [weeks(f"pd={pd + 1}") for pd in limits] == [
        *(f"~{n}" for n in range(2, 16)),
        "over ~15",
    ]
    assert weeks("pd=4 disabled=hip") == "~7"


@pytest.mark.parametrize(
    ("group", "values"),
    [
        ("size", {"standing": 8, "kneeling": 7, "side": 6, "prone": 3, "cover": 1, "head": -2}),
        (
            "motion",
            {"still": 8, "along-slow": 7, "along-fast": 6, "across-slow": 5, "across-fast": 2},
        ),
        ("shooter_moving", {"no": 8, "yes": 4}),
    ],
)
def test_the_eal_by_size_and_motion(resolve, group, values):
    assert {x: resolve(f"{SHOOT} range=300 {group}={x}", 99)["eal"] for x in values} == values


@pytest.mark.parametrize(("phases_on", "is_ready"), [(1, False), (2, True)])
def test_a_dagger_takes_two_phases(play, phases_on, is_ready):
    fight = play("rhand", "add Ana", "start", "ready Ana weapon=dagger", *["next"] * phases_on)
    assert fight["Ana"].has("readying dagger") is not is_ready
