"""Grapples, shoves, escapes, Help, Hide and surprise."""

import pytest

from tests.games.fifth_edition.tables import DUMMY, dice, edge, hp
from tests.support import on_screen
from tracker.errors import Refused

ANA = "add Ana side=party hp=50 ac=15 str=16 dex=14 init=20"


@pytest.fixture
def against(play):
    return lambda foe, *more: play("5e", ANA, f"add {foe} init=5", *more, "start")


@pytest.mark.parametrize(("roll", "holds"), [(9, False), (10, True)])
def test_a_grapple_has_to_beat_the_better_of_two_skills(against, roll, holds):
    fight = against("Goblin").do(f"act Ana Goblin with=grapple rolls={roll},10")
    assert dice(fight) == ["d20+3", "d20+2"]
    assert fight.conditions("Goblin") == ["grappled"] * holds
    assert fight.do("condition Ana stunned").conditions("Goblin") == []


@pytest.mark.parametrize(("foe", "why"), [('"Hill Giant"', "too large"), ("Ghost", "immune to")])
def test_some_cannot_be_grappled(against, foe, why):
    fight = against(foe).do("act Ana #2 with=grapple")
    assert (fight.conditions("#2"), dice(fight)) == ([], [])
    assert why in fight.said


def test_the_incapacitated_do_not_resist(against):
    fight = against("Ogre", "condition Ogre stunned").do("act Ana Ogre with=shove")
    assert (fight.conditions("Ogre"), dice(fight)) == (["stunned", "prone"], [])


def test_a_shove_away_moves_it_on_the_map(against):
    fight = against("Goblin at=5,0", "place Ana 0,0")
    assert fight.do("act Ana Goblin with=shove option=away rolls=19,1")["Goblin"].position == (
        10,
        0,
    )


@pytest.mark.parametrize(("roll", "is_free"), [(10, False), (11, True)])
def test_an_escape_is_against_the_stat_blocks_dc(against, roll, is_free):
    fight = against('"Constrictor Snake"').do("attack #2 Ana weapon=constrict rolls=19,1")
    fight.do(f"act Ana with=escape rolls={roll}")
    assert fight.conditions("Ana") == ([] if is_free else ["grappled", "restrained"])


@pytest.mark.parametrize(("roll", "is_free"), [(11, False), (12, True)])
def test_an_escape_from_a_character_is_a_contest(against, roll, is_free):
    fight = against("Goblin").do("act Ana Goblin with=grapple rolls=19,1")
    assert (not fight.do(f"act Goblin with=escape rolls={roll},10").conditions("Goblin")) is is_free


def test_one_who_breaks_free_of_a_web_is_still_in_it(against):
    fight = against("Ogre").do("cast Ana Ogre with=web spell_dc=15", "next rolls=1")
    fight.do("act Ogre with=escape rolls=11")
    assert (dice(fight), fight.conditions("Ogre")) == (["d20+4"], ["Web"])
    with pytest.raises(Refused, match="nothing holds Ogre"):
        fight.do("act Ogre with=escape")


def test_a_swallow_and_a_chuuls_tentacles_need_a_grapple(against):
    fight = against('"Giant Toad"', "add Chuul")
    with pytest.raises(Refused, match="is not grappling Ana"):
        fight.do("act #2 Ana with=swallow")
    assert "not grappled by Chuul" in fight.do("act Chuul Ana with=tentacles").said
    fight.do("attack #2 Ana weapon=bite rolls=19,1,1", "act #2 Ana with=swallow rolls=19,1,1")
    assert "swallowed" in fight.conditions("Ana")


def test_help_is_for_the_next_attack_of_an_ally(against):
    fight = against("Ogre", "add Bo side=party hp=9 init=1").do("act Ana Ogre with=help")
    own, allys = (f"attack {name} Ogre bonus=0 damage=1" for name in ("Ana", "Bo"))
    assert (edge(fight, own), edge(fight, allys)) == ("none", "advantage (distracted target)")
    assert fight.do(own).conditions("Ogre") == ["distracted"]
    assert fight.do(allys).conditions("Ogre") == []


