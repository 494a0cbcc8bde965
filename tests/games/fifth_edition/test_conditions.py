"""Fifth edition's conditions, alone and together."""

import pytest

from tests.games.reading import rolled
from tests.support import lines_in_the_builder

ANA = "add Ana side=party hp=60 ac=16 str=10 dex=10 con=10 wis=10 init=20"
INCAPACITATING = ("incapacitated", "paralyzed", "petrified", "stunned", "unconscious")
BETTER, PLAIN, WORSE = ("2d20kh1", 0.75), ("d20", 0.5), ("2d20kl1", 0.25)


@pytest.fixture
def against(play):
    return lambda foe, *more: play("5e", ANA, f"add {foe} init=5", "start", *more)


def given(conditions):
    return [f"condition {each}" for each in conditions.split(", ") if each]


def edge(entry):
    """The dice that were played, and the chance that was shown, for a roll that needs 11."""
    return entry.rolls[0].dice.partition("+")[0], entry.chance


@pytest.mark.parametrize(
    ("conditions", "expected"),
    [
        *(
            (f"Orc {x}", WORSE)
            for x in ("blinded", "frightened", "poisoned", "prone", "restrained")
        ),
        *((f"Ana {x}", BETTER) for x in ("blinded", "outlined", "prone", "restrained")),
        *((f"Ana {x}", BETTER) for x in INCAPACITATING[1:]),
        *((f"all {x}", PLAIN) for x in ("charmed", "deafened", "grappled", "blinded", "invisible")),
        ("Ana incapacitated", PLAIN),
        ("Orc invisible", BETTER),
        ("Ana invisible", WORSE),
        ("Orc invisible, Orc blinded", PLAIN),
        ("Ana invisible, Ana blinded", PLAIN),
        ("Ana invisible, Orc blinded", WORSE),
        ("Ana invisible, Ana outlined", BETTER),
        ("Orc invisible, Orc outlined", PLAIN),
        ("Ana outlined, Orc blinded", WORSE),
        ("Ana dodging", WORSE),
        ("Ana dodging, Ana prone", PLAIN),
        ("Ana dodging, Ana blinded", BETTER),
        ("Ana dodging, Orc invisible", BETTER),
        ("Ana dodging, Orc invisible, Orc outlined", WORSE),
        ("Ana dodging, Ana grappled", PLAIN),
        ("Ana dodging, Ana incapacitated", PLAIN),
        *((f"Ana dodging, Ana {x}", BETTER) for x in ("restrained", *INCAPACITATING[1:])),
    ],
)
def test_a_blow(against, conditions, expected):
    assert edge(against("Orc", *given(conditions), "attack Orc Ana rolls=2").last) == expected


@pytest.mark.parametrize(
    ("conditions", "keys", "expected"),
    [
        ("", "", PLAIN),
        ("Ana prone", "", WORSE),
        ("Ana unconscious", "", PLAIN),
        ("Ana paralyzed", "", BETTER),
        ("", "near=yes", WORSE),
        ("Ana prone", "near=yes", PLAIN),
        ("Ana blinded", "near=yes", BETTER),
        ("Ana unconscious", "near=yes", BETTER),
    ],
)
def test_a_shot(against, conditions, keys, expected):
    fight = against('Archer attacks="Longbow +5 1d8"', *given(conditions))
    assert edge(fight.do(f"attack Archer Ana weapon=longbow {keys} rolls=2").last) == expected


@pytest.mark.parametrize(
    ("other", "expected"),
    [("side=party", WORSE), ("side=foes", PLAIN), ("side=party hp=0/9", PLAIN)],
)
def test_on_the_map_any_foe_beside_the_shooter_spoils_a_shot(against, other, expected):
    fight = against("Goblin", f"add Bo {other}", "place Goblin 0,0", "place Bo 5,5")
    fight.do("place Ana 0,30", "attack Goblin Ana weapon=shortbow bonus=5 rolls=2")
    assert edge(fight.last) == expected


@pytest.mark.parametrize(("keys", "expected"), [("", BETTER), ("near=no", WORSE)])
def test_off_the_map_even_a_long_reach_strikes_from_5_feet(against, keys, expected):
    fight = against('"Hill Giant"', "condition Ana prone")
    assert edge(fight.do(f"attack Hill Ana bonus=5 {keys} rolls=2").last) == expected


@pytest.mark.parametrize("name", INCAPACITATING)
def test_only_the_paralyzed_and_the_unconscious_are_hit_critically(against, name):
    fight = against("Orc", f"condition Ana {name}", "attack Orc Ana rolls=15")
    assert fight.last.outcome["critical"] is (name in ("paralyzed", "unconscious"))


