"""What spells do beyond their dice: whom they spare, what they leave, and what undoes them."""

import pytest

from tests.games.fifth_edition.tables import DUMMY, character, dice, edge, hp, left
from tests.support import lines_in_the_builder, odds_in_the_builder, on_screen, public_words
from tracker.games.fifth_edition import dying
from tracker.session import asking_players
from tracker.views.exports import story

WREN = character("Wren", "wizard 20", "int=12 dex=14 spells=Light")  # DC 15, and +7 to hit.
BO = "add Bo side=party hp=40 ac=12 dex=10 wis=10 con=10 init=10"
AT_BO, AT_WREN = (f"attack Dummy {name} bonus=0 damage=10 kind=slashing" for name in ("Bo", "Wren"))
BY_BO = "attack Bo Dummy bonus=0 damage=1d8 kind=slashing"


@pytest.fixture
def table(play):
    return lambda *more: play("5e", WREN, BO, DUMMY, *more, "start")


def cast(spell, at="", more=""):
    return f'cast Wren {at} with="{spell}" {more}'


@pytest.mark.parametrize(
    ("spell", "foe", "why"),
    [
        ("Hold Person", "Troll", "is not humanoid"),
        ("Hold Monster", "Ghoul", "is undead"),
        ("Cure Wounds", "Zombie hp=3/22", "is undead"),
        ("Blight", '"Stone Golem"', "is construct"),
        ("Hideous Laughter", "Wolf", "is of Int 4 or less"),
        ("Hypnotic Pattern", "Ghoul", "is immune to charmed"),
        ("Power Word Kill", "Ogre hp=101", "is not at 100 hp or fewer"),
        ("Polymorph", "Doppelganger", "is shapechanger"),
    ],
)
def test_one_that_cannot_affect_its_target_spends_the_slot_and_says_why(table, spell, foe, why):
    fight = table(f"add {foe}")
    before = fight["#4"], sum(each.now for each in fight["Wren"].counters)
    fight.do(cast(spell, "#4", "creature=Wolf" * (spell == "Polymorph")))
    assert (fight["#4"], sum(each.now for each in fight["Wren"].counters) + 1) == before
    assert (fight.conditions("Wren"), dice(fight)) == ([], [])
    assert why in fight.said and why not in public_words(fight.last)


def test_the_gm_has_the_last_word_on_whom_it_affects(table):
    fight = table("add Troll").do(cast("Hold Person", "Troll", "affected:=yes rolls=1"))
    assert fight.conditions("Troll") == ["paralyzed"]


def test_too_many_targets_are_pointed_out(table):
    fight = table()
    assert "for 1 target, not 2" in fight.do(cast("Fly", "Wren,Bo")).said
    assert "target" not in fight.do(cast("Fly", "Wren,Bo", "slot=4")).said


def test_a_hypnotic_pattern_ends_for_one_who_is_shaken_and_with_its_last_victim(table):
    fight = table("add Orc").do(cast("Hypnotic Pattern", "Dummy,Orc", "rolls=1,1"))
    assert fight.do("act Bo Orc with=wake").conditions("Orc") == []
    assert fight.conditions("Wren") == ["concentrating"]
    assert fight.do("damage Dummy 1").conditions("Wren") == []


def test_sleep_takes_the_weakest_first_for_as_long_as_it_lasts(table):
    fight = table("add Goblin x2", "add Orc", "add Skeleton", "add Drow", "damage g2 4")
    fight.do(cast("Sleep", "Orc,g1,g2,Skeleton,Drow", "rolls=24"))
    assert fight.last.outcome["affected"] == ["Goblin 2", "Goblin 1"]
    assert fight.do("damage g1 1").conditions("g1") == ["prone"]


