"""Dice codes, the throw and the wound ladder."""

import pytest

from tests.games.reading import rolled, stand_ins, totals
from tests.support import Fight
from tracker.errors import Refused

THROW = "d6.grenade skill=4D"
LIMITS = {"grenade": (10, 20, 40), "frag": (7, 20, 40), "detonator": (4, 7, 12)}
LEVELS = {
    "point-blank": (1, 5, 3, "1D"),
    "short": (6, 10, 8, "1D"),
    "medium": (11, 15, 13, "2D"),
    "long": (16, 20, 18, "3D"),
}
RINGS = {
    "grenade": {3: "5D", 4: "4D", 5.9: "3D", 10: "2D"},
    "frag": {2: "5D", 4: "4D", 6: "3D", 10: "2D"},
    "detonator": {2: "10D", 8: "8D", 12: "5D", 20: "2D"},
}
NONE, STUN, WOUND, TWICE = "none", "stunned", "wounded", "wounded-twice"
OUT, MORTAL, KILLED = "incapacitated", "mortally-wounded", "killed"
MARGINS = {NONE: (-3, 0), STUN: (1, 3), WOUND: (4, 8), OUT: (9, 12), MORTAL: (13, 15)}
MARGINS |= {KILLED: (16, 30)}
# The state before, and the state after each result in MARGINS.
LADDER = {
    NONE: (NONE, STUN, WOUND, OUT, MORTAL, KILLED),
    STUN: (STUN, STUN, WOUND, OUT, MORTAL, KILLED),
    WOUND: (WOUND, WOUND, TWICE, OUT, MORTAL, KILLED),
    TWICE: (TWICE, TWICE, OUT, OUT, MORTAL, KILLED),
    OUT: (OUT, OUT, MORTAL, MORTAL, MORTAL, KILLED),
    MORTAL: (MORTAL, MORTAL, MORTAL, KILLED, KILLED, KILLED),
    KILLED: (KILLED,) * 6,
}


@pytest.fixture
def fight(environment):
    return Fight.demo(environment, "d6")


def to_round(fight, number):
    while fight.encounter.round < number:
        fight.do("next")
    return fight


@pytest.mark.parametrize(
    ("wild", "faces", "total", "complication"),
    [
        ("complication", "6 2 3 6 4", 23, False),
        ("complication", "1 2 5", 10, True),
        ("add", "1 2 5", 10, False),
        ("drop", "1 2 5", 4, False),
        ("off", "6 2 3", 13, False),
    ],
)
def test_the_wild_die(resolve, wild, faces, total, complication):
    made = resolve(f"d6.skill skill=3D+2 wild={wild}", faces)
    assert (made["total"], made.get("complication", False)) == (total, complication)


def test_deviation_never_uses_the_wild_die(resolve):
    assert resolve(f"{THROW} range=9", 4, 6, 6)["deviation"] == 6
    with pytest.raises(Refused, match="1 to 6"):
        resolve(f"{THROW} range=9", 4, 6, 7)


@pytest.mark.parametrize("weapon", LIMITS)
def test_both_edges_of_each_range_band(entry, weapon):
    limits = (2.9, *LIMITS[weapon])
    for band, low, high in zip(LEVELS, (-0.1, *limits), limits, strict=False):
        for metres in (round(low + 0.1, 1), high):
            made = entry(f"{THROW} weapon={weapon} range={metres}", "=0")
            assert (made.outcome["band"], made.outcome["target"]) == (band, LEVELS[band][2])
            assert rolled(made)[2] == ("deviation", LEVELS[band][3])
    with pytest.raises(Refused, match="out of range"):
        entry(f"{THROW} weapon={weapon} range={limits[-1] + 0.1}")


