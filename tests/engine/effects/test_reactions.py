"""Only a real reaction spends the reaction."""

import pytest

from tests.storage.samples import write
from tests.support import Fight
from tracker.engine.game.sheet_figures import left_of


def has_reacted(fight, name):
    return not left_of(fight.session.game.pack, fight[name], "reaction")


@pytest.mark.parametrize(
    ("foe", "line", "in_turn", "out_of_turn"),
    [
        ("Knight", "attack #2 Ana", False, True),
        ("Knight", "check #2", False, False),
        ("Knight", "save #2", False, False),
        ("Knight", "act #2 with=parry", True, True),
        ("Thing hp=9", "attack #2 Ana", False, True),
        ("Mage", "cast #2 with=shield", True, True),
        ("Mage", "cast #2 Ana with=fireball", False, True),
        ("Mage", 'save Ana by=#2 with="hellish rebuke"', True, True),
        ("Ghast", "act #2 Ana with=stench", False, False),
        ("Lich", "act #2 Ana with=disrupt", False, False),
    ],
)
def test_in_fifth_edition(play, foe, line, in_turn, out_of_turn):
    fight = play("5e", "add Ana side=party hp=99 ac=10 init=9", f"add {foe} init=5", "start", line)
    assert has_reacted(fight, "#2") is out_of_turn
    assert has_reacted(fight.do("next", line), "#2") is in_turn
    assert not has_reacted(fight, "Ana")


def test_a_spell_that_is_used_again_out_of_turn_is_no_reaction(play):
    line = 'cast #2 Ana with="spirit guardians"'
    fight = play("5e", "add Ana side=party hp=99 init=9", "add Priest init=5", line, "start")
    assert not has_reacted(fight.do(f"{line} slot=0"), "#2")


@pytest.mark.parametrize(
    ("rules", "line", "spends"),
    [
        ("degrees", "attack Bo Ana ac=9", True),
        ("degrees", "check Bo", False),
        ("generic", "check Bo", False),
        ("percentile", "sanity Bo sanity=50", False),
        ("pool", "check Bo dice=3", False),
        ("raises", "check Bo", False),
        ("age-of-magic", "check Bo skill=5 difficulty=9", False),
        ("d6", "skill Bo skill=3D difficulty=10", False),
        ("d6", "full_dodge Bo dodge=3D", True),
        ("rhand", "dodge Bo", True),
        ("rhand", "wound Bo Ana id=0", False),
        ("utaemia", "morale Bo", False),
        ("degrees", "utaemia.fumble Bo Ana rolls=1", False),
    ],
)
def test_in_the_other_games(play, rules, line, spends):
    fight = play(rules, "add Ana side=party init=9", "add Bo init=5", "start")
    assert fight.turn == (1, "Ana")
    assert has_reacted(fight.do("counter Bo reaction 1 for=reaction", line), "Bo") is spends


@pytest.mark.parametrize(("action", "spends"), [("brace", True), ("attack", False)])
def test_a_pack_may_say_which_actions_are_reactions(environment, action, spends):
    pack = 'actions.brace = { like = "check", reaction = true }\nactions.attack.reaction = false'
    write(environment.packs.folder / "house.toml", f'extends = "degrees"\n{pack}')
    fight = Fight.new(environment, "house", "add Ana ac=9 init=9", "add Bo init=5", "start")
    assert has_reacted(fight.do(f"{action} Bo {'' if spends else 'Ana'}"), "Bo") is spends
