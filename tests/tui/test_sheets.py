"""Reading, making and editing a sheet."""

import re

import pytest

from tests.support import Fight, on_screen
from tracker import games

SMALL = (80, 24)


def rows_of(screen, *words):
    return [screen.find(each)[1] for each in words]


async def test_the_actor_leads_with_its_weapons_and_the_target_with_its_defence(environment):
    fight = Fight.demo(environment, "rhand")
    async with on_screen(fight) as screen:
        await screen.type("jj")
        weapon, armour = (re.search(x, screen.text) for x in ("1 dagger", "Armour mail"))
        assert weapon.start() < armour.start()
        target = screen.text.partition("Raider, selected")[2]
        assert target.index("KV 17") < target.index("axe")


@pytest.mark.parametrize("rules", games.names())
async def test_no_sheet_form_or_log_shows_bare_commas(environment, rules):
    fight = Fight.demo(environment, rules)
    async with on_screen(fight) as screen:
        for keys in ("", "v", "<escape>e", "<escape>kv", "<escape>l"):
            await screen.type(keys)
            assert ", ," not in screen.text and "{'" not in screen.text


async def test_a_known_weapon_fills_in_its_row(environment):
    fight = Fight.new(environment, "d6")
    async with on_screen(fight) as screen:
        await screen.type("AKessa<enter>/weapons<enter>blaster p")
        assert re.search(r"blaster pistol +.*4D", screen.text)
        await screen.type("<enter><down>vibrobl<enter><tab>v")
        assert re.search(r"blaster pistol +4D +10/30/120", screen.text)
    assert [each["name"] for each in fight["Kessa"].sheet["weapons"]] == [
        "blaster pistol",
        "vibroblade",
    ]
    assert len(fight.session.log) == 1


async def test_a_crossbow_is_shot_and_a_sword_is_swung(environment):
    fight = Fight.new(environment, "age-of-magic", "add Orc init=1")
    async with on_screen(fight) as screen:
        await screen.type("AAna<enter>/weapons<enter>old sword<enter><down>big crossbow<tab>")
        await screen.type("i20<enter>n1")
        assert "Melee: Ana → Orc" in screen.text
        await screen.type("<escape>2")
        assert "Shoot: Ana → Orc" in screen.text


async def test_a_weapon_is_renamed_and_taken_off_and_one_undo_brings_both_back(environment):
    fight = Fight.demo(environment)
    before = fight["Mara"].sheet["attacks"]
    async with on_screen(fight) as screen:
        await screen.type("e/attacks<enter>Sabre<down><delete><tab>")
        assert fight["Mara"].sheet["attacks"] == [before[0] | {"name": "Sabre"}]
        await screen.type("u")
    assert fight["Mara"].sheet["attacks"] == before


async def test_two_weapons_cannot_share_a_name(environment):
    async with on_screen(Fight.demo(environment)) as screen:
        await screen.type("e/attacks<enter>javelin<enter>")
        assert "there is one called 'Javelin' already".casefold() in screen.text.casefold()


async def test_a_counter_is_typed_as_a_row(environment):
    fight = Fight.demo(environment)
    async with on_screen(fight) as screen:
        await screen.type("e/counters<enter>javelins<enter>2/3<enter>Javelin<enter><tab>")
    (counter,) = fight["Mara"].counters
    assert (counter.name, counter.now, counter.most) == ("javelins", 2, 3)


async def test_a_near_miss_makes_nobody_until_its_sheet_is_done(environment):
    fight = Fight.new(environment, "d6")
    async with on_screen(fight) as screen:
        await screen.type("astorm 3")
        assert "not in the library" in screen.text and "Trooper x3" in screen.text
        await screen.type("<enter>")
        assert "A new foe" in screen.text and not fight.order
        await screen.type("3D<tab>")
    assert fight.order == ["storm 1", "storm 2", "storm 3"]
    assert {who.sheet["dexterity"] for who in fight.encounter.combatants} == {"3D"}


async def test_each_copy_rolls_its_own_hit_points(environment):
    fight = Fight.new(environment)
    async with on_screen(fight) as screen:
        await screen.type("aZombie x8<enter>4d20<enter>9<tab>")
    sheets = [who.sheet for who in fight.encounter.combatants]
    assert len({each["hp"] for each in sheets}) > 1
    assert all(each["hp"] == each["max_hp"] and each["ac"] == 9 for each in sheets)


