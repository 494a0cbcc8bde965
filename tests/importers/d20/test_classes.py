"""Every format that can hold a player's character gives its class in the game's form."""

import json

import pytest


@pytest.fixture
def first(read):
    """The first creature of a file."""
    return lambda content: read(content, "5e").creatures[0]


def class_and_level(creature):
    return creature.get("class"), creature.get("level")


@pytest.mark.parametrize(
    ("cell", "level", "expected"),
    [
        ("Wizard", "6", ("wizard 6", 6)),
        ("Wizard", "", ("wizard", None)),
        ("Wizard 5 / Cleric 1", "", ("wizard 5, cleric 1", 6)),
        ("Wizard 5 Cleric 1", "9", ("wizard 5, cleric 1", 6)),
        ("Fighter/Rogue", "3/2", ("fighter 3, rogue 2", 5)),
        ("Level 6 Fighter 4 & Wizard 2", "", ("fighter 4, wizard 2", 6)),
        ("5th-level bard (College of Lore)", "", ("bard 5 (College of Lore)", 5)),
        ("Fighter (Eldritch Knight) 5", "", ("fighter 5 (Eldritch Knight)", 5)),
        ("Rogue, lvl. 3", "", ("rogue 3", 3)),
        ("MONK (4)", "", ("monk 4", 4)),
        ("Life Cleric 5", "", ("cleric 5 (Life)", 5)),
        ("Artificer 3, Blood Hunter 2", "", ("artificer 3, blood hunter 2", 5)),
        ("Gun Mage 3 / Wizard 1", "", ("gun mage 3, wizard 1", 4)),
        ("Rôdeuse niveau 4", "", ("ranger 4", 4)),
        ("Ro\N{COMBINING CIRCUMFLEX ACCENT}deur 4", "", ("ranger 4", 4)),
        ("None", "3", (None, 3)),
    ],
)
def test_a_table_s_cell(first, cell, level, expected):
    assert class_and_level(first(f"Name;HP;Class;Level\nIvo;9;{cell};{level}\n")) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Name,HP,Class & Level\nIvo,9,Wizard 5\n",
        "| Name | HP | Class | Lvl |\n|---|---|---|---|\n| Ivo | 9 | [[Wizard]] | 5 |\n",
        "Nom;PV;Classe;Niveau\nIvo;9;Magicien;5\n",
        "Name;TP;Klasse und Stufe\nIvo;9;Magier 5\n",
        "Nombre,PG,Clase,Nivel\nIvo,9,Mago,5\n",
        '{"name": "Ivo", "hp": 9, "class": "Wizard", "level": 5}',
        '{"name": "Ivo", "hp": 9, "classes": [{"name": "Wizard", "level": 5}]}',
        "- name: Ivo\n  hp: 9\n  class: {wizard: 5}\n",
        '---\nname: Ivo\nhp: 9\nclass: "[[Wizard]]"\nlevel: 5\n---\n',
        "```statblock\nname: Ivo\nhp: 9\nclass:\n  - Wizard 5\n```\n",
        '{"Name": "Ivo", "HP": {"Value": 9}, "Player": "player", "Type": "Elf Wizard", '
        '"Challenge": "5"}',
        '{"Name": "Ivo", "HP": {"Value": 9}, "Player": "player", "Challenge": "Wizard 5"}',
        "<campaign><pc><label>Ivo</label><name>Elf, High Wizard 5</name><hp>9</hp></pc></campaign>",
    ],
)
def test_each_format(first, text):
    assert class_and_level(first(text)) == ("wizard 5", 5)


def test_a_subclass_s_column(first):
    ivo = first("Name,HP,Class,Subclass,Level\nIvo,9,Fighter,Champion (PHB),3\n")
    assert (ivo["class"], ivo.get("subclass")) == ("fighter 3 (Champion)", None)


def test_other_words_are_kept_apart(first):
    ivo = first("Name,HP,Class\nIvo,9,High Elf Wizard 5\n")
    assert (ivo["class"], ivo["class_note"]) == ("wizard 5", "High Elf Wizard 5")


@pytest.mark.parametrize("cell", ["Fighter/Wizard", "Wizard 25", "Wizard 0", "3", "Bard 2 3 4"])
def test_levels_that_cannot_be_told_are_not_guessed(read, cell):
    roster = read(f"Name,HP,Class,Level\nIvo,9,{cell},5\n", "5e")
    assert class_and_level(roster.creatures[0]) == (None, 5)
    assert str(roster.creatures[0]["class_imported"]) == cell
    assert f"is kept as class_imported: Ivo ({cell})" in "\n".join(roster.notes)


def test_a_monster_s_type_is_no_class(first):
    assert "class" not in first('{"Name": "Imp", "HP": {"Value": 9}, "Type": "Fiend (wizard)"}')


def test_another_game_keeps_the_cell_as_it_is(read):
    (ivo,) = read("Name,HP,Class\nIvo,9,Wizard 5 / Cleric 1\n").creatures
    assert ivo["class"] == "Wizard 5 / Cleric 1"


def test_a_fight_club_export(first, sample):
    text = sample("fight-club-character.xml").replace("Second Wind", "Martial Archetype: Champion")
    assert class_and_level(first(text)) == ("fighter 4 (Champion), wizard 1", 5)


def test_a_foundry_character(first):
    def owned(name, kind, **system):
        return {"_id": name, "name": name, "type": kind, "system": system}

    system = {
        "abilities": {"dex": {"value": 10, "proficient": 0}},
        "attributes": {"hp": {"value": 9, "max": 9}},
        "details": {"originalClass": "Barde"},
        "spells": {"spell1": {"value": 1}},
    }
    items = [
        owned("Warlock", "class", levels=2, spellcasting={"progression": "pact"}),
        owned("Barde", "class", identifier="bard", levels=3, spellcasting={"progression": "full"}),
        owned("College of Lore", "subclass", classIdentifier="bard"),
        owned("Gnome", "race"),
        owned("Sage", "background"),
        owned("Font of Magic", "feat", uses={"max": "2", "value": 1, "per": "lr"}),
        owned("Sleep", "spell", level=1, method="spell", prepared=1),
        owned("Bane", "spell", level=1, method="spell", prepared=0),
    ]
    ivo = first(json.dumps({"name": "Ivo", "type": "character", "system": system, "items": items}))
    assert class_and_level(ivo) == ("bard 3 (College of Lore), warlock 2", 5)
    assert (ivo["race"], ivo["background"], ivo["spells"]) == ("Gnome", "Sage", ["Sleep"])
    assert {key: value for key, value in ivo.items() if key.startswith("counter.")} == {
        "counter.slot 1": "1/4 reset=long",
        "counter.pact slot 1": "2 reset=short",
        "counter.Sorcery Points": "1/2 reset=long",
    }


@pytest.mark.parametrize("name", ["pathbuilder.json", "foundry-pf2e.json"])
def test_a_pathfinder_character_has_no_class_of_fifth_edition(read, sample, name):
    creatures = read(sample(name), "5e").creatures
    assert not any("class" in each for each in creatures)
    assert any("class_imported" in each for each in creatures)


@pytest.mark.parametrize(
    "text",
    [
        "Name,HP,Fort,Class\nIvo,9,+3,Fighter 2\n",
        "```statblock\nlayout: Pathfinder 2e\nname: Ivo\nhp: 9\nclass: Fighter 2\n```\n",
    ],
)
def test_nor_has_one_in_a_table_or_a_note(first, text):
    ivo = first(text)
    assert (ivo.get("class"), ivo["class_imported"]) == (None, "Fighter 2")
