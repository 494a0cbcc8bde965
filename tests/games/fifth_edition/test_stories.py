"""Three fights on the screen, with the players' dice typed."""

import re

import pytest

from tests.support import Fight, on_screen

PARTY = {"Ana": 19, "Bo": 18, "Cy": 17, "Dee": 16}


@pytest.fixture
def fight(environment):
    party = (f"add {x} side=party level=5 hp=60 ac=15 init={n}" for x, n in PARTY.items())
    return Fight.new(environment, "5e", *party)


def told(*totals):
    return "".join(f"{each}<enter>" for each in totals)


def foes_are_down(fight):
    foes = [who for who in fight.encounter.creatures if not who.in_party]
    return foes and all(map(fight.session.game.score.down, foes))


async def test_goblins_with_a_boss(fight):
    async with on_screen(fight) as screen:
        await screen.type("aGoblin x3 init=5<enter>agoblin chief init=22<enter>")
        assert "350 XP: low" in screen.text
        await screen.type("nr<tab>")
        assert fight.last.outcome["attacks"] == 2
        await screen.type("nr<enter>" + told(19, "24 slashing"))
        await screen.type(("nr<enter>" + told(17, 9)) * 3 + "E")
        assert foes_are_down(fight) and "350 XP, or 87 each" in screen.text


async def test_a_dragon_with_its_lair(fight):
    async with on_screen(fight) as screen:
        await screen.type('a"Adult Green Dragon" init=22<enter>nRlair<enter>')
        assert "6 Poison Breath ●" in screen.text and "Wing Attack" in screen.text
        await screen.type("jj j j ")
        before = screen.pressed
        await screen.type("6<enter>")
        assert screen.pressed - before == 2
        await screen.type(told(40, 12, 18, 23))
        assert [fight[x].sheet["hp"] for x in PARTY] == [20, 40, 40, 60]
        await screen.type("nrn15c")
        await screen.type("prone<enter><enter>" + told(3))
        assert fight.conditions("Ana") == ["prone"]
        await screen.type("nr<enter>" + told(21, "100 slashing"))
        assert "» Adult Green Dragon" in screen.text and "0y Tail Attack" in screen.text
        await screen.type("0y<enter>" + told(15, 16))
        assert "dying" in screen.text
        await screen.type("nr<enter>" + told(21, "107 slashing"))
    assert foes_are_down(fight)


async def test_a_mage_with_zombies_and_a_troll(fight):
    fight.do("add Troll init=25", "add Mage init=24", "add Zombie x2 init=2", "start")
    async with on_screen(fight) as screen:
        await screen.type("r<tab>")
        assert fight.last.outcome["attacks"] == 3
        await screen.type("nL")
        assert "Melee or Ranged Weapon Attack" in screen.text
        await screen.type("<escape>0n<enter>")
        assert fight.conditions("Mage") == ["concentrating", "invisible"]
        await screen.type("n/mage<enter>r<enter>" + told(19, "40 piercing"))
        assert fight.conditions("Mage") == []
        await screen.type("n/troll<enter> /z1<enter> /z2<enter> Rcast<enter>w/fireb<enter>")
        await screen.type(told(15) + "<enter>" + told(44, 2, 2, 2, 1, 1))
        await screen.type("n/troll<enter>r<enter>" + told(19, "40 fire"))
    assert foes_are_down(fight)


async def test_a_stray_enter_does_not_block_the_digits(fight):
    fight.do("add Orc init=2", "start")
    async with on_screen(fight) as screen:
        await screen.type("<enter>00")
        assert "Cast: Ana → Orc" in screen.text


async def test_a_player_casts_any_spell_while_a_legendary_foe_is_in_the_fight(environment):
    fight = Fight.new(
        environment, "5e", "add Ann side=party hp=9 init=9", "add Lich init=1", "start"
    )
    async with on_screen(fight) as screen:
        await screen.type("0")
        assert "0 Any spell" in screen.text and "Paralyzing Touch" in screen.text
        await screen.type("0hold person<enter>")
        assert "Ann → Lich" in screen.text and "Hold Person" in screen.text


@pytest.mark.parametrize("words", ["nat 20", "25 crit"])
async def test_words_in_a_told_total_stop_it_and_say_how_to_give_a_natural_20(environment, words):
    fight = Fight.new(environment, "5e", "add Ann side=party", "add Ogre")
    async with on_screen(fight) as screen:
        await screen.type(f"r<enter>{words}<enter>")
        assert "with ! after it for a natural 20" in screen.text
        assert "TOTAL  Ann's attack" in screen.text


async def test_the_summary_counts_each_attack_of_a_multiattack(environment):
    fight = Fight.new(environment, "5e", "add Ann side=party hp=99 ac=15", "add Troll")
    fight.do("multiattack Troll Ann rolls=15,1,2,16,2")
    async with on_screen(fight) as screen:
        await screen.type("E")
        assert re.search(r"Troll +unhurt, 84/84 +2 of 3", screen.text)