async def test_a_form_outlasts_esc_and_a_restart(environment):
    fight = Fight.new(environment)
    async with on_screen(fight, SMALL) as screen:
        await screen.type("AMara<enter><enter>24<enter>1<escape>")
        assert not fight.order and "A new character" not in screen.text
        await screen.type("u")
        assert "Name Mara" in screen.text
    async with on_screen(fight.resume(), SMALL) as screen:
        await screen.type("6<tab>")
    assert (fight["Mara"].sheet["hp"], fight["Mara"].sheet["ac"]) == (24, 16)


async def test_a_level_typed_on_the_sheet_gives_the_fights_difficulty(environment):
    fight = Fight.new(environment, "5e", "add Ogre")
    async with on_screen(fight) as screen:
        await screen.type("AWren<enter><enter>20<enter>12<enter>/level<enter>3<tab>")
        assert fight["Wren"].sheet["level"] == 3 and "450 XP" in screen.text


async def test_irongaards_body_has_the_head_above_the_arms_and_the_legs_below(environment):
    fight = Fight.demo(environment, "irongaard")
    async with on_screen(fight) as screen:
        await screen.type("v")
        head, right, torso, left, leg = rows_of(
            screen, "head", "right arm", "torso", "left arm", "left leg"
        )
        assert head < right == torso == left < leg
        await screen.type("<escape>e/head<enter>12<tab>")
    assert fight["Brannoc"].sheet["body"][0] == {"name": "head", "hp": 12, "armour": 1}


@pytest.mark.parametrize("rules", games.names())
async def test_the_guide_never_stands_beside_a_sheet_that_is_cut(environment, rules):
    fight = Fight.demo(environment, rules, on_map=True)
    async with on_screen(fight) as screen:
        for _ in fight.order:
            await screen.type("j")
            sheets = (screen.app.stage.query_one(f"#{name}") for name in ("actor", "target"))
            is_cut = any(each.display and "more" in each.pane.note for each in sheets)
            assert not (is_cut and "all the keys" in screen.text)


@pytest.mark.parametrize(
    ("typed", "added"),
    [
        *((each, 12) for each in ("goblin 12", "12 goblins", "goblins 12", "12 goblin", "12x gob")),
        ("gobblin", 1),
    ],
)
async def test_a_plural_a_slip_or_a_count_in_front_finds_the_creature(environment, typed, added):
    fight = Fight.new(environment, "5e")
    async with on_screen(fight) as screen:
        await screen.type(f"a{typed}<enter>")
    assert [who.origin.name for who in fight.encounter.combatants] == ["Goblin"] * added


async def test_a_bare_number_in_a_dice_codes_cell_is_so_many_dice(environment):
    fight = Fight.new(environment, "d6")
    async with on_screen(fight) as screen:
        await screen.type("AChewie<enter>/strength<enter>5<enter>+2<tab>")
    assert (fight["Chewie"].sheet["strength"], fight["Chewie"].sheet["armour"]) == ("5D", "2")


async def test_an_examples_whole_name_fills_its_row_and_says_whose_figures_they_are(environment):
    fight = Fight.new(environment, "irongaard")
    async with on_screen(fight) as screen:
        await screen.type("ABran<enter>/weapons<enter>maul<enter>")
        assert "not the book's. Type over any" in screen.text
        await screen.type("<down>mau<tab>")
    maul, other = fight["Bran"].sheet["weapons"]
    assert (maul["damage"], other) == ("2d8", {"name": "mau"})


async def test_irongaards_square_is_whole_on_a_small_screen(environment):
    async with on_screen(Fight.demo(environment, "irongaard"), SMALL) as screen:
        await screen.type("ra2")
        assert "head" in screen.text.partition("Aimed at the head")[2].partition("╰")[0]
        assert re.search(r"8 .*torso.* 9 .*torso.* 10 .*torso", screen.text, re.DOTALL)


async def test_armour_of_pips_alone_is_not_shown_as_if_it_were_dice(play):
    fight = play("d6", "add Trooper init=20", "add Ana side=party init=1", "start")
    async with on_screen(fight.do("damage Trooper 4")) as screen:
        assert "Armour +2" in screen.text
