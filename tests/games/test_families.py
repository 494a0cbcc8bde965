"""The four families, which are TOML alone."""

from fractions import Fraction
from itertools import product

import pytest

from tests.games.reading import rolled, stack
from tests.support import Fight, request_of
from tracker import games
from tracker.dice import cards
from tracker.engine.turns import deck
from tracker.errors import Refused
from tracker.model.request import Pace
from tracker.storage.files import disk

FAMILIES = ("percentile", "degrees", "raises", "pool")


def shown(fight, line):
    return fight.session.rehearse(request_of(fight.session, line), Pace.STEP_BY_STEP)


@pytest.mark.parametrize("family", FAMILIES)
def test_a_family_has_no_code(family):
    assert not (games.folder(family) / "game.py").exists()


# Percentile


def percentile_degree(skill, roll):
    if roll == 1:
        return "critical"
    if roll == 100 or (roll >= 96 and skill < 50):
        return "fumble"
    limits = {"extreme": skill // 5, "hard": skill // 2, "success": skill, "failure": 100}
    return next(name for name, limit in limits.items() if roll <= limit)


@pytest.mark.parametrize("skill", [0, 4, 35, 49, 50, 99, 120])
def test_every_percentile_roll(entry, skill):
    made = [entry(f"percentile.check skill={skill}", roll) for roll in range(1, 101)]
    expected = [percentile_degree(skill, roll) for roll in range(1, 101)]
    assert [each.outcome["degree"] for each in made] == expected
    hits = [degree not in ("failure", "fumble") for degree in expected]
    assert [each.outcome["hit"] for each in made] == hits
    assert made[0].chance == pytest.approx(sum(hits) / 100)


def test_bonus_and_penalty_dice(entry):
    bonus = entry("percentile.check skill=40 edge=advantage", "70 30 4")
    penalty = entry("percentile.check skill=40 edge=disadvantage", "70 30 4")
    assert (bonus.outcome["total"], penalty.outcome["total"]) == (34, 74)
    assert (bonus.chance, penalty.chance) == pytest.approx((0.64, 0.16))


@pytest.mark.parametrize(
    ("attack", "dodge", "hit"),
    [(50, 20, False), (25, 20, True), (25, 12, False), (50, 26, True), (1, 1, False)],
)
def test_the_higher_degree_wins_and_a_tie_goes_to_the_dodger(environment, attack, dodge, hit):
    fight = Fight.demo(environment, "percentile")
    made = fight.do(f"attack Edith c1 dodges=yes rolls={attack},{dodge}").last
    assert (made.outcome["hit"], made.outcome["degree"]) == (hit, percentile_degree(55, attack))
    order = ["critical", "extreme", "hard", "success"]
    ranks = [[percentile_degree(skill, roll) for roll in range(1, 101)] for skill in (55, 25)]
    wins = [
        a in order and (d not in order or order.index(a) < order.index(d))
        for a, d in product(*ranks)
    ]
    assert made.chance == pytest.approx(sum(wins) / 10_000)


def test_a_miss_needs_no_dodge(environment):
    made = Fight.demo(environment, "percentile").do("attack Edith c1 dodges=yes rolls=90").last
    assert rolled(made) == [("attack", "d100")]


@pytest.mark.parametrize(("damage", "wounds"), [(8, []), (9, ["badly wounded"])])
def test_damage_bonus_armour_location_and_a_major_wound(environment, damage, wounds):
    fight = Fight.demo(environment, "percentile").do(f"attack Barnaby Drowned rolls=40,{damage},20")
    assert rolled(fight.last) == [("attack", "d100"), ("damage", "d8+d4"), ("location", "d20")]
    assert (fight.last.outcome["damage"], fight.last.outcome["location"]) == (damage - 1, "head")
    assert (fight["Drowned"].sheet["hp"], fight.conditions("Drowned")) == (17 - damage, wounds)


def test_sanity(environment):
    fight = Fight.demo(environment, "percentile").do(
        "sanity Edith rolls=60", "sanity Edith rolls=61,4"
    )
    assert (fight["Edith"].sheet["sanity"], fight["Edith"].sheet["hp"]) == (56, 11)
    assert fight.do("heal Edith 9 sanity")["Edith"].sheet["sanity"] == 60
    assert fight.do("damage Edith 70 san").conditions("Edith") == ["insane"]
    assert "whose sheet has no sanity" in fight.do("damage c1 3 sanity").said


def test_percentile_order_is_by_dexterity_with_no_roll(environment):
    fight = Fight.new(environment, "percentile", "add A dex=40", "add B dex=70", "add C", "start")
    assert (fight.order, fight.last.rolls) == (["B", "C", "A"], ())


# Degrees

DEGREES = ["critical-failure", "failure", "success", "critical-success"]


@pytest.mark.parametrize(("bonus", "against"), [(7, 15), (0, 25), (0, 31), (20, 10), (12, 12)])
def test_every_d20_roll(entry, bonus, against):
    def step(roll):
        margin = roll + bonus - against
        by_sum = sum(margin >= least for least in (-9, 0, 10))
        return max(0, min(3, by_sum + {20: 1, 1: -1}.get(roll, 0)))

    made = [entry(f"degrees.check bonus={bonus} against={against}", roll) for roll in range(1, 21)]
    assert [each.outcome["degree"] for each in made] == [DEGREES[step(n)] for n in range(1, 21)]
    assert made[0].chance == pytest.approx(sum(step(roll) >= 2 for roll in range(1, 21)) / 20)


@pytest.fixture
def degrees(environment):
    return Fight.new(
        environment,
        "degrees",
        'add Ann side=party hp=90 ac=15 init=20 attacks="Axe +9 1d8+4"',
        "add Orc hp=90 ac=15 save=5 init=5",
        "start",
    )


def test_each_degree_has_its_chance(degrees):
    chances = dict(shown(degrees, "attack Ann Orc").other_chances)
    assert list(chances.values()) == pytest.approx([0.25, 0.5, 0.2, 0.05])


def test_a_critical_hit_doubles_the_total_and_can_be_overruled(degrees):
    assert degrees.do("attack Ann Orc rolls=16,3").last.outcome["damage"] == 14
    assert (
        degrees.do("undo", "attack Ann Orc degree:=success rolls=16,3").last.outcome["damage"] == 7
    )
    assert (
        degrees.do("undo", "attack Ann Orc hit:=yes rolls=2,3").last.outcome["degree"] == "success"
    )


def test_further_attacks_are_counted_by_the_turn(degrees):
    def penalty(line="attack Ann Orc rolls=1"):
        return stack(degrees.do(line).last).get("further attack", 0)

    assert [penalty(), penalty(), penalty(), penalty()] == [0, -5, -10, -10]
    assert penalty("attack Ann Orc further=0 rolls=1") == 0
    degrees.do("next")
    assert [penalty(), penalty()] == [0, 0]
    assert "no reaction left" in degrees.said
    degrees.do("next")
    assert [penalty(), penalty()] == [0, -5] and not degrees["Ann"].counters


def test_frightened_is_a_penalty_that_falls(degrees):
    degrees.do("condition Ann frightened level=2")
    assert stack(degrees.do("check Ann").last)["frightened"] == -2
    assert degrees.do("next", "back", "next")["Ann"].conditions[0].level == 1
    assert degrees.do("next", "next").conditions("Ann") == []


@pytest.mark.parametrize(("save", "taken"), [(20, 0), (10, 5), (9, 11), (1, 22)])
def test_a_basic_save(degrees, save, taken):
    assert degrees.do(f"area Ann Orc damage=3d6 rolls=11,{save}")["Orc"].sheet["hp"] == 90 - taken


def test_lasting_damage(degrees):
    degrees.do("set Ann resist=fire", "condition Ann burning hurts=1d6", "next rolls=5,14")
    assert (degrees["Ann"].sheet["hp"], degrees.conditions("Ann")) == (88, ["burning"])
    degrees.do("next", "next rolls=6,15")
    assert (degrees["Ann"].sheet["hp"], degrees.conditions("Ann")) == (85, [])


# Raises


@pytest.mark.parametrize(
    ("rolls", "total", "raises"),
    [((3, 2), 3, 0), ((2, 4), 4, 0), ((7, 5), 7, 0), ((1, 8), 8, 1), ((17, 7), 17, 3)],
)
def test_the_higher_die_counts(resolve, rolls, total, raises):
    found = resolve("raises.check die=d8", *rolls)
    assert (found["total"], found["raises"], found["hit"]) == (total, raises, total >= 4)


@pytest.fixture
def raises(environment):
    return Fight.demo(environment, "raises")


def test_a_raise_adds_one_die_of_damage(raises):
    for total, dice in ((7, "d8!+d6!"), (9, "d8!+d6!+d6"), (21, "d8!+d6!+d6")):
        assert rolled(raises.do(f"attack Calla r1 rolls={total},1,3").last)[-1] == ("damage", dice)
    assert raises.do("shoot Amos r1 rolls=4,1,3").last.outcome["target"] == 4


@pytest.mark.parametrize(
    ("damage", "held", "down"),
    [
        (4, [], False),
        (5, ["shaken"], False),
        (8, ["shaken"], False),
        (9, ["shaken", "wounded 1"], False),
        (20, ["shaken", "wounded 3"], False),
        (21, ["shaken", "wounded 4"], True),
        (99, ["shaken", "wounded 4"], True),
    ],
)
def test_damage_against_toughness(raises, damage, held, down):
    who = raises.do(f"damage r1 {damage}")["r1"]
    assert ([each.title for each in who.conditions], raises.session.game.score.down(who)) == (
        held,
        down,
    )
    assert "damage_taken" not in who.sheet


def test_wounds_add_up_count_against_recovering_and_heal(raises):
    raises.do("damage r1 9", "damage r1 9", "next rolls=5,5")
    assert (raises.turn, raises.conditions("r1")) == ((1, "Rustler 1"), ["wounded", "shaken"])
    assert raises.do("undo", "next rolls=1,7").conditions("r1") == ["wounded"]
    assert stack(raises.do("check r1").last)["wounded"] == -2
    assert raises.do("heal r1 1")["r1"].conditions[0].level == 1
    assert raises.do("heal r1 5").conditions("r1") == []


def test_cards_come_from_a_deck_that_is_saved_and_shuffled_after_a_joker(environment):
    fight = Fight.new(
        environment, "raises", "add A side=party", "add B", "add C", "start rolls=kh,2c,KS"
    )
    assert fight.order == ["C", "A", "B"] and len(deck.left_in(fight.resume().encounter)) == 51
    fight.do("next", "next", "next rolls=AS,joker,3d")
    assert (fight.turn, len(deck.left_in(fight.encounter))) == ((2, "B"), 48)
    assert stack(fight.do("check B").last)["joker"] == 2
    fight.do("next", "next", "next rolls=2c,3c,4c")
    assert "shuffled" in fight.said and len(deck.left_in(fight.encounter)) == 51
    assert fight.conditions("B") == []


def test_a_real_card_takes_the_place_of_the_trackers_joker(environment):
    fight = Fight.new(environment, "raises", "add A side=party", "add B", "start rolls=jo,5h")
    assert fight.do("initiative 4s").turn == (1, "B") and fight.conditions("A") == []


def test_no_card_is_dealt_twice_until_the_deck_is_used_up(environment):
    fight = Fight.new(environment, "raises", "add Ant x54", "start")
    assert sorted(roll.shown for roll in fight.last.rolls) == list(cards.DECK)
    assert fight.do("add Late")["Late"].initiative is not None


# Pool


def test_a_pool_counts_sixes_and_modifiers_change_its_size(entry):
    made = entry("pool.check dice=5 mod=-2", "6 2 6")
    assert (made.outcome["successes"], made.chance) == (2, pytest.approx(1 - (5 / 6) ** 3))
    nothing = entry("pool.check dice=1 harder=3")
    assert (nothing.chance, nothing.rolls, nothing.outcome["hit"]) == (0, (), False)


def test_a_push(entry, environment):
    made = entry("pool.check dice=5 push=yes", "6 1 1 3 5", "6 2")
    assert (rolled(made)[1], made.outcome["successes"]) == (("push", "2d6s6"), 2)
    with_push = float(1 - Fraction(13, 18) ** 5)
    assert made.chance == pytest.approx(with_push)
    built = shown(Fight.new(environment, "pool", "add A"), "check A dice=5")
    assert built.other_chances == [("with a push", pytest.approx(with_push))]
    assert rolled(entry("pool.check dice=2 push=yes", "1 1")) == [("check", "2d6s6")]
    with pytest.raises(Refused, match="each of its faces"):
        entry("pool.check dice=5 push=yes", 0)


def test_further_successes_add_damage_and_armour_stops_it(environment):
    fight = Fight.demo(environment, "pool").do('attack Juno Raider rolls="3,6 2 1"')
    assert rolled(fight.last) == [("attack", "6d6s6"), ("Raider chief's armour", "3d6s6")]
    assert fight["Raider"].sheet["hp"] == 5 - (2 + 2 - 1)


def test_going_down_by_wounds_is_told_and_so_is_getting_up(environment):
    fight = Fight.new(environment, "raises", "add B toughness=5", "damage B 30")
    assert "B is down." in fight.said
    assert "B is up again." in fight.do("heal B 1").said


def test_a_card_that_is_typed_twice_is_pointed_out(environment):
    fight = Fight.new(environment, "raises", "add A side=party", "add B side=party")
    assert "K♠ was typed more than once" in fight.do("initiative KS KS").said


@pytest.mark.parametrize(
    ("written", "doubt"),
    [
        ('clear = "shakne"', "did you mean 'shaken'"),
        ('condition = "wonuded"', "did you mean 'wounded'"),
        ('condition = "singing"', ""),
    ],
)
def test_a_name_that_is_nearly_a_declared_one_is_doubted(environment, written, doubt):
    text = f'extends = "raises"\n[triggers.mine]\nwhen = "start"\n{written}\n'
    disk.write_text(environment.home / "packs" / "mine.toml", text)
    doubts = environment.packs.game("mine").pack.doubts
    assert [doubt in each for each in doubts] == ([True] if doubt else [])
