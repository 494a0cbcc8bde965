"""Star Wars D6, on each side of every threshold."""

import pytest

from tests.games.reading import both_ends, rolled
from tracker.errors import Refused

# Without the Wild Die, the odds that go with each entry are quick to count.
GRENADE = "d6.grenade skill=4D wild=off"
DAMAGE = "d6.damage damage=5D strength=2D wild=off"
SHOT = "d6.shot skill=5D wild=off"
MELEE = "d6.melee skill=5D wild=off"
BANDS = ("point-blank", "short", "medium", "long")


def band_at_and_past(resolve, line, limits):
    """The bands at each limit, and those 0.1 m farther."""
    at = [resolve(f"{line} range={metres}")["band"] for metres in (2.9, *limits)]
    past = [resolve(f"{line} range={metres + 0.1:.1f}")["band"] for metres in (2.9, *limits[:-1])]
    with pytest.raises(Refused, match="out of range"):
        resolve(f"{line} range={limits[-1] + 0.1}")
    return tuple(at), tuple(past)


@pytest.mark.parametrize(
    ("weapon", "limits"),
    [("grenade", (10, 20, 40)), ("frag", (7, 20, 40)), ("detonator", (4, 7, 12))],
)
def test_a_grenades_bands_take_in_their_limits(resolve, weapon, limits):
    line = f"{GRENADE} weapon={weapon} fuse=1"
    assert band_at_and_past(resolve, line, limits) == (BANDS, BANDS[1:])


@pytest.mark.parametrize(
    ("weapon", "limits"),
    [
        ("hold-out", (4, 8, 12)),
        ("sporting", (10, 30, 60)),
        ("blaster-pistol", (10, 30, 120)),
        ("heavy", (7, 25, 50)),
        ("blaster-carbine", (25, 50, 250)),
        ("blaster-rifle", (30, 100, 300)),
    ],
)
def test_a_blasters_bands_take_in_their_limits(resolve, weapon, limits):
    assert band_at_and_past(resolve, f"{SHOT} weapon={weapon}", limits) == (BANDS, BANDS[1:])


@pytest.mark.parametrize(("metres", "needed"), [(50, 13), (50.1, 23)])
def test_a_carbine_is_5_harder_at_long_range(resolve, metres, needed):
    assert resolve(f"{SHOT} weapon=blaster-carbine range={metres}")["target"] == needed


@pytest.mark.parametrize(
    ("metres", "least", "usual", "most", "deviates"),
    [(2, 1, 3, 5, "1D"), (9, 6, 8, 10, "1D"), (19, 11, 13, 15, "2D"), (39, 16, 18, 20, "3D")],
)
def test_each_bands_numbers_and_deviation(entry, metres, least, usual, most, deviates):
    line = f"d6.grenade skill=1D wild=off fuse=1 range={metres}"
    missed = entry(line, 1)
    assert (missed.outcome["target"], rolled(missed)[2][1]) == (usual, deviates)
    for number in (least, most):
        assert entry(f"{line} difficulty={number}").outcome["target"] == number
    for number in (least - 1, most + 1):
        with pytest.raises(Refused, match=f"{least} to {most}"):
            entry(f"{line} difficulty={number}")


def test_an_unseen_point_adds_5_to_10(resolve):
    line = f"{GRENADE} range=9 fuse=1"
    assert [resolve(f"{line} unseen={n}")["target"] for n in (5, 10)] == [13, 18]
    for number in (4, 11):
        with pytest.raises(Refused):
            resolve(f"{line} unseen={number}")


@pytest.mark.parametrize(("roll", "hit"), [(12, False), (13, True), (14, True)])
@pytest.mark.parametrize(
    "line",
    [
        f"{GRENADE} range=20 fuse=1",
        f"{SHOT} weapon=sporting range=30",
        f"{MELEE} weapon=vibroblade",
        "d6.skill skill=4D difficulty=13",
    ],
)
def test_the_difficulty_itself_is_enough(resolve, line, roll, hit):
    assert resolve(line, roll)["hit"] is hit


@pytest.mark.parametrize(
    ("weapon", "rings"),
    [
        ("grenade", {3: "5D", 4: "4D", 5.9: "3D", 10: "2D"}),
        ("frag", {2: "5D", 4: "4D", 6: "3D", 10: "2D"}),
        ("detonator", {2: "10D", 8: "8D", 12: "5D", 20: "2D"}),
    ],
)
def test_each_ring_takes_in_its_edge(resolve, weapon, rings):
    def damage(metres):
        line = f"{GRENADE} weapon={weapon} range=12 distances=Target={metres:.1f}"
        return resolve(line, 24)["target_damage"]

    assert {metres: damage(metres) for metres in rings} == rings
    assert [damage(metres + 0.1) for metres in rings] == [*list(rings.values())[1:], "none"]