@pytest.mark.parametrize(("band", "metres"), list(zip(LEVELS, (2, 9, 19, 39), strict=True)))
def test_the_gm_picks_any_number_in_the_level(resolve, band, metres):
    least, most, *_ = LEVELS[band]
    for number in (least, most):
        line = f"{THROW} range={metres} difficulty={number}"
        assert resolve(line, f"={number}")["hit"] is True
        assert resolve(line, f"={number - 1}")["hit"] is False
    for number in (least - 1, most + 1):
        with pytest.raises(Refused, match=f"{least} to {most}"):
            resolve(f"{THROW} range={metres} difficulty={number}")


def test_an_unseen_point_adds_5_to_10(resolve):
    assert [resolve(f"{THROW} range=20 unseen={n}")["target"] for n in (0, 5, 10)] == [13, 18, 23]
    for points in (4, 11):
        with pytest.raises(Refused):
            resolve(f"{THROW} range=20 unseen={points}")


@pytest.mark.parametrize(
    ("roll", "direction", "lands"),
    [
        (1, "long", 40),
        (2, "long-right", 36.1),
        (3, "short-right", 26.5),
        (4, "short", 20),
        (5, "short-left", 26.5),
        (6, "long-left", 36.1),
    ],
)
def test_each_direction(entry, roll, direction, lands):
    made = entry(f"{THROW} range=30", 9, roll, 10)
    assert (made.outcome["direction"], made.outcome["lands"]) == (direction, lands)
    assert stand_ins(made) == ({"Direction"} if roll != 4 else set())
    assert ("~" in made.text) is (roll != 4)
    east = round(made.picture.centre.x)
    assert east == (9 if "right" in direction else -9 if "left" in direction else 0)


@pytest.mark.parametrize("weapon", RINGS)
def test_both_edges_of_each_ring(resolve, weapon):
    rings = RINGS[weapon] | {40: "none"}
    for low, high in zip((-0.1, *rings), rings, strict=False):
        for metres in (round(low + 0.1, 1), high):
            made = resolve(f"{THROW} weapon={weapon} range={metres} difficulty:=1", 20)
            assert made["thrower_damage"] == rings[high]


def test_only_a_higher_roll_dodges(resolve):
    line = f"{THROW} range=16 dodge=4D"
    assert [resolve(line, 17, dodge)["target_damage"] for dodge in (17, 18)] == ["5D", "none"]


def test_the_order_of_rolls(entry):
    assert [label for label, _ in rolled(entry(f"{THROW} range=5 dodge=2D", 4, 4, 3, 2))] == [
        *("throw", "direction", "deviation", "Target's dodge"),
        *("damage to Target", "Target's resistance", "damage to Actor", "Actor's resistance"),
    ]


@pytest.mark.parametrize(
    ("weapon", "metres"),
    [("grenade", (1, 3, 11, 21)), ("frag", (1, 3, 8, 21)), ("detonator", (1, 3, 5, 8))],
)
def test_as_far_as_possible(resolve, weapon, metres):
    edges = ((0, 5), (6, 10), (11, 15), (16, 40))
    for band, reached, lands in zip(LEVELS, edges, metres, strict=True):
        for total in reached:
            made = resolve(f"d6.toss skill=4D weapon={weapon}", f"={total}")
            assert (made["band"], made["lands"]) == (band, lands)


def test_the_gm_moves_a_toss_within_its_band(resolve):
    assert resolve("d6.toss skill=4D lands=20", 13)["lands"] == 20
    with pytest.raises(Refused, match="11 to 20"):
        resolve("d6.toss skill=4D lands=21", 13)


@pytest.mark.parametrize("before", LADDER)
def test_each_step_of_the_ladder_at_both_edges(resolve, before):
    for margins, after in zip(MARGINS.values(), LADDER[before], strict=True):
        for margin in margins:
            made = resolve(f"d6.damage damage=5D strength=2D wound={before}", 10 + margin, 10)
            assert made["wound"] == after, margin


def test_dexterity_stands_in_for_the_skill(fight):
    assert totals(fight.do("grenade Orrin range=30").last)["Throw"] == "3D+1"


