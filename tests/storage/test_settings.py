import pytest

from tests.storage.samples import blocks, write
from tracker.commands.keys.keymap import Keymap
from tracker.errors import Refused
from tracker.storage import places, settings


@pytest.fixture
def path(environment):
    return environment.home / settings.FILE


def test_the_manuals_settings_are_sound(path):
    chosen = settings.load(write(path, blocks("library.md", "toml")[1]))
    keymap = Keymap(chosen.keys)
    assert chosen.mistakes + keymap.mistakes == []
    assert (keymap.command("f2"), keymap.command("d")) == ("next", None)


def test_a_mistake_spoils_only_its_own_line(path):
    text = 'them = "x"\nsaves = "C:\\new"\n[keys]\nnext = 5\nback = "B"'
    chosen = settings.load(write(path, text))
    assert (chosen.saves, chosen.keys, len(chosen.mistakes)) == ("", {"back": ["B"]}, 3)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (None, 'theme = "nord"\n'),
        ("theme = 1.5\n", 'theme = "nord"\n'),
        ("# Mine\ntheme = 'x' # dark\n", '# Mine\ntheme = "nord" # dark\n'),
        ('[keys]\ntheme = "Z"\n', 'theme = "nord"\n\n[keys]\ntheme = "Z"\n'),
    ],
)
def test_remembering_the_theme_changes_nothing_else(path, before, after):
    settings.remember(write(path, before) if before else path, "theme", "nord")
    assert path.read_text() == after


def test_broken_settings_are_not_rewritten(path):
    with pytest.raises(Refused, match="not valid TOML"):
        settings.remember(write(path, "[[["), "theme", "nord")
    assert path.read_text() == "[[["


def test_the_saves_folder(environment, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    environment.saves.mkdir()
    assert places.saves_folder("given", "set").name == "given"
    assert places.saves_folder(None, "set") == environment.saves
    monkeypatch.delenv("TRACKER_SAVES")
    assert places.saves_folder(None, "set") == environment.home / "set"
    assert str(places.saves_folder(None)) == "saves"
    environment.saves.rmdir()
    assert places.saves_folder(None).parent.name == "combat-tracker"
