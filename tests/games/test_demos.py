"""The demos that are shipped. Every other test plays a fight from `tests/fights`."""

import pytest

from tests.simulation.fights import simulated, tally_of
from tests.support import Fight, on_screen
from tracker import games
from tracker.commands import action_requests
from tracker.engine.game import intent
from tracker.engine.game.intent import Pointing
from tracker.model.request import Pace
from tracker.session import demos

FIGHTS = 200


@pytest.mark.parametrize("rules", games.names())
async def test_r_and_tab_log_an_action_with_no_warning_or_question(environment, rules):
    fight = Fight(environment, demos.demo(environment, rules))
    entries = len(fight.session.log)
    async with on_screen(fight) as screen:
        await screen.type("r")
        lines = screen.app.stage.state.mode.resolution().lines
        assert "%" in screen.text and [x for x in lines if x.kind == "warning"] == []
        await screen.type("<tab>")
        assert len(fight.session.log) == entries + 1
        assert fight.last.verdict.word.upper() in screen.text
    assert 0.4 <= fight.last.chance <= 0.9


@pytest.mark.parametrize("rules", games.names())
def test_everyone_is_on_the_map_with_an_action_against_a_foe(shared_environment, rules):
    session = demos.demo(shared_environment, rules)
    for who in session.encounter.creatures:
        usual = intent.usual(session.game, session.encounter, Pointing(who))
        assert who.position and [who.allied(each) for each in usual.targets] == [False]
        request = action_requests.request_of(session.scope, usual)
        assert session.rehearse(request, Pace.STEP_BY_STEP).actor == who


@pytest.mark.exhaustive
@pytest.mark.parametrize("rules", games.names())
def test_no_demo_is_lopsided_or_long(environment, rules):
    """They are made to be won 55 to 80 times in 100. The bounds leave room for the dice."""
    simulation = simulated(Fight(environment, demos.demo(environment, rules)))
    tally = tally_of(simulation, FIGHTS)
    assert 0.5 <= tally.wins["party"] / FIGHTS <= 0.85
    assert tally.length().value < 7.5 and not simulation.stoppages
