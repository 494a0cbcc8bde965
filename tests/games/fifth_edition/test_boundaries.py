"""Fifth edition, on each side of every threshold."""

import pytest

from tests.games.reading import rolled
from tests.support import request_of
from tracker.errors import Refused
from tracker.model.request import Pace

ANA = "add Ana side=party hp=30 ac=15 level=5 str=10 dex=10 con=10 wis=10 init=20"


@pytest.fixture
def against(play):
    """Ana's turn, against one foe."""
    return lambda foe, *more: play("5e", ANA, f"add {foe} init=5", "start", *more)


def points(fight, name="Ana"):
    return fight[name].sheet["hp"]


def left(fight, name, counter):
    return next(each.now for each in fight[name].counters if each.name == counter)


def death_saves(fight):
    return fight.session.game.score.summary(fight["Ana"])


# Attacks, saves and checks


@pytest.mark.parametrize(("cover", "needed"), [("none", 12), ("half", 14), ("three-quarters", 17)])
def test_the_armour_class_itself_hits(resolve, cover, needed):
    line = f"5e.attack bonus=3 ac=12 cover={cover}"
    assert [resolve(line, needed + x - 3)["hit"] for x in (-1, 0, 1)] == [False, True, True]


@pytest.mark.parametrize(
    ("ac", "die", "hit", "critical", "chance"),
    [
        (40, 19, False, False, 0.05),
        (40, 20, True, True, 0.05),
        (1, 1, False, False, 0.95),
        (1, 2, True, False, 0.95),
        (1, 19, True, False, 0.95),
    ],
)
def test_a_natural_20_is_critical_and_a_natural_1_misses(entry, ac, die, hit, critical, chance):
    made = entry(f"5e.attack bonus=3 ac={ac}", die)
    assert (made.outcome["hit"], made.outcome["critical"], made.chance) == (hit, critical, chance)


@pytest.mark.parametrize(("die", "dice"), [(19, ["2d6+4", "2d6"]), (20, ["4d6+4", "4d6"])])
def test_a_critical_hit_doubles_the_dice_of_every_kind(against, die, dice):
    fight = against(
        "Orc", 'set Orc actions.Fang.text="+5 to hit. Hit: 2d6 + 4 cold plus 2d6 acid."'
    )
    fight.do(f"attack Orc Ana weapon=fang rolls={die}")
    assert [each for _, each in rolled(fight.last)[1:]] == dice


@pytest.mark.parametrize(("place", "critical"), [("5,0", True), ("5,5", True), ("10,0", False)])
def test_a_hit_on_the_paralyzed_is_critical_within_5_feet(against, place, critical):
    fight = against("Orc", "condition Ana paralyzed", "place Orc 0,0", f"place Ana {place}")
    assert fight.do("attack Orc Ana rolls=15").last.outcome["critical"] is critical


@pytest.mark.parametrize(("cover", "needed"), [("none", 15), ("half", 13), ("three-quarters", 10)])
def test_the_dc_itself_saves_and_cover_counts(against, cover, needed):
    fight, line = against("Orc"), f"save Ana ability=dex dc=15 cover={cover} rolls="
    saved = [fight.do(f"{line}{needed + x}").last.outcome["saved"] for x in (-1, 0, 1)]
    assert (saved, fight.last.chance) == ([False, True, True], (21 - needed) / 20)


@pytest.mark.parametrize(("dc", "die", "success"), [(21, 20, False), (1, 1, True), (9, 8, False)])
def test_saves_and_checks_have_no_natural_rolls(against, dc, die, success):
    fight = against("Orc", f"save Ana dc={dc} rolls={die}")
    assert fight.last.outcome["saved"] is success
    assert fight.do(f"check Ana dc={dc} rolls={die}").last.outcome["hit"] is success


@pytest.mark.parametrize(("score", "total"), [(8, 9), (9, 9), (10, 10), (11, 10), (12, 11)])
def test_a_scores_modifier(against, score, total):
    fight = against("Orc", f"set Ana wis={score}", "save Ana ability=wis rolls=10")
    assert fight.last.outcome["total"] == total


@pytest.mark.parametrize(("size", "has"), [("medium", 1), ("large", 1), ("huge", 0)])
def test_a_rider_for_large_or_smaller(against, size, has):
    text = (
        "+5 to hit. Hit: 1d4 cold. If the target is Large or smaller, it is grappled (escape DC 9)."
    )
    fight = against("Orc", f'set Orc actions.Grip.text="{text}"', f"set Ana size={size}")
    assert fight.do("attack Orc Ana weapon=grip rolls=15").conditions("Ana") == ["grappled"] * has


