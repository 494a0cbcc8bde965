"""A pack's `[layout]`, and the one that a pack gets without asking."""

import pytest

from tracker import games
from tracker.errors import Refused
from tracker.packs.layout import Body, Grid, Records, SideBySide, fields_in

LANTERN = """
name = "Lantern"
gear = "arms"
[sheet]
wits = {}
luck = {}
guard = {}
arms.columns = { blow = { kind = "dice" }, near = {}, far = {} }
[actions.strike]
dice = "2d6"
add = ["wits"]
against = "guard"
damage = "weapon.blow"
"""


@pytest.fixture
def pack_of(environment):
    def read(layout=""):
        path = environment.home / "packs" / "lantern.toml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{LANTERN}[layout]\n{layout}", "utf-8")
        return environment.packs.pack("lantern")

    return read


def names_in(blocks):
    return [name for block in blocks for name in fields_in(block)]


def test_with_no_layout_each_field_goes_by_what_the_actions_do_with_it(pack_of):
    layout = pack_of().layout
    assert [names_in(part) for part in layout[:3]] == [["arms"], ["guard"], ["wits", "luck"]]


def test_what_a_layout_leaves_out_comes_after_what_it_places(pack_of):
    layout = pack_of(
        'offence = [["luck"], { table = "arms", columns = [{ heading = "Range", of = ["near", '
        '"far"] }] }]'
    ).layout
    first, table = layout.offence
    assert first == SideBySide(("luck",)) and isinstance(table, Records)
    assert [column.names for column in table.columns] == [("near", "far"), ("blow",)]
    assert names_in(layout.figures) == ["wits"]


def test_fields_may_stand_under_shared_headings(pack_of):
    layout = pack_of('figures = [{ headings = ["W", "L"], rows = { now = ["wits", "luck"] } }]')
    assert layout.layout.figures == (Grid(("W", "L"), {"now": ("wits", "luck")}),)


@pytest.mark.parametrize(
    ("layout", "why"),
    [
        ('offence = "arms"', "expected a list of blocks"),
        ('offence = [{ table = "wits" }]', "wits has no columns"),
        ('offence = [{ table = "arms", columns = "blow" }]', "expected a list of columns"),
        ('figures = [{ headings = ["W"], rows = { now = ["wits", "luck"] } }]', "each of 1"),
        ('figures = [{ headings = ["A"], rows = { now = ["arms"] } }]', "a table of their own"),
        ("figures = [[3]]", r"layout\.figures"),
        ("ofence = []", "offence"),
    ],
)
def test_a_mistake_is_named(pack_of, layout, why):
    with pytest.raises(Refused, match=why):
        pack_of(layout)


def test_a_misspelt_field_is_a_doubt_and_keeps_its_usual_place(pack_of, tracker):
    assert "wits" in names_in(pack_of('offence = [["wit"]]').layout.figures)
    _, out, err = tracker("check", "lantern")
    assert "layout.offence[1]" in out + err and "wits" in out + err


@pytest.mark.parametrize("rules", games.names())
def test_every_field_of_every_game_has_one_place(shared_environment, rules):
    pack = shared_environment.packs.pack(rules)
    placed = [name for part in pack.layout[:3] for name in names_in(part)]
    assert sorted([*placed, *pack.headline]) == sorted({*pack.sheet, *pack.layout.free})


def test_irongaards_body_is_a_body(shared_environment):
    assert Body("body") in shared_environment.packs.pack("irongaard").layout.defence
