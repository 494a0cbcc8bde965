"""The usual action and its targets, with no screen."""

import pytest

from tests.support import Fight
from tracker import games
from tracker.commands import action_requests
from tracker.engine.game import intent
from tracker.engine.game.intent import Pointing
from tracker.engine.play.play import play_of
from tracker.model.request import Pace


def offered(fight, name):
    return fight.session.game.choices.on_sheet(fight.encounter, fight[name])


def aimed(fight, title, pointing):
    what = next(x for x in offered(fight, pointing.actor.name) if x.article.title == title)
    found = intent.aimed(fight.session.game, fight.encounter, what, pointing)
    return found.doer.name, [who.name for who in found.targets]


@pytest.mark.parametrize("rules", games.names())
def test_everyone_in_a_demo_has_a_usual_action_that_runs_against_a_foe(environment, rules):
    fight = Fight.demo(environment, rules, on_map=True)
    for who in fight.encounter.creatures:
        usual = intent.usual(fight.session.game, fight.encounter, Pointing(who))
        assert usual.doer == who and [who.allied(each) for each in usual.targets] == [False]
        request = action_requests.request_of(fight.session.scope, usual)
        assert fight.session.rehearse(request, Pace.STEP_BY_STEP).actor == who


@pytest.mark.parametrize("rules", games.names())
def test_a_game_with_code_has_a_procedure_for_each_action_and_no_other(environment, rules):
    game = environment.packs.game(rules)
    assert set(play_of(game).procedures) == (set(game.pack.actions) if game.played_by else set())


@pytest.mark.parametrize("rules", ["generic", "5e"])
def test_a_weapon_is_offered_alike_with_or_without_stat_blocks(environment, rules):
    fight = Fight.new(environment, rules, 'add Ana attacks="Axe +5 1d8; Bow +3 1d6"')
    assert [(x.key, x.action, x.values, x.aim) for x in offered(fight, "Ana")] == [
        ("1", "attack", {"weapon": "Axe"}, "foe"),
        ("2", "attack", {"weapon": "Bow"}, "foe"),
    ]


def test_a_lost_weapon_leaves_the_other_digits_as_they_are(environment):
    fight = Fight.new(
        environment, "rhand", 'add Ana skill=3 weapons="dagger; sword"', "add Orc kv=9"
    )
    fight.do("shoot Ana Orc range=3 rolls=99")
    assert [(x.article.title, x.key) for x in offered(fight, "Ana")] == [
        ("dagger", ""),
        ("sword", "2"),
    ]
    assert "Ana has lost the dagger" in fight.do("shoot Ana Orc weapon=dagger rolls=99").said


def test_the_marked_come_before_the_selected_and_the_selected_before_the_likeliest(environment):
    fight = Fight.new(environment, "generic", 'add Ana side=party attacks="Axe +5 1d8"')
    ana, (_, second, third) = fight["Ana"], fight.do("add Orc x3").encounter.combatants[1:]
    assert aimed(fight, "Axe", Pointing(ana)) == ("Ana", ["Orc 1"])
    assert aimed(fight, "Axe", Pointing(ana, second)) == ("Ana", ["Orc 2"])
    assert aimed(fight, "Axe", Pointing(ana, second, [third])) == ("Ana", ["Orc 3"])


def test_a_helpful_spell_is_not_aimed_at_a_selected_foe(environment):
    fight = Fight.new(environment, "5e", "add Priest", "add Guard", "add Ana side=party")
    priest = fight["Priest"]
    assert aimed(fight, "Cure Wounds", Pointing(priest, fight["Ana"]))[1] == ["Priest"]
    assert aimed(fight, "Cure Wounds", Pointing(priest, fight["Guard"]))[1] == ["Guard"]


def test_a_legendary_action_is_its_owners_and_goes_for_whoever_is_acting(environment):
    fight = Fight.new(environment, "5e", "add Ana side=party init=20", "add Lich init=1", "start")
    assert aimed(fight, "Frightening Gaze ×2", Pointing(fight["Ana"])) == ("Lich", ["Ana"])
