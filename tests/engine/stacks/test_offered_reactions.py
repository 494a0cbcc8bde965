"""Reactions between a roll and its consequence: a pack's, and the five games' defences."""

import pytest

from tests.storage.samples import write
from tests.support import Fight, odds_in_the_builder, request_of
from tracker.errors import Refused
from tracker.model.request import Asking, Pace

PACK = """
extends = "generic"
sheet.guard = {}
sheet.grit = {}
counters.reaction = { max = 1, for = ["reaction"], reset = "turn" }
reactions.Parry = { defence = "guard" }
reactions.Roll = { times = 0.5, needs = "grit", condition = "prone" }
"""


@pytest.fixture
def duel(environment):
    write(environment.packs.folder / "house.toml", PACK)
    orc = 'add Orc hp=9 init=9 attacks="Axe +0 1d8"'
    return lambda more: Fight.new(environment, "house", orc, f"add Ana hp=20 ac=10 {more}")


def offered(fight, rolls):
    request = request_of(fight.session, f"attack Orc Ana rolls={rolls}")
    request = request.with_asking(Asking(totals=True))
    stop = fight.session.rehearse(request, Pace.ROLL_THE_REST).pending
    return [option.value for option in stop.options[1:]] if stop else []


@pytest.mark.parametrize(("roll", "names"), [(9, []), (10, ["Parry"]), (12, ["Parry"]), (13, [])])
def test_only_one_that_would_turn_the_hit_is_offered(duel, roll, names):
    assert offered(duel("guard=3"), roll) == names


@pytest.mark.parametrize("line", ["spend Ana reaction", "condition Ana stunned", "set Ana guard="])
def test_one_that_cannot_be_taken_is_not(duel, line):
    assert offered(duel("guard=3").do(line), 10) == []


def test_on_a_line_nobody_reacts_unless_it_says_so(duel):
    fight = duel("guard=3").do("attack Orc Ana rolls=10,4")
    assert fight["Ana"].sheet["hp"] == 16
    assert "was not used" in fight.do("attack Orc Ana react=parry rolls=13,4").said
    assert not fight.do("attack Orc Ana react=parry rolls=12").last.outcome["hit"]
    assert "no reaction left" in fight.do("attack Orc Ana react=parry rolls=12,4").said
    with pytest.raises(Refused, match="Parry"):
        fight.do("attack Orc Ana react=pary")


def test_one_against_the_damage_has_its_own_effect(duel):
    fight = duel("grit=1")
    assert (offered(fight, "15,7"), offered(duel("grit=0"), "15,7")) == (["Roll"], [])
    fight.do("attack Orc Ana react=roll rolls=15,7")
    assert (fight["Ana"].sheet["hp"], fight.conditions("Ana")) == (17, ["prone"])


@pytest.mark.parametrize(("key", "hits"), [("", 0.55), ("react=parry", 0.4)])
def test_the_odds_count_one_that_is_declared(duel, key, hits):
    (ana,) = odds_in_the_builder(duel("guard=3").session, f"attack Orc Ana {key}").forecasts
    assert ana.unharmed == pytest.approx(1 - hits)


def test_a_correction_may_add_one(duel):
    fight = duel("guard=3").do("attack Orc Ana rolls=10,4")
    fight.do(f"amend {fight.last.id} attack Orc Ana react=parry")
    assert fight["Ana"].sheet["hp"] == 20


@pytest.mark.parametrize(
    ("rules", "line", "name", "own_key"),
    [
        ("age-of-magic", "melee Bosun Mara skill=9 combat=5", "side", "reaction=side-step"),
        ("rhand", "melee Raider Derek", "dodge", "defence=dodge"),
        ("d6", "shot t1 Kessa range=10", "dodge", "dodges=yes"),
        ("irongaard", "aim Quarry Brannoc rolls=70", "block", "defend_with=Block"),
        ("percentile", "attack c1 Edith rolls=10", "dodge", "dodges=yes"),
    ],
)
def test_a_games_own_defence_is_taken_in_the_same_way(environment, rules, line, name, own_key):
    fight, texts = Fight.demo(environment, rules), []
    for key in (f"react={name}", own_key, ""):
        environment.random.seed(1)
        texts.append(fight.do(f"{line} {key}").last.text)
        fight.do("undo")
    assert texts[0] == texts[1] != texts[2]
