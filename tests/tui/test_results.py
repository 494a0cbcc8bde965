"""A result at a glance: its pane, its line in the log, its table, and the builder's blocks."""

import re

import pytest

from tests.support import Fight, on_screen

SIX = "g1,g2,g3,g4,g5,g6"
TROOPERS = "t1,t2,t3,t4,t5,t6"
CROWDED = {
    "a multiattack": ("5e", "add Marilith", "set Ana hp=400", "multiattack Marilith Ana edge=adv"),
    "a blow with soak and pain": (
        *("age-of-magic", "set Mara combat=4 wp=3"),
        "melee l2 Mara soak=yes rolls=12,2,12,5,4",
    ),
    "a fireball on six": ("5e", "add Goblin x6", f"cast Mage {SIX} with=fireball"),
    "a grenade on six": (
        *("d6", "add Trooper"),
        f"grenade Kessa {TROOPERS} range=12 dodgers=all rolls=20",
    ),
    "a grenado on six": (
        *("age-of-magic", "add Guard x6 st=1 combat=3 wp=1"),
        f"grenado Mara {SIX} range=8 rating=6 soak=yes rolls=12",
    ),
    "an area on six": (
        "degrees",
        "add Goblin x6 hp=9 save=3",
        f"area Wick {SIX} damage=3d6 against=15",
    ),
}


def pane(screen, name):
    return screen.app.screen.query_one(f"#{name}").pane


def rows(screen, name):
    return ["".join(text for text, _ in row).rstrip() for row in pane(screen, name).rows]


@pytest.mark.sweep
@pytest.mark.parametrize("name", CROWDED)
async def test_it_fits_its_pane_with_nothing_cut(environment, name):
    rules, *lines = CROWDED[name]
    fight = Fight.demo(environment, rules).do(*lines)
    async with on_screen(fight) as screen:
        shown = rows(screen, "result")
        assert pane(screen, "result").last_top == 0
        assert [row for row in shown if "…" in row or row.strip() not in screen.text] == []
        assert all(any(who in row for row in shown) for who in fight.last.target_names)


async def test_a_row_for_each_step(environment):
    rules, *lines = CROWDED["a blow with soak and pain"]
    async with on_screen(Fight.demo(environment, rules).do(*lines)) as screen:
        assert [row for row in rows(screen, "result")[4:] if row[0] != " "][:6] == [
            "Attack     13  2d6+1 [12]  vs 11: hit",
            "Defence    11  2d6+9 [2]  (Mara)",
            "Resistance  3  (Mara)  ST +1  Armour +2",
            "Damage     10  2d6−2 [12]",
            "Soak        4  2d6−1 [5]  medium → light",
            "Pain       10  2d6+6 [4]  unshaken",
        ]
        assert "hit yes" not in screen.text and "advance" not in screen.text


async def test_a_blast_is_a_table_and_one_line_in_the_log(environment):
    people = ("add Wren side=party", "add Goblin hp=7", "add Wolf hp=11", "add Grask hp=30")
    fight = Fight.new(environment, "5e", *people)
    fight.do("cast Wren Goblin,Wolf,Grask with=fireball dc=15 rolls=29,=19,=8,=11")
    async with on_screen(fight) as screen:
        assert [re.split("  +", row.strip()) for row in rows(screen, "result")[-4:]] == [
            ["Dex save", "Takes"],
            ["Goblin", "19 saved", "14", "7 → down"],
            ["Wolf", "8 failed", "29", "11 → down"],
            ["Grask", "11 failed", "29", "30 → 1"],
        ]
        assert rows(screen, "log")[-1] == "0  Wren: Fireball, 29 fire. 2 down, 1 hurt."
        assert len(rows(screen, "log")) == len(fight.session.log)
        await screen.type("l<enter>")
        assert "Grask takes 29 fire damage (1/30)." in " ".join(
            screen.text.replace("│", "").split()
        )


async def test_what_a_line_leaves_unsaid_stands_above_the_prompt(environment):
    async with on_screen(Fight.demo(environment, "d6"), (80, 24)) as screen:
        await screen.type(":set Kessa dodgee=3D<enter>")
        assert "did you mean dodge" in screen.text
        await screen.type("n")
        assert "did you mean dodge" not in screen.text.partition("l: open")[2]


@pytest.mark.parametrize("size", [(120, 36), (80, 24)])
async def test_the_table_is_in_view_before_the_roll_and_its_row_is_lit_after(environment, size):
    async with on_screen(Fight.demo(environment, "utaemia"), size) as screen:
        await screen.type("f<enter>")
        assert "Fumble chart, d100" in screen.text and "41–60  fling" in screen.text
        await screen.type("45<enter><tab>" + ("V" if size == (80, 24) else ""))
        assert re.search("› +41–60  fling", screen.text)


async def test_what_a_spell_leaves_to_the_gm_shows_in_its_result(environment):
    fight = Fight.demo(environment, "5e").do('cast Mage Ana with="finger of death" rolls=7,1')
    async with on_screen(fight) as screen:
        assert "rises as the caster's zombie" in " ".join(" ".join(rows(screen, "result")).split())


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ('act #1 with="Change Shape"', "polymorphs into a humanoid or beast"),
        ("cast #1 with=Knock", "Choose an object that you can see"),
    ],
)
def test_a_text_that_opens_with_its_rule_keeps_that(play, line, rule):
    assert rule in play("5e", 'add "Adult Bronze Dragon"', line).last.text


async def test_the_builder_has_a_block_for_each_stack_and_folds_the_later_ones(environment):
    async with on_screen(Fight.demo(environment)) as screen:
        await screen.type("r")
        blocks = [" ".join(row.split()) for row in rows(screen, "mode")]
        assert blocks[-7:] == [
            *("Against 13", "AC Goblin 1 (sheet) +13", "c cover none (assumed) 0"),
            *("Attack d20+5", "attack bonus (sheet) +5", "e edge none (assumed) 0"),
            "Damage d8+3",
        ]
        await screen.type("<up>")
        assert re.search(r"› +damage +\(sheet\) +\+d8\+3", screen.text)
        await screen.type("<enter>19<enter>")
        assert "Attack 19  d20+5 [14]  vs 13: hit" in screen.text


async def test_points_that_leave_no_mark_are_not_said_to_hurt(environment):
    async with on_screen(Fight.demo(environment, "raises")) as screen:
        await screen.type("1<enter>=5<enter>=3<enter>")
        assert "Sabre, hit. Takes 3." in screen.text
        await screen.type("j<space>j<space>j<space>d1<enter>")
        assert "3 struck." in screen.text