@pytest.mark.parametrize(
    ("spell", "line", "found"),
    [
        ("Blur", AT_WREN, "disadvantage (blurred target)"),
        ("Haste", "save Wren ability=dex", "advantage (hasted)"),
        ("Haste", "save Wren ability=wis", "none"),
        ("Beacon of Hope", "save Wren ability=wis", "advantage (hopeful)"),
        ("Protection from Evil and Good", AT_WREN, "none"),
        ("Protection from Evil and Good", "attack Ghoul Wren",
         "disadvantage (protected from evil and good target)"),
        ("Protection from Poison", "save Wren ability=con condition=poisoned",
         "advantage (protected from poison)"),
        ("Protection from Poison", "save Wren ability=con", "none"),
        ("Blur", 'attack "Animated Armor" Wren', "none"),
    ],
)  # fmt: skip
def test_an_edge_that_a_spell_gives(table, spell, line, found):
    assert edge(table("add Ghoul", 'add "Animated Armor"').do(cast(spell)), line) == found


def test_in_a_fog_the_two_edges_cancel(table):
    fight = table('add "Animated Armor"').do(cast("Fog Cloud", "Bo"))
    assert edge(fight, AT_BO) == "none (unseen target, unseen attacker cancel)"
    assert edge(fight, 'attack "Animated Armor" Bo') == "advantage (unseen attacker)"


def test_vicious_mockery_spoils_only_the_first_of_several_attacks(table):
    fight = table("add Troll").do(cast("Vicious Mockery", "Troll", "rolls=4,1"))
    fight.do("multiattack Troll Bo rolls=1,1,1")
    assert dice(fight) == ["2d20kl1+7", "d20+7", "d20+7"]


def test_guidance_is_for_one_check_and_no_attack(table):
    fight = table().do(cast("Guidance", "Bo"), BY_BO + " rolls=1")
    assert dice(fight.do("check Bo")) == ["d20+d4"]
    assert (fight.conditions("Bo"), fight.conditions("Wren")) == ([], [])


@pytest.mark.parametrize(
    ("spell", "at", "more", "armour_class"),
    [("Barkskin", "Bo", "", 16), ("Mage Armor", "Bo", "", 13), ("Haste", "Bo", "", 14),
     ("Slow", "Bo", "rolls=1", 10), ("Warding Bond", "Bo", "", 13)],
)  # fmt: skip
def test_armour_class(table, spell, at, more, armour_class):
    fight = table().do(cast(spell, at, more), AT_BO)
    assert fight.last.outcome["target"] == armour_class
    assert fight.session.game.sheets.as_it_counts(fight["Bo"], "ac") == armour_class


def test_a_hunters_mark_adds_only_to_its_casters_weapon(table):
    fight = table().do(cast("Hunter's Mark", "Dummy"))
    assert dice(fight.do(BY_BO.replace("Bo", "Wren") + " rolls=15"))[1] == "d8+d6"
    assert dice(fight.do(BY_BO + " rolls=15"))[1] == "d8"
    assert dice(fight.do(cast("Fire Bolt", "Dummy", "rolls=15")))[1] == "4d10"


def test_a_magic_weapon_gets_past_a_resistance(table):
    fight = table("add Wight").do(cast("Magic Weapon", "Bo", "slot=4"))
    assert fight.do(BY_BO.replace("Dummy", "Wight") + " rolls=12,6").last.outcome["damage"] == 8


def test_a_branding_smite_waits_for_a_hit_and_shows_the_invisible(table):
    line = BY_BO.replace("Bo", "Wren") + " edge=none"
    fight = table("condition Dummy invisible").do(cast("Branding Smite"), f"{line} rolls=2")
    assert dice(fight.do(f"{line} rolls=15")) == ["d20", "d8", "2d6"]
    assert (edge(fight, BY_BO), fight.conditions("Wren")) == ("none", ["concentrating"])


def test_a_ray_of_enfeeblement_halves_a_blow(table):
    fight = table().do(cast("Ray of Enfeeblement", "Dummy", "rolls=15"), f"{AT_BO} rolls=15")
    assert hp(fight, "Bo") == 35


def test_an_acid_arrow_burns_again_or_splashes(table):
    fight = table().do(cast("Acid Arrow", "Dummy", "rolls=1,9"))
    assert (hp(fight, "Dummy"), fight.conditions("Dummy")) == (196, [])
    fight.do(cast("Acid Arrow", "Dummy", "rolls=15,9"), "next", "next", "next rolls=5")
    assert (hp(fight, "Dummy"), fight.conditions("Dummy")) == (182, [])


