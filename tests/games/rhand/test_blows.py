"""Blows, Weapon Actions, bare wounds, the order of a phase, and healing."""

import pytest

from tests.engine.odds.test_forecasts import check
from tests.games.reading import rolled, stack, stand_ins
from tests.support import Fight, on_screen, public_words
from tracker.errors import Refused
from tracker.storage.files import disk

BLOW = "rhand.melee skill=5 kv=17"
WEEKS = [1, 2, 4, 8, 16, 30, 60, 120, 240, 480, 960, 1920, 3840, 7680, 15360]


@pytest.fixture
def duel(environment):
    return Fight.new(
        environment,
        "rhand",
        'add Ann side=party init=20 skill=4 kv=30 weapon_actions=3 weapons="sword, 4"',
        'add Bog init=10 skill=2 kv=30 weapons="club, 1d4"',
        "start",
    )


@pytest.fixture
def demo(environment):
    return Fight.demo(environment, "rhand", on_map=True)


def left(fight, name, counter="Weapon Actions"):
    return next(each.now for each in fight[name].counters if each.name == counter)


def next_phase(fight, rolls):
    phase = fight.encounter.round
    while fight.encounter.acting.id != fight.encounter.combatants[-1].id:
        fight.do("next")
    assert fight.do(f"next rolls={rolls}").encounter.round == phase + 1


@pytest.mark.parametrize(
    ("theirs", "defence", "odds"),
    [
        (5, "parry", 50),
        (3, "parry", 60),
        (8, "parry", 35),
        (5, "none", 80),
        (5, "dodge", 30),
        (0, "none", 98),
        (12, "dodge", 2),
    ],
)
def test_the_odds_of_a_blow(entry, theirs, defence, odds):
    line = f"{BLOW} id=3 target_skill={theirs} defence={defence}"
    hit, miss = entry(line, odds), entry(line, odds + 1)
    assert (hit.outcome["target"], hit.outcome["hit"], miss.outcome["hit"]) == (odds, True, False)
    assert hit.chance == pytest.approx((odds + 1) / 100)
    assert "Odds" in stand_ins(hit)


@pytest.mark.parametrize(
    ("keys", "impact"),
    [
        ("id=5 stroke=short", 2),
        ("id=5", 5),
        ("id=5 stroke=long", 10),
        ("id=3 stroke=short damage_bonus=2", 3),
        ("id=3 stroke=long damage_bonus=0.75", 4),
    ],
)
def test_id_by_stroke_and_damage_bonus_is_rounded_once(resolve, keys, impact):
    assert resolve(f"{BLOW} target_skill=5 {keys}", 0)["impact"] == impact


def test_dice_for_id_come_between_the_hit_and_the_location(entry):
    made = entry(f"{BLOW} target_skill=5 id=1d6+1 stroke=long armour=mail", 0, 3, 80, 50)
    assert [label for label, _ in rolled(made)] == ["to hit", "ID", "location", "knockout"]
    assert (made.outcome["impact"], made.outcome["pd"]) == (8, 11)


def test_a_sheet_keeps_a_number_as_a_number_and_takes_dice(duel):
    assert [duel[name].sheet["weapons"][0]["id"] for name in ("Ann", "Bog")] == [4, "d4"]
    duel.resume().do('set Bog weapons="rock, 1d4, yes" db=2')
    duel.do("shoot Bog Ann range=1 rolls=0,3,80,99")
    assert duel.last.outcome["impact"] == 6
    with pytest.raises(Refused, match="at least 0"):
        duel.do('set Bog weapons="rock, -1"')


def test_a_missing_id_is_kept_once_given(duel):
    duel.do("set Bog weapons=stick", "melee Bog Ann id=2 rolls=0,80,99")
    assert duel["Bog"].sheet["weapons"] == [{"name": "stick", "id": 2}]


@pytest.mark.parametrize(("stroke", "cost"), [("short", 1), ("normal", 2), ("long", 3)])
def test_strokes_and_parries_spend_weapon_actions(duel, stroke, cost):
    duel.do(f"melee Ann Bog stroke={stroke} rolls=99")
    assert (left(duel, "Ann"), left(duel, "Bog")) == (3 - cost, 1)
    assert {"Bog's Weapon Actions", "Weapon Actions"} & stand_ins(duel.last) == {
        "Bog's Weapon Actions"
    }
    assert left(duel.do("undo"), "Ann") == 3


