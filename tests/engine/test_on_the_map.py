"""What every game does with the map: setting out, moving, reach, and aiming an area."""

import pytest

from tests.support import Fight, lines_in_the_builder
from tracker import games
from tracker.errors import Refused
from tracker.model.areas import Area
from tracker.model.places import Point


def nobody_shares_a_place(fight):
    ground = fight.session.game.ground
    return not any(ground.in_the_way_of(fight.encounter, who) for who in fight.encounter.creatures)


def gap(fight, one, other):
    return fight.session.game.ground.distance(fight[one], fight[other])


@pytest.mark.parametrize("steps", [1, 6, 40])
@pytest.mark.parametrize("rules", games.names())
def test_both_sides_are_set_out_at_the_distance(environment, rules, steps):
    fight = Fight.demo(environment, rules).do(
        "add Rat x14", "add Big size=huge", "add Ox size=large"
    )
    ground, before = fight.session.game.ground, fight.encounter
    distance = steps * ground.scale.step
    fight.do(f"apart {distance}")
    nearest = min(ground.to_the_nearest_foe(fight.encounter, x) for x in fight.encounter.party)
    assert nearest == distance and nobody_shares_a_place(fight)
    assert all(who.position for who in fight.encounter.creatures)
    assert fight.do("undo").encounter == before


def test_large_creatures_stand_with_their_edge_at_the_distance(environment):
    lines = ("add Ogre side=party", 'add "Ancient Red Dragon"', "apart 60")
    assert gap(Fight.new(environment, "5e", *lines), "Ogre", "Ancient Red Dragon") == 60


@pytest.mark.parametrize(
    ("lines", "why"),
    [(["apart 30"], "two sides"), (["add Orc", "apart 2"], "least .* is 5 ft")],
)
def test_setting_out_is_refused_with_the_reason(environment, lines, why):
    with pytest.raises(Refused, match=why):
        Fight.new(environment, "generic", "add Ana side=party", *lines)


@pytest.mark.parametrize("rules", ["5e", "rhand", "d6"])
def test_a_crowd_is_placed_and_closes_in_without_a_heap(environment, rules):
    fight = Fight.new(environment, rules, "add Ana side=party at=0,0", "add Foe x6")
    assert nobody_shares_a_place(fight.do("place foes 50,20"))
    assert nobody_shares_a_place(fight.do("move foes toward Ana"))
    beside = fight.session.game.ground.are_neighbours
    assert all(beside(fight["Ana"], fight[f"Foe {n}"]) for n in range(1, 7))


def test_one_who_is_put_on_another_stays_there_and_the_gm_is_told(environment):
    fight = Fight.new(environment, "5e", "add Ana side=party", "add Ogre at=0,0", "place Ana 5,5")
    assert fight["Ana"].position == (5, 5) and "shares its place with Ogre" in fight.last.text


def test_a_move_goes_round_to_the_far_side_of_a_full_front(environment):
    front = (f"add Guard{n} at=-5,{y}" for n, y in zip("ABC", (-5, 0, 5), strict=True))
    fight = Fight.new(environment, "5e", "add Ana side=party at=0,0", *front, "add Orc at=-30,0")
    assert "moves 30 ft" in fight.do("move Orc toward Ana").last.text
    assert gap(fight, "Orc", "Ana") == 5 and nobody_shares_a_place(fight)


@pytest.mark.parametrize(
    ("rules", "blow", "within", "beyond"),
    [
        ("age-of-magic", "melee Ana Foe skill=5 combat=1 target_co=0", "-1,1", "1,1"),
        ("rhand", "melee Ana Foe skill=2 id=5", "3,0", "4,0"),
        ("d6", "melee Ana Foe skill=4D", "2,0", "2,1"),
        ("irongaard", "aim Ana Foe kind=melee rank=rookie", "5,5", "10,0"),
        ("utaemia", "attack Ana Foe", "1,1", "2,0"),
    ],
)
def test_a_blow_from_out_of_reach_warns(environment, rules, blow, within, beyond):
    fight = Fight.demo(environment, rules).do("add Ana side=party", "add Foe")
    hero, foe = (
        fight.encounter.party[0],
        next(x for x in fight.encounter.creatures if not x.in_party),
    )
    line = blow.replace("Ana", f"#{hero.id}").replace("Foe", f"#{foe.id}")

    def warns(place):
        fight.do(f"place #{hero.id} 0,0", f"place #{foe.id} {place}")
        return any("out of a reach" in each.label for each in lines_in_the_builder(fight, line))

    assert (warns(within), warns(beyond), warns("off")) == (False, True, False)


def test_a_horde_goes_for_those_whom_it_stands_beside(environment):
    party = ("add Ana side=party hp=99 ac=10 at=0,0", "add Bo side=party hp=99 ac=10 at=50,0")
    lines = ("add Goblin x3", "place g1 55,0", "place g2 45,0", "place g3 5,0")
    fight = Fight.new(environment, "5e", *party, *lines, "attack goblins Ana,Bo")
    assert [each.at for each in fight.last.verdict.attempts] == ["Bo", "Bo", "Ana"]


