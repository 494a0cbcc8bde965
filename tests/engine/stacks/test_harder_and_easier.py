"""`harder=` and `easier=` pull the way that they say, whichever way the game's numbers run."""

import pytest

from tests.games.reading import stack
from tests.support import Fight, on_screen
from tracker.errors import Refused

ACTIONS = [
    "generic.attack bonus=5 ac=15 damage=1d8",
    "generic.check",
    "age-of-magic.throw skill=6 co=2 range=12 size=25cm",
    "rhand.shoot skill=6 range=20 id=5 kv=20",
    "d6.shot skill=4D band=medium damage=4D strength=2D",
    "d6.grenade skill=4D range=9",
    "d6.skill skill=3D",
    "irongaard.aim rank=hero",
    "utaemia.attack offense=50 defense=50 damage=2d6",
]


def house(environment, text):
    environment.packs.folder.mkdir(parents=True)
    (environment.packs.folder / "house.toml").write_text(f'extends = "generic"\n{text}')
    return Fight.new(environment, "house", "add Ann")


@pytest.mark.parametrize("size", ["2", "1d4", "20%"])
@pytest.mark.parametrize("action", ACTIONS)
def test_the_chance_moves_as_told(entry, action, size):
    if "d" in size and action.startswith(("rhand", "irongaard")):
        lines = entry(f"{action} harder={size}").stack
        assert any("dice do not count here" in line.detail for line in lines)
        return
    harder, plain, easier = (
        entry(f"{action} {key}").chance for key in (f"harder={size}", "", f"easier={size}")
    )
    assert harder < plain < easier


def test_the_line_is_in_the_stack_under_its_name(entry):
    made = entry("age-of-magic.throw skill=6 co=2 range=12 size=25cm harder=2", 7)
    assert (stack(made)["harder"], made.outcome["target"]) == (2, 12)
    assert made.chance == pytest.approx(1 / 6)


@pytest.mark.parametrize("stacks", ["", 'stacks = { target = "the skill" }'])
def test_a_roll_under(environment, stacks):
    action = f'[actions.test]\ntargets = "none"\ndice = "d20"\nagainst = 10\nunder = true\n{stacks}'
    fight = house(environment, action)
    assert fight.do('test Ann harder="2 fog"').last.chance == 0.4 and "fog" in stack(fight.last)
    assert fight.do("test Ann easier=2").last.chance == 0.6


def test_an_area_is_harder_to_save_against(environment):
    fight = Fight.demo(environment).do("area Ilse g1 damage=2d6 harder=3")
    assert fight.last.outcome["target"] == 13


def test_a_packs_own_key_of_that_name_wins(environment):
    action = '[actions.test]\ntargets = "none"\ndice = "d20"\nagainst = "harder"\n'
    fight = house(environment, action + "keys.harder = { default = 10 }")
    assert fight.do("test Ann harder=2").last.outcome["target"] == 2


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("generic.check harder=-2", "without a sign"),
        ("generic.check easier=lots", "expected a number or dice"),
        ("generic.check harder=", "expected a number or dice"),
        ("rhand.ready harder=2", "rolls nothing"),
    ],
)
def test_what_is_refused(entry, line, why):
    with pytest.raises(Refused, match=why):
        entry(line)


@pytest.mark.parametrize(
    ("rules", "example"),
    [("age-of-magic", "+2"), ("generic", "-2"), ("irongaard", "+2"), ("utaemia", "-2")],
)
async def test_the_screens_own_example_makes_it_harder_and_says_so(environment, rules, example):
    async with on_screen(Fight.demo(environment, rules)) as screen:
        await screen.type("rr20s4m1" if rules == "age-of-magic" else "r")
        await screen.type("+")
        assert f"as in: {example} slippery deck" in screen.text
        await screen.type(f"{example} deck")
        assert "harder: " in screen.text and "% → " in screen.text
