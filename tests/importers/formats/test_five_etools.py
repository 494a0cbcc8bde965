import json

import pytest

from tracker.importers.formats import five_etools


@pytest.fixture
def bestiary(sample):
    return json.loads(sample("5etools.json"))


def test_a_creature(bestiary, read):
    roster = read(json.dumps(bestiary))
    witch = roster.creatures[0]
    assert (witch["hp"], witch["ac"], witch["init_bonus"], witch["challenge"]) == (44, 13, 5, 5)
    assert witch["other_ac"] == "16 with barkskin"
    assert witch["speed"] == "walk 30 ft., fly 20 ft. (hover)"
    assert witch["damage_resistances"] == "cold; piercing from nonmagical attacks"
    assert witch["actions"].splitlines() == [
        "Ladle. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. "
        "Hit: 4 (1d6 + 1) bludgeoning damage.",
        "Brew (Recharge 5–6). The witch pours one.",
        "Sour. Constitution Saving Throw: DC 14. Failure: Sick.",
    ]
    assert witch["traits"].splitlines() == [
        "Spellcasting. The witch casts (spell save DC 14):",
        "At will: light",
        "2/day each: fog cloud",
        "1st level (4 slots): sleep",
    ]
    assert any("lair actions" in note and "Fen Witch" in note for note in roster.notes)


def test_a_copy_has_its_changes(bestiary, read):
    nettle = read(json.dumps(bestiary)).creatures[1]
    assert (nettle["hp"], nettle["ac"], nettle["skills"]) == (50, 13, "stealth +8")
    assert [(each["name"], each["bonus"]) for each in nettle["attacks"]] == [("Pin", 5)]
    assert "Nettle pours one." in nettle["actions"]
    assert nettle["traits"].endswith("1st level (4 slots): bane")


def test_a_copy_of_a_creature_in_another_file_is_a_fault(bestiary, refusal):
    message = refusal(json.dumps(bestiary["monster"][1]))
    assert "Old Nettle" in message
    assert "'Fen Witch' from 'Home', which is not in this file" in message


def test_a_copy_of_itself_is_a_fault(refusal):
    assert "a copy of itself" in refusal('{"name": "Echo", "_copy": {"name": "Echo"}}')


def test_a_pattern_that_could_take_any_time_is_named_and_not_run(bestiary, read):
    bestiary["monster"][1]["_copy"]["_mod"]["*"]["replace"] = "(.+)+x"
    assert (
        "a copy's change is not applied: Old Nettle (replaceTxt)"
        in read(json.dumps(bestiary)).notes
    )


def test_copies_cannot_grow_without_end(bestiary, refusal):
    doubling = {"mode": "replaceTxt", "replace": "o", "with": "o" * 10_000}
    bestiary["monster"][1]["_copy"]["_mod"]["*"] = [doubling] * 5
    assert "too large once its copies" in refusal(json.dumps(bestiary))


def test_hit_points_in_words(bestiary, read):
    bestiary["monster"][0]["hp"] = {"special": "30 + 5 for each level"}
    roster = read(json.dumps(bestiary))
    assert roster.creatures[0]["hp"] == 30
    assert "HP is given in words, so its first number counts: Fen Witch" in roster.notes


@pytest.mark.parametrize(
    "other",
    [
        {"name": "Mud Bolt", "source": "Home", "level": 1, "school": "V", "entries": ["Splat."]},
        {"name": "Better Ladle", "rarity": "rare", "_copy": {"name": "Ladle"}},
        {"name": "Bog Imp", "hp": 7, "ac": 15, "dex": 14, "source": "Home"},
    ],
)
def test_other_things_are_not_recognised(other):
    assert not five_etools.recognises(other)


def test_a_copy_finds_its_original_in_the_book_beside_it(read, tmp_path):
    hob = {"name": "Hob", "source": "Fen", "ac": [12], "hp": {"average": 9}, "dex": 14, "cr": "1"}
    (tmp_path / "bestiary-fen.json").write_text(json.dumps({"monster": [hob]}))
    chief = {"name": "Old Hob", "source": "Bog", "_copy": {"name": "Hob", "source": "Fen"}}
    (only,) = read(json.dumps({"monster": [chief]})).creatures
    assert (only["name"], only["hp"], only["ac"]) == ("Old Hob", 9, 12)


WEAKENED = {
    "_root": {"size": ["S"], "int": 4},
    "_mod": {
        "_": [
            {"mode": "scalarMultXp", "scalar": 0.5},
            {"mode": "addSenses", "senses": {"type": "darkvision", "range": 60}},
        ],
        "hp": {"mode": "scalarMultProp", "prop": "average", "scalar": 0.5, "floor": True},
        "save": {"mode": "scalarAddProp", "prop": "*", "scalar": -2},
        "action": [{"mode": "scalarAddHit", "scalar": -2}, {"mode": "scalarAddDc", "scalar": -2}],
        "resist": {"mode": "appendIfNotExistsArr", "items": "fire"},
        "trait": {
            "mode": "appendArr",
            "items": {"name": "Glare", "entries": ["<$title_short_name$>: DC <$spell_dc__dex$>."]},
        },
    },
}


@pytest.fixture
def with_a_template():
    hob = {"name": "Hob", "ac": [12], "hp": {"average": 9}, "dex": 14, "cr": "1", "int": 10}
    hob |= {"save": {"dex": "+4"}, "action": [{"name": "Jab", "entries": ["{@hit 4}, {@dc 12}"]}]}
    runt = {"name": "Runt", "int": 6, "_copy": {"name": "Hob", "_templates": [{"name": "Weak"}]}}
    return json.dumps({"monster": [hob, runt]})


def test_a_template_is_applied(read, tmp_path, with_a_template):
    templates = {"monsterTemplate": [{"name": "Weak", "apply": WEAKENED}]}
    (tmp_path / "template.json").write_text(json.dumps(templates))
    hob, runt = read(with_a_template, "5e").creatures
    assert (hob["hp"], hob["dex_save"]) == (9, 4)
    assert [runt[key] for key in ("hp", "dex_save", "xp", "size", "int")] == [4, 2, 100, "small", 6]
    assert (runt["actions"][0]["text"], runt["traits"][0]["text"]) == (
        "+2, DC 10",
        "The runt: DC 12.",
    )
    assert (runt["senses"], runt["resist"]) == ("darkvision 60 ft.", "fire")


def test_a_missing_template_is_a_fault(refusal, with_a_template):
    assert "(Runt): it has the template 'Weak': put" in refusal(with_a_template)
