"""Worked examples, typed at the real screen of a ready-made fight in each game."""

from pathlib import Path

import pytest

from tests.games.reading import rolled, stand_ins
from tests.support import Fight, on_screen

DOCS = Path(__file__).parents[2] / "docs" / "games"
FIVE_TROOPERS = "jj<space>j<space>j<space>j<space>j<space>"
STORIES = {
    "generic": ["r", "c2", "<enter>", "15<enter>", "8<enter>"],
    "age-of-magic": ["k", "r", "m2", "p2", "<enter>", "12<enter>", "y", "<enter>", "8<enter>"],
    "rhand": ["nn", "r", "m2", "<enter>", "2<enter>", "92<enter>", "47<enter>"],
    "d6": [FIVE_TROOPERS, "r", "n14", "<enter>", "11<enter>", "4<enter>", "7<enter>", "<tab>"],
    "irongaard": ["r", "m2", "a2", "<enter>", "93<enter>", "9<enter>", "4", "10<enter>"],
    "utaemia": ["f", "<enter>", "45<enter>", "30<enter>", "p"],
}


async def tell(screen, steps):
    await screen.type("".join(steps))
    return screen.text


def test_the_generic_games_page_gives_the_same_keys():
    page = (DOCS / "generic.md").read_text(encoding="utf-8")
    example = page.partition("## Worked example")[2].partition("\n## ")[0]
    cells = [row.split("|")[1] for row in example.splitlines() if row.startswith("| ")][1:]
    spelled = "".join(cells).replace("`", "").replace(" ", "")
    for key in ("Enter", "Space", "Tab"):
        spelled = spelled.replace(key, f"<{key.lower()}>")
    assert spelled == "".join(STORIES["generic"])


@pytest.mark.parametrize("size", [(120, 36), (80, 24)])
async def test_the_dagger_in_the_leg(environment, size):
    fight, steps = Fight.demo(environment, "rhand", on_map=True), STORIES["rhand"]
    async with on_screen(fight, size) as screen:
        text = await tell(screen, steps[:3])
        assert "41% hits on 00–40" in text
        assert "readying dagger (2)" in await tell(screen, steps[3:])
    expected = {"eal": 31, "target": 40, "location": "right leg", "impact": 3, "pd": 2}
    assert expected.items() <= fight.last.outcome.items()
    assert (fight.last.outcome["knockout_needs"], fight.last.outcome["conscious"]) == (10, True)
    assert (fight["Derek"].sheet["wounds"], stand_ins(fight.last)) == (["right leg 2 PD"], set())


async def test_the_books_location_and_pd_are_typed_at_their_steps(environment):
    fight = Fight.demo(environment, "rhand")
    async with on_screen(fight) as screen:
        await screen.type("jjrr18m2<enter>2<enter>80<enter>")
        assert "~ STAND-IN" in screen.text
        await screen.type("thigh<enter>5<enter>47<enter>")
    assert (fight["Raider"].sheet["wounds"], "~" in fight.last.text) == (["thigh 5 PD"], False)


@pytest.mark.parametrize("size", [(120, 36), (80, 24)])
async def test_the_grenade_that_falls_7_m_short_of_five_troopers(environment, size):
    fight, steps = Fight.demo(environment, "d6", on_map=True), STORIES["d6"]
    before = fight.encounter
    async with on_screen(fight, size) as screen:
        text = await tell(screen, steps[:-1])
        assert size != (120, 36) or ("7 m, 2D" in text and "13 m, clear" in text)
        await tell(screen, steps[-1:])
        made = fight.last
        await screen.type("u")
    expected = {"target": 14, "hit": False, "direction": "short", "deviation": 7, "lands": 13}
    assert expected.items() <= made.outcome.items()
    damage = [roll for roll in rolled(made) if roll[0].startswith("damage")]
    assert damage == [(f"damage to Trooper {n}", "2D") for n in range(1, 6)]
    assert fight.encounter == before


