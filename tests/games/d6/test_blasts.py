"""Who is caught, fuses, and throwing one back."""

import pytest

from tests.games.reading import rolled
from tests.support import Fight
from tracker.errors import Refused
from tracker.model.places import Point


@pytest.fixture
def fight(environment):
    return Fight.demo(environment, "d6")


def caught(entry):
    prefix = "damage to "
    return {what.removeprefix(prefix): dice for what, dice in rolled(entry) if prefix in what}


def until_it_goes_off(fight):
    for _ in range(50):
        if not fight.do("next").encounter.fuses:
            return fight.last
    raise AssertionError("it never went off")


def test_the_map_finds_who_is_caught_thrower_and_allies_too(fight):
    spots = {"Kessa": "0,0", "Orrin": "4,9", "t1": "0,9", "t2": "5,9", "t3": "0,20"}
    fight.do(*(f"place {who} {at}" for who, at in spots.items()), "grenade Kessa t1 rolls=10")
    assert caught(fight.last) == {
        "Trooper 1": "5D",
        "Orrin": "4D",
        "Trooper 2": "3D",
        "Kessa": "2D",
    }


def test_it_may_land_behind_the_thrower(fight):
    fight.do("place Kessa 0,0", "place t1 3,0", "place Orrin -13,0", "grenade Kessa t1 rolls=4,4,6")
    assert caught(fight.last) == {"Trooper 1": "2D", "Orrin": "2D", "Kessa": "5D"}


def test_off_the_map_the_gm_corrects_distances_and_adds_others(fight):
    fight.do('grenade Kessa t1 t2 t3 range=20 distances="t2 4, t3 10.1, Orrin 6" rolls=13')
    assert caught(fight.last) == {"Trooper 1": "5D", "Trooper 2": "4D", "Orrin": "2D"}


def test_the_killed_are_left_out(fight):
    fight.do("damage t2 16", "grenade Kessa t1 t2 range=20 rolls=13")
    assert caught(fight.last) == {"Trooper 1": "5D"}


@pytest.mark.parametrize(("seconds", "due"), [(1, 1), (4.9, 1), (5, 2), (9.9, 2), (10, 3)])
def test_each_full_5_seconds_of_a_timer_adds_a_round(fight, seconds, due):
    fight.do(f"grenade Kessa t1 range=20 fuse={seconds} rolls=13")
    assert not caught(fight.last)
    blast = until_it_goes_off(fight)
    assert (blast.round, caught(blast)) == (due + 1, {"Trooper 1": "5D"})


def test_it_goes_off_among_whoever_is_near_by_then(fight):
    fight.do("place Kessa 0,0", "place t1 0,20", "grenade Kessa t1 fuse=3 rolls=13")
    assert fight.encounter.fuses[0].position == Point(0, 20)
    fight.do("place t1 0,31", "place Orrin 0,16")
    assert caught(until_it_goes_off(fight)) == {"Orrin": "4D"}


def test_a_live_grenade_survives_quit_and_resume(fight):
    before = fight.do("grenade Kessa t1 t2 range=20 fuse=5 rolls=11,4,7").encounter
    assert fight.resume().encounter == before
    assert caught(until_it_goes_off(fight)) == {"Trooper 1": "2D", "Trooper 2": "2D"}
    assert fight.resume().do("undo").encounter.fuses == before.fuses


def test_thrown_back_at_a_point_the_fuse_keeps_running(fight):
    fight.do("grenade Kessa t1 range=20 fuse=5 rolls=13", "throw_back t1 Kessa rolls=13")
    assert (fight.last.outcome["lands"], fight.encounter.fuses[0].round) == (20, 2)
    assert caught(until_it_goes_off(fight)) == {"Kessa": "5D"}


def test_tossed_on_the_map_it_goes_back_the_way_it_came(fight):
    fight.do("place Kessa 0,0", "place t1 20,0", "grenade Kessa t1 fuse=3 rolls=13")
    assert fight.do("toss t1 rolls=13").encounter.fuses[0].position == Point(9, 0)
    assert caught(until_it_goes_off(fight)) == {"Kessa": "2D"}


def test_there_must_be_one_to_throw_back(fight):
    with pytest.raises(Refused, match="no live grenade"):
        fight.do("throw_back t1 Kessa range=9")


def test_a_line_for_the_damage_counts_at_once_or_goes_with_the_live_grenade(fight):
    throw = 'grenade Kessa t1 range=20 mod="damage +1D+1 confined" rolls=13'
    assert caught(fight.do(throw).last) == {"Trooper 1": "6D+1"}
    fight.do("undo", f"{throw} fuse=3").resume()
    assert caught(until_it_goes_off(fight)) == {"Trooper 1": "6D+1"}
