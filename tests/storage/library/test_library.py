import os

import pytest

from tests.storage.samples import FORMAT_1, blocks, write
from tests.support import Fight
from tracker import games
from tracker.errors import Refused
from tracker.storage.library import schema


@pytest.fixture
def fen(environment):
    return write(
        environment.home / "library" / "fen.toml", (FORMAT_1 / "library.toml").read_bytes()
    )


def added(environment, name, rules="generic"):
    return Fight.new(environment, rules, f"add {name}")


def test_the_manuals_file_is_sound(environment):
    write(environment.home / "library" / "mine.toml", blocks("library.md", "toml")[0])
    assert added(environment, "Ferry crew").order == ["Zoë", "Piet"]


@pytest.mark.parametrize("game", games.names())
def test_everyone_in_a_demo_can_be_kept_and_added_again(environment, game):
    demo = Fight.demo(environment, game).do("keep all as=Everyone")
    again = added(environment, "Everyone", game)
    for who in demo.encounter.party:
        assert demo.session.game.sheets.rested(who) == demo.session.game.sheets.rested(
            again[who.name]
        )
    sides = [
        sorted((c.name.rstrip(" 12345"), c.side) for c in f.encounter.combatants)
        for f in (demo, again)
    ]
    assert sides[0] == sides[1]


def test_what_is_kept_is_rested_and_for_its_own_game(environment):
    Fight.new(environment, "generic", "add Orc x2 hp=9 members=3", "damage o2 4", "keep o2")
    assert added(environment, "orc")["Orc"].sheet == {"hp": 9, "max_hp": 9, "members": 3}
    assert added(environment, "Orc", "d6")["Orc"].sheet == {}


def test_names_that_share_a_file_name_stay_in_the_library_and_apart(environment):
    Fight.new(environment, "generic", "add ../con hp=1", "add con hp=2", "keep #1", "keep #2")
    assert [
        added(environment, n).encounter.combatants[0].sheet["hp"] for n in ("../con", "con")
    ] == [
        1,
        2,
    ]
    assert sorted(os.listdir(environment.home / "library" / "generic")) == [
        "con-1-2.toml",
        "con-1.toml",
    ]


def test_a_side_of_one_is_kept_as_a_party(environment):
    Fight.new(environment, "generic", "add Ann side=party", "keep party as=Heroes")
    assert added(environment, "Heroes").order == ["Ann"]


def test_a_party_never_takes_a_characters_place(environment, fen):
    fight = Fight.new(environment, "generic", "add Ann", "add Bo")
    for name, message in (("Piet", "has a creature called Piet"), ("ann", "a name of its own")):
        with pytest.raises(Refused, match=message):
            fight.do(f"keep all as={name}")
    assert not (environment.home / "library" / "generic").exists()


def test_again_takes_the_party_and_its_wounds(environment):
    fight = Fight.demo(environment).do("damage Mara 4", "again")
    assert (fight.order, fight["Mara"].sheet["hp"]) == (["Mara", "Tomas", "Ilse"], 20)
    assert fight.path.name == "the-toll-bridge-2.toml"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[creature]\n", "line 1: not valid TOML"),
        ("[[creature]]\nhp = 3", "the key 'name' is missing"),
        ("[[creature]]\nname = 'X'\nborn = 2020-01-01", "creature['X']: born: expected text"),
        (f"[[creature]]\nname = 'X'\nx = {'[' * 9}{']' * 9}", "nested more than 8 deep"),
        ("[[party]]\nname = 'X'\nmembers = []", "at least one member"),
        ("rules = 'Generic.'", "did you mean 'generic'"),
    ],
)
def test_a_bad_file_is_reported_and_the_others_are_read(environment, fen, text, message):
    write(fen.with_name("bad.toml"), text)
    fight = added(environment, "Piet")
    assert fight["Piet"].sheet["hp"] == 14
    assert message in fight.session.library.mistakes[0]


def test_a_name_is_found_however_its_accents_are_stored(environment, fen):
    assert added(environment, "ZOE\u0308").encounter.combatants[0].sheet["hp"] == 21


def test_five_thousand_creatures_are_read_when_wanted_and_parsed_once(environment, monkeypatch):
    text = "".join(f'[[creature]]\nname = "Beast {n}"\nhp = {n}\n' for n in range(1, 5001))
    path = write(environment.home / "library" / "all.toml", text)
    shelf = Fight.new(environment).resume().session.library
    assert not (environment.home / "cache").exists()
    assert [item.name for item in shelf.search("beast 500")] == ["Beast 500", "Beast 5000"]
    with monkeypatch.context() as patch:
        parsed, real = [], schema.read_file
        patch.setattr(schema, "read_file", lambda path: parsed.append(path) or real(path))
        assert added(environment, "Beast 77")["Beast 77"].sheet["hp"] == 77
        assert path not in parsed
    write(path, text.replace("hp = 77\n", "hp = 177\n"))
    assert added(environment, "Beast 77")["Beast 77"].sheet["hp"] == 177


def test_import_at_the_prompt(environment, tmp_path):
    path = write(tmp_path / "my foes.csv", "Name,Qty,HP,Init,Members\nRat,2,3,12,40\n")
    fight = Fight.new(environment, "generic", f'import "{path}" init=result')
    assert [(c.name, c.initiative) for c in fight.encounter.combatants] == [
        *(("Rat 1", 12), ("Rat 2", 12))
    ]
    assert fight.do("undo", f'import "{path}" to=library').order == []
    assert fight.do("add Rat").encounter.combatants[0].sheet["members"] == 40
    assert (
        "counts over generic-my-foes.toml for Rat" in fight.do(f'import "{path}" to=library').said
    )
    fight.do("keep Rat as=Vole")
    write(path, "Name,HP\nVole,3\n")
    assert "What was kept of Vole" in fight.do(f'import "{path}" to=library').said
