"""The save is written on another thread, and yet nothing shows before it is on disk."""

import errno
import time

from textual.app import App

from tests.support import Fight, on_screen
from tracker.storage.files import disk
from tracker.storage.saves import savefile


async def test_no_frame_is_sent_before_a_slow_disk_has_the_entry(environment, monkeypatch):
    fight, frames, write_whole = Fight.demo(environment), [], disk.write_whole

    def slowly(*arguments, **settings):
        time.sleep(0.05)
        write_whole(*arguments, **settings)

    def display(*_):
        frames.append((len(fight.session.log), len(savefile.load(fight.path)[1])))

    async with on_screen(fight) as screen:
        monkeypatch.setattr(disk, "write_whole", slowly)
        monkeypatch.setattr(App, "_display", display)
        before = len(fight.session.log)
        for keys in ("n", "nn", "d1<enter>"):
            await screen.type(keys)
    assert frames[-1] == (before + 4, before + 4)
    assert all(made == on_disk for made, on_disk in frames)


async def test_a_failure_on_that_thread_raises_the_alarm_until_a_save_works(
    environment, monkeypatch
):
    fight = Fight.demo(environment)

    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    async with on_screen(fight) as screen:
        with monkeypatch.context() as patched:
            patched.setattr(disk, "write_whole", full)
            await screen.type("n")
            assert "NOT SAVED: no space left on device" in screen.text
        await screen.type("n")
        assert "NOT SAVED" not in screen.text
    assert savefile.load(fight.path)[0] == fight.encounter
