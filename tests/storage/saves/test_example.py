import shutil
from pathlib import Path

from tracker.session.session import Session


def test_the_example_save_is_in_mid_fight_and_plays_on(environment, tmp_path):
    copy = shutil.copy(Path(__file__).parents[3] / "saves" / "example.toml", tmp_path)
    session = Session.open(environment, Path(copy))
    assert (session.encounter.round, session.encounter.scene) == (2, {"visibility": "poor"})
    session.run_line("repeat Mara rolls=12")
    assert (session.log[-1].outcome["target"], session.log[-1].outcome["hit"]) == (10, True)
