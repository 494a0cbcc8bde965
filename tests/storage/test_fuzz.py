"""Spoilt saves and packs give a result or a refusal. TRACKER_FUZZ=50 runs fifty times as many."""

import os
from contextlib import suppress
from random import Random

import pytest
import tomli
import tomli_w
from attrs import evolve

from tests.storage.samples import FORMAT_1, blocks, mutated, torn, write
from tests.support import request_of, script_of
from tracker import games
from tracker.commands.words import quote
from tracker.errors import Refused
from tracker.model.request import Pace
from tracker.session.session import Session
from tracker.storage import settings
from tracker.storage.files import disk
from tracker.storage.library.index import Library
from tracker.storage.packs import pack_copy
from tracker.storage.saves import savefile
from tracker.storage.saves_folder import listing
from tracker.views import EXPORT_FORMATS, fight, json_data, rulebook
from tracker.views.exports import campaign, chapters, export
from tracker.views.for_players import players

TIMES = int(os.environ.get("TRACKER_FUZZ", "1"))
GENERAL = (
    *("damage #1 3", "heal #1 1", "temp #2 2", "condition #1 prone 1", "next", "next", "back"),
    *("undo", "undo", "redo", "repeat #1", "fumble #1", "remove #2", "next", "next", "next", "end"),
)


def attempt(session, line):
    with suppress(Refused):
        session.run_line(line)


def look_at(session):
    encounter, game = session.encounter, session.game
    json_data.dumps(json_data.of_encounter(encounter, game, session.log))
    players.view(encounter, game, session.log)
    for who in encounter.combatants:
        fight.row_summary(game, who)


def assert_reopens(session, path):
    written = b"".join(savefile.Writer().parts(session.encounter, session.log))
    encounter, log = savefile.loads(written.replace(b"log_checksum = ", b"log_checksum= "), path)
    assert encounter.by_id == session.encounter.by_id
    assert len(log) == len(session.log)


def some_keys(pack, action, random):
    for field in action.keys.values():
        lacking = field.default is None and field.kind in ("int", "number", "dice", "code")
        if random.random() < (0.8 if lacking else 0.15):
            usual = {"flag": ["yes"], "code": ["4D"], "dice": ["d8"], "text": []}
            for value in field.choices or usual.get(field.kind, ["1", "3", "8"]):
                yield f"{field.name}={quote(random.choice(field.choices or [value]))}"
                break
    for group in pack.groups(action.name):
        if random.random() < 0.3:
            yield f"{group.name}={quote(random.choice(group.names))} pin={group.name}"


def play(environment, name, script, random):
    session = Session.new(environment, "A fight", name)
    pack = session.game.pack
    list(rulebook.page(pack))
    for line in (*script, "add Ann side=party at=0,0", "add Bob x2 at=5,0", "start"):
        attempt(session, line)
    for action in [*pack.actions.values()] * 3:
        whom = "" if action.targets == "none" else random.choice(("#3", "#4", "Bob"))
        line = f"{name}.{action.name} #1 {whom} {' '.join(some_keys(pack, action, random))}"
        with suppress(Refused):
            session.rehearse(request_of(session, line), Pace.STEP_BY_STEP)
        attempt(session, line)
    for line in GENERAL:
        attempt(session, line)
    look_at(session)
    assert_reopens(session, environment.saves)


@pytest.mark.sweep
@pytest.mark.parametrize("base", [*games.names(), "a new game"])
def test_a_pack_that_loads_can_be_played(environment, base):
    manual, played = tomli.loads(blocks("house-packs.md", "toml")[0]), 0
    if base in games.names():
        raw = disk.read_toml(games.folder(base) / "pack.toml")
        script, top = script_of(base)["lines"], {"extends": base}
    else:
        raw, script, top = manual, ["add Wren grit=9 x4"], {}
    for seed in range(20 * TIMES):
        random = Random(seed)
        text = tomli_w.dumps(mutated(raw, random, [manual]) | top)
        write(environment.packs.folder / "house.toml", text)
        try:
            environment.packs.game("house", afresh=True)
        except Refused:
            continue
        try:
            play(environment, "house", script, random)
            if not seed % 8:
                copied = pack_copy.start(environment.packs, "house", None)
                environment.packs.read(copied)
                copied.unlink()
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
        played += 1
    assert played