@pytest.fixture
def row(environment):
    orcs = (f"add Orc{name} hp=50 at={x},0" for name, x in zip("ABC", (10, 20, 40), strict=True))
    return Fight.new(environment, "generic", "add Ana side=party hp=50 at=0,0", *orcs)


@pytest.mark.parametrize(
    ("keys", "caught"),
    [
        ('area="cone 20" aim=OrcC', ["OrcA", "OrcB"]),
        ('area="line 40" aim=5,0 spare=OrcB', ["OrcA", "OrcC"]),
        ('area="circle 10" aim=OrcA', ["OrcA", "OrcB", "Ana"]),
        ('area="around 10" aim=Ana', ["OrcA"]),
        ('area="wall 30" aim="30,0 east"', ["OrcB", "OrcC"]),
    ],
)
def test_an_area_catches_those_within_it(row, keys, caught):
    assert list(row.do(f"area Ana damage=4 {keys}").last.target_names) == caught
    assert [x.name for x in row.encounter.combatants if x.sheet["hp"] < 50] == sorted(caught)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("area Ana damage=4 aim=10,0", "what shape"),
        ('area Ana damage=4 area="cone 15" aim=Ana', "aimed away from Ana"),
        ('area Ana damage=4 area="cone 15" aim=-10,0', "nobody is in the area"),
        ('area Ana damage=4 area="cone" aim=10,0', "a shape and a size"),
        ("area Ana OrcA damage=4 spare=OrcA", "goes with aim="),
        ('area OrcA,OrcB Ana damage=4 area="cone 15" aim=Ana', "several cannot aim"),
    ],
)
def test_a_wrong_aim_is_refused(row, line, why):
    with pytest.raises(Refused, match=why):
        row.do(line)


def test_off_the_map_an_area_takes_its_targets_by_name(row):
    row.do("place all off")
    with pytest.raises(Refused, match="Ana is not on the map"):
        row.do('area Ana damage=4 area="cone 15" aim=10,0')
    assert row.do("area Ana OrcC damage=4").last.target_names == ("OrcC",)


def test_a_zone_of_any_shape_is_made_moved_and_saved(row):
    def inside():
        return [who.name for who in row.encounter.combatants if who.has("fire")]

    row.do('zone fire at=10,0 area="wall 30" facing=north')
    assert inside() == ["OrcA"]
    row.do("zone fire at=40,0")
    assert inside() == ["OrcC"]
    assert row.resume().encounter.zones[0].area == Area("wall", 30, Point(40, 0), heading=0)


def test_a_grenade_is_thrown_at_a_point_and_its_fuse_knows_its_blast(environment):
    fight = Fight.demo(environment, "d6", on_map=True)
    fight.do("grenade Kessa aim=12,9 fuse=9 rolls=25")
    (fuse,) = fight.encounter.fuses
    assert (fuse.position, fuse.radius, fight.encounter.blast) == ((12, 9), 10, None)
    assert fight.last.outcome["band"] == "medium"
    with pytest.raises(Refused, match="out of range"):
        fight.do("grenade Kessa aim=41,0")
    with pytest.raises(Refused, match="leave out spare="):
        fight.do("grenade Kessa aim=20,0 spare=t1")


def test_a_grenados_range_is_that_of_its_aim_point(environment):
    fight = Fight.demo(environment, "age-of-magic", on_map=True)
    line = 'grenado Mara rating=4 area="circle 3" aim=0,11'
    lines = {each.key: each.detail for each in lines_in_the_builder(fight, line)}
    assert "11" in lines["range"] and lines["target"] == fight.encounter.by_id[3].name


def test_summons_come_onto_the_map_beside_their_summoner(environment):
    fight = Fight.new(environment, "5e", "add Ana side=party at=0,0", "summon Ana Wolf x3")
    assert [gap(fight, "Ana", f"Wolf {n}") for n in (1, 2, 3)] == [5, 5, 5]
    assert nobody_shares_a_place(fight)


@pytest.mark.parametrize(
    ("line", "hit_points", "east"),
    [
        ("move OrcC west 35", 44, 5),
        ("move OrcC west 35 through:=no", 50, 5),
        ("place OrcC 5,0", 50, 5),
        ("place OrcC 5,0 through:=yes", 44, 5),
        ("move OrcC north 35", 50, 40),
    ],
)
def test_a_zone_acts_on_one_who_crosses_it(row, line, hit_points, east):
    row.do(
        "initiative 1 2 3 20",
        "start",
        'zone fire at=30,0 area="wall 30" facing=n hurts=6 when=enter',
    )
    orc = row.do(line)["OrcC"]
    assert (orc.sheet["hp"], orc.position.x, orc.conditions) == (hit_points, east, ())


def test_one_whom_a_zone_fells_on_the_way_stops_in_it(row):
    row.do("start", "zone fire at=30,0 radius=1 hurts=60 when=enter", "move OrcC west 35")
    assert row["OrcC"].position == (30, 0)
