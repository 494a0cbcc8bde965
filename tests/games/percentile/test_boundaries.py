"""The percentile family, on each side of every threshold."""

import pytest

from tests.games.reading import both_ends

DEGREES = ("critical", "extreme", "hard", "success", "failure", "fumble")


@pytest.mark.parametrize(
    ("skill", "bands"),
    [
        (49, [(1, 1), (2, 9), (10, 24), (25, 49), (50, 95), (96, 100)]),
        (50, [(1, 1), (2, 10), (11, 25), (26, 50), (51, 99), (100, 100)]),
    ],
)
def test_both_ends_of_each_degree(resolve, skill, bands):
    ends, line = (
        both_ends(dict(zip(bands, DEGREES, strict=True))),
        f"percentile.check skill={skill}",
    )
    assert [(roll, resolve(line, roll)["degree"]) for roll, _ in ends] == ends


@pytest.mark.parametrize(
    ("skill", "roll", "hit"), [(0, 1, True), (0, 2, False), (120, 99, True), (120, 100, False)]
)
def test_01_succeeds_and_100_fails_at_any_skill(resolve, skill, roll, hit):
    assert resolve(f"percentile.check skill={skill}", roll)["hit"] is hit


@pytest.mark.parametrize(("edge", "chance"), [("advantage", 0.75), ("disadvantage", 0.25)])
def test_a_bonus_or_a_penalty_die(entry, edge, chance):
    assert entry(f"percentile.check skill=50 edge={edge}").chance == pytest.approx(chance)


ATTACK = "percentile.attack skill=60 damage=1d8"


@pytest.mark.parametrize(("dodge", "hit"), [(8, False), (20, False), (21, True), (41, True)])
def test_a_dodge_wins_with_the_same_degree(resolve, dodge, hit):
    assert resolve(f"{ATTACK} dodges=yes target_dodge=40", 30, dodge)["hit"] is hit


@pytest.mark.parametrize(("armour", "damage"), [(5, 1), (6, 0), (7, 0)])
def test_armour_comes_off_the_weapon_and_the_damage_bonus(resolve, armour, damage):
    assert resolve(f"{ATTACK} damage_bonus=2 armour={armour}", 60, 4)["damage"] == damage


@pytest.mark.parametrize(
    ("hp", "blow", "is_major"), [(10, 4, False), (10, 5, True), (11, 5, False), (11, 6, True)]
)
def test_half_the_hit_points_in_one_blow_is_a_major_wound(play, hp, blow, is_major):
    fight = play("percentile", f"add Ana hp={hp}", "damage Ana 1", f"damage Ana {blow}")
    assert fight["Ana"].has("badly wounded") is is_major


@pytest.mark.parametrize(("rolls", "left"), [("4", 4), ("5,3", 1), ("5,4", 0)])
def test_only_a_failed_check_costs_sanity(play, rolls, left):
    ana = play("percentile", "add Ana hp=9 sanity=4", f"sanity Ana rolls={rolls}")["Ana"]
    assert (ana.sheet["sanity"], ana.has("insane")) == (left, left == 0)


def test_the_order_is_by_dexterity(play):
    assert play("percentile", "add Ana dex=50", "add Bo dex=51", "start").order == ["Bo", "Ana"]
