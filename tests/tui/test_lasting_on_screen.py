"""Reactions, interruptions, hordes and zones, key by key."""

import pytest

from tests.support import Fight, on_screen
from tracker.model import timers, zones
from tracker.views import differences
from tracker.views.fight import condition_tags

PARTY = (
    'add Ana side=party hp=38 ac=12 init=5 attacks="Bow +5 1d8+3"',
    "add Bo side=party hp=50 ac=16 init=4",
    "add Cy side=party hp=45 ac=18 init=3",
)


@pytest.fixture
def against(environment):
    return lambda foe, *more: Fight.new(
        environment, "5e", *PARTY, f"add {foe} init=15", "start", *more
    )


@pytest.mark.parametrize(("keys", "hp"), [("s", 38), ("<enter>4<enter>", 31)])
async def test_shield_against_a_hit_is_one_key_and_enter_passes(against, keys, hp):
    fight = against("Orc", "set Ana reactions=Shield")
    entries = len(fight.session.log)
    async with on_screen(fight) as screen:
        await screen.type("r<enter>10<enter>")
        assert "Hit, 15 against 12" in screen.text and "s Shield would turn it" in screen.text
        await screen.type(keys)
    assert (fight["Ana"].sheet["hp"], fight["Ana"].has("shielded")) == (hp, hp == 38)
    assert len(fight.session.log) == entries + 1
    assert fight.resume().do("undo")["Ana"].conditions == ()


async def test_an_interruption_comes_first_and_is_in_the_same_entry(against):
    fight = against("Orc", "readied Ana shoots if it charges")
    entries = len(fight.session.log)
    async with on_screen(fight) as screen:
        await screen.type("r!")
        assert "has readied: shoots if it charges" in screen.text
        await screen.type("<enter>1<enter>19<enter>8<enter>")
        assert "Against 12   Greataxe d20+5" in screen.text
        await screen.type("<enter>15<enter>4<enter>")
    assert (fight["Orc"].sheet["hp"], fight["Ana"].sheet["hp"]) == (7, 31)
    assert (len(fight.session.log), fight.conditions("Ana")) == (entries + 1, [])
    fight.resume().do(f"amend {fight.last.id - 1} set Orc ac=20")
    assert (fight["Orc"].sheet["hp"], fight["Ana"].sheet["hp"]) == (15, 31)


async def test_one_who_is_felled_before_its_roll_does_not_attack(against):
    fight = against("Goblin")
    async with on_screen(fight) as screen:
        await screen.type("r!<enter>1<enter>19<enter>8<enter>")
        assert "Goblin takes 8" in screen.text
    assert (fight.last.verdict.word, fight["Ana"].sheet["hp"]) == ("Stopped", 38)


async def test_an_interruption_after_the_roll_counts_against_it(against):
    fight = against("Orc")
    async with on_screen(fight) as screen:
        await screen.type("r<enter>10<enter>!<enter>0shield<enter><enter>")
    assert (fight.last.outcome["hit"], fight.conditions("Ana")) == (False, ["shielded"])
    assert fight.conditions("Orc") == []


async def test_an_interruption_that_is_dropped_leaves_the_first_action_as_it_stood(against):
    fight = against("Orc")
    async with on_screen(fight) as screen:
        await screen.type("r<enter>10<enter>!<enter>1<enter>19<enter><escape>4<enter>")
    assert (fight["Orc"].sheet["hp"], fight["Ana"].sheet["hp"]) == (15, 31)


async def test_twelve_goblins_attack_three_characters_in_two_keys_and_one_table(against):
    fight = against("Goblin x12")
    async with on_screen(fight) as screen:
        assert "or * for all 12" in screen.text
        await screen.type("*<tab>")
        assert "OF 12  attacks hit" in screen.text and screen.text.count("✓") == 12
        assert screen.text.count(" vs ") == 12
        await screen.type("n")
    assert [each.at for each in fight.session.log[-2].verdict.attempts] == ["Ana", "Bo", "Cy"] * 4
    assert fight.turn == (1, "Ana")


async def test_the_rest_of_a_horde_follow_one_who_has_attacked_alone(against):
    fight = against("Goblin x4")
    async with on_screen(fight) as screen:
        await screen.type("r<tab>*h2 0 1<enter><tab>")
    attempts = fight.last.verdict.attempts
    assert [(each.name[-1], each.at) for each in attempts] == [
        ("2", "Ana"),
        ("3", "Ana"),
        ("4", "Cy"),
    ]


