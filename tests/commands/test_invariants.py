"""Random commands in every game. TRACKER_FUZZ=50 plays fifty times as many fights."""

import os
import re
from pathlib import Path
from random import Random

import pytest

from tests.commands.random_play import random_line
from tests.support import ready_made
from tracker import games
from tracker.errors import Refused
from tracker.model.names import split_number
from tracker.storage.saves import savefile
from tracker.views.exports import export
from tracker.views.for_players import players

SEEDS = range(int(os.environ.get("TRACKER_FUZZ", 1)))


def reloaded(session):
    data = b"".join(savefile.Writer().parts(session.encounter, session.log))
    return savefile.loads(data, Path("fight.toml"))


def play(environment, rules, seed, length):
    """Yields the session after each line that was taken, and the encounter before it."""
    random = Random(seed)
    environment.random.seed(seed)
    session = ready_made(environment, rules)
    for _ in range(length):
        before, entries = session.encounter, len(session.log)
        try:
            session.run_line(random_line(random, session))
        except Refused:
            assert (session.encounter, len(session.log)) == (before, entries)
        else:
            assert len(session.log) == entries + 1
            yield session, before


@pytest.mark.sweep
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("rules", games.names())
def test_every_command_survives_a_save_and_can_be_undone(environment, rules, seed):
    history = []
    for session, before in play(environment, rules, seed, 70):
        after, last = session.encounter, session.log[-1]
        history.append(before)
        encounter, session.log = reloaded(session)
        assert (encounter, session.log[-1]) == (after, last)
        session.undo()
        assert session.encounter == before
        session.redo()
        assert session.encounter == after
    assert len(history) > 30
    for before in reversed(history):
        session.undo()
        assert session.encounter == before
    for _ in history:
        session.redo()
    assert session.encounter == after


@pytest.mark.sweep
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("rules", games.names())
def test_the_hidden_leave_no_trace_for_the_players(environment, rules, seed):
    checked = 0
    for session, _ in play(environment, rules, seed, 60):
        encounter = session.encounter
        if not any(who.name.startswith("Xyzzy") for who in encounter.combatants):
            session.run_line("add Xyzzy hidden=yes")
        everyone = session.encounter.combatants
        # The only copy in view goes without its number, and so by the name of a hidden first one.
        in_view = {split_number(who.name)[0] for who in everyone if not who.hidden}
        hidden = [who.name for who in everyone if who.hidden and who.name not in in_view]
        seen = str(players.view(session.encounter, session.game, session.log))
        seen += export.export(session.encounter, session.log, "csv", players=True)
        for name in (each for each in hidden if f"shaped as {each}" not in seen):
            assert not re.search(rf"(?<!\w){re.escape(name)}(?!\w| [0-9])", seen), name
            checked += 1
    assert checked
