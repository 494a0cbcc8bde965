import gc
import os
import tempfile
from collections import defaultdict
from copy import copy
from pathlib import Path
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, settings

# These would change what a snapshot shows. Textual reads them as it is imported.
for name in ("NO_COLOR", "TEXTUAL_THEME", "FORCE_COLOR"):
    os.environ.pop(name, None)

# With this set, each process that a test starts would spend a second compiling the tracker.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

pytest_plugins = ["tests.playing"]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The long run of random play, with TRACKER_FUZZ, leaves out no case of a sweep."""
    cases = defaultdict(list)
    for item in () if "TRACKER_FUZZ" in os.environ else items:
        if item.get_closest_marker("sweep"):
            cases[item.function].append(item)
    for of_one_test in cases.values():
        for place, item in enumerate(of_one_test):
            if place % 4:
                item.add_marker(pytest.mark.exhaustive)


def pytest_collection_finish():
    """Spare the garbage collector from going over every module and test, again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True, scope="session")
def _bundled_packs_are_read_once():
    """They never change, and nearly every test needs one. House packs are read as usual."""
    from tracker.storage.packs.pack_files import PackFiles

    read, known = PackFiles.read, {}

    def read_once(packs, path, instead=None):
        if path not in packs._shipped:
            return read(packs, path, instead)
        if path not in known:
            known[path] = read(packs, path)
        return copy(known[path])  # A pack that is read afresh gives another Game.

    with patch.object(PackFiles, "read", read_once):
        yield


@pytest.fixture(autouse=True, scope="session")
def _the_srd_is_listed_once():
    """Each test has a home of its own, in which the tracker would fill its cache afresh."""
    from tracker.storage.library.index import Library

    cached, known = Library._made_by_the_game, {}

    def listed_once(library):
        if id(library.pack) not in known:
            known[id(library.pack)] = library.pack, cached.func(library)
        return known[id(library.pack)][1]

    with patch.object(Library, "_made_by_the_game", property(listed_once)):
        yield


@pytest.fixture
def tmp_path(tmp_path_factory):
    """As pytest's own, which lists the folders of all earlier tests to name each new one."""
    return Path(tempfile.mkdtemp(dir=tmp_path_factory.getbasetemp()))


@pytest.fixture(autouse=True)
def _own_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("TRACKER_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TRACKER_SAVES", str(tmp_path / "saves"))


@pytest.fixture(autouse=True)
def _only_loopback(monkeypatch):
    """So that no test, not even one of random keys, shares a fight with the network."""
    monkeypatch.setattr("tracker.web.address.own_addresses", lambda: ["127.0.0.1"])


@pytest.fixture(autouse=True)
def _odds_wait(request, monkeypatch):
    """Few tests read an entry's odds. Those take `odds_at_once`, or a fight that is `counted`."""
    if "odds_at_once" not in request.fixturenames:
        monkeypatch.setattr("tracker.session.open_encounter.OpenEncounter.defers_odds", True)


@pytest.fixture
def odds_at_once():
    """As on the command line."""


@pytest.fixture
def no_odds(monkeypatch):
    """For long random play. A correction would count them for each entry that it replays."""
    monkeypatch.setattr("tracker.engine.odds.query.before_the_dice", lambda _: None)


@pytest.fixture(autouse=True)
def _no_waiting_for_the_disk(monkeypatch):
    """No test cuts the power."""
    monkeypatch.setattr(os, "fsync", lambda _: None)


@pytest.fixture
def faces(monkeypatch):
    """The players say what their dice show, and not their totals."""
    from tracker.storage import settings

    load = settings.load
    monkeypatch.setattr(
        settings, "load", lambda path: load(path)._replace(players_call_totals=False)
    )


@pytest.fixture
def environment(tmp_path):
    from tracker.commands.scope import Environment

    return Environment(
        tmp_path / "home", tmp_path / "saves", Random(1), lambda: "2026-01-01T20:00:00"
    )


@pytest.fixture
def tracker(capsys):
    """Runs the command line: `code, out, err = tracker("show", "fight")`."""
    from tracker.cli import main

    def run(*argv):
        return main([str(word) for word in argv]), *capsys.readouterr()

    return run
