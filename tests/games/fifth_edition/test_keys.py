"""Each key of a fifth edition action counts, or the entry says why not."""

import pytest

from tests.games.reading import rolled
from tests.support import Fight, on_screen

ANA = "add Ana side=party hp=90 ac=15 str=10 dex=10 con=10 wis=10 init=20"
DRAGON = '"Young Red Dragon"'


@pytest.fixture
def against(play):
    return lambda foe, *more: play("5e", ANA, f"add {foe} init=5", "start", *more)


@pytest.mark.parametrize(
    ("foe", "line", "total"),
    [
        ("Mage", "cast Mage Ana with=fireball cover=half rolls=20,10", 12),
        (DRAGON, "act Young Ana with=fire cover=three-quarters rolls=20,10", 15),
        (DRAGON, "save Ana by=Young with=fire cover=half rolls=20,10", 12),
        ("Mage", "save Ana bonus=4 rolls=10", 14),
        ("Mage", "cast Mage Ana with=fireball harder=2 rolls=20,10", 8),
        ("Mage", "save Ana mod=-20% rolls=10", 6),
        ("Mage", "save Ana ability=con cover=half rolls=10", 10),
        ("Priest", 'cast Priest Ana with="sacred flame" cover=half rolls=2,10', 10),
    ],
)
def test_what_adds_to_a_save(against, foe, line, total):
    assert against(foe, line).last.outcome["total"] == total


def test_cover_counts_for_each_of_several_unless_it_is_overridden(against):
    fight = against("Orc", "save Ana,Orc dc=15 cover=half cover.2:=0 rolls=13,13")
    assert fight.last.outcome["failed"] == ["Orc"]


def test_cover_counts_in_a_dexterity_save_that_follows_a_hit(against):
    text = "+5 to hit. Hit: 1d4 cold, and the target must succeed on a DC 12 Dexterity saving throw"
    fight = against("Orc", f'set Orc actions.Trip.text="{text} or be knocked prone."')
    assert fight.do("attack Orc Ana weapon=trip cover=half rolls=15,1,10").conditions("Ana") == []


@pytest.mark.parametrize(("told", "total"), [("13", 15), ("=13", 13)])
async def test_cover_adds_to_a_total_that_is_told_unless_that_is_final(environment, told, total):
    fight = Fight.new(environment, "5e", "add Bo side=party hp=9", "condition Bo blessed +1d4")
    async with on_screen(fight) as screen:
        await screen.type(":save Bo dc=15 cover=half<enter>")
        assert "the total, before cover +2" in screen.text
        await screen.type(f"{told}<enter>")
    assert fight.last.outcome["total"] == total


@pytest.mark.parametrize("edge", ["advantage", "none"])
def test_an_attacks_edge_is_not_for_the_save_that_follows_it(against, edge):
    fight = against("Ghoul", "condition Ana exhaustion level=3")
    fight.do(f"attack Ghoul Ana weapon=claws edge={edge} rolls=15,2,3")
    assert rolled(fight.last)[2][1] == "2d20kl1"


def test_a_dc_that_is_given_counts(against):
    fight = against("Ghoul", "act Ghoul Ana with=claws dc=15 rolls=15,2,14")
    assert fight.conditions("Ana") == ["paralyzed"]
    assert (
        fight.do("add Mage", "cast Mage Ana with=fireball spell_dc=9").last.outcome["target"] == 9
    )


def test_a_spell_attack_and_healing_that_are_given_count(against):
    fight = against("Mage", 'cast Mage Ana with="fire bolt" spell_attack=1 damage=20 rolls=14')
    assert fight.last.outcome["total"] == 15
    assert fight.do('cast Ana Ana with="cure wounds" damage=13')["Ana"].sheet["hp"] == 83


def test_the_keys_of_a_save_change_an_abilitys_own(against):
    keys = "ability=wis half=no condition=blinded rounds=2 repeat=yes"
    fight = against(DRAGON, f"save Ana by=Young with=fire {keys} rolls=20,20")
    assert (fight["Ana"].sheet["hp"], fight.last.rolls[1].label) == (
        90,
        "Ana's Wis save against 17",
    )
    (held,) = fight.do(f"save Ana by=Young with=fire {keys} rolls=20,2")["Ana"].conditions
    assert (held.name, held.ends.round, held.save) == (
        "blinded",
        3,
        ("wis", 17, False, "", ("end",), 1),
    )


@pytest.mark.parametrize(
    "line",
    [
        "save Ana ability=con cover=half",
        "save Ana kind=fire",
        "save Ana rounds=2",
        "cast Mage Ana with=fireball ac=3",
        "cast Mage Ana with=fireball bonus=3",
        'cast Mage Ana with="fire bolt" slot=3',
        'cast Mage Ana with="fire bolt" dc=3',
        'cast Mage Ana with="magic missile" cover=half',
        'cast Mage Ana with="magic missile" at4=Ana',
        "cast Mage with=fly damage=3",
        "attack Mage Ana other=yes",
        "multiattack Troll Ana weapon=claw",
    ],
)
def test_a_key_that_means_nothing_here_is_pointed_out(against, line):
    fight, (without, _, key) = against("Mage", "add Troll"), line.rpartition(" ")
    assert "did not count" not in fight.do(without).said
    assert f"`{key.partition('=')[0]}` did not count" in fight.do(line).said
