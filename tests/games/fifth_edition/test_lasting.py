"""The SRD's monsters and spells, where they last, react or stay in a place."""

import pytest

from tests.games.reading import rolled
from tests.support import lines_in_the_builder, odds_in_the_builder
from tracker.engine.game.sheet_figures import left_of

ANA = "add Ana side=party hp=90 ac=12 str=10 dex=10 con=10 wis=10 init=20"


@pytest.fixture
def against(play):
    """Ana's turn, against one foe."""
    return lambda foe, *more: play("5e", ANA, f"add {foe} init=5", "start", *more)


def points(fight, name="Ana"):
    return fight.session.game.score.hit_points(fight[name])[:2]


def left(fight, name, counter):
    return left_of(fight.session.game.pack, fight[name], counter)


@pytest.mark.parametrize(
    ("roll", "hit", "slots"),
    [(11, False, 4), (12, False, 3), (16, False, 3), (17, True, 4), (20, True, 4)],
)
def test_shield_is_cast_only_where_it_turns_the_hit(against, roll, hit, slots):
    fight = against("Mage", f"attack Ana Mage bonus=0 damage=1 react=shield rolls={roll}")
    assert (fight.last.outcome["hit"], left(fight, "Mage", "slot 1")) == (hit, slots)


def test_shield_takes_the_lowest_slot_that_is_left_and_holds_for_the_next_attack(against):
    line = "attack Ana Mage bonus=0 damage=1 rolls=16"
    fight = against("Mage", 'spend Mage "slot 1" 4', f"{line} react=shield")
    assert (left(fight, "Mage", "slot 2"), fight.do(line).last.outcome["hit"]) == (2, False)


def test_shield_stops_a_magic_missile(against):
    fight = against("Mage", 'cast Ana Mage with="magic missile" react=shield')
    assert (points(fight, "Mage"), fight.conditions("Mage")) == ((40, 40), ["shielded"])


def test_the_odds_count_a_declared_shield(against):
    line = "attack Ana Mage bonus=0 damage=1 react=shield"
    (mage,) = odds_in_the_builder(against("Mage").session, line).forecasts
    assert mage.unharmed == pytest.approx(0.8)


@pytest.mark.parametrize(("weapon", "hit"), [("Longsword", False), ("Longbow", True)])
def test_parry_is_for_one_melee_attack(against, weapon, hit):
    line = "attack Ana Knight rolls=19"
    fight = against("Knight", f'set Ana attacks="{weapon} +0 1d8"', f"{line} react=parry")
    assert fight.last.outcome["hit"] is hit
    assert fight.do(line).last.outcome["hit"]


def test_drains_add_up_and_a_long_rest_ends_them_before_it_heals(against):
    fight = against("Wight", *["attack Wight Ana weapon=life rolls=15,3,2"] * 2, "heal Ana 50")
    assert (points(fight), points(fight.do("rest long"))) == ((80, 80), (90, 90))


def test_a_save_against_the_drain_leaves_the_maximum(against):
    assert points(against("Wight", "attack Wight Ana weapon=life rolls=15,3,13")) == (85, 90)


def test_a_maximum_of_nothing_is_death(against):
    fight = against("Wight", "set Ana hp=5 max_hp=5", "attack Wight Ana weapon=life rolls=15,3,2")
    assert fight["Ana"].has("dead")


def test_spirit_guardians_keep_their_slot_and_strike_as_a_turn_starts_or_on_entering(against):
    fight = against(
        "Priest", 'cast Priest with="spirit guardians" slot=4', "add Bo side=party hp=50"
    )
    assert points(fight.do("enter Ana spirit rolls=14,1"))[0] == 76
    assert [dice for _, dice in rolled(fight.last)] == ["4d8", "d20"]
    assert points(fight.do("remove Bo", "next", "next rolls=14,20"))[0] == 69
    assert fight.do("clear Priest concentrating").encounter.zones == ()


def test_the_same_spell_twice_counts_once(against):
    fight = against("Priest x2", "cast p1 Ana with=bless", "cast p2 Ana with=bless", "save Ana")
    assert sum(dice.count("d4") for _, dice in rolled(fight.last)) == 1
    assert fight.do("clear p1 concentrating")["Ana"].has("blessed")


