"""The examples in docs/architecture.md, each added to a copy of the package and then used."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import tracker
from tests.support import Fight, on_screen
from tracker.commands.completion import complete
from tracker.commands.declaration import DECLARED
from tracker.commands.default_keys import DEFAULT_KEYS
from tracker.commands.keys import manual

GUIDE = Path(__file__).parent.parent / "docs" / "architecture.md"
# A block of code whose first line is a comment with its path.
EXAMPLES = dict(re.findall(r"```\w+\n# (tracker/\S+)\n(.*?)```", GUIDE.read_text("utf-8"), re.S))


@pytest.fixture
def with_the_new_command(monkeypatch):
    monkeypatch.setitem(DEFAULT_KEYS, "rally", "Y")
    exec(EXAMPLES["tracker/commands/handlers/rally.py"], {})
    yield
    del DECLARED["rally"]


async def test_a_command_is_one_declaration_and_one_handler(environment, with_the_new_command):
    fight = Fight.demo(environment).do("rally g1,g2 3")
    assert fight.said == "Goblin 1 and Goblin 2 rally." and fight["g2"].sheet["temp_hp"] == 3
    assert fight.do("undo", "redo", "amend 7 rally g1 4")["g1"].sheet["temp_hp"] == 4
    assert complete(fight.session.scope, "ral")[1] == ["rally"]
    assert complete(fight.session.scope, "rally Ma")[1] == ["Mara"]
    assert "| `Y` | `rally WHO… POINTS` | take heart |" in manual.keys_page()
    async with on_screen(fight, (120, 100)) as screen:
        await screen.type("Y")
        assert "how many temporary points" in screen.text
        await screen.type("5<enter>?")
        assert "take heart" in screen.text
    assert fight.last.kind == "rally"


def test_a_game_is_one_folder(tmp_path):
    ignore = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(tracker.__file__).parent, tmp_path / "tracker", ignore=ignore)
    (tmp_path / "tracker/games/duel").mkdir()
    for path, text in EXAMPLES.items():
        (tmp_path / path).write_text(text, "utf-8")

    def run(*argv):
        command = [sys.executable, "-m", "tracker", *argv]
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        return subprocess.check_output(command, cwd=tmp_path, env=environment, encoding="utf-8")

    assert "lunge" in run("rules") and "a sound pack" in run("check", "duel")
    run("new", "dawn", "--rules", "duel", "--no-open")
    run("do", "dawn", "add Ann skill=2 init=9", "add Rival", "lunge Ann Rival rolls=7")
    shown = json.loads(run("show", "dawn", "--json"))
    assert shown["log"][-1]["outcome"] == {"hit": True, "damage": 1}
    assert shown["log"][-1]["forecast"]["hurt"] == pytest.approx(21 / 36)  # With no code for it.
    assert {who["name"]: who["hp"] for who in shown["combatants"]}["Rival"] == 2
