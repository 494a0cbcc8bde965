"""Blood, healing, the turn's move and attacks, morale, and thrown weapons."""

import pytest

from tests.engine.odds.test_forecasts import check
from tests.games.reading import stack
from tests.support import Fight, on_screen, public_words, request_of
from tracker.errors import Refused
from tracker.model.places import Point
from tracker.model.request import Pace
from tracker.storage.files import disk


@pytest.fixture
def fight(environment):
    """Nerys has 31 hit points, Constitution 12 and three javelins. The wolf attacks twice."""
    return Fight.demo(environment, "utaemia", on_map=True)


@pytest.fixture
def bandits(environment):
    return Fight.new(
        environment, "utaemia", "add Ana side=party hp=40 init=200", "add Bandit x7 hp=5", "start"
    )


def shown(fight, name):
    return dict(fight.session.game.sheets.worked_out(fight[name]))


def score(fight, name):
    return fight[name].sheet.get("hp"), shown(fight, name)["Blood"]


def is_down(fight, name):
    return fight.session.game.score.down(fight[name])


def warnings(fight, line):
    lines = fight.session.rehearse(request_of(fight.session, line), Pace.STEP_BY_STEP).lines
    return [each.label for each in lines if each.kind == "warning"]


def offers(fight):
    return [each.text for each in fight.encounter.standing_reminders]


def public(fight):
    return public_words(fight.last)


# Blood and death


@pytest.mark.parametrize(
    ("points", "blood", "held"),
    [
        (29, "1/30", []),
        (30, "0/30", ["unconscious"]),
        (40, "−10/30", ["unconscious"]),
        (41, "−11/30", ["dead"]),
    ],
)
@pytest.mark.parametrize(("sheet", "part"), [("", ""), ("hp=50", "blood")])
def test_unconscious_at_0_and_dead_below_constitution(
    environment, sheet, part, points, blood, held
):
    fight = Fight.new(environment, "utaemia", f"add Ana constitution=10 {sheet}")
    fight.do(f"damage Ana {points} {part}").resume()
    assert (shown(fight, "Ana")["Blood"], fight.conditions("Ana")) == (blood, held)
    assert is_down(fight, "Ana") is bool(held)
    assert fight["Ana"].sheet.get("hp") == (50 if sheet else None)


def test_what_temporary_points_and_hit_points_cannot_take_comes_off_blood(fight):
    assert score(fight.do("temp Nerys 4", "damage Nerys 30"), "Nerys") == (5, "36/36")
    assert score(fight.do("damage Nerys 12"), "Nerys") == (0, "29/36")
    assert fight.do("damage Nerys 29", "damage Nerys 13").conditions("Nerys") == ["dead"]


def test_temporary_points_shield_one_who_has_blood_alone(fight):
    fight.do('add "Crag harrier"', "temp Crag 4", "damage Crag 6")
    assert (score(fight, "Crag"), fight["Crag"].sheet["temp_hp"]) == ((None, "13/15"), 0)
    assert score(fight.do("heal Crag 9"), "Crag") == (None, "15/15")


def test_only_blood_wakes_one_who_has_lost_it_all(fight):
    assert is_down(fight.do("damage Nerys 67", "heal Nerys 10"), "Nerys")
    fight.do("heal Nerys 1 blood")
    assert (is_down(fight, "Nerys"), fight.conditions("Nerys")) == (False, [])


def test_blood_does_not_wake_one_who_was_knocked_out(fight):
    fight.do("condition Nerys unconscious", "damage Nerys 36 blood", "heal Nerys 36 blood")
    assert fight.conditions("Nerys") == ["unconscious"]


def test_the_dead_heal_only_if_the_gm_says_so(fight):
    fight.do("damage Nerys 80", "heal Nerys 9", "heal Nerys 9 blood", "rest long")
    assert score(fight, "Nerys") == (0, "−13/36")
    assert score(fight.do("clear Nerys dead", "heal Nerys 9 blood"), "Nerys") == (0, "−4/36")