def test_with_no_action_left_there_is_no_parry_and_a_stroke_warns(duel):
    duel.do(*["melee Ann Bog stroke=short rolls=99"] * 3)
    assert duel.last.outcome["target"] == 90
    assert "Bog has no Weapon Actions left" in duel.do("melee Bog Ann rolls=99").said


def test_one_action_is_saved_and_no_more(duel):
    duel.do("melee Ann Bog stroke=long defence=none rolls=99")
    for _ in range(2):
        next_phase(duel, "12,2")
        assert left(duel, "Bog") == 3
    assert left(duel, "Ann") == 4


def test_the_counter_follows_the_sheet_and_ends_with_the_fight(duel):
    duel.do("melee Ann Bog rolls=99", "set Ann weapon_actions=5", "melee Ann Bog rolls=99")
    assert left(duel, "Ann") == 1
    assert duel.do("end")["Ann"].counters == ()


@pytest.mark.parametrize("first", ["dodge Bog", "melee Ann Bog defence=dodge rolls=99"])
def test_a_dodge_takes_the_whole_phase(duel, first):
    duel.do(first, "melee Ann Bog stroke=short rolls=99")
    assert (duel.last.outcome["target"], left(duel, "Bog")) == (40, 0)
    next_phase(duel, "12,2")
    assert (duel.conditions("Bog"), left(duel, "Bog")) == ([], 2)


def test_a_stroke_for_want_of_actions_is_no_habit_after_a_correction_either(duel):
    duel.do("melee Ann Bog rolls=99", "damage Bog 1", "melee Ann Bog rolls=99")
    duel.do(f"erase {duel.last.id - 1}")
    assert "a short stroke" in duel.session.log[-2].text
    assert "stroke" not in duel["Ann"].last_stack.values


async def test_the_builder_warns_of_a_late_dodge_and_a_late_shot(duel):
    duel.do('set Ann weapons="sword, 4; bow, 4"', "melee Ann Bog stroke=short rolls=99")
    async with on_screen(duel) as screen:
        await screen.type("1x3")
        assert "a dodge takes the whole phase" in screen.text
        await screen.type("<escape>2")
        assert "archery comes first" in screen.text


def test_a_wound_from_any_id(entry, duel):
    made = entry("rhand.wound id=4 armour=none kv=17 pd=12", 60, 24)
    expected = {"pd": 6, "disabled": True, "knockout_needs": 25, "conscious": False}
    assert expected.items() <= made.outcome.items()
    duel.do("wound Bog id=1d4 rolls=2,80,99", "wound Ann Bog id=1 rolls=92,99")
    assert duel["Bog"].sheet["wounds"] == ["left leg 4 PD", "right leg 2 PD"]
    assert duel["Ann"].last_stack is None


@pytest.mark.parametrize(
    "line",
    [
        "melee Derek Raider weapon=dagger stroke=long",
        "melee Raider Derek weapon=axe id=1d2+4 stroke=short damage_bonus=1.5 defence=dodge",
        "wound Raider id=1d2+2",
        "wound Derek s1 id=3",
    ],
)
@pytest.mark.exhaustive
def test_the_forecast_is_the_share_of_rolls(demo, line):
    check(demo, line)


@pytest.fixture
def skirmish(environment):
    return Fight.new(
        environment,
        "rhand",
        'add Ann side=party skill=4 kv=20 weapons="sword, 4"',
        'add Bo side=party skill=4 kv=20 weapons="bow, 4, no, 2"',
        'add Cur skill=4 kv=20 weapons="bow, 4, no, 2; club, 3"',
    )


def test_archers_come_first_and_then_the_call_to_move(skirmish):
    skirmish.do("initiative 20 9 8", "start")
    assert skirmish.order == ["Bo", "Cur", "Ann"]
    assert not skirmish.do("next").encounter.standing_reminders
    (call,) = skirmish.do("next").encounter.standing_reminders
    assert "all move, then blows" in call.text


@pytest.mark.parametrize(
    "lines", [["place Ann 0,0", "place Cur 0,2"], ["melee Cur Ann rolls=99"]], ids=["map", "habit"]
)
def test_an_archer_who_is_engaged_waits_for_the_blows(skirmish, lines):
    assert skirmish.do(*lines, "initiative 20 9 15").order == ["Bo", "Ann", "Cur"]


@pytest.mark.parametrize(("initiative", "then"), [(9, "Cur"), (8, "Ann")])
def test_an_arrow_released_at_the_same_moment_lands(skirmish, initiative, then):
    skirmish.do(
        f"initiative 20 9 {initiative}", "start", "shoot Bo Cur range=1 rolls=0,5,0", "next"
    )
    assert skirmish.turn == (1, then)
    assert skirmish.do("shoot Cur Bo rolls=0,80,99")["Bo"].sheet["pd"] == 7
    next_phase(skirmish, "2,2,12")
    assert skirmish.turn == (2, "Bo")


