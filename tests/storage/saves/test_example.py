import shutil
import tomllib
from pathlib import Path

from tracker.session.session import Session
from tracker.storage.saves import savefile

EXAMPLE = Path(__file__).parents[3] / "saves" / "example.toml"


def test_the_example_save_is_in_mid_fight_and_plays_on(environment, tmp_path):
    session = Session.open(environment, Path(shutil.copy(EXAMPLE, tmp_path)))
    assert (session.encounter.round, session.encounter.scene) == (2, {"visibility": "poor"})
    session.run_line("repeat Mara rolls=12")
    assert (session.log[-1].outcome["target"], session.log[-1].outcome["hit"]) == (10, True)


def test_the_example_save_is_as_the_tracker_writes_one_today():
    text = EXAMPLE.read_text("utf-8")
    encounter, log = savefile.load(EXAMPLE)
    for place, entry in enumerate(log):
        log[place] = entry
    assert tomllib.loads(text)["format"] == savefile.FORMAT
    assert b"".join(savefile.Writer().parts(encounter, log)).decode() == text
