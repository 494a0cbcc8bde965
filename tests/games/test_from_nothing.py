"""Each of the five games, from an empty fight to its end, with no typed line."""

import sys

import pytest

from tests.games.from_nothing import STORIES
from tests.support import Fight, keys, on_screen

AS_A_TERMINAL_SENDS = {"enter": "\r", "tab": "\t", "down": "\x1b[B"}


def check(fight):
    encounter, score = fight.encounter, fight.session.game.score
    foes = [who for who in encounter.combatants if not who.in_party]
    assert encounter.over and len(foes) == 3 and all(map(score.down, foes))
    gear = fight.session.game.pack.gear
    assert [len(who.sheet[gear]) for who in encounter.party] == [2, 2]
    attacks = [entry for entry in fight.session.log if "hit" in entry.outcome]
    ours = {who.id for who in encounter.party}
    assert len({entry.using for entry in attacks if entry.actor in ours}) >= 2
    assert any(entry.actor not in ours for entry in attacks)
    assert all(roll.typed for entry in attacks for roll in entry.rolls)


@pytest.mark.sweep
@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
@pytest.mark.parametrize("rules", STORIES)
async def test_two_characters_against_three_foes(environment, rules, size):
    fight = Fight.new(environment, rules)
    async with on_screen(fight, size) as screen:
        screen.waits_for_odds = False
        for typed, words in STORIES[rules]:
            assert ":" not in typed and "=" not in typed
            await screen.type(typed)
            assert "✗" not in screen.text and words in screen.text, f"{typed}\n{screen.text}"
    check(fight)


@pytest.mark.exhaustive
@pytest.mark.parametrize("rules", STORIES)
def test_the_same_in_a_real_terminal(environment, rules):
    pytest.importorskip("pty")
    pytest.importorskip("fcntl")
    from bench.terminal import Terminal

    fight = Fight.new(environment, rules)
    fight.session.close()
    command = [sys.executable, "-m", "tracker", "--seed", "1", str(fight.path)]
    with Terminal(command, {}, (120, 36)) as terminal:
        terminal.until("Initiative")
        for typed, words in STORIES[rules]:
            terminal.send("".join(AS_A_TERMINAL_SENDS.get(key, key) for key in keys(typed)))
            terminal.until(words)
        terminal.until("What comes next")
        terminal.send("\x1b")
        terminal.until("╭─ Initiative")
        terminal.send("q")
        assert terminal.wait() == 0
    check(fight.resume())
