import pytest

from tests.games.reading import stack
from tests.storage.samples import write
from tests.support import Fight, public_words
from tracker import games
from tracker.errors import Refused
from tracker.views import json_data


@pytest.fixture
def fight(environment):
    return Fight.new(
        environment,
        "generic",
        'add Ana side=party hp=9 ac=10 init=20 attacks="Longbow +5 1d6; Knife +2 1d4"',
        "add Wyrm hp=90 ac=13 init=5",
        "start",
    )


def counters(fight, name):
    shown = json_data.of_combatant(fight.encounter, fight.session.game, fight[name])["counters"]
    return {name: each["now"] for name, each in shown.items()}


def test_a_weapon_spends_its_counter_in_the_same_entry(fight):
    fight.do("counter Ana arrows 20 for=bow", "attack Ana Wyrm rolls=2")
    assert (counters(fight, "Ana"), stack(fight.last)["arrows"]) == ({"arrows": 19}, -1)
    assert counters(fight.do("attack Ana Wyrm weapon=knife"), "Ana") == {"arrows": 19}
    assert counters(fight.do("attack Ana Wyrm spend_arrows:=3"), "Ana") == {"arrows": 16}
    assert counters(fight.resume().do("undo"), "Ana") == {"arrows": 19}


@pytest.mark.parametrize("rules", games.names())
def test_a_counter_is_spent_by_the_first_weapon_in_every_game(environment, rules):
    fight = Fight.demo(environment, rules, on_map=True)
    who, pack = fight.encounter.acting, fight.session.game.pack
    foe = next(other for other in fight.encounter.combatants if not other.allied(who))
    weapon = who.sheet[pack.gear][0] if pack.gear in who.sheet else who.sheet["actions"][1]
    action = fight.session.game.choices.action_for_gear(who, weapon)
    fight.do(f'counter #{who.id} uses 3 for="{weapon["name"]}"', f"{action} #{who.id} #{foe.id}")
    assert counters(fight, who.name)["uses"] == 2


def test_an_empty_one_warns_and_stops_nothing(fight):
    fight.do("counter Ana arrows 1/2 for=attack", "spend Ana arrows 2")
    assert "only 1 arrows left" in fight.said
    assert "no arrows left" in fight.do("attack Ana Wyrm").said
    assert counters(fight.do("spend Ana arrows -5"), "Ana") == {"arrows": 2}


def test_each_reset_comes_at_its_time_and_once(fight):
    for reset in ("turn", "round", "short", "long"):
        fight.do(f"counter Wyrm {reset} 0/1 reset={reset}")

    def full():
        return [name for name, now in counters(fight, "Wyrm").items() if now]

    fight.do("next")
    assert full() == ["turn"]
    fight.do("spend Wyrm turn", "back", "next", "next")
    assert full() == ["round"]
    fight.do("rest short Wyrm")
    assert full() == ["turn", "round", "short"]
    fight.do("rest long")
    assert "long" not in full()
    fight.do("rest long all")
    assert "long" in full()


def test_recharging(fight):
    fight.do("counter Wyrm breath 1 recharge=5", "next")
    assert not fight.last.rolls
    assert counters(fight.do("spend Wyrm breath", "next", "next rolls=4"), "Wyrm") == {"breath": 0}
    assert counters(fight.do("next", "next rolls=4 recharged:=yes"), "Wyrm") == {"breath": 1}
    assert "breath" not in public_words(fight.last)


def test_a_reaction_is_spent_out_of_turn_alone(fight):
    fight.do("counter all parry 1 for=reaction", "attack Ana Wyrm", "attack Wyrm Ana")
    assert (counters(fight, "Ana"), counters(fight, "Wyrm")) == ({"parry": 1}, {"parry": 0})
    assert fight.turn == (1, "Ana")


def test_names_with_numbers(fight):
    fight.do(
        'counter Ana "slot 1" 4', "counter Ana slot 2 3", "spend Ana slot 2", "spend Ana slot 1 2"
    )
    assert counters(fight, "Ana") == {"slot 1": 2, "slot 2": 2}
    assert counters(fight.do('counter Ana "slot 1" off'), "Ana") == {"slot 2": 2}


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("counter Ana bolts", "say how many"),
        ("counter Ana bolts 0", "written as 20"),
        ("counter Ana bolts 5/3", "written as 20"),
        ("counter Ana bolts 2.5", "whole number"),
        ("counter Ana bolts 3 for=knfe", "did you mean 'Knife'"),
        ("counter Ana bolts 3 reset=dawn", "unknown reset"),
        ("counter Ana bolts 3 recharge=7", "face of a d6"),
        ("spend Ana arows", "did you mean 'arrows'"),
        ("spend Ana arrows -1", "change nothing"),
        ("spend Wyrm arrows", "no counter on Wyrm"),
        ("set Ana counter.bolts=many", "not a number"),
        ("rest", "short|long"),
    ],
)
def test_bad_lines(fight, line, why):
    before = fight.do("counter Ana arrows 20").encounter
    with pytest.raises(Refused, match=why):
        fight.do(line)
    assert fight.encounter == before


def test_counters_come_from_the_library_and_go_back_to_it(environment):
    path = environment.home / "library" / "generic" / "bo.toml"
    entry = '[[creature]]\nname = "Bo"\nside = "party"\n"counter.arrows" = "20 for=bow" # Yew.\n'
    write(path, entry + '"counter.rage" = "3 reset=long"\n"counter.luck" = 2\n')
    fight = Fight.new(
        environment, "generic", "add Bo", "start", "spend Bo arrows 3", "spend Bo rage"
    )
    fight.do("end")
    assert path.read_text("utf-8").splitlines()[3:] == [
        '"counter.arrows" = "17/20 for=bow" # Yew.',
        '"counter.rage" = "3 reset=long"',
        '"counter.luck" = 2',
    ]
    assert counters(fight.do("again"), "Bo") == {"arrows": 17, "rage": 2, "luck": 2}
