"""The features of the classes, and those of the GM's own."""

import pytest

from tests.games.fifth_edition.tables import DUMMY, character, dice, edge, hp, left
from tests.storage.samples import blocks, write
from tests.support import Fight, odds_in_the_builder, on_screen
from tracker.errors import Refused
from tracker.games.fifth_edition.reading import clauses

AXE, RAPIER = 'attacks="Greataxe +7 1d12+4 slashing"', 'attacks="Rapier +7 1d8+4 piercing"'
BLOW = "attack Dummy Ana bonus=0 damage=11 kind=slashing"


@pytest.fixture
def table(play):
    """Ana's turn."""
    return lambda classes, more="", *others: play(
        "5e", character("Ana", classes, more), DUMMY, *others, "start"
    )


@pytest.mark.parametrize(("level", "damage"), [(8, "d12+6"), (9, "d12+7"), (16, "d12+8")])
def test_rage_adds_to_a_blow_by_strength(table, level, damage):
    fight = table(f"barbarian {level}", AXE).do("act Ana with=rage")
    assert dice(fight.do("attack Ana Dummy rolls=10,1"))[1] == damage
    fight.do('set Ana attacks="Longbow +5 1d8+2 piercing"', "attack Ana Dummy rolls=10,1")
    assert dice(fight)[1] == "d8+2"


def test_rage_resists_weapons_helps_strength_and_ends_a_spell_and_with_a_fall(table):
    fight = table("barbarian 5, wizard 3").do("cast Ana with=blur", "act Ana with=rage")
    assert fight.conditions("Ana") == ["raging"]
    assert hp(fight.do("damage Ana 11 slashing", "damage Ana 11 fire"), "Ana") == 34
    assert edge(fight, "save Ana ability=str") == "advantage (raging)"
    assert edge(fight, "check Ana skill=athletics") == "advantage (raging)"
    assert "raging" not in fight.do("damage Ana 34 fire").conditions("Ana")


def test_a_reckless_attack_helps_in_its_own_turn_and_its_foes_until_the_next(table):
    fight = table("barbarian 2", AXE).do("act Ana with=reckless")
    assert edge(fight, "attack Ana Dummy") == "advantage (reckless)"
    fight.do("next")
    assert edge(fight, "attack Ana Dummy") == "none"
    assert edge(fight, BLOW) == "advantage (reckless target)"
    assert fight.do("next").conditions("Ana") == []


def test_danger_sense_needs_its_senses(table):
    fight = table("barbarian 2")
    assert edge(fight, "save Ana ability=dex") == "advantage (Danger Sense)"
    assert edge(fight.do("condition Ana blinded"), "save Ana ability=dex") == "none"


@pytest.mark.parametrize(
    ("classes", "ability", "roll", "taken"),
    [("rogue 7", "dex", 20, 0), ("rogue 7", "dex", 1, 10), ("monk 7", "dex", 20, 0),
     ("rogue 6", "dex", 20, 10), ("rogue 7", "con", 1, 21)],
)  # fmt: skip
def test_evasion(table, classes, ability, roll, taken):
    fight = table(classes).do(f"save Ana ability={ability} dc=15 damage=21 rolls={roll}")
    assert hp(fight, "Ana") == 50 - taken


def test_uncanny_dodge_takes_the_reaction_and_seeing_the_attacker(table):
    fight = table("rogue 5").do(f"{BLOW} react=uncanny rolls=18")
    assert (hp(fight, "Ana"), left(fight, "Ana", "reaction")) == (45, 0)
    assert hp(fight.do(f"{BLOW} react=uncanny rolls=18"), "Ana") == 34
    fight.do(
        "next", "next", "condition Dummy invisible", f"{BLOW} react=uncanny edge=none rolls=18"
    )
    assert hp(fight, "Ana") == 23


def test_the_odds_count_an_uncanny_dodge_that_is_named_ahead(table):
    fight = table("rogue 5", "hp=10")
    plain, dodged = (odds_in_the_builder(fight.session, BLOW + x) for x in ("", " react=uncanny"))
    assert (plain.forecasts[0].down, dodged.forecasts[0].down) == pytest.approx((0.3, 0))


