import pytest

from tests.games.reading import each_roll, stack, stand_ins
from tests.support import Fight
from tracker.model.places import Point

FUMBLE = "utaemia.fumble"
# fmt: off
CHART = {
    (1, 3): "slip", (4, 10): "off-balance", (11, 40): "drop", (41, 60): "fling",
    (61, 65): "strike-ally", (66, 70): "strike-self", (71, 71): "airborne", (72, 73): "lodged",
    (74, 78): "strike-other", (79, 79): "handed-over", (80, 90): "low-throw", (91, 100): "juggle",
}
TABLE_A = {
    (1, 13): "north", (14, 26): "north-east", (27, 39): "east", (40, 52): "south-east",
    (53, 64): "south", (65, 76): "south-west", (77, 88): "west", (89, 100): "north-west",
}
TABLE_B = {
    (1, 11): "north", (12, 22): "north-east", (23, 33): "east", (34, 44): "south-east",
    (45, 55): "south", (56, 66): "south-west", (67, 77): "west", (78, 88): "north-west",
    (89, 100): "up",
}
LOWER_BODY = {
    (1, 20): "left-foot", (21, 40): "right-foot", (41, 60): "left-leg", (61, 80): "right-leg",
    (81, 100): "hip",
}
AREAS = {
    (1, 5): "head", (6, 20): "torso", (21, 35): "left-arm", (36, 40): "right-arm",
    (41, 60): "left-leg", (61, 80): "right-leg", (81, 90): "left-foot", (91, 100): "right-foot",
}
# fmt: on


@pytest.fixture
def fight(environment):
    """Aldric has 42 hit points, Nerys 31 and each reaver 28."""
    return Fight.demo(environment, "utaemia")


def hp(fight, *names):
    return [fight[name].sheet["hp"] for name in names]


def fumble(fight, rolls, keys="", who="Aldric"):
    return fight.do(f"fumble {who} rr1 {keys} rolls={rolls}").last.outcome


@pytest.mark.parametrize(
    ("before", "result", "table"),
    [
        ((), "row", CHART),
        ((11,), "direction", TABLE_A),
        ((41,), "direction", TABLE_A),
        ((71,), "direction", TABLE_B),
        ((80,), "part", LOWER_BODY),
        ((66,), "part", AREAS),
        ((4, 1, 99), "penalty", {(1, 34): -10, (35, 67): -20, (68, 100): -30}),
        ((71, 89), "falls_on_wielder", {(1, 10): True, (11, 100): False}),
    ],
)
def test_every_roll_of_every_table(entry, before, result, table):
    for roll, row in each_roll(table):
        made = entry(f"{FUMBLE} obstacle=yes", *before, roll)
        assert made.outcome[result] == row, roll
        assert bool(stand_ins(made)) is ("~" in made.text) is (made.outcome["row"] == "strike-self")


def test_00_is_100(resolve):
    assert resolve(FUMBLE, "00")["row"] == "juggle"


def test_only_a_higher_total_evades(resolve):
    line = "utaemia.attack offense=30 defense=20"
    assert [resolve(line, 50, evasion)["hit"] for evasion in (60, 61)] == [True, False]


def test_an_attack_die_of_01_to_05_offers_a_fumble_as_a_stand_in(entry):
    low, plain = entry("utaemia.attack offense=50", 5, 1), entry("utaemia.attack", 6, 1)
    assert (low.outcome["fumble"], "~" in low.text) == (True, True)
    assert (plain.outcome["fumble"], "~" in plain.text) == (False, False)


def test_an_attack_deals_the_weapons_damage(fight):
    assert hp(fight.do("attack Aldric rr1 rolls=50,50,9"), "rr1") == [19]


def test_a_fumble_that_is_taken_replaces_the_hit(fight):
    fight.do("attack Aldric rr1 fumble=yes rolls=5,1,11,1")
    assert (hp(fight, "rr1"), fight.conditions("Aldric")) == ([28], ["lost longsword"])