@pytest.mark.parametrize(("total", "saved"), [(14, False), (15, True), (16, True)])
def test_a_save_that_a_player_tells(against, total, saved):
    session = against("Bo side=party").session
    request = request_of(session, "save Bo dc=15")
    told = request.with_draft(request.draft.with_value("total_save.2", str(total)))
    assert session.rehearse(told, Pace.UNATTENDED).results["saved"] is saved


@pytest.mark.parametrize(("magic", "chance"), [("no", 0.5), ("yes", 0.75)])
def test_magic_resistance_is_against_magic_alone(against, magic, chance):
    assert against("Imp", f"save Imp dc=11 bonus=0 magic={magic}").last.chance == chance


def test_a_frightful_presence_is_faced_once(against):
    line = "act Adult Ana with=frightful"
    fight = against('"Adult Green Dragon"', f"{line} rolls=20", line)
    assert (fight.conditions("Ana"), fight.last.rolls) == ([], ())


# Damage


@pytest.mark.parametrize(("die", "taken"), [(1, 2), (3, 2), (4, 3)])
def test_a_penalty_takes_nothing_from_another_part_of_the_blow(against, die, taken):
    fight = against("Orc", 'set Orc actions.Nip.text="+5 to hit. Hit: 1d4 - 3 cold plus 1d4 acid."')
    assert points(fight.do(f"attack Orc Ana weapon=nip rolls=15,{die},2")) == 30 - taken


@pytest.mark.parametrize(("damage", "dice"), [(11, "2d6"), (12, "d6"), (13, "d6")])
def test_a_swarm_bites_less_at_half_its_points(against, damage, dice):
    fight = against('"Swarm of Rats"', f"damage Swarm {damage}", "attack Swarm Ana rolls=19")
    assert rolled(fight.last)[1][1] == dice


@pytest.mark.parametrize(
    ("guards", "saves", "taken"),
    [
        ("", False, 11),
        ("", True, 5),
        ("resist=fire", False, 5),
        ("resist=fire", True, 2),
        ("vulnerable=fire", True, 10),
        ("resist=fire vulnerable=fire", False, 10),
        ("immune=fire vulnerable=fire", False, 0),
    ],
)
def test_a_save_halves_and_then_resistance_and_then_vulnerability(against, guards, saves, taken):
    fight = against("Orc", f"set Ana level=5 {guards}")
    fight.do(f"save Ana dc=10 damage=2d6 kind=fire rolls=11,{10 if saves else 9}")
    assert points(fight) == 30 - taken


@pytest.mark.parametrize(
    ("damage", "needed"), [(1, 10), (20, 10), (21, 10), (22, 11), (23, 11), (39, 19)]
)
def test_concentration_is_against_10_or_half_the_damage(against, damage, needed):
    fight = against("Mage", 'cast Mage with="detect magic"', f"damage Mage {damage} rolls={needed}")
    assert fight.conditions("Mage") == ["concentrating"]
    assert fight.do("undo", f"damage Mage {damage} rolls={needed - 1}").conditions("Mage") == []


def test_damage_that_does_not_reach_it_asks_for_no_concentration(against):
    fight = against("Mage immune=fire", 'cast Mage with="detect magic"', "damage Mage 9 fire")
    assert (fight.conditions("Mage"), fight.last.rolls) == (["concentrating"], ())


@pytest.mark.parametrize(
    ("words", "after"),
    [
        ("9", 1),
        ("10 rolls=11", 0),
        ("10 rolls=12", 1),
        ("11 rolls=12", 0),
        ("10 radiant", 0),
        ("10 critical", 0),
    ],
)
def test_undead_fortitude_is_against_5_and_the_damage(against, words, after):
    fight = against("Zombie hp=10/22 con_save=3", f"damage Zombie {words}")
    assert points(fight, "Zombie") == after
    assert len(fight.last.rolls) == words.count("rolls")


# At 0 hit points


