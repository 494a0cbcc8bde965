"""Guardians of Utaemia, on each side of every threshold."""

import pytest

from tests.games.reading import both_ends, stack

FUMBLE = "utaemia.fumble"
COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
CHART = {
    (1, 3): "slip",
    (4, 10): "off-balance",
    (11, 40): "drop",
    (41, 60): "fling",
    (61, 65): "strike-ally",
    (66, 70): "strike-self",
    (71, 71): "airborne",
    (72, 73): "lodged",
    (74, 78): "strike-other",
    (79, 79): "handed-over",
    (80, 90): "low-throw",
    (91, 100): "juggle",
}
TABLE_A = [(1, 13), (14, 26), (27, 39), (40, 52), (53, 64), (65, 76), (77, 88), (89, 100)]
TABLE_B = [(1, 11), (12, 22), (23, 33), (34, 44), (45, 55), (56, 66), (67, 77), (78, 88), (89, 100)]
LOWER_BODY = {
    (1, 20): "left-foot",
    (21, 40): "right-foot",
    (41, 60): "left-leg",
    (61, 80): "right-leg",
    (81, 100): "hip",
}


@pytest.mark.parametrize(
    ("keys", "before", "result", "bands"),
    [
        ("obstacle=yes", [], "row", CHART),
        ("", [11], "direction", dict(zip(TABLE_A, COMPASS, strict=True))),
        ("", [71], "direction", dict(zip(TABLE_B, (*COMPASS, "up"), strict=True))),
        ("", [71, 89], "falls_on_wielder", {(1, 10): True, (11, 100): False}),
        ("", [80], "part", LOWER_BODY),
        ("", [4, 1, 2], "penalty", {(1, 34): -10, (35, 67): -20, (68, 100): -30}),
        ("awareness=25", [61], "aware", {(1, 25): True, (26, 100): False}),
    ],
    ids=["chart", "table A", "table B", "falling", "lower body", "penalty", "awareness"],
)
def test_both_ends_of_each_row(resolve, keys, before, result, bands):
    ends = both_ends(bands)
    assert [(roll, resolve(f"{FUMBLE} {keys}", *before, roll)[result]) for roll, _ in ends] == ends


def test_00_is_100(resolve):
    assert resolve(FUMBLE, "00")["row"] == "juggle"


@pytest.mark.parametrize(
    ("keys", "roll", "row"),
    [
        ("grip=strapped", 1, "off-balance"),
        ("grip=natural", 1, "off-balance"),
        ("obstacle=no", 72, "airborne"),
        ("grip=strapped", 79, "battle-lock"),
        ("grip=strapped", 91, "miss"),
        ("nearest=nobody", 61, "miss"),
    ],
)
def test_the_rows_that_lead_to_another(resolve, keys, roll, row):
    assert resolve(f"{FUMBLE} {keys}", roll)["row"] == row


@pytest.mark.parametrize(("evasion", "hit"), [(59, True), (60, True), (61, False)])
def test_only_the_higher_total_evades(resolve, evasion, hit):
    assert resolve("utaemia.attack offense=30 defense=20", 50, evasion)["hit"] is hit


@pytest.mark.parametrize(("die", "offered"), both_ends({(1, 5): True, (6, 100): False}))
def test_01_to_05_offers_a_fumble_whatever_the_offense(resolve, die, offered):
    assert resolve("utaemia.attack offense=30", die, 50)["fumble"] is offered


@pytest.mark.parametrize(("theirs", "is_hampered"), [(59, False), (60, True), (61, True)])
def test_a_tie_does_not_win_back_the_balance(resolve, theirs, is_hampered):
    outcome = resolve(f"{FUMBLE} coordination=30 foe_coordination=20", 4, 50, theirs)
    assert ("penalty" in outcome) is is_hampered


def fight_with(play, *lines):
    ana = 'add Ana side=party init=9 hp=20 constitution=10 dexterity=15 weapons="axe, 1d8, 4"'
    return play("utaemia", ana, "add Bo init=1 hp=20", "start", *lines)


@pytest.mark.parametrize(("turns", "penalty"), [(0, -10), (3, -10), (4, None)])
def test_the_penalty_lasts_this_turn_and_the_next(play, turns, penalty):
    fight = fight_with(play, "fumble Ana Bo rolls=4,1,2,1", *["next"] * turns, "attack Ana Bo")
    assert stack(fight.last).get("off-balance") == penalty