@pytest.mark.parametrize(
    ("conditions", "strength", "dexterity", "wisdom"),
    [
        ("Ana restrained", 0.5, 0.25, 0.5),
        ("Ana dodging", 0.5, 0.75, 0.5),
        ("Ana dodging, Ana blinded", 0.5, 0.75, 0.5),
        ("Ana dodging, Ana restrained", 0.5, 0.25, 0.5),
        ("Ana dodging, Ana incapacitated", 0.5, 0.5, 0.5),
        ("Ana poisoned, Ana frightened, Ana prone", 0.5, 0.5, 0.5),
        *((f"Ana {name}", 0, 0, 0.5) for name in INCAPACITATING[1:]),
    ],
)
def test_saves(against, conditions, strength, dexterity, wisdom):
    fight = against("Orc", *given(conditions))
    chances = [fight.do(f"save Ana ability={x} dc=11").last.chance for x in ("str", "dex", "wis")]
    assert chances == [strength, dexterity, wisdom]


@pytest.mark.parametrize(
    ("name", "expected"),
    [("poisoned", WORSE), ("frightened", WORSE), ("exhaustion", WORSE), ("restrained", PLAIN)],
)
def test_checks_and_initiative(play, name, expected):
    fight = play("5e", "add Orc", f"condition Orc {name}", "check Orc skill=wisdom dc=11")
    assert edge(fight.last) == expected
    assert rolled(fight.do("start").last)[0][1] == f"{expected[0]}+1"


@pytest.mark.parametrize(("spell", "dice"), [("bless", "d4"), ("bane rolls=1", "−d4")])
def test_bless_and_bane_are_for_saves_and_not_for_checks(against, spell, dice):
    fight = against("Priest", f"cast Priest Ana with={spell}")
    assert [each for _, each in rolled(fight.do("save Ana").last)] == ["d20", dice]
    assert [each for _, each in rolled(fight.do("check Ana").last)] == ["d20"]


def test_a_dodge_is_lost_for_good_and_ends_as_the_next_turn_starts(against):
    fight = against("Orc", "condition all dodging", "condition Ana stunned", "clear Ana stunned")
    assert (fight.conditions("Ana"), fight.conditions("Orc")) == ([], ["dodging"])
    assert fight.do("next").conditions("Orc") == []


def test_a_dodge_is_lost_in_the_middle_of_a_multiattack(against):
    fight = against('"Giant Scorpion"', "condition Ana dodging", "multiattack Giant Ana rolls=15")
    attacks = [dice for label, dice in rolled(fight.last) if "attack" in label]
    assert attacks == ["2d20kl1+4", "d20+4", "d20+4"]


def test_the_unconscious_fall_prone_and_wake_so(against):
    fight = against("Orc", "condition Ana unconscious", "clear Ana prone", "clear Ana unconscious")
    assert fight.conditions("Ana") == ["prone"]
    assert fight.do("set Orc immune=prone", "condition Orc unconscious").conditions("Orc") == [
        "unconscious"
    ]


@pytest.mark.parametrize(("words", "taken"), [("11", 5), ("11 force", 5), ("11 poison", 0)])
def test_the_petrified_resist_all_damage(against, words, taken):
    fight = against("Orc", "condition Ana petrified", f"damage Ana {words}")
    assert fight["Ana"].sheet["hp"] == 60 - taken


def test_poison_waits_in_stone_and_no_more_gets_in(against):
    poison = "save Ana ability=con dc=10 condition=poisoned repeat=yes rolls=1"
    assert against("Orc", "condition Ana petrified", poison).conditions("Ana") == ["petrified"]
    fight = against("Orc", poison, "condition Ana petrified", "next")
    assert (fight.conditions("Ana"), fight.last.rolls) == (["poisoned", "petrified"], ())


def test_points_above_a_halved_maximum_do_not_come_back(against):
    fight = against("Orc", "condition Ana exhaustion level=4", "condition Ana exhaustion level=3")
    assert fight.session.game.score.summary(fight["Ana"]) == "30/60"


def test_a_failed_save_adds_a_level_of_exhaustion(against):
    fight = against("Orc", *["save Ana condition=exhaustion rolls=1"] * 2)
    assert [held.title for held in fight["Ana"].conditions] == ["exhaustion 2"]


@pytest.mark.parametrize("name", INCAPACITATING)
def test_the_incapacitated_lose_their_spell(against, name):
    fight = against("Mage", "condition Ana charmed held_by=Mage", f"condition Mage {name}")
    assert not fight["Ana"].conditions and not fight["Mage"].has("concentrating")


