"""Zones: when they act, on whom, what they give, and following the map."""

import pytest

from tests.games.reading import stack
from tracker import games
from tracker.errors import Refused
from tracker.model import zones
from tracker.views.for_players import players

ANA = 'add Ana side=party hp=30 ac=12 init=20 attacks="Axe +5 1d8"'


@pytest.fixture
def duel(play):
    return lambda *lines: play("generic", ANA, "add Orc hp=30 ac=10 init=10", "start", *lines)


def taken(fight, name="Orc"):
    return 30 - fight[name].sheet["hp"]


def inside(fight):
    return [who.name for each in zones.members(fight.encounter).values() for who in each]


@pytest.mark.parametrize(
    ("when", "on_entering", "as_it_starts", "as_it_ends"),
    [
        ("", 0, 2, 2),
        ("when=enter", 2, 2, 2),
        ("when=end", 0, 0, 2),
        ("when=enter,start", 2, 4, 4),  # It entered in another's turn.
        ("when=start,end", 0, 2, 2),  # Once in a turn.
    ],
)
def test_when_it_acts(duel, when, on_entering, as_it_starts, as_it_ends):
    fight = duel(f"zone flames hurts=2 {when}")
    steps = [taken(fight.do(line)) for line in ("enter Orc flames", "next", "next")]
    assert steps == [on_entering, as_it_starts, as_it_ends]


def test_going_out_and_in_again_or_back_and_on_does_not_hurt_twice(duel):
    fight = duel("zone flames hurts=2 when=enter,start", "next", "enter Orc flames")
    assert taken(fight.do("leave Orc flames", "enter Orc flames", "back", "next")) == 2


def test_it_may_touch_one_side_only(duel):
    fight = duel("zone thorns hurts=2 side=foes", "enter all thorns")
    assert inside(fight) == ["Orc"]
    with pytest.raises(Refused, match="does not touch Ana"):
        fight.do("enter Ana thorns")


@pytest.mark.parametrize("line", ["leave Ana smoke", "zone smoke off", "rest short"])
def test_what_it_gives_counts_in_a_stack_and_goes_with_it(duel, line):
    fight = duel("zone smoke 3 -2 gives=deafened", "enter Ana smoke", "attack Ana Orc rolls=2")
    assert (stack(fight.last)["smoke"], fight.conditions("Ana")) == (-2, ["smoke", "deafened"])
    assert fight.do(line).conditions("Ana") == []


def test_it_leaves_alone_the_same_condition_from_elsewhere(duel):
    fight = duel("condition Ana blinded", "zone dark gives=blinded", "enter Ana dark")
    assert fight.do("leave Ana dark").conditions("Ana") == ["blinded"]


def test_one_that_has_run_out_comes_back_with_the_turn(duel):
    fight = duel("zone smoke 1 gives=deafened", "enter Orc smoke", "next", "next")
    assert (fight.encounter.zones, fight.conditions("Orc")) == ((), [])
    assert (inside(fight.do("back")), fight.conditions("Orc")) == (["Orc"], ["smoke", "deafened"])


def test_the_map_says_who_is_in_it(duel):
    fight = duel("place Ana 10,0", "place Orc 15,0", "zone pit at=0,0 radius=10 hurts=2 when=enter")
    assert (inside(fight), taken(fight, "Ana")) == (["Ana"], 0)
    assert (inside(fight.do("move Orc west 5")), taken(fight)) == (["Ana", "Orc"], 2)
    with pytest.raises(Refused, match="the map has Orc in pit"):
        fight.do("leave Orc pit")
    assert inside(fight.do("move Orc west 5", "zone pit at=-4,0")) == ["Orc"]


def test_one_on_someone_follows_them_and_leaves_them_out(duel):
    fight = duel("place Ana 0,0", "place Orc 30,0", "zone aura on=Ana radius=10 hurts=2 when=enter")
    assert inside(fight) == []
    assert (inside(fight.do("move Ana east 25")), taken(fight)) == (["Orc"], 0)
    assert fight.do("remove Ana").encounter.zones == ()


def test_a_correction_reaches_what_it_did_later(duel):
    fight = duel("zone flames hurts=2")
    made = fight.last.id
    fight.do("enter Orc flames", "next", f"amend {made} zone flames hurts=5")
    assert taken(fight) == 5


@pytest.mark.parametrize("rules", games.names())
def test_it_hurts_in_every_game(play, rules):
    fight = play(rules, "add Ana hp=9 kv=9 side=party", "zone lava hurts=900 when=enter")
    assert fight.session.game.score.down(fight.do("enter Ana lava")["Ana"])


@pytest.mark.parametrize("then", ["note hm", "zone qzgas off"])
def test_it_can_be_made_a_secret_afterwards(duel, then):
    fight = duel("zone qzgas hurts=1", "enter Ana qzgas", "next", "next")

    def seen():
        return str(players.view(fight.encounter, fight.session.game, fight.session.log, 20))

    assert "qzgas" in seen()
    fight.do("zone qzgas hurts=1 secret=yes", then)
    assert "qzgas" not in seen().lower()


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("enter Orc flames", "no zone yet"),
        ("zone pit at=0,0", "needs a radius"),
        ("zone pit at=0,0 on=Ana radius=5", "not both"),
        ("zone pit side=fose", "foes"),
        ("zone gas secret", "secret=yes"),
    ],
)
def test_a_slip_is_refused(duel, line, why):
    with pytest.raises(Refused, match=why):
        duel(line)


@pytest.mark.parametrize(
    "line", ['zone fire hurts="2 fire"', "zone fire hurts=2 fire", "zone hurts=2 fire kind=fire"]
)
def test_a_kind_of_damage_needs_no_quotes(duel, line):
    [zone] = duel(line).encounter.zones
    assert (zone.name, zone.effect.ongoing.hurts, zone.effect.ongoing.kind) == ("fire", "2", "fire")


@pytest.mark.parametrize(
    ("smoke", "dice"), [("light", "1D"), ("thick", "2D"), ("very thick", "4D")]
)
def test_smoke_in_d6_adds_its_dice_to_the_difficulty(play, smoke, dice):
    fight = play(
        "d6", "add Ana side=party", "add Guard strength=2D", "condition Guard low defence=+2"
    )
    fight.do(
        f"zone {smoke} smoke in=Guard", "shot Ana Guard band=short skill=3D damage=4D rolls=5,9"
    )
    lines = stack(fight.last)
    assert (lines[f"{smoke} smoke"], lines["low"]) == (dice, 2)
    assert fight.last.outcome["target"] == 8 + 2 + 5


def test_at_the_limit_of_zones_one_can_still_be_moved_but_none_added(duel, monkeypatch):
    monkeypatch.setattr("tracker.limits.ZONES", 1)
    fight = duel("zone fog at=0,0 radius=10")
    fight.do("zone fog at=20,0")
    assert [zone.position for zone in fight.encounter.zones] == [(20, 0)]
    with pytest.raises(Refused, match="at most 1 zones"):
        fight.do("zone mist at=0,0 radius=10")
