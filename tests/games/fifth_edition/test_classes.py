"""What a class and a level give."""

import pytest

from tests.games.fifth_edition.tables import DUMMY, character, dice, hp, left, most
from tests.support import on_screen
from tracker.commands.library import fields
from tracker.games.fifth_edition.srd import classes


def slots(fight, name="Ana"):
    return {key: count for key, count in most(fight, name).items() if "slot" in key}


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("wizard 1", "2"),
        ("wizard 6", "433"),
        ("cleric 20", "433332211"),
        ("paladin 1", ""),
        ("paladin 5", "42"),
        ("paladin 5, fighter 3", "42"),
        ("paladin 2, sorcerer 5", "433"),
        ("paladin 5, ranger 5", "43"),
        ("paladin 1, wizard 3", "42"),
        ("Wizard 5 / Cleric 1", "433"),
        ("Level 3 Druid", "42"),
        ("rogue 20", ""),
    ],
)
def test_slots(play, text, counts):
    expected = {f"slot {level}": int(count) for level, count in enumerate(counts, 1)}
    assert slots(play("5e", character("Ana", text))) == expected


def test_a_warlocks_slots_come_back_at_a_short_rest_and_stand_apart_from_others(play):
    fight = play("5e", character("Ana", "warlock 11"), character("Bo", "warlock 3, bard 3"), DUMMY)
    assert slots(fight) == {"slot 5": 3, "slot 6": 1}
    assert slots(fight, "Bo") == {"slot 1": 4, "slot 2": 2, "pact slot 2": 2}
    fight.do("cast Ana with=blur", "cast Bo with=blur")
    assert (left(fight, "Ana", "slot 5"), left(fight, "Bo", "pact slot 2")) == (2, 1)
    fight.do("cast Bo with=longstrider", "rest short")
    assert [left(fight, "Bo", x) for x in ("pact slot 2", "slot 1")] == [2, 3]


@pytest.mark.parametrize(
    ("text", "more", "counters"),
    [
        ("barbarian 2", "", {"Rage": 2}),
        ("barbarian 17", "", {"Rage": 6}),
        ("barbarian 20", "", {}),
        ("monk 1", "", {}),
        ("monk 7", "", {"Ki": 7}),
        ("fighter 17", "", {"Second Wind": 1, "Action Surge": 2, "Indomitable": 3}),
        ("paladin 3", "", {"Lay on Hands": 15, "Channel Divinity": 1}),
        ("paladin 3, cleric 6", "", {"Lay on Hands": 15, "Channel Divinity": 2}),
        ("bard 1", "cha=17", {"Bardic Inspiration": 3}),
        ("bard 1", "cha=8", {"Bardic Inspiration": 1}),
        ("bard 5", "spell_dc=15", {"Bardic Inspiration": 4}),
        ("druid 2", "", {"Wild Shape": 2}),
        ("sorcerer 9", "", {"Sorcery Points": 9}),
    ],
)
def test_counters(play, text, more, counters):
    given = most(play("5e", character("Ana", text, more)), "Ana")
    assert {k: v for k, v in given.items() if "slot" not in k and k != "hit dice"} == counters


@pytest.mark.parametrize(("level", "reset"), [(4, "long"), (5, "short")])
def test_inspiration_comes_back_at_a_short_rest_from_level_5(play, level, reset):
    fight = play("5e", character("Ana", f"bard {level}", "cha=16"))
    assert next(x.reset for x in fight["Ana"].counters if "Insp" in x.name) == reset


@pytest.mark.parametrize(
    ("text", "attacks"),
    [("fighter 4", 1), ("fighter 5", 2), ("fighter 11", 3), ("fighter 20", 4), ("ranger 20", 2),
     ("barbarian 5, monk 5", 2), ("paladin 4, fighter 4", 1)],
)  # fmt: skip
def test_extra_attack_does_not_add_up(text, attacks):
    assert classes.attacks(classes.read(text)) == attacks


def test_the_first_class_gives_the_saves(play):
    fight = play("5e", character("Ana", "paladin 2, sorcerer 7", "wis=14 con=14 cha=18 cha_save=1"))
    saves = [dice(fight.do(f"save Ana ability={x}"))[0] for x in ("wis", "con", "cha")]
    assert saves == ["d20+6", "d20+2", "d20+1"]


