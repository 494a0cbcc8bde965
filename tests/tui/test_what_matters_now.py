"""The footer and the page of keys follow the game and the moment, and habits do no harm."""

import pytest

from tests.support import Fight, gm_screen_for, on_screen, showing
from tracker.model.places import Point
from tracker.tui import cells
from tracker.tui.panes.plot import Plot

MARA = "add Mara side=party hp=24 ac=16"


def footer(screen):
    return " ".join(screen.text.split("\n")[-1].split())


async def test_the_footer_follows_the_fight_from_nothing_to_its_end(environment):
    fight = Fight.new(environment)
    async with on_screen(fight, (80, 24)) as screen:
        assert footer(screen).startswith("A character a add B bring the party")
        await screen.type(":add Ana side=party hp=9 init=9<enter>:add Orc hp=3 init=1<enter>")
        assert "n start i initiative" in footer(screen) and "damage" not in footer(screen)
        await screen.type("n")
        assert footer(screen).startswith("n next r resolve d damage h heal c condition u undo")
        await screen.type("w")
        assert "W step in" in footer(screen)
        await screen.type("W:damage Orc 9<enter>")
        assert footer(screen).startswith("E end the fight")
        await screen.type("E<escape>")
        assert footer(screen).startswith("E summary z rest J next fight")
        assert footer(screen).endswith("? help q quit")


async def test_each_game_has_its_own_keys_first(environment):
    async with on_screen(Fight.demo(environment, "5e")) as screen:
        assert "! react" in footer(screen) and "fumble" not in footer(screen)
        await screen.type("?")
        assert screen.find("Now")[1] < screen.find("In 5e")[1] < screen.find("a spell, or")[1]
    async with on_screen(Fight.demo(environment, "utaemia")) as screen:
        assert "f fumble" in footer(screen) and "react" not in footer(screen)
        await screen.type("?")
        assert "In Guardians of Utaemia" in screen.text and "a spell" not in screen.text


async def test_the_list_of_encounters_has_its_keys_under_the_question_mark(environment):
    async with showing(gm_screen_for(environment, None), (80, 24)) as screen:
        await screen.type("?")
        assert screen.find("In the list of encounters")[1] == 2
        await screen.type("<escape>p")
        assert "nothing is put away" in screen.text


@pytest.mark.parametrize(
    ("rules", "line", "state"),
    [
        ("d6", 'condition Ana "out of actions"', "out of actions"),
        ("irongaard", "spend Ana action", "out of actions"),
        ("rhand", "condition Ana dodging", "dodging"),
        ("utaemia", 'condition Ana "out of attacks"', "out of attacks"),
    ],
)
async def test_one_with_no_action_left_is_not_told_to_attack(play, rules, line, state):
    fight = play(rules, "add Ana side=party init=20", "add Foe init=1", "start")
    async with on_screen(fight) as screen:
        assert "Press r" in screen.text
        await screen.type(f":{line}<enter><escape>")
        assert f"Ana is {state}, and cannot attack. Press n to go on." in screen.text


async def test_nobody_is_told_to_pass_a_turn_that_another_has_yet_to_use(play):
    fight = play("d6", "add Trooper x2 init=20", "add Ana side=party init=1", "start")
    async with on_screen(fight.do("group t1,t2", 'condition t1 "out of actions"')) as screen:
        assert "cannot attack. Select another who shares its turn" in screen.text


async def test_a_space_adds_a_face_to_those_that_were_too_few(play):
    fight = play("d6", "add Trooper init=20", "add Ana side=party init=1", "start")
    async with on_screen(fight) as screen:
        await screen.type("r9<enter><enter>6 4 3<enter>")
        assert "too few faces" in screen.text
        await screen.type(" 1<enter><tab><tab>")
    assert fight.last.rolls[0].shown == 14


async def test_a_refused_roll_is_replaced_by_the_next(environment):
    fight = Fight.demo(environment)
    async with on_screen(fight) as screen:
        await screen.type("r<enter>34<enter>19<enter>5<enter>")
        assert [roll.shown for roll in fight.last.rolls] == [14, 2]


async def test_enter_after_a_digit_that_answered_does_not_roll_a_players_dice(environment):
    fight = Fight.new(environment, "5e", f"{MARA} hit_dice=3d8", "damage Mara 20")
    async with on_screen(fight) as screen:
        await screen.type("z<enter>2<enter>")
        assert "2 was enough" in screen.text
        await screen.type("9<enter>")
        assert fight["Mara"].sheet["hp"] == 13


async def test_initiative_is_a_total_where_the_sheet_has_no_bonus(environment, faces):
    fight = Fight.new(environment, "5e", MARA, "add Bo side=party dex=14", "add Cy side=party")
    async with on_screen(fight) as screen:
        await screen.type("n22<enter>10<enter><enter>")
        assert (fight["Mara"].initiative, fight["Bo"].initiative) == (22, 12)
        assert 1 <= fight["Cy"].initiative <= 20


async def test_whoever_reacts_stays_the_actor_while_a_target_is_picked(environment):
    sheet = 'hp=50 ac=1 attacks="Club +9 1d4"'
    lines = (f"add {name} {sheet} init={n}" for n, name in enumerate(("Imp", "Orc", "Rat")))
    fight = Fight.new(environment, "generic", *lines, f"{MARA} init=-1", "start")
    async with on_screen(fight) as screen:
        await screen.type("/Imp<enter>!/Mara<enter>r<tab>")
        assert (fight.last.actor_name, fight.last.target_names) == ("Imp", ("Mara",))


async def test_a_players_spell_is_found_by_typing_its_name(environment):
    fight = Fight.new(environment, "5e", f"{MARA} init=20", "add Orc init=1", "start")
    async with on_screen(fight) as screen:
        await screen.type("00fireball<enter>")
        assert "Fireball" in screen.text and "no line has" not in screen.text


async def test_a_number_is_not_taken_for_a_side(environment):
    fight = Fight.new(environment, "5e")
    async with on_screen(fight) as screen:
        await screen.type("AMara<enter>24<enter>")
        assert "this is the side" in screen.text


def test_no_label_on_the_map_covers_another():
    plot = Plot([Point(0, 0), Point(9, 9)], 30, 10, 1)
    plot.label(Point(1, 0), "Bo↑", "")
    plot.label(Point(0, 0), "An↑", "")
    row = cells.plain(plot.rows()[plot.cell(Point(0, 0))[1]])
    assert "Bo↑" in row and "An↑" in row


@pytest.mark.parametrize("size", [(120, 36), (80, 24)])
@pytest.mark.parametrize("key", "RAae")
async def test_a_panel_beside_the_list_ends_within_the_screen(environment, key, size):
    async with on_screen(Fight.demo(environment), size) as screen:
        await screen.type(key)
        assert screen.text.split("\n")[1].endswith("╮")
