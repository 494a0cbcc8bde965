"""The one writer: its subscribers, its events, and requests that have gone stale."""

import pytest

from tests.support import Fight, request_of
from tracker.engine.run.events import Fell, Harmed, RoundEnded, TurnEnded, TurnStarted
from tracker.errors import Refused
from tracker.model.request import Pace
from tracker.session.session import Session

ANN, ORC = 1, 2


@pytest.fixture
def fight(environment):
    ann = 'add Ann side=party hp=9 init=20 attacks="Axe +5 1d6"'
    return Fight.new(environment, "generic", ann, "add Orc hp=9 ac=10 init=10")


def events_of(fight, *script):
    events = []
    fight.session.subscribe(lambda update: events.extend(update.events))
    fight.do(*script)
    return list(events)


def test_subscribers_hear_of_each_change_once_it_is_on_disk(fight, environment):
    heard = []

    def listen(update):
        on_disk = Session.read(environment, fight.path).encounter
        heard.append((update.entry.kind, update.after.by_id[ORC].sheet["hp"]))
        assert on_disk == update.after != update.before

    fight.session.subscribe(listen)
    fight.do("damage Orc 2", "undo", "redo", "erase 3")
    with pytest.raises(Refused):
        fight.do("damage Nobody 2")
    assert heard == [("damage", 7), ("damage", 9), ("damage", 7), ("erase", 9)]


def test_a_round_fires_its_events_in_order(fight):
    assert events_of(fight, "start", "next", "next") == [
        *(TurnStarted(ANN), TurnEnded(ANN), TurnStarted(ORC), TurnEnded(ORC)),
        *(RoundEnded(1), TurnStarted(ANN)),
    ]


def test_going_back_and_on_again_fires_nothing_twice(fight):
    fight.do("start", "next", "next")
    assert events_of(fight, "back", "back", "next", "next") == []


def test_a_delayed_turn_starts_once_and_ends_once(fight):
    events = events_of(fight, "start", "delay", "resume Ann", "next", "next", "next")
    round_one = events[: events.index(RoundEnded(1))]
    assert [round_one.count(event(ANN)) for event in (TurnStarted, TurnEnded)] == [1, 1]


def test_harm_is_a_value_and_a_fall_is_told_once(fight):
    harmed, fell = events_of(fight, "attack Ann Orc rolls=20,12")
    assert isinstance(harmed, Harmed) and (harmed.who, fell) == (ORC, Fell(ORC))
    assert (harmed.harm.amount, harmed.harm.source, harmed.harm.critical) == (12, ANN, True)
    assert Fell(ORC) not in events_of(fight, "damage Orc 1")


def test_a_stale_request_stands_only_while_its_sums_do(fight):
    session = fight.session
    request = session.stamped(request_of(session, "attack Ann Orc rolls=6,2"))
    fight.do("set Orc ac=15")
    with pytest.raises(Refused, match="the fight has changed"):
        session.submit(request)
    fight.do("undo", "damage Orc 1")
    session.submit(request)
    assert fight["Orc"].sheet["hp"] == 6


def test_a_stale_next_does_not_pass_a_second_turn(fight):
    request = fight.do("start").session.stamped(fight.session.read_line("next"))
    fight.do("next")
    with pytest.raises(Refused, match="the fight has changed"):
        fight.session.submit(request)


@pytest.mark.parametrize(("between", "left"), [((), 6), (("damage Orc 2",), 4)])
def test_a_finished_run_counts_only_while_the_fight_is_as_it_was(fight, monkeypatch, between, left):
    session = fight.session
    request = request_of(session, "attack Ann Orc rolls=15,3")
    rehearsed = session.rehearse(request, Pace.UNATTENDED)
    fight.do(*between)
    runs, rehearse = [], session.rehearse
    monkeypatch.setattr(session, "rehearse", lambda *given: runs.append(1) or rehearse(*given))
    session.submit(request, rehearsed=rehearsed)
    assert (fight["Orc"].sheet["hp"], len(runs)) == (left, len(between))
