"""Creatures that come with an effect, and stat blocks that are lent."""

import pytest

from tracker.errors import Refused
from tracker.games.fifth_edition import experience
from tracker.views import json_data

ANA = "add Ana side=party hp=30 ac=16 level=1 init=20"


@pytest.fixture
def druid(play):
    return lambda *lines: play("5e", ANA, "add Goblin init=10", "start", *lines)


def figures(fight):
    shown = json_data.of_combatant(fight.encounter, fight.session.game, fight["Ana"])
    return shown["hp"], shown["max_hp"], shown["ac"]


def test_summons_leave_when_their_time_is_up_and_are_back_with_the_turn(druid):
    fight = druid("summon Ana Wolf x2 1 init=15", "damage w1 4", "next", "next", "next")
    assert (fight.order, fight.turn) == (["Ana", "Goblin"], (2, "Ana"))
    assert fight.do("back")["Wolf 1"].sheet["hp"] == 7


def test_one_that_leaves_in_its_own_turn_hands_the_turn_on(druid):
    fight = druid("summon Ana Wolf held=yes init=15", "next", "damage Ana 1 rolls=1")
    assert (fight.order, fight.turn) == (["Ana", "Goblin"], (1, "Goblin"))
    assert fight.do("undo").turn == (1, "Wolf")


def test_holding_another_effect_ends_the_summons(druid):
    assert "Wolf" not in druid("summon Ana Wolf held=yes", "summon Ana Boar held=yes").order


@pytest.mark.parametrize("line", ["summon Ana Wolf", "add Wolf side=party", "summon Goblin Wolf"])
def test_it_counts_for_neither_the_budget_nor_the_experience(druid, line):
    fight = druid(line, "damage Wolf 11", "damage Goblin 7")
    assert not fight["Wolf"].has("dying")
    assert fight.session.game.bestiary.difficulty(fight.encounter) == {"xp": 50, "rating": "low"}
    assert experience.earned(fight.session.game.score, fight.encounter) == "50 XP"


def test_a_creature_with_a_level_is_a_character(druid):
    assert druid("add Wolf side=party level=2", "damage Wolf 11")["Wolf"].has("dying")


@pytest.mark.parametrize(
    ("points", "then"), [(10, (1, 11, 13)), (11, (30, 30, 16)), (12, (29, 30, 16))]
)
def test_a_shape_falls_with_its_last_point(druid, points, then):
    fight = druid("become Ana Wolf", f"damage Ana {points}")
    assert figures(fight) == then
    assert not fight["Ana"].has("dying")


@pytest.mark.parametrize("line", ["clear Ana shaped", "rest short"])
def test_a_shape_lends_its_actions_and_counters_and_takes_them_along(druid, line):
    fight = druid("counter Ana luck 2")
    before = fight["Ana"]
    fight.do('become Ana "Red Dragon Wyrmling" 1h', "act Ana Goblin with=fire")
    assert len(fight["Ana"].counters) > len(before.counters)
    after = fight.do(line)["Ana"]
    assert (after.sheet, after.counters) == (before.sheet, before.counters)


def test_going_back_a_turn_restores_a_shape_as_it_was(druid):
    fight = druid("become Ana Wolf 1", "damage Ana 4", "next", "next")
    assert (figures(fight), figures(fight.do("back"))) == ((30, 30, 16), (7, 11, 13))


def test_a_creature_that_the_library_lacks_needs_its_fields(druid):
    with pytest.raises(Refused, match="Wolf"):
        druid("summon Ana Wolff")
    assert druid("summon Ana Wisp hp=3")["Wisp"].side == "party"


def test_a_drained_maximum_is_the_wearers_and_not_the_shapes(druid):
    fight = druid("condition Ana drained max_hp=-12", "become Ana Wolf")
    assert figures(fight) == (11, 11, 13)
    assert figures(fight.do("damage Ana 11")) == (18, 18, 16)


@pytest.mark.parametrize(
    ("shape", "rest", "after"),
    [("", "long", (30, 30, 16)), ("", "short", (11, 11, 13)), ("12h", "long", (11, 11, 13))],
)
def test_a_long_rest_ends_a_shape_that_has_no_time_of_its_own(druid, shape, rest, after):
    assert figures(druid("damage Ana 9", f"become Ana Wolf {shape}", f"rest {rest}")) == after


def test_summons_share_a_turn_under_their_kind(druid):
    fight = druid("summon Ana Wolf x2", "summon Ana Wolf x2")
    assert [fight[x].group for x in ("w1", "w3")] == ["summoned Wolf", "summoned Wolf 2"]
