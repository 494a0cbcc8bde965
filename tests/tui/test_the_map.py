"""The map by keys: the whole screen, setting out, aiming, and moving into reach."""

import pytest

from tests.support import Fight, on_screen

SIZES = [(120, 36), (80, 24)]


@pytest.fixture
def chapel(environment):
    return Fight.demo(environment, "5e", on_map=True)


@pytest.mark.parametrize("size", SIZES)
async def test_m_gives_it_the_whole_screen_and_the_view_follows_a_move(chapel, size):
    async with on_screen(chapel, size) as screen:
        await screen.type("m")
        assert "Initiative" not in screen.text and "┌Tr┐" in screen.text
        await screen.type("L" * 12)
        assert "┌Tr┐" in screen.text and "An←" in screen.text and "moves 300 ft" in screen.text
        await screen.type("<escape>")
    assert chapel["Troll"].position == (0, 5)


async def test_one_key_sets_both_sides_out(environment):
    fight = Fight.new(environment, "generic", "add Ana side=party", "add Orc x2")
    async with on_screen(fight) as screen:
        await screen.type("F30<enter>")
        assert "An· · · · · O1" in screen.text
        await screen.type("mF60<enter>")
        assert fight["Orc 1"].position == (60, 0) and "Initiative" not in screen.text


@pytest.mark.parametrize("size", SIZES)
async def test_a_fireball_shows_who_is_caught_before_enter(chapel, size):
    async with on_screen(chapel.do("next"), size) as screen:
        await screen.type("0l")
        assert "Caught: 4" in screen.text and "ally" not in screen.text
        await screen.type("<up><up>")
        assert "Caught: 5" in screen.text and "ally" in screen.text
        await screen.type("9")
        assert "does nothing while aiming" in screen.text
        await screen.type("<enter>")
        assert "Troll is on Mage's own" in screen.text
        await screen.type("pTroll<enter><tab>")
        while chapel.last.using != "Fireball":
            await screen.type("<enter>")
    assert sorted(chapel.last.target_names) == ["Ana", "Bo", "Cy", "Dee"]


async def test_marked_targets_are_kept_and_esc_leaves_the_aim(chapel):
    async with on_screen(chapel.do("next")) as screen:
        await screen.type("/Bo<enter> 0l")
        assert "Fireball: Mage → Bo " in screen.text
        await screen.type("A")
        assert "Caught:" in screen.text
        await screen.type("<escape>")
        assert "Fireball: Mage → Bo " in screen.text
        await screen.type("A<enter>t1")
        assert "Fireball: Mage → Ana " in screen.text and "a point on the map" in screen.text


async def test_the_gm_gives_a_shape_to_an_area_that_has_none(environment):
    fight = Fight.demo(environment, "generic", on_map=True)
    async with on_screen(fight) as screen:
        await screen.type("Rarea<enter>d4<enter>Ac++++")
        assert "a cone of 30 ft" in screen.text and "Caught: 2" in screen.text
        await screen.type("<tab>")
    assert len(fight.last.targets) == 2 and fight.encounter.blast.area.shape == "cone"


async def test_a_grenade_is_aimed_with_its_rings(environment):
    fight = Fight.demo(environment, "d6", on_map=True)
    async with on_screen(fight) as screen:
        await screen.type("Rgrenade<enter>")
        await screen.type("A<left><left>")
        assert "▓▓ 5D to 3" in screen.text and "18 m away" in screen.text
        await screen.type("<enter><enter>25<enter><tab>")
        while fight.last.kind != "d6.grenade":
            await screen.type("<enter>")
    assert fight.last.outcome["lands"] == 18


@pytest.mark.parametrize("size", SIZES)
async def test_a_blow_from_out_of_reach_offers_the_move(chapel, size):
    async with on_screen(chapel.do("place Troll 0,30"), size) as screen:
        await screen.type("/Ana<enter>2")
        assert "> moves Troll 25 ft into reach first" in screen.text
        await screen.type(">")
        assert chapel["Troll"].position == (0, 5) and "Bite: Troll → Ana" in screen.text
        assert "reach" not in screen.text.partition("Bite: Troll")[2].replace("Troll moves", "")
        await screen.type("<escape>u")
    assert chapel["Troll"].position == (0, 30)


async def test_a_horde_is_moved_up_on_one_key(environment):
    party = ("add Ana side=party hp=99 ac=10 init=1", "add Bo side=party hp=99 ac=10 init=1")
    fight = Fight.new(environment, "5e", *party, "add Goblin x4 init=9", "apart 30", "start")
    async with on_screen(fight) as screen:
        await screen.type("*")
        assert "out of reach: Goblin" in screen.text
        await screen.type(">")
        assert "out of reach" not in screen.text
        await screen.type("<tab>")
    assert fight.last.outcome["attacks"] == 4 and "reach" not in fight.last.text


async def test_a_spell_is_aimed_at_foes_though_an_ally_is_selected(chapel):
    async with on_screen(chapel.do("next", "place z1 off")) as screen:
        await screen.type("/Troll<enter>0l")
        assert "Off the map: Zombie 1" in screen.text
        assert "Caught: 4" in screen.text and "ally" not in screen.text


async def test_a_walk_across_a_zone_asks_whether_it_goes_through(chapel):
    chapel.do('zone fire at=0,20 area="wall 30" hurts=6 when=enter')
    async with on_screen(chapel) as screen:
        await screen.type("mK<enter>")
        assert "Does Troll go through fire?" in screen.text
        await screen.type("<enter>")
    assert (chapel["Troll"].sheet["hp"], chapel["Troll"].position) == (78, (0, 30))
