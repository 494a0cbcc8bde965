"""The list: columns, folds and the fallen."""

import re

import pytest

from tests.support import Fight, on_screen


@pytest.fixture
def fight(environment):
    return Fight.new(
        environment,
        "generic",
        "add Wren side=party hp=38 ac=12 init=20",
        "add Imp x6 hp=7 ac=15 init=11 group=imps",
        "add Wolf x2 hp=11 ac=13 init=5",
        'add "Adult Green Dragon" hp=207 ac=19 init=9',
        "start",
    )


def listed(screen):
    return [row[1:].partition("│")[0] for row in screen.text.splitlines()[2:12]]


async def test_copies_that_share_a_turn_fold_and_open_when_selected(fight):
    fight.do('damage "Imp 2" 3', 'damage "Imp 3" 9')
    async with on_screen(fight) as screen:
        assert re.search(r"Imp ×6 +●◐○●●●", screen.text)
        await screen.type("j")
        assert "Imp ×" not in screen.text and any("Imp 6" in row for row in listed(screen))


async def test_fallen_foes_shrink_to_the_foot_and_can_still_be_reached(fight):
    fight.do("damage w1,w2 20")
    async with on_screen(fight) as screen:
        rows = [row.strip() for row in listed(screen) if "Wolf" in row]
        assert len(rows) == 1 and rows[0].startswith("down: Wolf 1")
        await screen.type("kh5<enter>")
    assert fight["Wolf 2"].sheet["hp"] == 5


async def test_a_fallen_character_keeps_her_row(fight):
    async with on_screen(fight.do("damage Wren 40")) as screen:
        assert re.search(r"20 Wren .*0/38", screen.text)


@pytest.mark.parametrize("size", [(80, 24), (120, 36), (200, 50)])
async def test_names_are_whole_where_there_is_room_and_columns_line_up(fight, size):
    async with on_screen(fight, size) as screen:
        rows = listed(screen)
        assert any("Adult Green Dragon" in row for row in rows)
        assert len({row.index("AC ") for row in rows if "AC " in row}) == 1
