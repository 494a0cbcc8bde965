"""Melee, shots, checks and grenados; action points; and what follows a wound."""

import pytest

from tests.engine.odds.test_forecasts import check
from tests.games.reading import stack, stand_ins, totals
from tests.support import Fight, on_screen, public_words
from tracker.errors import Refused
from tracker.games.age_of_magic import action_points
from tracker.storage.files import disk
from tracker.views import results
from tracker.views.for_players import players

MELEE = "age-of-magic.melee skill=8 co=2 combat=6 target_skill=9 target_co=1 parry_bonus=1"
SHOOT = "age-of-magic.shoot skill=9 co=2 pe=4"
ANA = (
    "add Ana side=party init=20 combat=6 melee=8 shooting=7 throwing=6 medicine=5 wp=3 co=1 st=1 "
    'pe=3 items="sword 4 melee 1 2 4; bow 4 shoot impaling 20; grenado heavy 9 grenado; axe 3"'
)
THUG = 'add Thug init=10 combat=4 melee=5 wp=2 co=0 st=1 items="club 3 melee 0 1 2 blunt"'


@pytest.fixture
def fight(environment):
    """Ana has 8 action points, and the thug 5."""
    return Fight.new(environment, "age-of-magic", ANA, THUG, "start rolls=7,7")


def points(fight, name):
    return next((each.now for each in fight[name].counters if each.name == "AP"), None)


def wounds(fight, name):
    return fight[name].sheet.get("wounds", [])


def players_read(fight):
    return public_words(fight.last)


# Melee


@pytest.mark.parametrize(
    ("reaction", "defence"),
    [("none", 8), ("side-step", 10), ("jump-back", 11), ("block", 12), ("parry", 15)],
)
def test_each_reaction_and_a_tie_hits(resolve, reaction, defence):
    line = f"{MELEE} reaction={reaction} dice=0"
    assert resolve(line, 7)["target"] == defence
    assert resolve(f"{line} bonus={defence - 10}", 7)["hit"]
    assert not resolve(f"{line} bonus={defence - 10.5}", 7)["hit"]


def test_advancing_and_the_rear(resolve):
    assert resolve(f"{MELEE} advance=yes rear=yes", 7, 7)["total"] == 13.5


@pytest.mark.parametrize(("where", "bonus"), [("0,1", 0), ("1,0", 0), ("1,-1", 2), ("0,-1", 2)])
def test_the_map_knows_the_rear(fight, where, bonus):
    fight.do("place Thug 0,0 facing=north", f"place Ana {where}", "melee Ana Thug")
    assert stack(fight.last).get("from the rear", 0) == bonus


def test_a_blow_takes_its_figures_from_both_sheets(fight):
    fight.do("set Thug wounds=medium reaction=parry", "melee Ana Thug rolls=7,7,7,12")
    assert (fight.last.outcome["total"], fight.last.outcome["target"]) == (11, 8)
    assert "Damage 7.5 against 1" in fight.last.text
    assert not any(each.isdigit() for each in players_read(fight))


def test_a_side_step_that_works_may_strike_back(fight):
    assert "Thug may attack at once" in fight.do("melee Ana Thug reaction=side rolls=2,12").said
    assert "at once" not in fight.do("melee Ana Thug reaction=jump rolls=2,12").said


def test_a_free_line_can_go_on_the_defence(fight):
    fight.do('melee Ana Thug mod="reaction +3 shield" rolls=2,7')
    assert fight.last.outcome["target"] == 8


def test_r_follows_reach_and_gear(fight):
    def usual():
        return fight.session.game.choices.usual(fight.encounter, fight["Ana"], 1, False).action

    fight.do('set Ana items="bow 4 shoot; sword 4 melee"', "place Ana 0,0", "place Thug 0,9")
    assert usual() == "shoot"
    fight.do("place Thug 1,1")
    assert usual() == "shoot"
    fight.do("place Thug -1,1")
    assert usual() == "melee"
    fight.do("melee Ana Thug rolls=2,12", "place Thug 0,9")
    assert usual() == "shoot"


# Shots, checks and grenados


@pytest.mark.parametrize(
    ("metres", "needed"), [(1, 0), (5, 2), (10, 4), (30, 6), (30.1, 8), (60, 8), (60.1, 10)]
)
def test_the_bands_of_a_shot(resolve, metres, needed):
    assert resolve(f"{SHOOT} range={metres}")["target"] == needed


@pytest.mark.parametrize(
    ("keys", "total"),
    [("", 11), ("fire=aimed", 13), ("effective=45", 11), ("effective=40", 6)],
)
def test_the_roll_of_a_shot(resolve, keys, total):
    assert resolve(f"{SHOOT} range=45 dice=0 {keys}")["total"] == total