def test_harm_leaves_a_hit_point_and_lowers_the_maximum(table):
    fight = table("add Ogre").do(cast("Harm", "Ogre", "rolls=80,1"))
    assert fight.session.game.score.hit_points(fight["Ogre"])[:2] == (1, 1)
    assert fight.do(cast("Heal", "Ogre")).session.game.score.hit_points(fight["Ogre"])[:2] == (
        59,
        59,
    )


def test_a_vampiric_touch_heals_by_half_and_disintegrate_leaves_dust(table):
    fight = table("damage Wren 20").do(cast("Vampiric Touch", "Dummy", "rolls=15,11"))
    assert hp(fight, "Wren") == 35
    assert fight.do(cast("Disintegrate", "Bo", "rolls=10,1")).conditions("Bo") == ["dead"]


def test_a_plant_takes_the_most_from_blight(table):
    fight = table("add Treant").do(cast("Blight", "Treant", "rolls=8,1"))
    assert (dice(fight)[1], fight.last.outcome["damage"]) == ("2d20kl1+5", 64)


def test_aid_raises_the_maximum_and_false_life_does_not_add_up(table):
    fight = table().do(cast("Aid", "Bo", "slot=3"))
    assert fight.session.game.score.hit_points(fight["Bo"])[:2] == (50, 50)
    fight.do(cast("False Life", more="rolls=4"), cast("False Life", more="rolls=1"))
    assert fight["Wren"].sheet["temp_hp"] == 8
    assert "temp_hp" not in fight.do("clear Wren bolstered")["Wren"].sheet


def test_heroism_gives_its_points_each_turn_and_lifts_fear(table):
    fight = table("condition Bo frightened").do(cast("Heroism", "Bo"), "next")
    assert (fight["Bo"].sheet["temp_hp"], edge(fight, BY_BO)) == (1, "none")


def test_a_beacon_of_hope_heals_the_most_and_mass_heal_is_shared_out(table):
    fight = table("damage Bo 30").do(
        cast("Beacon of Hope", "Bo"), cast("Cure Wounds", "Bo", "rolls=1")
    )
    assert hp(fight, "Bo") == 19
    fight.do("add Giant hp=10/900", cast("Mass Heal", "Bo,Giant"))
    assert (hp(fight, "Bo"), hp(fight, "Giant")) == (40, 689)


@pytest.mark.parametrize(
    ("line", "points"), [("damage Bo 99", 1), (cast("Power Word Kill", "Bo"), 40)]
)
def test_a_death_ward_holds_once(table, line, points):
    fight = table().do(cast("Death Ward", "Bo"), line)
    assert (hp(fight, "Bo"), fight.conditions("Bo")) == (points, [])
    assert fight.do(line).conditions("Bo") == ["dead"]
    assert hp(fight.do(cast("Revivify", "Bo")), "Bo") == 1


def test_a_warding_bond_shares_damage_until_its_caster_falls(table):
    fight = table().do(cast("Warding Bond", "Bo"), "damage Bo 11 fire")
    assert (hp(fight, "Bo"), hp(fight, "Wren")) == (35, 45)
    assert fight.do("damage Wren 45").conditions("Bo") == []


def test_two_who_are_bonded_to_each_other_share_once(table):
    fight = table().do(
        cast("Warding Bond", "Bo"), 'cast Bo Wren with="warding bond"', "damage Bo 10"
    )
    assert (hp(fight, "Bo"), hp(fight, "Wren")) == (35, 45)


def test_restoration_ends_one_thing(table):
    fight = table(
        "condition Bo poisoned", "condition Bo blinded", "condition Bo exhaustion level=2"
    )
    fight.do(cast("Lesser Restoration", "Bo", "option=poisoned"), cast("Greater Restoration", "Bo"))
    assert [held.title for held in fight["Bo"].conditions] == ["blinded", "exhaustion 1"]