@pytest.mark.parametrize(
    "ending", [*(f"condition Croc {x}" for x in INCAPACITATING), "damage Croc 99", "remove Croc"]
)
def test_a_grapple_ends_with_its_holder(against, ending):
    fight = against("Crocodile", "attack Croc Ana rolls=15,2", "damage Croc 1")
    assert (fight.conditions("Ana"), fight.last.rolls) == (["grappled", "restrained"], ())
    assert fight.do(ending).conditions("Ana") == []


def test_a_grapple_takes_no_concentration(against):
    fight = against("Mage", "cast Mage with=fly", "condition Ana grappled held_by=Mage")
    assert fight["Mage"].conditions[0].note == "Fly"
    assert fight.do("clear Mage concentrating").conditions("Ana") == ["grappled"]


def test_each_source_of_a_condition_ends_by_itself(against):
    fight = against("Crocodile x2", "attack c1 Ana rolls=15,2", "attack c2 Ana rolls=15,2")
    assert fight.do("damage c2 99").conditions("Ana") == ["grappled", "restrained"]
    assert "no longer" not in fight.said
    fight.do("add Mage", "cast Mage with=web", "enter Ana web rolls=1", "damage c1 99")
    assert fight.conditions("Ana") == ["Web", "restrained"]
    fight.do("condition Ana paralyzed", 'cast Mage Ana with="hold person" rolls=1', "remove Mage")
    assert fight.conditions("Ana") == ["paralyzed"]


def test_the_gm_may_give_a_condition_again_to_say_who_holds_it(against):
    fight = against("Mage", "condition Ana charmed", "condition Ana charmed held_by=Mage")
    assert fight.do("add Bo", "condition Ana charmed held_by=Bo", "remove Bo")["Ana"].has("charmed")
    assert fight.do("remove Mage").conditions("Ana") == []


@pytest.mark.parametrize("spell", ["hold monster", "blindness"])
def test_magic_resistance_counts_when_a_spells_save_is_made_again(against, spell):
    fight = against("Imp", f'cast Ana Imp with="{spell}" dc=15 rolls=1', "next", "next")
    assert rolled(fight.last)[0][1] == "2d20kh1+1"


def test_a_foe_that_the_gm_leaves_dying_fails_when_it_is_hurt(against):
    fight = against("Orc", "damage Orc 15", "condition Orc dying", "damage Orc 1 critical")
    assert fight.do("damage Orc 1").conditions("Orc") == ["dead"]


@pytest.mark.parametrize(
    ("senses", "lines", "by_the_orc", "at_the_orc"),
    [
        ("darkvision 60 ft.", ["condition Ana invisible"], "2d20kl1", "2d20kh1"),
        ("truesight 60 ft.", ["condition Ana invisible"], "d20", "d20"),
        (
            "truesight 60 ft.",
            ["condition Ana invisible", "condition Orc dodging"],
            "d20",
            "2d20kl1",
        ),
        ("truesight 60 ft.", ["condition Orc blinded"], "2d20kl1", "2d20kh1"),
        ("blindsight 10 ft.", ["condition Orc blinded", "condition Ana invisible"], "d20", "d20"),
        (
            "blindsight 10 ft.",
            ["condition Orc blinded", "place Ana 0,0", "place Orc 10,0"],
            "d20",
            "d20",
        ),
        (
            "blindsight 10 ft.",
            ["condition Orc blinded", "place Ana 0,0", "place Orc 15,0"],
            "2d20kl1",
            "2d20kh1",
        ),
    ],
)
def test_senses_that_need_no_sight_or_see_the_invisible(
    against, senses, lines, by_the_orc, at_the_orc
):
    fight = against("Orc", f'set Orc senses="{senses}"', *lines)
    assert edge(fight.do("attack Orc Ana rolls=2").last)[0] == by_the_orc
    assert edge(fight.do("attack Ana Orc bonus=0 rolls=2").last)[0] == at_the_orc


@pytest.mark.parametrize(
    ("name", "chance"), [("blessed", 0.625), ("bane", 0.375), ("blessed +0", 0.5)]
)
def test_bless_and_bane_given_by_hand_have_their_die(against, name, chance):
    fight = against("Orc", f"condition Ana {name}")
    assert fight.do("attack Ana Orc bonus=2").last.chance == pytest.approx(chance)
    assert fight.do("check Ana dc=11").last.chance == pytest.approx(0.5)


def test_a_trait_that_may_give_advantage_on_a_save_is_named(against):
    line = "save Hydra ability=con dc=15 condition=stunned"
    lines = lines_in_the_builder(against("Hydra"), line)
    assert ("Multiple Heads", "may give advantage") in [(x.label, x.detail) for x in lines]
