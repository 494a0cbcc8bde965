import json

import pytest

from tracker.importers.formats.foundry import pf2e


@pytest.fixture
def actors(sample):
    return json.loads(sample("foundry-pf2e.json"))


def test_a_creature(actors, read):
    roster = read(json.dumps(actors[0]))
    toad = roster.creatures[0]
    assert (toad["hp"], toad["ac"], toad["init_bonus"], toad["fortitude"]) == (45, 18, 9, 11)
    assert toad["attacks"] == [{"name": "Jaws", "bonus": 12, "damage": "d10+5"}]
    assert toad["strikes"] == "Jaws +12 1d10+5 piercing plus 1d4 persistent fire plus grab"
    assert toad["speed"] == "walk 20 ft., swim 25 ft."
    assert toad["flat_weaknesses"] == "cold 5"
    assert toad["actions"] == (
        "Flare. (2 actions) A 15-foot cone takes 2d6+1 fire damage (DC 19 basic Reflex save) "
        "and is Dazzled for 1d4 rounds."
    )
    assert toad["traits"] == "Primal Innate Spells. DC 19, attack +11\n2nd rank: Glow"
    assert any("persistent damage" in note for note in roster.notes)


def test_an_elite_creature(actors, read):
    actors[0]["system"]["attributes"]["adjustment"] = "elite"
    toad = read(json.dumps(actors[0])).creatures[0]
    assert (toad["max_hp"], toad["ac"], toad["init_bonus"]) == (60, 20, 11)
    assert toad["attacks"][0]["bonus"] == 14


def test_a_character_is_worked_out_from_its_choices(actors, read):
    roster = read(json.dumps(actors[1]))
    issa = roster.creatures[0]
    assert (issa["hp"], issa["max_hp"], issa["ac"], issa["init_bonus"]) == (25, 32, 19, 7)
    assert (issa["side"], issa["strength"], issa["charisma"]) == ("party", 16, 8)
    assert issa["attacks"] == [{"name": "Hook", "bonus": 8, "damage": "2d8+3"}]
    assert any("it lacks" in note and "Issa" in note for note in roster.notes)


def test_a_class_with_one_key_attribute_boosts_it_unasked(actors, read):
    def scores(key_ability):
        issa = actors[1]
        next(x for x in issa["items"] if x["type"] == "class")["system"]["keyAbility"] = key_ability
        issa["system"]["details"]["keyability"] = {"value": "str"}
        (creature,) = read(json.dumps(issa)).creatures
        return creature["strength"], creature["charisma"]

    assert scores({"value": ["str"], "selected": None}) == (16, 8)
    assert scores({"value": ["cha"], "selected": None}) == (14, 10)
    assert scores({"value": ["dex"], "selected": "cha"}) == (14, 10)


def test_a_familiar_has_hit_points_alone(read):
    system = {"master": {"id": "a1"}, "attributes": {"hp": {"value": 5}}}
    roster = read(json.dumps({"name": "Pip", "type": "familiar", "system": system}))
    assert roster.creatures == ({"name": "Pip", "hp": 5, "side": "party"},)
    assert "its master's: Pip" in roster.notes[0]


def test_other_documents_are_not_recognised(actors, sample):
    others = [*actors[0]["items"], *json.loads(sample("foundry-5e.json"))]
    assert not any(map(pf2e.recognises, others))


def test_a_character_has_what_its_feats_always_give(actors, read):
    def bonus(selector, value, **more):
        return {"key": "FlatModifier", "selector": selector, "value": value, **more}

    rules = [
        bonus("hp", "@actor.level"),
        bonus("initiative", 2, type="circumstance"),
        bonus("perception", 1, type="circumstance"),
        bonus("ac", 2, predicate=["self:shield:raised"]),
        bonus(["ac", "reflex"], 1),
    ]
    before = read(json.dumps(actors[1])).creatures[0]
    actors[1]["items"].append({"name": "Hardy", "type": "feat", "system": {"rules": rules}})
    after = read(json.dumps(actors[1])).creatures[0]
    gained = {key: after[key] - before[key] for key in ("max_hp", "init_bonus", "ac", "will")}
    assert gained == {"max_hp": before["level"], "init_bonus": 2, "ac": 1, "will": 0}
