"""What is read from a part of each entry equals what is read from all of it."""

import os
from contextlib import suppress
from random import Random

import pytest
from attrs import evolve, fields

from tests.commands.random_play import random_line
from tracker import games
from tracker.commands.handlers.next_fight import as_prepared
from tracker.errors import Refused
from tracker.model.log import Entry
from tracker.session import demos
from tracker.session.session import Session
from tracker.storage.saves.saved_log import SavedLog
from tracker.storage.saves.skimming import skimmed
from tracker.views import EXPORT_FORMATS, fight
from tracker.views.exports import export

SEEDS = range(int(os.environ.get("TRACKER_FUZZ", 1)))


def played(environment, rules, seed):
    random = Random(seed)
    environment.random.seed(seed)
    session = Session.new(environment, "Fen", rules)
    for name in list(demos.demo(environment, rules).library.items)[:3]:
        session.run_line(f'add "{name}"')
    for _ in range(90):
        mending = ("undo", "undo", "redo", f"erase {len(session.log) - 1}", "end")
        with suppress(Refused):
            line = random_line(random, session) if random.random() < 0.9 else random.choice(mending)
            session.run_line(line)
    return session


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("rules", games.names())
def test_skimming_changes_no_result(environment, rules, seed):
    session = played(environment, rules, seed)
    encounter, log, whole = session.encounter, session.log, list(session.log)
    for form in EXPORT_FORMATS:
        for players in (False, True):
            expected = export.export(encounter, whole, form, players)
            assert export.export(encounter, log, form, players) == expected
    summaries = (list(fight.closing_summary(encounter, session.game, x)) for x in (log, whole))
    assert next(summaries) == next(summaries)
    assert skimmed(log, [each.name for each in fields(Entry)]) == whole
    quickly = as_prepared(encounter, log)
    log.edited = True  # Then every entry is taken back, one by one.
    assert quickly == as_prepared(encounter, log)


def test_a_key_of_a_table_is_not_taken_for_the_entrys_own(environment):
    session = Session.new(environment, "Fen", "generic")
    session.run_line("note [log.outcome] undone = true")
    entry = session.log[0]
    assert "text" in entry.request.arguments
    session.log.append(
        evolve(entry, id=2, text="later", other_versions=(evolve(entry, undone=True),))
    )
    first, second = skimmed(session.log, ["text"])
    assert (first.text, first.happened, first.request) == (entry.text, True, None)
    assert (second.text, second.happened) == ("later", True)


def test_entries_that_share_a_text_keep_their_other_fields():
    entries = [
        Entry(id=number, round=number // 400, time="", kind="note", text=f"Rain {number % 3}.")
        for number in range(1, 1200)
    ]
    log = SavedLog()
    for entry in entries:
        log.append(entry)
    assert skimmed(log, ["id", "round", "kind", "text"]) == entries


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        (b"round = true", r"log\[2\]\.round: expected a whole number"),
        (b"round = 2\n [[log]]", "not laid out as the tracker writes it"),
    ],
)
def test_a_log_that_the_tracker_did_not_write_is_refused_with_the_cause(second, cause):
    log = SavedLog(b"\n[[log]]\nround = 1\n\n[[log]]\n%s\n" % second)
    with pytest.raises(Refused, match=cause):
        skimmed(log, ["round"])