def test_a_monk_deflects_a_shot_and_no_blow(table):
    fight = table("monk 3", "dex=16", "add Goblin init=2")
    fight.do("attack Goblin Ana weapon=scimitar react=deflect rolls=15,6")
    assert hp(fight, "Ana") == 42
    fight.do("attack Goblin Ana weapon=shortbow react=deflect rolls=15,6,1")
    assert (dice(fight)[2], hp(fight, "Ana")) == ("d10+6", 41)


def test_indomitable_rolls_a_failed_save_again(table):
    fight = table("fighter 9", "wis=10").do("save Ana ability=wis dc=15 react=indom rolls=3,15")
    assert (fight.last.outcome["saved"], left(fight, "Ana", "Indomitable")) == (True, 0)
    assert not fight.do("save Ana ability=wis dc=15 react=indom rolls=3").last.outcome["saved"]


def test_an_aura_of_protection_is_for_allies_nearby_while_its_paladin_stands(table):
    fight = table("paladin 6", "cha=16 dex=10 at=0,0", "add Bo side=party hp=9 dex=10 at=10,0")

    def bonus(name):
        return dice(fight.do(f"save {name} ability=dex"))[0]

    assert (bonus("Ana"), bonus("Bo"), bonus("Dummy")) == ("d20+3", "d20+3", "d20")
    fight.do("set Ana dex_save=3")  # A typed save holds it already.
    assert bonus("Ana") == "d20+3"
    fight.do("place Bo 15,0")
    assert bonus("Bo") == "d20"
    fight.do("place Bo 5,0", "damage Ana 50")
    assert bonus("Bo") == "d20"
    fight.do("heal Ana 1")
    assert bonus("Bo") == "d20+3"


def test_wild_shape_keeps_the_mind_and_warns_of_too_strong_a_beast(table):
    fight = table("druid 4", "wis=17").do("act Ana with=wild creature=wolf")
    assert (hp(fight, "Ana"), fight["Ana"].sheet["wis"], left(fight, "Ana", "Wild Shape")) == (
        11,
        17,
        1,
    )
    assert "for 2 h" in fight.said
    assert hp(fight.do("damage Ana 14"), "Ana") == 47
    assert "unable to fly" in fight.do('act Ana with=wild creature="giant eagle"').said


def test_stunning_strike_costs_ki_and_lasts_to_the_end_of_the_monks_next_turn(table):
    fight = table("monk 5", "dex=16 wis=14").do("attack Ana Dummy plus=stunning rolls=10,1,12")
    assert dice(fight) == ["d20+6", "d6+3", "d20"]
    assert (fight.conditions("Dummy"), left(fight, "Ana", "Ki")) == (["stunned"], 4)
    assert fight.do("next", "next").conditions("Dummy") == ["stunned"]
    assert fight.do("next").conditions("Dummy") == []
    assert left(fight.do("attack Ana Dummy plus=stunning rolls=1"), "Ana", "Ki") == 4


def test_a_flurry_is_two_unarmed_strikes_for_one_ki(table):
    fight = table("monk 2", "dex=16").do("act Ana Dummy with=flurry rolls=10,1,10,2")
    assert (hp(fight, "Dummy"), left(fight, "Ana", "Ki")) == (191, 1)


@pytest.mark.parametrize(("level", "skeleton"), [(4, "turned"), (5, "dead")])
def test_turn_undead(table, level, skeleton):
    fight = table(f"cleric {level}", "wis=16", "add Skeleton", "add Ghoul", "add Ghast")
    fight.do("act Ana Skeleton,Ghoul,Ghast,Dummy with=turn rolls=1,1,1")
    assert dice(fight) == ["d20−1", "d20", "2d20kh1"]
    assert [fight.conditions(x)[:1] for x in ("Skeleton", "Ghoul", "Dummy")] == [
        [skeleton],
        ["turned"],
        [],
    ]
    assert fight.do("damage Ghoul 1").conditions("Ghoul") == []
    assert left(fight, "Ana", "Channel Divinity") == 0


@pytest.mark.parametrize(
    ("roll", "hit", "is_kept"), [(10, True, True), (4, True, False), (3, False, True)]
)
def test_inspiration_is_used_only_where_it_could_turn_a_failure(table, roll, hit, is_kept):
    fight = table("bard 1", "cha=16", "add Bo side=party hp=9").do("act Ana Bo with=bardic")
    rolls = f"{roll}" if is_kept else f"{roll},6"
    fight.do(f"attack Bo Dummy bonus=0 damage=1 react=inspiration rolls={rolls}")
    assert (fight.last.outcome["hit"], bool(fight.conditions("Bo"))) == (hit, is_kept)