def test_a_sheet_without_the_figures_has_none_of_these_rules(bandits):
    bandits.do("damage b1 99", "damage Ana 9", "rest long")
    assert (bandits.conditions("b1"), shown(bandits, "b1")) == ([], {})
    assert bandits["Ana"].sheet["hp"] == 31
    with pytest.raises(Refused, match="no blood-points"):
        bandits.do("damage b2 1 blood")


def test_players_read_no_figure_of_a_foes(fight):
    for line in ("damage rr1 40", "heal rr1 2 blood", "morale rr2 rolls=99"):
        assert public(fight.do(line)) and not any(map(str.isdigit, public(fight))), line


def test_the_library_keeps_no_lost_blood(fight):
    assert "blood_lost" in fight.do("damage Nerys 40")["Nerys"].sheet
    assert "blood_lost" not in fight.session.game.sheets.rested(fight["Nerys"])


# Healing


@pytest.mark.parametrize(
    ("line", "after"),
    [
        ("rest short", (0, "15/45")),
        ("rest long", (3, "21/45")),
        ("recover Aldric days=0.5", (0, "18/45")),
        ("recover Aldric days=2.75", (6, "30/45")),
        ("recover Aldric days=30", (42, "45/45")),
    ],
)
def test_a_quarter_of_constitution_each_day_and_blood_each_half_day(fight, line, after):
    assert score(fight.do("damage Aldric 72", line), "Aldric") == after


async def test_on_the_screen_the_hurt_of_the_party_recover(fight):
    async with on_screen(fight.do("damage Aldric,Nerys,rr1 20"), (80, 24)) as screen:
        await screen.type("Rrec<enter>n2")
        assert "2 days at 3, Constitution ÷ 4" in screen.text
        await screen.type("<enter>")
    assert [fight[who].sheet["hp"] for who in ("Aldric", "Nerys", "rr1")] == [28, 17, 8]


# The turn


def test_the_move_rounds_each_part_down_and_is_thrice_that_flying(fight):
    assert shown(fight.do("set Nerys coordination=24 height=5.9"), "Nerys")["Move"] == "9"
    assert shown(fight.do("condition Nerys flying"), "Nerys")["Move"] == "27"


def test_moves_are_counted_off_until_the_next_round(fight):
    assert shown(fight.do("move Aldric south 5"), "Aldric")["Move"] == "4 of 9"
    assert "its move is" not in fight.do("move Aldric south 4").last.text
    assert "10 spaces this turn, and its move is 9" in fight.do("move Aldric east 1").last.text
    assert shown(fight.do(*["next"] * 5), "Aldric")["Move"] == "9"


def test_attacks_are_counted_off_until_the_next_round(fight):
    bite = "attack wolf Aldric rolls=6,99"
    fight.do("place wolf -1,1", *["next"] * 4)
    for left in (1, 0):
        assert warnings(fight, bite) == []
        assert fight.do(bite).resume().last.outcome["attacks_left"] == left
    assert warnings(fight, bite) == ["Ridge wolf has no more attacks this turn"]
    assert "attack 3 this turn" in fight.do(bite).last.text
    assert shown(fight.do("next"), "wolf")["Attacks left"] == "2"


def test_a_juggle_takes_the_attacks_that_were_left(fight):
    assert fight.do("attack wolf Aldric fumble=yes rolls=1,1,95").last.outcome["attacks_left"] == 0


# Morale


@pytest.mark.parametrize(("roll", "fled"), [(28, ["Bandit 3"]), (29, [])])
def test_morale_is_the_share_of_the_fallen_rounded_down(bandits, roll, fled):
    made = bandits.do("damage b1,b2 5", f"morale b3 rolls={roll}").last
    assert (made.outcome["fled"], made.chance, stack(made)) == (fled, 0.28, {"losses": 28})
    assert bandits["b3"].has_fled is bool(fled)


def test_the_removed_still_count_and_the_fled_have_not_fallen(bandits):
    for number in (1, 7, 6):
        bandits.do(f"damage b{number} 5", f"remove b{number}")
    assert bandits.do("flee b2", "morale b3 rolls=99").last.outcome["target"] == 42


def test_each_side_has_its_own_losses(bandits):
    bandits.do("add Wolf x2 side=pack hp=1", "damage b1,w1 5", "morale b2,w2 rolls=50,50")
    assert bandits.last.outcome["fled"] == ["Wolf 2"]


