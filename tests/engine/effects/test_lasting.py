"""What an effect changes, where it comes from, and each way in which it ends."""

import pytest

from tests.games.reading import stack
from tracker.commands.roster import hand_over
from tracker.engine.game import descriptions
from tracker.errors import Refused

ANA = 'add Ana side=party hp=30 ac=12 init=20 attacks="Axe +5 1d8"'
ORC = 'add Orc hp=30 ac=10 init=10 attacks="Club +4 1d6"'


@pytest.fixture
def duel(play):
    return lambda *lines: play("generic", ANA, ORC, "start", *lines)


def points(fight, name="Ana"):
    return fight.session.game.score.hit_points(fight[name])[:2]


def row(fight, name="Ana"):
    pack = fight.session.game.pack
    return ", ".join(descriptions.in_full(fight.encounter, pack, fight[name].conditions[0]))


@pytest.mark.parametrize(("guard", "left"), [("resist", 25), ("immune", 30), ("vulnerable", 8)])
def test_it_guards_against_a_kind_for_as_long_as_it_lasts(duel, guard, left):
    fight = duel(f"condition Ana odd 1 {guard}=fire", "damage Ana 11 fire")
    assert points(fight) == (left, 30)
    assert points(fight.do("heal Ana 30", "next", "next", "damage Ana 11 fire")) == (19, 30)


def test_a_lowered_maximum_takes_the_points_above_it_and_does_not_give_them_back(duel):
    fight = duel("condition Ana drained max_hp=-7")
    assert points(fight.do("heal Ana 9")) == (23, 23)
    assert points(fight.do("clear Ana drained")) == (23, 30)


def test_a_raised_maximum_can_be_healed_up_to_until_it_ends(duel):
    fight = duel("condition Ana aided max_hp=+5")
    assert (points(fight), points(fight.do("heal Ana 9"))) == ((30, 35), (35, 35))
    assert points(fight.do("clear Ana aided")) == (30, 30)
    assert fight["Ana"].sheet["max_hp"] == 30


@pytest.mark.parametrize(
    ("change", "now"), [("half", "15 ft., fly 30 ft."), ("-40", "0 ft., fly 20 ft.")]
)
def test_it_changes_each_speed(duel, change, now):
    fight = duel('set Ana speed="30 ft., fly 60 ft."', f"condition Ana mired speed={change}")
    assert descriptions.speed_now(fight.session.game.pack, fight["Ana"]) == now


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ("max_hp=7", "takes a sign"),
        ("speed=fast", "half, double, 0"),
        ("resist=frie", "fire"),
        ("until=dawn", "until"),
        ("with=axe", "goes with `by`"),
        ("10m start=Orc", "a time takes no start"),
        ("0m", "above 0|not understood"),
        ("save=dex13", "no rule for saves"),
    ],
)
def test_a_key_that_would_do_nothing_is_refused(duel, keys, why):
    with pytest.raises(Refused, match=why):
        duel(f"condition Ana odd {keys}")


def test_its_row_says_where_it_came_from_and_what_will_end_it(duel):
    fight = duel("condition Ana hexed 10m -1 by=Orc with=Hex until=harm")
    assert row(fight) == "−1, from Orc's Hex, for 10 min more, until it is hurt"


@pytest.mark.parametrize(("rules", "rounds"), [("generic", 10), ("d6", 12), ("rhand", 30)])
def test_a_minute_is_so_many_of_the_games_rounds(play, rules, rounds):
    fight = play(rules, "add Ana init=3", "start", "condition Ana warded 1m")
    assert fight.do(*["next"] * (rounds - 1)).conditions("Ana") == ["warded"]
    assert fight.do("next").conditions("Ana") == []
    assert fight.do("back").conditions("Ana") == ["warded"]


@pytest.mark.parametrize(
    ("end", "after_short", "after_long"),
    [
        ("3", False, False),
        ("1h", False, False),
        ("61m", True, False),
        ("8h", True, False),
        ("9h", True, True),
        ("until=short_rest", False, False),
        ("until=long_rest", True, False),
        ("-1", True, True),
    ],
)
def test_a_rest_is_an_hour_or_eight(duel, end, after_short, after_long):
    fight = duel(f"condition Ana odd {end}")
    assert fight.do("rest short")["Ana"].has("odd") is after_short
    assert fight.do("undo", "rest long")["Ana"].has("odd") is after_long


def test_the_hours_of_rests_add_up(duel):
    fight = duel("condition Ana odd 2h", "rest short")
    assert (row(fight), fight.do("rest short").conditions("Ana")) == ("for 1 h more", [])


@pytest.mark.parametrize(
    ("end", "leaves_it", "ends_it"),
    [
        ("harm", "damage Ana 0", "damage Ana 1"),
        ("fall", "damage Ana 29", "damage Ana 1"),
        ("attack", "attack Orc Ana rolls=2", "attack Ana Orc rolls=2"),
        ("used damage=+3", "attack Ana Orc rolls=2", "attack Ana Orc rolls=15,1"),
        ("used roll=+3", "attack Orc Ana rolls=2", "check Ana"),
        ("used edge_against=advantage", "attack Ana Orc rolls=2", "attack Orc Ana"),
        ("used resist=fire", "damage Ana 4 cold", "damage Ana 4 fire"),
    ],
)
def test_until_something_befalls(duel, end, leaves_it, ends_it):
    fight = duel(f"condition Ana odd until={end}")
    assert fight.do(leaves_it)["Ana"].has("odd")
    assert not fight.do(ends_it)["Ana"].has("odd")
    assert fight.do("undo")["Ana"].has("odd")


def test_one_that_is_used_up_counts_in_that_stack(duel):
    fight = duel("condition Ana inspired +3 until=used", "attack Ana Orc rolls=2,1")
    assert (stack(fight.last)["inspired"], fight.last.outcome["hit"]) == (3, True)


@pytest.mark.parametrize("rules", ["generic", "d6", "age-of-magic", "rhand", "utaemia", "5e"])
@pytest.mark.parametrize(
    "line", ["damage Orc 900", "condition Orc unconscious", "flee Orc", "remove Orc"]
)
def test_it_is_let_go_once_its_holder_is_helpless_or_gone(play, rules, line):
    fight = play(
        rules, "add Ana side=party", "add Orc hp=9 kv=9", "condition Ana grappled held_by=Orc"
    )
    assert fight.do(line).conditions("Ana") == []


def test_a_correction_that_saves_the_holder_gives_it_its_hold_back(duel):
    fight = duel("condition Ana grappled held_by=Orc", "damage Orc 30")
    assert fight.do(f"amend {fight.last.id} damage Orc 3").conditions("Ana") == ["grappled"]


def test_an_hours_effect_goes_on_into_the_next_fight_and_one_of_rounds_does_not(duel):
    fight = duel(
        "condition Ana warded 1h",
        "condition Ana dazed 3",
        "condition Ana cursed by=Orc",
        "condition Ana grappled held_by=Orc",
        "summon Ana Goblin 1h",
    )
    (ana,) = hand_over.party_of(fight.session.game, fight.encounter)
    assert [(held.name, held.source) for held in ana.conditions] == [
        ("warded", None),
        ("cursed", None),
    ]
