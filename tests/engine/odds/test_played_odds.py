"""What the odds to the end take in, because they come from the rules that are played."""

import json
from contextlib import nullcontext
from random import Random

import pytest

from tests.engine.odds.random_actions import Draws
from tests.support import Fight, odds_in_the_builder, request_of
from tracker import games
from tracker.engine.odds import query
from tracker.engine.odds.count import Count
from tracker.engine.odds.forecast import odds_for
from tracker.engine.odds.plain_loss import PlainLosses
from tracker.engine.run.resolution import Resolution
from tracker.model.request import Asking, Pace
from tracker.session.builder import Builder
from tracker.session.session import Session
from tracker.storage.files import disk
from tracker.views import entries


def chances(fight, line, who=None):
    forecasts = odds_in_the_builder(fight.session, line).forecasts
    found = next(each for each in forecasts if who in (None, each.who))
    assert not found.about
    return found.chances


def test_each_blow_of_a_multiattack_has_its_own_undead_fortitude(play):
    fight = play("5e", "add Troll side=ogres", "add Zombie")
    assert chances(fight, "multiattack Troll Zombie")["down"] == pytest.approx(0.61778, abs=1e-5)


def test_the_save_in_the_odds_is_the_save_that_is_rolled(play):
    fight = play("5e", "add Guard side=watch", "add Zombie", "damage Zombie 21")
    fight.do("condition Zombie exhaustion level=3")
    found = chances(fight, "attack Guard Zombie")
    assert (found["unharmed"], found["down"]) == pytest.approx((0.2, 0.40031), abs=1e-5)


def test_a_hit_that_makes_the_next_one_easier_counts(play):
    """The bite restrains, and the tail then has advantage. With 1 damage each, both must hit."""
    fight = play("5e", 'add "Giant Crocodile"', "add Ana side=party hp=2 ac=19")
    assert chances(fight, "multiattack Giant Ana damage=1")["down"] == 0.5 * 0.75


def test_a_trigger_at_harm_counts_also_for_whoever_deals_it(environment):
    thorns = """
    extends = "generic"
    conditions.thorny.at_harm = { on = "target", damage = "d4" }
    """
    disk.write_text(environment.home / "packs" / "thorns.toml", thorns)
    cast = ('add Ann side=party hp=4 attacks="Pin +0 1"', "add Bush x2 hp=9 ac=11")
    fight = Fight.new(environment, "thorns", *cast, "condition b1,b2 thorny")
    assert chances(fight, "attack Ann b1", "Ann") == {"unharmed": 0.5, "hurt": 0.375, "down": 0.125}
    # Each bush strikes back, so they cannot be counted apart: two d4 are under 4 in 3 of 16.
    assert chances(fight, "area Ann b1 b2 damage=2", "Ann")["down"] == 13 / 16


def test_character_points_count_in_the_chance_and_in_the_odds(environment):
    fight, shot = Fight.demo(environment, "d6"), "shot Orrin t1 range=200"
    plain, spent = (
        fight.session.rehearse(request_of(fight.session, line), Pace.STEP_BY_STEP).chance.value
        for line in (shot, f"{shot} points=2")
    )
    harm, more = (1 - chances(fight, line)["unharmed"] for line in (shot, f"{shot} points=2"))
    assert spent > plain + 0.2 and more / spent == pytest.approx(harm / plain)
    assert odds_in_the_builder(fight.session, shot).assuming == ("without Character Points",)


@pytest.mark.parametrize("points", [0, 2])
def test_the_chance_of_any_harm_counts_the_points_that_resist_it(environment, points):
    fight = Fight.demo(environment, "d6")
    line = f"d6.damage Kessa Orrin damage=4D resist_points={points}"
    shown = fight.session.rehearse(request_of(fight.session, line), Pace.STEP_BY_STEP).chance
    assert shown.value == pytest.approx(1 - chances(fight, line)["unharmed"], abs=1e-6)