def test_a_save_that_opens_can_be_played(environment):
    data, opened = (FORMAT_1 / "save.toml").read_bytes(), 0
    raw, path = tomli.loads(data.decode()), environment.saves / "fight.toml"
    erasures = [f"erase {entry_id}" for entry_id in range(80, 0, -16)]
    scripts = (GENERAL, ["undo"] * 30, ["next"] * 9, ["back"] * 9, erasures)
    for seed in range(60 * TIMES):
        random = Random(seed)
        if seed % 3:
            part = random.choice((["log"], [key for key in raw if key != "log"]))
            table = raw | mutated({key: raw[key] for key in part}, random)
            write(path, tomli_w.dumps(table))
        else:
            write(path, torn(data, random))
        assert len(listing.saves(environment.home, environment.saves)) == 1
        try:
            session = Session(environment, *savefile.load(path))
        except Refused:
            continue
        try:
            look_at(session)
            for form in EXPORT_FORMATS:
                export.export(session.encounter, session.log, form, bool(seed % 2))
            for line in random.choice(scripts):
                attempt(session, line)
            look_at(session)
            assert_reopens(session, path)
        except Exception as error:
            error.add_note(f"seed {seed}")
            raise
        opened += 1
    assert opened


@pytest.mark.parametrize("side", ["was", "now"])
@pytest.mark.parametrize("value", ["x", -1.5, [[]], {"name": []}, [{"name": [], "secret": True}]])
def test_any_value_in_a_logged_change_gives_a_result_or_a_refusal(environment, side, value):
    """Opening a save does not check these, so everything that reads them must."""
    lines = ("damage Ann 1", "add Orc x2 hp=9", "condition Ann prone", "damage Ann 2", "remove #2")
    for spoilt in range(1, len(lines)):
        session = Session.new(environment, "A fight", "generic")
        for line in ("add Ann side=party hp=9", "start", *lines):
            session.run_line(line)
        log, first = session.log, len(session.log) - len(lines)
        entry = log[first + spoilt]
        changes = tuple(change._replace(**{side: value}) for change in entry.changes)
        log[first + spoilt] = evolve(entry, changes=changes, request=None)  # As of release 1.0.
        look_at(session)
        fights = [chapters.Fight(session.encounter, session.game, log)]
        for for_players in (False, True):
            assert "Ann" in campaign.account("An evening", fights, "md", for_players)
        for line in (f"erase {log[first].id}", *["undo"] * 6, *["redo"] * 6):
            attempt(session, line)
        assert_reopens(session, environment.saves)


@pytest.mark.parametrize("name", ["library", "settings"])
def test_the_library_and_settings_are_read_or_refused(environment, tracker, name):
    data = (FORMAT_1 / f"{name}.toml").read_bytes()
    path = environment.home / ("library" if name == "library" else "") / f"{name}.toml"
    for seed in range(30 * TIMES):
        random = Random(seed)
        changed = tomli_w.dumps(mutated(tomli.loads(data.decode()), random))
        write(path, changed if seed % 3 else torn(data, random))
        assert tracker("check", path)[0] in (0, 2), seed
        settings.load(environment.home / settings.FILE)
        session = Session.new(environment, "A fight", "generic")
        for item in Library(environment.home, session.game.pack).search("")[:12]:
            attempt(session, f"add {quote(item.name)}")
        assert_reopens(session, path)


def test_an_older_save_is_not_opened_as_a_newer_one_for_its_number_alone(environment):
    data, path = (FORMAT_1 / "save.toml").read_bytes(), environment.saves / "fight.toml"
    write(path, data.replace(b"format = 1", b"format = 3", 1))
    with pytest.raises(Refused, match=r"log\[1\]: unknown key"):
        savefile.load(path)
