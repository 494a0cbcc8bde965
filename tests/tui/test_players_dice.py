"""The players roll their own dice."""

import pytest

from tests.support import Fight, on_screen
from tracker.storage import settings
from tracker.storage.files import disk


def typed_rolls(entry):
    return [(roll.label, roll.shown) for roll in entry.rolls if roll.typed]


@pytest.fixture
def docks(environment):
    return Fight.demo(environment, "age-of-magic").do(*["next"] * 4)


async def test_the_partys_initiative_is_asked_for_in_the_order_that_it_is_listed(faces, docks):
    async with on_screen(docks) as screen:
        await screen.type("n")
        assert "ROLL  Mara's initiative 2d6+1" in screen.text
        await screen.type("12<enter>")
        assert "ROLL  Tomas's initiative" in screen.text
        await screen.type("<enter>")
    assert typed_rolls(docks.last) == [("Mara's initiative", 12)]
    assert [roll.label.split("'")[0] for roll in docks.last.rolls[:3]] == [
        "Mara",
        "Tomas",
        "Lookout 1",
    ]
    assert (docks.encounter.round, docks["Mara"].initiative) == (2, 13)


async def test_tab_at_a_players_roll_lets_the_tracker_roll_them_all(docks):
    async with on_screen(docks) as screen:
        await screen.type("n<tab>")
    assert (docks.encounter.round, typed_rolls(docks.last)) == (2, [])


async def test_i_does_not_ask_again_for_what_it_was_told_to_roll(docks):
    async with on_screen(docks) as screen:
        await screen.type("i20 -<enter>")
    assert (docks.last.kind, docks["Mara"].initiative) == ("initiative", 20)


@pytest.mark.parametrize(
    ("rules", "typed", "label"),
    [
        ("rhand", "d9<enter>", "knockout"),
        ("rhand", ":shoot Raider Derek range=1 rolls=0,5<enter>", "knockout"),
        ("utaemia", "nr<tab>", "evasion"),
        ("generic", "n:area g1 Mara damage=4<enter>", "Mara's save"),
        ("d6", ":d6.damage t1 Kessa damage=4D<enter>", "Kessa's resistance"),
        ("generic", "aZed side=party<enter>", "Zed's initiative"),
    ],
)
async def test_any_other_roll_of_the_partys_is_asked_for(environment, faces, rules, typed, label):
    fight = Fight.demo(environment, rules)
    async with on_screen(fight) as screen:
        await screen.type(typed)
        assert f"ROLL  {label}" in screen.text
        await screen.type("11<enter>")
    assert (label, 11) in typed_rolls(fight.last)


async def test_the_setting_turns_that_off_and_is_kept(docks):
    async with on_screen(docks) as screen:
        await screen.type(":settings<enter>own rolls<enter>n")
    assert docks.encounter.round == 2
    assert not settings.load(docks.environment.home / settings.FILE).ask_party_rolls


@pytest.mark.parametrize("accepted", [False, True])
async def test_a_setting_accepts_stand_ins_without_stopping(environment, accepted):
    disk.write_text(environment.home / settings.FILE, f"accept_stand_ins = {str(accepted).lower()}")
    async with on_screen(Fight.demo(environment, "rhand", on_map=True)) as screen:
        await screen.type("r<enter>2<enter>80<enter>")
        assert ("~ STAND-IN  location" in screen.text) is not accepted
        assert ("ROLL  knockout" in screen.text) is accepted


@pytest.fixture
def bare(environment):
    return Fight.new(
        environment, "generic", "add Ann side=party init=9", "add Orc hp=20 ac=13 init=1", "start"
    )


async def test_rolled_19_for_11_needs_nothing_on_the_sheet(bare):
    async with on_screen(bare) as screen:
        await screen.type("r")
        assert "not on the sheet" in screen.text and "%" not in screen.text
        await screen.type("<enter>19<enter>11<enter>")
        assert "HIT" in screen.text and "19 against 13" in screen.text
    assert (bare["Orc"].sheet["hp"], bare["Ann"].sheet) == (9, {})
    bare.resume().do("amend 2 add Orc hp=30 ac=13 init=1")
    assert bare["Orc"].sheet["hp"] == 19


async def test_a_total_that_is_told_is_no_natural_roll_and_a_miss_asks_no_more(bare):
    async with on_screen(bare) as screen:
        await screen.type("r<enter>20<enter>3<enter>")
        assert not bare.last.outcome["critical"] and "Overridden" not in bare.last.text
        await screen.type("r<enter>12<enter>")
    assert not bare.last.outcome["hit"]
    assert bare.do("amend 2 add Orc hp=30 ac=13 init=1")["Orc"].sheet["hp"] == 27


@pytest.mark.parametrize("typed", ["r<tab>5<enter>d8<enter>", "ra5dd8<enter><tab>"])
async def test_the_tracker_rolls_once_the_sheet_has_the_figures(bare, typed):
    async with on_screen(bare) as screen:
        await screen.type(typed)
    assert bare["Ann"].sheet["attacks"] == [{"name": "attack", "bonus": 5, "damage": "d8"}]
    assert bare.last.rolls[0].dice == "d20+5"


@pytest.mark.parametrize(
    ("rules", "foe", "typed"),
    [
        ("age-of-magic", "st=0", "r3t1<up>"),
        ("d6", "strength=2D", "Rshot<enter>2<up><up>"),
        ("utaemia", "hp=9 defense=0", "r"),
    ],
)
async def test_a_total_can_be_told_in_the_other_games_that_add_to_a_roll(
    environment, rules, foe, typed
):
    fight = Fight.new(environment, rules, "add Ann side=party", f"add Orc {foe}")
    async with on_screen(fight) as screen:
        await screen.type(f"{typed}<enter>")
        assert "TOTAL  Ann's" in screen.text
        await screen.type("1<tab>")
    assert fight.last.verdict.sums.startswith("1 against") and fight["Ann"].sheet == {}


@pytest.mark.parametrize("rules", ["5e", "generic", "degrees"])
async def test_a_total_with_an_exclamation_mark_is_a_natural_20(environment, rules):
    fight = Fight.new(environment, rules, "add Ann side=party", "add Wall hp=50 ac=25")
    async with on_screen(fight) as screen:
        await screen.type("r<enter>")
        assert "25! is a natural 20" in screen.text
        await screen.type("2!<left><backspace><enter>")
        assert "the total comes first" in screen.text
        await screen.type("<end><backspace>24!<enter>7<enter>")
    assert fight.last.verdict.sums == "24 against 25, a natural 20"
    assert fight.last.outcome["hit"] and fight["Wall"].sheet["hp"] == 43
    assert fight.last.outcome["critical"] == (rules != "degrees")  # There it is one degree up.


async def test_a_game_with_no_natural_20_refuses_the_mark(environment):
    fight = Fight.new(environment, "utaemia", "add Ann side=party", "add Orc hp=9 defense=0")
    async with on_screen(fight) as screen:
        await screen.type("r<enter>9!")
        assert "! is no roll" in screen.text