def test_cutting_words_turn_a_hit_on_another(table):
    fight = table("bard 3", "cha=16", "add Bo side=party hp=9 ac=12")
    fight.do("attack Dummy Bo bonus=0 damage=5 react=cutting rolls=14,3")
    assert (fight.last.outcome["hit"], left(fight, "Ana", "Bardic Inspiration")) == (False, 2)
    assert left(fight, "Ana", "reaction") == 0


def test_a_bard_of_another_college_has_no_cutting_words(table):
    with pytest.raises(Refused, match="no reaction"):
        table("bard 3 (valor)", "cha=16").do(f"{BLOW} react=cutting rolls=15")


def test_extra_attack_uses_a_weapon_of_the_sheet(table):
    fight = table("fighter 11", AXE).do("multiattack Ana Dummy rolls=10,1,10,1,10,1")
    assert (fight.last.outcome["attacks"], hp(fight, "Dummy")) == (3, 185)


def test_sneak_attack_comes_with_advantage_once_in_a_turn(table):
    fight = table("rogue 5", RAPIER)
    assert dice(fight.do("attack Ana Dummy rolls=10,1"))[1] == "d8+4"
    line = "attack Ana Dummy edge=advantage rolls=10,5"
    assert [dice(fight.do(line))[1] for _ in range(2)] == ["d8+3d6+4", "d8+4"]
    assert dice(fight.do("next", line))[1] == "d8+3d6+4"


@pytest.mark.parametrize(
    ("weapon", "ally_at", "more", "sneaks"),
    [(RAPIER, "10,0", "", True), (RAPIER, "20,0", "", False), (AXE, "10,0", "", False),
     (RAPIER, "10,0", "edge=disadvantage", False), (RAPIER, "10,0", "plus=none", False),
     (RAPIER, "20,0", "plus=sneak", True)],
)  # fmt: skip
def test_sneak_attack_by_the_map(table, weapon, ally_at, more, sneaks):
    fight = table(
        "rogue 1", f"{weapon} at=0,0", "place Dummy 5,0", f"add Bo side=party hp=9 at={ally_at}"
    )
    assert ("d6" in dice(fight.do(f"attack Ana Dummy {more} rolls=10,2"))[1]) is sneaks


@pytest.mark.parametrize(
    ("foe", "plus", "roll", "smite", "slot"),
    [("Dummy", "smite", 10, "2d8", 1), ("Dummy", "smite 3", 10, "4d8", 3),
     ("Ghoul", "smite", 10, "3d8", 1), ("Ghoul", "smite 4", 10, "6d8", 4),
     ("Dummy", "smite", 20, "4d8", 1)],
)  # fmt: skip
def test_divine_smite(table, foe, plus, roll, smite, slot):
    fight = table("paladin 2, sorcerer 9", AXE, "add Ghoul")
    before = left(fight, "Ana", f"slot {slot}")
    fight.do(f'attack Ana {foe} plus="{plus}" rolls={roll}')
    assert (dice(fight)[2], left(fight, "Ana", f"slot {slot}")) == (smite, before - 1)


def test_a_feature_that_is_not_there_is_refused(table):
    with pytest.raises(Refused, match="feature of Ana"):
        table("rogue 1", RAPIER).do("attack Ana Dummy plus=smite")


def test_second_wind_and_lay_on_hands(table):
    fight = table("fighter 3, paladin 2").do("damage Ana 30", "act Ana with=second rolls=4")
    assert (hp(fight, "Ana"), left(fight, "Ana", "Second Wind")) == (27, 0)
    fight.do("act Ana Ana with=lay count=3", "condition Ana poisoned")
    fight.do("act Ana Ana with=lay option=cure")
    assert (fight.conditions("Ana"), left(fight, "Ana", "Lay on Hands")) == ([], 2)
    assert hp(fight.do("act Ana Ana with=lay"), "Ana") == 32


def test_a_feature_that_an_import_brought_as_text_is_played(table):
    fight = table("barbarian 3", 'bonus_actions.Rage.text="Be angry."').do("act Ana with=rage")
    offered = fight.session.game.choices.on_sheet(fight.encounter, fight["Ana"])
    assert [each.article.title for each in offered].count("Rage") == 1
    assert fight.conditions("Ana") == ["raging"]


