"""Age of Magic, on each side of every threshold. Two dice that show 6 add nothing to a roll."""

import pytest

from tests.games.reading import both_ends
from tracker.errors import Refused

THROW = "age-of-magic.throw skill=9"
SHOOT = "age-of-magic.shoot skill=9"
THROWN_RANGES = {(0, 1): 0, (1.1, 5): 2, (5.1, 10): 4, (10.1, 30): 6}


def fight_with(play, *lines):
    return play("age-of-magic", "add Ana side=party throwing=9 melee=9 co=0 st=0", *lines)


@pytest.mark.parametrize(("metres", "needed"), both_ends(THROWN_RANGES))
def test_the_range_of_a_throw(resolve, metres, needed):
    assert resolve(f"{THROW} range={metres}")["target"] == needed


def test_a_throw_past_30_metres_is_refused(resolve):
    with pytest.raises(Refused, match="out of range"):
        resolve(f"{THROW} range=30.1")


@pytest.mark.parametrize(("metres", "needed"), [(30, 6), (30.1, 8), (60, 8), (60.1, 10), (900, 10)])
def test_the_range_of_a_shot(resolve, metres, needed):
    assert resolve(f"{SHOOT} range={metres}")["target"] == needed


@pytest.mark.parametrize(("metres", "total"), [(19, 9), (20, 9), (21, 8), (25, 4)])
def test_each_metre_past_the_effective_range_costs_1(resolve, metres, total):
    assert resolve(f"{SHOOT} range={metres} effective=20", 6)["total"] == total


@pytest.mark.parametrize(("fire", "total"), [("snapshot", 10), ("aimed", 13)])
def test_a_snapshot_adds_co_and_aimed_fire_pe(resolve, fire, total):
    assert resolve(f"{SHOOT} co=1 pe=4 fire={fire}", 6)["total"] == total


@pytest.mark.parametrize(
    ("group", "values"),
    [
        ("item", {"aerodynamic": 0, "heavy": 1, "awkward": 2}),
        ("size", {"area": 0, "1m": 1, "50cm": 2, "25cm": 4, "10cm": 7, "3cm": 10}),
        ("speed", {"still": 0, "slow": 1, "normal": 3, "fast": 5, "very-fast": 7}),
        ("visibility", {"good": 0, "reduced": 2, "poor": 4, "very-poor": 6}),
        ("wind", {"calm": 0, "windy": 1, "storm": 3}),
    ],
)
def test_each_row_of_the_difficulty(resolve, group, values):
    assert {row: resolve(f"{THROW} {group}={row}")["target"] for row in values} == values


@pytest.mark.parametrize(("co", "hit"), [(-0.5, False), (0, True), (0.5, True)])
def test_the_difficulty_itself_hits(resolve, co, hit):
    assert resolve(f"{THROW} co={co} range=5 size=10cm", 6)["hit"] is hit
    assert resolve(f"age-of-magic.check skill=9 co={co} difficulty=9", 6)["hit"] is hit


@pytest.mark.parametrize(("dice", "rolls", "total"), [(0, [], 9), (1, [1], 7), (4, [24], 21)])
def test_each_die_that_is_risked_costs_3(resolve, dice, rolls, total):
    assert resolve(f"{THROW} dice={dice}", *rolls)["total"] == total


@pytest.mark.parametrize(
    ("keys", "needed"),
    [
        ("prepare=run-up range=1 size=1m", 1),
        ("prepare=run-up range=2 size=1m", 2),
        ("prepare=concentrate range=2 size=area", 2),
        ("prepare=concentrate range=2 size=1m", 2),
        ("prepare=concentrate range=2 size=3cm", 11),
    ],
)
def test_preparing_takes_1_off_its_own_line_down_to_0(resolve, keys, needed):
    assert resolve(f"{THROW} {keys}")["target"] == needed


@pytest.mark.parametrize(
    ("short_by", "fall"), both_ends({(0.5, 3): "25cm", (3.5, 5): "50cm", (5.5, 9): "1m+"})
)
def test_where_a_miss_at_10_cm_goes(resolve, short_by, fall):
    assert resolve(f"age-of-magic.throw skill={7 - short_by} size=10cm", 6)["miss"] == fall


WOUNDS = {
    (-1, 0): "none",
    (0.5, 3): "scratch",
    (3.5, 6): "light",
    (6.5, 9): "medium",
    (9.5, 12): "serious",
    (12.5, 15): "critical",
    (15.5, 40): "fatal",
}


