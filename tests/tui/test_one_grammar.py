"""The same keys mean the same, in every game."""

import re

import pytest

from tests.support import Fight, on_screen
from tracker import games

ANA = 'add Ana side=party hp=20 ac=12 init=9 attacks="sword +7 1d8+3"'
ORC = 'add Orc hp=50 ac=15 init=1 attacks="axe +4 1d6"'


@pytest.fixture
def duel(environment):
    return Fight.new(environment, "generic", ANA, ORC, "start")


@pytest.mark.sweep
@pytest.mark.parametrize("rules", games.names())
async def test_a_stray_number_and_enter_log_nothing(environment, rules):
    fight = Fight.demo(environment, rules, on_map=True)
    entries = len(fight.session.log)
    async with on_screen(fight) as screen:
        for number in ("12", "1", "20", "7", "119"):
            await screen.type(f"{number}<enter><escape><escape>")
            assert len(fight.session.log) == entries


async def test_digits_are_the_range_whether_or_not_one_is_remembered(environment):
    fight = Fight.demo(environment, "d6")
    async with on_screen(fight) as screen:
        for metres in (20, 8):
            await screen.type(f"r{metres}<enter>")
            assert f"{metres} m" in screen.text and "TOTAL" in screen.text
            await screen.type("<tab>")
            assert fight.last.request.draft.values["range"] == str(metres)


@pytest.mark.parametrize(
    ("before", "typed", "total"),
    [
        ("", "19", 19),
        ("", "#12", 19),
        ("", "=19", 19),
        ("+2 high ground<enter>", "19", 21),
        ("+2 high ground<enter>", "=19", 19),
    ],
)
async def test_a_players_number_is_the_total_and_the_gms_lines_add_to_it(
    duel, before, typed, total
):
    async with on_screen(duel) as screen:
        await screen.type(f"r{before}<enter>{typed}<enter>8<enter>")
    assert (duel.last.outcome["total"], duel["Orc"].sheet["hp"]) == (total, 42)


async def test_a_bare_sheet_and_a_full_one_read_19_alike_with_a_line_of_the_scene(environment):
    totals = []
    for ana in (ANA, "add Ana side=party init=9"):
        fight = Fight.new(environment, "generic", ana, ORC, "start", "scene -2 fog")
        async with on_screen(fight) as screen:
            await screen.type("r<enter>19<enter>8<enter>")
        totals.append((fight.last.outcome["total"], fight["Orc"].sheet["hp"]))
    assert totals == [(17, 42), (17, 42)]


async def test_a_condition_is_in_the_total_already(duel):
    async with on_screen(duel.do("condition Ana blessed +1d4")) as screen:
        await screen.type("r<enter>19<enter>8<enter>")
    assert (duel.last.outcome["total"], duel["Orc"].sheet["hp"]) == (19, 42)


async def test_a_foes_number_is_what_the_dice_show(duel):
    async with on_screen(duel.do("next")) as screen:
        await screen.type("r<enter>10")
        assert "the dice show 10, total 14" in screen.text
        await screen.type("<enter>3<enter>")
    assert (duel.last.outcome["total"], duel["Ana"].sheet["hp"]) == (14, 17)


@pytest.mark.parametrize(("typed", "is_taken"), [(7, False), (8, True), (27, True), (28, False)])
async def test_a_total_that_the_sheet_cannot_come_to_is_refused(duel, typed, is_taken):
    async with on_screen(duel) as screen:
        await screen.type(f"r<enter>{typed}<enter>")
        assert ("cannot come to" not in screen.text) is is_taken


async def test_the_highest_total_is_a_natural_20(duel):
    async with on_screen(duel) as screen:
        await screen.type("r<enter>27<enter>15<enter>")
    assert (duel.last.outcome["critical"], duel["Orc"].sheet["hp"]) == (True, 35)


async def test_the_setting_turns_it_round_for_good(duel):
    (duel.environment.home).mkdir(exist_ok=True)
    (duel.environment.home / "settings.toml").write_text("players_call_totals = false\n")
    async with on_screen(duel) as screen:
        await screen.type("r<enter>12<enter>5<enter>")
    assert (duel.last.outcome["total"], duel["Orc"].sheet["hp"]) == (19, 42)


async def test_i_and_n_both_take_totals(environment):
    for keys in ("i19<enter>", "n19<enter>"):
        fight = Fight.new(environment, "generic", "add Ana side=party init_bonus=7", "add Orc")
        async with on_screen(fight) as screen:
            await screen.type(keys)
        assert fight["Ana"].initiative == 19