LIBRARY, HOUSE = blocks("games/5e-data.md", "toml")


def test_a_feature_of_the_librarys_own(environment):
    write(environment.home / "library" / "party.toml", LIBRARY)
    fight = Fight.new(environment, "5e", "add Ana", DUMMY)
    fight.do("attack Ana Dummy plus=trip rolls=10,5,12")
    assert dice(fight) == ["d20+5", "d8+d8+3", "d20"]
    assert (fight.conditions("Dummy"), left(fight, "Ana", "Trip Attack")) == (["prone"], 3)


def test_a_feature_and_a_spell_of_a_house_pack(environment):
    write(environment.home / "packs" / "ours.toml", HOUSE)
    ana = character("Ana", "fighter 3 (warlord), wizard 3", "int=14")
    fight = Fight.new(environment, "ours", ana, DUMMY, "start")
    fight.do("act Ana Dummy with=war rolls=12")
    assert edge(fight, BLOW) == "disadvantage (cowed)"
    assert dice(fight.do('cast Ana Dummy with="frost nail" slot=2 rolls=10')) == ["d20+5", "3d8"]
    assert "War Cry" not in str(fight.do(character("Bo", "fighter 3"))["Bo"].counters)


@pytest.mark.parametrize("words", blocks("games/5e-data.md", "text")[0].splitlines())
def test_each_rule_of_the_manual_is_one_that_is_played(words):
    assert clauses.read(words)


@pytest.mark.parametrize(
    ("cell", "why"),
    [('rules="good at stuff"', "no rule that the game knows"), ("damage=lots", "lots"),
     ("heals={luck}", "unknown figure"), ("until=dawn", "until"), ("does=magic", "does")],
)  # fmt: skip
def test_a_feature_with_a_mistake_says_which_and_does_nothing(play, cell, why):
    fight = play(
        "5e", f"add Ana side=party hp=9 own_features.Odd.condition=odd own_features.Odd.{cell}"
    )
    assert why in fight.said
    assert fight.do("act Ana with=odd").conditions("Ana") == []


async def test_a_barbarian_who_calls_totals_rages_and_attacks_twice(table):
    fight = table("barbarian 6")
    async with on_screen(fight) as screen:
        await screen.type("3")
        assert "There is no roll, so Tab does it" in screen.text
        assert "Tab do it" in screen.text and "Enter dice" not in screen.text
        await screen.type("<tab>r<enter>22<enter>12<enter>25!<enter>20<enter>")
    assert (hp(fight, "Dummy"), left(fight, "Ana", "Rage")) == (168, 3)


async def test_uncanny_dodge_is_one_key(table):
    fight = table("rogue 5", "", "add Orc init=30")
    async with on_screen(fight) as screen:
        await screen.type("r<enter>15<enter>8<enter>")
        assert "would make it 5" in screen.text
        await screen.type("u")
    assert hp(fight, "Ana") == 45


async def test_a_smite_is_offered_after_a_hit_that_is_told(table):
    fight = table("paladin 2")
    async with on_screen(fight) as screen:
        await screen.type("r<enter>19<enter>")
        assert "Divine Smite, slot 1" in screen.text
        await screen.type("d")
        assert "with 2d8 radiant" in screen.text
        await screen.type("8sl 9ra<enter>")
    assert (hp(fight, "Dummy"), left(fight, "Ana", "slot 1")) == (183, 1)


async def test_a_weapon_with_no_figures_asks_for_totals(table):
    fight = table("fighter 1", "attacks=Greataxe")
    async with on_screen(fight) as screen:
        await screen.type("r<enter>24<enter>15<enter>")
    assert hp(fight, "Dummy") == 185


@pytest.mark.parametrize(
    ("level", "between", "goes_on"),
    [(14, "note nothing", False), (15, "note nothing", True), (14, "damage Ana 1 fire", True),
     (14, "attack Ana Dummy rolls=1", True), (14, "damage Dummy 1 by=Ana", True)],
)  # fmt: skip
def test_a_rage_needs_an_attack_or_harm_in_each_round(table, level, between, goes_on):
    fight = table(f"barbarian {level}", AXE).do("act Ana with=rage", "next", between, "next")
    assert fight.conditions("Ana") == ["raging"]
    assert bool(fight.do("next").conditions("Ana")) is goes_on


