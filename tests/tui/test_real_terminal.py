"""The installed app in a pty."""

import sys

import pytest

from tests.support import Fight

pytest.importorskip("pty")
pytest.importorskip("fcntl")
from bench import kills
from bench.bursts.base import notes_shown
from bench.terminal import Terminal


def run(fight, size=(120, 36)):
    fight.session.close()
    return Terminal([sys.executable, "-m", "tracker", str(fight.path)], {}, size)


def run_after(code, fight):
    """The tracker, once this line of Python has changed it."""
    fight.session.close()
    program = f"import sys, tracker.cli; {code}; sys.exit(tracker.cli.main())"
    return Terminal([sys.executable, "-c", program, str(fight.path)], {})


def test_keys_written_all_at_once_before_the_screen_is_up(environment):
    fight = Fight.demo(environment)
    with run(fight) as terminal:
        terminal.send("d13\x7f2\rnq")
        assert terminal.wait() == 0
    assert (fight.resume()["Mara"].sheet["hp"], fight.turn) == (12, (1, "Goblin 1"))


def test_escape_is_not_lost_to_the_key_after_it(environment):
    fight = Fight.demo(environment)
    with run(fight) as terminal:
        terminal.until("Initiative")
        terminal.send("d5\x1bnd5\x1b\rd5\x1b\x1bd1\r\x1bU\x1br\x1bq")
        assert terminal.wait() == 0
    assert [who.sheet["hp"] for who in fight.resume().encounter.combatants[:2]] == [24, 6]


def test_a_screen_left_alone_outlives_its_timers(environment):
    fight = Fight.demo(environment)
    hurried = "import tracker.tui.gm_screen as s; s.GmScreen.tick_every = 0.02"
    with run_after(hurried, fight) as terminal:
        terminal.until("Initiative")
        terminal.settle(1)
        terminal.send("d3\rq")
        assert terminal.wait() == 0
    assert fight.resume()["Mara"].sheet["hp"] == 21


def test_the_mouse_and_a_resize(environment):
    with run(Fight.demo(environment)) as terminal:
        terminal.until("Initiative")
        terminal.send("\x1b[<0;12;7M\x1b[<0;12;7m")
        terminal.until("─ Tomas, selected ─")
        terminal.resize((80, 24))
        terminal.until(f"╭─ Tomas, selected {'─' * 12} party ─╮")


@pytest.mark.parametrize(
    ("way", "bursts"),
    [
        ("kill", ["turns", "builder", "again"]),
        pytest.param("term", ["turns", "amend", "keep"], marks=pytest.mark.exhaustive),
        pytest.param("hang-up", ["turns", "builder", "end"], marks=pytest.mark.exhaustive),
    ],
)
def test_ending_it_in_a_burst_loses_nothing_that_was_shown(tmp_path, way, bursts):
    tally = kills.run(tmp_path, way, times=3, seed=1, bursts=bursts)
    assert tally.losses == []
    assert tally.checked["notes shown"] >= 3


def test_the_kill_check_sees_a_logged_note_and_not_one_being_typed(environment):
    with run(Fight.demo(environment)) as terminal:
        terminal.until("Initiative")
        terminal.send("Nmark7.\rNmark8.")
        terminal.until("note ▸ mark8.")
        kills.wait_for_a_note(terminal)  # The log may be drawn a frame after the prompt.
        assert notes_shown(kills.drawn_by(terminal)) == {7}


def test_an_unexpected_error_leaves_the_terminal_sane_and_names_its_report(environment):
    fight = Fight.demo(environment)
    broken = "import tracker.session.session as s; del s.Session.undo"
    with run_after(broken, fight) as terminal:
        terminal.send("d3\ru")
        assert terminal.wait() == 1
        after = terminal.output.decode().rpartition("\x1b[?1049l")[2]  # The normal screen again.
    (report,) = (environment.home / "reports").iterdir()
    assert str(report) in after and "Traceback" not in after
    assert "AttributeError" in report.read_text()
    assert fight.resume()["Mara"].sheet["hp"] == 21