@pytest.mark.parametrize(("damage", "half"), [(1, 0), (7, 3), (8, 4)])
def test_a_slip_does_half_to_each_rounded_down(play, damage, half):
    fight = fight_with(play, f"fumble Ana Bo rolls=1,50,50,{damage}")
    assert [fight[name].sheet["hp"] for name in ("Ana", "Bo")] == [20 - half] * 2


@pytest.mark.parametrize(("roll", "held"), [(30, []), (31, ["lost axe"])])
def test_a_blunt_slip_spares_the_hand_and_is_held_on_twice_dexterity(play, roll, held):
    fight = fight_with(play, f"fumble Ana Bo blunt=yes rolls=1,50,50,8,{roll}")
    assert (fight["Ana"].sheet["hp"], fight.conditions("Ana")) == (20, held)


@pytest.mark.parametrize(("rolls", "hp"), [("25,1,2", 20), ("25,2,2,8", 12), ("26,8", 12)])
def test_only_a_companion_who_is_aware_may_evade(play, rolls, hp):
    fight = fight_with(play, "add Cy side=party hp=20 awareness=25", f"fumble Ana rolls=61,{rolls}")
    assert fight["Cy"].sheet["hp"] == hp


@pytest.mark.parametrize(("roll", "spaces"), [(40, 1), (41, 6)])
def test_a_drop_is_1_space_and_a_fling_a_whole_throw(resolve, roll, spaces):
    assert resolve(f"{FUMBLE} throw=6", roll)["spaces"] == spaces


@pytest.mark.parametrize(
    ("lost", "state"), both_ends({(1, 29): [], (30, 40): ["unconscious"], (41, 90): ["dead"]})
)
def test_blood_is_3_times_constitution_and_death_lies_further_below_0_than_that(play, lost, state):
    assert fight_with(play, f"damage Ana {lost} blood").conditions("Ana") == state


@pytest.mark.parametrize(("constitution", "rate"), [(3, 0), (4, 1), (11, 2), (12, 3)])
def test_a_day_heals_a_quarter_of_constitution_and_blood_twice(play, constitution, rate):
    hurt = f"set Ana constitution={constitution}", "damage Ana 9", "damage Ana 8 blood"
    sheet = fight_with(play, *hurt, "recover Ana")["Ana"].sheet
    assert (sheet["hp"], sheet["blood_lost"]) == (11 + rate, 8 - 2 * rate)


@pytest.mark.parametrize(
    ("lines", "move"),
    [
        (["set Ana coordination=14 height=5.9"], "7"),
        (["set Ana coordination=15 height=5.9"], "8"),
        (["set Ana coordination=15 height=6"], "9"),
        (["set Ana coordination=14 height=5.9", "condition Ana flying"], "21"),
    ],
)
def test_each_part_of_the_move_is_rounded_down(play, lines, move):
    fight = fight_with(play, *lines)
    assert dict(fight.session.scope.game.sheets.worked_out(fight["Ana"]))["Move"] == move


def test_attacks_are_counted_off_and_come_back_each_turn(play):
    fight, miss = fight_with(play, "set Ana attacks=2"), "attack Ana Bo rolls=6,99"
    scripts = [miss], [miss], ["next", "next", miss]
    assert [fight.do(*lines).last.outcome["attacks_left"] for lines in scripts] == [1, 0, 1]


@pytest.mark.parametrize(("roll", "fled"), [(66, ["Rat 3"]), (67, [])])
def test_morale_breaks_at_the_share_of_the_fallen_rounded_down(play, roll, fled):
    lines = "add Ana side=party", "add Rat x3 hp=1", "start", "damage r1,r2 1"
    assert play("utaemia", *lines, f"morale r3 rolls={roll}").last.outcome["fled"] == fled


@pytest.mark.parametrize(
    ("attacking", "rolls", "hp"), [("yes", "1,2", 20), ("no", "25,1,2", 20), ("no", "26,8", 12)]
)
def test_a_non_ally_who_is_not_attacking_must_be_aware_to_evade(play, attacking, rolls, hp):
    fight = fight_with(play, f"fumble Ana Bo awareness=25 attacking={attacking} rolls=74,{rolls}")
    assert fight["Bo"].sheet["hp"] == hp


@pytest.mark.parametrize(("rolls", "hp"), [("25,30", 20), ("25,31,8", 12), ("26,8", 12)])
def test_a_falling_weapon_is_dodged_only_by_one_who_is_aware(play, rolls, hp):
    fight = fight_with(play, f"fumble Ana awareness=25 rolls=71,89,10,{rolls}")
    assert fight["Ana"].sheet["hp"] == hp
