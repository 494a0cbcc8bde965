"""A half-finished action is on disk, and Esc can be taken back."""

import pytest

from tests.support import Fight, on_screen
from tracker.storage.saves import copies


@pytest.fixture
def fight(environment):
    return Fight.demo(environment)


async def leave(fight, typed):
    async with on_screen(fight) as screen:
        await screen.type(typed)
    return fight.resume()


async def test_the_fight_opens_at_that_step_with_its_typed_dice(fight, faces):
    async with on_screen(await leave(fight, "rc2-1 mud<enter><enter>15<enter>2")) as screen:
        assert "left unfinished" in screen.text and "19 against 15" in screen.text
        await screen.type("<enter>")
    assert [roll.shown for roll in fight.last.rolls] == [15, 2]
    async with on_screen(fight.resume()) as screen:
        assert "unfinished" not in screen.text and "Mara's turn. Press" in screen.text


async def test_backspace_still_goes_back_after_a_restart(fight, faces):
    async with on_screen(await leave(fight, "rc2<enter>15<enter>")) as screen:
        await screen.type("<backspace><backspace><backspace><enter>3<enter>")
    assert (fight.last.outcome["target"], fight.last.outcome["total"]) == (13, 8)


async def test_the_trackers_own_roll_stays_as_it_fell(fight):
    fight.do("set g1 ac=1")
    async with on_screen(fight) as screen:
        await screen.type("r<enter><enter>")
        verdict = next(row for row in screen.text.split("\n") if "against 1" in row)
    async with on_screen(fight.resume()) as screen:
        assert verdict in screen.text


async def test_the_end_of_a_round_and_a_correction_are_resumed_too(environment, faces):
    fight = Fight.demo(environment, "age-of-magic").do(*["next"] * 4)
    async with on_screen(await leave(fight, "n12<enter>")) as screen:
        await screen.type("2<enter>")
    assert (fight["Mara"].initiative, fight.encounter.round) == (13, 2)
    fight = Fight.demo(environment).do("attack Mara g1 rolls=2")
    async with on_screen(await leave(fight, "o=<enter>")) as screen:
        await screen.type("3<enter><enter>")
    assert (fight.last.kind, fight["g1"].sheet["hp"]) == ("amend", 1)


async def test_undo_takes_escape_back_also_after_a_restart(fight, faces):
    async with on_screen(
        await leave(fight, "r<enter>15<enter><escape>u<backspace>16<enter><escape>")
    ) as screen:
        assert "u brings it back" in screen.text
        await screen.type("u1<enter>")
    assert [roll.shown for roll in fight.last.rolls] == [16, 1]


@pytest.mark.parametrize("typed", ["r<escape>u", "r15<enter><escape>u<escape>u", "rc2<escape>nuu"])
async def test_undo_still_reaches_the_log(fight, typed):
    fight.do("damage Mara 3")
    async with on_screen(fight) as screen:
        await screen.type(typed)
    assert fight["Mara"].sheet["hp"] == 24


async def test_it_is_only_offered_once_the_fight_has_moved_on(fight, faces):
    (await leave(fight, "r<enter>15<enter>")).do("next")
    async with on_screen(fight.resume()) as screen:
        assert "moved on since: u brings it back" in screen.text and "ROLL" not in screen.text
        await screen.type("u1<enter>")
    assert fight.last.actor_name == "Mara"


async def test_a_kill_between_the_save_and_the_clearing_does_not_play_it_twice(fight):
    journal = copies.beside(fight.path, "unfinished")
    async with on_screen(fight) as screen:
        await screen.type("r<enter>15<enter>")
        left = journal.read_bytes()
        await screen.type("5<enter>")
    journal.write_bytes(left)
    async with on_screen(fight.resume()) as screen:
        assert "unfinished" not in screen.text


@pytest.mark.parametrize(
    ("damage", "opens_at"),
    [
        (lambda data: data[:-9], "TOTAL  attack"),
        (lambda data: b"\xff[1]\n7\n" + data[:20], "Mara's turn. Press"),
        (lambda data: data.replace(b'"actor": 1', b'"actor": 99'), "cannot go on"),
        (lambda data: data.replace(b'"actor"', b'"bogus"'), "cannot go on"),
    ],
)
async def test_a_damaged_journal_never_stops_the_fight(fight, damage, opens_at):
    journal = copies.beside((await leave(fight, "r<enter>20<enter>")).path, "unfinished")
    journal.write_bytes(damage(journal.read_bytes()))
    async with on_screen(fight) as screen:
        assert opens_at in screen.text