def test_one_who_hides_is_unseen_by_those_whose_perception_it_has_reached(against):
    fight = against("Ogre", "add Wolf").do("act Ana with=hide rolls=8")
    at_ogre, at_wolf = (f"attack Ana {name} bonus=0 damage=1" for name in ("Ogre", "Wolf"))
    assert (edge(fight, at_ogre), edge(fight, at_wolf)) == ("advantage (unseen attacker)", "none")
    assert edge(fight, "attack Ogre Ana") == "disadvantage (unseen target)"
    assert fight.do(at_ogre).conditions("Ana") == []
    assert fight.do("act Ana with=hide rolls=5").conditions("Ana") == []


def test_first_aid_dodging_and_standing_up(against):
    fight = against("Ogre", "add Bo side=party hp=9 init=1", "damage Bo 9", "condition Ana prone")
    assert "dying" in fight.do("act Ana Bo with=first rolls=9").conditions("Bo")
    assert "stable" in fight.do("act Ana Bo with=first rolls=10").conditions("Bo")
    assert fight.do("act Ana with=stand", "act Ana with=dodge").conditions("Ana") == ["dodging"]
    assert "unable to move" in fight.do("act Bo with=stand").said


def test_the_surprised_lose_their_first_turn_and_react_only_after_it(play):
    lines = (ANA, "add Knight init=30", "add Goblin x3 init=10", "add Bo side=party hp=9 init=1")
    fight = play("5e", *lines, "surprise foes", "start")
    assert (fight.turn, fight.conditions("Knight"), fight.conditions("g1")) == (
        (1, "Ana"),
        [],
        ["surprised"],
    )
    assert fight.do("next").said == "Goblin 1, Goblin 2 and Goblin 3 lose their turn. Bo's turn."
    assert fight.do("next").turn == (2, "Knight")
    assert not any(who.conditions for who in fight.encounter.combatants)


def test_one_who_is_still_surprised_does_not_parry(play):
    fight = play("5e", ANA, "add Knight init=5", "surprise Knight", "start")
    assert fight.do("attack Ana Knight bonus=0 damage=1 react=parry rolls=18").last.outcome["hit"]


def test_a_zone_strikes_the_surprised_all_the_same(play):
    fight = play(
        "5e", ANA, DUMMY, "surprise Dummy", "start", "zone fire hurts=3", "enter Dummy fire"
    )
    assert (fight.do("next").turn, hp(fight, "Dummy")) == ((2, "Ana"), 197)


def test_with_everyone_surprised_the_fight_begins_in_round_2(play):
    assert play("5e", ANA, DUMMY, "surprise Ana Dummy", "start").turn == (2, "Ana")


def test_a_game_with_no_such_rule_says_so(play):
    with pytest.raises(Refused, match="no rule for surprise"):
        play("generic", "add Ana hp=3", "surprise Ana")


async def test_a_player_tells_the_total_of_a_grapple_and_the_held_has_a_digit_to_escape(play):
    fight = play("5e", "add Bo side=party hp=9 init=9", "add Goblin init=1", "start")
    async with on_screen(fight) as screen:
        await screen.type("0G<enter>25<enter>3<enter>n")
        assert "3 Escape" in screen.text
        await screen.type("3<enter>19<enter>")
        assert "Bo's athletics" in screen.text
        await screen.type("20<enter>")
    assert fight.conditions("Goblin") == []


async def test_a_key_surprises_the_side_of_the_selected(play):
    fight = play("5e", ANA, "add Goblin x2 init=5")
    async with on_screen(fight) as screen:
        await screen.type("/goblin 2<enter>^")
    assert [fight.conditions(x) for x in ("Ana", "g1", "g2")] == [[], ["surprised"], ["surprised"]]


def test_help_that_is_aimed_at_a_friend_is_for_that_ones_next_roll(play):
    fight = play("5e", "add Goblin x2", "add Ana side=party hp=9 ac=9", "start")
    fight.do("act g1 g2 with=help")
    assert edge(fight, "attack g2 Ana") == "advantage (helped)"
    assert edge(fight, "attack g1 g2") == "none"


def test_going_back_passes_over_the_lost_turns_too(play):
    goblins = ("add Goblin x3 init=10", "surprise goblins")
    fight = play("5e", "add Ana side=party init=20", "add Bo side=party init=1", *goblins, "start")
    assert fight.do("next", "back").turn == (1, "Ana")
    assert (fight.said, fight.conditions("g3")) == (
        "Back to Ana's turn, in round 1.",
        ["surprised"],
    )
    assert fight.do("next").turn == (1, "Bo")
    with pytest.raises(Refused, match="the first turn"):
        play("5e", "add Bo side=party init=1", *goblins, "start", "back")
