"""The book's own figures, typed once from the screen."""

import pytest

from tests.support import Fight, on_screen

A_HIT_ON_80 = "/Raider<enter>rr18m2<enter>2<enter>80<enter>"
OURS = """# Our table's rules.
extends = "rhand"

[conditions]
winded = { roll = -2 }  # From the old campaign.
"""


def table(environment, name, rules="rhand"):
    return environment.packs.pack(rules).tables[name]


@pytest.fixture
def fight(environment):
    return Fight.demo(environment, "rhand")


async def test_a_figure_that_is_kept_is_never_asked_for_again(fight, environment):
    async with on_screen(fight) as screen:
        await screen.type(A_HIT_ON_80 + "thigh&5&47<enter>")
    other = Fight.demo(environment, "rhand")
    async with on_screen(other) as screen:
        await screen.type(A_HIT_ON_80)
        assert "STAND-IN" not in screen.text
        await screen.type("47<enter>")
    assert other["Raider"].sheet["wounds"] == fight["Raider"].sheet["wounds"] == ["thigh 5 PD"]
    assert "~" not in other.last.text


async def test_its_neighbours_stay_stand_ins(fight):
    async with on_screen(fight) as screen:
        await screen.type(A_HIT_ON_80 + "thigh&<escape>")
        for roll in ("79", "81"):
            await screen.type(A_HIT_ON_80.replace("80", roll))
            assert "STAND-IN  location: ~left leg" in screen.text
            await screen.type("<escape>")


async def test_a_figure_that_is_only_entered_writes_nothing(fight, environment):
    async with on_screen(fight) as screen:
        await screen.type(A_HIT_ON_80 + "thigh<enter>5<enter>47<enter>")
    assert not (environment.home / "packs").exists()


async def test_only_the_figures_that_are_typed_lose_their_mark(fight, environment):
    async with on_screen(fight) as screen:
        await screen.type("teodds<enter>0<enter>2<enter><tab>")
    rows = table(environment, "odds").rows[:3]
    assert [(x.data["value"], x.stand_in) for x in rows] == [(0, False), (2, False), (2, True)]


async def test_undo_takes_the_table_back_and_loses_nothing_that_was_typed(fight, environment):
    path = environment.home / "packs" / "rhand.toml"
    async with on_screen(fight) as screen:
        await screen.type("teodds<enter>1<enter><tab>u")
        assert not path.exists() and table(environment, "odds").rows[0].stand_in
        await screen.type("<tab>")
    assert table(environment, "odds").rows[0].data["value"] == 1


async def test_a_house_pack_keeps_its_other_lines_and_is_copied_first(environment):
    path = environment.home / "packs" / "ours.toml"
    path.parent.mkdir(parents=True)
    path.write_text(OURS, "utf-8")
    async with on_screen(Fight.new(environment, "ours")) as screen:
        await screen.type("teodds<enter>1<enter><tab>")
    assert path.read_text("utf-8").startswith(OURS)
    assert table(environment, "odds", "ours").rows[0].data["value"] == 1
    assert table(environment, "odds").rows[0].stand_in
    (copy,) = (environment.home / "pack-copies").iterdir()
    assert copy.read_text("utf-8") == OURS


async def test_rolls_that_leave_a_gap_are_refused_and_the_form_stays(fight, environment):
    async with on_screen(fight) as screen:
        await screen.type("telocation<enter>0<enter><tab>")
        assert "as your book has it" in screen.text and "no row" in screen.text
    assert not (environment.home / "packs" / "rhand.toml").exists()


@pytest.mark.sweep
@pytest.mark.parametrize("rules", ["age-of-magic", "rhand", "d6", "irongaard", "utaemia"])
def test_every_table_is_the_same_when_it_is_written_as_it_is(environment, rules):
    from tracker.packs import table_edits
    from tracker.storage.packs import book_tables

    def as_read():
        tables = environment.packs.pack(rules).tables
        return {name: table_edits.rows_of(each) for name, each in tables.items()}

    before = as_read()
    for name, rows in before.items():
        book_tables.write(environment.packs, rules, name, rows)
    assert as_read() == before


async def test_backspace_takes_back_a_figure_that_was_kept(fight, environment):
    async with on_screen(fight) as screen:
        await screen.type(A_HIT_ON_80 + "thigh&50&<backspace>")
        assert "STAND-IN  PD" in screen.text
        await screen.type("<backspace>")
        assert "STAND-IN  location: ~left leg" in screen.text
    assert not (environment.home / "packs" / "rhand.toml").exists()


async def test_enter_after_keeping_does_not_take_the_next_stand_in_unread(fight):
    async with on_screen(fight) as screen:
        await screen.type(A_HIT_ON_80 + "thigh&<enter>")
        assert "STAND-IN  PD" in screen.text
        await screen.type("<escape>")
        assert "the book's figures stay" in screen.text