def test_a_shot_has_the_scene_and_the_size_of_the_part(fight):
    fight.do("scene wind=storm", "shoot Ana Thug range=5 at=head speed=slow")
    assert fight.last.outcome["target"] == 2 + 4 + 1 + 3


def test_one_who_is_set_and_aiming_defends_with_0_until_the_shot(fight):
    fight.do("take_aim Ana", "melee Thug Ana damage=no rolls=7")
    assert (fight.last.outcome["target"], len(fight.last.rolls), points(fight, "Ana")) == (0, 1, 5)
    fight.do("counter Ana arrows 5 for=bow", "shoot Ana Thug range=9 rolls=2 damage=no")
    assert (stack(fight.last)["PE"], points(fight, "Ana"), fight.conditions("Ana")) == (3, 2, [])
    assert fight["Ana"].counters[-1].now == 4


def test_a_check_uses_any_figure_of_the_sheet(fight):
    fight.do(
        "set Ana stealth=5 wounds=light", "check Ana using=stealth plus=pe difficulty=8 rolls=7"
    )
    assert (fight.last.outcome["total"], fight.last.outcome["hit"]) == (8, True)
    assert not fight.do("check Ana skill=2 difficulty=3 dice=0").last.outcome["hit"]
    with pytest.raises(Refused, match="difficulty"):
        fight.do("age-of-magic.check Ana")


def test_a_grenado_is_one_roll_against_each_and_is_used_up(fight):
    fight.do("add Bosun", "add Lookout", "grenado Ana Bosun Lookout range=8 rolls=7,7")
    assert fight.last.outcome["target"] == 5
    assert (wounds(fight, "Bosun"), wounds(fight, "Lookout")) == (["light"], ["serious"])
    assert "grenado" not in [item["name"] for item in fight["Ana"].sheet["items"]]


@pytest.mark.parametrize(("keys", "taken"), [("", []), ("damage=yes", ["light"])])
def test_a_grenado_that_misses_harms_only_if_the_gm_says(fight, keys, taken):
    fight.do("add Bosun", "counter Ana grenados 2 for=grenado")
    fight.do(f"grenado Ana Bosun range=30 {keys} rolls=2" + (",7" if taken else ""))
    assert wounds(fight, "Bosun") == taken
    assert "grenado" in [item["name"] for item in fight["Ana"].sheet["items"]]


def test_a_thrown_weapon_is_gone_until_it_is_picked_up(fight):
    assert fight.do("throw Ana Thug range=0 with=axe damage=no")["Ana"].has_lost("axe")
    assert not fight.do("pickup Ana")["Ana"].has_lost("axe")


def test_a_sheet_for_throwing_alone_is_asked_nothing_and_loses_nothing(environment):
    fight = Fight.new(environment, "age-of-magic", "add Bosun", "add Lookout", "start rolls=7,7")
    fight.do("throw Bosun Lookout range=0 rolls=7,7")
    assert (len(fight.last.rolls), fight["Bosun"].conditions, fight["Bosun"].counters) == (
        2,
        (),
        (),
    )


# Action points


def test_action_points_are_rolled_each_round_and_are_at_least_3(fight):
    assert (points(fight, "Ana"), points(fight, "Thug")) == (8, 5)
    fight.do("set Ana wounds=light", "next", "next rolls=7,7,12,2")
    assert (points(fight, "Ana"), points(fight, "Thug")) == (12, 3)
    assert points(fight.do("spend Ana AP 2", "back", "next"), "Ana") == 10
    assert fight.do("end")["Ana"].counters == ()


@pytest.mark.parametrize(
    ("reaction", "left"), [("none", 5), ("side-step", 4), ("block", 4), ("parry", 4)]
)
def test_what_a_blow_costs(fight, reaction, left):
    fight.do(f"melee Ana Thug reaction={reaction} rolls=2,12")
    assert (points(fight, "Ana"), points(fight, "Thug")) == (4, left)
    assert stand_ins(fight.last) == ({"Thug's AP"} if reaction == "parry" else set())


def test_moves_cost_and_running_out_warns(fight):
    fight.do("place Ana 0,0", "move Ana north 5")
    assert points(fight, "Ana") == 5
    fight.do("shoot Ana Thug range=9 fire=aimed damage=no")
    assert "had only 5 AP left" in fight.said and stand_ins(fight.last) == {"AP"}


def test_the_usual_reaction_needs_a_point(fight):
    fight.do("set Thug reaction=parry", "spend Thug AP 5", "melee Ana Thug damage=no")
    assert "reaction" not in stack(fight.last) and "parry" not in fight.said


# After a wound

SERIOUS = "melee Ana Thug dice=0 defence_dice=0 damage_dice=0 damage_roll:=12"