async def test_the_two_troopers_of_whom_one_dodges(environment):
    fight = Fight.demo(environment, "d6")
    async with on_screen(fight) as screen:
        await screen.type("jj<space>j<space>rr16<enter>17<enter><enter>all<enter>")
        await screen.type("18<enter>17<enter>16<enter>10<enter>")
    assert "Trooper 1 dives clear (18 against 17)" in fight.last.text
    assert rolled(fight.last)[3:] == [
        ("damage to Trooper 2", "5D"),
        ("Trooper 2's resistance", "3D"),
    ]
    assert [fight[name].sheet.get("wound") for name in ("t1", "t2")] == [None, "wounded"]


async def test_the_grenade_thrown_back(environment, faces):
    fight = Fight.demo(environment, "d6")
    async with on_screen(fight) as screen:
        await screen.type("Rgren<enter>r16f4<enter>17<enter>")
        assert any("live grenade" in row[:42] for row in screen.text.splitlines()[:12])
        await screen.type("nnRtoss<enter><enter>13<enter><enter>")
        assert (fight.last.outcome["band"], fight.last.outcome["lands"]) == ("medium", 11)
        await screen.type("nnnnn")
        assert "11 m, clear" in screen.text and "5 m, ~3D" in screen.text
        await screen.type("<tab>")
        assert "who dives for cover" in screen.text
        await screen.type("<enter>")
        assert "ROLL  Kessa's resistance" in screen.text
        await screen.type("<tab>")
    assert (fight.encounter.round, fight.encounter.fuses) == (2, ())
    assert [roll for roll in rolled(fight.last) if "damage" in roll[0]] == [
        ("damage to Kessa", "3D")
    ]


async def test_one_arrow_key_makes_the_point_unseen(environment):
    fight = Fight.demo(environment, "d6")
    async with on_screen(fight) as screen:
        await screen.type("Rgren<enter>r20u<right><tab>")
    assert fight.last.outcome["target"] == 18


async def test_a_longsword_at_a_goblin_in_cover(environment):
    fight, steps = Fight.demo(environment, on_map=True), STORIES["generic"]
    async with on_screen(fight) as screen:
        assert "55%" in await tell(screen, steps[:2])
        await tell(screen, steps[2:])
    assert (fight.last.outcome["target"], fight["g1"].sheet["hp"]) == (15, 0)


async def test_a_grappling_hook_at_the_bosun(environment):
    fight, steps = Fight.demo(environment, "age-of-magic", on_map=True), STORIES["age-of-magic"]
    async with on_screen(fight) as screen:
        assert "83%" in await tell(screen, steps[:4])
        assert "light −1" in await tell(screen, steps[4:])
    assert (fight.last.outcome["target"], fight.last.outcome["total"]) == (10, 12)
    assert "Damage 9 against 4" in fight.last.text
    assert fight["Bosun"].sheet["wounds"] == ["light"]


async def test_a_blow_at_the_head_that_earns_a_fifth_star(environment):
    fight, steps = Fight.demo(environment, "irongaard", on_map=True), STORIES["irongaard"]
    async with on_screen(fight) as screen:
        text = await tell(screen, steps[:3])
        assert "65%" in text and "Aimed at the head" in text
        assert "torso 13/16" in await tell(screen, steps[3:])
    assert (fight.last.outcome["target"], fight.last.outcome["struck"]) == (35, "torso")
    assert fight["Brannoc"].sheet["ranks"] == [{"name": "swords", "rank": "champ", "stars": 0}]


async def test_a_longsword_flung_to_the_right(environment):
    fight, steps = Fight.demo(environment, "utaemia", on_map=True), STORIES["utaemia"]
    async with on_screen(fight) as screen:
        assert "lost longsword" in await tell(screen, steps[:-1])
        assert "flies 4 spaces → east (to the right)" in fight.last.text
        await tell(screen, steps[-1:])
    assert fight.conditions("Aldric") == []


@pytest.mark.parametrize(("spot", "asked"), [("1,1", False), ("9,0", True)])
async def test_the_gm_says_whether_a_distant_companion_is_near(environment, spot, asked):
    fight = Fight.demo(environment, "utaemia").do("place Aldric 0,0", f"place Nerys {spot}")
    async with on_screen(fight) as screen:
        await screen.type("f<enter>61<tab>")
        assert ("CHOOSE  the nearest companion" in screen.text) is asked
        assert ("ROLL  Nerys's Awareness" in screen.text) is not asked
