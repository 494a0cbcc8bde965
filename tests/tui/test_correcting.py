"""Correcting the past from the log, by keystrokes."""

import pytest

from tests.support import Fight, on_screen


@pytest.fixture
def fight(environment):
    return Fight.new(
        environment,
        "generic",
        'add Mara side=party hp=24 ac=16 init=18 attacks="Sword +5 1d8+3"',
        "add Orc hp=20 ac=13 init=9",
        "start",
    )


@pytest.mark.parametrize("size", [(120, 36), (80, 24)])
async def test_an_entry_is_reopened_as_its_line_and_shown_before_it_commits(fight, size):
    fight.do("damage Orc 5", "next", "damage Orc 3").resume()
    async with on_screen(fight, size) as screen:
        await screen.type("lkke")
        assert "entry 4 ▸ damage Orc 5" in screen.text
        await screen.type("<backspace>9<enter>")
        assert "What will differ" in screen.text and "12 → 8" in screen.text
        assert fight["Orc"].sheet["hp"] == 12
        await screen.type("<enter>")
        assert fight["Orc"].sheet["hp"] == 8
        await screen.type("l")
        assert "corrected" in screen.text
        await screen.type("<escape>u")
    assert fight["Orc"].sheet["hp"] == 12


async def test_escape_leaves_everything_as_it_was(fight):
    before = fight.do("damage Orc 5", "next").encounter
    async with on_screen(fight) as screen:
        await screen.type("lkx")
        assert "is erased" in screen.text
        await screen.type("<escape>")
        assert "nothing has changed" in screen.text
    assert (fight.encounter, len(fight.session.log)) == (before, 5)


async def test_an_attack_is_reopened_in_the_builder_with_its_dice(faces, fight):
    fight.do("attack Mara Orc rolls=7", "next", "damage Orc 1")
    async with on_screen(fight) as screen:
        await screen.type("lkke+2 bless<enter>4<enter><enter><enter>")
    attack = fight.session.log[3]
    assert [roll.shown for roll in attack.rolls] == [7, 4] and fight["Orc"].sheet["hp"] == 12


async def test_a_sheet_that_is_not_as_the_list_has_it_says_so(fight):
    fight.do("attack Mara Orc rolls=7", "damage Orc 4")
    async with on_screen(fight) as screen:
        assert "at that moment" not in screen.text
        await screen.type("lke")
        assert "Orc, at that moment" in screen.text and "20/20" in screen.text


async def test_a_roll_that_a_later_entry_now_needs_is_asked_for(fight):
    fight.do("set Orc ac=18", "attack Mara Orc rolls=10")
    async with on_screen(fight) as screen:
        await screen.type("lkx")
        assert "Entry 5 now needs this" in screen.text
        await screen.type("4<enter>")
        assert "20 → 13" in screen.text
        await screen.type("<enter>")
    assert fight["Orc"].sheet["hp"] == 13


async def test_an_entry_that_could_no_longer_stand_is_named(fight):
    fight.do("damage Orc 5")
    async with on_screen(fight) as screen:
        await screen.type("lkkx")
        assert "entry 4" in screen.text and "could no longer stand" in screen.text
    assert fight.order == ["Mara", "Orc"]


async def test_amend_at_the_prompt_is_shown_first_too(fight):
    fight.do("damage Orc 5")
    async with on_screen(fight) as screen:
        await screen.type(":amend 4 damage Mara 5<enter>")
        assert "What will differ" in screen.text
        await screen.type("<enter>")
    assert (fight["Mara"].sheet["hp"], fight["Orc"].sheet["hp"]) == (19, 20)


async def test_tab_rolls_all_that_a_later_entry_lacks(fight):
    fight.do("undo", "add Rat x3 hp=2", "initiative 9 8 7 6 5", "start")
    async with on_screen(fight) as screen:
        await screen.type("lkx")
        assert "now needs this" in screen.text
        await screen.type("<tab>")
        assert "What will differ" in screen.text


async def test_an_entry_that_is_left_as_it_was_is_not_corrected(fight):
    fight.do("attack Mara Orc rolls=7", "damage Orc 1d4")
    async with on_screen(fight) as screen:
        for typed in ("le<enter>", "ke<enter>"):
            await screen.type(typed)
            assert "nothing has changed" in screen.text
    assert len(fight.session.log) == 5