@pytest.mark.parametrize(
    ("total", "left"),
    [(0, ["serious"]), (1, ["medium"]), (5, ["medium"]), (6, ["light"]), (16, [])],
)
def test_each_5_of_a_soak_or_part_of_5_is_a_level(fight, total, left):
    fight.do(f"{SERIOUS} soak=yes rolls=={total}" + (",12" if left else ""))
    assert (wounds(fight, "Thug"), points(fight, "Thug")) == (left, 4)


@pytest.mark.parametrize(
    ("total", "held", "left"),
    [
        (0, ["unconscious"], 5),
        (0.5, ["reeling"], 0),
        (3, ["reeling"], 0),
        (4, ["wincing"], 4),
        (6, ["wincing"], 4),
        (7, [], 5),
    ],
)
def test_each_result_of_pain(fight, total, held, left):
    fight.do(f"{SERIOUS} rolls=={total}")
    assert (fight.conditions("Thug"), points(fight, "Thug")) == (held, left)


@pytest.mark.parametrize(
    ("excess", "strikes", "part", "modifier"),
    [
        (1, "cutting", "chest", 6),
        (4, "impaling", "chest", 5),
        (7, "blunt", "chest", -2),
        (7, "cutting", "arm", 3),
        (7, "cutting", "hand", 3),
        (10, "cutting", "head", -6),
        (13, "cutting", "groin", -9),
    ],
)
def test_pain_has_the_old_wound_but_not_the_new(fight, excess, strikes, part, modifier):
    fight.do(f"set Ana items.sword.strikes={strikes}", "set Thug wounds=light")
    fight.do(f"melee Ana Thug at={part} damage_roll:={excess + 1} rolls=12,2,7")
    assert fight.last.rolls[-1].total == 7 - 6 + 2 + 4 - 1 + modifier


def test_the_penalty_of_pain_lasts_for_the_round(fight):
    fight.do("damage Thug 1 rolls==2", "damage Thug 1 rolls==5", "check Thug difficulty=0 dice=0")
    assert fight.last.outcome["total"] == -3
    assert fight.do("next", "next").conditions("Thug") == []


@pytest.mark.parametrize(
    ("wound", "needs", "worse"),
    [
        ("light", 2, "medium"),
        ("medium", 4, "serious"),
        ("serious", 6, "critical"),
        ("critical", 8, "fatal"),
    ],
)
def test_shock_is_rolled_once_for_a_wound(fight, wound, needs, worse):
    fight.do(f"set Ana wounds=scratch,{wound}", "end")
    assert "Shock is due for Ana" in fight.said
    assert wounds(fight.do(f"shock Ana rolls=={needs - 1}"), "Ana") == ["scratch", worse]
    assert wounds(fight.do("undo", f"shock Ana rolls=={needs}"), "Ana") == ["scratch", wound]
    with pytest.raises(Refused, match="has shock to come"):
        fight.do("shock Ana")


def test_a_wound_that_was_healed_does_not_excuse_the_next(fight):
    fight.do("set Ana wounds=light", "shock Ana rolls=12", "heal Ana 1", "damage Ana 4")
    assert len(fight.do("shock Ana").last.rolls) == 1


@pytest.mark.parametrize(("total", "aid"), [(3, None), (4, 2), (5, 2), (6, 3), (9, 4)])
def test_first_aid_helps_against_shock(fight, total, aid):
    fight.do("set Thug wounds=medium", f"first_aid Ana Thug rolls=={total}", "shock Thug dice=0")
    assert stack(fight.last).get("first aid") == aid
    assert totals(fight.last)["Shock, medium wound"] == str(2 + 4 - 2 + (aid or 0))


def test_wounds_heal_a_level_in_two_weeks(fight):
    fight.do("set Ana wounds=scratch,light,critical", "recuperate Ana weeks=3")
    assert wounds(fight, "Ana") == ["scratch", "serious"]


# The odds, other games, and house packs


@pytest.mark.parametrize(
    "line",
    [
        "melee Ana Thug reaction=parry dice=1 defence_dice=1 damage_dice=0 rating=12",
        "melee Ana Thug dice=0 defence_dice=0 damage_dice=0 rating=14 soak=yes at=head",
        "shoot Ana Thug range=21 dice=1 damage_dice=1 rating=10",
        "throw Ana Thug with=axe range=8 dice=1 damage_dice=0 rating=11",
        "grenado Ana Thug Lookout range=12 dice=1 damage_dice=1 rating=14",
    ],
)
@pytest.mark.exhaustive
def test_the_forecast_is_the_share_of_rolls(fight, line):
    prospects, _ = check(fight.do("add Lookout"), line)
    assert all(0 < each.down < 1 for each in prospects)


