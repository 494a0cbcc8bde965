"""YAML and JSON of no program's own, and the columns that they share with tables."""

import json

import pytest

BITE = "Melee Weapon Attack: +4 to hit. Hit: 5 (1d6 + 2) piercing damage."


@pytest.mark.parametrize(
    "text",
    [
        "name: Bog Imp\nac: 13\nhp: 9\ndex: 16",
        "# Foes\n---\n- Name: Bog Imp\n  Armor Class: 13\n  Hit Points: 9\n  Dex: 16\n",
        "monsters:\n  - {name: Bog Imp, ac: 13, hp: 9, dex: 16, hidden: null}",
        "name: Bog Imp\nac: 13\nhp: 9\nstats: [8, 16, 10, 10, 10, 10]",
        "name: Bog Imp\narmor_class: 13\nhit_points: 9\ndexterity: 16",
    ],
)
def test_yaml_is_data(read, text):
    roster = read(text, "5e")
    (imp,) = roster.creatures
    assert (imp["name"], imp["ac"], imp["hp"], imp["init_bonus"]) == ("Bog Imp", 13, 9, 3)
    assert roster.format.endswith("YAML")


def test_yaml_may_hold_several_documents(read):
    roster = read("name: Imp\nhp: 9\n---\nname: No\nhp: 4\n")
    assert roster.creatures == ({"name": "Imp", "hp": 9}, {"name": "No", "hp": 4})


def test_yaml_of_something_else_is_refused(refusal):
    assert "YAML, but nothing in it" in refusal("name: build\non: push\njobs:\n  test: yes\n")


def test_a_plain_object_s_actions_are_played(read):
    imp = {"name": "Imp", "hp": 9, "side": "PC", "actions": [{"name": "Bite", "desc": BITE}]}
    (creature,) = read(json.dumps(imp)).creatures
    assert creature["attacks"] == [{"name": "Bite", "bonus": 4, "damage": "d6+2"}]
    assert creature["side"] == "party"


def test_a_word_in_place_of_a_count_of_legendary_actions(read):
    (king,) = read('[{"name": "King", "hp": 120, "legendary": "legendary"}]', "5e").creatures
    assert king == {"name": "King", "hp": 120, "legendary_imported": "legendary"}


@pytest.mark.parametrize(
    ("written", "rating", "xp"),
    [
        ("0,25", "1/4", None),
        ("0,13", "1/8", None),
        ("½", "1/2", None),
        ("CR 1 / 4", "1/4", None),
        ("0,0", "0", None),
        ("10,0", "10", None),
        ("10 (5.900 XP)", "10", 5900),
        ("2 (XP 450, PB +2)", "2", 450),
    ],
)
def test_a_challenge_as_people_write_it(read, written, rating, xp):
    roster = read(f"Name;HP;CR\nImp;7;{written}", "5e")
    assert (roster.creatures[0]["cr"], roster.creatures[0].get("xp")) == (rating, xp)
    assert "no rating" not in str(roster.notes)


@pytest.mark.parametrize("written", ["boss", "1/3", "31"])
def test_a_challenge_that_is_no_rating_is_named(read, written):
    roster = read(f"Name,HP,CR\nImp,7,{written}", "5e")
    assert "a challenge that is no rating gives no XP: Imp" in roster.notes


@pytest.mark.parametrize(
    ("headings", "key"), [("Nom;PV;VD", "speed"), ("Name;PV;VD", "speed"), ("Nombre;PV;VD", "cr")]
)
def test_vd_is_a_speed_in_french_and_a_challenge_in_spanish(read, headings, key):
    assert read(f"{headings}\nImp;7;9", "5e").creatures == ({"name": "Imp", "hp": 7, key: "9"},)


def test_a_player_of_improved_initiative_has_a_level_and_joins_once(read):
    ana = {"Name": "Ana", "Player": "player", "Challenge": "5", "HP": {"Value": 30}}
    rat = {"StatBlock": {"Name": "Rat", "Challenge": "1/8", "HP": {"Value": 2}}}
    fighting = {"StatBlock": ana, "Alias": "Annie", "PersistentCharacterId": "a1", "CurrentHP": 3}
    backup = {
        "SavedEncounters.one": {"Name": "Cellar", "Combatants": [fighting, rat]},
        "SavedEncounters.two": {"Name": "Attic", "Combatants": [{"StatBlock": ana}, rat]},
        "PersistentCharacters.a1": {"Id": "a1", "Name": "Ana", "CurrentHP": 22, "StatBlock": ana},
    }
    player, *rats = read(json.dumps(backup), "5e").creatures
    assert (player["level"], player["hp"], "cr" in player) == (5, 22, False)
    assert [(each["name"], each["cr"]) for each in rats] == [("Rat", "1/8")] * 2


def test_yaml_s_mistake_is_named(refusal):
    assert "line 2: not valid YAML" in refusal("name: Imp\n\tac: 12\n\thp: 4\n")


def test_yaml_s_constants_in_any_capitals(read):
    (imp,) = read(
        "name:\xa0Imp\nhp: 4\nhidden: TRUE\nnotes: NULL\nspeed: {walk: 30}", "5e"
    ).creatures
    assert imp == {"name": "Imp", "hp": 4, "hidden": True, "speed": "walk 30"}


def test_actions_by_their_names_and_plain_resistances(read):
    text = f'name: Imp\nhp: 4\nresistances: [cold]\nactions:\n  Bite: "{BITE}"'
    (imp,) = read(text, "5e").creatures
    assert (imp["actions"], imp["resist"]) == ([{"name": "Bite", "text": BITE}], "cold")


@pytest.mark.parametrize(
    ("figures", "sheet"), [("AC: 12\nHP: 4", "points"), ("Dexterity: 3D\nDodge: 4D", "codes")]
)
def test_blocks_in_text_that_look_like_yaml(read, figures, sheet):
    roster = read(f"Name: Imp\n{figures}\n\nName: Rat\n{figures}", sheet)
    assert [each["name"] for each in roster.creatures] == ["Imp", "Rat"]


def test_a_line_break_in_a_markdown_table_s_cell(read):
    (imp,) = read("| Name | Attacks |\n|--|--|\n| Imp | Bite +4 1d6<br/>Claw +2 1d4 |").creatures
    assert [each["name"] for each in imp["attacks"]] == ["Bite", "Claw"]
