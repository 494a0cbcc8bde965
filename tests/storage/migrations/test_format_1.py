"""Files written in format 1 open whole in every release. Never regenerate or edit them."""

import pytest
import tomli

from tests.storage.samples import EDITORS, FORMAT_1, as_far_as, assert_nothing_is_dropped, write
from tests.support import Fight
from tracker.model.effects import Timer
from tracker.model.places import Point
from tracker.session.session import Session
from tracker.storage import settings
from tracker.storage.codec import to_plain
from tracker.storage.saves_folder import listing


@pytest.fixture(params=["as written", *EDITORS])
def install(request):
    resave = EDITORS.get(request.param, str.encode)
    return lambda name, path: write(path, resave((FORMAT_1 / name).read_text("utf-8")))


def test_the_save(environment, install):
    install("pack.toml", environment.packs.folder / "hangar.toml")
    session = Session.open(environment, install("save.toml", environment.saves / "hangar.toml"))
    fight = session.encounter
    zoe, first, second, sniper = fight.combatants
    assert (fight.title, fight.rules, fight.base) == ("Hangar nine", "hangar", "d6")
    assert (fight.round, fight.acting.name, session.notice) == (2, "Trooper 1", "")
    assert (zoe.name, zoe.delayed, zoe.notes) == ("Zoë 龍", True, "Owes Orrin.")
    assert zoe.conditions[0].ends == Timer(4, "start", zoe.id)
    assert first.shares_turn(second) and (first.position, first.facing) == (Point(12, 0), 6)
    assert second.sheet["wound"] == "wounded" and second.has_lost("rifle")
    assert sniper.hidden and sniper.sheet["callsign"] == "Moth" and len(fight.left_hidden) == 1
    assert fight.scene == {"smoke": "thick"} and fight.scene_lines[0].amount == -1
    assert fight.saved_stacks["aimed"].overrides == {"difficulty": "9"}
    assert [(fuse.name, fuse.round) for fuse in fight.fuses] == [("live stinger", 2)]
    assert fight.lapsed[0].condition.name == "blinded"
    assert [entry.text for entry in session.log if entry.undone] == ["A false start", "Taken back"]
    assert sum(entry.picture is not None for entry in session.log) == 2
    assert listing.saves(environment.home, environment.saves)[0][2:7] == (
        *("Hangar nine", "hangar", 2, False, "Zoë 龍"),
    )


def test_nothing_in_the_save_is_dropped(environment):
    path = write(environment.saves / "hangar.toml", (FORMAT_1 / "save.toml").read_bytes())
    session, raw = Session.open(environment, path), tomli.loads(path.read_text("utf-8"))
    # Format 2 keeps a fuse's `spots` among its data, and the changes to it follow.
    for holder in (
        *raw["fuses"],
        *(c.get("now") for e in raw["log"] for c in e.get("changes", ())),
    ):
        if isinstance(holder, dict) and "spots" in holder:
            holder["data"]["spots"] = holder.pop("spots")
    names = {who.id: who.name for who in session.encounter.combatants}
    for entry, opened in zip(raw["log"], session.log, strict=True):
        assert_nothing_is_dropped(entry, opened, names)
    state = {key: raw[key] for key in raw.keys() - {"format", "party", "log", "end"}}
    assert as_far_as(state, to_plain(session.encounter)) == state


def test_the_save_is_undone_to_its_start_redone_and_played_on(environment):
    write(environment.packs.folder / "hangar.toml", (FORMAT_1 / "pack.toml").read_bytes())
    path = write(environment.saves / "hangar.toml", (FORMAT_1 / "save.toml").read_bytes())
    fight = Fight(environment, Session.open(environment, path))
    before = fight.encounter
    assert fight.do(*["undo"] * 19).order == []
    assert fight.do(*["redo"] * 19).encounter == before
    assert fight.do("resume Zoë", "next", "next", "next").encounter.round == 3
    assert not fight.encounter.fuses


def test_the_pack(environment, install):
    install("pack.toml", environment.packs.folder / "hangar.toml")
    fight = Fight.new(environment, "hangar", "add Kessa", "panic Kessa rolls=6")
    pack = fight.session.game.pack
    assert (pack.title, pack.options["wild"]) == ("Hangar rules", "off")
    assert pack.tables["direction"].names == ("long", "short")
    assert pack.tables["grenades"].names[-1] == "stinger"
    assert pack.value(fight["Kessa"], "nerve") == 2
    assert fight["Kessa"].conditions[0].modifiers[0].amount == -2


def test_the_library(environment, install):
    install("library.toml", environment.home / "library" / "fen.toml")
    fight = Fight.new(environment, "generic", "add Ferry crew", "add Bog imp x2 rolls=4,12")
    assert [who.name for who in fight.encounter.party] == ["Zoë", "Piet"]
    assert fight["Zoë"].sheet["attacks"] == [{"name": "Sabre", "bonus": 5, "damage": "d8+3"}]
    assert [fight[name].sheet["hp"] for name in ("Zoë", "b1", "b2")] == [21, 5, 13]
    assert fight["b1"].sheet["habitat"] == "fen"


def test_the_settings(environment, install):
    keys = {"next": ["n", "f2"], "damage": ["X"], "palette": []}
    path = install("settings.toml", environment.home / "settings.toml")
    assert settings.load(path) == settings.Settings("nord", "campaign", keys, mistakes=[])
