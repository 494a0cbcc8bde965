from pathlib import Path

from tracker.commands.default_keys import DEFAULT_KEYS
from tracker.commands.keys.keymap import Keymap
from tracker.commands.keys.manual import keys_page
from tracker.commands.registry import listed_commands


def test_the_default_keys_do_not_clash():
    assert Keymap().mistakes == []


def test_a_chosen_key_replaces_the_default():
    keymap = Keymap({"next": ["f2", " "], "mark": ["z"]})
    assert [keymap.command(key) for key in ("f2", "space", "z", "n")] == [
        "next",
        "next",
        "mark",
        None,
    ]
    assert keymap.mistakes == []


def test_mistakes_are_reported_and_leave_the_rest_working():
    keymap = Keymap({"next": ["d"], "nxet": ["z"], "undo": ["no such key"], "log": ["d"]})
    assert len(keymap.mistakes) == 3
    assert "did you mean 'next'" in keymap.mistakes[0]
    assert "'d' is both log and next" in keymap.mistakes[2]
    assert (keymap.command("d"), keymap.command("u"), keymap.key("damage")) == (
        "next",
        "undo",
        ":damage",
    )


def test_the_manuals_page_is_the_table_of_commands():
    page = Path(__file__).parents[2] / "docs" / "keys.md"
    assert page.read_text("utf-8") == keys_page()


def test_each_default_key_is_that_of_one_command():
    keys = " ".join(DEFAULT_KEYS.values()).split()
    assert DEFAULT_KEYS.keys() <= listed_commands().keys() and len(set(keys)) == len(keys)
