import pytest

from tracker.errors import Refused
from tracker.simulation.what_if import WhatIf

PARTY = "add Ana side=party level=3 init=20"


def tried(fight, *changes):
    what_if = WhatIf(fight.session.scope)
    for place, by in changes:
        what_if.change(place, by)
    return what_if


def test_foes_are_listed_by_kind_and_wave_with_those_that_stand(play):
    fight = play("5e", PARTY, "add Orc x3", "add Ogre", 'wave 2 "Orc 3"', "damage o1 99")
    listed = [(each.name, each.standing) for each in tried(fight).kinds]
    assert listed == [("Orc", 1), ("Orc, round 2", 1), ("Ogre", 1)]


def test_trying_changes_nothing_and_uses_none_of_the_dice(play):
    fight = play("irongaard", "add Ana side=party init=9", 'add "Gate guard" x2 init=1', "start")
    fight.do("next", "next")
    before = fight.encounter, fight.environment.random.getstate()
    assert tried(fight, (0, -1), (0, -1)).encounter.round == 2
    assert (fight.encounter, fight.environment.random.getstate()) == before


def test_what_is_made_so_is_what_was_tried_in_one_entry(play):
    fight = play("5e", PARTY, "add Orc x2 init=5", "add Ogre x2 init=3", "apart 30", "start")
    before, what_if = fight.encounter, tried(fight, (0, 1), (0, 1), (1, -1))
    fight.session.submit(what_if.request)
    assert fight.encounter == what_if.encounter
    assert fight.order == ["Ana", "Orc 1", "Orc 2", "Orc 3", "Orc 4", "Ogre 1"]
    assert len({who.position for who in fight.encounter.combatants}) == 6
    assert fight.do("undo").encounter == before


def test_a_copy_is_unhurt_and_keeps_the_sheet_and_the_secrets(play):
    lines = ('add "Young Red Dragon" ac=25 shown_as=Lizard', "damage young 50", "hide young")
    fight = play("5e", PARTY, *lines, "condition young prone", 'spend young "Fire Breath"')
    fight.session.submit(tried(fight, (0, 1)).request)
    copy = fight["Young Red Dragon 2"]
    assert (copy.sheet["hp"], copy.sheet["ac"], copy.conditions) == (178, 25, ())
    assert (copy.hidden, copy.shown_as, copy.counters[0].now) == (True, "Lizard", 1)


def test_the_one_taken_away_is_the_least_hurt_and_there_is_a_last(play):
    fight = play("5e", PARTY, "add Orc x3", "damage o3 5", "damage o1 99")
    assert [who.name for who in tried(fight, (0, -1)).encounter.combatants[1:]] == [
        "Orc 1",
        "Orc 3",
    ]
    with pytest.raises(Refused, match="Orc: there is none left"):
        tried(fight, *[(0, -1)] * 3)
    assert tried(fight, (0, -1), (0, 1)).request is None
