"""The log in a save: short, readable, and read back as it was written."""

import tomllib
from contextlib import suppress
from datetime import datetime
from random import Random

import pytest
from attrs import evolve

from tests.commands.random_play import random_line
from tests.storage.samples import write
from tests.support import Fight, ready_made
from tracker import games
from tracker.errors import Refused
from tracker.model.log import Entry
from tracker.model.steps import LoggedRoll, StackLine, Step, Verdict
from tracker.model.wording import Belonging, Piece, Purpose, Sentence
from tracker.storage.saves import entry_layout, savefile
from tracker.storage.saves.saved_log import SavedLog
from tracker.views import results
from tracker.views.exports.export import export
from tracker.views.for_players import players

THROW = "throw Ana Thug range=8 speed=slow rolls=12,12"


@pytest.fixture
def fight(environment):
    ana = 'add Ana side=party init=14 throwing=9 co=2 st=1 items="knife, aerodynamic, 3, +1"'
    lines = (ana, "add Thug st=1 init=3", "scene visibility=poor", "start")
    return Fight.new(environment, "age-of-magic", *lines)


def last_in_the_file(fight):
    """With the empty line before it."""
    data = fight.path.read_bytes()
    return data[data.rindex(b"\n[[log]]\n") : data.rindex(b"\n[end]")]


def read_back(entry):
    return SavedLog(entry_layout.to_bytes(entry))[0]


def test_a_throw_is_short_and_says_its_sentence_once(fight):
    written = last_in_the_file(fight.do(THROW))
    assert written.count(b"\n") <= 25 and len(written) <= 1725
    assert written.count(b"throws the knife") == 1 and b"wind" not in written


def test_a_throw_reads_in_names_and_words(fight):
    (entry,) = tomllib.loads(last_in_the_file(fight.do(THROW)).decode())["log"]
    assert (entry["who"], entry["at"], entry["with"]) == ("Ana", ["Thug"], "knife")
    assert entry["time"] == datetime(2026, 1, 1, 20, 0)
    difficulty, throw, resistance, damage = entry["steps"]
    assert difficulty == {
        "name": "Difficulty",
        "total": 10,
        "lines": {
            "range": [4, "8 m, medium"],
            "size": [1, "1m", "target"],
            "speed": [1, "slow"],
            "visibility": [4, "poor", "scene"],
        },
    }
    assert (throw["shown"], throw["total"], throw["lines"]["Throwing"]) == (12, 18, 9)
    assert resistance == {"name": "Resistance", "who": "Thug", "total": 1, "lines": {"ST": 1}}
    assert (damage["total"], damage["against"], damage["outcome"]) == (14, 1, "critical wound")


@pytest.mark.parametrize("rules", games.names())
def test_passing_the_turn_adds_at_most_eight_lines_also_into_a_new_round(environment, rules):
    fight = Fight.demo(environment, rules)
    while fight.encounter.round < 3:
        assert last_in_the_file(fight.do("next")).count(b"\n") <= 8


@pytest.mark.sweep
@pytest.mark.parametrize("rules", games.names())
def test_any_play_is_plain_toml_and_is_read_back_the_same(environment, rules):
    session, random = ready_made(environment, rules), Random(rules)
    for _ in range(120):
        with suppress(Refused):
            session.run_line(random_line(random, session))
    written = b"".join(savefile.Writer().parts(session.encounter, session.log))
    assert len(tomllib.loads(written.decode())["log"]) == len(session.log) > 40
    for data in (written, written.replace(b"log_checksum = ", b"log_checksum= ")):
        assert list(savefile.loads(data, environment.saves)[1]) == list(session.log)


@pytest.mark.parametrize("text", ["", "~4", "a #2", "x = 1\n[end]", '"\\', "龍 |:~?@#=", "\x7f"])
def test_any_words_are_read_back_the_same(text):
    lines = [StackLine(text, value, "roll", text, text) for value in (1, "~1", text, 1)]
    lines += [StackLine("a", -2, "other", stand_in=True), StackLine("a", 0.5, overridden=True)]
    rolls = (LoggedRoll(text, "d6", 3, 3, faces=text), LoggedRoll("more", "d4", 1, 1))
    pieces = (Piece(f"{text}.", f"{text}!"), Piece("x", Belonging(1, text, text)), Piece("", 7))
    entry = Entry(
        round=1,
        time=text,
        kind=text,
        sentences=(Sentence(pieces, Purpose.TWIST, (2,), (text,)), Sentence.for_the_gm("More.")),
        steps=(
            Step(text, text, text, rolls, 4, lines=tuple(lines)),
            Step(text, rolls=rolls, total=3),
        ),
        verdict=Verdict(text),
        outcome={"total": 3, "target": 2},
    )
    assert read_back(entry) == entry
    assert read_back(evolve(entry, other_versions=(entry,))).other_versions == (entry,)


@pytest.mark.parametrize("new", ["Ana hurls the knife", "Ana THROWS the knife"])
def test_the_players_get_nothing_of_a_text_that_was_edited(fight, new):
    fight.do(THROW).session.close()
    write(fight.path, fight.path.read_text("utf-8").replace("Ana throws the knife", new))
    assert fight.resume().last.text.startswith(f"{new} at Thug: 18 against 10.")
    story = players.view(fight.encounter, fight.session.game, fight.session.log).story
    assert story[-1] == "Round 1."
    assert "wounds" not in fight.do("undo")["Thug"].sheet


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("total = 18, against", 'total = "x", against', r"log\[5\].steps\['Throw'\].*a number"),
        ("speed = [1, ", "speed = [1, 2, 3, ", r"steps\['Difficulty'\].lines"),
        ('with = "knife"', 'wiht = "knife"', "unknown key 'wiht': did you mean 'with'"),
        ("marks = {targets", "marks = 3\nx = {targets", r"log\[5\].marks: expected a table"),
    ],
)
def test_a_slip_in_an_entry_is_named(fight, old, new, message):
    fight.do(THROW).session.close()
    write(fight.path, fight.path.read_text("utf-8").replace(old, new))
    with pytest.raises(Refused, match=message):
        fight.resume()


def test_undo_and_redo_look_at_few_entries_however_many_are_undone(environment, monkeypatch):
    session = ready_made(environment, "generic")
    for _ in range(200):
        session.run_line("note x")
    looks, look = [], SavedLog.__getitem__
    monkeypatch.setattr(SavedLog, "__getitem__", lambda *x: looks.append(1) or look(*x))
    for line in ["undo"] * 200 + ["redo"] * 200:
        session.run_line(line)
    assert len(looks) <= 6 * 400 and not session.log[-1].undone


@pytest.mark.parametrize(("old", "new"), [('at = ["Thug"]\n', ""), ("CO = 2", 'CO = "two"')])
def test_an_entry_that_was_edited_within_the_format_is_still_shown(fight, old, new):
    text = fight.do(THROW).path.read_text("utf-8")
    fight.session.close()
    assert old in text
    write(fight.path, text.replace(old, new))
    entry = fight.resume().last
    assert "Ana" in export(fight.encounter, fight.session.log, "md", False).splitlines()[-1]
    shown = [results.line_in_brief(line, with_detail=False) for line in entry.stack]
    assert ("CO two" if new else "CO +2") in shown