@pytest.mark.parametrize(("dodge", "dodged"), [(16, False), (17, False), (18, True)])
def test_a_dodge_must_be_higher(resolve, dodge, dodged):
    assert resolve(f"{GRENADE} range=20 dodge=4D", 17, dodge)["dodged"] is dodged
    assert resolve(f"{SHOT} damage=1D dodge=4D", 17, dodge)["hit"] is not dodged


@pytest.mark.parametrize(
    ("total", "metres"), both_ends({(4, 5): 1, (6, 10): 3, (11, 15): 11, (16, 24): 21})
)
def test_how_far_a_toss_goes(resolve, total, metres):
    assert resolve("d6.toss skill=4D wild=off fuse=1", total)["lands"] == metres


@pytest.mark.parametrize(
    ("seconds", "round_"), both_ends({(0.1, 4.9): 1, (5, 9.9): 2, (10, 10): 3})
)
def test_each_full_5_seconds_of_a_timer_add_a_round(resolve, seconds, round_):
    assert resolve(f"{GRENADE} range=20 fuse={seconds}")["goes_off"] == round_


RESULTS = {
    (-1, 0): "none",
    (1, 3): "stunned",
    (4, 8): "wounded",
    (9, 12): "incapacitated",
    (13, 15): "mortally-wounded",
    (16, 20): "killed",
}


@pytest.mark.parametrize(("excess", "wound"), both_ends(RESULTS))
def test_the_result_by_damage_over_resistance(resolve, excess, wound):
    assert resolve(DAMAGE, 7 + excess, 7)["wound"] == wound


@pytest.mark.parametrize(
    ("before", "excess", "after"),
    [
        ("stunned", 4, "wounded"),
        ("wounded", 3, "wounded"),
        ("wounded", 4, "wounded-twice"),
        ("wounded", 9, "incapacitated"),
        ("wounded-twice", 3, "wounded-twice"),
        ("wounded-twice", 4, "incapacitated"),
        ("wounded-twice", 9, "incapacitated"),
        ("incapacitated", 3, "incapacitated"),
        ("incapacitated", 4, "mortally-wounded"),
        ("incapacitated", 9, "mortally-wounded"),
        ("incapacitated", 13, "mortally-wounded"),
        ("mortally-wounded", 8, "mortally-wounded"),
        ("mortally-wounded", 9, "killed"),
        ("mortally-wounded", 13, "killed"),
    ],
)
def test_one_wound_on_another(resolve, before, excess, after):
    assert resolve(f"{DAMAGE} wound={before}", 7 + excess, 7)["wound"] == after


def fight_with(play, *lines):
    ana = "add Ana side=party dexterity=4D first_aid=5D strength=3D+2"
    return play("d6", ana, "add Bo dodge=4D strength=2D", "initiative 9 5", "start", *lines)


@pytest.mark.parametrize(("stuns", "is_out"), [(2, False), (3, True)])
def test_as_many_stuns_as_dice_of_strength_knock_out(play, stuns, is_out):
    assert fight_with(play, *["damage Ana 1"] * stuns)["Ana"].has("unconscious") is is_out


@pytest.mark.parametrize(
    ("before", "dice"),
    [
        (["damage Ana 1"], "3D"),
        (["damage Ana 1", "next", "next"], "3D"),
        (["damage Ana 1", *["next"] * 4], "4D"),
        (["damage Ana 4"], "3D"),
        (["damage Ana 4", "damage Ana 4"], "2D"),
        (["act Ana"], "3D"),
        (["act Ana", "next", "next"], "4D"),
        (["declare Ana actions=4"], "1D"),
        (["force_point Ana", "damage Ana 4"], "7D"),
        (["set Ana move=10", "place Ana 0,0", "place Ana 0,5"], "4D"),
        (["set Ana move=10", "place Ana 0,0", "place Ana 0,5.1"], "3D"),
    ],
)
def test_what_costs_a_skill_its_dice(play, before, dice):
    assert rolled(fight_with(play, *before, "skill Ana use=dexterity").last)[0][1] == dice


