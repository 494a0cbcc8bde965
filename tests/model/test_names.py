import pytest

from tests.support import Fight
from tracker.errors import Refused
from tracker.model import names


@pytest.fixture
def fight(environment):
    names = ("Mara", "Marek", '"Orc [A]"', '"Orc [/]"', '"Zoë 龍"', '"Old Tom"', "D'Arcy")
    return Fight.new(environment, "generic", "add Goblin x12", *(f"add {name}" for name in names))


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("MARA", "Mara"),
        ("mare", "Marek"),
        ("g1", "Goblin 1"),
        ("gob12", "Goblin 12"),
        ("goblin 1", "Goblin 1"),
        ("ot", "Old Tom"),
        ("zoe", "Zoë 龍"),
        ("orc [/", "Orc [/]"),
        ("d'a", "D'Arcy"),
    ],
)
def test_a_name_by_beginning_or_initials(fight, typed, name):
    assert fight[typed].name == name


def test_a_name_that_fits_two_lists_both(fight):
    with pytest.raises(Refused, match="'mar' could be Mara or Marek"):
        fight["mar"]


def test_a_wrong_name_gets_the_nearest(fight):
    with pytest.raises(Refused, match="did you mean 'Mara'"):
        fight["Mraa"]


def test_a_whole_name_needs_no_quotes(fight):
    fight.do("damage Goblin 2 Goblin 3 4", "condition Old Tom fast asleep 2")
    assert [fight[f"g{n}"].sheet["hp"] for n in (1, 2, 3, 4)] == [7, 3, 3, 7]
    assert fight.conditions("Old Tom") == ["fast asleep"]


def test_copies_keep_their_numbers_and_none_is_used_twice(environment):
    fight = (
        Fight.new(environment, "generic", "add Rat x3", "remove r2 r3").resume().do("add rat x2")
    )
    assert fight.order == ["Rat 1", "rat 4", "rat 5"]
    assert fight.do("remove all").resume().do("add Rat").order == ["Rat 6"]


def test_a_lone_creature_has_no_number_and_counts_as_the_first(environment):
    fight = Fight.new(environment, "generic", "add Ogre")
    assert fight.order == ["Ogre"]
    assert fight.do("add Ogre").order == ["Ogre", "Ogre 2"]
    assert fight["o1"].name == "Ogre"


def test_a_typed_number_stands_unless_it_has_been_used(environment):
    fight = Fight.new(
        environment, "generic", 'add "Guard 3"', 'add "Guard 1"', "add Guard", 'add "Guard 3"'
    )
    assert fight.order == ["Guard 3", "Guard 1", "Guard 4", "Guard 5"]


@pytest.mark.parametrize(
    ("these", "said"),
    [
        ([], ""),
        (["Ana", "Bo", "Orc 1"], "Ana, Bo and Orc 1"),
        (["Orc 1", "Orc 2", "Orc 3"], "Orc 1, 2 and 3"),
        (["Orc 1", "Orc 2", "Thug"], "Orc 1 and 2, and Thug"),
        (["Ana", "Orc 1", "Orc 2", "Rat 1"], "Ana, Orc 1 and 2, and Rat 1"),
    ],
)
def test_a_bare_number_is_listed_only_with_its_own_kind(these, said):
    assert names.listed_in_short(these) == said
