"""Whom `d` and `h` credit."""

import pytest

from tests.support import Fight, on_screen

CAST = (
    *("add Ogre hp=30 init=9", "add Imp hp=9/20 init=8"),
    *("add Wren side=party hp=9/20 init=7", "start"),
)


@pytest.mark.parametrize(
    ("lines", "typed", "credited"),
    [
        ([], "jjd3", "Ogre harms Wren."),
        ([], "jh3", "Ogre tends to Imp."),
        ([], "jjh3", None),
        ([], "jd3", None),
        ([], "d3", None),
        ([], "j<space>j<space>d3", None),
        (["damage Ogre 30"], "jjd3", None),
        (["condition Ogre stunned"], "jjd3", None),
        (["group Ogre Imp"], "jjd3", None),
        (["group Ogre Imp", "damage Imp 9"], "jd3", "Ogre harms Wren."),
        ([], "jj!kd3", "Wren harms Imp."),
        ([], "jd3 by=Ogre", "Ogre harms Imp."),
    ],
)
async def test_only_someone_who_plausibly_did_it(environment, lines, typed, credited):
    fight = Fight.new(environment, "generic", *CAST, *lines)
    async with on_screen(fight) as screen:
        await screen.type(f"{typed}<enter>")
    assert fight.last.kind in ("damage", "heal") and " 3" in fight.last.text
    assert fight.last.text.startswith(credited) if credited else fight.last.actor is None