@pytest.mark.parametrize(("excess", "wound"), both_ends(WOUNDS))
def test_the_wound_by_damage_over_resistance(resolve, excess, wound):
    # Half the margin of 9 is 4.5, and with ST 1.5 that cancels ST 4 and armour 2.
    line = f"{THROW} st=1.5 rating={excess} target_st=4 armour=2"
    assert resolve(line, 6, 6)["wound"] == wound


@pytest.mark.parametrize(("points", "penalty"), [(3, 0), (4, -1), (7, -2), (10, -4), (13, -6)])
def test_the_worst_wound_alone_is_the_penalty(play, points, penalty):
    fight = fight_with(play, *[f"damage Ana {points}"] * 2, "damage Ana 1")
    fight.do("throw Ana range=0 dice=0")
    assert fight.last.outcome["total"] == 9 + penalty


MELEE = "age-of-magic.melee skill=8 combat=4 target_skill=6 target_co=1 parry_bonus=2"


@pytest.mark.parametrize(
    ("reaction", "defence"),
    [("none", 5), ("side-step", 7), ("jump-back", 8), ("block", 9), ("parry", 12)],
)
def test_what_each_reaction_rolls(resolve, reaction, defence):
    assert resolve(f"{MELEE} reaction={reaction}", 6, 6)["target"] == defence


@pytest.mark.parametrize(
    ("keys", "total"), [("advance=yes", 8.5), ("rear=yes", 10), ("bonus=1", 9)]
)
def test_what_adds_to_a_blow(resolve, keys, total):
    assert resolve(f"{MELEE} {keys}", 6, 6)["total"] == total


@pytest.mark.parametrize(("defence_dice", "hit"), [(8, True), (9, True), (10, False)])
def test_a_tie_in_melee_hits(resolve, defence_dice, hit):
    assert resolve(MELEE, 6, defence_dice)["hit"] is hit


def test_one_who_is_set_and_aiming_defends_with_0(play):
    fight = fight_with(play, "add Bo combat=9", "take_aim Bo", "melee Ana Bo rolls=6")
    assert fight.last.outcome["target"] == 0


def points_of(fight, name):
    return fight[name].counters[0].now


@pytest.mark.parametrize(("dice", "points"), [(3, 3), (4, 3), (5, 4), (12, 11)])
def test_action_points_are_at_least_3(play, dice, points):
    fight = fight_with(play, "add Bo init=1 combat=4 co=1", "set Ana init=2", f"start rolls={dice}")
    assert points_of(fight, "Bo") == points


@pytest.mark.parametrize(
    ("line", "cost"),
    [
        ("take_aim Bo", 3),
        ("throw Bo range=0", 3),
        ("melee Ana Bo reaction=none", 0),
        ("melee Ana Bo reaction=side-step", 1),
        ("melee Ana Bo reaction=block", 1),
        ("melee Ana Bo reaction=parry", 1),
        ("move Bo north 2", 1),
        ("move Bo north 3", 2),
    ],
)
def test_what_action_points_pay_for(play, line, cost):
    lines = "add Bo init=1 combat=9 melee=5 throwing=5", "set Ana init=2", "place Bo 0,0"
    assert points_of(fight_with(play, *lines, "start rolls=6", line), "Bo") == 9 - cost


def struck(play, sheet, keys, *rolls):
    """Bo, after a blow with no dice whose damage over resistance is its rating."""
    blow = "melee Ana Bo skill=0 dice=0 defence_dice=0 damage_dice=0 armour=0"
    lines = f"add Bo combat=0 co=0 st=0 {sheet}", f"{blow} {keys} rolls={','.join(map(str, rolls))}"
    return fight_with(play, *lines)["Bo"]


@pytest.mark.parametrize(
    ("dice", "left"), both_ends({(5, 6): "critical", (7, 11): "serious", (12, 12): "medium"})
)
def test_each_5_points_of_soak_or_part_of_5_is_a_level(play, dice, left):
    assert struck(play, "", "rating=13 soak=yes", dice).sheet["wounds"] == [left]


@pytest.mark.parametrize(
    ("total", "state"),
    both_ends({(-1, 0): ["unconscious"], (1, 3): ["reeling"], (4, 6): ["wincing"], (7, 8): []}),
)
def test_pain_by_its_roll(play, total, state):
    bo = struck(play, f"wp={total}", "rating=7", 6)
    assert [held.name for held in bo.conditions] == state


@pytest.mark.parametrize(
    ("keys", "bonus"),
    [
        *((f"rating={x}", bonus) for x, bonus in {1: 6, 4: 3, 7: 0, 10: -3, 13: -6}.items()),
        *((f"rating=7 at={part}", 3) for part in ("arm", "leg", "hand")),
        *((f"rating=7 at={part}", -3) for part in ("groin", "head")),
    ],
)
def test_what_adds_to_pain(play, keys, bonus):
    assert struck(play, f"wp={-bonus}", keys, 6).has("unconscious")
    assert not struck(play, f"wp={1 - bonus}", keys, 6).has("unconscious")


