"""The panel, with its real processes."""

import asyncio

import pytest

from tests.support import Fight, gm_screen_for, on_screen
from tracker.tui.app import TrackerApp
from tracker.tui.modes import who_wins
from tracker.views.for_players import players

LINES = ("add Ana side=party level=3", "add Bo side=party level=3 hp=20", "add Orc x2", "add Wolf")


@pytest.fixture(autouse=True)
def _few_fights(monkeypatch):
    monkeypatch.setattr(who_wins, "FIGHTS", 50)
    monkeypatch.setattr("tracker.simulation.workers.cores", lambda: 2)
    monkeypatch.setattr(who_wins, "NICENESS", 0)  # Other tests use the cores.


async def until_done(pilot):
    workers = pilot.app.stage.state.mode._workers
    async with asyncio.timeout(120):
        while not workers.is_done:
            await pilot.pause(0.02)
    await pilot.pause()
    return workers


async def test_figures_come_and_another_orc_is_tried_and_made_so(environment):
    fight = Fight.new(environment, "5e", *LINES)
    saved, dice, seen = fight.path.read_bytes(), environment.random.getstate(), seen_by(fight)
    async with on_screen(fight) as screen:
        await screen.type("=")
        workers = await until_done(screen.pilot)
        for words in ("50 fights", "~Ana", "falls", "250 XP: low", "Wolf: Pack Tactics."):
            assert words in screen.text
        before = workers.report().tally.wins["party"]
        await screen.type("++x")
        assert "x does nothing here" in screen.text
        await until_done(screen.pilot)
        assert (
            "2 → 4" in screen.text and "450 XP: moderate" in screen.text and " was " in screen.text
        )
        assert workers.report().tally.wins["party"] < before
        assert (fight.path.read_bytes(), environment.random.getstate()) == (saved, dice)
        assert seen_by(fight) == seen
        await screen.type("<enter>")
        assert "Who wins" not in screen.text and "Orc 4" in screen.text
        await screen.type("u")
        assert len(fight.order) == 5
    assert [each.wait(30) != 0 for each in workers._processes] == [True, True]


def seen_by(fight):
    return players.view(fight.encounter, fight.session.game, fight.session.log).for_the_page()


async def test_another_rule_no_foes_at_all_and_escape(environment):
    fight = Fight.new(
        environment, "generic", "add Ana side=party hp=9 ac=12", "add Goblin", "start"
    )
    async with on_screen(fight, (80, 24)) as screen:
        await screen.type("=t")
        await until_done(screen.pilot)
        assert (
            "weakest targets" in screen.text and "Ana: has nothing to attack with." in screen.text
        )
        await screen.type("-")
        await until_done(screen.pilot)
        assert "A fight takes two sides: add a foe" in screen.text
        await screen.type("-")
        assert "Goblin: there is none left" in screen.text
        await screen.type("<escape>")
        assert fight.order.count("Goblin") == 1 and "Who wins" not in screen.text


async def test_one_side_alone_is_refused(environment):
    async with on_screen(Fight.new(environment, "generic", "add Goblin")) as screen:
        await screen.type("=")
        assert "takes two sides" in screen.text


async def test_a_process_that_dies_is_told_of(environment):
    async with on_screen(Fight.new(environment, "5e", *LINES)) as screen:
        await screen.type("=")
        screen.app.stage.state.mode._workers._processes[0].kill()
        await until_done(screen.pilot)
        assert "One of its processes has stopped" in screen.text


@pytest.mark.exhaustive
def test_the_picture(environment, snap_compare):
    async def play(pilot):
        await pilot.press("=")
        await until_done(pilot)
        await pilot.press("+")
        await until_done(pilot)

    stage = gm_screen_for(environment, Fight.new(environment, "5e", *LINES).session)
    assert snap_compare(TrackerApp(stage), terminal_size=(80, 24), run_before=play)