def test_a_skill_at_0d_cannot_be_used(play):
    with pytest.raises(Refused, match="0D"):
        fight_with(play, "declare Ana actions=5", "skill Ana use=dexterity")


@pytest.mark.parametrize(("roll", "wound"), [(2, "killed"), (3, "mortally-wounded")])
def test_the_mortally_wounded_die_on_less_than_the_rounds_spent_so(play, roll, wound):
    fight = fight_with(play, "damage Bo 13", *["next"] * 4)
    while fight.encounter.round < 3 or fight.encounter.acting != fight.encounter.combatants[-1]:
        fight.do("next")
    assert fight.do(f"next rolls={roll}")["Bo"].sheet["wound"] == wound


@pytest.mark.parametrize(
    ("harms", "left"),
    [([3], "2D"), ([4], "1D+2"), ([4, 4], "1D+1"), ([4, 4, 4], 1), ([9], "1D"), ([13], 0)],
)
def test_what_armour_loses_with_its_wearer(play, harms, left):
    fight = fight_with(play, "set Bo armour=2D", *(f"damage Bo {points}" for points in harms))
    assert str(fight["Bo"].sheet["armour"]) == str(left)


@pytest.mark.parametrize(("damage", "is_out"), [(10, False), (11, True), (30, True)])
def test_stun_damage_knocks_out_where_it_would_wound(play, damage, is_out):
    line = f"d6.damage Bo Ana damage=5D stun=yes wild=off rolls={damage},5"
    ana = fight_with(play, line)["Ana"]
    assert (ana.has("unconscious"), ana.sheet.get("wound")) == (
        is_out,
        None if is_out else "stunned",
    )


@pytest.mark.parametrize(
    ("first", "needed"),
    [
        ("shot Ana Bo band=medium damage=1D dodges=yes rolls=4,5", 5),
        ("full_dodge Bo rolls=5", 13 + 5),
    ],
)
def test_a_dodge_replaces_the_difficulty_and_a_full_one_adds_for_the_round(play, first, needed):
    shot = "shot Ana Bo band=medium damage=1D wild=off rolls=4"
    fight = fight_with(play, first, shot)
    assert fight.last.outcome["target"] == needed
    assert fight.do("next", "next", shot).last.outcome["target"] == 13


@pytest.mark.parametrize(
    ("weapon", "damage"), [("club", "7D+4"), ("knife", "6D"), ("lightsaber", "5D")]
)
def test_a_force_point_doubles_strength_but_not_the_weapon(play, weapon, damage):
    fight = fight_with(play, "force_point Ana", f"melee Ana Bo weapon={weapon} wild=off rolls=30")
    assert rolled(fight.last)[1][1] == damage


@pytest.mark.parametrize(
    ("weapon", "parry", "total", "against"),
    [
        ("club", "melee", 9, 9),
        ("club", "brawling", 19, 9),
        ("brawling", "melee", 9, 14),
        ("brawling", "brawling", 9, 9),
    ],
)
def test_a_weapon_against_bare_hands(resolve, weapon, parry, total, against):
    outcome = resolve(f"{MELEE} weapon={weapon} parry=3D parry_with={parry}", 9, 9)
    assert (outcome["total"], outcome["target"]) == (total, against)


@pytest.mark.parametrize(("roll", "backfires"), [(7, True), (8, False)])
def test_a_lightsaber_that_misses_by_more_than_10_cuts_its_wielder(entry, roll, backfires):
    assert ("its own wielder" in entry(f"{MELEE} weapon=lightsaber", roll).text) is backfires


@pytest.mark.parametrize(
    ("keys", "dice"),
    [
        ("cover=quarter smoke=light light=poor called=50cm", "4d6"),
        ("cover=half smoke=thick light=moonlit", "6d6"),
        ("cover=three-quarters smoke=very-thick light=dark called=10cm", "16d6"),
        ("called=1cm prone=yes band=short", "6d6"),
        ("called=1cm prone=yes band=medium", "10d6"),
    ],
)
def test_the_dice_that_add_to_the_difficulty_are_one_roll(entry, keys, dice):
    assert rolled(entry(f"{SHOT} damage=1D {keys}"))[0][1] == dice


@pytest.mark.parametrize(("shot", "hits_cover"), [(7, None), (8, True), (11, True), (12, None)])
def test_a_shot_that_misses_only_by_the_covers_dice_hits_it(resolve, shot, hits_cover):
    assert resolve(f"{SHOT} damage=1D cover=quarter", 4, shot).get("hits_cover") is hits_cover


