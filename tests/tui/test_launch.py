"""What a launch loads before its first frame."""

import subprocess
import sys

import pytest

from tests.support import Fight

FIRST_FRAME = """
import asyncio, pathlib, sys
from tracker.cli import dispatch
from tracker.tui import gm_screen, launch

async def show():
    home, path = map(pathlib.Path, sys.argv[1:])
    environment = dispatch.Environment(home, path.parent)
    session = dispatch.Session.open(environment, path)
    settings = dispatch.settings.load(home / "settings.toml")
    gm_screen._GET_READY_AFTER = 60
    screen = launch.GmScreen(environment, session, settings)
    async with launch.TrackerApp(screen).run_test(size=(120, 36)) as pilot:
        await pilot.pause()
        assert "Initiative" in "".join(x.text for x in screen._compositor.render_strips())

asyncio.run(show())
print(*sys.modules)
"""
NEVER = ("commands.handlers", "commands.parser", "importers", "web", "procedures.roll", "builder")


@pytest.mark.parametrize(
    ("rules", "also_not"),
    [("generic", "engine.run"), ("d6", "games.d6.play"), ("5e", "fifth_edition.procedures")],
)
def test_the_first_frame_loads_no_command_and_no_procedure(environment, rules, also_not):
    fight = Fight.demo(environment, rules, on_map=True)
    fight.session.close()
    command = [sys.executable, "-c", FIRST_FRAME, environment.home, fight.path]
    loaded = subprocess.check_output(command, text=True).split()
    ours = [name for name in loaded if name.startswith("tracker.")]
    assert "tracker.tui.panes.sheets.sheet" in ours
    assert [name for name in ours if any(part in name for part in (*NEVER, also_not))] == []
    assert not {"chardet", "yaml", "aiohttp", "tomlkit"} & set(loaded)
