import pytest
from rich.cells import cell_len

from tests.support import Fight, gm_screen_for, on_screen, showing
from tracker.session.session import Session
from tracker.storage import settings
from tracker.storage.files import disk
from tracker.storage.saves import store


@pytest.fixture
def fight(environment):
    return Fight.demo(environment)


def points(fight, *names):
    return [fight[name].sheet["hp"] for name in names]


async def test_a_fight_from_nothing_by_keys_alone(environment):
    async with showing(gm_screen_for(environment, None), (80, 24)) as screen:
        await screen.type("n<enter>The mill<enter>")
        await screen.type(
            "aAnn side=party hp=20<enter>aBo side=party hp=9<enter>aRat x2 hp=3 init=2<enter>"
        )
        await screen.type("i11 17")
        assert "Ann 11, Bo 17" in screen.text
        await screen.type("<enter>nnd4<enter>")
        screen.app.stage.state.session.close()
    async with showing(gm_screen_for(environment, None), (80, 24)) as screen:
        assert "The mill" in screen.text and "round 1  Ann, Bo" in screen.text
        await screen.type("<enter>")
        assert "▶›  11 Ann" in screen.text and "16/20" in screen.text
        await screen.type("u")
        assert "16/20" not in screen.text.split("Log")[0]


@pytest.mark.parametrize("size", [(120, 36), (80, 24)])
async def test_odd_names_show_as_typed_and_in_line(environment, size):
    names = ("Orc [/]", "Orc [A]", "Zoë 龍")
    fight = Fight.new(
        environment, "generic", *(f'add "{name}" hp=9 ac=9 init=1' for name in names), "start"
    )
    async with on_screen(fight, size) as screen:
        for typed in ("", "krt", "<escape>l", "<escape>:damage orc 1<enter>", "<escape>j"):
            await screen.type(typed)
            assert all(name in screen.text for name in names)
            assert {cell_len(line) for line in screen.text.split("\n")} == {size[0]}
        await screen.type("e")
        assert "Orc [A]'s sheet" in screen.text or "Orc [/]'s sheet" in screen.text
        await screen.type("<escape><escape>")
        rows = screen.text.split("\n")[2:5]
        assert len({cell_len(row[: row.index("9/9")]) for row in rows}) == 1


async def test_a_mistyped_command_stays_with_its_reason_and_history_recalls_it(fight):
    async with on_screen(fight) as screen:
        await screen.type(":damge g1 2<enter>")
        assert "did you mean 'damage'?" in screen.text and ":damge g1 2" in screen.text
        await screen.type("<ctrl+u>dam<tab>g2<tab>2<enter>:<up><enter>")
    assert points(fight, "g1", "g2") == [7, 3]


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("Y", "Y does nothing here"),
        ("b", "this is the first turn"),
        ("U", "nothing to redo"),
        (".", "no action to repeat"),
        ("o", "no roll has been made"),
        ("C", "no condition on Mara"),
        ("W", "nobody is delaying"),
        ("g", "two or more"),
        ("p", "nothing has been lost"),
    ],
)
async def test_a_key_that_can_do_nothing_says_why(fight, typed, why):
    async with on_screen(fight) as screen:
        await screen.type(typed)
        assert why in screen.text


async def test_marks_take_one_blow_with_a_half_share_and_one_undo(fight):
    async with on_screen(fight) as screen:
        await screen.type("j j%j d6<enter>")
        assert points(fight, "g1", "g2", "g3") == [1, 4, 1]
        await screen.type("u/g1<enter> j x")
    assert fight.order == ["Mara", "Goblin 3", "Tomas", "Bridge troll", "Ilse"]
    assert points(fight, "g3") == [7]


async def test_editing_a_sheet_field_by_field(fight):
    async with on_screen(fight) as screen:
        await screen.type("e/ac<enter>x<enter>")
        assert "'x' is not a number" in screen.text
        await screen.type('18<enter>/luck<enter>3<enter>/notes<enter>it\'s "hers"<tab>')
    mara = fight["Mara"]
    assert (mara.sheet["ac"], mara.sheet["luck"], mara.notes) == (18, 3, 'it\'s "hers"')


async def test_any_word_is_a_condition(fight):
    async with on_screen(fight) as screen:
        await screen.type("cwinded 3 -2<enter>con fire<enter>cbl<up><enter>Cwi<enter>")
    assert fight.conditions("Mara") == ["on fire", "bl"]


