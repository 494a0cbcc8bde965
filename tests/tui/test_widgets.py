"""What the panes show at each size, the mouse, the prompt's editing, and themes."""

import re

import pyte
import pytest
from textual import events
from textual.app import App

from tests.support import Fight, gm_screen_for, on_screen, showing
from tracker import games
from tracker.storage import settings
from tracker.storage.files import disk
from tracker.tui import themes
from tracker.tui.panes import big_letters
from tracker.tui.widgets.pane import PaneWidget
from tracker.tui.widgets.prompt_line import PromptLine
from tracker.views.exports.export import export

SIZES = [(80, 24), (120, 36), (200, 50)]


@pytest.fixture
def fight(environment):
    return Fight.demo(environment, on_map=True)


@pytest.mark.parametrize("size", SIZES)
async def test_the_verdict_is_large_and_first_while_rolling_and_afterwards(fight, size):
    async with on_screen(fight, size) as screen:
        await screen.type("r<enter>19<enter>")
        assert all(row in screen.text for row in big_letters.rows("hit"))
        assert screen.find("HIT  19 against 13")[1] == 2
        assert "unharmed 0%" in screen.text and "down 63%" in screen.text
        await screen.type("5<enter>")
        assert all(row in screen.text for row in big_letters.rows("hit"))
        assert "19 against 13" in screen.text and "Goblin 1 takes 5: 7/7" in screen.text
        await screen.type("V")
        assert "unharmed 35%, hurt 23%, down 42%" in screen.text


@pytest.mark.sweep
@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("rules", games.names())
async def test_both_sheets_the_odds_and_every_letter_are_in_view(environment, rules, size):
    fight = Fight.demo(environment, rules, on_map=True)
    async with on_screen(fight, size) as screen:
        for typed in ("", "r"):
            await screen.type(typed)
            assert ", acting ─" in screen.text and ", target ─" in screen.text
        assert "unharmed" in screen.text
        letters = screen.app.stage.state.mode.letters()
        for line in screen.app.stage.state.mode.lines:
            assert not line.setting or f"{letters[line.key]} {line.label}" in screen.text


async def test_lines_worth_0_fold_away_only_where_room_is_short(environment):
    async with on_screen(Fight.demo(environment, "age-of-magic", on_map=True)) as screen:
        await screen.type("r")
        assert "b wind          calm (assumed)" in screen.text
        await screen.resize(80, 24)
        assert "b wind calm" in screen.text
        await screen.type("b")
        assert "›b wind " in screen.text and "storm" in screen.text


@pytest.mark.parametrize("size", SIZES)
async def test_one_long_name_takes_nothing_from_the_rows(fight, size):
    fight.do(f'add "{"The Ancient and Terrible " * 3}" hp=100 ac=20 init=1')
    async with on_screen(fight, size) as screen:
        rows = screen.text.split("\n")[2:9]
    assert all(" AC " in row[: row.index("│", 1)] for row in rows)


async def test_a_sheet_that_is_cut_gets_the_room_that_the_other_does_not_need(fight):
    fight.do(f'set g1 notes="{"word " * 50} the last line"')
    async with on_screen(fight) as screen:
        assert "the last line" in screen.text and "Init bonus +2" in screen.text


async def test_a_click_does_what_its_key_does(fight):
    async with on_screen(fight) as screen:
        for words in (
            "Goblin 2  ",
            "2 Javelin",
            "c cover",
            "three-quarters",
            "Goblin 3  ",
            "Tab roll it",
        ):
            await screen.click(words)
        made = fight.last
        await screen.click("n next")
        await screen.click("─ Log")
        assert "x erase" in screen.text
    assert (made.target_names, made.outcome["target"]) == (("Goblin 3",), 18)
    assert "(Javelin)" in made.text and fight.turn == (1, "Goblin 1")


async def test_a_click_picks_from_a_list_and_does_nothing_behind_a_prompt(fight):
    async with on_screen(fight) as screen:
        await screen.type("c")
        await screen.click("frightened")
        await screen.type("d3")
        await screen.click("Goblin 2  ")
        await screen.click("1 Longsword")
        await screen.type("<enter>")
    assert (fight.conditions("Mara"), fight["Mara"].sheet["hp"]) == (["frightened"], 21)


