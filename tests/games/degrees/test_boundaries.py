"""The family of degrees, on each side of every threshold."""

import pytest

from tests.games.reading import both_ends

DEGREES = ("critical-failure", "failure", "success", "critical-success")
BY_MARGIN = dict(zip([(-11, -10), (-9, -1), (0, 9), (10, 11)], DEGREES, strict=True))


@pytest.mark.parametrize(("margin", "degree"), both_ends(BY_MARGIN))
def test_each_degree_by_its_margin_and_a_step_for_a_natural_roll(resolve, margin, degree):
    def with_a(die):
        return resolve(f"degrees.check against=15 bonus={15 + margin - die}", die)["degree"]

    step = DEGREES.index(degree)
    assert with_a(2) == with_a(19) == degree
    assert (with_a(1), with_a(20)) == (DEGREES[max(0, step - 1)], DEGREES[min(3, step + 1)])


@pytest.mark.parametrize(("die", "damage"), [(8, None), (9, 7), (18, 7), (19, 14)])
def test_a_critical_hit_doubles_the_whole_damage(resolve, die, damage):
    rolls = (die, 4) if damage else (die,)
    assert resolve("degrees.attack ac=9 damage=1d8+3", *rolls).get("damage") == damage


def fight_with(play, *lines):
    return play(
        "degrees", "add Ana init=9 hp=40 ac=30", "add Bo init=1 hp=40 ac=30", "start", *lines
    )


def test_further_attacks_are_5_and_10_harder_until_the_turn_ends(play):
    fight, attack = fight_with(play), "attack Ana Bo rolls=10"
    assert [fight.do(attack).last.outcome["total"] for _ in range(4)] == [10, 5, 0, 0]
    assert fight.do("next", "next", attack).last.outcome["total"] == 10


@pytest.mark.parametrize(("turns", "total"), [(0, 8), (1, 9), (2, 9), (3, 10)])
def test_frightened_is_its_level_and_falls_as_the_turn_ends(play, turns, total):
    lines = "condition Ana frightened level=2", *["next"] * turns, "check Ana rolls=10"
    assert fight_with(play, *lines).last.outcome["total"] == total


@pytest.mark.parametrize(
    ("margin", "taken"), both_ends({(-10, -10): 14, (-9, -1): 7, (0, 9): 3, (10, 10): 0})
)
def test_a_basic_save_takes_double_all_half_or_none(play, margin, taken):
    fight = fight_with(play, f"area Ana Bo damage=1d8 against={12 - margin} rolls=7,12")
    assert fight["Bo"].sheet["hp"] == 40 - taken


@pytest.mark.parametrize("condition", ["bleeding", "burning"])
@pytest.mark.parametrize(("die", "goes_on"), [(14, True), (15, False)])
def test_lasting_damage_comes_as_the_turn_ends_and_stops_on_15(play, condition, die, goes_on):
    ana = fight_with(play, f"condition Ana {condition} hurts=1d6", f"next rolls=4,{die}")["Ana"]
    assert (ana.sheet["hp"], ana.has(condition)) == (36, goes_on)
