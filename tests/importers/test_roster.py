"""Bad rows among good ones, folders, and the tracker's own saves."""

import pytest

from tests.support import Fight
from tracker.errors import Refused

ROWS = "Name,HP,AC\nImp,7,12\nOgre,lots,high\nWolf,11,13\n"


def test_nothing_comes_in_by_default_and_the_way_out_is_named(refusal):
    message = refusal(ROWS)
    assert "line 3 (Ogre), HP: 'lots'" in message
    assert message.endswith(
        "--skip-bad takes the 2 sound creatures, and lists the 1 that it leaves."
    )


def test_skipping_takes_the_rest_and_lists_what_it_left(read):
    roster = read(ROWS + "Rat,none at all,1\n" * 30, skip_bad=True)
    assert [creature["name"] for creature in roster.creatures] == ["Imp", "Wolf"]
    assert len(roster.left_out) == 31
    assert "line 3 (Ogre), HP: 'lots'" in roster.left_out[0]


@pytest.mark.parametrize("text", ["Name,HP\nOgre,lots\n", '[{"name": "Imp", "hp": 1}, {'])
def test_skipping_does_not_hide_that_nothing_could_be_read(refusal, text):
    assert "--skip-bad" not in refusal(text, skip_bad=True)


@pytest.fixture
def folder(tmp_path):
    files = {
        "a ford.md": "```encounter\ncreatures:\n  - 2: Wolf\n```",
        "beasts/wolf.json": '{"name": "Wolf", "hp": 11}',
        "beasts/rows.csv": "Name,HP\nImp,7\nOgre,lots\n",
        "story.txt": "It was a dark night.",
        ".trash/old.csv": "Name,HP\nGhost,1\n",
    }
    for name, text in files.items():
        (path := tmp_path / "vault" / name).parent.mkdir(exist_ok=True)
        path.write_text(text)
    return tmp_path / "vault"


def test_a_folder_brings_every_file(environment, folder):
    fight = Fight.new(environment)
    with pytest.raises(Refused, match=r"rows.csv: line 3 \(Ogre\)"):
        fight.do(f'import "{folder.as_posix()}"')
    assert not fight.order
    fight.do(f'import "{folder.as_posix()}" --skip-bad')
    assert sorted(who.sheet["hp"] for who in fight.encounter.combatants) == [7, 11, 11, 11]
    assert "Left out for a fault: 1." in fight.said
    assert "files passed over, with no creatures to read: story.txt" in fight.said


def test_a_folder_with_no_creatures_says_so(environment, tmp_path):
    (tmp_path / "empty").mkdir()
    with pytest.raises(Refused, match="no file in it holds creatures"):
        Fight.new(environment).do(f'import "{(tmp_path / "empty").as_posix()}"')


def test_a_saves_combatants_come_as_they_stand(environment):
    old = Fight.new(environment, "5e", "add Ana side=party hp=30", "add Troll hidden=yes")
    old.do("counter Ana arrows 20", "spend Ana arrows 3", "damage Ana 11", "start")
    old.do("condition Ana exhaustion", "condition Ana prone 2", "damage Troll 4")
    new = Fight.new(environment, "5e", f'import "{old.path.as_posix()}"')
    for name in ("Ana", "Troll"):
        was, now = old[name], new[name]
        assert (now.sheet, now.side, now.hidden) == (was.sheet, was.side, was.hidden)
        assert now.counters == was.counters
    assert new.conditions("Ana") == ["exhaustion"]
    assert "conditions that end with that fight: prone (Ana)" in new.said
    assert new.resume().do("undo").order == []


@pytest.mark.parametrize("rules", ["d6", "rhand", "5e", "irongaard"])
def test_a_save_of_any_game_comes_into_any_other(environment, rules):
    old = Fight.demo(environment, rules)
    for other in ("generic", "d6", "5e", "utaemia"):
        new = Fight.new(environment, other, f'import "{old.path.as_posix()}"')
        assert sorted(new.order) == sorted(who.name for who in old.encounter.creatures)


def test_a_guessed_encoding_is_named(read):
    roster = read("Name,HP\n„der Groß“,7\nKönig,9\n".encode("cp1252"))
    assert roster.creatures[0]["name"] == "„der Groß“"
    assert "the encoding was taken as Windows-1252: brought" in roster.notes