def test_a_bow_needs_strength_and_skill(demo):
    assert demo.do("set Ysolde strength=9", "shoot Ysolde s1 rolls=99").last.outcome["eal"] == 28
    with pytest.raises(Refused, match="needs 14"):
        demo.do("set Ysolde strength=8", "shoot Ysolde s1 rolls=99")
    assert demo.do("shoot Ysolde s1 least_strength:=-2 rolls=99").last.outcome["eal"] == 26


def test_arrows_are_spent_and_a_lone_dagger_is_gone_until_picked_up(demo):
    demo.do(
        "add Levy archer", "shoot Levy Derek range=1 rolls=99", "shoot Ysolde s1 range=1 rolls=99"
    )
    assert "Ysolde shoots at" in demo.said
    assert (left(demo, "Levy", "arrows"), left(demo, "Ysolde", "arrows")) == (11, 11)
    assert (
        "Raider throws the dagger at Derek" in demo.do("shoot Raider Derek range=1 rolls=99").said
    )
    assert demo["Raider"].has_lost("dagger")
    assert not demo.do("pickup Raider")["Raider"].has_lost("dagger")


def test_a_stab_uses_up_no_dagger(demo):
    demo.do("melee Derek Raider weapon=dagger rolls=99", "shoot Derek Raider rolls=99")
    assert left(demo, "Derek", "daggers") == 2


def test_only_18_hexes_is_printed(entry):
    for hexes in (16, 17, 18):
        made = entry(f"rhand.shoot skill=4 id=3 range={hexes}", 99)
        assert ({"range", "EAL"} <= stand_ins(made)) is (hexes != 18)


def test_both_edges_of_each_healing_band(duel):
    for weeks, (low, high) in enumerate(zip([0, *WEEKS], WEEKS, strict=False), 1):
        for pd in (low + 1, high):
            assert f"Ann heals in ~{weeks} week" in duel.do(f"set Ann pd={pd}", "end").said
            duel.do("undo")
    assert "over ~15 weeks" in duel.do("set Ann pd=15361", "end").said


def test_the_end_lists_survivors_and_tells_the_players_only_their_own(duel):
    duel.do(
        "add Cur pd=9", "condition Cur dead", "set Ann pd=6 disabled=hip", "set Bog pd=3", "end"
    )
    assert "Ann heals in ~8 weeks. Bog heals in ~3 weeks." in duel.said
    public = public_words(duel.last)
    assert ("Cur heals" in duel.said, "8 weeks" in public, "3 weeks" in public) == (
        False,
        True,
        False,
    )


HOUSE = """
extends = "rhand"
[sheet]
strength = { kind = "text" }
weapon_actions = { kind = "text" }
weapons.columns.least_strength = { kind = "text" }
[tables.defence]
dice = "1d2"
rows = [{ roll = "1-2", text = "A clang." }]
[groups.stroke]
rows = [{ name = "smooth", value = 1 }]
[actions.melee]
dice = "1d20"
against = 11
[actions.dodge]
table = "defence"
[actions.wound]
table = "defence"
"""


def test_a_house_packs_own_names_are_moved_aside(environment):
    disk.write_text(environment.home / "packs" / "house.toml", HOUSE)
    sheet = "skill=4 house_strength=vast house_weapon_actions=few weapons=dart"
    lines = (f"add Ann side=party {sheet} weapons.dart.id=4", "add Bog kv=20 weapons=dagger")
    fight = Fight.new(environment, "house", *lines, "shoot Ann Bog range=300 rolls=99")
    assert stack(fight.last)["stroke"] == 1
    assert rolled(fight.do("house_melee Ann Bog").last)[0][1] == "d20"
    assert "A clang" in fight.do("house_wound Ann Bog").said


def test_the_books_figures_for_blows_lose_the_mark(environment, duel):
    house = """
    extends = "rhand"
    tables.blow_defences.more = [{ name = "parry", value = -5 }]
    tables.blow_figures.more = [{ name = "even", value = 40 }, { name = "level", value = 7 }]
    """
    disk.write_text(environment.home / "packs" / "book.toml", house)
    duel.do("rules book", "melee Ann Bog rolls=99")
    assert (duel.last.outcome["target"], "~" in duel.last.text) == (49, False)
