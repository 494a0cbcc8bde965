"""The steps that each game's usual actions come to."""

from contextlib import suppress
from random import Random

import pytest

from tests.commands.random_play import random_line
from tests.storage.samples import blocks, write
from tests.support import Fight, ready_made
from tracker import games
from tracker.dice.notation import Dice, amount
from tracker.errors import Refused
from tracker.model.request import Pace
from tracker.views import json_data, results

STEPS = {
    "generic": (
        "attack Mara g1 cover=half rolls=14,2",
        [("Against", 15, ""), ("Attack", 19, "hit"), ("Damage", 5, "")],
    ),
    "5e": (
        "multiattack Troll Ana rolls=2,15,7,3",
        [
            *(("Against", 18, ""), ("Bite", 9, "miss")),
            *(("Against", 18, ""), ("Claw", 22, "hit"), ("Damage", 11, "slashing")),
            *(("Against", 18, ""), ("Claw", 10, "miss")),
        ],
    ),
    "utaemia": (
        "attack Aldric rr1 rolls=60,10,9",
        [("Attack", 95, "hit"), ("Evasion", 30, ""), ("Damage", 9, "")],
    ),
}


def outline(entry):
    return [(step.name, step.total, step.outcome) for step in entry.steps]


@pytest.mark.parametrize("rules", STEPS)
def test_the_steps_are_in_the_order_of_play(environment, rules):
    line, steps = STEPS[rules]
    assert outline(Fight.demo(environment, rules).do(line).last) == steps


def test_a_blow_with_soak_and_pain(environment):
    fight = Fight.demo(environment, "age-of-magic").do("set Mara combat=4 wp=3")
    entry = fight.do("melee l2 Mara soak=yes rolls=12,2,12,5,4").last
    assert [(x.name, x.who, x.total, x.against, x.outcome) for x in entry.steps] == [
        ("Attack", "", 13, 11, "hit"),
        ("Defence", "Mara", 11, "", ""),
        ("Resistance", "Mara", 3, "", ""),
        ("Damage", "", 10, 3, "medium wound"),
        ("Soak", "Mara", 4, "", "medium → light"),
        ("Pain", "Mara", 10, "", "unshaken"),
        ("Spends", "", None, "", ""),
    ]


def test_what_gets_past_a_save_and_a_resistance_adds_up(play):
    fight = play("5e", "add Wren side=party", "add Newt hp=30 resist=fire")
    takes = fight.do("cast Wren Newt with=fireball dc=10 rolls=29,20").last.steps[-1]
    assert [(x.label, x.value) for x in takes.lines] == [
        *(("fire damage", 29), ("saved", -15), ("Newt resists fire", -7))
    ]
    assert (takes.name, takes.who, takes.total, takes.change) == ("Takes", "Newt", 7, "30 → 23")


def test_what_made_no_difference_is_left_out_but_for_resolve(environment, entry):
    fight = Fight.demo(environment).do("attack Mara g1 rolls=2")
    assert [line.label for line in fight.last.stack] == ["AC", "attack bonus"]
    whole = entry("generic.attack bonus=5 ac=13 damage=d8", 2).stack
    assert {"cover": 0, "damage": "d8"}.items() <= {x.label: x.value for x in whole}.items()


def test_an_override_is_kept_even_where_it_is_worth_nothing(environment):
    entry = Fight.demo(environment).do("attack Mara g1 cover:=0 hit:=no rolls=19").resume().last
    against, attack = entry.steps
    assert against.lines[-1].overridden and against.lines[-1].value == 0
    assert (attack.outcome, attack.rulings[0][:2]) == ("miss", ("hit", "no")) and entry.is_overruled
    assert json_data.of_entry(entry)["rulings"][0]["overridden"]


def test_a_house_packs_action_has_steps_with_no_code(environment):
    write(environment.packs.folder / "own.toml", blocks("house-packs.md", "toml")[0])
    pack = environment.packs.game("own").pack
    name, action = next(iter(pack.actions.items()))
    fight = Fight.new(environment, "own", "add Wren grit=9", "add Rat grit=9")
    keys = " ".join(f"{key}=2" for key, x in action.keys.items() if x.kind == "int")
    steps = fight.do(f"{name} Wren Rat {keys}").last.steps
    (own,) = (step for step in steps if step.name == action.label)
    assert own.rolls and own.outcome and own.against != ""