def test_the_gm_may_change_the_figures_or_the_outcome(bandits):
    assert bandits.do("morale b1 fallen=1 number=4 mod=+5 rolls=99").last.outcome["target"] == 30
    assert bandits.do("morale b1 rolls=99 flees:=yes")["b1"].has_fled


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("morale Ana", "the GM's creatures"),
        ("morale b1", "still in the fight"),
        ("morale b2 fallen=8", "more have fallen"),
        ("recover Ana", "Ana: unhurt, or past healing"),
    ],
)
def test_what_is_refused(bandits, line, why):
    with pytest.raises(Refused, match=why):
        bandits.do("damage b1 5", line)


def test_one_offer_stands_until_it_is_taken(bandits):
    assert offers(bandits.do("damage Ana 40")) == []
    (offer,) = offers(bandits.do("damage b1,b2 5", "damage b3 5"))
    assert "3 of 7 down, 42% to flee" in offer
    assert offers(bandits.do("morale b4 rolls=99")) == []


# Fumbles, read out


def test_each_row_has_a_sentence_of_its_own(fight):
    lines = [f"rolls={roll}" for roll in (1, 4, 11, 41, 61, 66, 71, 72, 74, 79, 80, 91)]
    sentences = set()
    for keys in (*lines, "weapon=buckler rolls=79", "weapon=buckler rolls=91"):
        made = fight.do(f"fumble Aldric rr1 obstacle=yes {keys}").last
        (quoted,) = (each for each in made.verdict.effects if each.startswith("“"))
        assert "Aldric" in quoted and quoted.strip("“”") in made.text
        sentences.add(quoted)
        fight.session.undo()
    assert len(sentences) == 14


async def test_the_sentence_shows_before_the_rows_further_rolls(fight):
    async with on_screen(fight, (80, 24)) as screen:
        await screen.type("f<enter>45<enter>")
        assert "“Aldric swings with a will" in screen.text and "ROLL  direction" in screen.text


# Throwing


@pytest.mark.parametrize(("rolls", "left"), [("50,50,9", 19), ("6,99", 28)])
def test_a_thrown_weapon_lies_by_the_target_until_it_is_picked_up(fight, rolls, left):
    (lost,) = fight.do(f"hurl Aldric rr2 rolls={rolls}")["Aldric"].conditions
    assert (lost.lost_item, lost.item_position) == ("longsword", Point(3, 2))
    assert fight["rr2"].sheet["hp"] == left
    assert "(longsword)" in fight.do("pickup Aldric", "attack Aldric rr1").last.text


def test_a_counted_weapon_is_thrown_first_and_spent(fight):
    assert "(javelin)" in fight.do("hurl Nerys rr2 rolls=6,99").last.text
    assert (fight["Nerys"].counters[0].now, fight.conditions("Nerys")) == (2, [])


def test_a_fumbled_throw_goes_where_the_chart_says(fight):
    fight.do("hurl Aldric rr2 fumble=yes rolls=1,1,95")
    assert fight.conditions("Aldric") == ["out of attacks"]


def test_a_throw_has_its_limits(fight):
    assert warnings(fight, "hurl Aldric rr2 range=4") == []
    assert warnings(fight.do("place wolf -4,4"), "hurl Aldric wolf") == []
    assert warnings(fight.do("place wolf -5,0"), "hurl Aldric wolf") == [
        "the longsword flies 4 spaces, not 5"
    ]
    with pytest.raises(Refused, match="strapped, and cannot be thrown"):
        fight.do("hurl Aldric rr1 weapon=buckler")


async def test_r_does_not_throw_the_next_weapon_after_the_first(fight):
    async with on_screen(fight.do("hurl Aldric rr1 rolls=6,99")) as screen:
        await screen.type("r")
        assert "Attack: Aldric" in screen.text