@pytest.mark.parametrize(
    ("more", "dc", "attack"),
    [("int=18", 15, "+7"), ("int=18 spell_dc=16", 16, "+8"), ("spell_attack=5", 13, "+5"),
     ("int=18 spell_dc=16 spell_attack=7", 16, "+7")],
)  # fmt: skip
def test_a_casters_figures_follow_from_its_score_unless_they_are_typed(play, more, dc, attack):
    fight = play("5e", character("Ana", "wizard 6", more), DUMMY)
    assert fight.do("cast Ana Dummy with=fireball").last.outcome["target"] == dc
    assert dice(fight.do('cast Ana Dummy with="fire bolt"'))[0] == f"d20{attack}"


def test_each_class_casts_its_own_spells_by_its_own_score(play):
    fight = play("5e", character("Ana", "wizard 5, cleric 1", "int=18 wis=12"), DUMMY)
    lines = ("cast Ana Dummy with=fireball", 'cast Ana Dummy with="sacred flame"')
    assert [fight.do(line).last.outcome["target"] for line in lines] == [15, 12]


@pytest.mark.parametrize("start", ["class=wizard level=6", 'class="wizard 6"'])
def test_a_new_level_brings_it_up_to_date_and_what_is_spent_stays_spent(play, start):
    fight = play("5e", f"add Ana side=party hp=9 {start}", 'spend Ana "slot 1" 3')
    fight.do('counter Ana "slot 2" 9', "set Ana level=7")
    assert slots(fight) == {"slot 1": 4, "slot 2": 9, "slot 3": 3, "slot 4": 1}
    assert (left(fight, "Ana", "slot 1"), most(fight, "Ana")["hit dice"]) == (1, 7)
    assert slots(fight.do("set Ana level=1")) == {"slot 1": 2, "slot 2": 9}


def test_a_counter_that_is_typed_with_the_class_wins(play):
    assert most(play("5e", character("Ana", "monk 5", "counter.Ki=9")), "Ana")["Ki"] == 9


def test_the_library_keeps_no_counter_that_the_class_gives(play):
    fight = play("5e", character("Ana", "cleric 6", "counter.arrows=20"), 'spend Ana "slot 1"')
    kept = fields.of_combatant(fight.session.scope, fight["Ana"])
    assert [key for key in kept if key.startswith("counter.")] == ["counter.arrows"]


@pytest.mark.parametrize(
    ("more", "doubt"),
    [
        ("class=wizzard level=3", "did you mean 'wizard'"),
        ("class=wizard", "nothing without a level"),
        ('class="wizard 44"', "nothing without a level"),
        ('class="wizard 3, rogue 2" level=9', "come to level 5, not 9"),
        ('class="paladin 6"', "give cha="),
        ('class="bard 2"', "give cha="),
    ],
)
def test_what_would_give_less_than_was_meant_is_pointed_out(play, more, doubt):
    assert doubt in play("5e", f"add Ana side=party hp=9 {more}").said


def test_a_class_that_an_older_import_wrote_is_read(play):
    fight = play("5e", character("Ana", "Wizard 5, Evocation, High Elf, Sage"))
    assert (fight.said, slots(fight)["slot 3"]) == ("Ana joins the fight.", 2)


async def test_the_largest_hit_dice_are_spent_first(play):
    fight = play("5e", character("Ana", "sorcerer 5, paladin 2", "con=12"), "damage Ana 49")
    async with on_screen(fight) as screen:
        await screen.type(":rest short<enter>3")
        assert "2d10+d6+3" in screen.text
        await screen.type("20<enter>")
    assert (hp(fight, "Ana"), left(fight, "Ana", "hit dice")) == (21, 4)


def test_a_spell_that_has_been_cast_has_a_key_which_it_keeps(play):
    fight = play("5e", character("Ana", "wizard 6", "int=16 spells=Web"), DUMMY)
    fight.do("cast Ana Dummy with=fireball", "cast Ana with=blur", "cast Ana with=web")
    offered = fight.session.game.choices.on_sheet(fight.encounter, fight["Ana"])
    spells = [(each.key, each.article.title) for each in offered if each.action == "cast"]
    assert spells == [("0a", "Web"), ("0b", "Fireball"), ("0c", "Blur")]


def test_a_spell_from_outside_the_srd_spends_the_slot_that_is_given(play):
    fight = play("5e", character("Ana", "wizard 6", "spells=Hex"), "cast Ana with=hex slot=2")
    assert left(fight, "Ana", "slot 2") == 2