@pytest.mark.parametrize(
    ("points", "found"),
    [(20, ["dead"]), (21, ["stunned", "blinded", "deafened"]), (40, ["blinded", "deafened"]),
     (50, ["deafened"]), (51, [])],
)  # fmt: skip
def test_a_divine_word_goes_by_hit_points(table, points, found):
    fight = table(f"set Dummy hp={points}").do(cast("Divine Word", "Dummy", "rolls=1"))
    assert fight.conditions("Dummy") == found


def test_mirror_images_take_hits_until_they_are_gone(table):
    fight = table().do(cast("Mirror Image"))
    assert fight.do(f"{AT_WREN} rolls=5,15").last.chance == pytest.approx(0.3 * 0.25)
    fight.do(f"{AT_WREN} rolls=6,11", f"{AT_WREN} rolls=6,12", f"{AT_WREN} rolls=8,12")
    assert (hp(fight, "Wren"), fight["Wren"].conditions[0].level) == (40, 1)
    assert fight.do(f"{AT_WREN} rolls=11,12").conditions("Wren") == []


def test_a_sanctuary_turns_an_attacker_away_until_its_bearer_attacks(table):
    fight = table().do(cast("Sanctuary", "Bo"), f"{AT_BO} rolls=14")
    assert (hp(fight, "Bo"), hp(fight.do(f"{AT_BO} rolls=15,15"), "Bo")) == (40, 30)
    assert fight.do(BY_BO).conditions("Bo") == []


def test_a_fire_shield_burns_whoever_hits_it(table):
    fight = table("add Orc").do(cast("Fire Shield"), "attack Orc Wren rolls=15,1,9")
    assert hp(fight, "Orc") == 6


def test_haste_costs_a_turn_as_it_ends(table):
    fight = table().do(cast("Haste", "Bo"), "clear Wren concentrating")
    assert fight.conditions("Bo") == ["worn out"]
    assert fight.do("next", "next").conditions("Bo") == []


def test_the_banished_are_out_of_reach(table):
    fight = table().do(cast("Banishment", "Dummy", "rolls=1"))
    assert "does nothing to Dummy" in fight.do(BY_BO).said
    assert hp(fight.do(cast("Fireball", "Dummy"), cast("Magic Missile", "Dummy")), "Dummy") == 200


async def test_a_player_is_asked_for_one_dart_of_magic_missile(table):
    async with on_screen(table().do("set Wren spells='Magic Missile'")) as screen:
        await screen.type("00magic missile<enter><enter>")
        assert "one dart, and it counts for each" in screen.text
        (ask,) = asking_players.in_the_builder(screen.app.stage.state.mode.builder)
    assert ask.label == "Damage (one dart, and it counts for each)"


def test_blink_is_rolled_for_as_each_turn_ends(table):
    fight = table().do(cast("Blink"), "next rolls=11")
    assert fight.conditions("Wren") == ["blinking", "ethereal"]
    assert fight.do("next", "next", "next rolls=10").conditions("Wren") == ["blinking"]


def test_a_globe_stops_lesser_spells_whatever_their_slot(table):
    fight = table("add Mage").do(cast("Globe of Invulnerability"))
    assert hp(fight.do("cast Mage Wren with=fireball slot=9"), "Wren") == 50
    assert "does nothing" not in fight.do("cast Mage Wren with=disintegrate rolls=10,20").said


def test_laughter_is_saved_against_with_advantage_when_hurt(table):
    fight = table().do(cast("Hideous Laughter", "Dummy", "rolls=1"), "damage Dummy 1 rolls=15")
    assert (dice(fight), fight.conditions("Dummy")) == (["2d20kh1"], ["prone"])


def test_the_dominated_save_with_advantage_in_a_fight_and_again_only_when_hurt(table):
    fight = table().do(cast("Dominate Person", "Dummy", "rolls=1"))
    assert dice(fight) == ["2d20kh1"]
    assert dice(fight.do("next", "next", "next")) == []
    assert fight.do("damage Dummy 1 rolls=15").conditions("Dummy") == []


