import errno
import io
import json
import os
import shlex
import subprocess
import sys

import pytest

from tests.storage.samples import FORMAT_1, blocks, write
from tracker import __version__, games
from tracker.cli import subcommands


@pytest.fixture(autouse=True)
def save(tracker, environment, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tracker("new", "mill", "--no-open")
    tracker("do", "mill", "add Mara side=party hp=20 init=18", "add Goblin x2 init=9", "start")
    return environment.saves / "mill.toml"


def shown(tracker, name="mill"):
    return json.loads(tracker("show", name, "--json")[1])


def python(*argv, **how):
    return subprocess.run([sys.executable, *argv], capture_output=not how, text=True, **how)


def test_show(tracker):
    tracker("do", "mill", "damage g2 3", "condition g2 prone 2", "next")
    data = shown(tracker)
    assert (data["rules"], data["round"], data["turn"]) == ("generic", 1, "Goblin 1")
    wanted = {"name": "Goblin 2", "initiative": 9, "conditions": ["prone"], "hp": 4, "temp_hp": 0}
    assert wanted.items() <= data["combatants"][2].items()
    assert data["log"][-1]["text"] == "Goblin 1's turn."
    assert "▶  9   Goblin 1  7/7  AC 13" in tracker("show", "mill")[1]


def test_do_stops_at_the_first_bad_line_and_keeps_those_before(tracker):
    code, out, err = tracker("do", "mill", "damage Mara 3", "damge Mara 1", "damage Mara 5")
    assert (code, out) == (2, "Mara takes 3 damage (17/20).\n")
    assert err.startswith("tracker: line 2, 'damge Mara 1': ") and "mean 'damage'" in err
    assert shown(tracker)["combatants"][0]["hp"] == 17


def test_do_reads_standard_input_as_windows_pipes_it(tracker, monkeypatch):
    data = "# Setup\r\n\r\nadd Zoë\r\n".encode("utf-16")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert tracker("do", "mill", "-", "remove Zoë")[0] == 0
    assert shown(tracker)["log"][-1]["text"] == "Zoë leaves the fight."


def test_rolls_run_on_from_line_to_line_and_a_seed_repeats(tracker):
    _, out, err = tracker("do", "mill", "roll d6", "--rolls", "4,17,3", "roll d20")
    assert out == "Rolled d6: 4.\nRolled d20: 17.\n"
    assert err == "tracker: not needed: the rolls 3\n"
    first, second = (tracker("--seed", 5, "do", "mill", "roll 20d100") for _ in range(2))
    assert first == second


def test_do_prints_nothing_that_is_not_saved(tracker, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    code, out, err = tracker("do", "mill", "damage Mara 3")
    assert (code, out) == (2, "") and "not saved: no space left" in err


def test_do_follows_again_to_the_new_save(tracker):
    assert tracker("do", "mill", "damage Mara 3", "again ford", "damage Mara 1")[0] == 0
    assert [shown(tracker, name)["combatants"][0]["hp"] for name in ("mill", "ford")] == [17, 16]


def test_do_says_that_a_library_file_is_broken(tracker, environment):
    write(environment.home / "library" / "mine.toml", "[[creature]")
    code, _, err = tracker("do", "mill", "add Imp")
    assert code == 0 and "mine.toml: line 1" in err


def test_the_manuals_first_fight_plays_as_printed(tracker):
    *typed, printed = blocks("command-line.md", "console")[0].splitlines()
    results = [tracker(*shlex.split(line)[2:]) for line in typed]
    assert [code for code, _, _ in results] == [0, 0, 0]
    assert results[-1][1].strip() == printed


def test_the_manuals_lines_run(tracker):
    tracker("new", "manual", "--no-open")
    script = blocks("command-line.md", "text")[0].splitlines()
    code, out, err = tracker("do", "manual", *script, "--seed", 1)
    assert (code, err) == (0, "")
    assert "Mara attacks Goblin 3 (Javelin): 19 against 15. Hit." in out
    assert "21 against 20" in out and "Overridden: AC and hit." in out
    assert shown(tracker, "manual")["scene"] == {
        "cover": "half",
        "slippery deck": -2,
        "sneak": "d6",
    }


def test_resolve(tracker):
    words = ("resolve", "generic.attack", "ac=15", "--rolls", "14,5", "bonus=4", "damage=1d8")
    data = json.loads(tracker(*words, "--json")[1])
    assert (data["chance"], data["total"], data["hit"], data["damage"]) == (0.5, 18, True, 5)
    assert {"label": "AC", "value": 15, "stand_in": False}.items() <= data["stack"][0].items()
    assert "18 against 15. Hit." in tracker(*words)[1]


def test_import(tracker, tmp_path):
    path = write(tmp_path / "o's =foes.csv", "Name,HP,Init\nRat,3,30\n")
    assert "1 creature" in tracker("import", "mill", "--init-is-result", path)[1]
    assert shown(tracker)["combatants"][0]["initiative"] == 30
    assert "Generic library" in tracker("import", "--library", path)[1]
    assert "from the library" in tracker("do", "mill", "add Rat")[1]
    code, _, err = tracker("import", "mill", write(path, "Name,HP\nBat,3\nCat,lots\n"))
    assert code == 2 and "line 3 (Cat), HP: 'lots'" in err
    assert len(shown(tracker)["combatants"]) == 5


def test_export_copy_and_the_list(tracker):
    assert tracker("export", "mill")[1].startswith("# mill\n")
    assert tracker("export", "mill", "--format", "csv", "--players")[1][:16] == "round,time,text\n"
    assert tracker("copy", "mill", "Second try")[0] == 0
    assert shown(tracker, "Second try")["round"] == 0
    assert len(tracker()[1].splitlines()) == 2


def test_a_value_that_does_not_fit_is_kept_and_named(tracker, save):
    write(save, save.read_text("utf-8").replace("\nhp = 20", '\nhp = "lots"', 1))
    code, out, _ = tracker("check", "mill")
    assert code == 0 and "Mara's HP should be a whole number, not 'lots'" in out
    assert shown(tracker)["combatants"][0]["hp"] == "lots"


def test_a_damaged_save_is_named_and_restored(tracker, save):
    write(save, save.read_text("utf-8").replace("\nround = ", '\nround = "x" # ', 1))
    for command in ("show", "check", "export"):
        code, _, err = tracker(command, "mill")
        assert code == 2 and "round" in err and "tracker restore" in err
    assert tracker("restore", "mill")[0] == 0
    assert shown(tracker)["combatants"][0]["hp"] == 20


@pytest.mark.parametrize("game", games.names())
def test_rules_and_check_for_each_game(tracker, game):
    assert f"\n{game}." in tracker("rules", game)[1] and game in tracker("rules")[1]
    path = tracker("rules", "copy", game)[1].splitlines()[0]
    for file in (path, game, games.folder(game) / "creatures.toml"):
        assert "a sound" in tracker("check", file)[1]
    assert tracker("new", "house", "--rules", f"{game}-house", "--no-open")[0] == 0


@pytest.mark.parametrize(
    ("text", "said"),
    [
        *(((FORMAT_1 / f"{k}.toml").read_text("utf-8"), f"sound {k}") for k in ("save", "pack")),
        ((FORMAT_1 / "settings.toml").read_text("utf-8"), "sound settings"),
        ("[[creature]]\nname = 'X'\nformat = 'tall'", "sound library"),
        ("\n" * 5000 + "Name,HP\nRat,3", "sound roster"),
        ("[[creatures]]\nname = 'X'", "did you mean 'creature'"),
        ("[[creature]]\nname = 'X'\nac = 'high'", "creature['X']: ac: 'high' is not a number"),
        ("[[party]]\nname = 'X'\nmembers = ['Gobln']", "did you mean 'goblin'"),
        ("them = 'x'\n[keys]", "did you mean 'theme'"),
        ("[keys]\nnext = 'd'\ndamage = 'd'", "a clash: 'd' is both damage and next"),
    ],
    ids=range(10),
)
def test_check_tells_the_kind_of_file_from_its_content(tracker, tmp_path, text, said):
    code, out, err = tracker("check", write(tmp_path / "file.txt", text))
    assert code == (0 if "sound" in said else 2) and said in out + err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("mil", "did you mean 'mill'"),
        ("shw mill", "did you mean 'show'"),
        ("--sead 3", "unexpected --sead"),
        ("--seed x", "invalid int value"),
        ("mill", "needs a terminal"),
        ("watch mill", "needs a terminal"),
        ("watch nothing", "there is no save"),
        ("demo rhnd", "did you mean 'rhand'"),
        ("new mill --no-open", "exists already"),
        ("new x --rules nothing", "unknown pack"),
        ("new saves/mill.toml/x --no-open", "cannot write it"),
        (f"new {'x' * 300} --no-open", "at most 200 characters"),
        ("do mill", "required: LINE"),
        ("do mill quit", "only on the screen"),
        ("do mill rules", "needs the name of a pack"),
        ("show .", "a folder"),
        ("show mill --jsn", "unexpected --jsn"),
        (f"show {'x' * 5000}/y", "there is no save"),
        ("resolve attack", "PACK.ACTION"),
        ("resolve generic.atack", "did you mean 'attack'"),
        ("resolve generic.attack ac", "expected KEY=VALUE"),
        ("resolve generic.attack ac=high", "'high' is not a number"),
        ("resolve generic.attack ac=9 --rolls 21", "21"),
        ("resolve generic.check dice=1001d6", "1,000"),
        ("import x.csv", "either SAVE or --library"),
        ("import mill x.csv", "x.csv: "),
        ("import mill x.csv --rules d6", "goes with --library"),
        ("export mill --format pdf", "invalid choice"),
        ("copy mill mill", "exists already"),
        ("restore mill", "not damaged"),
        ("rules copy", "expected: tracker rules"),
        ("rules copy d6 rhand", "a pack rhand already"),
        ("check nothing.csv", "nothing.csv: "),
        (f"check {'x' * 5000}", "xxx"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_input_exits_2_with_one_message(tracker, save, line, message):
    before = save.read_bytes()
    code, out, err = tracker(*line.split())
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert err.startswith("tracker: ") and message in err
    assert save.read_bytes() == before


def test_nothing_printed_can_steer_the_terminal(tracker, save):
    write(save, save.read_text("utf-8").replace("Mara", r"M\u001b[2J\u009b\u0007"))
    for argv in ("show mill", "show mill --json", "export mill", "", "do mill undo", "\x1b[2J"):
        assert not set("".join(tracker(*argv.split())[1:])) & set("\x1b\x9b\x07")


def test_an_unexpected_error_says_where_its_report_is(tracker, environment, monkeypatch):
    monkeypatch.setitem(subcommands.SUBCOMMANDS, "show", lambda environment, args: 1 / 0)
    code, _, err = tracker("show", "mill")
    (report,) = (environment.home / "reports").iterdir()
    assert code == 1 and str(report) in err and "Traceback" not in err
    assert "ZeroDivisionError" in report.read_text()


@pytest.mark.parametrize(("word", "text"), [("--version", __version__), ("help", "tracker demo")])
def test_help_and_version(word, text):
    done = python("-m", "tracker", word)
    assert done.returncode == 0 and text in " ".join(done.stdout.split())


def test_only_the_screens_import_textual():
    code = (
        "import sys; from tracker.cli import main\n"
        "for line in 'do mill next', 'show mill', 'export mill', 'rules', 'check mill', '':\n"
        "    assert main(line.split()) == 0\n"
        "assert not {'textual', 'yaml', 'openpyxl'} & set(sys.modules)"
    )
    assert python("-c", code).stderr == ""


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_output_to_a_full_disk_is_an_error():
    with open("/dev/full", "w") as full:
        done = python("-m", "tracker", "export", "mill", stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 2
    assert done.stderr == "tracker: cannot write the output: no space left on device\n"
