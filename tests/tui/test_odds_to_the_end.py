"""The odds to the end follow a key's own frame, and never hold up the next key."""

from threading import Event

import pytest

from tests.support import Fight, on_screen, opened
from tracker.engine.odds import forecast


@pytest.fixture
def held_back(monkeypatch):
    """No counting gets anywhere until `go` is set. `counted` has the odds that got to their end."""

    class Gate:
        def __init__(self):
            self.go, self.begun, self.counted = Event(), Event(), []

        def odds_for(self, query, between_plays):
            self.begun.set()
            assert self.go.wait(60)
            self.counted.append(forecast.odds_for(query, between_plays))
            return self.counted[-1]

    gate = Gate()
    monkeypatch.setattr("tracker.tui.odds_thread.odds_for", gate.odds_for)
    yield gate
    gate.go.set()


async def test_the_chance_comes_first_and_no_stale_figure_shows(environment, held_back):
    async with on_screen(Fight.demo(environment)) as screen:
        held_back.go.set()
        await screen.type("r")
        assert "65% hits" in screen.text and "unharmed 35%" in screen.text
        rows = screen.find("t target")
        held_back.go.clear()
        screen.waits_for_odds = False
        await screen.type("c2")
        assert "55% hits" in screen.text and "unharmed …" in screen.text
        assert screen.find("t target") == rows
        held_back.go.set()
        await screen.odds()
        assert "unharmed 45%" in screen.text


async def test_the_next_key_cancels_the_work(environment, held_back):
    async with on_screen(Fight.demo(environment)) as screen:
        screen.waits_for_odds = False
        await screen.type("r")
        assert held_back.begun.wait(60)
        await screen.type("c2")
        held_back.go.set()
        await screen.odds()
        assert [odds.forecasts[0].unharmed for odds in held_back.counted] == [0.45]


async def test_an_action_is_logged_at_once_and_gets_its_odds_afterwards(environment, held_back):
    fight = Fight.demo(environment)
    async with on_screen(fight) as screen:
        screen.waits_for_odds = False
        await screen.type("r<enter>7<enter>n")
        attack = fight.session.log[-2]
        assert "Miss" in attack.text and not attack.forecasts
        held_back.go.set()
        await screen.odds()
    fight.session.close()
    assert opened(environment, fight.path).session.log[-2].forecasts[0].unharmed == 0.35


async def test_the_log_takes_the_odds_that_the_builder_showed(environment, held_back):
    fight = Fight.demo(environment)
    held_back.go.set()
    async with on_screen(fight) as screen:
        await screen.type("r")
        await screen.type("<tab>")
    assert len(held_back.counted) == 1 and fight.last.forecasts == held_back.counted[0].forecasts


async def test_odds_that_were_not_counted_say_about(environment):
    cast = ('add Ann side=party init=9 attacks="Hail +0 200d100"', "add Imp init=1 hp=10100 ac=11")
    async with on_screen(Fight.new(environment, "generic", *cast, "start"), (80, 24)) as screen:
        await screen.type("r")
        assert all(f"{fate} about " in screen.text for fate in ("unharmed", "hurt", "down"))


@pytest.mark.parametrize("size", [(120, 36), (80, 24)])
async def test_those_most_at_risk_come_first_and_none_goes_uncounted(environment, size):
    cast = [f"add Foe{letter} hp={22 - 2 * n} init=1" for n, letter in enumerate("ABCDEFGH")]
    fight = Fight.new(environment, "generic", "add Ann side=party init=9", *cast, "start")
    async with on_screen(fight, size) as screen:
        await screen.type("j " * 8 + "Rarea<enter>d4d6<enter>")
        table = screen.text[screen.text.index("Ends up") :].split("\n")
        shown = [line for line in table if "%" in line]
        assert "FoeH" in shown[0] and f"and {8 - len(shown)} more" in screen.text


async def saves_shown(environment, *cast):
    fight = Fight.new(environment, "5e", 'add "Young Red Dragon" init=20', *cast, "start")
    async with on_screen(fight) as screen:
        await screen.type("j " * 12 + "4")
        return screen.text[screen.text.index("Saves:") : screen.text.index("Ends up")]


async def test_too_many_saves_to_list_go_together_by_their_chance(environment):
    shown = await saves_shown(
        environment,
        "add Hero x9 side=party hp=90 dex=14 init=5",
        "add Page x3 side=party hp=9 dex=10 init=4",
    )
    assert "Hero 1, 2, 3, 4, 5, 6, 7, 8, 9 30%" in shown and "Page 1, 2, 3 20%" in shown


async def test_the_saves_that_are_left_out_are_counted(environment):
    cast = [
        f"add Hero{x} side=party hp=90 dex={2 * n + 6} init=5" for n, x in enumerate("ABCDEFGHIJKL")
    ]
    shown = await saves_shown(environment, *cast)
    assert f"and {12 - shown.count('%')} more" in shown
