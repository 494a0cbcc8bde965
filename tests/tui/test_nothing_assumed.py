"""The builder says where each figure comes from, and asks for what it cannot know."""

import pytest

from tests.support import Fight, on_screen
from tracker import games
from tracker.errors import Refused
from tracker.storage.files import disk

RANGED = {"age-of-magic": "", "rhand": "", "d6": "", "irongaard": "nnn"}


def stack(fight):
    return {line.label: line for line in fight.last.stack}


@pytest.mark.parametrize("rules", games.names())
async def test_each_game_is_on_a_map_and_r_tab_works_at_a_fair_chance(environment, rules):
    fight = Fight.demo(environment, rules, on_map=True)
    assert all(who.position for who in fight.encounter.combatants)
    async with on_screen(fight) as screen:
        await screen.type("r<tab>")
        assert fight.last.verdict.word.upper() in screen.text
    assert 0.2 <= fight.last.chance <= 0.9 and fight.counted().last.forecasts


@pytest.mark.parametrize("rules", RANGED)
async def test_a_range_is_asked_for_and_then_remembered_between_those_two(environment, rules):
    fight = Fight.demo(environment, rules).do(*["next"] * len(RANGED[rules]))
    async with on_screen(fight) as screen:
        entries = len(fight.session.log)
        await screen.type("kr<tab>" if rules != "irongaard" else "jr<tab>")
        assert "is not known" in screen.text and "%" not in screen.text
        assert len(fight.session.log) == entries
        await screen.type("9<tab>")
        (target,) = fight.last.target_names
        await screen.type("r")
        assert "(last time)" in screen.text and f"→ {target}" in screen.text
        await screen.type("t2" if rules == "irongaard" else "t1")
        assert "is not known" in screen.text


async def test_the_last_range_holds_both_ways_after_a_restart_and_in_a_correction(environment):
    fight = Fight.demo(environment, "rhand").do(
        "shoot Derek Raider range=60 rolls=99", "next", "next"
    )
    async with on_screen(fight.resume()) as screen:
        await screen.type("r<enter>99<enter>")
    assert stack(fight)["range"][1:5] == (11, "roll", "60 hexes", "last time")
    fight.do("amend 6 shoot Derek Raider range=60 rolls=98")
    assert fight.session.log[-2].outcome["eal"] == 23


async def test_a_line_finds_its_range_as_the_builder_does(environment):
    fight = Fight.demo(environment, "rhand")
    with pytest.raises(Refused, match="the range to Raider is not known: give range="):
        fight.do("shoot Derek Raider rolls=99")
    fight.do("shoot Derek Raider range=60 rolls=99")
    async with on_screen(fight) as screen:
        await screen.type(":shoot Derek Raider rolls=99<enter>")
    assert (stack(fight)["range"].value, stack(fight)["range"].source) == (11, "last time")


async def test_a_repeat_at_another_target_does_not_keep_the_range(environment):
    fight = Fight.demo(environment, "rhand").do("shoot Derek Raider range=60 rolls=99")
    async with on_screen(fight) as screen:
        await screen.type(".")
        assert "60 hexes" in screen.text
        await screen.type("<escape>k.")
        assert "the range to Spearman 3 is not known" in screen.text


async def test_a_house_packs_own_range_comes_from_the_map_on_the_screen(environment):
    pack = 'extends = "generic"\n[groups.range]\nactions = ["attack"]\nunit = "ft"\n'
    pack += "rows = [{ up_to = 30, value = 0 }, { up_to = 90, value = -2 }]"
    disk.write_text(environment.home / "packs" / "far.toml", pack)
    fight = Fight.demo(environment, "far").do("place Mara 0,0", "place g1 0,50")
    async with on_screen(fight) as screen:
        await screen.type("r<enter>7<enter>")
    assert stack(fight)["range"].value == -2 and fight.last.request.draft.values["range"] == "50"


async def test_a_default_looks_unlike_a_choice(environment):
    async with on_screen(Fight.demo(environment)) as screen:
        await screen.type("r")
        assert "cover         none (assumed)" in screen.text
        await screen.type("c1")
        assert "cover         none  " in screen.text


@pytest.mark.parametrize(
    ("before", "typed", "warning"),
    [
        ((), "k", "Ilse is on Mara's own side"),
        (("damage g1 9",), "k", "Goblin 1 is down already"),
        (("flee g1",), "j", "Goblin 1 has fled"),
        ((), " ", "Mara is its own target"),
    ],
)
async def test_an_unlikely_target_is_pointed_out_at_each_step(environment, before, typed, warning):
    fight = Fight.demo(environment).do(*before)
    async with on_screen(fight) as screen:
        await screen.type(typed)
        assert f"But {warning}" in screen.text
        await screen.type("r")
        assert f"! {warning}" in screen.text
        await screen.type("<tab>")
    assert warning in fight.last.text and warning not in fight.last.story


def test_r_suits_the_weapon_in_hand_and_a_grenade_at_ones_feet(environment):
    fight = Fight.demo(environment, "d6", on_map=True)

    def usual(name, targets=0):
        return fight.session.game.choices.usual(fight.encounter, fight[name], targets, False).action

    assert (usual("Kessa"), usual("Kessa", targets=3)) == ("shot", "grenade")
    fight.do('set Orrin weapons="frag grenade"', "grenade Kessa t1 fuse=4 rolls=20")
    assert [usual(name) for name in ("Orrin", "t1", "t2", "t4")] == [
        *("grenade", "throw_back", "throw_back", "shot")
    ]


SAME_THINGS = {
    "w": ("weapon", "with"),
    "r": ("range", "distance"),
    "s": ("size",),
    "m": ("speed", "motion", "column"),
    "n": ("against", "difficulty"),
    "d": ("dice", "damage"),
    "a": ("at", "part"),
}


@pytest.mark.parametrize("rules", games.names())
def test_the_same_things_have_the_same_letters(environment, rules):
    pack = environment.packs.game(rules).pack
    usual = {key: letter for letter, keys in SAME_THINGS.items() for key in keys}
    for action in pack.actions.values():
        lettered = [
            each for each in (*action.keys.values(), *pack.groups(action.name)) if each.letter
        ]
        for each in lettered:
            assert each.letter == usual.get(each.name, each.letter), each.name
            assert each.letter not in "twrsm" or each.name in usual, each.name


async def test_a_digit_opens_the_weapon_with_that_number(environment):
    fight = Fight.demo(environment)
    async with on_screen(fight) as screen:
        await screen.type("y2")
        assert "Attack: " not in screen.text
        await screen.type("<escape>2<tab>3")
        assert "nothing under 3" in screen.text
    assert "(Javelin)" in fight.last.text
