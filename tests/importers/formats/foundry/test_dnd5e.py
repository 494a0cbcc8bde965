import json

import pytest

from tracker.errors import Refused
from tracker.importers.formats.foundry import dnd5e
from tracker.importers.formats.foundry.dnd5e.formulas import evaluate


@pytest.fixture
def actors(sample):
    return json.loads(sample("foundry-5e.json"))


@pytest.fixture
def imported(read):
    return lambda actor: read(json.dumps(actor)).creatures[0]


def figures(creature):
    return [creature.get(key) for key in ("hp", "max_hp", "ac", "init_bonus")]


def attacks(creature):
    return [(each["name"], each["bonus"]) for each in creature["attacks"]]


def test_a_monster_of_the_newer_model(actors, imported):
    drake = imported(actors[0])
    assert figures(drake) == [60, 68, 16, 4]
    assert attacks(drake) == [("Bite", 7)]
    assert drake["saves"] == "Con +6"
    assert drake["speed"] == "walk 30 ft., swim 40 ft."
    assert drake["senses"] == "darkvision 60 ft., passive Perception 17"
    assert drake["damage_resistances"] == "acid; slashing from nonmagical attacks"


def test_enrichers_become_the_books_wording(actors, imported):
    drake = imported(actors[0])
    assert drake["actions"].splitlines() == [
        "Bite. Melee Attack Roll: +7, reach 10 ft. "
        "Hit: 11 (2d6 + 4) piercing damage plus 2 (1d4) acid damage.",
        "Bog Breath (Recharge 5–6). Dexterity Saving Throw: DC 14, each creature in a 15-foot "
        "Cone. Failure: 17 (5d6) acid damage. Success: Half damage.",
    ]
    assert (
        drake["legendary_actions"] == "Wallow (Costs 2 Actions). The peat drake falls Prone in Mud."
    )


def test_a_monster_of_the_older_model(actors, imported):
    keeper = imported(actors[1])
    assert (keeper["hp"], keeper["ac"], keeper["init_bonus"]) == (22, 18, 4)
    assert keeper["actions"] == (
        "Knife. Melee or Ranged Weapon Attack: +6 to hit, reach 5 ft. or range 20/60 ft., "
        "one target. Hit: 5 (1d4 + 3) piercing damage."
    )
    assert keeper["bonus_actions"] == (
        "Shrill Whistle (2/Day). Constitution Saving Throw: DC 12. Failure: 7 (2d6) thunder damage."
    )
    assert keeper["traits"].endswith("Cantrips (at will): light\n1st level (4 slots): sleep")


def test_a_character_is_worked_out_from_its_class_and_the_effects_in_force(actors, imported):
    wren = imported(actors[2])
    assert figures(wren) == [20, 39, 16, 8]
    assert (wren["side"], wren["strength"]) == ("party", 12)
    assert attacks(wren) == [("Palm", 6), ("Pike", 2)]
    assert "7 (1d8 + 3) bludgeoning" in wren["actions"]
    assert "7 (1d10 + 2) piercing" in wren["actions"]


def test_a_versatile_weapon_has_the_next_larger_die(actors, imported):
    pike = actors[2]["items"][4]["system"]
    pike["properties"] = ["ver"]
    pike["damage"]["versatile"] = {"number": None, "denomination": "0"}
    assert (
        "or 8 (1d12 + 2) piercing damage if used with two hands" in imported(actors[2])["actions"]
    )


def test_an_effect_that_was_copied_to_the_actor_counts_once(actors, imported):
    ring = actors[2]["items"][1]
    ring["_id"] = "ring"
    actors[2]["effects"] = [ring["effects"][0] | {"origin": "Actor.wren.Item.ring"}]
    assert imported(actors[2])["ac"] == 16


@pytest.mark.parametrize(
    ("stored", "expected"),
    [
        ({"value": 11}, 11),
        ({"calc": "flat", "flat": 12}, 12),
        ({"calc": "natural", "flat": 12}, 14),
        ({"calc": "mage"}, 18),
        ({"calc": "custom", "formula": "10 + @abilities.int.mod"}, 14),
    ],
)
def test_each_way_to_work_out_armour_class(actors, imported, stored, expected):
    actors[1]["data"]["attributes"]["ac"] = stored
    assert imported(actors[1])["ac"] == expected


def test_what_cannot_be_worked_out_is_named(actors, read):
    actors[0]["system"]["attributes"]["init"]["bonus"] = "luck(3)"
    actors[0]["items"][2]["system"]["description"]["value"] = "[[/award 5xp]]"
    notes = "\n".join(read(json.dumps(actors[0])).notes)
    assert "counts as 0: Peat Drake (luck(3))" in notes
    assert "left as it is: Peat Drake ([[/award 5xp]])" in notes


def test_yaml_reads_as_json_does(read, sample):
    roster = read(sample("foundry-5e.yml"))
    assert roster.format == "Foundry dnd5e actors in YAML"
    assert figures(roster.creatures[0]) == [60, 68, 16, 4]
    assert attacks(roster.creatures[0]) == [("Bite", 7)]


def test_other_documents_are_not_recognised(actors, sample):
    others = [*actors[0]["items"], *json.loads(sample("foundry-pf2e.json"))]
    others.append(actors[0] | {"_stats": {"systemId": "sw5e"}})
    assert not any(map(dnd5e.recognises, others))


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("(3 - 1)d6 + floor(5 / 2)", "2d6 + 2"),
        ("d8[fire] + -1", "1d8 - 1"),
        ("2 + 3 * max(1, 2) - 1d4", "-1d4 + 8"),
    ],
)
def test_formulas(formula, expected):
    assert str(evaluate(formula)) == expected


@pytest.mark.parametrize("formula", ["1 +", "(1", "1 / 0", "1d0", "2 * 1d6", "(" * 99, "9" * 400])
def test_what_is_no_formula_is_refused(formula):
    with pytest.raises(Refused):
        evaluate(formula)


@pytest.mark.parametrize("period", ["lr", "day", "dawn", "dusk"])
def test_a_spent_daily_use_stays_spent(imported, actors, period):
    character = next(actor for actor in actors if actor["type"] == "character")
    uses = {"max": "3", "spent": 2, "recovery": [{"period": period}]}
    character["items"].append({"name": "Glow", "type": "feat", "system": {"uses": uses}})
    assert imported(character)["counter.Glow"] == "1/3 reset=long"