def test_a_grenade_that_has_yet_to_go_off_has_the_odds_of_its_blast(environment):
    fight, throw = Fight.demo(environment, "d6", on_map=True), "grenade Kessa t1"
    at_once, timed = (odds_in_the_builder(fight.session, x) for x in (throw, f"{throw} fuse=5"))
    assert timed.for_each == at_once.for_each and len(timed.for_each) > 3
    assert timed.assuming == ("if nobody moves", "if nobody dives for cover")
    fight.do(f"{throw} fuse=5 rolls=24")
    assert chances(fight, "throw_back t1 Kessa", "Kessa")["hurt"] > 0.1


def test_one_who_is_down_may_be_brought_up_by_harm(play):
    fight = play("generic", 'add Ann side=party attacks="Pin +0 1"', "add Imp hp=4 ac=11")
    fight.do("damage Imp 4", "condition Imp mending when=harm heals=2")
    assert chances(fight, "attack Ann Imp") == {"unharmed": 0, "hurt": 0.5, "down": 0.5}


def test_there_are_odds_for_more_than_twelve(play):
    fight = play("generic", "add Ann side=party", "add Rat x20 hp=3")
    rats = " ".join(f"r{number}" for number in range(1, 21))
    odds = odds_in_the_builder(fight.session, f"area Ann {rats} damage=d4 against=11")
    assert [each.down for each in odds.forecasts] == [0.25] * 20


@pytest.mark.parametrize(
    "line", ['cast Cy Ana with="cure wounds"', 'cast Cy Mage with="hold person"', "check Ana dc=10"]
)
def test_what_harms_nobody_has_no_odds(environment, line):
    assert odds_in_the_builder(Fight.demo(environment, "5e").session, line).for_each == ()


def test_harm_that_is_left_to_the_gm_has_no_figure(play):
    fight = play("d6", "add Ana side=party", "add Guard")
    odds = odds_in_the_builder(fight.session, "generic.attack Ana Guard bonus=5 ac=10 damage=d6")
    assert odds.for_each == (("Guard", "the harm is left to you"),)


# Too long to count


def test_what_is_too_long_to_count_is_played_and_says_about(environment, odds_at_once, tracker):
    fight = Fight.new(environment, "generic", "add Ann side=party", "add Imp hp=10100 ac=11")
    fight.do("attack Ann Imp bonus=0 damage=200d100").resume().session.close()
    (logged,) = fight.last.forecasts
    # A plain hit fells it half the time, and a critical one always.
    assert logged.about and logged[1:4] == pytest.approx((0.5, 0.225, 0.275), abs=0.04)
    shown = json.loads(tracker("show", fight.path, "--json")[1])["log"][-1]
    assert shown["forecast"] == logged.chances | {"about": True}
    assert shown["forecasts"] == [{"who": "Imp", **shown["forecast"]}]
    odds = next(x for x in entries.workings(fight.last) if x.label == "Imp")
    assert odds.detail.count("about") == 3


# While the dice fall, and in the log


def test_the_odds_follow_each_roll(play):
    fight = play("5e", "add Troll", "add Ana side=party hp=12 ac=30")
    session, request = fight.session, request_of(fight.session, "multiattack Troll Ana")
    builder = Builder(session.rehearse, request, session.rehearse(request, Pace.STEP_BY_STEP))
    builder.go_on(Pace.STEP_BY_STEP)
    found = []
    for typed in ("20", "2", "3"):  # A critical bite for 6, and a claw that misses.
        builder.take(builder.with_answer(builder.stop, typed))
        found.append(odds_for(query.from_here(builder.context)).forecasts[0].down)
    a_claw_hits = 1 - 0.95**2
    assert found == pytest.approx([15 / 36 + 21 / 36 * a_claw_hits, a_claw_hits, 0.05])


def test_the_log_does_not_foresee_what_was_said_on_seeing_the_dice(environment):
    fight, aim = Fight.demo(environment, "irongaard"), "aim Brannoc g1"
    before = odds_in_the_builder(fight.session, aim).forecasts
    session, request = fight.session, request_of(fight.session, f"{aim} rolls=0,6 hit:=yes")
    builder = Builder(session.rehearse, request, session.rehearse(request, Pace.STEP_BY_STEP))
    builder.go_on(Pace.STEP_BY_STEP)
    while builder.stop.key != "defence":
        builder.take(builder.with_answer(builder.stop, ""))
    session.submit(builder.with_answer(builder.stop, "avoided"), Pace.ROLL_THE_REST)
    assert "avoids it" in fight.last.text and fight.counted().last.forecasts == before
    assert fight.do(f"{aim} defence=avoided").counted().last.forecasts[0].unharmed == 1