@pytest.mark.parametrize("line", ["leave Ana web", "damage Mage 99", "rest short"])
def test_a_webs_later_victims_are_freed(against, line):
    fight = against("Mage", "cast Mage with=web", "enter Ana web rolls=1")
    assert fight["Ana"].has("restrained")
    assert fight.do(line).conditions("Ana") == []


def test_a_floating_weapon_strikes_again_at_its_own_slot_and_spends_none(against):
    line = 'cast Priest Ana with="spiritual weapon"'
    fight = against("Priest", f"{line} slot=4 rolls=15")
    first, spent = rolled(fight.last), fight["Priest"].counters
    assert rolled(fight.do(f"{line} rolls=15").last) == first
    assert fight["Priest"].counters == spent


@pytest.mark.parametrize("line", ["attack Mage Ana", 'cast Mage Ana with="fire bolt"'])
def test_invisibility_ends_with_an_attack_or_a_spell(against, line):
    assert against("Mage", "cast Mage Mage with=invisibility", line).conditions("Mage") == []


def test_a_stench_is_a_zone_and_a_save_keeps_it_off_for_good(against):
    fight = against("Ghast", "enter Ana stench", "next", "next rolls=1")
    assert fight["Ana"].has("poisoned")
    assert not fight.do("next", "next rolls=20", "next", "next")["Ana"].has("poisoned")
    assert rolled(fight.last) == []
    assert fight.do("damage Ghast 99").encounter.zones == ()


def test_an_aura_of_fire_burns_as_its_owners_turn_starts(against):
    assert points(against("Balor", "enter Ana fire", "next rolls=10"))[0] == 80


@pytest.mark.parametrize(("weapon", "hp"), [("Longsword", 83), ("Longbow", 90)])
def test_a_heated_body_burns_whoever_hits_it_from_close_by(against, weapon, hp):
    fight = against("Salamander", f'set Ana attacks="{weapon} +9 1d8"')
    rolls = "15,1,7" if hp < 90 else "15,1"
    assert points(fight.do(f"attack Ana Salamander rolls={rolls}"))[0] == hp


def test_one_who_is_swallowed_is_hurt_in_the_beasts_turn_and_comes_out_prone(against):
    fight = against('"Giant Toad"', "attack Giant Ana weapon=bite rolls=15,1,1")
    fight.do("act Giant Ana with=swallow rolls=15,1,1")
    assert set(fight.conditions("Ana")) == {"swallowed", "blinded", "restrained"}
    before = points(fight)[0]
    assert points(fight.do("next rolls=9"))[0] == before - 9
    assert fight.do("damage Giant 99").conditions("Ana") == ["prone"]


def test_turning_to_stone_takes_two_failures(against):
    fight = against("Cockatrice", "attack Cockatrice Ana rolls=15,1,1")
    assert fight.conditions("Ana") == ["restrained"]
    assert fight.do("next rolls=1").conditions("Ana") == ["petrified"]
    assert fight.do("undo", "next rolls=20").conditions("Ana") == []


@pytest.mark.parametrize(
    ("save", "given"), [(9, ["poisoned"]), (8, ["poisoned", "unconscious", "prone"])]
)
def test_a_save_that_fails_by_five_brings_worse(against, save, given):
    fight = against("Drow", f"attack Drow Ana weapon=hand rolls=15,1,{save}")
    assert fight.conditions("Ana") == given


@pytest.mark.parametrize(
    ("foe", "attack", "condition", "warns_before", "warns_after"),
    [
        ("Giant Crocodile", "Tail", "grappled held_by=#2", False, True),
        ("Elephant", "Stomp", "prone", True, False),
        ("Vampire Spawn", "Bite", "grappled held_by=#2", True, False),
        ("Vampire Spawn", "Bite", "stunned", True, False),
    ],
)
def test_an_attack_that_is_for_some_targets_warns_of_others(
    against, foe, attack, condition, warns_before, warns_after
):
    def warns():
        lines = lines_in_the_builder(fight, f"attack #2 Ana weapon={attack}")
        return any(x.kind == "warning" and x.label.startswith(attack) for x in lines)

    fight = against(f'"{foe}"', "next")
    assert warns() == warns_before
    fight.do(f"condition Ana {condition}")
    assert warns() == warns_after