def test_initiative_is_d100_and_coordination(environment):
    fight = Fight.new(environment, "utaemia", "add A coordination=18", "start rolls=00")
    assert fight["A"].initiative == 118


def test_slip_halves_the_damage_and_cuts_the_hand(fight):
    fumble(fight, "1,1,100")
    assert hp(fight, "rr1", "Aldric") == [28, 42]
    fumble(fight, "1,50,50,9")
    assert hp(fight, "rr1", "Aldric") == [24, 38]


@pytest.mark.parametrize(("roll", "held"), [(42, []), (43, ["lost mace"])])
def test_slip_with_a_blunt_weapon_needs_twice_dexterity(fight, roll, held):
    made = fumble(fight, f"1,50,50,9,{roll}", who="Nerys")
    assert (hp(fight, "rr1", "Nerys"), fight.conditions("Nerys")) == ([24, 31], held)
    assert made.get("direction") == ("north" if held else None)


@pytest.mark.parametrize("grip", ["strapped", "natural"])
def test_slip_is_off_balance_for_what_is_not_held(resolve, grip):
    assert resolve(f"{FUMBLE} grip={grip}", 3)["row"] == "off-balance"


@pytest.mark.parametrize(("second", "held"), [(55, []), (56, ["off-balance"])])
def test_off_balance_must_beat_every_opponent_and_a_tie_is_no_win(fight, second, held):
    fight.do(f"fumble Aldric rr1 rr2 rolls=4,50,1,{second}")
    assert fight.conditions("Aldric") == held


@pytest.mark.parametrize(("spot", "engaged"), [("0,0", True), ("1,1", True), ("2,0", False)])
def test_on_the_map_a_foe_next_to_the_wielder_is_engaged(fight, spot, engaged):
    fumble(fight.do("place Aldric 0,0", f"place rr2 {spot}"), "4")
    assert any("reaver 2" in roll.label for roll in fight.last.rolls) is engaged


def test_the_penalty_survives_resume_enters_attacks_and_expires(fight):
    fumble(fight, "4,1,99,35")
    fight.resume()
    for number, penalty in ((1, -20), (2, -20), (3, None)):
        while fight.encounter.round < number:
            fight.do("next")
        assert stack(fight.do("attack Aldric rr1 rolls=6,99").last).get("off-balance") == penalty
        assert "off-balance" not in stack(fight.do("attack rr1 Aldric rolls=6,99").last)


def test_a_dropped_weapon_survives_resume_until_it_is_picked_up(fight):
    fumble(fight.do("place Aldric 2,2 facing=east"), "11,27")
    (lost,) = fight.resume()["Aldric"].conditions
    assert (lost.lost_item, lost.item_position) == ("longsword", Point(2, 1))
    assert lost.note == "1 space ↓ east (to the right)"
    assert "(buckler)" in fight.do("attack Aldric rr1").last.text
    assert "(longsword)" in fight.do("pickup Aldric", "attack Aldric rr1").last.text


def test_fling_goes_as_far_as_the_sheet_says(fight):
    assert fumble(fight.do("place Aldric 0,0"), "41,65")["spaces"] == 4
    assert fight["Aldric"].conditions[0].item_position == Point(-4, -4)


@pytest.mark.parametrize(
    ("rolls", "aware", "left"),
    [("45,1,100", True, 31), ("45,50,49,9", True, 22), ("46,9", False, 22)],
)
def test_strike_ally(fight, rolls, aware, left):
    assert (fumble(fight, f"61,{rolls}")["aware"], hp(fight, "Nerys")) == (aware, [left])


def test_the_map_finds_the_nearest_companion(fight):
    fight.do("add Page side=party hp=20", "place Aldric 0,0", "place Nerys 3,0", "place Page 0,2")
    fumble(fight, "61,99,9")
    assert hp(fight, "Page", "Nerys") == [11, 31]


