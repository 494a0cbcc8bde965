"""The rest of a D6 fight: actions, reactions, melee, cover, armour, points and medpacs."""

import pytest

from tests.games.reading import rolled, stand_ins
from tests.support import Fight, on_screen, request_of
from tracker.errors import Refused
from tracker.model.request import Pace
from tracker.storage.files import disk

ANA = (
    "add Ana side=party dexterity=3D blaster=5D dodge=4D melee_combat=4D melee_parry=4D "
    'first_aid=4D strength=3D perception=3D move=10 weapons="blaster pistol; vibroblade"'
)
GUARD = (
    "add Guard dexterity=2D blaster=4D dodge=3D brawling=3D brawling_parry=3D strength=2D "
    'perception=2D weapons="hold-out blaster"'
)


@pytest.fixture
def fight(environment):
    return Fight.new(environment, "d6", ANA, GUARD, "initiative 12 5", "start")


def dice(fight):
    return [code for _, code in rolled(fight.last)]


def left(fight, who, name):
    return next(each.now for each in fight[who].counters if each.name == name)


def typed(*sums):
    return "".join(f"{each}<enter>" for each in sums)


def next_round(fight):
    number = fight.encounter.round
    while fight.encounter.round == number:
        fight.do("next")


def test_declared_actions_cost_every_roll_of_the_round(fight):
    fight.do("declare Ana actions=3", "shot Ana Guard range=9 rolls=4")
    assert dice(fight) == ["3D"]
    assert dice(fight.do("shot Ana Guard range=9 rolls=4")) == ["3D"]
    next_round(fight)
    assert dice(fight.do("shot Ana Guard range=9 rolls=6")) == ["5D"]


def test_a_skill_at_no_dice_cannot_be_used(fight):
    with pytest.raises(Refused, match="0D"):
        fight.do("declare Ana actions=6", "shot Ana Guard range=9")


def test_drawing_and_a_fast_move_are_actions(fight):
    fight.do("place Ana 0,0", "place Guard 0,12", "move Ana toward Guard 5")
    assert dice(fight.do("shot Ana Guard rolls=5")) == ["5D"]
    fight.do("undo", "move Ana toward Guard 1", "act Ana what=draw")
    assert dice(fight.do("shot Ana Guard rolls=5")) == ["3D"]


@pytest.mark.parametrize(
    ("time", "code"), [("double", "6D"), ("fourfold", "7D"), ("eightfold", "8D")]
)
def test_aiming(fight, time, code):
    assert dice(fight.do(f"shot Ana Guard range=99 aiming={time} rolls=9"))[0] == code


def test_the_surprised_cannot_dodge_the_first_attack(fight):
    with pytest.raises(Refused, match="surprised"):
        fight.do("condition Guard surprised", "shot Ana Guard range=9 dodges=yes")
    fight.do("shot Ana Guard range=9 rolls=5", "shot Ana Guard range=9 dodges=yes rolls=5,9")
    assert fight.last.outcome["target"] == 9


def test_a_dodge_stands_for_the_round_even_if_it_is_lower(fight):
    fight.do("shot Ana Guard range=99 dodges=yes rolls=5,6", "shot Ana Guard range=99 rolls=5")
    assert (fight.last.outcome["target"], len(fight.last.rolls)) == (6, 1)
    fight.do("shot Ana Guard range=99 dodges=yes rolls=5,9")
    assert (fight.last.outcome["target"], dice(fight)) == (9, ["3D", "2D"])
    next_round(fight)
    assert fight.do("shot Ana Guard range=99 rolls=5").last.outcome["target"] == 18


def test_a_full_dodge_adds_to_the_difficulty_and_is_the_only_action(fight):
    fight.do("full_dodge Guard rolls=11", "shot Ana Guard range=9 rolls=5")
    assert fight.last.outcome["target"] == 8 + 11
    shot = fight.session.rehearse(
        request_of(fight.session, "shot Guard Ana range=4"), Pace.STEP_BY_STEP
    )
    assert "only action" in str(shot.lines)


def test_a_dodge_does_not_answer_a_blow_nor_a_parry_a_shot(fight):
    fight.do("full_dodge Guard rolls=11", "melee Ana Guard rolls=4")
    assert fight.last.outcome["target"] == 13
    fight.do("undo", "undo", "full_parry Guard rolls=11", "shot Ana Guard range=9 rolls=5")
    assert fight.last.outcome["target"] == 8