@pytest.mark.parametrize(
    ("rolls", "found"), [((1, 20, 1, 20, 1), ["petrified"]), ((1, 20, 1, 20, 20), [])]
)
def test_flesh_to_stone_is_settled_by_three_of_a_kind(table, rolls, found):
    fight = table().do(cast("Flesh to Stone", "Dummy", "rolls=1"))
    for roll in rolls:
        assert fight.conditions("Dummy") == ["restrained"]
        fight.do("next", "next", f"next rolls={roll}")
    assert (fight.conditions("Dummy"), fight["Dummy"].tallies) == (found, {})


def test_a_phantasmal_killer_hurts_at_each_failed_save(table):
    fight = table().do(
        cast("Phantasmal Killer", "Dummy", "rolls=1"), "next", "next", "next rolls=1,20"
    )
    fight.do("next", "next", "next rolls=15")
    assert (hp(fight, "Dummy"), fight.conditions("Dummy")) == (180, [])


def test_the_confused_roll_for_their_turn(table):
    assert (
        "neither moves nor acts"
        in table().do(cast("Confusion", "Bo", "rolls=1"), "next rolls=2").said
    )


def test_tentacles_hurt_one_whom_they_hold_with_no_save(table):
    fight = table().do(
        cast("Black Tentacles", "Bo"), "next rolls=5,1", "next", "next", "next rolls=6"
    )
    assert (hp(fight, "Bo"), dice(fight)) == (29, ["3d6"])


def test_a_wall_of_fire_allows_a_save_only_as_it_rises(table):
    fight = table().do(
        cast("Wall of Fire", "Dummy", "rolls=20,20"), "next", "next", "next rolls=20"
    )
    assert hp(fight, "Dummy") == 170


def test_grease_lasts_without_concentration_and_the_fallen_stay_down(table):
    fight = table().do(cast("Grease", "Dummy", "rolls=1"), "leave Dummy Grease")
    assert (fight.conditions("Dummy"), fight.conditions("Wren")) == (["prone"], [])
    assert fight.do(*["next"] * 29).encounter.zones and not fight.do("next").encounter.zones


def test_a_guardian_of_faith_goes_once_it_has_dealt_60(table):
    fight = table().do(cast("Guardian of Faith"))
    for _ in range(3):
        fight.do("enter Dummy guardian rolls=1")
        if fight.encounter.zones:
            fight.do("leave Dummy guardian", "next")
    assert (hp(fight, "Dummy"), fight.encounter.zones) == (140, ())


def test_a_delayed_blast_grows_with_each_turn(table):
    fight = table().do(
        cast("Delayed Blast Fireball"), *["next"] * 6, cast("Delayed Blast", "Dummy")
    )
    assert (dice(fight)[0], fight.conditions("Wren")) == ("14d6", [])


def test_a_prismatic_eight_is_two_rays(table):
    fight = table().do(cast("Prismatic Spray", "Dummy", "rolls=8,1,6,30,1,1"))
    assert (hp(fight, "Dummy"), fight.conditions("Dummy")) == (170, ["restrained"])


@pytest.mark.parametrize(
    ("more", "count"),
    [("creature=wolf", 8), ('creature="dire wolf" slot=5', 4), ("creature=wolf count=2", 2)],
)
def test_conjured_animals_come_by_their_challenge_and_go_with_the_spell(table, more, count):
    fight = table().do(cast("Conjure Animals", more=more))
    assert sum(who.summoned for who in fight.encounter.combatants) == count
    assert len(fight.do("damage #4 99").encounter.combatants) == 2 + count
    assert len(fight.do("clear Wren concentrating").encounter.combatants) == 3


def test_polymorph_needs_no_save_of_a_friend_and_ends_with_the_concentration(table):
    fight = table("set Bo level=7").do(cast("Polymorph", "Bo", 'creature="giant ape"'))
    assert (hp(fight, "Bo"), dice(fight)) == (157, [])
    assert hp(fight.do(cast("Polymorph", "Dummy", "creature=frog rolls=15")), "Bo") == 40
    assert (fight.conditions("Dummy"), fight.conditions("Wren")) == ([], [])