@pytest.mark.sweep
@pytest.mark.parametrize("rules", games.names())
def test_each_roll_is_in_one_step_and_in_its_order(environment, rules):
    session, random, rolled = ready_made(environment, rules), Random(rules), 0
    for _ in range(250):
        with suppress(Refused):
            before = session.scope
            entry = session.run_line(random_line(random, session)).entry
            if entry and entry.request and entry.request.command == "action":
                again = session.rehearse(entry.request, pace=Pace.UNATTENDED, scope=before)
                assert list(entry.rolls) == again.rolls
                rolled += len(entry.rolls)
    assert rolled > 10


ADA_AND_ORC = ('add Ada side=party hp=20 attacks="Axe +5 1d12"', "add Orc hp=20 ac=15", "start")


def house_fight(environment, *pack_lines):
    write(environment.packs.folder / "own.toml", "\n".join(['extends = "generic"', *pack_lines]))
    return Fight.new(environment, "own", *ADA_AND_ORC)


def test_a_steps_change_is_its_own_and_not_a_triggers(play):
    fight = play("generic", *ADA_AND_ORC, "condition Orc hexed hurts=3 when=harm")
    steps = fight.do("attack Ada Orc rolls=12,6").last.steps
    assert [(x.total, x.change) for x in steps if x.change] == [(6, "20 → 14"), (3, "14 → 11")]


def test_harm_to_a_pool_leaves_the_damages_change(environment):
    effect = 'actions.attack.if_hit = { on = "target", damage = 1, pool = "nerve" }'
    fight = house_fight(environment, 'pools.nerve = { empty = "frightened" }', effect)
    steps = fight.do("set Orc nerve=4", "attack Ada Orc rolls=12,6").last.steps
    assert [(x.name, x.change) for x in steps if x.change] == [("Damage", "20 → 14")]


def test_an_effects_damage_does_not_take_the_stack_of_a_weapon_that_missed(environment):
    fight = house_fight(environment, 'actions.attack.if_miss = { on = "target", damage = "d4" }')
    (damage,) = (x for x in fight.do("attack Ada Orc rolls=2,3").last.steps if x.name == "Damage")
    assert (damage.rolls[0].dice, damage.lines, damage.change) == ("d4", (), "20 → 17")


def test_a_critical_hits_dice_are_a_line_of_the_damage(play):
    fight = play("5e", "add Goblin", "add Mara side=party hp=40 ac=10")
    damage = fight.do("attack Goblin Mara rolls=20,7").last.steps[-1]
    assert ("critical hit", "d6") in [(x.label, x.value) for x in damage.lines]


def test_the_fallen_come_first_in_a_verdict(play):
    fight = play("5e", "add Wren side=party", "add Ogre", "add Goblin")
    verdict = fight.do("cast Wren Ogre,Goblin with=fireball dc=30 rolls=20").last.verdict
    assert [(x.name, x.down) for x in verdict.affected] == [("Goblin", True), ("Ogre", False)]


@pytest.mark.parametrize("rules", ["age-of-magic", "5e", "d6", "utaemia"])
def test_the_lines_of_a_step_add_up_to_what_it_shows(environment, rules):
    session, random, checked = ready_made(environment, rules), Random(rules), 0
    for _ in range(150):
        with suppress(Refused):
            entry = session.run_line(random_line(random, session)).entry
            for step in entry.steps if entry and entry.kind.startswith(rules) else ():
                if step.lines and step.stack_total and not step.overridden:
                    added = sum((amount(x.value) for x in step.lines), Dice())
                    assert added.bonus == amount(step.stack_total).bonus, step
                    checked += 1
    assert checked > 10


def test_the_better_of_two_dice_is_not_shown_as_their_sum(environment):
    fight = Fight.demo(environment, "raises").do("attack Calla r1 rolls=3,5,7")
    attack, damage = (results.row_of(x) for x in fight.resume().last.steps if x.rolls)
    assert (attack.total, attack.dice) == ("5", "d8!|d6!: d8! [3], d6! [5]")
    assert damage.outcome == "shaken"
