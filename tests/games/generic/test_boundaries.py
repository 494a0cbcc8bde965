"""The generic game, on each side of every threshold."""

import pytest

from tests.games.reading import rolled


@pytest.mark.parametrize(("cover", "needed"), [("none", 12), ("half", 14), ("three-quarters", 17)])
def test_the_armour_class_itself_hits(resolve, cover, needed):
    line = f"generic.attack bonus=3 ac=12 cover={cover}"
    assert [resolve(line, die)["hit"] for die in (needed - 4, needed - 3)] == [False, True]


@pytest.mark.parametrize(
    ("ac", "die", "hit"), [(40, 19, False), (40, 20, True), (0, 1, False), (0, 2, True)]
)
def test_a_natural_20_hits_and_a_natural_1_misses(resolve, ac, die, hit):
    assert resolve(f"generic.attack bonus=3 ac={ac}", die)["hit"] is hit


@pytest.mark.parametrize(("die", "dice"), [(19, "d8+3"), (20, "2d8+3")])
def test_a_natural_20_doubles_the_dice_alone(entry, die, dice):
    assert rolled(entry("generic.attack bonus=1 ac=10 damage=1d8+3", die))[1][1] == dice


@pytest.mark.parametrize(
    ("edge", "chance"), [("none", 0.5), ("advantage", 0.75), ("disadvantage", 0.25)]
)
def test_an_edge_keeps_the_better_or_the_worse_die(entry, edge, chance):
    assert entry(f"generic.attack ac=11 edge={edge}").chance == chance


@pytest.mark.parametrize(
    ("against", "die", "hit"), [(10, 9, False), (10, 10, True), (21, 20, False), (1, 1, True)]
)
def test_a_check_has_no_natural_rolls(resolve, against, die, hit):
    assert resolve(f"generic.check against={against}", die)["hit"] is hit


@pytest.mark.parametrize(
    ("damage", "die", "hp"), [(7, 9, 13), (7, 10, 17), (8, 10, 16), (1, 10, 20)]
)
def test_the_number_itself_saves_for_half_rounded_down(play, damage, die, hp):
    area = f"area Ana Orc damage=1d8 against=12 rolls={damage},{die}"
    assert play("generic", "add Ana", "add Orc hp=20 save=2", area)["Orc"].sheet["hp"] == hp


@pytest.mark.parametrize(
    ("lines", "hp", "temporary"),
    [
        (["damage Orc 4"], 10, 1),
        (["damage Orc 5"], 10, 0),
        (["damage Orc 6"], 9, 0),
        (["damage Orc 14"], 1, 0),
        (["damage Orc 15"], 0, 0),
        (["damage Orc 16"], 0, 0),
        (["damage Orc 7", "heal Orc 3"], 10, 0),
        (["temp Orc 4"], 10, 5),
        (["temp Orc 6"], 10, 6),
    ],
)
def test_temporary_points_go_first_and_hit_points_keep_to_their_ends(play, lines, hp, temporary):
    fight = play("generic", "add Orc hp=10", "temp Orc 5", *lines)
    orc = fight["Orc"]
    assert (orc.sheet["hp"], orc.sheet.get("temp_hp", 0)) == (hp, temporary)
    assert fight.session.scope.game.score.down(orc) is (hp == 0)