@pytest.mark.parametrize("at_once", [False, True])
def test_a_correction_counts_again_the_odds_that_it_changes(environment, at_once):
    cast = ('add Ann side=party attacks="Pin +0 1d4"', "add Imp x2 hp=10 ac=11")
    fight = Fight.new(environment, "generic", *cast, "damage i1 1")
    fight.session.defers_odds, wrong = not at_once, fight.last.id
    fight.do("attack Ann i1 rolls=2", "attack Ann i2 rolls=2").counted()
    fight.do(f"amend {wrong} damage i1 9").counted()

    def downs():
        return [entry.forecasts[0].down for entry in fight.session.log if entry.forecasts]

    assert downs() == [0.5, 0]
    fight.do("undo").counted()
    assert downs() == [0, 0]


# The short cuts


def without_short_cuts(monkeypatch):
    """Every total of every roll is then played, on everyone."""
    throw = Count._throw
    monkeypatch.setattr(Count, "_throw", lambda self, dice, alike: throw(self, dice, None))
    monkeypatch.setattr(Count, "by_margin", lambda *_, **__: nullcontext())
    monkeypatch.setattr(Count, "one_by_one", Resolution.one_by_one)
    monkeypatch.setattr(PlainLosses, "kind_of", lambda self, harm: None)
    monkeypatch.setattr("tracker.engine.odds.forecast._is_enough", lambda trial, plays: plays)


@pytest.mark.exhaustive
@pytest.mark.parametrize("rules", games.names())
def test_no_short_cut_changes_the_odds(environment, monkeypatch, rules):
    draws = Draws(environment, rules, Random(rules))
    violent = [each for each in draws.actions if "damage" in each.action.stacks]
    drawn = [draws.of(action) for action in draws.random.choices(violent, k=16)]
    quick = [odds_for(query.before_the_dice(play)) for *_, play in drawn]
    without_short_cuts(monkeypatch)
    compared = 0
    for (_, line, play), odds in zip(drawn, quick, strict=True):
        slow = odds_for(query.before_the_dice(play)).forecasts
        if slow and not any(each.about for each in (*slow, *odds.forecasts)):
            compared += 1
            assert {each.who: each.chances for each in odds.forecasts} == {
                each.who: pytest.approx(each.chances, abs=1e-8) for each in slow
            }, line
    assert compared


@pytest.mark.parametrize(
    ("rules", "line"),
    [
        ("5e", "cast Mage Ana Bo Cy Dee z1 with=fireball"),
        ("d6", "grenade Kessa t1 t2 t3 t4 range=9"),
    ],
)
def test_a_blast_is_counted_at_each_of_its_rolls(environment, rules, line):
    session = Fight.demo(environment, rules).session
    request = request_of(session, line)
    builder = Builder(session.rehearse, request, session.rehearse(request, Pace.STEP_BY_STEP))
    builder.go_on(Pace.STEP_BY_STEP)
    while builder.stop:
        odds = odds_for(query.from_here(builder.context))
        assert len(odds.forecasts) >= 4 and not any(each.about for each in odds.forecasts)
        builder.take(builder.with_answer(builder.stop, ""))


def test_attacks_at_several_are_counted_after_a_roll(environment):
    session = Fight.demo(environment, "5e").session
    request = request_of(session, "multiattack Troll Ana Bo Cy")
    builder = Builder(session.rehearse, request, session.rehearse(request, Pace.STEP_BY_STEP))
    before = odds_for(query.from_here(builder.context)).forecasts
    builder.go_on(Pace.STEP_BY_STEP)
    builder.take(builder.with_answer(builder.stop, "20"))
    after = odds_for(query.from_here(builder.context)).forecasts
    assert after[0].hurt == 1 and after[1:] == before[1:]