async def test_the_log_is_searched_and_an_entry_opens_to_its_stack(fight):
    fight.do("attack Mara g1 cover=half rolls=3", *["next"] * 60)
    async with on_screen(fight, (80, 24)) as screen:
        await screen.type("l/LONGSWORD<enter>")
        assert "1 of 1" in screen.text
        await screen.type("<enter>")
        assert "cover         half" in screen.text and "d20+5 [3] typed" in screen.text


async def test_on_the_map_the_range_fills_itself_in(environment):
    fight = Fight.demo(environment, "age-of-magic")
    async with on_screen(fight) as screen:
        await screen.type("m<tab>hKkkk]]<enter>r")
        assert "8 m, medium (map)" in screen.text
    assert (fight["l1"].position, fight["l1"].facing) == ((0, 8), 2)


async def test_a_long_list_keeps_the_selected_in_sight_through_a_resize(fight):
    fight.do("add Rat x60 init=0", "condition foes prone", "condition foes frightened 9")
    async with on_screen(fight) as screen:
        await screen.type("k")
        await screen.resize(80, 24)
        assert "›◌  0 Rat 60" in screen.text
        assert {cell_len(line) for line in screen.text.split("\n")} == {80}


async def test_footer_help_and_palette_follow_the_settings(fight):
    disk.write_text(fight.environment.home / settings.FILE, '[keys]\nnext = "z"\n')
    async with on_screen(fight) as screen:
        assert " z next " in screen.text
        await screen.type("?")
        assert " z        next " in screen.text
        await screen.type("<escape>z<ctrl+p>next<enter>Ptheme<enter>nord<enter>")
        assert screen.app.theme == "nord"
    assert fight.turn == (1, "Goblin 2")
    kept = settings.load(fight.environment.home / settings.FILE)
    assert (kept.theme, kept.keys) == ("nord", {"next": ["z"]})


async def test_a_failing_disk_is_said_lastingly_and_quitting_warns(fight, monkeypatch):
    def full(*_, **__):
        raise OSError(28, "No space left on device")

    async with on_screen(fight, (80, 24)) as screen:
        gm_screen = screen.app.stage
        with monkeypatch.context() as patch:
            patch.setattr(disk, "write_whole", full)
            await screen.type("d5<enter>nj")
            assert "NOT SAVED: no space left on device" in screen.text
            await screen.type("q")
            assert "again quits" in screen.text and not gm_screen.finished
        gm_screen.tick()
        await screen.type("j")
        assert "NOT SAVED" not in screen.text
    assert store.read(fight.path)[0] == fight.encounter


async def test_the_list_offers_the_last_good_copy_of_a_damaged_save(fight):
    path = fight.do("damage Mara 3").path
    fight.session.close()
    path.write_text(path.read_text().replace("hp = 21", "hp = 2 1"))
    async with showing(gm_screen_for(fight.environment, None)) as screen:
        await screen.type("<enter>")
        assert "not valid TOML" in screen.text
        await screen.type("r")
        assert "21/24" in screen.text


async def test_an_unexpected_error_ends_the_app_with_the_save_whole(fight, monkeypatch):
    monkeypatch.setattr(Session, "undo", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        async with on_screen(fight) as screen:
            await screen.type("d3<enter>ud9<enter>")
    assert points(fight.resume(), "Mara") == [21]


async def test_adding_by_any_word_of_a_name_and_with_a_count(fight):
    async with on_screen(fight, (120, 36)) as screen:
        await screen.type("arobber2<enter>aImp 2<enter><tab>aR2<enter><tab>")
        assert "Highway robber 1" in screen.text
    assert {"Highway robber 2", "Imp 1", "Imp 2", "R2"} <= set(fight.order)


async def test_the_closing_summary_counts_by_combatant_and_by_side(fight):
    fight.do("attack Mara g1 rolls=15,8", "attack Mara g2 rolls=1", "set Mara name=Marah")
    fight.do("set Tomas name=Mara", "attack Mara g2 rolls=1", "set g3 side=Foes")
    async with on_screen(fight) as screen:
        await screen.type("E")
        assert "Marah unhurt, 24/24 1 of 2" in (text := " ".join(screen.text.split()))
        assert "Mara unhurt, 17/17 0 of 1" in text
        assert "Goblin 1 down, 0/7" in text
        assert (screen.text.count("Party"), screen.text.count("Foes")) == (1, 1)
