"""One who has fled is out of the order, and still in the summary."""

import pytest

from tests.support import Fight, on_screen
from tracker import games
from tracker.commands.keys.keymap import Keymap
from tracker.errors import Refused


@pytest.fixture
def fight(environment):
    ada = 'add Ada side=party hp=9 init=20 attacks="Axe +5 1d6"'
    others = ("add Rat hp=3 ac=9 init=10 at=5,0", "add Bat hp=3 ac=9 init=5")
    return Fight.new(environment, "generic", ada, *others, "start")


def test_its_turn_is_passed_over_both_ways_until_it_is_back(fight):
    assert fight.do("flee Rat", "next").resume().turn == (1, "Bat")
    assert (fight.conditions("Rat"), fight["Rat"].position) == (["fled"], None)
    assert fight.do("back").turn == (1, "Ada")
    assert fight.do("clear Rat fled", "next").turn == (1, "Rat")


def test_fleeing_on_its_own_turn_passes_the_turn_in_one_undo(fight):
    before = fight.do("next").encounter
    assert fight.do("flee Rat").said == "Rat flees. Bat's turn."
    assert fight.do("undo").encounter == before


def test_the_rest_of_its_group_keeps_the_turn(fight):
    fight.do("group Rat Bat", "next", "flee Rat")
    assert fight.turn == (1, "Bat") and fight.encounter.mates(fight["Bat"]) == [fight["Bat"]]


def test_it_is_no_target_to_repeat(fight):
    fight.do("attack Ada Rat rolls=1", "flee Rat", "repeat rolls=1")
    assert fight.last.target_names == ("Bat",)


def test_the_summary_tells_the_fled_from_the_fallen(fight):
    fight.do("damage Rat 1", "flee Rat", "damage Bat 3", "end")
    assert "Standing: Ada (9/9). Fled: Rat (2/3). Fallen: Bat." in fight.said


def test_one_of_the_party_who_fled_is_there_for_the_next_fight(fight):
    assert fight.do("flee Ada", "end", "again").conditions("Ada") == []


def test_nobody_flees_twice(fight):
    with pytest.raises(Refused, match="Rat has fled already"):
        fight.do("flee Rat", "flee Rat")


def test_a_condition_of_the_gms_own_that_is_called_fled_skips_nothing(fight):
    assert fight.do("condition Rat fled", "next").turn == (1, "Rat")


@pytest.mark.parametrize("rules", games.names())
def test_no_game_gives_it_a_turn_or_an_initiative_roll(environment, rules):
    fight = Fight.demo(environment, rules)
    runner = next(who for who in fight.encounter.combatants if not who.in_party)
    fight.do(f"flee #{runner.id}")
    for _ in range(15):
        assert runner.name not in fight.do("next").said
        assert fight.encounter.turn != runner.id
    others = ",".join(f"#{who.id}" for who in fight.encounter.combatants if not who.has_fled)
    assert fight.do(f"flee {others}", *["next"] * 8, "end").encounter.over


async def test_its_key(fight):
    async with on_screen(fight) as screen:
        await screen.type("jX")
        assert "fled" in screen.text
    assert fight["Rat"].has_fled


def test_a_key_that_the_gm_uses_already_stays_theirs():
    keymap = Keymap({"remove": ["X"]})
    assert (keymap.command("X"), keymap.key("flee"), keymap.mistakes) == ("remove", ":flee", [])