def test_further_actions_cost_1d_each_until_the_round_ends(fight):
    throws = [totals(fight.do("grenade Kessa range=40").last)["Throw"] for _ in range(3)]
    assert throws == ["4D", "3D", "2D"]
    assert totals(to_round(fight, 2).do("grenade Kessa range=40").last)["Throw"] == "4D"


def test_wounds_and_actions_touch_neither_damage_nor_resistance(fight):
    fight.do("damage t1 4", "set t1 armour=1D", "damage Kessa 4")
    fight.do("shot Kessa t1 range=9 actions=2 prone=no rolls=20")
    assert [dice for _, dice in rolled(fight.last)] == ["2D+2", "4D", "3D"]


def test_a_shot_against_a_dodge_hits_on_a_tie(fight):
    assert fight.do("shot Orrin t1 range=9 dodges=yes rolls=15,15").last.outcome["hit"] is True
    assert fight.do("shot Orrin t2 range=9 dodges=yes rolls=15,16").last.outcome["hit"] is False


def test_a_shot_takes_its_range_from_the_map(fight):
    fight.do("place Kessa 0,0", "place t1 0,31", "shot Kessa t1")
    assert (fight.last.outcome["band"], fight.last.outcome["target"]) == ("long", 18)


def test_a_stun_costs_1d_this_round_and_next(fight):
    fight.do("damage Orrin 3")
    for number, dice in ((1, "4D"), (2, "4D"), (3, "5D")):
        assert totals(to_round(fight, number).do("shot Orrin band=long").last)["Shot"] == dice


def test_as_many_stuns_as_strength_dice_is_unconscious(fight):
    assert "unconscious" not in fight.do("damage Orrin 1", "damage Orrin 1").conditions("Orrin")
    assert "unconscious" in fight.do("damage Orrin 1").conditions("Orrin")


def test_a_wound_is_prone_no_more_actions_and_1d_until_healed(fight):
    assert fight.do("damage Orrin 4").conditions("Orrin") == ["prone", "out of actions"]
    assert to_round(fight, 2).conditions("Orrin") == ["prone"]
    for line, dice in (("note x", "4D"), ("damage Orrin 8", "3D"), ("heal Orrin 2", "5D")):
        assert totals(fight.do(line, "shot Orrin band=long actions=1").last)["Shot"] == dice


@pytest.mark.parametrize(("roll", "after"), [(2, KILLED), (3, MORTAL)])
def test_the_mortally_wounded_die_on_2d_under_the_rounds_spent_so(environment, roll, after):
    fight = Fight.new(environment, "d6", "add A", "start", "damage A 13", "next", "next")
    assert fight.do(f"next rolls={roll}")["A"].sheet["wound"] == after


def test_the_best_perception_of_each_side_rolls_each_round(environment):
    fight = Fight.new(
        environment, "d6", "add A side=party perception=2D+2", "add Orc perception=2D"
    )
    fight.do("add B side=party perception=3D", "add Chief perception=4D", "start rolls=9,10")
    assert rolled(fight.last) == [("B's Perception", "3D"), ("Chief's Perception", "4D")]
    assert fight.order == ["Chief", "Orc", "B", "A"]
    fight.do("next", "next", "next", "next rolls=11,10")
    assert (fight.order, fight.turn) == (["B", "A", "Chief", "Orc"], (2, "B"))


def test_the_winning_side_may_go_last(fight):
    assert (fight.do("last").turn, fight.order[-2:]) == ((1, "Trooper 1"), ["Kessa", "Orrin"])
    with pytest.raises(Refused, match="under way"):
        fight.do("next", "last")


def test_wounds_and_stuns_cost_initiative_dice(environment):
    fight = Fight.new(environment, "d6", "add A perception=4D+1 strength=3D", "start")
    fight.do("damage A 4", "damage A 1")
    assert [rolled(fight.do("next").last)[0][1] for _ in range(2)] == ["2D+1", "3D+1"]


def test_a_stun_changes_nothing_for_the_incapacitated(fight):
    assert "is still incapacitated" in fight.do("damage t1 9", "damage t1 1").last.text
    assert fight.conditions("t1") == ["prone"]
