import errno
import os
import shutil
import subprocess
import sys

import pytest
import tomli

from tests.storage.samples import blocks, write
from tests.support import Fight
from tracker import limits
from tracker.errors import Refused
from tracker.model.encounter import Combatant, Encounter
from tracker.session.session import Session
from tracker.storage.files import disk
from tracker.storage.saves import copies, savefile, store
from tracker.storage.saves.saved_log import SavedLog
from tracker.storage.saves_folder import listing


@pytest.fixture
def fight(environment):
    fight = Fight.new(environment, "generic", "add Mara side=party hp=20 init=9", "start")
    yield fight
    fight.session.close()


def hp_on_disk(path):
    return store.read(path)[0].combatants[0].sheet["hp"]


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    return write(path, text.replace(old, new, 1)).read_bytes()


def failing(monkeypatch, name, code, times=10**6):
    real, left = getattr(os, name), iter(range(times))

    def fail(*args):
        if next(left, None) is not None:
            raise OSError(code, os.strerror(code))
        return real(*args)

    monkeypatch.setattr(os, name, fail)
    monkeypatch.setattr(disk.time, "sleep", lambda seconds: None)


def test_each_result_is_on_disk(fight):
    fight.do("damage Mara 3", "damage Mara 4", "undo")
    encounter, log = store.read(fight.path)
    assert (encounter, list(log)) == (fight.encounter, list(fight.session.log))
    assert hp_on_disk(fight.path) == 17


def test_text_cannot_pass_for_the_format(fight):
    notes = '\n[[log]]\n\n[end]\nlog_checksum = "00000000"\n'
    write(
        fight.environment.home / "library" / "a.toml",
        f"[[creature]]\nname='Imp'\nnotes='''.{notes}'''",
    )
    assert fight.resume().do("add Imp", "note [end]").resume()["Imp"].notes == f".{notes}".strip()


def test_the_manuals_save_opens(environment):
    session = Session.open(
        environment, write(environment.saves / "a.toml", blocks("saves.md", "toml")[0])
    )
    assert session.encounter.acting.sheet["hp"] == 17
    session.undo()
    assert session.encounter.acting.sheet["hp"] == 24


def test_state_and_log_can_be_mended_by_hand(fight):
    fight.session.close()
    edit(fight.path, "\nhp = 20", "\nhp = 11 # ouch")
    edit(fight.path, 'text = "Mara joins', 'text = "Mara strolls into')
    assert fight.resume()["Mara"].sheet["hp"] == 11
    assert fight.session.log[0].text == "Mara strolls into the fight."


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("round = 1", "round = = 1", "line 5: not valid TOML"),
        ("round = 1", "round =\u00a01", "line 5: not valid TOML: a no-break space"),
        ("round = 1", "rund = 1", "unknown key 'rund': did you mean 'round'"),
        ("round = 1", "round = 1.5", "round: expected a whole number, not 1.5"),
        ("round = 1", "round = 0x" + "f" * 5000, "a number is at most"),
        ("turn = 1", "turn = 7", "turn: no combatant has the id 7"),
        ("id = 1\n", 'id = 1\nhidden = "false"\n', r"\['Mara'\].hidden: expected true or false"),
        ("[end]", "[[combatants]]\nid = 1000000000\nname = 'X'\n[end]", "an id is below"),
        ("\nhp = 20", "\nx = " + "[" * 9 + "]" * 9, "a field is nested more than 8 deep"),
        ('kind = "add"', "kind = 5", r"log\[1\].kind: expected text"),
        ("[end]", "", "the file is cut short"),
        ("format = 3", "", "is this a save"),
    ],
    ids=range(12),
)
def test_damage_is_named_and_left_alone_and_can_be_restored(fight, old, new, message):
    fight.session.close()
    damaged = edit(fight.path, old, new)
    with pytest.raises(store.Restorable, match=f"{message}.*tracker restore"):
        fight.resume()
    assert fight.path.read_bytes() == damaged
    assert store.Store(fight.path).restore().read_bytes() == damaged
    assert fight.resume().turn == (1, "Mara")


def test_opening_offers_a_copy_for_a_wrong_field(fight):
    fight.session.close()
    edit(fight.path, "\nround = 1", '\nround = "one"')
    with pytest.raises(Refused, match=r"round: expected a whole number") as caught:
        fight.resume()
    assert isinstance(caught.value, store.Restorable)


def test_neither_a_sound_save_nor_a_newer_one_is_restored_over(fight):
    fight.session.close()
    with pytest.raises(Refused, match="is not damaged"):
        store.Store(fight.path).restore()
    newer = edit(fight.path, "format = 3", "format = 4\nweather = 3")
    for attempt in (fight.resume, store.Store(fight.path).restore):
        with pytest.raises(Refused, match="format 4, from a newer tracker"):
            attempt()
    assert fight.path.read_bytes() == newer


def test_five_earlier_copies_are_kept_and_a_bad_one_is_passed_over(fight):
    for _ in range(7):
        fight.do("damage Mara 1").resume()
    kept = [copies.beside(fight.path, number) for number in range(1, 7)]
    assert [hp_on_disk(path) for path in kept if path.exists()] == [13, 14, 15, 16, 17]
    fight.session.close()
    for path in (fight.path, kept[0]):
        write(path, b"\0" * 100)
    store.Store(fight.path).restore()
    assert hp_on_disk(fight.path) == 14


def test_a_second_tracker_is_told_who_has_it(fight, environment):
    with pytest.raises(Refused, match=f"is open in another tracker .*process {os.getpid()}"):
        Session.open(environment, fight.path)