async def test_the_gm_is_asked_before_a_rage_lapses(table):
    fight = table("barbarian 3").do("act Ana with=rage", "next", "next")
    async with on_screen(fight) as screen:
        await screen.type("n")
        assert "Still raging?" in screen.text
        await screen.type("y")
    assert (fight.turn, fight.conditions("Ana")) == ((2, "Dummy"), ["raging"])
    assert fight.do("next", "next goes_on:=yes").conditions("Ana") == ["raging"]


def test_arcane_recovery_gives_back_slots_of_half_its_level(table):
    fight = table("wizard 5").do('spend Ana "slot 2" 2', 'act Ana with=arcane option="slot 2"')
    assert (left(fight, "Ana", "slot 2"), left(fight, "Ana", "Arcane Recovery")) == (2, 1)
    with pytest.raises(Refused, match="has spent no slot 1"):
        fight.do('act Ana with=arcane option="slot 1"')


async def test_a_digit_at_an_offer_is_its_slot_and_a_critical_hit_doubles_its_dice(table):
    fight = table("paladin 5")
    async with on_screen(fight) as screen:
        await screen.type("2<enter>27!<enter>3")
        assert "3 is no answer to this" in screen.text
        await screen.type("2")
        assert "with 6d8 radiant" in screen.text
        await screen.type("40<enter>")
    assert (left(fight, "Ana", "slot 1"), left(fight, "Ana", "slot 2")) == (4, 1)


async def test_a_told_damage_is_said_to_hold_a_sure_sneak_attack(table):
    fight = table("rogue 6").do("condition Dummy restrained")
    async with on_screen(fight) as screen:
        await screen.type("r<enter>19<enter>")
        assert "with 3d6 Sneak Attack" in screen.text


async def test_a_told_damage_names_what_would_get_past_a_resistance(play):
    fight = play("5e", character("Ana", "fighter 1"), "add Wight init=1", "start")
    async with on_screen(fight) as screen:
        await screen.type("r<enter>19<enter>")
        assert "or 11 slashing magical" in screen.text


async def test_a_paladins_charisma_is_asked_for_once_when_another_needs_it(table):
    fight = table("paladin 6", "at=0,0", "add Bo side=party hp=9 dex=10 at=5,0")
    async with on_screen(fight) as screen:
        await screen.type(":save Bo ability=dex<enter>")
        assert "Ana's Cha score, for Aura of Protection" in screen.text
        await screen.type("16<enter><tab>")
    assert (dice(fight), fight["Ana"].sheet["cha"]) == (["d20+3"], 16)


async def test_a_bard_gets_its_counter_once_its_charisma_is_told(table):
    fight = table("bard 5", "", "add Bo side=party hp=9 init=5")
    async with on_screen(fight) as screen:
        await screen.type("j218<enter><tab>")
    assert (left(fight, "Ana", "Bardic Inspiration"), fight.conditions("Bo")) == (3, ["inspired"])


async def test_a_shape_beyond_the_druid_is_found_by_its_name_and_no_swarm_is(table):
    fight = table("druid 4")
    async with on_screen(fight) as screen:
        await screen.type("2")
        assert "Swarm" not in screen.text
        await screen.type("/brown bear<enter><tab>")
    assert hp(fight, "Ana") == 34 and "Brown Bear" in fight.last.text


def test_a_class_that_is_typed_again_brings_its_missing_counters(table):
    fight = table("wizard 3").do('counter Ana "slot 1" off', 'spend Ana "slot 2"')
    fight.do("set Ana class=wizard")
    assert (left(fight, "Ana", "slot 1"), left(fight, "Ana", "slot 2")) == (4, 1)


async def test_a_short_rest_offers_arcane_recovery_once_in_a_day(table):
    fight = table("wizard 6").do('spend Ana "slot 1" 2', 'spend Ana "slot 2"', 'spend Ana "slot 3"')
    async with on_screen(fight) as screen:
        await screen.type(":rest short<enter>2")
        assert "(1 left)" in screen.text
        await screen.type("1")
        assert [left(fight, "Ana", f"slot {n}") for n in (1, 2, 3)] == [3, 3, 2]
        await screen.type(":rest short<enter>")
        assert "brings back" not in screen.text
