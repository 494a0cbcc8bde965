"""Fights whose odds are known, and the margins."""

from collections import Counter
from random import Random

import pytest

from tests.simulation.fights import simulated, tally_of
from tracker.simulation.outset import NOBODY, STALLS_AFTER
from tracker.simulation.tally import Tally

ANA = 'add Ana side=party hp=1 ac=11 init=9 attacks="Axe +0 1"'
RAT = 'add Rat hp=1 ac=11 init=5 attacks="Bite +0 1"'


@pytest.mark.parametrize(
    ("foes", "targets", "wanted"),
    [("add Ogre x2", "random", 0.278), ("add Owlbear", "weakest", 0.614)],
)
def test_four_orcs(play, foes, targets, wanted):
    tally = tally_of(simulated(play("5e", "add Orc x4 side=orcs", foes), targets), 10_000)
    assert tally.wins["orcs"] / tally.fights == pytest.approx(wanted, abs=0.015)


def test_who_strikes_first_at_even_odds_wins_two_in_three(play):
    tally = tally_of(simulated(play("generic", ANA, RAT)), 4_000)
    assert tally.share(tally.wins["party"]).value == pytest.approx(2 / 3, abs=0.025)
    assert tally.length().value == pytest.approx(4 / 3, abs=0.04)
    assert tally.falls[1] == tally.wins["foes"] == 4_000 - tally.falls[2]


def test_one_who_has_acted_does_not_act_again(play):
    tally = tally_of(simulated(play("generic", ANA, RAT, "start"), have_acted=(1,)), 4_000)
    assert tally.share(tally.wins["party"]).value == pytest.approx(1 / 3, abs=0.025)


def test_one_who_is_left_dying_dies_as_often_as_death_saves_say(play):
    lines = ("add Ana side=party hp=50 ac=1", "add Rat", "start", "damage Ana 50")
    tally = tally_of(simulated(play("5e", *lines)), 3_000)
    assert tally.wins == {"foes": 3_000}
    assert tally.deaths[1] / tally.fights == pytest.approx(0.405, abs=0.03)


def test_a_fight_in_which_nobody_can_be_felled_is_undecided(play):
    tally = tally_of(simulated(play("generic", "add Ana side=party hp=5", "add Post hp=5")), 3)
    assert (tally.wins, tally.rounds) == ({NOBODY: 3}, {STALLS_AFTER: 3})


def test_a_seed_repeats_its_fights_and_another_has_others(play):
    fight = play("5e", "add Orc x2 side=orcs", "add Ogre")
    one, again, other = (tally_of(simulated(fight, seed=seed), 60) for seed in (5, 5, 6))
    assert one == again != other


def test_a_tally_is_the_same_however_its_fights_are_shared_out(play):
    fight = play("5e", "add Orc x2 side=orcs", "add Ogre")
    whole = Tally()
    for share in (range(1, 40, 2), range(0, 40, 2)):
        simulation, part = simulated(fight), Tally()
        for number in share:
            simulation.add_to(part, number)
        whole.take_in(part)
    assert whole == tally_of(simulated(fight), 40)


@pytest.mark.parametrize(("chance", "fights"), [(0.5, 100), (0.03, 60), (0.99, 300), (0.3, 5)])
def test_a_margin_holds_the_truth_at_least_19_times_in_20(chance, fights):
    random, tally = Random(1), Tally(fights)
    shares = [
        tally.share(sum(random.random() < chance for _ in range(fights))) for _ in range(2000)
    ]
    assert sum(abs(value - chance) <= margin for value, margin in shares) >= 0.935 * 2000


def test_the_margins_of_known_counts():
    assert Tally(10_000).share(5_000).margin == pytest.approx(0.0098, abs=0.0001)
    assert Tally(73).share(0).margin == pytest.approx(0.05, abs=0.0001)
    tally = Tally(100, rounds=Counter({1: 4, 2: 46, 4: 46, 5: 4}))
    assert tally.length() == pytest.approx((3, 1.96 * (124 / 99 / 100) ** 0.5))
    assert tally.usual_lengths() == (2, 4)
