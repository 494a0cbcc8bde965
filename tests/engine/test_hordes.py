"""Several who act in one entry, and the words that stand for several."""

import pytest

from tests.engine.odds.random_actions import played
from tests.support import Fight, odds_in_the_builder
from tracker.errors import Refused
from tracker.model import names
from tracker.views import fight as views
from tracker.views.exports import export

PARTY = ("add Ana side=party hp=30 ac=15 init=5", "add Bo side=party hp=30 ac=15 init=4")


@pytest.fixture
def raid(play):
    return lambda *lines: play("5e", *PARTY, "add Goblin x4 init=10", "start", *lines)


def aims(fight):
    return [(each.name[-1], each.at) for each in fight.last.verdict.attempts]


def have_acted(fight):
    return [who.name for who in fight.encounter.combatants if views.has_acted(fight.encounter, who)]


@pytest.mark.parametrize(
    ("word", "meant"),
    [
        ("wolves", ["Wolf 1", "Wolf 2", "Wolf 3"]),
        ("dire wolves", ["Dire Wolf"]),
        ("w2-3", ["Wolf 2", "Wolf 3"]),
        ("wolf 2-9", ["Wolf 2", "Wolf 3"]),
    ],
)
def test_words_for_several(play, word, meant):
    fight = play("5e", "add Wolf x3", 'add "Dire Wolf"')
    assert [who.name for who in names.find_many(fight.encounter, word)] == meant


def test_a_run_that_could_be_of_two_kinds_is_refused(play):
    with pytest.raises(Refused, match=r"Goblin or Ghoul|Ghoul or Goblin"):
        play("5e", "add Goblin x2", "add Ghoul x2", "damage g1-2 3")


def test_they_take_the_targets_in_turn_or_as_shared_out(raid):
    in_turn = [("1", "Ana"), ("2", "Bo"), ("3", "Ana"), ("4", "Bo")]
    assert aims(raid("attack goblins Ana,Bo")) == in_turn
    shared = [("1", "Ana"), ("2", "Bo"), ("3", "Bo"), ("4", "Bo")]
    assert aims(raid("attack goblins Ana,Bo share=1,3")) == shared
    with pytest.raises(Refused, match="share out all 4"):
        raid("attack goblins Ana,Bo share=1,2")


def test_each_has_its_own_stack_and_dice_and_it_is_one_undo(raid):
    fight = raid("condition g2 dazed -2", "condition g3 unconscious")
    before = fight.encounter
    fight.do("attack goblins Ana rolls=11,1,11,11,3")
    assert [each.success for each in fight.last.verdict.attempts] == [True, False, True]
    assert fight["Ana"].sheet["hp"] == 30 - 3 - 5
    assert fight.do("undo").encounter == before


def test_those_whose_target_has_fallen_hold_back_and_keep_their_turns(raid):
    fight = raid("damage Ana 29", "attack goblins Ana,Bo rolls=15,1,2,2")
    assert have_acted(fight) == ["Goblin 1", "Goblin 2", "Goblin 4"]
    assert fight.do("next").turn == (1, "Goblin 3")


def test_next_passes_over_those_who_have_acted_and_each_turn_starts_and_ends_once(raid):
    fight = raid("condition g2 burning hurts=1", "condition g3 bleeding hurts=2 when=end")
    fight.do("attack goblins Ana,Bo rolls=2,2,2,2")
    assert [fight[name].sheet["hp"] for name in ("g2", "g3")] == [6, 7]
    assert (fight.do("next").turn, have_acted(fight)) == ((1, "Ana"), [])
    assert [fight[name].sheet["hp"] for name in ("g2", "g3")] == [6, 5]
    assert fight.do("next", "next", "next").turn == (2, "Goblin 2")


def test_one_that_falls_as_its_turn_starts_makes_no_attack(raid):
    fight = raid("condition g2 burning hurts=7", "attack goblins Ana rolls=2,2,2")
    assert [number for number, _ in aims(fight)] == ["1", "3", "4"]


def test_one_that_acts_alone_has_no_mark(raid):
    assert have_acted(raid("attack g1 Ana")) == []
    assert have_acted(raid("group goblins", "attack g1 Ana")) == ["Goblin 1"]


def test_a_correction_keeps_the_dice_of_each(raid):
    fight = raid("set Ana ac=15")
    mistake = fight.last.id
    fight.do("attack goblins Ana rolls=11,1,12,2,2,13,3", f"amend {mistake} set Ana ac=16")
    assert fight["Ana"].sheet["hp"] == 30 - 4 - 5


def test_the_odds_count_every_attack(raid):
    odds = odds_in_the_builder(raid().session, "attack goblins Ana,Bo share=3,1")
    unharmed = {each.who: each.unharmed for each in odds.forecasts}
    assert unharmed == pytest.approx({"Ana": 0.5**3, "Bo": 0.5})


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("rules", "line"),
    [
        ("age-of-magic", "throw lookouts Mara,Tomas range=3"),
        ("rhand", "melee spearmen Derek,Ysolde"),
        ("d6", "shot t1-3 Kessa,Orrin range=10 react=dodge"),
        ("irongaard", 'aim "gate guards" Brannoc,Sefa'),
        ("utaemia", 'attack "road reavers" Aldric'),
        ("percentile", "attack cultists Edith react=dodge"),
    ],
)
def test_the_odds_are_how_it_comes_out_in_the_other_games(environment, rules, line):
    session = Fight.demo(environment, rules).session
    fates, forecasts = played(session, line, 100), odds_in_the_builder(session, line).forecasts
    assert forecasts
    for each in forecasts:
        assert fates[each.who]["unharmed"] / 100 == pytest.approx(each.unharmed, abs=0.17)


def test_a_declared_reaction_is_only_for_those_who_have_it(raid):
    fight = raid("set Ana reactions=Shield", "attack goblins Ana,Bo react=shield rolls=11,11,1,2,2")
    assert (fight.conditions("Ana"), fight.conditions("Bo")) == (["shielded"], [])


@pytest.mark.parametrize("for_players", [False, True])
def test_the_story_sums_it_up(raid, for_players):
    fight = raid("attack goblins Ana,Bo rolls=11,1,2,11,2,2")
    story = export.export(fight.encounter, fight.session.log, "md", for_players)
    assert "Four Goblins attack Ana and Bo, and hit twice: Ana takes 7 damage." in story


def test_the_players_cannot_count_one_who_is_hidden(raid):
    fight = raid("hide g4", "attack goblins Ana,Bo rolls=11,1,2,11,2,2")
    story = export.export(fight.encounter, fight.session.log, "md", players=True)
    assert "Goblin 3 attacks Ana" in story and "Four" not in story and "Goblin 4" not in story


def test_a_correction_sums_it_up(raid):
    fight = raid("attack goblins Ana,Bo rolls=1,1,1,1")
    fight.do(f"erase {fight.last.id}")
    assert fight.last.story.endswith(": Goblin ×4: Scimitar, 0 of 4 attacks hit.")


def test_a_complication_says_whose_it_is(play):
    fight = play("d6", "add Ana side=party strength=3D", "add Trooper x2")
    fight.do('shot troopers Ana band=long skill=2D damage=4D rolls="2 2,1 2"')
    assert "A complication on the Wild Die (Trooper 2's shot)." in fight.last.text
