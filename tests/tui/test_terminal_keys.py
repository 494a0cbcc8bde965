"""What real terminals send, written to the app in a pty with real gaps between the bytes."""

import sys
import time

import pytest

from tests.support import Fight

pytest.importorskip("pty")
pytest.importorskip("fcntl")
from bench.terminal import Terminal

GAP = 0.05
ESC = "\x1b"


def paste(text):
    return f"{ESC}[200~{text}{ESC}[201~"


def played(environment, *writes, env=None, quit="q"):
    """Each write is text, bytes, or seconds to wait in place of the usual gap. Returns the texts
    of the entries that they made or undid."""
    fight = Fight.demo(environment).do("next")
    before = len(fight.session.log)
    fight.session.close()
    with Terminal([sys.executable, "-m", "tracker", str(fight.path)], env or {}) as terminal:
        terminal.until("Initiative")
        gap = GAP
        for each in (*writes, quit):
            if isinstance(each, float):
                gap = each
                continue
            deadline = time.monotonic() + gap
            while (left := deadline - time.monotonic()) > 0:
                terminal.read(left)
            terminal.send(each)
            gap = GAP
        assert terminal.wait(10) == 0
        assert b"Traceback" not in terminal.output
    log = list(fight.resume().session.log)
    assert not any(entry.undone for entry in log)
    return [entry.text for entry in log[before:]]


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("left", "right", "delete"),
    [
        (f"{ESC}b", f"{ESC}f", f"{ESC}\x7f"),
        (f"{ESC}[1;3D", f"{ESC}[1;3C", f"{ESC}[127;3u"),
        (f"{ESC}[98;3u", f"{ESC}[102;3u", f"{ESC}[127;5u"),
    ],
    ids=["mac", "arrows", "kitty"],
)
def test_words_are_moved_over_and_deleted_in_a_note(environment, left, right, delete):
    writes = ("Nthe bridge burns now", delete, left, left, "old ", right, "still ", "\r")
    assert played(environment, *writes) == ["the old bridge still burns"]


def test_an_alt_key_never_runs_a_plain_keys_command(environment):
    alt = (f"{ESC}x", f"{ESC}b", f"{ESC}n", f"{ESC}[120;3u", f"{ESC}[117;3u", f"{ESC}E")
    assert played(environment, *alt, "Nkept", *alt[2:], f"{ESC}\r", "\r") == ["kept"]


@pytest.mark.exhaustive
def test_enter_soon_after_escape_does_not_submit(environment):
    writes = [each for gap in (0.03, 0.06, 0.09, 0.15, 0.4) for each in ("d7", ESC, gap, "\r")]
    assert played(environment, *writes) == []


def test_escape_and_a_key_with_the_kitty_protocol_off(environment):
    writes = ("d7", f"{ESC}n", "d7", ESC, "n")
    assert played(environment, *writes, env={"TEXTUAL_DISABLE_KITTY_KEY": "1"}) == [
        *("Goblin 2's turn.", "Goblin 3's turn.")
    ]


def test_a_sequence_that_arrives_in_pieces_is_one_key(environment):
    left = f"{ESC}[1;3D"
    pieces = [each for cut in (1, 2, 4) for each in (left[:cut], 0.15, left[cut:])]
    assert played(environment, "Nb c d", *pieces, "a ", "\r") == ["a b c d"]


@pytest.mark.exhaustive
def test_sequences_that_are_slow_or_unknown_never_run_as_keys(environment):
    writes = (ESC, 0.5, "[117;3u", f"{ESC}[?62;22n", f"{ESC}[{'9;' * 40}x", f"{ESC}[12", 1.3, "n")
    assert played(environment, *writes) == ["Goblin 2's turn."]


def test_a_long_text_from_an_input_method(environment):
    text = "橋が燃えている、ゴブリンが逃げる"
    sequence = f"{ESC}[0;;{':'.join(str(ord(c)) for c in text)}u"
    assert played(environment, "N", sequence, "\r") == [text]


def test_bytes_that_are_not_utf_8_and_old_mouse_reports(environment):
    clicks = (b"\x1b[M \xa0n", b"\x1b[M#\xc3\xa9", b"\x1b[M xu")
    assert played(environment, *clicks, b"Ncaf\xe9", "\r") == ["caf\ufffd"]


def test_shift_a_no_break_space_and_ctrl_c_on_a_russian_layout(environment):
    writes = ("Nab", f"{ESC}[127;2u", "\u00a0c", f"{ESC}[13;2u")
    assert played(environment, *writes, quit=f"{ESC}[1089;5u") == ["a c"]


def test_each_pasted_line_is_a_command_and_a_bad_one_waits(environment):
    lines = paste("damage Mara 1\r\n\r\n# Then:\rdamage Mara 2\ndamge Mara 3\ndamage Mara 4\n")
    assert played(environment, ":", lines, "\r", "\x01", f"{ESC}d", "damage ", "\r") == [
        f"Mara takes {points} damage ({left}/24)."
        for points, left in ((1, 23), (2, 21), (3, 18), (4, 14))
    ]


def test_a_paste_past_the_limit_is_refused_whole(environment):
    assert played(environment, "Nkept", paste("x" * 20_000), "\r") == ["kept"]