@pytest.mark.parametrize(
    ("slot", "rolls", "is_gone"), [(3, "rolls=12", False), (3, "rolls=13", True), (4, "", True)]
)
def test_dispel_magic(table, slot, rolls, is_gone):
    fight = table("add Mage").do('cast Mage with="greater invisibility"')
    fight.do(cast("Dispel Magic", "Mage", f"slot={slot} {rolls}"))
    assert fight.conditions("Mage") == ([] if is_gone else ["concentrating", "invisible"])


def test_dispel_magic_ends_a_zone(table):
    fight = table("add Mage").do("cast Mage Bo with=web", cast("Dispel Magic", "Bo"))
    assert (fight.encounter.zones, fight.conditions("Mage")) == ((), [])


@pytest.fixture
def duel(play):
    """The mage's turn, against a wizard whose sheet lists no spells."""
    return play("5e", character("Wren", "wizard 6", "int=16 dex=10"), "add Mage init=30", "start")


@pytest.mark.parametrize(
    ("spell", "rolls", "is_stopped"),
    [("fireball", "", True), ("ice", "rolls=11", True), ("ice", "rolls=10,2,4,20", False)],
)
def test_counterspell(duel, spell, rolls, is_stopped):
    duel.do(f"cast Mage Wren with={spell} react=counterspell {rolls}")
    assert (
        hp(duel, "Wren") == 50,
        left(duel, "Wren", "slot 3"),
        left(duel, "Wren", "reaction"),
    ) == (is_stopped, 2, 0)
    assert left(duel, "Mage", "slot 3") + left(duel, "Mage", "slot 4") == 5
    assert ("The spell goes on." in story.told(duel.last)) != is_stopped


@pytest.mark.parametrize(
    "line", ["place Wren 65,0", "condition Wren blinded", 'spend Wren "slot 3" 3']
)
def test_no_counterspell_without_sight_range_and_a_slot(duel, line):
    duel.do("place Mage 0,0", line, "cast Mage Wren with=fireball react=counterspell")
    assert hp(duel, "Wren") < 50 and "was not used" in duel.said


async def test_counterspell_is_one_key_and_may_be_countered(duel):
    async with on_screen(duel) as screen:
        await screen.type("00fireball<enter><enter>")
        assert "Mage casts Fireball, slot 3" in screen.text
        await screen.type("c")
        assert "Wren casts Counterspell" in screen.text
        await screen.type("<enter><enter>")  # The first is taken for the end of `c`.
    assert (hp(duel, "Wren"), duel.last.outcome["countered"]) == (50, True)


async def test_a_counterspell_that_interrupts_stops_the_spell(play):
    fight = play("5e", "add Wren side=party hp=50 ac=12 init=1", "add Mage init=30", "start")
    async with on_screen(fight) as screen:
        await screen.type("00fireball<enter>!<enter>0counterspell<enter><enter><enter><enter>")
    assert (hp(fight, "Wren"), fight.last.outcome["countered"]) == (50, True)
    assert "counter" not in str(fight["Mage"].tallies)


def test_shield_is_offered_by_class_only_where_the_sheet_lists_no_spells(play):
    def reactions(classes, more=""):
        fight = play("5e", character("Ana", classes, more))
        return [each.name for each in fight.session.game.choices.reactions(fight["Ana"])]

    found = reactions("wizard 1"), reactions("cleric 9"), reactions("wizard 1", "spells=Sleep")
    assert found == (["Shield"], [], [])


async def test_a_healers_total_is_told_where_the_sheet_has_no_modifier(play):
    fight = play("5e", character("Cy", "cleric 6"), "add Bo side=party hp=1/40 init=1", "start")
    async with on_screen(fight) as screen:
        await screen.type("00healing word<enter><enter>11<enter>")
    assert hp(fight, "Bo") == 12


async def test_a_spell_attack_is_told_as_a_weapons_is(play):
    fight = play("5e", character("Cy", "cleric 6"), DUMMY, "start")
    async with on_screen(fight) as screen:
        await screen.type("00spiritual w<enter><enter>17<enter>9<enter>")
        assert hp(fight, "Dummy") == 191
        await screen.type("nn3<enter>12<enter>5<enter>")
    assert (hp(fight, "Dummy"), left(fight, "Cy", "slot 2")) == (186, 2)
    assert not fight["Cy"].sheet.keys() & {"spell_attack", "attacks"}


