"""An action's defaults follow how the fight stands, and a typed line means what the screen does."""

import pytest

from tests.games.reading import rolled, stack, stand_ins
from tests.support import Fight, on_screen
from tracker.errors import Refused
from tracker.storage.packs import pack_copy

# Age of Magic: 8 m is 4, and a person 1

ANA = "add Ana side=party init=9 throwing=9 shooting=9 co=2"
THUG = "add Thug init=4"


@pytest.mark.parametrize("action", ["throw", "shoot"])
@pytest.mark.parametrize(
    ("before", "keys", "needed"),
    [
        ([], "", 5),
        (["start"], "", 8),
        (["start"], "speed=still", 5),
        (["start", "scene speed=fast"], "", 10),
        (["start", "condition Thug unconscious"], "", 5),
        (["start", "damage Thug 15"], "", 8),
        (["start", "damage Thug 16"], "", 5),
        (["start", "end"], "", 5),
    ],
)
def test_one_who_is_up_in_a_fight_moves_at_the_speed_of_combat(play, action, before, keys, needed):
    fight = play("age-of-magic", ANA, THUG, *before, f"{action} Ana Thug range=8 {keys} rolls=2")
    assert fight.last.outcome["target"] == needed


def test_the_chance_and_the_forecast_count_that_speed(play):
    fight = play("age-of-magic", ANA, THUG, "start", "throw Ana Thug range=8 rating=30 rolls=2")
    assert fight.last.chance == pytest.approx(35 / 36)
    assert fight.counted().last.forecasts[0].down == pytest.approx(35 / 36, abs=1e-4)


@pytest.mark.parametrize("line", ["throw Ana at=door", "grenado Ana Thug rating=3"])
def test_a_door_and_the_ground_keep_still(play, line):
    fight = play("age-of-magic", ANA, THUG, "start", f"{line} range=8")
    assert fight.last.outcome["target"] == 4


@pytest.mark.parametrize(
    ("line", "size"),
    [
        ("throw Ana Thug at=head", 4),
        ('throw Ana Thug at="left hand"', 7),
        ("throw Ana Thug at=eye", 10),
        ("throw Ana Thug at=hat", 1),
        ("throw Ana Thug at=eye size=50cm", 2),
        ("shoot Ana Thug at=chest", 2),
    ],
)
def test_a_part_that_is_aimed_at_has_its_own_size(play, line, size):
    assert play("age-of-magic", ANA, THUG, f"{line} range=1").last.outcome["target"] == size


@pytest.mark.parametrize(
    ("change", "needed"),
    [('default = "slow"', 6), ('rows = [{ name = "any", value = 2 }]', 7)],
)
def test_a_house_pack_has_the_last_word_on_speed(environment, change, needed):
    environment.packs.folder.mkdir(parents=True)
    text = f'extends = "age-of-magic"\n[groups.speed]\n{change}'
    (environment.packs.folder / "ours.toml").write_text(text, "utf-8")
    fight = Fight.new(environment, "ours", ANA, THUG, "start", "throw Ana Thug range=8")
    assert fight.last.outcome["target"] == needed


@pytest.mark.parametrize(
    ("rules", "line", "needed"),
    [
        ("age-of-magic", "throw Ana Thug skill=9 range=8", 8),
        ("irongaard", "aim Ana Thug kind=missile distance=200", 80),
    ],
)
def test_a_copied_pack_has_the_same_values(environment, rules, line, needed):
    pack_copy.start(environment.packs, rules, "ours")
    fight = Fight.new(environment, "ours", "add Ana side=party", "add Thug", "start", line)
    assert fight.last.outcome["target"] == needed


def test_two_single_weeks_heal_as_much_as_a_fortnight(play):
    fight = play("age-of-magic", ANA, "damage Ana 9", "recuperate Ana weeks=1")
    assert fight["Ana"].sheet["wounds"] == ["medium"]
    assert fight.do("recuperate Ana weeks=1")["Ana"].sheet["wounds"] == ["light"]
    assert fight.do("recuperate Ana weeks=1")["Ana"].sheet["wounds"] == ["light"]


# Irongaard


@pytest.mark.parametrize(("keys", "needed"), [("", 85), ("column=2", 60), ("lifeless=yes", 50)])
def test_a_flying_target_is_in_the_column_fly(play, keys, needed):
    fight = play("irongaard", "add Ana", "add Bat", "condition Bat flying", f"aim Ana Bat {keys}")
    assert fight.last.outcome["target"] == needed


def test_naming_a_part_focuses_a_spell(resolve):
    assert resolve("irongaard.aim spell=yes part=head", 50, 6)["struck"] == "head"
    assert "struck" not in resolve("irongaard.aim spell=yes part=head focus=no", 50)


