"""Saves that were edited by hand, and saves that have outgrown their file."""

import re

import pytest

from tests.storage.samples import write
from tests.support import Fight
from tracker import limits
from tracker.errors import Refused
from tracker.session.following import Follower
from tracker.session.session import Session


def without(fight, table, holding):
    """Quit, delete the tables that hold these words, and open the save again."""
    path = fight.path
    fight.session.close()
    parts = re.split(r"(?m)^(?=\[\[(?:log|combatants)\]\]|\[end\])", path.read_text())
    kept = [part for part in parts if not (part.startswith(f"[[{table}]]") and holding in part)]
    assert len(kept) < len(parts)
    path.write_text("".join(kept))
    fight.session = Session.open(fight.environment, path)
    return fight


def test_undo_goes_past_the_turn_of_someone_who_was_deleted(environment):
    fight = Fight.demo(environment).do("damage Mara 3", "next", "next")
    without(fight, "combatants", 'name = "Goblin 1"').do("undo", "undo", "undo")
    assert (fight.turn, fight["Mara"].sheet["hp"]) == ((1, "Mara"), 24)
    assert fight.do("redo", "redo", "redo").resume().turn == (1, "Goblin 2")


@pytest.mark.parametrize("gone", ["Round 1.", "takes 3 damage", "kind = ", "Goblin 1's turn"])
def test_copy_is_refused_where_deleted_entries_hide_how_the_fight_began(environment, gone):
    fight = Fight.demo(environment).do("damage Mara 3", "next", "next")
    without(fight, "log", gone).do("note Saved once more.").resume()
    with pytest.raises(Refused, match="entries are missing"):
        fight.do("copy")
    assert len(list(environment.saves.glob("*.toml"))) == 1


def test_copy_does_without_entries_that_changed_nothing(environment):
    fight = Fight.demo(environment).do("damage Mara 3", "note Regretted.", "next")
    without(fight, "log", "Regretted").do("copy").resume()
    assert (fight.encounter.round, fight["Mara"].sheet["hp"]) == (0, 24)


def test_at_the_size_limit_saveas_is_the_way_on(environment, monkeypatch):
    fight = Fight.demo(environment).do(*["next"] * 40)
    monkeypatch.setattr(limits, "FILE_BYTES", fight.path.stat().st_size + 10)
    assert "saveas" in fight.do("damage Mara 3").session.store.problem
    with pytest.raises(Refused, match="saveas"):
        fight.do("again")
    assert "stay in the old file" in fight.do("saveas onward").said
    assert fight.resume()["Mara"].sheet["hp"] == 21
    assert fight.do("undo", "again")["Mara"].sheet["hp"] == 24


def test_saveas_at_the_size_limit_takes_up_the_campaigns_library(environment, monkeypatch):
    write(environment.saves / "Fen" / "library" / "pike.toml", '[[creature]]\nname = "Pike"')
    fight = Fight.demo(environment).do(*["next"] * 40)
    monkeypatch.setattr(limits, "FILE_BYTES", fight.path.stat().st_size + 10)
    assert "stay in the old file" in fight.do("damage Mara 3", "saveas Fen/onward").said
    assert fight.session.library.get("Pike")


def test_watch_follows_saveas(environment):
    fight = Fight.demo(environment)
    watching = Follower(environment, fight.path)
    fight.do("saveas onward", "damage Mara 3")
    assert watching.read_again() and watching.view.combatants[0].health == "21/24"