def test_a_killed_tracker_leaves_no_lock(fight, environment):
    fight.session.close()
    code = (
        "import sys, pathlib; from tracker.storage.saves.store import Store;"
        "held = Store(pathlib.Path(sys.argv[1])); held.open(); print(flush=True); input()"
    )
    command, pipe = [sys.executable, "-c", code, fight.path], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe) as other:
        other.stdout.readline()
        with pytest.raises(Refused, match="is open in"):
            fight.resume()
        other.kill()
    assert fight.resume().turn == (1, "Mara")


def test_going_on_sets_an_outside_change_aside(fight):
    theirs = edit(fight.path, "\nhp = 20", "\nhp = 5")
    assert fight.session.store.changed_outside
    fight.do("damage Mara 1")
    assert hp_on_disk(fight.path) == 19
    assert fight.path.with_name("fight.outside.toml").read_bytes() == theirs
    assert "fight.outside.toml" in fight.session.store.notice


def test_reload_takes_up_an_outside_change_unless_it_is_damaged(fight):
    edit(fight.path, "\nhp = 20", "\nhp = = 5")
    with pytest.raises(Refused, match="not valid TOML"):
        fight.do("reload")
    edit(fight.path, "= = 5", "= 5")
    assert fight.do("reload")["Mara"].sheet["hp"] == 5
    assert hp_on_disk(fight.path.with_name("fight.before-reload.toml")) == 20


def test_a_rename_that_fails_for_a_moment_is_tried_again(fight, monkeypatch):
    failing(monkeypatch, "replace", errno.EACCES, times=3)
    fight.do("damage Mara 1")
    assert (fight.session.store.problem, hp_on_disk(fight.path)) == ("", 19)


@pytest.mark.parametrize(
    ("call", "code"), [("fsync", errno.ENOSPC), ("replace", errno.EROFS), ("replace", errno.EACCES)]
)
def test_the_fight_goes_on_unsaved_until_a_retry_works(fight, monkeypatch, call, code):
    held = fight.session.store
    with monkeypatch.context() as patch:
        failing(patch, call, code)
        fight.do("damage Mara 1", "damage Mara 1")
        assert held.problem == os.strerror(code).lower()
        with pytest.raises(Refused, match="not saved"):
            fight.do("again")
    assert hp_on_disk(fight.path) == 20
    assert sorted(os.listdir(fight.path.parent)) == [".tracker", "fight.toml"]
    held.tend(fight.encounter, fight.session.log)
    assert (held.problem, hp_on_disk(fight.path)) == ("", 18)


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps a folder with an open file")
def test_a_vanished_folder_is_waited_for_or_left(fight, tmp_path):
    held = fight.session.store
    shutil.rmtree(fight.path.parent)
    assert fight.do("damage Mara 1").session.store.problem == "its folder is gone"
    fight.path.parent.mkdir()
    held.tend(fight.encounter, fight.session.log)
    assert (held.problem, hp_on_disk(fight.path)) == ("", 19)
    shutil.rmtree(fight.path.parent)
    fight.do("damage Mara 1", f'saveas "{tmp_path / "stick" / "spare.toml"}"', "damage Mara 1")
    assert hp_on_disk(tmp_path / "stick" / "spare.toml") == 17
    assert [
        save.path for save in listing.saves(fight.environment.home, fight.environment.saves)
    ] == [fight.path]


def test_a_deleted_save_is_written_again(fight):
    fight.path.unlink()
    fight.session.store.tend(fight.encounter, fight.session.log)
    assert hp_on_disk(fight.path) == 20


@pytest.mark.parametrize("limit", ["FILE_BYTES", "TOML_TABLES"])
def test_a_file_that_would_be_refused_is_not_written(fight, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, fight.path.stat().st_size + 100)
    fight.do(f"set Mara notes={'[' * 5000}")
    assert "holds at most" in fight.session.store.problem
    assert store.read(fight.path)[0].combatants[0].notes == ""


def test_saveas_never_overwrites(fight):
    other = write(fight.environment.saves / "other.toml", "mine")
    with pytest.raises(Refused, match="exists already"):
        fight.do("saveas other")
    assert other.read_text() == "mine"


def test_copy_goes_back_to_before_the_first_round(fight):
    fight.do("damage Mara 5", "next", "add Wolf", "end", "copy rerun")
    assert (fight.path.name, fight.order, fight.encounter.round) == ("rerun.toml", ["Mara"], 0)
    assert (fight["Mara"].sheet["hp"], len(fight.session.log)) == (20, 0)


def test_the_list_is_latest_first_and_shows_what_it_cannot_read(fight, environment):
    fight.do(*(f"add {'龍' * 199}{n} side=party" for n in "abcdefghijkl"))
    os.utime(write(environment.saves / "torn.toml", b"\xff\0\0"), (0, 0))
    (environment.saves / "folder.toml").mkdir()
    found = listing.saves(environment.home, environment.saves)
    assert [save[2:5] for save in found] == [("A fight", "generic", 1), ("torn", "", 0)]


@pytest.mark.parametrize("text", ["plain", "a,\n", "[\n    1,\n]", ' "x", ', "\u2028\x85,"])
def test_lists_of_values_take_one_line_and_read_back_the_same(text):
    data = {"flat": [1, text, True], "nested": [[text, "b"], []], "tables": [{"a": [text]}]}
    encounter = Encounter("A fight", "generic").put(Combatant(1, "Imp", sheet=data))
    written = b"".join(savefile.Writer().parts(encounter, SavedLog())).decode()
    assert tomli.loads(written)["combatants"][0]["sheet"] == data and "flat = [1, " in written
