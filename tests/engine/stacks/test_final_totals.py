"""A final total holds all that adds to the roll, and is not taken for what the die showed."""

import pytest

from tests.games.reading import rolled
from tests.storage.samples import write
from tests.support import Fight, on_screen

BO = 'add Bo side=party hp=30 attacks="Sword +7 1d8+4 slashing" init=9'
BLESSED = "condition Bo blessed +1d4"
D20_GAMES = ("5e", "generic", "degrees")


def blessed(play, rules):
    return play(rules, BO, "add Foe hp=90 ac=18 init=5", BLESSED)


@pytest.mark.parametrize("rules", D20_GAMES)
def test_an_attack(play, rules):
    made = blessed(play, rules).do("attack Bo Foe rolls==17").last
    assert (made.outcome["total"], made.outcome["hit"]) == (17, False)
    assert [dice for _, dice in rolled(made)] == ["d20+d4+7"]


@pytest.mark.parametrize("rules", ["5e", "generic"])
@pytest.mark.parametrize(("total", "critical"), [(27, False), (30, False), (31, True), (32, False)])
def test_it_is_a_natural_20_only_if_no_other_roll_could_make_it(play, rules, total, critical):
    made = blessed(play, rules).do(f"attack Bo Foe rolls=={total}").last
    assert (made.outcome["critical"], made.rolls[0].overridden) == (critical, total > 31)


@pytest.mark.parametrize("rules", ["5e", "generic"])
def test_nor_is_it_taken_for_a_natural_1(play, rules):
    fight = play(rules, BO, "add Foe hp=90 ac=2", "condition Bo baned -1d4")
    hits = [fight.do(f"attack Bo Foe rolls=={total}").last.outcome["hit"] for total in (8, 4)]
    assert hits == [True, False]


@pytest.mark.parametrize(("answer", "critical"), [("20", True), ("19", False), ("", False)])
async def test_the_screen_asks_where_it_may_be_a_natural_20(environment, answer, critical):
    fight = Fight.new(environment, "5e", BO, "add Foe hp=90 ac=18 init=5", BLESSED, "start")
    async with on_screen(fight) as screen:
        await screen.type("r<enter>=29<enter>")
        assert "What did the d20 show?" in screen.text
        await screen.type(f"{answer}<enter>=11<enter>")
    assert (fight.last.outcome["total"], fight.last.outcome["critical"]) == (29, critical)
    assert fight.resume().do("amend 3 condition Bo blessed +1d6")["Foe"].sheet["hp"] == 79
    assert fight.session.log[-2].outcome["critical"] is critical


async def test_the_screen_asks_nothing_more_of_a_plain_total(environment):
    fight = Fight.new(environment, "5e", BO, "add Foe hp=90 ac=18 init=5", BLESSED, "start")
    async with on_screen(fight) as screen:
        await screen.type("r<enter>=11<enter>")
    assert (fight.last.outcome["total"], fight.last.outcome["hit"]) == (11, False)


@pytest.mark.parametrize(
    ("rules", "line"),
    [
        ("5e", "save Bo dc=18 damage=10"),
        ("generic", "area Foe Bo against=18 damage=10"),
        ("degrees", "area Foe Bo against=18 damage=10"),
    ],
)
def test_a_save(play, rules, line):
    assert blessed(play, rules).do(f"{line} rolls==17")["Bo"].sheet["hp"] == 20


def test_an_attack_in_utaemia(entry):
    made = entry("utaemia.attack offense=10 defense=0 mod=+1d4", "=60", 61)
    assert (made.outcome["hit"], made.rolls[0].total, len(made.rolls)) == (False, 60, 2)


def test_impact_damage_in_rhand(play):
    fight = play("rhand", "add Ana", "add Bo kv=900")
    fight.do('melee Ana Bo skill=9 target_skill=1 id=d6 mod="damage +1d4" hit:=yes rolls=1,=5')
    assert [roll.total for roll in fight.last.rolls if roll.label in ("ID", "extra damage")] == [5]


def test_a_death_save(play):
    fight = blessed(play, "5e").do("damage Bo 30", "start rolls==20")
    assert fight.session.game.score.summary(fight["Bo"]) == "1 saved, 0 failed"


@pytest.mark.parametrize(
    ("rules", "condition"),
    [
        *((rules, "+1d4") for rules in D20_GAMES),
        ("generic", "+1d4 edge=advantage"),
        ("degrees", "+2 edge=disadvantage"),
        ("raises", "+2"),
        ("raises", "+1d4"),
    ],
)
def test_a_check(play, rules, condition):
    made = play(rules, "add Bo", f"condition Bo lucky {condition}", "check Bo rolls==7").last
    assert (made.outcome["total"], len(made.rolls)) == (7, 1)


def test_damage_of_one_kind_in_two_parts(play):
    text = "+5 to hit. Hit: 1d6 + 2 slashing plus 1d4 fire plus 1d4 slashing."
    fight = play("5e", BO, "add Foe", f'set Foe actions.Hook.text="{text}"')
    assert fight.do("attack Foe Bo ac=9 rolls=15,=9,2")["Bo"].sheet["hp"] == 30 - 9 - 2


@pytest.mark.parametrize("rules", ["5e", "generic"])
def test_dice_typed_over_the_whole_roll_keep_their_d20_apart(play, rules):
    made = blessed(play, rules).do("attack Bo Foe rolls:=d20+d6 rolls=17,3").last
    assert (made.outcome["total"], made.outcome["critical"]) == (20, False)


HOUSE = """
extends = "degrees"
actions.attack.opposed = { label = "parry", dice = "d20", against = 15 }
"""


def test_added_dice_make_no_natural_roll_of_a_defence(environment):
    write(environment.packs.folder / "house.toml", HOUSE)
    fight = Fight.new(environment, "house", BO, "add Foe", BLESSED)
    fight.do("attack Foe Bo ac=5 damage=1 rolls=15,17,3")
    assert fight.last.outcome["hit"]