def test_another_game_can_borrow_a_blow(environment):
    fight = Fight.demo(environment)
    fight.do("age-of-magic.melee Mara g1 skill=8 combat=2 rating=5 rolls=7,7,7")
    assert "For the GM to apply to Goblin 1: a medium wound" in fight.last.text


HOUSE = """
extends = "age-of-magic"
[sheet]
combat = { choices = ["close", "far"] }
melee = { kind = "flag" }
wp = { kind = "text" }
reaction = { default = 3 }
past_shock = { kind = "text" }
[sheet.items.columns]
use = { kind = "text" }
cost = { kind = "text" }
[actions.throw.keys]
soak = { kind = "text" }
[actions.melee]
dice = "d20"
against = 10
[actions.shoot]
dice = "d20"
against = 12
"""


async def test_action_points_that_a_house_pack_gives_to_everyone_are_found(environment):
    house = 'extends = "age-of-magic"\ncounters.AP = { max = 4, reset = "round" }'
    disk.write_text(environment.home / "packs" / "house.toml", house)
    fight = Fight.new(environment, "house", ANA, THUG)
    assert points(fight, "Ana") is None  # She holds none of her own until she spends one.
    assert action_points.held_by(fight.session.game.pack, fight["Ana"]) == 4
    async with on_screen(fight) as screen:
        await screen.type(":damage Ana 5<enter>")
        assert "(4 AP left)" in screen.text


def test_a_house_pack_keeps_its_own_names(environment):
    disk.write_text(environment.home / "packs" / "house.toml", HOUSE)
    sheet = "house_combat=close house_melee=yes house_wp=iron throwing=9 co=0 st=1"
    sheet += ' items="axe, heavy, 5, , melee, 9gp"'
    fight = Fight.new(environment, "house", f"add Ana side=party {sheet}", f"add Orc {sheet}")
    fight.do(
        "start rolls=7,7", "scene wind=storm", "throw Ana Orc range=0 house_soak=oil rolls=7,7"
    )
    assert (len(fight.last.rolls), wounds(fight, "Orc")) == (2, ["medium"])
    assert (fight["Ana"].counters, fight["Ana"].conditions) == ((), ())
    assert fight.do("house_shoot Ana Orc rolls=12").last.outcome["target"] == 12
    fight.do("set Orc house_past_shock=never", "heal Orc 1")
    assert fight["Orc"].sheet["house_past_shock"] == "never"


def test_the_last_rounds_pain_does_not_count_against_shock(fight):
    fight.do("condition Ana cursed 2 -1", "damage Ana 7 rolls=2")
    assert fight["Ana"].has("wincing")
    fight.do("end")
    assert [held.name for held in fight["Ana"].conditions] == ["cursed"]


def test_one_who_has_thrown_its_knife_is_not_offered_to_throw_its_sword(fight):
    def usual():
        game, encounter = fight.session.game, fight.encounter
        return game.choices.usual(encounter, fight["Ana"], 0, False).action

    fight.do('set Ana items="sword 4 melee; knife 2; axe 3"')
    fight.do("throw Ana Thug with=knife range=5 damage=no")
    assert usual() == "throw"
    fight.do("throw Ana Thug with=axe range=5 damage=no")
    assert usual() == "melee"


def test_tied_initiative_is_told_in_the_order_of_play(environment):
    fight = Fight.new(environment, "age-of-magic", "add Thug", "add Ana side=party")
    fight.do("start rolls=7,7")
    first, second = (who.name for who in fight.encounter.combatants)
    assert f"{first} (1) and {second} (1)" in fight.last.text


async def test_the_steps_after_a_fight_keep_their_digits(fight):
    fight.do("damage Ana 5 rolls=12")
    async with on_screen(fight) as screen:
        await screen.type("E1<tab>")
        assert "First aid" not in screen.text.partition("What comes next")[2].partition("Party")[0]
        assert "2 Shock" in screen.text and "3 Healing" in screen.text
        await screen.type("3<escape>")
        assert "2 Shock" in screen.text


def test_a_night_that_heals_nothing_names_the_games_own_way(fight):
    fight.do("damage Ana 5 rolls=12", "end", "shock Ana rolls=12", "rest long")
    assert "see `recuperate`" in fight.said


def test_the_players_read_of_no_weapon_of_a_disguised_foe(fight):
    fight.do("set Thug shown_as=Beggar", "melee Thug Ana reaction=none rolls=2")
    assert "with the club" in fight.last.text
    seen = players.view(fight.encounter, fight.session.game, fight.session.log)
    assert "Beggar strikes at Ana." in str(seen)


def test_the_logs_line_tells_of_a_lesser_wound_that_shock_made_worse(fight):
    fight.do("set Ana wounds=serious,light past_shock=serious wp=0 combat=0", "shock Ana rolls=2")
    assert results.in_a_line(fight.last) == "Ana: shock. 1 wound worse."
