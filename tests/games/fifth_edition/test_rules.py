"""The rules of fifth edition."""

import pytest

from tests.games.reading import rolled
from tests.support import Fight, lines_in_the_builder
from tracker.errors import Refused
from tracker.views.exports import export

ANA = "add Ana side=party hp=30 ac=15 level=5 con=10 dex=10 str=10 wis=10 init=20"


@pytest.fixture
def against(environment):
    return lambda foe, *more: Fight.new(environment, "5e", ANA, f"add {foe} init=5", "start", *more)


def points(fight, name):
    return fight[name].sheet["hp"]


def left(fight, name, counter):
    return next(each.now for each in fight[name].counters if each.name == counter)


@pytest.mark.parametrize(
    ("conditions", "keys", "dice"),
    [
        (["Ana prone"], "", "2d20kh1+5"),
        (["Ana prone"], "near=no", "2d20kl1+5"),
        (["Ana restrained", "Orc poisoned"], "", "d20+5"),
        (["Orc poisoned"], "edge=advantage", "d20+5"),
        (["Orc poisoned"], "edge=none", "d20+5"),
        (["Orc exhaustion level=2"], "", "d20+5"),
        (["Orc exhaustion level=3"], "", "2d20kl1+5"),
    ],
)
def test_advantage(against, conditions, keys, dice):
    fight = against("Orc", *(f"condition {each}" for each in conditions))
    assert rolled(fight.do(f"attack Orc Ana {keys} rolls=2").last)[0][1] == dice


def test_the_paralyzed_fail_and_are_hit_critically(against):
    fight = against("Orc", "condition Ana paralyzed", "attack Orc Ana rolls=12,2")
    assert rolled(fight.last)[1][1] == "2d12+3"
    assert not fight.do("save Ana ability=dex dc=1").last.outcome["saved"]


def test_each_kind_is_resisted_by_itself(against):
    fight = against('"Young Green Dragon"', "set Ana resist=poison")
    assert points(fight.do("attack Young Ana weapon=bite rolls=12,11,7"), "Ana") == 30 - 15 - 3


@pytest.mark.parametrize(("words", "taken"), [("11sl", 5), ("11sl sil", 11), ("11 sl magical", 11)])
def test_qualities_get_past_a_resistance(against, words, taken):
    assert points(against("Wight", f"damage Wight {words}"), "Wight") == 45 - taken


def test_a_rider_follows_a_hit_and_its_save_is_made_again(against):
    fight = against("Ghoul", "attack Ghoul Ana weapon=claws rolls=15,2,3")
    assert fight.conditions("Ana") == ["paralyzed"]
    assert fight.do("next rolls=10").conditions("Ana") == []


def test_a_grapple_restrains_until_it_ends(against):
    fight = against("Crocodile", "attack Croc Ana rolls=15,2")
    assert fight.conditions("Ana") == ["grappled", "restrained"]
    assert fight.do("clear Ana grappled").conditions("Ana") == []


def test_what_is_not_applied_is_told(against):
    fight = against("Shadow", "attack Shadow Ana rolls=15,2")
    assert "Strength score is reduced" in fight.said


def test_legendary_actions_and_resistance(against):
    fight = against('"Adult Green Dragon"', "act Adult Ana with=wing rolls=4,2")
    assert (left(fight, "Adult", "legendary actions"), fight.conditions("Ana")) == (1, ["prone"])
    assert fight.do("save Adult dc=30 legendary=yes").last.outcome["saved"]
    assert left(fight, "Adult", "Legendary Resistance") == 2
    assert left(fight.do("next"), "Adult", "legendary actions") == 3


@pytest.mark.parametrize(
    "ending",
    ["damage Mage 4 rolls=9", "condition Mage stunned", "remove Mage", "cast Mage with=fly"],
)
def test_what_ends_concentration(against, ending):
    fight = against("Mage", 'cast Mage Ana with="hold person" rolls=2', "damage Mage 22 rolls=11")
    assert fight.conditions("Ana") == ["paralyzed"]
    assert fight.do(ending).conditions("Ana") == []


def test_a_higher_slot(against):
    fight = against("Mage", "cast Mage Ana with=fireball slot=5 rolls=21,20")
    assert (rolled(fight.last)[0][1], points(fight, "Ana")) == ("10d6", 20)
    assert (left(fight, "Mage", "slot 3"), left(fight, "Mage", "slot 5")) == (3, 0)


