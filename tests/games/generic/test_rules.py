import pytest

from tests.games.reading import rolled, stand_ins
from tests.support import Fight


@pytest.fixture
def fight(environment):
    return Fight.demo(environment)


@pytest.mark.parametrize(("cover", "ac"), [("none", 15), ("half", 17), ("three-quarters", 20)])
def test_cover_raises_armour_class_and_reaching_it_hits(entry, cover, ac):
    line = f"generic.attack bonus=4 ac=15 cover={cover}"
    hit, miss = entry(line, ac - 4), entry(line, ac - 5)
    assert (hit.outcome["target"], hit.outcome["hit"], miss.outcome["hit"]) == (ac, True, False)
    assert not stand_ins(hit)


@pytest.mark.parametrize(
    ("edge", "faces", "total"),
    [("none", "7", 7), ("advantage", "7 12", 12), ("disadvantage", "7 12", 7)],
)
def test_an_edge_keeps_one_of_two_dice(resolve, edge, faces, total):
    assert resolve(f"generic.attack ac=10 edge={edge}", faces)["total"] == total


def test_a_natural_20_hits_and_doubles_the_dice_but_not_the_bonus(entry):
    made = entry("generic.attack ac=30 damage=1d6+2", 20, 12)
    assert (made.outcome["hit"], made.outcome["damage"]) == (True, 14)
    assert rolled(made)[1] == ("damage", "2d6+2")


def test_a_natural_1_misses(resolve):
    assert resolve("generic.attack bonus=20 ac=5", 1)["hit"] is False


def test_an_attack_reads_both_sheets_and_writes_back(fight):
    fight.do("attack Mara g1 rolls=8,2")
    assert (fight.last.outcome["total"], fight.last.outcome["target"]) == (13, 13)
    assert fight["g1"].sheet["hp"] == 2


def test_temporary_points_go_first_and_only_higher_ones_replace_them(fight):
    fight.do("temp Mara 5", "temp Mara 3", "damage Mara 7")
    assert (fight["Mara"].sheet["hp"], fight["Mara"].sheet["temp_hp"]) == (22, 0)


def test_hit_points_stay_between_0_and_the_maximum(fight):
    fight.do("damage g1 30")
    assert "30 damage" in fight.last.text
    assert (fight["g1"].sheet["hp"], fight.session.game.score.down(fight["g1"])) == (0, True)
    assert fight.do("heal g1 30")["g1"].sheet["hp"] == 7


def test_an_area_effect_is_one_roll_and_a_save_for_half_each(fight):
    fight.do("area Ilse Mara Tomas damage=3d6 against=12 rolls=11,9,7")
    assert (fight["Mara"].sheet["hp"], fight["Tomas"].sheet["hp"]) == (24 - 11, 17 - 5)


def test_initiative_is_a_d20_and_the_bonus_rolled_once(environment):
    fight = Fight.new(environment, "generic", "add A init_bonus=2", "add B", "start rolls=10,11")
    fight.do("next", "next")
    assert (fight.turn, fight["A"].initiative, fight["B"].initiative) == ((2, "A"), 12, 11)
