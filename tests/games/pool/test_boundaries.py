"""The pool family, on each side of every threshold."""

import pytest

from tests.games.reading import rolled


@pytest.mark.parametrize(("faces", "successes"), [("5/5/5", 0), ("6/1/1", 1), ("6/5/6", 2)])
def test_each_6_is_a_success_and_one_is_enough(resolve, faces, successes):
    outcome = resolve("pool.check dice=3", faces)
    assert (outcome["successes"], outcome["hit"]) == (successes, successes > 0)


@pytest.mark.parametrize(("keys", "dice"), [("", 2), ("cover=some", 1), ("cover=much", 0)])
def test_modifiers_take_dice_down_to_none(entry, keys, dice):
    assert entry(f"pool.attack dice=2 damage=1 {keys}").chance == pytest.approx(1 - (5 / 6) ** dice)


@pytest.mark.parametrize("action", ["pool.check", "pool.attack damage=1"])
def test_a_push_rerolls_once_all_that_show_2_to_5(entry, action):
    made = entry(f"{action} dice=4 push=yes", "1/2/5/6", "6/3")
    assert [dice for _, dice in rolled(made)] == ["4d6s6", "2d6s6"]
    assert made.outcome["successes"] == 2


def test_the_chance_with_a_push(entry):
    assert entry("pool.check dice=1 push=yes", 6).chance == pytest.approx(1 / 6 + 4 / 6 / 6)


@pytest.mark.parametrize(
    ("attack", "armour", "damage"),
    [("6/1/1", "5/5/5", 2), ("6/6/1", "5/5/5", 3), ("6/6/6", "6/5/5", 3), ("6/1/1", "6/6/6", 0)],
)
def test_further_successes_add_1_and_the_armours_sixes_stop_1(resolve, attack, armour, damage):
    assert resolve("pool.attack dice=3 damage=2 armour=3", attack, armour)["damage"] == damage