AT_A_CHARACTER = {
    "d6": ("Trooper 1", "Kessa", "1r10<enter>"),
    "rhand": ("Raider", "Derek", "2<enter>"),
    "age-of-magic": ("Lookout 2", "Mara", "Rmelee<enter><enter>"),
    "irongaard": ("Gate guard 1", "Brannoc", "1<enter>95<enter>6<enter>"),
}


@pytest.mark.parametrize("rules", AT_A_CHARACTER)
async def test_a_character_who_could_defend_is_asked_the_same_question(environment, rules):
    fight, (foe, hero, keys) = Fight.demo(environment, rules), AT_A_CHARACTER[rules]
    while fight.encounter.acting.name != foe:
        fight.do("next")
    async with on_screen(fight) as screen:
        await screen.type(f"/{hero}<enter>{keys}")
        assert f"CHOOSE  {hero}'s defence" in screen.text
        assert screen.text.split(f"CHOOSE  {hero}'s defence")[1].count(" 1 ") >= 1


async def test_marks_do_not_outlast_the_turn(duel):
    async with on_screen(duel) as screen:
        await screen.type("j<space>")
        assert "1 marked" in screen.text
        await screen.type("n")
        assert "1 marked" not in screen.text


async def test_a_spells_digit_with_two_marked_aims_at_both(environment):
    fight = Fight.demo(environment, "irongaard")
    fight.do("set Brannoc weapons='blast, spell, 3d6, spells'".replace("'", '"'))
    async with on_screen(fight) as screen:
        await screen.type("j<space>j<space>1r30<enter>90<enter>6<enter>")
        assert "Gate guard 1's defence" in screen.text


async def test_first_aid_goes_to_someone_wounded(environment):
    async with on_screen(Fight.demo(environment, "age-of-magic")) as screen:
        await screen.type("Rfirst<enter>")
        assert "Mara → Tomas" in screen.text


async def test_an_options_digit_works_after_an_answer_that_was_refused(environment):
    fight = Fight.demo(environment, "rhand").do("next", "next")
    async with on_screen(fight) as screen:
        await screen.type("/Derek<enter>2<enter>5<enter>")
        assert "unknown option" in screen.text
        await screen.type("3")
        assert "ROLL  to hit" in screen.text
        await screen.type("99<enter>")
    assert fight.last.request.draft.values["defence"] == "dodge"


async def test_the_fallen_are_the_last_targets_and_do_not_attack_unwarned(duel):
    duel.do("add Imp hp=3 ac=9 init=0", "damage Orc 60")
    async with on_screen(duel) as screen:
        await screen.type("rt")
        assert "out of it" in screen.text
        await screen.type("1")
        assert "Ana → Imp" in screen.text
        await screen.type("<escape>/Orc<enter>!r")
        assert "! Orc is down" in screen.text


async def test_the_last_foe_who_falls_in_its_own_turn_ends_the_fight(duel):
    async with on_screen(duel.do("next", "damage Orc 60")) as screen:
        assert "Press E to end the fight" in screen.text


async def test_the_next_attack_passes_over_the_foe_that_it_has_just_felled(duel):
    async with on_screen(duel.do("add Imp hp=3 ac=9 init=0")) as screen:
        await screen.type("/Imp<enter>r<enter>19<enter>8<enter>r")
        assert "Attack: Ana → Orc" in screen.text


async def test_the_margin_of_a_hit_is_added_to_the_damage_that_a_player_calls(environment):
    fight = Fight.demo(environment, "age-of-magic", on_map=True)
    async with on_screen(fight) as screen:
        await screen.type("krm2p2<enter>12<enter>y<enter>8")
        assert "8, half the margin +1: total 9, so the dice show 9" in screen.text
        await screen.type("<enter>")
    assert "Damage 9 against 4" in fight.last.text


async def test_an_action_takes_the_weapon_that_is_for_it(environment):
    async with on_screen(Fight.demo(environment, "raises")) as screen:
        await screen.type("Rshoot<enter>")
        actor = screen.app.stage.state.mode.resolution()
        held = actor.actor.sheet[actor.game.pack.gear]
    assert [each["action"] for each in held if each["name"] == actor.using] == ["shoot"]


async def test_the_damages_heading_has_the_dice_of_a_critical_hit(environment):
    async with on_screen(Fight.demo(environment, "5e")) as screen:
        await screen.type("2<enter>20<enter>")
        assert re.search(r"Damage +2d6\+4", screen.text) and "damage 2d6+4" in screen.text