async def test_the_builder_marks_what_each_column_needs_past_rookie(environment):
    lines = ['add Ana side=party init=9 weapons="bow, missile, 1d6"', "add Orc init=1", "start"]
    fight = Fight.new(environment, "irongaard", *lines, "place Ana 0,0", "place Orc 0,200")
    async with on_screen(fight) as screen:
        await screen.type("rm")
        assert "needs ~80" in screen.text and "~impossible" in screen.text


# Keys that cannot count


@pytest.mark.parametrize(
    ("line", "key"),
    [
        ("irongaard.aim distance=200", "distance"),
        ("irongaard.aim kind=missile lifeless=yes distance=200", "distance"),
        ("irongaard.aim lifeless=yes column=3", "column"),
        ("irongaard.aim spell=unmoved column=3", "column"),
        ("irongaard.multi part=head", "part"),
        ("irongaard.multi focus=yes", "focus"),
        ("rhand.shoot skill=1 id=0 shields=yes", "shields"),
        ("rhand.shoot skill=1 id=0 formation=100 size=prone", "size"),
        ("age-of-magic.throw skill=20 rating=9 soak=yes", "soak"),
        ("d6.toss skill=4D range=20", "range"),
        ("d6.grenade skill=4D range=20 fuse=3 dodge=4D", "dodge"),
        ("d6.melee skill=4D parry_with=melee", "parry_with"),
        ("d6.shot skill=4D weapon=sporting range=20 band=long", "band"),
    ],
)
def test_a_key_that_cannot_count_is_pointed_out(entry, line, key):
    assert f"`{key}` did not count" in entry(line).text


def test_keys_that_count_are_not(entry):
    assert "did not count" not in entry("irongaard.aim kind=missile distance=200 column=2").text


def test_a_live_grenade_keeps_its_fuse(play):
    fight = play("d6", "add Ana grenade=4D", "start", "grenade Ana range=1 fuse=3 rolls=20")
    assert "`fuse` did not count" in fight.do("throw_back Ana range=9 fuse=20").said
    assert fight.encounter.fuses[0].round == 1


# Star Wars D6

KESSA = 'add Kessa side=party blaster=5D grenade=4D weapons="blaster pistol"'
GUARD = "add Guard dodge=4D strength=3D"
D6_FIGHT = ("d6", KESSA, GUARD, "initiative 14 8", "start")


@pytest.mark.parametrize("how", ["condition Guard prone", "condition Guard unconscious"])
@pytest.mark.parametrize(("metres", "needed"), [(10, 8 - 7), (11, 13 + 7)])
def test_a_line_counts_a_target_who_lies_on_the_ground(play, how, metres, needed):
    fight = play(*D6_FIGHT, how, f"shot Kessa Guard range={metres} rolls=7,10")
    assert fight.last.outcome["target"] == needed


@pytest.mark.parametrize("state", ["unconscious", "surprised"])
def test_no_dodge_stands_for_one_who_cannot_dodge(play, state):
    fight = play(*D6_FIGHT, "full_dodge Guard rolls=14", f"condition Guard {state}")
    with pytest.raises(Refused, match="cannot dodge"):
        fight.do("shot Kessa Guard range=5 dodges=yes")
    assert fight.do("shot Kessa Guard range=5 prone=no").last.outcome["target"] == 8


def test_a_blast_is_the_first_attack_on_the_surprised(play):
    fight = play(*D6_FIGHT, "condition Guard surprised", "grenade Kessa Guard range=20 rolls=20")
    assert "surprised" not in fight.conditions("Guard")


def test_a_full_dodge_takes_at_least_a_die(play):
    with pytest.raises(Refused, match="0D"):
        play(*D6_FIGHT, "set Guard dodge=2D wound=wounded-twice", "full_dodge Guard")


def test_a_band_that_is_given_comes_before_the_map(play):
    fight = play(*D6_FIGHT, "place Kessa 0,0", "place Guard 0,5", "shot Kessa Guard band=long")
    assert fight.last.outcome["target"] == 18


@pytest.mark.parametrize(
    "weapon", ["blaster carbine, 4D", "blaster carbine, 4D, blaster, 5, 9, 99"]
)
def test_a_listed_blaster_with_its_own_damage_keeps_the_rest_of_the_list(play, weapon):
    lines = f'set Kessa weapons="{weapon}"', "place Kessa 0,0", "place Guard 0,60"
    fight = play(*D6_FIGHT, *lines, "shot Kessa Guard rolls=30")
    assert (fight.last.outcome["target"], rolled(fight.last)[1][1]) == (18 + 5, "4D")