def test_a_slot_beyond_its_class_is_pointed_out(play):
    fight = play("5e", character("Ana", "bard 5", "cha=16"), DUMMY)
    assert "has no slot of level 4" in fight.do("cast Ana Dummy with=confusion").said
    assert "has no slot" not in fight.do("cast Ana Dummy with=fear").said


async def test_the_cursor_goes_on_to_the_creature(table):
    fight = table()
    async with on_screen(fight) as screen:
        await screen.type("00conjure animals<enter>/wolf<enter><tab>14<enter>")
    assert fight["Wolf 8"].summoned


@pytest.mark.parametrize(
    ("line", "state"),
    [(cast("Hypnotic Pattern", "Bo", "rolls=1"), "incapacitated"),
     (cast("Command", "Bo", "rolls=1"), "commanded"), ("condition Bo paralyzed", "paralyzed")],
)  # fmt: skip
async def test_one_who_cannot_act_is_not_told_to_attack(table, line, state):
    async with on_screen(table().do(line, "next")) as screen:
        assert f"Bo is {state}, and cannot attack. Press n" in screen.text


def test_a_casters_letters_stay_when_a_dragon_joins(table):
    def keys(fight):
        offered = fight.session.game.choices.on_sheet(fight.encounter, fight["Wren"])
        return {each.article.title: each.key for each in offered if each.key}

    alone, with_it = keys(table()), keys(table('add "Adult Red Dragon" init=0'))
    assert alone.items() < with_it.items() and with_it["Tail Attack"] == "0y"


def warnings(fight, line):
    return " ".join(x.label for x in lines_in_the_builder(fight, line) if x.kind == "warning")


@pytest.mark.parametrize(
    ("first", "second", "is_too_much"),
    [("Bless", "Healing Word", True), ("Healing Word", "Bless", True),
     ("Healing Word", "Guidance", False), ("Guidance", "Healing Word", False),
     ("Bless", "Cure Wounds", False)],
)  # fmt: skip
def test_a_spell_as_a_bonus_action_leaves_room_for_a_cantrip(table, first, second, is_too_much):
    fight = table().do(cast(first, "Bo"))
    assert ("but a cantrip" in warnings(fight, cast(second, "Bo"))) is is_too_much
    assert "but a cantrip" not in warnings(fight.do("next", "next", "next"), cast(second, "Bo"))


def test_one_legendary_action_in_a_turn(table):
    fight, line = table('add "Adult Red Dragon" init=0'), "act Adult with=detect"
    assert fight.encounter.reminders and not fight.do(line).encounter.reminders
    assert "in this turn already" in warnings(fight, line)
    assert "already" not in warnings(fight.do("next"), line)


async def test_a_letter_that_picks_nothing_begins_a_spells_name(table):
    fight = table()
    async with on_screen(fight) as screen:
        await screen.type("0hold person<enter>")
        assert "Hold Person: Wren → Dummy" in screen.text and "Hold Monster" not in screen.text
        await screen.type("/bo<enter>")
        assert "Hold Person: Wren → Bo" in screen.text


@pytest.mark.parametrize(
    ("line", "rolls"),
    [("damage Bo 40", ["d20"]), ("condition Bo burning hurts=1d6", ["d6"]),
     (cast("Web", "Bo"), ["d20"]), ("note nothing", [])],
)  # fmt: skip
def test_what_is_gained_after_going_back_happens_as_the_turn_comes_again(table, line, rolls):
    fight = table("condition Bo bleeding hurts=1d4").do("next", "back", line, "next")
    assert dice(fight) == rolls
    assert dice(fight.do("back", "next")) == []
    assert fight["Bo"].tallies.keys() <= set(dying.TALLIES)


def test_the_odds_say_that_they_take_a_missing_save_for_0(play):
    fight = play("5e", "add Mage", "add Ana side=party hp=30 ac=12")
    odds = odds_in_the_builder(fight.session, "cast Mage Ana with=fireball")
    assert "with +0 for a save that is on no sheet" in odds.assuming