@pytest.mark.parametrize(
    ("weapon", "difficulty", "damage"),
    [
        ("club", 3, "5D"),
        ("knife", 3, "5D"),
        ("spear", 8, "5D+1"),
        ("force-pike", 13, "6D"),
        ("vibroblade", 13, "6D"),
        ("vibro-ax", 13, "7D"),
        ("lightsaber", 18, "5D"),
        ("brawling", 3, "4D"),
    ],
)
def test_the_listed_weapons_at_strength_4d(fight, weapon, difficulty, damage):
    fight.do("set Ana strength=4D", f"melee Ana Guard weapon={weapon} rolls=20")
    assert (fight.last.outcome["target"], dice(fight)[1]) == (difficulty, damage)


def test_a_weapon_of_the_gms_own_adds_to_strength_and_has_a_marked_difficulty(fight):
    fight.do('set Ana weapons="axe, STR+3D+1"', "melee Ana Guard rolls=20")
    assert dice(fight)[1] == "6D+1"
    assert stand_ins(fight.last)


def test_weapons_against_fists(fight):
    fight.do("melee Guard Ana parries=yes rolls=9,5")
    assert (fight.last.outcome["target"], fight.last.outcome["hit"]) == (10, False)
    fight.do("melee Ana Guard parries=yes rolls=13,14")
    assert dice(fight)[:2] == ["3D+10", "2D"]


@pytest.mark.parametrize(("roll", "cut"), [(7, True), (8, False)])
def test_a_lightsaber_missed_by_more_than_ten_cuts_its_wielder(fight, roll, cut):
    fight.do(f"melee Ana Guard weapon=lightsaber rolls={roll}{',20,5' if cut else ''}")
    assert (fight["Ana"].sheet.get("wound") == "mortally-wounded") is cut


def test_cover_smoke_and_darkness_are_one_roll_before_the_attack(fight):
    fight.do("shot Ana Guard range=9 cover=half smoke=light light=dark rolls=20,5")
    assert (dice(fight), fight.last.outcome["target"]) == (["7d6", "5D"], 28)


@pytest.mark.parametrize(("metres", "target"), [(9, 8 - 4), (20, 13 + 4)])
def test_a_prone_target(fight, metres, target):
    fight.do(f"shot Ana Guard range={metres} prone=yes rolls=4,5")
    assert fight.last.outcome["target"] == target


@pytest.mark.parametrize(
    ("over", "through"), [(3, None), (4, "1D"), (8, "1D"), (12, "3D"), (15, "4D"), (16, "5D")]
)
def test_a_shot_that_hits_the_cover(fight, over, through):
    rolls = f"6,10,{over + 4},4"
    fight.do(f"shot Ana Guard range=9 damage=5D cover=half protection=wood rolls={rolls}")
    assert fight.last.outcome["hits_cover"]
    assert dice(fight)[4:5] == ([through] if through else [])


def test_a_shot_that_would_have_missed_anyway_spares_the_cover(fight):
    fight.do("shot Ana Guard range=9 cover=half protection=wood rolls=6,7")
    assert len(fight.last.rolls) == 2


def test_scale(fight):
    fight.do("set Guard scale=walker", "shot Ana Guard range=9 rolls=20,5,30")
    assert dice(fight) == ["9D", "4D", "6D"]
    fight.do("shot Guard Ana range=4 dodges=yes rolls=20,8,7,20")
    assert dice(fight) == ["4D", "7D", "7D", "3D"]


@pytest.mark.parametrize(
    ("over", "physical", "energy"), [(3, "2D", "1D"), (4, "1D+2", 2), (9, "1D", 0), (13, 0, 0)]
)
def test_armour_is_damaged_with_its_wearer(fight, over, physical, energy):
    fight.do("set Guard armour=2D armour_energy=1D", f"damage Guard {over}")
    sheet = fight["Guard"].sheet
    assert [str(sheet[key]) for key in ("armour", "armour_energy")] == [str(physical), str(energy)]


def test_stun_knocks_out_instead(fight):
    fight.do("shot Ana Guard range=9 stun=yes rolls=20,20,2,7")
    assert "unconscious" in fight.conditions("Guard")
    assert fight["Guard"].sheet.get("wound", "none") in ("none", "stunned")


def test_character_points_are_added_after_the_roll(fight):
    fight.do('counter Ana "character points" 5', "shot Ana Guard range=99 points=2 rolls=10,9")
    assert (fight.last.outcome["total"], left(fight, "Ana", "character points")) == (19, 3)
    with pytest.raises(Refused, match="2"):
        fight.do("shot Ana Guard range=99 points=3")
    with pytest.raises(Refused, match="Character Points"):
        fight.do("force_point Ana")


def test_a_force_point_doubles_her_own_dice_and_not_the_weapons(fight):
    fight.do('counter Ana "force points" 1', "damage Ana 4", "force_point Ana")
    fight.do("shot Ana Guard range=9 rolls=20,4,9")
    assert (dice(fight)[:2], left(fight, "Ana", "force points")) == (["9D", "4D"], 0)
    with pytest.raises(Refused, match="Force Point"):
        fight.do("shot Ana Guard range=99 points=1")
    next_round(fight)
    assert dice(fight.do("shot Ana Guard range=99 rolls=4")) == ["4D"]


