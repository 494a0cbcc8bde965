"""The family of raises, on each side of every threshold. The trait's die is typed first."""

import pytest

from tests.games.reading import both_ends, rolled


@pytest.mark.parametrize(
    ("total", "result"),
    both_ends({(1, 3): (False, 0), (4, 7): (True, 0), (8, 11): (True, 1), (12, 15): (True, 2)}),
)
def test_it_needs_4_and_each_4_over_is_a_raise(resolve, total, result):
    for line in ("raises.check die=d20", "raises.shoot die=d20 damage=1"):
        outcome = resolve(line, total, 1)
        assert (outcome["hit"], outcome["raises"]) == result


@pytest.mark.parametrize(("rolls", "total"), [((3, 5), 5), ((5, 3), 5), ((9, 7), 9), ((9, 13), 13)])
def test_both_dice_explode_and_the_higher_counts(resolve, rolls, total):
    assert resolve("raises.check die=d8", *rolls)["total"] == total


@pytest.mark.parametrize(
    ("total", "damage"), both_ends({(5, 5): [], (6, 9): ["d8"], (10, 14): ["d8+d6"]})
)
def test_parry_is_the_number_and_a_raise_adds_one_d6(entry, total, damage):
    made = entry("raises.attack die=d20 parry=6 damage=1d8", total, 1)
    assert [dice for _, dice in rolled(made)[2:]] == damage


def fight_with(play, *lines):
    people = "add Ana toughness=6 spirit=d8", "add Bo"
    return play("raises", *people, "initiative 2C AS", "start", *lines)


def wounds_of(fight):
    return fight.session.scope.game.pack.level_of(fight["Ana"], "wounded")


@pytest.mark.parametrize(
    ("damage", "state"),
    both_ends({(5, 5): (False, 0), (6, 9): (True, 0), (10, 13): (True, 1), (14, 17): (True, 2)}),
)
def test_toughness_shakes_and_each_raise_on_it_wounds(play, damage, state):
    fight = fight_with(play, f"damage Ana {damage}")
    assert (fight["Ana"].has("shaken"), wounds_of(fight)) == state


@pytest.mark.parametrize("wounds", [1, 3, 4])
def test_each_wound_is_minus_1_and_the_fourth_puts_it_down(play, wounds):
    fight = fight_with(play, *["damage Ana 10"] * wounds, "check Ana rolls=5,5")
    assert fight.last.outcome["total"] == 5 - wounds
    assert fight.session.scope.game.score.down(fight["Ana"]) is (wounds == 4)


@pytest.mark.parametrize(
    ("damage", "roll", "is_shaken"), [(6, 3, True), (6, 4, False), (10, 4, True), (10, 5, False)]
)
def test_the_shaken_recover_on_4_less_their_wounds(play, damage, roll, is_shaken):
    fight = fight_with(play, f"damage Ana {damage}", f"next rolls={roll},1")
    assert fight["Ana"].has("shaken") is is_shaken


@pytest.mark.parametrize("cards", ["joker AS", "AC KS", "3C 2S", "9S 9H", "9H 9D", "9D 9C"])
def test_the_higher_card_goes_first_and_suits_break_ties(play, cards):
    higher, lower = cards.split()
    assert play("raises", "add Ana", "add Bo", f"initiative {lower} {higher}").order == [
        "Bo",
        "Ana",
    ]


def test_a_joker_adds_2(play):
    fight = play("raises", "add Ana", "initiative joker", "start", "check Ana rolls=2,1")
    assert fight.last.outcome["total"] == 4
