"""Waves, cues, markers, and a name for a copy."""

import pytest

from tests.support import Fight
from tracker import games
from tracker.errors import Refused
from tracker.views.exports import export
from tracker.views.for_players import players


@pytest.fixture
def fight(environment):
    return Fight.new(environment, "generic", "add Ana side=party hp=9 init=10", "add Rat init=5")


def seen(fight):
    return str(players.view(fight.encounter, fight.session.game, fight.session.log))


def test_a_wave_has_no_turn_and_is_not_seen_until_its_round(fight):
    fight.do("add Ghoul x2 hp=5", "wave 2", "start", "damage foes 1", "next")
    assert fight.turn == (1, "Rat") and "Ghoul" not in seen(fight)
    assert fight["g1"].sheet["hp"] == 5
    fight.resume().do("next rolls=20,1")
    assert fight.order == ["Ghoul 1", "Ana", "Rat", "Ghoul 2"]
    assert fight.turn == (2, "Ghoul 1") and "Ghoul 1 and Ghoul 2 arrive." in seen(fight)
    assert "Ghoul" not in seen(fight.do("undo"))


@pytest.mark.parametrize("line", ["wave 0 Ghoul", "hide Ghoul"])
def test_a_wave_can_come_early(fight, line):
    ghoul = fight.do("add Ghoul", "wave 4", "start", line)["Ghoul"]
    assert (ghoul.arrives, ghoul.hidden, ghoul.initiative is None) == (0, False, False)


@pytest.mark.parametrize("rules", games.names())
def test_in_every_game_a_wave_comes_and_gets_its_turn(environment, rules):
    fight = Fight.demo(environment, rules).do("add Latecomer side=wolves", "wave 3")
    turns = []
    while fight.encounter.round < 4:
        turns.append(fight.do("next").turn)
    assert [number for number, name in turns if name == "Latecomer"][:1] == [3]


def test_a_cue_comes_once_and_stands_on_the_sheet(fight):
    fight.do("cue 2 The roof falls in", "cue 3 Unused", "cue 3 off", "start", "next", "next")
    assert "The roof falls in" in fight.said and "roof" not in seen(fight)
    assert [each.text for each in fight.encounter.standing_reminders] == ["The roof falls in"]
    assert "roof" not in fight.do("back", "next").said
    assert "Unused" not in fight.do("next", "next").said


def test_a_marker_has_a_turn_but_is_no_creature(fight):
    fight.do("marker Rising tide 10", "start", "next", "damage all 1")
    assert fight.turn == (1, "Rising tide") and fight["Rising"].sheet == {}
    assert "tide" not in fight.do("end").said


def test_a_copy_gets_its_own_name_as_it_is_added(fight):
    fight.do("add Goblin name=Snik", "add Goblin x2 name=Grik,Mug ac=3")
    assert fight.order[2:] == ["Snik", "Grik", "Mug"]
    assert fight["Snik"].sheet["attacks"] == fight["Mug"].sheet["attacks"]
    assert fight["Mug"].sheet["ac"] == 3


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("wave 1 Rat", "next round to come is 2"),
        ("wave 2 Ana", "is acting"),
        ("wave 0 Rat", "will not arrive later"),
        ("cue 1 Late", "next round to come is 2"),
        ("cue 5 off", "has no cue"),
        ("marker Tide", "needs its initiative"),
    ],
)
def test_refusals(fight, line, message):
    with pytest.raises(Refused, match=message):
        fight.do("start", line)


@pytest.mark.parametrize("players", [False, True])
def test_an_account_tells_of_a_wave_when_it_arrives_and_not_before(fight, players):
    fight.do("add Ghoul x2 hp=5", "wave 2", "add Bat", "wave 3", "undo", "start", *["next"] * 3)
    account = export.export(fight.encounter, fight.session.log, "md", players)
    before, after = account.partition("## Round 1")[2].split("## Round 2")
    assert "Ghoul" not in before and "Bat" in account.partition("##")[0]
    assert "Ghoul 1 and Ghoul 2 arrive." in after


def test_no_condition_hurts_a_marker_which_would_stop_every_turn(environment):
    with pytest.raises(Refused, match="Tide is no creature"):
        Fight.new(environment, "generic", "marker Tide 10", "condition Tide burning hurts=1")


@pytest.mark.parametrize("off", ["off", "Off", "OFF"])
def test_off_is_understood_in_any_case(environment, off):
    fight = Fight.new(environment, "generic", "add Ana", "counter Ana arrows 20", "place Ana 1,1")
    fight.do(f"counter Ana arrows {off}", f"place Ana {off}")
    assert fight["Ana"].position is None and not fight["Ana"].counters
