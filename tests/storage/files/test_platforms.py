"""What macOS, Windows and sync clients do differently, as far as Linux can stand in for them."""

import errno
import io
import os
import sys

import platformdirs
import pytest

from tests.storage.samples import write
from tests.support import Fight
from tracker.cli import output
from tracker.errors import Refused
from tracker.session.following import Follower
from tracker.storage import places, settings
from tracker.storage.files import disk

posix = pytest.mark.skipif(os.name != "posix", reason="a backslash separates folders here")


@posix
def test_a_dragged_path(environment, tmp_path):
    path = write(tmp_path / "Zoë's foes (2).csv", "Name,HP\nRat,3\n")
    dragged = "".join(f"\\{c}" if c in " '()" else c for c in str(path))
    assert Fight.new(environment, "generic", f"import {dragged} ").order == ["Rat"]


@posix
def test_on_macos_the_copies_are_flushed_to_the_drive_and_a_keys_save_is_not(
    environment, monkeypatch
):
    import fcntl

    fight, flushed = Fight.demo(environment).do("next"), []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda _, command: flushed.append(command))
    fight.do("next")
    assert flushed == []
    fight.session.close()
    assert flushed == [51]


def test_a_closed_pipe_on_windows(monkeypatch):
    class Closed(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys, "stdout", Closed())
    with pytest.raises(BrokenPipeError):
        output.say("anything")


def test_watch_tries_again_after_a_failed_read(environment, monkeypatch):
    def busy(path):
        raise Refused("permission denied")

    fight = Fight.demo(environment)
    watching = Follower(environment, fight.path)
    fight.do("damage Mara 3")
    with monkeypatch.context() as patch:
        patch.setattr(disk, "read_bytes", busy)
        assert not watching.read_again()
    assert watching.read_again() and watching.view.combatants[0].health == "21/24"


@pytest.mark.parametrize(
    ("system", "safe"), [("win32", "Documents"), ("darwin", "Library/Application Support")]
)
def test_a_new_user_gets_a_lasting_folder_and_an_old_one_keeps_theirs(
    tmp_path, monkeypatch, system, safe
):
    usual = tmp_path / "usual" / "combat-tracker"
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TRACKER_HOME")
    monkeypatch.delenv("TRACKER_SAVES")
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    monkeypatch.setattr(platformdirs, "user_documents_path", lambda: tmp_path / "Documents")
    for name in ("user_data_path", "user_config_path"):
        monkeypatch.setattr(platformdirs, name, lambda *_, **__: usual)
    monkeypatch.setattr(sys, "platform", system)
    folder = tmp_path / safe / "combat-tracker"
    assert (places.home(), places.saves_folder(None)) == (folder, folder / "saves")
    (usual / "saves").mkdir(parents=True)
    assert (places.home(), places.saves_folder(None)) == (usual, usual / "saves")


def test_a_read_only_file_leaves_no_temporary_one_behind(tmp_path):
    path = write(tmp_path / "a.toml", "old")
    path.chmod(0o444)
    with pytest.raises(Refused, match="read-only"):
        disk.write_text(path, "new")
    assert (os.listdir(tmp_path), path.read_text()) == (["a.toml"], "old")


def test_a_path_with_a_reserved_name(tracker, tmp_path):
    assert tracker("new", tmp_path / "aux.toml", "--no-open")[1].strip().endswith("aux-1.toml")
    assert tracker("do", tmp_path / "aux.toml", "add Ann")[0] == 0


def test_the_same_bytes_in_a_new_file_are_no_outside_edit(environment):
    fight = Fight.demo(environment).resume()
    for _ in range(2):
        write(fight.path.with_name("synced"), fight.path.read_bytes()).replace(fight.path)
        assert not fight.session.store.changed_outside
        fight.do("next")
    assert len(list(environment.saves.glob("*.toml"))) == 1
    write(fight.path, fight.path.read_bytes().replace(b"Mara joins", b"Mira joins"))
    assert fight.session.store.changed_outside


def test_toml_1_1_is_read(environment):
    path = write(environment.home / settings.FILE, 'keys = {\n  next = "z",\n}')
    assert settings.load(path).keys == {"next": ["z"]}