@pytest.mark.parametrize(
    ("before", "damage", "state"),
    [
        ("hp=30", 29, None),
        ("hp=30", 30, "dying"),
        ("hp=30", 59, "dying"),
        ("hp=30", 60, "dead"),
        ("temp_hp=5", 64, "dying"),
        ("temp_hp=5", 65, "dead"),
        ("hp=0/30", 29, "dying"),
        ("hp=0/30", 30, "dead"),
    ],
)
def test_falling_and_massive_damage(against, before, damage, state):
    fight = against("Orc", f"set Ana level=6 {before}", f"damage Ana {damage}")
    assert fight.conditions("Ana")[-1:] == ([state] if state else [])


@pytest.mark.parametrize(
    ("die", "score"),
    [
        (1, "0 saved, 2 failed"),
        (2, "0 saved, 1 failed"),
        (9, "0 saved, 1 failed"),
        (10, "1 saved, 0 failed"),
        (19, "1 saved, 0 failed"),
        (20, "1/30"),
    ],
)
def test_a_death_save(against, die, score):
    assert death_saves(against("Orc", "damage Ana 30", "next", f"next rolls={die}")) == score


@pytest.mark.parametrize(
    ("dice", "state"),
    [((10, 10, 9, 9), "dying"), ((10, 9, 10, 10), "stable"), ((9, 10, 9, 9), "dead")],
)
def test_the_third_of_a_kind_decides(against, dice, state):
    fight = against("Orc", "damage Ana 30")
    for die in dice:
        fight.do("next", f"next rolls={die}")
    assert fight.conditions("Ana")[-1] == state


@pytest.mark.parametrize(
    ("line", "failures"),
    [
        ("damage Ana 0", 0),
        ("damage Ana 1", 1),
        ("damage Ana 1 critical", 2),
        ("attack Orc Ana rolls=15,2", 2),
        ("attack Orc Ana weapon=javelin near=no rolls=15,1", 1),
        ("attack Orc Ana weapon=javelin near=no rolls=20,2", 2),
    ],
)
def test_damage_to_the_dying_is_a_failure_or_two_if_critical(against, line, failures):
    shown = f"0 saved, {failures} failed" if failures else "0/30"
    assert death_saves(against("Orc", "damage Ana 30", line)) == shown


@pytest.mark.parametrize("between", [["condition Ana stable"], ["heal Ana 1", "damage Ana 1"]])
def test_death_saves_start_afresh(against, between):
    fight = against("Orc", "damage Ana 30", "damage Ana 1 critical", *between, "damage Ana 1")
    assert death_saves(fight) == "0 saved, 1 failed"


# Exhaustion


@pytest.mark.parametrize(
    ("level", "check", "attack_and_save", "most", "dodges"),
    [
        (1, 0.25, 0.5, 30, True),
        (2, 0.25, 0.5, 30, True),
        (3, 0.25, 0.25, 30, True),
        (4, 0.25, 0.25, 15, True),
        (5, 0.25, 0.25, 15, False),
    ],
)
def test_the_levels_of_exhaustion(against, level, check, attack_and_save, most, dodges):
    fight = against("Orc", f"condition Ana exhaustion level={level}")
    lines = ("check Ana dc=11", "attack Ana Orc bonus=0 ac=11", "save Ana ability=wis dc=11")
    assert [fight.do(line).last.chance for line in lines] == [check, *[attack_and_save] * 2]
    assert points(fight.do("heal Ana 99")) == most
    assert fight.do("condition Ana dodging")["Ana"].has("dodging") is dodges
    assert not fight["Ana"].has("dead")


def test_the_sixth_level_kills_and_being_raised_takes_one_off(against):
    fight = against("Orc", "condition Ana exhaustion level=6")
    assert fight["Ana"].has("dead")
    assert [held.title for held in fight.do("clear Ana dead")["Ana"].conditions] == ["exhaustion 5"]


# What comes back


@pytest.mark.parametrize(
    ("foe", "action", "needed"),
    [('"Young Green Dragon"', "Poison Breath", 5), ('"Steam Mephit"', "Steam Breath", 6)],
)
def test_a_recharge(against, foe, action, needed):
    fight = against(
        foe, "set Ana hp=999", f'act #2 Ana with="{action}"', f"next rolls={needed - 1}"
    )
    assert left(fight, "#2", action) == 0
    assert left(fight.do("undo", f"next rolls={needed}"), "#2", action) == 1


@pytest.mark.parametrize(("damage", "after"), [(9, 84), (10, 84), (11, 83)])
def test_regeneration_stops_at_the_maximum(against, damage, after):
    assert points(against("Troll", f"damage Troll {damage}", "next"), "Troll") == after