async def test_the_wheel_and_the_scrollbar_scroll_and_a_key_comes_back(fight):
    fight.do("add Rat x60 init=0")
    async with on_screen(fight) as screen:
        for _ in range(6):
            await screen.mouse(events.MouseScrollDown, 10, 4)
        assert "18 Mara" not in screen.text and "Rat 9 " in screen.text
        x, y = screen.find("█│")
        screen.send_mouse(events.MouseDown, x, y)
        screen.send_mouse(events.MouseMove, x + 30, 35)
        screen.send_mouse(events.MouseUp, x + 30, 35)
        await screen.mouse(events.MouseMove, x, y)
        assert "Rat 60" in screen.text and not screen.app.clipboard
        await screen.type("j")
        assert "›  15 Goblin 1" in screen.text


async def test_a_click_on_the_scrollbar_scrolls_and_selects_nobody(fight):
    fight.do("add Rat x60 init=0")
    async with on_screen(fight) as screen:
        x, _ = screen.find("█│")
        below = screen.app.query_one("#initiative").content_region.bottom
        await screen.mouse(events.MouseDown, x, below - 1)
        await screen.mouse(events.MouseUp, x, below - 1)
        assert "Rat 60" in screen.text and screen.app.stage.state.selected.name == "Mara"


async def test_dragging_selects_and_copies_text(fight):
    async with on_screen(fight) as screen:
        x, y = screen.find("Bridge troll joins")
        await screen.mouse(events.MouseDown, x, y)
        await screen.mouse(events.MouseMove, x + 12, y)
        await screen.mouse(events.MouseUp, x + 12, y)
        assert screen.app.clipboard.strip() == "Bridge troll" and "Copied." in screen.text
        await screen.type("N<ctrl+v><enter>")
    assert fight.last.text == "Bridge troll"


async def test_the_terminals_cursor_is_where_the_gm_types_also_in_a_long_line(fight):
    async with on_screen(fight, (80, 24)) as screen:
        await screen.type("Nabc<left>")
        assert screen.app.cursor_position == screen.find("c    some text")
        await screen.type("<end>" + " word" * 30 + " END")
        await screen.pilot.pause()
        assert " note ▸ " in (line := screen.text.split("\n")[-2]) and " END" in line


async def test_notes_can_be_paragraphs(fight):
    async with on_screen(fight) as screen:
        await screen.type("NThe bridge burns.<ctrl+n>It will fall.<enter>")
        assert "The bridge burns.\n It will fall." in re.sub(" +\n", "\n", screen.text)
        await screen.type("e/notes<enter>Owes 5 gold.<ctrl+n>Lies.<enter>")
    assert fight.resume().session.log[-2].text == "The bridge burns.\nIt will fall."
    assert fight["Mara"].notes == "Owes 5 gold.\nLies."


async def test_a_corrected_note_keeps_its_paragraphs_and_so_does_the_export(fight):
    async with on_screen(fight) as screen:
        await screen.type("NIt burns.<ctrl+n># It falls<enter>le.<enter><enter>")
    assert fight.session.log[-2].text == "It burns.\n# It falls."
    account = export(fight.encounter, fight.session.log, "md", players=False)
    assert "- It burns.\n\n  \\# It falls.\n" in account


async def test_the_gms_own_theme(fight):
    text = 'theme = "inn"\n[themes.inn]\nlike = "gruvbox"\nbackground = "#f4ecd8"\nerror = "rouge"'
    disk.write_text(path := fight.environment.home / settings.FILE, text)
    own, mistakes = themes.own(settings.load(path))
    assert mistakes == ["themes.inn.error: 'rouge' is not a colour, such as '#d9822b' or 'teal'"]
    async with showing(gm_screen_for(fight.environment, fight.session), own_themes=own) as screen:
        assert (screen.app.theme, screen.app.current_theme.dark) == ("inn", False)
        assert screen.app.stage.ink("").bgcolor.triplet.hex == "#f4ecd8"
        await screen.type(":theme<enter>nord<enter>")
        assert screen.app.stage.ink("").bgcolor.triplet.hex == "#2e3440"


@pytest.mark.parametrize("theme", ["textual-light", "textual-dark"])
async def test_plain_text_stands_out_from_the_paper(fight, theme):
    disk.write_text(fight.environment.home / settings.FILE, f'theme = "{theme}"')
    async with on_screen(fight) as screen:
        plain = screen.app.stage.ink("")
        assert abs(sum(plain.color.triplet) - sum(plain.bgcolor.triplet)) > 450


async def test_moving_toward_and_away_from_on_the_map(fight):
    async with on_screen(fight, (80, 24)) as screen:
        await screen.type("mttroll<enter><enter>")
        assert fight.last.text == "Mara moves 25 ft toward Bridge troll."
        await screen.type("umatroll<enter><enter>")
        assert "say how far" in screen.text
        await screen.type("10<enter>")
    assert fight["Mara"].position == (0, -10)


