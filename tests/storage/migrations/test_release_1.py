"""A save of each game, and a home, exactly as release 1.0 wrote them. Never regenerate them.

`shown/` holds what that release's `tracker show --json` printed for each save.
"""

import json
import shutil

import pytest

from tests.storage.samples import FORMAT_1, as_far_as
from tests.support import Fight
from tracker.session.session import Session
from tracker.storage import settings

SAVES = sorted(path.stem for path in (FORMAT_1 / "saves").glob("*.toml"))
NOTICES = {
    "d6": "tracker: Trooper 1's Energy armour should be a dice code, such as 4D+2, not 'thin': "
    "kept as text.\n"
}


@pytest.fixture(autouse=True)
def _installed(environment):
    shutil.copytree(FORMAT_1 / "home", environment.home)
    shutil.copytree(FORMAT_1 / "saves", environment.saves)


def opened(environment, name):
    return Fight(environment, Session.open(environment, environment.saves / f"{name}.toml"))


@pytest.mark.parametrize("name", SAVES)
def test_each_save_shows_as_it_did_also_once_written_again(environment, tracker, name):
    expected = json.loads((FORMAT_1 / "shown" / f"{name}.json").read_text("utf-8"))
    for path in (environment.saves / f"{name}.toml", opened(environment, name).path):
        code, out, err = tracker("show", path, "--json")
        assert (code, err) == (0, NOTICES.get(name, ""))
        assert as_far_as(expected, json.loads(out)) == expected


@pytest.mark.parametrize("name", SAVES)
def test_each_save_is_undone_to_its_start_and_redone(environment, name):
    fight = opened(environment, name)
    before = fight.encounter
    standing = sum(not entry.undone for entry in fight.session.log)
    assert fight.do(*["undo"] * standing).resume().order == []
    assert fight.do(*["redo"] * standing).resume().encounter == before


def test_the_library_that_keep_and_import_wrote(environment):
    fight = Fight.new(environment, "generic", "add Wardens", "add Sneak", "add Bog imp rolls=9")
    points = {who.name: who.sheet["hp"] for who in fight.encounter.combatants}
    assert points == {"Mara": 24, "Tomas": 17, "Ilse": 14, "Sneak": 7, "Bog imp": 10}
    sefa = Fight.new(environment, "irongaard", "add Sefa")["Sefa"]
    assert sefa.sheet["ranks"] == [{"name": "bows", "rank": "champ", "stars": 2}]


@pytest.mark.parametrize("pack", ["our-rhand", "our-irongaard"])
def test_the_packs_that_rules_copy_wrote(tracker, pack):
    assert tracker("check", pack)[0] == 0


@pytest.mark.parametrize(("dice", "rolled"), [("d10", "d20"), ("d8", "d8")])
def test_stand_ins_that_were_left_alone_give_way_to_the_games_figures(environment, dice, rolled):
    path = environment.packs.folder / "our-irongaard.toml"
    path.write_text(path.read_text("utf-8").replace('"d10"', f'"{dice}"'), "utf-8")
    fight = Fight.new(environment, "our-irongaard", "add Ann", "start")
    assert fight.last.rolls[0].dice == rolled
    assert fight.do("aim Ann spell=unmoved rolls=0").last.outcome["target"] == 75
    assert fight.do("aim Ann column=walk rolls=0").last.outcome["target"] == 70


def test_the_settings_that_the_theme_picker_wrote(environment):
    chosen = settings.load(environment.home / settings.FILE)
    assert (chosen.theme, chosen.mistakes) == ("gruvbox", [])