def test_character_points_carry_a_toss_further(resolve):
    assert resolve("d6.toss skill=4D points=1", 13, 3)["band"] == "long"


@pytest.mark.parametrize("fuse", [0, 3])
def test_a_walker_has_its_scale_against_any_grenade(play, fuse):
    fight = play(*D6_FIGHT, "set Guard scale=walker", "next")
    fight.do(f"grenade Kessa Guard range=20 fuse={fuse} rolls=20", *["next"] * bool(fuse))
    assert ("Guard's resistance", "7D") in rolled(fight.last)


@pytest.mark.parametrize(("used", "needed"), [(2, 31), (3, 37), (4, 43)])
def test_medpacs_go_on_getting_harder_past_heroic(play, used, needed):
    patient = f"add Bo side=party wound=mortally-wounded times_treated={used}"
    fight = play("d6", "add Ana side=party first_aid=4D", patient, "medpac Ana Bo")
    assert (fight.last.outcome["target"], "difficulty" in stand_ins(fight.last)) == (needed, True)


# Rhand

ARCHER = 'add Ana side=party init=9 skill=4 weapons="sword, 9; bow, 2"'
RAIDER = "add Raider init=4 skill=4 kv=900 armour=none"


def test_a_line_shoots_the_bow_and_not_the_sword(play):
    fight, shot = play("rhand", ARCHER, RAIDER), "shoot Ana Raider range=3 rolls=0,92"
    assert [fight.do(shot).last.outcome["impact"] for _ in range(2)] == [2, 2]


def test_a_line_strikes_short_with_one_action_left(play):
    fight = play("rhand", ARCHER, RAIDER, "start", "melee Raider Ana id=1 rolls=99")
    assert fight.do("melee Ana Raider rolls=0,92").last.outcome["impact"] == 4


def test_one_who_is_knocked_out_is_a_prone_target(play):
    fight = play("rhand", ARCHER, RAIDER, "set Raider conscious=no", "shoot Ana Raider range=18")
    assert stack(fight.last)["size"] == 3


# Utaemia

ALDRIC = 'add Aldric side=party hp=20 constitution=12 weapons="sword, 1d8"'


def test_one_who_is_down_does_not_evade(play):
    lines = "add Orc hp=5 constitution=9 defense=200", "damage Orc 5", "attack Aldric Orc rolls=6,4"
    fight = play("utaemia", ALDRIC, *lines)
    assert (fight.last.chance, fight["Orc"].sheet["blood_lost"]) == (1, 4)


def test_one_who_is_down_throws_nobody_off_balance(play):
    fight = play("utaemia", ALDRIC, "add Orc hp=5", "damage Orc 5", "fumble Aldric Orc rolls=4")
    assert (len(fight.last.rolls), fight.conditions("Aldric")) == (1, [])


@pytest.mark.parametrize("gone", [["b1,b2,b10"], ["b10", "b1", "b9", "b2"], ["b1,b2", "b10"]])
def test_morale_counts_the_fallen_and_the_fled_after_they_are_removed(play, gone):
    fight = play("utaemia", ALDRIC, "add Bandit x10 hp=5", "start", "damage b1,b2,b3 5")
    fight.do("flee b9,b10", *(f"remove {some}" for some in gone), "morale b4 rolls=99")
    assert fight.last.outcome["target"] == 30


def test_two_half_days_heal_as_much_as_a_day(play):
    fight = play("utaemia", ALDRIC, "damage Aldric 10", "damage Aldric 10 blood")
    sheets = [fight.do("recover Aldric days=0.5")["Aldric"].sheet for _ in range(3)]
    assert [(each["hp"], each["blood_lost"]) for each in sheets] == [(10, 7), (13, 4), (13, 1)]


# A borrowed action


def test_a_borrowed_area_reads_a_save_that_means_the_same(play):
    lines = (
        "add Ana",
        "add Orc hp=20 save=7",
        "generic.area Ana Orc damage=2d6 against=15 rolls=8,8",
    )
    assert play("degrees", *lines)["Orc"].sheet["hp"] == 16


def test_a_borrowed_action_does_not_read_a_figure_of_other_dice(environment):
    environment.packs.folder.mkdir(parents=True)
    text = 'extends = "percentile"\nsheet.save = { label = "Save" }'
    (environment.packs.folder / "ours.toml").write_text(text, "utf-8")
    lines = "add Ana", "add Orc hp=20 save=60", "generic.area Ana Orc damage=2d6 rolls=8,8"
    assert Fight.new(environment, "ours", *lines)["Orc"].sheet["hp"] == 12