async def test_a_character_is_added_field_by_field(environment):
    fight = Fight.new(environment)
    async with on_screen(fight, (80, 24)) as screen:
        await screen.type("A<tab>")
        assert "it needs a name" in screen.text
        await screen.type("Mara Vell<enter><enter>24<enter>x<enter>")
        assert "'x' is not a number" in screen.text
        await screen.type("16<enter>/attacks<enter>Long sword<enter>5<enter>1d8+3<enter><tab>")
    mara = fight["Mara Vell"]
    assert (mara.side, mara.sheet["max_hp"], mara.sheet["ac"]) == ("party", 24, 16)
    assert mara.sheet["attacks"] == [{"name": "Long sword", "bonus": 5, "damage": "d8+3"}]


@pytest.mark.parametrize("rules", games.names())
async def test_the_form_needs_only_a_name_in_any_game(environment, rules):
    fight = Fight.new(environment, rules)
    async with on_screen(fight) as screen:
        await screen.type("AAnn<down>" + "<down>" * 30 + "<enter>")
    assert (fight.order, fight["Ann"].in_party) == (["Ann"], True)


@pytest.mark.parametrize("rules", games.names())
async def test_a_small_screen_is_as_it_was_once_the_builder_has_closed(environment, rules):
    async with on_screen(Fight.demo(environment, rules, on_map=True), (80, 24)) as screen:
        for keys in ("r", "<escape>", "R<enter>", "<escape>"):
            await screen.type(keys)
        assert ", target" in screen.text
        assert screen.text.count("╭") == screen.text.count("╰") == 4


async def test_with_no_foe_left_the_hint_is_to_end_the_fight(fight):
    async with on_screen(fight.do("damage foes 99")) as screen:
        assert "Press E to end the fight" in screen.text
        await screen.type("r")
        assert "AC, with no target to take it from" in screen.text and "SHEET" not in screen.text


async def test_an_own_line_may_have_its_number_last_and_a_total_is_pointed_to(faces, fight):
    async with on_screen(fight) as screen:
        await screen.type("r+high ground +2<enter><enter>19<enter>11<enter>")
        assert "for a total of 11, type =11" in screen.text
        await screen.type("<home>=<enter>")
    assert ("high ground", 2) in [(line.label, line.value) for line in fight.last.stack]


async def test_what_a_pane_keeps_from_earlier_frames_is_never_stale(fight):
    async with on_screen(fight) as screen:
        for keys in ("", "j ", "n", "r<tab>", ":theme<enter>light<enter>", "?", "<escape>r"):
            await screen.type(keys)
            for pane in screen.app.screen._compositor.visible_widgets:
                if isinstance(pane, PaneWidget | PromptLine):
                    kept = pane.render_lines(pane.outer_size.region)
                    pane.notify_style_update()
                    assert kept == pane.render_lines(pane.outer_size.region), (keys, pane.id)


async def test_no_colour_is_drawn_where_none_is_wanted(fight, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with on_screen(fight) as screen:
        await screen.type("r")
        styles = {x.style for strip in screen.app.screen._compositor.render_strips() for x in strip}
    colours = {colour for style in styles for colour in (style.color, style.bgcolor) if colour}
    assert all(each.is_default or len(set(each.triplet)) == 1 for each in colours)


@pytest.mark.parametrize("size", SIZES[:2])
async def test_the_terminal_is_sent_every_row_that_changes(environment, monkeypatch, size):
    """Also where keys come in a burst, in which a pane may change its size and change it back."""
    terminal = pyte.Screen(*size)
    terminal.set_mode(pyte.modes.LNM)
    stream = pyte.Stream(terminal)

    def send(app, _, frame):
        if frame and not app._batch_count:
            stream.feed(frame.render_segments(app.console))

    monkeypatch.setattr(App, "_display", send)
    bursts = ["aKessa side=party<enter>", "a2 troopers<enter>", "i14 7<enter>", "n", "j", "j j "]
    bursts += ["r", "r16", "<enter>1", "1<enter>", "<escape>", "?<escape>", "d9<enter>u", "nn"]
    async with on_screen(Fight.new(environment, "d6"), size) as screen:
        for keys in bursts:
            await screen.type(keys)
            for _ in range(300):  # Textual's own frames come when they will.
                if terminal.display == screen.text.split("\n"):
                    break
                await screen.pilot.pause(0.01)
            assert terminal.display == screen.text.split("\n"), keys
