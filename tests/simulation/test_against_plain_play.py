"""The three ways to play a fight agree, die for die: a session, the simulation, and its memory.

TRACKER_FUZZ=50 plays fifty times as many random fights.
"""

import os
import tomllib
from random import Random

import pytest

from tests.playing import UnsavedFight
from tests.simulation.fights import random_lines, simulated, through_the_session
from tracker import games
from tracker.games.fifth_edition.srd import data
from tracker.simulation import account
from tracker.simulation.targets import TARGET_RULES

TIMES = int(os.environ.get("TRACKER_FUZZ", 1))


@pytest.mark.sweep
@pytest.mark.parametrize("on_map", [True, False], ids=["on the map", "off it"])
@pytest.mark.parametrize("rules", games.names())
def test_each_game_is_played_as_a_session_plays_it(shared_environment, rules, on_map):
    simulation = simulated(UnsavedFight.demo(shared_environment, rules, on_map))
    for number in range(TIMES):
        ending, log = through_the_session(shared_environment, simulation, number)
        assert ending.fallen and any(entry.blows for entry in log)
        assert ending == simulation.play(number)
    assert not simulation.stoppages


def agrees(environment, seed, lines, fights, rules="5e"):
    environment.random.seed(seed)
    simulation = simulated(UnsavedFight.new(environment, rules, *lines), TARGET_RULES[seed % 3])
    through_the_session(environment, simulation, 0)
    for number in range(fights):
        assert simulation.play(number) == simulation.play_in_full(number)
    assert not simulation.stoppages
    assert account.of(simulation, whole=True).assumed


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(8 * TIMES))
def test_random_monsters_and_characters(shared_environment, seed):
    agrees(shared_environment, seed, random_lines(seed), fights=1)


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(TIMES))
@pytest.mark.parametrize("rules", sorted(set(games.names()) - {"5e"}))
def test_random_creatures_of_each_other_game(shared_environment, rules, seed):
    random = Random(f"{rules} {seed}")
    listed = tomllib.loads((games.folder(rules) / "creatures.toml").read_text("utf-8"))["creature"]
    sides = ["party", "foes", random.choice(["party", "foes", "others"])]
    lines = [f'add "{random.choice(listed)["name"]}" side={side}' for side in sides]
    lines += [f"apart {random.choice([5, 20, 40])}"] * random.randint(0, 1)
    agrees(shared_environment, seed, lines + ["start"] * random.randint(0, 1), 1, rules)


@pytest.mark.exhaustive
@pytest.mark.parametrize("part", range(8))
def test_every_monster_fights_a_party(shared_environment, part):
    for seed, monster in list(enumerate(data.monsters()))[part::8]:
        level = min(max(round(monster["challenge_rating"]), 1), 20)
        party = [f"add {name} side=party level={level}" for name in ("Ana", "Bo")]
        lines = [*party, f'add "{monster["name"]}" side=foes', *["apart 30"] * (seed % 2)]
        agrees(shared_environment, seed, lines, fights=0)


FROM_MEMORY = {
    "plain": ("5e", "add Orc x3 side=orcs", "add Ogre"),
    "routines": ("5e", "add Veteran side=guard", "add Owlbear"),
    "the dying": ("5e", "add Ana side=party level=1", "add Bo side=party level=2", "add Ogre"),
    "regeneration": ("5e", "add Troll", "add Ogre x2 side=ogres"),
    "fortitude": ("5e", "add Zombie x2", "add Ana side=party level=2"),
    "a swarm": ("5e", 'add "Swarm of Rats"', "add Guard x2 side=guard"),
    "a parry": ("5e", "add Noble x2 side=court", "add Goblin x2"),
    "groups and three sides": (
        *("5e", "add Goblin x3 group=yes", "add Orc side=orcs init=12"),
        "add Guard x2 side=guard group=yes",
    ),
    "from a turn": (
        *("5e", "add Ana side=party level=3 hp=20 temp_hp=4", "add Orc x2", "start", "next"),
        "damage o1 9",
    ),
    "generic": (
        "generic",
        'add Ana side=party hp=20 ac=14 attacks="Axe +5 d10+2"',
        "add Goblin x3",
    ),
    "counted actions": ("degrees", 'add "Toll bandit" side=band', 'add "Bone porter"'),
    "arrows and armour": (
        *("pool", 'add "Raider chief" side=band', "add Scavenger x2"),
        'counter "Raider chief" shots 2 for=Cleaver',
    ),
}


@pytest.mark.sweep
@pytest.mark.parametrize("targets", ["random", "weakest"])
@pytest.mark.parametrize("case", FROM_MEMORY)
def test_a_fight_from_memory_is_the_fight_in_full(play, case, targets):
    simulation = simulated(play(*FROM_MEMORY[case]), targets)
    for number in range(60):  # So that those below come from what other fights have taught.
        simulation.play_from_memory(number + 1000 * TIMES)
    recalled = {n: x for n in range(6 * TIMES) if (x := simulation.play_from_memory(n))}
    assert len(recalled) >= 4 * TIMES  # Not one in which someone comes round, and has to get up.
    assert recalled == {number: simulation.play_in_full(number) for number in recalled}


BLOODIED = """
extends = "generic"

[triggers.bloodied]
when = "harm"
test = "min(hp, 1) * min(max(hp + harm - 8, 0), 1) * min(max(9 - hp, 0), 1)"
needs = 1
damage = "2"
"""


def test_memory_follows_a_trigger_that_goes_off_as_health_passes_a_line(environment):
    (environment.home / "packs").mkdir(parents=True)
    (environment.home / "packs" / "ours.toml").write_text(BLOODIED)
    lines = (f'add {name} side={name} hp=16 ac=8 attacks="Axe +3 d4"' for name in ("red", "blue"))
    simulation = simulated(UnsavedFight.new(environment, "ours", *lines))
    for number in range(25):
        assert simulation.play_from_memory(number) == simulation.play_in_full(number)


def test_memory_gives_way_to_what_lasts_by_a_timer(play):
    simulation = simulated(play("5e", "add Ghoul x2", "add Ana side=party level=3"))
    recalled = [simulation.play_from_memory(number) for number in range(6)]
    assert None in recalled
    assert [simulation.play(n) for n in range(6)] == [simulation.play_in_full(n) for n in range(6)]