async def test_a_horde_takes_typed_dice_and_a_reaction_in_its_midst(against):
    fight = against("Goblin x2", "set Bo reactions=Shield")
    async with on_screen(fight) as screen:
        await screen.type("*<enter>15<enter>3<enter>13<enter>")
        assert "Goblin 2 → Bo: Hit, 17 against 16" in screen.text
        await screen.type("s")
    assert [fight[name].sheet["hp"] for name in ("Ana", "Bo")] == [33, 50]


async def test_the_selected_go_into_a_zone_and_out_of_it_in_two_keys(against):
    fight = against("Orc")
    async with on_screen(fight) as screen:
        await screen.type("Zflames hurts=1d6<enter>Z1")
        assert "◎ flames  Orc" in screen.text
        await screen.type("Z1")
        assert not zones.is_in(fight["Orc"], fight.encounter.zones[0])
        await screen.type("Z<delete>")
    assert fight.encounter.zones == ()


@pytest.mark.parametrize(
    ("lines", "title"),
    [
        (["zone flames hurts=1d6 save=dex12 in=Ana"], "Ana in flames"),
        (
            ["condition Orc hexed held_by=Ana", "condition Ana burning hurts=2"],
            "Ana: concentration",
        ),
    ],
)
async def test_a_roll_that_comes_by_itself_says_what_it_is_for(against, lines, title):
    async with on_screen(against("Orc", *lines, "set Ana dex=10 con=10")) as screen:
        await screen.type("n")
        assert title in screen.text


async def test_the_list_of_zones_offers_the_games_own(environment):
    fight = Fight.new(environment, "d6", "add Guard")
    async with on_screen(fight) as screen:
        await screen.type("Z")
        assert "new: +2D defence" in screen.text
        await screen.type("th<enter>Z1")
    assert fight.conditions("Guard") == ["thick smoke"]


async def test_after_one_of_several_has_acted_the_hint_counts_the_others(against):
    async with on_screen(against("Goblin x3 group=band", "attack g1 Ana rolls=1")) as screen:
        assert "Goblin 1 has acted. Press * for the other 2, or n to go on." in screen.text


async def test_the_log_is_searched_by_the_spell_too(against):
    fight = against("Orc", "cast Ana Orc with=fireball dc=15")
    assert fight.session.log.search("fireball") == [len(fight.session.log) - 1]


def test_the_log_is_searched_for_a_phrase_and_then_for_its_words(against):
    log = against("Orc", "note Orc sings", "note An orc who sings", "note Nobody sings").session.log
    assert log.search("orc sings") == [len(log) - 3]
    assert log.search("sings orc") == [len(log) - 3, len(log) - 2]


def test_a_correction_tells_of_a_changed_maximum(against):
    fight = against("Orc", "condition Ana drained max_hp=-6")
    before = fight.encounter
    told = differences.between(before, fight.do("clear Ana drained").encounter, fight.session.game)
    assert "change of the maximum" in " ".join(told)


def test_a_turn_back_leaves_ten_minutes_ten(against):
    fight = against("Orc", "next", "condition Ana warded 10m", "back")
    assert timers.time_left(fight.encounter, fight["Ana"].conditions[0].ends) == "10 min"


@pytest.mark.parametrize(("pointing", "inside"), [("", []), ("<up>", ["in Web"])])
async def test_a_zone_by_its_name_catches_only_one_who_was_pointed_at(against, pointing, inside):
    fight = against("Orc", "set Ana spell_dc=15", "next")
    async with on_screen(fight) as screen:
        await screen.type(f"{pointing}00web<enter><tab>")
    assert len(fight.encounter.zones) == 1
    assert condition_tags(fight.encounter, fight["Orc"]) == inside


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("zone fog -2 in=Ana", 10),
        ("condition Ana hexed -2 secret=yes", 10),
        ("condition Ana ill -2", 12),
    ],
)
async def test_a_called_total_gets_added_what_is_on_no_sheet(against, line, total):
    fight = against("Orc", "next", line)
    async with on_screen(fight) as screen:
        await screen.type("r<enter>12<enter>")
    assert fight.last.outcome["total"] == total


async def test_a_horde_that_stops_shows_whom_it_is_at_and_why(against):
    fight = against("Goblin x2 group=band", "set Bo ac=1", "condition g2 hexed held_by=Bo")
    async with on_screen(fight) as screen:
        await screen.type("*<enter>1<enter>19<enter>3<enter>")
        assert "Bo: concentration" in screen.text and "Bo, target" in screen.text


async def test_a_hordes_row_fits_beside_a_long_name(against):
    fight = against(
        "Goblin x2", 'set Bo name="Korga the Red"', "attack goblins Korga rolls=20,12,1"
    )
    async with on_screen(fight) as screen:
        assert "#1  Korga the Red  24 vs 16  crit 14" in screen.text