def test_a_grenade_has_odds_as_it_goes_off(environment):
    fight = Fight.demo(environment, "d6", on_map=True)
    fight.do("grenade Kessa t1 fuse=3 rolls=24", "next", "next")
    session, request = fight.session, request_of(fight.session, "next")
    while not (stopped := session.rehearse(request, Pace.STEP_BY_STEP)).pending:
        fight.do("next")
    odds = odds_for(query.from_here(stopped))
    on_the_spot = chances(fight, "d6.damage Kessa t1 damage=5D")
    assert next(x for x in odds.forecasts if x.who == "Trooper 1").chances == on_the_spot
    assert odds.assuming == ("if nobody dives for cover",)


def test_the_log_keeps_what_its_odds_take_for_granted(environment):
    fight = Fight.demo(environment, "d6").do("grenade Kessa t1 range=9").counted().resume()
    assert fight.last.assuming == "if nobody dives for cover"


@pytest.mark.parametrize(
    ("rules", "sheet", "line"),
    [
        ("d6", "dodge=4D strength=2D", "shot Ann Imp band=short dodges=yes damage=4D"),
        ("age-of-magic", "combat=11 co=1 st=1", "melee Ann Imp dice=0 rating=4 st=1 co=0"),
    ],
)
def test_a_total_that_is_told_counts_against_the_defence(play, rules, sheet, line):
    session = play(rules, "add Ann side=party", f"add Imp {sheet}").session
    request = request_of(session, line).with_asking(Asking(totals=True))
    builder = Builder(session.rehearse, request, session.rehearse(request, Pace.STEP_BY_STEP))
    builder.go_on(Pace.STEP_BY_STEP)
    assert builder.stop.kind == "total"
    builder.take(builder.with_answer(builder.stop, "12"))
    (told,) = odds_for(query.from_here(builder.context)).forecasts
    assert 0 < told.unharmed < 1 and not told.about


def test_victims_who_bear_on_each_other_through_the_actor_are_counted_together(environment):
    draining = """
    extends = "generic"
    conditions.spent = { down = true }
    pools.nerve = { empty = "spent" }
    degrees.taxing.rows = [
      { name = "success", margin = 0 },
      { name = "failure", damage = 1, pool = "nerve" },
    ]
    actions.area.degrees = "taxing"
    """
    disk.write_text(environment.home / "packs" / "nerve.toml", draining)
    fight = Fight.new(environment, "nerve", "add Ann side=party nerve=2", "add Imp x2 hp=9")
    assert chances(fight, "area Ann i1 i2 damage=2 against=11", "Ann")["down"] == 0.25


def test_a_wound_that_the_gm_names_is_a_hurt(environment):
    line = "d6.damage Kessa t1 damage=1D result:=wounded"
    assert chances(Fight.demo(environment, "d6"), line)["hurt"] == 1


@pytest.mark.parametrize(
    "later",
    [
        ["amend {attack} attack Ann Imp rolls=3", "undo"],
        ["erase {attack}", "undo"],
        ["amend {attack} attack Ann Imp rolls=3", "undo", "redo"],
    ],
)
def test_no_correction_loses_odds_that_were_still_to_come(play, later):
    fight = play("generic", 'add Ann side=party attacks="Pin +0 1"', "add Imp hp=9 ac=11")
    attack = fight.do("attack Ann Imp rolls=2").last.id
    fight.do(*(line.format(attack=attack) for line in later)).counted()
    assert fight.session.log[attack - 1].forecasts[0].hurt == 0.5


def test_a_correction_that_brings_a_bystander_into_a_blast_counts_it(environment):
    fight = Fight.demo(environment, "d6", on_map=True).do("set t2 wound=killed")
    wrong, throw = fight.last.id, fight.do("grenade Kessa t1 rolls=9").counted().last
    assert "Trooper 2" not in [each.who for each in throw.forecasts]
    fight.do(f"amend {wrong} later=roll set t2 wound=stunned").counted()
    assert "Trooper 2" in [each.who for each in fight.session.log[-2].forecasts]


def test_odds_that_are_still_to_come_are_logged_before_leaving_the_fight(environment):
    fight = Fight.demo(environment).do("attack Mara g1")
    path = fight.path
    fight.do("copy")
    assert fight.path != path and Session.read(environment, path).log[-1].forecasts
