"""The Markdown export tells the fight."""

import pytest

from tests.support import Fight
from tracker.views.exports.export import export

GOBLINS = [f"g{number}" for number in range(1, 7)]


@pytest.fixture
def fight(environment):
    party = ("add Mara side=party hp=40 ac=15 init=20", "add Wren side=party hp=9 ac=12 init=1")
    return Fight.new(environment, "5e", *party, "add Goblin x6 init=10", "start")


def story(fight, players=False):
    text = export(fight.encounter, fight.session.log, "md", players).replace("\\", "")
    return [line.removeprefix("- ") for line in text.splitlines() if line.startswith("- ")]


def test_six_goblins_attacks_are_one_sentence(fight):
    for goblin, rolls in zip(GOBLINS, ("15,3", "2", "3", "17,4", "4", "5"), strict=True):
        fight.do("next", f"attack {goblin} Mara rolls={rolls}")
    told = ["Six Goblins attack Mara, and hit twice: Mara takes 11 damage."]
    assert story(fight) == story(fight, players=True) == told


def test_a_fall_is_not_told_before_what_came_first(fight):
    fight.do("attack g1 Wren rolls=2", "heal Wren 1", "attack g2 Wren rolls=20,12")
    assert story(fight) == [
        "Goblin 1 misses Wren with Scimitar.",
        "Wren heals 1.",
        "Goblin 2 fells Wren with Scimitar, a critical hit, for 14 damage.",
    ]


def test_saves_timers_and_overrides_are_left_out_but_the_ledger_keeps_them(fight):
    fight.do("cast Wren g1,g2,g3 with=fireball dc=15 rolls=10,1,1,20", "condition g4 blinded 1")
    fight.do("attack Mara g3 bonus=1 damage=1 hit:=yes rolls=2", *["next"] * 8)
    assert story(fight) == [
        "Wren catches Goblin 1, 2 and 3 with Fireball: "
        "Goblin 1 and 2 fall; Goblin 3 takes 5 damage.",
        "Goblin 4 is blinded.",
        "Mara hits Goblin 3 for 1 damage.",
    ]
    for form in ("csv", "json"):
        ledger = export(fight.encounter, fight.session.log, form, False)
        assert all(x in ledger for x in ("fails the Dex save", "no longer blinded", "Overridden"))


def test_the_players_story_has_no_figure_of_a_foe_and_nobody_hidden(fight):
    fight.do(
        "hide g2", "set g3 shown_as=Nun", "cast Wren g1,g2,g3 with=fireball dc=15 rolls=10,1,1,20"
    )
    fight.do("attack g3 Mara rolls=15,3", "attack g2 Mara rolls=15,1", "hide g2")
    assert story(fight, players=True) == [
        "Wren catches Goblin 1 and Nun with Fireball: Goblin 1 falls; Nun is hurt.",
        "Nun hits Mara for 5 damage.",
        "Mara takes 3 slashing damage.",
        "Goblin 2 comes into view.",
    ]


def test_a_secret_conditions_doing_is_not_added_to_a_blow(fight):
    fight.do("condition Mara hexed hurts=9 when=harm secret=yes", "attack g1 Mara rolls=15,3")
    assert story(fight)[-1] == "Goblin 1 hits Mara with Scimitar for 14 damage."
    assert story(fight, players=True) == [
        "Goblin 1 attacks Mara (Scimitar). Hit. Mara takes 5 slashing damage."
    ]


def test_a_fall_by_a_secret_condition_is_not_told_as_the_blows(fight):
    fight.do("condition g1 doomed hurts=30 when=harm secret=yes")
    fight.do("attack Mara g1 bonus=5 damage=1 rolls=15")
    assert "fells" in story(fight)[-1]
    assert story(fight, players=True) == ["Mara attacks Goblin 1. Hit. Goblin 1 takes damage."]


def test_a_secret_that_had_no_part_changes_nothing_of_the_players_story(fight):
    before = story(fight.do("attack g1 Mara rolls=15,3"), players=True)
    assert story(fight.do("condition g1 charmed secret=yes"), players=True) == before


def test_the_players_get_the_figures_of_those_who_were_of_the_party_at_the_time(fight):
    fight.do("attack Mara g1 bonus=5 damage=1 rolls=15", "attack g2 Wren rolls=15,1")
    fight.do("set g1 side=party", "set Wren side=foes")
    assert story(fight, players=True)[:2] == [
        "Mara hits Goblin 1.",
        "Goblin 2 hits Wren with Scimitar for 3 damage.",
    ]


def test_a_miss_is_a_miss_whatever_else_befalls_its_target(play):
    fight = play("rhand", "add Spearman x2", "start", "melee s1 s2 defence=dodge rolls=99")
    for players in (False, True):
        assert story(fight, players)[-1].startswith("Spearman 1 misses Spearman 2 with the spear")


def test_a_grenade_is_named(play):
    fight = play("d6", "add Ana side=party grenade=4D", "add Trooper", "start")
    assert "Trooper with the grenade" in story(fight.do("grenade Ana Trooper range=6"))[-1]


def test_a_save_that_is_made_does_not_read_as_a_hit(fight):
    fight.do('cast Wren g1 with="Sacred Flame" dc=10 rolls=4,20')
    fight.do('cast Wren g1 with="Hold Person" dc=10 rolls=20')
    flame, hold = story(fight)
    assert flame == "Wren aims at Goblin 1 with Sacred Flame, to no effect."
    assert hold.startswith("Wren casts Hold Person. It has no hold on Goblin 1.")


