"""Rhand at the real screen."""

import re

import pytest

from tests.games.reading import stand_ins
from tests.support import Fight, on_screen

SIZES = [(120, 36), (80, 24)]
CAST = [
    'Ana side=party agi=12 skill=5 kv=20 armour=leather weapons="longbow, 6, no, 3" '
    'counter.arrows="9 for=longbow"',
    'Bo side=party agi=12 skill=6 kv=30 armour=mail weapon_actions=3 weapons="sword, 1d4+2"',
    'Cy side=party agi=12 skill=4 kv=20 armour=leather weapons="mace, 4; dagger"',
    "Levy archer",
    "Spearman x3",
    "Man-at-arms",
]
TO_THE_HEAD = "5<enter><enter><enter><enter>3<enter>"  # Its three stand-ins, and a failed knockout.


@pytest.mark.parametrize("size", SIZES)
async def test_the_bandit_throws_the_dagger_at_derek(environment, size):
    fight = Fight.demo(environment, "rhand", on_map=True)
    async with on_screen(fight, size) as screen:
        await screen.type("nnrm2")
        assert (
            re.search(r"1 dagger +shoot +3 +2", screen.text) and "41% hits on 00–40" in screen.text
        )
        await screen.type("<enter>2<enter>92<enter>47<enter>")
    assert "Raider throws the dagger at Derek: EAL 31" in fight.last.text
    assert "Derek stays conscious (47 against 10)" in fight.last.text
    assert (fight["Derek"].sheet["wounds"], stand_ins(fight.last)) == (["right leg 2 PD"], set())


async def test_r_follows_the_map(environment):
    fight = Fight.demo(environment, "rhand", on_map=True)
    async with on_screen(fight) as screen:
        await screen.type(":place Raider 3,0<enter>r<enter>99<enter>")
        assert "with the sword" in fight.last.text
        await screen.type(":place Raider 4,0<enter>r<enter>99<enter>")
        assert "throws the dagger" in fight.last.text


@pytest.mark.sweep
@pytest.mark.parametrize("size", SIZES)
async def test_a_whole_fight_from_nothing(environment, faces, size):
    fight = Fight.new(environment, "rhand")
    async with on_screen(fight, size) as screen:

        async def play(keys, *words):
            await screen.type(keys)
            assert all(each in fight.last.text for each in words), screen.text

        await play("".join(f"a{each}<enter>" for each in CAST))
        await play("i18 22 17 16 15 14 13 21<enter>n", "Ana's turn")

        # Archery.
        await play(f"/Levy<enter>rr9<enter>10<enter>{TO_THE_HEAD}", "Levy archer is knocked out")
        await play("n/s1<enter>2r6<enter>97<enter>", "Cy throws the dagger", "Miss")
        await play("n/Bo<enter>rr6<enter>4<enter>80<enter><enter><enter>60<enter>", "Bo stays")
        await play("n/Bo<enter>rr6<enter>95<enter>", "throws the javelin")
        await play("nRdodge<enter><enter>", "Spearman 3 dodges")

        # Blows.
        await play("n", "Bo's turn")
        assert "Archery is over" in screen.text
        await play(f"/s1<enter>r<enter>20<enter>2<enter>{TO_THE_HEAD}", "1 is knocked out")
        await play("/s3<enter>r<enter>70<enter>", "a short stroke against a dodge", "Miss")
        await play("n/Cy<enter>r<enter>280<enter>", "with the mace", "against a parry")

        # Phase 2: the javelin that was thrown is gone, and a saved action pays for a long stroke.
        await play(":next rolls=2,11,10,2,2,3,12,2<enter>")
        assert fight.turn == (2, "Spearman 3")
        await play("/Ana<enter>rr6<enter>99<enter>nn", "Bo's turn")
        await play(f"/Man<enter>rk3<enter>9<enter>1<enter>{TO_THE_HEAD}", "arms is knocked out")
        await play("n/s2<enter>1k3<enter>9<enter>" + TO_THE_HEAD, "2 is knocked out")
        await play(f"/s3<enter>Rwound<enter>d5<enter><enter>{TO_THE_HEAD}", "3 is knocked out")
        await play("E", "Bo heals in ~4 weeks")
    game = fight.session.game
    assert [who.name for who in fight.encounter.combatants if game.score.fights_on(who)] == [
        "Ana",
        "Bo",
        "Cy",
    ]
    assert [(each.name, each.now) for each in fight["Ana"].counters] == [("arrows", 8)]
