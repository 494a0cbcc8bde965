"""A save of each game, a campaign and a home, as release 2.0 wrote them. Never regenerate them.

`shown/` holds what that release's `tracker show --json` printed for each save.
"""

import json
import shutil
from pathlib import Path

import pytest

from tests.storage.samples import as_far_as
from tests.support import Fight, on_screen, opened
from tracker import games
from tracker.storage import settings
from tracker.views.exports import export

RELEASE = Path(__file__).parent / "format-2"
SAVES = sorted(
    path.relative_to(RELEASE / "saves").as_posix()
    for pattern in ("*.toml", "Fen/*.toml")
    for path in (RELEASE / "saves").glob(pattern)
)


@pytest.fixture(autouse=True)
def _installed(environment):
    shutil.copytree(RELEASE / "home", environment.home)
    shutil.copytree(RELEASE / "saves", environment.saves)


def test_there_is_a_save_of_each_game():
    assert {f"{name}.toml" for name in games.names()} <= set(SAVES)


@pytest.mark.parametrize("name", SAVES)
def test_each_save_shows_as_it_did(environment, tracker, name):
    expected = json.loads((RELEASE / "shown" / f"{Path(name).stem}.json").read_text("utf-8"))
    code, out, err = tracker("show", environment.saves / name, "--json")
    assert (code, err) == (0, "")
    assert as_far_as(expected, json.loads(out)) == expected


@pytest.mark.parametrize("name", SAVES)
def test_each_save_is_undone_to_its_start_redone_and_played_on(environment, name):
    fight = opened(environment, environment.saves / name)
    before = fight.encounter
    standing = sum(not entry.undone for entry in fight.session.log)
    assert fight.do(*["undo"] * standing).resume().order == []
    assert fight.do(*["redo"] * standing).resume().encounter == before
    assert fight.do("add Newcomer").resume()["Newcomer"]


def test_a_campaigns_party_is_found_and_written_back(environment):
    crypt = opened(environment, environment.saves / "Fen" / "crypt.toml")
    crypt.do("set Mara ac=18", "end").session.close()
    tower = opened(environment, environment.saves / "Fen" / "tower.toml").do("add Wardens")
    assert (tower["Mara"].sheet["ac"], tower["Piet"].counters[0].now) == (18, 17)


async def test_a_half_finished_attack_goes_on_with_its_dice(environment):
    crypt = opened(environment, environment.saves / "Fen" / "crypt.toml")
    async with on_screen(crypt) as screen:
        assert "20 against 14" in screen.text
        await screen.type("<enter>")
    assert crypt["Wight"].sheet["hp"] == 45 - (6 + 3)


@pytest.mark.parametrize("game", ["5e", "age-of-magic", "irongaard", "percentile"])
def test_the_packs_that_rules_copy_wrote(environment, tracker, game):
    assert tracker("check", f"our-{game}")[0] == 0
    assert Fight.new(environment, f"our-{game}", "add Ana", "start").turn == (1, "Ana")


def test_the_settings_that_the_screen_wrote(environment):
    chosen = settings.load(environment.home / settings.FILE)
    assert (chosen.theme, chosen.ask_party_rolls, chosen.mistakes) == ("nord", False, [])


def test_its_secrets_are_kept_as_those_of_a_new_save_are(environment):
    fight = opened(environment, environment.saves / "5e.toml")
    fight.do("hide Lich", "title The spy and the lich")
    told = export.export(fight.encounter, fight.session.log, "csv", players=True)
    assert "Granny attacks Ana. Miss." in told and "Troll attacks Ana (Bite)." in told
    assert [word for word in ("Hag", "Lich", "Elmo") if word in told] == []
    assert fight["Lair"].owner == fight["Lich"].id
    fight.do("hide Lich")
    assert export.export(fight.encounter, fight.session.log, "md", True).startswith("# A fight")


def test_an_ended_fight_knows_where_its_turn_was(environment):
    ford = opened(environment, environment.saves / "Fen" / "ford.toml")
    ended_at = ford.encounter.ended_at
    assert ended_at == ford.do("undo").encounter.acting.place


def test_a_line_that_took_the_default_range_keeps_it_when_played_again(environment):
    """Entry 4 gives a range of 300, and entry 5 none."""
    path = shutil.copy(RELEASE / "lines" / "default-range.toml", environment.saves)
    fight = opened(environment, Path(path))
    before = [entry.story for entry in fight.session.log][3:]
    fight.do("amend 2 add Orc kv=30 agility=5")
    assert [entry.story for entry in fight.session.log][3:5] == before
    fight.do("shoot Ana Orc rolls=99", "amend 4 shoot Ana Orc range=9 rolls=99")
    assert fight.session.log[6].story == before[0] != before[1]