@pytest.mark.parametrize(
    ("excess", "through"),
    both_ends({(3, 3): [], (4, 8): ["1D"], (9, 12): ["3D"], (13, 15): ["4D"], (16, 16): ["5D"]}),
)
def test_what_gets_through_cover(entry, excess, through):
    made = entry(f"{SHOT} damage=5D cover=quarter protection=flimsy-door", 4, 8, 3 + excess, 3)
    assert [dice for _, dice in rolled(made)[4:5]] == through


@pytest.mark.parametrize(
    ("scale", "more"), [("speeder", 2), ("walker", 4), ("starfighter", 6), ("capital", 12)]
)
def test_the_smaller_hits_and_dodges_and_the_larger_hurts_and_resists(play, scale, more):
    shot = "band=medium damage=1D skill=5D wild=off dodges=yes rolls=25,20"
    fight = fight_with(play, f"set Bo scale={scale}", "set Ana dexterity=5D")
    upward = [dice for _, dice in rolled(fight.do(f"shot Ana Bo {shot}").last)]
    downward = [dice for _, dice in rolled(fight.do("undo", f"shot Bo Ana {shot}").last)]
    assert upward == [f"{5 + more}D", "4D", "1D", f"{2 + more}D"]
    assert downward == ["5D", f"{5 + more}D", f"{1 + more}D", "3D+2"]


@pytest.mark.parametrize(
    ("key", "most"),
    [("points", 2), ("damage_points", 2), ("dodge_points", 5), ("resist_points", 5)],
)
def test_the_most_character_points_on_one_roll(entry, key, most):
    line = f"{SHOT} damage=3D dodge=1D"
    made = entry(f"{line} {key}={most}", 30, 1, *[5] * (key == "dodge_points"))
    assert f"{most}d6!" in [dice for _, dice in rolled(made)]
    with pytest.raises(Refused):
        entry(f"{line} {key}={most + 1}")


@pytest.mark.parametrize(
    ("before", "needed", "after"),
    [
        ("stunned", 3, "none"),
        ("wounded", 8, "none"),
        ("wounded-twice", 8, "wounded"),
        ("incapacitated", 13, "wounded-twice"),
        ("mortally-wounded", 18, "incapacitated"),
    ],
)
def test_a_medpac_is_one_step_up_and_the_next_is_a_level_harder(play, before, needed, after):
    fight, medpac = fight_with(play, f"set Bo wound={before}"), "medpac Ana Bo skill=3D wild=off"
    assert fight.do(f"{medpac} rolls={needed}").last.outcome["wound"] == after
    assert fight.last.outcome["target"] == needed
    fight.do(f"set Bo wound={before}", medpac)
    assert fight.last.outcome["target"] == {3: 8, 8: 13, 13: 18, 18: 25}[needed]


def test_treating_oneself_costs_a_die(play):
    assert rolled(fight_with(play, "set Ana wound=stunned", "medpac Ana").last)[0][1] == "4D"


@pytest.mark.parametrize(
    ("wild", "faces", "total", "complication"),
    [
        ("complication", "1/4/5", 10, True),
        ("complication", "2/1/1", 4, None),
        ("add", "1/4/5", 10, None),
        ("drop", "1/4/5", 4, None),
        ("complication", "6/4/5/6/1", 22, None),
        ("off", "6/4/5", 15, None),
    ],
)
def test_the_wild_die(resolve, wild, faces, total, complication):
    outcome = resolve(f"d6.skill skill=3D wild={wild}", faces)
    assert (outcome["total"], outcome.get("complication")) == (total, complication)


@pytest.mark.parametrize(
    ("time", "dice"), [("double", "6D"), ("fourfold", "7D"), ("eightfold", "8D")]
)
def test_aiming_adds_a_die_for_each_doubling(entry, time, dice):
    assert rolled(entry(f"{SHOT} damage=1D aiming={time}"))[0][1] == dice


@pytest.mark.parametrize(
    ("attack", "resists"),
    [
        ("melee Ana Bo weapon=club", "4D"),
        ("melee Ana Bo weapon=lightsaber", "3D"),
        ("shot Ana Bo weapon=heavy band=medium", "3D"),
    ],
)
def test_blasters_and_lightsabers_meet_the_energy_figure(play, attack, resists):
    fight = fight_with(play, "set Bo armour=2D armour_energy=1D", f"{attack} wild=off rolls=18,5")
    assert rolled(fight.last)[2][1] == resists