def test_a_listed_blaster_runs_out_and_is_reloaded(fight):
    fight.do("shot Guard Ana range=12 rolls=4")
    assert left(fight, "Guard", "hold-out blaster shots") == 5
    fight.do("act Guard what=reload")
    assert left(fight, "Guard", "hold-out blaster shots") == 6


def test_a_thrown_weapon_is_gone(fight):
    fight.do('set Ana weapons="knife, STR+1D, thrown, 3, 5, 10"', "shot Ana Guard range=9 rolls=4")
    assert fight["Ana"].has_lost("knife")


@pytest.mark.parametrize(
    ("over", "needed", "after"),
    [(1, 3, "none"), (4, 8, "none"), (9, 13, "wounded-twice"), (13, 18, "incapacitated")],
)
def test_a_medpac_is_one_step_up(fight, over, needed, after):
    fight.do(f"damage Guard {over}", f"medpac Ana Guard rolls={max(needed, 4)}")
    assert (fight.last.outcome["target"], fight.last.outcome["wound"]) == (needed, after)


def test_each_further_medpac_is_harder_until_a_long_rest(fight):
    fight.do("damage Ana 4", "medpac Ana Ana rolls=2")
    assert dice(fight) == ["2D"]
    next_round(fight)
    assert fight.do("medpac Ana Ana rolls=2").last.outcome["target"] == 13
    fight.do("rest long")
    next_round(fight)
    assert fight.do("medpac Ana Ana rolls=2").last.outcome["target"] == 8


OWN_NAMES = """
extends = "d6"
[sheet]
scale = { kind = "text" }
[groups.cover]
actions = ["shot"]
stack = "target"
rows = [{ name = "none", value = 0 }, { name = "half", value = 4 }]
"""


def test_a_house_packs_own_cover_and_scale_keep_their_meaning(environment):
    disk.write_text(environment.home / "packs" / "ours.toml", OWN_NAMES)
    fight = Fight.new(environment, "ours", ANA, GUARD + " house_scale=walker")
    fight.do("shot Ana Guard range=9 house_cover=half rolls=5")
    assert (fight.last.outcome["target"], dice(fight)) == (12, ["5D"])


async def test_a_fight_from_nothing_with_typed_dice(environment, faces):
    fight = Fight.new(environment, "d6")
    figures = "side=party dexterity=3D strength=3D perception=3D"
    async with on_screen(fight) as screen:
        await screen.type(f'aAna {figures} blaster=5D weapons="blaster pistol"<enter>')
        await screen.type(f"aBo {figures} melee_combat=5D weapons=vibroblade<enter>")
        await screen.type(f"aCy {figures} first_aid=4D grenade=4D<enter>")
        await screen.type("aTrooper x5<enter>i12 5<enter>n")

        await screen.type("Rdecl<enter><enter>")
        await screen.type("r20c3<enter>" + typed(5, 19, 20, 4))
        assert [code for _, code in rolled(fight.last)] == ["2d6", "4D", "4D", "3D"]
        await screen.type("r20<enter>" + typed(14, 21, 4))
        assert "98/100" in screen.text

        await screen.type("nr<enter>" + typed(15, 25, 4))
        assert fight.last.kind == "d6.melee"
        await screen.type("nRfull d<enter><enter>" + typed(9))
        assert "full dodge 9" in screen.text

        await screen.type("nr20<enter>1" + typed(14, 13, 9))
        assert fight["Ana"].sheet["wound"] == "wounded"
        await screen.type("nn" + typed(18))
        assert fight.turn == (2, "Bo")
        await screen.type("r<enter>" + typed(15, 25, 4) + "r<enter>" + typed(15, 25, 4))
    foes = [who for who in fight.encounter.combatants if not who.in_party]
    assert len(foes) == 5 and all(map(fight.session.game.score.down, foes))
    rolls = [roll for entry in fight.session.log for roll in entry.rolls]
    assert all(roll.typed or "Perception" in roll.label for roll in rolls)


@pytest.mark.parametrize(
    ("feet", "warnings"), [(5, []), (50, ["15.2 m away, out of a reach of 2"])]
)
def test_a_borrowed_blow_measures_its_reach_in_metres(environment, feet, warnings):
    fight = Fight.demo(environment).do("place Mara 0,0", f"place g1 0,{feet}")
    request = request_of(fight.session, "d6.melee Mara g1 skill=4D")
    lines = fight.session.rehearse(request, Pace.STEP_BY_STEP).lines
    given = [line.label.removeprefix("Goblin 1 is ") for line in lines if line.kind == "warning"]
    assert given == warnings
