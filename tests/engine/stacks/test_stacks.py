import pytest

from tests.support import Fight
from tracker.errors import Refused

ATTACK = "attack Ann Orc"


@pytest.fixture
def fight(environment):
    ann = 'add Ann side=party hp=20 ac=10 init=9 attacks="sword +4 1d8"'
    return Fight.new(environment, "generic", ann, "add Orc hp=99 ac=15 init=1", "start")


def stack(fight):
    return {line.label: line.value for line in fight.last.stack}


def test_the_entry_has_the_whole_stack_each_roll_and_the_outcome(fight):
    entry = fight.do(f"{ATTACK} cover=half rolls=13").resume().last
    assert (entry.round, entry.actor_name, entry.target_names, entry.chance) == (
        1,
        "Ann",
        ("Orc",),
        0.4,
    )
    assert stack(fight) == {"AC": 15, "cover": 2, "attack bonus": 4, "damage": "d8"}
    assert [(roll.label, roll.typed) for roll in entry.rolls] == [
        ("attack", True),
        ("damage", False),
    ]
    assert fight["Orc"].sheet["hp"] == 99 - entry.outcome["damage"]


def test_a_modifier_counts_only_for_its_own_roll(fight):
    fight.do(f'{ATTACK} mod="+2 flank" mod="damage +3 rage" rolls=9,4')
    assert (fight.last.outcome["total"], fight.last.outcome["damage"]) == (15, 7)


def test_conditions_enter_stacks_by_themselves_until_they_end(fight):
    fight.do("condition Ann blessed 1 +1d4 damage=1", "condition Orc warded defence=2")
    fight.do(f"{ATTACK} rolls=10,3,4")
    assert fight.last.outcome | {"critical": False} == {
        "target": 17,
        "total": 17,
        "hit": True,
        "damage": 5,
        "critical": False,
    }
    assert "blessed" not in stack(fight.do("next", "next", ATTACK))


def test_pinned_lines_stay_for_everyone_while_the_others_clear(fight):
    fight.do(f'{ATTACK} cover=half edge=advantage mod="-1 smoke" pin=cover,mod').resume()
    fight.do("attack Orc Ann bonus=0 damage=1 rolls=19")
    assert stack(fight) == {"AC": 10, "cover": 2, "smoke": -1, "damage": 1}
    assert fight.last.rolls[0].dice == "d20−1"
    assert stack(fight.do("unpin", f"{ATTACK} rolls=19")).keys() == {"AC", "attack bonus", "damage"}


def test_an_override_counts_and_the_log_says_so(fight):
    fight.do(f"{ATTACK} cover:=9 hit:=yes dealt:=30 rolls=2")
    assert (fight.last.outcome["target"], fight["Orc"].sheet["hp"]) == (24, 69)
    assert "Overridden: cover, hit and Orc: damage dealt." in fight.said
    with pytest.raises(Refused, match="did you mean 'cover'"):
        fight.do(f"{ATTACK} cvoer:=9")


def test_repeat_has_the_last_stack_and_rolls_anew(fight):
    first = stack(fight.do(f'{ATTACK} cover=half mod="+2 flank" hit:=yes rolls=3'))
    del first["damage"]  # That of a miss is not kept.
    fight.resume().do("repeat rolls=4")
    assert (stack(fight), fight.last.target_names, fight.last.outcome["hit"]) == (
        first,
        ("Orc",),
        False,
    )


def test_a_kept_stack_serves_another_combatant(fight):
    fight.do(
        f"{ATTACK} cover=three-quarters", "stack slit", "set Orc attacks='club +1 1d4'"
    ).resume()
    assert stack(fight.do("use slit Orc Ann")).items() >= {"cover": 5, "attack bonus": 1}.items()


def test_a_weapon_that_has_gone_does_not_block_a_repeat(fight):
    fight.do(f"{ATTACK} weapon=sword", "set Ann attacks='knife +1 1d4'", "repeat")
    assert stack(fight)["attack bonus"] == 1


def test_what_the_sheet_lacks_is_kept_once_given(fight):
    fight.do("add Imp hp=5")
    with pytest.raises(Refused, match="Imp has no AC: give ac="):
        fight.do("attack Ann Imp")
    assert fight.do("attack Ann Imp ac=13", "attack Ann Imp ac=2")["Imp"].sheet["ac"] == 13


def test_completion(fight):
    from tracker.commands.completion import complete

    def offers(line):
        return complete(fight.session.scope, line)[1]

    fight.do('add "Old Tom"')
    assert offers("dam") == ["damage"]
    assert offers("damage ol") == ['"Old Tom"']
    assert offers('damage "Old ') == ['"Old Tom"']
    assert offers("attack Ann Orc co") == ["cover="]
    assert offers("attack Ann Orc cover=h") == ["cover=half"]
    assert offers("condition Ann bli") == ["blinded"]
    assert offers("d6.gr") == ["d6.grenade"]


def test_what_was_given_for_one_target_is_not_repeated_against_another(fight):
    fight.do("add Imp hp=5", "attack Ann Imp ac=3 bonus=9", "repeat Ann Orc")
    assert stack(fight).items() >= {"AC": 15, "attack bonus": 9}.items()


def test_a_line_and_its_total_are_overridden_apart(fight):
    assert fight.do('check Ann against:=12 mod="target +3 dark"').last.outcome["target"] == 15
    assert fight.do('check Ann needed:=12 mod="target +3 dark"').last.outcome["target"] == 12


@pytest.mark.parametrize("typed", ["weapon:=javelin", "target:=40"])
def test_an_override_of_a_choice_is_refused_and_not_ignored(environment, typed):
    with pytest.raises(Refused, match=f"no figure to override: write {typed.replace(':', '')}"):
        Fight.demo(environment).do(f"attack Mara g1 {typed}")