@pytest.mark.parametrize(
    ("saves", "state"), [((10, 10, 10), "stable"), ((1, 9), "dead"), ((9, 20), "prone")]
)
def test_death_saves(against, saves, state):
    fight = against("Orc", "damage Ana 30")
    for each in saves:
        fight.do("next", f"next rolls={each}")
    assert fight.conditions("Ana")[-1] == state


def test_damage_and_healing_at_zero(against):
    fight = against("Orc", "damage Ana 30", "damage Ana 1 critical", "heal Ana 3")
    assert fight.conditions("Ana") == ["prone"]
    assert fight.do("damage Ana 3", "damage Ana 1", "damage Ana 1").conditions("Ana")[-1] == "dying"
    assert fight.do("undo", "undo", "damage Ana 30").conditions("Ana") == ["dead"]
    assert points(fight.do("heal Ana 5"), "Ana") == 0


@pytest.mark.parametrize(("kind", "after"), [("slashing", 10), ("fire", 0)])
def test_a_troll_rises_unless_it_was_burnt(against, kind, after):
    fight = against("Troll", f"damage Troll 99 {kind}", "next")
    assert (points(fight, "Troll"), fight["Troll"].has("dead")) == (after, not after)


@pytest.mark.parametrize(("words", "after"), [("rolls==27", 1), ("rolls==26", 0), ("radiant", 0)])
def test_undead_fortitude(against, words, after):
    assert points(against("Zombie", f"damage Zombie 22 {words}"), "Zombie") == after


def test_a_lair_loses_ties_and_is_no_creature(against):
    fight = against("Orc", "lair Orc")
    assert fight.order == ["Ana", "Lair of Orc", "Orc"]
    with pytest.raises(Refused, match="no creature"):
        fight.do("damage Lair 3")
    assert fight.resume()["Lair"].marker


def test_difficulty_and_xp(against):
    fight = against("Ogre x2", "add Bo side=party level=5")
    assert fight.session.game.bestiary.difficulty(fight.encounter) == {"xp": 900, "rating": "low"}
    assert "900 XP, or 450 each" in fight.do("damage foes 99", "remove o1", "end").said


def test_a_long_rest(against):
    fight = against("Orc", "damage Ana 9", "condition Ana exhaustion", "rest long")
    assert (points(fight, "Ana"), fight.conditions("Ana")) == (30, [])


def test_looking_up(against):
    assert "8d6 fire" in against("Troll").do("lookup fireball").said


def test_each_shot_of_a_multiattack_spends_an_arrow(against):
    fight = against("Scout", "counter Scout arrows 20 for=longbow")
    fight.do('multiattack Scout Ana routine="2 Longbow" rolls=2,2')
    assert left(fight, "Scout", "arrows") == 18


def test_a_spell_that_everyone_saves_against_is_not_held(against):
    assert against("Mage", 'cast Mage Ana with="hold person" rolls=20').conditions("Mage") == []


def test_a_spell_for_oneself_shows_in_the_armour_class_and_is_no_habit(against):
    fight = against("Mage", 'cast Mage Mage with="mage armor"')
    assert fight.session.game.sheets.as_it_counts(fight["Mage"], "ac") == 15
    assert fight["Mage"].last_stack is None


def test_a_blank_sheet_points_to_the_stat_blocks_of_that_name(against):
    assert "Vampire Spawn" in against("Orc", "add vampire").said


def test_the_players_never_read_the_name_of_a_foes_trait(environment):
    fight = Fight.new(environment, "5e", "add Ann side=party init=9", "add Troll init=5")
    fight.do("add Zombie init=1", "start", "damage Troll 4", "next")
    assert "Regeneration: Troll heals 4 (84/84)." in fight.last.text
    fight.do("damage Troll 4 fire", "damage Zombie 22", "next", "next", "next")
    for_the_gm, for_players = (
        export.export(fight.encounter, fight.session.log, "csv", players).casefold()
        for players in (False, True)
    )
    for words in ("regeneration", "does not regenerate", "undead fortitude"):
        assert words in for_the_gm and words not in for_players
    assert "troll heals." in for_players


def test_the_vampire_itself_is_found_before_its_spawn(environment):
    library = Fight.new(environment, "5e").session.library
    assert library.search("vamp")[0].name == "Vampire, Vampire Form"


TWO_CUTS = 'set Orc actions.Hook.text="+4 to hit. Hit: 1d6 + 2 slashing plus 1d4 slashing."'


def test_two_parts_of_one_kind_are_halved_together(against):
    fight = against("Orc", TWO_CUTS, "set Ana resist=slashing")
    assert points(fight.do("attack Orc Ana weapon=hook rolls=15,1,3"), "Ana") == 27