@pytest.mark.parametrize(
    "script",
    [
        "set r1 hp=5; hurl Nerys r1 attack:=d10 evasion:=d6+2",
        "damage r1 30 blood; set r1 hp=4; hurl Nerys r1 attack:=d4 evasion:=2",
        "add Bat constitution=2; temp Bat 1; attack Aldric Bat attack:=d4 evasion:=2 defense=0",
    ],
)
@pytest.mark.exhaustive
def test_the_forecast_is_the_share_of_rolls(fight, script):
    *before, line = script.split("; ")
    (prospect,), _ = check(fight.do(*before), line)
    assert 0 < prospect.down < 1


# The GM's own names

HOUSE = """
extends = "utaemia"
kinds = ["bludgeoning"]
[sheet]
constitution = { kind = "text" }
height = { label = "Height in cm" }
attacks = { columns = { bonus = {} } }
blood_lost = { kind = "flag" }
[actions]
morale = { dice = "2d6", against = 7, targets = "none" }
hurl = { dice = "d20", against = 10 }
recover = { dice = "d6", against = 4, targets = "none" }
"""


def test_a_house_pack_keeps_its_own_meanings(environment):
    disk.write_text(environment.packs.folder / "house.toml", HOUSE)
    own = ("constitution=hale", "height=180", 'attacks="bite, 2"', "blood_lost=yes")
    sheet = "hp=9 coordination=10 " + " ".join(f"house_{each}" for each in own)
    fight = Fight.new(environment, "house", f"add Orc x2 {sheet}", "start")
    fight.do("attack o2 o1 damage=d6 rolls=50,1,1", "damage o1 99", "rest long o1")
    assert (shown(fight, "o2"), fight.conditions("o1")) == ({}, [])
    for line in ("morale o2 rolls=8", "hurl o2 o1 rolls=12", "recover o2 rolls=5"):
        assert fight.do(f"house_{line}").last.outcome["hit"]


# A whole fight


def character(name, weapon):
    """Name, side, hit points, four figures, two of defence, two of offence, and a weapon."""
    blanks = [name, "", "30", "15", "14", "12", "6", "25", "30", "30", "2", *weapon]
    return "A" + "<enter>".join(blanks) + "<tab>"


async def test_a_fight_from_nothing_to_a_rout(environment, faces):
    fight = Fight.new(environment, "utaemia")
    async with on_screen(fight) as screen:
        await screen.type(character("Ana", ["sword", "3d10", "4"]))
        await screen.type(character("Bo", ["spear", "3d10", "8"]))
        await screen.type(character("Cy", ["maul", "3d10", "2"]))
        await screen.type('a"Road reaver" x5 init=10<enter>')
        await screen.type("i90 80 70<enter>n")
        assert fight.turn == (1, "Ana")

        await screen.type("r<enter>80<enter>10<enter>20<enter>")
        assert "Attacks left 1" in screen.text
        await screen.type(".<enter>80<enter>10<enter>20<enter>")
        assert score(fight, "rr1") == (0, "21/33") and "» Road reaver 1: morale is" in screen.text
        await screen.type("Rmo<enter><enter>" + "21<enter>" * 4)
        assert fight.last.outcome["fled"] == []

        await screen.type("nRhu<enter><enter>80<enter>10<enter>28<enter>")
        assert is_down(fight, "rr2") and fight.conditions("Bo") == ["lost spear"]

        await screen.type("nr<enter>3<enter>50<enter>y20<enter>")
        assert "“Cy's fingers fail" in screen.text
        await screen.type("30<enter>p.<enter>80<enter>10<enter>30<enter>")
        assert is_down(fight, "rr3")

        await screen.type("nr<enter>80<enter>10<enter>9<enter>")
        assert fight["Ana"].sheet["hp"] == 21
        await screen.type("Rmo<enter><enter>60<enter>1<enter>")
        assert fight.last.outcome["fled"] == ["Road reaver 4", "Road reaver 5"]

        await screen.type("Rrec<enter>n3<enter>")
        assert fight["Ana"].sheet["hp"] == 30
    foes = [who for who in fight.encounter.combatants if not who.in_party]
    assert len(foes) == 5 and not any(map(fight.session.game.score.fights_on, foes))
    rolls = [roll for entry in fight.session.log for roll in entry.rolls]
    assert [roll.label for roll in rolls if not roll.typed] == []
