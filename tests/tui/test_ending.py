"""The end of a fight shows what the game does next."""

import pytest

from tests.support import Fight, on_screen

NEXT = {
    "age-of-magic": ([], ["First aid", "Shock", "Healing", "Tomas in 4 weeks"]),
    "rhand": (["damage Derek 3 rolls=99"], ["Healing", "Derek in ~3 weeks"]),
    "d6": (["damage Kessa 5"], ["Medpac", "Kessa, wounded"]),
    "irongaard": ([], ["Stars", "Brannoc: ", "★★★★"]),
    "utaemia": (["damage Aldric 7"], ["Healing", "Aldric"]),
    "5e": (["damage Troll 500 fire"], ["Experience", "XP"]),
    "generic": (["damage Mara 5"], ["Rest", "Mara (19/24)"]),
}


@pytest.mark.parametrize("rules", NEXT)
async def test_each_game_says_what_is_due(environment, rules):
    lines, words = NEXT[rules]
    async with on_screen(Fight.demo(environment, rules).do(*lines), (80, 24)) as screen:
        await screen.type("E")
        page = screen.text.partition("What comes next")[2].partition("Party")[0]
        assert [each for each in words if each not in page] == [], page


async def test_each_step_is_on_a_digit_and_goes_once_it_is_done(environment):
    fight = Fight.demo(environment, "age-of-magic").do("set Tomas wp=9 combat=9")
    async with on_screen(fight) as screen:
        await screen.type("E1<tab>")
        assert "First aid" not in screen.text and "2 Shock" in screen.text
        await screen.type("2<enter><enter>")
        assert "gets no worse" in screen.text and "3 Healing" in screen.text
        await screen.type("3<enter>")
    assert "wounds" not in fight["Tomas"].sheet


async def test_a_party_that_is_unhurt_has_nothing_due(environment):
    async with on_screen(Fight.demo(environment)) as screen:
        await screen.type("E")
        assert "Party" in screen.text and "What comes next" not in screen.text


async def test_a_medpac_after_the_fight_pays_for_no_action_of_the_last_round(environment):
    fight = Fight.demo(environment, "d6").do("set Kessa,Orrin first_aid=3D", "damage Kessa 5")
    fight.do("shot Kessa t1 range=10 rolls=6", "shot Orrin t1 range=10 rolls=6")
    async with on_screen(fight) as screen:
        await screen.type("E1<tab>")
    assert (fight.last.actor_name, fight.last.rolls[0].dice) == ("Orrin", "3D")


async def test_a_blow_that_goes_wide_is_no_hit(environment):
    fight = Fight.demo(environment, "irongaard").do("aim Brannoc g1 rolls=80,1")
    async with on_screen(fight) as screen:
        await screen.type("E")
        assert "0 of 1" in screen.text


async def test_long_names_keep_their_numbers_and_all_sides_share_their_columns(environment):
    fight = Fight.demo(environment).do(f'add "{"Very " * 16}Long" x2 hp=9')
    async with on_screen(fight, (80, 24)) as screen:
        await screen.type("E")
        rows = [row for row in screen.text.splitlines() if "unhurt" in row]
        assert "…1 " in screen.text and "…2 " in screen.text and screen.text.count("…") == 2
        assert len(rows) == len(fight.order) and len({row.index("unhurt") for row in rows}) == 1


@pytest.mark.parametrize(("kind", "is_over"), [("slashing", False), ("fire", True)])
async def test_a_fight_is_not_called_over_while_a_troll_will_rise(environment, kind, is_over):
    lines = ("add Bo side=party hp=9 init=20", "add Troll init=5", "start")
    fight = Fight.new(environment, "5e", *lines, f"damage Troll 84 {kind}")
    async with on_screen(fight) as screen:
        assert ("Nobody is left" in screen.text) is is_over