@pytest.mark.parametrize(("guards", "taken"), [("", 10), ("immune=bludgeoning", 6)])
def test_a_save_halves_the_sum_of_several_kinds(against, guards, taken):
    fight = against("Mage", f"set Ana level=6 {guards}")
    assert points(fight.do('cast Mage Ana with="ice storm" rolls=7,13,20'), "Ana") == 30 - taken


@pytest.mark.parametrize(
    ("line", "taken"),
    [
        ("cast Ana Arch with=fireball dc=30 rolls=21,1", 10),
        ('cast Ana Arch with="fire bolt" bonus=9 rolls=15,9', 4),
        ('cast Ana Arch with="magic missile" rolls=2', 4),
        ("damage Arch 9 fire spell", 4),
        ("save Arch dc=30 damage=9 kind=fire", 9),
    ],
)
def test_an_archmage_resists_spells_alone(against, line, taken):
    assert points(against("Archmage", line), "Arch") == 99 - taken


@pytest.mark.parametrize(("magic", "taken"), [("no", 5), ("yes", 10)])
def test_stoneskin_resists_a_fall_but_a_weapon_resistance_does_not(against, magic, taken):
    fight = against("Wight", "condition Ana stone-skinned")
    fight.do(f"save Ana,Wight dc=30 damage=10 kind=bludgeoning magic={magic}")
    assert (points(fight, "Ana"), points(fight, "Wight")) == (30 - taken, 35)


@pytest.mark.parametrize(("rolls", "attacks"), [("2", 1), ("15,2", 2)])
def test_a_gricks_beak_follows_only_a_hit(against, rolls, attacks):
    made = against("Grick", f"multiattack Grick Ana rolls={rolls}").last
    assert (made.outcome["attacks"], made.chance) == (attacks, 0.5)


@pytest.mark.parametrize(("targets", "attacks"), [("Ana", 1), ("Ana,Bo", 2), ("Ana at2=Bo", 2)])
def test_a_tyrannosaurus_needs_two_targets(against, targets, attacks):
    fight = against('"Tyrannosaurus Rex"', "add Bo side=party hp=9 ac=9")
    assert fight.do(f"multiattack Tyr {targets} hit:=no").last.outcome["attacks"] == attacks


def test_shield_ends_as_its_casters_turn_starts(against):
    fight = against("Mage", "cast Mage with=shield")
    assert (fight.conditions("Mage"), fight.do("next").conditions("Mage")) == (["shielded"], [])


def test_a_spell_under_way_keeps_the_slot_that_it_was_cast_with(against):
    line = 'cast Druid Ana with="flaming sphere"'
    fight = against("Druid", "set Ana hp=999")
    casts = (f"{line} slot=4", line, f"{line} slot=3", line)
    dice = [rolled(fight.do(each).last)[0][1] for each in casts]
    assert dice == ["4d6", "4d6", "3d6", "3d6"]


def test_an_innate_casters_cantrips_grow_with_its_challenge(against):
    text = "Its innate spellcasting ability is Charisma (spell save DC 14). At will: fire bolt"
    fight = against("Orc cr=5", f'set Orc traits.Spellcasting.text="{text}"')
    assert rolled(fight.do('cast Orc Ana with="fire bolt" rolls=15').last)[1][1] == "2d10"


@pytest.mark.parametrize(
    ("lines", "down"),
    [
        (["add Troll side=ogres", "multiattack Troll Zombie"], 0.61778),
        (["add Guard", "damage z 21", "condition z exhaustion level=3", "attack Guard z"], 0.40031),
    ],
)
def test_the_odds_have_undead_fortitude_as_it_is_played(against, lines, down):
    assert against("Zombie", *lines).counted().last.forecasts[0].down == pytest.approx(
        down, abs=1e-5
    )


def test_each_word_of_a_type_finds_the_monster(play):
    assert "Imp" in [entry.name for entry in play("5e").session.library.search_by_tags("devil")]


def test_traits_count_in_any_letter_case(environment):
    (environment.home / "library").mkdir(parents=True)
    (environment.home / "library" / "mine.toml").write_text(
        '[[creature]]\nname = "Eel"\nac = 9\nattacks = "Bite +3 1d4"\ntraits = [\n'
        '{ name = "Pack Tactics", text = "The eel has Advantage on an attack roll in a shoal." },\n'
        '{ name = "MAGIC RESISTANCE", text = "Spells slide off it." }]'
    )
    fight = Fight.new(environment, "5e", "add Eel x2")
    assert "Pack Tactics" in [line.label for line in lines_in_the_builder(fight, "attack e1 e2")]
    assert fight.do("save e1 dc=11 magic=yes").last.chance == 0.75