def test_legendary_resistance_runs_out(against):
    fight = against('"Adult Green Dragon"')
    saved = [fight.do("save Adult dc=40 legendary=yes").last.outcome["saved"] for _ in range(4)]
    assert saved == [True, True, True, False]


@pytest.mark.parametrize(("most", "back"), [(1, 1), (3, 1), (4, 2), (5, 2)])
def test_a_long_rest_gives_back_half_the_hit_dice(against, most, back):
    fight = against(
        "Orc", f"set Ana hit_dice={most}d8", f'spend Ana "hit dice" {most}', "rest long"
    )
    assert left(fight, "Ana", "hit dice") == back


@pytest.mark.parametrize(
    ("lines", "after", "level"),
    [
        (["damage Ana 29"], 30, 1),
        (["damage Ana 30", "condition Ana stable"], 1, 2),
        (["damage Ana 30"], 0, 2),
    ],
)
def test_a_long_rest_needs_a_hit_point_at_its_start(against, lines, after, level):
    fight = against("Orc", "condition Ana exhaustion level=2", *lines, "rest long")
    assert (points(fight), fight.session.game.pack.level_of(fight["Ana"], "exhaustion")) == (
        after,
        level,
    )


@pytest.mark.parametrize(("damage", "slots"), [(29, 2), (30, 0)])
def test_so_do_the_slots_that_it_brings_back(against, damage, slots):
    fight = against(
        "Orc", 'counter Ana "slot 1" 0/2 reset=long', f"damage Ana {damage}", "rest long"
    )
    assert left(fight, "Ana", "slot 1") == slots


def test_each_hit_die_adds_the_constitution_modifier(against):
    session = against("Orc", "set Ana con=14 hit_dice=5d8", "damage Ana 20").session
    request = request_of(session, "rest short rolls=7")
    answered = request.with_draft(request.draft.with_value("hit_dice.1", "2"))
    assert session.rehearse(answered, Pace.UNATTENDED).encounter.by_id[1].sheet["hp"] == 10 + 7 + 4


@pytest.mark.parametrize(("length", "kept"), [("short", 5), ("long", None)])
def test_temporary_points_last_until_a_long_rest(against, length, kept):
    assert against("Orc", "temp Ana 5", f"rest {length}")["Ana"].sheet.get("temp_hp") == kept


@pytest.mark.parametrize(
    ("spell", "length", "lasts"),
    [
        ("invisibility", "short", False),
        ("mage armor", "short", True),
        ("mage armor", "long", False),
        ("suggestion", "short", True),
        ("suggestion", "long", False),
    ],
)
def test_a_short_rest_is_an_hour_and_a_long_one_eight(against, spell, length, lasts):
    fight = against("Mage", f'cast Mage Mage with="{spell}" saved:=no', f"rest {length} Mage")
    assert bool(fight.conditions("Mage")) is lasts


# Spells and budgets


def test_a_spell_takes_a_slot_of_its_own_level_at_least(against):
    fight = against("Mage", "cast Mage Ana with=fireball slot=3")
    assert left(fight, "Mage", "slot 3") == 2
    with pytest.raises(Refused, match="level 3 or more"):
        fight.do("cast Mage Ana with=fireball slot=2")


@pytest.mark.parametrize(
    ("level", "dice"),
    [(4, "d10"), (5, "2d10"), (10, "2d10"), (11, "3d10"), (16, "3d10"), (17, "4d10")],
)
def test_a_cantrip_grows_with_its_casters_level(against, level, dice):
    fight = against("Orc", f"set Ana level={level} spell_attack=5")
    assert rolled(fight.do('cast Ana Orc with="fire bolt" rolls=15').last)[1][1] == dice


@pytest.mark.parametrize(("slot", "taken"), [(1, 6), (2, 8), (3, 10)])
def test_each_higher_slot_is_one_more_dart(against, slot, taken):
    fight = against("Mage", f'cast Mage Ana with="magic missile" slot={slot} rolls=1')
    assert points(fight) == 30 - taken


@pytest.mark.parametrize(
    ("xp", "rating"),
    [
        (500, "low"),
        (501, "moderate"),
        (750, "moderate"),
        (751, "high"),
        (1100, "high"),
        (1101, "beyond"),
    ],
)
def test_a_budget_may_be_met_but_not_exceeded(against, xp, rating):
    fight = against(f"Thing hp=1 xp={xp}")
    assert fight.session.game.bestiary.difficulty(fight.encounter) == {"xp": xp, "rating": rating}
