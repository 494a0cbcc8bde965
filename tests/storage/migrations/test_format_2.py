"""Real saves of format 2. They must open, undo, and be played again in every later release."""

from pathlib import Path

import pytest
import tomli
from attrs import evolve, fields, has

from tests.storage.samples import as_far_as, assert_nothing_is_dropped, write
from tests.support import Fight
from tracker.commands.declaration import DECLARED, Runs
from tracker.engine.turns import turns
from tracker.session.session import Session
from tracker.storage.codec import to_plain
from tracker.storage.saved_keys import NEVER_SAVED, SAVED_KEYS

SAVES = sorted((Path(__file__).parent / "format-2").glob("*.toml"))
each_save = pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)


def opened(environment, path):
    copy = write(environment.saves / path.name, path.read_bytes())
    return Fight(environment, Session.open(environment, copy))


@each_save
def test_nothing_is_dropped(environment, path):
    session, raw = opened(environment, path).session, tomli.loads(path.read_text("utf-8"))
    assert raw["format"] == 2
    names = {who.id: who.name for who in session.encounter.combatants}
    for entry, read in zip(raw["log"], session.log, strict=True):
        assert_nothing_is_dropped(entry, read, names)
    state = {key: raw[key] for key in raw.keys() - {"format", "party", "log", "end"}}
    assert as_far_as(state, to_plain(session.encounter)) == state


@each_save
def test_it_is_undone_to_its_start_and_redone(environment, path):
    fight = opened(environment, path)
    before, standing = fight.encounter, sum(not entry.undone for entry in fight.session.log)
    assert fight.do(*["undo"] * standing).order == []
    assert fight.do(*["redo"] * standing).encounter == before


def apart_from_the_map(encounter):
    """That release let a move end between two squares, and kept no blast with a fuse."""
    placed = [who for who in encounter.combatants if encounter.rules == "generic"]
    fuses = tuple(evolve(fuse, radius=0) for fuse in encounter.fuses)
    return evolve(encounter.put(*(evolve(who, position=None) for who in placed)), fuses=fuses)


@each_save
def test_every_request_plays_again_to_the_same_end(environment, path):
    """Each save begins with `title`. Another title makes every later state differ."""
    fight = opened(environment, path)
    before = fight.encounter
    after = fight.do("amend 1 title Another").encounter
    for who in after.combatants:  # That release kept no note of what `back` had left.
        tallies = {name: n for name, n in who.tallies.items() if not name.startswith(turns.LEFT)}
        after = after.put(evolve(who, tallies=tallies))
    assert apart_from_the_map(after) == apart_from_the_map(evolve(before, title="Another"))


def test_the_saves_hold_a_request_of_most_commands():
    logs = (tomli.loads(path.read_text("utf-8"))["log"] for path in SAVES)
    held = {entry["request"]["command"] for log in logs for entry in log if "request" in entry}
    assert len(held) >= 30 and all(DECLARED[name].runs is Runs.LOGGED for name in held)


@pytest.mark.parametrize("record", SAVED_KEYS, ids=lambda record: record.__name__)
def test_every_field_has_a_saved_key(record):
    names = [field.name for field in fields(record)] if has(record) else record._fields
    assert sorted(names) == sorted([*SAVED_KEYS[record].values(), *NEVER_SAVED.get(record, ())])
