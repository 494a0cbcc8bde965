"""Labels, tokens that never cover each other, and what a frame holds."""

from random import Random

import pytest
from rich.cells import cell_len

from tests.support import Fight
from tracker.model.areas import SHAPES, Area
from tracker.model.places import Point
from tracker.model.scale import cells_between
from tracker.tui import cells
from tracker.tui.panes import map_grid
from tracker.views.for_players import players
from tracker.views.map import frames, labels, scene


def test_labels_are_short_and_tell_kinds_apart():
    names = ("Goblin 2", "Ghoul 2", "Ghoul 3", "Mara", "Mage", "Bridge troll", "Goblin 12", "X")
    assert labels.for_names(names) == ("G2", "H2", "H3", "Ma", "Mg", "Bt", "12", "X ")


def test_every_label_is_two_columns_wide_and_like_no_other():
    kinds = ("Goblin", "Ghoul", "Ghast", "龍", "Ölof", "ß", "🐉", "İ", "[b]", "7", "ﬁend")
    names = (*kinds, *(f"{kind} {number}" for kind in kinds for number in range(1, 90)))
    found = labels.for_names(names)
    assert len({each.casefold() for each in found}) == len(names)
    assert {cell_len(each) for each in found} == {2}


def a_random_fight(environment, rules, random):
    fight = Fight.new(environment, rules, "add Hero x4 side=party", "add Foe x12", "start")
    step = fight.session.game.pack.scale.step
    for who in fight.encounter.combatants:
        spread = random.choice((2, 2, 6, 90))
        x, y = (random.randint(-spread, spread) * step for _ in range(2))
        size = random.choice(("medium", "medium", "large", "huge", "gargantuan"))
        fight.do(f"place #{who.id} {x},{y}", f"set #{who.id} size={size}")
    return fight


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("rules", ["5e", "rhand", "d6"])
def test_all_are_drawn_once_and_nobody_covers_another(environment, rules, seed):
    fight = a_random_fight(environment, rules, Random(seed))
    shown = scene.for_the_gm(fight.encounter, fight.session.game)
    taken = [cell for token in shown.tokens for cell in shown.scale.cells_of(token.drawn)]
    assert len(taken) == len(set(taken))
    for columns, rows in ((18, 10), (44, 31)):
        frame = frames.around(frames.the_action(shown, columns, rows, edge=(2, 1)), columns, rows)
        drawn = [cells.plain(row) for row in map_grid.rows(shown, frame, map_grid.Lit())]
        assert {cell_len(row) // 2 for row in drawn} == {columns} and len(drawn) == rows
        assert [x.name for x in shown.tokens if " ".join(drawn).count(x.label) != 1] == []


def test_the_frame_holds_the_melee_and_not_the_far_archer_whose_turn_it_is(environment):
    lines = ("add Archer init=20 at=400,0", "add Ana side=party at=0,0", "add Orc at=5,0", "start")
    fight = Fight.new(environment, "generic", *lines)
    shown = scene.for_the_gm(fight.encounter, fight.session.game)
    frame = frames.around(frames.the_action(shown, 18, 9), 18, 9)
    (mark,) = frames.edge_marks(shown.scale, frame, *frames.in_view(shown, frame), 2)
    assert (mark.token.name, mark.arrow, mark.place[0]) == ("Archer", "→", 16)


def test_the_standing_keep_their_place_and_a_body_is_drawn_beside_it(environment):
    lines = ("add Orc hp=5 at=0,0", "add Ana side=party at=0,0", "add Bo side=party at=5,0")
    fight = Fight.new(environment, "generic", *lines, "damage Orc 5")
    tokens = scene.for_the_gm(fight.encounter, fight.session.game).tokens
    assert [each.name for each in tokens if each.is_displaced] == ["Orc"]


def page_of(fight):
    return players.view(fight.encounter, fight.session.game, fight.session.log).for_the_page()


def test_the_players_map_is_the_same_whatever_is_secret_on_it(environment):
    lines = ("add Ana side=party init=20 hp=9 at=0,0", "add Ghoul x2 init=9", "place ghouls 10,0")
    plain = Fight.new(environment, "5e", *lines, "add Orc init=1 at=0,10 shown_as=Monk", "start")
    secret = Fight.new(
        environment,
        "5e",
        *("add Goblin x2 hidden=yes init=5", "place g1 0,0", "place g2 500,0", *lines[:2]),
        *('place "Ghoul 1" 10,0', 'place "Ghoul 2" 15,0'),
        *("add Hezrou init=1 at=0,10 shown_as=Monk", "start"),
        "zone trap at=0,0 radius=10 secret=yes",
        'zone smoke at=0,0 radius=10 by="Goblin 1"',
        'zone fumes on="Goblin 1" radius=10',
    )
    assert page_of(secret)["map"] == page_of(plain)["map"]


def test_a_foes_aura_shows_once_one_of_the_party_is_in_it(environment):
    fight = Fight.new(environment, "5e", "add Ana side=party at=0,0", "add Ghast at=30,0", "start")
    assert page_of(fight)["map"]["wide"]["tints"] == []
    (tint,) = page_of(fight.do("place Ana 25,5"))["map"]["wide"]["tints"]
    assert (tint["name"], len(tint["cells"])) == ("Stench", 9)


def test_a_blast_shows_until_the_turn_ends_unless_its_maker_is_hidden(environment):
    lines = ("add Ana side=party hp=99 at=0,0 init=1", "add Mage at=0,50 init=9", "start")
    fight = Fight.new(environment, "5e", *lines, "cast Mage with=Fireball aim=Ana")
    assert [x["name"] for x in page_of(fight)["map"]["wide"]["tints"]] == ["the last blast"]
    assert page_of(fight.do("hide Mage"))["map"]["wide"]["tints"] == []
    assert fight.resume().encounter.blast.name == "Fireball"
    assert fight.do("next").encounter.blast is None


def test_a_zone_on_someone_hidden_is_never_named(environment):
    lines = ("add Ana side=party hp=9 init=1 at=0,0", "add Wisp init=9 hidden=yes at=5,0", "start")
    fight = Fight.new(environment, "5e", *lines, "zone Gloom on=Wisp radius=10 hurts=1", "next")
    assert fight["Ana"].sheet["hp"] == 8 and "Gloom" not in str(page_of(fight))
    assert "Gloom" not in str(page_of(fight.do("move Ana west 30")))


@pytest.mark.parametrize("rules", ["5e", "rhand"])
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("steps", [3, 9, 16])
def test_a_tint_has_every_cell_that_its_area_covers(environment, rules, shape, steps):
    scale, frame = environment.packs.pack(rules).scale, frames.Frame(-22, 22, 45, 45)
    for heading in (0, 20, 45, 115):
        area = Area(shape, steps * scale.step, Point(0, 0), heading=heading, across=3)
        everywhere = cells_between(*frame.block)
        assert frames.covered(scale, area, frame) == [
            x for x in everywhere if area.covers_cell(scale, x)
        ]
