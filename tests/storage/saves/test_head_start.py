"""A long save is begun between keys, and always ends up as if it had been written whole."""

import errno
import os
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from tests.support import Fight
from tracker.errors import Refused
from tracker.storage.files import disk
from tracker.storage.saves import copies, head_start, savefile


class LongFight:
    """Saved as the screen saves, with a pause after each line for the head start."""

    def __init__(self, environment, thread, monkeypatch):
        monkeypatch.setattr(savefile, "_LONG_LOG", 1000)
        monkeypatch.setattr(head_start, "_PAUSE", 0)
        fight = Fight.new(environment, "generic", "add Mara side=party hp=9000 init=9", "start")
        self.session, self.path = fight.do(*["damage Mara 1"] * 80).session, fight.path
        self.ahead = copies.beside(self.path, "ahead.tmp")
        self.session.saving_thread = thread
        self.whole_writes, write_whole = 0, disk.write_whole

        def counted(path, *arguments, **settings):
            self.whole_writes += path == self.path
            write_whole(path, *arguments, **settings)

        self.do("note The first save is whole.")
        monkeypatch.setattr(disk, "write_whole", counted)

    def do(self, line):
        self.session.run_line(line)
        self.session.finish_saving()
        self.session.store._head_start._copier.join()

    @property
    def is_on_disk(self):
        whole = savefile.Writer().parts(self.session.encounter, self.session.log)
        return self.path.read_bytes() == b"".join(whole) and not self.session.store.problem


@pytest.fixture
def fight(environment, monkeypatch):
    with ThreadPoolExecutor(1) as thread:
        fight = LongFight(environment, thread, monkeypatch)
        yield fight
        fight.session.close()


def test_an_action_writes_only_what_is_new(fight):
    for line in ("damage Mara 2", "next", "undo", "redo", "add Orc hp=5"):
        fight.do(line)
        assert fight.is_on_disk
    assert fight.whole_writes == 0
    assert savefile.load(fight.path)[0] == fight.session.encounter
    assert not fight.session.store.changed_outside


@pytest.mark.parametrize("line", ["amend 4 damage Mara 2", "add Orc x200 hp=5"])
def test_it_is_written_whole_when_old_entries_change_or_move(fight, line):
    fight.do(line)
    assert fight.is_on_disk
    assert fight.whole_writes == 1


@pytest.mark.parametrize("harm", [os.unlink, lambda path: path.write_bytes(b"other bytes")])
def test_a_begun_file_that_was_tampered_with_is_not_used(fight, harm):
    harm(fight.ahead)
    fight.do("damage Mara 2")
    assert fight.is_on_disk


def test_entries_copied_from_a_save_that_was_edited_meanwhile_are_not_used(fight):
    ours = fight.path.read_bytes()
    fight.path.write_bytes(ours.replace(b"takes 1 damage", b"takes 7 damage", 1))
    start = fight.session.store._head_start
    start.begin(ours.index(b"\n[[log]]\n"), fight.session.log.settled_length)
    start._copier.join()
    fight.do("damage Mara 2")
    assert fight.is_on_disk


def test_a_full_disk_leaves_the_last_save_and_frees_the_begun_file(fight, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = fight.path.read_bytes()
    with monkeypatch.context() as patched:
        patched.setattr(os, "fsync", full)
        fight.session.run_line("damage Mara 2")
        fight.session.finish_saving()
    assert fight.session.store.problem == "no space left on device"
    assert fight.path.read_bytes() == before
    assert not fight.ahead.exists()
    fight.do("damage Mara 2")
    assert fight.is_on_disk


def test_closing_removes_the_begun_file_but_a_refused_tracker_does_not(fight, environment):
    with pytest.raises(Refused, match="is open in"):
        type(fight.session).open(environment, fight.path)
    assert fight.ahead.exists()
    fight.session.close()
    assert not fight.ahead.exists()


def test_random_play_with_and_without_pauses_is_always_on_disk(fight):
    random = Random(3)
    lines = ("damage Mara 1", "next", "add Orc x9 hp=5", "condition Mara prone 2", "erase 9")
    for _ in range(150):
        line = random.choice([*lines, "undo", "undo", "redo"])
        try:
            random.choice([fight.do, fight.session.run_line])(line)
        except Refused:
            continue
        fight.session.finish_saving()
        assert fight.is_on_disk
