"""A few pictures. Look at each before accepting it with --snapshot-update."""

import pytest

from tests.support import Fight, Screen, gm_screen_for
from tracker.tui.app import TrackerApp
from tracker.tui.watch import Watch

SCENES = {
    "builder": ("age-of-magic", (120, 36), "2<tab>nr<tab>bcpr1<enter>/bos<enter>rm2p2s", ""),
    "builder_small": ("rhand", (80, 24), "rm2", ""),
    "blast": ("d6", (120, 36), "jj j j rn14<enter>11<enter>4<enter>7<enter>", ""),
    "aiming": ("5e", (80, 24), "n0p", ""),
    "hexes": ("age-of-magic", (80, 24), "m<up>", "textual-light"),
    "verdict": ("generic", (120, 36), "r16<enter>6<enter>", "textual-light"),
    "fight_small_light": ("generic", (80, 24), "r<tab>ncbl2<enter>j j%", "textual-light"),
}


@pytest.mark.parametrize("scene", SCENES)
def test_the_gms_screen(environment, snap_compare, scene):
    rules, size, typed, theme = SCENES[scene]
    gm_screen = gm_screen_for(environment, Fight.demo(environment, rules, on_map=True).session)
    gm_screen.state.settings = gm_screen.state.settings._replace(theme=theme)

    async def play(pilot):
        await Screen(pilot).type(typed)

    assert snap_compare(TrackerApp(gm_screen), terminal_size=size, run_before=play)


def test_the_players_screen(environment, snap_compare):
    fight = Fight.demo(environment).do(
        "hide g3", "attack Mara g1 rolls=15,1", "condition g2 prone 2", "next"
    )
    assert snap_compare(TrackerApp(Watch(environment, fight.path, "")), terminal_size=(80, 24))