@pytest.mark.parametrize(("strikes", "total"), [("impaling", 11), ("blunt", 7), ("cutting", 9)])
def test_pain_by_the_weapon(play, strikes, total):
    lines = f'set Ana items="tool 7 melee {strikes}"', "add Bo combat=0 st=0 wp=9"
    fight = fight_with(play, *lines, "melee Ana Bo skill=0 rolls=6,6,6,6")
    assert fight.last.rolls[-1].total == total


@pytest.mark.parametrize(("dice", "points", "penalty"), [(3, 0, -3), (4, 5, -1), (7, 6, 0)])
def test_what_pain_costs(play, dice, points, penalty):
    lines = "set Ana init=2 combat=6 wp=-6", "start rolls=6", f"damage Ana 1 rolls={dice}"
    fight = fight_with(play, *lines)
    assert points_of(fight, "Ana") == points
    assert fight.do("throw Ana range=0 dice=0").last.outcome["total"] == 9 + penalty


@pytest.mark.parametrize(
    ("wound", "needs", "penalty", "worse"),
    [
        ("light", 2, -1, "medium"),
        ("medium", 4, -2, "serious"),
        ("serious", 6, -4, "critical"),
        ("critical", 8, -6, "fatal"),
    ],
)
def test_shock_needs_the_wounds_number(play, wound, needs, penalty, worse):
    sheet = f"set Ana wounds={wound} combat=0 wp={needs - penalty}"
    assert fight_with(play, sheet, "shock Ana rolls=6")["Ana"].sheet["wounds"] == [wound]
    assert fight_with(play, sheet, "shock Ana rolls=5")["Ana"].sheet["wounds"] == [worse]


@pytest.mark.parametrize(("margin", "aid"), [(-1, 0), (0, 2), (1, 2), (2, 3), (3, 3), (4, 4)])
def test_first_aid_by_its_margin(play, margin, aid):
    lines = "add Bo wounds=medium wp=2 combat=0", f"first_aid Ana Bo skill={4 + margin} rolls=6"
    assert fight_with(play, *lines, "shock Bo rolls=6").last.rolls[0].total == aid


@pytest.mark.parametrize(("weeks", "left"), [(1, "serious"), (2, "medium"), (4, "light")])
def test_a_wound_heals_a_level_in_two_weeks(play, weeks, left):
    fight = fight_with(play, "set Ana wounds=serious", f"recuperate Ana weeks={weeks}")
    assert fight["Ana"].sheet["wounds"] == [left]


@pytest.mark.parametrize(("before", "needed"), [([], 1), (["start"], 4)])
def test_a_person_is_still_until_the_fight_begins(play, before, needed):
    fight = fight_with(play, "add Bo", *before, "throw Ana Bo range=0")
    assert fight.last.outcome["target"] == needed


@pytest.mark.parametrize(
    ("facing", "rear"),
    [
        ("north", ["0,-1", "-1,-1"]),
        ("east", ["-1,-1", "-1,0", "-1,1"]),
        ("ne", ["0,-1", "-1,-1", "-1,0"]),
    ],
)
@pytest.mark.parametrize("spot", ["0,1", "1,0", "0,-1", "-1,-1", "-1,0", "-1,1"])
def test_the_rear_begins_120_degrees_from_the_front(play, facing, rear, spot):
    lines = "add Bo combat=20", f"place Bo 0,0 facing={facing}", f"place Ana {spot}"
    total = 11 if spot in rear else 9
    assert fight_with(play, *lines, "melee Ana Bo rolls=6,6").last.outcome["total"] == total


@pytest.mark.parametrize(
    ("rolls", "wounds"), [("5", [None, None]), ("6,6", [["medium"], ["light"]])]
)
def test_a_grenado_that_hits_is_its_rating_against_each(play, rolls, wounds):
    blast = f"grenado Ana Bo,Cy skill=4 range=8 rating=7 rolls={rolls}"
    fight = fight_with(play, "add Bo st=0", "add Cy st=1", blast)
    assert [fight[name].sheet.get("wounds") for name in ("Bo", "Cy")] == wounds


def test_a_bow_is_never_thrown_for_a_grenado(play):
    fight = play("age-of-magic", 'add Ana throwing=9 items="bow 4 shoot"', "add Bo")
    fight.do("grenado Ana Bo range=9 rating=7 rolls=12")
    assert fight.said.startswith("Ana throws a grenado at Bo")
    assert {"name": "bow", "rating": 4, "use": "shoot"} in fight["Ana"].sheet["items"]