@pytest.mark.parametrize("roll", [61, 74])
def test_with_nobody_near_a_stray_blow_is_a_miss(environment, fight, roll):
    assert fumble(fight, roll, "nearest=nobody")["row"] == "miss"
    alone = Fight.new(environment, "utaemia", "add A", f"fumble A rolls={roll}")
    assert alone.last.outcome["row"] == "miss"


def test_strike_self_and_the_gm_may_reject_the_area(fight):
    assert fumble(fight, "66,1,50,9", "reachable=no")["part"] == "left-leg"
    assert hp(fight, "Aldric") == [33]


@pytest.mark.parametrize(
    ("rolls", "left"), [("11", 42), ("10,31,9", 33), ("10,30,32", 42), ("10,30,33,9", 33)]
)
def test_airborne_straight_up(fight, rolls, left):
    fumble(fight, f"71,89,{rolls}")
    assert (hp(fight, "Aldric"), fight.conditions("Aldric")) == ([left], ["lost longsword"])
    assert all(roll.typed for roll in fight.last.rolls)


@pytest.mark.parametrize(("obstacle", "row"), [("yes", "lodged"), ("no", "airborne")])
def test_lodged_needs_an_obstacle(fight, obstacle, row):
    assert fumble(fight, "72", f"obstacle={obstacle}")["row"] == row
    assert fight.conditions("Aldric") == ["lost longsword"]


def test_strike_other_checks_awareness_only_of_one_who_is_not_attacking(fight):
    assert "aware" not in fumble(fight, "74,50,50,9")
    assert fumble(fight, "74,23,9", "nearest=rr2")["aware"] is False
    assert fumble(fight, "74,22,1,100", "nearest=rr2")["aware"] is True
    assert hp(fight, "rr1", "rr2") == [19, 19]


def test_handed_over_moves_the_weapon_to_the_other_sheet(fight):
    fumble(fight, "79")
    weapons = [[w["name"] for w in fight[who].sheet["weapons"]] for who in ("Aldric", "rr1")]
    assert weapons == [["buckler"], ["axe", "longsword"]]


def test_handed_over_and_strapped_is_battle_lock_for_both(fight):
    assert fumble(fight, "79", "weapon=buckler")["row"] == "battle-lock"
    fight.do(*["next"] * 12)
    assert fight.conditions("Aldric") == fight.conditions("rr1") == ["battle-lock"]


@pytest.mark.parametrize(("rolls", "left"), [("50,50,9", 19), ("1,100", 28)])
def test_low_throw_may_be_evaded_and_loses_the_weapon(fight, rolls, left):
    fumble(fight.do("place rr1 3,4"), f"80,81,{rolls}")
    assert (hp(fight, "rr1"), fight["Aldric"].conditions[0].item_position) == ([left], Point(3, 4))


@pytest.mark.parametrize(("weapon", "row"), [("longsword", "juggle"), ("buckler", "miss")])
def test_juggle_ends_the_attacks_of_this_turn(fight, weapon, row):
    assert fumble(fight, "91", f"weapon={weapon}")["row"] == row
    assert fight.conditions("Aldric") == ["out of attacks"]
    assert fight.do(*["next"] * 5).conditions("Aldric") == []


@pytest.mark.parametrize("roll", [11, 41, 71, 72, 79, 80])
def test_what_cannot_leave_the_hand_is_offered_off_balance(entry, roll):
    line = f"{FUMBLE} grip=natural obstacle=yes"
    assert entry(line, roll).outcome["row"] == "off-balance"
    declined = entry(f"{line} instead=no", roll)
    assert ("cannot leave the hand" in declined.text, len(declined.rolls)) == (True, 1)


def test_a_grip_that_the_sheet_lacked_is_kept(fight):
    fumble(fight, "91", "grip=strapped")
    assert fight["Aldric"].sheet["weapons"][0]["grip"] == "strapped"