def test_an_attack_is_not_told_before_what_it_depends_on(fight):
    fight.do("attack g1 Wren rolls=20,12", "heal Wren 9", "add Cy side=party hp=9 ac=9")
    fight.do("attack g2 Cy rolls=15,1", "attack g3 Wren rolls=15,2")
    assert story(fight)[-1] == (
        "Two Goblins attack Cy and Wren, and hit each time: Wren takes 4 damage; Cy takes 3 damage."
    )


def test_copies_on_two_sides_are_not_told_as_one(fight):
    fight.do("set g1 side=party", "attack g1 g2 rolls=2", "attack g2 g1 rolls=2")
    assert story(fight)[-2:] == [
        "Goblin 1 misses Goblin 2 with Scimitar.",
        "Goblin 2 misses Goblin 1 with Scimitar.",
    ]


def test_a_multiattack_names_only_those_whom_it_attacked(fight):
    fight.do("add Owlbear", "multiattack Owlbear Mara,Wren,g1 rolls=2,2")
    told = "Owlbear attacks Mara and Wren twice, and misses."
    assert story(fight)[-1] == story(fight, players=True)[-1] == told


def test_what_turned_it(fight):
    fight.do("attack g1 Mara rolls=15,3", "attack g1 Wren rolls=15,1", *["next"] * 8)
    fight.do(
        "attack Mara g1 bonus=-1 damage=9 rolls=19", "cast Wren g2,g3 with=fireball dc=30 rolls=30"
    )
    assert story(fight)[-2:] == [
        "Round 2, a side loses its deadliest and against the odds. "
        "Mara fells Goblin 1 for 9 damage.",
        "Round 2, the heaviest blow. "
        "Wren catches Goblin 2 and 3 with Fireball: Goblin 2 and 3 fall.",
    ]


def test_a_fall_turns_nothing_if_the_fallen_gets_up_and_strikes_again(fight):
    fight.do(*["attack g1 Mara rolls=15,1"] * 3, "attack Mara g1 bonus=9 damage=7 rolls=15")
    assert any("its deadliest" in line for line in story(fight))
    fight.do("heal g1 5", "attack g1 Mara rolls=15,1")
    assert not any("its deadliest" in line for line in story(fight))


def test_a_spell_on_one_target_catches_nobody(fight):
    fight.do("cast Wren g1 with=fireball dc=15 rolls=8,20")
    assert story(fight) == ["Wren aims at Goblin 1 with Fireball: Goblin 1 takes 4 damage."]


def test_a_zone_is_named_only_with_something_that_it_did(fight):
    fight.do("cast Wren g1,g2 with=web dc=15")
    for _ in fight.encounter.combatants:
        fight.do("next rolls=20" if fight.turn[1] != "Goblin 1" else "next rolls=1")
    for told in (story(fight), story(fight, players=True)):
        assert [line for line in told if line.startswith("Web:")] == [
            "Web: Goblin 2 is restrained."
        ]


def test_the_players_story_tells_how_badly_one_of_the_party_is_wounded(environment):
    fight = Fight.demo(environment, "age-of-magic")
    fight.do("melee Bosun Mara skill=9 combat=0 reaction=none rolls=11,4,9,7")
    assert "(" in story(fight)[-1]
    assert story(fight, players=True)[-1] == story(fight)[-1]


def test_the_only_fall_is_not_the_turning_point_for_that(fight):
    fight.do("add Ogre", *["attack Mara Ogre bonus=9 damage=12 rolls=15"] * 3)
    fight.do("attack g1 Mara rolls=15,1", "attack Mara g1 bonus=9 damage=7 rolls=15")
    assert story(fight)[-2:] == [
        "Mara fells Goblin 1 for 7 damage.",
        "Round 1, the heaviest blow. Mara hits Ogre for 12 damage.",
    ]


def test_a_fumble_is_told_in_its_own_words(environment):
    fight = Fight.demo(environment, "utaemia").do("attack Aldric rr1 fumble=yes rolls=2,50,25,1")
    assert story(fight)[-1].startswith(
        "Aldric misses Road reaver 1 with the longsword. Aldric fumbles. Aldric's fingers fail"
    )


@pytest.mark.parametrize(
    ("name", "told"),
    [
        *(("Wolf", "Two Wolves"), ("Spearman", "Two Spearmen"), ("Harpy", "Two Harpies")),
        *(
            ("Witch", "Two Witches"),
            ("Human", "Two Humans"),
            ("Swarm of Rats", "Swarm of Rats 1 and 2"),
        ),
    ],
)
def test_copies_are_counted_in_plain_english(play, name, told):
    fight = play(
        "generic", f'add "{name}" x2 attacks="Claw +1 1"', "add Mara side=party ac=30 hp=9"
    )
    fight.do("attack #1 Mara rolls=2", "attack #2 Mara rolls=2")
    assert story(fight) == [f"{told} attack Mara, and miss."]


def test_a_move_is_told_only_if_it_hurts(fight):
    fight.do("place g1 0,0", "zone Fire at=30,0 radius=5 hurts=9 when=enter", "move g1 east 5")
    before = story(fight)
    fight.do("move g1 east 25")
    assert not any("moves" in line for line in before)
    for told in (story(fight), story(fight, players=True)):
        assert "Goblin 1 takes" in told[-1] and "is down" in told[-1]
